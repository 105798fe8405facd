//! The functions and operators that a CRD's rule may call, and the capability that each needs.

use super::Type;
use crdfix_release::Capability::{self, *};

/// A type in a signature. `A` and `B` stand for any type, the same throughout one call.
#[derive(Clone, Copy)]
pub(super) enum Pattern {
    A,
    B,
    Is(&'static Type<'static>),
    ListOf(&'static Pattern),
    MapOf(&'static Pattern, &'static Pattern),
    OptionalOf(&'static Pattern),
}

use Pattern::*;

pub(super) struct Overload {
    /// Whether the first parameter is a receiver.
    pub is_method: bool,
    pub parameters: &'static [Pattern],
    pub result: Pattern,
    pub needs: Capability,
}

const DYN: Pattern = Is(&Type::Dyn);
const BOOL: Pattern = Is(&Type::Bool);
const INT: Pattern = Is(&Type::Int);
const UINT: Pattern = Is(&Type::Uint);
const DOUBLE: Pattern = Is(&Type::Double);
const STRING: Pattern = Is(&Type::String);
const BYTES: Pattern = Is(&Type::Bytes);
const DURATION: Pattern = Is(&Type::Duration);
const TIME: Pattern = Is(&Type::Timestamp);
const KIND: Pattern = Is(&Type::Kind);
const URL: Pattern = Is(&Type::Opaque("URL"));
const QUANTITY: Pattern = Is(&Type::Opaque("Quantity"));
const IP: Pattern = Is(&Type::Opaque("IP"));
const CIDR: Pattern = Is(&Type::Opaque("CIDR"));
const FORMAT: Pattern = Is(&Type::Opaque("Format"));
const SEMVER: Pattern = Is(&Type::Opaque("Semver"));
const LIST: Pattern = ListOf(&A);
const STRINGS: Pattern = ListOf(&STRING);
const MAP: Pattern = MapOf(&A, &B);
const OPTIONAL: Pattern = OptionalOf(&A);

/// `(PARAMETERS) -> RESULT` is a function and `[RECEIVER, PARAMETERS] -> RESULT` a method; `if` names a capability.
macro_rules! signatures {
    ($($parameters:tt -> $result:expr $(, if $needs:ident)?);* $(;)?) => {
        const { &[$(signatures!(@one $parameters, $result, [$($needs,)? Always][0])),*] }
    };
    (@one ($($parameter:expr),*), $result:expr, $needs:expr) => {
        Overload { is_method: false, parameters: &[$($parameter),*], result: $result, needs: $needs }
    };
    (@one [$($parameter:expr),*], $result:expr, $needs:expr) => {
        Overload { is_method: true, parameters: &[$($parameter),*], result: $result, needs: $needs }
    };
}

/// A method on lists of each ordered type; `member` and `same` ask for the type of a member or of the list.
macro_rules! on_ordered_lists {
    ($result:tt, $needs:ident) => { on_ordered_lists!(@all $result, $needs, INT, UINT, DOUBLE, BOOL, DURATION, TIME, STRING, BYTES) };
    (@all member, $needs:ident, $($of:ident),*) => { signatures![$([ListOf(&$of)] -> $of, if $needs);*] };
    (@all same, $needs:ident, $($of:ident),*) => { signatures![$([ListOf(&$of)] -> ListOf(&$of), if $needs);*] };
    (@all $result:ident, $needs:ident, $($of:ident),*) => { signatures![$([ListOf(&$of)] -> $result, if $needs);*] };
}

fn operator(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "_&&_" | "_||_" => signatures![(BOOL, BOOL) -> BOOL],
        "!_" => signatures![(BOOL) -> BOOL],
        "_?_:_" => signatures![(BOOL, A, A) -> A],
        "_==_" | "_!=_" => signatures![(A, A) -> BOOL],
        "_<_" | "_<=_" | "_>_" | "_>=_" => signatures![
            (INT, INT) -> BOOL; (UINT, UINT) -> BOOL; (DOUBLE, DOUBLE) -> BOOL; (BOOL, BOOL) -> BOOL;
            (STRING, STRING) -> BOOL; (BYTES, BYTES) -> BOOL; (DURATION, DURATION) -> BOOL; (TIME, TIME) -> BOOL;
            (INT, DOUBLE) -> BOOL, if CelMixedComparisons; (DOUBLE, INT) -> BOOL, if CelMixedComparisons;
            (UINT, DOUBLE) -> BOOL, if CelMixedComparisons; (DOUBLE, UINT) -> BOOL, if CelMixedComparisons;
            (INT, UINT) -> BOOL, if CelMixedComparisons; (UINT, INT) -> BOOL, if CelMixedComparisons;
        ],
        "_+_" => signatures![
            (INT, INT) -> INT; (UINT, UINT) -> UINT; (DOUBLE, DOUBLE) -> DOUBLE; (STRING, STRING) -> STRING;
            (BYTES, BYTES) -> BYTES; (LIST, LIST) -> LIST;
            (DURATION, DURATION) -> DURATION; (TIME, DURATION) -> TIME; (DURATION, TIME) -> TIME;
        ],
        "_-_" => signatures![
            (INT, INT) -> INT; (UINT, UINT) -> UINT; (DOUBLE, DOUBLE) -> DOUBLE;
            (DURATION, DURATION) -> DURATION; (TIME, DURATION) -> TIME; (TIME, TIME) -> DURATION;
        ],
        "_*_" | "_/_" => signatures![(INT, INT) -> INT; (UINT, UINT) -> UINT; (DOUBLE, DOUBLE) -> DOUBLE],
        "_%_" => signatures![(INT, INT) -> INT; (UINT, UINT) -> UINT],
        "-_" => signatures![(INT) -> INT; (DOUBLE) -> DOUBLE],
        "@in" => signatures![(A, LIST) -> BOOL; (A, MAP) -> BOOL],
        "_[_]" => signatures![
            (LIST, INT) -> A; (MAP, A) -> B;
            (OptionalOf(&LIST), INT) -> OPTIONAL, if CelOptionals; (OptionalOf(&MAP), A) -> OptionalOf(&B), if CelOptionals;
        ],
        "_[?_]" => signatures![
            (LIST, INT) -> OPTIONAL, if CelOptionals; (MAP, A) -> OptionalOf(&B), if CelOptionals;
            (OptionalOf(&LIST), INT) -> OPTIONAL, if CelOptionals; (OptionalOf(&MAP), A) -> OptionalOf(&B), if CelOptionals;
        ],
        super::ast::OPTIONAL_MEMBER => signatures![(OPTIONAL) -> A, if CelOptionals],
        _ => return None,
    })
}

