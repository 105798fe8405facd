//! Findings as a Code Quality report of GitLab.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::annotation::{self, Annotation};
use super::{Section, Streamed, write_json};
use crate::Severity;

fn issue(annotation: &Annotation<'_>) -> Value {
    let severity = match annotation.finding.level() {
        Severity::Error => "major",
        Severity::Warning => "minor",
        _ => "info",
    };
    json!({
        "description": annotation.whole_message(),
        "check_name": annotation.finding.rule,
        "fingerprint": annotation.fingerprint,
        "severity": severity,
        "location": {"path": annotation.file.unwrap_or("stdin"), "lines": {"begin": annotation.line.max(1)}},
    })
}

pub fn write(out: &mut dyn Write, sections: &[Section<'_>]) -> io::Result<()> {
    write_json(out, &Streamed(annotation::new(sections).iter().map(issue)))
}
