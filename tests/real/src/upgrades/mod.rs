//! Holds `crdfix compare` to what a judge does with resources under both editions of a CRD.

pub mod cluster;
pub mod editions;

use std::collections::BTreeMap;

use crdfix::{Change, Effect};
use serde_json::Value;

use crate::json::{self, text};
use crate::server::{NOT_SERVED, Outcome, Submission};
use crate::{crd, sample, settings};

/// One CRD in two editions, with resources of the older.
#[derive(Clone)]
pub struct Upgrade {
    pub label: String,
    pub old: sample::Sample,
    pub new: sample::Sample,
    pub stored: Option<sample::Sample>,
}

/// So many in a default run, and all in a full one.
pub fn real(count: usize) -> Vec<Upgrade> {
    settings::sample_of(&in_folder(&settings::upgrades_folder()), count, "upgrades")
}

/// Those of `tests/upgrades`, which are labelled `NAME.RELEASE`.
pub fn own() -> Vec<Upgrade> {
    in_folder(&settings::project_path("tests/upgrades"))
}

fn in_folder(folder: &std::path::Path) -> Vec<Upgrade> {
    let folders = Vec::from_iter(sample::paths_in(folder).into_iter().filter(|it| it.is_dir()));
    assert!(!folders.is_empty(), "{} has no subfolder", folder.display());
    let upgrade = |folder: std::path::PathBuf| {
        let file =
            |name| Some(folder.join(name)).filter(|path| path.exists()).map(|path| sample::Sample::from_file(&path));
        let label = folder.file_name().expect("a folder").to_string_lossy().into_owned();
        Upgrade {
            old: file("old.yaml").expect(&label),
            new: file("new.yaml").expect(&label),
            stored: file("stored.yaml"),
            label,
        }
    };
    folders.into_iter().map(upgrade).collect()
}

pub fn submission_of(change: &Change) -> Option<Submission> {
    let witness = change.witness.clone()?;
    Some(
        change
            .update
            .clone()
            .map_or_else(|| Submission::new(witness.clone()), |it| Submission::update(witness.clone(), it)),
    )
}

/// Whether the witness shows its effect only when it is read after the upgrade.
pub fn is_only_read(change: &Change) -> bool {
    change.message.contains("when the witness is read")
}

/// A server takes a list for a string that has a format. `compare` leaves that aside, as its manual says.
pub fn has_list_for_string(resource: &Value, crd: &Value) -> bool {
    fn within(value: &Value, schema: &Value) -> bool {
        let declared = |key: &String| schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
        (value.is_array() && schema["type"] != "array" && schema["format"].is_string())
            || json::list(value).iter().any(|item| within(item, &schema["items"]))
            || json::entries(value).any(|(key, member)| within(member, declared(key)))
    }
    within(resource, crd::schema(crd, crd::version_of(resource)))
}

fn steps(field: &str) -> Vec<&str> {
    field.split(['.', '[', ']', '/']).filter(|step| !step.is_empty()).collect()
}

/// Whether one lies at or below the other. A key may hold any character, so a `*` stands for all that follows it.
fn are_related(claimed: &str, found: &str) -> bool {
    let found = found.replace("~1", "/").replace("~0", "~");
    let (claimed_steps, found_steps) = (steps(claimed), steps(&found));
    let is_item = |(ours, theirs): &(&&str, &&str)| **ours == "*" && theirs.parse::<usize>().is_ok();
    let mut pairs = claimed_steps.iter().zip(&found_steps).filter(|pair| !is_item(pair));
    pairs.find(|(ours, theirs)| ours != theirs).is_none_or(|(ours, _)| *ours == "*")
}

/// The breaks that one resource shows, each with its field.
fn breaks(sent: &Value, before: &Value, after: &Outcome) -> Vec<(Effect, String)> {
    match after {
        Err(refusal) if refusal.0[0].message == NOT_SERVED => vec![(Effect::Lossy, String::new())],
        Err(refusal) => {
            let causes = refusal.0.iter().filter(|cause| !cause.message.contains("rules were not checked"));
            causes.map(|cause| (Effect::Stricter, cause.field.replace("<nil>", ""))).collect()
        }
        Ok(after) => {
            let effect = |place: &json::Difference<'_>| match (place.right, sent.pointer(&place.pointer)) {
                (None, Some(_)) => Some(Effect::Lossy),
                // The new edition keeps what the old one dropped.
                (Some(_), Some(_)) if place.left.is_none() => None,
                _ => Some(Effect::Different),
            };
            json::differences(before, after).iter().filter_map(|it| Some((effect(it)?, it.pointer.clone()))).collect()
        }
    }
}

pub fn check_witness(change: &Change, sent: &Value, before: &Outcome, after: &Outcome) -> Result<(), String> {
    let before = before.as_ref().map_err(|refusal| format!("the old edition refuses the witness: {refusal}"))?;
    let shown = breaks(sent, before, after);
    let is_true = match (change.effect, after) {
        (Effect::Stricter, _) => after.is_err(),
        (Effect::Different, Ok(after)) => {
            json::differences(before, after).iter().any(|it| are_related(&change.field, &it.pointer))
        }
        _ => shown.iter().any(|(effect, field)| *effect == change.effect && are_related(&change.field, field)),
    };
    if is_true { Ok(()) } else { Err(format!("the witness is not {}: it shows {shown:?}", change.effect)) }
}

/// Returns whether the resource shows a break. The old edition must have kept all of it.
pub fn check_coverage(changes: &[Change], sent: &Value, before: &Outcome, after: &Outcome) -> Result<bool, String> {
    let Some(before) = before.as_ref().ok().filter(|before| json::lost(sent, before).is_empty()) else {
        return Ok(false);
    };
    let version = crd::version_of(sent);
    let is_told = |(effect, field): &&(Effect, String)| {
        changes.iter().filter(|change| change.version.as_deref().is_none_or(|own| own == version)).any(|change| {
            let is_of_data = |effect| matches!(effect, Effect::Lossy | Effect::Different);
            let fits = change.effect == *effect
                || change.effect == Effect::Unknown
                || (is_of_data(change.effect) && is_of_data(*effect));
            fits && !change.message.contains("merge") && are_related(&change.field, field)
        })
    };
    let shown = breaks(sent, before, after);
    match shown.iter().find(|it| !is_told(it)) {
        Some((effect, field)) => {
            Err(format!("{effect} at {field:?} in {}, which compare passed", text(&sent["apiVersion"])))
        }
        None => Ok(!shown.is_empty()),
    }
}

/// How many changes have each effect.
#[derive(Default, Debug)]
pub struct Effects(pub BTreeMap<Effect, usize>);

impl Effects {
    pub fn add(&mut self, changes: &[Change]) {
        changes.iter().for_each(|change| *self.0.entry(change.effect).or_default() += 1);
    }

    pub fn count(&self, effects: &[Effect]) -> usize {
        effects.iter().filter_map(|effect| self.0.get(effect)).sum()
    }
}
