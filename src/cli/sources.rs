//! Finds the inputs and reads them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use crdfix_schema::KIND;
use crdfix_yaml::limits;
use indicatif::{ProgressBar, ProgressFinish};
use rayon::prelude::*;

use crate::input::{self, Input, Outcome};
use crate::report::Section;
use crate::{Finding, ProblemKind, Severity};

pub enum Source {
    Stdin,
    File(PathBuf),
    /// Found in a folder, so it may be anything.
    Found(PathBuf),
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
            Source::File(path) | Source::Found(path) => Some(path),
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
            std::io::stdin().take(most + 1).read_to_end(&mut bytes).context("cannot read standard input")?;
        }
        ensure!(bytes.len() <= limits::INPUT_BYTES, Input::too_large());
        String::from_utf8(bytes).or_else(|error| {
            let line = 1 + memchr::memchr_iter(b'\n', &error.as_bytes()[..error.utf8_error().valid_up_to()]).count();
            bail!("line {line} is not UTF-8: the input is UTF-16, another encoding or binary data; save it as UTF-8")
        })
    }
}

/// The sources that the paths name, each once. Folders are walked in name order, with ignore files respected.
pub fn find(paths: &[PathBuf], is_lenient: bool) -> Result<Vec<Source>> {
    let mut sources = if paths.is_empty() { vec![Source::Stdin] } else { Vec::new() };
    for path in paths {
        if path.as_os_str() == "-" {
            sources.push(Source::Stdin);
        } else if path.is_dir() {
            let mut walk = ignore::WalkBuilder::new(path);
            for entry in walk.require_git(false).git_global(false).sort_by_file_name(Ord::cmp).build() {
                let path = entry?.into_path();
                let is_manifest = ["yaml", "yml", "json"]
                    .iter()
                    .any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)));
                sources.extend((is_manifest && path.is_file()).then_some(Source::Found(path)));
            }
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
        let (text, problem) =
            source.read().map_or_else(|error| (String::new(), Some(format!("{error:#}"))), |text| (text, None));
        let is_found = matches!(source, Source::Found(_));
        let may_hold_crd = is_found && names_crd_kind(&text);
        let failed = |finding| (T::default(), Outcome::of(finding));
        let (product, mut outcome) = match problem {
            Some(problem) => failed(Finding::about_input(ProblemKind::Input, Severity::Error, problem)),
            None if is_found && crds_only && !may_hold_crd => Default::default(),
            None => {
                Input::parse(&text).map_or_else(|error| failed(input::unreadable(&text, error)), |input| work(&input))
            }
        };
        if is_found {
            excuse(&mut outcome, &text, may_hold_crd);
        }
        let name = source.path().map(|path| path.to_string_lossy().into_owned());
        Done { source, name, text, outcome, product }
    };
    if sources.len() < 2 {
        return sources.into_iter().map(one).collect();
    }
    let bar = if shows_progress { ProgressBar::new(sources.len() as u64) } else { ProgressBar::hidden() };
    let bar = bar.with_finish(ProgressFinish::AndClear);
    sources.into_par_iter().with_max_len(1).map(one).inspect(|_| bar.inc(1)).collect()
}

/// What is no manifest, a template or a patch must not stop the run of a folder.
fn excuse(outcome: &mut Outcome, text: &str, may_hold_crd: bool) {
    let unreadable =
        outcome.findings.iter().find(|finding| finding.is_about_input() && finding.severity == Severity::Error);
    let is_template = outcome.findings.iter().any(|finding| finding.kind == ProblemKind::Template);
    let word = match unreadable {
        Some(finding)
            if is_template || !may_hold_crd || (outcome.crds == 0 && finding.kind == ProblemKind::NotAnObject) =>
        {
            let may_be_manifest = text.is_empty() || text.contains('\0') || (!is_template && text.contains("kind"));
            let mut warning = finding.clone();
            warning.severity = Severity::Warning;
            warning.details.problem = format!("skipped: {}", finding.details.problem).into();
            (may_hold_crd || may_be_manifest).then_some(warning)
        }
        None if outcome.fragments > 0 && outcome.fragments == outcome.crds => {
            let problem = "skipped: without a group and a plural, this looks like a patch, not a whole CRD";
            Some(Finding::about_input(ProblemKind::Input, Severity::Warning, problem))
        }
        _ => return,
    };
    *outcome = Outcome { findings: word.into_iter().collect(), ..Outcome::default() };
}

/// Whether the kind of a CRD stands in a text as a value, in any letter case.
fn names_crd_kind(text: &str) -> bool {
    let is_kind = |start: usize| {
        text.as_bytes()[start..].get(..KIND.len()).is_some_and(|word| word.eq_ignore_ascii_case(KIND.as_bytes()))
    };
    let is_value = |start: usize| !text[start + KIND.len()..].starts_with(|next: char| next.is_ascii_alphabetic());
    memchr::memchr2_iter(b'C', b'c', text.as_bytes()).any(|start| is_kind(start) && is_value(start))
}
