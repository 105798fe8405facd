use std::collections::HashSet;

use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_release::Capability::{SetsOfObjects, StrictListTypes};
use crdfix_schema::keywords::{INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE};
use crdfix_schema::{Node, ReadFields, Triggers, ptr};

use crate::rule::{Check, Context, Example, Faults, Lapse, Phase, Rule};
use crate::rules::shared::plain_list;

pub const RULE: Rule = Rule {
    name: "list-types",
    summary: "Makes list and map types fit the schemas that they stand on",
    releases: "1.16 and later; `nullable` is refused from 1.18",
    errors: &[
        "must be array if x-kubernetes-list-type is specified",
        "must be object if x-kubernetes-map-type is specified",
        "must be atomic as item of a list with x-kubernetes-list-type=set",
        "entries must all be names of item properties",
        "cannot be nullable",
    ],
    details: "A list or map type on the wrong kind of node is removed. The objects and lists in a set are marked atomic; \
        1.16 refuses every set of objects, so there the list type goes. A list-map whose keys are not scalar fields of \
        its items becomes a plain list. Keys and items lose `nullable`, which is stricter.",
    example: Example::field(
        "--target 1.34",
        "type: array\nx-kubernetes-list-type: set\nitems:\n  type: object\n  properties:\n    name: {type: string}\n",
    ),
    checks: &[
        Check::Node(Phase::Placement, Triggers::of(&[MAP_TYPE]), check_map_type),
        Check::Node(Phase::Placement, Triggers::of(&[LIST_TYPE, LIST_MAP_KEYS]), check_list_type),
    ],
};

/// Checks a type extension by itself, and returns its value if that is in order.
fn valid<'a>(node: &'a Node, key: &str, holder: &str, known: &[&str], faults: &mut Faults) -> Option<&'a str> {
    let written = node[key].as_str()?;
    if node["type"] != holder {
        faults.rejects(ptr![key], format!("`{key}` needs `type: {holder}`")).remove(Same);
    } else if !known.contains(&written) {
        let fault = faults.rejects(ptr![key], format!("`{key}` must be one of {}", known.join(", ")));
        match known.iter().find(|known| known.eq_ignore_ascii_case(written)) {
            Some(meant) => fault.write(Same, *meant),
            None => fault.remove(Same),
        }
    }
    Some(written).filter(|_| faults.is_empty())
}

fn check_map_type(node: &Node, _: &Context, faults: &mut Faults) {
    valid(node, MAP_TYPE, "object", &["atomic", "granular"], faults);
}

fn check_list_type(node: &Node, context: &Context, faults: &mut Faults) {
    let list_type = valid(node, LIST_TYPE, "array", &["atomic", "set", "map"], faults);
    match (list_type, node.has_nonzero(LIST_MAP_KEYS)) {
        _ if !faults.is_empty() => {}
        (Some("map"), false) => faults.rejects(ptr![LIST_TYPE], "a list-map needs keys").offer(plain_list(node, Same)),
        (Some("map"), true) => check_keys(node, faults),
        (_, true) => faults.rejects(ptr![LIST_MAP_KEYS], "only a list-map can have keys").remove(Same),
        (Some("set"), _) => check_set(node, context, faults),
        _ => {}
    }
    if faults.is_empty()
        && matches!(list_type, Some("set" | "map"))
        && context.target.any(StrictListTypes)
        && !context.forgives(Lapse::LooseListItems)
    {
        check_nullable(node, context, faults);
    }
}

fn check_keys(node: &Node, faults: &mut Faults) {
    let items = &node["items"];
    if !items.has_nonzero("type") && items.has_members("properties") && !items.flag(INT_OR_STRING) {
        return faults.rejects(ptr!["items", "type"], "the items of a list-map must be objects").write(Same, "object");
    }
    let is_scalar = |key: &str| {
        items["properties"].schema(key).is_some_and(|field| !matches!(field.text("type"), Some("object" | "array")))
    };
    // Leaving out one key of several would make distinct items duplicates.
    if items["type"] != "object"
        || !node.list(LIST_MAP_KEYS).iter().all(|key| is_scalar(key.as_str().unwrap_or_default()))
    {
        return faults
            .rejects(ptr![LIST_MAP_KEYS], "each key must be a scalar field of the items")
            .offer(plain_list(node, Looser));
    }
    let mut seen = HashSet::new();
    let repeats: Vec<_> = node.list(LIST_MAP_KEYS).iter().enumerate().filter(|(_, key)| !seen.insert(*key)).collect();
    repeats
        .into_iter()
        .rev()
        .for_each(|(index, _)| faults.rejects(ptr![LIST_MAP_KEYS, index], "this key is listed twice").remove(Same));
}

fn check_set(node: &Node, context: &Context, faults: &mut Faults) {
    let items = &node["items"];
    match items.text("type") {
        _ if context.forgives(Lapse::GranularSet) => {}
        Some("object") if !context.target.all(SetsOfObjects) => {
            let fault = faults
                .rejects(ptr![LIST_TYPE], "a set cannot hold objects")
                .on(context.target.part(SetsOfObjects, false));
            fault.offer(plain_list(node, Looser));
        }
        Some("object") if items[MAP_TYPE] != "atomic" => {
            faults.rejects(ptr!["items", MAP_TYPE], "the objects in a set must be atomic").write(Same, "atomic")
        }
        Some("array") if items.text(LIST_TYPE).is_some_and(|inner| inner != "atomic") => {
            faults.rejects(ptr!["items", LIST_TYPE], "the lists in a set must be atomic").write(Looser, "atomic");
        }
        _ => {}
    }
}

fn check_nullable(node: &Node, context: &Context, faults: &mut Faults) {
    let keys = node.strings(LIST_MAP_KEYS).filter(|key| node["items"]["properties"][key].flag("nullable"));
    let own = node["items"].flag("nullable").then(|| ptr!["items", "nullable"]);
    for at in own.into_iter().chain(keys.map(|key| ptr!["items", "properties", key, "nullable"])) {
        let fault = faults
            .rejects(at, "the items and keys of a set or list-map cannot be nullable")
            .on(context.target.part(StrictListTypes, true));
        fault.remove(Stricter);
        fault.offer(plain_list(node, Looser));
    }
}
