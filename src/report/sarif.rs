//! Findings as SARIF 2.1.0, for code scanning.

use serde_json::{Value, json};

use super::Section;
use crate::{Finding, Severity, rules};

fn uri(path: &str) -> String {
    let encoded = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    scheme.to_owned() + &path.strip_prefix("./").unwrap_or(path).bytes().map(encoded).collect::<String>()
}

/// In a SARIF message, brackets start a link and braces a placeholder.
fn literal(text: &str) -> String {
    super::printable(text).replace("](", "\\](").replace('{', "{{").replace('}', "}}")
}

fn result(finding: &Finding, path: Option<&str>) -> Value {
    let level = match finding.severity {
        Severity::Info => "note",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    let mut result = json!({"ruleId": finding.rule, "level": level, "message": {"text": literal(&finding.message())}});
    let annotated = finding.subject.as_ref().and_then(|subject| subject.origin.as_ref()).map(|(path, _)| path.as_str());
    let mut location =
        json!({"physicalLocation": {"artifactLocation": {"uri": uri(annotated.or(path).unwrap_or("stdin"))}}});
    // The lines of a ResourceList are not those of the file that an item came from.
    if finding.line > 0 && annotated.is_none() {
        location["physicalLocation"]["region"] = json!({"startLine": finding.line, "startColumn": finding.column});
    }
    if let Some(crd) = finding.crd() {
        location["logicalLocations"] = json!([{"name": crd, "fullyQualifiedName": format!("{crd} {}", finding.path)}]);
    }
    result["locations"] = json!([location]);
    if let Some(effect) = finding.effect {
        result["properties"] = json!({"effect": effect});
    }
    result
}

pub fn log(sections: &[Section<'_>]) -> Value {
    let describe = |rule: &&rules::Rule| json!({"id": rule.name, "shortDescription": {"text": rule.summary}, "help": {"text": literal(rule.details), "markdown": rule.details}});
    let mut rules: Vec<_> = rules::ALL.iter().map(describe).collect();
    rules.push(json!({"id": "input", "shortDescription": {"text": "The input cannot be read, or is doubtful"}}));
    rules.push(json!({"id": "options", "shortDescription": {"text": "An option is wrong, or is doubtful"}}));
    let results =
        sections.iter().flat_map(|section| section.findings.iter().map(|finding| result(finding, section.path)));
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "crdfix", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    })
}
