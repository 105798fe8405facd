//! Warnings for options that do not do what they seem to.

use std::collections::BTreeSet;

use super::settings::Settings;
use crate::{Finding, Release, Severity, Target};

pub fn of_target(target: Option<Target>) -> Option<Finding> {
    let (target, newest) = (target.filter(|target| target.releases().is_beyond_known())?, Release::NEWEST);
    let problem =
        format!("the target is newer than {newest}, the newest release that crdfix knows, and counts as {target}");
    Some(Finding::about_options(Severity::Warning, problem))
}

/// `unmatched_keys` are the names in `--key-default` that no list-map has as a key.
pub fn warnings(settings: &Settings, writes_output: bool, unmatched_keys: &BTreeSet<String>) -> Vec<Finding> {
    let warning = |problem: String| Finding::about_options(Severity::Warning, problem);
    let mut warnings = Vec::from_iter(of_target(settings.target()));
    if settings.output.is_some() && !writes_output {
        let problem = "--check writes no output, and does not fail for a file in another format than that of --output";
        warnings.push(warning(problem.to_owned()).with_remedy("pass --diff to see the change of format"));
    }
    warnings.extend(unmatched_keys.iter().map(|name| {
        warning(format!("--key-default names {name:?}, which is a key of no list-map in the input"))
            .with_remedy("use a name from `x-kubernetes-list-map-keys`, in its letter case")
    }));
    warnings
}
