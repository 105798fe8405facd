//! The names of DNS, of labels and of API groups, as Kubernetes checks them.

/// A lower-case DNS label of RFC 1123.
pub(crate) fn is_label(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with('-')
        && !text.ends_with('-')
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
}

/// A DNS label of RFC 1123 within its length, as the name of a namespace must be.
pub fn is_short_name(text: &str) -> bool {
    text.len() <= 63 && is_label(text)
}

/// A DNS label of RFC 1035, as the names of resources and versions must be.
pub fn is_name(text: &str) -> bool {
    is_short_name(text) && !text.starts_with(|first: char| first.is_ascii_digit())
}

pub fn is_subdomain(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label)
}

pub fn is_kind(text: &str) -> bool {
    is_name(&text.to_ascii_lowercase())
}

/// The value of a label, or the last part of its key, whatever its length.
pub(crate) fn is_label_word(text: &str) -> bool {
    let is_edge = |character: char| character.is_ascii_alphanumeric();
    text.starts_with(is_edge)
        && text.ends_with(is_edge)
        && text.chars().all(|inner| is_edge(inner) || "-_.".contains(inner))
}

/// The group and the version of an `apiVersion`. Either may be empty.
pub fn split_api_version(text: &str) -> Option<(&str, &str)> {
    Some(text.split_once('/').unwrap_or(("", text))).filter(|(_, version)| !version.contains('/'))
}
