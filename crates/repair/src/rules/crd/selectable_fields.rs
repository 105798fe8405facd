use std::collections::HashSet;

use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Capability::KeepsManySelectableFields;
use crdfix_schema::{ChildPointer, Crd, ReadFields, ptr, schema_at_path};

use crate::rule::patch::{relocate, remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "selectable-fields",
    summary: "Removes field selectors that cannot work, and gets shared ones past the server",
    releases: "1.31 and later",
    errors: &[
        "is an invalid path: does not refer to a valid field",
        "must point to a field of type string, boolean or integer",
        "may only be set when validations.schema is included",
    ],
    details: "A version may have eight distinct selectable fields, each a declared string, integer or boolean outside \
        `metadata`; others are removed. A server also refuses versions that have equal selectors but different schemas, \
        or the reverse, because it stores equal values once. The rule then reorders one list, or adds a sentence to \
        one schema's description. A single shared selector cannot be reordered, so one version loses it.",
    example: Example::crd(
        "--target 1.34 --only selectable-fields",
        "spec:\n  versions:\n  - name: v1\n    selectableFields:\n    - jsonPath: .metadata.name\n    - jsonPath: .colour\n    schema:\n      openAPIV3Schema:\n        properties:\n          colour: {type: string}\n",
    ),
    checks: &[Check::Crd(Phase::Publication, check_paths), Check::Crd(Phase::Publication, check_sharing)],
};

const KEY: &str = "selectableFields";
const MOST: usize = 8;

fn check_paths(crd: Crd, context: &Context, faults: &mut Faults) {
    for (index, version) in crd.versions().iter().enumerate() {
        let mut installed = context.installed.iter().flat_map(|installed| installed.crd.versions());
        let may_have_more = context.target.all(KeepsManySelectableFields)
            && installed.any(|old| old["name"] == version["name"] && old[KEY] == version[KEY]);
        let (at, mut seen, mut refused) = (ptr!["spec", "versions", index, KEY], HashSet::new(), Vec::new());
        for (position, path) in
            version.list(KEY).iter().map(|entry| entry.text("jsonPath").unwrap_or_default()).enumerate()
        {
            let field = schema_at_path(&version["schema"]["openAPIV3Schema"], path, false).filter(|_| !path.is_empty());
            let (effect, why) = match field.and_then(|field| field.text("type")) {
                _ if path.split('.').nth(1) == Some("metadata") => (Looser, "lies in `metadata`"),
                Some("string" | "integer" | "boolean") if seen.contains(path) => (Same, "is listed twice"),
                Some("string" | "integer" | "boolean") if seen.len() == MOST && !may_have_more => {
                    (Looser, "is one more than the eight allowed")
                }
                Some("string" | "integer" | "boolean") => {
                    seen.insert(path);
                    continue;
                }
                _ => (Looser, "is no declared string, integer or boolean"),
            };
            refused.push((position, effect, format!("the selectable field {} {why}", quoted(path))));
        }
        for (position, effect, problem) in refused.into_iter().rev() {
            faults.rejects(at.at(position), problem).offer(Fix::removing(effect, at.at(position)).draining(at.clone()));
        }
    }
}

fn check_sharing(crd: Crd, _: &Context, faults: &mut Faults) {
    let versions = crd.versions();
    if !versions.iter().any(|version| version.has_nonzero(KEY)) {
        return;
    }
    let Some(index) = versions.iter().rposition(|version| !version.flag("storage")) else { return };
    let (version, at) = (&versions[index], ptr!["spec", "versions", index]);
    match (crd.versions_share(KEY), crd.versions_share("schema")) {
        (true, false) => {
            let fault = faults
                .rejects(at.at(KEY), "versions with different schemas cannot all have the same selectable fields");
            match version.list(KEY).len() {
                1 => fault.fix(Looser, "removed the selector from this version", [remove(at.at(KEY))]),
                _ => fault.fix(
                    Same,
                    "reordered them in this version",
                    [relocate(at.at(KEY).at(1usize), at.at(KEY).at(0usize))],
                ),
            }
        }
        (false, true) if version["schema"].schema("openAPIV3Schema").is_some() => {
            let old = version["schema"]["openAPIV3Schema"].text("description").unwrap_or_default();
            let new = format!("{old} This is version {}.", version.text("name").unwrap_or_default());
            let fault =
                faults.rejects(at.at(KEY), "versions with the same schema cannot have different selectable fields");
            let patch = [set(at.at("schema").at("openAPIV3Schema").at("description"), new.trim_start())];
            fault.fix(Same, "named the version in the description of this schema", patch);
        }
        _ => {}
    }
}
