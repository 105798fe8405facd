//! The expression of one rule on a target that has CEL.

use std::rc::Rc;

use crdfix_cel::{self as cel, Compiled, Expr, Flaw, Scope};
use crdfix_interface::Effect::{self, Looser, Lossy, Same, Stricter};
use crdfix_release::{Release, Releases};
use crdfix_schema::keywords::VALIDATIONS;
use crdfix_schema::{CelView, ChildPointer, ReadFields, each_schema, ptr};
use json_patch::PatchOperation;
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::{Entry, advice, older, releases_with_cel, stored_in};
use crate::rule::patch::{append, remove, set};
use crate::rule::{Context, Faults, Fix, quoted};

/// Returns the compiled rule if every release of the target takes it as it is.
pub(super) fn check<'a>(entry: &Entry<'a>, context: &'a Context, faults: &mut Faults<'a>) -> Option<Compiled> {
    let scope = entry.scope();
    let parsed = if entry.rule().trim().is_empty() { Err(Flaw::new("it is empty")) } else { cel::parse(entry.rule()) };
    let outcome = |release| parsed.as_ref().map_err(Flaw::clone).and_then(|expr| entry.compile(expr, scope, release));
    let (mut accepted, mut refusing) = (None, Vec::new());
    for release in context.target.iter() {
        match outcome(release)
            .or_else(|flaw| stored_in("rule", entry.rule(), release, context).map_or(Err(flaw), outcome))
        {
            Ok(compiled) if compiled.charged <= cel::EXPRESSION_BUDGET || context.waives_cost => {
                accepted = Some(compiled)
            }
            _ => refusing.push(release),
        }
    }
    let Some(refusing) = Releases::of(refusing) else { return accepted };
    let works_somewhere =
        parsed.as_ref().is_ok_and(|expr| releases_with_cel().any(|release| entry.is_accepted(expr, scope, release)));
    let advice = |releases: Releases| {
        let costs: Vec<_> = releases.iter().filter_map(|release| Some((release, outcome(release).ok()?))).collect();
        parsed.as_ref().map_or_else(|_| String::new(), |expr| advice::for_rule(entry, expr, &costs))
    };
    let problem = match outcome(refusing.last()) {
        Ok(Compiled { charged, .. }) => {
            let (budget, advice) = (cel::EXPRESSION_BUDGET, advice(context.target));
            format!("the rule's estimated cost {charged} is over the budget of {budget}; {advice}")
        }
        Err(flaw) if works_somewhere => format!("the rule does not compile: {}", flaw.message),
        // The author's mistake shows best where nothing is too new.
        Err(flaw) => match outcome(Release::NEWEST) {
            Ok(_) => {
                let advice = advice(Releases::only(Release::NEWEST));
                format!("the rule does not compile: {}, and costs too much where it does; {advice}", flaw.message)
            }
            Err(flaw) => format!("the rule does not compile: {}{}", flaw.message, point_into(entry.rule(), &flaw)),
        },
    };
    let fault = faults.rejects(entry.at.at("rule"), problem).on(refusing);
    let entry = entry.clone();
    match parsed {
        Err(_) => fault.offer_lazily(move || with_quotes_restored(&entry).unwrap_or_else(|| entry.dropping(Lossy))),
        Ok(expr) => {
            let refused = Rc::new(Refused { entry, expr, context, works_somewhere });
            for make in [
                Refused::rewriting,
                Refused::bounding_enums,
                Refused::translating,
                Refused::keeping_parts,
                Refused::dropping,
            ] {
                let refused = Rc::clone(&refused);
                fault.offer_lazily(move || make(&refused));
            }
        }
    }
    None
}

fn with_quotes_restored(entry: &Entry) -> Option<Fix> {
    let restored = restore_quotes(entry.rule());
    let expr = cel::parse(&restored).ok()?;
    let action = format!("restored the empty string that a formatter made a curly quote: {}", quoted(&restored));
    let works_somewhere = releases_with_cel().any(|release| entry.is_accepted(&expr, entry.scope(), release));
    works_somewhere.then(|| Fix::new(Stricter, action, [set(entry.at.at("rule"), restored)]))
}

/// A rule that parses, but that a release of the target does not take.
struct Refused<'a> {
    entry: Entry<'a>,
    expr: Expr,
    context: &'a Context<'a>,
    /// Some release takes it, so it is not the author's mistake.
    works_somewhere: bool,
}

