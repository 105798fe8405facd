//! The fields beside a rule that compiles. None of them changes which resources pass.

use crdfix_cel::{self as cel, Expr, Type};
use crdfix_interface::Effect::Same;
use crdfix_schema::{ChildPointer, ReadFields, schema_at_path};

use super::{Entry, stored_in};
use crate::rule::patch::{relocate, remove, set};
use crate::rule::{Context, Fault, Faults};

const REASONS: [&str; 4] = ["FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired", "FieldValueDuplicate"];

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn check(entry: &Entry, uses_old_self: bool, context: &Context, faults: &mut Faults) {
    let (value, at, of_other_rules) = (entry.value, &entry.at, faults.0.len());
    let has_break = |text: &str| text.trim().contains(['\n', '\r']);
    match value.text("message") {
        Some(message) if has_break(message) => {
            faults.rejects(at.at("message"), "a message must be one line").write(Same, one_line(message))
        }
        Some(message) if !message.trim().is_empty() => {}
        _ if has_break(entry.rule()) => {
            faults
                .rejects(at.at("message"), "a rule of several lines needs a message")
                .write(Same, format!("failed rule: {}", one_line(entry.rule())));
        }
        Some(_) => faults.rejects(at.at("message"), "a message cannot be blank").remove(Same),
        None => {}
    }
    if value["reason"].as_str().is_some_and(|reason| !REASONS.contains(&reason)) {
        faults.rejects(at.at("reason"), format!("a reason must be one of {}", REASONS.join(", "))).remove(Same);
    }
    if value
        .text("fieldPath")
        .is_some_and(|path| path.contains(['\n', '\r']) || schema_at_path(entry.node, path, true).is_none())
    {
        faults.rejects(at.at("fieldPath"), "`fieldPath` leads to no declared field").remove(Same);
    }
    if value.has("optionalOldSelf") && !uses_old_self {
        faults.rejects(at.at("optionalOldSelf"), "`optionalOldSelf` needs a rule that uses `oldSelf`").remove(Same);
    }
    if faults.0.len() == of_other_rules {
        check_message_expression(entry, context, faults);
    }
}

fn check_message_expression(entry: &Entry, context: &Context, faults: &mut Faults) {
    let Some(source) = entry.value.text("messageExpression") else { return };
    let compile = |expr: &Expr, release| {
        let on = |release| cel::compile(expr, entry.scope(), release, &Type::String);
        on(release).or_else(|flaw| stored_in("messageExpression", source, release, context).map_or(Err(flaw), on))
    };
    let objection = |expr: &Expr| {
        context.target.iter().find_map(|release| match compile(expr, release) {
            Ok(compiled) if compiled.cost <= cel::EXPRESSION_BUDGET || context.waives_cost => None,
            Ok(compiled) => Some(format!("has an estimated cost {} that is over the budget", compiled.cost)),
            Err(flaw) => Some(format!("does not compile: {}", flaw.message)),
        })
    };
    let parsed = cel::parse(source);
    let Some(why) = parsed.as_ref().map_or_else(|flaw| Some(format!("does not compile: {}", flaw.message)), objection)
    else {
        return;
    };
    let fault = faults.rejects(entry.at.at("messageExpression"), format!("the `messageExpression` {why}"));
    match parsed
        .ok()
        .and_then(|expr| cel::parse(&cel::lower(&expr, entry.scope(), context.target)?.to_string()).ok())
        .filter(|lowered| objection(lowered).is_none())
    {
        Some(lowered) => fault.write(Same, lowered.to_string()),
        None => to_plain_message(entry, fault),
    }
}

pub(super) fn to_plain_message(entry: &Entry, fault: &mut Fault) {
    let expr = entry.value.text("messageExpression").and_then(|source| cel::parse(source).ok());
    let constant =
        expr.and_then(|expr| cel::constant_text(&expr)).map(|text| one_line(&text)).filter(|text| !text.is_empty());
    let (old, new) = (entry.at.at("messageExpression"), entry.at.at("message"));
    match constant {
        Some(text) => fault.fix(Same, "made it a plain message", [relocate(old, new.clone()), set(new, text)]),
        None => fault.fix(Same, "removed it, so the plain message is shown", [remove(old)]),
    }
}
