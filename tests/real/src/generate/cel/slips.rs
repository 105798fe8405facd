//! Damage to the text of an expression.

use rand::RngExt;
use rand::rngs::StdRng;

use crate::generate::pick;

const STRAYS: [&str; 40] = [
    "(", ")", "[", "]", "{", "}", ",", ".", "?", ":", "!", "-", "--", "=", "&", "|", "'", "\"", "'''", "\\", "`", " ",
    "\n", "\r", "\t", "\u{c}", "\u{b}", "\u{a0}", "//", "// a\n", "0", "0x", "e1", "u", "r", "b", "_", "in", "é", "”",
];

/// Inserts, deletes or swaps a character, or cuts the text short.
pub fn mistype(text: &str, rng: &mut StdRng) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let at = rng.random_range(0..characters.len());
    match rng.random_range(0..10) {
        0 | 1 => drop(characters.remove(at)),
        2 => characters.swap(at, at.saturating_sub(1)),
        3 => characters.truncate(at),
        _ => drop(characters.splice(at..at, pick(rng, &STRAYS).chars())),
    }
    characters.into_iter().collect()
}

/// Nests or chains a condition about as often as some parser allows.
pub fn deepen(text: &str, rng: &mut StdRng) -> String {
    let (open, close) = pick(
        rng,
        &[
            ("(", ")"),
            ("!(", ")"),
            ("bool(", ")"),
            ("[", "][0]"),
            ("{1: ", "}[1]"),
            ("false ? false : ", ""),
            ("", " == true"),
            ("true == (", ")"),
            ("true && ", ""),
        ],
    );
    let times = pick(rng, &[30, 36, 120, 238]) + rng.random_range(0..14);
    format!("{}({text}){}", open.repeat(times), close.repeat(times))
}
