//! Which releases take each CRD, as a table or as JSON.

use crdfix_release::Releases;
use serde_json::{Map, Value, json};

use super::printable;
use crate::{Effect, Judgement, Verdict};

/// One CRD, with a cell for each release.
pub struct Row {
    pub name: String,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub judgement: Judgement,
    /// The effects of the repair; `None` if only the author can make it, or if nobody asked.
    pub repair: Option<Vec<Effect>>,
}

impl Cell {
    fn reads_like(&self, other: &Cell) -> bool {
        let (ours, theirs) = (&self.judgement, &other.judgement);
        (ours.verdict, &ours.reasons, &self.repair) == (theirs.verdict, &theirs.reasons, &other.repair)
    }
}

pub fn to_json(rows: &[(&str, Row)]) -> Value {
    let row = |(file, row): &(&str, Row)| {
        let releases: Map<_, _> =
            row.cells.iter().map(|cell| (cell.judgement.release.to_string(), json!(cell.judgement.verdict))).collect();
        json!({"file": file, "name": row.name, "releases": releases})
    };
    rows.iter().map(row).collect()
}

fn repair(cell: &Cell) -> String {
    match cell.repair.as_deref() {
        _ if cell.judgement.verdict == Verdict::Accepted => String::new(),
        None => "needs the author".into(),
        Some([]) => Effect::Same.to_string(),
        Some(effects) => effects.iter().map(Effect::to_string).collect::<Vec<_>>().join(", "),
    }
}

pub fn table(rows: &[(&str, Row)]) -> String {
    const REASON_WIDTH: usize = 160;
    let mut lines = vec![["CRD", "RELEASES", "VERDICT", "REPAIR", "REASONS"].map(str::to_owned)];
    let mut uses = std::collections::HashMap::<_, usize>::new();
    rows.iter().for_each(|(_, row)| *uses.entry(&row.name).or_default() += 1);
    for (file, row) in rows {
        let name = if uses[&row.name] > 1 { format!("{} ({file})", row.name) } else { row.name.clone() };
        for (index, span) in row.cells.chunk_by(Cell::reads_like).enumerate() {
            let (cell, releases) =
                (&span[0], Releases::range(span[0].judgement.release, span[span.len() - 1].judgement.release));
            let shortened = |reason: &String| {
                let cut = &reason[..reason.floor_char_boundary(REASON_WIDTH)];
                printable(cut).into_owned() + if cut.len() < reason.len() { "..." } else { "" }
            };
            lines.push([
                if index == 0 { printable(&name).into_owned() } else { String::new() },
                releases.to_string(),
                cell.judgement.verdict.to_string(),
                repair(cell),
                cell.judgement.reasons.iter().map(shortened).collect::<Vec<_>>().join("; "),
            ]);
        }
    }
    // A name has at most 253 bytes, but this one may be broken.
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0).min(253);
    let widths = [0, 1, 2, 3].map(width);
    let render = |[name, releases, verdict, repair, reasons]: &[String; 5]| {
        let [first, second, third, fourth] = widths;
        format!("{name:first$}  {releases:second$}  {verdict:third$}  {repair:fourth$}  {reasons}")
            .trim_end()
            .to_owned()
            + "\n"
    };
    lines.iter().map(render).collect()
}
