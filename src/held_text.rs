//! A text that is kept until a run ends.

/// Thousands of strings of all sizes make an allocator hold a quarter more than they need. Blocks of one size do not.
pub struct HeldText(Box<[Box<str>]>);

impl HeldText {
    pub fn new(mut text: &str) -> HeldText {
        const BLOCK_BYTES: usize = 2048;
        let mut blocks = Vec::with_capacity(text.len().div_ceil(BLOCK_BYTES));
        while !text.is_empty() {
            let block;
            (block, text) = text.split_at(text.floor_char_boundary(BLOCK_BYTES));
            blocks.push(block.into());
        }
        HeldText(blocks.into())
    }

    pub fn blocks(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(AsRef::as_ref)
    }

    pub fn joined(&self) -> String {
        self.0.concat()
    }
}
