//! The function configuration: a `CrdFix` object or a ConfigMap, from a host or from a file.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use serde::Deserialize;
use serde_json::Value;

use super::settings::{Settings, name_and_value};
use super::sources::Source;
use crate::crd::{Read, entries};
use crate::options::unknown_name;

const API_VERSION: &str = "config.crdfix.dev/v1alpha1";

pub const KEYS: [&str; 13] = [
    "target",
    "allow",
    "bounds",
    "keyDefaults",
    "prune",
    "openapi",
    "refDepth",
    "maxSize",
    "only",
    "skip",
    "output",
    "check",
    "quiet",
];

/// The target alone. Asked for a string, the reader gives the text of an unquoted `1.20`, not the number 1.2.
#[derive(Deserialize)]
struct WrittenTarget {
    #[serde(alias = "data")]
    spec: Option<Box<WrittenTarget>>,
    target: Option<String>,
}

pub fn from_file(path: &Path) -> Result<Settings> {
    let read = || {
        let text = Source::File(path.to_owned()).read()?;
        let text = text.trim_start_matches('\u{feff}');
        let mut found = None;
        for (document, again) in serde_yaml::Deserializer::from_str(text).zip(serde_yaml::Deserializer::from_str(text))
        {
            let mut config = serde_yaml::Value::deserialize(document)?;
            config.apply_merge()?;
            let mut config = serde_json::to_value(config)?;
            let section = if config.has("data") { "data" } else { "spec" };
            if config[section]["target"].is_number() {
                config[section]["target"] = WrittenTarget::deserialize(again)?
                    .spec
                    .and_then(|spec| spec.target)
                    .context("write `target` in quotes")?
                    .into();
            }
            ensure!(config.is_null() || found.replace(config).is_none(), "it holds more than one document");
        }
        let mut settings = from_value(&found.context("it is empty")?)?;
        settings.openapi = settings.openapi.map(|openapi| path.parent().unwrap_or(path).join(openapi));
        Ok(settings)
    };
    read().with_context(|| format!("the configuration {}", path.display()))
}

pub fn from_value(config: &Value) -> Result<Settings> {
    let mut settings = Settings::default();
    let section = match (config.text("kind"), config.text("apiVersion")) {
        _ if config.is_null() || *config == serde_json::json!({}) => return Ok(settings),
        (Some("ConfigMap"), _) => "data",
        (Some("CrdFix"), Some(API_VERSION)) => "spec",
        _ => bail!("it must be a ConfigMap, or have `apiVersion: {API_VERSION}` and `kind: CrdFix`"),
    };
    if let Some((key, _)) = entries(config)
        .find(|(key, _)| !["apiVersion", "kind", "metadata", "immutable", section].contains(&key.as_str()))
    {
        bail!("unknown key {key:?}; options go under `{section}`");
    }
    ensure!(config.field(section).is_none_or(Value::is_object), "`{section}` must be a mapping");
    for (key, value) in entries(&config[section]) {
        ensure!(KEYS.contains(&key.as_str()), unknown_name("key", key, KEYS));
        if !value.is_null() {
            apply(&mut settings, key, value).with_context(|| format!("`{key}`"))?;
        }
    }
    Ok(settings)
}

fn apply(settings: &mut Settings, key: &str, value: &Value) -> Result<()> {
    match key {
        "target" => settings.target = Some(scalar(value)?.parse()?),
        "allow" if list(value)?.is_empty() => settings.allow = vec![crate::Effect::Same],
        "allow" => settings.allow = list(value)?.iter().map(|name| choice("effect", name)).collect::<Result<_>>()?,
        "bounds" => settings.bounds = Some(choice("mode", &scalar(value)?)?),
        "keyDefaults" if value.is_object() => {
            settings.key_defaults =
                entries(value).map(|(name, default)| Ok((name.clone(), scalar(default)?))).collect::<Result<_>>()?;
        }
        "keyDefaults" => {
            settings.key_defaults = list(value)?.iter().map(|pair| name_and_value(pair)).collect::<Result<_>>()?
        }
        "prune" => settings.prune = flag(value)?,
        "openapi" => settings.openapi = Some(scalar(value)?.into()),
        "refDepth" => settings.ref_depth = Some(scalar(value)?.parse().context("write a whole number")?),
        "maxSize" => settings.max_size = Some(scalar(value)?.parse()?),
        "only" => settings.only = list(value)?,
        "skip" => settings.skip = list(value)?,
        "output" => settings.output = Some(choice("format", &scalar(value)?)?),
        "check" => settings.check = flag(value)?,
        _ => settings.quiet = flag(value)?,
    }
    Ok(())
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

fn flag(value: &Value) -> Result<bool> {
    match scalar(value)?.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => bail!("write true or false"),
    }
}

fn choice<T: ValueEnum>(what: &str, name: &str) -> Result<T> {
    T::from_str(name, true).map_err(|_| {
        let known: Vec<_> = T::value_variants().iter().filter_map(T::to_possible_value).collect();
        anyhow!(unknown_name(what, name, known.iter().map(|value| value.get_name())))
    })
}
