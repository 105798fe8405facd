use std::collections::HashSet;

use crdfix_gocompat::names::is_name;
use crdfix_interface::Effect::{Looser, Lossy, Same};
use crdfix_release::Capability::{ClientValidates, Versions};
use crdfix_schema::{Api, ChildPointer, Crd, ReadFields, SHARED_FIELDS, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::rule::patch::{relocate, remove, set};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "versions",
    summary: "Checks the list of versions, and reduces it to one where there can be no list",
    releases: "all; `versions` exists from 1.11",
    errors: &[
        "must have exactly one version marked as storage version",
        "must match the first version in spec.versions",
        "must contain unique version names",
        "spec.version: Required value",
    ],
    details: "Version names must be distinct DNS labels, and exactly one version is the storage version. A lone version \
        is marked as that; among several, only the author can choose. In v1beta1, the version that `spec.version` names \
        is moved first. Before 1.11 a CRD has one version, so the storage version stays, which is lossy if others were \
        served.",
    example: Example::crd(
        "--target 1.15",
        "apiVersion: apiextensions.k8s.io/v1beta1\nspec:\n  version: v1\n  versions:\n  - {name: v2, served: true, storage: false}\n  - {name: v1, served: true, storage: true}\n",
    ),
    checks: &[Check::Crd(Phase::Versions, check)],
};

const NAME_HELP: &str = "use lower-case letters, digits and `-`, starting with a letter, as in v1beta1";

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let (versions, at) = (crd.versions(), ptr!["spec", "versions"]);
    let single = crd.spec.text("version");
    if versions.is_empty() && single.is_none() {
        return faults
            .rejects(at, "the CRD has no version")
            .help("list one in `spec.versions`, with `served` and `storage` true");
    }
    if let Some(name) = single.filter(|name| !is_name(name)) {
        faults.rejects(ptr!["spec", "version"], format!("{} is no valid version name", quoted(name))).help(NAME_HELP);
    }
    let mut names = HashSet::new();
    for (index, name) in versions.iter().map(|version| version.text("name").unwrap_or_default()).enumerate() {
        if !is_name(name) {
            faults
                .rejects(at.at(index).at("name"), format!("{} is no valid version name", quoted(name)))
                .help(NAME_HELP);
        } else if !names.insert(name) {
            faults
                .rejects(at.at(index).at("name"), format!("the version {name} is listed twice"))
                .help("remove or rename one of the two");
        }
    }
    match (versions, versions.iter().filter(|version| version.flag("storage")).count()) {
        ([], _) | (_, 1) => {}
        ([only], _) if only.is_object() => {
            faults.rejects(at.at(0usize).at("storage"), "no version is the storage version").write(Same, true)
        }
        (_, count) => {
            let help = "set `storage: true` on exactly one: the version that existing resources are stored in";
            faults.rejects(at.clone(), format!("{count} versions are marked as the storage version")).help(help);
        }
    }
    if !faults.is_empty() || versions.is_empty() {
        return;
    }
    match single.map(|name| versions.iter().position(|version| version["name"] == name)) {
        _ if !context.target.all(Versions) && context.api == Api::V1beta1 => keep_storage_version(crd, context, faults),
        Some(None) => faults
            .rejects(ptr!["spec", "version"], "`spec.version` is not among `spec.versions`")
            .help("list it there, or remove it"),
        Some(Some(index @ 1..)) => {
            let fault = faults.rejects(at.at(index), "the version that `spec.version` names must be listed first");
            fault.fix(Same, "moved it", [relocate(at.at(index), at.at(0usize))]);
        }
        _ if context.target.any(ClientValidates) => write_out_flags(versions, &at, faults),
        _ => {}
    }
}

fn write_out_flags(versions: &[Value], at: &PointerBuf, faults: &mut Faults) {
    for (index, version) in versions.iter().enumerate() {
        for flag in ["served", "storage"].into_iter().filter(|flag| !version.has(flag)) {
            faults
                .needs_change(
                    at.at(index).at(flag),
                    format!("kubectl demands `{flag}`, which the server takes as false"),
                )
                .write(Same, false);
        }
    }
}

fn keep_storage_version(crd: Crd, context: &Context, faults: &mut Faults) {
    let (index, at) = (crd.storage_index(), ptr!["spec", "versions"]);
    let kept = &crd.versions()[index];
    let own_fields = SHARED_FIELDS.into_iter().filter(|(_, own)| kept.has_nonzero(own));
    let mut patch: Vec<_> = own_fields.map(|(top, own)| relocate(at.at(index).at(own), ptr!["spec", top])).collect();
    patch.extend([set(ptr!["spec", "version"], kept["name"].clone()), remove(at.clone())]);
    let served = crd.versions().iter().filter(|version| version.flag("served") && version["name"] != kept["name"]);
    let lost: Vec<_> = served.filter_map(|version| version.text("name")).collect();
    let action = format!("kept the storage version, {}", kept.text("name").unwrap_or_default());
    let fault = faults.drops(at, "there is no `versions` yet").on(context.target.part(Versions, false));
    match &lost[..] {
        [] => fault.fix(if kept.flag("served") { Same } else { Looser }, action, patch),
        lost => fault.fix(Lossy, format!("{action}, and stopped serving {}", lost.join(", ")), patch),
    }
}
