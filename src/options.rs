//! What the user asks of a repair.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde_json::Value;

use crate::{Effect, Error, Target, rules};

/// How to repair. Start from [`Options::default`] and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Where the output must work. By default, the newest release that serves each CRD's apiVersion.
    pub target: Option<Target>,
    /// The effects that may be applied; [`Effect::Same`] always may. By default, looser and stricter.
    pub allow: Vec<Effect>,
    /// How to write whole-number bounds. By default as floats, but unchanged for a target from 1.20 on.
    pub bounds: Option<Bounds>,
    /// Defaults to give to list-map keys, by name, instead of requiring them.
    pub key_defaults: BTreeMap<String, String>,
    /// Going to v1, prune unknown fields instead of keeping them.
    pub prune: bool,
    /// An OpenAPI or JSON Schema document whose definitions `$ref` may name.
    pub openapi: Option<Value>,
    /// How often a `$ref` cycle is unrolled.
    pub ref_depth: usize,
    /// Shorten descriptions until each CRD fits.
    pub max_size: Option<MaxSize>,
    /// Run only the rules with these names; all if empty.
    pub only: Vec<String>,
    /// Do not run the rules with these names.
    pub skip: Vec<String>,
    /// The format of the output; by default that of the input.
    pub output: Option<Format>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            target: None,
            allow: vec![Effect::Looser, Effect::Stricter],
            bounds: None,
            key_defaults: BTreeMap::new(),
            prune: false,
            openapi: None,
            ref_depth: 2,
            max_size: None,
            only: Vec::new(),
            skip: Vec::new(),
            output: None,
        }
    }
}

impl Options {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.only.iter().chain(&self.skip).try_for_each(|name| rules::find(name).map(drop))
    }

    pub(crate) fn allows(&self, effect: Effect) -> bool {
        effect == Effect::Same || self.allow.contains(&effect)
    }
}

/// How to write a whole-number `minimum`, `maximum` or `multipleOf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Bounds {
    /// Write 8192.0
    Float,
    /// Write the equal fractional bound, 8192.5
    HalfStep,
    /// Leave it
    Keep,
}

/// The format of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// A YAML stream
    Yaml,
    /// One JSON object; several documents become a List
    Json,
}

/// The size that a CRD must fit, as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaxSize {
    /// What client-side `kubectl apply` can store in its annotation.
    Apply,
    /// This many bytes.
    Bytes(usize),
}

impl FromStr for MaxSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<MaxSize, Error> {
        if text.eq_ignore_ascii_case("apply") {
            return Ok(MaxSize::Apply);
        }
        let wrong = |_| Error::Option(format!("{text:?} is no size; write a number of bytes, or `apply`"));
        text.parse().map(MaxSize::Bytes).map_err(wrong)
    }
}

/// The message for a name that is not among the known ones, with the nearest as a suggestion.
pub(crate) fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) > 0.75) {
        Some(best) => format!("unknown {what} {name:?}; did you mean {best:?}?"),
        None => format!("unknown {what} {name:?}; choose from {}", known.join(", ")),
    }
}
