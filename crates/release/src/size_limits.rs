//! The sizes in bytes that every release allows.

/// All annotations of an object together.
pub const ANNOTATIONS_LIMIT: usize = 256 << 10;
/// One object in etcd, by default.
pub const STORAGE_LIMIT: usize = 1536 << 10;
/// One request to the API server.
pub const REQUEST_LIMIT: usize = 3 << 20;
