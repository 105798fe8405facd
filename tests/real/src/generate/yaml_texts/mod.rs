//! Texts from a grammar of YAML 1.1 and JSON, and damaged copies of them and of CRDs. About half can be read.

mod grammar;
mod words;

use rand::RngExt;
use rand::rngs::StdRng;

use super::pick;
use grammar::Grammar;

const CRDS: [&str; 3] = [
    include_str!("../../../../../examples/kustomize/crd.yaml"),
    include_str!("../../../../../examples/pipeline/crd.yaml"),
    words::SCHEMA,
];

/// One file.
pub fn text(rng: &mut StdRng) -> String {
    let (mut text, mutations) = match rng.random_range(0..20) {
        0..2 => (pick(rng, &CRDS).to_owned(), rng.random_range(1..4)),
        2 => (String::new(), rng.random_range(1..14)),
        3..5 => (json_stream(rng), pick(rng, &[0, 0, 1, 2])),
        _ => (yaml_stream(rng), pick(rng, &[0, 0, 0, 1, 1, 2, 4])),
    };
    (0..mutations).for_each(|_| mutate(rng, &mut text));
    match rng.random_range(0..100) {
        0..6 => text.replace('\n', "\r\n"),
        6..8 => text.replace('\n', pick(rng, words::BREAKS)),
        8..11 => format!("\u{feff}{text}"),
        11..21 => text.trim_end_matches('\n').to_owned(),
        _ => text,
    }
}

fn yaml_stream(rng: &mut StdRng) -> String {
    let mut text = String::new();
    for index in 0..pick(rng, &[1, 1, 1, 1, 1, 2, 3]) {
        if index > 0 || rng.random_bool(0.15) {
            text += if rng.random_bool(0.5) { "---\n" } else { pick(rng, words::SEPARATORS) };
        }
        text += &if rng.random_bool(0.0005) { many_aliases(rng) } else { Grammar::new(rng).document() };
        if rng.random_bool(0.04) {
            text += pick(rng, words::ENDINGS);
        }
    }
    text
}

/// Lies on either side of the share of aliases that Kubernetes allows.
fn many_aliases(rng: &mut StdRng) -> String {
    let (member, uses) = (pick(rng, &["1,", "k: 1,", "{<<: [{}]},"]), pick(rng, &["*a,", "{<<: *b},", "*b,"]));
    let list = member.repeat(rng.random_range(25..130));
    format!("a: &a [{list}]\nb: &b {{c: *a}}\nd: [{}]\n", uses.repeat(rng.random_range(100..300)))
}

fn json_stream(rng: &mut StdRng) -> String {
    let mut text = pick(rng, words::JSON_GAPS).to_owned();
    for index in 0..pick(rng, &[1, 1, 1, 2, 3]) {
        let depth = if index == 0 || rng.random_bool(0.8) { 0 } else { 1 };
        text += &(json_value(rng, depth) + pick(rng, words::JSON_GAPS));
    }
    if rng.random_bool(0.2) {
        text += &yaml_stream(rng);
    }
    text
}

fn json_value(rng: &mut StdRng, depth: usize) -> String {
    let is_map = depth == 0 || rng.random_bool(0.5);
    if depth > 0 && rng.random_bool(0.5 + depth as f64 / 8.0) {
        return if is_map { json_string(rng) } else { pick(rng, words::JSON_WORDS).to_owned() };
    }
    let space = pick(rng, &["", " ", "\n  ", "\n\t"]);
    let entry = |_| {
        let key = if is_map { json_string(rng) + pick(rng, &[":", ": ", ": ", " : "]) } else { String::new() };
        format!("{space}{key}{}", json_value(rng, depth + 1))
    };
    let entries = (0..(depth + space.len()) % 4).map(entry).collect::<Vec<_>>().join(",");
    if is_map { format!("{{{entries}{space}}}") } else { format!("[{entries}{space}]") }
}

fn json_string(rng: &mut StdRng) -> String {
    let parts: String = (0..rng.random_range(0..4)).map(|_| pick(rng, words::JSON_TEXT)).collect();
    format!("\"{parts}\"")
}

fn mutate(rng: &mut StdRng, text: &mut String) {
    let anywhere = text.floor_char_boundary(rng.random_range(0..=text.len()));
    let line = text[..anywhere].rfind('\n').map_or(0, |found| found + 1);
    let line_end = text[anywhere..].find('\n').map_or(text.len(), |found| anywhere + found);
    let content = line_end - text[line..line_end].trim_start_matches(' ').len();
    let start = pick(rng, &[anywhere, anywhere, anywhere, line, content, line_end]);
    let next = text.ceil_char_boundary(start + 1);
    let noise = if rng.random_bool(0.9) { pick(rng, words::SYNTAX) } else { pick(rng, words::ODD_CHARACTERS) };
    match rng.random_range(0..20) {
        _ if text.len() < 30 => text.insert_str(start, noise),
        0..9 => text.insert_str(start, noise),
        9..12 => text.replace_range(start..next, noise),
        12..16 => text.replace_range(start..next, ""),
        16 => text.truncate(start),
        17 => text.replace_range(line..line_end, ""),
        18 => text.insert_str(line, &format!("{}\n", &text[line..line_end])),
        _ => text.insert_str(line, &format!("{}{noise}\n", " ".repeat(rng.random_range(0..=content - line + 3)))),
    }
}
