//! Cuts a file into documents, as kubectl does, and a list into items, so that each can be read on its own.

use std::ops::Range;

use memchr::memmem;
use serde::de::IgnoredAny;

use super::layout::{line_end, skip_trivia, spaces_at};
use super::{Error, json_reader};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Yaml,
    Json,
}

/// One document of a file. Whatever lies between two pieces is copied as it is.
#[derive(Debug, PartialEq)]
pub struct Piece {
    pub span: Range<usize>,
    pub syntax: Syntax,
    /// Where text follows a `...` line; kubectl ignores it up to the next `---`.
    pub ignored: Option<usize>,
}

/// The start of each line that holds a document marker.
fn marker_lines<'a>(text: &'a str, after_break: &'static str) -> impl Iterator<Item = usize> + 'a {
    let first = text.starts_with(&after_break[1..]).then_some(0);
    let others = memmem::find_iter(text.as_bytes(), after_break).map(|found| found + 1);
    first.into_iter().chain(others).filter(|line| text.as_bytes().get(line + 3).is_none_or(u8::is_ascii_whitespace))
}

fn past_bom(text: &str, position: usize) -> usize {
    text.len() - text[position..].trim_start_matches('\u{feff}').len()
}

pub fn split_stream(text: &str) -> Result<Vec<Piece>, Error> {
    let mut pieces = Vec::new();
    let origin = past_bom(text, 0);
    let mut start = origin;
    for line in marker_lines(&text[origin..], "\n---").map(|line| origin + line) {
        split_document(text, start..line, &mut pieces)?;
        check_count(pieces.len(), start)?;
        start = line_end(text, line);
        if skip_trivia(&text[..start], line + 3) < start {
            return Err(Error::new(line, "kubectl refuses text after `---`; move it to the next line"));
        }
    }
    split_document(text, start..text.len(), &mut pieces)?;
    check_count(pieces.len(), start)?;
    Ok(pieces)
}

fn check_count(documents: usize, offset: usize) -> Result<(), Error> {
    if documents <= limits::DOCUMENTS {
        return Ok(());
    }
    Err(Error::past_limit(offset, format!("the input holds more than {} documents, the limit", limits::DOCUMENTS)))
}

fn split_document(text: &str, span: Range<usize>, pieces: &mut Vec<Piece>) -> Result<(), Error> {
    let text = &text[..span.end];
    let start = past_bom(text, span.start);
    let first = skip_trivia(text, start);
    if text[first..].starts_with('%') {
        return Err(Error::new(first, "kubectl refuses a YAML directive; remove this line"));
    }
    if first == text.len() || (text[start..].trim_start().starts_with('{') && split_json(text, start, pieces)?) {
        return Ok(());
    }
    let end = marker_lines(&text[start..], "\n...").next().map_or(text.len(), |line| start + line);
    let ignored = (end < text.len()).then(|| skip_trivia(text, end + 3)).filter(|&next| next < text.len());
    pieces.push(Piece { span: start..end, syntax: Syntax::Yaml, ignored });
    Ok(())
}

/// Splits concatenated JSON. Returns false for text that is flow-style YAML instead.
fn split_json(text: &str, start: usize, pieces: &mut Vec<Piece>) -> Result<bool, Error> {
    json_reader::check_limits(&text[start..]).map_err(|error| error.shifted(start))?;
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<IgnoredAny>();
    let mut found = Vec::new();
    let mut from = start;
    while let Some(value) = values.next() {
        match value {
            Ok(_) => {
                let span = skip_trivia(text, from)..start + values.byte_offset();
                check_count(pieces.len() + found.len() + 1, span.start)?;
                from = span.end;
                found.push(Piece { span, syntax: Syntax::Json, ignored: None });
            }
            Err(error) if found.len() > 1 || (found.len() == 1 && text[from..].trim_start().starts_with('{')) => {
                return Err(json_reader::syntax_error(&text[start..], &error).shifted(start));
            }
            Err(_) => return Ok(false),
        }
    }
    pieces.append(&mut found);
    Ok(true)
}

/// The lines of each entry of a top-level `items:` in block style; each reads as a list of one.
///
/// This looks at indentation only. A cut that falls inside a quoted or flow value leaves a part that does not parse,
/// which is how the caller knows to read the document whole. A list with too many items is not cut, so that the limit
/// on values applies to it.
pub fn split_items(text: &str) -> Option<Vec<Range<usize>>> {
    let key = if text.starts_with("items:") { 0 } else { memmem::find(text.as_bytes(), b"\nitems:")? + 1 };
    let first = skip_trivia(text, key + "items:".len());
    let mut line = super::layout::line_start(text, first);
    if line <= key {
        return None;
    }
    let column = first - line;
    let mut starts = Vec::new();
    while line < text.len() {
        let spaces = spaces_at(text, line);
        match text.as_bytes()[line + spaces..] {
            _ if spaces > column => {}
            [] | [b'\n' | b'\r' | b'#', ..] => {}
            [b'-', b' ' | b'\n' | b'\r', ..] if spaces == column => starts.push(line),
            _ if spaces == 0 => break,
            _ => return None,
        }
        if starts.len() > limits::DOCUMENTS {
            return None;
        }
        line = line_end(text, line + spaces);
    }
    starts.push(line);
    Some(starts.windows(2).map(|pair| pair[0]..pair[1]).collect()).filter(|items: &Vec<_>| !items.is_empty())
}
