//! Cuts a file into documents, as kubectl does, and a list into items, so that each can be read on its own.

use std::ops::Range;

use memchr::memmem;

use super::lines::{BREAKS, line_start, skip_trivia, spaces_at, unusual_characters};
use super::{Error, ROOT, general_reader, json_reader};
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

/// How far kubectl looks for the brace that makes a file JSON.
const SNIFFED_BYTES: usize = 4096;

/// When it cuts a file, kubectl knows no other line break than a line feed.
fn next_line(text: &str, position: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[position..]).map_or(text.len(), |found| position + found + 1)
}

/// The start of each line from `start` on that begins with a marker, which is given with a line feed before it.
fn marker_lines<'a>(text: &'a str, start: usize, after_break: &'static str) -> impl Iterator<Item = usize> + 'a {
    let first = text[start..].starts_with(&after_break[1..]).then_some(start);
    first.into_iter().chain(memmem::find_iter(&text.as_bytes()[start..], after_break).map(move |at| start + at + 1))
}

pub(super) fn is_one_document(yaml: &str) -> bool {
    marker_lines(yaml, 0, "\n---").all(|line| line == 0)
}

fn past_byte_order_mark(text: &str, position: usize) -> usize {
    text[position..].strip_prefix('\u{feff}').map_or(position, |rest| text.len() - rest.len())
}

/// A file is JSON values if it starts with a brace, and YAML otherwise. YAML may also follow a single JSON value.
pub fn split_stream(text: &str) -> Result<Vec<Piece>, Error> {
    let mut pieces = Vec::new();
    let mut start = past_byte_order_mark(text, 0);
    if may_be_json(&text[start..]) {
        start = split_json(text, start, &mut pieces)?;
    }
    split_yaml(text, start, &mut pieces)?;
    Ok(pieces)
}

fn may_be_json(text: &str) -> bool {
    text[..text.floor_char_boundary(SNIFFED_BYTES)].trim_start().starts_with('{')
}

/// Fails if kubectl would read a file otherwise once its first YAML document has a new text, because that is JSON.
pub fn check_first_yaml(text: &str, pieces: &[Piece], index: usize, new: &str) -> Result<(), Error> {
    let span = &pieces[index].span;
    if !may_be_json(new) && !may_be_json(&text[past_byte_order_mark(text, 0)..]) {
        return Ok(());
    }
    let edited = [&text[..span.start], new, &text[span.end..]].concat();
    let value = |text, syntax| super::read(text, syntax).map(|tree| tree.value(ROOT));
    let is_same = |Piece { span, syntax, .. }: &Piece| {
        let found = &edited[span.clone()];
        (*syntax, found) == (Syntax::Yaml, new) || value(found, *syntax) == value(new, Syntax::Yaml)
    };
    let later_lengths = |pieces: &[Piece]| Vec::from_iter(pieces.iter().skip(index + 1).map(|piece| piece.span.len()));
    match split_stream(&edited) {
        Ok(found) if found.get(index).is_some_and(is_same) && later_lengths(&found) == later_lengths(pieces) => Ok(()),
        _ => {
            let kept = text[span.clone()].chars().zip(new.chars()).take_while(|(old, new)| old == new);
            let first_change = span.start + kept.map(|(old, _)| old.len_utf8()).sum::<usize>();
            let message = "after a repair here, kubectl would take this for JSON; put `---` above the document";
            Err(Error::new(first_change, message))
        }
    }
}

fn add(pieces: &mut Vec<Piece>, piece: Piece) -> Result<(), Error> {
    if pieces.len() >= limits::DOCUMENTS {
        let message = format!("the input holds more than {} documents, the limit", limits::DOCUMENTS);
        return Err(Error::past_limit(piece.span.start, message));
    }
    pieces.push(piece);
    Ok(())
}

/// Returns where the YAML starts.
fn split_json(text: &str, mut end: usize, pieces: &mut Vec<Piece>) -> Result<usize, Error> {
    json_reader::check_limits(&text[end..]).map_err(|error| error.shifted(end))?;
    loop {
        let start = text.len() - text[end..].trim_start_matches([' ', '\t', '\r', '\n']).len();
        match json_reader::first_value(&text[start..]) {
            Ok(0) => return Ok(text.len()),
            Ok(length) => end = start + length,
            Err(error) => return start_of_yaml(text, end).filter(|_| pieces.len() < 2).ok_or(error.shifted(start)),
        }
        add(pieces, Piece { span: start..end, syntax: Syntax::Json, ignored: None })?;
    }
}

