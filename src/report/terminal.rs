//! Findings for people: in the layout of rustc's messages, or a line each for a host that shows them twice.

use std::collections::HashMap;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use crdfix_interface::{Evidence, LOG_COMMANDS, is_unprintable, printable, shortened};

use super::results::folded_message;
use super::{Section, count, fold, other_kinds, places};
use crate::{Finding, ProblemKind, Severity};

/// A longer line is not shown; it is probably a whole document of JSON.
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy)]
pub struct Style {
    pub least_severity: Severity,
    /// For how many CRDs a warning or remark of one kind is spelled out.
    pub most_alike: usize,
    pub is_brief: bool,
    pub has_colours: bool,
}

/// Hands each message to `tell`.
pub fn messages(sections: &[Section<'_>], style: Style, mut tell: impl FnMut(&str)) {
    let mut alike: HashMap<_, usize> = HashMap::new();
    let mut skipped = indexmap::IndexMap::<_, (usize, usize)>::new();
    let is_shown = |finding: &Finding| finding.level() >= style.least_severity && !finding.is_excused();
    for section in sections.iter().filter(|section| section.findings.iter().any(is_shown)) {
        for group in fold(section.findings).into_iter().filter(|group| is_shown(group[0])) {
            let noun = if group[0].kind == ProblemKind::Resource { "resource" } else { "CRD" };
            let kind = (group[0].level(), group[0].rule, group[0].effect, noun);
            let seen = alike.entry(kind).or_default();
            *seen += 1;
            if *seen > style.most_alike && group[0].severity != Severity::Error {
                let (crds, in_all) = skipped.entry(kind).or_default();
                (*crds, *in_all) = (*crds + 1, *in_all + places(&group));
            } else {
                tell(&if style.is_brief { line(&group, section) } else { diagnostic(&group, section, style) });
            }
        }
    }
    for ((severity, rule, effect, noun), (crds, places)) in skipped {
        let effect = effect.map(|effect| format!(" ({effect})")).unwrap_or_default();
        tell(&format!(
            "{severity}[{rule}]: {} like this{effect} in {}; --verbose shows them\n",
            count(places, "more place"),
            count(crds, noun)
        ));
    }
}

fn line(group: &[&Finding], section: &Section<'_>) -> String {
    let first = group[0];
    let place = match &first.details.subject {
        // The problem of a resource starts with its field.
        Some(resource) if first.kind == ProblemKind::Resource => format!("{resource}: "),
        Some(crd) => format!("{crd} {}: ", first.path),
        None if first.line > 0 => format!("{}:{}:{}: ", section.name(), first.line, first.column),
        None => String::new(),
    };
    let effect = first.effect.map(|effect| format!(" [{effect}]")).unwrap_or_default();
    format!("{}[{}]: {}{effect}\n", first.level(), first.rule, printable(&(place + &folded_message(group))))
}

/// The line on which a span starts, with unprintable characters masked in place, and the part of the span on it.
pub fn excerpt(text: &str, span: &Range<usize>) -> Option<(String, Range<usize>)> {
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(LONGEST_LINE))..span.start];
    let start = before
        .rfind('\n')
        .map(|found| span.start - before.len() + found + 1)
        .or((before.len() == span.start).then_some(0))?;
    let line = text[start..text.floor_char_boundary(start + LONGEST_LINE + 1)]
        .lines()
        .next()
        .filter(|line| line.len() <= LONGEST_LINE)?;
    let marked = (span.start - start).min(line.len())..(span.end - start).min(line.len());
    let mut masked = String::with_capacity(line.len());
    for character in line.chars() {
        match is_unprintable(character) && character != '\t' {
            true => masked.extend(std::iter::repeat_n('?', character.len_utf8())),
            false => masked.push(character),
        }
    }
    let commands = LOG_COMMANDS.iter().filter(|_| line.contains('#'));
    Some((commands.fold(masked, |line, command| line.replace(command, &command.replace('[', "?"))), marked))
}

