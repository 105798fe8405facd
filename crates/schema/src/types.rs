//! Which JSON types a schema admits, and whether two schemas can match one value. Null is left aside.

use std::ops::{BitAnd, BitOr};

use serde_json::{Value, json};

use crate::dialect::{admits_null, takes_nothing};
use crate::fields::{self, KEYWORDS};
use crate::keywords::{ADDITIONAL, INT_OR_STRING};
use crate::{ReadFields, entries, equal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Types(u8);

impl Types {
    pub const NONE: Types = Types(0);
    pub const STRING: Types = Types(1);
    pub const INTEGER: Types = Types(2);
    pub const NUMBER: Types = Types(2 | 4);
    pub const BOOLEAN: Types = Types(8);
    pub const ARRAY: Types = Types(16);
    pub const OBJECT: Types = Types(32);
    pub const INT_OR_STRING: Types = Types(1 | 2);
    pub const ALL: Types = Types(63);

    pub const NAMED: [(&'static str, Types); 6] = [
        ("string", Types::STRING),
        ("integer", Types::INTEGER),
        ("number", Types::NUMBER),
        ("boolean", Types::BOOLEAN),
        ("array", Types::ARRAY),
        ("object", Types::OBJECT),
    ];

    pub fn named(name: &str) -> Option<Types> {
        Types::NAMED.iter().find(|(known, _)| *known == name).map(|(_, types)| *types)
    }

    pub fn name(self) -> Option<&'static str> {
        Types::NAMED.iter().find(|(_, types)| *types == self).map(|(name, _)| *name)
    }

    pub fn of_value(value: &Value) -> Types {
        match value {
            Value::Null => Types::NONE,
            Value::Bool(_) => Types::BOOLEAN,
            Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => Types::INTEGER,
            Value::Number(_) => Types::NUMBER,
            Value::String(_) => Types::STRING,
            Value::Array(_) => Types::ARRAY,
            Value::Object(_) => Types::OBJECT,
        }
    }

    /// What `type` and the int-or-string extension say.
    pub fn declared(schema: &Value) -> Types {
        if schema.flag(INT_OR_STRING) {
            return Types::INT_OR_STRING;
        }
        schema.text("type").and_then(Types::named).unwrap_or(Types::ALL)
    }

    /// What the schema itself says, its junctors aside.
    pub fn own(schema: &Value) -> Types {
        if takes_nothing(schema) {
            return Types::NONE;
        }
        Types::declared(schema) & Types::union(schema.list("enum").iter().map(Types::of_value))
    }

    /// What the schema and its branches say together.
    pub fn admitted(schema: &Value) -> Types {
        let either = |junctor| Types::union(schema.list(junctor).iter().map(Types::admitted));
        schema
            .list("allOf")
            .iter()
            .map(Types::admitted)
            .fold(Types::own(schema) & either("anyOf") & either("oneOf"), BitAnd::bitand)
    }

    /// The union of some sets; no sets at all are no constraint.
    pub fn union(sets: impl Iterator<Item = Types>) -> Types {
        sets.reduce(BitOr::bitor).unwrap_or(Types::ALL)
    }

    /// The types that a keyword constrains; it lets all others pass.
    pub fn constrained_by(keyword: &str) -> Option<Types> {
        Some(match keyword {
            "pattern" | "minLength" | "maxLength" => Types::STRING,
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => Types::NUMBER,
            "items" | "minItems" | "maxItems" => Types::ARRAY,
            "properties" | "required" | "minProperties" | "maxProperties" | ADDITIONAL => Types::OBJECT,
            _ => return None,
        })
    }

    pub fn meets(self, other: Types) -> bool {
        self & other != Types::NONE
    }

    pub fn is_within(self, other: Types) -> bool {
        self & other == self
    }
}

impl BitAnd for Types {
    type Output = Types;

    fn bitand(self, other: Types) -> Types {
        Types(self.0 & other.0)
    }
}

impl BitOr for Types {
    type Output = Types;

    fn bitor(self, other: Types) -> Types {
        Types(self.0 | other.0)
    }
}

/// Whether null passes a schema. It skips junctors, and fails every enum.
pub fn takes_null(schema: &Value) -> bool {
    may_be_null(schema) && !schema.has_nonzero("enum")
}

/// Whether the type of a schema leaves room for null.
pub fn may_be_null(schema: &Value) -> bool {
    schema.flag("nullable") || Types::declared(schema) == Types::ALL
}

/// The one union of types that a structural schema may spell out.
pub fn int_or_string_branches() -> Value {
    json!([{"type": "integer"}, {"type": "string"}])
}

/// As a server sees the branches: without the keys that it drops.
pub fn is_int_or_string_union(branches: &[Value]) -> bool {
    let is_only = |branch: &Value, name: &str| {
        let says_nothing = |(key, value): (&String, &Value)| match key.as_str() {
            "type" | "example" | "externalDocs" => true,
            "additionalProperties" if value == false => true,
            "items" => !value.is_object() && value.get(0).is_none(),
            _ => !branch.has_nonzero(key) || fields::find(KEYWORDS, key).is_none(),
        };
        branch.text("type") == Some(name) && entries(branch).all(says_nothing)
    };
    matches!(branches, [first, second] if is_only(first, "integer") && is_only(second, "string"))
}

/// Whether no value of the given types can match both schemas. False where that cannot be shown.
pub fn are_disjoint(first: &Value, second: &Value, within: Types) -> bool {
    let common = within & Types::admitted(first) & Types::admitted(second);
    let (ours, theirs) = (first.list("enum"), second.list("enum"));
    if common == Types::NONE
        || (first.has_nonzero("enum")
            && second.has_nonzero("enum")
            && !ours.iter().any(|value| theirs.iter().any(|other| equal(value, other))))
    {
        return true;
    }
    let excludes = |demanding: &Value, other: &Value| {
        demanding.strings("required").any(|name| {
            match (demanding["properties"].schema(name), other["properties"].schema(name)) {
                (Some(ours), Some(theirs)) => {
                    are_disjoint(ours, theirs, Types::ALL) && !(admits_null(ours) && admits_null(theirs))
                }
                (_, None) => other[ADDITIONAL] == false && !other.has("patternProperties"),
                (None, Some(_)) => false,
            }
        })
    };
    common == Types::OBJECT && (excludes(first, second) || excludes(second, first))
}

/// Above this many branches, comparing each pair is not worth its time.
const MOST_BRANCHES_COMPARED: usize = 200;

/// Whether a value that matched one of the `old` branches can match no other of the `new`, weaker ones.
pub fn stay_exclusive(old: &[Value], new: &[Value], within: Types) -> bool {
    let pairs = || (0..old.len()).flat_map(|ours| (0..new.len()).map(move |theirs| (ours, theirs)));
    old.len() <= MOST_BRANCHES_COMPARED
        && pairs().all(|(ours, theirs)| ours == theirs || are_disjoint(&old[ours], &new[theirs], within))
}
