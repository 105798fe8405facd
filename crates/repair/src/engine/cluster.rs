//! Repairs a CRD for one cluster: tries the approaches that its state allows, and says what the result does to it.

use std::sync::Arc;

use crdfix_compare::{Editions, Fate, Harm, Trail, values_at};
use crdfix_interface::{Effect, Finding, Severity, shortened};
use crdfix_release::Releases;
use crdfix_resource::defaults::{passes_keywords, prune};
use crdfix_schema::{Crd, ReadFields, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use super::plan::Approach;
use super::{Proposal, Repairer, Report, diagnosis};
use crate::history::Origins;
use crate::rule::Installed;
use crate::rules::UPDATES_RULE;

/// Harmed resources that are named for one CRD. The rest are counted.
const MOST_NAMED: usize = 1000;

/// What the user has said of the cluster, as far as it concerns one CRD.
#[derive(Clone, Copy, Default)]
pub struct Cluster<'a> {
    /// Whether its CRDs were given, be this one among them or not.
    pub has_crds: bool,
    /// The edition that it has.
    pub installed: Option<&'a Value>,
    /// The stored resources.
    pub resources: &'a [Value],
}

impl Cluster<'_> {
    pub(super) fn is_known(self) -> bool {
        self.has_crds || !self.resources.is_empty()
    }
}

struct Attempt<'a> {
    output: Arc<Value>,
    report: Report,
    origins: Origins,
    target: Releases,
    editions: Editions,
    /// Each resource that is not known to be unharmed.
    fates: Vec<(&'a Value, Fate)>,
}

impl Attempt<'_> {
    fn count(&self, test: impl Fn(&Finding) -> bool) -> usize {
        self.report.findings.iter().filter(|(_, finding)| test(finding)).count()
    }

    fn harmed(&self) -> impl Iterator<Item = (&Value, &Harm)> {
        self.fates
            .iter()
            .filter_map(|(resource, fate)| if let Fate::Harmed(harm) = fate { Some((*resource, harm)) } else { None })
    }

    fn changes_of_meaning(&self) -> usize {
        self.count(|finding| finding.effect.is_some_and(|effect| effect != Effect::Same))
    }

    /// The lower the better.
    fn cost(&self) -> (bool, usize, usize) {
        (self.count(Finding::is_error) > 0, self.harmed().count(), self.changes_of_meaning())
    }
}

impl<'a> Repairer<'a> {
    pub(super) fn repair_for_cluster(self, crd: &mut Value) -> Report {
        let installed = self.cluster.installed.map(diagnosis::as_installed);
        let old = self.cluster.installed.cloned().map(Arc::new);
        let attempt = |repairer: Repairer<'_>, approach| {
            let mut output = crd.clone();
            let (report, origins, target) = repairer.attempt(&mut output, installed.as_ref(), approach);
            let output = Arc::new(output);
            let editions = Editions::new(old.clone(), Some(output.clone()), target);
            let is_sound = !report.findings.iter().any(|(_, finding)| finding.is_error());
            let fates = self.cluster.resources.iter().filter(|_| is_sound).map(|it| (it, editions.fate_of_stored(it)));
            let fates = fates.filter(|(_, fate)| *fate != Fate::Unharmed).collect();
            Attempt { output, report, origins, target, editions, fates }
        };
        let better =
            |first: Attempt<'a>, second: Attempt<'a>| if second.cost() < first.cost() { second } else { first };

        let usual = Approach {
            is_applied: self.cluster.has_crds,
            stays_unpruned: false,
            spares_resources: installed.is_some(),
        };
        let mut best = attempt(self, usual);
        if best.cost() != Default::default() && self.may_stay_unpruned(Crd::new(crd), installed.as_ref()) {
            best = better(best, attempt(self, Approach { stays_unpruned: true, ..usual }));
        }
        if best.harmed().next().is_some() && best.changes_of_meaning() > 0 {
            let harmed = Vec::from_iter(best.harmed().map(|(resource, _)| resource));
            let veto =
                |proposal: &Proposal<'_>| victim_of(proposal, &harmed, best.target).or_else(|| self.veto?(proposal));
            let gentle = attempt(Repairer { veto: Some(&veto), ..self }, Approach { spares_resources: true, ..usual });
            best = better(best, gentle);
        }
        if best.count(Finding::is_error) == 0 {
            best.warn_of_breaks(installed.is_some());
            best.name_the_harmed();
        }
        drop(best.editions);
        *crd = Arc::unwrap_or_clone(best.output);
        best.report
    }

    /// Making a schema structural may change its meaning, and a server does not ask for it if the old one is not either.
    fn may_stay_unpruned(self, crd: Crd<'_>, installed: Option<&Installed<'_>>) -> bool {
        let prunes = super::plan::as_it_is(crd, super::target_of(crd.value, self.options.target), true).source_prunes;
        installed.is_some_and(|installed| !installed.is_structural)
            && !(prunes || self.options.prune || crd.has_webhook())
            && !crd.any_schema(&|schema| schema.has("default") || schema.has(crdfix_schema::keywords::LIST_MAP_KEYS))
    }
}

