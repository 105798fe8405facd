//! Strings and numbers that fit a schema, and values that only just do or do not.

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::pick;
use super::view::View;
use crate::json::text;

/// Beyond this, a near miss of a length would only be slow.
const LONGEST: usize = 5000;

pub fn string(view: &View, rng: &mut StdRng) -> Value {
    let by_format = match text(view.get("format")) {
        "date-time" => Some("2020-02-03T04:05:06Z"),
        "date" => Some("2020-02-03"),
        "duration" => Some("90s"),
        "byte" => Some("aGVsbG8="),
        "uri" => Some("https://example.com/a"),
        "email" => Some("ada@example.com"),
        "ipv4" => Some("192.0.2.1"),
        "ipv6" => Some("2001:db8::1"),
        "cidr" => Some("192.0.2.0/24"),
        "uuid" => Some("123e4567-e89b-42d3-a456-426614174000"),
        _ => None,
    };
    let by_pattern = |rng: &mut StdRng| view.get("pattern").as_str().and_then(|pattern| matching(pattern, rng));
    json!(by_format.map(str::to_owned).or_else(|| by_pattern(rng)).unwrap_or_else(|| {
        let word = pick(rng, &["a", "bee", "cedar", "dune"]);
        let length =
            word.len().max(view.count("minLength").unwrap_or(0)).min(view.count("maxLength").unwrap_or(LONGEST));
        word.chars().cycle().take(length).collect()
    }))
}

/// None if the pattern uses syntax that Rust lacks.
pub fn matching(pattern: &str, rng: &mut StdRng) -> Option<String> {
    // The generator knows no anchors, and its \d and \w are not ASCII as Go's are.
    let plain = pattern.replace("[^", "\0").replace(['^', '$'], "").replace('\0', "[^");
    let plain = plain.replace(r"\d", "[0-9]").replace(r"\w", "[0-9A-Za-z_]");
    let candidate: String = rng.sample(rand_regex::Regex::compile(&plain, 3).ok()?);
    Some(candidate.replace(|letter: char| !letter.is_ascii_graphic(), "q"))
}

pub fn integer(view: &View, rng: &mut StdRng) -> i64 {
    let bound = |keyword, flag, inward: i64| {
        let exclusive = view.get(flag);
        let inclusive =
            view.get(keyword).as_f64().map(|n| (n as i64).saturating_add(inward * i64::from(exclusive == true)));
        inclusive.or(exclusive.as_i64().map(|n| n + inward))
    };
    let (low, high) = (bound("minimum", "exclusiveMinimum", 1), bound("maximum", "exclusiveMaximum", -1));
    let step = view.get("multipleOf").as_i64().unwrap_or(1);
    step.saturating_mul(rng.random_range(1..6)).max(low.unwrap_or(i64::MIN)).min(high.unwrap_or(i64::MAX))
}

/// Values on both sides of each bound and length.
pub fn edges(view: &View) -> Vec<Value> {
    let mut edges = Vec::new();
    for keyword in ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"] {
        // Larger numbers lose digits on the way through a server.
        if let Some(bound) = view.get(keyword).as_f64().filter(|bound| bound.abs() < 1e15) {
            edges.extend((-1..=1).map(|step| json!(bound as i64 + step)));
        }
    }
    for length in ["minLength", "maxLength"].iter().filter_map(|keyword| view.count(keyword)).filter(|n| *n < LONGEST) {
        edges.extend((length.saturating_sub(1)..=length + 1).map(|length| json!("a".repeat(length))));
    }
    if ["pattern", "enum", "const", "format"].iter().any(|keyword| !view.get(keyword).is_null()) {
        edges.extend([json!("Not This One!"), json!("")]);
    }
    edges
}

pub fn of_any_type(rng: &mut StdRng) -> Value {
    let values =
        [json!("text"), json!(""), json!(7), json!(0), json!(-1), json!(1.5), json!(true), json!([]), json!({})];
    let nested = [json!(["a", 1]), json!({"key": {"inner": 1}})];
    pick(rng, &[values.as_slice(), nested.as_slice()].concat())
}
