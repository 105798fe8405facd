use crdfix_interface::Effect::{Looser, Lossy, Same, Stricter};
use crdfix_release::Capability::NullInEnums;
use crdfix_schema::dialect::{Dialect, as_schema, takes_everything};
use crdfix_schema::edit::{conjoin, push, take};
use crdfix_schema::keywords::{ADDITIONAL, PRESERVE};
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Role, Triggers, equal, ptr};
use serde_json::{Value, json};

use crate::rule::difference::difference;
use crate::rule::patch::{relocate, remove, set};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

mod conditions;
mod contains;
mod tuples;

pub const RULE: Rule = Rule {
    name: "unsupported-keywords",
    summary: "Replaces the JSON Schema keywords that Kubernetes refuses or ignores",
    releases: "all; `$schema` in structural schemas only",
    errors: &[
        "id is not supported",
        "dependencies is not supported",
        "additionalItems is not supported",
        "items must be a schema object and not an array",
        "OpenAPIV3Schema 'schema' is not supported",
        "nullable cannot be true at the root",
        "must be true or undefined",
    ],
    details: "`id`, `$schema`, `nullable` at the root and `x-kubernetes-preserve-unknown-fields: false` say nothing and \
        are removed, as is a null in an `enum` before 1.22. `const` becomes an `enum`. Dependencies and `if`, `then` and \
        `else` become `anyOf`.\n\n\
        A tuple gets one schema for all its items, and from 1.25 a CEL rule for the positions. Without a type for CEL, \
        each member must only occur somewhere, which is looser. `contains` becomes a CEL rule or `not`; its counts need CEL.\n\n\
        A server ignores the newer of these keywords. So if the CRD may have been in use, enforcing them is stricter, and \
        they are removed if that effect is not allowed.",
    example: Example::field(
        "--target 1.34",
        "type: object\nproperties:\n  user: {type: string}\n  password: {type: string}\ndependencies:\n  user: [password]\n",
    ),
    checks: &[
        Check::Node(Phase::Dialect, Triggers::of(&["id", "$schema", "nullable", PRESERVE]), check_meaningless),
        Check::Node(Phase::Dialect, Triggers::IRREGULAR, tuples::respell),
        Check::Node(Phase::Dialect, Triggers::IRREGULAR, check_unevaluated),
        Check::Node(Phase::Dialect, Triggers::of(&["items", "additionalItems"]), check_items),
        Check::Node(Phase::Dialect, Triggers::of(&["dependencies"]).or(Triggers::IRREGULAR), conditions::check),
        Check::Node(Phase::Dialect, Triggers::IRREGULAR, check_const),
        Check::Node(Phase::Dialect, Triggers::of(&["enum"]), check_null_member),
        Check::Node(Phase::Collections, Triggers::of(&["items"]), tuples::check),
        Check::Node(Phase::Collections, Triggers::IRREGULAR, contains::check),
    ],
};

fn check_meaningless(node: &Node, context: &Context, faults: &mut Faults) {
    let refused = [
        ("id", node.has_nonzero("id"), "`id` is not supported"),
        (
            "$schema",
            context.is_structural && node.has_nonzero("$schema"),
            "`$schema` is not supported in a structural schema",
        ),
        ("nullable", node.position.is_root() && node.flag("nullable"), "the root cannot be nullable"),
        (PRESERVE, node[PRESERVE] == false, "the extension that preserves unknown fields must be true or absent"),
    ];
    for (key, _, problem) in refused.into_iter().filter(|(_, applies, _)| *applies) {
        faults.rejects(ptr![key], problem).remove(Same);
    }
}

/// Without a branch that could evaluate a field or an item, these are about all that the schema itself leaves.
fn check_unevaluated(node: &Node, context: &Context, faults: &mut Faults) {
    const APPLIERS: [&str; 7] = ["allOf", "anyOf", "oneOf", "if", "dependentSchemas", "dependencies", "$ref"];
    let has_branches = APPLIERS.iter().any(|keyword| node.has(keyword));
    let rest_of_items = if node["items"].is_array() { "additionalItems" } else { "items" };
    for (keyword, plain) in [("unevaluatedProperties", ADDITIONAL), ("unevaluatedItems", rest_of_items)] {
        let Some(rest) = node.field(keyword) else { continue };
        let fault = faults.drops(ptr![keyword], format!("there is no `{keyword}`"));
        let is_plain = !has_branches && (plain == ADDITIONAL || !node.has("contains"));
        let checks_nothing = takes_everything(rest);
        // Beside the mark that keeps all fields, `additionalProperties: true` would prune the fields inside them.
        let is_open = plain == ADDITIONAL && node.flag(PRESERVE);
        if node.has(plain) || (is_open && checks_nothing) {
            return fault.remove(Same);
        }
        // A server that dropped the keyword has pruned the fields that it lets in.
        let keeps_more = plain == ADDITIONAL && context.source_prunes;
        let effect_of_opening = if keeps_more { context.honouring(Looser) } else { Same };
        if is_plain && as_schema(rest).is_some() {
            let may_prune = is_open && rest.is_object() && Types::declared(rest).meets(Types::OBJECT | Types::ARRAY);
            let enforced = context.honouring(if may_prune { Lossy } else { Stricter });
            let effect = if checks_nothing { effect_of_opening } else { enforced };
            fault.fix(effect, format!("wrote it as `{plain}`"), [relocate(ptr![keyword], ptr![plain])]);
        }
        let opening = (plain == ADDITIONAL && !is_open && *rest != false).then(|| set(ptr![ADDITIONAL], true));
        let effect = if checks_nothing { effect_of_opening } else { Looser };
        fault.fix(effect, "removed its check", [remove(ptr![keyword])].into_iter().chain(opening));
        if checks_nothing {
            fault.remove(Same);
        }
        return;
    }
}

