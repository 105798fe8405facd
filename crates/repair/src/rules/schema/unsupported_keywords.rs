use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_release::Capability::NullInEnums;
use crdfix_schema::edit::{conjoin, take};
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::{Node, ReadFields, Role, Triggers, ptr};
use serde_json::{Value, json};

use crate::rule::difference::difference;
use crate::rule::patch::{relocate, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};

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
        are removed, as is a null in an `enum` before 1.22. `dependencies` become `anyOf`. A list of `items`, or `prefixItems`, becomes one schema. A server ignores `const`; it \
        becomes the `enum` that its author meant, which is stricter, or is removed if that effect is not allowed.",
    example: Example::field(
        "--target 1.34",
        "type: object\nproperties:\n  user: {type: string}\n  password: {type: string}\ndependencies:\n  user: [password]\n",
    ),
    checks: &[
        Check::Node(Phase::Dialect, Triggers::of(&["id", "$schema", "nullable", PRESERVE]), check_meaningless),
        Check::Node(Phase::Dialect, Triggers::IRREGULAR, check_prefix_items),
        Check::Node(Phase::Dialect, Triggers::of(&["items", "additionalItems"]), check_items),
        Check::Node(Phase::Dialect, Triggers::of(&["dependencies"]), check_dependencies),
        Check::Node(Phase::Dialect, Triggers::IRREGULAR, check_const),
        Check::Node(Phase::Dialect, Triggers::of(&["enum"]), check_null_member),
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

/// Beside `prefixItems`, `items` is about the rest only. The older spelling of that is repaired next.
fn check_prefix_items(node: &Node, _: &Context, faults: &mut Faults) {
    if !node.list("prefixItems").is_empty() {
        let rest = node.has("items").then(|| relocate(ptr!["items"], ptr!["additionalItems"]));
        let patch = rest.into_iter().chain([relocate(ptr!["prefixItems"], ptr!["items"])]);
        faults.step(ptr!["prefixItems"], "there is no `prefixItems`", patch);
    }
}

fn check_items(node: &Node, _: &Context, faults: &mut Faults) {
    let (members, rest) = (node.list("items"), node.field("additionalItems"));
    let Some(first) = members.first() else {
        if rest.is_some() {
            faults.rejects(ptr!["additionalItems"], "`additionalItems` is not supported").remove(Same);
        }
        if node.has("items") && node.schema("items").is_none() {
            faults
                .drops(ptr!["items"], "`items` must be a schema")
                .remove(if node["items"] == true || node["items"] == json!([]) { Same } else { Looser });
        }
        return;
    };
    let mut schema = node.value.clone();
    take(&mut schema, "additionalItems");
    let is_short = node.count("maxItems").is_some_and(|most| most <= members.len() as u64);
    if rest == Some(&Value::Bool(false)) && !is_short {
        schema["maxItems"] = members.len().into();
    }
    let is_closed = is_short || rest.is_some_and(|rest| rest == false || rest.is_object());
    let mut seen = std::collections::HashSet::new();
    let kinds: Vec<_> = members
        .iter()
        .chain(rest.filter(|rest| rest.is_object() && !is_short))
        .filter(|kind| seen.insert(*kind))
        .collect();
    let (effect, action, items) = match (kinds.len(), is_closed) {
        (1, true) if first.is_object() => (Same, "used the schema that its members share", first.clone()),
        (1, false) if first.is_object() => (Stricter, "used the schema of its members for every item", first.clone()),
        (_, true) => (Looser, "allowed any of its members at any position", json!({"anyOf": kinds})),
        (_, false) => (Looser, "allowed any item", json!({})),
    };
    let mut patch = difference(node, &schema, &ptr![]);
    patch.push(if items == *first {
        relocate(ptr!["items", 0usize], ptr!["items"])
    } else {
        set(ptr!["items"], items)
    });
    faults
        .rejects(ptr!["items"], "there is no schema for each position of a list")
        .offer(Fix::new(effect, action, patch).retyping());
}

/// No enum takes null, so such a member says nothing.
fn check_null_member(node: &Node, context: &Context, faults: &mut Faults) {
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

fn check_dependencies(node: &Node, _: &Context, faults: &mut Faults) {
    let mut schema = node.value.clone();
    take(&mut schema, "dependencies");
    for (name, needs) in node.members("dependencies") {
        let then = match needs {
            Value::Array(names) if !names.is_empty() => json!({"required": names}),
            Value::String(name) => json!({"required": [name]}),
            Value::Object(_) => needs.clone(),
            _ => continue,
        };
        conjoin(&mut schema, "anyOf", json!([{"not": {"required": [name]}}, then]));
    }
    let fault = faults.rejects(ptr!["dependencies"], "`dependencies` is not supported");
    fault.fix(Same, "said the same with `anyOf`", difference(node, &schema, &ptr![]));
}

fn check_const(node: &Node, _: &Context, faults: &mut Faults) {
    let Some(constant) = node.field("const") else { return };
    let fault = faults.drops(ptr!["const"], "there is no `const`");
    if node.list("enum") != std::slice::from_ref(constant) {
        let patch = [set(ptr!["enum"], json!([])), relocate(ptr!["const"], ptr!["enum", 0usize])];
        fault.fix(Stricter, "wrote it as an `enum`, which the server enforces", patch);
    }
    fault.remove(Same);
}
