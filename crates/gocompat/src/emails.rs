//! The format `email`: one mailbox of RFC 5322 as Go reads it, with a display name, comments or a group around it.

use std::net::IpAddr;

use crate::certificates::decode_base64;

pub fn is_email(text: &str) -> bool {
    let mut reader = Reader { rest: text };
    reader.mailboxes(true) == Some(1) && reader.comments().is_some() && reader.rest.is_empty()
}

fn is_visible(character: char) -> bool {
    character.is_ascii_graphic() || !character.is_ascii()
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

/// For a well-formed encoded word such as `=?utf-8?q?a?=`, whether Go knows its character set.
fn knows_encoding(word: &str) -> Option<bool> {
    let inner = word.strip_prefix("=?")?.strip_suffix("?=")?;
    let [charset, encoding, text] = inner.split('?').collect::<Vec<_>>()[..] else { return None };
    let is_escape =
        |rest: &str| rest.get(..2).is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let is_sound = match encoding {
        "b" | "B" => decode_base64(text).is_some(),
        "q" | "Q" => text.is_ascii() && text.split('=').skip(1).all(is_escape),
        _ => false,
    };
    let is_known = ["utf-8", "iso-8859-1", "us-ascii"].iter().any(|known| charset.eq_ignore_ascii_case(known));
    (is_sound && !charset.is_empty()).then_some(is_known)
}

/// Each method takes what it is named after from the start of the text.
#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn mark(&mut self, mark: char) -> Option<()> {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest)
    }

    fn blanks(&mut self) -> &mut Self {
        self.rest = self.rest.trim_start_matches(is_blank);
        self
    }

    /// Returns how many there are.
    fn mailboxes(&mut self, may_be_group: bool) -> Option<usize> {
        let mut attempt = *self;
        if attempt.address().is_some() {
            *self = attempt;
            let name = if self.blanks().mark('(').is_some() { self.rest_of_comment()? } else { "" };
            return name.split(is_blank).all(|word| knows_encoding(word) != Some(false)).then_some(1);
        }
        if !self.blanks().rest.starts_with('<') {
            self.display_name()?;
        }
        if may_be_group && self.blanks().mark(':').is_some() {
            return self.rest_of_group();
        }
        self.blanks().mark('<')?;
        self.address()?;
        self.mark('>').map(|()| 1)
    }

    fn rest_of_group(&mut self) -> Option<usize> {
        let mut count = 0;
        loop {
            count += self.mailboxes(false)?;
            self.comments()?;
            if self.mark(';').is_some() {
                return Some(count);
            }
            self.mark(',')?;
        }
    }

    fn address(&mut self) -> Option<()> {
        match self.blanks().rest.starts_with('"') {
            true => self.quoted().filter(|text| !text.is_empty()).map(drop)?,
            false => self.dotted_words()?,
        }
        self.mark('@')?;
        if self.blanks().mark('[').is_none() {
            return self.dotted_words();
        }
        let (literal, rest) = self.rest.split_once(']')?;
        self.rest = rest;
        literal.parse::<IpAddr>().ok().map(drop)
    }

    /// It ends before the first thing that is no word, and needs one word at least.
    fn display_name(&mut self) -> Option<()> {
        let (mut has_plain_word, mut has_word) = (false, false);
        loop {
            if has_plain_word {
                self.comments()?;
            }
            let encoding = match self.blanks().rest.starts_with('"') {
                true => self.quoted().map(|_| None),
                false => self.atom().map(knows_encoding),
            };
            match encoding {
                None | Some(Some(false)) => return has_word.then_some(()),
                Some(encoding) => (has_plain_word, has_word) = (has_plain_word || encoding.is_none(), true),
            }
        }
    }

    fn atom(&mut self) -> Option<&'a str> {
        let rest =
            self.rest.trim_start_matches(|character| is_visible(character) && !"()<>[]:;@\\,\"".contains(character));
        let atom = &self.rest[..self.rest.len() - rest.len()];
        self.rest = rest;
        Some(atom).filter(|atom| !atom.is_empty())
    }

    fn dotted_words(&mut self) -> Option<()> {
        self.atom()?.split('.').all(|word| !word.is_empty()).then_some(())
    }

    fn quoted(&mut self) -> Option<&'a str> {
        let inside = self.rest.strip_prefix('"')?;
        let mut characters = inside.char_indices();
        loop {
            let character = match characters.next()? {
                (end, '"') => {
                    self.rest = &inside[end + 1..];
                    return Some(&inside[..end]);
                }
                (_, '\\') => characters.next()?.1,
                (_, character) => character,
            };
            (is_visible(character) || is_blank(character)).then_some(())?;
        }
    }

    /// Any number of them, with the blanks around.
    fn comments(&mut self) -> Option<()> {
        while self.blanks().mark('(').is_some() {
            self.rest_of_comment()?;
        }
        Some(())
    }

    fn rest_of_comment(&mut self) -> Option<&'a str> {
        let (inside, mut depth) = (self.rest, 1);
        let mut characters = inside.char_indices();
        loop {
            match characters.next()? {
                (_, '\\') => drop(characters.next()),
                (_, '(') => depth += 1,
                (end, ')') if depth == 1 => {
                    self.rest = &inside[end + 1..];
                    return Some(&inside[..end]);
                }
                (_, ')') => depth -= 1,
                _ => {}
            }
        }
    }
}
