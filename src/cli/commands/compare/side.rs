//! The old or the new CRDs of a comparison, and the places of its changes in their files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use crdfix_interface::Evidence;
use crdfix_schema::{Crd, ptr};
use indexmap::IndexMap;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use crate::cli::ledger::Ledger;
use crate::cli::{cluster, skipping, sources};
use crate::input::{Input, Outcome, TextNode, document};
use crate::manifest::names::{Names, Register};
use crate::manifest::{self, Outline};
use crate::report::{comparison, terminal};
use crate::{Change, Comparison, Finding, ProblemKind, Severity};

/// Where a CRD starts in its text, and its value.
type Read = (usize, Arc<Value>);

pub struct Side {
    files: Vec<sources::Done<Vec<Read>>>,
    /// By name, with the position of its file.
    pub crds: IndexMap<String, (usize, Read)>,
}

/// A finding that is yet to get its place in a CRD.
struct Unplaced<'a> {
    crd: &'a str,
    at: &'a Pointer,
    finding: Finding,
}

fn crds_of(document: TextNode<'_>) -> (Vec<Read>, Outcome) {
    let (mut crds, mut outcome) = (Vec::new(), Outcome::default());
    let contents = manifest::search(document);
    outcome.findings.extend(contents.others.iter().copied().filter_map(manifest::near_miss));
    for found in contents.crds {
        let (values, mut findings) = document::read_crds(&found);
        outcome.findings.append(&mut findings);
        outcome.crds += 1;
        for value in values {
            if manifest::kind_defined_by(&value).is_some() {
                crds.push((found.node.bytes().start, Arc::new(value)));
            } else {
                let reason = "without a group and a kind, this looks like a patch, not a whole CRD";
                outcome.findings.push(skipping::warning(reason).at(found.node.bytes()));
            }
        }
    }
    (crds, outcome)
}

impl Side {
    pub fn read(path: &Path) -> Result<Side> {
        let mut files =
            sources::process(sources::find(&[path.to_owned()], false)?, true, false, |input| input.gather(crds_of));
        let mut crds = IndexMap::<_, (_, Read)>::new();
        for (index, file) in files.iter_mut().enumerate() {
            for (start, crd) in std::mem::take(&mut file.product) {
                let name = Crd::new(&crd).name();
                if crds.get(&name).is_some_and(|(_, (_, earlier))| earlier["spec"] != crd["spec"]) {
                    let problem =
                        format!("the CRD {} differs from one that was read before", manifest::shortened(&name));
                    let mut warning =
                        Finding::about_input(ProblemKind::Input, Severity::Warning, problem).at(start..start);
                    (warning.line, warning.column) = (sources::position(&file.text, start), 1);
                    file.outcome.findings.push(warning.with_remedy("the last one counts"));
                }
                crds.insert(name, (index, (start, crd)));
            }
        }
        Ok(Side { files, crds })
    }

    pub fn crd(&self, name: &str) -> Option<Arc<Value>> {
        self.crds.get(name).map(|(_, (_, crd))| crd.clone())
    }

    /// Gives an error to each CRD that a server would never establish beside the others.
    pub fn check_names(&mut self) {
        let named =
            self.crds.iter().filter_map(|(crd, (_, (_, value)))| Some((crd.as_str(), value, Names::of(value)?)));
        let blamed = |(crd, value, mut names): (_, &Arc<Value>, Names)| {
            names.blame.insert(Names::blank_error()).details.subject = Some(manifest::subject_of(value, None));
            (crd, names)
        };
        let (all, mut register, at) = (Vec::from_iter(named.map(blamed)), Register::default(), ptr!["spec", "names"]);
        let errors =
            all.iter().filter_map(|(crd, names)| Some(Unplaced { crd, at: &at, finding: register.claim(names)? }));
        let placed = self.place(errors.collect());
        self.add_findings(placed);
    }

    pub fn hand_findings_to(&mut self, ledger: &mut Ledger) {
        for file in &mut self.files {
            ledger.add(file.name.as_deref(), &file.text, std::mem::take(&mut file.outcome.findings));
        }
    }

    pub fn is_empty_cluster(&self) -> bool {
        self.files.iter().any(|file| cluster::is_empty_list(&file.text))
    }

