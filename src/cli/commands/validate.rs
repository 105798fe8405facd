//! `crdfix validate`. It reads its input twice, since a CRD may follow its resources.

use std::collections::HashSet;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use crate::cli::arguments::ValidateArguments;
use crate::cli::ledger::Ledger;
use crate::cli::stream::{self, Part, Stream};
use crate::cli::{Exit, host_process, idle_options, output, skipping, sources};
use crate::report::{self, count};
use crate::resources::{self, Check, Counts, Describe, Stored};
use crate::{Effect, Severity, Target, Validator};

const CANNOT_SPOOL: &str = "cannot write to a temporary file";
/// So many warnings about a kind are remembered, so as not to repeat them.
const MOST_REMEMBERED: usize = 10_000;

struct Job<'a> {
    arguments: &'a ValidateArguments,
    counts: Counts,
    ledger: Ledger,
    told: HashSet<Arc<str>>,
}

pub fn run(arguments: &ValidateArguments) -> Result<Exit> {
    let ValidateArguments { paths, crds, old, .. } = arguments;
    ensure!(!sources::is_interactive(paths), "name a file or a folder, as in `crdfix validate --crds crd.yaml app/`");
    let names_stdin = |paths: &&Vec<PathBuf>| paths.iter().any(|path| path == Path::new("-"));
    let readers = [paths, crds, old].into_iter().filter(names_stdin).count() + usize::from(paths.is_empty());
    ensure!(
        readers < 2,
        "standard input can hold only one of the resources, --crds and --old; name a file for the others"
    );

    if let Some(host) = host_process::waiting_host(readers > 0) {
        bail!(
            "{host} would take our output for all the resources; pipe that of {host} in, or pass --validate to a repair"
        );
    }

    let target = Target::union(arguments.target.clone());
    let ledger = Ledger::new(
        &arguments.gate,
        arguments.json,
        if arguments.quiet { Severity::Error } else { Severity::Warning },
    )?;
    let mut job = Job { arguments, counts: Counts::default(), ledger, told: HashSet::new() };
    job.ledger.add(None, "", Vec::from_iter(idle_options::of_target(target)));
    let (mut validator, mut input) = (Validator::new(target), open(paths)?);
    if !crds.is_empty() && job.read_crds(&mut open(crds)?, &mut validator, true)? == 0 && job.ledger.input_errors == 0 {
        job.ledger.warn("--crds holds no CRD with a group and a kind");
    }
    job.read_crds(&mut input, &mut validator, false)?;
    let old = (!old.is_empty()).then(|| job.read_old(&mut open(old)?, &validator)).transpose()?;
    // Without all CRDs and old resources, verdicts would be wrong.
    if job.ledger.input_errors == 0 {
        let allows_loss = arguments.allow.contains(&Effect::Lossy);
        let check =
            Check { validator: &validator, old: old.as_ref(), allows_loss, follows_repair: false, is_hosted: false };
        job.validate(&mut input, check)?;
        if old.is_some() && job.counts.updates + job.ledger.input_errors == 0 {
            job.ledger.warn("no resource has a namesake in --old, so none was judged as an update");
        }
    }
    // The process ends here, and freeing the CRDs piece by piece would only delay that.
    std::mem::forget(validator);
    job.conclude(target)
}

fn open(paths: &[PathBuf]) -> Result<Stream> {
    Stream::open(sources::find(paths, false)?)
}

