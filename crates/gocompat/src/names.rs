//! The names of DNS, as Kubernetes checks them.

/// A lower-case DNS label of RFC 1123.
fn is_label(text: &str) -> bool {
    !text.is_empty()
        && !text.starts_with('-')
        && !text.ends_with('-')
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
}

/// A DNS label of RFC 1035, as the names of resources and versions must be.
pub fn is_name(text: &str) -> bool {
    text.len() <= 63 && is_label(text) && !text.starts_with(|first: char| first.is_ascii_digit())
}

pub fn is_subdomain(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(is_label)
}