    /// Reads each file that is concerned again. Returns the findings in their order, each with the position of its file.
    fn place(&self, unplaced: Vec<Unplaced<'_>>) -> Vec<(usize, Finding)> {
        let mut wanted = HashMap::<usize, HashMap<usize, Vec<usize>>>::new();
        for (position, Unplaced { crd, .. }) in unplaced.iter().enumerate() {
            let (file, (start, _)) = self.crds[*crd];
            wanted.entry(file).or_default().entry(start).or_default().push(position);
        }
        let in_file = |(&file, by_start): (&usize, &HashMap<usize, Vec<usize>>)| {
            let in_document = |document: TextNode<'_>| {
                let crds = manifest::search(document).crds.into_iter().map(|found| found.node);
                let each = crds
                    .flat_map(|crd| by_start.get(&crd.bytes().start).into_iter().flatten().map(move |&it| (crd, it)));
                let placed = |(crd, position): (TextNode<'_>, usize)| {
                    let Unplaced { at, finding, .. } = &unplaced[position];
                    let placed = manifest::placed(finding.clone(), crd, crd.nearest(at), at);
                    (
                        position,
                        if finding.path.is_empty() { placed } else { finding.clone().at(crd.nearest(at).bytes()) },
                    )
                };
                let (positions, findings) = each.map(placed).unzip();
                (positions, Outcome { findings, ..Outcome::default() })
            };
            let (positions, outcome) =
                Input::parse(&self.files[file].text).map(|it| it.gather(in_document)).unwrap_or_default();
            let findings = outcome.findings.into_iter().filter(|finding| !finding.is_about_input());
            Vec::from_iter(positions.into_iter().zip(findings.map(|finding| (file, finding))))
        };
        let mut placed = Vec::from_iter(wanted.iter().flat_map(in_file));
        placed.sort_by_key(|(position, _)| *position);
        placed.into_iter().map(|(_, placed)| placed).collect()
    }

    fn add_findings(&mut self, placed: Vec<(usize, Finding)>) {
        placed.into_iter().for_each(|(file, finding)| self.files[file].outcome.findings.push(finding));
    }
}

/// Gives the files of both sides the findings for their changes. A change stands in the new edition, unless there is none.
pub fn place_changes(
    comparisons: &[Comparison],
    old: &mut Side,
    new: &mut Side,
    severity: impl Fn(&Change) -> Option<Severity>,
) {
    let shown = comparisons.iter().flat_map(|it| it.changes.iter().map(move |change| (it.name.as_str(), change)));
    let (mut removed, mut others) = (Vec::new(), Vec::new());
    for (crd, change) in shown {
        let Some(severity) = severity(change) else { continue };
        let (mut finding, edition) = (comparison::finding(change, severity), new.crd(crd).or_else(|| old.crd(crd)));
        finding.details.subject = edition.map(|edition| manifest::subject_of(&edition, None));
        match new.crds.contains_key(crd) {
            true => others.push((change, Unplaced { crd, at: &change.new_at, finding })),
            false => removed.push(Unplaced { crd, at: &change.old_at, finding }),
        }
    }
    let mut in_both = Vec::from_iter(others.iter_mut().filter(|(_, it)| old.crds.contains_key(it.crd)));
    let mark = Finding::about_change("", Severity::Info, "");
    let marks = in_both
        .iter()
        .map(|(change, it)| Unplaced { crd: it.crd, at: &change.old_at, finding: mark.clone() })
        .collect();
    for ((file, mark), (_, unplaced)) in old.place(marks).into_iter().zip(&mut in_both) {
        let (section, evidence) =
            (old.files[file].section(), unplaced.finding.details.evidence.get_or_insert_default());
        let old_excerpt = mark.details.span.and_then(|span| terminal::excerpt(section.text, &span));
        let resources = std::mem::take(&mut evidence.resources);
        **evidence = Evidence { old_path: section.name().to_owned(), old_line: mark.line, old_excerpt, resources };
    }
    let (removed, others) = (old.place(removed), new.place(others.into_iter().map(|(_, unplaced)| unplaced).collect()));
    old.add_findings(removed);
    new.add_findings(others);
}
