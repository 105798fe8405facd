//! Semantic versions.

use std::sync::Arc;

use semver::Version;

use super::price::{ONE_PASS, Price, UNIT};
use super::{Resolved, Row, Run};
use crate::value::Failure;
use crate::value::Value::{self, Bool, Semver};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let row: (Price, Run) = match call.name {
        "semver" => (
            ONE_PASS,
            cases!(|_|
                [Value::String(text), Bool(true)] => Semver(Arc::new(parse(&normalised(text))?)),
                [Value::String(text)] | [Value::String(text), Bool(false)] => Semver(Arc::new(parse(text)?)),
            ),
        ),
        "isSemver" => (
            ONE_PASS,
            cases!(|_|
                [Value::String(text), Bool(true)] => parse(&normalised(text)).is_ok(),
                [Value::String(text)] | [Value::String(text), Bool(false)] => parse(text).is_ok(),
            ),
        ),
        "major" => (UNIT, cases!(|_| [Semver(version)] => version.major as i64)),
        "minor" => (UNIT, cases!(|_| [Semver(version)] => version.minor as i64)),
        "patch" => (UNIT, cases!(|_| [Semver(version)] => version.patch as i64)),
        _ => return None,
    };
    Some(row)
}

fn parse(text: &str) -> Result<Version, Failure> {
    let version = Version::parse(text).map_err(|error| Failure::new(format!("invalid version: {error}")))?;
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_in_range = version.pre.split('.').filter(is_number).all(|number| number.parse::<u64>().is_ok());
    is_in_range.then_some(version).ok_or_else(|| Failure::new("invalid version: value out of range"))
}

/// Without a leading `v` or leading zeros, and with a zero for each missing number.
fn normalised(text: &str) -> String {
    let without_zeros = |part: &str| match part.trim_start_matches('0') {
        _ if part.len() < 2 => part.to_owned(),
        rest if rest.starts_with(|first: char| first.is_ascii_digit()) => rest.to_owned(),
        rest => format!("0{rest}"),
    };
    let mut parts: Vec<_> = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(without_zeros).collect();
    parts.resize(3, "0".to_owned());
    parts.join(".")
}
