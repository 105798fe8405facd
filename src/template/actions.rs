//! Finds the actions of a Go template, and what each does to the text around it.

use std::ops::Range;

use super::Obstacle;

pub struct Action<'a> {
    pub span: Range<usize>,
    pub role: Role<'a>,
    pub trims_before: bool,
    pub trims_after: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role<'a> {
    Opens(Test<'a>),
    Else(Option<Test<'a>>),
    End,
    /// A comment or an assignment.
    Silent,
    Output,
}

/// What decides whether a branch is written.
#[derive(Clone, Copy, PartialEq)]
pub struct Test<'a> {
    pub pipeline: &'a str,
    /// `.` is another value inside the branch.
    pub moves_dot: bool,
    /// The branch may be written several times.
    pub repeats: bool,
    /// It is a `define`, which writes nothing where it stands.
    pub is_named: bool,
}

pub fn scan(text: &str) -> Result<Vec<Action<'_>>, Obstacle> {
    let (mut actions, mut from) = (Vec::new(), 0);
    while let Some(start) = text[from..].find("{{").map(|found| from + found) {
        let unclosed = || Obstacle { span: start..start + 2, problem: "this action is not closed" };
        from = start + 2 + length_inside(&text[start + 2..]).ok_or_else(unclosed)? + 2;
        let inside = &text[start + 2..from - 2];
        let after_start = inside.strip_prefix('-').filter(|rest| rest.starts_with(char::is_whitespace));
        let inside = after_start.unwrap_or(inside);
        let before_end = inside.strip_suffix('-').filter(|rest| rest.ends_with(char::is_whitespace));
        let role = role_of(before_end.unwrap_or(inside).trim());
        actions.push(Action {
            span: start..from,
            role,
            trims_before: after_start.is_some(),
            trims_after: before_end.is_some(),
        });
    }
    Ok(actions)
}

/// Up to the closing braces, which do not count in a string or a comment.
fn length_inside(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    loop {
        at = match bytes.get(at..at + 2)? {
            b"}}" => return Some(at),
            b"/*" => at + 2 + text[at + 2..].find("*/")? + 2,
            &[quote @ (b'"' | b'\'' | b'`'), _] => {
                let mut end = at + 1;
                while *bytes.get(end)? != quote {
                    end += if bytes[end] == b'\\' && quote != b'`' { 2 } else { 1 };
                }
                end + 1
            }
            _ => at + 1,
        };
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn test_of(text: &str) -> Option<Test<'_>> {
    let (keyword, pipeline) = first_word(text);
    let repeats = matches!(keyword, "range" | "define" | "block");
    (repeats || matches!(keyword, "if" | "with")).then_some(Test {
        pipeline,
        moves_dot: keyword != "if",
        repeats,
        is_named: keyword == "define",
    })
}

fn role_of(inside: &str) -> Role<'_> {
    let after_variable = inside
        .strip_prefix('$')
        .map(|rest| rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_').trim_start());
    match first_word(inside) {
        ("end", _) => Role::End,
        ("else", rest) => Role::Else(test_of(rest)),
        ("break" | "continue" | "fail", _) => Role::Silent,
        _ if inside.starts_with("/*") || after_variable.is_some_and(|rest| rest.starts_with([':', '='])) => {
            Role::Silent
        }
        _ => test_of(inside).map_or(Role::Output, Role::Opens),
    }
}

/// The last `indent` or `nindent` of some actions, if it is given a number and places their output: where the number
/// stands, and its value.
pub fn indentation(actions: &str) -> Option<(Range<usize>, isize)> {
    let rest = actions[actions.rfind("indent ")? + "indent ".len()..].trim_start_matches(' ');
    let digits = &rest[..rest.find(|letter: char| !letter.is_ascii_digit())?];
    let (start, later) = (actions.len() - rest.len(), rest.split("}}").next()?);
    let is_last_stage = later.split('|').skip(1).all(|stage| stage.trim_start().starts_with("trim"));
    is_last_stage.then_some((start..start + digits.len(), digits.parse::<u8>().ok()?.into()))
}

/// A part of a template whose output is to stand so many columns further right.
pub fn shifted(text: &str, columns: isize) -> String {
    let (mut renumbered, mut from) = (String::new(), 0);
    for Action { span, .. } in scan(text).unwrap_or_default() {
        if let Some((digits, width)) = indentation(&text[span.clone()]) {
            renumbered += &format!("{}{}", &text[from..span.start + digits.start], width + columns);
            from = span.start + digits.end;
        }
    }
    renumbered += &text[from..];
    let line = |line: &str| {
        let content = line.trim_start_matches(' ');
        // Spaces before such an action would add to those of its `indent`.
        let stays = line.starts_with("{{") || content.trim().is_empty();
        let width = (line.len() - content.len()).saturating_add_signed(if stays { 0 } else { columns });
        " ".repeat(width) + content
    };
    renumbered.split_inclusive('\n').map(line).collect()
}
