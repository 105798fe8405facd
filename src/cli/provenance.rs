//! Finds the file and the line that a finding in rendered input comes from.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crdfix_interface::{SourcePlace, Subject};
use crdfix_yaml::FieldPath;

use super::folder;
use super::sources::Source;
use crate::input::{Input, Outcome, TextNode};
use crate::manifest::{self, Form, Outline};
use crate::{Finding, Severity, template};

/// So many entries of the working folder are searched.
const MOST_ENTRIES: usize = 50_000;

/// Helm names a file from the name of its chart, and kustomize from the kustomization. Neither says where that is, so
/// the file is looked for below the working folder.
#[derive(Default)]
pub struct Provenance {
    files: OnceCell<Vec<PathBuf>>,
}

impl Provenance {
    pub fn locate(&self, findings: &mut [Finding]) {
        let mut by_source = HashMap::<String, Vec<&mut Finding>>::new();
        for finding in findings {
            if let Some(named) = finding.source().map(|source| source.path.clone()) {
                by_source.entry(named).or_default().push(finding);
            }
        }
        for (named, mut findings) in by_source {
            let candidates = self.candidates(Path::new(&named));
            let lines = Vec::from_iter(candidates.iter().map(|path| lines_in(path, &findings)));
            for (index, finding) in findings.iter_mut().enumerate() {
                let found =
                    candidates.iter().zip(&lines).filter_map(|(path, lines)| Some((*path, *lines.get(&index)?)));
                let (path, line) = match (&Vec::from_iter(found)[..], &candidates[..]) {
                    (&[only], _) => only,
                    (_, &[only]) => (only, 0),
                    _ => continue,
                };
                finding.details.source = Some(Arc::new(SourcePlace { path: super::sources::name_of(path), line }));
            }
        }
    }

    fn candidates(&self, named: &Path) -> Vec<&PathBuf> {
        let files = self.files.get_or_init(|| {
            let paths = ignore::Walk::new(".")
                .take(MOST_ENTRIES)
                .flatten()
                .filter(|it| it.file_type().is_some_and(|it| it.is_file()));
            let paths = paths.filter_map(|entry| Some(entry.path().strip_prefix(".").ok()?.to_owned()));
            paths.filter(|path| folder::has_manifest_name(path)).collect()
        });
        let steps = Vec::from_iter(named.components().filter(|step| matches!(step, Component::Normal(_))));
        let ending_in = |skipped: usize| {
            let end = PathBuf::from_iter(steps.iter().skip(skipped));
            Vec::from_iter(files.iter().filter(|file| steps.len() > skipped && file.ends_with(&end)))
        };
        Some(ending_in(0)).filter(|found| !found.is_empty()).unwrap_or_else(|| ending_in(1))
    }
}

/// The line of each finding whose object the file has, by the position of the finding.
fn lines_in(path: &Path, findings: &[&mut Finding]) -> HashMap<usize, usize> {
    let text = Source::File(path.to_owned()).read().unwrap_or_default();
    let outline = text.contains("{{").then(|| template::outline(&text)).flatten().filter(|it| it.contains("kind"));
    let Ok(input) = Input::parse(outline.as_ref().unwrap_or(&text)) else { return HashMap::new() };
    let mut by_kind = HashMap::<&str, Vec<(usize, &Subject)>>::new();
    for (index, subject) in
        findings.iter().enumerate().filter_map(|(index, it)| Some((index, it.details.subject.as_deref()?)))
    {
        by_kind
            .entry(subject.resource_kind.as_deref().unwrap_or(crdfix_schema::KIND))
            .or_default()
            .push((index, subject));
    }
    let (matches, outcome) = input.gather(|document| {
        let contents = manifest::search(document);
        let (mut matches, mut marks) = (Vec::new(), Vec::new());
        for object in contents.crds.iter().map(|found| found.node).chain(contents.others) {
            let text_of = |node: Option<TextNode<'_>>| match node.map(Outline::form) {
                Some(Form::Text(text)) => text.to_owned(),
                _ => String::new(),
            };
            let name = text_of(object.get("metadata").and_then(|metadata| metadata.get("name")));
            // kustomize may have added a prefix and a suffix.
            let same_kind = by_kind.get(text_of(object.get("kind")).as_str()).into_iter().flatten();
            for (index, _) in same_kind.filter(|(_, subject)| subject.name.contains(&name)) {
                matches.push((name.len(), *index));
                marks.push(
                    Finding::about_crd("", Severity::Info, "").at(nearest(object, &findings[*index].path).bytes()),
                );
            }
        }
        (matches, Outcome { findings: marks, ..Outcome::default() })
    });
    let marks = outcome.findings.iter().filter(|mark| !mark.is_about_input());
    let mut lines = Vec::from_iter(matches.into_iter().zip(marks.map(|mark| mark.line)));
    // The longest name wins.
    lines.sort_unstable();
    lines.into_iter().map(|((_, index), line)| (index, line)).collect()
}

/// The deepest node on the way that a field path names.
fn nearest<'a>(node: TextNode<'a>, path: &str) -> TextNode<'a> {
    let path = path.strip_prefix('.').unwrap_or(path);
    let below = node.entries().enumerate().find_map(|(index, (key, child))| {
        let mut step = FieldPath::default();
        if node.form() == Form::List {
            step.push_index(index)
        } else {
            step.push_key(key)
        }
        let rest =
            path.strip_prefix(&String::from(step)).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))?;
        Some(nearest(child, rest))
    });
    below.unwrap_or(node)
}
