//! The checks of one field that only one edition has.

use std::collections::HashSet;

use crdfix_cel::Vocabulary;
use crdfix_gocompat::pattern::TextQuery;
use crdfix_interface::Effect;
use crdfix_schema::model::{ListType, Schema, Subject};
use serde_json::{Value, json};

use super::{Disturbed, ITSELF, Walk};
use crate::demand::{self, Demand, Kind, pattern_of};
use crate::logic::{pattern_for_members, rule_follows, written_as_schemas};
use crate::node::{Node, NullFate, other_key};
use crate::witness::{Claim, Wish, add_hints};

/// Whether a demand reads a field that the editions store otherwise.
fn is_disturbed(demand: Demand<'_>, disturbed: &Disturbed) -> bool {
    let mut hints = Vocabulary::default();
    match demand {
        Demand::Rule(_) if disturbed.contains(ITSELF) => true,
        _ if disturbed.iter().all(|name| name == ITSELF) => false,
        Demand::Enum(_) | Demand::Unique(ListType::Set) => true,
        Demand::Unique(ListType::Map(keys)) => keys.iter().any(|key| disturbed.contains(key)),
        Demand::AtLeast(Kind::Object, _) | Demand::AtMost(Kind::Object, _) => true,
        Demand::Required(name) => disturbed.contains(name),
        _ => {
            add_hints(&mut hints, demand);
            !hints.fields.is_disjoint(disturbed)
        }
    }
}

/// The demands of `own` that some value which `given` takes may fail.
fn unproven<'n>(own: &Node<'n>, given: &Node<'n>, disturbed: &Disturbed) -> Vec<Demand<'n>> {
    let (demands, known) = (demand::of_node(own), demand::of_node(given));
    let required = HashSet::<_>::from_iter(given.required());
    let is_unchanged = |demand: Demand<'_>| match demand {
        Demand::Required(name) => {
            own.default_of(name).is_some()
                || (required.contains(name) && given.default_of(name).is_none() && own.member(name).kept().is_some())
        }
        _ => known.iter().any(|other| other.is_same_as(demand)) && !is_disturbed(demand, disturbed),
    };
    let mut open = Vec::<Demand<'_>>::new();
    let mut names = HashSet::new();
    for demand in demands.into_iter().filter(|&demand| !is_unchanged(demand)) {
        let is_repeated = match demand {
            Demand::Required(name) => !names.insert(name),
            _ => open.iter().any(|other| other.is_same_as(demand)),
        };
        open.extend((!is_repeated).then_some(demand));
    }
    let from_rules = if open.is_empty() { Vec::new() } else { written_as_schemas(given) };
    let informed = from_rules.iter().fold(given.clone(), Node::with);
    open.retain(|&demand| {
        own.budget.start_claim();
        !match demand {
            Demand::Rule(rule) => rule_follows(rule, own, &informed, disturbed),
            Demand::Required(name) if given.default_of(name).is_some() => false,
            Demand::AtLeast(Kind::Object, _) | Demand::AtMost(Kind::Object, _) if is_disturbed(demand, disturbed) => {
                counts_alike(own, given) && informed.meets(demand)
            }
            _ => !is_disturbed(demand, disturbed) && informed.meets(demand),
        }
    });
    open
}

/// Whether both leave an object with as many fields.
fn counts_alike(own: &Node<'_>, given: &Node<'_>) -> bool {
    let other = other_key(&[own, given]);
    own.names().union(&given.names()).copied().chain([other.as_str()]).all(|name| {
        let nulls = [own, given].map(|node| node.member(name).kept().map(|field| field.null_fate()));
        nulls != [Some(NullFate::Kept), Some(NullFate::Dropped)]
            && own.default_of(name).is_some() == given.default_of(name).is_some()
            && (own.member(name).kept().is_some() || given.member(name).kept().is_none())
    })
}

impl Walk<'_> {
    pub(super) fn checks<'n>(&mut self, old: &Node<'n>, new: &Node<'n>, disturbed: &Disturbed) {
        let (of_old, of_new) = (demand::of_node(old), demand::of_node(new));
        // With another type, no other check means anything.
        let is_retyped = old.kinds().next().is_some() && !old.kinds().any(|kind| kind.has_type_of(new.schema()));
        let field_of = |demand| if let Demand::Required(name) = demand { Some(name) } else { None };
        for demand in
            unproven(new, old, disturbed).into_iter().filter(|it| !is_retyped || matches!(it, Demand::Type(_)))
        {
            let concerns = |value: &Value, before: Option<&Value>| {
                !demand.holds(new.part, &new.part.decoded(value), before.map(|it| new.part.decoded(it)).as_ref())
            };
            let (trail, mut hints) = (self.trail.clone(), Vocabulary::default());
            add_hints(&mut hints, demand);
            let claim = Claim {
                field: field_of(demand),
                candidates: candidates(demand, old),
                hints,
                concerns: &concerns,
                may_need_update: matches!(demand, Demand::Rule(rule) if rule.uses_old_self),
                ..Claim::new(Effect::Stricter, &trail, wish(demand, old))
            };
            let message = match of_old.iter().any(|other| other.is_same_as(demand)) && field_of(demand).is_none() {
                true => {
                    format!("{} now sees other values, since a type, a format or a field has changed", name_of(demand))
                }
                false => demand.change(true, &of_old),
            };
            self.claim(claim, demand.keyword(), message);
        }
        for demand in unproven(old, new, &Disturbed::new()).into_iter().filter(|_| !is_retyped) {
            // That a field is gone has been said.
            if field_of(demand).is_none_or(|name| new.member(name).kept().is_some()) {
                self.report(Effect::Looser, demand.keyword(), field_of(demand), demand.change(false, &of_new), None);
            }
        }
    }
}

