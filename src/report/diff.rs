//! A patch that `git apply` takes.

use crdfix_interface::is_unprintable;
use similar::TextDiff;

/// A path as git writes it in a header.
fn header(side: char, path: &str) -> String {
    if !path.contains(|character: char| is_unprintable(character) || "\"\\".contains(character)) {
        return format!("{side}/{path}{}", if path.contains(' ') { "\t" } else { "" });
    }
    let escaped = |byte: u8| {
        if byte.is_ascii_graphic() && !b"\"\\".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("\\{byte:03o}")
        }
    };
    format!("\"{side}/{}\"", path.bytes().map(escaped).collect::<String>())
}

pub fn unified(path: &str, old: &str, new: &str) -> String {
    TextDiff::from_lines(old, new).unified_diff().header(&header('a', path), &header('b', path)).to_string()
}
