use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::BareMetadata;
use crdfix_schema::keywords::{ANNOTATIONS, EMBEDDED, INT_OR_STRING, MAP_TYPE, PRESERVE};
use crdfix_schema::{ChildPointer, Meta, Node, ReadFields, Triggers, entries, ptr};

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "resource-fields",
    summary: "Fits `metadata`, `kind`, `apiVersion` and embedded resources to what Kubernetes makes of them",
    releases: "structural schemas, from 1.15",
    errors: &[
        "must not specify anything other than name and generateName, but metadata is implicitly specified",
        "must be object if x-kubernetes-embedded-resource is true",
        "must not be used inside of resource meta",
    ],
    details: "The root's `metadata` may only have a type and the properties `name` and `generateName`; the rest is \
        removed, and the server still checks and stores all metadata. `kind` and `apiVersion` are strings. An embedded \
        resource is an object with properties, or one that keeps unknown fields.",
    example: Example::crd(
        "--target 1.34 --only resource-fields",
        "spec:\n  versions:\n  - name: v1\n    schema:\n      openAPIV3Schema:\n        properties:\n          metadata:\n            description: Standard metadata.\n",
    ),
    checks: &[
        Check::Node(Phase::ResourceFields, Triggers::of(&[EMBEDDED]), check_embedded),
        Check::Node(Phase::ResourceFields, Triggers::ROOT.or(Triggers::of(&[EMBEDDED])), check_types),
        Check::Node(Phase::ResourceFields, Triggers::ROOT, check_root_metadata),
    ],
};

fn check_embedded(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.is_structural || !node.flag(EMBEDDED) || node.position.in_junctor {
        return;
    }
    if node.position.meta != Meta::Outside {
        faults
            .rejects(ptr![EMBEDDED], "an embedded resource cannot lie in the metadata of a resource")
            .offer(Fix::removing(Looser, ptr![EMBEDDED]).retyping());
    } else if node.flag(INT_OR_STRING) || node.text("type").is_some_and(|name| name != "object") {
        faults.rejects(ptr![EMBEDDED], "only an object can be an embedded resource").remove(Same);
    } else if !node.has_nonzero("type") {
        faults.rejects(ptr!["type"], "an embedded resource needs `type: object`").write(Same, "object");
    } else if !node.has_members("properties") && !node.flag(PRESERVE) {
        let fault = faults.rejects(ptr![EMBEDDED], "an embedded resource needs properties");
        fault.fix(Looser, "made it keep unknown fields", [set(ptr![PRESERVE], true)]);
    }
}

fn check_types(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.is_structural || node.position.in_junctor || !(node.position.is_root() || node.flag(EMBEDDED)) {
        return;
    }
    for (name, wanted) in [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")] {
        if let Some(field) = node["properties"].schema(name).filter(|field| field["type"] != wanted) {
            let effect = if field.has_nonzero("type") { Looser } else { Same };
            faults
                .rejects(ptr!["properties", name, "type"], format!("a resource's `{name}` must have `type: {wanted}`"))
                .write(effect, wanted);
        }
    }
}

fn check_root_metadata(node: &Node, context: &Context, faults: &mut Faults) {
    let Some(metadata) = node["properties"].schema("metadata").filter(|_| context.is_structural) else { return };
    let at = ptr!["properties", "metadata"];
    let is_allowed = |name: &str| matches!(name, "name" | "generateName");
    let mut refused = Vec::new();
    for (keyword, value) in entries(metadata).filter(|(keyword, _)| metadata.is_in_structure(keyword)) {
        match keyword.as_str() {
            "type" | "default" => {}
            "example" | "externalDocs" if !context.target.any(BareMetadata) => {}
            "properties" if entries(value).any(|(name, _)| is_allowed(name)) => {
                refused.extend(
                    entries(value)
                        .filter(|(name, _)| !is_allowed(name))
                        .map(|(name, _)| (at.at(keyword).at(name), Looser)),
                );
            }
            _ if ANNOTATIONS.contains(&keyword.as_str())
                || matches!(keyword.as_str(), "nullable" | PRESERVE | MAP_TYPE) =>
            {
                refused.push((at.at(keyword), Same))
            }
            _ => refused.push((at.at(keyword), if metadata.has_nonzero(keyword) { Looser } else { Same })),
        }
    }
    for (place, effect) in refused {
        faults.rejects(place, "the root's `metadata` may only describe `name` and `generateName`").remove(effect);
    }
}
