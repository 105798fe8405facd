//! Old releases read the keywords under `items` and `additionalProperties` in any letter case, so that `maxlength`
//! counts there. Anywhere else it is an unknown field.

use std::collections::HashSet;

use crdfix_release::Capability::ReadsNestedKeywordsInAnyCase;
use crdfix_release::{Release, Releases};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::fields::{Field, KEYWORDS};
use crate::{Crd, Step, Trail, children, children_mut, entries, fields};

/// A key that a release reads as a keyword of another letter case.
pub struct Respelling {
    pub written: String,
    pub keyword: &'static Field,
    /// Another spelling in the schema has another value. A server blends the two, in a way that crdfix does not follow.
    pub is_contested: bool,
}

impl Respelling {
    /// The problem with one that is contested.
    pub fn contest(&self) -> String {
        format!("`{}` stands here in several letter cases, whose values a server blends", self.keyword.name)
    }
}

/// The respellings of each schema, by its place.
pub type Respellings = Vec<(PointerBuf, Vec<Respelling>)>;

/// The CRD with each uncontested keyword that the release reads in its proper case. `None` if it has no respelling.
pub fn as_read_by(crd: &Value, release: Release) -> Option<Value> {
    let target = Releases::only(release);
    if outermost_respellings(Crd::new(crd), target).is_empty() {
        return None;
    }
    let mut respelled = crd.clone();
    for root in Crd::new(crd).roots() {
        respell(root.pointer.resolve_mut(&mut respelled).ok()?, false, target);
    }
    Some(respelled)
}

/// For any release of the target. Those inside a schema that has some are left out, since they are about to move.
pub fn outermost_respellings(crd: Crd<'_>, target: Releases) -> Respellings {
    let mut found = Vec::new();
    for root in crd.roots() {
        search(root.schema, &Trail::Root(&root.pointer), false, target, &mut found);
    }
    found
}

fn nests(step: Step<'_>) -> bool {
    matches!(step, Step::Items | Step::Values)
}

fn search(schema: &Value, trail: &Trail<'_>, is_nested: bool, target: Releases, found: &mut Respellings) {
    let own = if is_nested { respellings(schema, target) } else { Vec::new() };
    if !own.is_empty() {
        return found.push((trail.pointer(), own));
    }
    children(schema, |step, child| search(child, &Trail::Inside(trail, step), is_nested || nests(step), target, found));
}

fn respell(schema: &mut Value, is_nested: bool, target: Releases) {
    let own = if is_nested { respellings(schema, target) } else { Vec::new() };
    for Respelling { written, keyword, .. } in own.into_iter().filter(|respelling| !respelling.is_contested) {
        schema[keyword.name] = schema.as_object_mut().and_then(|keys| keys.shift_remove(&written)).unwrap_or_default();
    }
    children_mut(schema, |step, child| respell(child, is_nested || nests(step), target));
}

/// At most one for each keyword. A spelling that only repeats the value of another is as good as an unknown field.
fn respellings(schema: &Value, target: Releases) -> Vec<Respelling> {
    let mut seen = HashSet::new();
    let respelling = |(written, value): (&String, &Value)| {
        let keyword = KEYWORDS.iter().find(|keyword| keyword.name.eq_ignore_ascii_case(written))?;
        // The target is asked this late, so that only such a CRD tells its releases apart.
        let reads = |release: Release| release.has(ReadsNestedKeywordsInAnyCase) && release.has(keyword.needs);
        if !seen.insert(keyword.name) || !target.iter().any(reads) {
            return None;
        }
        let is_contested = entries(schema).any(|(key, other)| key.eq_ignore_ascii_case(written) && other != value);
        let is_repeat = !is_contested && schema.get(keyword.name).is_some();
        (!is_repeat).then(|| Respelling { written: written.clone(), keyword, is_contested })
    };
    entries(schema).filter(|(key, _)| fields::find(KEYWORDS, key).is_none()).filter_map(respelling).collect()
}
