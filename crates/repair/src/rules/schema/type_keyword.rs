use crdfix_interface::Effect::{Looser, Same};
use crdfix_schema::dialect::admits_null;
use crdfix_schema::edit::{admit_null, conjoin, drop_type, keep_free_form, set_null};
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::types::{Types, is_int_or_string_union};
use crdfix_schema::{Api, Node, ReadFields, Role, Triggers, ptr};
use serde_json::{Value, json};

use crate::rule::{Check, Context, Example, Faults, Fix, Lapse, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "type-keyword",
    summary: "Turns lists of types and null branches into `nullable`, and corrects type names",
    releases: "all; unknown names are refused in v1 only",
    errors: &[
        "type cannot be set to null, use nullable as an alternative",
        "cannot unmarshal array into Go struct field JSONSchemaProps",
        "type: Unsupported value",
    ],
    details: "`type` must be one name, and never `null`. `[string, \"null\"]` and a null branch of `anyOf` or `oneOf` \
        become `nullable: true`. Null fails every `enum` but skips junctors, so the enum of such a field moves into \
        `allOf`. Other lists become `anyOf`. Obvious names such as `int` and `bool` are corrected.",
    example: Example::field("--target 1.34", "anyOf:\n- type: string\n  minLength: 2 # initials\n- type: \"null\"\n"),
    checks: &[
        Check::Node(Phase::Types, Triggers::ODD_TYPE, check_type),
        Check::Node(Phase::Types, Triggers::of(&["enum"]), check_null_member),
        Check::Node(Phase::Types, Triggers::of(&["anyOf", "oneOf"]), check_null_branches),
    ],
};

fn obvious(name: &str) -> Option<&'static str> {
    Some(match name.to_ascii_lowercase().as_str() {
        "string" | "str" | "text" | "date" | "datetime" | "date-time" => "string",
        "integer" | "int" | "int32" | "int64" | "uint" | "uint32" | "uint64" | "long" => "integer",
        "number" | "float" | "float32" | "float64" | "double" => "number",
        "boolean" | "bool" => "boolean",
        "array" | "list" => "array",
        "object" | "map" | "dict" => "object",
        _ => return None,
    })
}

fn check_type<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    let at = ptr!["type"];
    match &node["type"] {
        Value::Array(names) => {
            faults.rejects(at, "`type` must be one name").offer_lazily(|| split_list(node, names, context))
        }
        Value::String(name) if name == "null" => {
            faults.rejects(at, "`type` cannot be null").offer(split_list(
                node,
                std::slice::from_ref(&node["type"]),
                context,
            ));
        }
        Value::String(name) if context.api == Api::V1 && !context.forgives(Lapse::UnknownType) => {
            let fix = match obvious(name) {
                Some(meant) => Fix::writing(Looser, at.clone(), meant),
                None => Fix::removing(Looser, at.clone()),
            };
            faults.rejects(at, format!("{} is no type", quoted(name))).offer(fix.retyping());
        }
        Value::String(name) => {
            let help =
                format!("write {}", obvious(name).unwrap_or("string, integer, number, boolean, array or object"));
            faults.warns(at, format!("{} is no type, so the field refuses every value", quoted(name))).help(help);
        }
        _ => {}
    }
}

fn split_list(node: &Node, names: &[Value], context: &Context) -> Fix {
    let is_null = |name: &&Value| name.is_null() || *name == "null";
    let named = |name: &Value| name.as_str().and_then(obvious).and_then(Types::named).unwrap_or(Types::ALL);
    let types = Types::union(names.iter().filter(|name| !is_null(name)).map(named));
    let mut schema = node.value.clone();
    match types.name() {
        Some(name) => schema["type"] = name.into(),
        None => {
            let format = drop_type(&mut schema);
            let is_branch = |(name, one): &&(&str, Types)| {
                one.is_within(types) && (*name != "integer" || !Types::NUMBER.is_within(types))
            };
            let branch = |(name, _): &(&str, Types)| match &format {
                Some(format) if *name == "string" && format != "int-or-string" => {
                    json!({"type": name, "format": format})
                }
                _ => json!({"type": name}),
            };
            let mut branches: Vec<_> = Types::NAMED.iter().filter(is_branch).map(branch).collect();
            if types == Types::INT_OR_STRING {
                branches.reverse();
            }
            if names.iter().all(|name| is_null(&name)) {
                conjoin(&mut schema, "not", json!({}));
            } else if types != Types::ALL || !admits_null(node) {
                conjoin(&mut schema, "anyOf", branches.into());
            }
        }
    }
    set_null(&mut schema, admits_null(node));
    if context.prunes && !node.position.is_root() && node.position.role != Role::RootMetadata {
        keep_free_form(&mut schema, &Value::Null, false);
    }
    Fix::rewriting(Same, "wrote it with `type`, `nullable` or `anyOf`", node, &schema)
}

fn check_null_member(node: &Node, context: &Context, faults: &mut Faults) {
    let is_never_taken = Types::declared(node) == Types::ALL && !node.flag(PRESERVE) && !node.position.in_junctor;
    let is_meant = !context.was_taken_loosely() && (context.uses_json_schema() || is_never_taken);
    if is_meant && node.list("enum").contains(&Value::Null) && admits_null(node) && !node.position.is_root() {
        let mut schema = node.value.clone();
        admit_null(&mut schema);
        let effect = if is_never_taken { Same } else { context.honouring(Looser) };
        let fault = faults.needs_change(ptr!["enum"], "null fails every `enum`, even one that lists it");
        fault.offer(Fix::rewriting(
            effect,
            "made the field nullable, and moved the other members into `allOf`",
            node,
            &schema,
        ));
    }
}

fn check_null_branches(node: &Node, context: &Context, faults: &mut Faults) {
    for junctor in ["anyOf", "oneOf"] {
        let branches = node.list(junctor);
        // These spellings pass a server; they mean null only in a union that must be reworked anyway.
        let is_reworked = std::cell::LazyCell::new(|| {
            context.is_structural
                && !is_int_or_string_union(branches)
                && branches.iter().any(|branch| branch.has_nonzero("type") || branch.flag("nullable"))
        });
        let is_null = |branch: &Value| {
            let spelled = branch.list("enum") == [Value::Null]
                || ["const", "type"].iter().any(|key| branch.get(key) == Some(&Value::Null));
            branch["type"] == "null" || branch.list("type") == ["null"] || (spelled && *is_reworked)
        };
        let Some(first) = branches.iter().position(is_null).filter(|_| !branches.iter().all(is_null)) else { continue };
        let mut schema = node.value.clone();
        schema[junctor] = branches.iter().filter(|branch| !is_null(branch)).cloned().collect();
        let takes_null = if context.was_taken_loosely() { !node.has_nonzero("type") } else { admits_null(node) };
        if takes_null {
            admit_null(&mut schema);
        } else if admits_null(&schema) {
            // Null matches two branches of a `oneOf`, so both must stay.
            continue;
        }
        let fault = faults.rejects(ptr![junctor, first], "a branch cannot stand for null");
        return fault.offer(Fix::rewriting(Same, "made the field nullable instead", node, &schema));
    }
}
