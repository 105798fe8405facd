use crdfix_interface::Effect::Same;
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::{Api, Crd, ReadFields, ptr};
use serde_json::{Value, json};

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Lapse, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "missing-schema",
    summary: "Gives a version without a schema one that accepts and keeps everything",
    releases: "v1, and v1beta1 with pruning",
    errors: &[
        "schema.openAPIV3Schema: Required value: schemas are required",
        "because otherwise all fields are pruned",
    ],
    details: "Where a server prunes, it demands a schema. The one that the rule writes checks nothing and keeps every \
        field.",
    example: Example::crd("--target 1.34", "spec:\n  versions:\n  - name: v1\n    served: true\n    storage: true\n"),
    checks: &[Check::Crd(Phase::Settings, check)],
};

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let is_beta = context.api == Api::V1beta1;
    let needs_all = !is_beta && !context.forgives(Lapse::MissingSchema);
    if !(context.prunes || needs_all) || (is_beta && crd.spec["validation"].has("openAPIV3Schema")) {
        return;
    }
    let lacks_schema = |version: &Value| {
        version.is_object() && !version["schema"].has("openAPIV3Schema") && (needs_all || version.flag("served"))
    };
    let lacking = crd.versions().iter().enumerate().filter(|(_, version)| lacks_schema(version));
    let places: Vec<_> = match crd.versions() {
        [] if is_beta && crd.spec.is_object() => vec![ptr!["spec", "validation"]],
        _ => lacking.map(|(index, _)| ptr!["spec", "versions", index, "schema"]).collect(),
    };
    for at in places {
        let schema = if context.prunes { json!({"type": "object", PRESERVE: true}) } else { json!({"type": "object"}) };
        let patch = [set(at.clone(), json!({"openAPIV3Schema": schema}))];
        faults.rejects(at, "a schema is required").fix(Same, "added one that accepts and keeps everything", patch);
    }
}
