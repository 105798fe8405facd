//! Finds the CRDs in one document, has them repaired, and splices the repairs into its text.

use std::ops::Range;
use std::sync::Arc;

use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::{Outcome, hosts};
use crate::crd::{self, Api, Extend, Read};
use crate::engine::{self, Journal};
use crate::finding::{Related, Subject};
use crate::yaml::{Editor, Id, Kind, ROOT, Tree};
use crate::{Finding, Options, Severity, limits};

pub(super) struct Document<'a> {
    pub tree: &'a Tree<'a>,
    /// Where this document starts in the input.
    offset: usize,
    pub crds: Vec<(Id, PointerBuf)>,
    resources: usize,
}

pub(super) fn is_list(tree: &Tree<'_>, id: Id) -> bool {
    let has_items = tree.get(id, "items").is_some_and(|items| *tree.kind(items) == Kind::List);
    // A custom resource may be called AllowList and have items; then it is no list of resources, but holds no CRD either.
    has_items && tree.string(id, "kind").is_some_and(|kind| kind.ends_with("List"))
}

fn is_crd(tree: &Tree<'_>, id: Id) -> bool {
    // Every spelling and every occurrence of a key counts: two files joined without `---` repeat them.
    let values = |key: &'static str| {
        let written = tree.elements(id).filter(move |&child| tree.key(child).eq_ignore_ascii_case(key));
        let texts =
            written.filter_map(|child| if let Kind::Text(text) = tree.kind(child) { Some(&**text) } else { None });
        texts.chain(tree.string(id, key))
    };
    let is_ours =
        |api_version: &str| api_version.to_ascii_lowercase().starts_with(crd::GROUP) || !api_version.contains('/');
    values("kind").any(|kind| kind.eq_ignore_ascii_case(crd::KIND))
        && (values("apiVersion").any(is_ours) || values("apiVersion").next().is_none())
}

impl<'a> Document<'a> {
    pub fn new(tree: &'a Tree<'a>, offset: usize) -> Document<'a> {
        let mut document = Document { tree, offset, crds: Vec::new(), resources: 0 };
        document.search(ROOT, PointerBuf::new());
        document
    }

    fn search(&mut self, id: Id, pointer: PointerBuf) {
        let tree = self.tree;
        match (tree.kind(id), tree.get(id, "items")) {
            (Kind::List, _) => {
                tree.elements(id).enumerate().for_each(|(index, item)| self.search(item, pointer.at(index)))
            }
            (Kind::Map, _) if is_crd(tree, id) => {
                self.crds.push((id, pointer));
                self.resources += 1;
            }
            (Kind::Map, Some(items)) if is_list(tree, id) => self.search(items, pointer.at("items")),
            (Kind::Map, _) => self.resources += usize::from(tree.string(id, "kind").is_some()),
            _ => {}
        }
    }

    fn span(&self, id: Id) -> Range<usize> {
        let span = self.tree.span(if id == ROOT { ROOT + 1 } else { id });
        self.offset + span.start..self.offset + span.end
    }

    /// What is doubtful about how a CRD is written. After an error among these, the CRD is left alone.
    pub fn check_spelling(&self, crd: Id, value: &Value) -> (Vec<Finding>, bool) {
        let tree = self.tree;
        if let Some(action) = hosts::templated_value(tree, crd) {
            return (vec![hosts::template_error(self.offset + action)], true);
        }
        if let Some(&id) = tree.long_keys.iter().find(|&&id| tree.contains(crd, id)) {
            let problem = format!("this key is longer than {} bytes, the limit", limits::KEY_BYTES);
            return (vec![Finding::about_input(Severity::Error, Some(self.span(id)), problem)], false);
        }
        let about = |id, severity, problem| Finding {
            path: tree.path(crd, id),
            ..Finding::about_input(severity, Some(self.span(id)), problem)
        };
        let mut findings = Vec::new();
        for &(first, second) in tree.duplicates.iter().filter(|(first, _)| tree.contains(crd, *first)) {
            let key = tree.key(first);
            if tree.value(first) == tree.value(second) {
                findings.push(about(
                    second,
                    Severity::Warning,
                    format!("the key {key:?} is written twice, with one value"),
                ));
            } else if findings.iter().filter(|finding| finding.severity == Severity::Error).count() < 100 {
                let problem = format!("the key {key:?} has another value");
                let remedy = "remove one of the two; if two files were joined, put `---` between them".into();
                findings.push(Finding {
                    related: Some(Box::new(Related { span: self.span(first), line: 0 })),
                    remedy,
                    ..about(second, Severity::Error, problem)
                });
            } else {
                break;
            }
        }
        for &id in tree.overridden.iter().filter(|&&id| tree.contains(crd, id)) {
            let problem = format!(
                "the `<<` below overrides {:?} for kubectl, but not for kustomize; put `<<` first",
                tree.key(id)
            );
            findings.push(about(id, Severity::Warning, problem));
        }
        if Api::of(value).is_none() && findings.iter().all(|finding| finding.severity != Severity::Error) {
            let problem = format!("the `apiVersion` of a CRD must be {} or {}", Api::V1.name(), Api::V1beta1.name());
            findings.push(about(tree.get(crd, "apiVersion").unwrap_or(crd), Severity::Error, problem));
        }
        (findings, false)
    }

    pub fn repair(&self, options: &Options) -> Outcome {
        let mut repaired = Outcome { resources: self.resources, crds: self.crds.len(), ..Outcome::default() };
        if self.crds.is_empty() {
            return repaired;
        }
        let mut whole = self.tree.value(ROOT);
        let mut editor = Editor::new(self.tree);
        for (id, pointer) in &self.crds {
            if let Ok(value) = pointer.resolve_mut(&mut whole) {
                let mut journal = Journal { tree: self.tree, editor: &mut editor, crd: pointer };
                self.repair_crd(*id, value, &mut journal, options, &mut repaired);
            }
        }
        if repaired.changed_crds > 0 && repaired.findings.iter().all(|finding| finding.severity != Severity::Error) {
            match editor.finish(&whole) {
                Ok(text) => repaired.edits.set(self.offset..self.offset + self.tree.text.len(), text),
                Err(error) => {
                    repaired.findings.push(Finding::unplaced(error.shifted(self.offset)));
                }
            }
        }
        repaired
    }

    fn repair_crd(
        &self,
        id: Id,
        value: &mut Value,
        journal: &mut Journal<'_, 'a>,
        options: &Options,
        repaired: &mut Outcome,
    ) {
        let subject = Arc::new(Subject {
            api_version: value.text("apiVersion").unwrap_or(Api::V1.name()).to_owned(),
            name: value["metadata"].text("name").unwrap_or("(unnamed)").to_owned(),
            origin: hosts::origin(value),
        });
        let (mut findings, is_template) = self.check_spelling(id, value);
        repaired.is_template |= is_template;
        repaired.fragments += usize::from(!value["spec"].has("group") && !value["spec"]["names"].has("plural"));
        if findings.iter().all(|finding| finding.severity != Severity::Error) {
            let (located, changed) = engine::repair(value, journal, options);
            let place =
                |(node, finding)| Finding { path: self.tree.path(id, node), span: Some(self.span(node)), ..finding };
            findings.extend(located.into_iter().map(place));
            if changed {
                repaired.changed_crds += 1;
                hosts::detach_if_reshaped(id, value, journal);
            }
        }
        repaired
            .findings
            .extend(findings.into_iter().map(|finding| Finding { subject: Some(subject.clone()), ..finding }));
    }
}
