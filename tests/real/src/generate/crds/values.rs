//! Values for defaults, enums and resources, near the edges of what their schema takes.

use serde_json::{Value, json};

use super::{Dice, envelope};
use crate::json::{entries, list, text};

/// Each format with texts that have it, or nearly.
pub(super) const FORMATS: &[(&str, &[&str])] = &[
    ("date", &["2024-02-29", "0000-12-31"]),
    ("date-time", &["2024-01-31T23:59:59Z", "2024-01-31t00:00:00.5+01:00"]),
    ("datetime", &["2024-01-31T12:00:00,25-99:99"]),
    ("duration", &["1h30m", "0", "-1.5s", "3 days", "P1W", "5µs", "9999999999h"]),
    ("byte", &["YQ==", "YWI=", "YWJj", ""]),
    ("ipv4", &["10.0.0.1", "255.010.0.0", "::ffff:1.2.3.4"]),
    ("ipv6", &["::1", "2001:db8:0:0:0:0:0:1", "1::2:1.2.3.4"]),
    ("cidr", &["10.0.0.0/8", "::/128", "1:2:3:4:5:6:7::/064"]),
    ("mac", &["00:00:5e:00:53:01", "00-00-5e-00-53-01", "0000.5e00.5301"]),
    ("uri", &["https://example.com:80/a?b#c", "/a%20b", "urn:a:b", "ftp://a:b@[::1]:21", "*", "a://b"]),
    ("email", &["a.b@example.com", "A <a@b>", "\"a b\"@c"]),
    ("hostname", &["example.com", "a", "a-b", "my-host.example.org", "é.de"]),
    ("uuid", &["123e4567-e89b-12d3-a456-426614174000"]),
    ("uuid3", &["123e4567e89b32d3a456426614174000"]),
    ("uuid4", &["123E4567-E89B-42D3-A456-426614174000"]),
    ("uuid5", &["123e4567-e89b-52d3-9456-426614174000"]),
    ("bsonobjectid", &["507f1f77bcf86cd799439011"]),
    ("isbn", &["0-321-75104-3", "978-0321751041"]),
    ("isbn10", &["080442957X"]),
    ("isbn-13", &["978 0321751041"]),
    ("creditcard", &["4111 1111 1111 1111", "378282246310005", "30569309025904", "6011111111111117"]),
    ("ssn", &["123-45-6789"]),
    ("hexcolor", &["#fA0", "00ff00"]),
    ("rgbcolor", &["rgb(0, 10,255)"]),
    ("k8s-short-name", &["a-1"]),
    ("k8s-long-name", &["a.b-c"]),
    ("password", &["a"]),
    ("int-or-string", &["50%"]),
    ("int32", &["1"]),
];

pub(super) fn number(dice: &mut Dice) -> Value {
    let choices = match dice.below(10) {
        0..7 => json!([0, 1, 2, 3, 10, -1, 100]),
        7 => json!([0.5, 1.5, -0.5, 2.5, 0.01, 19.99, -19.99, 0.1, 0.3, 1.0000000001, 0.9999999999]),
        8 => json!([i32::MAX, i32::MIN, 1i64 << 31, u32::MAX, 1i64 << 53, (1i64 << 53) + 1]),
        _ => json!([i64::MAX, i64::MIN, 1u64 << 63, u64::MAX, 1e30, -1e30, 3.4028235e38, 1e39, f64::MAX]),
    };
    dice.one_of(choices)
}

pub(super) fn anything(dice: &mut Dice) -> Value {
    dice.one_of(
        json!([null, true, false, 0, 1, -1, 97, 1.5, "", "a", "1", "true", [], [1], ["a"], [null], [{}], {}, {"a": 1}]),
    )
}

pub(super) fn value_of(schema: &Value, dice: &mut Dice) -> Value {
    if dice.slips() {
        return anything(dice);
    }
    if !list(&schema["enum"]).is_empty() && dice.chance(0.9) {
        return dice.one_of(schema["enum"].clone());
    }
    match text(&schema["type"]) {
        _ if schema["x-kubernetes-int-or-string"] == true => dice.one_of(json!([1, "50%"])),
        "string" => json!(string(schema, dice)),
        "integer" | "number" => match schema.get(dice.pick(&["minimum", "maximum", "multipleOf"])) {
            Some(bound) if dice.chance(0.6) => bound.clone(),
            _ => number(dice),
        },
        "boolean" => json!(dice.chance(0.5)),
        "array" => (0..length(schema, "maxItems", 3, dice)).map(|_| value_of(&schema["items"], dice)).collect(),
        "object" => object(schema, schema["x-kubernetes-embedded-resource"] == true, dice),
        _ => anything(dice),
    }
}

fn string(schema: &Value, dice: &mut Dice) -> String {
    let samples = FORMATS.iter().find(|(format, _)| schema["format"] == *format).map(|&(_, samples)| samples);
    let sample =
        dice.pick(samples.unwrap_or(&["a", "ab", "", "A1", "é", "a-b", "1", "b\n", "v1", "abc", "12", "a.b c"]));
    let text = if dice.chance(0.7 * (1.0 - dice.fill_rate)) { dice.misspell(sample) } else { sample.to_owned() };
    text.chars().take(schema["maxLength"].as_u64().filter(|_| dice.is_careful()).unwrap_or(u64::MAX) as usize).collect()
}

/// Up to `most`, and mostly within the bound that the keyword sets.
fn length(schema: &Value, keyword: &str, most: u64, dice: &mut Dice) -> usize {
    let length = if dice.is_careful() { 1 + dice.below(most as usize) } else { dice.below(most as usize) };
    length.min(schema[keyword].as_u64().filter(|_| dice.is_careful()).unwrap_or(most) as usize)
}

pub(super) fn object(schema: &Value, is_resource: bool, dice: &mut Dice) -> Value {
    let mut object = json!({});
    for (name, field) in entries(&schema["properties"]) {
        if dice.is_careful() || (list(&schema["required"]).contains(&json!(name)) && dice.chance(0.8)) {
            object[name] = value_of(field, dice);
        }
    }
    let is_open = schema.get("additionalProperties").is_some() || dice.chance(0.05);
    for key in ["k", "extra", "a"].into_iter().take(if is_open { length(schema, "maxProperties", 2, dice) } else { 0 })
    {
        object[key] = value_of(&schema["additionalProperties"], dice);
    }
    if is_resource && !dice.slips() {
        object["apiVersion"] = json!(dice.text(&["v1", "apps/v1"], &["", "a/b/c", "/"]));
        object["kind"] = json!(dice.text(&["Pod"], &["", "A.B"]));
        if dice.chance(0.6) {
            object["metadata"] = envelope::metadata(dice);
            let key = dice.pick(&["name", "name", "generateName", "unknown"]);
            object["metadata"][key] = json!(dice.text(&["a", "A b", ""], &[".", "..", "a/b", "a%"]));
        }
    }
    object
}
