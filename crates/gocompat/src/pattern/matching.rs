//! Runs a pattern that Go takes.

use std::convert::Infallible;

use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_syntax::ast::{self, AssertionKind, Ast, ClassPerlKind, ClassSetItem};
use regex_syntax::hir::translate::Translator;

/// Bytes of automaton past which a pattern is not run.
const LARGEST_AUTOMATON: usize = 10 << 20;

/// Whether a pattern that Go takes matches the text; `None` if the engine at hand might read it otherwise.
pub fn matches(pattern: &str, text: &str) -> Option<bool> {
    let differs = ["&&", "--", "~~", "\\<", "\\>", "{,", "\\b{"].iter().any(|construct| pattern.contains(construct));
    if differs {
        return None;
    }
    let pattern = with_ascii_classes(pattern)?;
    let syntax = Translator::new().translate(&pattern, &ast::parse::Parser::new().parse(&pattern).ok()?).ok()?;
    let config = thompson::Config::new().nfa_size_limit(Some(LARGEST_AUTOMATON));
    let automaton = thompson::Compiler::new().configure(config).build_from_hir(&syntax).ok()?;
    let engine = PikeVM::new_from_nfa(automaton).ok()?;
    Some(engine.is_match(&mut engine.create_cache(), text))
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
            ClassPerlKind::Space => r"\t\n\f\r\x20",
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
    use super::matches;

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
            ("a$", "a\n", Some(false)),
            ("[[a]]", "a", None),
            ("[a&&b]", "a", None),
            (r"\p{Greek}", "α", None),
        ] {
            assert_eq!(matches(pattern, text), expected, "{pattern} on {text:?}");
        }
    }
}
