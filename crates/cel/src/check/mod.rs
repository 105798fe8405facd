//! Checks the types of an expression for one release.

mod calls;
mod inference;
mod literals;
mod macros;
mod well_known;

use std::sync::Arc;

use crdfix_release::{Capability, Release};
use crdfix_schema::CelView;

use crate::ast::{Expr, Form, OPTIONAL_MEMBER, Spelling, macro_variables};
use crate::declaration::Declaration;
use crate::names::{is_reserved, unescape};
use crate::typed::{Shape, Typed};
use crate::{Flaw, Scope, Type, limits};
use inference::Inference;
pub(super) use macros::OPEN_ACCUMULATOR;

pub(super) struct Checked<'s, 'e> {
    pub tree: Typed<'s, 'e>,
    pub uses_old_self: bool,
}

pub(super) fn check<'s, 'e>(expr: &'e Expr, scope: Scope<'s>, release: Release) -> Result<Checked<'s, 'e>, Flaw> {
    if scope.view == CelView::Lost {
        return Err(Flaw::new("a node above it has no type or the wrong one, and has a rule or lies below one"));
    }
    check_on(expr, scope.declaration(), scope.has_optional_old_self, release)
}

pub(super) fn check_on<'s, 'e>(
    expr: &'e Expr,
    own: Declaration<'s>,
    has_optional_old_self: bool,
    release: Release,
) -> Result<Checked<'s, 'e>, Flaw> {
    let own = own.cel_type().ok_or_else(|| Flaw::new("its node has no type that CEL can use"))?;
    let old = if has_optional_old_self { Type::Optional(Arc::new(own.clone())) } else { own.clone() };
    let steps = limits::checking_steps(expr.count());
    let mut checker = Checker {
        release,
        variables: vec![("self", own), ("oldSelf", old)],
        inference: Inference::new(steps, release.has(Capability::CelNullOnEitherSide)),
        compares_mixed_numbers: release.has(Capability::CelMixedComparisons),
        uses_old_self: false,
    };
    let tree = checker.check(expr).map(|mut tree| {
        checker.settle(&mut tree);
        tree
    });
    if checker.inference.is_exhausted() {
        return Err(Flaw::new(format!("its types take more than {steps} steps to check, the limit")));
    }
    Ok(Checked { tree: tree?, uses_old_self: checker.uses_old_self })
}

/// `self` and `oldSelf`.
const GLOBALS: usize = 2;

struct Checker<'s, 'e> {
    release: Release,
    /// The innermost come last.
    variables: Vec<(&'e str, Type<'s>)>,
    inference: Inference<'s>,
    /// A release without the capability forgets to refuse them once it has met a macro.
    compares_mixed_numbers: bool,
    uses_old_self: bool,
}

type Check<'s, 'e> = Result<Typed<'s, 'e>, Flaw>;

impl<'s, 'e> Checker<'s, 'e> {
    fn has(&self, capability: Capability) -> bool {
        self.release.has(capability)
    }

    fn require(&self, capability: Capability, what: impl FnOnce() -> String) -> Result<(), Flaw> {
        let first = || Release::oldest_with(capability);
        match self.has(capability) {
            true => Ok(()),
            false if self.release.precedes(capability) => Err(Flaw::new(format!("{} needs {}", what(), first()))),
            false => Err(Flaw::new(format!("{} is refused after {}", what(), Release::newest_with(capability)))),
        }
    }

    fn settle(&self, node: &mut Typed<'s, 'e>) {
        node.of = self.inference.settled(&node.of);
        node.parts.iter_mut().for_each(|part| self.settle(part));
    }

    fn check(&mut self, expr: &'e Expr) -> Check<'s, 'e> {
        match self.check_spelling(expr).and_then(|()| self.check_form(expr)) {
            Ok(typed) => Ok(Typed { offset: expr.offset, ..typed }),
            Err(flaw) => Err(Flaw { offset: flaw.offset.or(expr.offset), ..flaw }),
        }
    }

    fn check_each(&mut self, parts: &'e [Expr]) -> Result<Vec<Typed<'s, 'e>>, Flaw> {
        let mut checked = Vec::with_capacity(parts.len());
        for part in parts {
            checked.push(self.check(part)?);
        }
        Ok(checked)
    }

    fn check_spelling(&self, expr: &Expr) -> Result<(), Flaw> {
        let (capability, what) = match expr.spelling {
            _ if !self.inference.step(0) => return Err(Flaw::new("it is too complex")),
            None => return Ok(()),
            Some(Spelling::QuotedField) => (Capability::CelQuotedFields, "a field in backticks"),
            Some(Spelling::NoCharacter) => (Capability::CelLaxEscapes, "an escape that is no character"),
            Some(Spelling::DeeplyNested) => (Capability::CelDeepNesting, "nesting this deep"),
        };
        self.require(capability, || what.into())
    }

