//! What a server puts in the place of a missing field or a null.

use crdfix_interface::Effect::{Different, Looser, Lossy, Stricter};
use serde_json::Value;

use super::{Walk, shown};
use crate::node::{Node, NullFate};
use crate::witness::{Claim, Wish};

/// With the defaults of its own fields.
pub(super) fn whole_default(holder: &Node<'_>, name: &str) -> Option<Value> {
    let default = holder.default_of(name)?;
    Some(holder.member(name).kept()?.part.decoded(default))
}

impl Walk<'_> {
    /// Returns whether an object without this field is stored otherwise.
    pub(super) fn defaults(&mut self, old: &Node<'_>, new: &Node<'_>, name: &str) -> bool {
        let (before, after) = (old.default_of(name), new.default_of(name));
        if before == after || old.needs(name) || whole_default(old, name) == whole_default(new, name) {
            return false;
        }
        let message = match (before, after) {
            // The check of `required`, or the loss of the field, says it.
            _ if new.needs(name) || new.member(name).kept().is_none() => return true,
            (Some(before), Some(after)) => format!("the default was {}, and is now {}", shown(before), shown(after)),
            (Some(before), None) => format!("the default {} is gone", shown(before)),
            (None, after) => format!("the default {} is new", shown(after.unwrap_or(&Value::Null))),
        };
        self.other_default(name, "default", message);
        true
    }

    pub(super) fn other_default(&mut self, name: &str, keyword: &str, message: String) {
        let trail = self.trail.clone();
        let concerns = |value: &Value, _: Option<&Value>| value.is_object() && value.get(name).is_none();
        let claim =
            Claim { field: Some(name), concerns: &concerns, ..Claim::new(Different, &trail, Wish::Without(name)) };
        self.claim(claim, keyword, message);
    }

    /// That a pruning server drops a null which another refuses comes with v1, and is no change of the CRD.
    pub(super) fn nulls(&mut self, old: &Node<'_>, new: &Node<'_>) {
        let is_member = old.is_item || matches!(self.trail.0.last(), Some(crate::trail::Step::OtherKey(_)));
        let (effect, message) = match (old.null_fate(), new.null_fate()) {
            (before, after) if before == after => return,
            (NullFate::Kept, NullFate::Dropped) if self.is_required() => (Stricter, "a null is now refused"),
            (NullFate::Kept, NullFate::Dropped) => (Lossy, "a null is now dropped"),
            (NullFate::Kept, NullFate::Refused) => (Stricter, "a null is now refused"),
            (NullFate::Kept, NullFate::Replaced(_)) => (Different, "a null is now replaced by the default"),
            // That the default is gone has been said.
            (NullFate::Replaced(_), NullFate::Kept) if !is_member && new.schema().default.is_none() => return,
            (NullFate::Replaced(_), NullFate::Kept) => (Different, "a null is no longer replaced by the default"),
            (NullFate::Replaced(_), NullFate::Refused) if is_member => (Stricter, "a null is now refused"),
            (NullFate::Replaced(_), _) | (NullFate::Dropped, NullFate::Replaced(_)) if is_member => {
                (Different, "a null gets another default")
            }
            (NullFate::Dropped | NullFate::Replaced(_), NullFate::Refused) if new.schema().is_nullable => {
                (Stricter, "a null is now refused, as no `enum` takes one")
            }
            (_, NullFate::Kept) => return self.note(Looser, "nullable", "a null is now kept"),
            _ => return,
        };
        let trail = self.trail.clone();
        let concerns = |value: &Value, _: Option<&Value>| value.is_null();
        self.claim(Claim { concerns: &concerns, ..Claim::new(effect, &trail, Wish::Null) }, "nullable", message);
    }

    fn is_required(&self) -> bool {
        let Some((last, steps)) = self.trail.0.split_last() else { return false };
        let holder =
            self.prover.roots.new.clone().and_then(|root| steps.iter().try_fold(root, |node, step| node.at(step)));
        holder.zip(last.key()).is_some_and(|(holder, name)| holder.needs(name))
    }
}
