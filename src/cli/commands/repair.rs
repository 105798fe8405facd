//! The main job: read, repair, and deliver the output only if all went well.

mod delivery;
mod gaps;
mod summary;
mod templates;
mod validation;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;

use crate::cli::arguments::Arguments;
use crate::cli::gate::{Gate, Repairs};
use crate::cli::provenance::Provenance;
use crate::cli::report_file::Destination;
use crate::cli::settings::Settings;
use crate::cli::sources::{self, Source};
use crate::cli::{Exit, config, idle_options};
use crate::input::{Edits, Input, Outcome, bystanders, collisions};
use crate::manifest::Task;
use crate::resources::Counts;
use crate::{Finding, ProblemKind, Severity};

type Done = sources::Done<()>;

struct Job {
    arguments: Arguments,
    settings: Settings,
    /// The input is a ResourceList, which is answered whatever happens.
    is_function: bool,
    /// kustomize runs us as a legacy plugin, and takes empty output for no resources.
    is_plugin: bool,
    has_report: bool,
    /// What became of the resources, if they were validated.
    validated: Option<Counts>,
    gate: Gate,
}

/// A legacy plugin gets its configuration as its first argument, and again in the environment.
fn plugin_config(paths: &[PathBuf]) -> Option<PathBuf> {
    let config = std::env::var("KUSTOMIZE_PLUGIN_CONFIG_STRING").ok()?;
    let [path] = paths else { return None };
    (std::fs::read_to_string(path).ok()? == config).then(|| path.clone())
}

pub fn run(mut arguments: Arguments) -> Result<Exit> {
    if sources::is_interactive(&arguments.paths) {
        Arguments::command().print_help()?;
        // With flags, a job was asked for and is not done.
        return Ok(if std::env::args_os().len() > 1 { Exit::Misuse } else { Exit::Done });
    }
    let plugin_config = plugin_config(&arguments.paths).inspect(|_| arguments.paths.clear());
    let mut from_file = plugin_config
        .as_ref()
        .or(arguments.config.as_ref())
        .map(|path| config::from_file(path))
        .transpose()?
        .unwrap_or_default();
    if let Some(folder) = plugin_config.as_ref().and_then(|path| path.parent()) {
        // The file is a temporary copy, so paths start at the kustomization instead.
        from_file.paths().for_each(|path| *path = path.strip_prefix(folder).map_or(path.clone(), Path::to_owned));
    }
    let settings = arguments.settings.clone().or(from_file);
    let sources = sources::find(&arguments.paths, arguments.lenient)?;
    ensure!(
        !arguments.in_place || sources.iter().all(|source| source.path().is_some()),
        "--in-place needs files, not standard input"
    );

    let report = Destination::of(&arguments.report)?;

    let mut job = Job {
        settings,
        is_function: false,
        is_plugin: plugin_config.is_some(),
        has_report: report.is_some(),
        arguments,
        validated: None,
        gate: Gate::default(),
    };
    let reads_stdin = sources.iter().any(|source| match source {
        Source::Stdin => true,
        // Such as `/dev/stdin`.
        Source::File(path) => !path.is_file(),
        Source::Found(_) | Source::Skipped(..) => false,
    });
    let readers = job.settings.paths().filter(|path| *path == Path::new("-")).count();
    ensure!(
        readers + usize::from(sources.iter().any(|source| source.path().is_none())) < 2,
        "standard input can hold only one of the input, --installed and --resources; name a file for the others"
    );
    let mut done = job.repair(sources)?;
    // Only now is it known whether the input is a ResourceList, which is answered even in a check.
    job.check_use_of_stdout(report.as_ref(), reads_stdin)?;
    job.judge(&mut done);
    let (exit, delivered) = job.finish(&mut done, report.as_ref())?;
    job.tell(&done, exit, delivered.is_ok());
    // The process ends here, and freeing a large input piece by piece would only delay that.
    std::mem::forget(done);
    delivered.map(|()| exit)
}

impl Job {
    fn prints_documents(&self) -> bool {
        !self.arguments.diff && !self.arguments.in_place && (!self.settings.check || self.is_function || self.is_plugin)
    }