fn name_of(resource: &Value) -> String {
    let metadata = &resource["metadata"];
    let namespace = metadata.text("namespace").map(|namespace| format!("{namespace}/")).unwrap_or_default();
    let name = format!(
        "{} {namespace}{}",
        resource.text("kind").unwrap_or_default(),
        metadata.text("name").unwrap_or("(unnamed)")
    );
    shortened(&name, 600)
}

/// Says which resource has a value that the schema of a fix takes whole before it, and not after.
fn victim_of(proposal: &Proposal<'_>, resources: &[&Value], target: Releases) -> Option<String> {
    let is_risky = proposal.fix.effects().any(Effect::is_break);
    let trail = Trail::to_schema(&proposal.base.to_buf()).filter(|_| is_risky)?;
    let mut fixed = proposal.value.clone();
    json_patch::patch_unsafe(&mut fixed, &proposal.fix.patch).ok()?;
    let kept_by = |schema: &Value, value: &Value| {
        let mut kept = value.clone();
        prune(schema, &mut kept, true);
        passes_keywords(schema, value, target).then_some(kept)
    };
    let is_harmed =
        |value: &Value| kept_by(proposal.value, value).is_some_and(|kept| kept_by(&fixed, value) != Some(kept));
    let victim = resources.iter().find(|resource| values_at(resource, &trail).into_iter().any(is_harmed))?;
    Some(format!("it would harm {}", name_of(victim)))
}

impl Attempt<'_> {
    fn add(&mut self, severity: Severity, at: &PointerBuf, problem: String, remedy: &str) -> &mut Finding {
        let finding = Finding::about_crd(UPDATES_RULE.name, severity, problem).with_remedy(remedy);
        &mut self.report.findings.push_mut((self.origins.of(at).pointer, finding)).1
    }

    fn warn_of_breaks(&mut self, is_installed: bool) {
        let changes = if is_installed { self.editions.changes() } else { Vec::new() };
        for change in changes.iter().filter(|change| change.effect.is_break()) {
            let problem = format!("compared with the installed CRD, this is {}: {}", change.effect, change.describe());
            let remedy = "`crdfix compare` shows a witness, and --resources whether yours are harmed";
            self.add(Severity::Warning, &change.new_at, problem, if change.witness.is_some() { remedy } else { "" });
        }
    }

    fn name_the_harmed(&mut self) {
        let (mut fates, output) = (std::mem::take(&mut self.fates), self.output.clone());
        fates.sort_by_key(|(_, fate)| !matches!(fate, Fate::Harmed(_)));
        for (resource, fate) in fates.iter().take(MOST_NAMED) {
            match fate {
                Fate::Harmed(harm) => {
                    let (problem, at) = (
                        format!("the stored {} {}", name_of(resource), harm.message),
                        place_of(&output, resource, harm),
                    );
                    self.add(
                        Severity::Error,
                        &at,
                        problem,
                        "change the resource first, or the CRD so that it takes it",
                    );
                }
                Fate::Unknown(reason) => {
                    let problem = format!("the stored {} is not checked: {reason}", name_of(resource));
                    let warning = self.add(Severity::Warning, &ptr!["metadata", "name"], problem, "");
                    *warning = warning.clone().unchecked();
                }
                _ => {}
            }
        }
        if fates.len() > MOST_NAMED {
            let problem = format!("{} more stored resources are harmed or not checked", fates.len() - MOST_NAMED);
            self.add(Severity::Warning, &ptr!["metadata", "name"], problem, "`crdfix compare --resources` names all");
        }
    }
}

/// The schema of the harmed field, or the last on the way to it.
fn place_of(crd: &Value, resource: &Value, harm: &Harm) -> PointerBuf {
    let version = resource.text("apiVersion").and_then(|text| text.rsplit('/').next()).unwrap_or_default();
    let schema = Crd::new(crd).schema_of(version);
    let root = Crd::new(crd).roots().into_iter().find(|root| std::ptr::eq(root.schema, schema));
    root.map_or(ptr!["spec", "versions"], |root| {
        Trail::to_value(&harm.pointer, resource).place_below(schema, root.pointer)
    })
}
