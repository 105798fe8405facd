//! The function configuration: a `CrdFix` object or a ConfigMap, from a host or from a file.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use crdfix_schema::{ReadFields, entries};
use serde::Deserialize;
use serde_json::Value;

use super::settings::Settings;
use super::sources::Source;

pub const API_VERSION: &str = "config.crdfix.dev/v1alpha1";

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
        settings.paths().for_each(|named| *named = path.parent().unwrap_or(path).join(&*named));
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
        settings.set(key, value)?;
    }
    Ok(settings)
}
