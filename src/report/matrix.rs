//! Which releases take each CRD, as a table or as JSON.

use std::collections::HashMap;
use std::io::{self, Write};

use crdfix_interface::printable;
use crdfix_release::Releases;
use serde_json::{Map, json};

use super::{Streamed, write_json};
use crate::{Effect, Judgement, Verdict};

/// One CRD, with its releases in order.
pub struct Row {
    name: String,
    spans: Vec<Span>,
}

/// Neighbouring releases that treat a CRD alike.
struct Span {
    releases: Releases,
    verdict: Verdict,
    reasons: Vec<String>,
    repair: Repair,
}

#[derive(Clone, PartialEq)]
pub enum Repair {
    /// None is needed, or nobody asked.
    Untried,
    /// Its effects other than `same`.
    Made(Vec<Effect>),
    NeedsAuthor,
    /// An annotation of the CRD turns off a rule that it needs.
    Skipped,
}

impl Row {
    pub fn new(name: String, cells: impl Iterator<Item = (Judgement, Repair)>) -> Row {
        let mut spans: Vec<Span> = Vec::new();
        for (Judgement { release, verdict, reasons }, repair) in cells {
            match spans.last_mut() {
                Some(last) if (last.verdict, &last.reasons, &last.repair) == (verdict, &reasons, &repair) => {
                    last.releases = last.releases.and(Releases::only(release));
                }
                _ => spans.push(Span { releases: Releases::only(release), verdict, reasons, repair }),
            }
        }
        spans.shrink_to_fit();
        Row { name, spans }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let reasons = self.spans.iter().flat_map(|span| &span.reasons).map(|reason| size_of::<String>() + reason.len());
        size_of::<Row>() + self.name.len() + size_of_val(&self.spans[..]) + reasons.sum::<usize>()
    }
}

pub fn write_as_json(out: &mut dyn Write, rows: &[(&str, Row)]) -> io::Result<()> {
    let row = |(file, row): &(&str, Row)| {
        let verdicts = |span: &Span| {
            let verdict = span.verdict;
            span.releases.iter().map(move |release| (release.to_string(), json!(verdict)))
        };
        let releases: Map<_, _> = row.spans.iter().flat_map(verdicts).collect();
        json!({"file": printable(file), "name": printable(&row.name), "releases": releases})
    };
    write_json(out, &Streamed(rows.iter().map(row)))
}

fn repair(span: &Span) -> String {
    match &span.repair {
        Repair::Untried => String::new(),
        Repair::NeedsAuthor => "needs the author".into(),
        Repair::Skipped => "skipped by annotation".into(),
        Repair::Made(effects) if effects.is_empty() => Effect::Same.to_string(),
        Repair::Made(effects) => effects.iter().map(Effect::to_string).collect::<Vec<_>>().join(", "),
    }
}

fn reasons(span: &Span) -> String {
    const WIDTH: usize = 160;
    let shortened = |reason: &String| printable(&crdfix_interface::shortened(reason, WIDTH)).into_owned();
    span.reasons.iter().map(shortened).collect::<Vec<_>>().join("; ")
}

/// The name starts a line, where a CI runner takes `::error::x` for a command. One that starts oddly is quoted.
fn label(name: &str, file: Option<&str>) -> String {
    let quote = if name.starts_with(char::is_alphanumeric) { "" } else { "\"" };
    let file = file.map(|file| format!(" ({file})")).unwrap_or_default();
    printable(&format!("{quote}{name}{quote}{file}")).into_owned()
}

pub fn write_table(out: &mut dyn Write, rows: &[(&str, Row)]) -> io::Result<()> {
    let mut uses = HashMap::<_, usize>::new();
    rows.iter().for_each(|(_, row)| *uses.entry(&row.name).or_default() += 1);
    let spans = rows.iter().flat_map(|(file, row)| row.spans.iter().enumerate().map(move |span| (*file, row, span)));
    let body = spans.map(|(file, row, (index, span))| {
        let name = if index == 0 { label(&row.name, (uses[&row.name] > 1).then_some(file)) } else { String::new() };
        [name, span.releases.to_string(), span.verdict.to_string(), repair(span), reasons(span)]
    });
    let lines = std::iter::once(["CRD", "RELEASES", "VERDICT", "REPAIR", "REASONS"].map(str::to_owned)).chain(body);
    // A name has at most 253 bytes, but this one may be broken.
    let widen = |widths: [usize; 4], line: [String; 5]| {
        std::array::from_fn(|column| widths[column].max(line[column].chars().count().min(253)))
    };
    let [first, second, third, fourth] = lines.clone().fold([0; 4], widen);
    for [name, releases, verdict, repair, reasons] in lines {
        let line = format!("{name:first$}  {releases:second$}  {verdict:third$}  {repair:fourth$}  {reasons}");
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
