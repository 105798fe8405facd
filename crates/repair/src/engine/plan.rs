//! The decisions about a CRD that every rule must share, made before any of them runs.

use crdfix_gocompat::json_size;
use crdfix_interface::{Bounds, Format, MaxSize, Options, Target};
use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::dialect::Dialect;
use crdfix_schema::keywords::{EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, PRESERVE, VALIDATIONS};
use crdfix_schema::{Api, Crd, ReadFields, decode_alike, entries, ptr};
use json_patch::jsonptr::Pointer;
use serde_json::{Value, json};

use super::Repairer;
use crate::history::{Origins, Retyped};
use crate::rule::{Check, Context, Faults, Installed, Lapse, Plan, Rule};

/// Whether a CRD has the layout of v1beta1 under the label of v1, as when someone changed only `apiVersion`.
fn is_relabelled(crd: Crd<'_>) -> bool {
    let lacks_schema = crd.versions().iter().any(|version| !version.has("schema"));
    (crd.versions().is_empty() && crd.spec.has("version")) || (crd.spec.has("validation") && lacks_schema)
}

fn dialect_of(crd: Crd<'_>, prunes: bool) -> Dialect {
    crd.roots().iter().map(|root| Dialect::of(root.schema, prunes)).max().unwrap_or(Dialect::Kubernetes)
}

/// For a CRD in which a fix may have revealed keywords, as by respelling a key.
pub(super) fn reread_dialect(plan: &mut Plan, crd: Crd<'_>, options: &Options) {
    plan.dialect = plan.dialect.max(dialect_of(crd, plan.source_prunes));
    plan.keeps_free_form = keeps_free_form(plan, options);
}

fn keeps_free_form(plan: &Plan, options: &Options) -> bool {
    plan.prunes && !plan.keeps_unknown && !options.prune && plan.uses_json_schema()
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
        was_unpruned: !source_prunes,
        prunes: api == Api::V1 || (source_prunes && target.all(Capability::Pruning)),
        keeps_unknown: false,
        is_structural: false,
        dialect: dialect_of(crd, source_prunes),
        translates_collections: false,
        has_branches_as_written: false,
        keeps_free_form: false,
        bounds: Bounds::Keep,
        is_json,
        unconverted_bytes: None,
        max_size: None,
        forgiven: Vec::new(),
        waives_cost: false,
        spares_resources: false,
    }
}

/// How one try at a repair treats the cluster.
#[derive(Clone, Copy, Default)]
pub(super) struct Approach {
    /// The output must go through `kubectl apply` and `kubectl replace`.
    pub is_applied: bool,
    /// It keeps `preserveUnknownFields: true`, so that it need not be structural.
    pub stays_unpruned: bool,
    pub spares_resources: bool,
}

/// The releases that the output is for, before a conversion widens them.
pub fn target_of(crd: &Value, named: Option<Target>) -> Releases {
    let newest = || Releases::only(Release::newest_with(Api::of(crd).unwrap_or(Api::V1).served()));
    named.map_or_else(newest, Target::releases)
}

