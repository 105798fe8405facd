//! What a server says of a name that it refuses. CEL's `format` library hands these texts to rules.

use crate::names::{is_label, is_label_word};

const DNS_LABEL: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const LABEL_WORD: &str = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const ALPHANUMERIC_ENDS: &str = "and must start and end with an alphanumeric character";

fn too_long(text: &str, most: usize, unit: &str) -> Option<String> {
    (text.len() > most).then(|| format!("must be no more than {most} {unit}"))
}

fn mismatch(demand: &str, examples: &[&str], pattern: &str) -> String {
    let examples: Vec<_> = examples.iter().map(|example| format!("'{example}', ")).collect();
    format!("{demand} (e.g. {}regex used for validation is '{pattern}')", examples.join(" or "))
}

/// The start of a name may end in a hyphen. A server overwrites that and the character before it.
pub fn as_prefix(text: &str) -> String {
    match text.strip_suffix('-').filter(|start| !start.is_empty()) {
        Some(start) => String::from_utf8_lossy(&start.as_bytes()[..start.len() - 1]).into_owned() + "a",
        None => text.to_owned(),
    }
}

pub fn of_dns_label(text: &str) -> Vec<String> {
    let shape = (!is_label(text)).then(|| match text.split('.').all(is_label) {
        true => "must not contain dots".to_owned(),
        false => {
            let demand = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-'";
            mismatch(&format!("{demand}, {ALPHANUMERIC_ENDS}"), &["my-name", "123-abc"], DNS_LABEL)
        }
    });
    too_long(text, 63, "characters").into_iter().chain(shape).collect()
}

pub fn of_subdomain(text: &str) -> Vec<String> {
    of_subdomain_in(text, "characters")
}

fn of_subdomain_in(text: &str, unit: &str) -> Vec<String> {
    let shape = (!text.split('.').all(is_label)).then(|| {
        let demand = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.'";
        mismatch(&format!("{demand}, {ALPHANUMERIC_ENDS}"), &["example.com"], &format!(r"{DNS_LABEL}(\.{DNS_LABEL})*"))
    });
    too_long(text, 253, unit).into_iter().chain(shape).collect()
}

pub fn of_dns_1035_label(text: &str) -> Vec<String> {
    let shape = (!is_label(text) || text.starts_with(|first: char| first.is_ascii_digit())).then(|| {
        let demand = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an \
            alphabetic character, and end with an alphanumeric character";
        mismatch(demand, &["my-name", "abc-123"], "[a-z]([-a-z0-9]*[a-z0-9])?")
    });
    too_long(text, 63, "characters").into_iter().chain(shape).collect()
}

/// The key of a label or an annotation, or a finalizer.
pub fn of_qualified_name(text: &str) -> Vec<String> {
    let shape = || {
        let demand = format!("must consist of alphanumeric characters, '-', '_' or '.', {ALPHANUMERIC_ENDS}");
        mismatch(&demand, &["MyName", "my.name", "123-abc"], LABEL_WORD)
    };
    let empty = || "must be non-empty".to_owned();
    let (of_prefix, name) = match text.split_once('/') {
        None => (Vec::new(), text),
        Some((_, name)) if name.contains('/') => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a valid label key {} {prefix}", shape())];
        }
        Some(("", name)) => (vec![empty()], name),
        Some((prefix, name)) => (of_subdomain_in(prefix, "bytes"), name),
    };
    let of_name = [name.is_empty().then(empty), too_long(name, 63, "bytes"), (!is_label_word(name)).then(shape)];
    let of_prefix = of_prefix.into_iter().map(|fault| format!("prefix part {fault}"));
    of_prefix.chain(of_name.into_iter().flatten().map(|fault| format!("name part {fault}"))).collect()
}

pub fn of_label_value(text: &str) -> Vec<String> {
    let shape = (!text.is_empty() && !is_label_word(text)).then(|| {
        let demand = "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.'";
        mismatch(
            &format!("{demand}, {ALPHANUMERIC_ENDS}"),
            &["MyValue", "my_value", "12345"],
            &format!("({LABEL_WORD})?"),
        )
    });
    too_long(text, 63, "bytes").into_iter().chain(shape).collect()
}

/// The start of a name that only has to fit into a URL.
pub fn of_path_prefix(text: &str) -> Vec<String> {
    ['/', '%'].into_iter().filter(|&mark| text.contains(mark)).map(|mark| format!("may not contain '{mark}'")).collect()
}

pub fn of_path_segment(text: &str) -> Vec<String> {
    if matches!(text, "." | "..") { vec![format!("may not be '{text}'")] } else { of_path_prefix(text) }
}
