//! A refusal as a recording holds it: the same in every run, and short.

use serde_json::{Value, json};

use crate::json::{entries, list, text};
use crate::server::{Cause, Refusal};

/// What stands before the offending value.
const INVALID: &str = "Invalid value: ";

const TOO_LARGE: &str = "message larger than max";

/// Each cause as `FIELD: MESSAGE`, or as its message if it has no field. Servers list them in no fixed order.
pub fn causes(refusal: &Refusal) -> Value {
    let mut causes: Vec<_> = refusal.0.iter().map(|cause| (&cause.field, steady(&cause.message))).collect();
    causes.sort();
    causes.dedup();
    let written =
        |(field, message): (&String, String)| if field.is_empty() { json!(message) } else { json!({field: message}) };
    causes.into_iter().map(written).collect()
}

pub fn refusal(causes: &Value) -> Refusal {
    let cause = |written: &Value| {
        let (field, message) = entries(written).next().map_or(("", written), |(field, message)| (field, message));
        Cause { field: field.to_owned(), message: text(message).to_owned() }
    };
    Refusal(list(causes).iter().map(cause).collect())
}

fn steady(message: &str) -> String {
    // The size of a message to etcd follows, which varies with the revision.
    match message.split_once(TOO_LARGE) {
        Some((start, _)) => format!("{start}{TOO_LARGE} …"),
        None => without_dump(message),
    }
}

/// Cuts out an offending object or list. Go prints it with addresses, and with fields that differ between releases.
fn without_dump(message: &str) -> String {
    let Some(value) = message.strip_prefix(INVALID) else { return message.to_owned() };
    let (mut depth, mut is_dump, mut is_quoted, mut is_escaped) = (0, false, false, false);
    let is_end = |letter: char| {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '{' | '[' | '(' if !is_quoted => (depth, is_dump) = (depth + 1, true),
            '}' | ']' | ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ':' && depth == 0 && !is_quoted
    };
    let end = value.find(is_end).unwrap_or(value.len());
    if is_dump { format!("{INVALID}…{}", &value[end..]) } else { message.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_objects_and_lists_are_cut_out() {
        let dump = r#"Invalid value: []v1.Version{v1.Version{Name:"a\"}: ", Schema:(*v1.Schema)(0xc0001)}}: is: bad"#;
        assert_eq!(without_dump(dump), "Invalid value: …: is: bad");
        for scalar in [r#"Invalid value: "{a}: b": is bad"#, "Invalid value: true: is [bad]", "Forbidden: {}"] {
            assert_eq!(without_dump(scalar), scalar);
        }
    }
}
