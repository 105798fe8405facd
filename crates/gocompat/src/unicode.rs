//! Go's tables of Unicode, which are older than Rust's.

use std::sync::LazyLock;

use crdfix_release::{Capability, Release};
use regex_syntax::hir::{Class, ClassUnicode, HirKind};

/// The versions since 10, which every server with structural schemas knows.
const VERSIONS: [(Capability, &str); 5] = [
    (Capability::Always, "10.0"),
    (Capability::Unicode11, "11.0"),
    (Capability::Unicode12, "12.0"),
    (Capability::Unicode13, "13.0"),
    (Capability::Unicode15, "15.0"),
];

/// The members of a class in Rust's syntax.
pub(crate) fn class(syntax: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(syntax).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(members)) => Some(members),
        _ => None,
    }
}

/// Go's `unicode.IsPrint`: letters, marks, numbers, punctuation, symbols and the plain space.
pub fn is_printable(character: char, release: Release) -> bool {
    static BY_VERSION: LazyLock<[Option<ClassUnicode>; VERSIONS.len()]> =
        LazyLock::new(|| VERSIONS.map(|(_, version)| class(&format!(r"[\pL\pM\pN\pP\pS&&\p{{Age={version}}}]"))));
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    let newest = VERSIONS.iter().rposition(|&(needs, _)| release.has(needs)).unwrap_or_default();
    let ranges = BY_VERSION[newest].as_ref().map(ClassUnicode::ranges).unwrap_or_default();
    ranges.get(ranges.partition_point(|range| range.end() < character)).is_some_and(|range| range.start() <= character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_is_printable_once_go_knows_it() {
        let (old, new) = (Release::oldest_with(Capability::Unicode13), Release::NEWEST);
        assert!("aé →😀".chars().all(|character| is_printable(character, old)));
        assert!("\n\u{a0}\u{ad}\u{61c}\u{e000}\u{378}\u{1fae9}".chars().all(|character| !is_printable(character, new)));
        assert_eq!([old, new].map(|release| is_printable('\u{1fae0}', release)), [false, true]);
    }
}
