//! What the branches of a node say, taken together, of each place in the value. It may allow more than they do.

use crdfix_schema::keywords::{ADDITIONAL, EMBEDDED, LIST_TYPE, MAP_TYPE, VALIDATIONS};
use crdfix_schema::merge::NullTest;
use crdfix_schema::types::Types;
use crdfix_schema::{ReadFields, any_schema};
use indexmap::IndexMap;
use serde_json::Value;

/// What some branches say of one place in the value.
pub(super) enum Claim<'a> {
    /// One schema, its junctors aside.
    One(&'a Value),
    All(Vec<Claim<'a>>),
    Any(Vec<Claim<'a>>),
    /// It names fields, and says nothing of what they are.
    Not(Box<Claim<'a>>),
    /// Stands for the branches that allow anything here.
    Anything,
    /// Stands for the branches that have no such place.
    Absent,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Fields,
    Items,
    Values,
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub takes_null: NullTest,
    /// Each place keeps the type that some branches give it, since CEL rules read it.
    pub keeps_types: bool,
}

pub(super) struct Projection<'a> {
    pub claim: Claim<'a>,
    /// Some branch allows anything here, which the claim passes over.
    pub is_partial: bool,
    pub takes_null: bool,
}

impl<'a> Claim<'a> {
    fn of(schema: &'a Value) -> Claim<'a> {
        Claim::All(vec![Claim::One(schema), Claim::of_junctors(schema)])
    }

    pub fn of_junctors(schema: &'a Value) -> Claim<'a> {
        let branches = |junctor| schema.list(junctor).iter().map(Claim::of).collect::<Vec<_>>();
        let choices = ["anyOf", "oneOf"].into_iter().filter(|junctor| schema.has_nonzero(junctor));
        let mut parts = branches("allOf");
        parts.extend(choices.map(|junctor| Claim::Any(branches(junctor))));
        parts.extend(schema.schema("not").map(|branch| Claim::Not(Box::new(Claim::of(branch)))));
        Claim::All(parts)
    }

    pub fn types(&self) -> Types {
        match self {
            Claim::One(schema) => Types::own(schema),
            Claim::All(parts) => parts.iter().fold(Types::ALL, |types, part| types & part.types()),
            Claim::Any(parts) => Types::union(parts.iter().map(Claim::types)),
            Claim::Not(_) | Claim::Anything => Types::ALL,
            Claim::Absent => Types::NONE,
        }
    }

    pub fn schemas(&self) -> Vec<&'a Value> {
        match self {
            Claim::One(schema) => vec![schema],
            Claim::All(parts) | Claim::Any(parts) => parts.iter().flat_map(Claim::schemas).collect(),
            Claim::Not(_) | Claim::Anything | Claim::Absent => Vec::new(),
        }
    }

    /// The value of a keyword, if it is the same whichever branch matches.
    pub fn agreed(&self, keyword: &str) -> Option<&'a Value> {
        match self {
            Claim::One(schema) => schema.field(keyword).filter(|_| schema.has_nonzero(keyword)),
            Claim::All(parts) => parts.iter().find_map(|part| part.agreed(keyword)),
            Claim::Any(parts) => {
                // A default would be filled in for the branches that lack the field too.
                let concerned = Types::constrained_by(keyword).unwrap_or(Types::ALL);
                let counts = |part: &&Claim<'_>| keyword == "default" || part.types().meets(concerned);
                let mut values = parts.iter().filter(counts).map(|part| part.agreed(keyword));
                values.next()?.filter(|first| values.all(|other| other == Some(first)))
            }
            Claim::Not(_) | Claim::Anything | Claim::Absent => None,
        }
    }

    /// Whether it has what can stand neither in a branch nor on a schema without a type.
    fn needs_shape(&self) -> bool {
        let is_shaped = |schema: &Value| {
            schema.schema(ADDITIONAL).is_some_and(|values| Types::admitted(values) != Types::ALL)
                || [VALIDATIONS, EMBEDDED, LIST_TYPE, MAP_TYPE].iter().any(|keyword| schema.has_nonzero(keyword))
                || schema.members("properties").any(|(_, field)| field.has("default"))
        };
        self.schemas().into_iter().any(|schema| any_schema(schema, &is_shaped))
    }

    /// What is claimed of the fields, the items or the values of a map; the last two go by the name "".
    pub fn project(&self, part: Part, reading: Reading) -> IndexMap<&'a str, Projection<'a>> {
        let certain = |schema| Projection::of(schema, reading);
        match self {
            Claim::One(schema) if part == Part::Fields => {
                schema.members("properties").map(|(name, field)| (name.as_str(), certain(field))).collect()
            }
            Claim::One(schema) if part == Part::Values && schema.has_members("properties") => IndexMap::new(),
            Claim::One(schema) => {
                let keyword = if part == Part::Items { "items" } else { ADDITIONAL };
                schema.schema(keyword).map(|inner| ("", certain(inner))).into_iter().collect()
            }
            Claim::Not(inner) => {
                let negated = |inner: Projection<'a>| Projection::open(Claim::Not(Box::new(inner.claim)));
                inner.project(part, reading).into_iter().map(|(name, inner)| (name, negated(inner))).collect()
            }
            Claim::Anything | Claim::Absent => IndexMap::new(),
            Claim::All(branches) => {
                let mut named = IndexMap::<_, Vec<_>>::new();
                for (name, inner) in branches.iter().flat_map(|branch| branch.project(part, reading)) {
                    named.entry(name).or_default().push(inner);
                }
                named.into_iter().map(|(name, all)| (name, Projection::all(all))).collect()
            }
            Claim::Any(branches) => project_choice(branches, part, reading),
        }
    }
}

fn project_choice<'a>(branches: &[Claim<'a>], part: Part, reading: Reading) -> IndexMap<&'a str, Projection<'a>> {
    let holder = if part == Part::Items { Types::ARRAY } else { Types::OBJECT };
    let is_open = |branch: &Claim<'_>| {
        branch.types().meets(holder)
            && !(part == Part::Fields && branch.agreed(ADDITIONAL).is_some_and(|it| it == false))
    };
    // With each name, how many of the open branches have it.
    let (mut named, mut open) = (IndexMap::<_, (Vec<_>, usize)>::new(), 0);
    for branch in branches {
        let counts = usize::from(is_open(branch));
        open += counts;
        for (name, inner) in branch.project(part, reading) {
            let (all, naming) = named.entry(name).or_default();
            all.push(inner);
            *naming += counts;
        }
    }
    let sum_up = |(mut all, naming): (Vec<Projection<'a>>, usize)| {
        let needs_shape = || reading.keeps_types || all.iter().any(|inner| inner.claim.needs_shape());
        let is_partial = naming < open && needs_shape();
        if naming < open && !is_partial {
            all.push(Projection::open(Claim::Anything));
        } else if all.len() < branches.len() {
            all.push(Projection { claim: Claim::Absent, is_partial, takes_null: false });
        }
        Projection::any(all)
    };
    named.into_iter().map(|(name, tally)| (name, sum_up(tally))).collect()
}

impl<'a> Projection<'a> {
    fn of(schema: &'a Value, reading: Reading) -> Projection<'a> {
        Projection { claim: Claim::of(schema), is_partial: false, takes_null: (reading.takes_null)(schema) }
    }

    fn open(claim: Claim<'a>) -> Projection<'a> {
        Projection { claim, is_partial: false, takes_null: true }
    }

    fn all(all: Vec<Projection<'a>>) -> Projection<'a> {
        let (is_partial, takes_null) = (all.iter().any(|it| it.is_partial), all.iter().all(|it| it.takes_null));
        Projection { claim: Claim::All(all.into_iter().map(|it| it.claim).collect()), is_partial, takes_null }
    }

    fn any(all: Vec<Projection<'a>>) -> Projection<'a> {
        let (is_partial, takes_null) = (all.iter().any(|it| it.is_partial), all.iter().any(|it| it.takes_null));
        Projection { claim: Claim::Any(all.into_iter().map(|it| it.claim).collect()), is_partial, takes_null }
    }
}
