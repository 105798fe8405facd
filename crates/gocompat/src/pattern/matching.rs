//! Runs a pattern that Go takes.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::OnceLock;

use regex_automata::meta::{self, Regex};
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};

use super::scanner::Scanner;

/// Bytes of automaton past which a pattern is not run.
const LARGEST_AUTOMATON: usize = 64 << 20;
/// Bytes of the states that each thread keeps of one pattern.
const CACHE_BYTES: usize = 256 << 10;
/// Go's limit on nesting, with room for the groups and classes of a respelling.
const NESTING: u32 = 2500;

/// A pattern that Go takes, compiled when it first meets a text.
pub struct Matcher {
    pub pattern: String,
    /// For ASCII alone. A class of letters takes one state there, and hundreds in UTF-8.
    for_ascii: OnceLock<Option<Automaton>>,
    for_unicode: OnceLock<Option<Automaton>>,
}

#[derive(Clone)]
pub struct Automaton {
    regex: Regex,
    /// The most steps that one byte of text can take.
    pub width: usize,
    pub bytes: usize,
}

impl PartialEq for Matcher {
    fn eq(&self, other: &Matcher) -> bool {
        self.pattern == other.pattern
    }
}

impl Matcher {
    pub fn new(pattern: &str) -> Matcher {
        Matcher { pattern: pattern.to_owned(), for_ascii: OnceLock::new(), for_unicode: OnceLock::new() }
    }

    /// `None` if the pattern is malformed, or too large to run.
    pub fn automaton_for(&self, text: &str) -> Option<Cow<'_, Automaton>> {
        let (slot, last) = if text.is_ascii() { (&self.for_ascii, '\x7f') } else { (&self.for_unicode, char::MAX) };
        let shared = slot
            .get_or_init(|| Automaton::new(&self.pattern, &ClassUnicode::new([ClassUnicodeRange::new('\0', last)])));
        // A class of letters that is repeated thousands of times fits once it is cut to the letters of this text.
        let own = || {
            let letters =
                BTreeSet::from_iter(text.chars()).into_iter().map(|letter| ClassUnicodeRange::new(letter, letter));
            Automaton::new(&self.pattern, &ClassUnicode::new(letters))
        };
        shared.as_ref().map(Cow::Borrowed).or_else(|| own().map(Cow::Owned))
    }
}

impl Automaton {
    fn new(pattern: &str, alphabet: &ClassUnicode) -> Option<Automaton> {
        let syntax = simplified(syntax_of(pattern)?, alphabet);
        let config = meta::Config::new()
            .nfa_size_limit(Some(LARGEST_AUTOMATON))
            .hybrid_cache_capacity(CACHE_BYTES)
            .auto_prefilter(false)
            .onepass(false)
            .dfa(false);
        let regex = Regex::builder().configure(config).build_from_hir(&syntax).ok()?;
        Some(Automaton { width: width(&syntax), bytes: regex.memory_usage(), regex })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }

    /// Each match that overlaps no earlier one.
    pub fn find_all(&self, text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.regex.find_iter(text).map(|found| found.range())
    }
}

pub(super) fn syntax_of(pattern: &str) -> Option<Hir> {
    regex_syntax::ParserBuilder::new().nest_limit(NESTING).build().parse(&Scanner::in_rust(pattern)?).ok()
}

/// Without captures, and without the members of classes that lie outside the alphabet.
pub(super) fn simplified(syntax: Hir, alphabet: &ClassUnicode) -> Hir {
    let each = |parts: Vec<Hir>| parts.into_iter().map(|part| simplified(part, alphabet)).collect();
    match syntax.into_kind() {
        HirKind::Class(Class::Unicode(mut class)) => {
            class.intersect(alphabet);
            Hir::class(Class::Unicode(class))
        }
        HirKind::Class(class) => Hir::class(class),
        HirKind::Capture(capture) => simplified(*capture.sub, alphabet),
        HirKind::Repetition(repetition) => {
            Hir::repetition(Repetition { sub: Box::new(simplified(*repetition.sub, alphabet)), ..repetition })
        }
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Look(look) => Hir::look(look),
        HirKind::Empty => Hir::empty(),
    }
}

fn width(syntax: &Hir) -> usize {
    match syntax.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Repetition(Repetition { min, max, sub, .. }) => {
            width(sub).saturating_mul(max.unwrap_or(min + 1) as usize)
        }
        other => other.subs().iter().map(width).fold(1, usize::saturating_add),
    }
}

#[cfg(test)]
mod tests {
    use super::Matcher;

    #[test]
    fn answers_as_go_does() {
        for (pattern, text, expected) in [
            (r"^\w+$", "a_1", true),
            (r"^\w+$", "é", false),
            (r"^[^\W\d]$", "a", true),
            (r"^\d$", "٣", false),
            (r"^[\s]$", "\u{b}", false),
            (r"^\S$", "\u{a0}", true),
            (r"a\b", "aé", true),
            ("(?i)^é$", "É", true),
            ("^.$", "é", true),
            ("^[^/]{2}$", "ab", true),
            ("^[^/]{2}$", "é", false),
            (r"^[a\x{e0}-\x{ff}]$", "a", true),
            ("(?i)^k$", "K", true),
            (r"^a{2}(?i)*\Q\E?b$", "aaaaB", true),
            ("a$", "a\n", false),
            ("^[[a]]$", "[]", true),
            ("[a&&b]", "&", true),
            (r"^[+--]\<a{,2}$", ",<a{,2}", true),
            (r"\p{Greek}\P{^Lu}", "αA", true),
            (r"(?P<1>\101)\Q.\E", "A.", true),
            (r"\x{D800}|[\x{DC00}-\x{DFFF}]", "é", false),
            (r"^[a-\x{D800}\x{DFFF}-\x{E001}]+$", "é\u{e000}", true),
            (r"^[\p{L}\p{N}]{1,1000}$", "é1", true),
            (r"^(\pL|){1000}(\pL|){1000}(\pL|){1000}$", "éa", true),
        ] {
            let matcher = Matcher::new(pattern);
            assert_eq!(
                matcher.automaton_for(text).map(|it| it.is_match(text)),
                Some(expected),
                "{pattern} on {text:?}"
            );
        }
    }
}
