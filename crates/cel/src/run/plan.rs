//! Turns a checked expression into a program. Like a server, this works out constants, and fails where they do.

use std::sync::Arc;

use crdfix_gocompat::pattern::{self, Matcher};
use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::effort::Effort;

use super::library::{self, Function, Price};
use super::{Access, Call, Loop, Member, Node, Program, Root, Step};
use crate::ast::Form;
use crate::functions::{INSERT, Overload, Pattern};
use crate::typed::{self, Shape, Typed};
use crate::value::{Context, Failure, Value};
use crate::{Flaw, Type, check};

impl Program {
    pub(crate) fn plan(tree: &Typed<'_, '_>, release: Release) -> Result<Program, Flaw> {
        let trusts_types = !may_mistype(tree, release);
        Planner { release, trusts_types, variables: vec!["self", "oldSelf"] }.node(tree).map(Program)
    }
}

struct Planner<'e> {
    release: Release,
    /// Then no call needs to look at the types of its arguments.
    trusts_types: bool,
    variables: Vec<&'e str>,
}

type Planned = Result<Node, Flaw>;

fn literal(form: &Form) -> Value<'static> {
    match form {
        Form::Bool(value) => Value::Bool(*value),
        Form::Int(value) => Value::Int(*value),
        Form::Uint(value) => Value::Uint(*value),
        Form::Double(value) => Value::Double(*value),
        Form::String(text) => text.clone().into(),
        Form::Bytes(bytes) => Value::Bytes(bytes[..].into()),
        _ => Value::Null,
    }
}

/// The value of a name such as `int` or `net.IP`.
fn named(of: &Type<'_>) -> Value<'static> {
    let Type::Kind(named) = of else { return Value::Int(0) };
    Value::Type(library::type_name(named))
}

/// Whether a value may be of another type than it was checked as: it comes from a `dyn`, or on older releases from an
/// optional.
fn may_mistype(node: &Typed<'_, '_>, release: Release) -> bool {
    let is_stripped = matches!(node.of, Type::Optional(_)) && !release.has(Capability::CelTypedOptionals);
    is_stripped || is_open(&node.of) || node.parts.iter().any(|part| may_mistype(part, release))
}

fn is_open(of: &Type<'_>) -> bool {
    *of == Type::Dyn || of.parameters().any(is_open)
}

impl Node {
    pub(super) fn as_constant(&self) -> Option<&Value<'static>> {
        if let Node::Constant(value) = self { Some(value) } else { None }
    }

    fn followed_by(self, key: Node, is_optional: bool) -> Access {
        let mut access = match self {
            Node::Access(access) if !access.is_presence_test => access,
            other => Access::of(Root::Computed(Box::new(other))),
        };
        access.steps.push(Step { key, is_optional });
        access
    }
}

impl Access {
    fn of(root: Root) -> Access {
        Access { root, steps: Vec::new(), is_presence_test: false }
    }
}

impl<'e> Planner<'e> {
    fn node(&mut self, node: &Typed<'_, 'e>) -> Planned {
        let planned = match node.shape {
            Shape::Literal(form) => Ok(Node::Constant(literal(form))),
            Shape::Constant => Ok(Node::Constant(named(&node.of))),
            Shape::Variable(name) => self.variable(name, node),
            Shape::Field(name) | Shape::OptionalField(name) | Shape::Presence(name) => self.selection(node, name),
            Shape::Call(call) => self.call(node, call),
            Shape::List | Shape::Map => self.collection(node),
            Shape::Message(name) => self.message(node, name),
            Shape::OptionalMember => self.node(node.unmarked()),
            Shape::Loop(names) => self.repetition(node, names),
            Shape::Let(name) => self.binding(node, name),
        };
        planned.map_err(|flaw| Flaw { offset: flaw.offset.or(node.offset), ..flaw })
    }

    fn each(&mut self, parts: &[Typed<'_, 'e>]) -> Result<Vec<Node>, Flaw> {
        let mut planned = Vec::with_capacity(parts.len());
        for part in parts {
            planned.push(self.node(part)?);
        }
        Ok(planned)
    }

