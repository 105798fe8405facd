//! The custom resources of a text: finds them, has them judged, and places what comes back.

mod built_in;
mod findings;
mod search;
mod stored;

use std::ops::AddAssign;

use crdfix_yaml::{Id, ROOT};
use serde_json::Value;

pub use findings::{RULES, is_about_kind};
pub use stored::{Key, Stored};

use crate::input::{Input, Outcome, TextNode, document, spelling};
use crate::manifest::{self, Allowance, Outline, hosts, templates};
use crate::validation::kind_defined_by;
use crate::{Finding, ProblemKind, Severity, Validation, Validator, Verdict};
use search::Resource;

/// The groups of files that configure kustomize, kpt and crdfix.
const LOCAL_GROUPS: [&str; 3] = ["kustomize.config.k8s.io", "kpt.dev", "config.crdfix.dev"];

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub accepted: usize,
    pub trimmed: usize,
    pub rejected: usize,
    pub unknown: usize,
    /// Those of the above that had a namesake among the old resources.
    pub updates: usize,
    pub built_in: usize,
    /// What a host keeps from the cluster.
    pub local: usize,
    /// Files of a folder that were skipped for being templates.
    pub templates: usize,
    /// Symlinks in a folder that were not followed.
    pub symlinks: usize,
}

impl Counts {
    pub fn is_all_checked(&self) -> bool {
        self.unknown + self.templates + self.symlinks == 0 && self.accepted + self.trimmed + self.rejected > 0
    }

    fn of(&mut self, verdict: Verdict) -> &mut usize {
        match verdict {
            Verdict::Accepted => &mut self.accepted,
            Verdict::Trimmed => &mut self.trimmed,
            Verdict::Rejected => &mut self.rejected,
            Verdict::Unknown => &mut self.unknown,
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, more: Counts) {
        self.accepted += more.accepted;
        self.trimmed += more.trimmed;
        self.rejected += more.rejected;
        self.unknown += more.unknown;
        self.updates += more.updates;
        self.built_in += more.built_in;
        self.local += more.local;
        self.templates += more.templates;
        self.symlinks += more.symlinks;
    }
}

/// The CRDs of a text that can be read, and the problems of the others.
pub fn crds_in(input: &Input<'_>) -> (Vec<Value>, Outcome) {
    input.gather(|document| {
        let (crds, findings): (Vec<_>, Vec<_>) = manifest::search(document).crds.iter().map(document::read_crd).unzip();
        (crds.into_iter().flatten().collect(), Outcome { findings: findings.concat(), ..Outcome::default() })
    })
}

/// Adds a CRD, and warns if it takes the place of another. One without a group or a kind is a patch, and is ignored.
pub fn learn_crd(validator: &mut Validator, crd: Value) -> Option<Finding> {
    let (group, kind) = kind_defined_by(&crd)?;
    let differs = validator.find((group, kind)).is_some_and(|known| known.crd["spec"] != crd["spec"]);
    let warning = differs.then(|| {
        let problem =
            manifest::shortened(&format!("the CRD of {kind} in {group} differs from one that was read before"));
        Finding::about_input(ProblemKind::Input, Severity::Warning, problem).with_remedy("the last one counts")
    });
    validator.insert(crd);
    warning
}

/// The resources of a text that have a CRD, each with the key of its namesakes.
pub fn keyed_resources_in(
    input: &Input<'_>,
    validator: &Validator,
    allowance: &Allowance,
) -> (Vec<(Key, String)>, Outcome) {
    input.gather(|document| {
        let ((resources, findings), mut share) =
            (read(document, validator), allowance.share(document.document().len()));
        let keyed = |resource: &Resource<'_>| {
            let value = resource.value();
            let (key, json) = (Key::of(resource.group_kind(), &value, validator)?, value.to_string());
            share.spend(json.len());
            Some((key, json))
        };
        (
            resources.iter().take_while(|_| allowance.error().is_none()).filter_map(keyed).collect(),
            Outcome { findings, ..Outcome::default() },
        )
    })
}

/// The resources of a document, and what is wrong with how it is written.
fn read<'a>(document: TextNode<'a>, validator: &Validator) -> (Vec<Resource<'a>>, Vec<Finding>) {
    let (resources, mut findings) = search::search(document, validator);
    // Two files that were joined without `---`, or two items without `-`, repeat these, and kubectl would apply only the second.
    let vital = ["apiVersion", "kind", "metadata"];
    let tree = document.tree();
    let is_vital = |id: Id| {
        let holder = resources.partition_point(|resource| resource.node.id < id).checked_sub(1);
        vital.contains(&tree.key(id))
            && [ROOT, holder.map_or(ROOT, |index| resources[index].node.id)].contains(&tree.parent(id))
    };
    findings.extend(document::repeated_keys(document, is_vital));
    (resources, findings)
}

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
        if !has_crd && built_in::kinds_of(group).any(|known| known == kind) {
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
            Finding::about_input(ProblemKind::Input, Severity::Error, problem)
                .at(resource.node.span().unwrap_or_default())
        };
        let old = old.transpose().map_err(unreadable)?;
        counts.updates += usize::from(old.is_some());
        let validation = self.validator.judge((group, kind), &value, old.as_ref());
        Ok(Some((value, validation)))
    }
}
