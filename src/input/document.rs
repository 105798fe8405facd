//! Has the CRDs of one document repaired, and splices the repairs into its text.

use crdfix_interface::Related;
use crdfix_repair::Edit;
use crdfix_schema::ReadFields;
use crdfix_yaml::{self as yaml, Editor, ROOT};
use json_patch::jsonptr::Pointer;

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
    let about = |id, severity, problem: String| {
        let mut finding = Finding::about_input(ProblemKind::Input, severity, problem).at(crd.with_id(id).bytes());
        finding.path = tree.path(crd.id, id);
        finding
    };
    let (mut findings, mut errors) = (Vec::new(), 0);
    for &(first, second) in tree.duplicates.iter().filter(|(first, _)| tree.contains(crd.id, *first)) {
        let key = tree.key(first);
        if tree.value(first) == tree.value(second) {
            if findings.len() - errors < MOST_REPEATED_KEYS {
                findings.push(about(
                    second,
                    Severity::Warning,
                    format!("the key {key:?} is written twice, with one value"),
                ));
            }
        } else if errors < MOST_REPEATED_KEYS {
            let mut finding = about(second, Severity::Error, format!("the key {key:?} has another value"));
            finding.details.related = Some(Box::new(Related { span: crd.with_id(first).bytes(), line: 0 }));
            findings
                .push(finding.with_remedy("remove one of the two; if two files were joined, put `---` between them"));
            errors += 1;
        } else {
            break;
        }
    }
    for &id in tree.overridden.iter().filter(|&&id| tree.contains(crd.id, id)).take(MOST_REPEATED_KEYS) {
        let problem =
            format!("the `<<` below overrides {:?} for kubectl, but not for kustomize; put `<<` first", tree.key(id));
        findings.push(about(id, Severity::Warning, problem));
    }
    findings
}

pub fn repair(document: TextNode<'_>, task: &Task) -> Outcome {
    let contents = manifest::search(document);
    let mut outcome = Outcome { resources: contents.resources, crds: contents.crds.len(), ..Outcome::default() };
    if contents.crds.is_empty() {
        return outcome;
    }
    let mut whole = document.tree().value(ROOT);
    let (mut editor, mut is_in_step) = (Editor::new(document.tree()), true);
    let mut repair = task.document(document.document().len());
    for crd in &contents.crds {
        let Ok(value) = crd.place.resolve_mut(&mut whole) else { continue };
        outcome.fragments += usize::from(!value["spec"].has("group") && !value["spec"]["names"].has("plural"));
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
                outcome.edits.set(document.document(), text)
            }
            Err(error) => outcome.findings.push(lines::unplaced(error.shifted(document.document().start))),
        }
    }
    outcome
}

fn replay(edits: Vec<Edit>, crd: &Pointer, editor: &mut Editor<'_>) -> Option<()> {
    edits.into_iter().try_for_each(|Edit { base, patch }| {
        let base = if crd.is_root() { base } else { crd.concat(&base) };
        patch.iter().try_for_each(|operation| editor.apply(&base, operation))
    })
}
