//! The limits on one expression. `docs/limits.md` states the same figures.

/// Characters of its text, as on a server.
pub const CEL_CHARACTERS: usize = 100_000;
/// Levels of nesting, as a server's parser counts them.
pub const CEL_DEPTH: usize = 250;
/// Levels of its tree. A server counts brackets and operators apart, and so takes some that are higher.
pub const CEL_HEIGHT: usize = 520;
/// Levels of a type.
pub const TYPE_DEPTH: usize = 600;

/// The steps that checking the types of an expression with so many nodes may take. Macros can double a type or the
/// expression itself again and again, which would exhaust a server too.
pub fn checking_steps(nodes: usize) -> usize {
    50_000 + 32 * nodes
}
