//! How a rule spells the names of properties.

use std::borrow::Cow;

const RESERVED: [&str; 21] = [
    "true",
    "false",
    "null",
    "in",
    "as",
    "break",
    "const",
    "continue",
    "else",
    "for",
    "function",
    "if",
    "import",
    "let",
    "loop",
    "package",
    "namespace",
    "return",
    "var",
    "void",
    "while",
];
const ESCAPES: [(&str, &str); 4] = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];

pub(super) fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name)
}

/// Whether a field can be written without backticks, keywords apart.
pub(super) fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Whether a rule can spell a property.
pub(super) fn is_reachable(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte))
}

/// How a rule spells a property on every release; `None` if it cannot reach it.
pub(super) fn escape(name: &str) -> Option<String> {
    let escaped = ESCAPES.iter().fold(name.to_owned(), |name, (raw, escaped)| name.replace(raw, escaped));
    is_reachable(name).then(|| if is_reserved(name) { format!("__{name}__") } else { escaped })
}

/// The property that a rule means by a field name.
pub(super) fn unescape(field: &str) -> Option<Cow<'_, str>> {
    if !field.contains("__") {
        return is_word(field).then(|| field.into());
    }
    let reserved = field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).filter(|word| is_reserved(word));
    let unescaped = || ESCAPES.iter().rev().fold(field.to_owned(), |name, (raw, escaped)| name.replace(escaped, raw));
    Some(reserved.map_or_else(|| unescaped().into(), Cow::from)).filter(|name| escape(name).as_deref() == Some(field))
}

/// The same for a running rule, which may look up any text.
pub(super) fn unescape_when_running(field: &str) -> Option<Cow<'_, str>> {
    if !field.contains("__") {
        return Some(field.into());
    }
    let (mut name, mut rest) = (String::new(), field);
    while let Some(first) = rest.chars().next() {
        let word = rest.strip_prefix("__").and_then(|after| after.split('_').next()).filter(|word| !word.is_empty());
        let Some(word) = word.filter(|word| rest[2 + word.len()..].starts_with("__")) else {
            name.push(first);
            rest = &rest[first.len_utf8()..];
            continue;
        };
        let (written, after) = rest.split_at(word.len() + 4);
        let raw = ESCAPES.iter().find(|(_, escaped)| *escaped == written).map(|(raw, _)| *raw);
        name.push_str(raw.or((written == field && is_reserved(word)).then_some(word))?);
        rest = after;
    }
    Some(name.into())
}
