//! The body of a fuzz target. It panics only if a promise is broken.

use crdfix_release::{Release, Releases};

use crate::pattern;

/// The scanner never panics, and what it makes of look-aheads is taken by Go.
pub fn scan_pattern(text: &str) {
    for target in [Release::OLDEST, Release::NEWEST].map(Releases::only) {
        if pattern::check(text, target).is_ok() {
            let matcher = pattern::Matcher::new(text);
            for text in ["sample", "échantillon"] {
                matcher.automaton_for(text).map(|automaton| automaton.is_match(text));
            }
        }
        for (_, part) in pattern::split_lookaheads(text, target).unwrap_or_default() {
            assert_eq!(pattern::check(&part, target), Ok(()), "{text:?} gave {part:?}");
        }
        assert!(pattern::check(&pattern::quote(text), target).is_ok());
    }
}

#[cfg(test)]
mod tests {
    /// A finding of the fuzzer goes here too.
    #[test]
    fn the_target_holds_on_samples() {
        super::scan_pattern(r"^(?!a)\u0041{2000}");
    }
}