impl Refused<'_> {
    fn fits(&self, expr: &Expr, scope: Scope<'_>) -> bool {
        self.context.target.iter().all(|release| self.entry.is_accepted(expr, scope, release))
    }

    fn lowered(&self) -> Option<Expr> {
        cel::parse(&cel::lower(&self.expr, self.entry.scope(), self.context.target)?.to_string()).ok()
    }

    fn rewriting(&self) -> Option<Fix> {
        let lowered = self.lowered().filter(|_| self.works_somewhere)?;
        let is_equal = lowered.mentions("oldSelf") == self.expr.mentions("oldSelf");
        (is_equal && self.fits(&lowered, self.entry.scope())).then(|| {
            let rule = lowered.to_string();
            Fix::new(Same, format!("rewrote it as {}", quoted(&rule)), [set(self.entry.at.at("rule"), rule)])
        })
    }

    fn bounding_enums(&self) -> Option<Fix> {
        let (bounded, patch) = bound_enums(&self.entry);
        let fits = |expr: &Expr| self.fits(expr, Scope { schema: &bounded, ..self.entry.scope() });
        (!patch.is_empty() && (fits(&self.expr) || self.lowered().is_some_and(|lowered| fits(&lowered)))).then(|| Fix {
            shown_at: Some(self.entry.at.clone()),
            ..Fix::new(Same, "added the `maxLength` that each `enum` implies", patch)
        })
    }

    /// Removes the rule, or gives it another text, and adds checks to its schema.
    fn replacing(&self, fix: Fix, rule: Option<String>, checks: Vec<Value>) -> Fix {
        let (entry, mut fix) = (&self.entry, Fix { outdates_others: !checks.is_empty(), ..fix });
        fix.patch.push(rule.map_or_else(|| remove(entry.at.clone()), |rule| set(entry.at.at("rule"), rule)));
        if !checks.is_empty() {
            fix.patch.extend(append(entry.node, &ptr![], "allOf", checks));
        }
        fix.draining(ptr![VALIDATIONS])
    }

    fn translating(&self) -> Option<Fix> {
        let checks = older::translate(&self.entry, &self.expr, false).filter(|_| self.works_somewhere)?;
        let action = format!("turned the rule {} into schema checks", quoted(self.entry.rule()));
        Some(self.replacing(Fix::new(Same, action, []), None, vec![checks]))
    }

    fn keeping_parts(&self) -> Option<Fix> {
        let (mut kept, mut checks, mut gone) = (None::<Expr>, Vec::new(), Vec::new());
        let is_transition = self.expr.mentions("oldSelf");
        for clause in cel::clauses(&self.expr) {
            let lowered = cel::lower(&clause, self.entry.scope(), self.context.target).filter(|_| self.works_somewhere);
            let joined = |part: Expr| cel::parse(&cel::conjunction(kept.clone(), part).to_string()).ok();
            let mut candidates = [clause.clone()].into_iter().chain(lowered).filter_map(joined);
            if let Some(more) = candidates.find(|more| self.fits(more, self.entry.scope())) {
                kept = Some(more);
                continue;
            }
            let may_translate = self.works_somewhere && !is_transition;
            checks.extend(may_translate.then(|| older::translate(&self.entry, &clause, true)).flatten());
            gone.push(quoted(&clause.to_string()));
        }
        // Without `oldSelf`, it would come to run on creation too.
        let kept = kept.filter(|kept| kept.mentions("oldSelf") == is_transition);
        let nearest = if checks.is_empty() { "" } else { ", with the nearest schema checks in its place" };
        let action = format!("dropped {} from the rule{nearest}", gone.join(" and "));
        let is_worth_it = !gone.is_empty() && (kept.is_some() || !checks.is_empty());
        is_worth_it
            .then(|| self.replacing(Fix::new(self.effect_of_loss(), action, []), kept.map(|it| it.to_string()), checks))
    }

    fn dropping(&self) -> Option<Fix> {
        Some(self.entry.dropping(self.effect_of_loss()))
    }

    fn effect_of_loss(&self) -> Effect {
        let (entry, retyped) = (&self.entry, self.context.retyped);
        let place = entry.node.trail.pointer();
        let position = entry.node.position;
        let fails_by_place =
            position.cel_view == CelView::Lost || (self.expr.mentions("oldSelf") && position.is_uncorrelated);
        let is_broken_by_us = (fails_by_place && retyped.contains_one_above(&place))
            || retyped.at_or_below(&place).iter().any(|schema| may_read(entry.rule(), schema));
        if self.works_somewhere || is_broken_by_us { Looser } else { Lossy }
    }
}

/// Where in the expression its flaw lies.
fn point_into(rule: &str, flaw: &Flaw) -> String {
    flaw.offset.map_or_else(String::new, |offset| {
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
