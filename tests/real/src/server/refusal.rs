//! Why a server refused an object, in one form for all releases.

use std::fmt;

use serde_json::Value;

use crate::failures;
use crate::json::{list, text};

/// Up to 1.15, one cause holds the whole resource, this line, and a line for each failed check.
const FAILURE_LIST: &str = "validation failure list:\n";

/// What follows the quoted field in the complaint of a junctor.
const JUNCTOR_COMPLAINTS: [&str; 2] = ["\" must validate ", "\" must not validate "];

/// The complaint about a number outside its format has the field at its end.
const OUT_OF_RANGE: &str = " value must be of type ";

/// What precedes either from 1.16.
const NO_VALUE: &str = "Invalid value: \"\": ";

#[derive(Clone, Debug, PartialEq)]
pub struct Refusal(pub Vec<Cause>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause {
    /// As the server spells it, such as `spec.ports[0].name`. Empty for the whole object.
    pub field: String,
    pub message: String,
}

impl Refusal {
    pub fn of_whole(message: String) -> Self {
        Self(vec![Cause { field: String::new(), message }])
    }

    pub(super) fn from_status(code: u16, status: &Value) -> Self {
        let cause = |cause: &Value| Cause {
            field: text(&cause["field"]).replace("<nil>", ""),
            message: text(&cause["message"]).to_owned(),
        };
        match list(&status["details"]["causes"]) {
            [] => Self::of_whole(format!("HTTP {code}: {}", text(status.get("message").unwrap_or(status)))),
            causes => Self(causes.iter().map(cause).collect()),
        }
    }

    /// Gives each failed check of a resource a cause of its own, with its field.
    pub(crate) fn by_field(self) -> Self {
        let split = |cause: Cause| {
            // In a write to `/status`, a text may count from the cause's field.
            let of_line = |line: &str| {
                let field = format!("{}.{}", cause.field.replace("[]", "").replace("<nil>", ""), field_named_in(line));
                // A junctor quotes its field as Go does, which is nearly as JSON does.
                let unquoted =
                    line.starts_with('"').then(|| serde_json::from_str(&format!("\"{field}\"")).ok()).flatten();
                Cause { field: unquoted.unwrap_or(field).trim_matches('.').to_owned(), message: line.to_owned() }
            };
            match cause.message.rsplit_once(FAILURE_LIST) {
                Some((_, lines)) => lines.lines().filter(|line| starts_complaint(line)).map(of_line).collect(),
                None if cause.is_of_junctor() || cause.message.contains(OUT_OF_RANGE) || cause.is_of_factor() => {
                    vec![of_line(cause.message.trim_start_matches(NO_VALUE))]
                }
                None => vec![Cause { field: cause.field.trim_start_matches('.').replace("<nil>", ""), ..cause }],
            }
        };
        let mut causes: Vec<_> = self.0.into_iter().flat_map(split).collect();
        causes.sort();
        causes.dedup();
        Self(causes)
    }

    /// Whether the request as a whole is refused, before any field is checked.
    pub fn is_of_request(&self) -> bool {
        self.0[0].message.starts_with("HTTP ") || self.0[0].message == super::NOT_SERVED
    }

    pub fn mentions(&self, fragment: &str) -> bool {
        self.0.iter().any(|cause| cause.to_string().contains(fragment))
    }
}

impl Cause {
    pub fn is_of_junctor(&self) -> bool {
        self.is_of_unnamed_junctor() || JUNCTOR_COMPLAINTS.iter().any(|complaint| self.message.contains(complaint))
    }

    /// Older releases name its field only in the message.
    fn is_of_factor(&self) -> bool {
        self.message.strip_prefix(NO_VALUE).is_some_and(|text| text.starts_with("factor MultipleOf"))
    }

    /// 1.9 does not say where a junctor stands.
    pub fn is_of_unnamed_junctor(&self) -> bool {
        JUNCTOR_COMPLAINTS.iter().any(|complaint| self.message.starts_with(complaint.trim_start_matches(['"', ' '])))
    }
}

/// Any other line goes on with a value that has a line break.
fn starts_complaint(line: &str) -> bool {
    [" in ", "must "].iter().any(|words| line.contains(words))
}

/// The field in a line of the OpenAPI validator, or nothing.
fn field_named_in(line: &str) -> &str {
    let of_junctor = || JUNCTOR_COMPLAINTS.iter().find_map(|complaint| line.strip_prefix('"')?.split_once(complaint));
    let of_value = || line.split_once(" in body ");
    let of_swagger = || line.strip_suffix(" is required")?.split_once(" in ").map(|(_, field)| field);
    let of_range = || line.split_once(OUT_OF_RANGE)?.1.split_once(" in ").map(|(_, field)| field);
    let of_factor = || Some(line.strip_prefix("factor MultipleOf declared for ")?.split_once(" must be positive")?.0);
    let field =
        of_junctor().or_else(of_value).map(|(field, _)| field).or_else(of_swagger).or_else(of_range).or_else(of_factor);
    field.unwrap_or_default().trim_start_matches('.')
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.field.as_str() {
            "" => formatter.write_str(&self.message),
            field => write!(formatter, "{field}: {}", self.message),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let brief = |cause: &Cause| failures::shorten(&cause.to_string(), 300);
        formatter.write_str(&self.0.iter().take(2).map(brief).collect::<Vec<_>>().join("; "))
    }
}