    fn boxed<const N: usize>(&mut self, parts: &[Typed<'_, 'e>]) -> Result<Box<[Node; N]>, Flaw> {
        self.each(parts)?.try_into().map_err(|_| Flaw::new("an operator has the wrong number of operands"))
    }

    fn with<T>(&mut self, names: impl IntoIterator<Item = &'e str>, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        self.variables.extend(names);
        let planned = body(self);
        self.variables.truncate(outer);
        planned
    }

    /// A name with a leading dot skips the variables of macros.
    fn position_of(&self, name: &str) -> usize {
        let global = usize::from(name.trim_start_matches('.') == "oldSelf");
        self.variables.iter().rposition(|known| *known == name).unwrap_or(global)
    }

    fn variable(&self, name: &str, node: &Typed<'_, 'e>) -> Planned {
        match &node.of {
            // A server takes every name whose value is a type for the name of that type.
            Type::Kind(_) => match check::type_of_name(name) {
                Some(of) => Ok(Node::Constant(named(&of))),
                None => Err(Flaw::new(format!("the variable '{name}' holds a type, which a server cannot run"))),
            },
            Type::List(_) | Type::Map(..) if name == check::OPEN_ACCUMULATOR && node.offset.is_some() => {
                Ok(Node::Unbounded)
            }
            _ => Ok(Node::Access(Access::of(Root::Variable(self.position_of(name))))),
        }
    }

    fn selection(&mut self, node: &Typed<'_, 'e>, name: &str) -> Planned {
        let key = Node::Constant(name.to_owned().into());
        let access = self.node(&node.parts[0])?.followed_by(key, matches!(node.shape, Shape::OptionalField(_)));
        Ok(Node::Access(Access { is_presence_test: matches!(node.shape, Shape::Presence(_)), ..access }))
    }

    fn index(&mut self, node: &Typed<'_, 'e>, is_optional: bool) -> Planned {
        let [operand, key] = *self.boxed(&node.parts)?;
        if key.as_constant().is_some_and(|key| !key.can_index()) {
            return Err(Flaw::at(node.parts[1].offset, "a constant index must be a number, a string or a bool"));
        }
        Ok(Node::Access(operand.followed_by(key, is_optional)))
    }

    fn collection(&mut self, node: &Typed<'_, 'e>) -> Planned {
        let marks = node.parts.iter().map(|part| matches!(part.shape, Shape::OptionalMember));
        let members = self.each(&node.parts)?.into_iter().zip(marks);
        let members: Vec<_> = members.map(|(value, is_optional)| Member { value, is_optional }).collect();
        let constants: Option<Vec<_>> = members.iter().map(|member| member.value.as_constant().cloned()).collect();
        let is_list = matches!(node.shape, Shape::List);
        let Some(values) = constants else { return Ok(if is_list { Node::List(members) } else { Node::Map(members) }) };
        let context = Context { release: self.release, effort: &Effort::default() };
        let values = values.into_iter().map(Value::checked);
        let made =
            if is_list { Member::list(&members, values, context) } else { Member::map(&members, values, context) };
        let failed = |_| Flaw::new("a server fails on bytes as the key of a constant map");
        made.or_else(Failure::into_value).map(Node::Constant).map_err(failed)
    }

    fn message(&mut self, node: &Typed<'_, 'e>, name: &str) -> Planned {
        let field = |[field, value]: &[Typed<'_, 'e>; 2]| {
            Ok((field.as_string().unwrap_or_default().to_owned(), self.node(value)?))
        };
        Ok(Node::Message(name.to_owned(), node.parts.as_chunks().0.iter().map(field).collect::<Result<_, _>>()?))
    }

    fn repetition(&mut self, node: &Typed<'_, 'e>, names: typed::Loop<'e>) -> Planned {
        let [range, first] = *self.boxed(&node.parts[..2])?;
        let variables = [names.accumulator, names.variable].into_iter().chain(names.second_variable);
        let [condition, step] = *self.with(variables, |this| this.boxed(&node.parts[2..4]))?;
        let result = self.with([names.accumulator], |this| this.node(&node.parts[4]))?;
        let has_two_variables = names.second_variable.is_some();
        Ok(Node::Loop(Box::new(Loop { range, has_two_variables, first, condition, step, result })))
    }

