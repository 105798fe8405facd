//! Declares on a node, at every depth, the shape that its branches give the value.

use crdfix_schema::ReadFields;
use crdfix_schema::edit::{declare, is_bare_object, keep_free_form, preserve, set_null};
use crdfix_schema::keywords::{
    ADDITIONAL, EMBEDDED, INT_OR_STRING, JUNCTORS, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS,
};
use crdfix_schema::types::Types;
use serde_json::{Value, json};

use super::Change;
use super::claims::{Claim, Part, Reading};
use crate::rule::Plan;

struct Hoisting<'c> {
    plan: &'c Plan,
    reading: Reading,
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

pub(super) fn hoist(schema: &mut Value, keeps_types: bool, plan: &Plan, change: &mut Change) {
    let source = Value::Object(
        JUNCTORS.iter().filter_map(|junctor| Some((junctor.to_string(), schema.field(junctor)?.clone()))).collect(),
    );
    let reading = Reading { takes_null: plan.null_test(), keeps_types };
    Hoisting { plan, reading, change }.shape(schema, &Claim::of_junctors(&source), Standing::default());
}

impl Hoisting<'_> {
    fn shape(&mut self, schema: &mut Value, claim: &Claim<'_>, Standing { is_new, is_partial }: Standing) {
        let sources = claim.schemas();
        // What the author declared outside the branches is narrowed only by what all of them say.
        if is_new || !is_partial {
            self.describe(schema, claim, &sources, is_new);
            self.change.tightens |= is_partial && Types::declared(schema) != Types::ALL;
        }
        let (is_map, types) = (schema.schema(ADDITIONAL).is_some(), Types::declared(schema));
        if types.meets(Types::ARRAY) {
            self.descend(schema, claim, Part::Items, is_partial);
        }
        if !types.meets(Types::OBJECT) {
            return;
        } else if is_map {
            return self.descend(schema, claim, Part::Values, is_partial);
        }
        self.descend(schema, claim, Part::Fields, is_partial);
        let mut values: Vec<_> =
            sources.iter().filter_map(|source| source.field(ADDITIONAL)).filter(|values| **values != false).collect();
        values.dedup();
        match &values[..] {
            [] => {}
            // Its value checks cannot stay in a branch, so one schema for all keys moves whole.
            [only]
                if only.is_object()
                    && !schema.has_members("properties")
                    && !schema.has(ADDITIONAL)
                    && (is_new || !schema.flag(PRESERVE)) =>
            {
                schema[ADDITIONAL] = (*only).clone();
                self.change.tightens |= is_partial || claim.agreed(ADDITIONAL).is_none();
            }
            _ if self.plan.prunes => preserve(schema),
            _ => {}
        }
    }

    fn describe(&mut self, schema: &mut Value, claim: &Claim<'_>, sources: &[&Value], is_new: bool) {
        let was_untyped = Types::declared(schema) == Types::ALL;
        if was_untyped {
            declare(schema, claim.types());
        }
        // Each of these does something else on another type, or on none.
        let has_own_type = Types::declared(schema) == claim.types() && claim.types() != Types::ALL;
        let typed = ["format", EMBEDDED, LIST_TYPE, LIST_MAP_KEYS, MAP_TYPE].into_iter().filter(|_| has_own_type);
        for keyword in typed.chain(["title", "description", "default", VALIDATIONS]) {
            let is_text = is_new && matches!(keyword, "title" | "description");
            let any = || sources.iter().find_map(|source| source.field(keyword)).filter(|_| is_text);
            if let Some(value) = claim.agreed(keyword).or_else(any).filter(|_| !schema.has_nonzero(keyword)) {
                schema[keyword] = value.clone();
            }
        }
        let is_free_form = |source: &&Value| {
            source.flag(PRESERVE) || (was_untyped && is_bare_object(source) && !source.has_nonzero("required"))
        };
        let may_hold_fields = Types::declared(schema).meets(Types::OBJECT | Types::ARRAY);
        if self.plan.prunes && may_hold_fields && !schema.flag(INT_OR_STRING) && sources.iter().any(is_free_form) {
            preserve(schema);
        }
    }

    fn descend(&mut self, schema: &mut Value, claim: &Claim<'_>, part: Part, is_partial: bool) {
        for (name, inner) in claim.project(part, self.reading) {
            let child = match part {
                Part::Fields if matches!(schema["properties"], Value::Object(_) | Value::Null) => {
                    &mut schema["properties"][name]
                }
                Part::Fields => return,
                Part::Items => &mut schema["items"],
                Part::Values => &mut schema[ADDITIONAL],
            };
            let (is_new, is_partial) = (!child.is_object(), is_partial || inner.is_partial);
            if is_new {
                *child = json!({});
            } else if self.plan.keeps_free_form
                && is_bare_object(child)
                && !inner.claim.types().is_within(Types::OBJECT)
            {
                // It is about to get fields, but what some branches say of it does not stop it from being free-form.
                child[PRESERVE] = true.into();
            }
            let (was_untyped, took_null) = (Types::declared(child) == Types::ALL, self.plan.takes_null(child));
            self.shape(child, &inner.claim, Standing { is_new, is_partial });
            match Types::declared(child) {
                Types::ALL if is_new => {
                    child[PRESERVE] = true.into();
                    set_null(child, (inner.takes_null || is_partial) && part != Part::Items);
                }
                Types::ALL => {}
                _ if was_untyped => set_null(child, took_null && inner.takes_null),
                _ => {}
            }
            // A branch with a list of anything kept whatever its items held.
            if is_new && self.plan.prunes && part == Part::Items && inner.is_partial {
                keep_free_form(child, &Value::Null, true);
            }
        }
    }
}
