//! Asks the engine what each release does with each CRD of a document.

use super::Outcome;
use super::document::Document;
use crate::crd::Read;
use crate::engine::{self, Journal, Judgement, Verdict};
use crate::release::Release;
use crate::yaml::Editor;
use crate::{Bounds, Effect, Options, Severity, Target};

pub struct Row {
    pub name: String,
    pub cells: Vec<(Release, Cell)>,
}

#[derive(PartialEq)]
pub struct Cell {
    pub judgement: Judgement,
    /// The effects of the repair; `None` if only the author can make it, or if nobody asked.
    pub repair: Option<Vec<Effect>>,
}

pub(super) fn rows(document: &Document<'_>, with_repairs: bool) -> (Vec<Row>, Outcome) {
    let (mut rows, mut outcome) = (Vec::new(), Outcome::default());
    for (id, pointer) in &document.crds {
        let (tree, value) = (document.tree, document.tree.value(*id));
        let (findings, is_template) = document.check_spelling(*id, &value);
        let is_unreadable = findings.iter().any(|finding| finding.severity == Severity::Error);
        outcome.absorb(Outcome { findings, is_template, ..Outcome::default() });
        if is_unreadable {
            continue;
        }
        let cell = |release| {
            let mut editor = Editor::new(tree);
            let mut journal = Journal { tree, editor: &mut editor, crd: pointer };
            let judgement = engine::judge(&value, &mut journal, release);
            let is_asked = with_repairs && judgement.verdict != Verdict::Accepted;
            let repair = is_asked.then(|| effects_of_repair(value.clone(), &mut journal, release)).flatten();
            (release, Cell { judgement, repair })
        };
        let name = value["metadata"].text("name").unwrap_or_default().to_owned();
        rows.push(Row { name, cells: Release::all().map(cell).collect() });
    }
    (rows, outcome)
}

fn effects_of_repair(
    mut crd: serde_json::Value,
    journal: &mut Journal<'_, '_>,
    release: Release,
) -> Option<Vec<Effect>> {
    let options = Options {
        target: Some(Target::only(release)),
        allow: vec![Effect::Looser, Effect::Stricter, Effect::Lossy],
        bounds: Some(Bounds::Keep),
        ..Options::default()
    };
    let (findings, _) = engine::repair(&mut crd, journal, &options);
    let effects = findings.iter().filter_map(|(_, finding)| finding.effect).filter(|&effect| effect != Effect::Same);
    let effects: std::collections::BTreeSet<_> = effects.collect();
    findings.iter().all(|(_, finding)| finding.severity != Severity::Error).then(|| effects.into_iter().collect())
}
