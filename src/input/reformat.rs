//! Changes the format of the output.

use crdfix_yaml::{self as yaml, Locator, ROOT, Syntax, limits};
use serde_json::Value;

use super::{TextNode, join};
use crate::Format;
use crate::manifest::{Outline, is_list, typed_lists};

pub fn reformat(files: &[&str], format: Format) -> Result<String, yaml::Error> {
    let wanted = if format == Format::Json { Syntax::Json } else { Syntax::Yaml };
    let mut room = Room::for_input(files.iter().map(|text| text.len()).sum());
    let (mut converted, mut json) = (Vec::new(), JsonOutput::Empty);
    for &text in files {
        let pieces = yaml::split_stream(text)?;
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
                Format::Json => {
                    let is_list = is_list(TextNode::root(&Locator::new(&tree), 0));
                    json = json.with(room.admit(tree.value(ROOT))?, is_list);
                }
                _ if piece.syntax == Syntax::Yaml => converted.push(text.to_owned()),
                _ => converted.push(yaml::to_yaml(&room.admit(tree.value(ROOT))?)),
            }
        }
    }
    Ok(match json {
        JsonOutput::Empty if format == Format::Yaml || !converted.is_empty() => {
            join(converted.iter().map(|text| vec![&**text]).collect()).concat()
        }
        json => json.finish(),
    })
}

/// The bytes that the new format may still take. Indentation and aliases can make it far longer than the input.
struct Room(usize);

impl Room {
    const GROWTH: usize = 6;

    fn for_input(bytes: usize) -> Room {
        Room(limits::INPUT_BYTES.max(Room::GROWTH * bytes))
    }

    fn admit(&mut self, document: Value) -> Result<Value, yaml::Error> {
        fn length(value: &Value, depth: usize) -> usize {
            let inside: usize = value.entries().map(|(key, member)| key.len() + length(member, depth + 1)).sum();
            // A collection has a line at each end.
            let lines = if inside > 0 { 2 } else { 1 };
            lines * (2 * depth + r#""": ,"#.len()) + value.as_str().map_or(0, str::len) + inside
        }
        let too_large = || {
            let (mebibytes, growth) = (limits::INPUT_BYTES >> 20, Room::GROWTH);
            let problem = format!(
                "in that format, the output is larger than {mebibytes} MiB and {growth} times the input, the limit"
            );
            yaml::Error::past_limit(0, problem)
        };
        self.0 = self.0.checked_sub(length(&document, 2)).ok_or_else(too_large)?;
        Ok(document)
    }
}

/// A JSON file holds one value, so several documents become a `List`. Each is written as soon as that is known.
enum JsonOutput {
    Empty,
    One {
        document: Value,
        is_list: bool,
    },
    /// The items so far, each after a comma.
    Several(String),
}

impl JsonOutput {
    fn with(self, document: Value, is_list: bool) -> JsonOutput {
        let mut items = match self {
            _ if document.is_null() => return self,
            JsonOutput::Empty => return JsonOutput::One { document, is_list },
            JsonOutput::One { document: first, is_list: is_first_list } => {
                return JsonOutput::Several(String::new()).with(first, is_first_list).with(document, is_list);
            }
            JsonOutput::Several(items) => items,
        };
        for item in if is_list { typed_lists::into_items(document).collect() } else { vec![document] } {
            items.push(',');
            items.extend(yaml::to_json(&item).lines().flat_map(|line| ["\n    ", line]));
        }
        JsonOutput::Several(items)
    }

    fn finish(self) -> String {
        const HEAD: &str = "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": [";
        match self {
            JsonOutput::One { document, .. } => yaml::to_json(&document),
            JsonOutput::Several(mut items) if !items.is_empty() => {
                items.replace_range(..",".len(), HEAD);
                items + "\n  ]\n}\n"
            }
            _ => format!("{HEAD}]\n}}\n"),
        }
    }
}
