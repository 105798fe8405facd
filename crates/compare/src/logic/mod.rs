//! Derives a check from those that a field already has. Each answer of yes is a proof; a no only means that none was found.

mod domain;
mod rules;

use crdfix_gocompat::pattern::{self, Search};
use crdfix_schema::model::{Additional, ListType, Schema};
use serde_json::Value;

pub use rules::{follows as rule_follows, vocabulary_of, written_as_schemas};

use crate::demand::{self, Demand, Kind, NumberCheck, has_format, pattern_of};
use crate::node::{Member, Node, NullFate, other_key};

const STEPS_OF_INFERENCE: usize = 2000;

impl<'a> Node<'a> {
    /// Whether every value that it takes, null apart, meets a demand of OpenAPI.
    pub fn meets(&self, demand: Demand<'a>) -> bool {
        self.meets_in_cases(demand, 0)
    }

    /// If the whole does not give a proof, each branch of an `anyOf` or `oneOf` may. The first `split` are spent.
    fn meets_in_cases(&self, demand: Demand<'a>, split: usize) -> bool {
        if !self.budget.spend(STEPS_OF_INFERENCE) {
            return false;
        }
        if let Some(values) = self.all_values() {
            return values.iter().all(|value| demand.holds(self.part, value, None));
        }
        self.meets_as_a_whole(demand)
            || self.choices().nth(split).is_some_and(|branches| {
                branches.iter().all(|branch| self.clone().with(branch).meets_in_cases(demand, split + 1))
            })
    }

    fn meets_as_a_whole(&self, demand: Demand<'a>) -> bool {
        let mut own = self.conjuncts.iter().flat_map(|schema| demand::of_schema(schema, self.part));
        let has_no_text = |refused: &str| {
            let mut query = self.text_query();
            query.not_matching.push(refused.to_owned());
            self.budget.search(query) == Search::Impossible
        };
        match demand {
            _ if own.any(|own| own.is_same_as(demand)) => true,
            Demand::Type(schema) => self.kinds().all(|kind| kind.has_type_of(schema)),
            Demand::Enum(members) => {
                self.kinds().all(|kind| kind == Kind::String) && has_no_text(&pattern_for_members(members))
            }
            Demand::Number(check, schema) => self.meets_number_check(check, schema),
            Demand::Format(_) | Demand::Pattern(_) if !self.can_be(Kind::String) => true,
            Demand::Format(schema) => self.conjuncts.iter().any(|own| has_format(own) && is_narrower(own, schema)),
            Demand::Pattern(schema) => pattern_of(schema).is_none_or(has_no_text),
            Demand::AtLeast(kind, _) | Demand::AtMost(kind, _) if !self.can_be(kind) => true,
            Demand::AtLeast(kind, least) => !self.may_have_size(kind, 0, least - 1),
            Demand::AtMost(kind, most) => !self.may_have_size(kind, most + 1, i64::MAX),
            Demand::Required(name) => {
                !self.can_be(Kind::Object) || self.default_of(name).is_some() || self.required().any(|own| own == name)
            }
            Demand::Unique(wanted) => {
                let own = demand::of_schema(self.schema(), self.part).into_iter();
                let is_finer = |own| match (own, wanted) {
                    (Demand::Unique(ListType::Map(own)), ListType::Map(keys)) => {
                        own.iter().all(|key| keys.contains(key))
                    }
                    (own, _) => matches!((own, wanted), (Demand::Unique(_), ListType::Set)),
                };
                !self.can_be(Kind::List)
                    || !self.may_have_size(Kind::List, 2, i64::MAX)
                    || own.into_iter().any(is_finer)
            }
            Demand::AnyOf(branches) => self.passes_some(branches),
            Demand::OneOf(branches) => {
                let excludes_later = |(index, branch)| {
                    let narrowed = self.clone().with(branch);
                    branches[index + 1..].iter().all(|later| narrowed.never_passes(later))
                };
                let is_reordered = |own: &&Schema| is_permutation(&own.checks.one_of, branches);
                self.conjuncts.iter().any(is_reordered)
                    || (self.passes_some(branches) && branches.iter().enumerate().all(excludes_later))
            }
            Demand::Not(negated) => self.never_passes(negated),
            Demand::Rule(_) => false,
        }
    }

