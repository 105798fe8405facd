//! Which files of a folder may be skipped. One that may hold what the job is about and cannot be read never is.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crdfix_schema::KIND;

use crate::input::{Input, Outcome};
use crate::manifest::Carrier;
use crate::{Finding, ProblemKind, Severity};

pub fn warning(reason: &str) -> Finding {
    Finding::about_input(ProblemKind::Input, Severity::Warning, format!("skipped: {reason}")).unchecked()
}

fn as_skipped(error: &Finding) -> Finding {
    let mut warning = error.clone();
    warning.severity = Severity::Warning;
    warning.details.problem = format!("skipped: {}", error.details.problem).into();
    warning.unchecked()
}

/// As [`excuse`], where any resource counts. Returns whether the text has a template of one, which goes unchecked.
pub fn excuse_among_resources(findings: &mut Vec<Finding>, text: &str) -> bool {
    if !findings.iter().any(Finding::is_about_input) {
        return false;
    }
    let letters = text.replace('\0', "").to_ascii_lowercase();
    let may_hold_resource =
        letters.contains("apiversion") || (letters.contains("kind") && letters.contains("metadata"));
    let template = findings.iter().find(|finding| finding.kind == ProblemKind::Template).map(as_skipped);
    if may_hold_resource && template.is_none() {
        findings.retain(|finding| finding.kind != ProblemKind::NotAnObject);
        return false;
    }
    findings.retain(|finding| !finding.is_about_input());
    findings.extend(template.filter(|_| may_hold_resource));
    may_hold_resource
}

/// What is no manifest, a template or a patch must not stop the run of a folder.
pub fn excuse(outcome: &mut Outcome, text: &str, may_hold_crd: bool) {
    let unreadable =
        outcome.findings.iter().find(|finding| finding.is_about_input() && finding.severity == Severity::Error);
    let is_template = outcome.findings.iter().any(|finding| finding.kind == ProblemKind::Template);
    let word = match unreadable {
        Some(finding)
            if is_template || !may_hold_crd || (outcome.crds == 0 && finding.kind == ProblemKind::NotAnObject) =>
        {
            let may_be_manifest = text.is_empty() || text.contains('\0') || (!is_template && text.contains("kind"));
            (may_hold_crd || may_be_manifest).then(|| as_skipped(finding))
        }
        None if outcome.fragments > 0 && outcome.fragments == outcome.crds => {
            Some(warning("without a group and a plural, this looks like a patch, not a whole CRD"))
        }
        _ => return,
    };
    *outcome = Outcome { findings: word.into_iter().collect(), ..Outcome::default() };
}

/// Spares the reading of the others.
pub fn keep_documents_with_crds(input: &mut Input<'_>) {
    input.pieces.retain(|piece| names_definition(input.text[piece.span.clone()].as_bytes()));
}

/// Whether a text has the kind of a CRD, of a carrier or of a list of them as a value, in any letter case.
pub fn names_definition(text: &[u8]) -> bool {
    let is_value = |start: usize, kind: &str| {
        let Some((word, rest)) = text[start..].split_at_checked(kind.len()) else { return false };
        word.eq_ignore_ascii_case(kind.as_bytes())
            && !rest.strip_prefix(b"List").unwrap_or(rest).first().is_some_and(u8::is_ascii_alphabetic)
    };
    // All of these start with the same letter.
    let kinds = [KIND, Carrier::Xrd.kind(), Carrier::ConstraintTemplate.kind()];
    memchr::memchr2_iter(b'C', b'c', text).any(|start| kinds.iter().any(|kind| is_value(start, kind)))
}

/// For a file that cannot be read as text, be it for its encoding, its size or its permissions.
pub fn may_hide_crd(path: &Path) -> bool {
    let search = || {
        let (mut file, mut window) = (File::open(path)?, Vec::new());
        while file.by_ref().take(1 << 20).read_to_end(&mut window)? > 0 {
            // UTF-16 and UTF-32 pad each letter with these.
            window.retain(|&byte| byte != 0);
            if names_definition(&window) {
                return Ok(true);
            }
            window.drain(..window.len().saturating_sub(2 * KIND.len()));
        }
        io::Result::Ok(false)
    };
    search().unwrap_or(true)
}
