//! Reads a pattern once, by the rules of Go's `regexp/syntax`, and writes its respelling as it goes.

use super::Refused;
use super::escapes::Escape;
use super::extent::Extent;
use crdfix_release::{Capability, Release, Releases};

/// Go's limit on a count, and on the product of nested counts.
const MOST: usize = 1000;
/// A longer count is spelled as several in a row, up to this many.
const MOST_PARTS: usize = 16;

/// A class without members, in Rust's syntax.
pub(super) const NOTHING: &str = r"\P{Any}";

/// What Go refuses and cannot be respelled.
pub(super) type Scanned<T> = Result<T, String>;

/// What a repetition would apply to.
#[derive(Clone, Copy)]
struct Atom {
    start: usize,
    /// The largest product of counts inside it.
    weight: usize,
    extent: Extent,
}

#[derive(Default)]
struct Group {
    start: usize,
    weight: usize,
    is_lookaround: bool,
    captures: bool,
    /// The alternatives before the last `|`.
    alternatives: Extent,
    /// What follows it, up to the last atom.
    row: Extent,
}

impl Group {
    fn extent(&self) -> Extent {
        let content = self.alternatives.with(self.row.joined()).joined();
        if self.captures { content.captured() } else { content }
    }
}

pub(super) struct Scanner<'a> {
    pub rest: &'a str,
    pub out: String,
    pub target: Releases,
    /// Whether `out` is for Rust's engine instead of Go's.
    pub writes_rust: bool,
    cause: Option<String>,
    is_exact: bool,
    ignores_space: bool,
    groups: Vec<Group>,
    atom: Option<Atom>,
    /// Where the atom ends in `out`, if flags or an empty quotation have followed it. Go repeats it across those.
    atom_end: Option<usize>,
}