    fn meets_number_check(&self, check: NumberCheck, schema: &'a Schema) -> bool {
        let factors = || self.conjuncts.iter().filter_map(|own| own.checks.multiple_of);
        let is_whole = !self.can_be(Kind::Fraction);
        match (check, schema.checks.multiple_of) {
            _ if is_whole && !self.can_be(Kind::Integer) => true,
            // A server cuts the fraction off a factor, so only whole ones divide as they should.
            (NumberCheck::MultipleOf, Some(factor)) => {
                let mut known = factors().chain(is_whole.then_some(1.0));
                factor >= 1.0 && factor.fract() == 0.0 && known.any(|own| own % factor == 0.0)
            }
            // If any number is out of bounds, one of those beside a bound is.
            _ => {
                let mut own =
                    self.numbers_near_bounds(&[schema]).into_iter().filter(|it| self.passes_number_checks(it));
                factors().count() < 2 && own.all(|number| Demand::Number(check, schema).holds(self.part, &number, None))
            }
        }
    }

    /// Each kind of value may have a branch of its own.
    fn passes_some(&self, branches: &'a [Schema]) -> bool {
        let passes_one = |node: &Node<'a>| branches.iter().any(|branch| node.always_passes(branch));
        passes_one(self) || self.kinds().all(|kind| passes_one(&self.narrowed_to(kind)))
    }

    /// Whether every value that it takes, null apart, passes the keywords of a schema.
    pub fn always_passes(&self, schema: &'a Schema) -> bool {
        if self.conjuncts.contains(&schema) {
            return true;
        }
        let passes_with_null = |node: Node<'a>, inner: &'a Schema| {
            node.always_passes(inner)
                && (node.null_fate() != NullFate::Kept || node.part.passes_keywords(inner, &Value::Null))
        };
        let member_passes = |key: &str| match (self.member(key), schema.member(key)) {
            (Member::Kept(node), Some(inner)) => passes_with_null(node, inner),
            (Member::Kept(_), None) => schema.additional != Additional::Forbidden,
            _ => true,
        };
        let members_pass = || {
            let other = other_key(&[&self.clone().with(schema)]);
            let is_open = matches!(schema.additional, Additional::Unsaid | Additional::Allowed);
            schema.properties.keys().all(|key| member_passes(key))
                && (is_open || self.names().into_iter().chain([other.as_str()]).all(member_passes))
        };
        self.budget.spend(STEPS_OF_INFERENCE)
            && demand::of_schema(schema, self.part).into_iter().all(|demand| self.meets(demand))
            && schema.checks.all_of.iter().all(|branch| self.always_passes(branch))
            && (!self.can_be(Kind::Object) || members_pass())
            && (!self.can_be(Kind::List) || schema.items.as_deref().is_none_or(|it| passes_with_null(self.item(), it)))
    }

    /// Whether no value that it takes, null apart, passes the keywords of a schema.
    fn never_passes(&self, schema: &'a Schema) -> bool {
        // Two negations can lead back to each other.
        self.budget.spend(STEPS_OF_INFERENCE) && self.budget.nested(|| self.contradicts(schema))
    }

    fn contradicts(&self, schema: &'a Schema) -> bool {
        let both = self.clone().with(schema);
        let lacks_a_field = || {
            both.required().any(|name| match (self.member(name), schema.member(name)) {
                (Member::Kept(node), Some(inner)) => node.null_fate() != NullFate::Kept && node.never_passes(inner),
                (member, _) => member.kept().is_none(),
            })
        };
        let has_no = |kind| match kind {
            Kind::Object => lacks_a_field(),
            Kind::String => self.budget.search(both.text_query()) == Search::Impossible,
            _ => false,
        };
        let is_negated =
            |own: &&'a Schema| own.checks.not.as_deref().is_some_and(|negated| both.always_passes(negated));
        let all_fail = |branches: &'a [Schema]| !branches.is_empty() && branches.iter().all(|it| self.never_passes(it));
        both.all_values().is_some_and(|values| values.is_empty())
            || both.kinds().all(has_no)
            || both.conjuncts.iter().any(is_negated)
            || all_fail(&schema.checks.any_of)
            || all_fail(&schema.checks.one_of)
    }
}

pub fn pattern_for_members(members: &[Value]) -> String {
    format!("^({})$", Vec::from_iter(members.iter().filter_map(Value::as_str).map(pattern::quote)).join("|"))
}

fn is_permutation(ours: &[Schema], theirs: &[Schema]) -> bool {
    let count = |branches: &[Schema], branch| branches.iter().filter(|other| *other == branch).count();
    ours.len() == theirs.len() && ours.iter().all(|branch| count(ours, branch) == count(theirs, branch))
}

/// Whether each text of one format has the other.
fn is_narrower(own: &Schema, wanted: &Schema) -> bool {
    let (own, wanted) = (own.format.replace('-', ""), wanted.format.replace('-', ""));
    own == wanted
        || matches!(
            (&*own, &*wanted),
            ("uuid3" | "uuid4" | "uuid5", "uuid") | ("isbn10" | "isbn13", "isbn") | ("k8sshortname", "k8slongname")
        )
}
