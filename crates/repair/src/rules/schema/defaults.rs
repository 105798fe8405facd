use crdfix_interface::Effect::{Lossy, Same};
use crdfix_interface::shortened;
use crdfix_resource::defaults::{Holder, Objection, fill, judge, prune};
use crdfix_schema::keywords::{INT_OR_STRING, JUNCTORS};
use crdfix_schema::types::Types;
use crdfix_schema::{Api, ChildPointer, Meta, Node, ReadFields, Step, Trail, Triggers, entries, field_schema, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::rule::difference::difference;
use crate::rule::patch::remove;
use crate::rule::{Check, Context, Example, Faults, Harm, Lapse, Phase, Rule};

mod look_alikes;
mod obstacles;
mod removal;

pub const RULE: Rule = Rule {
    name: "defaults",
    summary: "Checks each default against its own schema, and removes defaults from v1beta1",
    releases: "v1beta1 has no defaults; v1 checks them, from 1.20 without the defaults of children",
    errors: &[
        "default: Forbidden: must not be set",
        "default is not supported",
        "default: Invalid value",
        "must not have unknown fields",
        "must not be set in top-level metadata",
    ],
    details: "A default must pass its own schema, CEL rules included, and lose nothing to pruning. The rule prunes it, \
        turns `\"3\"` into `3`, and copies in the defaults of required children. Where only a keyword stands in the way \
        that resources are not held to, such as the `format` of an int-or-string, that keyword goes. Deleting a default \
        that no release accepts is lossy.\n\n\
        Where the output must be v1beta1, defaults are removed. Such a field stops being required, and junctors are \
        adjusted to treat its absence as they treated the default, so that resources which relied on it still pass.",
    example: Example::field(
        "--target 1.34",
        "type: object\ndefault: {}\nrequired: [replicas]\nproperties:\n  replicas:\n    type: integer\n    default: \"3\"\n",
    ),
    checks: &[
        Check::Node(Phase::Restrictions, Triggers::of(&JUNCTORS), removal::adjust_junctors),
        Check::Node(Phase::Restrictions, Triggers::of(&["default", "properties"]), removal::remove_defaults),
        Check::Node(Phase::Defaults, Triggers::of(&["default"]), check),
        Check::Crd(Phase::AcrossVersions, look_alikes::check),
    ],
};

/// The smallest value, so many steps up, that holds this one.
fn surrounded(trail: &Trail<'_>, steps: u8, value: Value) -> Value {
    match trail {
        Trail::Inside(parent, Step::Property(name)) if steps > 0 => {
            surrounded(parent, steps - 1, json!({*name: value}))
        }
        Trail::Inside(parent, _) if steps > 0 => surrounded(parent, steps - 1, json!([value])),
        _ => value,
    }
}

/// What the target makes of a value as the default of a schema, which stands where the node does.
fn judged(node: &Node, schema: &Value, value: &Value, context: &Context) -> Result<Vec<PointerBuf>, Objection> {
    let holder = match node.position.meta {
        Meta::OfEmbedded(depth) => Holder::PartOf(surrounded(node.trail, depth, value.clone())),
        _ if node.position.is_root() => Holder::Root,
        _ => Holder::Field,
    };
    judge(schema, value, &holder, context.target)
}

/// Visits a value and each of its parts that has a schema, with that schema and the way to it.
fn each_part(schema: &Value, value: &Value, at: &PointerBuf, visit: &mut impl FnMut(&Value, &Value, &PointerBuf)) {
    visit(schema, value, at);
    for (key, member) in entries(value) {
        let step = if schema["properties"].has(key) { Step::Property(key) } else { Step::Values };
        field_schema(schema, key).inspect(|declared| each_part(declared, member, &step.from(at), visit));
    }
    if let Some((declared, items)) = schema.schema("items").zip(value.as_array()) {
        let at = Step::Items.from(at);
        items.iter().for_each(|item| each_part(declared, item, &at, visit));
    }
}

/// Gives scalars the type that their schema asks for, where they spell a value of it.
fn coerce(schema: &Value, value: &mut Value, at: &PointerBuf, context: &Context) {
    let coerced = match (schema.text("type").filter(|_| !schema.flag(INT_OR_STRING)), &mut *value) {
        (_, Value::Object(map)) => {
            return map.iter_mut().for_each(|(key, member)| {
                coerce(field_schema(schema, key).unwrap_or(&Value::Null), member, &at.at(key), context)
            });
        }
        (_, Value::Array(items)) => {
            return items
                .iter_mut()
                .enumerate()
                .for_each(|(index, item)| coerce(&schema["items"], item, &at.at(index), context));
        }
        (Some("string"), Value::Bool(_) | Value::Number(_)) => {
            Some(context.bare_value(at).map_or_else(|| value.to_string(), str::to_owned).into())
        }
        (Some("boolean"), Value::String(text)) => text.to_ascii_lowercase().parse::<bool>().ok().map(Value::from),
        (Some("integer" | "number" | "array" | "object"), Value::String(text)) => {
            serde_json::from_str(text).ok().filter(|parsed: &Value| !parsed.is_null())
        }
        _ => None,
    };
    coerced.into_iter().for_each(|coerced| *value = coerced);
}

/// Where unknown fields are kept, every object is about to be marked, but no int-or-string.
fn prune_int_or_strings(schema: &Value, value: &mut Value) {
    match value {
        _ if schema.flag(INT_OR_STRING) => prune(schema, value, false),
        Value::Object(fields) => fields
            .iter_mut()
            .for_each(|(key, field)| prune_int_or_strings(field_schema(schema, key).unwrap_or(&Value::Null), field)),
        Value::Array(items) => items.iter_mut().for_each(|item| prune_int_or_strings(&schema["items"], item)),
        _ => {}
    }
}

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let (default, at) = (&node["default"], ptr!["default"]);
    if matches!(node.position.meta, Meta::OfRoot | Meta::MapOfEmbedded) {
        return faults
            .rejects(at, "the metadata, kind and apiVersion of a resource cannot have a default")
            .remove(Lossy);
    }
    // Servers do not look at defaults under a map.
    if context.api != Api::V1 || node.position.under_map || node.position.in_junctor {
        return;
    }
    let mut candidate = default.clone();
    if node.position.meta == Meta::Outside && !context.forgives(Lapse::UnprunedDefault) {
        match context.keeps_unknown {
            true => prune_int_or_strings(node, &mut candidate),
            false => prune(node, &mut candidate, node.position.is_root()),
        }
    }
    let objection = match (candidate == *default).then(|| judged(node, node, default, context)) {
        None => "has fields that would be pruned".to_owned(),
        Some(Err(Objection::Refused(error))) => {
            // A server's message quotes whole values and enums.
            format!("is refused, at `{}`: {}", error.place.field, shortened(&error.message, 400))
        }
        Some(Err(Objection::PastLimit)) => {
            let problem = "checking this default takes more work than the limit allows";
            return faults
                .add(Harm::Unchecked, at, problem)
                .help("try the output with `kubectl create --dry-run=server`");
        }
        Some(Ok(unknown)) => {
            for place in unknown {
                faults.drops(place, "the metadata of a resource has no such field").remove(Same);
            }
            return check_int_or_strings(node, faults);
        }
    };
    let place = node.trail.pointer().at("default");
    let fault = faults.rejects(at.clone(), format!("the default {objection}"));
    if let Some((fix, schema)) = obstacles::cleared(node, default, context)
        && candidate == *default
        && judged(node, &schema, default, context).is_ok()
    {
        fault.offer(fix);
    }
    let passes = |candidate: &Value| judged(node, node, candidate, context).is_ok();
    coerce(node, &mut candidate, &place, context);
    if !passes(&candidate) {
        fill(node, &mut candidate);
        coerce(node, &mut candidate, &place, context);
    }
    match passes(&candidate) && candidate != *default {
        true => fault.fix(Same, "corrected it", difference(default, &candidate, &at)),
        false => fault.fix(Lossy, "deleted the default; better, correct it", [remove(at)]),
    }
}

/// A server holds resources to the extension, but not defaults.
fn check_int_or_strings(node: &Node, faults: &mut Faults) {
    let mut fits = true;
    each_part(node, &node["default"], &ptr![], &mut |schema, value, _| {
        fits &= !schema.flag(INT_OR_STRING) || Types::of_value(value).is_within(Types::INT_OR_STRING);
    });
    if !fits {
        let problem = "a server takes this default, but refuses each resource that gets it";
        faults.warns(ptr!["default"], problem).help("write an integer or a string for the int-or-string");
    }
}
