use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::{ChildPointer, Crd, Node, ReadFields, Triggers, each_schema, has_references, ptr};

use serde_json::json;

use crate::limits;
use crate::rule::patch::{append, relocate, remove};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};
use expansion::{Depth, Expansion, Overflow};

mod expansion;

pub const RULE: Rule = Rule {
    name: "references",
    summary: "Inlines `$ref`, from the schema itself or from `--openapi`",
    releases: "all",
    errors: &["$ref is not supported", "definitions is not supported"],
    details: "A reference may point anywhere in its schema, name the `$id` or `$anchor` of a definition, or point \
        into the document given with `--openapi`, such as the output of `kubectl get --raw /openapi/v2`. `$dynamicRef` counts as `$ref`. Nothing is ever fetched. A cycle is unrolled `--ref-depth` times, or \
        less often if the CRD would get too large. Below the cut, data is kept but not checked. An inlined object \
        without properties keeps all its fields. A name that is missing from the schema's own definitions allows any \
        value, which is looser; any other reference that leads nowhere is an error.",
    example: Example::crd(
        "--target 1.15",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  version: v1\n  validation:\n    openAPIV3Schema:\n      properties:\n        spec:\n          $ref: '#/definitions/label'\n      definitions:\n        label:\n          type: string\n          maxLength: 63 # a DNS label\n",
    ),
    checks: &[
        Check::Crd(Phase::References, respell_dynamic),
        Check::Crd(Phase::References, inline),
        Check::Node(Phase::Restrictions, Triggers::of(&["definitions"]), remove_definitions),
    ],
};

/// Within one document, a dynamic reference leads where a plain one does.
fn respell_dynamic(crd: Crd, context: &Context, faults: &mut Faults) {
    for root in crd.roots().iter().filter(|_| context.uses_json_schema()) {
        each_schema(root.schema, &root.pointer, &mut |schema, at| {
            let Some(keyword) = ["$dynamicRef", "$recursiveRef"].into_iter().find(|key| schema.text(key).is_some())
            else {
                return;
            };
            let patch = match schema.has("$ref") {
                true => [remove(at.at(keyword))]
                    .into_iter()
                    .chain(append(schema, at, "allOf", vec![json!({"$ref": schema[keyword]})]))
                    .collect(),
                false => vec![relocate(at.at(keyword), at.at("$ref"))],
            };
            let fault = faults.drops(at.at(keyword), format!("there is no `{keyword}`"));
            fault.fix(context.honouring(Stricter), "read it as `$ref`", patch);
            fault.remove(Looser);
        });
    }
}

fn inline(crd: Crd, context: &Context, faults: &mut Faults) {
    let mut roots = crd.roots();
    roots.retain(|root| has_references(root.schema));
    if roots.is_empty() {
        return;
    }
    let mut allowed = Depth { unrolls: context.options.ref_depth.min(limits::NESTING), nesting: usize::MAX };
    let overflow = loop {
        // Counting down one by one from a depth far beyond what fits would take long.
        let less = |depth: usize| (depth - 1).min(depth * 3 / 4 + 1);
        allowed = match Expansion::run(crd, &roots, context, allowed) {
            Ok(found) => return *faults = found,
            Err(Overflow::Cycles) if allowed.unrolls > 0 => Depth { unrolls: less(allowed.unrolls), ..allowed },
            // Definitions that all refer to each other multiply without any of them repeating.
            Err(Overflow::Cycles) if allowed.nesting > 1 => Depth { nesting: less(allowed.nesting.min(16)), ..allowed },
            Err(Overflow::Nesting) if allowed.unrolls > 0 => Depth { unrolls: less(allowed.unrolls), ..allowed },
            Err(overflow) => break overflow,
        };
    };
    let mut first = None;
    each_schema(roots[0].schema, &roots[0].pointer, &mut |schema, at| {
        first = first.take().or_else(|| schema.has("$ref").then(|| at.at("$ref")))
    });
    let problem = match overflow {
        Overflow::Size | Overflow::Cycles => {
            format!("the references expand to more than {} MiB, the limit", limits::REF_BYTES >> 20)
        }
        Overflow::Paths => {
            format!("the references expand to more than {} MiB of field paths, the limit", limits::PATH_BYTES >> 20)
        }
        Overflow::Nesting => format!("the references nest more than {} levels deep, the limit", limits::NESTING),
    };
    let help = format!("replace the largest with {{type: object, {PRESERVE}: true}}");
    faults.rejects(first.unwrap_or_default(), problem).help(help);
}

fn remove_definitions(node: &Node, _: &Context, faults: &mut Faults) {
    if node.has_members("definitions") && !has_references(node) {
        faults.rejects(ptr!["definitions"], "`definitions` is not supported").remove(Same);
    }
}
