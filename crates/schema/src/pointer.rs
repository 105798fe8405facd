//! Short ways to write JSON pointers.

use json_patch::jsonptr::{Pointer, PointerBuf, Token};

/// A JSON pointer from its steps: `ptr!["spec", "versions", index]`.
#[macro_export]
macro_rules! ptr {
    () => {
        $crate::PointerBuf::new()
    };
    ($($step:expr),+ $(,)?) => {{
        let mut pointer = $crate::pointer_with_capacity(&$crate::PointerBuf::new(), 56);
        $(pointer.push_back($step);)+
        pointer
    }};
}

/// A pointer that can grow to this many bytes without being moved. Growing is most of what a pointer costs.
pub fn pointer_with_capacity(start: &Pointer, bytes: usize) -> PointerBuf {
    PointerBuf::parse(String::with_capacity(bytes) + start.as_str()).unwrap_or_default()
}

pub trait ChildPointer {
    /// The pointer one step further in.
    fn at<'t>(&self, step: impl Into<Token<'t>>) -> PointerBuf;
}

impl ChildPointer for PointerBuf {
    fn at<'t>(&self, step: impl Into<Token<'t>>) -> PointerBuf {
        self.with_trailing_token(step)
    }
}
