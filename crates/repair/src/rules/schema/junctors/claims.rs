//! What the branches of a node say, taken together, of each place in the value.

use crdfix_schema::ReadFields;
use crdfix_schema::keywords::ADDITIONAL;
use crdfix_schema::types::{Types, takes_null};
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
    /// Stands for the branches that do not name the field.
    Absent,
}

impl<'a> Claim<'a> {
    fn of(schema: &'a Value) -> Claim<'a> {
        Claim::All(vec![Claim::One(schema), Claim::of_junctors(schema)])
    }

    pub fn of_junctors(schema: &'a Value) -> Claim<'a> {
        let branches = |junctor| schema.list(junctor).iter().map(Claim::of).collect::<Vec<_>>();
        let mut parts = branches("allOf");
        parts.extend(
            ["anyOf", "oneOf"]
                .into_iter()
                .filter(|junctor| schema.has_nonzero(junctor))
                .map(|junctor| Claim::Any(branches(junctor))),
        );
        parts.extend(schema.schema("not").map(|branch| Claim::Not(Box::new(Claim::of(branch)))));
        Claim::All(parts)
    }

    pub fn types(&self) -> Types {
        match self {
            Claim::One(schema) => Types::own(schema),
            Claim::All(parts) => parts.iter().fold(Types::ALL, |types, part| types & part.types()),
            Claim::Any(parts) => Types::union(parts.iter().map(Claim::types)),
            Claim::Not(_) => Types::ALL,
            Claim::Absent => Types::NONE,
        }
    }

    pub fn schemas(&self) -> Vec<&'a Value> {
        match self {
            Claim::One(schema) => vec![schema],
            Claim::All(parts) | Claim::Any(parts) => parts.iter().flat_map(Claim::schemas).collect(),
            Claim::Not(_) | Claim::Absent => Vec::new(),
        }
    }

    /// The value of a keyword, if it is the same whichever branch matches.
    pub fn agreed(&self, keyword: &str) -> Option<&'a Value> {
        match self {
            Claim::One(schema) => schema.field(keyword).filter(|_| schema.has_nonzero(keyword)),
            Claim::All(parts) => parts.iter().find_map(|part| part.agreed(keyword)),
            Claim::Any(parts) => {
                // A default would be filled in for the branches that lack the field too.
                let mut values = parts
                    .iter()
                    .filter(|part| keyword == "default" || !matches!(part, Claim::Absent))
                    .map(|part| part.agreed(keyword));
                values.next()?.filter(|first| values.all(|other| other == Some(first)))
            }
            Claim::Not(_) | Claim::Absent => None,
        }
    }

    fn is_closed(&self) -> bool {
        self.agreed(ADDITIONAL) == Some(&Value::Bool(false))
    }

    /// What is claimed of the fields, the items or the values of a map; the last two go by the name "".
    pub fn project(&self, part: Part) -> IndexMap<&'a str, Projection<'a>> {
        let certain =
            |schema| Projection { claim: Claim::of(schema), is_partial: false, takes_null: takes_null(schema) };
        let (branches, is_choice) = match self {
            Claim::One(schema) if part == Part::Fields => {
                return schema.members("properties").map(|(name, field)| (name.as_str(), certain(field))).collect();
            }
            Claim::One(schema) => {
                let keyword = if part == Part::Items { "items" } else { ADDITIONAL };
                return schema.schema(keyword).map(|inner| ("", certain(inner))).into_iter().collect();
            }
            Claim::Not(inner) => {
                let negated = |inner: Projection<'a>| Projection {
                    claim: Claim::Not(Box::new(inner.claim)),
                    is_partial: false,
                    takes_null: true,
                };
                return inner.project(part).into_iter().map(|(name, inner)| (name, negated(inner))).collect();
            }
            Claim::Absent => return IndexMap::new(),
            Claim::All(branches) => (branches, false),
            Claim::Any(branches) => (branches, true),
        };
        let holder = if part == Part::Items { Types::ARRAY } else { Types::OBJECT };
        let (mut tallies, mut all, mut maps) = (IndexMap::<_, Tally<'a>>::new(), Tally::default(), Vec::new());
        for branch in branches {
            let values = branch.agreed(ADDITIONAL).filter(|values| values.is_object() && part == Part::Fields);
            let holds = is_choice && branch.types().meets(holder);
            let (holders, open) = (usize::from(holds), usize::from(holds && !branch.is_closed() && values.is_none()));
            (all.holders, all.open) = (all.holders + holders, all.open + open);
            maps.extend(values);
            for (name, inner) in branch.project(part) {
                let tally = tallies.entry(name).or_default();
                (tally.holders, tally.open) = (tally.holders + holders, tally.open + open);
                tally.is_partial |= inner.is_partial;
                tally.take_null += usize::from(inner.takes_null);
                tally.claims.push(inner.claim);
            }
        }
        let sum_up = |mut tally: Tally<'a>| {
            let takes_null = tally.take_null >= if is_choice { 1 } else { tally.claims.len() };
            tally.claims.extend(maps.iter().map(|values| Claim::of(values)));
            tally.claims.extend((tally.holders < all.holders).then_some(Claim::Absent));
            let claim = if is_choice { Claim::Any(tally.claims) } else { Claim::All(tally.claims) };
            Projection { claim, is_partial: tally.is_partial || tally.open < all.open, takes_null }
        };
        tallies.into_iter().map(|(name, tally)| (name, sum_up(tally))).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Fields,
    Items,
    Values,
}

pub(super) struct Projection<'a> {
    pub claim: Claim<'a>,
    /// Some branch allows anything here.
    pub is_partial: bool,
    /// Null passes here, by the branches that name the place.
    pub takes_null: bool,
}

/// What the branches of one junctor say of one name.
#[derive(Default)]
struct Tally<'a> {
    claims: Vec<Claim<'a>>,
    is_partial: bool,
    take_null: usize,
    /// How many of them can hold such a part at all, and how many of those allow any that they do not name.
    holders: usize,
    open: usize,
}
