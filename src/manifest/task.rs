//! Hands the CRDs of a run to the engine, and places what comes back.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use crdfix_repair::rule::Spelling;
use crdfix_repair::rules::NAMES_RULE;
use crdfix_repair::{Bulk, Edit, Repairer, Report, has_own_selection, is_selected, limits};
use crdfix_schema::keywords::LIST_MAP_KEYS;
use crdfix_schema::{Crd, PointerBuf, ReadFields, each_schema, ptr};
use serde_json::Value;

use super::cluster::ClusterIndex;
use super::names::Names;
use super::{
    Allowance, Carrier, Found, Outline, Share, carriers, examine, hidden_faults, hosts, kind_defined_by, owned, placed,
    placeholders, subject_of, typed_lists,
};
use crate::{Effect, Finding, Options, ProblemKind, Severity, Target};

/// What all the documents of one run share.
pub struct Task {
    pub options: Options,
    /// The input comes from kustomize or kpt, and the output goes back there.
    pub is_hosted: bool,
    /// The run is a check, or strict, and so says all that it leaves unchecked.
    pub is_gate: bool,
    /// Nobody is shown each place of a repair that keeps the meaning, so all but the first of a rule are only counted.
    pub counts_repeats: bool,
    pub allowance: Allowance,
    /// The names in `options.key_defaults` that no list-map has had as a key so far.
    unmatched_keys: Mutex<BTreeSet<String>>,
    cluster: ClusterIndex,
    /// The group and the kind of each CRD whose repair may harm resources.
    endangered: Mutex<HashSet<(String, String)>>,
}

/// The repair of the CRDs in one document.
pub struct DocumentRepair<'a> {
    task: &'a Task,
    pub share: Share<'a>,
    /// The values that repairs have added to it.
    added: Bulk,
    /// It is a template, with placeholders for its actions.
    pub has_placeholders: bool,
    /// Those of its repaired CRDs.
    pub names: Vec<Names>,
}

impl Task {
    pub fn new(mut options: Options) -> Task {
        let unmatched_keys = Mutex::new(options.key_defaults.keys().cloned().collect());
        let (cluster, (allowance, endangered)) = (ClusterIndex::taken_from(&mut options), Default::default());
        Task {
            options,
            is_hosted: false,
            is_gate: false,
            counts_repeats: false,
            allowance,
            unmatched_keys,
            cluster,
            endangered,
        }
    }

    pub fn installed_names(&self) -> Vec<Names> {
        self.cluster.names()
    }

    /// The group and the kind of the stored resources, with how many there are of each.
    #[cfg(feature = "cli")]
    pub fn stored_kinds(&self) -> impl Iterator<Item = (&(String, String), usize)> {
        self.cluster.kinds()
    }

    pub fn endangered_kinds(&self) -> HashSet<(String, String)> {
        self.endangered.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Repairs one CRD that has been examined.
    pub fn run_engine(&self, spelling: &dyn Spelling, value: &mut Value, has_placeholders: bool) -> Report {
        let cluster = self.cluster.concerning(value);
        let repairer = Repairer { cluster, has_placeholders, ..Repairer::new(&self.options, spelling) };
        if let Some(carrier) = Carrier::of(&*value) {
            return carriers::repair(carrier, value, repairer);
        }
        let target = self.options.target.map(Target::releases).filter(|it| self.is_gate && it.first() != it.last());
        let as_given = target.map(|target| (target.last(), value.clone()));
        let mut report = match self.is_hosted {
            true => hosts::without_transient_annotations(value, |value| repairer.repair(value)),
            false => repairer.repair(value),
        };
        if let Some((newest, crd)) = as_given {
            report.findings.extend(hidden_faults::on(newest, &crd, spelling, &report.findings));
        }
        if report.findings.iter().any(|(_, finding)| finding.effect.is_some_and(Effect::is_break)) {
            self.endangered.lock().unwrap_or_else(PoisonError::into_inner).extend(kind_defined_by(value).map(owned));
        }
        report
    }

    pub fn document(&self, bytes: usize) -> DocumentRepair<'_> {
        DocumentRepair {
            task: self,
            share: self.allowance.share(bytes),
            added: Bulk::default(),
            has_placeholders: false,
            names: Vec::new(),
        }
    }

    #[cfg(feature = "cli")]
    pub fn into_unmatched_keys(self) -> BTreeSet<String> {
        self.unmatched_keys.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn match_keys(&self, crd: &Value) {
        let unmatched = || self.unmatched_keys.lock().unwrap_or_else(PoisonError::into_inner);
        if self.options.key_defaults.is_empty() || unmatched().is_empty() {
            return;
        }
        for root in Crd::new(crd).roots() {
            each_schema(root.schema, &root.pointer, &mut |schema, _| {
                for key in schema.strings(LIST_MAP_KEYS) {
                    unmatched().remove(key);
                }
            });
        }
    }
}

impl DocumentRepair<'_> {
    /// Repairs `value`, which starts as a copy of the CRD. Returns the findings, and the edits that do the same to
    /// the input. `doubts` is as for [`examine`].
    pub fn crd<'a, Node: Outline<'a>>(
        &mut self,
        found: &Found<'a, Node>,
        value: &mut Value,
        doubts: impl FnOnce(Node) -> Vec<Finding>,
    ) -> (Vec<Finding>, Vec<Edit>) {
        if self.task.allowance.error().is_some() || self.is_overgrown() {
            return Default::default();
        }
        let subject = subject_of(value, found.inherited_api);
        let (mut findings, known_names) = (Vec::new(), self.names.len());
        let repair = |value: &mut Value| {
            findings = self.objections(found.node, value, doubts);
            let is_left_alone = findings.iter().any(Finding::is_error) || self.is_local(value);
            if is_left_alone { Vec::new() } else { self.run_engine(found.node, value, &mut findings) }
        };
        let edits = typed_lists::with_type_of_list(value, found.inherited_api, repair);
        let blames = self.names[known_names..].iter_mut().filter_map(|names| names.blame.as_mut());
        findings.iter_mut().chain(blames).for_each(|finding| finding.details.subject = Some(subject.clone()));
        self.share.spend_on(&findings);
        (findings, edits)
    }

