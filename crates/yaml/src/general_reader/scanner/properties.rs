//! Anchors and tags. No directive reaches Kubernetes' parser, so tags have only the handles `!` and `!!`.

use super::{Error, Head, Scanner, invalid};
use crate::scalar::CORE_TAGS;

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-')
}

/// Decodes `%` escapes, which must spell whole characters of UTF-8.
fn unescape(uri: &str) -> Option<String> {
    let mut parts = uri.split('%');
    let (mut bytes, mut missing) = (parts.next()?.as_bytes().to_vec(), 0);
    for part in parts {
        let (digits, rest) = part.split_at_checked(2).filter(|(digits, _)| !digits.starts_with('+'))?;
        let byte = u8::from_str_radix(digits, 16).ok()?;
        missing = match (missing, byte.leading_ones()) {
            (0, 0) => 0,
            (0, length @ 2..=4) => length - 1,
            (1.., 1) => missing - 1,
            _ => return None,
        };
        if missing > 0 && !rest.is_empty() {
            return None;
        }
        bytes.extend([byte].iter().chain(rest.as_bytes()));
    }
    (missing == 0).then(|| String::from_utf8_lossy(&bytes).into_owned())
}

/// The full name of a tag that is written as this word.
fn full_tag(word: &str) -> Option<String> {
    let (prefix, uri) = match (word.strip_prefix("!<"), word.strip_prefix("!!")) {
        (Some(verbatim), _) => ("", verbatim.strip_suffix('>')?),
        (_, Some(core)) => (CORE_TAGS, core),
        _ if word[1..].trim_start_matches(is_name_character).starts_with('!') => return None,
        _ => ("", word),
    };
    let is_allowed = |character| is_name_character(character) || ";/?:@&=+$,.!~*'()[]%".contains(character);
    (!uri.is_empty() && uri.chars().all(is_allowed)).then(|| unescape(uri))?.map(|uri| prefix.to_owned() + &uri)
}

impl<'a> Scanner<'a> {
    /// Steps over an anchor or a tag if the node has none yet, and says whether it did.
    pub(super) fn property(&mut self, head: &mut Head<'a>) -> Result<bool, Error> {
        let start = self.at.position;
        match self.byte() {
            b'&' if head.anchor.is_none() => head.anchor = Some(start..start + 1 + self.name()?.len()),
            b'!' if head.tag.is_none() => {
                let end = (start..).find(|&position| self.ends_word(position)).unwrap_or(start);
                let problem = "kubectl does not take this tag; put a space after it, or quote it if it is text";
                head.tag = Some(full_tag(&self.text[start..end]).ok_or_else(|| invalid(start, problem))?);
                self.pass(end);
            }
            _ => return Ok(false),
        }
        head.start = self.at.token_end;
        Ok(true)
    }

    /// Steps over `&name` or `*name`.
    pub(super) fn name(&mut self) -> Result<&'a str, Error> {
        let start = self.at.position + 1;
        let end = self.text.len() - self.text[start..].trim_start_matches(is_name_character).len();
        if end == start || !(self.ends_word(end) || b"?:,]}%@`".contains(&self.byte_at(end))) {
            let problem = "kubectl takes only A to Z, digits, `-` and `_` in the name of an anchor; \
                           rename it, or quote it if it is text";
            return Err(invalid(start - 1, problem));
        }
        self.pass(end);
        Ok(&self.text[start..end])
    }
}
