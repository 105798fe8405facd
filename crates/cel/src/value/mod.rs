//! The values of a running rule. Those from a resource borrow its JSON, and are read only when the rule reaches them.

mod equality;
mod key;
mod list;
mod map;
pub mod stored;

use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;

use crdfix_gocompat::pattern::Matcher;
use crdfix_gocompat::quantity::Quantity;
use crdfix_gocompat::timestamps::Time;
use crdfix_release::{Capability, Release};
use crdfix_schema::effort::{Effort, Exhausted};
use serde_json::Value as Json;

pub use list::List;
pub use map::{Entries, Map};

#[derive(Clone)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Text<'a>),
    Bytes(Arc<[u8]>),
    /// In nanoseconds.
    Duration(i64),
    Timestamp(Time),
    Type(&'static str),
    List(List<'a>),
    Map(Map<'a>),
    Optional(Option<Arc<Value<'a>>>),
    /// A constant string that a function takes for a pattern.
    Pattern(Arc<Matcher>),
    Url(Text<'a>),
    /// A server fails to compare with one that is a sum.
    Quantity {
        amount: Arc<Quantity>,
        is_sum: bool,
    },
    Ip(IpAddr),
    Cidr(IpAddr, u8),
    /// By its name in the `format` library.
    Format(&'static str),
    Semver(Arc<semver::Version>),
    /// `google.protobuf.Empty{}`.
    Empty,
    /// A part of a resource that has no type.
    Untyped(&'a Json),
    /// A variable or a member of a list may hold a failure, which counts only once it is used.
    Failed(Failure),
}

#[derive(Clone)]
pub enum Text<'a> {
    Borrowed(&'a str),
    Shared(Arc<str>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// `&&`, `||` and some macros can absorb it.
    Error(Arc<str>),
    /// A server's code panics, which fails the rule whatever else it says.
    Crash(&'static str),
    /// The rule has passed the cost of one evaluation.
    TooCostly,
    Exhausted,
}

pub type Outcome<'a> = Result<Value<'a>, Failure>;

/// What every step of a rule needs to know.
#[derive(Clone, Copy)]
pub struct Context<'e> {
    pub release: Release,
    pub effort: &'e Effort,
}

impl Context<'_> {
    pub fn has(self, capability: Capability) -> bool {
        self.release.has(capability)
    }

    /// Pays for the memory of so many values.
    pub fn hold_values(self, count: usize) -> Result<(), Exhausted> {
        self.effort.hold(count.saturating_mul(size_of::<Value<'_>>()))
    }
}

impl Failure {
    pub fn new(message: impl Into<Arc<str>>) -> Failure {
        Failure::Error(message.into())
    }

    pub fn no_such_overload() -> Failure {
        Failure::new("no such overload")
    }

    /// An error becomes a value. All else ends the rule.
    pub fn into_value<'a>(self) -> Outcome<'a> {
        if matches!(self, Failure::Error(_)) { Ok(Value::Failed(self)) } else { Err(self) }
    }
}

impl From<Exhausted> for Failure {
    fn from(_: Exhausted) -> Failure {
        Failure::Exhausted
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Text::Borrowed(text) => text,
            Text::Shared(text) => text,
        }
    }
}

impl<'a> Text<'a> {
    /// The bytes in this range, without a copy where that is possible.
    pub fn part(&self, range: std::ops::Range<usize>) -> Value<'a> {
        Value::String(match self {
            Text::Borrowed(text) => Text::Borrowed(&text[range]),
            Text::Shared(text) => Text::Shared(text[range].into()),
        })
    }
}

macro_rules! conversions {
    ($($from:ty => |$value:ident| $made:expr;)+) => {$(
        impl<'a> From<$from> for Value<'a> {
            fn from($value: $from) -> Value<'a> {
                $made
            }
        }
    )+};
}

conversions! {
    bool => |value| Value::Bool(value);
    i64 => |value| Value::Int(value);
    u64 => |value| Value::Uint(value);
    f64 => |value| Value::Double(value);
    &'a str => |text| Value::String(Text::Borrowed(text));
    String => |text| Value::String(Text::Shared(text.into()));
    Time => |time| Value::Timestamp(time);
    Vec<Value<'a>> => |items| Value::List(List::of(items));
    Entries<'a> => |entries| Value::Map(Map::Built(Arc::new(entries)));
    Option<Value<'a>> => |value| Value::Optional(value.map(Arc::new));
}

impl<'a> Value<'a> {
    /// The value, or the failure that it holds.
    pub fn checked(self) -> Outcome<'a> {
        if let Value::Failed(failure) = self { Err(failure) } else { Ok(self) }
    }

    /// A copy that shares nothing, for a constant that many threads read.
    pub fn borrowed(&'a self) -> Value<'a> {
        if let Value::String(text) = self { Value::from(&**text) } else { self.clone() }
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Value::Null => "null_type",
            Value::Bool(_) => "bool",
            Value::Int(_) => "int",
            Value::Uint(_) => "uint",
            Value::Double(_) => "double",
            Value::String(_) | Value::Pattern(_) => "string",
            Value::Bytes(_) => "bytes",
            Value::Duration(_) => "google.protobuf.Duration",
            Value::Timestamp(_) => "google.protobuf.Timestamp",
            Value::Type(_) => "type",
            Value::List(_) => "list",
            Value::Map(_) => "map",
            Value::Optional(_) => "optional_type",
            Value::Url(_) => "kubernetes.URL",
            Value::Quantity { .. } => "kubernetes.Quantity",
            Value::Ip(_) => "net.IP",
            Value::Cidr(..) => "net.CIDR",
            Value::Format(_) => "kubernetes.NamedFormat",
            Value::Semver(_) => "kubernetes.Semver",
            Value::Empty => "google.protobuf.Empty",
            Value::Untyped(_) => "unknown",
            Value::Failed(_) => "error",
        }
    }

    /// Characters, bytes, items or entries; 1 for what has none of these.
    pub fn size(&self, context: Context<'_>) -> u64 {
        let characters = |text: &str| context.effort.read(text.len()).map_or(0, |()| text.chars().count());
        (match self {
            Value::String(text) => characters(text),
            Value::Pattern(matcher) => characters(&matcher.pattern),
            Value::Bytes(bytes) => bytes.len(),
            Value::List(list) => list.len(),
            Value::Map(map) => map.len(),
            Value::Optional(Some(value)) => return value.size(context),
            Value::Ip(address) if address.is_ipv4() => 4,
            Value::Ip(_) => 16,
            Value::Cidr(_, bits) => usize::from(bits.div_ceil(8)),
            _ => 1,
        }) as u64
    }
}
