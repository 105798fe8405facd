//! The CRDs of a text, as the judges of resources.

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::input::{Input, Outcome, TextNode, document};
use crate::manifest::{self, Carrier, Outline};
use crate::validation::GivenCrd;
use crate::{Finding, ProblemKind, Severity, Validator};

/// The CRDs of a text that can be read, and the problems of the others.
pub fn crds_in(input: &Input<'_>) -> (Vec<Value>, Outcome) {
    input.gather(|document| read_whole(&manifest::search(document).crds))
}

fn read_whole(found: &[manifest::Found<'_, TextNode<'_>>]) -> (Vec<Value>, Outcome) {
    let (crds, findings): (Vec<_>, Vec<_>) = found.iter().map(document::read_crds).unzip();
    (crds.into_iter().flatten().collect(), Outcome { findings: findings.concat(), ..Outcome::default() })
}

/// As [`crds_in`], for a validator. A CRD without a group or a kind is a patch, and is left out.
pub fn given_crds_in(input: &Input<'_>) -> (Vec<GivenCrd>, Outcome) {
    input.gather(|document| {
        let contents = manifest::search(document);
        match &contents.crds[..] {
            [only] if contents.resources == 1 && only.inherited_api.is_none() && Carrier::of(only.node).is_none() => {
                keep_as_text(only.node)
            }
            found => {
                let (crds, outcome) = read_whole(found);
                (crds.into_iter().filter_map(|crd| GivenCrd::of_value(Arc::new(crd))).collect(), outcome)
            }
        }
    })
}

/// For a CRD that has a document to itself.
fn keep_as_text(crd: TextNode<'_>) -> (Vec<GivenCrd>, Outcome) {
    let tree = crd.tree();
    let some_of = |node: TextNode<'_>, keys: &[&str]| {
        let field = |&key: &&str| Some((key.to_owned(), tree.value(node.get(key)?.id)));
        Value::Object(Map::from_iter(keys.iter().filter_map(field)))
    };
    let mut head = some_of(crd, &["apiVersion", "kind", "metadata"]);
    head["spec"] = crd.get("spec").map_or(Value::Null, |spec| some_of(spec, &["group", "names"]));
    let findings = document::examine(crd, &head);
    let is_sound = !findings.iter().any(Finding::is_error);
    let given = is_sound.then(|| GivenCrd::of_text(&head, tree, crd.id)).flatten();
    (Vec::from_iter(given), Outcome { findings, ..Outcome::default() })
}

/// Adds a CRD, and warns if it takes the place of another.
pub fn learn_crd(validator: &mut Validator, crd: GivenCrd) -> Option<Finding> {
    let (group, kind) = crd.group_kind();
    let differs = validator.find((group, kind)).is_some_and(|known| known.crd.value()["spec"] != crd.value()["spec"]);
    let warning = differs.then(|| {
        let problem =
            manifest::shortened(&format!("the CRD of {kind} in {group} differs from one that was read before"));
        Finding::about_input(ProblemKind::Input, Severity::Warning, problem).with_remedy("the last one counts")
    });
    validator.insert_given(crd);
    warning
}
