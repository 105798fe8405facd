//! Gives findings their lines and columns.

use crdfix_yaml as yaml;

use crate::{Finding, ProblemKind, Severity};

/// A reader's error, still without its line.
pub(super) fn unplaced(error: yaml::Error) -> Finding {
    let kind = if error.is_past_limit { ProblemKind::PastLimit } else { ProblemKind::Input };
    Finding::about_input(kind, Severity::Error, error.message).at(error.offset..error.offset)
}

/// A reader's error at its place in the text.
pub fn unreadable(text: &str, error: yaml::Error) -> Finding {
    let mut findings = [unplaced(error)];
    place(text, 0, &mut findings);
    let [finding] = findings;
    finding
}

/// Works out the line and column of each finding, in one sweep over the text.
pub fn place(text: &str, lines_before: usize, findings: &mut [Finding]) {
    place_related(text, lines_before, findings);
    let mut placed: Vec<_> = findings.iter_mut().filter(|finding| finding.details.span.is_some()).collect();
    placed.sort_by_key(|finding| finding.details.span.as_ref().map(|span| span.start));
    let (mut from, mut line, mut column) = (0, lines_before + 1, 1);
    for finding in placed {
        let Some(span) = &mut finding.details.span else { continue };
        *span = text.floor_char_boundary(span.start)..text.floor_char_boundary(span.end);
        let passed = &text[from..span.start];
        line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        column = passed
            .rsplit_once('\n')
            .map_or_else(|| column + passed.chars().count(), |(_, tail)| 1 + tail.chars().count());
        (finding.line, finding.column, from) = (line, column, span.start);
    }
}

/// Also ends the problem with the line of its second place, for the formats that show no excerpt.
fn place_related(text: &str, lines_before: usize, findings: &mut [Finding]) {
    let pairs = findings
        .iter_mut()
        .filter_map(|finding| Some((finding.details.related.as_mut()?, &mut finding.details.problem)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by_key(|(related, _)| related.span.start);
    let (mut from, mut line) = (0, lines_before + 1);
    for (related, problem) in pairs {
        related.span = text.floor_char_boundary(related.span.start)..text.floor_char_boundary(related.span.end);
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[from..related.span.start]).count();
        (related.line, from) = (line, related.span.start);
        *problem = format!("{problem} on line {line}").into();
    }
}
