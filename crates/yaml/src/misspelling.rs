//! Text that kubectl cannot read although its meaning is plain, and how to write it instead.

use std::borrow::Cow;
use std::ops::Range;

use crate::{Error, ROOT, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slip {
    EscapedSlash,
    SurrogatePair,
    Tab,
    /// A block scalar whose text starts with a tab, and whose header states no indentation.
    TabOpensText,
    /// A `?` in a plain scalar in flow style, or a `:` at its start.
    IndicatorInFlow,
    ByteOrderMark,
    /// `---#` where kubectl hands the line to its parser.
    CommentAtMarker,
}

impl Slip {
    pub fn problem(self) -> &'static str {
        match self {
            Slip::EscapedSlash => "kubectl does not know the escape `\\/` in YAML",
            Slip::SurrogatePair => "kubectl does not take a surrogate pair in YAML",
            Slip::Tab => "kubectl does not take a tab here",
            Slip::TabOpensText => "kubectl cannot find the indentation of a block of text that starts with a tab",
            Slip::IndicatorInFlow => "between brackets or braces, kubectl takes a `?` or a leading `:` for syntax",
            Slip::ByteOrderMark => "kubectl misreads a byte order mark (U+FEFF) inside a document",
            Slip::CommentAtMarker => "kubectl takes this `---#` for text",
        }
    }

    /// What respelling does.
    pub fn action(self) -> &'static str {
        match self {
            Slip::EscapedSlash => "wrote `/`",
            Slip::SurrogatePair => "wrote one `\\U` escape",
            Slip::Tab => "removed it, or wrote a space",
            Slip::TabOpensText => "stated the indentation",
            Slip::IndicatorInFlow => "quoted the text",
            Slip::ByteOrderMark => "removed it, or in quotes wrote an escape",
            Slip::CommentAtMarker => "put a space before the comment",
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Misspelling {
    pub slip: Slip,
    pub span: Range<usize>,
    pub replacement: Cow<'static, str>,
}

impl Tree<'_> {
    /// The text without its misspellings, once that has been read back with the same value.
    pub fn respelled(&self) -> Result<String, Error> {
        let (mut text, mut from) = (String::with_capacity(self.text.len()), 0);
        for Misspelling { span, replacement, .. } in &self.misspellings {
            text.extend([&self.text[from..span.start], replacement]);
            from = span.end;
        }
        text.push_str(&self.text[from..]);
        let is_sound = |tree: Tree<'_>| tree.misspellings.is_empty() && tree.equals(ROOT, &self.value(ROOT));
        match self.misspellings.first() {
            Some(first) if !crate::read_back(&text, self.syntax).is_ok_and(is_sound) => {
                Err(Error::new(first.span.start, format!("{}; correct it", first.slip.problem())))
            }
            _ => Ok(text),
        }
    }
}
