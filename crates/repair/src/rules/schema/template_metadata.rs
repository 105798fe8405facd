use crdfix_interface::Effect::Looser;
use crdfix_schema::edit::is_bare_object;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED};
use crdfix_schema::{Node, ReadFields, Step, Trail, Triggers, ptr};
use serde_json::json;

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "template-metadata",
    summary: "Warns that the labels and annotations of a template are pruned",
    releases: "schemas that prune, from 1.15",
    errors: &["strict decoding error: unknown field \"spec.template.metadata.labels\""],
    details: "This is a hazard. Only a resource's own `metadata` is safe from pruning. That of a pod or volume template \
        loses all its fields if it is a bare object, which is how controller-gen writes it without the option \
        `generateEmbeddedObjectMeta`. The fix declares the five fields that this option does.",
    example: Example::field(
        "--target 1.34 --fix template-metadata",
        "type: object\nproperties:\n  metadata:\n    type: object\n  spec:\n    type: string\n",
    ),
    checks: &[Check::Node(Phase::Hazards, Triggers::of(&["properties"]), check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let Some(metadata) = node["properties"].schema("metadata") else { return };
    let is_pruned = context.prunes && !context.keeps_unknown && !node.position.in_junctor && is_bare_object(metadata);
    // A controller writes the status, and knows what it gets back.
    let is_status = std::iter::successors(Some(node.trail), |trail| match trail {
        Trail::Inside(parent, _) => Some(*parent),
        Trail::Root(_) => None,
    })
    .any(|trail| matches!(trail, Trail::Inside(Trail::Root(_), Step::Property("status"))));
    if !is_pruned || is_status || node.position.is_root() || node.flag(EMBEDDED) {
        return;
    }
    let (text, texts) = (json!({"type": "string"}), json!({"type": "object", ADDITIONAL: {"type": "string"}}));
    let fields = json!({
        "name": text, "namespace": text, "labels": texts, "annotations": texts, "finalizers": {"type": "array", "items": text},
    });
    let problem = "a server prunes the labels, the annotations and the name of this `metadata`";
    let patch = [set(ptr!["properties", "metadata", "properties"], fields)];
    faults.hazard(ptr!["properties", "metadata"], problem, "declare them").fix(Looser, "declared them", patch);
}
