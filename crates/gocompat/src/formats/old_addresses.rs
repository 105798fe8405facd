//! The formats `hostname` and `email` up to 1.15.

use std::sync::LazyLock;

use crate::names::is_name;
use crate::pattern::Matcher;

/// Each label starts with an ASCII letter.
pub(super) fn is_hostname(text: &str) -> bool {
    text.len() <= 255 && text.to_ascii_lowercase().split('.').all(is_name)
}

/// An address without a display name or a comment, whose domain has a dot.
pub(super) fn is_email(text: &str) -> bool {
    static SHAPE: LazyLock<Matcher> = LazyLock::new(|| {
        let beyond_ascii = r"\x{A0}-\x{D7FF}\x{F900}-\x{FDCF}\x{FDF0}-\x{FFEF}";
        let letters = format!("a-zA-Z{beyond_ascii}");
        let atom = format!("[-{letters}0-9!#$%&'*+/=?^_`{{|}}~]+");
        let blanks = r"(([ \t]*\r\n)?[ \t]+)?";
        // By a slip in the server's pattern, a parenthesis escapes, and each quoted character needs a quote before it.
        let character = format!(r"([\x01-\x08\x0b\x0c\x0e-\x1f!#-\x5b\x5d-\x7f{beyond_ascii}]|\([\x01-\x09\x0b-\x7f])");
        let quoted = format!("(\"{blanks}{character})*{blanks}\"");
        let subdomains = format!("[{letters}0-9]([-{letters}0-9._~]*[{letters}0-9])?");
        let top_level = format!("[{letters}]([-{letters}0-9_~]*[{letters}])?");
        Matcher::new(&format!(r"^({atom}(\.{atom})*|{quoted})@{subdomains}\.{top_level}\.?$"))
    });
    SHAPE.automaton_for(text).is_some_and(|automaton| automaton.is_match(text))
}
