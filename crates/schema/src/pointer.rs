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

pub trait ChildPointer {
    /// The pointer one step further in.
    fn at<'t>(&self, step: impl Into<Token<'t>>) -> PointerBuf;
}

impl ChildPointer for PointerBuf {
    fn at<'t>(&self, step: impl Into<Token<'t>>) -> PointerBuf {
        self.with_trailing_token(step)
    }
}
