//! `crdfix matrix`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use crdfix_release::Releases;
use crdfix_repair::{Repairer, has_own_selection};
use crdfix_schema::ReadFields;
use serde_json::Value;

use crate::cli::{Exit, idle_options, output, sources};
use crate::input::{Outcome, TextNode, document};
use crate::manifest::{self, Allowance};
use crate::report::matrix::{Repair, Row};
use crate::report::{self, terminal};
use crate::{Bounds, Effect, Finding, Judgement, Options, Release, Severity, Target, Verdict, judgement};

pub fn run(paths: &[PathBuf], target: Option<Target>, as_json: bool) -> Result<Exit> {
    ensure!(!sources::is_interactive(paths), "name a file or a folder, as in `crdfix matrix crd.yaml`");
    let allowance = Allowance::default();
    let releases = target.map_or(Releases::range(Release::OLDEST, Release::NEWEST), Target::releases);
    let mut done = sources::process(sources::find(paths, false)?, true, true, |input| {
        input.gather(|document| rows(document, releases, !as_json, &allowance))
    });
    if let Some(error) = allowance.error() {
        sources::replace_outcomes(&mut done, error);
    }
    done.iter_mut().take(1).for_each(|first| first.outcome.findings.extend(idle_options::of_target(target)));
    let sections: Vec<_> = done.iter().map(sources::Done::section).collect();
    let style = terminal::Style {
        least_severity: Severity::Warning,
        most_alike: usize::MAX,
        is_brief: false,
        has_colours: output::messages_have_colours(),
    };
    let mut messages = output::Messages::default();
    terminal::messages(&sections, style, |text| messages.tell(text));
    drop(messages);
    if sections.iter().flat_map(|section| section.findings).any(Finding::is_error) {
        return Ok(Exit::Misuse);
    }
    let rows = done.iter_mut().flat_map(|done| {
        let file = done.name.as_deref().unwrap_or("-");
        std::mem::take(&mut done.product).into_iter().map(move |row| (file, row))
    });
    let rows: Vec<_> = rows.collect();
    let write = if as_json { report::matrix::write_as_json } else { report::matrix::write_table };
    output::print_with(|out| write(out, &rows))?;
    Ok(Exit::Done)
}

/// A row for each CRD of a document, and the problems with reading it.
fn rows(document: TextNode<'_>, releases: Releases, with_repairs: bool, allowance: &Allowance) -> (Vec<Row>, Outcome) {
    let (mut rows, mut outcome) = (Vec::new(), Outcome::default());
    let mut share = allowance.share(document.document().len());
    let contents = manifest::search(document);
    outcome.findings.extend(contents.others.iter().copied().filter_map(manifest::near_miss));
    for found in contents.crds {
        if allowance.error().is_some() {
            break;
        }
        let (crd, (values, mut findings)) = (found.node, document::read_crds(&found));
        // The repair of a derived CRD may not fit into its carrier.
        let with_repairs = with_repairs && manifest::Carrier::of(crd).is_none();
        for value in values {
            let value = judgement::as_first_sent(&value);
            let judgements = Judgement::of_each(&value, releases, &crd);
            let mut cells = Vec::from_iter(judgements.into_iter().map(|judgement| (judgement, Repair::Untried)));
            let in_need = cells.iter().map(|(it, _)| it).filter(|it| with_repairs && it.verdict != Verdict::Accepted);
            let try_repair = |release| try_repair(crd, (*value).clone(), release);
            let repairs = Releases::of(in_need.map(|it| it.release)).map(|it| it.in_groups(try_repair, |_| false));
            for (alike, repair) in repairs.into_iter().flatten() {
                alike.iter().for_each(|release| cells[releases.position(release)].1 = repair.clone());
            }
            let name = manifest::shortened(value["metadata"].text("name").unwrap_or_default());
            share.spend(rows.push_mut(Row::new(name, cells.into_iter())).bytes());
        }
        share.spend_on(&findings);
        outcome.findings.append(&mut findings);
    }
    outcome.findings.extend(crate::input::spelling::remark(document, Severity::Warning));
    (rows, outcome)
}

fn try_repair(crd: TextNode<'_>, mut value: Value, release: Release) -> Repair {
    let mut options = Options::default();
    (options.target, options.bounds) = (Some(release.into()), Some(Bounds::Keep));
    options.allow.push(Effect::Lossy);
    let findings = Repairer::new(&options, &crd).repair(&mut value).findings;
    if findings.iter().any(|(_, finding)| finding.is_error()) {
        return Repair::NeedsAuthor;
    }
    if has_own_selection(&value) && Judgement::of(&value, release, &&value).verdict != Verdict::Accepted {
        return Repair::Skipped;
    }
    let effects = findings.iter().filter_map(|(_, finding)| finding.effect).filter(|&effect| effect != Effect::Same);
    Repair::Made(BTreeSet::from_iter(effects).into_iter().collect())
}
