//! Joins files into one stream, in which kubectl finds the documents that it finds in them.

use std::borrow::Cow;

use crdfix_yaml::{self as yaml, Piece, ROOT, Syntax};

type Parts<'a> = Vec<Cow<'a, str>>;

fn starts_with_brace(file: &[Cow<'_, str>]) -> bool {
    let mut parts = file.iter().map(|part| part.trim_start_matches('\u{feff}').trim_start());
    parts.find(|part| !part.is_empty()).is_some_and(|part| part.starts_with('{'))
}

/// The JSON values that a file starts with, and the YAML after them.
fn split_json(text: &str) -> (Vec<&str>, &str) {
    let mut pieces = yaml::split_stream(text).unwrap_or_default();
    pieces.retain(|piece| piece.syntax == Syntax::Json);
    let rest = pieces.last().map_or(text, |last| &text[last.span.end..]);
    let values = pieces.into_iter().map(|Piece { span, .. }| &text[span]).collect();
    // The indentation of the next line counts.
    (values, rest.trim_start_matches(|character: char| character.is_whitespace() && character != '\n'))
}

fn is_json(file: &[Cow<'_, str>]) -> bool {
    starts_with_brace(file) && split_json(&file.concat()).1.trim().is_empty()
}

/// After a `---`, kubectl reads JSON as YAML, which lacks some of its escapes. Such a value is written anew.
fn json_as_yaml(json: &str) -> String {
    let value =
        |syntax| yaml::read(json, syntax).ok().filter(|tree| tree.misspellings.is_empty()).map(|tree| tree.value(ROOT));
    match value(Syntax::Json) {
        Some(meant) if value(Syntax::Yaml).as_ref() != Some(&meant) => yaml::to_yaml(&meant),
        _ => format!("{json}\n"),
    }
}

/// A file as files that each can follow a `---`.
fn as_yaml(file: Parts<'_>) -> Vec<Parts<'_>> {
    if !starts_with_brace(&file) {
        return vec![file];
    }
    let text = file.concat();
    let (values, rest) = split_json(&text);
    let rest = Some(rest.strip_prefix('\n').unwrap_or(rest).to_owned()).filter(|rest| !rest.trim().is_empty());
    values.into_iter().map(json_as_yaml).chain(rest).map(|text| vec![text.into()]).collect()
}

/// One stream from files that are each given in parts.
pub fn join(files: Vec<Vec<&str>>) -> Parts<'_> {
    let mut files: Vec<Parts<'_>> = files.into_iter().map(|file| file.into_iter().map(Cow::from).collect()).collect();
    let (mut stream, mut has_separators) = (Parts::new(), false);
    if files.len() > 1 && !files.iter().all(|file| is_json(file)) {
        files = files.into_iter().flat_map(as_yaml).collect();
        // kubectl tries JSON first if the stream starts with a brace.
        stream.extend(files.first().is_some_and(|file| starts_with_brace(file)).then_some("---\n".into()));
        has_separators = true;
    }
    for (index, mut file) in files.into_iter().enumerate() {
        file.retain(|part| !part.is_empty());
        if let Some(first) = file.first_mut().filter(|_| index > 0 || !stream.is_empty()) {
            if let Some(unmarked) = first.strip_prefix('\u{feff}') {
                *first = unmarked.to_owned().into();
            }
            if stream.last().is_some_and(|last| !last.ends_with('\n')) {
                stream.push("\n".into());
            }
            if index > 0 && has_separators && !first.starts_with("---") {
                stream.push("---\n".into());
            }
        }
        stream.append(&mut file);
    }
    stream
}
