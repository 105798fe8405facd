//! The files of `tests/real/faults`, each a CRD and a resource on which crdfix shows a known fault.

use super::Subject;
use crate::release::Release;
use crate::sample::{self, Sample};
use crate::server::Submission;
use crate::settings;

/// `FAULT.RELEASE.yaml` holds the CRD, and after it the resource.
pub struct FaultCase {
    pub name: String,
    /// The target of the repair.
    pub release: Release,
    pub subject: Subject,
}

impl FaultCase {
    pub fn all() -> Vec<Self> {
        let read = |file: Sample| {
            let (name, release) = file.name_and_release().expect("a file called FAULT.RELEASE.yaml");
            let (crd, resource) = file.text.split_once("\n---\n").expect("a CRD and a resource");
            let sample = Sample { label: file.label.clone(), text: format!("{crd}\n") };
            let [crd, resource] = [crd, resource].map(|text| yaml_serde::from_str(text).expect("YAML"));
            let subject = Subject { sample, crd, submissions: vec![Submission::new(resource)] };
            Self { name: name.to_owned(), release, subject }
        };
        sample::manifests_in(&settings::project_path("tests/real/faults")).into_iter().map(read).collect()
    }
}
