//! How deep an expression is, judged from its text.

use crate::limits;

/// One pair of brackets, while its text is scanned.
#[derive(Default)]
struct Level {
    /// The operators of the current operand of `&&` or `||`; the parser balances those two, but chains all others.
    chain: usize,
    conditions: usize,
    deepest_inside: usize,
    deepest: usize,
}

/// Bounds the depth of the tree before there is one: the parser builds a chain such as `a + b + ...` in a loop, and
/// even dropping a deep one would overflow the stack.
pub(super) fn is_too_deep(source: &str) -> bool {
    let (mut outer, mut level, mut rest) = (Vec::new(), Level::default(), source.as_bytes());
    let mut previous = b' ';
    while let [byte, tail @ ..] = rest {
        rest = tail;
        match byte {
            b'\'' | b'"' => rest = past_string(*byte, rest, previous.eq_ignore_ascii_case(&b'r')),
            b'/' if rest.starts_with(b"/") => rest = &rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..],
            b'(' | b'[' | b'{' => {
                level.chain += usize::from(*byte == b'[');
                outer.push(std::mem::take(&mut level));
            }
            b')' | b']' | b'}' => {
                let inside = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                level.deepest_inside = level.deepest_inside.max(inside.deepest + 1);
            }
            b',' => level = Level { deepest: level.deepest, ..Level::default() },
            b'&' | b'|' => (level.chain, level.deepest_inside) = (0, 0),
            b'?' => level.conditions += 1,
            b'=' if b"=!<>".contains(&previous) => {}
            b'+' | b'-' | b'*' | b'/' | b'%' | b'.' | b'!' | b'=' | b'<' | b'>' => level.chain += 1,
            b'n' if previous == b'i' && rest.first().is_some_and(|next| !next.is_ascii_alphanumeric()) => {
                level.chain += 1
            }
            _ => {}
        }
        level.deepest = level.deepest.max(level.chain + level.conditions + level.deepest_inside);
        if outer.len() + level.deepest > limits::CEL_DEPTH {
            return true;
        }
        previous = *byte;
    }
    false
}

/// The text after a string literal whose first quote is gone.
fn past_string(quote: u8, mut rest: &[u8], is_raw: bool) -> &[u8] {
    let triple = [quote; 3];
    let closer = if rest.starts_with(&triple[..2]) { &triple[..] } else { &triple[..1] };
    rest = &rest[closer.len() - 1..];
    while !rest.is_empty() && !rest.starts_with(closer) {
        rest = &rest[if rest[0] == b'\\' && !is_raw { 2.min(rest.len()) } else { 1 }..];
    }
    &rest[closer.len().min(rest.len())..]
}
