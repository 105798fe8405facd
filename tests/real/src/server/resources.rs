//! What a server makes of custom resources.

use serde_json::{Value, json};

use super::crds::waves;
use super::{Refusal, Server};
use crate::crd;
use crate::json::{self, text};

/// The name of every resource. CRDs that allow only one usually want this.
const NAME: &str = "cluster";

/// The stored resource without its `metadata`, or why it was refused.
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
    /// Leaves out `metadata`, which no schema governs and the server rewrites.
    pub fn new(mut resource: Value) -> Self {
        json::remove(&mut resource, "metadata");
        Self { previous: None, resource }
    }

    pub fn update(previous: Value, resource: Value) -> Self {
        Self { previous: Some(previous), ..Self::new(resource) }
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

    fn submit(&self, crd: &Value, submission: &Submission) -> Outcome {
        let api_version = text(&submission.resource["apiVersion"]);
        if !crd::served_versions(crd).iter().any(|version| crd::api_version(crd, version) == api_version) {
            return Err(Refusal(vec![format!("{api_version} is not served")]));
        }
        let namespace = if crd["spec"]["scope"] == "Cluster" { "" } else { "/namespaces/default" };
        let collection = format!("/apis/{api_version}{namespace}/{}", text(&crd["spec"]["names"]["plural"]));
        let own_path = format!("{collection}/{NAME}");
        let create = |resource: &Value, query: &str| {
            let body = with_metadata(resource, json!({"name": NAME}));
            // The handler of a new CRD can lag behind its status.
            let reply = || Some(self.send("POST", &format!("{collection}{query}"), &body)).filter(|r| r.status != 404);
            self.wait_for(&collection, reply).into_result()
        };
        let outcome = match &submission.previous {
            None if self.release.has_dry_run() => create(&submission.resource, "?dryRun=All"),
            None => create(&submission.resource, ""),
            Some(previous) => create(previous, "").and_then(|old| {
                self.send("PUT", &own_path, &with_metadata(&submission.resource, old["metadata"].clone())).into_result()
            }),
        };
        if submission.previous.is_some() || !self.release.has_dry_run() {
            self.send("DELETE", &own_path, &Value::Null);
        }
        outcome.map(|stored| Submission::new(stored).resource)
    }
}

fn with_metadata(resource: &Value, metadata: Value) -> Value {
    let mut resource = resource.clone();
    resource["metadata"] = metadata;
    resource
}

/// So that the server calls no webhook.
fn without_conversion(crd: &Value) -> Value {
    let mut crd = crd.clone();
    json::remove(&mut crd["spec"], "conversion");
    crd
}
