//! What a server makes of custom resources.

use serde_json::{Value, json};

use super::crds::waves;
use super::{Cause, Refusal, Server};
use crate::crd;
use crate::json::{self, text};

/// The name of a resource that has none. CRDs that allow only one usually want this.
const NAME: &str = "cluster";

/// The fields of `metadata` that a server fills in. The namespace comes from the address.
const GENERATED: [&str; 11] = [
    "clusterName",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "initializers",
    "managedFields",
    "namespace",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// The message for a resource of a version that the CRD does not serve.
pub const NOT_SERVED: &str = "the version is not served";

/// The stored resource without what the server generates, or why it was refused.
pub type Outcome = Result<Value, Refusal>;

/// A new resource, or a change to one.
#[derive(Clone, Debug)]
pub struct Submission {
    pub previous: Option<Value>,
    pub resource: Value,
}

/// A CRD and what to submit to it.
pub struct Workload<'a> {
    pub crd: Value,
    pub submissions: &'a [Submission],
}

impl Submission {
    pub fn new(resource: Value) -> Self {
        Self { previous: None, resource: named(resource) }
    }

    /// So that a server makes up no name.
    pub fn named(self) -> Self {
        Self { previous: self.previous.map(named), resource: named(self.resource) }
    }

    pub fn update(previous: Value, resource: Value) -> Self {
        Self { previous: Some(named(previous)), ..Self::new(resource) }
    }
}

impl Server {
    /// For each workload, the outcomes of its submissions or why its CRD was refused.
    ///
    /// Ends the server, which is quicker than removing the CRDs. Pass many at once:
    /// for the first five seconds of a CRD, a server holds back each new resource for two.
    pub fn store_each(self, workloads: &[Workload]) -> Vec<Result<Vec<Outcome>, Refusal>> {
        let crds: Vec<Value> = workloads.iter().map(|workload| without_conversion(&workload.crd)).collect();
        let crds: Vec<&Value> = crds.iter().collect();
        let mut outcomes = vec![Ok(Vec::new()); workloads.len()];
        let mut members = Vec::new();
        for wave in waves(&crds, 0..crds.len()) {
            self.uninstall(&members);
            members = wave.iter().map(|&index| crds[index]).collect();
            let installed = self.install(&members);
            for (index, stored) in wave.into_iter().zip(installed) {
                let submissions = workloads[index].submissions;
                outcomes[index] = stored.map(|crd| submissions.iter().map(|one| self.submit(&crd, one)).collect());
            }
        }
        outcomes
    }

    pub fn store(self, crd: &Value, submissions: &[Submission]) -> Result<Vec<Outcome>, Refusal> {
        self.store_each(&[Workload { crd: crd.clone(), submissions }]).remove(0)
    }

    /// Installs the CRD, and creates the resource as kubectl does, which asks the server to refuse unknown fields.
    pub fn refusal_if_strict(&self, crd: &Value, resource: Value) -> Option<Refusal> {
        let crd = self.install(&[crd]).remove(0).unwrap_or_else(|refusal| panic!("{}: {refusal}", self.release));
        let collection = collection(&crd, &resource).expect("a served version");
        self.create(&format!("{collection}?fieldValidation=Strict"), &named(resource)).err()
    }

    /// Where `status` is a subresource, the resource is written first and its status after it, as a controller does.
    fn submit(&self, crd: &Value, Submission { previous, resource }: &Submission) -> Outcome {
        let Some(collection) = collection(crd, resource) else { return Err(Refusal::of_whole(NOT_SERVED.to_owned())) };
        let writes_status = |resource: &Value| {
            crd::has_status_subresource(crd, crd::version_of(resource)) && resource.get("status").is_some()
        };
        if previous.is_none() && !writes_status(resource) && self.release.has_dry_run() {
            return self.create(&format!("{collection}?dryRun=All"), resource).map(without_generated);
        }

        let path = format!("{collection}/{}", text(&resource["metadata"]["name"]));
        let mut stored = self.create(&collection, previous.as_ref().unwrap_or(resource))?;
        let mut write = || {
            for (index, state) in previous.iter().chain([resource]).enumerate() {
                if index > 0 {
                    stored = self.replace(&path, &stored, state)?;
                }
                if writes_status(state) {
                    stored = self.replace(&format!("{path}/status"), &stored, state).map_err(from_the_root)?;
                }
            }
            Ok(())
        };
        let written = write();
        self.delete(&path, &stored);
        written.map(|()| without_generated(stored))
    }

    pub(super) fn create(&self, collection: &str, resource: &Value) -> Outcome {
        // The handler of a new CRD can lag behind its status.
        let reply = || Some(self.send_or_crash("POST", collection, resource)).filter(|reply| reply.status != 404);
        self.wait_for(collection, reply).into_result().map_err(Refusal::by_field)
    }

    pub(super) fn replace(&self, path: &str, stored: &Value, resource: &Value) -> Outcome {
        let mut resource = resource.clone();
        resource["metadata"]["resourceVersion"] = stored["metadata"]["resourceVersion"].clone();
        self.send_or_crash("PUT", path, &resource).into_result().map_err(Refusal::by_field)
    }

    pub(super) fn delete(&self, path: &str, stored: &Value) {
        if stored["metadata"]["finalizers"].is_array() {
            let mut released = stored.clone();
            json::remove(&mut released["metadata"], "finalizers");
            self.send("PUT", path, &released);
        }
        let reply = self.send("DELETE", path, &Value::Null).into_result();
        reply.unwrap_or_else(|refusal| panic!("{}: cannot delete {path}: {refusal}", self.release));
    }
}

/// None if the resource's version is not served.
pub(super) fn collection(crd: &Value, resource: &Value) -> Option<String> {
    let api_version = text(&resource["apiVersion"]);
    let is_served = crd::served_versions(crd).iter().any(|version| crd::api_version(crd, version) == api_version);
    let namespace = if crd["spec"]["scope"] == "Cluster" { "" } else { "/namespaces/default" };
    is_served.then(|| format!("/apis/{api_version}{namespace}/{}", text(&crd["spec"]["names"]["plural"])))
}

/// Some releases count the fields of a refused status from `status`.
fn from_the_root(mut refusal: Refusal) -> Refusal {
    for Cause { field, .. } in &mut refusal.0 {
        if !matches!(field.split(['.', '[']).next(), Some("" | "status")) {
            *field = format!("status.{field}");
        }
    }
    refusal
}

fn named(mut resource: Value) -> Value {
    if resource["metadata"]["name"].is_null() {
        resource["metadata"]["name"] = json!(NAME);
    }
    without_generated(resource)
}

pub fn without_generated(mut resource: Value) -> Value {
    for field in GENERATED {
        json::remove(&mut resource["metadata"], field);
    }
    resource
}

/// So that the server calls no webhook.
pub fn without_conversion(crd: &Value) -> Value {
    let mut crd = crd.clone();
    json::remove(&mut crd["spec"], "conversion");
    crd
}
