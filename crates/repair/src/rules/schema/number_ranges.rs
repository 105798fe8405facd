use crdfix_gocompat::numbers::{PAST_INT64, fits_format};
use crdfix_interface::Bounds;
use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::ChecksNumberRanges;
use crdfix_schema::dialect::Dialect;
use crdfix_schema::edit::{conjoin, take};
use crdfix_schema::keywords::INT_OR_STRING;
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Step, Trail, Triggers, entries, ptr};
use serde_json::{Value, json};

use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};
use crate::rules::shared::wider_format;

pub const RULE: Rule = Rule {
    name: "number-ranges",
    summary: "Repairs the bounds with which a field refuses every whole number",
    releases: "all for a `maximum` from 2^63; from 1.36 for bounds outside the type or format",
    errors: &[
        "Maximum boundary value must be of type integer with format int32",
        "should be less than or equal to -9223372036854775808",
    ],
    details: "A server takes such a CRD, and then refuses its resources. From 1.36, a bound or `multipleOf` must fit the \
        field's type and format. The rule keeps what older releases did: `int32` becomes `int64`, `float` becomes \
        `double`, and an integer's bound loses its fraction, toward zero.\n\n\
        On every release, `maximum: 9223372036854775807` overflows when an integer is held against it. It is removed, \
        which is looser, since integers now pass. So is an integer's `multipleOf` below 1. On `type: number` that one \
        is a hazard, whose fix lets whole numbers pass by `anyOf`. Plain JSON Schema gets that fix unasked.",
    example: Example::field("--target 1.36", "type: integer\nformat: int32\nminimum: 0\nmaximum: 4294967295\n"),
    checks: &[
        Check::Node(Phase::Restrictions, Triggers::of(&["maximum", "multipleOf"]), check_overflow),
        Check::Node(Phase::Restrictions, Triggers::of(&BOUNDS), check_range),
        Check::Node(Phase::Restrictions, Triggers::of(&["format"]), check_format),
    ],
};

const BOUNDS: [&str; 3] = ["minimum", "maximum", "multipleOf"];

/// The largest float that an int64 holds.
const LARGEST_SAFE_MAXIMUM: f64 = PAST_INT64.next_down();

fn check_overflow(node: &Node, context: &Context, faults: &mut Faults) {
    let types = if node.position.of_integer { Types::INTEGER } else { Types::declared(node) };
    let is_for_huge_numbers = node["minimum"].as_f64().is_some_and(|minimum| minimum >= LARGEST_SAFE_MAXIMUM);
    if !types.meets(Types::INTEGER) || (is_for_huge_numbers && node.position.in_junctor) {
        return;
    }
    let has_fractions = Types::NUMBER.is_within(types);
    if let Some(maximum) = node["maximum"].as_f64().filter(|&maximum| maximum >= PAST_INT64) {
        let mut schema = node.value.clone();
        let bound = ["maximum", "exclusiveMaximum"].map(|key| Some((key.to_owned(), take(&mut schema, key)?)));
        let action = if has_fractions && maximum < f64::MAX {
            let above_safe = ("minimum".to_owned(), json!(LARGEST_SAFE_MAXIMUM));
            let bound = Value::Object([above_safe].into_iter().chain(bound.into_iter().flatten()).collect());
            conjoin(&mut schema, "anyOf", json!([{"maximum": LARGEST_SAFE_MAXIMUM}, bound]));
            "moved it into `anyOf`, beside one that whole numbers pass"
        } else {
            "removed it, as no value of the field lies above it"
        };
        let problem = "this `maximum` overflows in a server, so the field refuses every whole number";
        return faults.needs_change(ptr!["maximum"], problem).offer(Fix::rewriting(Looser, action, node, &schema));
    }
    if let Some(factor) = node["multipleOf"].as_f64().filter(|&factor| 0.0 < factor && factor < 1.0) {
        let problem = "a server cuts this `multipleOf` to 0, so the field refuses every whole number";
        let divides_one = (1.0 / factor).fract() == 0.0;
        let is_cure = matches!(node.trail, Trail::Inside(_, Step::Branch("anyOf", 1))) && entries(node).count() == 1;
        if !divides_one {
            faults.warns(ptr!["multipleOf"], problem).help("remove it");
        } else if !has_fractions {
            faults.needs_change(ptr!["multipleOf"], problem).remove(context.honouring(Looser));
        } else if !is_cure {
            let mut schema = node.value.clone();
            take(&mut schema, "multipleOf");
            conjoin(&mut schema, "anyOf", json!([{"multipleOf": 1}, {"multipleOf": factor}]));
            let fault = match context.dialect {
                Dialect::JsonSchema => faults.needs_change(ptr!["multipleOf"], problem),
                _ => faults.hazard(ptr!["multipleOf"], problem, "let whole numbers pass by `anyOf`"),
            };
            fault.offer(Fix::rewriting(
                context.honouring(Looser),
                "moved it into `anyOf`, beside `multipleOf: 1`",
                node,
                &schema,
            ));
        }
    }
}

fn check_range(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.target.any(ChecksNumberRanges) || node["type"] != "integer" || node.flag(INT_OR_STRING) {
        return;
    }
    // Without a target, half steps are written with a warning, and a second run must leave them.
    let keeps_fractions = context.options.target.is_none() && context.bounds == Bounds::HalfStep;
    for key in BOUNDS {
        let Some(bound) = node[key].as_f64().filter(|&bound| !fits_format(bound, "integer", "int64")) else { continue };
        let fix = match key {
            "minimum" if bound <= -PAST_INT64 => {
                let mut schema = node.value.clone();
                take(&mut schema, key);
                let effect = if take(&mut schema, "exclusiveMinimum") == Some(json!(true)) { Looser } else { Same };
                Fix::rewriting(effect, "removed it, as no integer lies below it", node, &schema)
            }
            _ if bound.abs() >= PAST_INT64 || keeps_fractions || (key == "multipleOf" && bound < 1.0) => continue,
            _ => Fix::writing(Same, ptr![key], bound as i64),
        };
        let fault =
            faults.needs_change(ptr![key], format!("this `{key}` is no int64, so the field refuses every value"));
        return fault.on(context.target.part(ChecksNumberRanges, true)).offer(fix);
    }
}

fn check_format(node: &Node, context: &Context, faults: &mut Faults) {
    if !matches!(node.text("format"), Some("int32" | "float")) || node.flag(INT_OR_STRING) {
        return;
    }
    let bounds = BOUNDS.into_iter().map(|key| (key, &node[key]));
    let mut numbers = bounds.chain(node.list("enum").iter().map(|member| ("enum", member)));
    let widening =
        |(key, number): (&'static str, &Value)| Some((key, wider_format(node, number.as_f64()?, context.target)?));
    if let Some((key, wider)) = numbers.find_map(widening) {
        let refused = if key == "enum" { "some of its members" } else { "every value" };
        let problem = format!("`{key}` lies outside this format, so the field refuses {refused}");
        faults
            .needs_change(ptr!["format"], problem)
            .on(context.target.part(ChecksNumberRanges, true))
            .write(Same, wider);
    }
}
