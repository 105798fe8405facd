//! Short ways to write JSON pointers.

use json_patch::jsonptr::{PointerBuf, Token};

/// A JSON pointer from its steps: `ptr!["spec", "versions", index]`.
#[macro_export]
macro_rules! ptr {
    ($($step:expr),* $(,)?) => {{
        #[allow(unused_mut)]
        let mut pointer = $crate::PointerBuf::new();
        $(pointer.push_back($step);)*
        pointer
    }};
}

/// An empty pointer that can grow to the depth of most schemas without being moved.
pub fn roomy_pointer() -> PointerBuf {
    PointerBuf::parse(String::with_capacity(256)).unwrap_or_default()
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
