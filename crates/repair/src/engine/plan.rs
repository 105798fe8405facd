//! The decisions about a CRD that every rule must share, made before any of them runs.

use crdfix_gocompat::json_size;
use crdfix_interface::{Bounds, Format, Options};
use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::keywords::{EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, PRESERVE};
use crdfix_schema::{Api, Crd, ReadFields, entries, ptr};
use serde_json::Value;

use crate::rule::{Check, Faults, Plan, Rule};

/// Whether a CRD has the layout of v1beta1 under the label of v1, as when someone changed only `apiVersion`.
fn is_relabelled(crd: Crd<'_>) -> bool {
    let lacks_schema = crd.versions().iter().any(|version| !version.has("schema"));
    (crd.versions().is_empty() && crd.spec.has("version")) || (crd.spec.has("validation") && lacks_schema)
}

/// Whether v1beta1 cannot say what the CRD, or the user, wants.
fn needs_v1(crd: Crd<'_>, options: &Options, rules: &[&Rule], target: Releases) -> bool {
    let mut checks = rules.iter().flat_map(|rule| rule.checks);
    checks.any(|check| matches!(check, Check::NeedsV1(needs_v1) if needs_v1(crd, options, target)))
}

/// Whether a schema has what only generators of plain JSON Schema write, and no server takes.
fn is_plain_json_schema(schema: &Value) -> bool {
    entries(schema).any(|(key, value)| match key.as_str() {
        "type" => value.is_array() || value == "null",
        key => matches!(key, "$ref" | "prefixItems"),
    })
}

/// The plan that changes nothing about a CRD's apiVersion or its pruning.
pub(super) fn as_it_is(crd: Crd<'_>, target: Releases, is_json: bool) -> Plan {
    let api = Api::of(crd.value).unwrap_or(Api::V1);
    let preserves = crd.spec.field("preserveUnknownFields").map(|value| value == true || value == "true");
    let source_prunes = !preserves.unwrap_or(api == Api::V1beta1 || is_relabelled(crd));
    Plan {
        target,
        source_api: api,
        api,
        source_prunes,
        prunes: api == Api::V1 || (source_prunes && target.all(Capability::Pruning)),
        keeps_unknown: false,
        is_structural: false,
        keeps_free_form: false,
        bounds: Bounds::Keep,
        is_json,
        unconverted_bytes: None,
    }
}

pub(super) fn for_repair(value: &Value, options: &Options, rules: &[&Rule], is_json: bool) -> Plan {
    let crd = Crd::new(value);
    let source_api = Api::of(value).unwrap_or(Api::V1);
    let named = options.target.map(|target| target.releases());
    let target = named.unwrap_or_else(|| Releases::only(Release::newest_with(source_api.served())));
    let mut plan = as_it_is(crd, target, options.output.map_or(is_json, |format| format == Format::Json));
    if rules.iter().any(|rule| rule.name == crate::rules::API_VERSION_RULE) {
        let (has_v1, has_beta) = (target.all(Capability::ServesV1), target.all(Capability::ServesV1beta1));
        plan.api = match source_api {
            Api::V1beta1 if has_v1 && (!has_beta || needs_v1(crd, options, rules, target)) => Api::V1,
            Api::V1 if !has_v1 && has_beta => Api::V1beta1,
            api => api,
        };
        let has_webhook =
            crd.spec["conversion"].text("strategy").is_some_and(|name| name.eq_ignore_ascii_case("webhook"));
        plan.prunes = plan.api == Api::V1 || (target.all(Capability::Pruning) && (plan.source_prunes || has_webhook));
        plan.keeps_unknown = plan.prunes && !plan.source_prunes && !options.prune;
    }
    let is_converted_up = plan.api == Api::V1 && (source_api == Api::V1beta1 || !plan.source_prunes);
    plan.unconverted_bytes = is_converted_up.then(|| json_size::of(value));
    // The output would meet the newest release in a second run, which must find nothing to do.
    if options.target.is_none() && plan.api != source_api {
        plan.target = Releases::range(target.first(), Release::NEWEST);
    }
    let prunes_unasked = plan.prunes && !plan.keeps_unknown && !options.prune;
    plan.keeps_free_form = prunes_unasked && crd.any_schema(&is_plain_json_schema);
    let is_tolerant = named.is_some_and(Releases::has_tolerant_clients);
    plan.bounds = options.bounds.unwrap_or(if is_tolerant { Bounds::Keep } else { Bounds::Float });
    plan
}

/// What the user should know about the default target.
pub(super) fn check_default_target(plan: &Plan, options: &Options, faults: &mut Faults<'_>) {
    if options.target.is_none() && plan.api == Api::V1beta1 {
        let last = Release::newest_with(Capability::ServesV1beta1);
        faults
            .warns(ptr!["apiVersion"], format!("no target is named, and no release after {last} serves v1beta1"))
            .help("pass --target latest to convert the CRD to v1");
    }
}

/// In v1beta1, pruning or one extension anywhere makes a server demand that every schema be structural.
pub(super) fn must_be_structural(crd: Crd<'_>, plan: &Plan) -> bool {
    let has_list_types = plan.target.all(Capability::ListTypes);
    let has_extension = |schema: &Value| {
        entries(schema).any(|(key, _)| match key.as_str() {
            PRESERVE | EMBEDDED | INT_OR_STRING => schema.flag(key),
            LIST_TYPE | LIST_MAP_KEYS => has_list_types && schema.has_nonzero(key),
            _ => false,
        })
    };
    plan.prunes || (plan.target.all(Capability::Pruning) && crd.any_schema(&has_extension))
}
