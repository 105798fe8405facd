//! The functions and operators that a CRD's rule may call, and the capability that each needs.
//!
//! Overloads stand in a server's order: the first that fits decides the type of an operand that has none yet.

use std::sync::Arc;

use super::Type;
use crdfix_release::Capability::{self, *};

// Functions that only macros call.
pub(super) const INSERT: &str = "@insert";
pub(super) const SORT_BY_KEYS: &str = "@sortBy";

/// A type in a signature. `A` and `B` stand for any type, the same throughout one call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pattern {
    A,
    B,
    Is(&'static Type<'static>),
    ListOf(&'static Pattern),
    MapOf(&'static Pattern, &'static Pattern),
    OptionalOf(&'static Pattern),
    KindOf(&'static Pattern),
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
const URL: Pattern = Is(&Type::Opaque("URL"));
const QUANTITY: Pattern = Is(&Type::Opaque("Quantity"));
const IP: Pattern = Is(&Type::Opaque("IP"));
const CIDR: Pattern = Is(&Type::Opaque("CIDR"));
const FORMAT: Pattern = Is(&Type::Opaque("Format"));
const SEMVER: Pattern = Is(&Type::Opaque("Semver"));
const AUTHORIZER: Pattern = Is(&Type::Opaque("Authorizer"));
const PATH_CHECK: Pattern = Is(&Type::Opaque("PathCheck"));
const GROUP_CHECK: Pattern = Is(&Type::Opaque("GroupCheck"));
const RESOURCE_CHECK: Pattern = Is(&Type::Opaque("ResourceCheck"));
const DECISION: Pattern = Is(&Type::Opaque("Decision"));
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
        "!_" | "@not_strictly_false" => signatures![(BOOL) -> BOOL],
        "_?_:_" => signatures![(BOOL, A, A) -> A],
        "_==_" | "_!=_" => signatures![(A, A) -> BOOL],
        "_<_" | "_<=_" | "_>_" | "_>=_" => signatures![
            (BOOL, BOOL) -> BOOL; (INT, INT) -> BOOL;
            (INT, DOUBLE) -> BOOL, if CelMixedComparisons; (INT, UINT) -> BOOL, if CelMixedComparisons;
            (UINT, UINT) -> BOOL;
            (UINT, DOUBLE) -> BOOL, if CelMixedComparisons; (UINT, INT) -> BOOL, if CelMixedComparisons;
            (DOUBLE, DOUBLE) -> BOOL;
            (DOUBLE, INT) -> BOOL, if CelMixedComparisons; (DOUBLE, UINT) -> BOOL, if CelMixedComparisons;
            (STRING, STRING) -> BOOL; (BYTES, BYTES) -> BOOL; (TIME, TIME) -> BOOL; (DURATION, DURATION) -> BOOL;
        ],
        "_+_" => signatures![
            (BYTES, BYTES) -> BYTES; (DOUBLE, DOUBLE) -> DOUBLE;
            (DURATION, DURATION) -> DURATION; (DURATION, TIME) -> TIME; (TIME, DURATION) -> TIME;
            (INT, INT) -> INT; (LIST, LIST) -> LIST; (STRING, STRING) -> STRING; (UINT, UINT) -> UINT;
        ],
        "_-_" => signatures![
            (DOUBLE, DOUBLE) -> DOUBLE; (DURATION, DURATION) -> DURATION; (INT, INT) -> INT;
            (TIME, DURATION) -> TIME; (TIME, TIME) -> DURATION; (UINT, UINT) -> UINT;
        ],
        "_*_" | "_/_" => signatures![(DOUBLE, DOUBLE) -> DOUBLE; (INT, INT) -> INT; (UINT, UINT) -> UINT],
        "_%_" => signatures![(INT, INT) -> INT; (UINT, UINT) -> UINT],
        "-_" => signatures![(DOUBLE) -> DOUBLE; (INT) -> INT],
        "@in" => signatures![(A, LIST) -> BOOL; (A, MAP) -> BOOL],
        "_[_]" => signatures![
            (LIST, INT) -> A; (MAP, A) -> B;
            (OptionalOf(&LIST), INT) -> OPTIONAL, if CelOptionals; (OptionalOf(&MAP), A) -> OptionalOf(&B), if CelOptionals;
        ],
        "_[?_]" => signatures![
            (LIST, INT) -> OPTIONAL, if CelOptionals; (OptionalOf(&LIST), INT) -> OPTIONAL, if CelOptionals;
            (MAP, A) -> OptionalOf(&B), if CelOptionals; (OptionalOf(&MAP), A) -> OptionalOf(&B), if CelOptionals;
        ],
        INSERT => signatures![(MAP, A, B) -> MAP; (MAP, MAP) -> MAP],
        SORT_BY_KEYS => signatures![
            [LIST, ListOf(&INT)] -> LIST; [LIST, ListOf(&UINT)] -> LIST; [LIST, ListOf(&DOUBLE)] -> LIST;
            [LIST, ListOf(&BOOL)] -> LIST; [LIST, ListOf(&DURATION)] -> LIST; [LIST, ListOf(&TIME)] -> LIST;
            [LIST, STRINGS] -> LIST; [LIST, ListOf(&BYTES)] -> LIST;
        ],
        _ => return None,
    })
}

