//! Where the results of a repair go: to standard output, into a patch, or into the files.

use std::path::{Component, Path};

use anyhow::{Result, anyhow, bail, ensure};

use super::{Done, Job, errors};
use crate::cli::in_place::{self, Staged};
use crate::cli::interruption::Deferral;
use crate::cli::report_file::Destination;
use crate::cli::sources::Source;
use crate::cli::{Exit, host_process, output};
use crate::input::{self, Input};
use crate::{Finding, ProblemKind, Severity, report};

impl Job {
    /// Fails if standard output would not hold what its reader takes it for.
    pub(super) fn check_use_of_stdout(&self, report: Option<&Destination>, reads_stdin: bool) -> Result<()> {
        ensure!(
            !(report.is_some_and(Destination::is_read_as_output) && (self.prints_documents() || self.arguments.diff)),
            "the report needs standard output, where the {} would go; name a file with --report, or use it with --check or --in-place",
            if self.arguments.diff { "diff" } else { "documents" }
        );
        let host = || if self.is_plugin { Some("kustomize") } else { host_process::waiting_host(reads_stdin) };
        if let Some(host) = (!self.prints_documents()).then(host).flatten() {
            bail!(
                "{host} would take our output for all the resources, but --check, --diff and --in-place print none; \
                pipe the output of {host} into crdfix, or in a script that it runs, name a file"
            );
        }
        Ok(())
    }

    /// Writes the report, then the output. Returns the exit code, and whether the output was delivered.
    pub(super) fn finish(&self, done: &mut [Done], report: Option<&Destination>) -> Result<(Exit, Result<()>)> {
        // Made before the temporary files, so that it outlives them.
        let deferral = (self.arguments.in_place || report.is_some_and(Destination::is_replaced))
            .then(Deferral::start)
            .transpose()?;
        let staged = match &deferral {
            Some(deferral) if self.arguments.in_place && !self.settings.check => self.stage(done, deferral)?,
            _ => Vec::new(),
        };
        let exit = self.conclude(done);
        if let Some(report) =
            report.filter(|it| exit != Exit::Misuse || !it.is_baseline(self.settings.baseline.as_deref()))
        {
            report.write(&done.iter().map(Done::section).collect::<Vec<_>>())?;
        }
        deferral.as_ref().map(Deferral::check).transpose()?;
        let committed = in_place::commit(staged);
        drop(deferral);
        Ok((exit, committed.and_then(|()| self.print(done, exit))))
    }

    fn reformatted(&self, files: &[Vec<&str>]) -> Result<Option<String>> {
        let Some(format) = self.settings.output else { return Ok(None) };
        let texts: Vec<_> = files.iter().map(|parts| parts.concat()).collect();
        input::reformat(&texts.iter().map(String::as_str).collect::<Vec<_>>(), format)
            .map(Some)
            .map_err(|error| anyhow!(error.message))
    }

    fn print(&self, done: &mut [Done], exit: Exit) -> Result<()> {
        if !self.prints_documents() {
            return if self.arguments.diff && errors(done).next().is_none() { self.print_diff(done) } else { Ok(()) };
        }
        if let (true, [only]) = (self.is_function, &mut *done) {
            let results = report::results::folded(only.section());
            let input = Input::parse(&only.text).map_err(|error| anyhow!(error.message))?;
            input.add_results(&mut only.outcome.edits, &results).map_err(|error| anyhow!(error.message))?;
        } else if exit != Exit::Done {
            return Ok(());
        }
        let manifests = done
            .iter()
            .filter(|done| matches!(done.source, Source::Stdin | Source::File(_)) || done.outcome.resources > 0);
        let files: Vec<_> = manifests.map(|done| done.outcome.edits.apply(&done.text)).collect();
        match self.reformatted(&files)? {
            _ if files.iter().flatten().all(|part| part.trim().is_empty()) && host_process::is_helm_plugin() => {
                output::print(&["---\n"])
            }
            Some(text) => output::print(&[&text]),
            None if files.len() == 1 => output::print(&files[0]),
            None => output::print(&input::join(files).iter().map(AsRef::as_ref).collect::<Vec<_>>()),
        }
    }

    /// The text that is to replace a source's, if it differs.
    fn new_text(&self, done: &Done) -> Result<Option<String>> {
        if done.outcome.edits.is_empty() && (self.settings.output.is_none() || done.outcome.crds == 0) {
            return Ok(None);
        }
        let parts = done.outcome.edits.apply(&done.text);
        let new = self.reformatted(std::slice::from_ref(&parts))?.unwrap_or_else(|| parts.concat());
        Ok((new != done.text).then_some(new))
    }

    fn print_diff(&self, done: &[Done]) -> Result<()> {
        let mut patches = Vec::new();
        for done in done {
            let name = || done.source.path().map_or("stdin".into(), name_in_patch);
            patches.extend(self.new_text(done)?.map(|new| report::diff::unified(&name(), &done.text, &new)));
        }
        output::print(&patches.iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// All new files are on the disk before the first takes its place, so that a full disk changes none. What stands
    /// in the way becomes a finding of its file, and then nothing is staged.
    fn stage(&self, done: &mut [Done], deferral: &Deferral) -> Result<Vec<Staged>> {
        if self.is_stopped(done) {
            return Ok(Vec::new());
        }
        let finding = |severity, problem: String| Finding::about_input(ProblemKind::Input, severity, problem);
        let mut staged = Vec::new();
        for (index, done) in done.iter().enumerate() {
            deferral.check()?;
            if let (Some(path), Some(new)) = (done.source.path(), self.new_text(done).transpose()) {
                staged.push((index, new.and_then(|new| Staged::write(path, |out| out.write_all(new.as_bytes())))));
            }
        }
        let mut ready = Vec::new();
        for (index, file) in staged {
            match file.and_then(|file| file.check_unchanged(&done[index].text).map(|()| file)) {
                Ok(file) => ready.push((index, file)),
                Err(error) => done[index].outcome.findings.push(finding(Severity::Error, format!("{error:#}"))),
            }
        }
        if errors(done).next().is_some() {
            return Ok(Vec::new());
        }
        for (index, file) in &mut ready {
            done[*index].outcome.findings.extend(file.losses.drain(..).map(|loss| finding(Severity::Warning, loss)));
        }
        Ok(ready.into_iter().map(|(_, file)| file).collect())
    }
}

/// The path that `git apply` wants: relative to the working folder if it can be, and of the file behind a symlink.
fn name_in_patch(path: &Path) -> String {
    let real = path.canonicalize().ok().zip(std::env::current_dir().ok());
    let relative = real.as_ref().and_then(|(real, here)| real.strip_prefix(here).ok()).unwrap_or(path);
    let steps = relative.components().filter(|step| matches!(step, Component::Normal(_) | Component::ParentDir));
    steps.map(|step| step.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
