use crdfix_cel::{self as cel, Scope};
use crdfix_gocompat::json_size;
use crdfix_interface::Effect::{Lossy, Same};
use crdfix_release::Capability::Cel;
use crdfix_schema::keywords::{INT_OR_STRING, JUNCTORS, VALIDATIONS};
use crdfix_schema::stored::{apply_defaults, prune};
use crdfix_schema::types::Types;
use crdfix_schema::validate::{Validator, Violation, field_schema};
use crdfix_schema::{Api, ChildPointer, Meta, Node, ReadFields, Step, Triggers, entries, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::limits;
use crate::rule::difference::difference;
use crate::rule::patch::remove;
use crate::rule::{Check, Context, Example, Faults, Harm, Phase, Rule, quoted};

mod embedded;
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
        that no release accepts is lossy. A check that crdfix cannot make offline is named in a remark.\n\n\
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
    ],
};

struct Examination<'a> {
    node: &'a Node<'a>,
    context: &'a Context<'a>,
    validator: Validator,
    /// What a server drops from the value that was last examined.
    unknown: Vec<PointerBuf>,
}

impl Examination<'_> {
    /// Why a server would refuse the value as the default of the schema, which stands where the node does.
    fn objection(&mut self, schema: &Value, value: &Value) -> Option<String> {
        let value = match embedded::decode(self.node, value) {
            Ok(decoded) => {
                self.unknown = decoded.unknown;
                decoded.value
            }
            Err(objection) => return Some(objection),
        };
        match self.validator.check_on(self.context.target, schema, &value) {
            Err(Violation { path, keyword, detail }) => {
                let place = if path.is_empty() { path } else { format!(" at {}", quoted(&path)) };
                Some(format!(
                    "fails `{keyword}`{place}{}",
                    detail.map(|detail| format!(", as {detail}")).unwrap_or_default()
                ))
            }
            Ok(()) if self.context.target.all(Cel) => {
                self.failed_rule(schema, &value).map(|rule| format!("fails the rule {}", quoted(&rule)))
            }
            Ok(()) => None,
        }
    }

    fn failed_rule(&mut self, schema: &Value, value: &Value) -> Option<String> {
        for entry in schema.list(VALIDATIONS).iter().filter(|_| !value.is_null()) {
            let Some((rule, expr)) = entry.text("rule").and_then(|rule| Some((rule, cel::parse(rule).ok()?))) else {
                continue;
            };
            let scope = Scope {
                schema,
                view: crdfix_schema::CelView::Own,
                has_optional_old_self: entry.flag("optionalOldSelf"),
                repeats: None,
            };
            match cel::evaluate(rule, &expr, scope, value) {
                Some(false) => return Some(rule.to_owned()),
                Some(true) => {}
                None => self.validator.unchecked = Some(format!("the rule {}", quoted(rule))),
            }
        }
        let members = entries(value).filter_map(|(key, member)| Some((field_schema(schema, key)?, member)));
        let items = value.as_array().into_iter().flatten().map(|item| (&schema["items"], item));
        members.chain(items).find_map(|(schema, value)| self.failed_rule(schema, value))
    }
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
    // The first test saves measuring a large schema for each small default.
    let bytes = json_size::of(default);
    if bytes > 256 && bytes.saturating_mul(json_size::of(node)) > limits::DEFAULT_CHECK {
        let problem = "this default and its schema are past the limit on size for checking one against the other";
        return faults.warns(at, problem).help("try the output with `kubectl create --dry-run=server`");
    }
    let mut examination = Examination { node, context, validator: Validator::default(), unknown: Vec::new() };
    let mut candidate = default.clone();
    // With `keeps_unknown`, every object is about to be marked.
    if node.position.meta == Meta::Outside && !context.keeps_unknown {
        prune(node, &mut candidate, node.position.is_root());
    }
    let objection = if candidate == *default {
        examination.objection(node, default)
    } else {
        Some("has fields that would be pruned".into())
    };
    let Some(objection) = objection else {
        for place in examination.unknown {
            faults.drops(place, "the metadata of a resource has no such field").remove(Same);
        }
        if let Some(check) = examination.validator.unchecked {
            faults
                .add(Harm::Remark, at, format!("crdfix cannot check this default against {check}"))
                .help("the server will");
        }
        return check_int_or_strings(node, faults);
    };
    let place = node.trail.pointer().at("default");
    let fault = faults.rejects(at.clone(), format!("the default {objection}"));
    if let Some((fix, schema)) = obstacles::cleared(node, default, context)
        && candidate == *default
        && examination.objection(&schema, default).is_none()
    {
        fault.offer(fix);
    }
    let mut passes = |candidate: &Value| examination.objection(node, candidate).is_none();
    coerce(node, &mut candidate, &place, context);
    if !passes(&candidate) {
        apply_defaults(node, &mut candidate);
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
