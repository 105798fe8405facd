//! Checks the types of an expression for one release, and estimates its cost in the same walk.

use std::collections::HashMap;

use serde_json::Value;

use super::ast::{Expr, Form};
use super::cost::{Provenance, Size};
use super::types::{Declaration, is_reserved, unescape};
use super::{Flaw, Type, functions};
use crdfix_gocompat::{formats, pattern};
use crdfix_release::Releases;
use crdfix_release::{Capability, Release};

/// The schema node that a rule stands on.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    pub schema: &'s Value,
    pub is_root: bool,
    pub has_optional_old_self: bool,
    /// How often the node can occur, if every list and map above it is bounded.
    pub repeats: Option<u64>,
}

impl<'s> Scope<'s> {
    pub(super) fn declaration(self) -> Declaration<'s> {
        if self.is_root {
            Declaration::Schema { schema: self.schema, is_resource: true }
        } else {
            Declaration::of(self.schema)
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Compiled {
    /// The estimate for one evaluation.
    pub cost: u64,
    /// That estimate times the repeats of the node, which is what a rule is charged.
    pub charged: u64,
    pub uses_old_self: bool,
}

/// What is known of a subexpression.
#[derive(Clone)]
pub(super) struct Checked<'s> {
    pub of: Type<'s>,
    pub cost: u64,
    /// The size that follows from the expression itself.
    pub size: Option<Size>,
    pub provenance: Provenance<'s>,
    /// The size of the members of a list or map that the expression builds.
    pub member_size: Option<Size>,
}

impl<'s> Checked<'s> {
    pub fn new(of: Type<'s>, cost: u64) -> Checked<'s> {
        Checked { of, cost, size: None, provenance: Provenance::Computed, member_size: None }
    }

    fn literal(of: Type<'s>, size: usize) -> Checked<'s> {
        Checked { size: Some(Size::exactly(size as u64)), ..Checked::new(of, 0) }
    }
}

pub(super) struct Checker<'s, 'e> {
    pub scope: Scope<'s>,
    pub release: Release,
    pub variables: Vec<(&'e str, Checked<'s>)>,
    uses_old_self: bool,
    /// In the arguments of `format`, a list may mix types.
    in_format: bool,
    /// The type and largest size of each node, if a rewrite wants them.
    pub notes: Option<HashMap<u64, (Type<'s>, u64)>>,
}

pub(super) type Check<'s> = Result<Checked<'s>, Flaw>;

/// Compiles an expression that must have the type `wanted`.
pub fn compile(expr: &Expr, scope: Scope<'_>, release: Release, wanted: &Type<'_>) -> Result<Compiled, Flaw> {
    if scope.declaration().cel_type().is_none() {
        return Err(Flaw::new("its node has no type that CEL can use"));
    }
    let mut checker = Checker::new(scope, release);
    let Checked { of, cost, .. } = checker.check(expr)?;
    if std::mem::discriminant(&of) != std::mem::discriminant(wanted) {
        return Err(Flaw::new(format!("it must evaluate to a {wanted}, not to {of}")));
    }
    let repeats = scope.repeats.unwrap_or_else(|| scope.declaration().most_repeats());
    Ok(Compiled { cost, charged: cost.saturating_mul(repeats), uses_old_self: checker.uses_old_self })
}

impl<'s, 'e> Checker<'s, 'e> {
    pub fn new(scope: Scope<'s>, release: Release) -> Self {
        Checker { scope, release, variables: Vec::new(), uses_old_self: false, in_format: false, notes: None }
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.release.has(capability)
    }

    pub fn require(&self, capability: Capability, expr: &Expr, what: &str) -> Result<(), Flaw> {
        let too_new = || Flaw::at(expr, format!("{what} needs {}", Release::oldest_with(capability)));
        if self.has(capability) { Ok(()) } else { Err(too_new()) }
    }

    pub fn check(&mut self, expr: &'e Expr) -> Check<'s> {
        let checked = match &expr.form {
            Form::Null => Checked::literal(Type::Null, 1),
            Form::Bool(_) => Checked::literal(Type::Bool, 1),
            Form::Int(_) => Checked::literal(Type::Int, 1),
            Form::Uint(_) => Checked::literal(Type::Uint, 1),
            Form::Double(_) => Checked::literal(Type::Double, 1),
            Form::String(text) => Checked::literal(Type::String, text.chars().count()),
            Form::Bytes(bytes) => Checked::literal(Type::Bytes, bytes.len()),
            Form::Name(name) => self.name(expr, name)?,
            Form::Field(operand, field) | Form::OptionalField(operand, field) | Form::Has(operand, field) => {
                self.select(expr, operand, field)?
            }
            Form::List(items) => self.literal_collection(expr, items, 1)?,
            Form::Map(entries) => self.literal_collection(expr, entries, 2)?,
            Form::Method(name, parts) if super::macros::variables(name, parts) > 0 => {
                self.comprehension(expr, name, parts)?
            }
            Form::Method(name, parts) => self.call(expr, name, parts, true)?,
            Form::Call(name, parts) => self.call(expr, name, parts, false)?,
        };
        if self.notes.is_some() {
            let note = (checked.of.clone(), self.size(&checked).most);
            self.notes.get_or_insert_default().insert(expr.id, note);
        }
        Ok(checked)
    }

    fn name(&mut self, expr: &Expr, name: &str) -> Check<'s> {
        if let Some((_, variable)) = self.variables.iter().rfind(|(bound, _)| *bound == name) {
            return Ok(variable.clone());
        }
        let own = || self.scope.declaration().cel_type().unwrap_or(Type::Dyn);
        let of = match name {
            "oldSelf" if self.scope.has_optional_old_self => Type::Optional(Box::new(own())),
            "self" | "oldSelf" => own(),
            "int" | "uint" | "double" | "bool" | "string" | "bytes" | "list" | "map" | "null_type" | "type" => {
                Type::Kind
            }
            "optional_type" if self.has(Capability::CelOptionals) => Type::Kind,
            _ => return Err(Flaw::at(expr, format!("undeclared reference to '{name}'"))),
        };
        self.uses_old_self |= name == "oldSelf";
        Ok(Checked { provenance: Provenance::Declared(self.scope.declaration()), ..Checked::new(of, 1) })
    }

    fn select(&mut self, expr: &'e Expr, operand: &'e Expr, field: &str) -> Check<'s> {
        if matches!((field, &operand.form), ("Duration" | "Timestamp", Form::Field(_, space)) if space == "protobuf") {
            return self.name(expr, "type");
        }
        let operand = self.check(operand)?;
        let (holder, is_optional) =
            if let Type::Optional(inner) = &operand.of { (&**inner, true) } else { (&operand.of, false) };
        let property = unescape(field);
        let of = match holder {
            Type::Map(_, value) => (**value).clone(),
            Type::Dyn | Type::Free => Type::Dyn,
            Type::Object(object) => {
                let declared = property.as_deref().and_then(|name| object.property(name)?.cel_type());
                if declared.is_some() && is_reserved(field) {
                    self.require(
                        Capability::CelReservedWords,
                        expr,
                        &format!("the reserved word '{field}' as a field"),
                    )?;
                }
                declared.ok_or_else(|| Flaw::at(expr, format!("undefined field '{field}'")))?
            }
            other => return Err(Flaw::at(expr, format!("type '{other}' does not support field selection"))),
        };
        match expr.form {
            Form::Has(..) => Ok(Checked::new(Type::Bool, self.presence_cost(operand.cost))),
            Form::OptionalField(..) => {
                self.require(Capability::CelOptionals, expr, "the syntax `.?`")?;
                Ok(Checked::new(Type::Optional(Box::new(of)), operand.cost.saturating_add(1)))
            }
            _ => {
                let cost = operand.cost.saturating_add(matches!(operand.of, Type::Map(..) | Type::Object(_)).into());
                // The estimate looks a field up by its escaped name, so it misses a reserved word.
                let provenance = self.step(operand.provenance, |object| {
                    object.property(property.as_deref().filter(|_| !is_reserved(field))?)
                });
                Ok(Checked {
                    provenance,
                    ..Checked::new(if is_optional { Type::Optional(Box::new(of)) } else { of }, cost)
                })
            }
        }
    }

    /// A list, with `width` 1, or a map, with `width` 2.
    fn literal_collection(&mut self, expr: &Expr, parts: &'e [Expr], width: usize) -> Check<'s> {
        let (mut types, mut cost) = (vec![Type::Free; width], if width == 1 { 10u64 } else { 30 });
        let mut member_size: Option<Size> = None;
        for (index, part) in parts.iter().enumerate() {
            let (checked, so_far) = (self.check(part)?, &mut types[index % width]);
            let is_dyn = |of: &Type<'_>| *of == Type::Dyn;
            let mixes_dyn =
                index >= width && is_dyn(so_far) != is_dyn(&checked.of) && self.has(Capability::CelExactLiterals);
            *so_far = match so_far.join(&checked.of).filter(|_| !mixes_dyn) {
                Some(joined) => joined,
                None if self.in_format => Type::Dyn,
                None => {
                    return Err(Flaw::at(
                        if part.id == 0 { expr } else { part },
                        format!("expected type '{so_far}' but found '{}'", checked.of),
                    ));
                }
            };
            cost = cost.saturating_add(checked.cost);
            if index % width == width - 1 {
                let size = self.size(&checked);
                member_size = Some(member_size.map_or(size, |others| others.union(size)));
            }
        }
        let mut types = types.into_iter().map(Box::new);
        let of = match (types.next(), types.next()) {
            (Some(key), Some(value)) => Type::Map(key, value),
            (member, _) => Type::List(member.unwrap_or(Box::new(Type::Free))),
        };
        Ok(Checked {
            cost,
            member_size: member_size.or(Some(Size::exactly(0))),
            ..Checked::literal(of, parts.len() / width)
        })
    }

    fn call(&mut self, expr: &Expr, name: &str, parts: &'e [Expr], is_method: bool) -> Check<'s> {
        let in_format = self.in_format;
        self.in_format |= name == "format";
        let arguments = parts.iter().map(|part| self.check(part)).collect::<Result<Vec<_>, _>>()?;
        self.in_format = in_format;
        let overloads =
            functions::overloads(name).ok_or_else(|| Flaw::at(expr, format!("undeclared reference to '{name}'")))?;
        let (mut result, mut too_new) = (None, None);
        for overload in overloads.iter().filter(|overload| overload.is_method == is_method) {
            match overload.apply(arguments.iter().map(|argument| &argument.of)) {
                Some(_) if !self.has(overload.needs) => too_new = Some(overload.needs),
                Some(of) => result = Some(if result.is_none_or(|earlier| earlier == of) { of } else { Type::Dyn }),
                None => {}
            }
        }
        let Some(of) = result else {
            let types = arguments.iter().map(|argument| argument.of.to_string()).collect::<Vec<_>>().join(", ");
            let call = format!("'{}' applied to ({types})", name.trim_matches(['_', '@']));
            self.require(too_new.unwrap_or(Capability::Always), expr, &call)?;
            return Err(Flaw::at(expr, format!("found no matching overload for {call}")));
        };
        self.check_constant(name, parts)?;
        Ok(self.estimate(name, parts, &arguments, of))
    }

    /// A server compiles constant patterns and runs constant conversions when it takes the CRD.
    fn check_constant(&self, function: &str, parts: &[Expr]) -> Result<(), Flaw> {
        let is_pattern = matches!(function, "matches" | "find" | "findAll");
        let Some((part, text)) = parts.get(usize::from(is_pattern)).and_then(|part| Some((part, part.as_string()?)))
        else {
            return Ok(());
        };
        let is_valid = match function {
            _ if is_pattern => pattern::check(text, Releases::only(self.release)).is_ok(),
            "duration" => formats::is_duration(text),
            "timestamp" => formats::is_date_time(text),
            "int" => text.parse::<i64>().is_ok(),
            "uint" => text.parse::<u64>().is_ok(),
            _ => true,
        };
        if is_valid { Ok(()) } else { Err(Flaw::at(part, format!("invalid {function} argument"))) }
    }
}
