//! Runs the CEL rules of a schema, within the budget of one request.

use crdfix_cel::{Evaluation, Failure, Rule, Rules, Subject};
use crdfix_release::Release;
use crdfix_schema::PathStep;
use crdfix_schema::effort::{Effort, Exhausted};
use crdfix_schema::model::{DeclaredType, Schema};
use serde_json::Value;

use crate::Request;
use crate::errors::{FieldError, Listed, shown};
use crate::path::Path;
use crate::ratchet::{OldItems, Pair};

/// What all rules may cost together in one request.
pub(crate) const REQUEST_BUDGET: u64 = 10_000_000;
const LONGEST_MESSAGE: usize = 5 << 10;
const NO_FURTHER_RULES: &str = "no further validation rules will be run";

/// Why no more rules are run.
enum Stop {
    /// A server stops too, and has said so in an error.
    Refused,
    Exhausted,
}

/// A value, what it replaces, and where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub schema: &'a Schema,
    pub value: &'a Value,
    pub old: Option<&'a Value>,
    pub path: &'a Path<'a>,
    pub is_root: bool,
}

/// What decides whether a failure is forgiven: the value's own pair, or else the nearest above it.
#[derive(Clone, Copy, Default)]
struct Ratchet<'p, 'a> {
    own: Option<&'p Pair<'a>>,
    above: Option<&'p Pair<'a>>,
}

impl<'p, 'a> Ratchet<'p, 'a> {
    fn below(self, child: Option<&'p Pair<'a>>) -> Self {
        Ratchet { own: child, above: self.own.or(self.above) }
    }

    fn forgives(self) -> bool {
        self.own.or(self.above).is_some_and(Pair::is_unchanged)
    }
}

/// What to make of a rule that does not compile.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flawed {
    Fails,
    /// Another check blames it, unless it is sound but for the stand-in of `metadata`.
    IsSkipped,
}

struct Run<'r> {
    release: Release,
    effort: &'r Effort,
    errors: &'r mut Listed<FieldError>,
    forgiven: &'r mut Listed<FieldError>,
    flawed: Flawed,
    budget: u64,
}

impl Request {
    /// Returns what they have cost.
    pub(crate) fn run_rules(
        &mut self,
        rules: &Rules,
        site: Site<'_>,
        pair: Option<&Pair<'_>>,
        flawed: Flawed,
    ) -> Result<u64, Exhausted> {
        let Request { release, effort, errors, forgiven, .. } = self;
        let mut run = Run { release: *release, effort, errors, forgiven, flawed, budget: REQUEST_BUDGET };
        match run.node(rules, site, Ratchet { own: pair, above: None }) {
            Err(Stop::Exhausted) => Err(Exhausted),
            Ok(()) | Err(Stop::Refused) => Ok(REQUEST_BUDGET - run.budget),
        }
    }
}

fn label(rule: &Rule) -> &str {
    if rule.message.is_empty() { &rule.source } else { &rule.message }
}

/// For what keeps a rule from having a result, a server names the type of the value.
fn mishap(site: Site<'_>, detail: impl std::fmt::Display) -> FieldError {
    FieldError::invalid(site.path, &site.schema.declared_type.name().into(), detail)
}

fn failure(rule: &Rule, site: Site<'_>, path: &Path<'_>, further: &[PathStep], detail: &str) -> FieldError {
    if let [next, further @ ..] = further {
        return failure(rule, site, &path.member(&next.name, !next.is_key), further, detail);
    }
    let is_omitted = matches!(site.schema.declared_type, DeclaredType::Object | DeclaredType::Array);
    let value = if is_omitted { String::new() } else { format!(": {}", shown(site.value)) };
    FieldError::new(
        path,
        match rule.reason.as_str() {
            "FieldValueForbidden" => format!("Forbidden: {detail}"),
            "FieldValueRequired" => format!("Required value: {detail}"),
            "FieldValueDuplicate" => format!("Duplicate value{value}"),
            _ => format!("Invalid value{value}: {detail}"),
        },
    )
}

