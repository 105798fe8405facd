//! The rules of one schema, compiled to run on resources.

use std::collections::HashMap;
use std::sync::LazyLock;

use crdfix_release::{Capability, Release};
use crdfix_schema::effort::Effort;
use crdfix_schema::keywords::{ADDITIONAL, VALIDATIONS};
use crdfix_schema::model::Schema;
use crdfix_schema::{CelView, PathStep, ReadFields, any_schema, read_field_path};
use serde_json::Value as Json;

use crate::declaration::Declaration;
use crate::run::{Evaluation, Program};
use crate::value::{Context, Failure, Value, stored};
use crate::{Flaw, check, names, parse};

static NO_OLD_VALUE: LazyLock<Failure> = LazyLock::new(|| Failure::new("no such attribute(s): oldSelf"));

/// The rules on one node, and on those below it. A branch without any is left out.
#[derive(Default)]
pub struct Rules {
    pub own: Vec<Rule>,
    pub properties: HashMap<String, Rules, foldhash::fast::RandomState>,
    pub items: Option<Box<Rules>>,
    pub values: Option<Box<Rules>>,
}

pub struct Rule {
    pub source: String,
    pub message: String,
    pub reason: String,
    /// Where below the node a failure is reported.
    pub field_path: Vec<PathStep>,
    pub uses_old_self: bool,
    pub has_optional_old_self: bool,
    /// A server checks a rule against the types that it has at run time again, and a few fail only then.
    pub program: Result<Program, Flaw>,
    pub message_expression: Option<(String, Program)>,
}

/// What the rules of a node run on.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub value: &'a Json,
    pub old: Option<&'a Json>,
    pub schema: &'a Schema,
    pub is_root: bool,
    pub release: Release,
    pub effort: &'a Effort,
}

impl Rules {
    /// `None` if the release would run no rule.
    pub fn compile(schema: &Json, is_root: bool, release: Release) -> Option<Rules> {
        let has_rules = release.has(Capability::Cel) && any_schema(schema, &|node| node.has_nonzero(VALIDATIONS));
        let declaration = Declaration::seen_as(if is_root { CelView::Root } else { CelView::Own }, schema);
        has_rules.then(|| Rules::of_node(schema, Some(declaration), release))?
    }

    /// Each type is looked up in that of the node above, so the rules under a node without one never run.
    fn of_node(schema: &Json, declaration: Option<Declaration<'_>>, release: Release) -> Option<Rules> {
        let declaration = declaration.filter(|declaration| declaration.cel_type().is_some());
        let member =
            |keyword| Rules::of_node(schema.schema(keyword)?, declaration.and_then(Declaration::member), release);
        let property = |(name, property): (&String, &Json)| {
            let declared =
                if names::is_reachable(name) { declaration?.property(name)? } else { Declaration::of(property) };
            Some((name.clone(), Rules::of_node(property, declared.cel_type().map(|_| Some(declared))?, release)?))
        };
        let written = schema
            .list(VALIDATIONS)
            .iter()
            .filter(|entry| entry.text("rule").is_some_and(|rule| !rule.trim().is_empty()));
        let rules = Rules {
            own: written.map(|entry| Rule::compile(entry, schema, declaration, release)).collect(),
            properties: schema.members("properties").filter_map(property).collect(),
            items: member("items").map(Box::new),
            values: member(ADDITIONAL).map(Box::new),
        };
        let is_empty =
            rules.own.is_empty() && rules.properties.is_empty() && rules.items.is_none() && rules.values.is_none();
        (!is_empty).then_some(rules)
    }
}

impl Rule {
    fn compile(entry: &Json, schema: &Json, declaration: Option<Declaration<'_>>, release: Release) -> Rule {
        let text = |key, needs| entry.text(key).filter(|_| release.has(needs)).unwrap_or_default();
        let has_optional_old_self = release.has(Capability::CelOptionalOldSelf) && entry.flag("optionalOldSelf");
        let compile = |source: &str| {
            let (expr, own) =
                (parse(source)?, declaration.ok_or_else(|| Flaw::new("its node has no type that CEL can use"))?);
            let checked = check::check_on(&expr, own, has_optional_old_self, release)?;
            Ok((Program::plan(&checked.tree, release)?, checked.uses_old_self))
        };
        let (source, message_source) =
            (text("rule", Capability::Cel), text("messageExpression", Capability::CelMessageExpression));
        let compiled = compile(source);
        let message_program = (!message_source.is_empty()).then(|| compile(message_source).ok()).flatten();
        Rule {
            source: source.trim().to_owned(),
            message: text("message", Capability::Cel).trim().to_owned(),
            reason: text("reason", Capability::CelReason).to_owned(),
            field_path: read_field_path(schema, text("fieldPath", Capability::CelReason), true)
                .map(|(steps, _)| steps)
                .unwrap_or_default(),
            uses_old_self: matches!(compiled, Ok((_, true))),
            has_optional_old_self,
            program: compiled.map(|(program, _)| program),
            message_expression: message_program.map(|(program, _)| (message_source.to_owned(), program)),
        }
    }
}

impl<'a> Subject<'a> {
    fn run(self, program: &'a Program, has_optional_old_self: bool) -> Evaluation<Value<'a>> {
        let context = Context { release: self.release, effort: self.effort };
        let read = |json| {
            if self.is_root {
                stored::read_root(json, self.schema, context)
            } else {
                stored::read(json, self.schema, context)
            }
        };
        let old = match self.old.map(read) {
            old if has_optional_old_self => old.into(),
            Some(old) => old,
            None => Value::Failed(NO_OLD_VALUE.clone()),
        };
        program.run([read(self.value), old], context)
    }

    /// Whether the value passes a rule.
    pub fn test(self, program: &'a Program, has_optional_old_self: bool) -> Evaluation<bool> {
        let Evaluation { result, cost } = self.run(program, has_optional_old_self);
        Evaluation { result: result.map(|value| matches!(value, Value::Bool(true))), cost }
    }

    /// The text of a `messageExpression`. A server gives it a plain `oldSelf`, whatever the rule has.
    pub fn describe(self, program: &'a Program) -> Evaluation<Option<String>> {
        let Evaluation { result, cost } = self.run(program, false);
        Evaluation {
            result: result.map(|value| if let Value::String(text) = value { Some(text.to_string()) } else { None }),
            cost,
        }
    }
}