impl Walk<'_> {
    /// For the `metadata` of an object that has become an embedded resource.
    pub(super) fn checked_metadata(&mut self) {
        let (trail, candidates) = (self.trail.clone(), [json!({"name": "/"}), json!({"labels": {"/": "/"}})]);
        let concerns = |value: &Value, _: Option<&Value>| candidates.contains(value);
        let claim = Claim {
            candidates: candidates.to_vec(),
            concerns: &concerns,
            ..Claim::new(Effect::Stricter, &trail, Wish::Any)
        };
        self.claim(claim, "", "it is now checked as the metadata of a resource");
    }

    /// For the `metadata` of an object that is no longer an embedded resource.
    pub(super) fn plain_metadata(&mut self) {
        let (trail, candidates) = (self.trail.clone(), vec![Value::Null, json!({"labels": {}})]);
        let claim = Claim { candidates, ..Claim::new(Effect::Different, &trail, Wish::Any) };
        self.claim(claim, "", "a server no longer tidies it as the metadata of a resource");
    }

    /// For a check of the current field that the new edition makes outside its schema.
    pub fn demand_beside_schema(&mut self, written: &Value, message: &str) {
        let trail = self.trail.clone();
        let schema = Schema::compile(written, self.new.definition.release, Subject::Resources);
        let field = trail.0.iter().try_fold(self.prover.roots.old.clone(), |node, step| node.at(step));
        let Some(old) = field.filter(|old| !old.always_passes(&schema)) else {
            return self.note(Effect::Looser, "", message);
        };
        let concerns = |value: &Value, _: Option<&Value>| !old.part.passes_keywords(&schema, value);
        let candidates = old.numbers_near_bounds(&[&schema]);
        let claim = Claim { candidates, concerns: &concerns, ..Claim::new(Effect::Stricter, &trail, Wish::Any) };
        self.claim(claim, "", format!("{message}, and refuses what does not fit {written}"));
    }
}

fn name_of(demand: Demand<'_>) -> String {
    match demand {
        Demand::Rule(_) => format!("the rule `{}`", crdfix_interface::shortened(&demand.argument(), 300)),
        _ => format!("`{}`", demand.keyword()),
    }
}

fn wish<'a>(demand: Demand<'a>, old: &Node<'_>) -> Wish<'a> {
    match demand {
        Demand::Type(schema) => old.kinds().find(|kind| !kind.has_type_of(schema)).map_or(Wish::Any, Wish::Kind),
        Demand::Format(_) | Demand::Pattern(_) | Demand::AtLeast(Kind::String, _) | Demand::AtMost(Kind::String, _) => {
            Wish::Kind(Kind::String)
        }
        Demand::AtLeast(kind, _) => Wish::Size(kind, old.counts(kind).least),
        Demand::AtMost(kind, most) if most < old.counts(kind).most => {
            Wish::Size(kind, old.counts(kind).least.max(most + 1))
        }
        Demand::AtMost(kind, most) => Wish::Size(kind, most),
        Demand::Required(name) => Wish::Without(name),
        Demand::Unique(ListType::Map(keys)) => Wish::Repeats(keys),
        Demand::Unique(_) => Wish::Repeats(&[]),
        _ => Wish::Any,
    }
}

/// The values that the logic has come upon in its search for a proof.
fn candidates(demand: Demand<'_>, old: &Node<'_>) -> Vec<Value> {
    let text = |query: TextQuery| Vec::from_iter(old.find_text(query));
    let own = old.text_query();
    let not_matching = |pattern: String| text(TextQuery { not_matching: vec![pattern], ..own.clone() });
    old.all_values().unwrap_or_else(|| match demand {
        Demand::Number(_, schema) => old.numbers_near_bounds(&[schema]),
        Demand::Pattern(schema) => not_matching(pattern_of(schema).unwrap_or_default().to_owned()),
        Demand::Enum(members) if old.can_be(Kind::String) => not_matching(pattern_for_members(members)),
        Demand::Enum(members) => Vec::from_iter((0..=members.len()).map(Value::from)),
        Demand::Format(_) => not_matching("^[a-z]".to_owned()),
        Demand::AtLeast(Kind::String, least) => {
            text(TextQuery { longest: own.longest.min(least as usize - 1), ..own.clone() })
        }
        Demand::AtMost(Kind::String, most) => {
            text(TextQuery { shortest: own.shortest.max((most + 1).max(0) as usize), ..own.clone() })
        }
        _ => Vec::new(),
    })
}
