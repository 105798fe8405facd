//! One input text, cut into parts that are read and repaired on their own, over threads.

pub mod bystanders;
pub mod collisions;
pub mod document;
mod edits;
mod envelope;
mod join;
mod lines;
mod outcome;
mod outline;
mod reformat;
pub mod spelling;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use crdfix_interface::SourcePlace;
use crdfix_yaml::{self as yaml, Locator, Piece, Syntax, limits};
use rayon::prelude::*;

pub use edits::Edits;
pub use envelope::Envelope;
pub use join::join;
#[cfg(feature = "cli")]
pub use lines::place;
pub use lines::unreadable;
pub use outcome::Outcome;
pub use outline::TextNode;
pub use reformat::reformat;

use crate::manifest::{self, Form, Outline, Task, templates};
use crate::{Finding, ProblemKind, Severity};

/// Below this many bytes, starting threads costs more than it saves.
const WORTH_THREADS: usize = 64 << 10;

pub struct Input<'a> {
    pub text: &'a str,
    pub pieces: Vec<Piece>,
    /// How many lines of its file come before the text.
    pub lines_before: usize,
    /// Whether a list such as a KiteList is read whole, so that its items can take their type from it.
    pub keeps_typed_lists: bool,
    /// Whether it is a template, with placeholders for its actions.
    pub has_placeholders: bool,
}

/// The bytes of a document, and what became of it.
type Done<T> = (Range<usize>, Result<T, Box<Finding>>);

impl<'a> Input<'a> {
    pub fn parse(text: &'a str) -> Result<Input<'a>, yaml::Error> {
        if text.len() > limits::INPUT_BYTES {
            return Err(yaml::Error::past_limit(0, Input::too_large()));
        }
        if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
            let message = "the input holds a NUL byte, so it is binary data or UTF-16; save it as UTF-8 text";
            return Err(yaml::Error::new(offset, message));
        }
        Ok(Input {
            text,
            pieces: yaml::split_stream(text)?,
            lines_before: 0,
            keeps_typed_lists: false,
            has_placeholders: false,
        })
    }

    pub fn too_large() -> String {
        format!("the input is larger than {} MiB, the limit; split it", limits::INPUT_BYTES >> 20)
    }

    /// The results are in the order of the inputs.
    fn map<I: Sync, T: Send>(
        &self,
        inputs: &[I],
        bytes: fn(&I) -> usize,
        work: impl Fn(&I) -> T + Sync + Send,
    ) -> Vec<T> {
        if inputs.len() < 2 || self.text.len() < WORTH_THREADS {
            return inputs.iter().map(work).collect();
        }
        // The largest start first, so that no thread is left alone with one at the end.
        let mut queue = Vec::from_iter(0..inputs.len());
        queue.sort_by_key(|&index| Reverse(bytes(&inputs[index])));
        let mut done: Vec<_> = queue.into_iter().par_bridge().map(|index| (index, work(&inputs[index]))).collect();
        done.sort_by_cached_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }

    /// Reads one document or item, and hands it to `work`.
    fn read<T>(
        &self,
        span: &Range<usize>,
        syntax: Syntax,
        is_item: bool,
        work: impl Fn(TextNode<'_>) -> T,
    ) -> Result<T, Box<Finding>> {
        let text = &self.text[span.clone()];
        let tree = yaml::read(text, syntax).map_err(|error| lines::unplaced(error.shifted(span.start)))?;
        let locator = Locator::new(&tree);
        let document = TextNode::root(&locator, span.start);
        match manifest::no_object(document.form()).filter(|_| !(is_item && document.form() == Form::List)) {
            Some(error) => {
                let start = span.end - text.trim_start().len();
                Err(error.at(start..start).into())
            }
            None => Ok(work(document)),
        }
    }

    /// Reads each document, or each item of a list in block style, and hands it to `work`. The order is that of the text.
    fn each_document<T: Send>(&self, pieces: &[Piece], work: impl Fn(TextNode<'_>) -> T + Sync + Send) -> Vec<Done<T>> {
        let read = |span: &Range<usize>, syntax, is_item| (span.clone(), self.read(span, syntax, is_item, &work));
        let by_piece = self.map(
            pieces,
            |piece| piece.span.len(),
            |piece| {
                let envelope = Envelope::of(self.text, piece).filter(|list| !(list.is_typed && self.keeps_typed_lists));
                let items = envelope
                    .map(|envelope| self.map(&envelope.items, Range::len, |item| read(item, Syntax::Yaml, true)));
                // An item may be unreadable only on its own, as when it uses another's anchor.
                let is_final =
                    |(_, done): &Done<T>| done.as_ref().err().is_none_or(|error| error.kind == ProblemKind::PastLimit);
                items
                    .filter(|items| items.iter().all(is_final))
                    .unwrap_or_else(|| vec![read(&piece.span, piece.syntax, false)])
            },
        );
        by_piece.into_iter().flatten().collect()
    }

    /// Sums up what `work` makes of each document, and why some cannot be read.
    pub fn gather<T: Send>(&self, work: impl Fn(TextNode<'_>) -> (Vec<T>, Outcome) + Sync + Send) -> (Vec<T>, Outcome) {
        let (mut products, mut outcome) = (Vec::new(), Outcome::default());
        // In batches, since findings are held twice while they are summed up.
        for (span, done) in self.pieces.chunks(256).flat_map(|batch| self.each_document(batch, &work)) {
            let (mut more, mut part) = done.unwrap_or_else(|error| {
                let offset = error.details.span.as_ref().map_or(0, |at| at.start - span.start);
                let action = templates::action_before_error(&self.text[span.clone()], offset);
                (Vec::new(), Outcome::of(action.map_or(*error, |action| templates::error(Some(span.start + action)))))
            });
            if let Some(source) = source_named_in(&self.text[span]) {
                let blames = part.names.iter_mut().filter_map(|names| names.blame.as_mut());
                part.findings
                    .iter_mut()
                    .chain(blames)
                    .for_each(|finding| finding.details.source = Some(source.clone()));
            }
            products.append(&mut more);
            outcome.absorb(part);
        }
        for ignored in self.pieces.iter().filter_map(|piece| piece.ignored) {
            let problem =
                "kubectl ignores what follows `...` up to the next `---`, and so does crdfix; write `---` instead";
            outcome.findings.push(
                Finding::about_input(ProblemKind::Input, Severity::Warning, problem).at(ignored..ignored).unchecked(),
            );
        }
        lines::place(self.text, self.lines_before, &mut outcome.findings);
        (products, outcome)
    }

    pub fn repair(&self, task: &Task) -> Outcome {
        let repair = |document: TextNode<'_>| document::repair(document, task, self.has_placeholders);
        let (_, mut outcome) =
            self.gather::<()>(|document| (Vec::new(), spelling::respelling(document, &task.options, repair)));
        outcome.findings.extend(self.misread(&outcome.edits));
        task.allowance.error().map_or(outcome, Outcome::of)
    }

    /// Each document is read back on its own, but the start of a file decides how kubectl reads it.
    fn misread(&self, edits: &Edits) -> Option<Finding> {
        let index = self.pieces.iter().position(|piece| piece.syntax == Syntax::Yaml)?;
        let error =
            yaml::check_first_yaml(self.text, &self.pieces, index, &edits.get(&self.pieces[index].span)?).err()?;
        Some(unreadable(self.text, error))
    }
}

/// Helm starts each document with the name of its template.
fn source_named_in(document: &str) -> Option<Arc<SourcePlace>> {
    let path = document.strip_prefix("# Source: ")?.lines().next()?;
    Some(Arc::new(SourcePlace { path: manifest::shortened(path.trim()), line: 0 }))
}