    fn task(&self, settings: &Settings, is_function: bool) -> Result<Task> {
        let mut task = Task::new(settings.options()?);
        (task.is_hosted, task.is_gate) = (is_function || self.is_plugin, settings.check || settings.strict);
        task.counts_repeats =
            !(task.is_gate || self.has_report || self.arguments.verbose || settings.baseline.is_some());
        Ok(task)
    }

    fn repair(&mut self, sources: Vec<Source>) -> Result<Vec<Done>> {
        let (crds_only, shows_progress) = (!self.prints_documents(), !self.settings.quiet);
        let (as_function, task) = (OnceLock::new(), OnceLock::new());
        if !matches!(sources[..], [Source::Stdin | Source::File(_)]) {
            let shared = self.task(&self.settings, false)?;
            task.get_or_init(|| shared);
        }
        let mut done = sources::process(sources, crds_only, shows_progress, |input| match task.get() {
            Some(task) => ((), input.repair(task)),
            None => ((), self.repair_sole(input, &as_function, &task)),
        });
        self.is_function = as_function.get().is_some();
        self.settings = as_function.into_inner().unwrap_or_else(|| self.settings.clone());
        let mut task = task.into_inner();
        let has_options = !errors(&done).any(|error| error.kind == ProblemKind::Options);
        if task.is_none() && has_options && done.iter().any(|done| self.is_template_to_repair(done)) {
            task = Some(self.task(&self.settings, false)?);
        }
        if let Some(task) = &task {
            self.repair_templates(&mut done, task);
            collisions::check(&mut texts_and_outcomes(&mut done), task);
        }
        if let Some(error) = task.as_ref().and_then(|task| task.allowance.error()) {
            sources::replace_outcomes(&mut done, error);
        }
        // Validation says more of the same resources.
        if let Some(task) = task.as_ref().filter(|_| errors(&done).next().is_none() && !self.settings.validate) {
            bystanders::warn(&mut texts_and_outcomes(&mut done), task);
            if task.is_gate {
                self.warn_of_unvalidated(&mut done);
            }
        }
        // Where something is unread, or no CRD is given at all, a key is not to blame.
        let has_seen_all = errors(&done).next().is_none() && done.iter().any(|done| done.outcome.crds > 0);
        let mut notes = task.as_ref().filter(|_| has_seen_all).map(|task| self.gaps(&done, task)).unwrap_or_default();
        let unmatched_keys = task.filter(|_| has_seen_all).map(Task::into_unmatched_keys).unwrap_or_default();
        let writes_output = self.prints_documents() || self.arguments.diff || !self.settings.check;
        notes.splice(..0, idle_options::warnings(&self.settings, writes_output, &unmatched_keys));
        match Gate::new(self.settings.strict, self.settings.baseline.as_deref()) {
            Ok(gate) => self.gate = gate,
            Err(error) => notes.push(Finding::about_options(Severity::Error, format!("{error:#}"))),
        }
        // Even an empty folder needs a place for what is said of the whole run.
        done.extend(done.is_empty().then(Done::nothing));
        done[0].outcome.findings.splice(..0, notes);
        Ok(done)
    }

    /// Weighs the findings of the repair, and then validates the resources if that is asked for and still of use.
    fn judge(&mut self, done: &mut [Done]) {
        let (provenance, repairs) =
            (Provenance::default(), if self.settings.check { Repairs::Fail } else { Repairs::AreMade });
        let is_gate = self.settings.check || self.settings.strict;
        let locates = (is_gate || self.has_report) && !self.is_function && !self.is_plugin;
        let weigh = |gate: &mut Gate, Done { name, outcome, .. }: &mut Done, from: usize| {
            if locates {
                provenance.locate(&mut outcome.findings[from..]);
            }
            gate.weigh(name.as_deref(), &mut outcome.findings[from..], repairs);
        };
        done.iter_mut().for_each(|done| weigh(&mut self.gate, done, 0));
        if self.settings.check {
            done.iter_mut().for_each(|done| discount_excused(&mut done.outcome));
        }
        if self.settings.validate && errors(done).next().is_none() {
            let weighed = Vec::from_iter(done.iter().map(|done| done.outcome.findings.len()));
            self.validated = Some(self.validate(done));
            for (done, from) in done.iter_mut().zip(weighed) {
                weigh(&mut self.gate, done, from.min(done.outcome.findings.len()));
            }
        }
        if !errors(done).any(Finding::is_about_input) {
            // pre-commit names every file, whether or not it has a CRD.
            let expects_crds = self.settings.strict || (self.settings.check && !self.arguments.lenient);
            let is_empty = expects_crds && done.iter().all(|done| done.outcome.crds == 0);
            done[0].outcome.findings.append(&mut self.gate.last_words(is_empty.then_some("CRD")));
        }
    }

