//! The expression of one rule on a target that has CEL.

use super::*;
use crate::Target;
use crate::crd::node::each_schema;

pub(super) enum Fate {
    Kept { uses_old_self: bool },
    Changed,
    Dropped,
}

pub(super) fn check(entry: &Entry, context: &Context, faults: &mut Faults) -> Fate {
    let (scope, at) = (entry.scope(), entry.at.at("rule"));
    let parsed = if entry.rule().trim().is_empty() { Err(Flaw::new("it is empty")) } else { cel::parse(entry.rule()) };
    let outcome = |release| parsed.as_ref().map_err(Flaw::clone).and_then(|expr| entry.compile(expr, scope, release));
    let (mut uses_old_self, mut refusing) = (false, Vec::new());
    for release in context.target.releases() {
        match outcome(release) {
            Ok(compiled) if compiled.charged <= cel::EXPRESSION_BUDGET => uses_old_self = compiled.uses_old_self,
            _ => refusing.push(release),
        }
    }
    let (Some(&first), Some(&last)) = (refusing.first(), refusing.last()) else { return Fate::Kept { uses_old_self } };
    let works_somewhere =
        parsed.as_ref().is_ok_and(|expr| releases_with_cel().any(|release| entry.is_accepted(expr, scope, release)));
    // The author's mistake shows best where nothing is too new.
    let shown = match outcome(last) {
        Err(_) if !works_somewhere => Release::NEWEST,
        _ => last,
    };
    let problem = match outcome(shown) {
        Ok(compiled) => over_budget(entry, compiled.charged),
        Err(flaw) if works_somewhere => format!("the rule does not compile: {}", flaw.message),
        Err(flaw) => format!("the rule does not compile: {}{}", flaw.message, point_into(entry, shown)),
    };
    let fault = faults.rejects(at.clone(), problem).on(Target::range(first, last));
    let fits = |expr: &Expr, scope| context.target.releases().all(|release| entry.is_accepted(expr, scope, release));
    let Ok(expr) = &parsed else {
        let restored = restore_quotes(entry.rule());
        if cel::parse(&restored)
            .is_ok_and(|expr| releases_with_cel().any(|release| entry.is_accepted(&expr, scope, release)))
        {
            fault.repair(
                Stricter,
                format!("restored the empty string that a formatter made a curly quote: {}", quoted(&restored)),
                [set(at, restored)],
            );
            return Fate::Changed;
        }
        entry.drop_with(fault, Lossy);
        return Fate::Dropped;
    };
    let lowered = cel::lower(expr, scope, context.target).and_then(|lowered| cel::parse(&lowered.to_string()).ok());
    if let Some(lowered) = lowered.as_ref().filter(|lowered| {
        works_somewhere && fits(lowered, scope) && lowered.mentions("oldSelf") == expr.mentions("oldSelf")
    }) {
        fault.repair(Same, format!("rewrote it as {}", quoted(&lowered.to_string())), [set(at, lowered.to_string())]);
        return Fate::Changed;
    }
    let (bounded, patch) = bound_enums(entry);
    if !patch.is_empty()
        && [Some(expr), lowered.as_ref()]
            .into_iter()
            .flatten()
            .any(|expr| fits(expr, Scope { schema: &bounded, ..scope }))
    {
        fault.at = entry.at.clone();
        fault.repair(Same, "added the `maxLength` that each `enum` implies", patch);
        return Fate::Changed;
    }
    let place = entry.node.trail.pointer();
    let is_broken_by_us = context.retyped_below(&place).iter().any(|retyped| may_read(entry.rule(), retyped))
        || (expr.mentions("oldSelf") && entry.node.position.is_uncorrelated && context.is_retyped_above(&place));
    entry.drop_with(fault, if works_somewhere || is_broken_by_us { Looser } else { Lossy });
    Fate::Dropped
}

/// Where in the expression its flaw lies.
fn point_into(entry: &Entry, release: Release) -> String {
    let rule = entry.rule();
    cel::locate(rule, |expr| entry.compile(expr, entry.scope(), release).err()).map_or_else(String::new, |offset| {
        let near: String = rule[offset..].chars().take(24).collect();
        format!(", at column {} ({})", rule[..offset].chars().count() + 1, quoted(&near))
    })
}

/// Whether a rule may read the node at this pointer below its own.
fn may_read(rule: &str, at: &PointerBuf) -> bool {
    let words = || rule.split(|character: char| !character.is_ascii_alphanumeric());
    let steps: Vec<_> = at.tokens().collect();
    let mut names = steps.windows(2).filter(|pair| pair[0].encoded() == "properties").map(|pair| pair[1].decoded());
    names.all(|name| {
        name.split(|character: char| !character.is_ascii_alphanumeric())
            .all(|word| word.is_empty() || words().any(|used| used == word))
    })
}

fn over_budget(entry: &Entry, cost: u64) -> String {
    let mut missing = Vec::new();
    each_schema(entry.node, &ptr![], &mut |schema, at| {
        let bound = match schema.text("type") {
            Some("array") => "maxItems",
            Some("object") if schema.schema(ADDITIONAL).is_some() => "maxProperties",
            _ if (schema["type"] == "string" && !schema.sets("enum")) || schema.flag(INT_OR_STRING) => "maxLength",
            _ => return,
        };
        if !schema.has(bound) && missing.len() < 4 && may_read(entry.rule(), at) {
            let path = format!(
                "self{}",
                at.as_str()
                    .replace("/properties/", ".")
                    .replace("/items", "[*]")
                    .replace("/additionalProperties", "[*]")
            );
            missing.push(format!("`{bound}` to {}", path.escape_debug()));
        }
    });
    missing.extend(
        entry
            .node
            .position
            .repeats
            .is_none()
            .then(|| "`maxItems` or `maxProperties` to the lists and maps above it".to_owned()),
    );
    let advice = if missing.is_empty() {
        "lower `maxItems` and `maxLength`, or simplify it".to_owned()
    } else {
        format!("add {}", missing.join(", "))
    };
    format!("the rule's estimated cost {cost} is over the budget of {}; {advice}", cel::EXPRESSION_BUDGET)
}

/// The node with a `maxLength` on each enum of strings that the rule may read, and the patch that adds them.
fn bound_enums(entry: &Entry) -> (Value, Vec<PatchOperation>) {
    let mut patch = Vec::new();
    each_schema(entry.node, &ptr![], &mut |schema, at| {
        let longest = schema.strings("enum").map(|member| member.chars().count()).max();
        if schema["type"] == "string" && !schema.has("maxLength") && may_read(entry.rule(), at) {
            patch.extend(longest.map(|longest| set(at.at("maxLength"), longest)));
        }
    });
    let mut bounded = if patch.is_empty() { Value::Null } else { entry.node.value.clone() };
    if json_patch::patch_unsafe(&mut bounded, &patch).is_err() {
        patch.clear();
    }
    (bounded, patch)
}

/// gofmt turns `''` in a comment into `”`. One inside a string literal is meant as it is.
pub(super) fn restore_quotes(rule: &str) -> String {
    let (mut restored, mut quote, mut characters) = (String::new(), None, rule.chars());
    while let Some(character) = characters.next() {
        match (quote, character) {
            (None, '”' | '“') => restored.push_str("''"),
            (Some(_), '\\') => restored.extend([character].into_iter().chain(characters.next())),
            _ => restored.push(character),
        }
        if matches!(character, '\'' | '"') && quote.is_none_or(|open| open == character) {
            quote = quote.xor(Some(character));
        }
    }
    restored
}
