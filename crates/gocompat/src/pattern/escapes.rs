//! What follows a backslash.

use super::class_names::{self, NamedClass};
use super::scanner::{NOTHING, Scanned, Scanner};

pub(super) enum Escape {
    Character(u32),
    /// A class or an assertion: nothing that can end a range.
    Set,
}

impl Scanner<'_> {
    /// Reads `{HEX}`, or exactly `width` hexadecimal digits.
    fn hexadecimal(&mut self, width: usize) -> Option<u32> {
        let braced = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (digits, rest) = braced.or_else(|| self.rest.split_at_checked(width))?;
        self.rest = rest;
        u32::from_str_radix(digits, 16).ok().filter(|&code| code <= 0x10ffff && !digits.starts_with('+'))
    }

    fn utf16(&mut self) -> Option<u32> {
        let code = self.hexadecimal(4)?;
        if !(0xd800..0xdc00).contains(&code) || !self.eat("\\u") {
            return Some(code);
        }
        let units = [code as u16, u16::try_from(self.hexadecimal(4)?).ok()?];
        char::decode_utf16(units).next()?.ok().map(u32::from)
    }

    /// Reads an escape whose backslash is gone.
    pub fn escape(&mut self, in_class: bool) -> Scanned<Escape> {
        let written = self.rest;
        let letter = self.next().ok_or("a `\\` at the end")?;
        let construct = format!("\\{letter}");
        let refused = || format!("`{construct}`");
        let is_octal = |rest: &str| rest.starts_with(|digit: char| digit.is_digit(8));
        let taken = match letter {
            'd' | 'D' | 's' | 'S' | 'w' | 'W' => Some(Escape::Set),
            'A' | 'b' | 'B' | 'z' if !in_class => Some(Escape::Set),
            'a' | 't' | 'n' | 'v' | 'f' | 'r' => {
                "a_tnvfr".find(letter).map(|index| Escape::Character(7 + index as u32))
            }
            'x' => Some(Escape::Character(self.hexadecimal(2).ok_or_else(refused)?)),
            // A single digit other than 0 is a back-reference.
            '0'..='7' if letter == '0' || is_octal(self.rest) => {
                let length = written.bytes().take(3).take_while(|digit| (b'0'..=b'7').contains(digit)).count();
                self.rest = &written[length..];
                u32::from_str_radix(&written[..length], 8).ok().map(Escape::Character)
            }
            'p' | 'P' => return self.unicode_class(&construct, in_class),
            _ if letter.is_ascii() && !letter.is_ascii_alphanumeric() => Some(Escape::Character(letter.into())),
            _ => None,
        };
        if let Some(escape) = taken {
            match escape {
                _ if !self.writes_rust => self.out.extend(["\\", &written[..written.len() - self.rest.len()]]),
                Escape::Character(code) => self.out.push_str(&format!(r"\x{{{code:X}}}")),
                Escape::Set => self.out.push_str(set_in_rust(letter)),
            }
            return Ok(escape);
        }
        let code = match letter {
            'Z' if !in_class => return self.respell_set(&construct, r"\z"),
            'h' => return self.respell_set(&construct, if in_class { r"\t\p{Zs}" } else { r"[\t\p{Zs}]" }),
            'u' => self.utf16(),
            'e' => Some(0x1b),
            'b' => Some(0x08),
            'c' => self.next().filter(char::is_ascii_alphabetic).map(|control| u32::from(control) % 32),
            _ => Some(letter.into()).filter(|_| !letter.is_ascii()),
        };
        let code = code.ok_or_else(refused)?;
        self.respell(&construct, &format!("\\x{{{code:X}}}"));
        Ok(Escape::Character(code))
    }

    fn respell_set(&mut self, construct: &str, spelling: &str) -> Scanned<Escape> {
        self.respell(construct, spelling);
        Ok(Escape::Set)
    }

    fn unicode_class(&mut self, escape: &str, in_class: bool) -> Scanned<Escape> {
        let braced = self.rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (name, rest) = braced.or_else(|| self.rest.split_at_checked(1)).ok_or_else(|| format!("`{escape}`"))?;
        self.rest = rest;
        let (caret, bare) = name.strip_prefix('^').map_or(("", name), |bare| ("^", bare));
        let construct = format!("{escape}{{{name}}}");
        let is_negated = (escape == "\\P") == caret.is_empty();
        let sign = if is_negated { 'P' } else { 'p' };
        let spelling = match (NamedClass::find(bare, self.target), class_names::posix(bare)) {
            (Some(NamedClass { name: "Cs", .. }), _) if self.writes_rust => {
                if is_negated { r"\p{Any}" } else { NOTHING }.into()
            }
            (Some(class), _) if self.writes_rust => format!(r"\{sign}{{{}}}", class.name),
            (Some(class), _) if class.is_taken_as_written => {
                self.out.push_str(&construct);
                return Ok(Escape::Set);
            }
            (_, Some(posix)) => {
                let class = format!("[:{}{posix}:]", if is_negated { "^" } else { "" });
                if in_class { class } else { format!("[{class}]") }
            }
            (Some(class), _) if class.is_known => format!("{escape}{{{caret}{}}}", class.name),
            (class, _) => class
                .and_then(|class| class.spelled_out(is_negated, in_class))
                .ok_or_else(|| format!("`{construct}`"))?,
        };
        self.respell_set(&construct, &spelling)
    }
}

/// In Go these are about ASCII, and in Rust about all of Unicode.
fn set_in_rust(letter: char) -> &'static str {
    match letter {
        'd' => "[0-9]",
        'D' => "[^0-9]",
        's' => r"[\t\n\f\r ]",
        'S' => r"[^\t\n\f\r ]",
        'w' => "[0-9A-Za-z_]",
        'W' => "[^0-9A-Za-z_]",
        'b' => r"(?-u:\b)",
        'B' => r"(?-u:\B)",
        'A' => r"\A",
        _ => r"\z",
    }
}