/// Where JSON has failed, kubectl drops white space up to the end of the line. It gives up near the end of the file.
fn start_of_yaml(text: &str, end_of_json: usize) -> Option<usize> {
    let rest = &text[end_of_json..];
    let (offset, stop) = rest.char_indices().find(|&(_, character)| character == '\n' || !character.is_whitespace())?;
    (rest.len() - offset >= 4 && stop != '\u{fffd}').then_some(end_of_json + offset + usize::from(stop == '\n'))
}

fn split_yaml(text: &str, mut start: usize, pieces: &mut Vec<Piece>) -> Result<(), Error> {
    for line in marker_lines(text, start, "\n---") {
        let end = next_line(text, line);
        if !matches!(text[line + 3..end].trim().as_bytes(), [] | [b'#', ..]) {
            return Err(Error::new(line, "kubectl refuses text after `---`; move it to the next line"));
        }
        // A separator with nothing before it becomes the first line of the document.
        if line > start {
            add_document(&text[..line], start, pieces)?;
            start = end;
        }
    }
    add_document(text, start, pieces)
}

/// Adds the document that runs from `start` to the end of the text, unless it is plainly empty.
fn add_document(text: &str, start: usize, pieces: &mut Vec<Piece>) -> Result<(), Error> {
    let start = past_byte_order_mark(text, start);
    let is_plain_trivia = |span: Range<usize>| {
        let is_odd = |(offset, _)| !text[span.start + offset..].starts_with("\r\n");
        skip_trivia(&text[..span.end], span.start) == span.end
            && !text[span.clone()].contains('\t')
            && !unusual_characters(&text[span.clone()]).any(is_odd)
    };
    // The fast reader takes no `---`, so that line is left out where it changes nothing.
    let second_line = next_line(text, start);
    let first_token = skip_trivia(text, second_line);
    let starts_plainly = text.as_bytes().get(first_token).is_none_or(u8::is_ascii_graphic);
    let has_marker = is_marker(text, start, "---") && starts_plainly && is_plain_trivia(start + 3..first_token);
    let body = if has_marker { second_line } else { start };
    let end_marker = marker_lines(text, body, "\n...").find(|&line| is_marker(text, line, "..."));
    let ignored = end_marker.map(|line| skip_trivia(text, line + 3)).filter(|&next| next < text.len());
    let span = match end_marker {
        // Whether an empty document may end so depends on how it starts, which is for the reader to see.
        Some(line) if is_blank_once_respelled(&text[..line], body) => start..line + 3,
        Some(line) => body..line,
        None if is_plain_trivia(body..text.len()) => return Ok(()),
        None => body..text.len(),
    };
    general_reader::check_characters(&text[span.end..]).map_err(|error| error.shifted(span.end))?;
    // Only the first `---` of a document starts it.
    let start = if text[skip_trivia(text, span.start)..].starts_with("---") { start } else { span.start };
    add(pieces, Piece { span: start..span.end, syntax: Syntax::Yaml, ignored })
}

/// Whether only comments, blanks and byte order marks follow `position`.
fn is_blank_once_respelled(text: &str, mut position: usize) -> bool {
    loop {
        let token = skip_trivia(text, position);
        position = past_byte_order_mark(text, token);
        if position == token {
            return token == text.len();
        }
    }
}

fn is_marker(text: &str, line: usize, marker: &str) -> bool {
    text[line..]
        .strip_prefix(marker)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']) || rest.starts_with(BREAKS))
}

/// The lines of each entry of a top-level `items:` in block style; each reads as a list of one.
///
/// This looks at indentation only. A cut that falls inside a quoted or flow value leaves a part that does not parse,
/// which is how the caller knows to read the document whole. A list with too many items is not cut, so that the limit
/// on values applies to it.
pub fn split_items(text: &str) -> Option<Vec<Range<usize>>> {
    let key = if text.starts_with("items:") { 0 } else { memmem::find(text.as_bytes(), b"\nitems:")? + 1 };
    let first = skip_trivia(text, key + "items:".len());
    let mut line = line_start(text, first);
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
        line = next_line(text, line + spaces);
    }
    starts.push(line);
    Some(starts.windows(2).map(|pair| pair[0]..pair[1]).collect()).filter(|items: &Vec<_>| !items.is_empty())
}
