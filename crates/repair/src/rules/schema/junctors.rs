use std::collections::BTreeSet;

use crdfix_cel::{self as cel, Exactness};
use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_release::Capability::{BareMetadata, Cel, ClosedBranches};
use crdfix_schema::dialect::admits_null;
use crdfix_schema::edit::{keep_free_form, push, set_null};
use crdfix_schema::keywords::{
    ADDITIONAL, EMBEDDED, INT_OR_STRING, JUNCTORS, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS,
};
use crdfix_schema::types::{Types, is_int_or_string_union, may_be_null, stay_exclusive, takes_null};
use crdfix_schema::{ChildPointer, Node, ReadFields, Role, Step, Triggers, children, entries, ptr};
use serde_json::Value;

use crate::rule::{Check, Context, Example, Faults, Fix, Harm, Phase, Problem, Rule};
use crate::rules::shared::as_cel_rule;
use crate::rules::shared::data::keep_allowed_data;
use crate::rules::shared::untyped::{NULL_ITEMS, declare_implied_type, lets_null_slip};

mod claims;
mod flatten;
mod hoist;
mod strip;

pub const RULE: Rule = Rule {
    name: "junctors",
    summary: "Hoists types and fields out of `allOf`, `anyOf`, `oneOf` and `not`",
    releases: "structural schemas, from 1.15",
    errors: &[
        "type: Forbidden: must be empty to be structural",
        "must be undefined to be structural",
        "Required value: because it is defined in",
        "must not be specified in a nested context",
    ],
    details: "In a structural schema, branches may only check values. Types, fields, defaults and texts move to the \
        node, and the value checks stay in the branches. A union of integer and string becomes int-or-string.\n\n\
        Where branches give one node different types, or only some of them name it, that node takes any value, and each \
        branch checks its type: by a CEL rule from 1.25 if one can, and else by bounds that no value of one type meets, \
        such as `not: {minLength: 1, maxLength: 0}` for a string. A field that needs its type for a map, a list type, a \
        CEL rule or a default has it in all branches afterwards, which is stricter. A check that no branch can hold is \
        named in the result, and a `oneOf` that could then match twice becomes `anyOf`.",
    example: Example::field(
        "--target 1.34",
        "oneOf:\n- type: object\n  required: [by, value]\n  properties:\n    by: {type: string, enum: [clock]}\n    value: {type: string}\n- type: object\n  required: [by, value]\n  properties:\n    by: {type: string, enum: [countdown]}\n    value: {type: integer, minimum: 1}\n",
    ),
    checks: &[
        Check::Node(Phase::Merging, Triggers::of(&JUNCTORS), check_mergeable),
        Check::Node(Phase::Junctors, Triggers::of(&["anyOf", "allOf"]), check_union),
        Check::Node(Phase::Junctors, Triggers::of(&JUNCTORS), check),
    ],
};

/// What gives a value its shape, and so may not stand in a branch.
const SHAPING: [&str; 13] = [
    "type",
    INT_OR_STRING,
    "title",
    "description",
    "default",
    "nullable",
    ADDITIONAL,
    PRESERVE,
    EMBEDDED,
    LIST_TYPE,
    LIST_MAP_KEYS,
    MAP_TYPE,
    VALIDATIONS,
];

/// What the target demands of the branches of one node.
#[derive(Clone, Copy)]
struct Demands {
    allows_closed: bool,
    /// At the root, all that a branch names must be declared outside it too.
    needs_declarations: bool,
    /// A branch must also be reworked where null would skip a check that JSON Schema makes.
    minds_null: bool,
}

impl Demands {
    fn forbids(self, branch: &Value, keyword: &str) -> bool {
        let is_tolerated = keyword == ADDITIONAL
            && self.allows_closed
            && branch[ADDITIONAL] == false
            && !branch.has_members("properties");
        SHAPING.contains(&keyword) && branch.has_nonzero(keyword) && !is_tolerated
    }

