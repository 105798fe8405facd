//! Where in the schema the estimate believes a value to come from.
//!
//! A server keeps a path in a Go slice, and appends to it without copying. Two paths that extend the same one so
//! share their last step wherever the slice had room, and the later overwrites the earlier. In
//! `self.a.all(x, x.b.all(y, x.c == y))` the inner loop thus gets the size of `c`. That decides which rules are taken.

use crate::declaration::Declaration;
use crate::names::{is_reserved, unescape};

#[derive(Clone, Copy)]
pub(super) enum Step<'e> {
    Field(&'e str),
    /// To the items of a list, or the values of a map.
    Member,
    Key,
    Index,
}

/// The default is the path of a computed value, which has no steps.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    start: usize,
    length: usize,
}

#[derive(Default)]
pub(super) struct Paths<'e>(Vec<Step<'e>>);

impl<'e> Paths<'e> {
    pub fn extend(&mut self, Path { mut start, length }: Path, step: Step<'e>) -> Path {
        // The room of a slice doubles when it is full.
        if length == 0 || length.is_power_of_two() {
            let old = start..start + length;
            start = self.0.len();
            self.0.extend_from_within(old);
            self.0.resize(start + (2 * length).max(1), step);
        }
        self.0[start + length] = step;
        Path { start, length: length + 1 }
    }

    pub fn spell(&self, path: Path) -> String {
        let steps = self.0[path.start..][..path.length].iter().skip(1);
        steps.fold("self".to_owned(), |text, step| match step {
            Step::Field(field) => text + "." + field,
            _ => text + "[*]",
        })
    }

    /// The first step is taken for `self`, whatever it is. So a step into a computed value lands on the rule's node.
    pub fn follow<'s>(&self, path: Path, own: Declaration<'s>) -> Option<Declaration<'s>> {
        let (_, steps) = self.0[path.start..][..path.length].split_first()?;
        steps.iter().try_fold(own, |declaration, step| match *step {
            // The estimate looks a field up by its escaped name, so it misses a reserved word.
            Step::Field(field) if is_reserved(field) => None,
            Step::Field(field) => declaration.property(&unescape(field)?),
            Step::Member => declaration.member(),
            Step::Key => declaration.key(),
            Step::Index => None,
        })
    }
}
