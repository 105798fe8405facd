//! Old releases read the keywords under `items` and `additionalProperties` in any letter case, so that `maxlength`
//! counts there. Anywhere else it is an unknown field.

use std::collections::BTreeMap;

use crdfix_release::{Capability, Release};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::fields::{Field, KEYWORDS};
use crate::{Crd, Step, Trail, children, children_mut, entries, fields};

/// A key that is a keyword in another letter case.
pub struct Respelling {
    pub written: String,
    pub keyword: &'static str,
    /// False if the schema has another spelling that overrides it.
    pub counts: bool,
}

/// The CRD with each keyword that the release reads in its proper case, if that changes anything.
pub fn as_read_by(crd: &Value, release: Release) -> Option<Value> {
    // The release is asked last, so that it tells releases apart only for such a CRD.
    if outermost_respellings(Crd::new(crd)).is_empty() || !release.has(Capability::ReadsNestedKeywordsInAnyCase) {
        return None;
    }
    let mut respelled = crd.clone();
    for root in Crd::new(crd).roots() {
        respell(root.pointer.resolve_mut(&mut respelled).ok()?, false);
    }
    Some(respelled)
}

/// By the place of their schema. Those inside a schema that has any are left out, since they are about to move.
pub fn outermost_respellings(crd: Crd<'_>) -> Vec<(PointerBuf, Vec<Respelling>)> {
    let mut found = Vec::new();
    for root in crd.roots() {
        search(root.schema, &Trail::Root(&root.pointer), false, &mut found);
    }
    found
}

fn nests(step: Step<'_>) -> bool {
    matches!(step, Step::Items | Step::Values)
}

fn search(schema: &Value, trail: &Trail<'_>, is_nested: bool, found: &mut Vec<(PointerBuf, Vec<Respelling>)>) {
    let own = if is_nested { respellings(schema) } else { Vec::new() };
    if own.is_empty() {
        children(schema, |step, child| search(child, &Trail::Inside(trail, step), is_nested || nests(step), found));
    } else {
        found.push((trail.pointer(), own));
    }
}

fn respell(schema: &mut Value, is_nested: bool) {
    let own = if is_nested { respellings(schema) } else { Vec::new() };
    if let Some(keywords) = schema.as_object_mut() {
        for Respelling { written, keyword, .. } in own.into_iter().filter(|respelling| respelling.counts) {
            let value = keywords.shift_remove(&written).unwrap_or_default();
            keywords.insert(keyword.to_owned(), value);
        }
    }
    children_mut(schema, |step, child| respell(child, is_nested || nests(step)));
}

fn respellings(schema: &Value) -> Vec<Respelling> {
    let meant_by = |key: &str| KEYWORDS.iter().find(|field| field.name.eq_ignore_ascii_case(key));
    let unknown = entries(schema).map(|(key, _)| key.as_str()).filter(|key| fields::find(KEYWORDS, key).is_none());
    let mut counting = BTreeMap::new();
    let respelling = |written: &str| {
        let field = meant_by(written)?;
        let counts = *counting.entry(field.name).or_insert_with(|| counting_key(schema, field)) == Some(written);
        Some(Respelling { written: written.to_owned(), keyword: field.name, counts })
    };
    unknown.filter_map(respelling).collect()
}

/// Clients send keys sorted, and the last with a value counts. Any that cannot be decoded fails the CRD.
fn counting_key<'a>(schema: &'a Value, field: &Field) -> Option<&'a str> {
    let spellings = entries(schema).filter(|(key, _)| key.eq_ignore_ascii_case(field.name));
    let (key, _) = spellings.max_by_key(|&(key, value)| (!field.shape.admits(value), !value.is_null(), key))?;
    Some(key)
}
