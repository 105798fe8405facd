//! Draws values that the old edition takes, from the leaves up.
//!
//! The first try is the smallest value. If a rule or a junctor refuses it, later tries vary what that check speaks of.

use std::cell::RefCell;

use crdfix_cel::Vocabulary;
use crdfix_schema::model::{Counts, ListType};
use fastrand::Rng;
use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::{add_hints, scalars};
use crate::demand::{self, Demand, Kind};
use crate::node::{Node, other_key};
use crate::trail::Step;

const MOST_TRIES: usize = 60;
/// Tries that go on for the sake of the new edition, after the old one is content.
const MOST_TRIES_FOR_NEW: usize = 20;
const STEPS_OF_DRAW: usize = 500;
/// No longer list or larger map is drawn for a number in a rule.
const LARGEST_DRAWN: i64 = 130;

/// One field in both editions.
#[derive(Clone)]
pub struct Pair<'a> {
    pub old: Node<'a>,
    pub new: Option<Node<'a>>,
}

impl<'a> Pair<'a> {
    pub fn at(&self, step: &Step) -> Option<Pair<'a>> {
        Some(Pair { old: self.old.at(step)?, new: self.new.as_ref().and_then(|new| new.at(step)) })
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node<'a>> {
        [&self.old].into_iter().chain(&self.new)
    }
}