fn check_items(node: &Node, context: &Context, faults: &mut Faults) {
    if !node.list("items").is_empty() {
        return;
    }
    if node.has("additionalItems") {
        faults.rejects(ptr!["additionalItems"], "`additionalItems` is not supported").remove(Same);
    }
    if node.has("items") && node.schema("items").is_none() {
        let fault = faults.drops(ptr!["items"], "`items` must be a schema");
        if node["items"] == false {
            let patch = [remove(ptr!["items"]), set(ptr!["maxItems"], 0)];
            fault.fix(context.honouring(Stricter), "wrote `maxItems: 0` instead", patch);
        }
        fault.remove(if node["items"] == true || node["items"] == json!([]) { Same } else { Looser });
    }
}

/// No enum takes null, so such a member says nothing.
fn check_null_member(node: &Node, context: &Context, faults: &mut Faults) {
    if context.dialect == Dialect::JsonSchema && node["enum"] == json!([]) {
        let mut schema = node.value.clone();
        take(&mut schema, "enum");
        take(&mut schema, "nullable");
        conjoin(&mut schema, "not", json!({}));
        let fault = faults.needs_change(ptr!["enum"], "a server takes an empty `enum` for none");
        return fault.fix(Same, "wrote `not: {}` instead", difference(node, &schema, &ptr![]));
    }
    if context.target.all(NullInEnums) || !node.list("enum").contains(&Value::Null) {
        return;
    }
    let mut schema = node.value.clone();
    schema["enum"] = node.list("enum").iter().filter(|member| !member.is_null()).cloned().collect();
    let is_emptied = !schema.has_nonzero("enum");
    if is_emptied {
        take(&mut schema, "enum");
        conjoin(&mut schema, "not", json!({}));
    }
    let fault = faults.rejects(ptr!["enum"], "an `enum` cannot hold null").on(context.target.part(NullInEnums, false));
    fault.fix(
        if is_emptied && node.position.role != Role::Branch { Looser } else { Same },
        "removed that member",
        difference(node, &schema, &ptr![]),
    );
}

fn check_const(node: &Node, context: &Context, faults: &mut Faults) {
    let Some(constant) = node.get("const") else { return };
    let fault = faults.drops(ptr!["const"], "there is no `const`");
    // Where crdfix has made a branch of a condition, the keyword counts even if a server had ignored it.
    let origin = context.origins.of(&node.trail.pointer().with_trailing_token("const")).pointer;
    let is_in_condition = node.position.in_junctor
        && (!origin.as_str().ends_with("/const")
            || origin.tokens().any(|step| matches!(step.encoded(), "if" | "contains")));
    let was_ignored = context.dialect != Dialect::JsonSchema && !is_in_condition;
    if node.list("enum") != std::slice::from_ref(constant) && !(constant.is_null() && was_ignored) {
        let mut schema = node.value.clone();
        take(&mut schema, "const");
        let is_member = !node.has_nonzero("enum") || node.list("enum").iter().any(|member| equal(member, constant));
        let mut patch = vec![set(ptr!["enum"], json!([])), relocate(ptr!["const"], ptr!["enum", 0usize])];
        if !is_member {
            push(&mut schema, "allOf", json!({"enum": [constant]}));
            patch = difference(node, &schema, &ptr![]);
        }
        // A server cuts the fraction off a number before it looks for it among the integers of an enum.
        if node["type"] == "number" && Types::of_value(constant) == Types::INTEGER && !node.has("multipleOf") {
            patch.push(set(ptr!["multipleOf"], 1));
        }
        fault.fix(context.honouring(Stricter), "wrote it as an `enum`, which the server enforces", patch);
    }
    let is_ignored = was_ignored || node.list("enum") == std::slice::from_ref(constant);
    fault.remove(if is_ignored { Same } else { Looser });
}
