//! `crdfix matrix`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Exit, output, sources};
use crate::report::{self, terminal};
use crate::{Severity, yaml};

pub fn run(paths: &[PathBuf], as_json: bool) -> Result<Exit> {
    ensure!(!sources::is_interactive(paths), "name a file or a folder, as in `crdfix matrix crd.yaml`");
    let mut done = sources::process(sources::find(paths, false)?, true, true, |input| input.matrix(!as_json));
    let sections: Vec<_> = done.iter().map(sources::Done::section).collect();
    let style = terminal::Style { least_severity: Severity::Warning, most_alike: usize::MAX, is_brief: false };
    output::tell(&terminal::messages(&sections, style));
    if sections.iter().flat_map(|section| section.findings).any(|finding| finding.severity == Severity::Error) {
        return Ok(Exit::Misuse);
    }
    let rows = done.iter_mut().flat_map(|done| {
        let file = done.name.as_deref().unwrap_or("-");
        std::mem::take(&mut done.product).into_iter().map(move |row| (file, row))
    });
    let rows: Vec<_> = rows.collect();
    output::print(&[&if as_json {
        yaml::to_json(&report::matrix::to_json(&rows))
    } else {
        report::matrix::table(&rows)
    }])?;
    Ok(Exit::Done)
}
