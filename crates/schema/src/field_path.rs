//! The paths of `fieldPath` and `selectableFields`: steps such as `.name` and `['name']`, through properties and maps.

use serde_json::Value;

use crate::ReadFields;
use crate::keywords::ADDITIONAL;

const DELIMITERS: [char; 3] = ['.', '[', ']'];

pub struct PathStep {
    pub name: String,
    /// Whether it is a key of a map, not a property.
    pub is_key: bool,
}

/// The schema at the end of a path. `['name']` is a step only where brackets are allowed.
pub fn schema_at_path<'a>(schema: &'a Value, path: &str, allows_brackets: bool) -> Option<&'a Value> {
    read_field_path(schema, path, allows_brackets).map(|(_, end)| end)
}

/// The steps of a path, and the schema at its end.
pub fn read_field_path<'a>(
    mut schema: &'a Value,
    mut rest: &str,
    allows_brackets: bool,
) -> Option<(Vec<PathStep>, &'a Value)> {
    let mut steps = Vec::new();
    while let Some(opener) = take_token(&mut rest) {
        // After a dot, even a delimiter is a name, and quotes belong to it.
        let name = match (opener, take_token(&mut rest)?) {
            (".", name) => name.to_owned(),
            ("[", quoted) if allows_brackets && take_token(&mut rest)? == "]" => {
                unescape(quoted.strip_prefix('\'')?.strip_suffix('\'')?)?
            }
            _ => return None,
        };
        let is_key = !schema.has_members("properties");
        schema = if is_key { schema.field(ADDITIONAL) } else { schema["properties"].schema(&name) }?;
        steps.push(PathStep { name, is_key });
    }
    Some((steps, schema))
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
