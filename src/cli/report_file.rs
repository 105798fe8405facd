//! The file of `--report`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use crdfix_yaml as yaml;

use super::in_place::Staged;
use crate::report::{self, Section};

fn is_sarif(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sarif"))
}

/// Refuses to replace a manifest, as `--report *.yaml` would when the name of the report is forgotten.
pub fn check(path: &Path) -> Result<()> {
    let old =
        if path.is_file() && !is_sarif(path) { fs::read_to_string(path).unwrap_or_default() } else { String::new() };
    let is_manifest = !old.starts_with('[') && old.contains("apiVersion");
    ensure!(!is_manifest, "--report would replace the manifest {}; name another file", path.display());
    Ok(())
}

pub fn write(path: &Path, sections: &[Section<'_>]) -> Result<()> {
    let report = match is_sarif(path) {
        true => report::sarif::log(sections, crdfix_repair::rules::ALL),
        false => serde_json::to_value(report::results::unfolded(sections))?,
    };
    let text = yaml::to_json(&report);
    // A device or a pipe cannot be replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, text).with_context(|| format!("cannot write {}", path.display()));
    }
    Staged::write(path, &[&text])?.commit()
}
