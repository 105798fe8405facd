//! Go's syntax of regular expressions: what it refuses, and how to say the same in it.
//!
//! Rust's `regex` draws the line elsewhere in both directions, so it cannot be the judge.

mod class_names;
mod escapes;
mod extent;
mod language;
mod matching;
mod scanner;

use crdfix_release::Releases;
pub use language::{Search, TextQuery};
pub use matching::{Automaton, Matcher};
use scanner::Scanner;

/// What there is to say of a pattern that Go refuses.
#[derive(Debug, PartialEq)]
pub struct Refused {
    /// The first construct that it refuses.
    pub cause: String,
    /// A pattern that it takes, and that matches at least what was meant.
    pub respelled: Option<String>,
    /// Whether that pattern matches nothing more.
    pub is_exact: bool,
}

pub fn check(pattern: &str, target: Releases) -> Result<(), Refused> {
    Scanner::new(pattern, target).run()
}

/// The pattern itself if Go takes it, else an exact respelling.
fn exactly(pattern: String, target: Releases) -> Option<String> {
    match check(&pattern, target) {
        Ok(()) => Some(pattern),
        Err(refused) => refused.respelled.filter(|_| refused.is_exact),
    }
}

/// Splits `^(?!A)(?=B)C` into patterns that must all match (true) or not match (false); that of `C` comes first.
pub fn split_lookaheads(pattern: &str, target: Releases) -> Option<Vec<(bool, String)>> {
    let mut rest = pattern.strip_prefix('^')?;
    let mut parts = Vec::new();
    while rest.starts_with("(?!") || rest.starts_with("(?=") {
        let end = 3 + scanner::find_unnested(&rest[3..], ')')?;
        parts.push((rest.starts_with("(?="), exactly(format!("^(?:{})", &rest[3..end]), target)?));
        rest = &rest[end + 1..];
    }
    if parts.is_empty() || rest.starts_with(['*', '+', '?', '{']) || scanner::find_unnested(rest, '|').is_some() {
        return None;
    }
    parts.insert(0, (true, exactly(format!("^{rest}"), target)?));
    Some(parts)
}

/// A pattern that matches this very text.
pub fn quote(text: &str) -> String {
    let escaped = |character: char| ["\\"].into_iter().filter(move |_| "\\.+*?()|[]{}^$".contains(character));
    text.chars().flat_map(|character| escaped(character).flat_map(str::chars).chain([character])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(release: &str, pattern: &str) -> Result<(), (Option<String>, bool)> {
        check(pattern, release.parse().unwrap()).map_err(|refused| (refused.respelled, refused.is_exact))
    }

    #[test]
    fn takes_what_go_takes() {
        for pattern in [
            r"\/",
            r"\Qa.b\E",
            r"\p{L}\pN\P{^Greek}",
            "[[:alpha:]]",
            "(?i)a",
            "(?P<n>a)",
            r"[\w-.]",
            "a{,3}",
            "[a&&b]",
            "[]a]",
            "^*",
            "a{1000}",
            "(a{10}){100}",
            r"\12",
            r"\x{10FFFF}",
            "a|",
            "()",
            "a{01}",
            "a+?",
            "[^]]",
            "}",
        ] {
            assert_eq!(on("1.16", pattern), Ok(()), "{pattern}");
        }
    }

    #[test]
    fn respells_exactly() {
        for (pattern, expected) in [
            (r"\u0041[\u00e0-\u00ff]", r"\x{41}[\x{E0}-\x{FF}]"),
            (r"\uD83D\uDE00", r"\x{1F600}"),
            (r"a\Z", r"a\z"),
            (r"\e\cA", r"\x{1B}\x{1}"),
            ("(?<word>a)", "(?P<word>a)"),
            (r"\p{Letter}\p{Script=Greek}", r"\p{L}\p{Greek}"),
            ("a[^]", r"a[\s\S]"),
            ("[a-z]{1,2048}", "[a-z]{1,1000}[a-z]{0,1000}[a-z]{0,48}"),
            ("(?x) a b # c", "ab"),
            (r"[a-\d]", r"[a\-\d]"),
        ] {
            assert_eq!(on("1.16", pattern), Err((Some(expected.to_owned()), true)), "{pattern}");
            assert_eq!(on("1.16", expected), Ok(()), "{expected}");
        }
        assert_eq!(on("1.30", "(?<word>a)"), Ok(()));
    }

    #[test]
    fn the_names_of_classes_follow_the_release() {
        for (pattern, takes, lacks, respelled) in [
            (r"\p{Letter}", "1.35", "1.34", r"\p{L}"),
            (r"\p{digit}", "1.35", "1.34", r"\p{Nd}"),
            (r"\P{LC}[\p{LC}]", "1.35", "1.34", r"[^\p{Lu}\p{Ll}\p{Lt}][\p{Lu}\p{Ll}\p{Lt}]"),
            (r"\p{Old_Italic}", "1.33", "1.34", r"[\x{10300}-\x{10323}\x{1032D}-\x{1032F}]"),
            (r"[a\p{Toto}]", "1.29", "1.28", r"[a\x{1E290}-\x{1E2AE}]"),
        ] {
            assert_eq!(on(takes, pattern), Ok(()), "{pattern}");
            assert_eq!(on(lacks, pattern), Err((Some(respelled.to_owned()), true)), "{pattern}");
        }
    }

    #[test]
    fn newer_releases_limit_depth_and_size() {
        let nested = |times, close: &str| format!("{}a{}", "(".repeat(times), close.repeat(times));
        for pattern in [nested(500, ")*"), nested(1000, ")"), "a{1000}".repeat(3400)] {
            assert_eq!([on("1.21", &pattern), on("1.25", &pattern)], [Ok(()), Err((None, false))]);
        }
        for pattern in [nested(499, ")*"), nested(999, ")"), nested(2000, ")").replace('(', "(?:")] {
            assert_eq!(on("1.25", &pattern), Ok(()));
        }
    }

    #[test]
    fn widens_or_gives_up_on_the_rest() {
        assert_eq!(on("1.34", "a++b(?<!c)"), Err((Some("a+b(?:)".to_owned()), false)));
        for pattern in
            [r"(a)\1", "(", ")", "[a", "*a", "a**", "[z-a]", "a{3,2}", "(a{1000}){17}", r"\p{Nope}", "\\", "(?z)"]
        {
            assert_eq!(on("1.34", pattern).map_err(|(respelled, _)| respelled), Err(None), "{pattern}");
        }
    }

    #[test]
    fn splits_only_lookaheads_that_bind_the_whole_pattern() {
        let split = |pattern| split_lookaheads(pattern, "1.34".parse().unwrap());
        assert_eq!(split("^(?!a|b)c$"), Some(vec![(true, "^c$".into()), (false, "^(?:a|b)".into())]));
        assert_eq!(split("^(?!a)b|c"), None);
        assert_eq!(split("(?!a)b"), None);
    }
}
