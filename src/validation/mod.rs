//! Judges custom resources, given their CRDs.

mod answer;
mod given_crd;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crdfix_release::Releases;
use crdfix_resource::{Definition, Written};
use crdfix_schema::{Api, ReadFields};
use serde_json::Value;

pub use answer::{FieldProblem, Validation};
pub(crate) use given_crd::GivenCrd;

use crate::manifest::{GroupKind, group_in, kind_defined_by, owned};
use crate::{Error, Judgement, ProblemKind, Release, Target, Verdict, judgement, value};

/// How the error of such a resource starts.
pub(crate) const CRD_IS_REJECTED: &str = "its CRD is rejected";

/// Does to custom resources what a server does. It holds their CRDs, compiles each when it is first needed, and can
/// be shared by threads.
///
/// ```
/// use crdfix::{Validator, Verdict};
/// use serde_json::json;
///
/// let size = json!({"type": "integer", "default": 2, "x-kubernetes-validations": [{"rule": "self >= oldSelf"}]});
/// let mut validator = Validator::new(Some("1.29..1.34".parse()?));
/// validator.add_crd(json!({
///     "apiVersion": "apiextensions.k8s.io/v1",
///     "kind": "CustomResourceDefinition",
///     "metadata": {"name": "kites.example.com"},
///     "spec": {
///         "group": "example.com",
///         "names": {"kind": "Kite", "plural": "kites"},
///         "scope": "Namespaced",
///         "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {
///             "type": "object",
///             "properties": {"size": size}
///         }}}]
///     }
/// }))?;
/// let old = json!({"apiVersion": "example.com/v1", "kind": "Kite", "metadata": {"name": "red"}});
/// assert_eq!(validator.validate(&old)?.stored.unwrap()["size"], 2);
///
/// let mut smaller = old.clone();
/// smaller["size"] = json!(1);
/// let update = validator.validate_update(&smaller, &old)?;
/// assert_eq!((update.verdict, update.errors[0].field.as_str()), (Verdict::Rejected, "size"));
/// # Ok::<(), crdfix::Error>(())
/// ```
pub struct Validator {
    target: Option<Target>,
    /// By group, and then by kind.
    crds: BTreeMap<String, BTreeMap<String, KnownCrd>>,
}

pub(crate) struct KnownCrd {
    pub crd: GivenCrd,
    releases: Vec<(Release, OnceLock<Service>)>,
}

/// What one release makes of a CRD.
enum Service {
    /// With a remark if it drops parts of it.
    Served(Definition, Option<String>),
    Rejected(String),
}

impl Validator {
    /// Without a target, each CRD is served by the newest release that has its apiVersion.
    pub fn new(target: Option<Target>) -> Validator {
        Validator { target, crds: BTreeMap::new() }
    }

    /// Takes a CRD as it is, in the place of any earlier one for its group and kind. If a release rejects the CRD, it
    /// rejects its resources too. An XRD of Crossplane or a ConstraintTemplate stands for the CRDs derived from it.
    ///
    /// # Errors
    /// [`Error::Input`] if the value is no CRD, names no group or kind, or is past a limit.
    pub fn add_crd(&mut self, crd: Value) -> Result<(), Error> {
        value::check_readable(&crd)?;
        for crd in crate::manifest::carriers::crds_of(crd) {
            value::check_crd(&crd)?;
            if kind_defined_by(&crd).is_none() {
                return Err(value::input_error(
                    ProblemKind::Input,
                    "the CRD needs a `group` and a `kind` in its `names`",
                ));
            }
            self.insert(crd);
        }
        Ok(())
    }

    /// Judges the creation of a resource. Its verdict is [`Verdict::Unknown`] if no CRD has its group and kind.
    ///
    /// # Errors
    /// [`Error::Input`] if the value has no `apiVersion` or no `kind`, or is nested past the limit.
    pub fn validate(&self, resource: &Value) -> Result<Validation, Error> {
        Ok(self.judge(type_of(resource)?, resource, None))
    }

    /// Judges the change of the stored resource `old` to `resource`, with transition rules and ratcheting.
    ///
    /// # Errors
    /// As [`validate`](Validator::validate), or if the two differ in group or kind.
    pub fn validate_update(&self, resource: &Value, old: &Value) -> Result<Validation, Error> {
        let kind = type_of(resource)?;
        if type_of(old)? != kind {
            return Err(value::input_error(ProblemKind::Input, "the old resource is of another group or kind"));
        }
        Ok(self.judge(kind, resource, Some(old)))
    }

    fn releases_for(&self, api: Option<Api>) -> Releases {
        let newest = || api.map_or(Release::NEWEST, |api| Release::newest_with(api.served()));
        self.target.map_or_else(|| Releases::only(newest()), Target::releases)
    }

    /// For a CRD that has been examined.
    pub(crate) fn insert(&mut self, crd: impl Into<Arc<Value>>) {
        GivenCrd::of_value(crd.into()).into_iter().for_each(|crd| self.insert_given(crd));
    }

    pub(crate) fn insert_given(&mut self, crd: GivenCrd) {
        let (group, kind) = owned(crd.group_kind());
        let releases = self.releases_for(crd.api).iter().map(|release| (release, OnceLock::new())).collect();
        self.crds.entry(group).or_default().insert(kind, KnownCrd { crd, releases });
    }

    pub(crate) fn find(&self, (group, kind): GroupKind<'_>) -> Option<&KnownCrd> {
        self.crds.get(group)?.get(kind)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn kinds(&self) -> impl Iterator<Item = GroupKind<'_>> {
        self.crds.iter().flat_map(|(group, kinds)| kinds.keys().map(move |kind| (group.as_str(), kind.as_str())))
    }

    pub(crate) fn judge(&self, kind: GroupKind<'_>, resource: &Value, old: Option<&Value>) -> Validation {
        let Some(known) = self.find(kind) else { return Validation::unknown(self.releases_for(None)) };
        Validation::of(known.releases.iter().map(|(release, definition)| {
            let written = match definition.get_or_init(|| known.served_by(*release)) {
                Service::Served(definition, remark) => {
                    let mut written = definition.write(resource, old);
                    written.remarks.extend(remark.clone());
                    written
                }
                Service::Rejected(reason) => Written::refused(reason),
            };
            (*release, written)
        }))
    }
}

impl KnownCrd {
    fn served_by(&self, release: Release) -> Service {
        let crd = self.crd.value();
        let judgement = Judgement::of(&judgement::as_first_sent(crd), release, &&**crd);
        let (name, reasons) = (crd["metadata"].text("name").unwrap_or_default(), judgement.reasons.join("; "));
        if judgement.verdict == Verdict::Rejected {
            return Service::Rejected(format!("{CRD_IS_REJECTED} ({reasons})"));
        }
        let remark = format!("a server takes only a part of the CRD {name}, and so checks less: it {reasons}");
        Service::Served(
            Definition::new(crd.clone(), release),
            (judgement.verdict == Verdict::Trimmed).then_some(remark),
        )
    }
}

fn type_of(resource: &Value) -> Result<GroupKind<'_>, Error> {
    value::check_readable(resource)?;
    let named = resource.text("apiVersion").map(group_in).zip(resource.text("kind"));
    named.ok_or_else(|| value::input_error(ProblemKind::Input, "a resource needs an `apiVersion` and a `kind`"))
}
