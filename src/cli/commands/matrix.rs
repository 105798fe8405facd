//! `crdfix matrix`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use crdfix_repair::Repairer;
use crdfix_schema::ReadFields;
use crdfix_yaml as yaml;
use serde_json::Value;

use crate::cli::{Exit, output, sources};
use crate::input::{Outcome, TextNode, document};
use crate::report::matrix::{Cell, Row};
use crate::report::{self, terminal};
use crate::{Bounds, Effect, Finding, Judgement, Options, Release, Severity, Verdict, manifest};

pub fn run(paths: &[PathBuf], as_json: bool) -> Result<Exit> {
    ensure!(!sources::is_interactive(paths), "name a file or a folder, as in `crdfix matrix crd.yaml`");
    let mut done = sources::process(sources::find(paths, false)?, true, true, |input| {
        input.gather(|document| rows(document, !as_json))
    });
    let sections: Vec<_> = done.iter().map(sources::Done::section).collect();
    let style = terminal::Style { least_severity: Severity::Warning, most_alike: usize::MAX, is_brief: false };
    output::tell(&terminal::messages(&sections, style));
    if sections.iter().flat_map(|section| section.findings).any(Finding::is_error) {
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

/// A row for each CRD of a document, and the problems with reading it.
fn rows(document: TextNode<'_>, with_repairs: bool) -> (Vec<Row>, Outcome) {
    let (mut rows, mut outcome) = (Vec::new(), Outcome::default());
    for (crd, _) in manifest::search(document).crds {
        let value = crd.tree().value(crd.id);
        let mut findings = manifest::examine(crd, &value, document::doubts(crd));
        let cell = |release| {
            let judgement = Judgement::of(&value, release, &crd);
            let is_asked = with_repairs && judgement.verdict != Verdict::Accepted;
            Cell { judgement, repair: is_asked.then(|| effects_of_repair(crd, value.clone(), release)).flatten() }
        };
        if !findings.iter().any(Finding::is_error) {
            let name = value["metadata"].text("name").unwrap_or_default().to_owned();
            rows.push(Row { name, cells: Release::all().map(cell).collect() });
        }
        outcome.findings.append(&mut findings);
    }
    (rows, outcome)
}

fn effects_of_repair(crd: TextNode<'_>, mut value: Value, release: Release) -> Option<Vec<Effect>> {
    let mut options = Options::default();
    (options.target, options.bounds) = (Some(release.into()), Some(Bounds::Keep));
    options.allow.push(Effect::Lossy);
    let findings = Repairer::new(&options, &crd).repair(&mut value).findings;
    let effects = findings.iter().filter_map(|(_, finding)| finding.effect).filter(|&effect| effect != Effect::Same);
    let effects: BTreeSet<_> = effects.collect();
    (!findings.iter().any(|(_, finding)| finding.is_error())).then(|| effects.into_iter().collect())
}
