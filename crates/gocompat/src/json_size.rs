//! The size of a value as the JSON that Go writes.

use serde_json::{Number, Value};

/// How many bytes an escape adds to each byte. Go writes `<`, `>` and `&` as \u003c and the like.
const fn escape(byte: u8) -> u8 {
    let is_short = (byte == b'"') | (byte == b'\\') | (byte == b'\n') | (byte == b'\t') | (byte == b'\r');
    let is_long = (byte == b'<') | (byte == b'>') | (byte == b'&') | ((byte < b' ') & !is_short);
    is_short as u8 + 5 * is_long as u8
}

static ESCAPES: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = escape(byte as u8);
        byte += 1;
    }
    table
};

const LONGEST_ESCAPE: usize = r"\u003c".len();

pub fn of_string(text: &str) -> usize {
    // Blocks of a fixed length, summed lane by lane and without branches, are vectorised.
    let (blocks, rest) = text.as_bytes().as_chunks::<16>();
    let in_blocks = blocks.chunks(usize::from(u8::MAX) / LONGEST_ESCAPE).map(|run| {
        let mut lanes = [0; 16];
        for block in run {
            lanes = std::array::from_fn(|lane| escape(block[lane]).wrapping_add(lanes[lane]));
        }
        lanes.into_iter().map(usize::from).sum::<usize>()
    });
    let in_rest = rest.iter().map(|&byte| usize::from(ESCAPES[usize::from(byte)]));
    2 + text.len() + in_blocks.sum::<usize>() + in_rest.sum::<usize>()
}

pub fn of(value: &Value) -> usize {
    sum(value, &of_string, &|number| number.to_string().trim_end_matches(".0").len())
}

/// Most values are far below a limit, and the lengths of their texts show that.
pub fn exceeds(value: &Value, limit: usize) -> bool {
    const LONGEST_NUMBER: usize = 32;
    sum(value, &|text| 2 + LONGEST_ESCAPE * text.len(), &|_| LONGEST_NUMBER) > limit && of(value) > limit
}

fn sum(value: &Value, of_text: &impl Fn(&str) -> usize, of_number: &impl Fn(&Number) -> usize) -> usize {
    let inside = |member| sum(member, of_text, of_number);
    match value {
        Value::Null | Value::Bool(true) => 4,
        Value::Bool(false) => 5,
        Value::Number(number) => of_number(number),
        Value::String(text) => of_text(text),
        Value::Array(items) => 1 + items.len().max(1) + items.iter().map(inside).sum::<usize>(),
        Value::Object(map) => {
            1 + map.len().max(1) + map.iter().map(|(key, member)| of_text(key) + 1 + inside(member)).sum::<usize>()
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn escapes_count_at_every_length() {
        for length in [0, 1, 15, 16, 17, 700, 5000] {
            let sizes = ["a", "\n", "<", "é"].map(|unit| of_string(&unit.repeat(length)));
            assert_eq!(sizes, [1, 2, 6, 2].map(|bytes| 2 + bytes * length));
        }
    }

    #[test]
    fn a_limit_is_exact() {
        for value in [json!({"a": ["b", null]}), json!({"<<": "&&&"}), json!([-1.234_567_890_123_456_7e-300])] {
            assert_eq!([exceeds(&value, of(&value) - 1), exceeds(&value, of(&value))], [true, false], "{value}");
        }
    }
}
