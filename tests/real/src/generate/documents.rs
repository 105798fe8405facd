//! CRDs in awkward YAML. Each needs edits inside its schema and, to become v1, a move of the whole schema.

use rand::RngExt;
use rand::rngs::StdRng;

use super::pick;
use crate::sample::Sample;
use crate::settings;

/// Scalars that YAML libraries disagree on. All may stand in flow style too.
const SCALARS: [&str; 44] = [
    "y",
    "No",
    "oN",
    "OFF",
    "~",
    "Null",
    "0644",
    "0o644",
    "089",
    "0x1F",
    "0b101",
    "1e3",
    ".5",
    "5.",
    "1_000",
    "_1",
    "=",
    "12:30",
    "1e400",
    "2001-01-01",
    "2001-12-14T21:59:43Z",
    "9223372036854775807",
    "-0",
    "+1",
    "1.10",
    "8192.0",
    "'yes'",
    "\"1.20\"",
    "'it''s'",
    "\"tab\\there\"",
    "\"\\u2028\\x85\"",
    "\"a: b # c\"",
    "!!str 12",
    "!!int \"7\"",
    "''",
    "\"<<\"",
    "größe",
    "日本語",
    "\"😀\"",
    "two words",
    "a#b",
    "'- dash'",
    "\"{{ braces }}\"",
    "' padded '",
];
const KEYS: [&str; 12] = [
    "plain",
    "\"y\"",
    "'on'",
    "0644",
    "1.10",
    "a/b~c",
    "\"with: colon\"",
    "größe",
    "\"<<\"",
    "'#hash'",
    "two words",
    "=",
];
const BLOCK_HEADERS: [&str; 6] = ["|", "|-", "|+", ">", ">-", "| # beside the header"];

