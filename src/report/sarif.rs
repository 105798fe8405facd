//! Findings as SARIF 2.1.0, for code scanning.

use std::io::{self, Write};

use crdfix_interface::printable;
use crdfix_repair::rule::Rule;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Section, Streamed, each_finding, write_json};
use crate::{Finding, Severity, resources};

fn uri(path: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path.strip_prefix("./").unwrap_or(path), RESERVED))
}

/// In a SARIF message, brackets start a link and braces a placeholder.
fn literal(text: &str) -> String {
    printable(text).replace("](", "\\](").replace('{', "{{").replace('}', "}}")
}

fn result(finding: &Finding, path: Option<&str>) -> Value {
    let level = match finding.severity {
        Severity::Warning => "warning",
        Severity::Error => "error",
        _ => "note",
    };
    let mut result = json!({"ruleId": finding.rule, "level": level, "message": {"text": literal(&finding.message())}});
    let annotated =
        finding.details.subject.as_ref().and_then(|subject| subject.origin.as_ref()).map(|(path, _)| path.as_str());
    let mut location =
        json!({"physicalLocation": {"artifactLocation": {"uri": uri(annotated.or(path).unwrap_or("stdin"))}}});
    // The lines of a ResourceList are not those of the file that an item came from.
    if finding.line > 0 && annotated.is_none() {
        location["physicalLocation"]["region"] = json!({"startLine": finding.line, "startColumn": finding.column});
    }
    if let Some(name) = finding.details.subject.as_ref().map(|subject| printable(&subject.to_string()).into_owned()) {
        location["logicalLocations"] =
            json!([{"name": name, "fullyQualifiedName": format!("{name} {}", printable(&finding.path))}]);
    }
    result["locations"] = json!([location]);
    if let Some(effect) = finding.effect {
        result["properties"] = json!({"effect": effect});
    }
    result
}

#[derive(Serialize)]
struct Log<Results> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run<Results>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<Results> {
    tool: Value,
    column_kind: &'static str,
    results: Results,
}

pub fn write(out: &mut dyn Write, sections: &[Section<'_>], rules: &[&Rule]) -> io::Result<()> {
    let describe = |rule: &&Rule| json!({"id": rule.name, "shortDescription": {"text": rule.summary}, "help": {"text": literal(rule.details), "markdown": rule.details}});
    let mut rules: Vec<_> = rules.iter().map(describe).collect();
    rules.push(json!({"id": "input", "shortDescription": {"text": "The input cannot be read, or is doubtful"}}));
    rules.push(json!({"id": "options", "shortDescription": {"text": "An option is wrong, or is doubtful"}}));
    rules.extend(resources::RULES.map(|(name, summary)| json!({"id": name, "shortDescription": {"text": summary}})));
    let run = Run {
        tool: json!({"driver": {"name": "crdfix", "version": env!("CARGO_PKG_VERSION"), "rules": rules}}),
        column_kind: "unicodeCodePoints",
        results: Streamed(each_finding(sections).map(|(finding, path)| result(finding, path))),
    };
    let schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    write_json(out, &Log { schema, version: "2.1.0", runs: [run] })
}