fn standard(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "size" => signatures![
            (STRING) -> INT; (BYTES) -> INT; (LIST) -> INT; (MAP) -> INT;
            [STRING] -> INT; [BYTES] -> INT; [LIST] -> INT; [MAP] -> INT;
        ],
        "contains" | "startsWith" | "endsWith" => signatures![[STRING, STRING] -> BOOL],
        "matches" => signatures![[STRING, STRING] -> BOOL; (STRING, STRING) -> BOOL, if CelOptionals],
        "type" => signatures![(A) -> KIND],
        "dyn" => signatures![(A) -> DYN],
        "bool" => signatures![(BOOL) -> BOOL; (STRING) -> BOOL],
        "bytes" => signatures![(BYTES) -> BYTES; (STRING) -> BYTES],
        "int" => {
            signatures![(INT) -> INT; (UINT) -> INT; (DOUBLE) -> INT; (STRING) -> INT; (TIME) -> INT; (DURATION) -> INT]
        }
        "uint" => signatures![(INT) -> UINT; (UINT) -> UINT; (DOUBLE) -> UINT; (STRING) -> UINT],
        "double" => signatures![(INT) -> DOUBLE; (UINT) -> DOUBLE; (DOUBLE) -> DOUBLE; (STRING) -> DOUBLE],
        "string" => signatures![
            (STRING) -> STRING; (BOOL) -> STRING; (INT) -> STRING; (UINT) -> STRING; (DOUBLE) -> STRING; (BYTES) -> STRING;
            (DURATION) -> STRING; (TIME) -> STRING; (IP) -> STRING, if CelNetwork; (CIDR) -> STRING, if CelNetwork;
        ],
        "duration" => signatures![(DURATION) -> DURATION; (STRING) -> DURATION],
        "timestamp" => signatures![(TIME) -> TIME; (STRING) -> TIME; (INT) -> TIME],
        "getFullYear" | "getMonth" | "getDayOfYear" | "getDayOfMonth" | "getDate" | "getDayOfWeek" => {
            signatures![[TIME] -> INT; [TIME, STRING] -> INT]
        }
        "getHours" | "getMinutes" | "getSeconds" | "getMilliseconds" => {
            signatures![[TIME] -> INT; [TIME, STRING] -> INT; [DURATION] -> INT]
        }
        _ => return None,
    })
}

