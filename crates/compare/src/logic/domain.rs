//! What the values of a field can be, at the most.

use std::sync::LazyLock;

use crdfix_gocompat::pattern::{Search, TextQuery};
use crdfix_release::size_limits::STORAGE_LIMIT;
use crdfix_schema::model::{Counts, DeclaredType, Schema};
use serde_json::Value;

use crate::demand::{self, Demand, Kind, pattern_of};
use crate::node::{Node, other_key};

/// A range with more integers is not tried one by one.
const MOST_INTEGERS: f64 = 64.0;

/// In the order of the kinds.
static TYPED: LazyLock<[Schema; 6]> = LazyLock::new(|| {
    use DeclaredType::{Array, Boolean, Integer, Number, Object, String};
    [String, Integer, Boolean, Number, Object, Array].map(|declared_type| Schema { declared_type, ..Schema::default() })
});

fn admits(schema: &Schema, kind: Kind) -> bool {
    let checks = &schema.checks;
    let some = |branches: &[Schema]| branches.is_empty() || branches.iter().any(|branch| admits(branch, kind));
    kind.has_type_of(schema)
        && (checks.members.is_empty() || checks.members.iter().any(|member| Kind::of(member) == Some(kind)))
        && some(&checks.any_of)
        && some(&checks.one_of)
}

/// As a client sends it.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 9e18 { (value as i64).into() } else { value.into() }
}

impl<'a> Node<'a> {
    pub fn can_be(&self, kind: Kind) -> bool {
        self.conjuncts.iter().all(|schema| admits(schema, kind))
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.can_be(kind))
    }

    /// With the values of one kind; integers count as fractions too.
    pub fn narrowed_to(&self, kind: Kind) -> Node<'a> {
        self.clone().with(&TYPED[kind as usize])
    }

    /// The branches of each `anyOf` and `oneOf`. A further conjunct only adds to the end.
    pub fn choices(&self) -> impl Iterator<Item = &'a [Schema]> {
        let all = self.conjuncts.iter().flat_map(|schema| [&schema.checks.any_of[..], &schema.checks.one_of[..]]);
        all.filter(|branches| !branches.is_empty())
    }

    pub fn counts(&self, kind: Kind) -> Counts {
        let tighter =
            |ours: Counts, it: Counts| Counts { least: ours.least.max(it.least), most: ours.most.min(it.most) };
        self.conjuncts.iter().map(|schema| kind.counts(&schema.checks)).fold(Counts::default(), tighter)
    }

    /// For the texts that pass its patterns and lengths.
    pub fn text_query(&self) -> TextQuery {
        let Counts { least, most } = self.counts(Kind::String);
        let matching = self.conjuncts.iter().filter_map(|schema| pattern_of(schema)).map(str::to_owned).collect();
        let longest = usize::try_from(most).unwrap_or_default().min(STORAGE_LIMIT);
        TextQuery { matching, not_matching: Vec::new(), shortest: least.max(0) as usize, longest }
    }

    /// False only if no value has so many characters, items or fields.
    pub fn may_have_size(&self, kind: Kind, least: i64, most: i64) -> bool {
        let own = self.counts(kind);
        let (least, most) = (least.max(own.least), most.min(own.most).min(STORAGE_LIMIT as i64));
        match kind {
            _ if least > most => false,
            Kind::String => {
                let query = TextQuery { shortest: least as usize, longest: most as usize, ..self.text_query() };
                query.matching.is_empty() || self.budget.search(query) != Search::Impossible
            }
            Kind::Object => {
                let names = self.names();
                let defaulted = names.iter().copied().filter(|name| self.default_of(name).is_some());
                let certain = indexmap::IndexSet::<_>::from_iter(self.required().chain(defaulted)).len();
                let is_open = self.member(&other_key(&[self])).kept().is_some();
                certain as i64 <= most && (is_open || names.len() as i64 >= least)
            }
            _ => true,
        }
    }

    /// All values that it takes, null apart, if they are few.
    pub fn all_values(&self) -> Option<Vec<Value>> {
        let bounds = self.conjuncts.iter().map(|schema| (schema.checks.minimum, schema.checks.maximum));
        let (least, most) = bounds.fold((f64::MIN, f64::MAX), |(least, most), (minimum, maximum)| {
            (minimum.map_or(least, |it| it.limit.max(least)), maximum.map_or(most, |it| it.limit.min(most)))
        });
        let is_short = most - least <= MOST_INTEGERS && least.abs() < 1e15;
        let of_kind = |kind| match kind {
            Kind::Boolean => Some(vec![true.into(), false.into()]),
            Kind::Integer if is_short => Some(Vec::from_iter((least as i64..=most as i64).map(Value::from))),
            _ => None,
        };
        let mut values = match self.conjuncts.iter().find(|schema| !schema.checks.members.is_empty()) {
            Some(schema) => {
                schema.checks.members.iter().map(|it| it.as_f64().map_or_else(|| it.clone(), number)).collect()
            }
            None => self.kinds().map(of_kind).collect::<Option<Vec<_>>>()?.concat(),
        };
        // Checking each member against all would take quadratic time, and a few too many do no harm.
        if values.len() <= 4 * MOST_INTEGERS as usize {
            values.retain(|value| !value.is_null() && self.takes(value, None));
        }
        Some(values)
    }

    pub fn passes_number_checks(&self, value: &Value) -> bool {
        let mut demands = self.conjuncts.iter().flat_map(|schema| demand::of_schema(schema, self.part));
        Kind::of(value).is_some_and(|kind| self.can_be(kind))
            && demands.all(|demand| !matches!(demand, Demand::Number(..)) || demand.holds(self.part, value, None))
    }

    /// Some small numbers, and those at, beside and between its own bounds and those of other schemas. The plainest
    /// come first.
    pub fn numbers_near_bounds(&self, others: &[&Schema]) -> Vec<Value> {
        let schemas = || others.iter().chain(&self.conjuncts);
        let bounds = schemas().flat_map(|it| [it.checks.minimum, it.checks.maximum]).flatten().map(|it| it.limit);
        let ranges = schemas().flat_map(|schema| match &*schema.format {
            "int32" => vec![i32::MAX.into(), i32::MIN.into()],
            "float" => vec![f32::MAX.into(), f32::MIN.into()],
            _ => Vec::new(),
        });
        let limits = Vec::from_iter([1.0].into_iter().chain(bounds).chain(ranges));
        let factors = [1.0].into_iter().chain(self.conjuncts.iter().filter_map(|schema| schema.checks.multiple_of));
        let multiples = factors.flat_map(|factor| {
            limits.iter().flat_map(move |limit| {
                [0.0, 1.0, -1.0, 2.0, -2.0].map(|step| ((limit / factor).trunc() + step) * factor)
            })
        });
        // Past 2^53, a float cannot say the integer beside a bound.
        let neighbours =
            limits.iter().flat_map(|&limit| [1, -1].map(|step| (limit as i64).saturating_add(step).into()));
        let middles = limits.iter().flat_map(|&first| limits.iter().map(move |&second| first.midpoint(second)));
        let fractions = limits.iter().flat_map(|&it| [it + 0.5, it - 0.5, it * 2.0, it.next_up(), it.next_down()]);
        let finite = |value: f64| value.is_finite().then(|| number(value));
        multiples.filter_map(finite).chain(neighbours).chain(middles.chain(fractions).filter_map(finite)).collect()
    }
}
