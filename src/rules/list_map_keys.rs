use std::collections::HashSet;

use super::support::*;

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
    checks: &[Check::Node(Stage::Structure, Traits::of(&[LIST_MAP_KEYS]), check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.target.any(StrictListTypes) || node[LIST_TYPE] != "map" {
        return;
    }
    let items = &node["items"];
    let mut settled: HashSet<_> = items.strings("required").collect();
    let mut required = Vec::new();
    for key in node.strings(LIST_MAP_KEYS).filter(|key| settled.insert(key)) {
        let Some(field) = items["properties"].schema(key).filter(|field| !field.has("default")) else { continue };
        let (at, name) = (ptr!["items", "properties", key], quoted(key));
        let fault = faults.rejects(at.clone(), format!("the list-map key {name} is neither required nor defaulted"));
        let fault = fault.on(context.target.part(StrictListTypes, true));
        if let Some(text) = context.options.key_defaults.get(key).filter(|_| context.api == Api::V1) {
            let is_text = field["type"] == "string" && !field.flag(INT_OR_STRING);
            let default = serde_json::from_str(text)
                .ok()
                .filter(|parsed: &Value| !is_text && !parsed.is_null())
                .unwrap_or_else(|| json!(text));
            if validate::Validator::default().check(field, &default).is_err() {
                fault.help(format!(
                    "--key-default gives it {default}, which its schema refuses; pass a value that it accepts"
                ));
                continue;
            }
            let action = format!("set the default {default}, which is now filled in");
            fault.requested().repair(Stricter, action, [set(at.at("default"), default)]);
        } else if !context.allows(Stricter) && context.allows(Looser) {
            return fault.retyping().repair(
                Looser,
                "made it a plain list",
                [remove(ptr![LIST_TYPE]), remove(ptr![LIST_MAP_KEYS])],
            );
        } else {
            let example = if key == "protocol" { "TCP" } else { "VALUE" };
            let hint = format!("in v1, --key-default {}={example} leaves it optional", key.escape_debug());
            fault.repair(Stricter, format!("added it to `required`, so resources must now spell it out; {hint}"), []);
            required.push(json!(key));
        }
    }
    if !required.is_empty() {
        faults.follow_up(append(items, &ptr!["items"], "required", required));
    }
}
