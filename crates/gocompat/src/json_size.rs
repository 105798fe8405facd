//! The size of a value as the JSON that Go writes.

use serde_json::Value;

/// How many bytes an escape adds to each byte. Go writes `<`, `>` and `&` as \u003c and the like.
const fn escape(byte: u8) -> u8 {
    let is_short = (byte == b'"') | (byte == b'\\') | (byte == b'\n') | (byte == b'\t') | (byte == b'\r');
    let is_long = (byte == b'<') | (byte == b'>') | (byte == b'&') | ((byte < b' ') & !is_short);
    is_short as u8 + 5 * is_long as u8
}

pub fn of_string(text: &str) -> usize {
    // Blocks of a fixed length, summed in bytes and without branches, are vectorised.
    let (blocks, rest) = text.as_bytes().as_chunks::<16>();
    let in_blocks =
        blocks.iter().map(|block| usize::from(block.iter().map(|&byte| escape(byte)).fold(0, u8::wrapping_add)));
    let in_rest = rest.iter().filter(|&&byte| byte < b'?' || byte == b'\\').map(|&byte| usize::from(escape(byte)));
    2 + text.len() + in_blocks.chain(in_rest).sum::<usize>()
}

pub fn of(value: &Value) -> usize {
    match value {
        Value::Null | Value::Bool(true) => 4,
        Value::Bool(false) => 5,
        Value::Number(number) => number.to_string().trim_end_matches(".0").len(),
        Value::String(text) => of_string(text),
        Value::Array(items) => 1 + items.len().max(1) + items.iter().map(of).sum::<usize>(),
        Value::Object(map) => {
            1 + map.len().max(1) + map.iter().map(|(key, member)| of_string(key) + 1 + of(member)).sum::<usize>()
        }
    }
}
