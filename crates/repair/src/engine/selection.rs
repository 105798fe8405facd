//! The rules that the options and a CRD's own annotations choose.

use crdfix_interface::Options;
use crdfix_schema::{ReadFields, ptr};
use serde_json::Value;

use crate::rule::{Faults, Harm, Rule};
use crate::rules;

const ONLY_ANNOTATION: &str = "crdfix.dev/only";
const SKIP_ANNOTATION: &str = "crdfix.dev/skip";

/// Whether a CRD chooses rules with its annotations.
pub fn has_own_selection(crd: &Value) -> bool {
    [ONLY_ANNOTATION, SKIP_ANNOTATION].iter().any(|annotation| crd["metadata"]["annotations"].has(annotation))
}

/// A name in an annotation that is no rule's is a fault.
pub(super) fn select(
    available: &[&'static Rule],
    crd: &Value,
    options: &Options,
    faults: &mut Faults<'_>,
) -> Vec<&'static Rule> {
    let mut named = |annotation: &'static str| {
        let list = crd["metadata"]["annotations"].text(annotation).unwrap_or_default();
        let names: Vec<_> = list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect();
        for error in names.iter().filter_map(|name| rules::find(name).err()) {
            faults.add(Harm::Misuse, ptr!["metadata", "annotations", annotation], error.to_string());
        }
        names
    };
    let (only, skip) = (named(ONLY_ANNOTATION), named(SKIP_ANNOTATION));
    let is_chosen = |rule: &&'static Rule| {
        let lists = |names: &[String]| names.iter().any(|name| name.eq_ignore_ascii_case(rule.name));
        [&options.only, &only].iter().all(|only| only.is_empty() || lists(only))
            && !lists(&options.skip)
            && !lists(&skip)
    };
    available.iter().copied().filter(is_chosen).collect()
}

/// Whether the options, and the annotations of this object, leave a rule on.
pub fn is_selected(rule: &'static Rule, object: &Value, options: &Options) -> bool {
    !select(&[rule], object, options, &mut Faults::default()).is_empty()
}