/// A resource on lines of its own. A large one is cut.
fn listing(yaml: &str) -> String {
    const MOST_LINES: usize = 40;
    const WIDTH: usize = 200;
    let is_cut = yaml.lines().count() > MOST_LINES || yaml.lines().any(|line| line.len() > WIDTH);
    let lines = yaml.lines().take(MOST_LINES).map(|line| printable(&shortened(line, WIDTH)).into_owned());
    Vec::from_iter(lines.chain(is_cut.then(|| "(cut; --json has all of it)".to_owned()))).join("\n")
}

fn diagnostic(group: &[&Finding], section: &Section<'_>, style: Style) -> String {
    let first = group[0];
    let level = match first.level() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::INFO,
    };
    let path = printable(section.name());
    let note = |level: Level<'static>, text: String| level.message(printable(&text).into_owned());
    let mut message = Group::with_title(level.primary_title(printable(&first.details.problem)).id(first.rule));
    message = match first.details.span.as_ref().map(|span| excerpt(section.text, span)) {
        Some(Some((line, marked))) => {
            let mark = AnnotationKind::Primary.span(marked).label(first.details.cause.as_deref());
            message.element(Snippet::source(line).path(path.clone()).line_start(first.line).annotation(mark))
        }
        Some(None) => {
            let cause = first.details.cause.clone().map(|cause| note(Level::NOTE, cause));
            message.element(Origin::path(path.clone()).line(first.line).char_column(first.column)).elements(cause)
        }
        // The options belong to no file.
        None if first.kind == ProblemKind::Options => message,
        None => message.elements(section.path.map(|_| Origin::path(path.clone()))),
    };
    if let Some(related) = &first.details.related
        && let Some((line, marked)) = excerpt(section.text, &related.span)
    {
        let mark = AnnotationKind::Context.span(marked).label("first written here");
        message = message.element(Snippet::source(line).path(path.clone()).line_start(related.line).annotation(mark));
    }
    let evidence = first.details.evidence.as_deref();
    if let Some(Evidence { old_path, old_line: line @ 1.., old_excerpt, .. }) = evidence {
        message = match old_excerpt.clone() {
            Some((text, marked)) => {
                let mark = AnnotationKind::Context.span(marked).label("in the old edition");
                message.element(Snippet::source(text).path(printable(old_path)).line_start(*line).annotation(mark))
            }
            None => message.element(Origin::path(printable(old_path)).line(*line)),
        };
    }
    let place = first.details.subject.as_ref().map(|subject| match first.kind {
        ProblemKind::Resource | ProblemKind::Change => format!("in {subject}"),
        _ => format!("in {subject}, at {}", first.path),
    });
    let mut notes = Vec::from_iter(place.map(|place| note(Level::NOTE, place)));
    notes.extend(first.source().map(|source| {
        let line = if source.line > 0 { format!(":{}", source.line) } else { String::new() };
        note(Level::NOTE, format!("from {}{line}", source.path))
    }));
    for (label, yaml) in evidence.iter().flat_map(|evidence| &evidence.resources) {
        notes.push(Level::NOTE.with_name(*label).message(listing(yaml)));
    }
    match (first.effect, first.severity) {
        _ if first.details.remedy.is_empty() => {}
        (Some(effect), Severity::Info | Severity::Warning) => {
            notes.push(note(Level::NOTE.with_name("repair"), format!("{} (effect: {effect})", first.details.remedy)))
        }
        _ => notes.push(note(Level::HELP, first.details.remedy.to_string())),
    }
    notes.extend(
        other_kinds(group)
            .iter()
            .map(|other| note(Level::NOTE.with_name("also"), format!("line {}: {}", other.line, other.message()))),
    );
    if group.len() > 1 {
        let lines: Vec<_> = group[1..].iter().take(8).map(|other| other.line.to_string()).collect();
        let more = if places(group) > lines.len() + 1 { ", ...; --report FILE lists all" } else { "" };
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        notes.push(note(
            Level::NOTE,
            format!("{} places in all; next at {noun} {}{more}", places(group), lines.join(", ")),
        ));
    }
    let renderer = if style.has_colours { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[message.elements(notes)]) + "\n\n"
}
