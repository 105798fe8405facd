use crdfix_interface::Effect::Same;
use crdfix_schema::keywords::{EMBEDDED, INT_OR_STRING};
use crdfix_schema::{Crd, Trail, children, entries};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::rule::patch::remove;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "zero-values",
    summary: "Warns of values such as `nullable: false`, which a server does not store",
    releases: "all",
    errors: &["OutOfSync"],
    details: "This is a hazard. A server leaves out a flag that is false and a list that is empty. A GitOps tool such as \
        Argo CD then finds the CRD different from its source for ever. A CRD gets one warning, and the fix removes them all.",
    example: Example::field("--target 1.34 --fix zero-values", "type: integer\nnullable: false\n"),
    checks: &[Check::Crd(Phase::Publication, check)],
};

fn collect(schema: &Value, trail: &Trail<'_>, found: &mut Vec<PointerBuf>) {
    for (key, value) in entries(schema) {
        let is_left_out = match value {
            Value::Bool(false) => {
                matches!(
                    &**key,
                    "nullable" | "uniqueItems" | "exclusiveMinimum" | "exclusiveMaximum" | EMBEDDED | INT_OR_STRING
                )
            }
            Value::Array(members) => members.is_empty() && matches!(&**key, "required" | "enum"),
            _ => false,
        };
        found.extend(is_left_out.then(|| trail.pointer().with_trailing_token(key)));
    }
    children(schema, |step, child| collect(child, &Trail::Inside(trail, step), found));
}

fn check(crd: Crd, _: &Context, faults: &mut Faults) {
    let mut found = Vec::new();
    crd.roots().iter().for_each(|root| collect(root.schema, &Trail::Root(&root.pointer), &mut found));
    let Some(first) = found.first().cloned() else { return };
    let others = if found.len() > 1 { format!(", nor {} more of its kind", found.len() - 1) } else { String::new() };
    let problem = format!("a server does not store this value{others}, so a GitOps tool never gets in sync");
    faults.hazard(first, problem, "remove it").fix(Same, "removed it", found.into_iter().map(remove));
}
