use crdfix_interface::Effect::{Looser, Lossy, Same};
use crdfix_release::Capability::{Pruning, ServesV1, ServesV1beta1};
use crdfix_release::Release;
use crdfix_schema::keywords::{ADDITIONAL, INT_OR_STRING, PRESERVE};
use crdfix_schema::{Api, Crd, KIND, Meta, Node, ReadFields, Triggers, ptr};

use crate::rule::patch::{keep_fields, remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Harm, Phase, Problem, Rule};

mod across_versions;
mod layout;
mod nulls;
mod unpruned;

pub const RULE: Rule = Rule {
    name: "api-version",
    summary: "Converts between v1beta1 and v1, and keeps unknown fields on the way up",
    releases: "v1beta1 is served up to 1.21, v1 from 1.16",
    errors: &[
        "no matches for kind \"CustomResourceDefinition\" in version \"apiextensions.k8s.io/v1beta1\"",
        "spec.preserveUnknownFields: Invalid value: true: cannot set to true",
        "must be None if spec.preserveUnknownFields is true",
    ],
    details: "The rule converts when the target needs it, when a v1beta1 CRD has defaults and the target has v1, and \
        when a v1beta1 layout stands under a v1 label.\n\n\
        v1beta1 keeps fields that the schema does not declare, and v1 prunes them. So going up, every object gets \
        `x-kubernetes-preserve-unknown-fields: true`, unless you pass `--prune`. A field without a type becomes \
        nullable, so that a null is still stored. One difference comes with v1 itself: \
        from 1.20, a null in a field that is not nullable is dropped, where v1beta1 refused the resource.\n\n\
        Without a webhook, versions prune each other's resources. So a field that is no object gets the mark too if \
        another version declares an object in its place, or, in the storage version, if another does not declare it. A \
        field of the storage version becomes nullable if it is so in another, which is looser.\n\n\
        Before 1.15 nothing is pruned. A check that then meets undeclared fields, such as `maxProperties`, is reported \
        as stricter.\n\n\
        The output gets `preserveUnknownFields: false` only if it has defaults or you pass `--prune`. An update of a \
        CRD that was created as v1beta1 needs it then; otherwise it shows as endless drift in Argo CD.",
    example: Example::crd(
        "--target 1.22",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  version: v1\n  validation:\n    openAPIV3Schema:\n      type: object\n      properties:\n        spec: {type: object}\n",
    ),
    checks: &[
        Check::NeedsV1(|crd, _| crd.any_schema(&|schema| schema.has("default"))),
        Check::Crd(Phase::Survey, unpruned::declare_stricter_checks),
        Check::Crd(Phase::Conversion, relabel),
        Check::Crd(Phase::Conversion, layout::rearrange),
        Check::Crd(Phase::Conversion, switch_pruning),
        Check::Node(Phase::Marks, Triggers::OBJECT.or(Triggers::of(&[ADDITIONAL])), keep_unknown_fields),
        Check::Node(Phase::Marks, Triggers::of(&["properties", "items", ADDITIONAL]), nulls::keep),
        Check::Crd(Phase::AcrossVersions, across_versions::keep_data),
        Check::Crd(Phase::AcrossVersions, state_pruning),
    ],
};

fn relabel(crd: Crd, context: &Context, faults: &mut Faults) {
    let (target, name) = (context.target, context.api.name());
    if !target.all(context.api.served()) {
        let problem = format!("no apiVersion is served by both {} and {}", target.first(), target.last());
        let (last_beta, first_v1) = (Release::newest_with(ServesV1beta1), Release::oldest_with(ServesV1));
        let help = format!(
            "make two outputs, with --target {}..{last_beta} and --target {first_v1}..{}",
            target.first(),
            target.last()
        );
        return faults.needs_change(ptr!["apiVersion"], problem).help(help);
    }
    for (key, exact) in [("kind", KIND), ("apiVersion", name)] {
        if crd.value.text(key).is_some_and(|written| written != exact && written.eq_ignore_ascii_case(exact)) {
            faults.rejects(ptr![key], format!("`{key}` has the wrong letter case")).write(Same, exact);
        }
    }
    if Api::of(crd.value) == Some(context.api) {
        return;
    }
    let (source, at) = (context.source_api, ptr!["apiVersion"]);
    let fault = if target.all(source.served()) {
        faults.needs_change(at.clone(), "v1beta1 cannot have defaults")
    } else {
        faults.rejects(at.clone(), format!("{} is not served", source.name())).on(target.part(source.served(), false))
    };
    let mut fix = Fix::new(Same, format!("converted the CRD to {name}"), [set(at.clone(), name)]);
    if context.source_prunes && !context.prunes {
        let problem = Problem::new(Harm::NeedsChange, at, format!("{} cannot prune", target.part(Pruning, false)));
        fix = fix.also(
            problem,
            Looser,
            "converted it all the same; fields that the schema does not declare are now stored",
        );
    }
    fault.offer(fix);
}

