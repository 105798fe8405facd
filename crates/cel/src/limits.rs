//! The limits on one expression. `docs/limits.md` states the same figures.

/// Bytes of its text.
pub const CEL_BYTES: usize = 100_000;
/// Levels of nesting.
pub const CEL_DEPTH: usize = 250;