    fn refuses(self, branch: &Value, declared: &Value, may_hold_union: bool) -> bool {
        let mut refused = entries(branch).any(|(keyword, _)| self.forbids(branch, keyword));
        let has_union = may_hold_union && is_int_or_string_union(branch.list("anyOf"));
        children(branch, |step, child| {
            if has_union && matches!(step, Step::Branch("anyOf", _)) {
                return;
            }
            let outer = step.declaration(declared).unwrap_or(declared);
            refused = refused
                || step == Step::Property("metadata")
                || (self.needs_declarations && !outer.is_object())
                || (self.minds_null
                    && !step.is_junctor()
                    && may_be_null(outer)
                    && takes_null(child)
                    && !admits_null(child))
                || self.refuses(child, outer, false);
        });
        refused
    }

    fn refuses_any(self, schema: &Value) -> bool {
        JUNCTORS.iter().any(|junctor| self.refuses_junctor(schema, junctor))
    }

    fn refuses_junctor(self, schema: &Value, junctor: &str) -> bool {
        match junctor {
            "not" => schema.schema("not").is_some_and(|branch| self.refuses(branch, schema, false)),
            "anyOf" if is_int_or_string_union(schema.list("anyOf")) => false,
            _ => schema
                .list(junctor)
                .iter()
                .enumerate()
                .any(|(index, branch)| self.refuses(branch, schema, (junctor, index) == ("allOf", 0))),
        }
    }
}

/// How a rework has changed the meaning.
#[derive(Clone, Default)]
struct Change {
    /// What the branches no longer check or do.
    lost: BTreeSet<&'static str>,
    tightens: bool,
}

/// The branches of the int-or-string union must have a type and nothing else, not even what says nothing.
fn check_union(node: &Node, context: &Context, faults: &mut Faults) {
    if !context.is_structural || node.position.in_junctor {
        return;
    }
    for (holder, at) in [(node.value, ptr!["anyOf"]), (&node["allOf"][0], ptr!["allOf", 0usize, "anyOf"])] {
        let union = Some(holder.list("anyOf")).filter(|branches| is_int_or_string_union(branches));
        for (index, branch) in union.unwrap_or_default().iter().enumerate() {
            let is_refused = |keyword: &str| match keyword {
                "type" => false,
                ADDITIONAL if branch[ADDITIONAL] == false => !context.target.all(ClosedBranches),
                "example" | "externalDocs" => branch.has(keyword) && context.target.any(BareMetadata),
                _ => branch.is_in_structure(keyword) || (keyword == "properties" && branch.has(keyword)),
            };
            for (keyword, _) in entries(branch).filter(|(keyword, _)| is_refused(keyword)) {
                let problem = "a branch of the union of integer and string may only have its type";
                faults.rejects(at.at(index).at(keyword), problem).remove(Same);
            }
        }
    }
}

fn refused_junctors(node: &Node, context: &Context) -> (Demands, Vec<&'static str>) {
    let (allows_closed, needs_declarations) = (context.target.all(ClosedBranches), node.position.is_root());
    let minds_null = context.has_branches_as_written && context.uses_json_schema() && !context.was_taken_loosely();
    let demands = Demands { allows_closed, needs_declarations, minds_null };
    let is_looked_at = context.is_structural && !node.position.in_junctor;
    (demands, JUNCTORS.into_iter().filter(|junctor| is_looked_at && demands.refuses_junctor(node, junctor)).collect())
}

fn problem(junctor: &str) -> String {
    format!("the branches of `{junctor}` may only check values of declared fields")
}

const HOISTED: &str = "moved what shapes the value out of the branches";

/// The collections in such branches can have a CEL rule once they are out of them.
fn check_mergeable(node: &Node, context: &Context, faults: &mut Faults) {
    let (demands, refused) = refused_junctors(node, context);
    if let Some((first, schema)) =
        refused.first().and_then(|first| Some((first, flatten::flatten(node, demands, context)?)))
    {
        faults.rejects(ptr![*first], problem(first)).offer(finished(
            node,
            first,
            schema,
            &Change::default(),
            HOISTED,
            context,
        ));
    }
}

