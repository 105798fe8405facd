//! Resources that stay on a server while their CRD is replaced.

use serde_json::{Value, json};

use super::resources::collection;
use super::{NOT_SERVED, Outcome, Refusal, Server, TIME_TO_SETTLE, crds, without_generated};
use crate::crd;
use crate::json::text;

impl Server {
    /// The CRD of this name as it is installed, in the newest apiVersion.
    pub fn installed(&self, crd: &Value) -> Value {
        let asked = json!({"apiVersion": self.release.newest_api(), "metadata": crd["metadata"]});
        self.get(&crds::path(&asked)).body
    }

    /// Creates the resource, and writes its status as a controller would.
    pub fn keep(&self, crd: &Value, resource: &Value) -> Outcome {
        let collection = collection(crd, resource).ok_or_else(|| Refusal::of_whole(NOT_SERVED.to_owned()))?;
        let created = self.create(&collection, resource)?;
        if !crd::has_status_subresource(crd, crd::version_of(resource)) || resource.get("status").is_none() {
            return Ok(created);
        }
        let path = format!("{collection}/{}/status", text(&created["metadata"]["name"]));
        Ok(self.replace(&path, &created, resource).unwrap_or(created))
    }

    /// Stores a resource under one edition of its CRD, and reads it under another. Ends the server.
    pub fn read_after_upgrade(self, old: &Value, new: &Value, resource: &Value) -> Outcome {
        let installed = self.install(&[old]).remove(0)?;
        let kept = self.keep(&installed, resource)?;
        self.replace_crd(new)?;
        std::thread::sleep(TIME_TO_SETTLE);
        let collection = collection(new, &kept).ok_or_else(|| Refusal::of_whole(NOT_SERVED.to_owned()))?;
        self.get(&format!("{collection}/{}", text(&kept["metadata"]["name"]))).into_result().map(without_generated)
    }

    /// Reads a kept resource, in another version if its own is not served, and gives it a label in a dry run.
    /// Returns both answers.
    pub fn read_and_label(&self, crd: &Value, kept: &Value) -> Result<[Value; 2], Refusal> {
        let served = crd::served_versions(crd);
        let preferred = [crd::version_of(kept), crd::storage_version(crd)].into_iter().chain(served.iter().copied());
        let version = preferred.into_iter().find(|version| served.contains(version));
        let collection = version.and_then(|it| collection(crd, &json!({"apiVersion": crd::api_version(crd, it)})));
        let collection = collection.ok_or_else(|| Refusal::of_whole(NOT_SERVED.to_owned()))?;
        let path = format!("{collection}/{}", text(&kept["metadata"]["name"]));
        let read = self.wait_for(&path, || Some(self.get(&path)).filter(|reply| reply.status != 404)).into_result()?;
        let mut labelled = read.clone();
        labelled["metadata"]["labels"]["tried"] = json!("yes");
        Ok([self.replace(&format!("{path}?dryRun=All"), &read, &labelled)?, read])
    }
}
