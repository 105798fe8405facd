//! The main job: read, repair, and deliver the output only if all went well.

mod delivery;
mod summary;
mod validation;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;

use crate::cli::arguments::Arguments;
use crate::cli::report_file::Destination;
use crate::cli::settings::Settings;
use crate::cli::sources::{self, Source};
use crate::cli::{Exit, config, idle_options};
use crate::input::{Edits, Input, Outcome, bystanders};
use crate::manifest::Task;
use crate::resources::Counts;
use crate::{Finding, Severity};

type Done = sources::Done<()>;

struct Job {
    arguments: Arguments,
    settings: Settings,
    /// The input is a ResourceList, which is answered whatever happens.
    is_function: bool,
    /// kustomize runs us as a legacy plugin, and takes empty output for no resources.
    is_plugin: bool,
    /// What became of the resources, if they were validated.
    validated: Option<Counts>,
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

    let report = arguments.report.as_deref().map(Destination::of).transpose()?;

    let mut job = Job { settings, is_function: false, is_plugin: plugin_config.is_some(), arguments, validated: None };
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
    job.validated = (job.settings.validate && errors(&done).next().is_none()).then(|| job.validate(&mut done));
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
        task.is_hosted = is_function || self.is_plugin;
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
        let task = task.into_inner();
        if let Some(error) = task.as_ref().and_then(|task| task.allowance.error()) {
            sources::replace_outcomes(&mut done, error);
        }
        // Validation says more of the same resources.
        if let Some(task) = task.as_ref().filter(|_| errors(&done).next().is_none() && !self.settings.validate) {
            bystanders::warn(&mut Vec::from_iter(done.iter_mut().map(|done| (&*done.text, &mut done.outcome))), task);
        }
        // Where something is unread, or no CRD is given at all, a key is not to blame.
        let has_seen_all = errors(&done).next().is_none() && done.iter().any(|done| done.outcome.crds > 0);
        let unmatched_keys = task.filter(|_| has_seen_all).map(Task::into_unmatched_keys).unwrap_or_default();
        if let Some(first) = done.first_mut() {
            let writes_output = self.prints_documents() || self.arguments.diff || !self.settings.check;
            first.outcome.findings.splice(..0, idle_options::warnings(&self.settings, writes_output, &unmatched_keys));
        }
        Ok(done)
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

fn findings(done: &[Done], severity: Severity) -> impl Iterator<Item = &Finding> {
    done.iter().flat_map(|done| &done.outcome.findings).filter(move |finding| finding.severity == severity)
}

fn errors(done: &[Done]) -> impl Iterator<Item = &Finding> {
    findings(done, Severity::Error)
}
