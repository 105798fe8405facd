//! Rules on a target that lacks CEL, or one of the fields beside a rule.

use std::collections::HashSet;

use crdfix_cel::{self as cel, Expr, Scope, Type};
use crdfix_interface::Effect::{self, Looser, Same};
use crdfix_release::Capability::{Cel, CelKnown, CelMessageExpression, CelOptionalOldSelf};
use crdfix_release::{Release, Releases};
use crdfix_resource::defaults::passes_keywords;
use crdfix_schema::keywords::VALIDATIONS;
use crdfix_schema::{ChildPointer, Node, ReadFields, entries, ptr};
use serde_json::{Value, json};

use super::{Entry, details, entries_of, expression};
use crate::rule::patch::{append_one, remove, set};
use crate::rule::{Context, Faults, Fix, Harm, quoted};

pub(super) fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let target = context.target;
    if !target.all(Cel) {
        return to_schema_checks(node, context, faults);
    }
    if target.all(CelOptionalOldSelf) {
        return;
    }

    for entry in entries_of(node) {
        if entry.value.flag("optionalOldSelf") && entry.rule().contains("oldSelf") {
            require_old_value(&entry, context, faults);
        } else if entry.value.has("messageExpression") && !target.all(CelMessageExpression) {
            let fault = faults.drops(entry.at.at("messageExpression"), "there is no `messageExpression` yet");
            details::to_plain_message(&entry, fault.on(target.part(CelMessageExpression, false)));
        }
    }
}

fn require_old_value(entry: &Entry, context: &Context, faults: &mut Faults) {
    let fault = faults
        .drops(entry.at.at("rule"), "there is no `optionalOldSelf` yet")
        .on(context.target.part(CelOptionalOldSelf, false));
    let plain = Scope { has_optional_old_self: false, ..entry.scope() };
    let lowered = cel::parse(entry.rule())
        .ok()
        .and_then(|expr| cel::without_optional_old_self(&expr, entry.scope(), context.target));
    let Some((rule, is_whole)) =
        lowered.filter(|(rule, _)| context.target.iter().all(|release| entry.is_accepted(rule, plain, release)))
    else {
        return fault.offer(entry.dropping(Looser));
    };
    let (effect, rest) =
        if is_whole { (Same, "") } else { (Looser, ", which is not checked where there is no old value") };
    let patch = [set(entry.at.at("rule"), rule.to_string()), remove(entry.at.at("optionalOldSelf"))];
    fault.fix(effect, format!("rewrote {} as {}{rest}", quoted(entry.rule()), quoted(&rule.to_string())), patch);
}

fn to_schema_checks(node: &Node, context: &Context, faults: &mut Faults) {
    // In a junctor, the field is refused even by the releases that would drop it elsewhere.
    let harm =
        if node.position.in_junctor && context.target.any(CelKnown) { Harm::ServerRejects } else { Harm::ServerDrops };
    let mut keywords: HashSet<String> = entries(node).map(|(keyword, _)| keyword.clone()).collect();
    let mut has_all_of = node["allOf"].is_array();
    let count = node.list(VALIDATIONS).len();
    // First to last, so that the checks keep the order of the rules. The rules go all at once, with the last fix, since
    // taking each from the front of the list would take quadratic time.
    for (index, entry) in entries_of(node).collect::<Vec<_>>().iter().rev().enumerate() {
        let fault =
            faults.add(harm, entry.at.at("rule"), "there are no CEL rules yet").on(context.target.part(Cel, false));
        let removal = (index + 1 == count).then(|| remove(ptr![VALIDATIONS]));
        let rule = quoted(entry.rule());
        let expr = cel::parse(entry.rule()).or_else(|_| cel::parse(&expression::restore_quotes(entry.rule()))).ok();
        let whole = expr.as_ref().and_then(|expr| translate(entry, expr, false));
        let action = format!("turned the rule {rule} into schema checks");
        let whole = whole.map(|checks| (checks, Same, action));
        let Some((checks, effect, action)) = whole.or_else(|| translate_parts(entry, expr.as_ref()?)) else {
            let compiled =
                cel::parse(entry.rule()).and_then(|expr| entry.compile(&expr, entry.scope(), Release::NEWEST));
            let flaw = compiled.err().map(|flaw| format!(", which no release compiles either: {}", flaw.message));
            fault.fix(Looser, format!("dropped the rule {rule}{}", flaw.unwrap_or_default()), removal);
            continue;
        };
        let patch = if stand_on_the_node(&checks, &keywords, node) {
            keywords.extend(entries(&checks).map(|(keyword, _)| keyword.clone()));
            has_all_of |= checks["allOf"].is_array();
            entries(&checks).map(|(keyword, value)| set(ptr![keyword], value.clone())).collect()
        } else {
            keywords.insert("allOf".into());
            vec![append_one(ptr!["allOf"], std::mem::replace(&mut has_all_of, true), checks)]
        };
        fault.fix(effect, action, patch.into_iter().chain(removal));
        // No fix follows a second choice, so this one removes the rules that are dealt with.
        fault.offer_lazily(move || {
            let done = (0..=index).rev().map(|done| remove(ptr![VALIDATIONS, done]));
            Fix::new(Looser, format!("dropped the rule {rule}"), done).draining(ptr![VALIDATIONS])
        });
    }
    if faults.is_empty() {
        faults.step(ptr![VALIDATIONS], "there are no CEL rules yet", [remove(ptr![VALIDATIONS])]);
    }
}

