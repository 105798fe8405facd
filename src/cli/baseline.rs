//! `--baseline`: an earlier JSON report, whose findings are known.

use std::path::Path;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::Deserialize;

use super::sources::Source;
use crate::report::Identity;
use crate::{Finding, Severity};

/// The parts of a result that say which finding it is.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    resource_ref: Option<Object>,
    field: Option<Place>,
    file: Option<Place>,
    severity: Option<String>,
    tags: Tags,
}

#[derive(Deserialize)]
struct Object {
    kind: String,
    namespace: Option<String>,
    name: String,
}

#[derive(Deserialize)]
struct Place {
    path: String,
}

#[derive(Deserialize)]
struct Tags {
    rule: String,
    effect: Option<String>,
    /// The severity of a result that an earlier baseline had.
    baseline: Option<String>,
}

/// How bad a known finding was.
struct Known {
    is_error: bool,
    effect: Option<String>,
}

/// The entries that have not excused a finding yet.
pub struct Baseline(IndexMap<Identity, Vec<Known>>);

impl Baseline {
    pub fn read(path: &Path) -> Result<Baseline> {
        let context = || format!("--baseline {}", path.display());
        let text = Source::File(path.to_owned()).read().with_context(context)?;
        let entries: Vec<Entry> = serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .context("this is no JSON report, as `--report FILE` writes one")
            .with_context(context)?;
        let mut unused = IndexMap::<_, Vec<_>>::new();
        for Entry { resource_ref, field, file, severity, tags } in
            entries.into_iter().filter(|entry| entry.tags.rule != "options")
        {
            let object = resource_ref.as_ref().map(|it| (it.kind.as_str(), it.namespace.as_deref(), it.name.as_str()));
            let [field, file] = [&field, &file].map(|place| place.as_ref().map(|place| place.path.as_str()));
            let known =
                Known { is_error: tags.baseline.or(severity).is_some_and(|it| it == "error"), effect: tags.effect };
            unused.entry(Identity::new(&tags.rule, object, field, file)).or_default().push(known);
        }
        Ok(Baseline(unused))
    }

    /// Uses up an entry, if there is one. A warning does not stand for an error, nor a repair for one with another effect.
    pub fn has(&mut self, finding: &Finding, path: Option<&str>) -> bool {
        let Some(entries) = self.0.get_mut(&Identity::of(finding, path)) else { return false };
        let effect = finding.effect.map(|effect| effect.to_string());
        let alike =
            entries.iter().rposition(|it| it.is_error == finding.is_error() && (it.is_error || it.effect == effect));
        let position = alike.or_else(|| entries.iter().rposition(|it| it.is_error));
        position.map(|position| entries.swap_remove(position)).is_some()
    }

    pub fn stale_entries(&self) -> impl Iterator<Item = Finding> {
        self.0.iter().filter(|(_, unused)| !unused.is_empty()).map(|(identity, _)| {
            Finding::about_options(Severity::Warning, format!("the baseline has a stale entry: {identity}"))
                .with_remedy("write the baseline anew")
        })
    }
}
