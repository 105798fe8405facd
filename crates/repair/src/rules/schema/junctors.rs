use crdfix_cel::{self as cel, Exactness};
use crdfix_interface::Effect::{Looser, Same, Stricter};
use crdfix_release::Capability::{BareMetadata, Cel, ClosedBranches};
use crdfix_schema::edit::{drop_type, keep_free_form, push};
use crdfix_schema::keywords::{
    ADDITIONAL, EMBEDDED, INT_OR_STRING, JUNCTORS, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS,
};
use crdfix_schema::types::{Types, is_int_or_string_union, stay_exclusive};
use crdfix_schema::{ChildPointer, Node, ReadFields, Role, Step, Triggers, any_schema, children, entries, ptr};
use serde_json::Value;

use crate::rule::{Check, Context, Example, Faults, Fix, Harm, Phase, Problem, Rule};
use crate::rules::shared::as_cel_rule;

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
        Where branches give one node different types, that node alone loses its type check, and a `oneOf` that could \
        then match twice becomes `anyOf`. From 1.25 a CEL rule keeps the check, if the node has a type for CEL and the \
        rule fits the budget. A field that only some branches declare has its type in all of them afterwards, which is \
        stricter.",
    example: Example::field(
        "--target 1.34",
        "oneOf:\n- type: object\n  required: [by, value]\n  properties:\n    by: {type: string, enum: [clock]}\n    value: {type: string}\n- type: object\n  required: [by, value]\n  properties:\n    by: {type: string, enum: [countdown]}\n    value: {type: integer, minimum: 1}\n",
    ),
    checks: &[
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
                || self.refuses(child, outer, false);
        });
        refused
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
#[derive(Default)]
struct Change {
    /// A check of values is gone; a CEL rule could make up for it.
    weakens: bool,
    /// Something else is gone, such as a default.
    loses: bool,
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

fn check<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    if !context.is_structural || node.position.in_junctor {
        return;
    }
    let demands =
        Demands { allows_closed: context.target.all(ClosedBranches), needs_declarations: node.position.is_root() };
    let refused: Vec<_> = JUNCTORS.into_iter().filter(|junctor| demands.refuses_junctor(node, junctor)).collect();
    let Some(&first) = refused.first() else { return };
    faults
        .rejects(ptr![first], format!("the branches of `{first}` may only check values of declared fields"))
        .offer_lazily(move || rework(node, &refused, demands, context));
}

fn rework(node: &Node, refused: &[&str], demands: Demands, context: &Context) -> Fix {
    let (mut schema, mut change) = (node.value.clone(), Change::default());
    let is_untyped = Types::declared(node) == Types::ALL;
    // Null skips junctors, so where this schema was in use, it passed.
    if is_untyped && !context.source_prunes && matches!(node.position.role, Role::Field | Role::Item) {
        schema["nullable"] = true.into();
    }
    let mut action = "moved what shapes the value out of the branches".to_owned();
    if !flatten::flatten(&mut schema, demands, &mut change) {
        hoist::hoist(&mut schema, context, &mut change);
        strip::strip(&mut schema, demands, &mut change);
        if change.weakens && keep_as_rule(node, refused, &mut schema, context, &mut change) {
            action += ", and kept their types as a CEL rule";
        }
    }
    if change.weakens && Types::admitted(&schema) == Types::ALL {
        drop_type(&mut schema);
        action += "; the field now takes a value of any type";
    } else if change.weakens || change.loses {
        action += "; where they conflict, less is checked";
    }
    if context.prunes && node.position.role != Role::RootMetadata {
        keep_free_form(&mut schema, node, false);
    }
    let fix = match change.weakens || change.loses {
        true => Fix::rewriting(Looser, action, node, &schema).retyping(),
        false => Fix::rewriting(Same, action, node, &schema),
    };
    if !change.tightens {
        return fix;
    }
    let problem = Problem::new(Harm::NeedsChange, ptr![refused[0]], "a field is declared by only some branches");
    fix.also(problem, Stricter, "declared it for all, so its type is now checked whichever branch matches")
}

fn keep_as_rule(node: &Node, refused: &[&str], schema: &mut Value, context: &Context, change: &mut Change) -> bool {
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
    let Some(rule) = rule.and_then(|rule| {
        as_cel_rule(&rule, "must match one of the forms that this field allows", schema, &node.position, context)
    }) else {
        return false;
    };
    push(schema, VALIDATIONS, rule);
    // A rule cannot see the keys that a closed branch refused, since they are pruned first.
    change.weakens = any_schema(&checks, &|branch| branch[ADDITIONAL] == false);
    true
}
