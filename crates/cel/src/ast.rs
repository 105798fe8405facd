//! Expressions as they are written: macros stay calls, so that they can be rewritten and printed.

#[derive(Clone, Debug)]
pub struct Expr {
    pub(super) form: Form,
    /// Where its own token stands in the text, which tells it from all other nodes. A rewrite makes nodes without one.
    pub(super) offset: Option<usize>,
    pub(super) spelling: Option<Spelling>,
}

/// A way to write something that not every release reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    /// A field name in backticks.
    QuotedField,
    /// An escape that stands for no character, such as half a surrogate pair.
    NoCharacter,
    /// On the whole expression: more than about forty brackets, one inside the other.
    DeeplyNested,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
    Name(String),
    Field(Box<Expr>, String),
    OptionalField(Box<Expr>, String),
    Has(Box<Expr>, String),
    /// A function or an operator, such as `_==_`.
    Call(String, Vec<Expr>),
    /// A method or a macro; the receiver is the first argument.
    Method(String, Vec<Expr>),
    List(Vec<Expr>),
    /// Keys and values in turn.
    Map(Vec<Expr>),
    /// A message of Protocol Buffers: its type, then the names of fields, as strings, and their values in turn.
    Message(String, Vec<Expr>),
}

/// The operator that marks an optional member of a list or map literal.
pub(super) const OPTIONAL_MEMBER: &str = "?_";
pub(super) const ORDERINGS: [&str; 4] = ["_<_", "_<=_", "_>_", "_>=_"];

impl From<Form> for Expr {
    fn from(form: Form) -> Expr {
        Expr { form, offset: None, spelling: None }
    }
}

impl Expr {
    pub(super) fn parts(&self) -> &[Expr] {
        match &self.form {
            Form::Field(operand, _) | Form::OptionalField(operand, _) | Form::Has(operand, _) => {
                std::slice::from_ref(operand)
            }
            Form::Call(_, parts) | Form::Method(_, parts) | Form::Message(_, parts) => parts,
            Form::List(parts) | Form::Map(parts) => parts,
            _ => &[],
        }
    }

    pub(super) fn count(&self) -> usize {
        1 + self.parts().iter().map(Expr::count).sum::<usize>()
    }

    pub fn mentions(&self, variable: &str) -> bool {
        self.as_name().is_some_and(|name| name.trim_start_matches('.') == variable)
            || self.parts().iter().any(|part| part.mentions(variable))
    }

    pub(super) fn as_name(&self) -> Option<&str> {
        if let Form::Name(name) = &self.form { Some(name) } else { None }
    }

    pub(super) fn as_bool(&self) -> Option<bool> {
        if let Form::Bool(value) = self.form { Some(value) } else { None }
    }

    pub(super) fn as_string(&self) -> Option<&str> {
        if let Form::String(text) = &self.form { Some(text) } else { None }
    }

    /// The name and arguments of a call or method; a receiver comes first.
    pub(super) fn as_call(&self) -> Option<(&str, &[Expr])> {
        if let Form::Call(name, parts) | Form::Method(name, parts) = &self.form { Some((name, parts)) } else { None }
    }
}

/// How many variables a method binds; 0 if it is no macro. `parts` starts with the receiver.
pub(super) fn macro_variables(name: &str, parts: &[Expr]) -> usize {
    let count = match (name, parts.len() - 1) {
        ("all" | "exists" | "exists_one" | "filter" | "sortBy" | "optMap" | "optFlatMap", 2) | ("map", 2 | 3) => 1,
        ("all" | "exists" | "exists_one" | "existsOne", 3)
        | ("transformList" | "transformMap" | "transformMapEntry", 3 | 4) => 2,
        _ => 0,
    };
    if parts[1..=count].iter().all(|part| part.as_name().is_some()) { count } else { 0 }
}

pub(super) fn name(name: &str) -> Expr {
    Form::Name(name.to_owned()).into()
}

pub(super) fn string(text: &str) -> Expr {
    Form::String(text.to_owned()).into()
}

/// A string literal.
pub fn quote(text: &str) -> String {
    string(text).to_string()
}

pub(super) fn int(value: i64) -> Expr {
    Form::Int(value).into()
}

pub(super) fn boolean(value: bool) -> Expr {
    Form::Bool(value).into()
}

pub(super) fn call<const N: usize>(function: &str, arguments: [Expr; N]) -> Expr {
    Form::Call(function.to_owned(), arguments.into()).into()
}

pub(super) fn method<const N: usize>(function: &str, receiver_and_arguments: [Expr; N]) -> Expr {
    Form::Method(function.to_owned(), receiver_and_arguments.into()).into()
}

pub(super) fn field(operand: Expr, field: &str) -> Expr {
    Form::Field(Box::new(operand), field.to_owned()).into()
}

pub(super) fn has(operand: Expr, field: &str) -> Expr {
    Form::Has(Box::new(operand), field.to_owned()).into()
}

// The logical operators fold constants. That is exact, because in CEL `false && x` is false even if `x` is an error,
// on either side.

fn logical(operator: &str, absorbing: bool, left: Expr, right: Expr) -> Expr {
    match (left.as_bool(), right.as_bool()) {
        (Some(value), _) | (_, Some(value)) if value == absorbing => boolean(absorbing),
        (Some(_), _) => right,
        (_, Some(_)) => left,
        _ => call(operator, [left, right]),
    }
}

pub(super) fn and(left: Expr, right: Expr) -> Expr {
    logical("_&&_", false, left, right)
}

pub(super) fn or(left: Expr, right: Expr) -> Expr {
    logical("_||_", true, left, right)
}

pub(super) fn not(operand: Expr) -> Expr {
    operand.as_bool().map_or_else(|| call("!_", [operand]), |value| boolean(!value))
}

pub(super) fn choose(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match condition.as_bool() {
        Some(true) => then,
        Some(false) => otherwise,
        None => call("_?_:_", [condition, then, otherwise]),
    }
}
