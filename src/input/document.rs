//! Has the CRDs of one document repaired, and splices the repairs into its text.

use crdfix_interface::Related;
use crdfix_repair::Edit;
use crdfix_schema::ReadFields;
use crdfix_yaml::{self as yaml, Editor, Id, ROOT};
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use super::{Outcome, TextNode, lines};
use crate::manifest::{self, Task, typed_lists};
use crate::{Finding, ProblemKind, Severity};

/// Two files joined without `---` can repeat thousands of keys, and a few errors tell that.
const MOST_REPEATED_KEYS: usize = 100;

/// What is doubtful about how the keys of a CRD are written.
pub fn doubts(crd: TextNode<'_>) -> Vec<Finding> {
    let tree = crd.tree();
    if let Some(&id) = tree.long_keys.iter().find(|&&id| tree.contains(crd.id, id)) {
        return vec![manifest::key_too_long().at(crd.with_id(id).bytes())];
    }
    repeated_keys(crd, |_| true)
}

/// The keys that count only once in an object. One that `is_vital` is an error if its values differ.
pub fn repeated_keys(object: TextNode<'_>, is_vital: impl Fn(Id) -> bool) -> Vec<Finding> {
    let tree = object.tree();
    let about = |id, severity, problem: String| {
        let mut finding = Finding::about_input(ProblemKind::Input, severity, problem).at(object.with_id(id).bytes());
        finding.path = tree.path(object.id, id);
        finding
    };
    let (mut findings, mut errors) = (Vec::new(), 0);
    for &(first, second) in tree.duplicates.iter().filter(|(first, _)| tree.contains(object.id, *first)) {
        let (key, is_equal) = (tree.key(first), tree.value(first) == tree.value(second));
        let severity = if !is_equal && is_vital(first) { Severity::Error } else { Severity::Warning };
        match severity {
            Severity::Error if errors == MOST_REPEATED_KEYS => break,
            Severity::Error => errors += 1,
            _ if findings.len() - errors == MOST_REPEATED_KEYS => continue,
            _ => {}
        }
        if is_equal {
            findings.push(about(second, severity, format!("the key {key:?} is written twice, with one value")));
        } else {
            let mut finding = about(second, severity, format!("the key {key:?} has another value"));
            finding.details.related = Some(Box::new(Related { span: object.with_id(first).bytes(), line: 0 }));
            findings
                .push(finding.with_remedy("remove one of the two; if two files were joined, put `---` between them"));
        }
    }
    for &id in tree.overridden.iter().filter(|&&id| tree.contains(object.id, id)).take(MOST_REPEATED_KEYS) {
        let problem =
            format!("the `<<` below overrides {:?} for kubectl, but not for kustomize; put `<<` first", tree.key(id));
        findings.push(about(id, Severity::Warning, problem));
    }
    findings
}

/// A CRD, or those derived from an object, for a job that does not change it, with what is doubtful about it. After an
/// error there is no CRD.
pub fn read_crds(crd: &manifest::Found<'_, TextNode<'_>>) -> (Vec<Value>, Vec<Finding>) {
    let mut value = crd.node.tree().value(crd.node.id);
    if let Some(api) = crd.inherited_api {
        typed_lists::give_type(&mut value, api, crdfix_schema::KIND);
    }
    let findings = examine(crd.node, &value);
    (if findings.iter().any(Finding::is_error) { Vec::new() } else { manifest::carriers::crds_of(value) }, findings)
}

/// What is doubtful about a CRD. `value` need not have its schemas.
pub fn examine(crd: TextNode<'_>, value: &Value) -> Vec<Finding> {
    let mut findings = manifest::examine(crd, value, doubts);
    if !findings.is_empty() {
        let subject = manifest::subject_of(value, None);
        findings.iter_mut().for_each(|finding| finding.details.subject = Some(subject.clone()));
    }
    findings
}

pub fn repair(document: TextNode<'_>, task: &Task, has_placeholders: bool) -> Outcome {
    let contents = manifest::search(document);
    let mut outcome = Outcome { resources: contents.resources, crds: contents.crds.len(), ..Outcome::default() };
    outcome.findings.extend(contents.others.iter().copied().filter_map(manifest::near_miss));
    if contents.crds.is_empty() {
        return outcome;
    }
    let mut whole = document.tree().value(ROOT);
    let (mut editor, mut is_in_step) = (Editor::new(document.tree()), true);
    let mut repair = task.document(document.document().len());
    repair.has_placeholders = has_placeholders;
    for crd in &contents.crds {
        let Ok(value) = crd.place.resolve_mut(&mut whole) else { continue };
        let spec = &value["spec"];
        outcome.fragments +=
            usize::from(!spec.has("group") && !spec["names"].has("plural") && !spec["crd"]["spec"].has("names"));
        let (mut findings, edits) = repair.crd(crd, value, doubts);
        outcome.changed_crds += usize::from(!edits.is_empty());
        outcome.findings.append(&mut findings);
        is_in_step = is_in_step && replay(edits, &crd.place, &mut editor).is_some();
    }
    for list in contents.typed_lists.iter().filter(|_| outcome.changed_crds > 0) {
        let edits = Vec::from_iter(typed_lists::follow_items(&mut whole, list));
        is_in_step = is_in_step && replay(edits, Pointer::root(), &mut editor).is_some();
    }
    if outcome.changed_crds > 0 && !outcome.findings.iter().any(Finding::is_error) {
        let edited = match is_in_step {
            true => editor.finish(&whole),
            false => Err(yaml::Error::new(0, "the repair does not apply to the text; report this as a bug")),
        };
        match edited {
            Ok(text) => {
                repair.share.spend(text.len());
                outcome.edits.set(document.document(), &text)
            }
            Err(error) => outcome.findings.push(lines::unplaced(error.shifted(document.document().start))),
        }
    }
    Outcome { names: repair.names, ..outcome }
}

fn replay(edits: Vec<Edit>, crd: &Pointer, editor: &mut Editor<'_>) -> Option<()> {
    edits.into_iter().try_for_each(|Edit { base, patch }| {
        let base = if crd.is_root() { base } else { crd.concat(&base) };
        patch.iter().try_for_each(|operation| editor.apply(&base, operation))
    })
}
