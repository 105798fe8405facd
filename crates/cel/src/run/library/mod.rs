//! What each function does, and what a call of it costs. `functions.rs` has their signatures.

/// The body of a function: a result for each form of arguments that it takes.
macro_rules! cases {
    (|$context:pat_param| $($arguments:pat $(if $guard:expr)? => $result:expr),+ $(,)?) => {
        |arguments, $context| match arguments {
            $($arguments $(if $guard)? => Ok(crate::value::Value::from($result)),)+
            _ => Err(crate::value::Failure::no_such_overload()),
        }
    };
}

mod conversions;
mod format;
mod lists;
mod named_formats;
mod network;
mod operators;
mod optionals;
mod price;
mod quantities;
mod regex;
mod strings;
mod time;
mod urls;
mod versions;

use crdfix_release::Release;

use super::Call;
use crate::functions::{Overload, Pattern};
use crate::value::{Context, Failure, Outcome, Value};
use crate::{Type, cost};
pub(super) use conversions::is_conversion;
pub(super) use named_formats::constant as named_format;
pub(super) use operators::is_among_constants;
pub(super) use price::Price;

pub(super) type Run = for<'a> fn(&[Value<'a>], Context<'_>) -> Outcome<'a>;

#[derive(Clone, Copy)]
pub(super) struct Function {
    pub run: Run,
    pub price: Price,
}

/// A call as the checker has resolved it.
#[derive(Clone, Copy)]
struct Resolved<'n> {
    name: &'n str,
    /// `None` if several fit. A server then charges 1 for CEL's own functions, and the usual price for Kubernetes'.
    overload: Option<&'static Overload>,
    release: Release,
}

type Row = Option<(Price, Run)>;

/// The functions of the authorizer have no row, since a CRD's rule has nothing to call them on.
pub(super) fn find(name: &str, overload: Option<&'static Overload>, release: Release) -> Function {
    let libraries = [
        operators::find,
        conversions::find,
        strings::find,
        regex::find,
        lists::find,
        optionals::find,
        time::find,
        urls::find,
        quantities::find,
        network::find,
        named_formats::find,
        versions::find,
    ];
    let missing: Run = |_, _| Err(Failure::no_such_overload());
    let row = libraries.iter().find_map(|find| find(Resolved { name, overload, release }));
    let of_authorizer = match name {
        "check" => Price::Fixed(cost::AUTHORIZATION),
        "fieldSelector" | "labelSelector" => Price::BySizes(|sizes, _| cost::of_selector(sizes[1])),
        _ => price::UNIT,
    };
    let (price, run) = row.unwrap_or((of_authorizer, missing));
    Function { run, price }
}

/// Whether a server holds the arguments to the signature when it runs the function. Operators ask the values instead.
pub(super) fn is_guarded(name: &str) -> bool {
    let is_operator = name.starts_with(['_', '!', '-', '@']);
    !is_operator && !is_conversion(name) && !matches!(name, "size" | "matches" | "sort" | "flatten")
}

/// The name that a value of this type has when the rule runs.
pub(super) fn type_name(of: &Type<'_>) -> &'static str {
    match of {
        Type::Null => "null_type",
        Type::Bool => "bool",
        Type::Int => "int",
        Type::Uint => "uint",
        Type::Double => "double",
        Type::String => "string",
        Type::Bytes => "bytes",
        Type::Duration => "google.protobuf.Duration",
        Type::Timestamp => "google.protobuf.Timestamp",
        Type::List(_) => "list",
        Type::Map(..) | Type::Object(_) => "map",
        Type::Optional(_) | Type::Opaque("optional") => "optional_type",
        Type::Kind(_) => "type",
        Type::Opaque("URL") => "kubernetes.URL",
        Type::Opaque("Quantity") => "kubernetes.Quantity",
        Type::Opaque("IP") => "net.IP",
        Type::Opaque("CIDR") => "net.CIDR",
        Type::Opaque("Format") => "kubernetes.NamedFormat",
        Type::Opaque("Semver") => "kubernetes.Semver",
        Type::Opaque("Empty") => "google.protobuf.Empty",
        Type::Opaque(name) => name,
        Type::Dyn | Type::Variable(_) => "google.protobuf.Any",
    }
}

/// Of a list, only the first item is looked at.
fn admits(pattern: &Pattern, value: &Value<'_>, context: Context<'_>) -> bool {
    match (pattern, value) {
        (Pattern::A | Pattern::B | Pattern::Is(Type::Dyn), _) => true,
        (Pattern::Is(of), _) => type_name(of) == value.type_name(),
        (Pattern::ListOf(item), Value::List(list)) => list.len() == 0 || admits(item, &list.get(0, context), context),
        (Pattern::MapOf(..), Value::Map(_)) | (Pattern::OptionalOf(_), Value::Optional(_)) => true,
        _ => false,
    }
}

impl Call {
    pub(super) fn run<'a>(&self, arguments: &[Value<'a>], context: Context<'_>) -> Outcome<'a> {
        let failure =
            arguments.iter().find_map(|it| if let Value::Failed(failure) = it { Some(failure) } else { None });
        if let Some(failure) = failure {
            // The one function that takes an error is the test of whether a loop goes on.
            return if matches!(self.function.price, Price::LoopTest) { Ok(true.into()) } else { Err(failure.clone()) };
        }
        let fits = |overload: &&Overload| {
            overload.parameters.len() == arguments.len()
                && overload.parameters.iter().zip(arguments).all(|(pattern, value)| admits(pattern, value, context))
        };
        match self.guard.as_ref().is_none_or(|overloads| overloads.iter().any(fits)) {
            true => (self.function.run)(arguments, context),
            false => Err(Failure::no_such_overload()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A function without a row would fail in silence.
    #[test]
    fn each_declared_function_can_run() {
        let source = include_str!("../../functions.rs");
        let declarations = &source[..source.find("fn authorization").unwrap()];
        let names =
            declarations.split('"').skip(1).step_by(2).filter(|name| crate::functions::overloads(name).is_some());
        let missing = find("nothing", None, Release::NEWEST).run;
        let unrun: Vec<_> =
            names.filter(|name| std::ptr::fn_addr_eq(find(name, None, Release::NEWEST).run, missing)).collect();
        assert_eq!(
            unrun,
            ["@insert", "_&&_", "_||_", "_?_:_", "_[_]", "_[?_]", "or", "orValue"],
            "only the planner's own have none"
        );
    }
}
