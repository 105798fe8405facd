//! Finds the spans of a well-formed JSON document. serde_json decodes the scalars.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, IgnoredAny, Visitor};

use super::scalar::within_int64;
use super::tree::{Node, Style};
use super::{Error, Kind, Syntax, Tree};
use crate::limits;

struct Reader<'a> {
    tree: Tree<'a>,
    cursor: usize,
}

/// A string in which half a surrogate pair is U+FFFD, as in Go. serde_json hands such a string over only as bytes.
struct GoString(String);

impl<'de> Deserialize<'de> for GoString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<GoString, D::Error> {
        deserializer.deserialize_bytes(GoString(String::new()))
    }
}

impl Visitor<'_> for GoString {
    type Value = GoString;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(mut self, bytes: &[u8]) -> Result<GoString, E> {
        const STARTS_SURROGATE: u8 = 0xed;
        for chunk in bytes.utf8_chunks() {
            self.0.extend([chunk.valid(), if chunk.invalid() == [STARTS_SURROGATE] { "\u{fffd}" } else { "" }]);
        }
        Ok(self)
    }
}

/// The length of the value that a text starts with. Like Go, this asks for no delimiter after a number or a word.
pub(super) fn first_value(text: &str) -> Result<usize, Error> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    if let [b'0', b'0'..=b'9', ..] = unsigned.as_bytes() {
        return Ok(text.len() - unsigned.len() + 1);
    }
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match (values.next(), values.byte_offset()) {
        (Some(Err(error)), 0) => Err(syntax_error(text, &error)),
        (_, length) => Ok(length),
    }
}

pub(super) fn is_well_formed(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

/// Refuses huge JSON as soon as a value of it passes a limit, since checking the syntax of all of it takes seconds.
pub(super) fn check_limits(text: &str) -> Result<(), Error> {
    const WORTH_A_SCAN: usize = 32 << 20;
    if text.len() < WORTH_A_SCAN {
        return Ok(());
    }
    let (mut start, mut depth, mut commas, mut in_string) = (0, 0usize, 0, false);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'{' | b'[', false) if depth == 0 => (start, depth, commas) = (at, 1, 0),
            (b'{' | b'[', false) => depth += 1,
            (b'}' | b']', false) => depth = depth.saturating_sub(1),
            (b',', false) => commas += 1,
            _ => continue,
        }
        if depth > limits::NESTING + 1 || commas > limits::JSON_VALUES {
            // Flow-style YAML starts with a brace too, and is left to its own reader.
            let is_json = serde_json::from_str::<IgnoredAny>(&text[start..=at]).is_err_and(|error| error.is_eof());
            let error =
                if commas > limits::JSON_VALUES { Tree::too_many(at, Syntax::Json) } else { Tree::too_deep(at) };
            return if is_json { Err(error) } else { Ok(()) };
        }
    }
    Ok(())
}

pub(super) fn read(text: &str) -> Result<Tree<'_>, Error> {
    let mut reader = Reader { tree: Tree::new(text, Syntax::Json), cursor: 0 };
    reader.value(Node::default(), 0)?;
    Ok(reader.tree)
}

fn syntax_error(text: &str, error: &serde_json::Error) -> Error {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::new(line_start + error.column().saturating_sub(1), format!("invalid JSON: {cause}"))
}

impl<'a> Reader<'a> {
    /// Steps to the next key, value or closing bracket, and returns its first byte.
    fn advance(&mut self) -> u8 {
        let rest = &self.tree.text.as_bytes()[self.cursor..];
        let skipped = rest.iter().take_while(|&&byte| byte.is_ascii_whitespace() || byte == b',').count();
        self.cursor += skipped;
        rest.get(skipped).copied().unwrap_or(b'}')
    }

    fn decode<T: Deserialize<'a>>(&self, start: usize) -> Result<T, Error> {
        let token = &self.tree.text[start..self.cursor];
        serde_json::from_str(token).map_err(|error| Error { offset: start, ..syntax_error(token, &error) })
    }

    fn string(&mut self) -> Result<Cow<'a, str>, Error> {
        let (text, start) = (self.tree.text, self.cursor);
        let mut escaped = false;
        self.cursor += 1;
        while let Some(found) = memchr::memchr2(b'"', b'\\', &text.as_bytes()[self.cursor..]) {
            self.cursor += found + 1;
            if text.as_bytes()[self.cursor - 1] == b'"' {
                break;
            }
            escaped = true;
            self.cursor += 1;
        }
        if !escaped {
            return Ok(text[start + 1..self.cursor - 1].into());
        }
        self.decode(start).map(|GoString(string)| string.into())
    }

    fn value(&mut self, mut node: Node<'a>, depth: usize) -> Result<(), Error> {
        let first = self.advance();
        let start = self.cursor;
        node.start = start as u32;
        match first {
            b'{' => return self.collection(Node { kind: Kind::Map, style: Style::Flow, ..node }, depth),
            b'[' => return self.collection(Node { kind: Kind::List, style: Style::Flow, ..node }, depth),
            b'"' => (node.kind, node.style) = (Kind::Text(self.string()?), Style::Quoted),
            _ => {
                let rest = self.tree.text[start..].bytes();
                self.cursor += rest.take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
                node.kind = match first {
                    b'n' => Kind::Null,
                    b't' | b'f' => Kind::Bool(first == b't'),
                    _ => Kind::Number(within_int64(self.decode(start)?)),
                };
            }
        }
        self.tree.push(Node { end: self.cursor as u32, ..node }, depth).map(drop)
    }

    fn collection(&mut self, node: Node<'a>, depth: usize) -> Result<(), Error> {
        let is_map = node.kind == Kind::Map;
        let id = self.tree.push(node, depth)?;
        self.cursor += 1;
        loop {
            let after = self.cursor as u32;
            if matches!(self.advance(), b'}' | b']') {
                break;
            }
            let mark = self.cursor as u32;
            let key = if is_map { self.string()? } else { "".into() };
            let key_end = self.cursor as u32;
            if is_map {
                self.advance();
                self.cursor += 1;
            }
            let head_end = self.cursor as u32;
            self.value(Node { key, parent: id as u32, after, mark, key_end, head_end, ..Node::default() }, depth + 1)?;
        }
        self.cursor += 1;
        self.tree.close(id, self.cursor);
        Ok(())
    }
}
