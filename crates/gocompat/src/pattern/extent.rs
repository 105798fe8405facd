//! How deep and how large Go's tree of a pattern is. Go merges common parts of alternatives first, which is not done
//! here, so a pattern within a few levels of the limit may be judged too harshly.

use crdfix_release::{Capability, Releases};

const MOST_LEVELS: usize = 1000;
/// As many instructions as fit 128 MiB.
const MOST_INSTRUCTIONS: usize = (128 << 20) / 40;

#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    levels: usize,
    instructions: usize,
    /// Adjacent characters become one node.
    is_literal: bool,
    /// How many parts stand in a row, or beside each other, in it.
    parts: usize,
}

impl Extent {
    pub const SET: Extent = Extent { levels: 1, instructions: 1, is_literal: false, parts: 1 };
    pub const CHARACTER: Extent = Extent { is_literal: true, ..Extent::SET };

    fn inside_a_node(self, instructions: usize) -> Extent {
        Extent { levels: self.levels + 1, instructions, ..Extent::SET }
    }

    pub fn captured(self) -> Extent {
        self.inside_a_node(self.instructions.saturating_add(2))
    }

    pub fn repeated(self, least: usize, most: Option<usize>) -> Extent {
        let times = most.unwrap_or(least.max(1));
        let branches = most.map_or(if least == 0 { 2 } else { 1 }, |most| most.saturating_sub(least));
        self.inside_a_node(self.instructions.saturating_mul(times).saturating_add(branches))
    }

    /// Adds a part to a row, or to a list of alternatives.
    pub fn with(self, part: Extent) -> Extent {
        Extent {
            levels: self.levels.max(part.levels),
            instructions: self.instructions.saturating_add(part.instructions),
            is_literal: part.is_literal && (self.is_literal || self.parts == 0),
            parts: self.parts + 1,
        }
    }

    /// Ends a row or a list.
    pub fn joined(self) -> Extent {
        match self.parts {
            0 => Extent::SET,
            _ if self.parts == 1 || self.is_literal => Extent { parts: 1, ..self },
            _ => self.inside_a_node(self.instructions),
        }
    }

    /// The limit that it passes on some release of the target.
    pub fn excess(self, target: Releases) -> Option<&'static str> {
        if self.levels > MOST_LEVELS && target.any(Capability::LimitsPatternNesting) {
            return Some("groups nested this deep");
        }
        (self.instructions > MOST_INSTRUCTIONS && target.any(Capability::LimitsPatternSize))
            .then_some("this many parts")
    }
}
