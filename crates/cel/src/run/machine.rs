//! Evaluates a program.

use std::mem;
use std::sync::Arc;

use crdfix_release::Capability;

use super::library::Price;
use super::{Call, Loop, Member, Node, Program, messages};
use crate::cost::{NEW_LIST, NEW_MAP, NEW_MESSAGE};
use crate::value::{Context, Entries, Failure, Map, Outcome, Value};

/// What one evaluation may cost.
pub const EVALUATION_BUDGET: u64 = 1_000_000;

pub struct Evaluation<T> {
    pub result: Result<T, Failure>,
    pub cost: u64,
}

pub(super) struct Machine<'a, 'e> {
    pub context: Context<'e>,
    pub variables: Vec<Variable<'a>>,
    pub cost: u64,
}

pub(super) struct Variable<'a> {
    pub value: Value<'a>,
    /// A server works some variables out only when they are first read, and charges for them then.
    pub unpaid: u64,
}

impl<'a> From<Value<'a>> for Variable<'a> {
    fn from(value: Value<'a>) -> Self {
        Variable { value, unpaid: 0 }
    }
}

impl Program {
    pub(crate) fn run<'a>(&'a self, self_and_old_self: [Value<'a>; 2], context: Context<'_>) -> Evaluation<Value<'a>> {
        let mut variables = Vec::with_capacity(8);
        variables.extend(self_and_old_self.map(Variable::from));
        let mut machine = Machine { context, variables, cost: 0 };
        let result = machine.evaluate(&self.0);
        Evaluation { result: machine.charge(0).and(result), cost: machine.cost }
    }
}

impl Member {
    /// The value, unless it is an optional member without one.
    fn unwrap<'a>(&self, value: Outcome<'a>) -> Result<Option<Value<'a>>, Failure> {
        match value? {
            value if !self.is_optional => Ok(Some(value)),
            Value::Optional(inner) => Ok(inner.map(Arc::unwrap_or_clone)),
            _ => Err(Failure::new("cannot initialize optional entry from non-optional value")),
        }
    }

    pub(super) fn list<'a>(
        members: &[Member],
        values: impl Iterator<Item = Outcome<'a>>,
        context: Context<'_>,
    ) -> Outcome<'a> {
        context.hold_values(members.len())?;
        let items = members.iter().zip(values).filter_map(|(member, value)| member.unwrap(value).transpose());
        items.collect::<Result<Vec<_>, _>>().map(Value::from)
    }

    pub(super) fn map<'a>(
        members: &[Member],
        mut values: impl Iterator<Item = Outcome<'a>>,
        context: Context<'_>,
    ) -> Outcome<'a> {
        let mut entries = Entries::default();
        for [_, member] in members.as_chunks().0 {
            let mut next = || values.next().unwrap_or(Ok(Value::Null));
            entries.set(next()?, member.unwrap(next())?, context)?;
        }
        Ok(entries.into())
    }
}

