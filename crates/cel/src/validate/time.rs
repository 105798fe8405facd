//! Durations and timestamps as CEL reads them, which is not as the formats of a schema do.

use std::ops::RangeInclusive;

/// The years 1 to 9999, in seconds since 1970.
const SECONDS: RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;
const SECONDS_PER_DAY: i64 = 86_400;

/// Splits a text after its leading digits.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The length of a duration such as `-1h2.5s`, if it fits 64 bits.
pub(super) fn nanoseconds(text: &str) -> Option<i64> {
    let (mut rest, mut total) = (text.strip_prefix(['+', '-']).unwrap_or(text), 0i128);
    if rest == "0" {
        return Some(0);
    }
    loop {
        let (whole, tail) = split_digits(rest);
        let (fraction, tail) = tail.strip_prefix('.').map_or(("", tail), split_digits);
        let (unit, tail) =
            tail.split_at(tail.find(|next: char| next == '.' || next.is_ascii_digit()).unwrap_or(tail.len()));
        let scale: i64 = match unit {
            _ if whole.is_empty() && fraction.is_empty() => return None,
            "ns" => 1,
            "us" | "µs" | "μs" => 1_000,
            "ms" => 1_000_000,
            "s" => 1_000_000_000,
            "m" => 60_000_000_000,
            "h" => 3_600_000_000_000,
            _ => return None,
        };
        let fraction = format!("0.{fraction}").parse::<f64>().ok()? * scale as f64;
        total += i128::from(format!("0{whole}").parse::<u64>().ok()?) * i128::from(scale) + fraction as i128;
        rest = tail;
        if rest.is_empty() {
            return (if text.starts_with('-') { -total } else { total }).try_into().ok();
        }
    }
}

#[derive(Clone)]
pub(super) struct Time {
    /// Since 1970.
    pub seconds: i64,
    /// A text that reads as this time.
    pub text: String,
}

fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// From the start of 1970 to that of a year.
fn days_before_year(year: i64) -> i64 {
    let leap_days = |year: i64| (year + 3) / 4 - (year + 99) / 100 + (year + 399) / 400;
    (year - 1970) * 365 + leap_days(year) - leap_days(1970)
}

/// Takes a number of so many digits, and the separator after it, from the start of a text.
fn number(rest: &mut &str, widths: RangeInclusive<usize>, values: RangeInclusive<i64>, then: &str) -> Option<i64> {
    let (digits, tail) = split_digits(rest);
    *rest = tail.strip_prefix(then)?;
    digits.parse().ok().filter(|value| widths.contains(&digits.len()) && values.contains(value))
}

impl Time {
    pub fn at(seconds: i64) -> Option<Time> {
        let (days, clock) = (seconds.div_euclid(SECONDS_PER_DAY), seconds.rem_euclid(SECONDS_PER_DAY));
        let latest = 1971 + days.max(0) / 365;
        let year = SECONDS.contains(&seconds).then(|| (1..=latest).rfind(|&year| days_before_year(year) <= days))??;
        let (mut month, mut day) = (1, days - days_before_year(year));
        while day >= days_in_month(year, month) {
            (month, day) = (month + 1, day - days_in_month(year, month));
        }
        let (day, hour, minute, second) = (day + 1, clock / 3600, clock / 60 % 60, clock % 60);
        Some(Time { seconds, text: format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z") })
    }

    /// RFC 3339 with Go's liberties: an hour of one digit, a comma before the fraction, and zones up to `24:60`.
    pub fn read(text: &str) -> Option<Time> {
        let rest = &mut &*text;
        let (year, month) = (number(rest, 4..=4, 0..=9999, "-")?, number(rest, 2..=2, 1..=12, "-")?);
        let day = number(rest, 2..=2, 1..=days_in_month(year, month), "T")?;
        let minutes = number(rest, 1..=2, 0..=23, ":")? * 60 + number(rest, 2..=2, 0..=59, ":")?;
        let second = number(rest, 2..=2, 0..=59, "")?;
        if let Some((fraction, zone)) = rest.strip_prefix(['.', ',']).map(split_digits) {
            *rest = Some(zone).filter(|_| !fraction.is_empty())?;
        }
        let (sign, zone) = rest.split_at_checked(1)?;
        *rest = zone;
        let ahead = match sign {
            "Z" => 0,
            "+" | "-" => number(rest, 2..=2, 0..=24, ":")? * 60 + number(rest, 2..=2, 0..=60, "")?,
            _ => return None,
        };
        let days = days_before_year(year) + (1..month).map(|month| days_in_month(year, month)).sum::<i64>() + day - 1;
        let seconds = days * SECONDS_PER_DAY + (minutes + if sign == "-" { ahead } else { -ahead }) * 60 + second;
        (rest.is_empty() && SECONDS.contains(&seconds)).then(|| Time { seconds, text: text.to_owned() })
    }
}
