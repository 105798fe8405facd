//! The types that steer the generator. They only make most rules compile; a server says which do.

use std::collections::HashMap;

use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A name of the grammar. A capital letter stands for any type, the same throughout one production.
    Named(&'static str),
    List(Box<Type>),
    Map(Box<Type>, Box<Type>),
    Optional(Box<Type>),
    /// The fields, as a rule spells them.
    Object(Vec<(String, Type)>),
}

/// What the capital letters of a production stand for.
pub type Bindings = HashMap<&'static str, Type>;

impl Type {
    pub fn named(name: &'static str) -> Self {
        Self::Named(name)
    }

    /// Reads prefix notation, such as `map string list A`.
    pub fn read(words: &mut impl Iterator<Item = &'static str>) -> Self {
        match words.next().expect("a type in the grammar is complete") {
            "list" => Self::List(Box::new(Self::read(words))),
            "optional" => Self::Optional(Box::new(Self::read(words))),
            "map" => Self::Map(Box::new(Self::read(words)), Box::new(Self::read(words))),
            name => Self::Named(name),
        }
    }

    pub fn of(schema: &Value, is_root: bool) -> Option<Self> {
        if schema["x-kubernetes-int-or-string"] == true {
            return Some(Self::Named("dyn"));
        }
        let inner = |keyword: &str| Self::of(&schema[keyword], false).map(Box::new);
        Some(match (schema["type"].as_str()?, schema["format"].as_str()) {
            ("array", _) => Self::List(inner("items")?),
            ("object", _) if schema["additionalProperties"].is_object() => {
                Self::Map(Box::new(Self::Named("string")), inner("additionalProperties")?)
            }
            ("object", _) => Self::Object(fields(schema, is_root || schema["x-kubernetes-embedded-resource"] == true)),
            ("string", Some("byte")) => Self::Named("bytes"),
            ("string", Some("duration")) => Self::Named("duration"),
            ("string", Some("date" | "date-time")) => Self::Named("timestamp"),
            ("string", _) => Self::Named("string"),
            ("boolean", _) => Self::Named("bool"),
            ("integer", _) => Self::Named("int"),
            ("number", _) => Self::Named("double"),
            _ => return None,
        })
    }

    pub fn as_letter(&self) -> Option<&'static str> {
        if let Self::Named(name @ ("A" | "B" | "C")) = self { Some(name) } else { None }
    }

    /// Whether a type has this shape. It binds the letters that are free.
    pub fn covers(&self, actual: &Self, bindings: &mut Bindings) -> bool {
        match (self, actual) {
            _ if let Some(letter) = self.as_letter() => bindings.entry(letter).or_insert(actual.clone()) == actual,
            (Self::List(ours), Self::List(theirs)) | (Self::Optional(ours), Self::Optional(theirs)) => {
                ours.covers(theirs, bindings)
            }
            (Self::Map(our_key, ours), Self::Map(their_key, theirs)) => {
                our_key.covers(their_key, bindings) && ours.covers(theirs, bindings)
            }
            _ => self == actual,
        }
    }

    /// The type with each letter replaced.
    pub fn filled(&self, choose: &mut impl FnMut(&'static str) -> Self) -> Self {
        match self {
            _ if let Some(letter) = self.as_letter() => choose(letter),
            Self::List(member) => Self::List(Box::new(member.filled(choose))),
            Self::Optional(value) => Self::Optional(Box::new(value.filled(choose))),
            Self::Map(key, value) => Self::Map(Box::new(key.filled(choose)), Box::new(value.filled(choose))),
            _ => self.clone(),
        }
    }
}

fn fields(schema: &Value, is_resource: bool) -> Vec<(String, Type)> {
    let declared = schema["properties"].as_object().into_iter().flatten();
    let mut fields: Vec<_> =
        declared.filter_map(|(name, field)| Some((spelling(name)?, Type::of(field, false)?))).collect();
    if is_resource {
        let text = |name: &str| (name.to_owned(), Type::Named("string"));
        let metadata = ("metadata".to_owned(), Type::Object(vec![text("name"), text("generateName")]));
        fields.retain(|(name, _)| !matches!(name.as_str(), "kind" | "apiVersion" | "metadata"));
        fields.extend([text("kind"), metadata]);
    }
    fields
}

fn spelling(name: &str) -> Option<String> {
    // `namespace` stays as it is, which only newer releases take.
    if matches!(name, "if" | "in") {
        return Some(format!("__{name}__"));
    }
    let escapes = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];
    let escaped = escapes.iter().fold(name.to_owned(), |name, (raw, escaped)| name.replace(raw, escaped));
    let is_word = escaped.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_word && escaped.starts_with(|first: char| !first.is_ascii_digit())).then_some(escaped)
}
