//! The checks of a schema, one by one, so that each can be proven or refuted on its own.

use std::collections::HashSet;

use crdfix_cel::Rule;
use crdfix_interface::shortened;
use crdfix_release::Capability;
use crdfix_resource::Part;
use crdfix_schema::keywords::{LIST_TYPE, VALIDATIONS};
use crdfix_schema::model::{Checks, Counts, DeclaredType, ListType, Schema};
use serde_json::Value;

use crate::node::Node;

/// The kinds of values other than null.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    String,
    Integer,
    Boolean,
    Fraction,
    Object,
    List,
}

impl Kind {
    /// The simplest first.
    pub const ALL: [Kind; 6] = [Kind::String, Kind::Integer, Kind::Boolean, Kind::Fraction, Kind::Object, Kind::List];

    pub fn of(value: &Value) -> Option<Kind> {
        Some(match value {
            Value::Null => return None,
            Value::String(_) => Kind::String,
            Value::Number(number) if number.as_f64()?.fract() == 0.0 => Kind::Integer,
            Value::Number(_) => Kind::Fraction,
            Value::Bool(_) => Kind::Boolean,
            Value::Object(_) => Kind::Object,
            Value::Array(_) => Kind::List,
        })
    }

    /// That a server takes a list for a string with a format is its own quirk, and no part of a schema's meaning.
    pub fn has_type_of(self, schema: &Schema) -> bool {
        match &schema.declared_type {
            _ if schema.checks.takes_int_or_string => matches!(self, Kind::String | Kind::Integer),
            DeclaredType::None => schema.checks.format.is_none() || matches!(self, Kind::String | Kind::List),
            DeclaredType::String => self == Kind::String,
            DeclaredType::Integer => self == Kind::Integer,
            DeclaredType::Number => matches!(self, Kind::Integer | Kind::Fraction),
            DeclaredType::Boolean => self == Kind::Boolean,
            DeclaredType::Object => self == Kind::Object,
            DeclaredType::Array => self == Kind::List,
            DeclaredType::Other(_) => false,
        }
    }

