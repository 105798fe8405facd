use std::collections::HashSet;

use crdfix_interface::Effect;
use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::{CelOptionalOldSelf, Nullable, Pruning};
use crdfix_schema::edit::{conjoin, drop_type, take};
use crdfix_schema::fields::{Field, Shape};
use crdfix_schema::keywords::{
    ADDITIONAL, EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS,
};
use crdfix_schema::types::{Types, int_or_string_branches, is_int_or_string_union};
use crdfix_schema::{ChildPointer, Crd, Node, ReadFields, Triggers, any_schema, entries, fields, has_references, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::rule::patch::{remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule, quoted};

mod letter_case;

pub const RULE: Rule = Rule {
    name: "unknown-fields",
    summary: "Removes the fields that the target would drop and kubectl would refuse",
    releases: "all",
    errors: &[
        "error validating data: ValidationError(CustomResourceDefinition.spec): unknown field",
        "strict decoding error: unknown field",
    ],
    details: "A server silently drops a field that it does not know, and kubectl stops at it. The rule removes such \
        fields, and says so as looser where a check or a subresource goes with one. A field in the wrong letter case \
        is renamed, which is stricter unless the target already reads it: up to 1.22, under `items` and \
        `additionalProperties`. Before 1.14 a nullable field loses its type, so that null still passes; before 1.15 \
        int-or-string becomes `anyOf`.",
    example: Example::field("--target 1.16", "type: object\nx-kubernetes-map-type: atomic\nreadOnly: true\n"),
    checks: &[
        Check::Crd(Phase::LetterCase, letter_case::check),
        Check::Crd(Phase::UnknownFields, check_crd),
        Check::Node(Phase::UnknownFields, Triggers::of(&["nullable", INT_OR_STRING]), respell_for_old_releases),
        Check::Node(Phase::UnknownFields, GATED.or(Triggers::IRREGULAR), check_keywords),
    ],
};

const GATED: Triggers =
    Triggers::of(&["nullable", PRESERVE, EMBEDDED, INT_OR_STRING, LIST_TYPE, LIST_MAP_KEYS, MAP_TYPE, VALIDATIONS]);

const OF_COLLECTIONS: [&str; 4] = ["contains", "minContains", "maxContains", "propertyNames"];

fn check_crd(crd: Crd, context: &Context, faults: &mut Faults) {
    check_within(Shape::Object(fields::CRD), crd.value, &ptr![], context, faults);
}

fn check_keywords(node: &Node, context: &Context, faults: &mut Faults) {
    if context.target.all(CelOptionalOldSelf) && !node.is(Triggers::IRREGULAR) {
        return;
    }
    check_object(fields::KEYWORDS, node, &ptr![], context, faults);
    if !faults.is_empty() {
        return;
    }
    for key in [VALIDATIONS, "externalDocs"] {
        if let (Some(field), Some(value)) = (fields::find(fields::KEYWORDS, key), node.field(key)) {
            check_within(field.shape, value, &ptr![key], context, faults);
        }
    }
}

fn check_within(shape: Shape, value: &Value, at: &PointerBuf, context: &Context, faults: &mut Faults) {
    // What lies in a field that goes is of no interest, and in one that is renamed, is looked at in the next pass.
    let mut leaving = HashSet::new();
    shape.walk(value, at, &mut |shape, value, at| {
        // A server ignores the status of a new CRD.
        let is_looked_at = at.as_str() != "/status" && !leaving.contains(at);
        if let (Shape::Object(known), true) = (shape, is_looked_at) {
            let earlier = faults.0.len();
            check_object(known, value, at, context, faults);
            leaving.extend(faults.0[earlier..].iter().map(|fault| fault.problem.at.clone()));
        }
        is_looked_at
    });
}

fn check_object(known: &[Field], object: &Value, at: &PointerBuf, context: &Context, faults: &mut Faults) {
    let (mut renamed, is_schema) = (Vec::new(), known.len() == fields::KEYWORDS.len());
    for (key, value) in entries(object) {
        let field = fields::find(known, key).filter(|field| field.exists_in(context.api));
        if field.is_some_and(|field| context.target.all(field.needs)) {
            continue;
        }
        let place = at.at(key);
        let is_meant = |field: &&Field| {
            field.exists_in(context.api) && field.name.eq_ignore_ascii_case(key) && !object.has(field.name)
        };
        match (field, known.iter().find(is_meant).filter(|meant| !renamed.contains(&meant.name))) {
            (Some(field), _) if field.has_older_form => {}
            (Some(field), _) => {
                let fault =
                    faults.drops(place, format!("there is no `{key}` yet")).on(context.target.part(field.needs, false));
                fault.remove(effect_of_losing(object, key));
            }
            (None, Some(meant)) => {
                renamed.push(meant.name);
                let fault = faults.drops(place, letter_case::problem(key));
                fault.offer(letter_case::renaming(object, at, key, meant.name, false));
            }
            (None, None) if key == "$defs" && has_references(object) => {}
            (None, None)
                if context.translates_collections
                    && is_schema
                    && OF_COLLECTIONS.contains(&key.as_str())
                    && !value.is_null() => {}
            (None, None) if context.prunes && may_declare_fields(object, key) => {
                let fault = faults.drops(place.clone(), format!("there is no `{key}`"));
                fault.fix(
                    Looser,
                    "removed it, and kept the fields that it described",
                    [remove(place), set(at.at(PRESERVE), true)],
                );
            }
            (None, None) => {
                let mut fix = Fix::removing(effect_of_losing(object, key), place.clone());
                if let Some(hint) = mistake(known, key, value).filter(|_| fix.effect == Same) {
                    fix = fix.warning(place.clone(), format!("{} never had an effect", quoted(key)), hint);
                }
                faults.drops(place, format!("there is no field {}", quoted(key))).offer(fix);
            }
        }
    }
}

/// Whether a keyword of newer JSON Schema may be the only place that allows some fields, which would then be pruned.
fn may_declare_fields(schema: &Value, key: &str) -> bool {
    let declares = match key {
        "if" | "then" | "else" => any_schema(&schema[key], &|inner| inner.has_members("properties")),
        "dependentSchemas" | "propertyNames" | "unevaluatedProperties" => {
            !matches!(schema[key], Value::Null | Value::Bool(false))
        }
        _ => false,
    };
    declares && Types::declared(schema).meets(Types::OBJECT) && !schema.has(ADDITIONAL)
}

/// What the author may have meant by an unknown field.
fn mistake(known: &[Field], key: &str, value: &Value) -> Option<String> {
    let is_near = |field: &&Field| {
        key.len() > 4
            && key.len() < 64
            && key != "examples"
            && field.name != key
            && strsim::damerau_levenshtein(key, field.name) == 1
    };
    let misplaced = || {
        (value.has("type") || key == "properties")
            .then(|| "it looks like part of a schema; check its indentation".to_owned())
    };
    known.iter().find(is_near).map(|field| format!("did you mean `{}`?", field.name)).or_else(misplaced)
}

fn effect_of_losing(object: &Value, key: &str) -> Effect {
    let does_less = match key {
        _ if object[key].is_null() => false,
        "preserveUnknownFields" => object[key] == false,
        LIST_TYPE => object[key] != "atomic",
        "subresources" | "selectableFields" | EMBEDDED | VALIDATIONS => object.has_nonzero(key),
        "if"
        | "then"
        | "else"
        | "contains"
        | "minContains"
        | "maxContains"
        | "propertyNames"
        | "prefixItems"
        | "const"
        | "$dynamicRef"
        | "$recursiveRef"
        | "dependentRequired"
        | "dependentSchemas"
        | "unevaluatedProperties"
        | "unevaluatedItems" => true,
        _ => false,
    };
    if does_less { Looser } else { Same }
}

fn respell_for_old_releases(node: &Node, context: &Context, faults: &mut Faults) {
    let (key, needs) = if node.flag(INT_OR_STRING) { (INT_OR_STRING, Pruning) } else { ("nullable", Nullable) };
    if !node.flag(key) || context.target.all(needs) {
        return;
    }
    let mut schema = node.value.clone();
    take(&mut schema, key);
    let had_type = node.has("type");
    if node["type"] == "string" && key != INT_OR_STRING {
        // The format goes on checking strings, and null passes it.
        take(&mut schema, "type");
    } else {
        drop_type(&mut schema);
    }
    let (effect, action) = if key == INT_OR_STRING {
        let spells_union = |schema: &Value| is_int_or_string_union(schema.list("anyOf"));
        if !spells_union(node) && !node.list("allOf").iter().any(spells_union) {
            conjoin(&mut schema, "anyOf", int_or_string_branches());
        }
        (Same, "said the same with `anyOf`")
    } else {
        (if had_type { Looser } else { Same }, "removed it with the type, so that null still passes")
    };
    let fault = faults.drops(ptr![key], format!("there is no `{key}` yet")).on(context.target.part(needs, false));
    fault.offer(Fix::rewriting(effect, action, node, &schema));
}
