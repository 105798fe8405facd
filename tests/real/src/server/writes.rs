//! Single creates and updates. The old resources go in under a lax CRD, so that they need not fit the real one.

use std::thread;

use serde_json::{Value, json};

use super::crds;
use super::resources::collection;
use super::{NOT_SERVED, Outcome, Refusal, Server, Submission, TIME_TO_SETTLE, Workload, without_generated};
use crate::crd;
use crate::json::{self, text};

impl Server {
    /// For each workload, why its CRD was refused or the outcome of each submission. That is `None` if even the lax
    /// CRD does not take the old resource. The CRDs stay, since a server may be unable to
    /// read the old resources that it would have to delete. They and those must differ in their names.
    pub fn write_each(&self, workloads: &[Workload]) -> Vec<Result<Vec<Option<Outcome>>, Refusal>> {
        let lax = Vec::from_iter(workloads.iter().map(|workload| lax(&workload.crd)));
        let installed = self.install(&Vec::from_iter(&lax));
        let prepared =
            Vec::from_iter(workloads.iter().zip(installed).map(|(workload, lax)| self.prepare(&lax?, workload)));
        thread::sleep(TIME_TO_SETTLE);
        let write_all = |(Workload { crd, submissions }, olds): (&Workload, Result<Vec<Option<Outcome>>, Refusal>)| {
            let write = |(one, old): (&Submission, Option<Outcome>)| {
                Some(self.write(crd, &one.resource, old.transpose().ok()?))
            };
            Ok(submissions.iter().zip(olds?).map(write).collect())
        };
        workloads.iter().zip(prepared).map(write_all).collect()
    }

    /// Stores the old resources, and puts the real CRD in the place of the lax one.
    fn prepare(&self, lax: &Value, Workload { crd, submissions }: &Workload) -> Result<Vec<Option<Outcome>>, Refusal> {
        let create = |old: &Value| self.create(&collection(lax, old).ok_or_else(not_served)?, old);
        let olds = submissions.iter().map(|one| one.previous.as_ref().map(create)).collect();
        self.replace_crd(crd).map(|_| olds)
    }

    pub(super) fn replace_crd(&self, crd: &Value) -> Result<Value, Refusal> {
        let replace = || {
            let mut crd = crd.clone();
            crd["metadata"]["resourceVersion"] = self.get(&crds::path(&crd)).body["metadata"]["resourceVersion"].take();
            Some(self.send("PUT", &crds::path(&crd), &crd)).filter(|reply| reply.status != 409)
        };
        self.wait_for("update of the CRD", replace).into_result()
    }

    fn write(&self, crd: &Value, resource: &Value, old: Option<Value>) -> Outcome {
        let collection = collection(crd, resource).ok_or_else(not_served)?;
        let path = |stored: &Value| format!("{collection}/{}", text(&stored["metadata"]["name"]));
        let stored = match old {
            Some(old) => self.replace(&path(&old), &old, resource),
            None if self.release.has_dry_run() => self.create(&format!("{collection}?dryRun=All"), resource),
            None => self.create(&collection, resource).inspect(|stored| self.delete(&path(stored), stored)),
        };
        stored.map(without_generated)
    }
}

fn not_served() -> Refusal {
    Refusal::of_whole(NOT_SERVED.to_owned())
}

/// The same CRD without a schema or a subresource.
fn lax(crd: &Value) -> Value {
    let mut lax = crd.clone();
    ["validation", "subresources", "preserveUnknownFields", "selectableFields"]
        .iter()
        .for_each(|key| json::remove(&mut lax["spec"], key));
    for version in lax["spec"].get_mut("versions").and_then(Value::as_array_mut).into_iter().flatten() {
        ["schema", "subresources", "selectableFields"].iter().for_each(|key| json::remove(version, key));
        version["served"] = json!(true);
        if crd["apiVersion"] == crd::V1 {
            version["schema"] =
                json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
        }
    }
    lax
}
