//! Without a webhook, a resource passes through the schema of the storage version, which prunes it and fills in its own
//! defaults. So a version can change although its own schema has not.

use crdfix_interface::Effect;

use super::stored::whole_default;
use super::{Walk, are_identical};
use crate::demand::Kind;
use crate::node::{Node, other_key};
use crate::trail::Step;
use crate::witness::{Claim, Wish};

/// A field in the old and the new edition.
type Both<'n> = [Node<'n>; 2];

fn both_at<'n>([old, new]: &Both<'n>, step: &Step) -> Option<Both<'n>> {
    old.at(step).zip(new.at(step)).map(Into::into)
}

impl Walk<'_> {
    /// `own` is the field in this version, and `storage` in the storage version, which is now called `name`.
    pub fn storage<'n>(&mut self, own: &Both<'n>, storage: &Both<'n>, name: &str) {
        let is_unchanged = |[old, new]: &Both<'n>| are_identical(old, new);
        if (is_unchanged(own) && is_unchanged(storage)) || (storage[1].is_free() && storage[0].is_free()) {
            return;
        }
        let is = |kind| own.iter().all(|node| node.can_be(kind));
        let other = other_key(&Vec::from_iter(own.iter().chain(storage)));
        let names = indexmap::IndexSet::<_>::from_iter(own.iter().chain(storage).flat_map(Node::names));
        let keys = names.into_iter().map(|name| Step::Field(name.to_owned())).chain([Step::OtherKey(other)]);
        for step in keys.filter(|_| is(Kind::Object)).chain(is(Kind::List).then_some(Step::Item)) {
            let Some(inner) = both_at(own, &step) else {
                if let (Step::Field(field), Some(_)) = (&step, own[1].at(&step)) {
                    self.shown_from_storage(&own[1], &storage[1], field, name);
                }
                continue;
            };
            let Some(before) = storage[0].at(&step) else {
                if let (Step::Field(field), Some(_)) = (&step, storage[1].at(&step)) {
                    self.kept_in_storage(&own[1], field, name);
                }
                continue;
            };
            let Some(after) = storage[1].at(&step) else {
                self.lost_in_storage(step, name);
                continue;
            };
            if let Step::Field(field) = &step {
                self.default_in_storage(own, storage, field, name);
            }
            // In a value that this version leaves unchecked, one loss stands for all.
            if !inner[0].is_free()
                || !self.changes.last().is_some_and(|last| last.field.starts_with(&self.trail.to_string()))
            {
                self.inside(step, |walk| walk.storage(&inner, &[before, after], name));
            }
        }
    }

    /// For a field that is new in this version.
    fn shown_from_storage(&mut self, own: &Node<'_>, storage: &Node<'_>, field: &str, name: &str) {
        if storage.default_of(field).is_some() && own.default_of(field).is_none() && !own.needs(field) {
            self.other_default(field, "", format!("the new field gets the default of the storage version {name}"));
        }
    }

    fn kept_in_storage(&mut self, own: &Node<'_>, field: &str, name: &str) {
        let message = format!("the storage version {name} now keeps the field");
        match own.default_of(field) {
            Some(_) => self.other_default(field, "", format!("{message}, with its default")),
            None => self.report(Effect::Looser, "", Some(field), message, None),
        }
    }

    fn lost_in_storage(&mut self, step: Step, name: &str) {
        let mut trail = self.trail.clone();
        trail.0.push(step.clone());
        let claim = Claim::new(Effect::Lossy, &trail, Wish::Filled);
        match step {
            Step::Field(_) => {
                self.inside(step, |walk| walk.claim(claim, "", format!("the storage version {name} drops the field")))
            }
            _ => self.claim(claim, "", format!("the storage version {name} drops the fields that it does not declare")),
        }
    }

    fn default_in_storage(&mut self, own: &Both<'_>, storage: &Both<'_>, field: &str, name: &str) {
        let is_settled = own.iter().any(|node| node.default_of(field).is_some() || node.needs(field));
        let [before, after] = storage.each_ref().map(|node| node.default_of(field));
        if !is_settled && before != after && whole_default(&storage[0], field) != whole_default(&storage[1], field) {
            self.other_default(field, "", format!("the storage version {name} gives the field another default"));
        }
    }
}
