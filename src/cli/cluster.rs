//! Reads what `--installed` and `--resources` name. An export that has failed must not pass for an empty cluster.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use serde_json::Value;

use super::stream::Stream;
use super::{skipping, sources};
use crate::input::{Input, Outcome};
use crate::{Finding, ProblemKind, Validator, resources};

pub fn crds(paths: &[PathBuf]) -> Result<Vec<Value>> {
    read(paths, true, "CRD", resources::crds_in).context("--installed")
}

pub fn resources(paths: &[PathBuf]) -> Result<Vec<Value>> {
    let validator = Validator::new(None);
    let custom = |input: &Input<'_>| resources::each_custom(input, &validator, |resource, _, _| resource);
    read(paths, false, "custom resource", custom).context("--resources")
}

fn read(
    paths: &[PathBuf],
    crds_only: bool,
    noun: &str,
    work: impl Fn(&Input<'_>) -> (Vec<Value>, Outcome) + Sync,
) -> Result<Vec<Value>> {
    let (mut values, mut has_empty_list) = (Vec::new(), false);
    Stream::open(sources::find(paths, false)?)?.each(
        &ProgressBar::hidden(),
        |mut input, origin, _| {
            if crds_only && origin.is_in_folder() {
                skipping::keep_documents_with_crds(&mut input);
            }
            work(&input)
        },
        |mut part| {
            // A template in a folder is only a warning elsewhere, but here it would hide a part of the cluster.
            let is_fatal = |finding: &&Finding| finding.is_error() || finding.kind == ProblemKind::Template;
            if let Some(error) = part.findings.iter().find(is_fatal) {
                bail!(
                    "{}: {}{}",
                    part.origin.name.as_deref().unwrap_or("standard input"),
                    line_of(error),
                    error.message()
                );
            }
            has_empty_list |= is_empty_list(part.section().text);
            values.append(&mut part.product);
            Ok(())
        },
    )?;
    ensure!(has_empty_list || !values.is_empty(), "it holds no {noun}, and no empty list as kubectl prints one");
    Ok(values)
}

fn line_of(finding: &Finding) -> String {
    if finding.line > 0 { format!("line {}: ", finding.line) } else { String::new() }
}

pub fn is_empty_list(text: &str) -> bool {
    const LONGEST: usize = 4096;
    let list = (text.len() < LONGEST).then(|| serde_yaml::from_str::<Value>(text.trim_start_matches('\u{feff}')).ok());
    list.flatten().is_some_and(|list| list["items"] == Value::Array(Vec::new()))
}
