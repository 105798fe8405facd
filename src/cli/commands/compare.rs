//! `crdfix compare`.

mod side;
mod stored;

use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexSet;
use rayon::prelude::*;

use crate::cli::arguments::CompareArguments;
use crate::cli::ledger::Ledger;
use crate::cli::{Exit, idle_options, output};
use crate::report::comparison::{self, Harmed, StoredCounts};
use crate::report::count;
use crate::{Change, Comparison, Effect, Severity, Target};
use side::Side;

struct Job<'a> {
    arguments: &'a CompareArguments,
    target: Option<Target>,
    ledger: Ledger,
}

pub fn run(arguments: &CompareArguments) -> Result<Exit> {
    let (CompareArguments { old, new, resources, .. }, target) = (arguments, Target::union(arguments.target.clone()));
    let readers = [old, new].into_iter().chain(resources).filter(|path| *path == Path::new("-")).count();
    ensure!(readers < 2, "standard input can hold only one of OLD, NEW and --resources; name a file for the others");
    let least_severity = match arguments {
        CompareArguments { quiet: true, .. } => Severity::Error,
        CompareArguments { verbose: true, .. } => Severity::Info,
        _ => Severity::Warning,
    };
    let mut job = Job { arguments, target, ledger: Ledger::new(&arguments.gate, arguments.json, least_severity)? };
    job.ledger.add(None, "", Vec::from_iter(idle_options::of_target(target)));
    if arguments.allow.contains(&Effect::Refused) {
        job.ledger.warn("`refused` is never allowed, whatever --allow says");
    }

    let (old, new) = rayon::join(|| Side::read(old), || Side::read(new));
    let (mut old, mut new) = (old?, new?);
    [&mut old, &mut new].into_iter().for_each(|side| side.hand_findings_to(&mut job.ledger));
    if let errors @ 1.. = job.ledger.input_errors {
        return job.conclude(&format!("{} in the input, so nothing was compared", count(errors, "error")));
    }
    ensure!(!old.crds.is_empty() || old.is_empty_cluster(), "OLD holds no CRD");
    ensure!(!new.crds.is_empty(), "NEW holds no CRD");

    let names = Vec::from_iter(IndexSet::<_>::from_iter(new.crds.keys().chain(old.crds.keys())));
    let compared = |name: &&String| Comparison::of(old.crd(name), new.crd(name), target);
    let comparisons: Vec<_> = names.par_iter().with_max_len(1).map(compared).collect();
    new.check_names();
    side::place_changes(&comparisons, &mut old, &mut new, |change| job.severity(change));
    [&mut new, &mut old].into_iter().for_each(|side| side.hand_findings_to(&mut job.ledger));

    let stored = (!resources.is_empty()).then(|| job.check_stored(&comparisons, &old, &new)).transpose()?;
    let exit = job.finish(&comparisons, stored)?;
    // The process ends here, and freeing the CRDs piece by piece would only delay that.
    std::mem::forget((old, new, comparisons));
    Ok(exit)
}

impl Job<'_> {
    /// `None` for a change that is not shown.
    fn severity(&self, change: &Change) -> Option<Severity> {
        let CompareArguments { allow, resources, verbose, gate, .. } = self.arguments;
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
            (true, false) => (*verbose || gate.lists_findings()).then_some(Severity::Info),
        }
    }

    fn finish(&mut self, comparisons: &[Comparison], stored: Option<(StoredCounts, Vec<Harmed>)>) -> Result<Exit> {
        let (counts, harmed) = stored.unzip();
        if let errors @ 1.. = self.ledger.input_errors {
            return self.conclude(&format!("{} in --resources, so not all were checked", count(errors, "error")));
        }
        if self.arguments.json {
            output::print_with(|out| comparison::write_as_json(out, comparisons, harmed.as_deref()))?;
        }
        self.conclude(&comparison::summary(comparisons, counts, self.target))
    }

    fn conclude(&mut self, summary: &str) -> Result<Exit> {
        self.ledger.close(None)?;
        let exit = match self.ledger {
            Ledger { input_errors: 1.., .. } => Exit::Misuse,
            Ledger { failures: 1.., .. } => Exit::Refused,
            _ => Exit::Done,
        };
        if exit != Exit::Done || !self.arguments.quiet {
            output::Messages::default().tell(&format!("crdfix: {summary}{}\n", self.ledger.gate.summary()));
        }
        Ok(exit)
    }
}
