//! Respells a document that kubectl cannot read, before anything else is done to it.

use std::collections::HashMap;
use std::ops::Range;

use crdfix_repair::rules::YAML_SYNTAX_RULE;
use crdfix_yaml::{self as yaml, Locator, Misspelling, Syntax};
use serde_json::{Value, json};

use super::{Edits, Outcome, TextNode, lines};
use crate::manifest::{Form, Outline};
use crate::{Effect, Finding, Options, ProblemKind, Severity};

/// How many places of one kind are reported for a document. All are respelled.
const MOST_ALIKE: usize = 10;

/// What `repair` makes of the respelled document, with its findings placed in the input.
pub fn respelling(document: TextNode<'_>, options: &Options, repair: impl FnOnce(TextNode<'_>) -> Outcome) -> Outcome {
    if document.tree().misspellings.is_empty() || !is_wanted(document, options) {
        return repair(document);
    }
    let span = document.document();
    let respelled = || -> Result<_, yaml::Error> {
        let text = document.tree().respelled()?;
        let mut outcome = repair(TextNode::root(&Locator::new(&yaml::read(&text, Syntax::Yaml)?), span.start));
        let text = outcome.edits.get(&(span.start..span.start + text.len())).unwrap_or(text);
        outcome.edits = Edits::default();
        outcome.edits.set(span.clone(), &text);
        Ok(outcome)
    };
    let mut outcome = match respelled() {
        Ok(outcome) => outcome,
        Err(error) => return Outcome::of(lines::unplaced(error.shifted(span.start))),
    };
    move_back(&mut outcome.findings, document);
    outcome.findings.splice(0..0, findings(document));
    match outcome.crds {
        0 => outcome.respelled_others = 1,
        _ => outcome.changed_crds = outcome.changed_crds.max(1),
    }
    outcome
}

/// For a run that repairs nothing.
#[cfg(feature = "cli")]
pub fn remark(document: TextNode<'_>, severity: Severity) -> Option<Finding> {
    let mut remark = findings(document).next()?.with_remedy("kubectl stops at this document; crdfix respells it");
    (remark.severity, remark.effect) = (severity, None);
    Some(remark)
}

fn is_wanted(document: TextNode<'_>, options: &Options) -> bool {
    // An item that is read on its own is a list of one.
    let object = if document.form() == Form::List { document.entries().next().map(|(_, item)| item) } else { None };
    let metadata = object.unwrap_or(document).get("metadata").map_or(Value::Null, |node| node.tree().value(node.id));
    crdfix_repair::is_selected(YAML_SYNTAX_RULE, &json!({"metadata": metadata}), options)
}

fn findings(document: TextNode<'_>) -> impl Iterator<Item = Finding> {
    let (start, mut counts) = (document.document().start, HashMap::<_, usize>::new());
    document.tree().misspellings.iter().filter_map(move |Misspelling { slip, span, .. }| {
        let count = counts.entry(slip).or_default();
        *count += 1;
        (*count <= MOST_ALIKE).then(|| {
            let mut finding = Finding::about_input(ProblemKind::Input, Severity::Info, slip.problem());
            (finding.rule, finding.effect) = (YAML_SYNTAX_RULE.name, Some(Effect::Same));
            finding.with_remedy(slip.action()).at(start + span.start..start + span.end)
        })
    })
}

/// Turns places in the respelled document into places in the input.
fn move_back(findings: &mut [Finding], document: TextNode<'_>) {
    let start = document.document().start;
    // The end of each misspelling in the new text and in the old.
    let mut ends = vec![(start, start)];
    for Misspelling { span, replacement, .. } in &document.tree().misspellings {
        let (new, old) = ends[ends.len() - 1];
        ends.push((new + (start + span.start - old) + replacement.len(), start + span.end));
    }
    let original = |offset: usize| {
        let (new, old) = ends[ends.partition_point(|&(new, _)| new <= offset).saturating_sub(1)];
        (old + offset - new).min(document.document().end)
    };
    let move_span =
        |span: &mut Range<usize>| *span = original(span.start)..original(span.end).max(original(span.start));
    for details in findings.iter_mut().map(|finding| &mut finding.details) {
        details.span.iter_mut().chain(details.related.iter_mut().map(|related| &mut related.span)).for_each(move_span);
    }
}
