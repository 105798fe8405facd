//! Has each resource of a text judged, or skips it.

use serde_json::Value;

use super::search::Resource;
use super::{Counts, Key, Stored, built_in, findings, read};
use crate::input::{Input, Outcome, TextNode, spelling};
use crate::manifest::{Allowance, Carrier, hosts, templates};
use crate::{Finding, ProblemKind, Severity, Validation, Validator};

/// The groups of files that configure kustomize, kpt and crdfix.
const LOCAL_GROUPS: [&str; 3] = ["kustomize.config.k8s.io", "kpt.dev", "config.crdfix.dev"];

/// What a report makes of a resource and its verdict.
pub type Describe<'a> = &'a (dyn Fn(&Value, Validation) -> String + Sync);

/// How the resources of a run are validated.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub validator: &'a Validator,
    pub old: Option<&'a Stored>,
    pub allows_loss: bool,
    /// A repair has seen the same text, so what kubectl cannot read is respelled by now.
    pub follows_repair: bool,
    /// The input comes from kustomize or kpt.
    pub is_hosted: bool,
}

/// What became of the resources of a text.
#[derive(Default)]
pub struct Checked {
    pub counts: Counts,
    /// For each that has a verdict, its description.
    pub entries: Vec<String>,
}

impl Check<'_> {
    pub fn input(self, input: &Input<'_>, allowance: &Allowance, describe: Option<Describe<'_>>) -> (Checked, Outcome) {
        let (parts, outcome) = input.gather(|document| {
            let (checked, findings) = self.document(document, allowance, describe);
            (vec![checked], Outcome { findings, ..Outcome::default() })
        });
        let mut checked = Checked::default();
        for mut part in parts {
            checked.counts += part.counts;
            checked.entries.append(&mut part.entries);
        }
        (checked, outcome)
    }

    fn document(
        self,
        document: TextNode<'_>,
        allowance: &Allowance,
        describe: Option<Describe<'_>>,
    ) -> (Checked, Vec<Finding>) {
        let (mut checked, mut share) = (Checked::default(), allowance.share(document.document().len()));
        let (resources, mut findings) = read(document, self.validator);
        if !self.follows_repair {
            findings.extend(spelling::remark(document, Severity::Error));
        }
        for resource in resources.iter().take_while(|_| allowance.error().is_none()) {
            let known = findings.len();
            match self.resource(resource, &mut checked.counts) {
                Ok(Some((value, validation))) => {
                    *checked.counts.of(validation.verdict) += 1;
                    findings.extend(findings::of(resource, &value, &validation, self));
                    let entry = describe.map(|describe| describe(&value, validation));
                    share.spend(entry.as_ref().map_or(0, String::len));
                    checked.entries.extend(entry);
                }
                Ok(None) => {}
                Err(error) => findings.push(*error),
            }
            share.spend_on(&findings[known..]);
        }
        (checked, findings)
    }

    /// Gives no verdict on a resource that is skipped.
    fn resource(
        self,
        resource: &Resource<'_>,
        counts: &mut Counts,
    ) -> Result<Option<(Value, Validation)>, Box<Finding>> {
        let (group, kind) = resource.group_kind();
        let has_crd = self.validator.find((group, kind)).is_some();
        if !has_crd && (built_in::kinds_of(group).any(|known| known == kind) || Carrier::named((group, kind)).is_some())
        {
            counts.built_in += 1;
            return Ok(None);
        }
        let value = resource.value();
        let is_local = hosts::is_local(&value)
            || (!has_crd && (LOCAL_GROUPS.contains(&group) || value["apiVersion"] == "builtin"));
        if is_local && (self.is_hosted || !has_crd) {
            counts.local += 1;
            return Ok(None);
        }
        if let Some(error) = templates::action_in(resource.node, &[("metadata", "name"), ("metadata", "namespace")]) {
            return Err(error.into());
        }
        let old = self.old.and_then(|old| old.find(&Key::of((group, kind), &value, self.validator)?));
        let unreadable = |error| {
            let problem = format!("cannot read the old resource back from a temporary file: {error}");
            Finding::about_input(ProblemKind::Input, Severity::Error, problem).at(resource.node.bytes())
        };
        let old = old.transpose().map_err(unreadable)?;
        counts.updates += usize::from(old.is_some());
        let validation = self.validator.judge((group, kind), &value, old.as_ref());
        Ok(Some((value, validation)))
    }
}
