//! The options that flags and the configuration share.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::ValueHint;

use super::sources::{Source, position};
use crate::yaml::{self, ROOT};
use crate::{Bounds, Effect, Format, MaxSize, Options, Target};

#[derive(clap::Args, Clone, Default)]
pub struct Settings {
    /// The release or range to work on: 1.21, v1.29.4-eks-abc, openshift-4.14, latest, 1.21..1.34
    /// [default: the newest that serves each CRD's apiVersion]
    #[arg(long, short, value_name = "T")]
    pub target: Option<Target>,

    /// The effects that a repair may have [default: looser,stricter]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    pub allow: Vec<Effect>,

    /// How to write whole-number bounds for old clients [default: float; keep for a target from 1.20 on]
    #[arg(long, value_name = "MODE", ignore_case = true)]
    pub bounds: Option<Bounds>,

    /// Give this list-map key a default, as in protocol=TCP, instead of requiring it
    #[arg(long = "key-default", value_name = "NAME=VALUE", value_delimiter = ',', value_parser = name_and_value)]
    pub key_defaults: Vec<(String, String)>,

    /// Going to v1, prune unknown fields instead of keeping them
    #[arg(long)]
    pub prune: bool,

    /// An OpenAPI document whose definitions $ref may name
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub openapi: Option<PathBuf>,

    /// How often a $ref cycle is unrolled [default: 2]
    #[arg(long, value_name = "N")]
    pub ref_depth: Option<usize>,

    /// Shorten descriptions until each CRD fits; `apply` means the limit of client-side apply
    #[arg(long, value_name = "BYTES")]
    pub max_size: Option<MaxSize>,

    /// Run only these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    pub only: Vec<String>,

    /// Do not run these rules
    #[arg(long, value_name = "RULES", value_delimiter = ',')]
    pub skip: Vec<String>,

    /// Change the format
    #[arg(long, short, value_name = "FORMAT", ignore_case = true, help_heading = "Output")]
    pub output: Option<Format>,

    /// Change nothing, and exit 1 if anything would change
    #[arg(long, help_heading = "Output")]
    pub check: bool,

    /// Show errors only
    #[arg(long, short, help_heading = "Output")]
    pub quiet: bool,
}

pub fn name_and_value(text: &str) -> Result<(String, String)> {
    let pair = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    pair.map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()))
        .context("write NAME=VALUE, as in protocol=TCP")
}

fn or_list<T>(first: Vec<T>, second: Vec<T>) -> Vec<T> {
    if first.is_empty() { second } else { first }
}

impl Settings {
    /// These settings, and `other` wherever they are silent.
    pub fn or(self, other: Settings) -> Settings {
        Settings {
            target: self.target.or(other.target),
            allow: or_list(self.allow, other.allow),
            bounds: self.bounds.or(other.bounds),
            key_defaults: [other.key_defaults, self.key_defaults].concat(),
            prune: self.prune || other.prune,
            openapi: self.openapi.or(other.openapi),
            ref_depth: self.ref_depth.or(other.ref_depth),
            max_size: self.max_size.or(other.max_size),
            only: or_list(self.only, other.only),
            skip: or_list(self.skip, other.skip),
            output: self.output.or(other.output),
            check: self.check || other.check,
            quiet: self.quiet || other.quiet,
        }
    }

    pub fn options(&self) -> Result<Options> {
        let defaults = Options::default();
        let names = |names: &[String]| names.iter().map(|name| name.trim().to_owned()).collect();
        let options = Options {
            target: self.target,
            allow: or_list(self.allow.clone(), defaults.allow),
            // kustomize undoes `8192.0`, so unless the user asks, bounds must not fail a check for ever.
            bounds: self.bounds.or(self.check.then_some(Bounds::Keep)),
            key_defaults: self.key_defaults.iter().cloned().collect(),
            prune: self.prune,
            openapi: self
                .openapi
                .as_ref()
                .map(|path| read_document(path).with_context(|| format!("--openapi {}", path.display())))
                .transpose()?,
            ref_depth: self.ref_depth.unwrap_or(defaults.ref_depth),
            max_size: self.max_size,
            only: names(&self.only),
            skip: names(&self.skip),
            output: self.output,
        };
        options.validate()?;
        Ok(options)
    }
}

fn read_document(path: &std::path::Path) -> Result<serde_json::Value> {
    let text = Source::File(path.to_owned()).read()?;
    let at =
        |start: usize, error: yaml::Error| anyhow!("line {}: {}", position(&text, start + error.offset), error.message);
    let piece =
        yaml::split_stream(&text).map_err(|error| at(0, error))?.into_iter().next().context("the file is empty")?;
    Ok(yaml::read(&text[piece.span.clone()], piece.syntax).map_err(|error| at(piece.span.start, error))?.value(ROOT))
}
