//! The types in which options are written: how each is read from a configuration, layered, and handed to the library.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use crdfix_interface::unknown_name;
use crdfix_schema::entries;
use crdfix_yaml::{self as yaml, ROOT};
use serde_json::Value;
#[cfg(test)]
use serde_json::json;

use super::cluster;
use super::sources::{Source, position};
use crate::{Bounds, Effect, Format, MaxSize, Target};

/// An option's value, or by default silence.
pub trait Written: Default + PartialEq {
    fn from_config(value: &Value) -> Result<Self>;

    #[cfg(test)]
    fn schema() -> Value;

    fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }
}

/// What a written value means to the library; `None` leaves the default.
pub trait Resolve<T> {
    fn resolve(&self) -> Result<Option<T>>;
}

/// A value that is one scalar.
pub trait Word: Sized + Clone + PartialEq {
    fn parse(text: &str) -> Result<Self>;

    #[cfg(test)]
    fn schema() -> Value;
}

macro_rules! words {
    ($($type:ty: $parse:expr, $schema:tt;)+) => {$(
        impl Word for $type {
            fn parse(text: &str) -> Result<Self> {
                $parse(text)
            }

            #[cfg(test)]
            fn schema() -> Value {
                json!($schema)
            }
        }
    )+};
}

words! {
    PathBuf: parsed, {"type": "string"};
    MaxSize: parsed, {"anyOf": [{"const": "apply"}, {"type": "integer", "minimum": 0}]};
    usize: |text| parsed(text).map_err(|error| error.context("write a whole number")), {"type": "integer", "minimum": 0};
    Effect: |text| choice("effect", text), {"enum": names::<Effect>()};
    Bounds: |text| choice("mode", text), {"enum": names::<Bounds>()};
    Format: |text| choice("format", text), {"enum": names::<Format>()};
}

impl<T: Word> Written for Option<T> {
    fn from_config(value: &Value) -> Result<Self> {
        T::parse(&scalar(value)?).map(Some)
    }

    #[cfg(test)]
    fn schema() -> Value {
        T::schema()
    }
}

impl<T: Word> Resolve<Option<T>> for Option<T> {
    fn resolve(&self) -> Result<Option<Option<T>>> {
        Ok(self.clone().map(Some))
    }
}

impl Resolve<usize> for Option<usize> {
    fn resolve(&self) -> Result<Option<usize>> {
        Ok(*self)
    }
}

impl Resolve<Option<Value>> for Option<PathBuf> {
    fn resolve(&self) -> Result<Option<Option<Value>>> {
        let read = |path: &Path| read_document(path).with_context(|| format!("--openapi {}", path.display()));
        Ok(self.as_deref().map(read).transpose()?.map(Some))
    }
}

impl Written for Vec<Target> {
    fn from_config(value: &Value) -> Result<Self> {
        let names = if value.is_array() { list(value)? } else { vec![scalar(value)?] };
        ensure!(!names.is_empty(), "name a release");
        names.iter().map(|name| parsed(name)).collect()
    }

    #[cfg(test)]
    fn schema() -> Value {
        json!({"type": ["string", "array"], "items": {"type": "string"}})
    }
}

impl Resolve<Option<Target>> for Vec<Target> {
    fn resolve(&self) -> Result<Option<Option<Target>>> {
        Ok(Some(Target::union(self.clone())))
    }
}

impl Written for Vec<PathBuf> {
    fn from_config(value: &Value) -> Result<Self> {
        Ok(list(value)?.into_iter().map(PathBuf::from).collect())
    }

    #[cfg(test)]
    fn schema() -> Value {
        json!({"type": ["array", "string"], "items": {"type": "string"}})
    }
}

impl Resolve<Option<Vec<Value>>> for Vec<PathBuf> {
    fn resolve(&self) -> Result<Option<Option<Vec<Value>>>> {
        (!self.is_empty()).then(|| cluster::crds(self).map(Some)).transpose()
    }
}

impl Resolve<Vec<Value>> for Vec<PathBuf> {
    fn resolve(&self) -> Result<Option<Vec<Value>>> {
        (!self.is_empty()).then(|| cluster::resources(self)).transpose()
    }
}

impl Written for bool {
    fn from_config(value: &Value) -> Result<bool> {
        match scalar(value)?.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Ok(true),
            "false" | "no" | "off" => Ok(false),
            _ => bail!("write true or false"),
        }
    }

    #[cfg(test)]
    fn schema() -> Value {
        json!({"type": "boolean"})
    }
}

impl Resolve<bool> for bool {
    fn resolve(&self) -> Result<Option<bool>> {
        Ok(Some(*self))
    }
}

