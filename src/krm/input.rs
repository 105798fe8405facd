//! One input text, cut into parts that are read and repaired on their own, over threads.

use std::ops::Range;

use rayon::prelude::*;

use super::document::{self, Document};
use super::{Outcome, Row, hosts, matrix};
use crate::yaml::{self, Kind, Piece, ROOT, Syntax, Tree};
use crate::{Finding, Options, Severity, finding, limits};

/// Below this many bytes, starting threads costs more than it saves.
const WORTH_THREADS: usize = 64 << 10;

pub struct Input<'a> {
    pub(super) text: &'a str,
    pub(super) pieces: Vec<Piece>,
}

/// A list in block style, taken apart.
pub(super) struct Envelope {
    /// The document with a placeholder in the place of its items.
    pub text: String,
    pub items: Vec<Range<usize>>,
}

impl Envelope {
    pub fn of(text: &str, piece: &Piece) -> Option<Envelope> {
        let document = &text[piece.span.clone()];
        let items = yaml::split_items(document).filter(|_| piece.syntax == Syntax::Yaml)?;
        let (start, end) = (items.first()?.start, items.last()?.end);
        let dash = start + document[start..].find('-')?;
        let envelope = [&document[..=dash], " {}\n", &document[end..]].concat();
        let tree = yaml::read(&envelope, Syntax::Yaml).ok()?;
        let placeholder = tree.get(ROOT, "items").and_then(|items| tree.elements(items).next())?;
        let is_sound =
            document::is_list(&tree, ROOT) && tree.span(placeholder).start == dash && tree.duplicates.is_empty();
        let shift = |item: Range<usize>| piece.span.start + item.start..piece.span.start + item.end;
        is_sound.then(|| Envelope { text: envelope.clone(), items: items.into_iter().map(shift).collect() })
    }
}

type Done<T> = (Range<usize>, Result<T, yaml::Error>);

impl<'a> Input<'a> {
    /// How the message starts for a document that is valid, but no mapping.
    pub const NO_OBJECT: &'static str = "expected a Kubernetes object";

    pub fn parse(text: &'a str) -> Result<Input<'a>, yaml::Error> {
        if text.len() > limits::INPUT_BYTES {
            return Err(yaml::Error::past_limit(0, Input::too_large()));
        }
        if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
            let message = "the input holds a NUL byte, so it is binary data or UTF-16; save it as UTF-8 text";
            return Err(yaml::Error::new(offset, message));
        }
        Ok(Input { text, pieces: yaml::split_stream(text)? })
    }

    pub fn too_large() -> String {
        format!("the input is larger than {} MiB, the limit; split it", limits::INPUT_BYTES >> 20)
    }

    fn map<I: Sync, T: Send>(&self, inputs: &[I], work: impl Fn(&I) -> T + Sync + Send) -> Vec<T> {
        if inputs.len() < 2 || self.text.len() < WORTH_THREADS {
            return inputs.iter().map(work).collect();
        }
        inputs.par_iter().with_max_len(1).map(work).collect()
    }

    /// Reads each document, or each item of a list in block style, and hands it to `work`. The order is that of the text.
    fn each_document<T: Send>(
        &self,
        pieces: &[Piece],
        work: impl Fn(&Document<'_>) -> T + Sync + Send,
    ) -> Vec<Done<T>> {
        let read = |span: &Range<usize>, syntax, is_item| {
            let tree = yaml::read(&self.text[span.clone()], syntax).and_then(|tree| expect_object(tree, is_item));
            let done = tree.map(|tree| work(&Document::new(&tree, span.start)));
            (span.clone(), done.map_err(|error| error.shifted(span.start)))
        };
        let by_piece = self.map(pieces, |piece| {
            let envelope = Envelope::of(self.text, piece);
            let items = envelope.map(|envelope| self.map(&envelope.items, |item| read(item, Syntax::Yaml, true)));
            // An item may be unreadable only on its own, as when it uses another's anchor.
            let is_final = |(_, done): &Done<T>| done.as_ref().err().is_none_or(|error| error.is_past_limit);
            items
                .filter(|items| items.iter().all(is_final))
                .unwrap_or_else(|| vec![read(&piece.span, piece.syntax, false)])
        });
        by_piece.into_iter().flatten().collect()
    }

    /// Sums up what `work` makes of each document, and why some cannot be read.
    fn gather<T: Send>(&self, work: impl Fn(&Document<'_>) -> (Vec<T>, Outcome) + Sync + Send) -> (Vec<T>, Outcome) {
        let (mut products, mut outcome) = (Vec::new(), Outcome::default());
        // In batches, since findings are held twice while they are summed up.
        for (span, done) in self.pieces.chunks(256).flat_map(|batch| self.each_document(batch, &work)) {
            let (mut more, part) = done.unwrap_or_else(|error| {
                let action = hosts::template_action(&self.text[span.clone()], error.offset - span.start);
                let finding = action
                    .map_or_else(|| Finding::unplaced(error), |action| hosts::template_error(span.start + action));
                (Vec::new(), Outcome { is_template: action.is_some(), ..Outcome::of(finding) })
            });
            products.append(&mut more);
            outcome.absorb(part);
        }
        for ignored in self.pieces.iter().filter_map(|piece| piece.ignored) {
            let problem =
                "kubectl ignores what follows `...` up to the next `---`, and so does crdfix; write `---` instead";
            outcome.findings.push(Finding::about_input(Severity::Warning, Some(ignored..ignored), problem.into()));
        }
        finding::place(self.text, &mut outcome.findings);
        (products, outcome)
    }

    pub fn repair(&self, options: &Options) -> Outcome {
        self.gather::<()>(|document| (Vec::new(), document.repair(options))).1
    }

    /// A row of verdicts for each CRD, and the problems with reading the input.
    pub fn matrix(&self, with_repairs: bool) -> (Vec<Row>, Outcome) {
        self.gather(|document| matrix::rows(document, with_repairs))
    }
}

fn expect_object(tree: Tree<'_>, is_item: bool) -> Result<Tree<'_>, yaml::Error> {
    let found = match tree.kind(ROOT) {
        Kind::Map | Kind::Null => return Ok(tree),
        Kind::List if is_item => return Ok(tree),
        Kind::List => "a list; put its members under `items:` of a `kind: List`",
        _ => "plain text",
    };
    let offset = tree.text.len() - tree.text.trim_start().len();
    Err(yaml::Error::new(offset, format!("{}, but found {found}", Input::NO_OBJECT)))
}
