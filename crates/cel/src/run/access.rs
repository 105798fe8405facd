//! Reads variables, fields and indexes. A server takes a chain of them in one go, which shows in its cost.

use std::mem;
use std::sync::Arc;

use crdfix_release::Capability::{CelTypedOptionals, CostPresenceTestIsFree};

use super::machine::Machine;
use super::{Access, Node, Root};
use crate::value::{Failure, List, Outcome, Value, stored};

/// Where a chain has come to, and whether it is inside an optional. `None` if that has turned out empty.
type Reached<'a> = Result<Option<(Value<'a>, bool)>, Failure>;

impl Value<'_> {
    pub(super) fn can_index(&self) -> bool {
        matches!(self, Value::Bool(_) | Value::Int(_) | Value::Uint(_) | Value::Double(_) | Value::String(_))
    }
}

impl<'a> Machine<'a, '_> {
    pub fn access(&mut self, access: &'a Access) -> Outcome<'a> {
        let value = self.resolve(access).and_then(Value::checked);
        let own = u64::from(!matches!(access.root, Root::Choice(_)));
        if !access.is_presence_test {
            return self.charged(own, value);
        }
        self.cost = self.cost.saturating_add(own).saturating_sub(self.context.has(CostPresenceTestIsFree).into());
        self.charged(
            0,
            value.map(|value| if let Value::Optional(inner) = value { inner.is_some().into() } else { value }),
        )
    }

    /// An index. If it is a chain itself, only its steps are charged.
    fn key(&mut self, node: &'a Node) -> Outcome<'a> {
        if let Node::Access(access) = node { self.resolve(access)?.checked() } else { self.evaluate(node) }
    }

    /// Older releases strip what an optional holds when a chain starts at it.
    fn start_at(&self, value: Value<'a>) -> Reached<'a> {
        Ok(match value.checked()? {
            value @ Value::Optional(Some(_)) if !self.context.has(CelTypedOptionals) => {
                Some((stored::stripped(value), true))
            }
            Value::Optional(inner) => inner.map(|inner| (Arc::unwrap_or_clone(inner), true)),
            value => Some((value, false)),
        })
    }

    /// After a condition, the steps go on from those of the branch.
    fn root(&mut self, root: &'a Root) -> Reached<'a> {
        let node = match root {
            Root::Variable(position) => {
                self.cost = self.cost.saturating_add(mem::take(&mut self.variables[*position].unpaid));
                return self.start_at(self.variables[*position].value.clone());
            }
            Root::Computed(node) => node,
            Root::Choice(parts) => {
                let Value::Bool(holds) = self.evaluate(&parts[0])? else { return Err(Failure::no_such_overload()) };
                match &parts[if holds { 1 } else { 2 }] {
                    Node::Access(branch) => return self.follow(branch),
                    branch => branch,
                }
            }
        };
        self.evaluate(node).and_then(|value| self.start_at(value))
    }

    fn follow(&mut self, access: &'a Access) -> Reached<'a> {
        let Some((mut value, mut is_optional)) = self.root(&access.root)? else { return Ok(None) };
        for (index, step) in access.steps.iter().enumerate() {
            is_optional |= step.is_optional;
            let is_test = access.is_presence_test && index + 1 == access.steps.len();
            let found = self.key(&step.key).and_then(|key| self.member(value, &key, is_optional || is_test));
            value = match self.charged(u64::from(!is_optional || matches!(found, Ok(Some(_)))), found)? {
                found if is_test && !is_optional => found.is_some().into(),
                Some(member) => member,
                None => return Ok(None),
            };
        }
        Ok(Some((value, is_optional)))
    }

    fn resolve(&mut self, access: &'a Access) -> Outcome<'a> {
        Ok(match self.follow(access)? {
            Some((value, false)) => value,
            optional => optional.map(|(value, _)| value).into(),
        })
    }

    fn member(&self, holder: Value<'a>, key: &Value<'a>, may_be_absent: bool) -> Result<Option<Value<'a>>, Failure> {
        if !key.can_index() {
            return Err(Failure::new(format!("invalid qualifier type: {}", key.type_name())));
        }
        let absent = |failure: &dyn Fn() -> Failure| if may_be_absent { Ok(None) } else { Err(failure()) };
        let list = match holder.checked()? {
            Value::List(list) => list,
            Value::Map(map) if let Some(member) = map.find(key, self.context)? => return member.checked().map(Some),
            _ => return absent(&|| Failure::no_such_key(key)),
        };
        let unsupported = || Failure::new(format!("unsupported index type '{}' in list", key.type_name()));
        let index = key.as_whole_number().filter(|&index| i64::try_from(index).is_ok()).ok_or_else(unsupported)?;
        match usize::try_from(index).ok().filter(|&index| index < list.len()) {
            Some(_) if matches!(list, List::Stored(..)) && !matches!(key, Value::Int(_)) => {
                Ok(Some(Value::Failed(unsupported())))
            }
            Some(index) => Ok(Some(list.get(index, self.context))),
            None => absent(&|| Failure::new(format!("index out of bounds: {index}"))),
        }
    }
}