pub(super) fn for_repair(
    value: &Value,
    repairer: Repairer<'_>,
    rules: &[&Rule],
    installed: Option<&Installed<'_>>,
    approach: Approach,
) -> Plan {
    let (crd, Repairer { options, spelling, .. }) = (Crd::new(value), repairer);
    let (source_api, target) = (Api::of(value).unwrap_or(Api::V1), target_of(value, options.target));
    let mut plan = as_it_is(crd, target, options.output.map_or(spelling.is_json(), |format| format == Format::Json));
    // A repair that keeps the meaning is made all the same, so that a fresh cluster takes the output too.
    let has_costly_repair =
        |lapse: &Lapse| !matches!(lapse, Lapse::Default | Lapse::UnprunedDefault | Lapse::InvalidBundle);
    plan.forgiven = installed.iter().flat_map(|installed| installed.lapses()).filter(has_costly_repair).collect();
    plan.spares_resources = approach.spares_resources;
    if rules.iter().any(|rule| rule.name == crate::rules::API_VERSION_RULE) {
        let (origins, retyped) = (Origins::default(), Retyped::default());
        let context = Context { plan: &plan, options, spelling, origins: &origins, retyped: &retyped, installed };
        let mut checks = rules.iter().flat_map(|rule| rule.checks);
        let mut needs_v1 = || checks.any(|check| matches!(check, Check::NeedsV1(needs_v1) if needs_v1(crd, &context)));
        let (has_v1, has_beta) = (target.all(Capability::ServesV1), target.all(Capability::ServesV1beta1));
        plan.api = match source_api {
            Api::V1beta1 if has_v1 && (!has_beta || needs_v1()) => Api::V1,
            Api::V1 if !has_v1 && has_beta => Api::V1beta1,
            api => api,
        };
        let asks_for_pruning = target.all(Capability::Pruning) && (plan.source_prunes || crd.has_webhook());
        plan.prunes = (plan.api == Api::V1 || asks_for_pruning) && !approach.stays_unpruned;
        plan.was_unpruned |= installed.is_some_and(Installed::keeps_unknown);
        plan.keeps_unknown = plan.prunes && plan.was_unpruned && !options.prune;
    }
    let is_converted_up = plan.api == Api::V1 && (source_api == Api::V1beta1 || !plan.source_prunes);
    plan.unconverted_bytes = is_converted_up.then(|| json_size::of(value));
    // The output would meet the newest release in a second run, which must find nothing to do.
    if options.target.is_none() && plan.api != source_api {
        plan.target = Releases::range(target.first(), Release::NEWEST);
    }
    plan.keeps_free_form = keeps_free_form(&plan, options);
    let is_selected = |name: &&str| rules.iter().any(|rule| rule.name == *name);
    plan.translates_collections = crate::rules::COLLECTION_RULES.iter().all(is_selected);
    plan.bounds = options.bounds.unwrap_or(match options.target.map(Target::releases) {
        Some(named) if named.has_tolerant_clients() => Bounds::Keep,
        Some(named) if installed.is_some() && named.any(Capability::PatchesNeedFractions) => Bounds::HalfStep,
        _ => Bounds::Float,
    });
    plan.max_size = options.max_size.or(approach.is_applied.then_some(MaxSize::Apply));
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

/// In v1beta1, pruning or one extension anywhere makes a server demand that every schema be structural. The same goes
/// for v1 in the place of a CRD that is not structural.
pub(super) fn must_be_structural(crd: Crd<'_>, plan: &Plan, installed: Option<&Installed<'_>>) -> bool {
    let has_list_types = plan.target.all(Capability::ListTypes);
    let has_extension = |schema: &Value| {
        entries(schema).any(|(key, _)| match key.as_str() {
            PRESERVE | EMBEDDED | INT_OR_STRING => schema.flag(key),
            LIST_TYPE | LIST_MAP_KEYS => has_list_types && schema.has_nonzero(key),
            VALIDATIONS => plan.target.any(Capability::Cel) && schema.has_nonzero(key),
            _ => false,
        })
    };
    let is_demanded = plan.api == Api::V1 && installed.is_none_or(|installed| installed.is_structural);
    plan.prunes || is_demanded || (plan.target.all(Capability::Pruning) && crd.any_schema(&has_extension))
}

/// Whether a schema is that of the installed CRD, and will still be when the repair is done.
pub(super) fn waives_cost(crd: Crd<'_>, root: &Pointer, plan: &Plan, installed: Option<&Installed<'_>>) -> bool {
    let is_left_alone = !plan.keeps_unknown && plan.bounds != Bounds::HalfStep;
    installed.filter(|_| is_left_alone && plan.target.all(Capability::WaivesCostOfUnchanged)).is_some_and(|installed| {
        let version = root.parent().and_then(Pointer::parent).and_then(|version| version.resolve(crd.value).ok());
        let wrapped = |crd: Crd<'_>, name| json!({"openAPIV3Schema": crd.schema_of(name)});
        version
            .and_then(|version| version.text("name"))
            .is_some_and(|name| decode_alike("schema", &wrapped(crd, name), &wrapped(installed.crd, name)))
    })
}
