//! Two editions of a CRD on each release of a target.

use std::collections::HashSet;
use std::sync::Arc;

use crdfix_interface::Effect;
use crdfix_release::Releases;
use crdfix_resource::Definition;
use crdfix_schema::letter_case::Blend;
use crdfix_schema::ptr;
use serde_json::Value;

use crate::{Change, Fate, harm, versions};

/// The old one is taken to be installed, whether or not a release would create it today.
pub struct Editions(Vec<[Option<Definition>; 2]>);

impl Editions {
    pub fn new(old: Option<Arc<Value>>, new: Option<Arc<Value>>, target: Releases) -> Editions {
        let served = |release| [&old, &new].map(|crd| crd.clone().map(|crd| Definition::new(crd, release)));
        Editions(target.iter().rev().map(served).collect())
    }

    /// All changes on any release, but for a server's refusal of the update. The newest release gives the witness.
    pub fn changes(&self) -> Vec<Change> {
        let on_each = self.0.iter().flat_map(|editions| match editions {
            [Some(old), Some(new)] => {
                let unknown = |blend: &Blend| Change::of_crd(Effect::Unknown, blend.at.clone(), in_old_edition(blend));
                Vec::from_iter(old.blend.iter().map(unknown).chain(versions::compare(old, new)))
            }
            [Some(old), None] => vec![versions::removal(old)],
            _ => vec![Change::of_crd(Effect::Looser, ptr!["metadata", "name"], "the CRD is new")],
        });
        let (mut changes, mut seen) = (Vec::from_iter(on_each), HashSet::new());
        changes.retain(|it| seen.insert((it.version.clone(), it.field.clone(), it.effect, it.message.clone())));
        if self.0.len() > 1 {
            // One release may lack the keyword that changes something on another.
            let place = |it: &Change| (it.version.clone(), it.new_at.clone());
            let changed = HashSet::<_>::from_iter(changes.iter().filter(|it| it.effect != Effect::Same).map(place));
            changes.retain(|it| it.effect != Effect::Same || !changed.contains(&place(it)));
        }
        changes
    }

    /// The worst on any release. Without an old edition, the resource is taken to be stored as it is written.
    pub fn fate_of_stored(&self, resource: &Value) -> Fate {
        let fates = self.0.iter().map(|[old, new]| harm::harm_to_stored(resource, old.as_ref(), new.as_ref()));
        worst(fates.chain(self.fates_under_blends()))
    }

    /// For a resource that is yet to be created.
    pub fn fate_of_manifest(&self, resource: &Value) -> Fate {
        let both = self.0.iter().filter_map(|[old, new]| old.as_ref().zip(new.as_ref()));
        worst(both.map(|(old, new)| harm::harm_to_manifest(resource, old, new)).chain(self.fates_under_blends()))
    }

    fn fates_under_blends(&self) -> impl Iterator<Item = Fate> {
        let blends = self.0.iter().filter_map(|[old, _]| old.as_ref()?.blend.as_ref());
        blends.map(|blend| Fate::Unknown(in_old_edition(blend)))
    }
}

fn in_old_edition(blend: &Blend) -> String {
    format!("in the old edition, {}", blend.problem)
}

fn worst(fates: impl Iterator<Item = Fate>) -> Fate {
    let rank = |fate: &Fate| match fate {
        Fate::Harmed(_) => 0,
        Fate::Unknown(_) => 1,
        Fate::Unharmed => 2,
    };
    fates.min_by_key(rank).unwrap_or(Fate::Unharmed)
}
