use std::collections::HashSet;

use crdfix_interface::Effect::{Looser, Stricter};
use crdfix_interface::Options;
use crdfix_release::Capability::StrictListTypes;
use crdfix_release::Releases;
use crdfix_resource::defaults::passes_keywords;
use crdfix_schema::keywords::{INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE};
use crdfix_schema::{Api, ChildPointer, Crd, Node, ReadFields, Triggers, ptr};
use serde_json::{Value, json};

use crate::rule::patch::{append_one, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule, quoted};
use crate::rules::shared::plain_list;

pub const RULE: Rule = Rule {
    name: "list-map-keys",
    summary: "Makes each key of a list-map required, or gives it a default",
    releases: "1.18 and later",
    errors: &["this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property"],
    details: "The key is added to the items' `required`, so resources must now spell it out. `--key-default \
        protocol=TCP` gives it a default instead and leaves it optional; that needs v1, so a v1beta1 CRD is converted \
        where the target has v1. If stricter repairs are not allowed, the list becomes a plain list.",
    example: Example::field(
        "--target 1.18",
        "type: array\nx-kubernetes-list-type: map\nx-kubernetes-list-map-keys: [port, protocol]\nitems:\n  type: object\n  required:\n  - port\n  properties:\n    port: {type: integer}\n    protocol: {type: string}\n",
    ),
    checks: &[Check::NeedsV1(gets_a_default), Check::Node(Phase::ListKeys, Triggers::of(&[LIST_MAP_KEYS]), check)],
};

fn gets_a_default(crd: Crd, options: &Options, target: Releases) -> bool {
    let has_such_key = |schema: &Value| {
        let is_required = |key| schema["items"].strings("required").any(|name| name == key);
        schema.strings(LIST_MAP_KEYS).any(|key| options.key_defaults.contains_key(key) && !is_required(key))
    };
    !options.key_defaults.is_empty() && target.any(StrictListTypes) && crd.any_schema(&has_such_key)
}

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.target.any(StrictListTypes) || node[LIST_TYPE] != "map" {
        return;
    }
    let items = &node["items"];
    let mut settled: HashSet<_> = items.strings("required").collect();
    let mut has_required = items["required"].is_array();
    for key in node.strings(LIST_MAP_KEYS).filter(|key| settled.insert(key)) {
        let Some(field) = items["properties"].schema(key).filter(|field| !field.has("default")) else { continue };
        let (at, name) = (ptr!["items", "properties", key], quoted(key));
        let fault = faults.rejects(at.clone(), format!("the list-map key {name} is neither required nor defaulted"));
        let fault = fault.on(context.target.part(StrictListTypes, true));
        let asked = context.options.key_defaults.get(key).filter(|_| context.api == Api::V1);
        if let Some(text) = asked {
            let is_text = field["type"] == "string" && !field.flag(INT_OR_STRING);
            let default = serde_json::from_str(text)
                .ok()
                .filter(|parsed: &Value| !is_text && !parsed.is_null())
                .unwrap_or_else(|| json!(text));
            if !passes_keywords(field, &default, context.target) {
                fault.help(format!(
                    "--key-default gives it {default}, which its schema refuses; pass a value that it accepts"
                ));
                continue;
            }
            let action = format!("set the default {default}, which is now filled in");
            fault.offer(Fix::new(Stricter, action, [set(at.at("default"), default)]).requested());
        }
        let example = if key == "protocol" { "TCP" } else { "VALUE" };
        let hint = format!("in v1, --key-default {}={example} leaves it optional", key.escape_debug());
        let action = format!("added it to `required`, so resources must now spell it out; {hint}");
        fault.fix(Stricter, action, [append_one(ptr!["items", "required"], has_required, json!(key))]);
        has_required |= asked.is_none();
        fault.offer(plain_list(node, Looser));
    }
}
