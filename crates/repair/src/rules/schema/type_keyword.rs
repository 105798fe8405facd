use crdfix_interface::Effect::{Looser, Same};
use crdfix_schema::edit::{admit_null, conjoin, drop_type, keep_free_form};
use crdfix_schema::types::Types;
use crdfix_schema::{Api, Node, ReadFields, Role, Triggers, ptr};
use serde_json::{Value, json};

use crate::rule::patch::{remove, set};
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
            let patch = [remove(at.clone()), set(ptr!["nullable"], true)];
            faults.rejects(at, "`type` cannot be null").fix(Looser, "removed the type", patch);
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
    let (mut schema, mut loses_format) = (node.value.clone(), false);
    match types.name() {
        Some(name) => schema["type"] = name.into(),
        None => {
            loses_format = drop_type(&mut schema).is_some() && types.meets(Types::STRING);
            let is_branch = |(name, one): &&(&str, Types)| {
                one.is_within(types) && (*name != "integer" || !Types::NUMBER.is_within(types))
            };
            let mut branches: Vec<_> =
                Types::NAMED.iter().filter(is_branch).map(|(name, _)| json!({"type": name})).collect();
            if types == Types::INT_OR_STRING {
                branches.reverse();
            }
            if types != Types::ALL {
                conjoin(&mut schema, "anyOf", branches.into());
            }
        }
    }
    if names.iter().any(|name| is_null(&name)) {
        admit_null(&mut schema);
    }
    if context.prunes && !node.position.is_root() && node.position.role != Role::RootMetadata {
        keep_free_form(&mut schema, &Value::Null, false);
    }
    let effect = if loses_format || names.iter().all(|name| is_null(&name)) { Looser } else { Same };
    let action = "wrote the list with `type`, `nullable` or `anyOf`";
    Fix::rewriting(effect, action, node, &schema)
}

fn check_null_branches(node: &Node, context: &Context, faults: &mut Faults) {
    for junctor in ["anyOf", "oneOf"] {
        let branches = node.list(junctor);
        // These spellings pass a server; they mean null only in a union that must be reworked anyway.
        let is_reworked = std::cell::LazyCell::new(|| {
            context.is_structural && branches.iter().any(|branch| branch.has_nonzero("type") || branch.flag("nullable"))
        });
        let is_null = |branch: &Value| {
            let spelled = branch.list("enum") == [Value::Null]
                || ["const", "type"].iter().any(|key| branch.get(key) == Some(&Value::Null));
            branch["type"] == "null" || branch.list("type") == ["null"] || (spelled && *is_reworked)
        };
        let Some(first) = branches.iter().position(is_null).filter(|_| !branches.iter().all(is_null)) else { continue };
        let mut schema = node.value.clone();
        schema[junctor] = branches.iter().filter(|branch| !is_null(branch)).cloned().collect();
        if !node.has_nonzero("type") {
            admit_null(&mut schema);
        }
        let fault = faults.rejects(ptr![junctor, first], "a branch cannot stand for null");
        return fault.offer(Fix::rewriting(Same, "made the field nullable instead", node, &schema));
    }
}
