//! A file a format. These only lay out what they are given.

mod annotation;
pub mod comparison;
pub mod diff;
mod github;
mod gitlab;
mod identity;
mod junit;
mod markdown;
pub mod matrix;
pub mod results;
mod sarif;
pub mod terminal;
pub mod validation;

use std::io::{self, Write};

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::{Finding, ProblemKind, Severity};

pub use identity::Identity;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ReportFormat {
    Json,
    Sarif,
    Junit,
    Github,
    Gitlab,
    Markdown,
}

impl ReportFormat {
    pub fn write(self, out: &mut dyn Write, sections: &[Section<'_>]) -> io::Result<()> {
        match self {
            ReportFormat::Json => results::write_unfolded(out, sections),
            ReportFormat::Sarif => sarif::write(out, sections),
            ReportFormat::Junit => junit::write(out, sections),
            ReportFormat::Github => github::write(out, sections),
            ReportFormat::Gitlab => gitlab::write(out, sections),
            ReportFormat::Markdown => markdown::write(out, sections),
        }
    }
}

/// For the first two lines of a file, without their breaks.
pub fn is_start_of_report(head: &[u8]) -> bool {
    let sarif = format!("{{  \"$schema\": \"{}", sarif::SCHEMA);
    ["[", "<?xml", "::", markdown::HEADING, &sarif].iter().any(|start| head.starts_with(start.as_bytes()))
}

/// The findings of one input.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    /// `None` for standard input.
    pub path: Option<&'a str>,
    pub text: &'a str,
    pub findings: &'a [Finding],
}

impl<'a> Section<'a> {
    pub fn name(&self) -> &'a str {
        self.path.unwrap_or("<stdin>")
    }
}

/// Groups the findings of one rule and effect in one CRD. Errors are grouped only if they say the same, since each
/// needs the user.
fn fold(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let mut groups: IndexMap<_, Vec<&Finding>> = IndexMap::new();
    for (index, finding) in findings.iter().enumerate() {
        let crd = finding.details.subject.as_ref().map(std::sync::Arc::as_ptr);
        let stands_alone = finding.kind == ProblemKind::Change
            || ((crd.is_none() || finding.is_about_input()) && finding.severity == Severity::Error);
        let text =
            (finding.severity == Severity::Error || finding.effect.is_none()).then_some(&finding.details.problem);
        groups
            .entry((
                crd,
                finding.rule,
                finding.effect,
                (finding.level(), finding.is_excused()),
                text,
                stands_alone.then_some(index),
            ))
            .or_default()
            .push(finding);
    }
    groups.into_values().collect()
}

fn places(group: &[&Finding]) -> usize {
    group.iter().map(|finding| 1 + finding.details.unlisted_places as usize).sum()
}

/// The first findings of a group that say something that the first does not.
fn other_kinds<'a>(group: &[&'a Finding]) -> Vec<&'a Finding> {
    const MOST: usize = 4;
    let mut kinds: Vec<&Finding> = group[..1].to_vec();
    for finding in group.iter().filter(|finding| finding.severity > Severity::Info) {
        if kinds.len() <= MOST
            && kinds.iter().all(|seen| {
                (&seen.details.problem, &seen.details.remedy) != (&finding.details.problem, &finding.details.remedy)
            })
        {
            kinds.push(finding);
        }
    }
    kinds.split_off(1)
}

/// A JSON array whose members are made as they are written, so that a long one is never held.
struct Streamed<Members>(Members);

impl<Members: Iterator<Item: Serialize> + Clone> Serialize for Streamed<Members> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn write_json(out: &mut dyn Write, report: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, report)?;
    out.write_all(b"\n")
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
