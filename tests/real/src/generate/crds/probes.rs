//! Rules that show what one of CEL's libraries makes of a text. `probes.txt` has them.

use serde_json::{Value, json};

use super::writes::Scenario;
use super::{Dice, values};
use crate::crd::{self, V1};
use crate::server::Submission;

fn crd_with(rules: &[Value]) -> Value {
    let text = json!({"type": "string", "maxLength": 100});
    let item =
        json!({"type": "object", "required": ["key"], "properties": {"key": text, "value": {"type": "integer"}}});
    let set = json!({"type": "array", "maxItems": 5, "items": text, "x-kubernetes-list-type": "set"});
    let map = json!({"type": "array", "maxItems": 5, "items": item, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["key"]});
    let properties = json!({
        "a": text, "b": text, "i": {"type": "integer"}, "j": {"type": "integer"}, "x": {"type": "number"},
        "sets": {"type": "array", "maxItems": 2, "items": set}, "maps": {"type": "array", "maxItems": 2, "items": map},
    });
    crd::with_spec(V1, 0, json!({"type": "object", "properties": properties, "x-kubernetes-validations": rules}))
}

pub(super) fn scenario(count: usize, is_taken: impl Fn(&Value) -> bool, dice: &mut Dice) -> Scenario {
    let family = dice.pick(&Vec::from_iter(include_str!("probes.txt").split("\n\n").skip(1)));
    let (samples, expressions) = family.split_once('\n').expect("samples, and then expressions");
    let samples = Vec::from_iter(samples.split(" ;; "));
    // Older releases have no `format`, and those before 1.27 no message that is computed.
    let rule = |expression: &str| {
        let telling = [format!("'=%s'.format([{expression}])"), format!("string({expression})")];
        let telling = telling.map(|message| json!({"rule": "false", "messageExpression": message}));
        telling.into_iter().find(|rule| is_taken(&crd_with(std::slice::from_ref(rule))))
    };
    let mut rules = Vec::new();
    for _ in 0..4 {
        let expression = dice.pick(&Vec::from_iter(expressions.lines().flat_map(|line| line.split(" ;; "))));
        let tried = Vec::from_iter(rules.iter().cloned().chain(rule(&expression.replace('$', "self."))));
        rules = if is_taken(&crd_with(&tried)) { tried } else { rules };
    }
    let crd = crd_with(&rules);
    let submissions = (0..count).map(|_| Submission::new(crd::resource(&crd, spec(&samples, dice)))).collect();
    Scenario { crd, submissions }
}

fn spec(samples: &[&str], dice: &mut Dice) -> Value {
    let mut text = || {
        let sample = dice.pick(samples);
        if dice.chance(0.3) { dice.misspell(sample) } else { sample.to_owned() }
    };
    let mut spec = json!({"a": text(), "b": text()});
    for key in ["i", "j"] {
        spec[key] = json!(if dice.chance(0.9) {
            dice.below(7) as i64 - 2
        } else {
            dice.pick(&[i64::MAX, i64::MIN, 1 << 31, 1000])
        });
    }
    spec["x"] = Some(values::number(dice)).filter(|number| !number.is_u64() || number.is_i64()).unwrap_or(json!(0.25));
    let keys = |dice: &mut Dice| dice.pick(&["", "a", "ab", "ba", "abc", "cab", "bc"]).chars();
    spec["sets"] = (0..2).map(|_| Value::from_iter(keys(dice).map(String::from))).collect();
    let item = |key: char, dice: &mut Dice| {
        if dice.chance(0.2) { json!({"key": key}) } else { json!({"key": key, "value": dice.below(2)}) }
    };
    spec["maps"] = (0..2).map(|_| Value::from_iter(keys(dice).map(|key| item(key, dice)))).collect();
    spec
}
