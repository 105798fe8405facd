//! How deep an expression is, by each of the measures that has a limit.

use crate::{Flaw, limits};

/// The grammar has six rules between an expression and what stands in its brackets.
const RULES_PER_BRACKET: usize = 6;

#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    /// Levels of the tree.
    height: usize,
    /// Conditionals, binary operators other than `&&` and `||`, selections and indexes, one inside the other.
    operators: usize,
    /// Rules of the grammar, one inside the other, which is what the oldest parser limits.
    rules: usize,
}

impl Depth {
    pub const LEAF: Depth = Depth { height: 1, operators: 0, rules: RULES_PER_BRACKET };

    pub fn max(self, other: Depth) -> Depth {
        Depth {
            height: self.height.max(other.height),
            operators: self.operators.max(other.operators),
            rules: self.rules.max(other.rules),
        }
    }

    fn plus(self, height: usize, operators: usize, rules: usize) -> Depth {
        Depth { height: self.height + height, operators: self.operators + operators, rules: self.rules + rules }
    }

    pub fn in_parentheses(self) -> Depth {
        self.plus(0, 0, RULES_PER_BRACKET)
    }

    pub fn in_list(self) -> Depth {
        self.plus(1, 0, RULES_PER_BRACKET)
    }

    pub fn in_map(self) -> Depth {
        self.plus(1, 0, RULES_PER_BRACKET + 1)
    }

    pub fn under_logic(self) -> Depth {
        self.plus(1, 0, 0)
    }

    pub fn under_prefix(self) -> Depth {
        self.plus(1, 0, 1)
    }

    pub fn under_operator(self) -> Depth {
        self.plus(1, 1, 1)
    }

    /// As the condition or the first branch of a conditional.
    pub fn before_colon(self) -> Depth {
        self.plus(1, 1, 0)
    }

    /// As an index, or as the argument of a method.
    pub fn in_suffix(self) -> Depth {
        self.plus(1, 1, RULES_PER_BRACKET)
    }

    pub fn is_too_deep_for_oldest_parser(self) -> bool {
        self.rules >= limits::CEL_DEPTH
    }

    pub fn within_limits(self) -> Result<Depth, Flaw> {
        match self {
            Depth { operators, .. } if operators > limits::CEL_DEPTH => Err(too_deep(limits::CEL_DEPTH)),
            Depth { height, .. } if height > limits::CEL_HEIGHT => Err(too_deep(limits::CEL_HEIGHT)),
            _ => Ok(self),
        }
    }
}

pub(super) fn too_deep(limit: usize) -> Flaw {
    Flaw::new(format!("it is nested more than {limit} levels deep, the limit"))
}
