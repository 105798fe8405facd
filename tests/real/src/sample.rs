//! The input of a test: the text of one CRD, and a label by which a failure names it.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::release::Release;
use crate::{kubectl, settings};

#[derive(Clone, Debug)]
pub struct Sample {
    pub label: String,
    pub text: String,
}

impl Sample {
    pub fn from_file(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Self { label: path.file_name().expect("a file").to_string_lossy().into_owned(), text }
    }

    pub fn from_value(label: impl Into<String>, crd: &Value) -> Self {
        Self { label: label.into(), text: format!("{crd:#}\n") }
    }

    /// Keeps a generated text under `target/`, so that a failure can name a file to try by hand.
    pub fn saved(file_name: &str, text: String) -> Self {
        let label = format!("target/generated/{}/{file_name}", settings::seed());
        let path = settings::project_path(&label);
        fs::create_dir_all(path.parent().expect("a folder")).and_then(|()| fs::write(&path, &text)).expect("writable");
        Self { label, text }
    }

    /// The parts of a file name such as `NAME.1.21.yaml`.
    pub fn name_and_release(&self) -> Option<(&str, Release)> {
        let (name, minor) = self.label.strip_suffix(".yaml")?.split_once(".1.")?;
        Some((name, Release(minor.parse().ok()?)))
    }

    /// Names a run of crdfix on this sample.
    pub fn title(&self, options: &[String]) -> String {
        format!("{} {}", self.label, options.join(" "))
    }
}

/// Each CRD as kubectl reads it.
pub fn values(samples: &[Sample]) -> Vec<Value> {
    let texts: Vec<&str> = samples.iter().map(|sample| sample.text.as_str()).collect();
    let only = |(objects, sample): (Result<Vec<Value>, String>, &Sample)| match objects {
        Ok(mut objects) if objects.len() == 1 => objects.remove(0),
        other => panic!("{} is not one object: {:?}", sample.label, other.map(|objects| objects.len())),
    };
    kubectl::read_each(&texts).into_iter().zip(samples).map(only).collect()
}

/// What a folder holds, in order.
pub fn paths_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.expect("a readable folder").path()).collect();
    paths.sort();
    paths
}

/// The YAML and JSON files of a folder, in order.
pub fn manifests_in(folder: &Path) -> Vec<Sample> {
    let is_manifest =
        |path: &&PathBuf| path.extension().is_some_and(|end| end == "yaml" || end == "yml" || end == "json");
    paths_in(folder).iter().filter(is_manifest).map(|path| Sample::from_file(path)).collect()
}

/// The project's small CRDs, one for each rule of Kubernetes.
pub fn cases() -> Vec<Sample> {
    let cases = manifests_in(&settings::project_path("tests/cases"));
    assert!(!cases.is_empty(), "tests/cases is empty");
    cases
}

/// A fault from `tests/reports`: after the repair, the release tells the resources apart.
pub struct Report {
    pub release: Release,
    /// `NAME.RELEASE.yaml`
    pub crd: Sample,
    /// `NAME.valid.yaml`
    pub valid: Sample,
    /// `NAME.invalid.yaml`
    pub invalid: Sample,
}

pub fn reports() -> Vec<Report> {
    let folder = settings::project_path("tests/reports");
    let report = |crd: Sample| {
        let (name, release) = crd.name_and_release()?;
        let [valid, invalid] =
            ["valid", "invalid"].map(|kind| Sample::from_file(&folder.join(format!("{name}.{kind}.yaml"))));
        Some(Report { release, crd, valid, invalid })
    };
    manifests_in(&folder).into_iter().filter_map(report).collect()
}
