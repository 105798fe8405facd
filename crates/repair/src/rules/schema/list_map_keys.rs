use std::collections::HashSet;

use crdfix_compare::{Trail, schema_at};
use crdfix_interface::Effect::{Looser, Stricter};
use crdfix_release::Capability::StrictListTypes;
use crdfix_resource::defaults::passes_keywords;
use crdfix_schema::keywords::{INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE};
use crdfix_schema::{Api, ChildPointer, Crd, Node, ReadFields, Triggers, each_schema, entries, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::rule::patch::{append_one, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Lapse, Phase, Rule, quoted};
use crate::rules::shared::plain_list;

pub const RULE: Rule = Rule {
    name: "list-map-keys",
    summary: "Makes each key of a list-map required, or gives it a default",
    releases: "1.18 and later",
    errors: &["this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property"],
    details: "The key is added to the items' `required`, so resources must now spell it out, and a stored one without it refuses every update. `--key-default \
        protocol=TCP` gives it a default instead and leaves it optional; that needs v1, so a v1beta1 CRD is converted \
        where the target has v1. If stricter repairs are not allowed, the list becomes a plain list.\n\n\
        Where `--installed` or `--resources` shows that requiring it could harm, the key gets the default that Kubernetes' \
        own types have: `TCP` for the `protocol` of a port, and an empty `name` in a reference. If the installed CRD has \
        such a key too, a server forgives it, and nothing is changed.",
    example: Example::field(
        "--target 1.18",
        "type: array\nx-kubernetes-list-type: map\nx-kubernetes-list-map-keys: [port, protocol]\nitems:\n  type: object\n  required:\n  - port\n  properties:\n    port: {type: integer}\n    protocol: {type: string}\n",
    ),
    checks: &[Check::NeedsV1(gets_a_default), Check::Node(Phase::ListKeys, Triggers::of(&[LIST_MAP_KEYS]), check)],
};

/// The default that Kubernetes' own types give the key of such a list: a port's, or that of a reference by name.
fn known_default(list: &Value, key: &str) -> Option<&'static str> {
    let fields = &list["items"]["properties"];
    let has_port = list.strings(LIST_MAP_KEYS).any(|other| matches!(other, "port" | "containerPort"));
    match key {
        _ if fields[key]["type"] != "string" => None,
        "protocol" if has_port => Some("TCP"),
        "name" if entries(fields).count() == 1 => Some(""),
        _ => None,
    }
}

fn is_required(list: &Value, key: &str) -> bool {
    list["items"].strings("required").any(|name| name == key)
}

/// The default for a key of the list at this place, if stored resources may lack it.
fn sparing_default(list: &Value, at: &PointerBuf, key: &str, context: &Context) -> Option<Value> {
    let default = json!(known_default(list, key).filter(|_| context.spares_resources)?);
    let (trail, roots) =
        (Trail::to_schema(at)?, context.installed.map(|installed| installed.crd.roots()).unwrap_or_default());
    let is_in_all = !roots.is_empty()
        && roots.iter().all(|root| schema_at(root.schema, &trail).is_some_and(|old| is_required(old, key)));
    (!is_in_all && passes_keywords(&list["items"]["properties"][key], &default, context.target)).then_some(default)
}

fn gets_a_default(crd: Crd, context: &Context) -> bool {
    let (asked, mut gets_one) = (&context.options.key_defaults, false);
    let spares = context.spares_resources && !context.forgives(Lapse::LooseListItems);
    for root in crd.roots().iter().filter(|_| context.target.any(StrictListTypes) && (spares || !asked.is_empty())) {
        each_schema(root.schema, &root.pointer, &mut |list, at| {
            let has_one =
                |key| asked.contains_key(key) || (spares && sparing_default(list, at, key, context).is_some());
            gets_one |= list.strings(LIST_MAP_KEYS).any(|key| !is_required(list, key) && has_one(key));
        });
    }
    gets_one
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
        let asked = context.options.key_defaults.get(key).filter(|_| context.api == Api::V1);
        if asked.is_none() && context.forgives(Lapse::LooseListItems) {
            continue;
        }
        let (at, name) = (ptr!["items", "properties", key], quoted(key));
        let fault = faults.rejects(at.clone(), format!("the list-map key {name} is neither required nor defaulted"));
        let fault = fault.on(context.target.part(StrictListTypes, true));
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
        let known = sparing_default(node, &node.trail.pointer(), key, context).filter(|_| context.api == Api::V1);
        if let Some(default) = &known {
            let action = format!("set the default {default}, as Kubernetes does, so that stored resources may lack it");
            fault.fix(Stricter, action, [set(at.at("default"), default.clone())]);
        }
        let example = if key == "protocol" { "TCP" } else { "VALUE" };
        let hint = format!("in v1, --key-default {}={example} leaves it optional", key.escape_debug());
        let action = format!("added it to `required`, so stored resources without it will refuse every update; {hint}");
        fault.fix(Stricter, action, [append_one(ptr!["items", "required"], has_required, json!(key))]);
        has_required |= asked.is_none() && known.is_none();
        fault.offer(plain_list(node, Looser));
    }
}
