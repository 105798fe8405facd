//! Dates and times. The format `date-time` and Go's own parser each take texts that the other refuses.

use std::fmt;
use std::ops::RangeInclusive;

use crate::durations::split_digits;

const SECONDS_PER_DAY: i64 = 86_400;

/// An instant, and the offset with which it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Time {
    /// Since 1970.
    pub seconds: i64,
    pub nanoseconds: u32,
    /// Seconds ahead of UTC.
    pub offset: i32,
}

/// A day of the calendar. Months and days count from 1.
pub struct Date {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    /// From 0.
    pub day_of_year: i64,
    /// Sunday is 0.
    pub day_of_week: i64,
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
    let leap_days = |year: i64| (year + 3).div_euclid(4) - (year + 99).div_euclid(100) + (year + 399).div_euclid(400);
    (year - 1970) * 365 + leap_days(year) - leap_days(1970)
}

/// Takes a number of so many digits, and the separator after it, from the start of a text.
fn number(rest: &mut &str, widths: RangeInclusive<usize>, values: RangeInclusive<i64>, then: &str) -> Option<i64> {
    let (digits, tail) = split_digits(rest);
    *rest = tail.strip_prefix(then)?;
    digits.parse().ok().filter(|value| widths.contains(&digits.len()) && values.contains(value))
}

/// Takes a date, as days since 1970.
fn date(rest: &mut &str) -> Option<i64> {
    let (year, month) = (number(rest, 4..=4, 0..=9999, "-")?, number(rest, 2..=2, 1..=12, "-")?);
    let day = number(rest, 2..=2, 1..=days_in_month(year, month), "")?;
    Some(days_before_year(year) + (1..month).map(|month| days_in_month(year, month)).sum::<i64>() + day - 1)
}

/// Takes a time of day, as seconds since midnight.
fn clock(rest: &mut &str, hour_digits: RangeInclusive<usize>) -> Option<i64> {
    let minutes = number(rest, hour_digits, 0..=23, ":")? * 60 + number(rest, 2..=2, 0..=59, ":")?;
    Some(minutes * 60 + number(rest, 2..=2, 0..=59, "")?)
}

/// Reads `+01:00`, as seconds.
fn offset(text: &str, most_hours: i64, most_minutes: i64) -> Option<i64> {
    let rest = &mut text.strip_prefix(['+', '-'])?;
    let minutes = number(rest, 2..=2, 0..=most_hours, ":")? * 60 + number(rest, 2..=2, 0..=most_minutes, "")?;
    rest.is_empty().then_some(minutes * if text.starts_with('-') { -60 } else { 60 })
}

impl Time {
    pub fn at(seconds: i64) -> Time {
        Time { seconds, ..Time::default() }
    }

    /// The format `date`, as its midnight in UTC.
    pub fn of_date(mut text: &str) -> Option<Time> {
        date(&mut text).filter(|_| text.is_empty()).map(|days| Time::at(days * SECONDS_PER_DAY))
    }

    /// RFC 3339 with Go's liberties: an hour of one digit, a comma before the fraction, and zones up to `24:60`.
    pub fn of_rfc_3339(mut text: &str) -> Option<Time> {
        let days = date(&mut text)?;
        text = text.strip_prefix('T')?;
        let local = days * SECONDS_PER_DAY + clock(&mut text, 1..=2)?;
        let (fraction, zone) = text.strip_prefix(['.', ',']).map_or(("0", text), split_digits);
        let digits = fraction.get(..fraction.len().min(9))?;
        let nanoseconds = digits.parse::<u32>().ok()? * 10u32.pow(9 - digits.len() as u32);
        let offset = if zone == "Z" { 0 } else { offset(zone, 24, 60)? };
        Some(Time { seconds: local - offset, nanoseconds, offset: offset as i32 })
    }

    /// In nanoseconds since 1970.
    pub fn instant(self) -> i128 {
        i128::from(self.seconds) * 1_000_000_000 + i128::from(self.nanoseconds)
    }

    /// Another instant, at the same offset. One that lies billions of years away is moved nearer.
    pub fn moved_to(self, instant: i128) -> Time {
        const FARTHEST: i128 = 1 << 56;
        let seconds = instant.div_euclid(1_000_000_000).clamp(-FARTHEST, FARTHEST) as i64;
        Time { seconds, nanoseconds: instant.rem_euclid(1_000_000_000) as u32, ..self }
    }

    /// Since midnight, at its offset.
    pub fn second_of_day(self) -> i64 {
        (self.seconds + i64::from(self.offset)).rem_euclid(SECONDS_PER_DAY)
    }

    /// At its offset.
    pub fn date(self) -> Date {
        let days = (self.seconds + i64::from(self.offset)).div_euclid(SECONDS_PER_DAY);
        let mut year = 1971 + (days * 400).div_euclid(days_before_year(2370));
        while days_before_year(year) > days {
            year -= 1;
        }
        let day_of_year = days - days_before_year(year);
        let (mut month, mut day) = (1, day_of_year);
        while day >= days_in_month(year, month) {
            (month, day) = (month + 1, day - days_in_month(year, month));
        }
        Date { year, month, day: day + 1, day_of_year, day_of_week: (days + 4).rem_euclid(7) }
    }
}

/// RFC 3339, with as many decimals as it needs.
impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Date { year, month, day, .. }, clock) = (self.date(), self.second_of_day());
        write!(out, "{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}", clock / 3600, clock / 60 % 60, clock % 60)?;
        if self.nanoseconds > 0 {
            out.write_str(format!(".{:09}", self.nanoseconds).trim_end_matches('0'))?;
        }
        match self.offset.abs() / 60 {
            0 => out.write_str("Z"),
            minutes => {
                write!(out, "{}{:02}:{:02}", if self.offset < 0 { '-' } else { '+' }, minutes / 60, minutes % 60)
            }
        }
    }
}

/// The format `date-time`: letter case does not count, any character may start the fraction, and what follows a second
/// `T` is not looked at.
pub fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['t', 'T']);
    let (Some(date), Some(time)) = (parts.next(), parts.next()) else { return false };
    let before_offset =
        || time.split_at_checked(time.len().checked_sub(6)?).filter(|(_, zone)| offset(zone, 99, 99).is_some());
    let time = time.strip_suffix(['z', 'Z']).or_else(|| before_offset().map(|(time, _)| time));
    let Some((mut time, fraction)) = time.and_then(|time| time.split_at_checked(8)) else { return false };
    let is_digits = |digits: &str| !digits.is_empty() && split_digits(digits).1.is_empty();
    Time::of_date(date).is_some()
        && clock(&mut time, 2..=2).is_some()
        && (fraction.is_empty() || fraction.strip_prefix(|mark| mark != '\n').is_some_and(is_digits))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_written_as_it_was_read() {
        for text in
            ["0001-01-01T00:00:00Z", "1969-12-31T23:59:59.5-01:30", "2024-02-29T12:00:00Z", "9999-12-31T23:59:59+14:00"]
        {
            assert_eq!(Time::of_rfc_3339(text).unwrap().to_string(), text);
        }
        let date = Time::of_date("2024-12-31").unwrap().date();
        assert_eq!((date.day_of_year, date.day_of_week), (365, 2));
    }
}
