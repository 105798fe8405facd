//! The limits on what a repair takes on. `docs/limits.md` states the same figures.

/// Levels of nesting after references are expanded.
pub const NESTING: usize = 255;
/// Bytes that `$ref` may expand to in one CRD.
pub const REF_BYTES: usize = 4 << 20;
/// Bytes of expansion above which a `$ref` cycle is unrolled less often than asked.
pub const REF_UNROLL_BYTES: usize = 1 << 20;
/// Bytes of a default times those of its schema. Checking one against the other can take that product of steps.
pub const DEFAULT_CHECK: usize = 1_000_000_000;
/// Passes of the rules over one CRD, and over one node within a pass.
pub const PASSES: usize = 200;
