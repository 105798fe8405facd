//! Finds the inputs and reads them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crdfix_yaml::limits;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

use super::{folder, skipping};
use crate::input::{self, Input, Outcome};
use crate::manifest::may_hold_near_miss;
use crate::report::Section;
use crate::{Finding, ProblemKind, Severity};

pub enum Source {
    Stdin,
    File(PathBuf),
    /// Found in a folder, so it may be anything.
    Found(PathBuf),
    /// Found in a folder, and not read for this reason.
    Skipped(PathBuf, &'static str),
}

/// With forward slashes on Windows too, since a pull request is annotated by such names.
pub fn name_of(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// A source with its text and what became of it.
pub struct Done<T> {
    pub source: Source,
    pub name: Option<String>,
    pub text: String,
    pub outcome: Outcome,
    pub product: T,
}

impl<T> Done<T> {
    /// Stands in for a folder without a file.
    pub fn nothing() -> Done<T>
    where
        T: Default,
    {
        let (text, outcome, product) = Default::default();
        Done { source: Source::Found(PathBuf::new()), name: None, text, outcome, product }
    }

    pub fn section(&self) -> Section<'_> {
        Section { path: self.name.as_deref(), text: &self.text, findings: &self.outcome.findings }
    }
}

/// The line of a byte offset, from 1.
pub fn position(text: &str, offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset.min(text.len())]).count()
}

/// Whether reading would wait for someone to type.
pub fn is_interactive(paths: &[PathBuf]) -> bool {
    paths.is_empty() && std::io::stdin().is_terminal()
}

impl Source {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Source::Stdin => None,
            Source::File(path) | Source::Found(path) | Source::Skipped(path, _) => Some(path),
        }
    }

    pub fn read(&self) -> Result<String> {
        let (most, mut bytes) = (limits::INPUT_BYTES as u64, Vec::new());
        if let Some(path) = self.path() {
            let file = File::open(path).context("cannot read the file")?;
            let length = file.metadata()?.len();
            ensure!(length <= most, Input::too_large());
            bytes.reserve(length as usize + 1);
            file.take(most + 1).read_to_end(&mut bytes).context("cannot read the file")?;
        } else {
            // Room that is never touched costs nothing, and growing means copying.
            const USUAL_BYTES: usize = 32 << 20;
            bytes.reserve(USUAL_BYTES);
            std::io::stdin().take(most + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
        }
        ensure!(bytes.len() <= limits::INPUT_BYTES, Input::too_large());
        into_text(bytes, 0)
    }
}

pub fn into_text(bytes: Vec<u8>, lines_before: usize) -> Result<String> {
    String::from_utf8(bytes).or_else(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = lines_before + 1 + memchr::memchr_iter(b'\n', valid).count();
        bail!("line {line} is not UTF-8: the input is UTF-16, another encoding or binary data; save it as UTF-8")
    })
}

/// The sources that the paths name, each once.
pub fn find(paths: &[PathBuf], is_lenient: bool) -> Result<Vec<Source>> {
    let mut sources = if paths.is_empty() { vec![Source::Stdin] } else { Vec::new() };
    let folders: Vec<_> =
        paths.iter().filter(|path| path.is_dir()).filter_map(|path| path.canonicalize().ok()).collect();
    for path in paths {
        if path.as_os_str() == "-" {
            sources.push(Source::Stdin);
        } else if path.is_dir() {
            folder::walk(path, &folders, &mut sources).with_context(|| format!("cannot read {}", path.display()))?;
        } else {
            sources.push(if is_lenient && path.is_file() {
                Source::Found(path.clone())
            } else {
                Source::File(path.clone())
            });
        }
    }
    if sources.len() > 1 {
        let mut seen = HashSet::new();
        sources.retain(|source| {
            seen.insert(source.path().map(|path| path.canonicalize().unwrap_or_else(|_| path.to_owned())))
        });
    }
    Ok(sources)
}

/// Reads each source and hands its text to `work`, over threads. With `crds_only`, files of a folder that cannot hold
/// a CRD are not parsed.
pub fn process<T: Default + Send>(
    sources: Vec<Source>,
    crds_only: bool,
    shows_progress: bool,
    work: impl Fn(&Input<'_>) -> (T, Outcome) + Sync,
) -> Vec<Done<T>> {
    let one = |source: Source| {
        let name = source.path().map(name_of);
        if let Source::Skipped(_, reason) = source {
            let outcome = Outcome::of(skipping::warning(reason));
            return Done { source, name, text: String::new(), outcome, product: T::default() };
        }
        let (text, problem) =
            source.read().map_or_else(|error| (String::new(), Some(format!("{error:#}"))), |text| (text, None));
        let is_found = matches!(source, Source::Found(_));
        let is_text = problem.is_none() && memchr::memchr(0, text.as_bytes()).is_none();
        let may_hold_crd = match &source {
            Source::Found(_) if is_text => skipping::names_definition(text.as_bytes()),
            Source::Found(path) => skipping::may_hide_crd(path),
            _ => false,
        };
        let failed = |finding| (T::default(), Outcome::of(finding));
        let (product, mut outcome) = match problem {
            Some(problem) => failed(Finding::about_input(ProblemKind::Input, Severity::Error, problem)),
            None if is_found && crds_only && is_text && !may_hold_crd && !may_hold_near_miss(&text) => {
                Default::default()
            }
            None => {
                Input::parse(&text).map_or_else(|error| failed(input::unreadable(&text, error)), |input| work(&input))
            }
        };
        if is_found && (is_text || !may_hold_crd) {
            skipping::excuse(&mut outcome, &text, may_hold_crd);
        }
        Done { source, name, text, outcome, product }
    };
    if sources.len() < 2 {
        return sources.into_iter().map(one).collect();
    }
    let bar = if shows_progress { ProgressBar::new(sources.len() as u64) } else { ProgressBar::hidden() };
    let bar = bar.with_finish(ProgressFinish::AndClear);
    sources.into_par_iter().with_max_len(1).map(one).inspect(|_| bar.inc(1)).collect()
}

/// For an error of the whole run, after which it is chance what was done and what was not.
pub fn replace_outcomes<T>(done: &mut [Done<T>], error: Finding) {
    let mut error = Some(error);
    done.iter_mut().for_each(|done| done.outcome = error.take().map(Outcome::of).unwrap_or_default());
}
