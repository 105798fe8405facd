use crdfix_interface::Effect::Same;
use crdfix_release::Capability::{Pruning, Versions};
use crdfix_schema::keywords::PRESERVE;
use crdfix_schema::{Api, Crd, ReadFields, any_schema, ptr};
use serde_json::{Value, json};

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Fix, Installed, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "updates",
    summary: "Makes the CRD apply over the installed one, and protects stored resources",
    releases: "all, with --installed or --resources",
    errors: &[
        "must appear in spec.versions",
        "was previously a storage version, and must remain in spec.versions",
        "spec.preserveUnknownFields: Invalid value: true: must be false in order to use defaults in the schema",
        "spec.scope: Invalid value: \"Cluster\": field is immutable",
        "spec.names.kind: Invalid value",
    ],
    details: "A version that resources may be stored in stays, with `served: false`. A CRD that dates from v1beta1 gets \
        `preserveUnknownFields: false` if it needs that, and marks that keep what is stored. A change of scope or kind is \
        an error, and so is a stored resource that the output would harm. The author's own breaking changes are warnings.\n\n\
        The other rules leave alone what a server forgives in this update. Skipping this rule turns all of that off. \
        The manual's page on upgrades has the details.",
    example: Example {
        installed: "spec:\n  versions:\n  - {name: v1beta1, served: true, storage: true}\n",
        ..Example::crd(
            "--target 1.34 --only updates",
            "spec:\n  versions:\n  - name: v1\n    served: true\n    storage: true\n",
        )
    },
    checks: &[
        Check::Crd(Phase::Settings, check_identity),
        Check::Crd(Phase::Settings, keep_stored_versions),
        Check::Crd(Phase::Publication, state_pruning),
    ],
};

fn check_identity(crd: Crd, context: &Context, faults: &mut Faults) {
    let Some(installed) = context.installed else { return };
    let scope = |crd: Crd<'_>| crd.spec.text("scope").unwrap_or("Namespaced").to_owned();
    let kind = |crd: Crd<'_>| crd.spec["names"].text("kind").unwrap_or_default().to_owned();
    let (old_scope, old_kind) = (scope(installed.crd), kind(installed.crd));
    let help = |old: &str| {
        format!(
            "write {} again, or use another plural. Otherwise save the resources, delete the CRD, which deletes them, and \
            create both anew",
            quoted(old)
        )
    };
    // A wrong letter case is for the rule `names` to correct.
    if !scope(crd).eq_ignore_ascii_case(&old_scope) {
        faults.rejects(ptr!["spec", "scope"], "the scope of an installed CRD cannot change").help(help(&old_scope));
    }
    if kind(crd) != old_kind {
        faults
            .rejects(ptr!["spec", "names", "kind"], "the kind of an installed CRD cannot change")
            .help(help(&old_kind));
    }
}

/// Stored resources are read by this schema, so it must keep their fields and fill in the same defaults.
fn schema_for_storage(name: &str, installed: &Installed<'_>, context: &Context) -> Value {
    match installed.crd.schema_of(name) {
        old if context.api == Api::V1 && any_schema(old, &|schema| schema.has("default")) => old.clone(),
        _ if context.prunes => json!({"type": "object", PRESERVE: true}),
        _ => json!({"type": "object"}),
    }
}

fn keep_stored_versions(crd: Crd, context: &Context, faults: &mut Faults) {
    let Some(installed) = context.installed else { return };
    let is_listed = |name: &&str| crd.spec["version"] == *name || crd.versions().iter().any(|it| it["name"] == *name);
    let Some(name) = installed.stored_versions().into_iter().find(|name| !is_listed(name)) else { return };
    let at = if crd.versions().is_empty() { ptr!["spec", "version"] } else { ptr!["spec", "versions"] };
    let fault = faults
        .rejects(at.clone(), format!("the cluster may have resources stored in {}, which the CRD lacks", quoted(name)));
    let mut entry = json!({"name": name, "served": false, "storage": false});
    if context.api == Api::V1 || crd.versions().iter().any(|version| version.has("schema")) {
        entry["schema"] = json!({"openAPIV3Schema": schema_for_storage(name, installed, context)});
    }
    let patch = match (crd.versions(), crd.spec.text("version")) {
        ([_, ..], _) => set(ptr!["spec", "versions", "-"], entry),
        ([], Some(only)) if context.target.all(Versions) => {
            set(ptr!["spec", "versions"], json!([{"name": only, "served": true, "storage": true}, entry]))
        }
        _ => return fault.help("keep its name; a CRD has several versions only from 1.11"),
    };
    let converter = if crd.has_webhook() { ", and the webhook must still convert it" } else { "" };
    fault.offer(Fix::new(Same, "kept that version, with `served: false`", [patch]).warning(
        at,
        format!("the version {} stays in the CRD, since resources may be stored in it{converter}", quoted(name)),
        "to be rid of it, write each resource once, and then remove it from the CRD's `status.storedVersions`",
    ));
}

/// A patch that omits `preserveUnknownFields` leaves the installed value in place.
fn state_pruning(crd: Crd, context: &Context, faults: &mut Faults) {
    let Some(installed) = context.installed.filter(|_| context.target.all(Pruning) && crd.spec.is_object()) else {
        return;
    };
    let (at, written) = (ptr!["spec", "preserveUnknownFields"], crd.spec["preserveUnknownFields"].as_bool());
    let needs_pruning = || crd.has_webhook() || crd.any_schema(&|schema| schema.has("default"));
    if installed.preserves && written != Some(false) && needs_pruning() {
        let problem = "the installed CRD has `preserveUnknownFields: true`, which `kubectl apply` leaves in place and which \
            rules out defaults and webhooks";
        faults.rejects(at, problem).write(Same, false);
    } else if installed.preserves && written.is_none() && context.options.prune && context.prunes {
        faults.step(at.clone(), "`kubectl apply` would leave pruning off", [set(at, false)]);
    } else if !installed.preserves && written.is_none() && !context.prunes {
        faults.needs_change(at, "`kubectl apply` would leave the installed CRD's pruning on").write(Same, true);
    }
    if context.source_prunes && context.keeps_unknown {
        let problem =
            "the installed CRD keeps fields that it does not declare, so the output is marked to keep them too";
        faults.warns(ptr!["spec"], problem).help("pass --prune once `crdfix compare --resources` finds none of them");
    }
}
