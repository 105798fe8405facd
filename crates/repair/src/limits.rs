//! The limits on what a repair takes on. `docs/limits.md` states the same figures.

/// Levels of nesting after references are expanded.
pub const NESTING: usize = 255;
/// Bytes that `$ref` may expand to in one CRD.
pub const REF_BYTES: usize = 4 << 20;
/// Bytes of expansion above which a `$ref` cycle is unrolled less often than asked.
pub const REF_UNROLL_BYTES: usize = 1 << 20;
/// Passes of the rules over one CRD, and over one node within a pass.
pub const PASSES: usize = 200;
/// Values in one CRD, and again those that its repair adds. The largest that a server stores have a tenth of that.
pub const VALUES: usize = 500_000;
/// Bytes of the paths to all values of one CRD, and again of those that its repair adds. Each finding and each edit
/// holds a path, and deep lines are indented.
pub const PATH_BYTES: usize = 128 << 20;
/// Bytes of the keys and strings that the repair of one CRD adds.
pub const ADDED_TEXT_BYTES: usize = 32 << 20;
/// Findings in one CRD, those in copies of a schema included.
pub const FINDINGS: usize = 250_000;
