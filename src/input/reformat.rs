//! Joins the outputs of several files into one, and changes their format.

use crdfix_yaml::{self as yaml, Locator, ROOT, Syntax};
use serde_json::{Value, json};

use super::TextNode;
use crate::Format;
use crate::manifest::is_list;

fn is_json(file: &[&str]) -> bool {
    file.iter()
        .map(|part| part.trim_start_matches('\u{feff}').trim_start())
        .find(|part| !part.is_empty())
        .is_some_and(|part| part.starts_with('{'))
}

/// One stream from files that are each given in parts.
pub fn join(files: Vec<Vec<&str>>) -> Vec<&str> {
    let all_json = files.iter().all(|file| is_json(file));
    // kubectl reads the whole stream as JSON if it starts with a brace.
    let mut stream =
        if !all_json && files.first().is_some_and(|file| is_json(file)) { vec!["---\n"] } else { Vec::new() };
    for (index, mut file) in files.into_iter().enumerate() {
        file.retain(|part| !part.is_empty());
        if let Some(first) = file.first_mut().filter(|_| index > 0 || !stream.is_empty()) {
            *first = first.trim_start_matches('\u{feff}');
            if stream.last().is_some_and(|last: &&str| !last.ends_with('\n')) {
                stream.push("\n");
            }
            if index > 0 && !all_json && !first.starts_with("---") {
                stream.push("---\n");
            }
        }
        stream.append(&mut file);
    }
    stream
}

pub fn reformat(files: &[&str], format: Format) -> Result<String, yaml::Error> {
    let mut converted = Vec::new();
    let mut values: Vec<(Value, bool)> = Vec::new();
    for &text in files {
        let pieces = yaml::split_stream(text)?;
        let wanted = if format == Format::Json { Syntax::Json } else { Syntax::Yaml };
        let is_alone = format == Format::Yaml || (files.len(), pieces.len()) == (1, 1);
        if is_alone
            && pieces.iter().all(|piece| piece.syntax == wanted)
            && (format == Format::Yaml || text.trim_start().starts_with('{'))
        {
            converted.push(text.to_owned());
            continue;
        }
        for piece in pieces {
            let text = &text[piece.span];
            let tree = yaml::read(text, piece.syntax)?;
            match format {
                Format::Json => values.push((tree.value(ROOT), is_list(TextNode::root(&Locator::new(&tree), 0)))),
                _ if piece.syntax == Syntax::Yaml => converted.push(text.to_owned()),
                _ => converted.push(yaml::to_yaml(&tree.value(ROOT))),
            }
        }
    }
    values.retain(|(value, _)| !value.is_null());
    Ok(match &values[..] {
        [] if format == Format::Yaml || !converted.is_empty() => {
            join(converted.iter().map(|text| vec![&**text]).collect()).concat()
        }
        [(only, _)] => yaml::to_json(only),
        // A JSON file holds one value.
        _ => {
            let members = |(mut value, is_list): (Value, bool)| match value.get_mut("items") {
                Some(Value::Array(items)) if is_list => std::mem::take(items),
                _ => vec![value],
            };
            let mut list = json!({"apiVersion": "v1", "kind": "List"});
            list["items"] = values.into_iter().flat_map(members).collect();
            yaml::to_json(&list)
        }
    })
}
