//! What goes unchecked in a CRD whose template actions have been replaced by placeholders.

use crdfix_repair::PLACEHOLDER;
use crdfix_repair::rules::API_VERSION_RULE;
use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING, JUNCTORS, PRESERVE, VALIDATIONS};
use json_patch::jsonptr::Pointer;

use super::{Form, Outline, placed};
use crate::{Finding, Severity};

pub const RULE: (&str, &str) =
    ("helm-template", "An action of a Helm template hides a value, or stands in the way of a repair");

/// A conversion moves these whole, or not at all.
const OPAQUE: [&str; 9] = [
    "clientConfig",
    "webhookClientConfig",
    "conversionReviewVersions",
    "names",
    "enum",
    "required",
    "default",
    "example",
    VALIDATIONS,
];
/// It must look inside these, and inside their members.
const HOLDERS: [&str; 3] = ["properties", "versions", "additionalPrinterColumns"];
/// It must know these.
const PARTS: [&str; 18] = [
    "preserveUnknownFields",
    "storage",
    "type",
    "nullable",
    "$ref",
    PRESERVE,
    EMBEDDED,
    INT_OR_STRING,
    "spec",
    "validation",
    "schema",
    "openAPIV3Schema",
    "items",
    ADDITIONAL,
    "subresources",
    "conversion",
    "webhook",
    "strategy",
];

struct Use<'a, Node> {
    node: Node,
    placeholder: &'a str,
    /// Whether it stands outside `spec`, or in a description.
    is_minor: bool,
    hinders_conversion: bool,
}

fn placeholder_in(text: &str) -> Option<&str> {
    let rest = &text[text.find(PLACEHOLDER)?..];
    Some(&rest[..=PLACEHOLDER.len() + rest[PLACEHOLDER.len()..].find(|letter: char| !letter.is_ascii_digit())?])
}

/// `keys` leads to the node; a member of a list has an empty one.
fn collect<'a, Node: Outline<'a>>(node: Node, keys: &mut Vec<&'a str>, uses: &mut Vec<Use<'a, Node>>) {
    for (key, child) in node.entries() {
        let text = if let Form::Text(text) = child.form() { text } else { "" };
        if let Some(placeholder) = placeholder_in(key).or(placeholder_in(text)) {
            let is_holder = |key: &&str| HOLDERS.contains(key) || JUNCTORS.contains(key);
            let is_outside = keys.first().is_some_and(|top| *top != "spec");
            let is_opaque = keys.windows(2).any(|pair| OPAQUE.contains(&pair[1]) && pair[0] != "properties");
            let hides_parts = key.contains(PLACEHOLDER)
                || PARTS.contains(&key)
                || is_holder(&key)
                || keys.last().is_some_and(is_holder);
            let is_minor = is_outside || (key == "description" && !hides_parts);
            uses.push(Use {
                node: child,
                placeholder,
                is_minor,
                hinders_conversion: hides_parts && !is_outside && !is_opaque,
            });
        }
        keys.push(key);
        collect(child, keys, uses);
        keys.pop();
    }
}

/// `found` holds what the rules have said of the CRD.
pub(super) fn findings<'a>(crd: impl Outline<'a>, found: &[Finding]) -> Vec<Finding> {
    let is_converted = found.iter().any(|finding| finding.rule == API_VERSION_RULE && finding.effect.is_some());
    let mut uses = Vec::new();
    collect(crd, &mut Vec::new(), &mut uses);
    let finding = |Use { node, placeholder, is_minor, hinders_conversion }| {
        let finding = if is_converted && hinders_conversion {
            let problem = format!("the CRD must be converted, and so must whatever `{placeholder}` writes");
            Finding::about_crd(RULE.0, Severity::Error, problem)
                .with_remedy("write it out here, or use crdfix as a post-renderer")
        } else {
            let problem = format!("what depends on `{placeholder}` is not checked");
            let finding =
                Finding::about_crd(RULE.0, if is_minor { Severity::Info } else { Severity::Warning }, problem);
            finding.with_remedy("`helm template CHART | crdfix --check` sees all of it").unchecked()
        };
        placed(finding, crd, node, Pointer::root())
    };
    uses.into_iter().map(finding).collect()
}
