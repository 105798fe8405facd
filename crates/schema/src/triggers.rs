//! A quick test of whether a check can apply to a schema.

use crdfix_release::Capability;
use serde_json::Value;

use crate::fields::{Field, KEYWORDS};
use crate::{Position, entries};

/// A set of keywords, and of a few other things that a schema may have or be.
#[derive(Clone, Copy, PartialEq)]
pub struct Triggers(u64);

impl Triggers {
    pub const NONE: Triggers = Triggers(0);
    pub const ROOT: Triggers = Triggers(1 << 63);
    pub const UNTYPED: Triggers = Triggers(1 << 62);
    pub const OBJECT: Triggers = Triggers(1 << 61);
    pub const ARRAY: Triggers = Triggers(1 << 60);
    /// `type` is set, but not to one of the six names.
    pub const ODD_TYPE: Triggers = Triggers(1 << 59);
    /// A keyword is unknown, its value cannot be decoded, or it is null and some release lacks it.
    pub const IRREGULAR: Triggers = Triggers(1 << 58);

    pub const fn of(mut names: &[&str]) -> Triggers {
        let mut set = 0;
        while let [name, rest @ ..] = names {
            // A name that is no keyword runs off the table, which stops the build.
            let mut index = 0;
            while !KEYWORDS[index].name.eq_ignore_ascii_case(name) {
                index += 1;
            }
            set |= 1 << index;
            names = rest;
        }
        Triggers(set)
    }

    pub const fn or(self, other: Triggers) -> Triggers {
        Triggers(self.0 | other.0)
    }

    pub fn meets(self, other: Triggers) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn read(schema: &Value, position: &Position) -> Triggers {
        let mut triggers = if position.is_root() { Triggers::ROOT.or(Triggers::UNTYPED) } else { Triggers::UNTYPED };
        for (key, value) in entries(schema) {
            let Some(index) = keyword_index(key) else {
                triggers = triggers.or(Triggers::IRREGULAR);
                continue;
            };
            if !KEYWORDS[index].shape.fits(value) || (value.is_null() && KEYWORDS[index].needs != Capability::Always) {
                triggers = triggers.or(Triggers::IRREGULAR);
            }
            triggers.0 |= u64::from(!value.is_null()) << index;
            if key == "type" && !value.is_null() && value != "" {
                triggers = Triggers(triggers.0 & !Triggers::UNTYPED.0).or(match value.as_str() {
                    Some("object") => Triggers::OBJECT,
                    Some("array") => Triggers::ARRAY,
                    Some("string" | "integer" | "number" | "boolean") => Triggers::NONE,
                    _ => Triggers::ODD_TYPE,
                });
            }
        }
        triggers
    }
}

fn keyword_index(key: &str) -> Option<usize> {
    // So short a search is unrolled, and its names are compared as integers.
    const COMMON: usize = 8;
    let among = |keywords: &[Field]| keywords.iter().position(|keyword| keyword.name == key);
    among(&KEYWORDS[..COMMON]).or_else(|| among(KEYWORDS))
}