/// The functions whose first overloads were others before they were sorted.
pub(super) fn in_old_order(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "_+_" => signatures![
            (INT, INT) -> INT; (UINT, UINT) -> UINT; (DOUBLE, DOUBLE) -> DOUBLE; (STRING, STRING) -> STRING;
            (BYTES, BYTES) -> BYTES; (LIST, LIST) -> LIST;
            (TIME, DURATION) -> TIME; (DURATION, TIME) -> TIME; (DURATION, DURATION) -> DURATION;
        ],
        "_-_" => signatures![
            (INT, INT) -> INT; (UINT, UINT) -> UINT; (DOUBLE, DOUBLE) -> DOUBLE;
            (TIME, TIME) -> DURATION; (TIME, DURATION) -> TIME; (DURATION, DURATION) -> DURATION;
        ],
        "_*_" | "_/_" => signatures![(INT, INT) -> INT; (UINT, UINT) -> UINT; (DOUBLE, DOUBLE) -> DOUBLE],
        "-_" => signatures![(INT) -> INT; (DOUBLE) -> DOUBLE],
        "size" => signatures![
            (STRING) -> INT; (BYTES) -> INT; (LIST) -> INT; (MAP) -> INT;
            [STRING] -> INT; [BYTES] -> INT; [LIST] -> INT; [MAP] -> INT;
        ],
        _ => return None,
    })
}

fn standard(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "size" => signatures![
            (BYTES) -> INT; (LIST) -> INT; (MAP) -> INT; (STRING) -> INT;
            [BYTES] -> INT; [LIST] -> INT; [MAP] -> INT; [STRING] -> INT;
        ],
        "contains" | "startsWith" | "endsWith" => signatures![[STRING, STRING] -> BOOL],
        "matches" => signatures![[STRING, STRING] -> BOOL; (STRING, STRING) -> BOOL, if CelMatchesFunction],
        "type" => signatures![(A) -> KindOf(&A)],
        "dyn" => signatures![(A) -> DYN],
        "bool" => signatures![(BOOL) -> BOOL; (STRING) -> BOOL],
        "bytes" => signatures![(BYTES) -> BYTES; (STRING) -> BYTES],
        "int" => {
            signatures![(INT) -> INT; (UINT) -> INT; (DOUBLE) -> INT; (STRING) -> INT; (TIME) -> INT; (DURATION) -> INT]
        }
        "uint" => signatures![(UINT) -> UINT; (INT) -> UINT; (DOUBLE) -> UINT; (STRING) -> UINT],
        "double" => signatures![(DOUBLE) -> DOUBLE; (INT) -> DOUBLE; (UINT) -> DOUBLE; (STRING) -> DOUBLE],
        "string" => signatures![
            (STRING) -> STRING; (BOOL) -> STRING; (INT) -> STRING; (UINT) -> STRING; (DOUBLE) -> STRING; (BYTES) -> STRING;
            (DURATION) -> STRING; (TIME) -> STRING; (IP) -> STRING, if CelNetwork; (CIDR) -> STRING, if CelNetwork;
        ],
        "duration" => signatures![(DURATION) -> DURATION; (INT) -> DURATION, if CelDurationOfInt; (STRING) -> DURATION],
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
            signatures![[LIST, A] -> INT; [STRING, STRING] -> INT; [STRING, STRING, INT] -> INT]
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

/// A CRD's rule has no authorizer, but it can call these on a `dyn`.
fn authorization(name: &str) -> Option<&'static [Overload]> {
    Some(match name {
        "path" => signatures![[AUTHORIZER, STRING] -> PATH_CHECK, if CelAuthorizer],
        "group" => signatures![[AUTHORIZER, STRING] -> GROUP_CHECK, if CelAuthorizer],
        "serviceAccount" => signatures![[AUTHORIZER, STRING, STRING] -> AUTHORIZER, if CelAuthorizer],
        "resource" => signatures![[GROUP_CHECK, STRING] -> RESOURCE_CHECK, if CelAuthorizer],
        "subresource" | "namespace" | "name" => {
            signatures![[RESOURCE_CHECK, STRING] -> RESOURCE_CHECK, if CelAuthorizer]
        }
        "fieldSelector" | "labelSelector" => signatures![[RESOURCE_CHECK, STRING] -> RESOURCE_CHECK, if CelSelectors],
        "check" => signatures![
            [PATH_CHECK, STRING] -> DECISION, if CelAuthorizer; [RESOURCE_CHECK, STRING] -> DECISION, if CelAuthorizer;
        ],
        "allowed" | "errored" => signatures![[DECISION] -> BOOL, if CelAuthorizer],
        "reason" | "error" => signatures![[DECISION] -> STRING, if CelAuthorizer],
        _ => return None,
    })
}

/// Whether the names of some functions start with this word and a dot.
pub(super) fn is_namespace(word: &str) -> bool {
    matches!(word, "sets" | "strings" | "lists" | "optional" | "ip" | "format")
}

pub(super) fn overloads(name: &str) -> Option<&'static [Overload]> {
    let libraries = [operator, standard, strings_and_lists, optionals, kubernetes, authorization];
    libraries.iter().find_map(|library| library(name.trim_start_matches('.')))
}

impl Pattern {
    /// The type, with the variables `first` and the one after it for `A` and `B`.
    pub(super) fn instance<'s>(self, first: usize) -> Type<'s> {
        let inner = |pattern: &Pattern| Arc::new(pattern.instance(first));
        match self {
            A => Type::Variable(first),
            B => Type::Variable(first + 1),
            Is(known) => known.clone(),
            ListOf(member) => Type::List(inner(member)),
            OptionalOf(value) => Type::Optional(inner(value)),
            KindOf(value) => Type::Kind(inner(value)),
            MapOf(key, value) => Type::Map(inner(key), inner(value)),
        }
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self, Is(Type::String | Type::Bytes))
    }
}