fn strings_and_lists(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "charAt" => signatures![[STRING, INT] -> STRING],
        "indexOf" | "lastIndexOf" => {
            signatures![[STRING, STRING] -> INT; [STRING, STRING, INT] -> INT; [LIST, A] -> INT]
        }
        "lowerAscii" | "upperAscii" | "trim" => signatures![[STRING] -> STRING],
        "replace" => signatures![[STRING, STRING, STRING] -> STRING; [STRING, STRING, STRING, INT] -> STRING],
        "split" | "findAll" => signatures![[STRING, STRING] -> STRINGS; [STRING, STRING, INT] -> STRINGS],
        "substring" => signatures![[STRING, INT] -> STRING; [STRING, INT, INT] -> STRING],
        "join" => signatures![[STRINGS] -> STRING; [STRINGS, STRING] -> STRING],
        "find" => signatures![[STRING, STRING] -> STRING],
        "format" => signatures![[STRING, ListOf(&DYN)] -> STRING, if CelStringFormat],
        "strings.quote" => signatures![(STRING) -> STRING, if CelStringFormat],
        "isSorted" => on_ordered_lists!(BOOL, Always),
        "min" | "max" => on_ordered_lists!(member, Always),
        "sum" => on_ordered_lists!(@all member, Always, INT, UINT, DOUBLE, DURATION),
        "sets.contains" | "sets.equivalent" | "sets.intersects" => signatures![(LIST, LIST) -> BOOL, if CelSets],
        "first" | "last" => signatures![[LIST] -> OPTIONAL, if CelFirstLast],
        "slice" => signatures![[LIST, INT, INT] -> LIST, if CelListExtensions],
        "flatten" => {
            signatures![[ListOf(&LIST)] -> LIST, if CelListExtensions; [ListOf(&DYN), INT] -> ListOf(&DYN), if CelListExtensions]
        }
        "sort" => on_ordered_lists!(same, CelListExtensions),
        "distinct" | "reverse" => signatures![[LIST] -> LIST, if CelListExtensions],
        "lists.range" => signatures![(INT) -> ListOf(&INT), if CelListExtensions],
        _ => return None,
    })
}

fn optionals(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "optional.of" | "optional.ofNonZeroValue" => signatures![(A) -> OPTIONAL, if CelOptionals],
        "optional.none" => signatures![() -> OPTIONAL, if CelOptionals],
        "hasValue" => signatures![[OPTIONAL] -> BOOL, if CelOptionals],
        "value" => signatures![[OPTIONAL] -> A, if CelOptionals],
        "or" => signatures![[OPTIONAL, OPTIONAL] -> OPTIONAL, if CelOptionals],
        "orValue" => signatures![[OPTIONAL, A] -> A, if CelOptionals],
        "optional.unwrap" => signatures![(ListOf(&OPTIONAL)) -> LIST, if CelFirstLast],
        "unwrapOpt" => signatures![[ListOf(&OPTIONAL)] -> LIST, if CelFirstLast],
        _ => return None,
    })
}

