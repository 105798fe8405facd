//! Cuts an expression into tokens, each as long as it can be.

use crate::Flaw;
use crate::ast::{Form, Spelling};

const LONG_SYMBOLS: [&str; 6] = ["==", "!=", "<=", ">=", "&&", "||"];
const SHORT_SYMBOLS: &[u8] = b"<>[]{}().,-!?:+*/%";

pub(super) struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Punctuation, or one of `in`, `true`, `false` and `null`.
    Symbol,
    Word,
    /// A field name in backticks.
    QuotedWord,
    Int,
    Uint,
    Double,
    /// A string or bytes, with its prefix and quotes.
    Text,
    End,
}

/// The last token is always the end.
pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>, Flaw> {
    let (mut tokens, mut offset) = (Vec::with_capacity(source.len() / 3 + 1), 0);
    while let Some(character) = source[offset..].chars().next() {
        let rest = &source[offset..];
        if matches!(character, ' ' | '\t' | '\n' | '\r' | '\u{c}') {
            offset += 1;
        } else if rest.starts_with("//") {
            offset += rest.find('\n').unwrap_or(rest.len());
        } else {
            let (kind, length) = token(rest, character).map_err(|message| Flaw::at(offset, message))?;
            tokens.push(Token { kind, text: &rest[..length], offset });
            offset += length;
        }
    }
    tokens.push(Token { kind: Kind::End, text: "", offset });
    Ok(tokens)
}

/// The end of the run of such bytes that starts at `from`.
fn run(text: &str, from: usize, belongs: impl Fn(&u8) -> bool) -> usize {
    from + text.bytes().skip(from).take_while(belongs).count()
}

fn token(rest: &str, first: char) -> Result<(Kind, usize), String> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    if let Some(literal) = Literal::starting(rest) {
        return Ok((Kind::Text, literal.length().ok_or("syntax error: a string is not closed")?));
    }
    Ok(match rest.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(rest),
        [byte, ..] if is_in_word(byte) => {
            let length = run(rest, 0, is_in_word);
            (
                if matches!(&rest[..length], "in" | "true" | "false" | "null") { Kind::Symbol } else { Kind::Word },
                length,
            )
        }
        [b'`', ..] => match run(rest, 1, |byte| is_in_word(byte) || b".-/ ".contains(byte)) {
            end @ 2.. if rest[end..].starts_with('`') => (Kind::QuotedWord, end + 1),
            _ => return Err("syntax error: a backtick quotes no name".into()),
        },
        _ if LONG_SYMBOLS.iter().any(|symbol| rest.starts_with(symbol)) => (Kind::Symbol, 2),
        [byte, ..] if SHORT_SYMBOLS.contains(byte) => (Kind::Symbol, 1),
        _ => return Err(format!("syntax error: unexpected character {first:?}")),
    })
}

fn number(rest: &str) -> (Kind, usize) {
    let digits = |from| run(rest, from, u8::is_ascii_digit);
    let whole = |end: usize| if rest[end..].starts_with(['u', 'U']) { (Kind::Uint, end + 1) } else { (Kind::Int, end) };
    if matches!(rest.as_bytes(), [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        return whole(run(rest, 2, u8::is_ascii_hexdigit));
    }
    let whole_end = digits(0);
    let fraction_end = match rest.as_bytes()[whole_end..] {
        [b'.', b'0'..=b'9', ..] => digits(whole_end + 1),
        _ => whole_end,
    };
    match rest.as_bytes()[fraction_end..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            (Kind::Double, digits(fraction_end + 2))
        }
        _ if fraction_end > whole_end => (Kind::Double, fraction_end),
        _ => whole(whole_end),
    }
}

/// A literal of text, from its first character on.
pub(super) struct Literal<'t> {
    is_bytes: bool,
    is_raw: bool,
    quotes: &'t str,
    /// All that follows the opening quotes.
    rest: &'t str,
}

impl<'t> Literal<'t> {
    pub fn starting(text: &'t str) -> Option<Literal<'t>> {
        let past_bytes = text.strip_prefix(['b', 'B']).unwrap_or(text);
        let quoted = past_bytes.strip_prefix(['r', 'R']).unwrap_or(past_bytes);
        let width = match quoted.as_bytes() {
            [b'\'', b'\'', b'\'', ..] | [b'"', b'"', b'"', ..] => 3,
            [b'\'' | b'"', ..] => 1,
            _ => return None,
        };
        let (quotes, rest) = quoted.split_at(width);
        Some(Literal { is_bytes: past_bytes.len() < text.len(), is_raw: quoted.len() < past_bytes.len(), quotes, rest })
    }

    fn length(&self) -> Option<usize> {
        let (rest, mut end) = (self.rest.as_bytes(), 0);
        while !rest.get(end..)?.starts_with(self.quotes.as_bytes()) {
            end += match rest.get(end)? {
                b'\n' | b'\r' if self.quotes.len() == 1 => return None,
                b'\\' if !self.is_raw => 2,
                _ => 1,
            };
        }
        Some(usize::from(self.is_bytes) + usize::from(self.is_raw) + 2 * self.quotes.len() + end)
    }

    /// The value of a literal that is a whole token; `None` if it has a bad escape.
    pub fn value(&self) -> Option<(Form, Option<Spelling>)> {
        let (mut rest, mut spelling) = (self.rest.strip_suffix(self.quotes)?, None);
        let mut bytes = Vec::with_capacity(rest.len());
        while let Some(special) = rest.find(|found| found == '\r' || (found == '\\' && !self.is_raw)) {
            bytes.extend(rest[..special].bytes());
            let (code, length) = match rest.as_bytes()[special..] {
                [b'\r', b'\n', ..] => (u32::from(b'\n'), 2),
                [b'\r', ..] => (u32::from(b'\n'), 1),
                [_, b'u' | b'U', ..] if self.is_bytes => return None,
                _ => escape(&rest[special..])?,
            };
            rest = &rest[special + length..];
            let character = match char::from_u32(code) {
                Some(character) => character,
                // Go reads the last of these as negative, so that they pass a test for being too large.
                None if matches!(code, 0xd800..0xe000 | 0x8000_0000..) => {
                    spelling = Some(Spelling::NoCharacter);
                    char::REPLACEMENT_CHARACTER
                }
                None => return None,
            };
            if self.is_bytes {
                bytes.push(code as u8);
            } else {
                bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
            }
        }
        bytes.extend(rest.bytes());
        Some((if self.is_bytes { Form::Bytes(bytes) } else { Form::String(String::from_utf8(bytes).ok()?) }, spelling))
    }
}

/// The code and the length of the escape that a text starts with.
fn escape(text: &str) -> Option<(u32, usize)> {
    let digits = |from: usize, to: usize, radix| {
        let mut digits = text.get(from..to)?.chars();
        Some((digits.try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?))?, to))
    };
    let byte = match *text.as_bytes().get(1)? {
        b'x' | b'X' => return digits(2, 4, 16),
        b'u' => return digits(2, 6, 16),
        b'U' => return digits(2, 10, 16),
        b'0'..=b'3' => return digits(1, 4, 8),
        b'a' => 0x07,
        b'b' => 0x08,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'v' => 0x0b,
        itself @ (b'\\' | b'\'' | b'"' | b'`' | b'?') => itself,
        _ => return None,
    };
    Some((u32::from(byte), 2))
}
