//! Compares two editions of a CRD.

use std::collections::HashSet;
use std::sync::Arc;

use crdfix_compare::Editions;
use crdfix_release::Releases;
use crdfix_repair::rules::UPDATES_RULE;
use crdfix_repair::{Diagnosis, diagnose, diagnose_update, target_of};
use crdfix_schema::{Crd, ptr};
use serde_json::Value;

use crate::{Change, Effect, Error, Fate, ProblemKind, Target, judgement, value};

/// The answer of [`compare`].
#[non_exhaustive]
pub struct Comparison {
    /// The name of the CRD.
    pub name: String,
    /// A server's refusals first, and then version by version in the order of the schemas.
    pub changes: Vec<Change>,
    /// `None` if no server would serve the new edition.
    editions: Option<Editions>,
}

impl std::fmt::Debug for Comparison {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Comparison").field("name", &self.name).field("changes", &self.changes).finish()
    }
}

/// Says what replacing the installed CRD `old` by `new` does to resources. Without a target, the newest release that
/// serves the apiVersion of `new` judges.
///
/// ```
/// use crdfix::{Effect, Fate};
/// use serde_json::json;
///
/// let edition = |size| json!({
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
/// });
/// let (old, new) = (edition(json!({"type": "integer"})), edition(json!({"type": "integer", "maximum": 9})));
///
/// let comparison = crdfix::compare(&old, &new, Some("1.29".parse()?))?;
///
/// let change = &comparison.changes[0];
/// assert_eq!((change.field.as_str(), change.effect), ("size", Effect::Stricter));
/// let witness = change.witness.as_ref().unwrap();
/// assert_eq!(witness["size"], 10);
/// assert!(matches!(comparison.fate_of(witness)?, Fate::Harmed(_)));
/// # Ok::<(), crdfix::Error>(())
/// ```
///
/// # Errors
/// [`Error::Input`] if a value is no CRD or is past a limit, or if the two have different names.
pub fn compare(old: &Value, new: &Value, target: Option<Target>) -> Result<Comparison, Error> {
    [old, new].into_iter().try_for_each(value::check_crd)?;
    if Crd::new(old).name() != Crd::new(new).name() {
        return Err(value::input_error(ProblemKind::Input, "the two CRDs have different names"));
    }
    Ok(Comparison::of(Some(Arc::new(old.clone())), Some(Arc::new(new.clone())), target))
}

impl Comparison {
    /// For CRDs that have been examined, of which one may be missing.
    pub(crate) fn of(old: Option<Arc<Value>>, new: Option<Arc<Value>>, target: Option<Target>) -> Comparison {
        let latest = new.as_deref().or(old.as_deref()).unwrap_or(&Value::Null);
        let (name, target) = (Crd::new(latest).name(), target_of(latest, target));
        let (mut changes, is_broken) =
            new.as_deref().map(|new| refusals(old.as_deref(), new, target)).unwrap_or_default();
        let editions = (!is_broken).then(|| Editions::new(old, new, target));
        changes.extend(editions.iter().flat_map(Editions::changes));
        Comparison { name, changes, editions }
    }

    /// What the new edition does to a resource that is stored under the old one.
    ///
    /// # Errors
    /// [`Error::Input`] if the value is no object, or is nested past the limit.
    pub fn fate_of(&self, resource: &Value) -> Result<Fate, Error> {
        value::check_readable(resource)?;
        let unserved = || Fate::Unknown("a server refuses the new edition of its CRD".to_owned());
        Ok(self.editions.as_ref().map_or_else(unserved, |editions| editions.fate_of_stored(resource)))
    }
}

/// Also returns whether the new edition is at fault by itself, so that nothing can be said of its resources.
fn refusals(old: Option<&Value>, new: &Value, target: Releases) -> (Vec<Change>, bool) {
    let sent = judgement::as_first_sent(new);
    let (mut changes, mut seen, mut is_broken) = (Vec::new(), HashSet::new(), false);
    for release in target.iter().rev() {
        let faults = match old
            .map_or_else(|| diagnose(&sent, release, &new), |old| diagnose_update(&sent, old, release, &new))
        {
            Diagnosis::NotServed(api) => {
                vec![("api-version", ptr!["apiVersion"], format!("{} is not served", api.name()))]
            }
            Diagnosis::Rejected(all) => all.into_iter().map(|it| (it.rule, it.at, it.problem)).collect(),
            Diagnosis::Created(_) => Vec::new(),
        };
        for (rule, at, problem) in faults.into_iter().filter(|fault| seen.insert(fault.clone())) {
            is_broken |= rule != UPDATES_RULE.name;
            let field = crdfix_compare::Trail::to_schema(&at).map(|trail| trail.to_string()).unwrap_or_default();
            let version = at.get(..3).and_then(|entry| entry.resolve(new).ok()?.get("name")?.as_str());
            let (version, is_in_version) = (version.map(str::to_owned), at.starts_with(&ptr!["spec", "versions"]));
            let change =
                changes.push_mut(Change::of_crd(Effect::Refused, at, format!("{problem} (rule {rule}, on {release})")));
            (change.version, change.field) = (version.filter(|_| is_in_version), field);
        }
    }
    (changes, is_broken)
}
