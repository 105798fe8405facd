//! `crdfix compare`.

mod side;
mod stored;

use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexSet;
use rayon::prelude::*;

use crate::cli::arguments::CompareArguments;
use crate::cli::{Exit, idle_options, output};
use crate::report::comparison::{self, Harmed, StoredCounts};
use crate::report::{Section, count, terminal};
use crate::{Change, Comparison, Effect, Finding, Severity};
use side::Side;

struct Job<'a> {
    arguments: &'a CompareArguments,
}

pub fn run(arguments: &CompareArguments) -> Result<Exit> {
    let CompareArguments { old, new, resources, target, .. } = arguments;
    let readers = [old, new].into_iter().chain(resources).filter(|path| *path == Path::new("-")).count();
    ensure!(readers < 2, "standard input can hold only one of OLD, NEW and --resources; name a file for the others");
    let job = Job { arguments };
    let never =
        arguments.allow.contains(&Effect::Refused).then_some("`refused` is never allowed, whatever --allow says");
    let warnings = idle_options::of_target(*target)
        .into_iter()
        .chain(never.map(|it| Finding::about_options(Severity::Warning, it)));
    job.tell(&[Section { path: None, text: "", findings: &Vec::from_iter(warnings) }]);

    let (old, new) = rayon::join(|| Side::read(old), || Side::read(new));
    let (mut old, mut new) = (old?, new?);
    job.tell(&[old.sections(), new.sections()].concat());
    if let errors @ 1.. = old.errors() + new.errors() {
        return Ok(
            job.conclude(Exit::Misuse, &format!("{} in the input, so nothing was compared", count(errors, "error")))
        );
    }
    ensure!(!old.crds.is_empty() || old.is_empty_cluster(), "OLD holds no CRD");
    ensure!(!new.crds.is_empty(), "NEW holds no CRD");

    let names = Vec::from_iter(IndexSet::<_>::from_iter(new.crds.keys().chain(old.crds.keys())));
    let compared = |name: &&String| Comparison::of(old.crd(name), new.crd(name), *target);
    let comparisons: Vec<_> = names.par_iter().with_max_len(1).map(compared).collect();
    side::place_changes(&comparisons, &mut old, &mut new, |change| job.severity(change));
    job.tell(&[new.sections(), old.sections()].concat());

    let stored = (!resources.is_empty()).then(|| job.check_stored(&comparisons, &old, &new)).transpose()?;
    let exit = job.finish(&comparisons, stored, old.errors() + new.errors())?;
    // The process ends here, and freeing the CRDs piece by piece would only delay that.
    std::mem::forget((old, new, comparisons));
    Ok(exit)
}

impl Job<'_> {
    /// `None` for a change that is not shown.
    fn severity(&self, change: &Change) -> Option<Severity> {
        let CompareArguments { allow, resources, verbose, .. } = self.arguments;
        let is_allowed = match change.effect {
            Effect::Refused => false,
            Effect::Same => true,
            _ if !resources.is_empty() => true,
            effect if allow.is_empty() => effect == Effect::Looser,
            effect => allow.contains(&effect),
        };
        match (is_allowed, change.effect.is_break()) {
            (false, _) => Some(Severity::Error),
            (true, true) => Some(Severity::Warning),
            (true, false) => verbose.then_some(Severity::Info),
        }
    }

    fn tell(&self, sections: &[Section<'_>]) {
        let least_severity = match self.arguments {
            CompareArguments { quiet: true, .. } => Severity::Error,
            CompareArguments { verbose: true, .. } => Severity::Info,
            _ => Severity::Warning,
        };
        let style = terminal::Style { least_severity, most_alike: usize::MAX, is_brief: false };
        let mut messages = output::Messages::default();
        terminal::messages(sections, style, |text| messages.tell(text));
    }

    fn finish(
        &self,
        comparisons: &[Comparison],
        stored: Option<(StoredCounts, Vec<Harmed>)>,
        errors: usize,
    ) -> Result<Exit> {
        let (counts, harmed) = stored.unzip();
        if let Some(errors @ 1..) = counts.map(|counts| counts.input_errors) {
            return Ok(self.conclude(
                Exit::Misuse,
                &format!("{} in --resources, so not all were checked", count(errors, "error")),
            ));
        }
        if self.arguments.json {
            output::print_with(|out| comparison::write_as_json(out, comparisons, harmed.as_deref()))?;
        }
        let exit = if errors + counts.map_or(0, |counts| counts.harmed) > 0 { Exit::Refused } else { Exit::Done };
        Ok(self.conclude(exit, &comparison::summary(comparisons, counts, self.arguments.target)))
    }

    fn conclude(&self, exit: Exit, summary: &str) -> Exit {
        if exit != Exit::Done || !self.arguments.quiet {
            output::Messages::default().tell(&format!("crdfix: {summary}\n"));
        }
        exit
    }
}