impl<'a> Machine<'a, '_> {
    pub fn charge(&mut self, cost: u64) -> Result<(), Failure> {
        self.cost = self.cost.saturating_add(cost);
        self.context.effort.visit(1)?;
        if self.cost > EVALUATION_BUDGET { Err(Failure::TooCostly) } else { Ok(()) }
    }

    /// Charges for a step that has been taken, whether it failed or not. After a crash, none is finished.
    pub fn charged<T>(&mut self, cost: u64, outcome: Result<T, Failure>) -> Result<T, Failure> {
        self.charge(if matches!(outcome, Err(Failure::Crash(_))) { 0 } else { cost }).and(outcome)
    }

    pub fn evaluate(&mut self, node: &'a Node) -> Outcome<'a> {
        let context = self.context;
        match node {
            Node::Constant(value) => value.borrowed().checked(),
            Node::Access(access) => self.access(access),
            Node::Logic(deciding, operands) => self.logic(*deciding, operands),
            Node::Fallback(unwraps, operands) => self.fallback(*unwraps, operands),
            Node::Call(call) => self.call(call),
            Node::List(members) => {
                let list = Member::list(members, members.iter().map(|member| self.evaluate(&member.value)), context);
                self.charged(NEW_LIST, list)
            }
            Node::Map(members) => {
                let map = Member::map(members, members.iter().map(|member| self.evaluate(&member.value)), context);
                self.charged(NEW_MAP, map)
            }
            Node::Message(name, fields) => self.message(name, fields),
            Node::Loop(repetition) => self.scoped(|this| this.repeat(repetition)),
            Node::Let(parts) => self.scoped(|this| this.bind(parts)),
            Node::Accumulate(position, operands) => self.accumulate(*position, operands),
            Node::Unbounded => Err(context.effort.exhaust().into()),
        }
    }

    /// With an error as a value.
    fn operand(&mut self, node: &'a Node) -> Outcome<'a> {
        self.evaluate(node).or_else(Failure::into_value)
    }

    fn logic(&mut self, deciding: bool, operands: &'a [Node; 2]) -> Outcome<'a> {
        self.charge(0)?;
        let mut first_error = None;
        for operand in operands {
            match self.operand(operand)? {
                Value::Bool(value) if value == deciding => return Ok(deciding.into()),
                Value::Bool(_) => {}
                other => {
                    first_error = first_error.or(other.checked().err().or_else(|| Some(Failure::no_such_overload())))
                }
            }
        }
        first_error.map_or(Ok((!deciding).into()), Err)
    }

    fn fallback(&mut self, unwraps: bool, [first, second]: &'a [Node; 2]) -> Outcome<'a> {
        match self.evaluate(first)? {
            Value::Optional(Some(value)) if unwraps => Arc::unwrap_or_clone(value).checked(),
            Value::Optional(None) => self.evaluate(second),
            present @ Value::Optional(_) => Ok(present),
            _ if self.context.has(Capability::CelTypedOptionals) => Err(Failure::no_such_overload()),
            other => Ok(other),
        }
    }

    fn call(&mut self, call: &'a Call) -> Outcome<'a> {
        match &call.arguments[..] {
            [only] => {
                let arguments = [self.operand(only)?];
                self.apply(call, &arguments)
            }
            [first, second] if !call.stops_at_error => {
                let arguments = [self.operand(first)?, self.operand(second)?];
                self.apply(call, &arguments)
            }
            others => {
                let arguments = self.until_error(others)?;
                self.apply(call, &arguments)
            }
        }
    }

    /// A call that stops before its last argument costs nothing itself.
    fn until_error(&mut self, nodes: &'a [Node]) -> Result<Vec<Value<'a>>, Failure> {
        let value = |(index, node)| if index + 1 < nodes.len() { self.evaluate(node) } else { self.operand(node) };
        nodes.iter().enumerate().map(value).collect()
    }

    fn apply(&mut self, call: &Call, arguments: &[Value<'a>]) -> Outcome<'a> {
        if call.function.price.crashes_on(arguments) {
            return Err(Failure::Crash("interface conversion"));
        }
        let result = call.run(arguments, self.context);
        let mut cost = call.function.price.of(arguments, result.as_ref().ok(), self.context);
        if matches!(call.function.price, Price::Flattening) && !self.context.has(Capability::CelChecksCounts) {
            // The sum wraps round too, so a negative depth gives cost back.
            self.cost = self.cost.wrapping_add(mem::take(&mut cost));
        }
        self.charged(cost, result.and_then(Value::checked))
    }

    fn message(&mut self, name: &str, fields: &'a [(String, Node)]) -> Outcome<'a> {
        let fields: Result<Vec<_>, _> =
            fields.iter().map(|(name, node)| Ok((name.as_str(), self.evaluate(node)?))).collect();
        self.charged(NEW_MESSAGE, fields.and_then(|fields| messages::build(name, &fields)))
    }

    fn scoped(&mut self, body: impl FnOnce(&mut Self) -> Outcome<'a>) -> Outcome<'a> {
        let outer = self.variables.len();
        let outcome = body(self);
        self.variables.truncate(outer);
        outcome
    }

    fn bind(&mut self, [value, body]: &'a [Node; 2]) -> Outcome<'a> {
        let before = self.cost;
        let value = self.operand(value)?;
        let unpaid = mem::replace(&mut self.cost, before).saturating_sub(before);
        self.variables.push(Variable { value, unpaid });
        self.evaluate(body)
    }

    fn repeat(&mut self, repetition: &'a Loop) -> Outcome<'a> {
        let (range, first) = (self.evaluate(&repetition.range)?, self.evaluate(&repetition.first)?);
        let (accumulator, context) = (self.variables.len(), self.context);
        self.variables.push(first.into());
        match range {
            Value::List(list) => {
                for index in 0..list.len() {
                    let position = repetition.has_two_variables.then_some(Value::Int(index as i64));
                    if !self.round(repetition, position, list.get(index, context))? {
                        break;
                    }
                }
            }
            Value::Map(map) => {
                for (position, key) in map.keys().enumerate() {
                    let value =
                        repetition.has_two_variables.then(|| map.value_at(position, &key, context)).transpose()?;
                    let (first, last) = match value {
                        Some(value) => (Some(key), value),
                        None => (None, key),
                    };
                    if !self.round(repetition, first, last)? {
                        break;
                    }
                }
            }
            other => return Err(Failure::new(format!("got '{}', expected iterable type", other.type_name()))),
        }
        self.variables.truncate(accumulator + 1);
        self.evaluate(&repetition.result)
    }

    /// Returns whether the loop goes on.
    fn round(&mut self, repetition: &'a Loop, first: Option<Value<'a>>, last: Value<'a>) -> Result<bool, Failure> {
        let accumulator = self.variables.len() - 1;
        self.variables.extend(first.into_iter().chain([last]).map(Variable::from));
        let goes_on = matches!(self.evaluate(&repetition.condition)?, Value::Bool(true));
        if goes_on {
            self.variables[accumulator].value = self.operand(&repetition.step)?;
        }
        self.variables.truncate(accumulator + 1);
        self.charge(0).map(|()| goes_on)
    }

    fn accumulate(&mut self, position: usize, operands: &'a [Node]) -> Outcome<'a> {
        self.charge(1)?;
        if let (Value::Failed(failure), [_, _]) = (&self.variables[position].value, operands) {
            return Err(failure.clone());
        }
        let added = self.until_error(operands)?;
        let so_far = mem::replace(&mut self.variables[position].value, Value::Null);
        let sum = so_far.checked().and_then(|so_far| extended(so_far, added, self.context));
        self.charged(1, sum)
    }
}

fn extended<'a>(mut collection: Value<'a>, added: Vec<Value<'a>>, context: Context<'_>) -> Outcome<'a> {
    let insert = |entries: &mut Arc<Entries<'a>>, key: Value<'a>, value: Value<'a>| match entries.find(&key, context)? {
        Some(_) => Err(Failure::new(format!("insert failed: key {} already exists", key.shown()))),
        None => Arc::make_mut(entries).set(key, Some(value), context),
    };
    match (&mut collection, &added[..]) {
        (_, [.., Value::Failed(failure)]) => return Err(failure.clone()),
        (Value::List(list), [Value::List(more)]) => list.append(more, context)?,
        (Value::Map(Map::Built(entries)), [key, value]) => insert(entries, key.clone(), value.clone())?,
        (Value::Map(Map::Built(entries)), [Value::Map(more)]) => {
            more.keys().try_for_each(|key| more.get(&key, context).and_then(|value| insert(entries, key, value)))?
        }
        _ => return Err(Failure::no_such_overload()),
    }
    Ok(collection)
}
