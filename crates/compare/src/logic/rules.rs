//! Derives a CEL rule from the schema and the rules of the other edition.

use std::collections::BTreeSet;

use crdfix_cel::{self as cel, Expr, ITEM, Rule, Scope, State, Vocabulary};
use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::CelView;
use crdfix_schema::model::{DeclaredType, Schema, Subject};
use serde_json::Value;

use crate::demand::{Demand, Kind};
use crate::fields::ITSELF;
use crate::node::{Node, NullFate};

fn scope<'a>(rule: &Rule, node: &Node<'a>) -> Scope<'a> {
    let view = if node.part.is_root { CelView::Root } else { CelView::Own };
    Scope { schema: node.written, view, has_optional_old_self: rule.has_optional_old_self, repeats: None }
}

/// Without the newer constructs, so that a rule and its rewrite for an older release look alike.
fn plain(rule: &Rule, node: &Node<'_>) -> Option<Expr> {
    let expr = cel::parse(&rule.source).ok().filter(|_| rule.program.is_ok())?;
    let oldest = Releases::only(Release::oldest_with(Capability::Cel));
    Some(cel::lower(&expr, scope(rule, node), oldest).unwrap_or(expr))
}

fn as_schema(rule: &Rule, node: &Node<'_>) -> Option<Schema> {
    let written = cel::to_schema(&plain(rule, node).filter(|_| !rule.uses_old_self)?, scope(rule, node))?;
    Some(Schema::compile(&written, node.part.release, Subject::Resources))
}

/// The rules of a node that OpenAPI can say too.
pub fn written_as_schemas(node: &Node<'_>) -> Vec<Schema> {
    node.own_rules().iter().filter_map(|rule| as_schema(rule, node)).collect()
}

pub fn vocabulary_of(rule: &Rule) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    cel::parse(&rule.source).iter().for_each(|expr| vocabulary.add(expr));
    vocabulary
}

/// Whether each value that `given` takes passes a rule of `own`. The editions store the fields with the `disturbed`
/// names otherwise, so what a check of `given` says of those does not count.
pub fn follows(rule: &Rule, own: &Node<'_>, given: &Node<'_>, disturbed: &BTreeSet<String>) -> bool {
    let is_calm = |rule: &Rule| {
        disturbed.is_empty() || (!disturbed.contains(ITSELF) && vocabulary_of(rule).fields.is_disjoint(disturbed))
    };
    if let Some(values) = given.all_values() {
        let olds = || [None].into_iter().chain(values.iter().filter(|_| rule.uses_old_self).map(Some));
        let holds = |value: &Value, old: Option<&Value>| {
            own.budget.spend(0)
                && (own.part.passes_rule(rule, &own.part.decoded(value), old)
                    || !given.takes(value, old)
                    || !own.can_hold(value))
        };
        return values.iter().all(|value| olds().all(|old| holds(value, old)));
    }
    // The format takes some times that a rule cannot read, not even with `has`.
    let is_time = |name: &String| own.member(name).kept().is_some_and(|field| field.schema().format == "date-time");
    let is_read = |name| given.own_rules().iter().any(|other| vocabulary_of(other).fields.contains(name));
    if vocabulary_of(rule).fields.iter().any(|name| is_time(name) && !is_read(name)) {
        return false;
    }
    let runs_with_it = |other: &&Rule| {
        is_calm(other)
            && (!other.uses_old_self
                || (rule.uses_old_self && other.has_optional_old_self == rule.has_optional_old_self))
    };
    let premises = Vec::from_iter(given.own_rules().iter().filter(runs_with_it).filter_map(|it| plain(it, given)));
    // An optional `oldSelf` is no plain value.
    let knowledge = |path: &[String]| states(path, own, given).filter(|_| !rule.has_optional_old_self);
    plain(rule, own).is_some_and(|goal| cel::follows(&goal, &premises, &knowledge))
        || (is_calm(rule) && as_schema(rule, own).is_some_and(|schema| given.always_passes(&schema)))
}

impl Node<'_> {
    /// A value of the wrong type is refused before any rule sees it.
    fn can_hold(&self, value: &Value) -> bool {
        Demand::Type(self.schema()).holds(self.part, value, None)
    }
}

/// What a rule of `own` can see at a path in a value that `given` takes.
fn states(path: &[String], own: &Node<'_>, given: &Node<'_>) -> Option<Vec<State>> {
    let Some((name, rest)) = path.split_first() else {
        let is_plain = own.schema().format.is_empty() && own.schema().declared_type != DeclaredType::Number;
        let values = given.all_values().filter(|values| is_plain && values.iter().all(is_constant));
        let states = values.map_or(vec![State::Present], |values| values.into_iter().map(State::Is).collect());
        return (given.null_fate() != NullFate::Kept).then_some(states);
    };
    if name == ITEM {
        let has_same_nulls = own.item().null_fate() == given.item().null_fate();
        return states(rest, &own.item(), &given.item()).filter(|_| given.kinds().eq([Kind::List]) && has_same_nulls);
    }
    let (inner, default) = (own.member(name).kept()?, own.default_of(name).filter(|_| !given.needs(name)));
    let written = given.member(name).kept();
    if !rest.is_empty() {
        return states(rest, &inner, &written?).filter(|_| default.is_none() || default == given.default_of(name));
    }
    let mut all = written.map_or(Some(Vec::new()), |written| states(rest, &inner, &written))?;
    match default {
        Some(default) if is_constant(default) && inner.schema().format.is_empty() => {
            all.push(State::Is(default.clone()))
        }
        Some(_) => all.push(State::Present),
        None => all.extend((!given.needs(name)).then_some(State::Absent)),
    }
    Some(all)
}

fn is_constant(value: &Value) -> bool {
    value.is_string() || value.is_boolean() || value.is_i64()
}
