//! Holds a repair to what its input means as JSON Schema, which the crate `jsonschema` says.

mod places;

use crdfix::{Effect, Finding, Options, Validator};
use serde_json::{Value, json};

use crate::differential::{Disagreement, disagreement, resources};
use crate::release::Release;
use crate::upgrades::has_list_for_string;
use crate::{crd, json};

/// What becomes of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    ValidAndWhole,
    ValidButRefused,
    ValidButPruned,
    /// A CRD that prunes refuses a null by dropping it.
    ValidButNullDropped,
    InvalidAndRefused,
    /// The server has dropped what was wrong, such as a null or an unknown field.
    InvalidAndMended,
    InvalidButStored,
}

pub struct Repaired {
    root: Value,
    meaning: jsonschema::Validator,
    crd: Value,
    findings: Vec<Finding>,
    validator: Validator,
}

impl Repaired {
    /// `None` if the root is no JSON Schema.
    pub fn new(root: &Value, release: Release) -> Option<Result<Repaired, Disagreement>> {
        let meaning = jsonschema::options().should_validate_formats(true).build(root).ok()?;
        let (mut crd, mut options) = (crd::with_root(crd::V1, 0, root.clone()), Options::default());
        options.target = Some(release.target());
        // A schema that a server takes as it is, such as that of `dict[str, Any]`, changes only on request.
        options.fix = vec!["free-form-objects".to_owned()];
        let findings = crdfix::repair_value(&mut crd, &options).map_err(|error| {
            let reason = error.to_string();
            disagreement("no repair", reason.rsplit(": ").next().unwrap_or_default(), &reason)
        });
        Some(findings.and_then(|findings| {
            Ok(Repaired { root: root.clone(), meaning, validator: resources::validator(&crd, release)?, crd, findings })
        }))
    }

    pub fn has_effects(&self) -> bool {
        self.findings.iter().any(|finding| finding.effect.is_some_and(|effect| effect != Effect::Same))
    }

    /// Fails on a difference that no finding declares at that place.
    pub fn fate_of(&self, spec: &Value) -> Result<Fate, Disagreement> {
        let sent = places::without_unnamed(&self.root, &json!({"spec": spec}));
        let mut resource = crd::resource(&self.crd, sent["spec"].clone());
        resource["metadata"] = json!({"name": "probe"});
        let validation = resources::validate(&self.validator, &resource, None)?;
        let stored = validation.stored.map(|mut stored| {
            ["apiVersion", "kind", "metadata"].into_iter().for_each(|key| json::remove(&mut stored, key));
            stored
        });
        let (fate, effects, places): (_, &[_], Vec<String>) = match (self.meaning.is_valid(&sent), &stored) {
            (false, None) => return Ok(Fate::InvalidAndRefused),
            (false, Some(stored)) if self.meaning.is_valid(stored) => return Ok(Fate::InvalidAndMended),
            // No finding repeats what servers do by themselves.
            (false, Some(_)) if has_list_for_string(&resource, &self.crd) => return Ok(Fate::InvalidButStored),
            (false, Some(stored)) => {
                let places = self.meaning.iter_errors(stored).map(|error| error.instance_path().to_string());
                (Fate::InvalidButStored, &[Effect::Looser, Effect::Lossy], places.collect())
            }
            (true, None) => {
                let fields = validation.errors.iter().filter(|error| error.field.starts_with("spec"));
                let places = fields.map(|error| format!("/{}", error.field.replace(['.', '['], "/").replace(']', "")));
                (Fate::ValidButRefused, &[Effect::Stricter], places.collect())
            }
            (true, Some(stored)) => {
                // Defaults are additions.
                let lost = Vec::from_iter(json::differences(&sent, stored).into_iter().filter(|it| it.left.is_some()));
                let (fate, effects): (_, &[_]) = match lost.iter().all(|it| it.left == Some(&Value::Null)) {
                    _ if lost.is_empty() => return Ok(Fate::ValidAndWhole),
                    true => (Fate::ValidButNullDropped, &[Effect::Lossy, Effect::Stricter]),
                    false => (Fate::ValidButPruned, &[Effect::Lossy]),
                };
                (fate, effects, lost.into_iter().map(|it| it.pointer).collect())
            }
        };
        let declared = self.places_of(effects, &sent);
        let is_within = |inner: &str, outer: &str| format!("{inner}/").starts_with(&format!("{outer}/"));
        // A junctor or a rule fails at its own place, for a cause below.
        let is_declared = |place: &String| declared.iter().any(|at| is_within(place, at) || is_within(at, place));
        if !declared.is_empty() && places.iter().all(is_declared) {
            return Ok(fate);
        }
        let said = Vec::from_iter(
            self.findings
                .iter()
                .map(|finding| format!("{}:{:?}", finding.rule, finding.effect.unwrap_or(Effect::Unknown))),
        );
        let output = &crd::schema(&self.crd, "v1")["properties"]["spec"];
        let rules = std::collections::BTreeSet::from_iter(self.findings.iter().map(|finding| finding.rule));
        let cause = Vec::from_iter(rules.into_iter().map(|rule| &rule[..6])).join(" ");
        Err(disagreement(&format!("{fate:?}"), &cause, format!("{sent} at {places:?} under {output} {said:?}")))
    }

    /// The places in a value whose schemas have a finding with one of the effects.
    fn places_of(&self, effects: &[Effect], value: &Value) -> Vec<String> {
        let findings = self.findings.iter().filter(|finding| finding.effect.is_some_and(|it| effects.contains(&it)));
        let paths = Vec::from_iter(findings.filter_map(|finding| Some(finding.path.split_once("openAPIV3Schema")?.1)));
        let is_own =
            |rest: &str| rest.is_empty() || rest.strip_prefix('.').is_some_and(|keyword| !keyword.contains('.'));
        let has_finding =
            |it: &places::Application<'_>| paths.iter().any(|path| path.strip_prefix(&it.path).is_some_and(is_own));
        places::applications(&self.root, value).into_iter().filter(has_finding).map(|it| it.place).collect()
    }
}