fn switch_pruning(crd: Crd, context: &Context, faults: &mut Faults) {
    if !crd.spec.is_object() {
        return;
    }
    let (at, written) = (ptr!["spec", "preserveUnknownFields"], crd.spec["preserveUnknownFields"].as_bool());
    let keeping = if context.keeps_unknown { ", and marked the objects instead" } else { "" };
    match (context.source_api, context.api, written) {
        (_, Api::V1, Some(true)) if !context.prunes => {}
        (_, Api::V1, _) if !context.prunes => {
            let problem = "the schema is not structural, and need not be since the installed one is not";
            let fix = Fix::writing(Same, at.clone(), true);
            let help = "a cluster that lacks the CRD needs a repair without --installed";
            let fix = fix.warning(ptr!["spec"], "only an update may keep `preserveUnknownFields: true`", help);
            faults.needs_change(at, problem).offer(fix);
        }
        (Api::V1, Api::V1, Some(true)) => {
            faults.rejects(at.clone(), "v1 cannot have `preserveUnknownFields: true`").fix(
                Same,
                format!("removed it{keeping}"),
                [remove(at.clone())],
            );
        }
        (_, Api::V1, Some(true)) => faults.step(at.clone(), "v1 always prunes", [remove(at)]),
        (_, Api::V1beta1, Some(true) | None) if context.prunes && context.source_prunes => {
            faults.step(at.clone(), "v1beta1 prunes only if it says so", [set(at, false)])
        }
        (_, Api::V1beta1, Some(true) | None) if context.prunes => {
            let fault =
                faults.rejects(ptr!["spec", "conversion"], "a conversion webhook needs `preserveUnknownFields: false`");
            fault.fix(Same, format!("set it{keeping}"), [set(at.clone(), false)]);
        }
        _ => {}
    }
    if context.prunes && context.was_unpruned && !context.keeps_unknown && context.options.prune {
        let action = "turned pruning on, as --prune asks; fields that the schema does not declare are now dropped";
        faults.needs_change(ptr!["spec"], "the CRD kept unknown fields").offer(Fix::new(Lossy, action, []).requested());
    }
}

/// The mark on the root alone is not enough: pruning starts again in every declared property.
fn keep_unknown_fields(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.keeps_unknown
        || node.position.in_junctor
        || node.position.meta == Meta::OfRoot
        || node.flag(INT_OR_STRING)
    {
        return;
    }
    if node[ADDITIONAL] == true || !(node.flag(PRESERVE) || node.has(ADDITIONAL)) {
        let patch = keep_fields(node, &ptr![]);
        let action = "marked the object to keep them; --prune leaves this out";
        faults
            .needs_change(ptr![], "fields that the schema does not declare would now be pruned")
            .fix(Same, action, patch);
    }
}

fn state_pruning(crd: Crd, context: &Context, faults: &mut Faults) {
    let is_converted = context.source_api == Api::V1beta1 || !context.source_prunes;
    if context.api != Api::V1 || !context.prunes || !is_converted || !crd.spec.is_object() {
        return;
    }
    let at = ptr!["spec", "preserveUnknownFields"];
    let is_needed = context.options.prune
        || (context.replaces_unpruned() && crd.has_webhook())
        || crd.any_schema(&|schema| schema.has("default"));
    match (is_needed, crd.spec.has("preserveUnknownFields")) {
        (true, false) => faults.step(at.clone(), "an update of the old CRD needs this field", [set(at, false)]),
        (false, true) => faults.step(at.clone(), "this field would show as drift", [remove(at)]),
        _ => {}
    }
}