    /// The bounds on the characters, items or fields of such a value.
    pub fn counts(self, checks: &Checks) -> Counts {
        match self {
            Kind::String => checks.length,
            Kind::List => checks.items,
            _ => checks.fields,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum NumberCheck {
    Minimum,
    Maximum,
    MultipleOf,
    /// That of a format such as `int32`.
    Range,
}

#[derive(Clone, Copy)]
pub enum Demand<'a> {
    Type(&'a Schema),
    Enum(&'a [Value]),
    Number(NumberCheck, &'a Schema),
    Format(&'a Schema),
    Pattern(&'a Schema),
    AtLeast(Kind, i64),
    AtMost(Kind, i64),
    Required(&'a str),
    Unique(&'a ListType),
    AnyOf(&'a [Schema]),
    OneOf(&'a [Schema]),
    Not(&'a Schema),
    Rule(&'a Rule),
}

pub fn pattern_of(schema: &Schema) -> Option<&str> {
    schema.checks.pattern.as_ref().map(|matcher| matcher.pattern.as_str())
}

/// Whether some text fails its format.
pub fn has_format(schema: &Schema) -> bool {
    schema.checks.format.and_then(|format| format.test).is_some_and(|test| !test(""))
}

/// Those of its keywords, without `allOf` and the schemas of its parts.
pub fn of_schema<'a>(schema: &'a Schema, part: Part<'_>) -> Vec<Demand<'a>> {
    let checks = &schema.checks;
    let has_range = part.release.has(Capability::ChecksNumberRanges) && matches!(&*schema.format, "int32" | "float");
    let is_unique = schema.list_type != ListType::Atomic && !part.release.has(Capability::IgnoresDuplicates);
    let single = [
        (!Kind::ALL.iter().all(|kind| kind.has_type_of(schema))).then_some(Demand::Type(schema)),
        (!checks.members.is_empty()).then_some(Demand::Enum(&checks.members)),
        checks.minimum.map(|_| Demand::Number(NumberCheck::Minimum, schema)),
        checks.maximum.map(|_| Demand::Number(NumberCheck::Maximum, schema)),
        checks.multiple_of.map(|_| Demand::Number(NumberCheck::MultipleOf, schema)),
        has_range.then_some(Demand::Number(NumberCheck::Range, schema)),
        has_format(schema).then_some(Demand::Format(schema)),
        pattern_of(schema).map(|_| Demand::Pattern(schema)),
        is_unique.then_some(Demand::Unique(&schema.list_type)),
        (!checks.any_of.is_empty()).then_some(Demand::AnyOf(&checks.any_of)),
        (!checks.one_of.is_empty()).then_some(Demand::OneOf(&checks.one_of)),
        checks.not.as_deref().map(Demand::Not),
    ];
    let counts = [Kind::String, Kind::List, Kind::Object].into_iter().flat_map(|kind| {
        let Counts { least, most } = kind.counts(checks);
        [(least > 0).then_some(Demand::AtLeast(kind, least)), (most < i64::MAX).then_some(Demand::AtMost(kind, most))]
    });
    single
        .into_iter()
        .chain(counts)
        .flatten()
        .chain(checks.required.iter().map(|name| Demand::Required(name)))
        .collect()
}

pub fn of_node<'a>(node: &Node<'a>) -> Vec<Demand<'a>> {
    let keywords = node.conjuncts.iter().flat_map(|schema| of_schema(schema, node.part));
    keywords.chain(node.own_rules().iter().map(Demand::Rule)).collect()
}

fn size(value: &Value) -> i64 {
    let count = value.as_str().map(|text| text.chars().count()).or(value.as_array().map(Vec::len));
    count.or(value.as_object().map(|fields| fields.len())).unwrap_or_default() as i64
}

impl NumberCheck {
    /// A schema with this check alone.
    pub fn alone(self, of: &Schema) -> Schema {
        let checks = Checks {
            minimum: of.checks.minimum.filter(|_| self == NumberCheck::Minimum),
            maximum: of.checks.maximum.filter(|_| self == NumberCheck::Maximum),
            multiple_of: of.checks.multiple_of.filter(|_| self == NumberCheck::MultipleOf),
            takes_int_or_string: of.checks.takes_int_or_string,
            ..Checks::default()
        };
        Schema { declared_type: of.declared_type.clone(), format: of.format.clone(), checks, ..Schema::default() }
    }
}

impl Demand<'_> {
    /// Whether a decoded value meets it. `part` is where it stands, and `old` what the value replaces.
    pub fn holds(self, part: Part<'_>, value: &Value, old: Option<&Value>) -> bool {
        let Some(kind) = Kind::of(value) else { return true };
        let passes = |schema: &Schema| part.passes_keywords(schema, value);
        let text = value.as_str();
        match self {
            Demand::Type(schema) => kind.has_type_of(schema),
            Demand::Enum(members) => passes(&Schema {
                checks: Checks { members: members.to_vec(), ..Checks::default() },
                ..Schema::default()
            }),
            Demand::Number(check, of) => !value.is_number() || !kind.has_type_of(of) || passes(&check.alone(of)),
            Demand::Format(of) => of.checks.format.and_then(|it| it.test).zip(text).is_none_or(|(test, it)| test(it)),
            Demand::Pattern(of) => of.checks.pattern.as_ref().zip(text).is_none_or(|(matcher, text)| {
                matcher.automaton_for(text).is_some_and(|automaton| automaton.is_match(text))
            }),
            Demand::AtLeast(of, least) => kind != of || size(value) >= least,
            Demand::AtMost(of, most) => kind != of || size(value) <= most,
            Demand::Required(name) => value.as_object().is_none_or(|fields| fields.contains_key(name)),
            Demand::Unique(list_type) => {
                let mut seen = HashSet::new();
                value.as_array().into_iter().flatten().all(|item| match list_type {
                    ListType::Map(keys) => seen.insert(Vec::from_iter(keys.iter().map(|key| item.get(key)))),
                    _ => seen.insert(vec![Some(item)]),
                })
            }
            Demand::AnyOf(branches) => branches.iter().any(passes),
            Demand::OneOf(branches) => branches.iter().filter(|branch| passes(branch)).count() == 1,
            Demand::Not(negated) => !passes(negated),
            Demand::Rule(rule) => part.passes_rule(rule, value, old),
        }
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Demand::Type(_) => "type",
            Demand::Enum(_) => "enum",
            Demand::Number(NumberCheck::Minimum, _) => "minimum",
            Demand::Number(NumberCheck::Maximum, _) => "maximum",
            Demand::Number(NumberCheck::MultipleOf, _) => "multipleOf",
            Demand::Number(NumberCheck::Range, _) | Demand::Format(_) => "format",
            Demand::Pattern(_) => "pattern",
            Demand::AtLeast(Kind::String, _) => "minLength",
            Demand::AtLeast(Kind::List, _) => "minItems",
            Demand::AtLeast(..) => "minProperties",
            Demand::AtMost(Kind::String, _) => "maxLength",
            Demand::AtMost(Kind::List, _) => "maxItems",
            Demand::AtMost(..) => "maxProperties",
            Demand::Required(_) => "required",
            Demand::Unique(_) => LIST_TYPE,
            Demand::AnyOf(_) => "anyOf",
            Demand::OneOf(_) => "oneOf",
            Demand::Not(_) => "not",
            Demand::Rule(_) => VALIDATIONS,
        }
    }

    /// Its value in words. Of two demands with one keyword, only junctors can differ without differing in this.
    pub fn argument(self) -> String {
        let bound = |bound: Option<crdfix_schema::model::Bound>| {
            bound
                .map(|it| format!("{}{}", it.limit, if it.is_exclusive { ", exclusive" } else { "" }))
                .unwrap_or_default()
        };
        match self {
            Demand::Type(schema) if schema.checks.takes_int_or_string => "int-or-string".to_owned(),
            Demand::Type(schema) if schema.declared_type == DeclaredType::None => format!("that of {}", schema.format),
            Demand::Type(schema) => schema.declared_type.name().to_owned(),
            Demand::Enum(members) => Value::from(members).to_string(),
            Demand::Number(NumberCheck::Minimum, of) => bound(of.checks.minimum),
            Demand::Number(NumberCheck::Maximum, of) => bound(of.checks.maximum),
            Demand::Number(NumberCheck::MultipleOf, of) => of.checks.multiple_of.unwrap_or_default().to_string(),
            Demand::Number(NumberCheck::Range, of) | Demand::Format(of) => of.format.clone(),
            Demand::Pattern(of) => format!("'{}'", pattern_of(of).unwrap_or_default()),
            Demand::AtLeast(_, count) | Demand::AtMost(_, count) => count.to_string(),
            Demand::Required(name) => name.to_owned(),
            Demand::Unique(ListType::Map(keys)) => format!("the same {}", keys.join(" and ")),
            Demand::Unique(_) => "the same value".to_owned(),
            Demand::AnyOf(_) | Demand::OneOf(_) | Demand::Not(_) => String::new(),
            Demand::Rule(rule) => Vec::from_iter(rule.source.split_whitespace()).join(" "),
        }
    }

    pub fn is_same_as(self, other: Demand<'_>) -> bool {
        match (self, other) {
            (Demand::AnyOf(ours), Demand::AnyOf(theirs)) | (Demand::OneOf(ours), Demand::OneOf(theirs)) => {
                ours == theirs
            }
            (Demand::Not(ours), Demand::Not(theirs)) => ours == theirs,
            (Demand::Rule(ours), Demand::Rule(theirs)) => {
                ours.source == theirs.source && ours.has_optional_old_self == theirs.has_optional_old_self
            }
            (Demand::Required(ours), Demand::Required(theirs)) => ours == theirs,
            (Demand::Enum(ours), Demand::Enum(theirs)) => ours == theirs,
            (Demand::Unique(ours), Demand::Unique(theirs)) => ours == theirs,
            // What a bound means depends on the type and the format beside it.
            (Demand::Number(our_check, ours), Demand::Number(their_check, theirs)) => {
                our_check == their_check && our_check.alone(ours) == their_check.alone(theirs)
            }
            _ => self.keyword() == other.keyword() && self.argument() == other.argument(),
        }
    }

    /// How it has changed, for a demand of the new edition or else of the old. `others` are those of the other one.
    pub fn change(self, is_new: bool, others: &[Demand<'_>]) -> String {
        let (keyword, own) = (self.keyword(), shortened(&self.argument(), 300));
        let (now, state) = if is_new { ("now", "is new") } else { ("no longer", "is gone") };
        match (self, others.iter().find(|other| other.keyword() == keyword)) {
            (Demand::Required(_), _) => format!("the field is {now} required"),
            (Demand::Rule(_), _) => format!("the rule `{own}` {state}"),
            (Demand::Unique(_), _) => format!("two items with {own} are {now} refused"),
            (Demand::AnyOf(_) | Demand::OneOf(_) | Demand::Not(_), None) => format!("`{keyword}` {state}"),
            (Demand::AnyOf(_) | Demand::OneOf(_) | Demand::Not(_), _) => format!("`{keyword}` has changed"),
            (Demand::Enum(ours), Some(Demand::Enum(theirs))) => {
                let ours = HashSet::<_>::from_iter(ours);
                let lacking = Vec::from_iter(theirs.iter().filter(|it| !ours.contains(it)).map(Value::to_string));
                format!(
                    "`enum` {} has {}",
                    if is_new { "no longer" } else { "now" },
                    shortened(&lacking.join(", "), 300)
                )
            }
            (_, Some(other)) => {
                let other = shortened(&other.argument(), 300);
                let (before, after) = if is_new { (other, own) } else { (own, other) };
                format!("`{keyword}` was {before}, and is now {after}")
            }
            (_, None) => format!("`{keyword}: {own}` {state}"),
        }
    }
}
