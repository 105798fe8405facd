//! The names and constants that a check speaks of. A search varies only those fields, with values near those constants.

use crdfix_cel::Vocabulary;
use crdfix_schema::model::Schema;

use crate::demand::{Demand, Kind, pattern_of};
use crate::logic::vocabulary_of;

pub fn add_hints(hints: &mut Vocabulary, demand: Demand<'_>) {
    match demand {
        Demand::AnyOf(branches) | Demand::OneOf(branches) => branches.iter().for_each(|it| add_schema(hints, it)),
        Demand::Not(negated) => add_schema(hints, negated),
        Demand::Rule(rule) => {
            let Vocabulary { fields, texts, patterns, numbers } = vocabulary_of(rule);
            hints.fields.extend(fields);
            hints.texts.extend(texts);
            hints.patterns.extend(patterns);
            hints.numbers.extend(numbers);
        }
        _ => {}
    }
}

fn add_schema(hints: &mut Vocabulary, schema: &Schema) {
    let checks = &schema.checks;
    hints.fields.extend(schema.properties.keys().chain(&checks.required).cloned());
    hints.texts.extend(checks.members.iter().filter_map(|member| Some(member.as_str()?.to_owned())));
    hints.patterns.extend(pattern_of(schema).map(str::to_owned));
    let bounds = [checks.minimum, checks.maximum].into_iter().flatten().map(|bound| bound.limit);
    let members = checks.members.iter().filter_map(|member| member.as_f64());
    hints.numbers.extend(bounds.chain(checks.multiple_of).chain(members).map(|number| number as i64));
    let counts = [Kind::String, Kind::List, Kind::Object].map(|kind| kind.counts(checks));
    hints
        .numbers
        .extend(counts.iter().flat_map(|it| [it.least, it.most]).filter(|count| (1..i64::MAX).contains(count)));
    let branches = checks.all_of.iter().chain(&checks.any_of).chain(&checks.one_of).chain(checks.not.as_deref());
    let parts = schema.properties.values().chain(schema.values()).chain(schema.items.as_deref());
    branches.chain(parts).for_each(|inner| add_schema(hints, inner));
}