    fn note_names<'a>(&mut self, crd: impl Outline<'a>, repaired: &Value) {
        let derived = Carrier::of(repaired).map(|_| carriers::crds_of(repaired.clone()));
        let (at, is_blamed) = (ptr!["spec", "names"], is_selected(NAMES_RULE, repaired, &self.task.options));
        for mut names in derived.as_deref().unwrap_or(std::slice::from_ref(repaired)).iter().filter_map(Names::of) {
            if self.has_placeholders && names.has_placeholder() {
                continue;
            }
            names.blame = is_blamed.then(|| placed(Names::blank_error(), crd, crd.nearest(&at), &at));
            self.names.push(names);
        }
    }

    fn is_local(&self, crd: &Value) -> bool {
        self.task.is_hosted && hosts::is_local(crd)
    }

    /// The document is held whole, with all its repaired CRDs.
    fn is_overgrown(&self) -> bool {
        self.added.values > 2 * limits::VALUES || self.added.text_bytes > 2 * limits::ADDED_TEXT_BYTES
    }

    fn objections<'a, Node: Outline<'a>>(
        &self,
        crd: Node,
        value: &Value,
        doubts: impl FnOnce(Node) -> Vec<Finding>,
    ) -> Vec<Finding> {
        if !self.is_local(value) {
            return examine(crd, value, doubts);
        }
        let problem = "left alone: this annotation keeps the CRD from reaching a cluster";
        let at = ptr!["metadata", "annotations", hosts::LOCAL_CONFIG];
        vec![placed(Finding::about_input(ProblemKind::Input, Severity::Info, problem), crd, crd.nearest(&at), &at)]
    }

    fn place<'a>(&self, crd: impl Outline<'a>, found: Vec<(PointerBuf, Finding)>, findings: &mut Vec<Finding>) {
        // What the user wrote once is reported once, however often it was copied or aliased. Equal texts are one `Arc`.
        let mut seen = HashSet::with_capacity(found.len());
        let (counts_repeats, mut firsts) = (self.task.counts_repeats && !self.has_placeholders, Vec::<usize>::new());
        for (pointer, finding) in found {
            let node = crd.nearest(&pointer);
            if !seen.insert((node.identity(), finding.effect, Arc::as_ptr(&finding.details.problem).addr())) {
                continue;
            }
            if counts_repeats && (finding.severity, finding.effect) == (Severity::Info, Some(Effect::Same)) {
                if let Some(&first) = firsts.iter().find(|&&first| findings[first].rule == finding.rule) {
                    findings[first].details.unlisted_places += 1;
                    continue;
                }
                firsts.push(findings.len());
            }
            findings.push(placed(finding, crd, node, &pointer));
        }
    }

    fn run_engine<'a>(&mut self, crd: impl Outline<'a>, value: &mut Value, findings: &mut Vec<Finding>) -> Vec<Edit> {
        // A repair may bring a list-map in, or take one apart.
        self.task.match_keys(value);
        let mut report = self.task.run_engine(&crd, value, self.has_placeholders);
        self.task.match_keys(value);
        self.place(crd, report.findings, findings);
        if self.has_placeholders {
            findings.extend(placeholders::findings(crd, findings));
        }
        findings.extend(self.task.is_gate.then(|| own_selection(crd, value)).flatten());
        self.note_names(crd, value);
        self.added += report.added;
        if self.is_overgrown() {
            let problem = format!(
                "the repairs add more than {} values or {} MiB of text to this document, the limit",
                2 * limits::VALUES,
                (2 * limits::ADDED_TEXT_BYTES) >> 20
            );
            let error = Finding::about_input(ProblemKind::PastLimit, Severity::Error, problem);
            findings.push(placed(error.with_remedy("split the list"), crd, crd, &ptr![]));
            return Vec::new();
        }
        if !report.edits.is_empty() {
            report.edits.extend(hosts::detach_if_reshaped(crd, value));
        }
        report.edits
    }
}

/// Whoever may change a CRD can turn its rules off, so a gate must tell.
fn own_selection<'a>(crd: impl Outline<'a>, value: &Value) -> Option<Finding> {
    let (at, problem) = (ptr!["metadata", "annotations"], "an annotation turns rules off for this CRD");
    let remark = Finding::about_input(ProblemKind::Input, Severity::Info, problem).unchecked();
    has_own_selection(value).then(|| placed(remark, crd, crd.nearest(&at), &at))
}
