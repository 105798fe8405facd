//! Runs a checked expression, and counts its cost as a server does.

mod access;
mod library;
mod machine;
mod messages;
mod plan;

use crate::functions::Overload;
use crate::value::Value;
use library::Function;
pub use machine::{EVALUATION_BUDGET, Evaluation};

/// An expression that is ready to run. Its constant parts are worked out.
pub struct Program(Node);

enum Node {
    Constant(Value<'static>),
    Access(Access),
    /// `&&` or `||`, with the value that decides it.
    Logic(bool, Box<[Node; 2]>),
    /// `or`, or with `true` `orValue`.
    Fallback(bool, Box<[Node; 2]>),
    Call(Call),
    List(Vec<Member>),
    /// Keys alternate with values.
    Map(Vec<Member>),
    /// The name of its type, and its fields.
    Message(String, Vec<(String, Node)>),
    Loop(Box<Loop>),
    /// A value, and the expression that has it as its innermost variable.
    Let(Box<[Node; 2]>),
    /// Adds to the list or map that a macro builds in this variable, without a copy.
    Accumulate(usize, Vec<Node>),
    /// A rule that reads such a list or map while it is built. Only older releases take that, and it has no bounds.
    Unbounded,
}

/// A variable or a computed value, and the fields and indexes that follow it.
struct Access {
    root: Root,
    steps: Vec<Step>,
    /// `has()`: the last step only asks whether it can be taken.
    is_presence_test: bool,
}

enum Root {
    /// By its position, from `self` and `oldSelf` inwards.
    Variable(usize),
    Computed(Box<Node>),
    /// A condition and its two branches.
    Choice(Box<[Node; 3]>),
}

struct Step {
    key: Node,
    is_optional: bool,
}

struct Call {
    function: Function,
    arguments: Vec<Node>,
    /// The overloads of which the arguments must fit one, if their types were not known before.
    guard: Option<Vec<&'static Overload>>,
    /// Most calls with two arguments evaluate the second although the first has failed.
    stops_at_error: bool,
}

struct Member {
    value: Node,
    is_optional: bool,
}

/// Its variables are the accumulator, then one or two for each round.
struct Loop {
    range: Node,
    has_two_variables: bool,
    first: Node,
    condition: Node,
    step: Node,
    result: Node,
}
