use crdfix_interface::Effect::Same;
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::{ChildPointer, Crd, Node, ReadFields, Triggers, each_schema, has_references, ptr};

use crate::limits;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule};
use expansion::{Depth, Expansion, Overflow};

mod expansion;

pub const RULE: Rule = Rule {
    name: "references",
    summary: "Inlines `$ref`, from the schema itself or from `--openapi`",
    releases: "all",
    errors: &["$ref is not supported", "definitions is not supported"],
    details: "A reference may point anywhere in its schema, name the `$id` or `$anchor` of a definition, or point \
        into the document given with `--openapi`, such as the output of `kubectl get --raw /openapi/v2`. Nothing is ever fetched. A cycle is unrolled `--ref-depth` times, or \
        less often if the CRD would get too large. Below the cut, data is kept but not checked. An inlined object \
        without properties keeps all its fields. A name that is missing from the schema's own definitions allows any \
        value, which is looser; any other reference that leads nowhere is an error.",
    example: Example::crd(
        "--target 1.15",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  version: v1\n  validation:\n    openAPIV3Schema:\n      properties:\n        spec:\n          $ref: '#/definitions/label'\n      definitions:\n        label:\n          type: string\n          maxLength: 63 # a DNS label\n",
    ),
    checks: &[
        Check::Crd(Phase::References, inline),
        Check::Node(Phase::Restrictions, Triggers::of(&["definitions"]), remove_definitions),
    ],
};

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
