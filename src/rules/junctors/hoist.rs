//! Declares on a node, at every depth, the shape that its branches give the value.

use indexmap::IndexSet;

use super::*;
use crate::crd::merge::declare;

/// What some branches say of one place in the value.
enum Claim<'a> {
    /// One schema, its junctors aside.
    One(&'a Value),
    All(Vec<Claim<'a>>),
    Any(Vec<Claim<'a>>),
    /// It names fields, and says nothing of what they are.
    Not(Box<Claim<'a>>),
}

impl<'a> Claim<'a> {
    fn of(schema: &'a Value) -> Claim<'a> {
        Claim::All(vec![Claim::One(schema), Claim::of_junctors(schema)])
    }

    fn of_junctors(schema: &'a Value) -> Claim<'a> {
        let branches = |junctor| schema.list(junctor).iter().map(Claim::of).collect::<Vec<_>>();
        let mut parts = branches("allOf");
        parts.extend(
            ["anyOf", "oneOf"]
                .into_iter()
                .filter(|junctor| schema.sets(junctor))
                .map(|junctor| Claim::Any(branches(junctor))),
        );
        parts.extend(schema.schema("not").map(|branch| Claim::Not(Box::new(Claim::of(branch)))));
        Claim::All(parts)
    }

    fn types(&self) -> Types {
        match self {
            Claim::One(schema) => Types::own(schema),
            Claim::All(parts) => parts.iter().fold(Types::ALL, |types, part| types & part.types()),
            Claim::Any(parts) => Types::union(parts.iter().map(Claim::types)),
            Claim::Not(_) => Types::ALL,
        }
    }

    fn schemas(&self, with_negated: bool) -> Vec<&'a Value> {
        match self {
            Claim::One(schema) => vec![schema],
            Claim::All(parts) | Claim::Any(parts) => parts.iter().flat_map(|part| part.schemas(with_negated)).collect(),
            Claim::Not(inner) if with_negated => inner.schemas(true),
            Claim::Not(_) => Vec::new(),
        }
    }

    /// The value of a keyword, if it is the same whichever branch matches.
    fn agreed(&self, keyword: &str) -> Option<&'a Value> {
        match self {
            Claim::One(schema) => schema.field(keyword).filter(|_| schema.sets(keyword)),
            Claim::All(parts) => parts.iter().find_map(|part| part.agreed(keyword)),
            Claim::Any(parts) => parts
                .first()?
                .agreed(keyword)
                .filter(|first| parts[1..].iter().all(|part| part.agreed(keyword) == Some(first))),
            Claim::Not(_) => None,
        }
    }

    fn is_closed(&self) -> bool {
        self.agreed(ADDITIONAL) == Some(&Value::Bool(false))
    }

    /// What is claimed of a field or an item. Sets `is_partial` if some branch allows anything there.
    fn project(&self, step: Step<'_>, is_partial: &mut bool) -> Option<Claim<'a>> {
        let some = |parts: Vec<Claim<'a>>| Some(parts).filter(|parts| !parts.is_empty());
        match self {
            Claim::One(schema) => match step {
                Step::Property(name) => validate::field_schema(schema, name),
                Step::Items => schema.schema("items"),
                _ => schema.schema(ADDITIONAL),
            }
            .map(Claim::of),
            Claim::All(parts) => {
                some(parts.iter().filter_map(|part| part.project(step, is_partial)).collect()).map(Claim::All)
            }
            Claim::Not(inner) => inner.project(step, &mut false).map(|inner| Claim::Not(Box::new(inner))),
            Claim::Any(parts) => {
                let (holder, mut is_open, mut projected) =
                    (if step == Step::Items { Types::ARRAY } else { Types::OBJECT }, false, Vec::new());
                for part in parts {
                    let claim = part.project(step, is_partial);
                    is_open |= claim.is_none() && part.types().meets(holder) && !part.is_closed();
                    projected.extend(claim);
                }
                *is_partial |= is_open && !projected.is_empty();
                some(projected).map(Claim::Any)
            }
        }
    }
}

struct Hoisting<'c> {
    prunes: bool,
    change: &'c mut Change,
}

pub(super) fn hoist(schema: &mut Value, prunes: bool, change: &mut Change) {
    let source = Value::Object(
        JUNCTORS.iter().filter_map(|junctor| Some((junctor.to_string(), schema.field(junctor)?.clone()))).collect(),
    );
    Hoisting { prunes, change }.shape(schema, &Claim::of_junctors(&source), false, false);
}

impl Hoisting<'_> {
    /// `is_new` says that the schema is made for the claim; `is_partial`, that the claim does not bind every value.
    fn shape(&mut self, schema: &mut Value, claim: &Claim<'_>, is_new: bool, is_partial: bool) {
        let sources = claim.schemas(false);
        // What the author declared outside the branches is narrowed only by what all of them say.
        if is_new || !is_partial {
            self.describe(schema, claim, &sources, is_new);
            self.change.tightens |= is_partial && Types::declared(schema) != Types::ALL;
        }
        let mentions = claim.schemas(true);
        let names: IndexSet<_> =
            mentions.iter().flat_map(|source| source.members("properties")).map(|(name, _)| name).collect();
        let is_map = schema.schema(ADDITIONAL).is_some();
        for name in names.iter().filter(|_| !is_map) {
            self.descend(schema, claim, Step::Property(name), is_partial);
        }
        self.descend(schema, claim, Step::Items, is_partial);
        let values: Vec<_> =
            sources.iter().filter_map(|source| source.field(ADDITIONAL)).filter(|values| **values != false).collect();
        match &values[..] {
            [] => {}
            _ if is_map => self.descend(schema, claim, Step::Values, is_partial),
            // Its value checks cannot stay in a branch, so one schema for all keys moves whole.
            [only] if only.is_object() && !schema.has_members("properties") && !schema.has(ADDITIONAL) => {
                schema[ADDITIONAL] = (*only).clone();
                self.change.tightens |= is_partial || claim.agreed(ADDITIONAL).is_none();
            }
            _ if self.prunes && !schema.flag(INT_OR_STRING) => schema[PRESERVE] = true.into(),
            _ => {}
        }
    }

    fn describe(&mut self, schema: &mut Value, claim: &Claim<'_>, sources: &[&Value], is_new: bool) {
        let was_untyped = Types::declared(schema) == Types::ALL;
        if was_untyped {
            declare(schema, claim.types());
        }
        for keyword in
            ["format", "title", "description", "default", EMBEDDED, LIST_TYPE, LIST_MAP_KEYS, MAP_TYPE, VALIDATIONS]
        {
            let any = || {
                sources
                    .iter()
                    .find_map(|source| source.field(keyword))
                    .filter(|_| is_new && matches!(keyword, "title" | "description"))
            };
            if let Some(value) = claim.agreed(keyword).or_else(any).filter(|_| !schema.sets(keyword)) {
                schema[keyword] = value.clone();
            }
        }
        if was_untyped && sources.iter().any(|source| source.flag("nullable")) {
            schema["nullable"] = true.into();
        }
        let is_free_form = |source: &&Value| {
            source.flag(PRESERVE) || (was_untyped && is_bare_object(source) && !source.sets("required"))
        };
        if self.prunes && !schema.flag(INT_OR_STRING) && sources.iter().any(is_free_form) {
            schema[PRESERVE] = true.into();
        }
    }

    fn descend(&mut self, schema: &mut Value, claim: &Claim<'_>, step: Step<'_>, mut is_partial: bool) {
        let Some(inner) = claim.project(step, &mut is_partial) else { return };
        let child = match step {
            Step::Property(name) if matches!(schema["properties"], Value::Object(_) | Value::Null) => {
                &mut schema["properties"][name]
            }
            Step::Property(_) => return,
            Step::Items => &mut schema["items"],
            _ => &mut schema[ADDITIONAL],
        };
        let is_new = !child.is_object();
        if is_new {
            *child = json!({});
        }
        self.shape(child, &inner, is_new, is_partial);
        if is_new && self.prunes && is_bare_object(child) {
            child[PRESERVE] = true.into();
        }
    }
}
