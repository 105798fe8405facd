use crdfix_cel::{self as cel, Exactness};
use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability;
use crdfix_release::Capability::{Always, RootTypeWithStatus, Subresources};
use crdfix_schema::edit::{push, take};
use crdfix_schema::keywords::{ADDITIONAL, JUNCTORS, PRESERVE, VALIDATIONS};
use crdfix_schema::merge::{absorb, absorb_all_of};
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, Triggers, entries, fields, ptr};
use serde_json::{Value, json};

use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule, quoted};
use crate::rules::shared::as_cel_rule;

pub const RULE: Rule = Rule {
    name: "legacy-root",
    summary: "Strips the root keywords that cannot stand beside the status subresource",
    releases: "1.11 (OpenShift 3.11) allows three keywords; later releases refuse junctors and a few more",
    errors: &[
        "must only have \"properties\", \"required\" or \"description\" at the root if the status subresource is enabled",
        "fields are allowed at the root of the schema if the status subresource is enabled",
    ],
    details: "With the status subresource, 1.11 allows only `properties`, `required` and `description` at the root, so \
        `type: object` goes, which changes nothing. No release allows a junctor there. `allOf` is merged into the root, \
        and a junctor about one property moves into it. Any other becomes a CEL rule from 1.25, or is given up. The \
        subresource always stays.",
    example: Example::crd(
        "--target openshift-3.11",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  version: v1\n  subresources: {status: {}}\n  validation:\n    openAPIV3Schema:\n      type: object\n      required: [spec]\n",
    ),
    checks: &[Check::Node(Phase::Placement, Triggers::ROOT, check)],
};

/// The capability with which a keyword may stand at the root, if it ever may.
fn allowed_with(keyword: &str) -> Option<Capability> {
    match keyword {
        "properties" | "required" | "description" | PRESERVE | VALIDATIONS => Some(Always),
        "type" | "format" | "title" | "maximum" | "exclusiveMaximum" | "minimum" | "exclusiveMinimum" | "maxLength"
        | "minLength" | "pattern" | "maxItems" | "minItems" | "uniqueItems" | "multipleOf" | "items"
        | "externalDocs" | "example" => Some(RootTypeWithStatus),
        _ => None,
    }
}

fn check<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    let target = context.target.part(Subresources, true);
    if !node.position.with_status || !target.any(Subresources) {
        return;
    }
    if let Some(name) = node.text("type").filter(|name| *name != "object") {
        return faults
            .rejects(ptr!["type"], format!("the root cannot have the type {}", quoted(name)))
            .help("write `type: object`");
    }
    let is_decoded =
        |keyword: &str| fields::find(fields::KEYWORDS, keyword).is_some_and(|field| target.any(field.needs));
    let is_refused = |keyword: &&String| {
        (node.has_nonzero(keyword) || node[keyword].is_array() || node[keyword].is_object())
            && is_decoded(keyword)
            && !allowed_with(keyword).is_some_and(|needs| target.all(needs))
    };
    let refused: Vec<_> = entries(node).map(|(keyword, _)| keyword).filter(is_refused).collect();
    // Reworking a junctor touches other keywords, so it goes first and alone.
    let junctor = refused.iter().position(|keyword| JUNCTORS.contains(&keyword.as_str()) && node.has_nonzero(keyword));
    for &keyword in junctor.map_or(&refused[..], |index| &refused[index..=index]) {
        let fault = faults
            .rejects(ptr![keyword], format!("`{keyword}` cannot stand at the root beside the status subresource"));
        let fault = fault.on(allowed_with(keyword).map_or(target, |needs| target.part(needs, false)));
        if junctor.is_some() {
            return fault.offer_lazily(move || rework_junctor(node, keyword, context));
        }
        let checks_objects = match keyword.as_str() {
            // Every resource has an apiVersion, a kind and metadata.
            "minProperties" => node.count(keyword) > Some(3),
            ADDITIONAL => node[keyword] != true,
            "enum" | "default" | "maxProperties" => node.has_nonzero(keyword),
            _ => false,
        };
        fault.remove(if checks_objects { Looser } else { Same });
    }
}

fn rework_junctor(node: &Node, junctor: &str, context: &Context) -> Fix {
    let mut schema = node.value.clone();
    if junctor == "allOf" {
        absorb_all_of(&mut schema, context.null_test(), |_, _| true);
        if schema != *node.value {
            return Fix::rewriting(Same, "merged it into the root", node, &schema);
        }
    }
    take(&mut schema, junctor);
    if let Some(moved) = about_one_property(node, junctor) {
        absorb(&mut schema, &moved, context.null_test());
        return Fix::rewriting(Same, "moved it into the property that it is about", node, &schema);
    }
    let rule =
        cel::from_schema(&json!({junctor: node[junctor]}), node, Exactness::Everything).map(|rule| rule.to_string());
    let message = format!("must satisfy the `{junctor}` of the schema");
    match rule.and_then(|rule| as_cel_rule(&rule, &message, &schema, &node.position, context)) {
        Some(rule) => {
            push(&mut schema, VALIDATIONS, rule);
            Fix::rewriting(Same, "kept it as a CEL rule", node, &schema)
        }
        None => Fix::rewriting(Looser, "removed it", node, &schema),
    }
}

/// The same check as part of one property, if every branch is about that property alone.
fn about_one_property(root: &Value, junctor: &str) -> Option<Value> {
    let branches = root[junctor].as_array().map_or(std::slice::from_ref(&root[junctor]), Vec::as_slice);
    let (name, _) = branches.first()?.members("properties").next()?;
    let is_about_it = |branch: &Value| {
        entries(branch).all(|(keyword, value)| match keyword.as_str() {
            "properties" => entries(value).all(|(other, _)| other == name),
            "required" => branch.strings(keyword).all(|other| other == name),
            _ => keyword == "type" && Types::declared(branch) == Types::OBJECT,
        })
    };
    // A null skips the junctors of its own field.
    if junctor == "allOf"
        || name == "metadata"
        || root["properties"][name].flag("nullable")
        || !branches.iter().all(is_about_it)
    {
        return None;
    }
    let mut inner: Vec<_> =
        branches.iter().map(|branch| branch["properties"].get(name).cloned().unwrap_or(json!({}))).collect();
    let passing_without = branches.iter().filter(|branch| !branch.has_nonzero("required")).count();
    let (is_optional, inner) = match junctor {
        "anyOf" => (passing_without > 0, inner.into()),
        "oneOf" => (passing_without == 1, inner.into()),
        _ => (passing_without == 0, inner.pop()?),
    };
    Some(
        json!({"properties": {name: {junctor: inner}}, "required": if is_optional { json!([]) } else { json!([name]) }}),
    )
}