/// The position of a character outside every group and class.
pub(super) fn find_unnested(pattern: &str, wanted: char) -> Option<usize> {
    let (mut depth, mut in_class, mut characters) = (0usize, false, pattern.char_indices());
    while let Some((position, character)) = characters.next() {
        match character {
            '\\' => drop(characters.next()),
            ']' => in_class = false,
            _ if in_class => {}
            _ if character == wanted && depth == 0 => return Some(position),
            '[' => in_class = true,
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// The bounds and the length of a leading `{n}`, `{n,}` or `{n,m}`. Any other brace is a literal.
fn count(text: &str) -> Option<(usize, Option<usize>, usize)> {
    let body = text.strip_prefix('{')?;
    let inner = &body[..body.find(|character: char| !character.is_ascii_digit() && character != ',')?];
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && !digits.contains(',') && (digits == "0" || !digits.starts_with('0'));
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let (least, most) = match inner.split_once(',') {
        None => (number(inner)?, number(inner)),
        Some((least, "")) => (number(least)?, None),
        Some((least, most)) => (number(least)?, Some(number(most)?)),
    };
    body[inner.len()..].starts_with('}').then_some((least, most, inner.len() + 2))
}

impl<'a> Scanner<'a> {
    pub fn new(pattern: &'a str, target: Releases) -> Scanner<'a> {
        let (out, groups) = (String::with_capacity(pattern.len()), vec![Group::default()]);
        Scanner {
            rest: pattern,
            out,
            target,
            writes_rust: false,
            cause: None,
            is_exact: true,
            ignores_space: false,
            groups,
            atom: None,
            atom_end: None,
        }
    }

    pub fn run(mut self) -> Result<(), Refused> {
        match (self.scan(), self.cause) {
            (Ok(()), None) => Ok(()),
            (Ok(()), Some(cause)) => Err(Refused { cause, respelled: Some(self.out), is_exact: self.is_exact }),
            (Err(cause), _) => Err(Refused { cause, respelled: None, is_exact: false }),
        }
    }

    /// A pattern that Go takes, in Rust's syntax.
    pub fn in_rust(pattern: &'a str) -> Option<String> {
        let mut scanner = Scanner { writes_rust: true, ..Scanner::new(pattern, Releases::only(Release::NEWEST)) };
        scanner.scan().ok().map(|()| scanner.out)
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Writes another spelling for a construct that Go refuses.
    pub fn respell(&mut self, construct: &str, spelling: &str) {
        self.cause.get_or_insert_with(|| format!("`{construct}`"));
        self.out.push_str(spelling);
    }

    fn widen(&mut self, construct: &str, spelling: &str) {
        self.respell(construct, spelling);
        self.is_exact = false;
    }

    fn scan(&mut self) -> Scanned<()> {
        if self.eat("(?x)") {
            self.respell("(?x)", "");
            self.ignores_space = true;
        }
        while let Some(character) = self.rest.chars().next() {
            let start = self.out.len();
            if matches!(character, '*' | '+' | '?') || count(self.rest).is_some() {
                self.repetition()?;
                continue;
            }
            self.next();
            match character {
                '#' if self.ignores_space => self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest),
                _ if self.ignores_space && character.is_ascii_whitespace() => {}
                '(' => self.open_group()?,
                ')' => self.close_group()?,
                '|' => {
                    self.out.push('|');
                    self.begin_atom(None);
                    let group = self.group();
                    group.alternatives = group.alternatives.with(std::mem::take(&mut group.row).joined());
                }
                '\\' if self.eat("Q") => {
                    let (literal, rest) = self.rest.split_once("\\E").unwrap_or((self.rest, ""));
                    self.atom_end.get_or_insert(start);
                    for character in literal.chars() {
                        self.begin_atom(Some(Atom { start: self.out.len(), weight: 1, extent: Extent::CHARACTER }));
                        self.out.push_str(&super::quote(character.encode_utf8(&mut [0; 4])));
                    }
                    self.rest = rest;
                }
                _ => {
                    let mut is_set = matches!(character, '[' | '.' | '^' | '$');
                    match character {
                        '[' => self.class()?,
                        '\\' => match self.escape(false)? {
                            Escape::Character(code) => self.avoid_surrogates(start, code, code),
                            Escape::Set => is_set = true,
                        },
                        // What follows may be respelled into a count.
                        '{' if self.cause.is_some() || self.writes_rust => self.out.push_str("\\{"),
                        _ => self.out.push(character),
                    }
                    let extent = if is_set { Extent::SET } else { Extent::CHARACTER };
                    self.begin_atom(Some(Atom { start, weight: 1, extent }));
                }
            }
        }
        if self.groups.len() > 1 {
            return Err("a `(` without its `)`".into());
        }
        self.begin_atom(None);
        let extent = self.group().extent();
        extent.excess(self.target).map_or(Ok(()), |excess| Err(excess.into()))
    }

    /// The innermost open group, or the whole pattern.
    fn group(&mut self) -> &mut Group {
        let innermost = self.groups.len() - 1;
        &mut self.groups[innermost]
    }

    /// The atom before it can be repeated no more, and joins its row.
    fn begin_atom(&mut self, atom: Option<Atom>) {
        self.atom_end = None;
        if let Some(finished) = std::mem::replace(&mut self.atom, atom) {
            let group = self.group();
            (group.row, group.weight) = (group.row.with(finished.extent), group.weight.max(finished.weight));
        }
    }

    fn repetition(&mut self) -> Scanned<()> {
        let (least, most, length) = count(self.rest)
            .unwrap_or_else(|| (self.rest.starts_with('+').into(), self.rest.starts_with('?').then_some(1), 1));
        let (operator, rest) = self.rest.split_at(length);
        let atom = self.atom.ok_or_else(|| format!("`{operator}` with nothing to repeat"))?;
        self.rest = rest;
        let lazy = if self.eat("?") { "?" } else { "" };
        let times = most.unwrap_or(least);
        let mut weight = if most == Some(0) { 1 } else { atom.weight.saturating_mul(times.max(1)) };
        if times < least {
            return Err(format!("the count `{operator}`"));
        }
        if let Some(end) = self.atom_end.filter(|_| self.writes_rust && weight <= MOST) {
            let repeated = format!("(?:{}){operator}{lazy}", &self.out[atom.start..end]);
            self.atom_end = Some(atom.start + repeated.len());
            self.out.replace_range(atom.start..end, &repeated);
        } else if weight <= MOST {
            self.out.extend([operator, lazy]);
        } else {
            let part = MOST / atom.weight;
            if times.div_ceil(part) > MOST_PARTS || self.out.len() - atom.start > MOST {
                return Err(format!("the count `{operator}`"));
            }
            let repeated = self.out.split_off(atom.start);
            for done in (0..times).step_by(part) {
                let (least, most) = (least.saturating_sub(done).min(part), (times - done).min(part));
                self.respell(operator, &format!("{repeated}{{{least},{most}}}"));
            }
            self.out.extend(most.is_none().then(|| format!("{repeated}*")));
            weight = part * atom.weight;
        }
        if lazy.is_empty() && self.eat("+") {
            self.widen(&format!("{operator}+"), "");
        }
        if self.rest.starts_with(['*', '+', '?']) || count(self.rest).is_some() {
            return Err(format!("a repetition of `{operator}`"));
        }
        self.atom = Some(Atom { weight, extent: atom.extent.repeated(least, most), ..atom });
        Ok(())
    }

    fn open_group(&mut self) -> Scanned<()> {
        let mut group = Group { start: self.out.len(), weight: 1, ..Group::default() };
        if let Some(opener) = ["?=", "?!", "?<=", "?<!"].into_iter().find(|opener| self.eat(opener)) {
            self.widen(&format!("({opener}"), "(?:");
            group.is_lookaround = true;
        } else if self.eat("?>") {
            self.widen("(?>", "(?:");
        } else if self.eat("?#") {
            self.rest = self.rest.split_once(')').ok_or("a `(` without its `)`")?.1;
            self.respell("(?#", "");
            return Ok(());
        } else if let Some(opener) = ["?P<", "?<"].into_iter().find(|opener| self.eat(opener)) {
            let is_name = |(name, _): &(&str, &str)| {
                !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            };
            let (name, rest) = self.rest.split_once('>').filter(is_name).ok_or("the name of a group")?;
            if opener == "?<" && !self.target.all(Capability::AngleNamedGroups) {
                self.respell("(?<", "");
            }
            // Rust refuses a name that comes twice, or starts with a digit.
            self.out.extend(if self.writes_rust { ["(", "", ""] } else { ["(?P<", name, ">"] });
            group.captures = true;
            self.rest = rest;
        } else if self.eat("?") {
            let flags = &self.rest[..self.rest.find([':', ')']).ok_or("a `(` without its `)`")?];
            let (on, off) = flags.split_once('-').unwrap_or((flags, "i"));
            if off.is_empty() || !on.chars().chain(off.chars()).all(|flag| "imsU".contains(flag)) {
                return Err(format!("`(?{}`", flags.chars().take(8).collect::<String>()));
            }
            let (opener, rest) = self.rest.split_at(flags.len() + 1);
            if !self.writes_rust {
                self.out.extend(["(?", opener]);
            } else if opener != ")" {
                // Rust refuses a flag that comes twice.
                let off = flags.split_once('-').map_or("", |(_, off)| off);
                self.out.push_str("(?");
                self.out.extend("imsU".chars().filter(|&flag| on.contains(flag) && !off.contains(flag)));
                self.out.extend(
                    "-imsU".chars().filter(|&flag| flags.contains(flag) && (flag == '-' || off.contains(flag))),
                );
                self.out.push_str(&opener[flags.len()..]);
            }
            self.rest = rest;
            if opener.ends_with(')') {
                self.atom_end.get_or_insert(group.start);
                return Ok(());
            }
        } else {
            self.out.push('(');
            group.captures = true;
        }
        self.begin_atom(None);
        self.groups.push(group);
        Ok(())
    }

    fn close_group(&mut self) -> Scanned<()> {
        self.begin_atom(None);
        let mut group = self.groups.pop().filter(|_| !self.groups.is_empty()).ok_or("a `)` without its `(`")?;
        if group.is_lookaround {
            self.out.truncate(group.start + "(?:".len());
            group = Group { start: group.start, weight: 1, ..Group::default() };
        }
        self.out.push(')');
        self.atom = Some(Atom { start: group.start, weight: group.weight, extent: group.extent() });
        Ok(())
    }

    fn class(&mut self) -> Scanned<()> {
        // To Go, a `]` that comes first is a member. To ECMAScript, `[^]` is any character.
        if self.rest.starts_with("^]") && !self.rest[2..].contains(']') {
            self.eat("^]");
            self.respell("[^]", r"[\s\S]");
            return Ok(());
        }
        let opener = if self.eat("^") { "[^" } else { "[" };
        self.out.push_str(opener);
        let mut is_first = true;
        while std::mem::take(&mut is_first) || !self.eat("]") {
            let start = self.out.len();
            let Escape::Character(low) = self.class_member()? else { continue };
            if !self.rest.starts_with('-') || self.rest.starts_with("-]") {
                self.avoid_surrogates(start, low, low);
                continue;
            }
            self.next();
            let dash = self.out.len();
            self.out.push('-');
            let high = if self.eat("[") { self.literal_member('[') } else { self.class_member()? };
            match high {
                Escape::Character(high) if high < low => return Err("a range that runs backwards".into()),
                Escape::Character(high) => self.avoid_surrogates(start, low, high),
                Escape::Set => {
                    self.out.insert(dash, '\\');
                    self.respell("-\\", "");
                }
            }
        }
        self.out.push(']');
        Ok(())
    }

    /// Rust has no name for them, and no text holds one. The range has just been written, from `start` on.
    fn avoid_surrogates(&mut self, start: usize, low: u32, high: u32) {
        let is_surrogate = |code| char::from_u32(code).is_none();
        if self.writes_rust && (is_surrogate(low) || is_surrogate(high)) {
            let (low, high) =
                (if is_surrogate(low) { 0xe000 } else { low }, if is_surrogate(high) { 0xd7ff } else { high });
            let range = if low <= high { &format!(r"\x{{{low:X}}}-\x{{{high:X}}}") } else { NOTHING };
            self.out.replace_range(start.., range);
        }
    }

    fn class_member(&mut self) -> Scanned<Escape> {
        const POSIX: &str = "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
        if let Some((name, rest)) = self.rest.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) {
            if !POSIX.split(' ').any(|known| known == name.strip_prefix('^').unwrap_or(name)) {
                return Err("an unknown `[:name:]`".into());
            }
            self.out.extend(["[:", name, ":]"]);
            self.rest = rest;
            return Ok(Escape::Set);
        }
        match self.next().ok_or("a `[` without its `]`")? {
            '\\' => self.escape(true),
            character => Ok(self.literal_member(character)),
        }
    }

    /// In Rust, classes nest, and `&&`, `--` and `~~` are operators.
    fn literal_member(&mut self, character: char) -> Escape {
        if self.writes_rust && regex_syntax::is_meta_character(character) {
            self.out.push('\\');
        }
        self.out.push(character);
        Escape::Character(character.into())
    }
}
