//! The parts of timestamps and durations.

use std::ops::RangeInclusive;

use crdfix_gocompat::durations::{HOUR, MILLISECOND, MINUTE, SECOND};
use crdfix_gocompat::timestamps::Time;

use super::price::UNIT;
use super::{Resolved, Row, Run};
use crate::value::Value::{Duration, Int, String, Timestamp};
use crate::value::{Failure, Outcome, Value};

/// The years 1 to 9999, in seconds since 1970.
pub(super) const SECONDS: RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;

pub(super) fn find(call: Resolved<'_>) -> Row {
    let run: Run = match call.name {
        "getFullYear" => |arguments, _| part(arguments, None, |time| time.date().year),
        "getMonth" => |arguments, _| part(arguments, None, |time| time.date().month - 1),
        "getDayOfYear" => |arguments, _| part(arguments, None, |time| time.date().day_of_year),
        "getDayOfMonth" => |arguments, _| part(arguments, None, |time| time.date().day - 1),
        "getDate" => |arguments, _| part(arguments, None, |time| time.date().day),
        "getDayOfWeek" => |arguments, _| part(arguments, None, |time| time.date().day_of_week),
        "getHours" => |arguments, _| part(arguments, Some(HOUR), |time| time.second_of_day() / 3600),
        "getMinutes" => |arguments, _| part(arguments, Some(MINUTE), |time| time.second_of_day() / 60 % 60),
        "getSeconds" => |arguments, _| part(arguments, Some(SECOND), |time| time.second_of_day() % 60),
        "getMilliseconds" => {
            |arguments, _| part(arguments, Some(MILLISECOND), |time| i64::from(time.nanoseconds) / MILLISECOND)
        }
        _ => return None,
    };
    Some((UNIT, run))
}

/// A duration is given whole, in the unit.
fn part<'a>(arguments: &[Value<'a>], unit: Option<i64>, of: fn(Time) -> i64) -> Outcome<'a> {
    Ok(Int(match (arguments, unit) {
        ([Duration(length)], Some(unit)) => length / unit,
        ([Timestamp(time)], _) => of(Time { offset: 0, ..*time }),
        ([Timestamp(time), String(zone)], _) => {
            let unknown = || Failure::new(format!("unknown time zone {}", &zone[..zone.floor_char_boundary(256)]));
            of(Time { offset: offset_in(zone, time.seconds).ok_or_else(unknown)?, ..*time })
        }
        _ => return Err(Failure::no_such_overload()),
    }))
}

/// A zone is an offset such as `+01:00`, or a name. A server's own zone is taken to be UTC.
fn offset_in(zone: &str, seconds: i64) -> Option<i32> {
    const LONGEST_NAME: usize = 64;
    if let Some((hours, minutes)) = zone.get(..zone.len().min(LONGEST_NAME))?.split_once(':') {
        let (hours, minutes) = (hours.parse::<i32>().ok()?.checked_mul(60)?, minutes.parse::<i32>().ok()?);
        return if zone.starts_with('-') { hours.checked_sub(minutes) } else { hours.checked_add(minutes) }?
            .checked_mul(60);
    }
    if matches!(zone, "" | "UTC" | "Local") {
        return Some(0);
    }
    let rules = jiff::tz::TimeZone::get(Some(zone).filter(|zone| zone.len() <= LONGEST_NAME)?).ok();
    let rules = rules.filter(|rules| rules.iana_name() == Some(zone))?;
    Some(rules.to_offset(jiff::Timestamp::from_second(seconds).unwrap_or(jiff::Timestamp::MAX)).seconds())
}

pub(super) fn later<'a>(start: Time, nanoseconds: i128) -> Outcome<'a> {
    let time = start.moved_to(start.instant() + nanoseconds);
    if SECONDS.contains(&time.seconds) { Ok(Timestamp(time)) } else { Err(Failure::new("timestamp overflow")) }
}
