//! Finds the resources of some texts that the repair of a CRD among them harms. Most runs have no such pair, so the texts
//! are read again for those that do, rather than all CRDs held.

use std::collections::HashSet;

use super::{Input, Outcome, TextNode, document};
use crate::manifest::bystanders::Repairs;
use crate::manifest::{self, Task, kind_defined_by, kind_of, owned};

fn gathered<T: Send>(text: &str, work: impl Fn(TextNode<'_>) -> (Vec<T>, Outcome) + Sync + Send) -> (Vec<T>, Outcome) {
    Input::parse(text).map(|input| input.gather(work)).unwrap_or_default()
}

/// Adds its warnings to the outcome of each text.
pub fn warn(texts: &mut [(&str, &mut Outcome)], task: &Task) {
    let endangered = task.endangered_kinds();
    let may_have_resources =
        |outcome: &Outcome| !endangered.is_empty() && (outcome.crds == 0 || outcome.resources > outcome.crds);
    let kinds_in = |document: TextNode<'_>| {
        let kinds = manifest::search(document).others.into_iter().filter_map(|resource| kind_of(resource).map(owned));
        (kinds.filter(|kind| endangered.contains(kind)).collect(), Outcome::default())
    };
    let with_resources = texts.iter().filter(|(_, outcome)| may_have_resources(outcome));
    let present = HashSet::<_>::from_iter(with_resources.flat_map(|(text, _)| gathered(text, kinds_in).0));

    let repaired = |crd: &manifest::Found<'_, TextNode<'_>>| {
        let before = document::read_crds(crd).0.pop()?;
        let mut after =
            kind_defined_by(&before).filter(|&kind| present.contains(&owned(kind))).map(|_| before.clone())?;
        task.run_engine(&crd.node, &mut after, false);
        Some((before, after))
    };
    let mut repairs = Repairs::default();
    for (text, _) in texts.iter().filter(|(_, outcome)| outcome.crds > 0 && !present.is_empty()) {
        let each = |document: TextNode<'_>| {
            (manifest::search(document).crds.iter().filter_map(repaired).collect(), Outcome::default())
        };
        gathered(text, each).0.into_iter().for_each(|(before, after)| repairs.add(before, after, task));
    }

    let warnings = |document: TextNode<'_>| {
        let resources = manifest::search(document).others.into_iter();
        let findings = resources.filter_map(|it| repairs.warning(it, || it.tree().value(it.id))).collect();
        (Vec::<()>::new(), Outcome { findings, ..Outcome::default() })
    };
    for (text, outcome) in texts.iter_mut().filter(|(_, outcome)| may_have_resources(outcome) && !repairs.is_empty()) {
        outcome.findings.extend(gathered(text, warnings).1.findings.into_iter().filter(|it| !it.is_about_input()));
    }
}