impl Job<'_> {
    /// Returns how many it has read. Of the input, only what is wrong with a CRD is told now.
    fn read_crds(&mut self, stream: &mut Stream, validator: &mut Validator, is_for_crds: bool) -> Result<usize> {
        let (bar, mut total) = (stream.progress_bar("reading CRDs", !self.arguments.quiet)?, 0);
        stream.each(
            &bar,
            |mut input, origin, _| {
                if origin.is_in_folder() || !is_for_crds {
                    skipping::keep_documents_with_crds(&mut input);
                }
                resources::given_crds_in(&input)
            },
            |mut part| {
                part.findings
                    .retain(|finding| is_for_crds || (finding.is_error() && finding.details.subject.is_some()));
                self.counts += if is_for_crds { part.skipped } else { Counts::default() };
                total += part.product.len();
                part.findings.extend(part.product.drain(..).filter_map(|crd| resources::learn_crd(validator, crd)));
                self.tell_of_part(&mut part, &bar);
                Ok(())
            },
        )?;
        Ok(total)
    }

    fn read_old(&mut self, stream: &mut Stream, validator: &Validator) -> Result<Stored> {
        let bar = stream.progress_bar("reading old resources", !self.arguments.quiet)?;
        let mut stored = Stored::new(stream::temporary_file());
        stream.each(
            &bar,
            |input, _, allowance| resources::keyed_resources_in(&input, validator, allowance),
            |mut part| {
                self.counts += part.skipped;
                self.tell_of_part(&mut part, &bar);
                part.product
                    .into_iter()
                    .try_for_each(|(key, resource)| stored.add(key, &resource))
                    .context(CANNOT_SPOOL)
            },
        )?;
        Ok(stored)
    }

    /// The JSON is held back until all is read, so that unreadable input leaves no half of it.
    fn validate(&mut self, stream: &mut Stream, check: Check<'_>) -> Result<()> {
        let (bar, as_json) = (stream.progress_bar("validating", !self.arguments.quiet)?, self.arguments.json);
        let (mut entries, mut separator) = (io::BufWriter::new(stream::temporary_file()), "\n");
        stream.each(
            &bar,
            |input, origin, allowance| {
                let entry: Describe<'_> =
                    &|resource, verdict| report::validation::entry(origin.name.as_deref(), resource, verdict);
                check.input(&input, allowance, as_json.then_some(entry))
            },
            |mut part| {
                self.counts += part.skipped;
                self.counts += part.product.counts;
                self.tell_of_part(&mut part, &bar);
                let write = |entry: &String| write!(entries, "{}{entry}", std::mem::replace(&mut separator, ",\n"));
                part.product.entries.iter().try_for_each(write).context(CANNOT_SPOOL)
            },
        )?;
        drop(bar);
        if as_json && self.ledger.input_errors == 0 {
            entries.rewind().context(CANNOT_SPOOL)?;
            output::print_with(|out| {
                out.write_all(b"[")?;
                io::copy(entries.get_mut(), out)?;
                out.write_all(b"\n]\n")
            })?;
        }
        Ok(())
    }

    fn tell_of_part<T>(&mut self, part: &mut Part<'_, T>, bar: &ProgressBar) {
        if self.told.len() > MOST_REMEMBERED {
            self.told.clear();
        }
        let mut findings = std::mem::take(&mut part.findings);
        findings
            .retain(|finding| !resources::is_about_kind(finding) || self.told.insert(finding.details.problem.clone()));
        if !findings.is_empty() {
            bar.suspend(|| self.ledger.add(part.section().path, part.section().text, findings));
        }
    }

    fn conclude(&mut self, target: Option<Target>) -> Result<Exit> {
        let is_empty = self.arguments.gate.strict && !self.counts.has_verdicts();
        self.ledger.close(is_empty.then_some("custom resource with a CRD"))?;
        let summary = report::validation::summary(&self.counts, target) + &self.ledger.gate.summary();
        let (exit, summary) = match self.ledger.input_errors {
            0 if self.ledger.failures > 0 => (Exit::Refused, summary),
            0 => (Exit::Done, summary),
            errors => {
                (Exit::Misuse, format!("{} in the input, so not all of it was validated", count(errors, "error")))
            }
        };
        if exit != Exit::Done || !self.arguments.quiet {
            output::Messages::default().tell(&format!("crdfix: {summary}\n"));
        }
        Ok(exit)
    }
}
