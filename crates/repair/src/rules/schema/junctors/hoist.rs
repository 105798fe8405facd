//! Declares on a node, at every depth, the shape that its branches give the value.

use crdfix_schema::ReadFields;
use crdfix_schema::edit::{declare, is_bare_object, keep_free_form};
use crdfix_schema::keywords::{
    ADDITIONAL, EMBEDDED, INT_OR_STRING, JUNCTORS, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS,
};
use crdfix_schema::types::{Types, takes_null};
use serde_json::{Value, json};

use super::Change;
use super::claims::{Claim, Part};
use crate::rule::Plan;

struct Hoisting<'c> {
    plan: &'c Plan,
    change: &'c mut Change,
}

/// How a claim relates to the schema that it is declared on.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// The schema is made for the claim.
    is_new: bool,
    /// The claim does not bind every value.
    is_partial: bool,
}

pub(super) fn hoist(schema: &mut Value, plan: &Plan, change: &mut Change) {
    let source = Value::Object(
        JUNCTORS.iter().filter_map(|junctor| Some((junctor.to_string(), schema.field(junctor)?.clone()))).collect(),
    );
    Hoisting { plan, change }.shape(schema, &Claim::of_junctors(&source), Standing::default());
}

impl Hoisting<'_> {
    fn shape(&mut self, schema: &mut Value, claim: &Claim<'_>, Standing { is_new, is_partial }: Standing) {
        let sources = claim.schemas();
        // What the author declared outside the branches is narrowed only by what all of them say.
        if is_new || !is_partial {
            self.describe(schema, claim, &sources, is_new);
            self.change.tightens |= is_partial && Types::declared(schema) != Types::ALL;
        }
        let is_map = schema.schema(ADDITIONAL).is_some();
        if !is_map {
            self.descend(schema, claim, Part::Fields, is_partial);
        }
        self.descend(schema, claim, Part::Items, is_partial);
        let values: Vec<_> =
            sources.iter().filter_map(|source| source.field(ADDITIONAL)).filter(|values| **values != false).collect();
        match &values[..] {
            [] => {}
            _ if is_map => self.descend(schema, claim, Part::Values, is_partial),
            // Its value checks cannot stay in a branch, so one schema for all keys moves whole.
            [only]
                if only.is_object()
                    && !schema.has_members("properties")
                    && !schema.has(ADDITIONAL)
                    && !schema.flag(PRESERVE) =>
            {
                schema[ADDITIONAL] = (*only).clone();
                self.change.tightens |= is_partial || claim.agreed(ADDITIONAL).is_none();
            }
            _ if self.plan.prunes && !schema.flag(INT_OR_STRING) => schema[PRESERVE] = true.into(),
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
            if let Some(value) = claim.agreed(keyword).or_else(any).filter(|_| !schema.has_nonzero(keyword)) {
                schema[keyword] = value.clone();
            }
        }
        if was_untyped && sources.iter().any(|source| source.flag("nullable")) {
            schema["nullable"] = true.into();
        }
        let is_free_form = |source: &&Value| {
            source.flag(PRESERVE) || (was_untyped && is_bare_object(source) && !source.has_nonzero("required"))
        };
        if self.plan.prunes && !schema.flag(INT_OR_STRING) && sources.iter().any(is_free_form) {
            schema[PRESERVE] = true.into();
        }
    }

    fn descend(&mut self, schema: &mut Value, claim: &Claim<'_>, part: Part, is_partial: bool) {
        for (name, inner) in claim.project(part) {
            let child = match part {
                Part::Fields if matches!(schema["properties"], Value::Object(_) | Value::Null) => {
                    &mut schema["properties"][name]
                }
                Part::Fields => return,
                Part::Items => &mut schema["items"],
                Part::Values => &mut schema[ADDITIONAL],
            };
            let is_new = !child.is_object();
            if is_new {
                *child = json!({});
            }
            let was_untyped = Types::declared(child) == Types::ALL;
            self.shape(child, &inner.claim, Standing { is_new, is_partial: is_partial || inner.is_partial });
            // Where this schema was in use, null passed a field that has its type from junctors of its own.
            if was_untyped
                && inner.takes_null
                && !self.plan.source_prunes
                && !takes_null(child)
                && !child.has_nonzero("enum")
            {
                child["nullable"] = true.into();
            }
            // A branch with a list of anything kept whatever its items held.
            if is_new && self.plan.prunes && part == Part::Items && inner.is_partial {
                keep_free_form(child, &Value::Null, true);
            }
        }
    }
}
