use crdfix_interface::Effect::Same;
use crdfix_release::Capability::{ClientNeedsConditions, ClientNeedsStoredVersions, ClientValidates};
use crdfix_resource::{FieldError, metadata};
use crdfix_schema::fields::Shape;
use crdfix_schema::{Crd, ReadFields, entries, fields, ptr};

use crate::rule::{Check, Context, Example, Faults, Harm, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "object-metadata",
    summary: "Removes a `resourceVersion`, and a `status` that kubectl refuses",
    releases: "all; kubectl minds an incomplete `status` up to 1.17",
    errors: &[
        "resourceVersion should not be set on objects to be created",
        "missing required field \"storedVersions\"",
        "missing required field \"conditions\"",
    ],
    details: "The output of `kubectl get` has a `resourceVersion`, with which nothing can be created. Generators leave a \
        `status` with null lists, which servers ignore but kubectl refuses. Both are removed, as is a `generateName`, \
        which a CRD cannot use. Bad labels, annotations, finalizers and owners are reported.",
    example: Example::crd(
        "--target 1.16 --only object-metadata",
        "metadata:\n  resourceVersion: \"4711\"\nstatus:\n  storedVersions: null\n",
    ),
    checks: &[Check::Crd(Phase::Settings, check_metadata), Check::Crd(Phase::Settings, check_status)],
};

fn check_metadata(crd: Crd, context: &Context, faults: &mut Faults) {
    let own = &crd.value["metadata"];
    if let Some(version) = own.text("resourceVersion") {
        // A create takes what is no number, or zero; server-side apply and updates do not.
        let is_refused = version.parse::<u64>().is_ok_and(|number| number > 0) && !version.starts_with('+');
        let harm = if is_refused { Harm::ServerRejects } else { Harm::NeedsChange };
        let problem = "an object with a `resourceVersion` cannot be created";
        faults.add(harm, ptr!["metadata", "resourceVersion"], problem).remove(Same);
    }
    let name = || {
        format!(
            "{}.{}",
            crd.spec["names"].text("plural").unwrap_or_default(),
            crd.spec.text("group").unwrap_or_default()
        )
    };
    if own.text("generateName").is_some_and(|prefix| prefix != name()) {
        faults.rejects(ptr!["metadata", "generateName"], "the name of a CRD cannot be generated").remove(Same);
    }
    for FieldError { place, message, .. } in metadata::faults(own, context.target) {
        faults
            .rejects(place.pointer, format!("a server refuses `{}`: {message}", place.field))
            .help("correct it, or remove it");
    }
}

fn check_status(crd: Crd, context: &Context, faults: &mut Faults) {
    let (Some(status), Some(field)) = (crd.value.field("status"), fields::find(fields::CRD, "status")) else { return };
    let (target, names) = (context.target, &status["acceptedNames"]);
    let mut has_unknown = false;
    field.shape.walk(status, &ptr![], &mut |shape, value, _| {
        if let Shape::Object(known) = shape {
            has_unknown |=
                entries(value).any(|(key, _)| fields::find(known, key).is_none_or(|field| !target.all(field.needs)));
        }
        true
    });
    let lacks_versions = target.any(ClientNeedsStoredVersions) && !(status.has("storedVersions") && names.is_object());
    let lacks_names = target.any(ClientValidates) && names.is_object() && !(names.has("plural") && names.has("kind"));
    if has_unknown || lacks_versions || lacks_names || (target.any(ClientNeedsConditions) && !status.has("conditions"))
    {
        faults.needs_change(ptr!["status"], "kubectl refuses this `status`, and the server ignores it").remove(Same);
    }
}
