//! Findings as SARIF 2.1.0, for code scanning.

use std::io::{self, Write};

use crdfix_interface::printable;
use crdfix_repair::rule::Rule;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::annotation::{self, Annotation};
use super::{Section, Streamed, comparison, write_json};
use crate::{Severity, manifest, resources};

pub const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

fn uri(path: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    format!("{scheme}{}", utf8_percent_encode(path, RESERVED))
}

/// In a SARIF message, brackets start a link and braces a placeholder.
fn literal(text: &str) -> String {
    printable(text).replace("](", "\\](").replace('{', "{{").replace('}', "}}")
}

fn result(annotation: &Annotation<'_>) -> Value {
    let Annotation { finding, message, file, line, column, fingerprint } = annotation;
    let level = match finding.level() {
        Severity::Warning => "warning",
        Severity::Error => "error",
        _ => "note",
    };
    let mut result = json!({"ruleId": finding.rule, "level": level, "message": {"text": literal(message)}});
    let mut location = json!({"physicalLocation": {"artifactLocation": {"uri": uri(file.unwrap_or("stdin"))}}});
    for (key, number) in [("startLine", line), ("startColumn", column)].into_iter().filter(|(_, number)| **number > 0) {
        location["physicalLocation"]["region"][key] = json!(number);
    }
    if let Some(subject) = &finding.details.subject {
        location["logicalLocations"] =
            json!([{"name": printable(&subject.to_string()), "fullyQualifiedName": annotation.subject()}]);
    }
    result["locations"] = json!([location]);
    result["partialFingerprints"] = json!({"crdfix/v1": fingerprint});
    if finding.is_excused() {
        result["suppressions"] = json!([{"kind": "external"}]);
    }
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

pub fn write(out: &mut dyn Write, sections: &[Section<'_>]) -> io::Result<()> {
    let describe = |rule: &&Rule| json!({"id": rule.name, "shortDescription": {"text": rule.summary}, "help": {"text": literal(rule.details), "markdown": rule.details}});
    let mut rules: Vec<_> = crdfix_repair::rules::ALL.iter().map(describe).collect();
    rules.push(json!({"id": "input", "shortDescription": {"text": "The input cannot be read, or is doubtful"}}));
    rules.push(json!({"id": "options", "shortDescription": {"text": "An option is wrong, or is doubtful"}}));
    let changes = comparison::RULES.map(|(_, name, summary)| (name, summary));
    let others =
        resources::RULES.into_iter().chain(changes).chain([manifest::carriers::RULE, manifest::placeholders::RULE]);
    let annotations = annotation::all(sections);
    rules.extend(others.map(|(name, summary)| json!({"id": name, "shortDescription": {"text": summary}})));
    let run = Run {
        tool: json!({"driver": {"name": "crdfix", "version": env!("CARGO_PKG_VERSION"), "rules": rules}}),
        column_kind: "unicodeCodePoints",
        results: Streamed(annotations.iter().map(result)),
    };
    write_json(out, &Log { schema: SCHEMA, version: "2.1.0", runs: [run] })
}
