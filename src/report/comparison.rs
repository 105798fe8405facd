//! The changes of `crdfix compare`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::{Streamed, count, write_json};
use crate::{Change, Comparison, Effect, Finding, Harm, Severity, Target};

/// The name of the finding for each effect, with a summary.
pub const RULES: [(Effect, &str, &str); 7] = [
    (Effect::Same, "change-same", "The new edition of the CRD treats all resources alike"),
    (Effect::Looser, "change-looser", "The new edition of the CRD takes or keeps more"),
    (Effect::Stricter, "change-stricter", "The new edition of the CRD refuses a resource that the old one took"),
    (Effect::Lossy, "change-lossy", "The new edition of the CRD drops data, or no longer serves a version"),
    (Effect::Different, "change-different", "The new edition of the CRD stores another value, or merges otherwise"),
    (Effect::Refused, "change-refused", "A server refuses the new edition of the CRD in the place of the old one"),
    (Effect::Unknown, "change-unknown", "A break could be neither proven nor ruled out"),
];

#[derive(Clone, Copy, Default)]
pub struct StoredCounts {
    pub unharmed: usize,
    pub harmed: usize,
    pub unchecked: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Harmed {
    #[serde(skip)]
    crd: String,
    file: String,
    api_version: Value,
    kind: Value,
    namespace: Value,
    name: Value,
    field: String,
    message: String,
}

impl Harmed {
    pub fn new(crd: &str, resource: &Value, harm: &Harm) -> Harmed {
        Harmed {
            crd: crd.to_owned(),
            file: String::new(),
            api_version: resource["apiVersion"].clone(),
            kind: resource["kind"].clone(),
            namespace: resource["metadata"]["namespace"].clone(),
            name: resource["metadata"]["name"].clone(),
            field: harm.field.clone(),
            message: harm.message.clone(),
        }
    }

    pub fn in_file(self, file: Option<&str>) -> Harmed {
        Harmed { file: file.unwrap_or("-").to_owned(), ..self }
    }
}

/// Still without its CRD and its places. Its field is that of the resource, since a removed one has no place in the CRD.
pub fn finding(change: &Change, severity: Severity) -> Finding {
    let rule = RULES.iter().find(|(effect, ..)| *effect == change.effect).map_or("change-unknown", |(_, name, _)| name);
    let remedy = match change.effect {
        Effect::Refused => "`crdfix --installed OLD NEW` repairs it, or says what to do".to_owned(),
        effect if severity == Severity::Error => {
            format!("pass --resources to see whether yours are harmed, or add {effect} to --allow")
        }
        _ => String::new(),
    };
    let mut finding = Finding::about_change(rule, severity, change.describe()).with_remedy(&remedy);
    let resources = [("witness", &change.witness), ("updated to", &change.update)].into_iter();
    let resources = resources.filter_map(|(label, resource)| Some((label, crdfix_yaml::to_yaml(resource.as_ref()?))));
    finding.details.evidence.get_or_insert_default().resources = resources.collect();
    finding.path = change.version.as_ref().map(|version| format!("{version}:{}", change.field)).unwrap_or_default();
    if change.effect == Effect::Unknown { finding.unchecked() } else { finding }
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    changes: &'a [Change],
    #[serde(skip_serializing_if = "Option::is_none")]
    harmed: Option<&'a [&'a Harmed]>,
}

pub fn write_as_json(out: &mut dyn Write, comparisons: &[Comparison], harmed: Option<&[Harmed]>) -> io::Result<()> {
    let mut by_crd = BTreeMap::<_, Vec<_>>::new();
    harmed.into_iter().flatten().for_each(|resource| by_crd.entry(&resource.crd).or_default().push(resource));
    let entries = comparisons.iter().map(|Comparison { name, changes, .. }| Entry {
        name,
        changes,
        harmed: harmed.map(|_| by_crd.get(name).map_or(&[][..], Vec::as_slice)),
    });
    write_json(out, &Streamed(entries))
}

pub fn summary(comparisons: &[Comparison], stored: Option<StoredCounts>, target: Option<Target>) -> String {
    let mut effects = BTreeMap::<_, usize>::new();
    comparisons.iter().flat_map(|it| &it.changes).for_each(|change| *effects.entry(change.effect).or_default() += 1);
    let each = Vec::from_iter(effects.iter().map(|(effect, number)| format!("{number} {effect}"))).join(", ");
    let stored = stored.map(|StoredCounts { unharmed, harmed, unchecked }| {
        let unchecked = if unchecked > 0 { format!(", and {unchecked} not checked") } else { String::new() };
        format!("; {harmed} of {} harmed{unchecked}", count(unharmed + harmed, "stored resource"))
    });
    format!(
        "{} in {}{}{}{each}{}",
        count(effects.values().sum(), "change"),
        count(comparisons.len(), "CRD"),
        target.map(|target| format!(" on {target}")).unwrap_or_default(),
        if each.is_empty() { "" } else { ": " },
        stored.unwrap_or_default()
    )
}
