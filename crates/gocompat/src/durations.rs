//! Lengths of time, in nanoseconds.

const MICROSECOND: i64 = 1_000;
pub const MILLISECOND: i64 = 1_000_000;
pub const SECOND: i64 = 1_000_000_000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;

/// Splits a text after its leading digits.
pub(crate) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A duration such as `-1h2.5s`, as Go reads it.
pub fn parse(text: &str) -> Option<i64> {
    let (mut rest, mut total) = (text.strip_prefix(['+', '-']).unwrap_or(text), 0i128);
    if rest == "0" {
        return Some(0);
    }
    loop {
        let (whole, tail) = split_digits(rest);
        let (fraction, tail) = tail.strip_prefix('.').map_or(("", tail), split_digits);
        let (unit, tail) =
            tail.split_at(tail.find(|next: char| next == '.' || next.is_ascii_digit()).unwrap_or(tail.len()));
        let scale = match unit {
            _ if whole.is_empty() && fraction.is_empty() => return None,
            "ns" => 1,
            "us" | "µs" | "μs" => MICROSECOND,
            "ms" => MILLISECOND,
            "s" => SECOND,
            "m" => MINUTE,
            "h" => HOUR,
            _ => return None,
        };
        let number = |digits: &str| if digits.is_empty() { Some(0) } else { digits.parse::<u64>().ok() };
        let fraction = &fraction[..fraction.len().min(18)];
        let part = number(fraction)? as f64 * (scale as f64 / 10f64.powi(fraction.len() as i32));
        total += i128::from(number(whole)?) * i128::from(scale) + part as i128;
        rest = tail;
        if rest.is_empty() {
            return (if text.starts_with('-') { -total } else { total }).try_into().ok();
        }
    }
}

/// The format `duration`: as Go reads it, or else the sum of all numbers with a unit in the text, as in `about 3 days`.
pub fn parse_leniently(text: &str) -> Option<i64> {
    /// The short names of each unit, and how its long names start.
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", MICROSECOND),
        (&["ms"], "milli", MILLISECOND),
        (&["s"], "sec", SECOND),
        (&["m"], "min", MINUTE),
        (&["h", "hr"], "hour", HOUR),
        (&["d"], "day", 24 * HOUR),
        (&["w", "wk"], "week", 7 * 24 * HOUR),
    ];
    if let Some(exact) = parse(text) {
        return Some(exact);
    }
    let (mut rest, mut total) = (text, None::<i64>);
    while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
        let (digits, after) = split_digits(&rest[start..]);
        let word = after.trim_ascii_start();
        rest = word.trim_start_matches(|character: char| character.is_ascii_alphabetic() || character == 'µ');
        let unit = word[..word.len() - rest.len()].to_ascii_lowercase();
        if unit.is_empty() {
            continue;
        }
        let count: i64 = digits.parse().ok()?;
        if let Some((.., scale)) =
            UNITS.iter().find(|(short, stem, _)| short.contains(&&*unit) || unit.starts_with(stem))
        {
            total = Some(total.unwrap_or(0).wrapping_add(count.wrapping_mul(*scale)));
        }
    }
    total
}