    /// Whether nothing may be written.
    fn is_stopped(&self, done: &[Done]) -> bool {
        errors(done).next().is_some() || self.gate.is_too_lax()
    }

    /// Repairs the only input, which may be a ResourceList that brings settings of its own.
    fn repair_sole(&self, input: &Input<'_>, as_function: &OnceLock<Settings>, task: &OnceLock<Task>) -> Outcome {
        let config = match input.function_config() {
            Ok(config) => config,
            Err(finding) => return Outcome::of(*finding),
        };
        let own_task = || -> Result<Task> {
            let Some(config) = config else { return self.task(&self.settings, false) };
            let own = config::from_value(&config).context("the functionConfig");
            as_function.get_or_init(|| self.settings.clone().or(own.as_ref().cloned().unwrap_or_default()));
            self.task(&self.settings.clone().or(own?), true)
        };
        match own_task() {
            Ok(own) => input.repair(task.get_or_init(|| own)),
            Err(error) => Outcome::of(Finding::about_options(Severity::Error, format!("{error:#}"))),
        }
    }

    /// Decides the exit code, and withdraws the edits, with the findings that announce them, if they must not be made.
    fn conclude(&self, done: &mut [Done]) -> Exit {
        let exit_for = |error: &Finding| if error.is_about_input() { Exit::Misuse } else { Exit::Refused };
        let failure = errors(done).min_by_key(|error| !error.is_about_input()).map(exit_for);
        let failure = failure.or(self.gate.is_too_lax().then_some(Exit::Refused));
        for outcome in done.iter_mut().map(|done| &mut done.outcome) {
            if failure.is_some() && !self.settings.check {
                outcome.findings.retain(|finding| finding.severity == Severity::Error || finding.effect.is_none());
            }
            if failure.is_some() || (self.settings.check && !self.arguments.diff) {
                outcome.edits = Edits::default();
            }
        }
        let has_work = self.settings.check && done.iter().any(|done| done.outcome.has_repairs());
        failure.unwrap_or(if has_work { Exit::Refused } else { Exit::Done })
    }
}

fn texts_and_outcomes(done: &mut [Done]) -> Vec<(&str, &mut Outcome)> {
    done.iter_mut().map(|done| (&*done.text, &mut done.outcome)).collect()
}

/// A document whose repairs are all in the baseline is no work for a check.
fn discount_excused(outcome: &mut Outcome) {
    if outcome.findings.iter().any(|finding| finding.is_excused() && finding.effect.is_some()) {
        let new = outcome.findings.iter().filter(|finding| finding.effect.is_some() && !finding.is_excused());
        let subjects = HashSet::<_>::from_iter(new.map(|finding| finding.details.subject.as_ref().map(Arc::as_ptr)));
        outcome.changed_crds = outcome.changed_crds.min(subjects.len());
        outcome.respelled_others = outcome.respelled_others.min(subjects.len());
    }
}

fn findings(done: &[Done], severity: Severity) -> impl Iterator<Item = &Finding> {
    done.iter().flat_map(|done| &done.outcome.findings).filter(move |finding| finding.severity == severity)
}

fn errors(done: &[Done]) -> impl Iterator<Item = &Finding> {
    findings(done, Severity::Error)
}
