//! Reads `grammar.txt`, whose head explains the notation.

use std::sync::LazyLock;

use super::types::Type;

pub struct Production {
    /// The minor version of the first release that takes it.
    pub since: u32,
    pub weight: u32,
    pub result: Type,
    pub pieces: Vec<Piece>,
    /// It needs parentheses to be an operand.
    pub is_operation: bool,
}

pub enum Piece {
    Text(&'static str),
    Expression(Type),
    /// A new variable, which the rest of the production may use.
    Variable(Type),
    /// The path of some field, as `has` takes it.
    Field,
}

impl Production {
    pub fn is_leaf(&self) -> bool {
        self.pieces.len() == 1
    }

    pub fn is_common_leaf(&self) -> bool {
        self.is_leaf() && self.weight > 1
    }
}

pub static PRODUCTIONS: LazyLock<Vec<Production>> = LazyLock::new(|| {
    let lines = include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    lines.flat_map(productions).collect()
});

fn productions(line: &'static str) -> impl Iterator<Item = Production> {
    let (head, templates) = line.split_once(" := ").unwrap_or_else(|| panic!("no `:=` in {line}"));
    let mut words = head.split_whitespace();
    let mut number = || words.next().and_then(|word| word.parse().ok()).expect("a release and a weight");
    let (since, weight) = (number(), number());
    let result = Type::read(&mut words);
    templates.split(" ;; ").map(move |template| {
        let operation = template.strip_prefix("~ ");
        let pieces = pieces(operation.unwrap_or(template));
        Production { since, weight, result: result.clone(), pieces, is_operation: operation.is_some() }
    })
}

fn pieces(template: &'static str) -> Vec<Piece> {
    let mut parts = template.split("#{");
    let mut pieces = vec![Piece::Text(parts.next().unwrap_or_default())];
    for part in parts {
        let (hole, text) = part.split_once('}').unwrap_or_else(|| panic!("an open hole in {template}"));
        let hole = match hole.strip_prefix('=') {
            Some(of) => Piece::Variable(Type::read(&mut of.split(' '))),
            None if hole == "field" => Piece::Field,
            None => Piece::Expression(Type::read(&mut hole.split(' '))),
        };
        pieces.extend([hole, Piece::Text(text)]);
    }
    pieces
}