enum Node {
    Scalar(&'static str),
    /// A block scalar, or a scalar of several lines.
    Prose,
    Map(Vec<(&'static str, Node)>),
    List(Vec<Node>),
    Anchored(&'static str, Box<Node>),
}

use Node::{Anchored, List, Map, Prose, Scalar};

pub fn generate(count: usize) -> Vec<Sample> {
    let sample = |number| {
        let rng = &mut settings::rng(&format!("document {number}"));
        Sample::saved(&format!("document-{number}.yaml"), write(&crd(rng), rng))
    };
    (0..count).map(sample).collect()
}

fn crd(rng: &mut StdRng) -> Node {
    let shared = Map(vec![("type", Scalar("object")), ("description", Prose)]);
    let mut properties = vec![
        ("shared", Anchored("shared", Box::new(shared))),
        ("count", Map(vec![("description", Prose), ("type", Scalar("integer")), ("maximum", Scalar("0x10"))])),
        ("data", Map(vec![("example", List(vec![data(rng, 2), data(rng, 2)]))])),
    ];
    let optional = [
        ("alias", Scalar("*shared")),
        ("merged", Map(vec![("<<", Scalar("*shared")), ("title", Scalar("Merged"))])),
        ("empty", Map(Vec::new())),
        ("fixed", Map(vec![("const", Scalar(pick(rng, &SCALARS)))])),
        ("names", Map(vec![("type", Scalar("array")), ("description", Prose), ("uniqueItems", Scalar("yes"))])),
        (
            "either",
            Map(vec![(
                "anyOf",
                List(vec![
                    Map(vec![("type", Scalar("string")), ("description", Prose), ("example", data(rng, 0))]),
                    Map(vec![("type", Scalar("'null'"))]),
                ]),
            )]),
        ),
        ("last", Map(vec![("description", Prose)])),
    ];
    properties.extend(optional.into_iter().filter(|_| rng.random_bool(0.5)));
    let schema = Map(vec![("properties", Map(vec![("spec", Map(vec![("properties", Map(properties))]))]))]);
    let mut spec = vec![
        ("group", Scalar("example.com")),
        ("names", Map(vec![("kind", Scalar("Paper")), ("plural", Scalar("papers"))])),
        ("version", Scalar("v1")),
    ];
    spec.insert(rng.random_range(0..=spec.len()), ("validation", Map(vec![("openAPIV3Schema", schema)])));
    Map(vec![
        ("apiVersion", Scalar("apiextensions.k8s.io/v1beta1")),
        ("kind", Scalar("CustomResourceDefinition")),
        ("metadata", Map(vec![("name", Scalar("papers.example.com"))])),
        ("spec", Map(spec)),
    ])
}

fn data(rng: &mut StdRng, room: usize) -> Node {
    match rng.random_range(0..if room == 0 { 4 } else { 8 }) {
        0 => Prose,
        1..4 => Scalar(pick(rng, &SCALARS)),
        4 | 5 => List((0..rng.random_range(0..4)).map(|_| data(rng, room - 1)).collect()),
        _ => {
            let first = rng.random_range(0..KEYS.len());
            Map(KEYS.iter().skip(first).take(3).map(|key| (*key, data(rng, room - 1))).collect())
        }
    }
}

fn write(root: &Node, rng: &mut StdRng) -> String {
    let text = pick(rng, &["", "", "---\n", "# A heading.\n", "\u{feff}"]).to_owned();
    let mut writer = Writer { text, step: pick(rng, &[1, 2, 2, 4]), rng };
    writer.block(root, 0, false);
    let mut text = writer.text;
    if rng.random_bool(0.2) {
        text.truncate(text.trim_end_matches('\n').len());
    }
    if rng.random_bool(0.2) { text.replace('\n', "\r\n") } else { text }
}

struct Writer<'r> {
    text: String,
    step: usize,
    rng: &'r mut StdRng,
}

impl Writer<'_> {
    /// Writes the entries of a collection. The first may follow a dash on its line.
    fn block(&mut self, node: &Node, indent: usize, after_dash: bool) {
        let entries: Vec<(String, &Node)> = match node {
            Map(entries) => entries.iter().map(|(key, value)| (format!("{key}:"), value)).collect(),
            List(items) => items.iter().map(|item| ("-".to_owned(), item)).collect(),
            _ => unreachable!("only collections have entries"),
        };
        for (index, (lead, value)) in entries.into_iter().enumerate() {
            if index > 0 || !after_dash {
                let margin = " ".repeat(indent);
                match self.rng.random_range(0..20) {
                    0 => self.text += &format!("{margin}# above\n"),
                    1 => self.text += "# at the margin\n",
                    2 => self.text += "\n",
                    _ => {}
                }
                self.text += &margin;
            }
            self.text += &lead;
            self.value(value, indent, lead == "-");
        }
    }

    /// Writes what follows a colon or a dash that stands at `indent`.
    fn value(&mut self, node: &Node, indent: usize, after_dash: bool) {
        let line_end = pick(self.rng, &["\n", "\n", "\n", "\n", "\n", " # beside\n", "  \n"]);
        let is_empty =
            matches!(node, Map(entries) if entries.is_empty()) || matches!(node, List(items) if items.is_empty());
        match node {
            Anchored(name, node) => {
                self.text += &format!(" &{name}");
                self.value(node, indent, false);
            }
            Prose => self.prose(indent + self.step),
            _ if is_empty || matches!(node, Scalar(_)) || self.rng.random_bool(0.06) => {
                self.text += &format!(" {}{line_end}", flow(node));
            }
            Map(_) if after_dash => {
                self.text += " ";
                self.block(node, indent + 2, true);
            }
            _ => {
                let indentless = matches!(node, List(_)) && !after_dash && self.rng.random_bool(0.5);
                self.text += line_end;
                self.block(node, if indentless { indent } else { indent + self.step }, false);
            }
        }
    }

    fn prose(&mut self, indent: usize) {
        let margin = " ".repeat(indent);
        let header = pick(self.rng, &BLOCK_HEADERS);
        self.text += &match self.rng.random_range(0..6) {
            0 => format!(" a plain text\n{margin}of two lines\n"),
            1 => format!(" \"a quoted text \\\n{margin}\\ of\n\n{margin}three lines\"\n"),
            2 => format!(" |{}\n{margin}  indented first\n{margin}then not\n", self.step),
            3 => format!(" {header}\n{margin}ends with blank lines\n\n\n"),
            _ => format!(" {header}\n{margin}key: value\n{margin}  # no comment\n\n{margin}--- größe\n"),
        };
    }
}

fn flow(node: &Node) -> String {
    let join = |parts: Vec<String>| parts.join(", ");
    match node {
        Scalar(text) => (*text).to_owned(),
        Prose => "\"one\\ntwo\"".to_owned(),
        Map(entries) => format!("{{{}}}", join(entries.iter().map(|(k, v)| format!("{k}: {}", flow(v))).collect())),
        List(items) => format!("[{}]", join(items.iter().map(flow).collect())),
        Anchored(name, node) => format!("&{name} {}", flow(node)),
    }
}
