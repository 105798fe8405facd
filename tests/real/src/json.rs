//! Reading and comparing JSON values.

use serde_json::Value;

/// The string, or an empty one for any other value.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items, or none for any other value.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The entries, or none for any other value.
pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub fn remove(value: &mut Value, key: &str) {
    if let Some(map) = value.as_object_mut() {
        map.shift_remove(key);
    }
}

/// Removes the field or item that a JSON pointer names, if there is one.
pub fn remove_at(value: &mut Value, pointer: &str) {
    let Some((parent, step)) = pointer.rsplit_once('/') else { return };
    match (value.pointer_mut(parent), step.parse::<usize>()) {
        (Some(Value::Array(items)), Ok(index)) if index < items.len() => drop(items.remove(index)),
        (Some(holder), _) => remove(holder, &step.replace("~1", "/").replace("~0", "~")),
        (None, _) => {}
    }
}

/// A place at which two values differ. `None` is an absent field.
#[derive(Debug, PartialEq)]
pub struct Difference<'a> {
    pub pointer: String,
    pub left: Option<&'a Value>,
    pub right: Option<&'a Value>,
}

impl std::fmt::Display for Difference<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let show =
            |side: Option<&Value>| side.map_or("absent".into(), |v| crate::failures::shorten(&v.to_string(), 90));
        write!(formatter, "{} was {}, is {}", self.pointer, show(self.left), show(self.right))
    }
}

/// The outermost places that differ. Key order does not count, and 1 equals 1.0, as for Kubernetes.
pub fn differences<'a>(left: &'a Value, right: &'a Value) -> Vec<Difference<'a>> {
    let mut found = Vec::new();
    compare(Some(left), Some(right), &mut String::new(), &mut found);
    found
}

/// What was sent and did not come back, apart from nulls.
pub fn lost<'a>(sent: &'a Value, stored: &'a Value) -> Vec<Difference<'a>> {
    differences(sent, stored).into_iter().filter(|place| place.left.is_some_and(|sent| !sent.is_null())).collect()
}

fn compare<'a>(
    left: Option<&'a Value>,
    right: Option<&'a Value>,
    pointer: &mut String,
    found: &mut Vec<Difference<'a>>,
) {
    let mut descend = |step: &str, left, right| {
        let length = pointer.len();
        pointer.push('/');
        pointer.push_str(&escape(step));
        compare(left, right, pointer, found);
        pointer.truncate(length);
    };
    match (left, right) {
        (Some(Value::Object(left)), Some(Value::Object(right))) => {
            for key in left.keys().chain(right.keys().filter(|key| !left.contains_key(*key))) {
                descend(key, left.get(key), right.get(key));
            }
        }
        (Some(Value::Array(left)), Some(Value::Array(right))) if left.len() == right.len() => {
            for (index, (left, right)) in left.iter().zip(right).enumerate() {
                descend(&index.to_string(), Some(left), Some(right));
            }
        }
        (Some(Value::Number(a)), Some(Value::Number(b))) if !(a.is_i64() && b.is_i64()) && a.as_f64() == b.as_f64() => {
        }
        _ if left == right => {}
        _ => found.push(Difference { pointer: pointer.clone(), left, right }),
    }
}

/// A key as a step of a JSON pointer.
pub fn escape(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn lost_ignores_nulls_additions_and_the_spelling_of_numbers() {
        let sent = json!({"a": null, "b": 1.0, "c": [{"d/e": 1, "f": 2}]});
        let stored = json!({"b": 1, "c": [{"f": 3}], "g": 4});
        let pointers: Vec<_> = lost(&sent, &stored).into_iter().map(|place| place.pointer).collect();
        assert_eq!(pointers, ["/c/0/d~1e", "/c/0/f"]);
    }
}
