//! CEL rules for the nodes of a schema: most are well typed, and some have one slip.

mod details;
mod expressions;
mod grammar;
mod schemas;
mod slips;
mod types;

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::pick;
use crate::release::Release;
use expressions::Writer;
pub use schemas::{structural_node, structural_root};
use types::Type;

const VALIDATIONS: &str = "x-kubernetes-validations";

/// What rules are written for.
#[derive(Clone, Copy)]
pub struct Aim {
    /// Few constructs are too new for it.
    release: Release,
    /// The rules will meet resources, so they avoid what docs/limits.md says that crdfix does not know of those.
    is_run: bool,
}

impl Aim {
    pub fn compiling(release: Release) -> Self {
        Self { release, is_run: false }
    }

    pub fn running(release: Release) -> Self {
        Self { release, is_run: true }
    }
}

/// Puts one or a few rules on some nodes of a root schema, which may be malformed.
pub fn add_rules(aim: Aim, schema: &mut Value, rng: &mut StdRng) {
    let mut places = Vec::new();
    collect_nodes(schema, String::new(), &mut places);
    if places.is_empty() {
        return;
    }
    for _ in 0..pick(rng, &[1, 1, 1, 2, 2, 3]) {
        let place = if rng.random_bool(0.3) { String::new() } else { pick(rng, &places) };
        let Some(node) = schema.pointer_mut(&place) else { continue };
        let entry = entry_for(aim, node, place.is_empty(), rng);
        // Many copies pass the budget of the schema, although each is within its own.
        let copies = if rng.random_bool(0.03) { rng.random_range(8..40) } else { 1 };
        if !node[VALIDATIONS].is_array() {
            node[VALIDATIONS] = json!([]);
        }
        node[VALIDATIONS].as_array_mut().expect("a list").extend(std::iter::repeat_n(entry, copies));
    }
}

/// One entry of `x-kubernetes-validations` for a node.
pub fn entry_for(aim: Aim, node: &Value, is_root: bool, rng: &mut StdRng) -> Value {
    let own = Type::of(node, is_root).unwrap_or(Type::named("dyn"));
    let mut variables = vec![("self".to_owned(), own.clone())];
    let has_optional_old_self = aim.release.0 >= 30 && rng.random_bool(0.08);
    if has_optional_old_self {
        variables.push(("oldSelf".to_owned(), Type::Optional(Box::new(own))));
    } else if rng.random_bool(0.1) {
        variables.push(("oldSelf".to_owned(), own));
    }
    let mut entry = json!({"rule": expression(aim, &variables, "bool", rng)});
    if has_optional_old_self {
        entry["optionalOldSelf"] = json!(true);
    }
    if rng.random_bool(0.1) {
        entry["messageExpression"] = json!(expression(aim, &variables, "string", rng));
    }
    details::add(&mut entry, node, rng);
    if aim.is_run && aim.release < Release::NEWEST {
        crate::json::remove(&mut entry, "fieldPath");
    }
    entry
}

/// An entry for the root that fails, with the value of an expression as its message. A verdict alone would seldom show
/// that the value is wrong.
pub fn telling_entry(aim: Aim, root: &Value, rng: &mut StdRng) -> Value {
    let variables = [("self".to_owned(), Type::of(root, true).unwrap_or(Type::named("dyn")))];
    let of = pick(rng, &["string", "string", "int", "int", "bool", "double", "uint", "duration", "timestamp"]);
    json!({"rule": "false", "messageExpression": format!("'=' + string({})", expression(aim, &variables, of, rng))})
}

fn expression(aim: Aim, variables: &[(String, Type)], of: &'static str, rng: &mut StdRng) -> String {
    let depth = pick(rng, &[1, 2, 2, 3, 3, 4, 5]);
    let text = loop {
        let mut writer = Writer::new(aim.release, variables, rng);
        let text = writer.whole(&Type::named(of), depth);
        if !(aim.is_run && writer.has_odd_keys) {
            break text;
        }
    };
    match rng.random_range(0..100) {
        0..5 => slips::mistype(&text, rng),
        5 if rng.random_bool(0.3) => slips::deepen(&text, rng),
        _ => text,
    }
}

/// The JSON pointers of a schema and of those that give its members their shape.
fn collect_nodes(schema: &Value, at: String, places: &mut Vec<String>) {
    if !schema.is_object() {
        return;
    }
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        collect_nodes(property, format!("{at}/properties/{}", name.replace('~', "~0").replace('/', "~1")), places);
    }
    for keyword in ["items", "additionalProperties"] {
        collect_nodes(&schema[keyword], format!("{at}/{keyword}"), places);
    }
    places.push(at);
}