    fn check_form(&mut self, expr: &'e Expr) -> Check<'s, 'e> {
        match &expr.form {
            Form::Name(name) => self.name(name),
            Form::Field(..) if let Some(constant) = self.qualified_constant(expr) => constant,
            Form::Field(operand, field) | Form::OptionalField(operand, field) | Form::Has(operand, field) => {
                let operand = self.check(operand)?;
                self.select(expr, operand, field)
            }
            Form::List(items) => self.collection(Shape::List, items),
            Form::Map(entries) => self.collection(Shape::Map, entries),
            Form::Message(name, fields) => self.message(name, fields),
            Form::Call(name, parts) if name == OPTIONAL_MEMBER => self.optional_member(&parts[0]),
            Form::Call(name, parts) => self.function(name, parts),
            Form::Method(name, parts) if macro_variables(name, parts) > 0 => self.expand(name, parts),
            Form::Method(name, parts) => self.method(name, parts),
            literal => Ok(literals::constant(literal)),
        }
    }

    /// The place in `variables` of the one that a name means.
    fn find_variable(&self, written: &str) -> Option<usize> {
        let name = written.trim_start_matches('.');
        let is_global = name != written && self.has(Capability::CelLexicalNames);
        let visible = if is_global { &self.variables[..GLOBALS] } else { &self.variables };
        visible.iter().rposition(|(bound, _)| *bound == name)
    }

    fn name(&mut self, written: &'e str) -> Check<'s, 'e> {
        let Some(index) = self.find_variable(written) else {
            let undeclared = || Err(Flaw::new(format!("undeclared reference to '{written}'")));
            return self.constant(written).unwrap_or_else(undeclared);
        };
        let (name, of) = self.variables[index].clone();
        // A server goes by the name alone, and keeps the dot only where it skips a variable.
        let name = if self.find_variable(name) == Some(index) { name } else { written };
        self.uses_old_self |= name == "oldSelf";
        Ok(Typed::new(Shape::Variable(name), of, Vec::new()))
    }

    fn constant(&self, name: &str) -> Option<Check<'s, 'e>> {
        let (of, needs) = well_known::constant(name.trim_start_matches('.'))?;
        Some(self.require(needs, || format!("'{name}'")).map(|()| Typed::new(Shape::Constant, of, Vec::new())))
    }

    /// What looks like a field may be a name with dots, such as `net.IP`.
    fn qualified_constant(&self, mut expr: &Expr) -> Option<Check<'s, 'e>> {
        if !matches!(&expr.form, Form::Field(_, last) if last.starts_with(char::is_uppercase)) {
            return None;
        }
        let mut name = String::new();
        while let Form::Field(operand, field) = &expr.form {
            name = [".", field, &name].concat();
            expr = operand;
        }
        let is_variable = self.find_variable(expr.as_name()?).is_some();
        let constant = self.constant(&[expr.as_name()?, &name].concat())?;
        (!is_variable || (constant.is_ok() && !self.has(Capability::CelLexicalNames))).then_some(constant)
    }

    fn select(&mut self, expr: &Expr, operand: Typed<'s, 'e>, field: &'e str) -> Check<'s, 'e> {
        let known = self.inference.known(&operand.of);
        let holder = if let Type::Optional(inner) = &known { inner } else { &known };
        let of = match holder {
            Type::Map(_, value) => (**value).clone(),
            Type::Dyn | Type::Variable(_) => {
                self.inference.agree(&Type::Dyn, holder);
                Type::Dyn
            }
            Type::Object(object) => {
                let declared = unescape(field).and_then(|name| object.property(&name)?.cel_type());
                if declared.is_some() && is_reserved(field) {
                    self.require(Capability::CelReservedWords, || format!("the reserved word '{field}' as a field"))?;
                }
                declared.ok_or_else(|| Flaw::new(format!("undefined field '{field}'")))?
            }
            other => return Err(Flaw::new(format!("type '{other}' does not support field selection"))),
        };
        let (shape, of) = match expr.form {
            Form::Has(..) => (Shape::Presence(field), Type::Bool),
            Form::OptionalField(..) => {
                self.require(Capability::CelOptionals, || "the syntax `.?`".into())?;
                (Shape::OptionalField(field), Type::Optional(Arc::new(of)))
            }
            _ if matches!(known, Type::Optional(_)) => (Shape::Field(field), Type::Optional(Arc::new(of))),
            _ => (Shape::Field(field), of),
        };
        Ok(Typed::new(shape, of, vec![operand]))
    }
}

/// The type of a name that needs no declaration.
pub(super) fn type_of_name<'s>(name: &str) -> Option<Type<'s>> {
    well_known::constant(name).map(|(of, _)| of)
}
