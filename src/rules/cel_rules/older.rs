//! Rules on a target that lacks CEL, or one of the fields beside a rule.

use super::*;
use crate::crd::merge::push;

pub(super) fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let target = context.target;
    if !target.all(Cel) {
        return to_schema_checks(node, context, faults);
    }
    if target.all(CelOptionalOldSelf) {
        return;
    }
    let mut dropped = 0;
    for entry in entries_of(node) {
        if entry.value.flag("optionalOldSelf") && entry.rule().contains("oldSelf") {
            dropped += usize::from(!require_old_value(&entry, context, faults));
        } else if entry.value.has("messageExpression") && !target.all(CelMessageExpression) {
            let fault = faults.drops(entry.at.at("messageExpression"), "there is no `messageExpression` yet");
            details::to_plain_message(&entry, fault.on(target.part(CelMessageExpression, false)));
        }
    }
    tidy(node, dropped, faults);
}

/// Returns whether the rule stays.
fn require_old_value(entry: &Entry, context: &Context, faults: &mut Faults) -> bool {
    let fault = faults
        .drops(entry.at.at("rule"), "there is no `optionalOldSelf` yet")
        .on(context.target.part(CelOptionalOldSelf, false));
    let plain = Scope { has_optional_old_self: false, ..entry.scope() };
    let lowered = cel::parse(entry.rule())
        .ok()
        .and_then(|expr| cel::without_optional_old_self(&expr, entry.scope(), context.target));
    let Some((rule, is_whole)) =
        lowered.filter(|(rule, _)| context.target.releases().all(|release| entry.is_accepted(rule, plain, release)))
    else {
        entry.drop_with(fault, Looser);
        return false;
    };
    let (effect, rest) =
        if is_whole { (Same, "") } else { (Looser, ", which is not checked where there is no old value") };
    let patch = [set(entry.at.at("rule"), rule.to_string()), remove(entry.at.at("optionalOldSelf"))];
    fault.repair(effect, format!("rewrote {} as {}{rest}", quoted(entry.rule()), quoted(&rule.to_string())), patch);
    true
}

fn to_schema_checks(node: &Node, context: &Context, faults: &mut Faults) {
    // In a junctor, the field is refused even by the releases that would drop it elsewhere.
    let harm = if node.position.in_junctor && context.target.any(CelKnown) { Harm::Rejects } else { Harm::Drops };
    let entries: Vec<_> = entries_of(node).collect();
    // Only the keywords that checks can go into, so that large nodes are not copied.
    let shallow = |(key, value): (&String, &Value)| {
        (key.clone(), if key == "allOf" { value.clone() } else { json!(!value.is_null()) })
    };
    let before = Value::Object(crate::crd::entries(node).map(shallow).collect());
    let mut after = before.clone();
    for entry in entries.iter().rev() {
        let fault =
            faults.add(harm, entry.at.at("rule"), "there are no CEL rules yet").on(context.target.part(Cel, false));
        match translate(entry) {
            Some(checks) => {
                add_checks(&mut after, checks, node);
                fault.repair(Same, format!("turned the rule {} into schema checks", quoted(entry.rule())), []);
            }
            None => {
                let flaw = cel::parse(entry.rule())
                    .and_then(|expr| entry.compile(&expr, entry.scope(), Release::NEWEST))
                    .err();
                let flaw = flaw
                    .map(|flaw| format!(", which no release compiles either: {}", flaw.message))
                    .unwrap_or_default();
                fault.repair(Looser, format!("dropped the rule {}{flaw}", quoted(entry.rule())), []);
            }
        }
    }
    faults.follow_up(difference(&before, &after, &ptr![]).into_iter().chain([remove(ptr![VALIDATIONS])]));
}

fn translate(entry: &Entry) -> Option<Value> {
    let expr = cel::parse(entry.rule()).or_else(|_| cel::parse(&expression::restore_quotes(entry.rule()))).ok()?;
    let scope = entry.scope();
    cel::compile(&expr, scope, Release::NEWEST, &Type::Bool).ok().filter(|compiled| !compiled.uses_old_self)?;
    let oldest = crate::Target::only(Release::oldest_with(Cel));
    let checks = cel::to_schema(&expr, scope).or_else(|| cel::to_schema(&cel::lower(&expr, scope, oldest)?, scope))?;
    // The default has never met the rule on this target, and must not be lost to it.
    entry
        .node
        .field("default")
        .map_or(Ok(()), |default| validate::Validator::default().check(&checks, default))
        .ok()?;
    // Beside the status subresource, the root can have no junctor.
    let fits_root = crate::crd::entries(&checks).all(|(key, _)| key == "required" || key == "properties");
    Some(checks).filter(|_| fits_root || !entry.node.position.with_status)
}

/// Writes the checks on the node itself if their keywords are free there, and otherwise in `allOf`.
fn add_checks(schema: &mut Value, checks: Value, node: &Node) {
    let is_free = |key: &str| {
        let partner = match key {
            "minimum" | "exclusiveMinimum" => ["minimum", "exclusiveMinimum"],
            "maximum" | "exclusiveMaximum" => ["maximum", "exclusiveMaximum"],
            _ => [key; 2],
        };
        // Null fails every enum, but never reached the rule.
        partner.iter().all(|key| schema.get(key).is_none())
            && !matches!(key, "properties" | "items")
            && (key != "enum" || !node.flag("nullable"))
    };
    if crate::crd::entries(&checks).all(|(key, _)| is_free(key)) {
        crate::crd::entries(&checks).for_each(|(key, value)| schema[key] = value.clone());
    } else {
        push(schema, "allOf", checks);
    }
}
