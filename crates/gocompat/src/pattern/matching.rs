//! Runs a pattern that Go takes.

use std::sync::OnceLock;

use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_syntax::ast;
use regex_syntax::hir::translate::TranslatorBuilder;

use super::scanner::Scanner;

/// Bytes of automaton past which a pattern is not run.
const LARGEST_AUTOMATON: usize = 10 << 20;

/// A pattern that Go takes, compiled when it first meets a text.
pub struct Matcher {
    /// In Rust's syntax.
    pattern: Option<String>,
    /// For ASCII alone. A class takes one state there, and about ten in UTF-8.
    on_bytes: OnceLock<Option<PikeVM>>,
    on_characters: OnceLock<Option<PikeVM>>,
}

impl Matcher {
    pub fn new(pattern: &str) -> Matcher {
        Matcher { pattern: Scanner::in_rust(pattern), on_bytes: OnceLock::new(), on_characters: OnceLock::new() }
    }

    /// Whether the pattern matches the text; `None` if that cannot be told here.
    pub fn matches(&self, text: &str) -> Option<bool> {
        let pattern = self.pattern.as_deref()?;
        // A pattern that names anything past ASCII does not compile for bytes.
        let on_bytes =
            text.is_ascii().then(|| self.on_bytes.get_or_init(|| compile(pattern, false)).as_ref()).flatten();
        let engine = on_bytes.or_else(|| self.on_characters.get_or_init(|| compile(pattern, true)).as_ref())?;
        Some(engine.is_match(&mut engine.create_cache(), text))
    }
}

fn compile(pattern: &str, knows_unicode: bool) -> Option<PikeVM> {
    let mut translator = TranslatorBuilder::new().unicode(knows_unicode).utf8(knows_unicode).build();
    let syntax = translator.translate(pattern, &ast::parse::Parser::new().parse(pattern).ok()?).ok()?;
    let config = thompson::Config::new()
        .utf8(knows_unicode)
        .which_captures(thompson::WhichCaptures::None)
        .nfa_size_limit(Some(LARGEST_AUTOMATON));
    PikeVM::new_from_nfa(thompson::Compiler::new().configure(config).build_from_hir(&syntax).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::Matcher;

    #[test]
    fn answers_as_go_does_or_not_at_all() {
        for (pattern, text, expected) in [
            (r"^\w+$", "a_1", Some(true)),
            (r"^\w+$", "é", Some(false)),
            (r"^[^\W\d]$", "a", Some(true)),
            (r"^\d$", "٣", Some(false)),
            (r"^[\s]$", "\u{b}", Some(false)),
            (r"^\S$", "\u{a0}", Some(true)),
            (r"a\b", "aé", Some(true)),
            ("(?i)^é$", "É", Some(true)),
            ("^.$", "é", Some(true)),
            ("^[^/]{2}$", "ab", Some(true)),
            ("^[^/]{2}$", "é", Some(false)),
            (r"^[a\x{e0}-\x{ff}]$", "a", Some(true)),
            ("(?i)^k$", "K", Some(true)),
            ("a$", "a\n", Some(false)),
            ("^[[a]]$", "[]", Some(true)),
            ("[a&&b]", "&", Some(true)),
            (r"^[+--]\<a{,2}$", ",<a{,2}", Some(true)),
            (r"\p{Greek}\P{^Lu}", "αA", Some(true)),
            (r"(?P<1>\101)\Q.\E", "A.", Some(true)),
            (r"\x{D800}", "a", None),
        ] {
            assert_eq!(Matcher::new(pattern).matches(text), expected, "{pattern} on {text:?}");
        }
    }
}
