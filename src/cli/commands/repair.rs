//! The main job: read, repair, and deliver the output only if all went well.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use clap::CommandFactory;

use crate::cli::arguments::Arguments;
use crate::cli::in_place::Staged;
use crate::cli::settings::Settings;
use crate::cli::sources::{self, Source};
use crate::cli::{Exit, config, output, report_file};
use crate::input::{self, Edits, Input, Outcome};
use crate::report::{self, count, terminal};
use crate::{Finding, Options, Release, Severity};

type Done = sources::Done<()>;

/// For how many CRDs a warning of one kind is spelled out without `--verbose`.
const MOST_ALIKE: usize = 5;

struct Job {
    arguments: Arguments,
    settings: Settings,
    /// The input is a ResourceList, which is answered whatever happens.
    is_function: bool,
    /// kustomize runs us as a legacy plugin, and takes empty output for no resources.
    is_plugin: bool,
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
    if let (Some(path), Some(openapi)) = (plugin_config.as_ref().and_then(|path| path.parent()), &mut from_file.openapi)
    {
        // The file is a temporary copy, so paths start at the kustomization instead.
        *openapi = openapi.strip_prefix(path).map_or(openapi.clone(), Path::to_owned);
    }
    let settings = arguments.settings.clone().or(from_file);
    let sources = sources::find(&arguments.paths, arguments.lenient)?;
    ensure!(
        !arguments.in_place || sources.iter().all(|source| source.path().is_some()),
        "--in-place needs files, not standard input"
    );

    arguments.report.as_deref().map(report_file::check).transpose()?;

    let mut job = Job { settings, is_function: false, is_plugin: plugin_config.is_some(), arguments };
    let mut done = job.repair(sources)?;
    let exit = job.conclude(&mut done);
    if let Some(path) = &job.arguments.report {
        report_file::write(path, &done.iter().map(Done::section).collect::<Vec<_>>())?;
    }
    let delivered = job.deliver(&mut done, exit);
    job.tell(&done, exit, delivered.is_ok());
    // The process ends here, and freeing a large input piece by piece would only delay that.
    std::mem::forget(done);
    delivered.map(|()| exit)
}

impl Job {
    fn prints_documents(&self) -> bool {
        !self.arguments.diff && !self.arguments.in_place && (!self.settings.check || self.is_function || self.is_plugin)
    }

    fn repair(&mut self, sources: Vec<Source>) -> Result<Vec<Done>> {
        let (crds_only, shows_progress) = (!self.prints_documents(), !self.settings.quiet);
        if !matches!(sources[..], [Source::Stdin | Source::File(_)]) {
            let options = self.settings.options()?;
            return Ok(sources::process(sources, crds_only, shows_progress, |input| ((), input.repair(&options))));
        }
        let as_function = OnceLock::new();
        let done =
            sources::process(sources, crds_only, shows_progress, |input| ((), self.repair_sole(input, &as_function)));
        self.is_function = as_function.get().is_some();
        self.settings = as_function.into_inner().unwrap_or_else(|| self.settings.clone());
        Ok(done)
    }

    /// Repairs the only input, which may be a ResourceList that brings settings of its own.
    fn repair_sole(&self, input: &Input<'_>, as_function: &OnceLock<Settings>) -> Outcome {
        let config = match input.function_config() {
            Ok(config) => config,
            Err(finding) => return Outcome::of(*finding),
        };
        let options = || -> Result<Options> {
            let Some(config) = config else { return self.settings.options() };
            let own = config::from_value(&config).context("the functionConfig");
            as_function.get_or_init(|| self.settings.clone().or(own.as_ref().cloned().unwrap_or_default()));
            self.settings.clone().or(own?).options()
        };
        match options() {
            Ok(options) => input.repair(&options),
            Err(error) => Outcome::of(Finding::about_options(Severity::Error, format!("{error:#}"))),
        }
    }

    /// Decides the exit code, and withdraws the edits, with the findings that announce them, if they must not be made.
    fn conclude(&self, done: &mut [Done]) -> Exit {
        if let (Some(first), Some(target)) =
            (done.first_mut(), self.settings.target.filter(|target| target.releases().is_beyond_known()))
        {
            let problem = format!(
                "the target is newer than {}, the newest release that crdfix knows, and counts as {target}",
                Release::NEWEST
            );
            first.outcome.findings.insert(0, Finding::about_options(Severity::Warning, problem));
        }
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
        let has_work = self.settings.check && done.iter().any(|done| done.outcome.changed_crds > 0);
        failure.unwrap_or(if has_work { Exit::Refused } else { Exit::Done })
    }

    fn reformatted(&self, files: &[Vec<&str>]) -> Result<Option<String>> {
        let Some(format) = self.settings.output else { return Ok(None) };
        let texts: Vec<_> = files.iter().map(|parts| parts.concat()).collect();
        input::reformat(&texts.iter().map(String::as_str).collect::<Vec<_>>(), format)
            .map(Some)
            .map_err(|error| anyhow!(error.message))
    }