/// The checks for the parts of a rule that have any.
fn translate_parts(entry: &Entry, expr: &Expr) -> Option<(Value, Effect, String)> {
    let (mut checks, mut gone) = (Vec::new(), Vec::new());
    for clause in cel::clauses(expr).into_iter().filter(|_| !expr.mentions("oldSelf")) {
        let exact = translate(entry, &clause, false);
        gone.extend(exact.is_none().then(|| quoted(&clause.to_string())));
        checks.extend(exact.or_else(|| translate(entry, &clause, true)));
    }
    let action = format!("turned what it could of the rule into schema checks, and dropped {}", gone.join(" and "));
    let checks =
        if checks.len() > 1 && !entry.node.position.with_status { json!({"allOf": checks}) } else { checks.pop()? };
    (!gone.is_empty()).then_some((checks, Looser, action))
}

/// `may_be_looser` lets a format stand in for a function.
pub(super) fn translate(entry: &Entry, expr: &Expr, may_be_looser: bool) -> Option<Value> {
    let (scope, expr) = (entry.scope(), &cel::parse(&expr.to_string()).ok()?);
    cel::compile(expr, scope, Release::NEWEST, &Type::Bool).ok().filter(|compiled| !compiled.uses_old_self)?;
    let oldest = Releases::only(Release::oldest_with(Cel));
    let to_schema = if may_be_looser { cel::to_looser_schema } else { cel::to_schema };
    let checks = to_schema(expr, scope).or_else(|| to_schema(&cel::lower(expr, scope, oldest)?, scope))?;
    // The default has never met the rule on this target, and must not be lost to it.
    entry
        .node
        .field("default")
        .is_none_or(|default| passes_keywords(&checks, default, Releases::only(Release::NEWEST)))
        .then_some(())?;
    // Beside the status subresource, the root can have no junctor.
    let fits_root = entries(&checks).all(|(key, _)| key == "required" || key == "properties");
    Some(checks).filter(|_| fits_root || !entry.node.position.with_status)
}

/// Whether the keywords of the checks are free on the node. If not, they go into `allOf`.
fn stand_on_the_node(checks: &Value, taken: &HashSet<String>, node: &Node) -> bool {
    let is_free = |key: &str| {
        let partner = match key {
            "minimum" | "exclusiveMinimum" => ["minimum", "exclusiveMinimum"],
            "maximum" | "exclusiveMaximum" => ["maximum", "exclusiveMaximum"],
            _ => [key; 2],
        };
        // Null fails every enum, but never reached the rule.
        partner.iter().all(|key| !taken.contains(*key))
            && !matches!(key, "properties" | "items")
            && (key != "enum" || !node.flag("nullable"))
    };
    entries(checks).all(|(key, _)| is_free(key))
}
