//! The size of a value as the JSON that Go writes, and the limits that Kubernetes puts on it.

use serde_json::Value;

/// All annotations of an object together.
pub const ANNOTATIONS_LIMIT: usize = 256 << 10;
/// One object in etcd, by default.
pub const STORAGE_LIMIT: usize = 1536 << 10;
/// One request to the API server.
pub const REQUEST_LIMIT: usize = 3 << 20;

pub fn of_string(text: &str) -> usize {
    // Go escapes `<`, `>` and `&` as \u003c and the like. Counting in bytes, without branches, is vectorised.
    let extra = |byte: u8| {
        let short = (byte == b'"') | (byte == b'\\') | (byte == b'\n') | (byte == b'\t') | (byte == b'\r');
        let long = (byte == b'<') | (byte == b'>') | (byte == b'&') | ((byte < b' ') & !short);
        u8::from(short) + 5 * u8::from(long)
    };
    let escapes = text
        .as_bytes()
        .chunks(48)
        .map(|chunk| usize::from(chunk.iter().map(|&byte| extra(byte)).fold(0, u8::wrapping_add)));
    2 + text.len() + escapes.sum::<usize>()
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