    fn deliver(&self, done: &mut [Done], exit: Exit) -> Result<()> {
        if !self.prints_documents() {
            return if errors(done).next().is_some() { Ok(()) } else { self.deliver_by_file(done) };
        }
        if let (true, [only]) = (self.is_function, &mut *done) {
            let results = report::results::folded(only.section());
            let input = Input::parse(&only.text).map_err(|error| anyhow!(error.message))?;
            input.add_results(&mut only.outcome.edits, &results).map_err(|error| anyhow!(error.message))?;
        } else if exit != Exit::Done {
            return Ok(());
        }
        let manifests =
            done.iter().filter(|done| !matches!(done.source, Source::Found(_)) || done.outcome.resources > 0);
        let files: Vec<_> = manifests.map(|done| done.outcome.edits.apply(&done.text)).collect();
        match self.reformatted(&files)? {
            // Helm 4 takes a post-renderer's empty output for a failure.
            _ if files.iter().flatten().all(|part| part.trim().is_empty())
                && std::env::var_os("HELM_PLUGIN_DIR").is_some() =>
            {
                output::print(&["---\n"])
            }
            Some(text) => output::print(&[&text]),
            None if files.len() == 1 => output::print(&files[0]),
            None => output::print(&input::join(files)),
        }
    }

    /// All new files are on the disk before the first takes its place, so that a full disk changes none.
    fn deliver_by_file(&self, done: &[Done]) -> Result<()> {
        let (mut patches, mut staged) = (Vec::new(), Vec::new());
        let may_change =
            |done: &&Done| !done.outcome.edits.is_empty() || (self.settings.output.is_some() && done.outcome.crds > 0);
        for done in done.iter().filter(may_change) {
            let parts = done.outcome.edits.apply(&done.text);
            let new = self.reformatted(std::slice::from_ref(&parts))?.unwrap_or_else(|| parts.concat());
            match done.source.path() {
                _ if new == done.text => {}
                path if self.arguments.diff => {
                    patches.push(report::diff::unified(&path.map_or("stdin".into(), name_in_patch), &done.text, &new))
                }
                Some(path) if !self.settings.check => staged.push(Staged::write(path, &[&new])?),
                _ => {}
            }
        }
        staged.into_iter().try_for_each(Staged::commit)?;
        output::print(&patches.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn tell(&self, done: &[Done], exit: Exit, is_delivered: bool) {
        let (is_verbose, is_quiet) = (self.arguments.verbose, self.settings.quiet && !self.arguments.verbose);
        let least_severity = match is_quiet {
            true => Severity::Error,
            // A failed check must say what it found.
            false if is_verbose || (self.settings.check && exit == Exit::Refused) => Severity::Info,
            false => Severity::Warning,
        };
        let style = terminal::Style {
            least_severity,
            most_alike: if is_verbose { usize::MAX } else { MOST_ALIKE },
            is_brief: self.is_function,
        };
        let mut text = terminal::messages(&done.iter().map(Done::section).collect::<Vec<_>>(), style);
        if self.settings.check && !self.is_function && !is_quiet {
            let names =
                done.iter().filter(|done| done.outcome.changed_crds > 0).filter_map(|done| done.name.as_deref());
            text.extend(names.map(|name| format!("would repair {}\n", report::printable(name))));
        }
        if is_delivered && (!is_quiet || (self.settings.check && exit == Exit::Refused)) {
            text += &self.summary(done);
        }
        output::tell(&text);
    }

    fn summary(&self, done: &[Done]) -> String {
        let sum = |part: fn(&Outcome) -> usize| done.iter().map(|done| part(&done.outcome)).sum::<usize>();
        if let errors @ 1.. = errors(done).count() {
            return format!("crdfix: {}, so nothing was changed\n", count(errors, "error"));
        }
        let verb = if self.settings.check || self.arguments.diff { "would repair" } else { "repaired" };
        let target = self.settings.target.map(|target| format!(" for {target}")).unwrap_or_default();
        let warnings = Some(findings(done, Severity::Warning).count())
            .filter(|&number| number > 0)
            .map(|number| format!(", with {}", count(number, "warning")));
        format!(
            "crdfix: {verb} {} of {}{target}{}\n",
            sum(|outcome| outcome.changed_crds),
            count(sum(|outcome| outcome.crds), "CRD"),
            warnings.unwrap_or_default()
        )
    }
}

fn findings(done: &[Done], severity: Severity) -> impl Iterator<Item = &Finding> {
    done.iter().flat_map(|done| &done.outcome.findings).filter(move |finding| finding.severity == severity)
}

fn errors(done: &[Done]) -> impl Iterator<Item = &Finding> {
    findings(done, Severity::Error)
}

/// The path that `git apply` wants: relative to the working folder if it can be, and of the file behind a symlink.
fn name_in_patch(path: &Path) -> String {
    let real = path.canonicalize().ok().zip(std::env::current_dir().ok());
    let relative = real.as_ref().and_then(|(real, here)| real.strip_prefix(here).ok()).unwrap_or(path);
    let steps = relative.components().filter(|step| matches!(step, Component::Normal(_) | Component::ParentDir));
    steps.map(|step| step.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
