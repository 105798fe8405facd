//! Dates and times. The format `date-time` and Go's own parser each take texts that the other refuses.

/// The number that these digits spell, if there are that many.
fn number(digits: &str, count: usize) -> Option<u32> {
    digits.parse().ok().filter(|_| digits.len() == count && !digits.starts_with('+'))
}

/// The numbers of a text such as `23:59`, each of two digits.
fn clock<const PARTS: usize>(text: &str) -> Option<[u32; PARTS]> {
    text.split(':').map(|part| number(part, 2)).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn is_time_of_day(text: &str) -> bool {
    matches!(clock(text), Some([..24, ..60, ..60]))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What stands before the zone, and the hours and minutes of its offset.
fn split_zone(time: &str, utc: char) -> Option<(&str, [u32; 2])> {
    if let Some(before) = time.strip_suffix(utc) {
        return Some((before, [0, 0]));
    }
    let (before, offset) = time.rsplit_once(['+', '-'])?;
    Some((before, clock(offset)?))
}

pub fn is_date(text: &str) -> bool {
    let mut parts = text.splitn(3, '-');
    let [Some(year), Some(month), Some(day)] = [4, 2, 2].map(|count| number(parts.next()?, count)) else {
        return false;
    };
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = [31, 28 + u32::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    days.get(month.wrapping_sub(1) as usize).is_some_and(|&last| (1..=last).contains(&day))
}

/// The format `date-time`: letter case does not count, any character may start the fraction, and what follows a second
/// `T` is not looked at.
pub fn is_date_time(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let mut parts = text.split('t');
    let (Some(date), Some(time)) = (parts.next(), parts.next()) else { return false };
    let Some((time, fraction)) = split_zone(time, 'z').and_then(|(time, _)| time.split_at_checked(8)) else {
        return false;
    };
    let digits = fraction.strip_prefix(|mark| mark != '\n');
    is_date(date) && is_time_of_day(time) && (fraction.is_empty() || digits.is_some_and(is_digits))
}

/// What Go reads as RFC 3339, as in `metadata.creationTimestamp`. The hour may have one digit.
pub fn is_rfc_3339(text: &str) -> bool {
    let Some((date, time)) = text.split_once('T') else { return false };
    let Some((time, [..=24, ..=60])) = split_zone(time, 'Z') else { return false };
    let (time, fraction) = time.split_once(['.', ',']).unwrap_or((time, "0"));
    is_date(date) && is_time_of_day(&format!("{time:0>8}")) && time.len() >= 7 && is_digits(fraction)
}
