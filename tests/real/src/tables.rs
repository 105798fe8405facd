//! What the tests of CEL rules and of patterns share.

use serde_json::{Value, json};

/// The lines of a file of `tests/data`, without blank lines and comments.
pub fn rows(table: &str) -> Vec<&str> {
    let rows: Vec<_> = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(!rows.is_empty(), "an empty table");
    rows
}

/// The schema of an object with a field of each type, and this entry of `x-kubernetes-validations`.
pub fn fields_with(validation: &Value) -> Value {
    let mut schema: Value = serde_json::from_str(include_str!("../tests/data/cel-fields.json")).expect("JSON");
    schema["x-kubernetes-validations"] = json!([validation]);
    schema
}