fn kubernetes(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "url" => signatures![(STRING) -> URL],
        "isURL" => signatures![(STRING) -> BOOL],
        "getScheme" | "getHost" | "getHostname" | "getPort" | "getEscapedPath" => signatures![[URL] -> STRING],
        "getQuery" => signatures![[URL] -> MapOf(&STRING, &STRINGS)],
        "quantity" => signatures![(STRING) -> QUANTITY, if CelQuantity],
        "isQuantity" => signatures![(STRING) -> BOOL, if CelQuantity],
        "sign" => signatures![(QUANTITY) -> INT, if CelQuantity],
        "isInteger" => signatures![[QUANTITY] -> BOOL, if CelQuantity],
        "asInteger" => signatures![[QUANTITY] -> INT, if CelQuantity],
        "asApproximateFloat" => signatures![[QUANTITY] -> DOUBLE, if CelQuantity],
        "add" | "sub" => {
            signatures![[QUANTITY, QUANTITY] -> QUANTITY, if CelQuantity; [QUANTITY, INT] -> QUANTITY, if CelQuantity]
        }
        "isLessThan" | "isGreaterThan" => {
            signatures![[QUANTITY, QUANTITY] -> BOOL, if CelQuantity; [SEMVER, SEMVER] -> BOOL, if CelSemver]
        }
        "compareTo" => signatures![[QUANTITY, QUANTITY] -> INT, if CelQuantity; [SEMVER, SEMVER] -> INT, if CelSemver],
        "ip" => signatures![(STRING) -> IP, if CelNetwork; [CIDR] -> IP, if CelNetwork],
        "cidr" => signatures![(STRING) -> CIDR, if CelNetwork],
        "isIP" | "isCIDR" | "ip.isCanonical" => signatures![(STRING) -> BOOL, if CelNetwork],
        "family" => signatures![[IP] -> INT, if CelNetwork],
        "isUnspecified" | "isLoopback" | "isLinkLocalMulticast" | "isLinkLocalUnicast" | "isGlobalUnicast" => {
            signatures![[IP] -> BOOL, if CelNetwork]
        }
        "containsIP" => signatures![[CIDR, STRING] -> BOOL, if CelNetwork; [CIDR, IP] -> BOOL, if CelNetwork],
        "containsCIDR" => signatures![[CIDR, STRING] -> BOOL, if CelNetwork; [CIDR, CIDR] -> BOOL, if CelNetwork],
        "masked" => signatures![[CIDR] -> CIDR, if CelNetwork],
        "prefixLength" => signatures![[CIDR] -> INT, if CelNetwork],
        "format.named" => signatures![(STRING) -> OptionalOf(&FORMAT), if CelNamedFormats],
        "format.dns1123Label"
        | "format.dns1123Subdomain"
        | "format.dns1035Label"
        | "format.qualifiedName"
        | "format.dns1123LabelPrefix"
        | "format.dns1123SubdomainPrefix"
        | "format.dns1035LabelPrefix"
        | "format.labelValue"
        | "format.uri"
        | "format.uuid"
        | "format.byte"
        | "format.date"
        | "format.datetime" => signatures![() -> FORMAT, if CelNamedFormats],
        "validate" => signatures![[FORMAT, STRING] -> OptionalOf(&STRINGS), if CelNamedFormats],
        "semver" => signatures![(STRING) -> SEMVER, if CelSemver; (STRING, BOOL) -> SEMVER, if CelSemver],
        "isSemver" => signatures![(STRING) -> BOOL, if CelSemver; (STRING, BOOL) -> BOOL, if CelSemver],
        "major" | "minor" | "patch" => signatures![[SEMVER] -> INT, if CelSemver],
        _ => return None,
    })
}

pub(super) fn overloads(name: &str) -> Option<&'static [Overload]> {
    [operator, standard, strings_and_lists, optionals, kubernetes].iter().find_map(|library| library(name))
}

impl Pattern {
    fn accepts<'s>(self, argument: &Type<'s>, bound: &mut [Type<'s>; 2]) -> bool {
        match (self, argument) {
            (A | B, _) => {
                let variable = &mut bound[usize::from(matches!(self, B))];
                variable.join(argument).map(|joined| *variable = joined).is_some()
            }
            (Is(known), _) => known.join(argument).is_some(),
            (ListOf(inner), Type::List(member)) | (OptionalOf(inner), Type::Optional(member)) => {
                inner.accepts(member, bound)
            }
            (MapOf(keys, values), Type::Map(key, value)) => keys.accepts(key, bound) && values.accepts(value, bound),
            _ => matches!(argument, Type::Dyn | Type::Free),
        }
    }

    fn instance<'s>(self, bound: &[Type<'s>; 2]) -> Type<'s> {
        match self {
            A => bound[0].clone(),
            B => bound[1].clone(),
            Is(known) => known.clone(),
            ListOf(member) => Type::List(Box::new(member.instance(bound))),
            OptionalOf(value) => Type::Optional(Box::new(value.instance(bound))),
            MapOf(key, value) => Type::Map(Box::new(key.instance(bound)), Box::new(value.instance(bound))),
        }
    }
}

impl Overload {
    /// The type of the result, if the overload takes these arguments.
    pub(super) fn apply<'t, 's: 't>(&self, arguments: impl ExactSizeIterator<Item = &'t Type<'s>>) -> Option<Type<'s>> {
        let mut bound = [Type::Free, Type::Free];
        let fits = arguments.len() == self.parameters.len()
            && self
                .parameters
                .iter()
                .zip(arguments)
                .all(|(parameter, argument)| parameter.accepts(argument, &mut bound));
        fits.then(|| self.result.instance(&bound))
    }
}
