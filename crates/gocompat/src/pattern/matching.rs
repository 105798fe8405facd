//! Runs a pattern that Go takes.

use std::convert::Infallible;
use std::sync::OnceLock;

use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_syntax::ast::{self, AssertionKind, Ast, ClassPerlKind, ClassSetItem};
use regex_syntax::hir::translate::TranslatorBuilder;

/// Bytes of automaton past which a pattern is not run.
const LARGEST_AUTOMATON: usize = 10 << 20;

/// A pattern that Go takes, compiled when it first meets a text.
pub struct Matcher {
    /// In Rust's syntax; `None` if Rust might read it otherwise.
    pattern: Option<String>,
    /// For ASCII alone. A class takes one state there, and about ten in UTF-8.
    on_bytes: OnceLock<Option<PikeVM>>,
    on_characters: OnceLock<Option<PikeVM>>,
}

impl Matcher {
    pub fn new(pattern: &str) -> Matcher {
        let differs =
            ["&&", "--", "~~", "\\<", "\\>", "{,", "\\b{"].iter().any(|construct| pattern.contains(construct));
        let pattern = with_ascii_classes(pattern).filter(|_| !differs);
        Matcher { pattern, on_bytes: OnceLock::new(), on_characters: OnceLock::new() }
    }

    /// Whether the pattern matches the text; `None` if that cannot be told here.
    pub fn matches(&self, text: &str) -> Option<bool> {
        let pattern = self.pattern.as_deref()?;
        let is_ascii = text.is_ascii() && pattern.is_ascii() && !pattern.contains("\\x");
        let engine = if is_ascii { &self.on_bytes } else { &self.on_characters };
        let engine = engine.get_or_init(|| compile(pattern, !is_ascii)).as_ref()?;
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

/// In Go `\d`, `\s`, `\w` and `\b` are about ASCII; in Rust they are about all of Unicode.
fn with_ascii_classes(pattern: &str) -> Option<String> {
    let Ok(replacements) = ast::visit(&ast::parse::Parser::new().parse(pattern).ok()?, Replacements::default());
    let (mut respelled, mut from) = (String::new(), 0);
    for (span, replacement) in replacements? {
        respelled.extend([&pattern[from..span.start.offset], &replacement]);
        from = span.end.offset;
    }
    Some(respelled + &pattern[from..])
}

#[derive(Default)]
struct Replacements {
    in_text_order: Vec<(ast::Span, String)>,
    /// The tables of Unicode classes differ, and Go reads `[[a]]` as a class of `[` and `a`, followed by `]`.
    is_read_otherwise: bool,
}

impl Replacements {
    fn class(&mut self, class: &ast::ClassPerl) {
        let members = match class.kind {
            ClassPerlKind::Digit => "0-9",
            ClassPerlKind::Space => r"\t\n\f\r ",
            ClassPerlKind::Word => "0-9A-Za-z_",
        };
        self.in_text_order.push((class.span, format!("[{}{members}]", if class.negated { "^" } else { "" })));
    }
}

impl ast::Visitor for Replacements {
    type Output = Option<Vec<(ast::Span, String)>>;
    type Err = Infallible;

    fn finish(self) -> Result<Self::Output, Infallible> {
        Ok((!self.is_read_otherwise).then_some(self.in_text_order))
    }

    fn visit_pre(&mut self, syntax: &Ast) -> Result<(), Infallible> {
        match syntax {
            Ast::ClassPerl(class) => self.class(class),
            Ast::ClassUnicode(_) => self.is_read_otherwise = true,
            Ast::Assertion(assertion) => match assertion.kind {
                AssertionKind::WordBoundary => self.in_text_order.push((assertion.span, r"(?-u:\b)".into())),
                AssertionKind::NotWordBoundary => self.in_text_order.push((assertion.span, r"(?-u:\B)".into())),
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Infallible> {
        match item {
            ClassSetItem::Perl(class) => self.class(class),
            ClassSetItem::Bracketed(_) | ClassSetItem::Unicode(_) => self.is_read_otherwise = true,
            _ => {}
        }
        Ok(())
    }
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
            ("[[a]]", "a", None),
            ("[a&&b]", "a", None),
            (r"\p{Greek}", "α", None),
        ] {
            assert_eq!(Matcher::new(pattern).matches(text), expected, "{pattern} on {text:?}");
        }
    }
}