impl Run<'_> {
    fn node(&mut self, rules: &Rules, site: Site<'_>, ratchet: Ratchet<'_, '_>) -> Result<(), Stop> {
        if site.value.is_null() {
            return Ok(());
        }
        let site = Site { old: site.old.filter(|old| !old.is_null()), ..site };
        if !rules.own.is_empty() && self.budget == 0 {
            return Err(self.out_of_budget(site));
        }
        // A `messageExpression` has an `oldSelf` only beside a rule that uses it.
        let own = Site { old: site.old.filter(|_| rules.own.iter().any(|rule| rule.uses_old_self)), ..site };
        rules.own.iter().try_for_each(|rule| self.rule(rule, own, ratchet))?;
        match (site.value, rules.items.as_deref().zip(site.schema.items.as_deref())) {
            (Value::Array(items), Some((rules, schema))) => {
                let old_items = OldItems::new(site.schema, site.old);
                items.iter().enumerate().try_for_each(|(index, value)| {
                    let (path, pair) = (&site.path.index(index), ratchet.own.and_then(|pair| pair.item(index)));
                    self.node(
                        rules,
                        Site { schema, value, old: old_items.counterpart(value), path, is_root: false },
                        ratchet.below(pair.as_ref()),
                    )
                })
            }
            (Value::Object(fields), _) => {
                fields.iter().try_for_each(|(key, value)| self.field(rules, site, ratchet, key, value))
            }
            _ => Ok(()),
        }
    }

    fn field(
        &mut self,
        rules: &Rules,
        holder: Site<'_>,
        ratchet: Ratchet<'_, '_>,
        key: &str,
        value: &Value,
    ) -> Result<(), Stop> {
        let declared = rules.properties.get(key);
        let Some((rules, schema)) =
            declared.or(rules.values.as_deref()).and_then(|rules| Some((rules, holder.schema.member(key)?)))
        else {
            return Ok(());
        };
        let (path, pair) = (&holder.path.member(key, declared.is_some()), ratchet.own.and_then(|pair| pair.field(key)));
        let is_type = holder.is_root && matches!(key, "apiVersion" | "kind");
        let ratchet = if is_type { Ratchet::default() } else { ratchet.below(pair.as_ref()) };
        self.node(
            rules,
            Site { schema, value, old: holder.old.and_then(|old| old.get(key)), path, is_root: false },
            ratchet,
        )
    }

    fn stop(&mut self, error: impl FnOnce() -> FieldError) -> Stop {
        self.errors.add(error);
        Stop::Refused
    }

    fn out_of_budget(&mut self, site: Site<'_>) -> Stop {
        self.stop(|| {
            mishap(site, format_args!("validation failed due to running out of cost budget, {NO_FURTHER_RULES}"))
        })
    }

    /// Whether the budget had that much left.
    fn pay(&mut self, cost: u64) -> bool {
        self.budget.checked_sub(cost).map(|left| self.budget = left).is_some()
    }

    fn rule(&mut self, rule: &Rule, site: Site<'_>, ratchet: Ratchet<'_, '_>) -> Result<(), Stop> {
        let program = match &rule.program {
            Ok(_) if rule.uses_old_self && site.old.is_none() && !rule.has_optional_old_self => return Ok(()),
            Ok(program) => program,
            Err(_) if self.flawed == Flawed::IsSkipped && site.path.names().all(|name| name != "metadata") => {
                return Ok(());
            }
            Err(flaw) => {
                self.errors.add(|| mishap(site, format_args!("rule compile error: {}", flaw.message)));
                return Ok(());
            }
        };
        let Site { schema, value, old, is_root, .. } = site;
        let subject = Subject { value, old, schema, is_root, release: self.release, effort: self.effort };
        let Evaluation { result, cost } = subject.test(program, rule.has_optional_old_self);
        if result != Err(Failure::Exhausted) && !self.pay(cost) {
            return Err(self.out_of_budget(site));
        }
        let label = label(rule);
        match result {
            Ok(true) => {}
            Ok(false) => self.report(rule, site, subject, !rule.uses_old_self && ratchet.forgives())?,
            Err(Failure::Exhausted) => return Err(Stop::Exhausted),
            Err(Failure::TooCostly) => {
                let cause = "'operation cancelled: actual cost limit exceeded'";
                return Err(self.stop(|| {
                    mishap(
                        site,
                        format_args!("{cause}: {NO_FURTHER_RULES} due to call cost exceeds limit for rule: {label}"),
                    )
                }));
            }
            Err(Failure::Crash(cause)) => {
                self.errors.add(|| mishap(site, format_args!("internal error: {cause} evaluating rule: {label}")))
            }
            Err(Failure::Error(cause)) if cause.starts_with("no such overload") => {
                let detail = "call arguments did not match a supported operator, function or macro signature for rule";
                self.errors.add(|| mishap(site, format_args!("'{cause}': {detail}: {label}")));
            }
            Err(Failure::Error(cause)) => {
                self.errors.add(|| mishap(site, format_args!("{cause} evaluating rule: {label}")))
            }
        }
        Ok(())
    }

    /// A failure that is forgiven becomes a warning.
    fn report(&mut self, rule: &Rule, site: Site<'_>, subject: Subject<'_>, is_forgiven: bool) -> Result<(), Stop> {
        let (mut computed, mut outcome) = (None, Ok(()));
        if let Some((source, program)) = &rule.message_expression {
            let Evaluation { result, cost } = subject.describe(program);
            (computed, outcome) = match result {
                Err(Failure::Exhausted) => return Err(Stop::Exhausted),
                _ if !self.pay(cost) => {
                    let detail = format!(
                        "messageExpression evaluation failed due to running out of cost budget, {NO_FURTHER_RULES}"
                    );
                    (Some(detail), Err(Stop::Refused))
                }
                Err(Failure::TooCostly) => {
                    let detail =
                        format!("{NO_FURTHER_RULES} due to call cost exceeds limit for messageExpression: {source:?}");
                    (Some(detail), Err(Stop::Refused))
                }
                other => {
                    let is_usable = |text: &String| (1..=LONGEST_MESSAGE).contains(&text.len()) && !text.contains('\n');
                    (other.ok().flatten().map(|text| text.trim().to_owned()).filter(is_usable), Ok(()))
                }
            };
        }
        let written =
            || if rule.message.is_empty() { format!("failed rule: {}", rule.source) } else { rule.message.clone() };
        let error = || failure(rule, site, site.path, &rule.field_path, &computed.unwrap_or_else(written));
        if is_forgiven {
            self.forgiven.add(error)
        } else {
            self.errors.add(error)
        }
        outcome
    }
}
