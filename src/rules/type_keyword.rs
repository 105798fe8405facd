use super::support::*;
use crate::crd::merge;
use crate::crd::types::Types;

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
        Check::Node(Stage::Keywords, Traits::ODD_TYPE, check_type),
        Check::Node(Stage::Keywords, Traits::of(&["anyOf", "oneOf"]), check_null_branches),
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

fn check_type(node: &Node, context: &Context, faults: &mut Faults) {
    let at = ptr!["type"];
    match &node["type"] {
        Value::Array(names) => split_list(node, names, context, faults),
        Value::String(name) if name == "null" => {
            let patch = [remove(at.clone()), set(ptr!["nullable"], true)];
            faults.rejects(at, "`type` cannot be null").repair(Looser, "removed the type", patch);
        }
        Value::String(name) if context.api == Api::V1 => {
            let fault = faults.rejects(at, format!("{} is no type", quoted(name))).retyping();
            match obvious(name) {
                Some(meant) => fault.write(Looser, meant),
                None => fault.remove(Looser),
            }
        }
        Value::String(name) => {
            let help =
                format!("write {}", obvious(name).unwrap_or("string, integer, number, boolean, array or object"));
            faults.warns(at, format!("{} is no type, so the field refuses every value", quoted(name))).help(help);
        }
        _ => {}
    }
}

fn split_list(node: &Node, names: &[Value], context: &Context, faults: &mut Faults) {
    let is_null = |name: &&Value| name.is_null() || *name == "null";
    let named = |name: &Value| name.as_str().and_then(obvious).and_then(Types::named).unwrap_or(Types::ALL);
    let types = Types::union(names.iter().filter(|name| !is_null(name)).map(named));
    let (mut schema, mut loses_format) = (node.value.clone(), false);
    match types.name() {
        Some(name) => schema["type"] = name.into(),
        None => {
            merge::take(&mut schema, "type");
            // Without a type, a format refuses every value but strings and lists.
            loses_format = merge::take(&mut schema, "format").is_some() && types.meets(Types::STRING);
            let is_branch = |(name, one): &&(&str, Types)| {
                one.is_within(types) && (*name != "integer" || !Types::NUMBER.is_within(types))
            };
            let mut branches: Vec<_> =
                Types::NAMED.iter().filter(is_branch).map(|(name, _)| json!({"type": name})).collect();
            if types == Types::INT_OR_STRING {
                branches.reverse();
            }
            if types != Types::ALL {
                merge::conjoin(&mut schema, "anyOf", branches.into());
            }
        }
    }
    if names.iter().any(|name| is_null(&name)) {
        admit_null(&mut schema);
    }
    if context.prunes && !node.position.is_root() && node.position.role != Role::RootMetadata {
        merge::keep_free_form(&mut schema, &Value::Null, false);
    }
    let effect = if loses_format || names.iter().all(|name| is_null(&name)) { Looser } else { Same };
    let action = "wrote the list with `type`, `nullable` or `anyOf`";
    faults.rejects(ptr!["type"], "`type` must be one name").repair(effect, action, difference(node, &schema, &ptr![]));
}

fn admit_null(schema: &mut Value) {
    schema["nullable"] = true.into();
    if schema.list("enum").contains(&Value::Null) {
        let members: Vec<_> = schema.list("enum").iter().filter(|member| !member.is_null()).cloned().collect();
        merge::take(schema, "enum");
        merge::push(schema, "allOf", if members.is_empty() { json!({"not": {}}) } else { json!({"enum": members}) });
    }
}

fn check_null_branches(node: &Node, context: &Context, faults: &mut Faults) {
    for junctor in ["anyOf", "oneOf"] {
        let branches = node.list(junctor);
        // These spellings pass a server; they mean null only in a union that must be reworked anyway.
        let is_reworked = std::cell::LazyCell::new(|| {
            context.is_structural && branches.iter().any(|branch| branch.sets("type") || branch.flag("nullable"))
        });
        let is_null = |branch: &Value| {
            let spelled = branch.list("enum") == [Value::Null]
                || ["const", "type"].iter().any(|key| branch.get(key) == Some(&Value::Null));
            branch["type"] == "null" || branch.list("type") == ["null"] || (spelled && *is_reworked)
        };
        let Some(first) = branches.iter().position(is_null).filter(|_| !branches.iter().all(is_null)) else { continue };
        let mut schema = node.value.clone();
        schema[junctor] = branches.iter().filter(|branch| !is_null(branch)).cloned().collect();
        if !node.sets("type") {
            admit_null(&mut schema);
        }
        let fault = faults.rejects(ptr![junctor, first], "a branch cannot stand for null");
        return fault.repair(Same, "made the field nullable instead", difference(node, &schema, &ptr![]));
    }
}
