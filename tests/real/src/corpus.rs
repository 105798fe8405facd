//! Real CRDs and their resources, from the folder that `CRDFIX_CORPUS` names.

use std::path::Path;
use std::sync::OnceLock;

use serde_json::Value;

use crate::json::{list, text};
use crate::oracle::Oracle;
use crate::release::Release;
use crate::sample::{self, Sample};
use crate::server::Refusal;
use crate::{crd, kubectl, parallel, settings};

pub struct Entry {
    /// Labelled `PROJECT/NAME`.
    pub sample: Sample,
    pub crd: Value,
    /// The project's own resources of this kind.
    pub resources: Vec<Value>,
}

pub fn all() -> &'static [Entry] {
    static CORPUS: OnceLock<Vec<Entry>> = OnceLock::new();
    CORPUS.get_or_init(|| {
        let mut projects = sample::paths_in(&settings::corpus_folder());
        projects.retain(|path| path.is_dir());
        let entries: Vec<_> = parallel::map(&projects, |folder| read_project(folder)).into_iter().flatten().collect();
        assert!(!entries.is_empty(), "the subfolders of CRDFIX_CORPUS hold no CRD");
        entries
    })
}

pub fn samples() -> Vec<Sample> {
    all().iter().map(|entry| entry.sample.clone()).collect()
}

pub fn crds() -> Vec<Value> {
    all().iter().map(|entry| entry.crd.clone()).collect()
}

/// Each file of CRDs in the corpus and beside it, whole. That is much quicker than `all`.
pub fn files() -> Vec<Sample> {
    let projects = settings::crd_folders().into_iter().flat_map(|folder| sample::paths_in(&folder));
    let files: Vec<_> =
        projects.filter(|path| path.is_dir()).flat_map(|folder| sample::manifests_in(&folder)).collect();
    assert!(!files.is_empty(), "the subfolders of CRDFIX_CORPUS hold no file");
    files
}

/// The objects of a text, as the oracle reads them.
pub fn objects_in(text: &str, oracle: &mut Oracle) -> Result<Vec<Value>, Refusal> {
    let items =
        |document: Value| if document["items"].is_array() { list(&document["items"]).to_vec() } else { vec![document] };
    Ok(oracle.read_yaml(text)?.into_iter().flat_map(items).collect())
}

pub fn crds_in(text: &str, oracle: &mut Oracle) -> Result<Vec<Value>, Refusal> {
    Ok(objects_in(text, oracle)?.into_iter().filter(|object| object["kind"] == "CustomResourceDefinition").collect())
}

/// The CRDs of so many files in a default run, and of all in a full one.
pub fn sample_of_crds(count: usize) -> Vec<Value> {
    let mut oracle = Oracle::start(Release(37));
    let files = settings::sample_of(&files(), count, "CRDs to mutate");
    files.iter().flat_map(|file| crds_in(&file.text, &mut oracle).expect(&file.label)).collect()
}

/// Each CRD in the corpus and beside it whose project has resources of its kind, with those.
pub fn crds_with_resources() -> Vec<(Value, Vec<Value>)> {
    let mut oracle = Oracle::start(Release(37));
    let projects = settings::crd_folders().into_iter().flat_map(|folder| sample::paths_in(&folder));
    let mut found = Vec::new();
    for project in projects.filter(|project| project.join("resources").is_dir()) {
        let mut read = |folder: &Path| {
            let files = sample::manifests_in(folder);
            Vec::from_iter(files.iter().flat_map(|file| objects_in(&file.text, &mut oracle).expect(&file.label)))
        };
        let resources = read(&project.join("resources"));
        for crd in read(&project).into_iter().filter(|object| object["kind"] == "CustomResourceDefinition") {
            let group = crd::api_version(&crd, "");
            let is_own = |resource: &&Value| {
                resource["kind"] == crd["spec"]["names"]["kind"] && text(&resource["apiVersion"]).starts_with(&group)
            };
            let own = Vec::from_iter(resources.iter().filter(is_own).cloned());
            found.extend((!own.is_empty()).then_some((crd, own)));
        }
    }
    found
}

/// The CRDs of one project.
pub fn project(name: &str) -> Vec<Entry> {
    read_project(&settings::corpus_folder().join(name))
}

fn read_project(folder: &Path) -> Vec<Entry> {
    let project = folder.file_name().expect("a folder").to_string_lossy();
    let documents: Vec<Sample> = sample::manifests_in(folder).iter().flat_map(crd_documents).collect();
    let resources = read_resources(&folder.join("resources"));
    let crds = sample::values(&documents);
    let entry = |(document, crd): (Sample, Value)| Entry {
        sample: Sample { label: format!("{project}/{}", crd::name(&crd)), text: document.text },
        resources: resources.iter().filter(|resource| is_instance(resource, &crd)).cloned().collect(),
        crd,
    };
    documents.into_iter().zip(crds).filter(|(_, crd)| crd["kind"] == "CustomResourceDefinition").map(entry).collect()
}

/// Takes a bundle apart, so that one CRD that cannot be repaired does not hide the others.
fn crd_documents(file: &Sample) -> Vec<Sample> {
    let mut documents = vec![String::new()];
    for line in file.text.split_inclusive('\n') {
        match documents.last_mut() {
            Some(document) if !line.starts_with("---") => document.push_str(line),
            _ => documents.push(String::new()),
        }
    }
    let names_the_kind = |line: &str| line.contains("kind") && line.contains("CustomResourceDefinition");
    documents.retain(|document| document.lines().any(names_the_kind));
    documents.into_iter().map(|text| Sample { label: file.label.clone(), text }).collect()
}

fn read_resources(folder: &Path) -> Vec<Value> {
    let files = if folder.is_dir() { sample::manifests_in(folder) } else { Vec::new() };
    let texts: Vec<&str> = files.iter().map(|file| file.text.as_str()).collect();
    let unreadable = |error| panic!("{}: {error}", folder.display());
    kubectl::read_each(&texts).into_iter().flat_map(|objects| objects.unwrap_or_else(unreadable)).collect()
}

fn is_instance(resource: &Value, crd: &Value) -> bool {
    resource["kind"] == crd["spec"]["names"]["kind"]
        && crd::served_versions(crd)
            .iter()
            .any(|version| text(&resource["apiVersion"]) == crd::api_version(crd, version))
}
