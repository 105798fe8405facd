//! The options as the user wrote them, in flags or in a configuration. The table is in `crdfix-interface`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ValueHint;
use crdfix_interface::unknown_name;
use crdfix_release::Capability;
use serde_json::Value;

use super::written::{HazardName, KeyDefault, Resolve, RuleName, Written};
use crate::{Bounds, Effect, Format, MaxSize, Options, Target};

macro_rules! declare_settings {
    (
        library {$(
            $(#[doc = $help:tt])+ $field:ident: $type:ty = $default:expr,
            written $written:ty, flag $flag:tt, key $key:literal = $example:tt;
        )+}
        command { $($command_rows:tt)+ }
    ) => {
        declare_settings! {
            $($(#[doc = $help])+ $field, written $written, flag $flag, key $key = $example;)+
            $($command_rows)+
        }

        impl Settings {
            fn library_options(&self) -> Result<Options> {
                let mut options = Options::default();
                $(if let Some(value) = self.$field.resolve()? {
                    options.$field = value;
                })+
                Ok(options)
            }
        }
    };
    ($($(#[doc = $help:tt])+ $field:ident, written $written:ty, flag $flag:tt, key $key:literal = $example:tt;)+) => {
        #[derive(clap::Args, Clone, Default)]
        #[allow(rustdoc::broken_intra_doc_links, reason = "help texts have their defaults in brackets")]
        pub struct Settings {
            $($(#[doc = $help])+ #[arg $flag] pub $field: $written,)+
        }

        impl Settings {
            pub const KEYS: &[&str] = &[$($key),+];

            /// These settings, and `other` wherever they are silent.
            pub fn or(self, other: Settings) -> Settings {
                Settings { $($field: Written::or(self.$field, other.$field),)+ }
            }

            /// Reads one key of a configuration. Null is silence.
            pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
                match key {
                    $($key if value.is_null() => {})+
                    $($key => self.$field = Written::from_config(value).with_context(|| format!("`{key}`"))?,)+
                    _ => bail!(unknown_name("key", key, Settings::KEYS.iter().copied())),
                }
                Ok(())
            }

            /// The JSON Schema of each key.
            #[cfg(test)]
            pub fn schemas() -> Value {
                serde_json::json!({$($key: ({
                    let mut schema = serde_json::json!({"description": concat!($($help),+).trim(), "examples": [$example]});
                    json_patch::merge(&mut schema, &<$written>::schema());
                    schema
                })),+})
            }
        }
    };
}

crdfix_interface::with_every_option!(declare_settings);

impl Settings {
    pub fn target(&self) -> Option<Target> {
        Target::union(self.target.clone())
    }

    /// The files and folders that they name.
    pub fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.openapi.iter_mut().chain(&mut self.installed).chain(&mut self.resources).chain(&mut self.baseline)
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = self.library_options()?;
        let needs_half_steps = options.installed.is_some()
            && options.target.is_some_and(|target| target.releases().any(Capability::PatchesNeedFractions));
        // kustomize undoes `8192.0`, so unless the user asks, bounds must not fail a check for ever.
        options.bounds = options.bounds.or(self.check.then_some(Bounds::Keep).filter(|_| !needs_half_steps));
        crdfix_repair::rules::check_names(&options)?;
        Ok(options)
    }
}