fn check<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    let (demands, refused) = refused_junctors(node, context);
    let Some(&first) = refused.first() else { return };
    // After a merge, there would be no second chance to mind null.
    let merged = move || {
        flatten::flatten(node, demands, context).filter(|merged| !demands.minds_null || !demands.refuses_any(merged))
    };
    let fault = match (Demands { minds_null: false, ..demands }).refuses_any(node) {
        true => faults.rejects(ptr![first], problem(first)),
        false => faults.needs_change(ptr![first], format!("a null would skip the checks in the branches of `{first}`")),
    };
    fault.offer_lazily(move || match merged() {
        Some(schema) => finished(node, first, schema, &Change::default(), HOISTED, context),
        None => rework(node, &refused, demands, context),
    });
}

fn rework(node: &Node, refused: &[&str], demands: Demands, context: &Context) -> Fix {
    let (mut schema, mut change) = (node.value.clone(), Change::default());
    let is_seen_by_rules = node.position.under_cel_rule || node.has_nonzero(VALIDATIONS);
    hoist::hoist(&mut schema, is_seen_by_rules, context, &mut change);
    if context.keeps_free_form {
        keep_allowed_data(&mut schema, node, node.position.is_root());
    }
    let stripped = |probes_types| {
        let (mut schema, mut change) = (schema.clone(), change.clone());
        strip::strip(&mut schema, demands, probes_types, context, &mut change);
        (schema, change)
    };
    let (probed, least_change) = stripped(true);
    let (mut plain, _) = stripped(false);
    // A rule has a message that people can read.
    if plain != probed && keep_as_rule(node, refused, &mut plain, context) {
        return finished(
            node,
            refused[0],
            plain,
            &least_change,
            &format!("{HOISTED}, and kept their types as a CEL rule"),
            context,
        );
    }
    finished(node, refused[0], probed, &least_change, HOISTED, context)
}

/// Settles what becomes of null and of undeclared data, and declares the effects.
fn finished(node: &Node, junctor: &str, mut schema: Value, change: &Change, action: &str, context: &Context) -> Fix {
    let (mut lost, role) = (change.lost.clone(), node.position.role);
    let is_untyped = Types::declared(&schema) == Types::ALL && !node.position.is_root();
    if matches!(role, Role::Field | Role::Item) {
        set_null(&mut schema, context.takes_null(node));
    }
    // Without its types, a branch no longer tells of null, so this is the last place that knows.
    let demands = Demands { minds_null: false, ..refused_junctors(node, context).0 };
    let is_done = !demands.refuses_any(&schema);
    if is_untyped && is_done && role != Role::RootMetadata {
        let was_typed = declare_implied_type(&mut schema, context);
        lost.extend((!was_typed && lets_null_slip(&schema, role)).then_some(NULL_ITEMS));
    }
    if context.prunes && role != Role::RootMetadata {
        keep_free_form(&mut schema, node, false);
    }
    let fix = match lost.is_empty() {
        true => Fix::rewriting(Same, action, node, &schema),
        false => {
            Fix::rewriting(Looser, format!("{action}, but gave up {}", Vec::from_iter(lost).join(", ")), node, &schema)
        }
    };
    let fix = if is_untyped || fix.effect == Looser { fix.retyping() } else { fix };
    if !change.tightens {
        return fix;
    }
    let problem = Problem::new(Harm::NeedsChange, ptr![junctor], "a field is declared by only some branches");
    fix.also(problem, Stricter, "declared it for all, so its type is now checked whichever branch matches")
}

fn keep_as_rule(node: &Node, refused: &[&str], schema: &mut Value, context: &Context) -> bool {
    if !context.target.all(Cel) {
        return false;
    }
    let checks = Value::Object(refused.iter().map(|junctor| (junctor.to_string(), node[junctor].clone())).collect());
    let kept = if let [junctor @ ("anyOf" | "oneOf")] = refused { schema.list(junctor) } else { &[] };
    let is_tagged = kept.len() == node.list(refused[0]).len()
        && !kept.is_empty()
        && stay_exclusive(kept, kept, Types::declared(schema));
    let rule =
        cel::from_schema(&checks, schema, if is_tagged { Exactness::TypesAndTags } else { Exactness::Everything });
    let rule = rule.map(|rule| rule.to_string()).filter(|rule| rule != "true");
    let message = "must match one of the forms that this field allows";
    let rule = rule.and_then(|rule| as_cel_rule(&rule, message, schema, &node.position, context));
    rule.map(|rule| push(schema, VALIDATIONS, rule)).is_some()
}