impl Written for Vec<Effect> {
    /// An empty list allows nothing more, and so must not be taken for silence.
    fn from_config(value: &Value) -> Result<Self> {
        let names = list(value)?;
        if names.is_empty() { Ok(vec![Effect::Same]) } else { names.iter().map(|name| Effect::parse(name)).collect() }
    }

    #[cfg(test)]
    fn schema() -> Value {
        json!({"type": "array", "items": <Effect as Word>::schema()})
    }
}

impl Resolve<Vec<Effect>> for Vec<Effect> {
    fn resolve(&self) -> Result<Option<Vec<Effect>>> {
        Ok((!self.is_empty()).then(|| self.clone()))
    }
}

#[derive(Clone, PartialEq)]
pub struct RuleName<const MAY_BE_ALL: bool = false>(String);

pub type HazardName = RuleName<true>;

impl<const MAY_BE_ALL: bool> From<String> for RuleName<MAY_BE_ALL> {
    fn from(name: String) -> Self {
        RuleName(name.trim().to_owned())
    }
}

impl<const MAY_BE_ALL: bool> Written for Vec<RuleName<MAY_BE_ALL>> {
    fn from_config(value: &Value) -> Result<Self> {
        Ok(list(value)?.into_iter().map(RuleName::from).collect())
    }

    #[cfg(test)]
    fn schema() -> Value {
        let rule = json!({"$ref": "#/definitions/rule"});
        json!({"type": "array", "items": if MAY_BE_ALL { json!({"anyOf": [rule, {"const": "all"}]}) } else { rule }})
    }
}

impl<const MAY_BE_ALL: bool> Resolve<Vec<String>> for Vec<RuleName<MAY_BE_ALL>> {
    fn resolve(&self) -> Result<Option<Vec<String>>> {
        Ok(Some(self.iter().map(|RuleName(name)| name.clone()).collect()))
    }
}

#[derive(Clone, PartialEq)]
pub struct KeyDefault {
    name: String,
    value: String,
}

impl FromStr for KeyDefault {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<KeyDefault> {
        let pair = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
        pair.map(|(name, value)| KeyDefault { name: name.trim().to_owned(), value: value.trim().to_owned() })
            .context("write NAME=VALUE, as in protocol=TCP")
    }
}

impl Written for Vec<KeyDefault> {
    fn from_config(value: &Value) -> Result<Self> {
        if !value.is_object() {
            return list(value)?.iter().map(|pair| pair.parse()).collect();
        }
        entries(value).map(|(name, default)| Ok(KeyDefault { name: name.clone(), value: scalar(default)? })).collect()
    }

    #[cfg(test)]
    fn schema() -> Value {
        json!({"type": "object", "additionalProperties": {"type": ["string", "number", "boolean"]}})
    }

    /// Key by key: of two for one name, the later wins.
    fn or(self, other: Self) -> Self {
        [other, self].concat()
    }
}

impl Resolve<BTreeMap<String, String>> for Vec<KeyDefault> {
    fn resolve(&self) -> Result<Option<BTreeMap<String, String>>> {
        Ok(Some(self.iter().cloned().map(|KeyDefault { name, value }| (name, value)).collect()))
    }
}

/// A ConfigMap holds only strings, so every scalar is read from its text.
fn scalar(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.trim().to_owned()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => bail!("write one value, not a list or a mapping"),
    }
}

fn list(value: &Value) -> Result<Vec<String>> {
    match value {
        Value::Array(items) => items.iter().map(scalar).collect(),
        _ => Ok(scalar(value)?.split(',').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()),
    }
}

fn parsed<T: FromStr<Err: Into<anyhow::Error>>>(text: &str) -> Result<T> {
    text.parse().map_err(Into::into)
}

fn names<T: ValueEnum>() -> Vec<String> {
    T::value_variants()
        .iter()
        .filter_map(T::to_possible_value)
        .filter(|value| !value.is_hide_set())
        .map(|value| value.get_name().to_owned())
        .collect()
}

fn choice<T: ValueEnum>(what: &str, name: &str) -> Result<T> {
    T::from_str(name, true).map_err(|_| anyhow!(unknown_name(what, name, names::<T>().iter().map(String::as_str))))
}

fn read_document(path: &Path) -> Result<Value> {
    let text = Source::File(path.to_owned()).read()?;
    let at =
        |start: usize, error: yaml::Error| anyhow!("line {}: {}", position(&text, start + error.offset), error.message);
    let piece =
        yaml::split_stream(&text).map_err(|error| at(0, error))?.into_iter().next().context("the file is empty")?;
    Ok(yaml::read(&text[piece.span.clone()], piece.syntax).map_err(|error| at(piece.span.start, error))?.value(ROOT))
}
