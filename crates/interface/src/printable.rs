//! Users' text in a message.

use std::borrow::Cow;

/// Whether a character breaks a line, steers a terminal, turns text around or hides it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{feff}' | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}')
}

/// The runners of GitHub and Azure take these for the start of a command, anywhere in a line of a log.
pub const LOG_COMMANDS: [&str; 2] = ["##[", "##vso["];

/// Text that can neither start a line nor steer a terminal or a CI runner.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(|character| character == '#' || is_unprintable(character)) {
        return text.into();
    }
    let escape = |character: char| {
        if is_unprintable(character) { character.escape_default().to_string() } else { character.into() }
    };
    let escaped: String = text.chars().map(escape).collect();
    LOG_COMMANDS.iter().fold(escaped, |text, command| text.replace(command, &command.replace('[', "\\["))).into()
}

/// A text cut to so many bytes, with `...` if it was longer.
pub fn shortened(text: &str, longest: usize) -> String {
    let cut = &text[..text.floor_char_boundary(longest)];
    [cut, if cut.len() < text.len() { "..." } else { "" }].concat()
}