    fn binding(&mut self, node: &Typed<'_, 'e>, name: &'e str) -> Planned {
        let value = self.node(&node.parts[0])?;
        self.variable(name, &Typed::new(Shape::Variable(name), node.parts[0].of.clone(), Vec::new()))?;
        Ok(Node::Let(Box::new([value, self.with([name], |this| this.node(&node.parts[1]))?])))
    }

    fn call(&mut self, node: &Typed<'_, 'e>, call: typed::Call<'e>) -> Planned {
        match (call.function, node.parts.first()) {
            ("_&&_" | "_||_", _) => Ok(Node::Logic(call.function == "_||_", self.boxed(&node.parts)?)),
            ("or" | "orValue", _) => Ok(Node::Fallback(call.function == "orValue", self.boxed(&node.parts)?)),
            ("_?_:_", _) => Ok(Node::Access(Access::of(Root::Choice(self.boxed(&node.parts)?)))),
            ("_[_]" | "_[?_]", _) => self.index(node, call.function == "_[?_]"),
            (
                "_+_" | INSERT,
                Some(Typed { shape: Shape::Variable(name), of: Type::List(_) | Type::Map(..), offset: None, .. }),
            ) => Ok(Node::Accumulate(self.position_of(name), self.each(&node.parts[1..])?)),
            _ => {
                let arguments = self.each(&node.parts)?;
                self.function(node, call, arguments)
            }
        }
    }

    fn function(&self, node: &Typed<'_, 'e>, call: typed::Call<'e>, mut arguments: Vec<Node>) -> Planned {
        let invalid = |index: usize| Flaw::at(node.parts[index].offset, format!("invalid {} argument", call.function));
        let only = call.overloads().next().filter(|_| call.fitting.count_ones() == 1);
        let mut function = library::find(call.function, only, self.release);
        let constants: Vec<_> = arguments.iter().map(Node::as_constant).collect();
        match (call.function, &constants[..]) {
            ("matches" | "find" | "findAll", [_, Some(Value::String(text)), ..]) => {
                pattern::check(text, Releases::only(self.release)).map_err(|_| invalid(1))?;
                arguments[1] = Node::Constant(Value::Pattern(Arc::new(Matcher::new(text))));
            }
            ("@in", [_, Some(Value::List(list))])
                if matches!(only, Some(Overload { parameters: [_, Pattern::ListOf(_)], .. })) =>
            {
                let context = Context { release: self.release, effort: &Effort::default() };
                if list.len() == 0 {
                    return Ok(Node::Constant(false.into()));
                } else if context.has(Capability::CelHashesBytes) && matches!(list.get(0, context), Value::Bytes(_)) {
                    return Err(Flaw::new(format!("{} fails on `in` a constant list of bytes", self.release)));
                } else if list.items(context).is_ok_and(|mut items| items.all(|item| item.can_index())) {
                    function = Function { run: library::is_among_constants, price: Price::Fixed(0) };
                }
            }
            (name, [Some(value)]) if library::is_conversion(name) => {
                let context = Context { release: self.release, effort: &Effort::default() };
                let converted = (*value).clone().checked().and_then(|value| (function.run)(&[value], context));
                return converted.map(Node::Constant).map_err(|_| invalid(0));
            }
            (name, []) => arguments.extend(library::named_format(name).map(Node::Constant)),
            _ => {}
        }
        let is_guarded = !self.trusts_types && library::is_guarded(call.function) && !node.parts.is_empty();
        let guard = is_guarded.then(|| only.map_or_else(|| call.declared.iter().collect(), |only| vec![only]));
        let has_pattern = matches!(arguments.last(), Some(Node::Constant(Value::Pattern(_))));
        Ok(Node::Call(Call { function, arguments, guard, stops_at_error: has_pattern || call.function == "format" }))
    }
}
