//! Counts the work that one resource causes, so that no schema or rule can make a run hang or exhaust memory.
//!
//! A server has no such count: its budget for CEL leaves much out, and a request that takes too long times out.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use crdfix_gocompat::pattern::{Automaton, Matcher};
use serde_json::Value;

/// Steps for one resource. A step is about a nanosecond, and a real resource takes a few thousand.
pub const STEPS: usize = 4_000_000_000;
/// What a byte that is set aside counts as. So the limit on steps is one of 250 MB too.
const STEPS_PER_BYTE_HELD: usize = 16;
const STEPS_PER_VALUE: usize = 32;
/// So many bytes are counted, searched or compared in one step.
const BYTES_READ_PER_STEP: usize = 4;
/// A smaller automaton takes too little memory to be counted.
const LARGE_AUTOMATON: usize = 16 << 10;

/// The steps that it takes to compare or copy a value.
pub fn weight(value: &Value) -> usize {
    STEPS_PER_VALUE
        + match value {
            Value::String(text) => text.len() / BYTES_READ_PER_STEP,
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.iter().map(|(key, field)| key.len() + weight(field)).sum(),
            _ => 0,
        }
}

/// The limit is reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exhausted;

#[derive(Default)]
pub struct Effort {
    steps: Cell<usize>,
    /// The addresses of the large automata whose memory is counted.
    automata: RefCell<HashSet<usize>>,
}

impl Effort {
    pub fn steps(&self) -> usize {
        self.steps.get()
    }

    pub fn is_exhausted(&self) -> bool {
        self.steps.get() > STEPS
    }

    pub fn spend(&self, steps: usize) -> Result<(), Exhausted> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.is_exhausted() { Err(Exhausted) } else { Ok(()) }
    }

    /// For work that is too large to be counted.
    pub fn exhaust(&self) -> Exhausted {
        self.steps.set(usize::MAX);
        Exhausted
    }

    pub fn visit(&self, values: usize) -> Result<(), Exhausted> {
        self.spend(values.saturating_mul(STEPS_PER_VALUE))
    }

    pub fn read(&self, bytes: usize) -> Result<(), Exhausted> {
        self.spend(bytes / BYTES_READ_PER_STEP)
    }

    /// To be called before the memory is taken.
    pub fn hold(&self, bytes: usize) -> Result<(), Exhausted> {
        self.spend(bytes.saturating_mul(STEPS_PER_BYTE_HELD))
    }

    /// The automaton that runs a pattern on this text, once its slowest run is paid for.
    pub fn automaton<'m>(&self, matcher: &'m Matcher, text: &str) -> Result<Cow<'m, Automaton>, Exhausted> {
        let automaton = matcher.automaton_for(text).ok_or_else(|| self.exhaust())?;
        let is_new = match &automaton {
            Cow::Borrowed(shared) => {
                shared.bytes > LARGE_AUTOMATON && self.automata.borrow_mut().insert(std::ptr::from_ref(*shared).addr())
            }
            Cow::Owned(_) => true,
        };
        if is_new {
            self.hold(automaton.bytes)?;
        }
        self.spend(automaton.width.saturating_mul(text.len() + 1)).map(|()| automaton)
    }
}
