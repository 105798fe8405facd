//! What one release does with a CRD as it is. Like a server, this drops the fields that the release lacks and then
//! applies the rules.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::{Journal, Run, plan};
use crate::crd::fields::{self, Field, Shape};
use crate::crd::{Api, Crd, VALIDATIONS};
use crate::release::{Capability, Release};
use crate::{Options, Target, rules};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Accepted,
    /// Created, but without some fields of its spec.
    Trimmed,
    /// Refused, not served, or never established.
    Rejected,
}

#[derive(PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub reasons: Vec<String>,
}

struct Decoder {
    api: Api,
    release: Release,
    dropped: BTreeSet<String>,
}

impl Decoder {
    fn keeps(&self, field: &Field, value: &Value, in_junctor: bool) -> bool {
        (field.is_kept(self.api, Target::only(self.release)) && (field.name != "items" || value.is_object() || value.is_array()))
            // These two are refused before their gate would drop them.
            || (field.name == VALIDATIONS && in_junctor && self.release.has(Capability::CelKnown))
            || (field.name == "conversion" && value["strategy"] == "Webhook" && self.release.has(Capability::RefusesWebhooks))
    }

    fn decode(&mut self, shape: Shape, value: &mut Value, in_junctor: bool) {
        let (known, map) = match (shape, value) {
            (Shape::List(shape), Value::Array(items)) => {
                return items.iter_mut().for_each(|item| self.decode(*shape, item, in_junctor));
            }
            (Shape::Map(shape), Value::Object(map)) => {
                return map.values_mut().for_each(|member| self.decode(*shape, member, in_junctor));
            }
            (Shape::Object(known), Value::Object(map)) => (known, map),
            (Shape::Schema | Shape::SchemaOrFlag, Value::Object(map)) => (fields::KEYWORDS, map),
            _ => return,
        };
        map.retain(|key, member| {
            match fields::find(known, key).filter(|field| self.keeps(field, member, in_junctor)) {
                Some(field) => {
                    let shape = if key == "items" { Shape::Schema } else { field.shape };
                    self.decode(shape, member, in_junctor || crate::crd::JUNCTORS.contains(&key.as_str()));
                    true
                }
                None => {
                    if !member.is_null() && !self.dropped.contains(key) {
                        self.dropped.insert(key.clone());
                    }
                    false
                }
            }
        });
    }
}

pub fn judge(crd: &Value, journal: &mut Journal<'_, '_>, release: Release) -> Judgement {
    let api = Api::of(crd).unwrap_or(Api::V1);
    if !release.has(api.served()) {
        return Judgement { verdict: Verdict::Rejected, reasons: vec![format!("{} is not served", api.name())] };
    }
    let mut crd = crd.clone();
    let mut decoder = Decoder { api, release, dropped: BTreeSet::new() };
    if let (Some(spec), Some(field)) = (crd.get_mut("spec"), fields::find(fields::CRD, "spec")) {
        decoder.decode(field.shape, spec, false);
    }
    let options = Options::default();
    let plan = plan::as_it_is(Crd::new(&crd), Target::only(release), journal.is_json());
    let mut run = Run::new(journal, &options, plan, rules::ALL.to_vec());
    run.is_judging = true;
    run.until_settled(&mut crd);

    let mut rules = BTreeSet::new();
    let firsts = run.findings.iter().filter(|(_, finding)| rules.insert(finding.rule));
    let reasons: Vec<_> = firsts.map(|(_, finding)| format!("{}: {}", finding.rule, finding.problem)).collect();
    match (reasons.is_empty(), decoder.dropped.is_empty()) {
        (false, _) => Judgement { verdict: Verdict::Rejected, reasons },
        (true, true) => Judgement { verdict: Verdict::Accepted, reasons },
        (true, false) => {
            let names: Vec<_> = decoder.dropped.into_iter().collect();
            Judgement { verdict: Verdict::Trimmed, reasons: vec![format!("drops {}", names.join(", "))] }
        }
    }
}
