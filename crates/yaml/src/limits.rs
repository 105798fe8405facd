//! The limits on what is read, each far above anything real. `docs/limits.md` states the same figures.

/// Bytes of one file, or of standard input.
pub const INPUT_BYTES: usize = 256 << 20;
/// Documents in one input. A block-style list with more items than this counts as one document.
pub const DOCUMENTS: usize = 250_000;
/// Values in one YAML document, or in one item of a block-style list.
pub const YAML_VALUES: usize = 1_000_000;
/// Values in one JSON document, which may be a list of all the CRDs of a cluster.
pub const JSON_VALUES: usize = 2_000_000;
/// Places in one document that kubectl cannot read, and that are respelled.
pub const MISSPELLINGS: usize = 1_000_000;
/// Levels of nesting, counted after aliases and references are expanded.
pub const NESTING: usize = 255;
/// Bytes of one key in a CRD. Each finding below a key repeats it in its path.
pub const KEY_BYTES: usize = 4096;
/// Values that the aliases of one document may stand for.
pub const ALIAS_NODES: usize = 500_000;
/// Bytes that the aliases of one document may stand for.
pub const ALIAS_BYTES: usize = 32 << 20;
/// How many times its own size a document's aliases may stand for, so that many small bombs are no way around.
pub const ALIAS_GROWTH: usize = 500;