/// What is wanted of a value beside being valid.
#[derive(Clone, Copy)]
pub enum Wish<'w> {
    Any,
    Null,
    /// With some data in it.
    Filled,
    Kind(Kind),
    /// A list or an object with so many items or fields.
    Size(Kind, i64),
    /// An object without this field.
    Without(&'w str),
    /// A list with two items that agree in these keys.
    Repeats(&'w [String]),
    /// One that differs from those for other numbers: if there are such keys, then in the first of them.
    Distinct(usize, &'w [String]),
    /// One that has this value at the end of these steps.
    Holding(&'w [Step], &'w Value),
}

/// Which edition the rest of a resource is made to suit.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    ForBoth,
    /// With the fields that the new edition requires even if the old one drops them.
    WithNewFields,
    ForOld,
}

pub struct Drawer {
    pub random: RefCell<Rng>,
    pub company: Company,
    /// The new edition is meant to refuse the value that is held.
    pub breaks_new: bool,
}

impl Drawer {
    fn below(&self, bound: usize) -> usize {
        self.random.borrow_mut().usize(..bound.max(1))
    }

    pub fn around(&self, pair: &Pair<'_>, steps: &[Step], held: &Value, hints: Option<&Vocabulary>) -> Option<Value> {
        if steps.is_empty() { Some(held.clone()) } else { self.value(pair, Wish::Holding(steps, held), hints) }
    }

    /// With hints, the value is a random one.
    fn value(&self, pair: &Pair<'_>, wish: Wish<'_>, hints: Option<&Vocabulary>) -> Option<Value> {
        self.tries(pair, wish, hints, self.breaks_new && matches!(wish, Wish::Holding(..)))
    }

    /// The value that a claim is about.
    pub fn subject(&self, pair: &Pair<'_>, wish: Wish<'_>, hints: Option<&Vocabulary>) -> Option<Value> {
        self.tries(pair, wish, hints, self.breaks_new)
    }

    fn tries(&self, pair: &Pair<'_>, wish: Wish<'_>, hints: Option<&Vocabulary>, holds_break: bool) -> Option<Value> {
        let pair = &Pair { new: pair.new.clone().filter(|_| self.company != Company::ForOld), old: pair.old.clone() };
        let (mut learnt, mut for_old, mut tries_left) = (None::<Vocabulary>, None, MOST_TRIES);
        while tries_left > 0 && pair.old.budget.spend(STEPS_OF_DRAW) {
            tries_left -= 1;
            let hints = learnt.as_ref().or(hints);
            let value = self.one_try(pair, wish, hints);
            let refuses = |node: &&Node<'_>| value.as_ref().is_none_or(|value| !node.takes(value, None));
            let objector = pair.nodes().take(if holds_break { 1 } else { 2 }).find(refuses);
            let Some(objector) = objector else { return value };
            let decoded = value.as_ref().map(|value| objector.part.decoded(value));
            let is_failed =
                |demand: &Demand<'_>| decoded.as_ref().is_none_or(|it| !demand.holds(objector.part, it, None));
            let is_open = |demand: &Demand<'_>| {
                matches!(demand, Demand::Rule(_) | Demand::AnyOf(_) | Demand::OneOf(_) | Demand::Not(_))
            };
            let failed = Vec::from_iter(demand::of_node(objector).into_iter().filter(is_open).filter(is_failed));
            if !std::ptr::eq(objector, &pair.old) && for_old.is_none() {
                (for_old, tries_left) = (value, tries_left.min(MOST_TRIES_FOR_NEW));
            }
            // What lies below has had its own tries, so only chance or a check of this node is worth another.
            if failed.is_empty() {
                tries_left = if hints.is_some() { tries_left / 8 } else { 0 };
            }
            let mut more = hints.cloned().unwrap_or_default();
            failed.into_iter().for_each(|demand| add_hints(&mut more, demand));
            learnt = Some(more);
        }
        for_old
    }

    fn one_try(&self, pair: &Pair<'_>, wish: Wish<'_>, hints: Option<&Vocabulary>) -> Option<Value> {
        // A branch says which fields and values to choose.
        let mut pair = pair.clone();
        for node in [&mut pair.old].into_iter().chain(pair.new.as_mut().filter(|_| !self.breaks_new)) {
            for branches in Vec::from_iter(node.choices()) {
                *node = node.clone().with(&branches[hints.map_or(0, |_| self.below(branches.len()))]);
            }
        }
        let kind = match wish {
            Wish::Null => return Some(Value::Null),
            Wish::Kind(kind) | Wish::Size(kind, _) => kind,
            Wish::Without(_) | Wish::Holding([Step::Field(_) | Step::OtherKey(_), ..], _) => Kind::Object,
            Wish::Repeats(_) | Wish::Holding(..) => Kind::List,
            Wish::Any | Wish::Filled | Wish::Distinct(..) => {
                let mut kinds = Vec::from_iter(pair.old.kinds());
                kinds.sort_by_key(|&kind| pair.new.as_ref().is_some_and(|new| !new.can_be(kind)));
                *kinds.get(hints.map_or(0, |_| self.below(kinds.len())))?
            }
        };
        let has_members = pair.old.conjuncts.iter().any(|schema| !schema.checks.members.is_empty());
        match kind {
            Kind::Object if !has_members => self.object(&pair, wish, hints),
            Kind::List if !has_members => self.list(&pair, wish, hints),
            _ => self.scalar(&pair, kind, wish, hints),
        }
    }

    fn scalar(&self, pair: &Pair<'_>, kind: Kind, wish: Wish<'_>, hints: Option<&Vocabulary>) -> Option<Value> {
        let index = if let Wish::Distinct(index, _) = wish { index } else { 0 };
        if let Some(hints) = hints.filter(|_| index < 3) {
            let drawn = scalars::any(&mut self.random.borrow_mut(), pair, kind, hints);
            if let Some(value) = drawn.filter(|value| pair.old.takes(value, None)) {
                return Some(value);
            }
        }
        if let Some(values) = pair.old.all_values().filter(|_| index > 0) {
            return values.get(index % values.len().max(1)).cloned();
        }
        let mut for_old = None;
        let mut candidates = scalars::plain(pair, kind).filter(|value| pair.old.takes(value, None));
        let for_both = candidates.find(|value| {
            for_old.get_or_insert_with(|| value.clone());
            pair.new.as_ref().is_none_or(|new| new.takes(value, None))
        });
        let first = for_both.or(for_old)?;
        let others = if index > 0 { scalars::variants(&first, index) } else { Vec::new() };
        others.into_iter().find(|other| *other != first && pair.old.takes(other, None)).or(Some(first))
    }

    /// How many items or fields to draw.
    fn size(&self, pair: &Pair<'_>, kind: Kind, wish: Wish<'_>, hints: Option<&Vocabulary>) -> usize {
        let Counts { least, most } = pair.old.counts(kind);
        let wanted = match (wish, hints) {
            (Wish::Size(_, size), _) => return size.max(0) as usize,
            (Wish::Repeats(_), _) => 2,
            (Wish::Filled | Wish::Holding(..) | Wish::Distinct(1.., _), _) => 1,
            (_, Some(hints)) if self.below(6) == 0 => {
                let near = scalars::near_a_hint(&mut self.random.borrow_mut(), hints);
                near.filter(|&size| size <= LARGEST_DRAWN).unwrap_or(3)
            }
            (_, Some(_)) => [0, 1, 1, 2][self.below(4)],
            (_, None) => 0,
        };
        let for_new = pair.new.as_ref().map_or(0, |new| new.counts(kind).least);
        wanted.max(for_new).min(most).max(least).max(0) as usize
    }

    fn list(&self, pair: &Pair<'_>, wish: Wish<'_>, hints: Option<&Vocabulary>) -> Option<Value> {
        let (inner, size) = (pair.at(&Step::Item)?, self.size(pair, Kind::List, wish, hints));
        let keys = pair.nodes().find_map(|node| match &node.schema().list_type {
            ListType::Map(keys) => Some(&keys[..]),
            _ => None,
        });
        let keys = keys.unwrap_or_default();
        let mut items: Vec<Value> = Vec::new();
        for index in 0..size {
            let item = match (wish, items.first()) {
                (Wish::Holding([_, steps @ ..], held), None) => self.around(&inner, steps, held, hints),
                (Wish::Filled | Wish::Distinct(..), None) => self.value(&inner, wish, hints),
                (Wish::Repeats(_), Some(first)) if pair.old.schema().list_type == ListType::Atomic => {
                    Some(first.clone())
                }
                (Wish::Repeats(shared), Some(first)) if index == 1 => self.look_alike(pair, first, shared, hints),
                _ => self.value(&inner, Wish::Distinct(index, keys), hints),
            };
            items.push(item?);
        }
        Some(items.into())
    }

    /// An item that the old edition tells from the first, and the new one by its `shared` keys does not.
    fn look_alike(
        &self,
        list: &Pair<'_>,
        first: &Value,
        shared: &[String],
        hints: Option<&Vocabulary>,
    ) -> Option<Value> {
        let inner = list.at(&Step::Item)?;
        let own_keys = match &list.old.schema().list_type {
            ListType::Map(keys) => keys.clone(),
            _ => inner.old.names().into_iter().map(str::to_owned).collect(),
        };
        let telling = Vec::from_iter(own_keys.into_iter().filter(|key| !shared.contains(key)));
        if telling.is_empty() || shared.is_empty() {
            return Some(inner.new?.part.decoded(first));
        }
        let mut second = self.value(&inner, Wish::Distinct(1, &telling), hints)?;
        for key in shared {
            match first.get(key) {
                Some(value) => second.as_object_mut()?.insert(key.clone(), value.clone()),
                None => second.as_object_mut()?.shift_remove(key),
            };
        }
        Some(second)
    }

    fn object(&self, pair: &Pair<'_>, wish: Wish<'_>, hints: Option<&Vocabulary>) -> Option<Value> {
        let (names, mut fields) = (self.field_names(pair, wish, hints), Map::new());
        let telling = match wish {
            Wish::Distinct(_, keys) => keys.first().or(names.first()),
            _ => names.first(),
        };
        for name in &names {
            let step = Step::Field(name.clone());
            let only_new = || Some(Pair { old: pair.new.as_ref()?.at(&step)?, new: None });
            let inner = pair.at(&step).or_else(only_new)?;
            let value = match wish {
                Wish::Holding([held_in, steps @ ..], held) if held_in.key() == Some(name) => {
                    self.around(&inner, steps, held, hints)
                }
                Wish::Distinct(index, _) if telling == Some(name) => {
                    self.value(&inner, Wish::Distinct(index, &[]), hints)
                }
                Wish::Filled if telling == Some(name) => self.value(&inner, wish, hints),
                _ => self.value(&inner, Wish::Any, hints.filter(|hints| is_varied(&inner.old, name, &pair.old, hints))),
            };
            fields.insert(name.clone(), value?);
        }
        Some(fields.into())
    }

    fn field_names(&self, pair: &Pair<'_>, wish: Wish<'_>, hints: Option<&Vocabulary>) -> IndexSet<String> {
        let old = &pair.old;
        let is_wanted = |name: &&str| !matches!(wish, Wish::Without(unwanted) if unwanted == *name);
        let is_usable = |name: &&str| is_wanted(name) && old.member(name).kept().is_some();
        let of_new = pair.new.iter().flat_map(|new| new.required().filter(|name| new.needs(name)));
        let of_new =
            of_new.filter(|name| is_usable(name) || (self.company == Company::WithNewFields && is_wanted(name)));
        let wished = match wish {
            Wish::Holding([step, ..], _) => step.key(),
            Wish::Distinct(_, [key, ..]) => Some(key.as_str()).filter(is_usable),
            _ => None,
        };
        let declared = old.names();
        let odds = 2 + self.below(3);
        let is_named = |name: &&str| hints.is_some_and(|it| it.fields.contains(*name) || it.texts.contains(*name));
        let drawn = declared.iter().copied().filter(|name| is_named(name) && is_usable(name) && self.below(5) < odds);
        // A rule may compare whole objects.
        let stray = hints.filter(|_| self.below(3) == 0).and_then(|_| declared.get_index(self.below(declared.len())));
        let drawn = drawn.chain(stray.copied().filter(is_usable));
        let needed = old.required().filter(|name| old.needs(name)).chain(of_new);
        let mut names = IndexSet::from_iter(needed.chain(wished).chain(drawn).map(str::to_owned));

        let is_map = old.schema().properties.is_empty() && !old.is_metadata();
        let size = self.size(pair, Kind::Object, wish, hints.filter(|_| is_map));
        let defaulted = Vec::from_iter(declared.iter().filter(|name| old.default_of(name).is_some()));
        let is_filled_in = |names: &IndexSet<String>| match wish {
            Wish::Filled | Wish::Distinct(..) => 0,
            _ => defaulted.iter().filter(|name| !names.contains(***name)).count(),
        };
        let mut missing = size.saturating_sub(names.len() + is_filled_in(&names));
        let named = hints.filter(|_| is_map).into_iter().flat_map(|hints| hints.texts.iter().chain(&hints.fields));
        let other = other_key(&[old]);
        let others = (0..).map(|index| if index == 0 { other.clone() } else { format!("{other}{index}") });
        // Names that are pruned cost no steps, so the budget would not end a search among them.
        let others = others.take(if old.member(&other).kept().is_some() { size + 1 } else { 0 });
        let optional = declared.iter().filter(|name| old.default_of(name).is_none()).map(|name| name.to_string());
        let spare = named.filter(|_| self.below(3) == 0).cloned().chain(optional).chain(others);
        for name in spare.filter(|name| is_usable(&name.as_str())) {
            if missing == 0 || !old.budget.spend(STEPS_OF_DRAW) {
                break;
            }
            missing -= usize::from(names.insert(name));
        }
        names
    }
}

/// A field that no check speaks of stays as plain as it can be.
fn is_varied(field: &Node<'_>, name: &str, holder: &Node<'_>, hints: &Vocabulary) -> bool {
    let is_value_of_map = !holder.schema().properties.contains_key(name) && !field.is_metadata();
    hints.fields.contains(name) || hints.texts.contains(name) || hints.fields.is_empty() || is_value_of_map
}
