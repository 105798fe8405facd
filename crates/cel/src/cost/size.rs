//! How many characters, bytes, items or entries a value can have.

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub least: u64,
    pub most: u64,
}

impl Size {
    pub const UNKNOWN: Size = Size::up_to(u64::MAX);

    pub const fn exactly(size: u64) -> Size {
        Size { least: size, most: size }
    }

    pub const fn up_to(most: u64) -> Size {
        Size { least: 0, most }
    }

    pub fn union(self, other: Size) -> Size {
        Size { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn plus(self, other: Size) -> Size {
        Size { least: self.least.saturating_add(other.least), most: self.most.saturating_add(other.most) }
    }

    pub fn times(self, other: Size) -> Size {
        Size { least: self.least.saturating_mul(other.least), most: self.most.saturating_mul(other.most) }
    }
}

/// The sizes of what is in a list or map that the expression builds.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    pub is_list: bool,
    pub keys: Size,
    pub values: Size,
}

impl Contents {
    pub fn union(self, other: Contents) -> Contents {
        Contents { keys: self.keys.union(other.keys), values: self.values.union(other.values), ..self }
    }
}
