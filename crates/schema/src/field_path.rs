//! The paths of `fieldPath` and `selectableFields`: steps such as `.name` and `['name']`, through properties and maps.

use serde_json::Value;

use crate::ReadFields;
use crate::keywords::ADDITIONAL;

const DELIMITERS: [char; 3] = ['.', '[', ']'];

/// The schema at the end of a path. `['name']` is a step only where brackets are allowed.
pub fn schema_at_path<'a>(mut schema: &'a Value, mut rest: &str, allows_brackets: bool) -> Option<&'a Value> {
    while let Some(opener) = take_token(&mut rest) {
        // After a dot, even a delimiter is a name, and quotes belong to it.
        let name = match (opener, take_token(&mut rest)?) {
            (".", name) => name.to_owned(),
            ("[", quoted) if allows_brackets && take_token(&mut rest)? == "]" => {
                unescape(quoted.strip_prefix('\'')?.strip_suffix('\'')?)?
            }
            _ => return None,
        };
        schema = if schema.has_members("properties") {
            schema["properties"].schema(&name)
        } else {
            schema.field(ADDITIONAL)
        }?;
    }
    Some(schema)
}

/// A delimiter, a quoted text or a bare name. A quote after a backslash never closes, even after two.
fn take_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let end = match rest.chars().next()? {
        '\'' => rest.as_bytes().windows(2).position(|pair| pair[0] != b'\\' && pair[1] == b'\'').map(|last| last + 2),
        first if DELIMITERS.contains(&first) => Some(1),
        _ => rest.find(DELIMITERS),
    };
    let (token, tail) = rest.split_at(end.unwrap_or(rest.len()));
    *rest = tail;
    Some(token)
}

fn unescape(text: &str) -> Option<String> {
    let (mut name, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        name.push(match if character == '\\' { characters.next() } else { None } {
            None => character,
            Some(itself @ ('\'' | '\\')) => itself,
            Some(letter) => "\u{7}\u{8}\u{c}\n\r\t\u{b}".chars().nth("abfnrtv".find(letter)?)?,
        });
    }
    Some(name)
}
