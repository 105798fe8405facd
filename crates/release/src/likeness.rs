//! Finds out for which other releases a piece of work would have come out the same, so that it is done once for all.
//!
//! Work learns about its release only by asking for a capability, or by naming it in a text. While it is watched, each
//! question rules out the releases that would have answered otherwise. So it must not compare releases, nor reuse what
//! was worked out for its release before the watch.

use std::cell::Cell;

use crate::table::ReleaseBits;
use crate::{Release, Releases};

#[derive(Clone, Copy)]
struct Watch {
    /// Zero outside a watch.
    subject: ReleaseBits,
    alike: ReleaseBits,
    is_named: bool,
}

thread_local! {
    static WATCH: Cell<Watch> = const { Cell::new(Watch { subject: 0, alike: 0, is_named: false }) };
}

/// `asked` were asked for a capability that `having` have.
#[inline]
pub(crate) fn note_question(asked: ReleaseBits, having: ReleaseBits) {
    let watch = WATCH.get();
    if asked & watch.subject != 0 {
        let alike = watch.alike & if having & watch.subject != 0 { having } else { !having };
        WATCH.set(Watch { alike, ..watch });
    }
}

pub(crate) fn note_name(named: ReleaseBits) {
    let watch = WATCH.get();
    WATCH.set(Watch { is_named: watch.is_named || named & watch.subject != 0, ..watch });
}

impl Releases {
    /// Does `work` for each release, but only once for those that it cannot tell apart. `has_texts` says whether a
    /// result holds a text, in which its release may be named. The work must stay on this thread.
    pub fn in_groups<T>(
        self,
        mut work: impl FnMut(Release) -> T,
        has_texts: impl Fn(&T) -> bool,
    ) -> impl Iterator<Item = (Releases, T)> {
        let (mut left, is_alone) = (self.bits, self.bits.is_power_of_two());
        std::iter::from_fn(move || {
            let release = (left != 0).then(|| Releases { bits: left, ..self }.first())?;
            if is_alone {
                left = 0;
                return Some((self, work(release)));
            }
            let outer = WATCH.replace(Watch { subject: release.bit(), alike: left, is_named: false });
            let result = work(release);
            let Watch { subject, alike, is_named } = WATCH.replace(outer);
            // An outer watch has missed these questions.
            note_question(self.bits, outer.subject);
            let bits = if is_named && has_texts(&result) { subject } else { alike };
            left &= !bits;
            Some((Releases { bits, ..self }, result))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Capability::{Cel, Pruning, ServesV1};

    fn groups<T>(work: impl FnMut(Release) -> T, has_texts: bool) -> Vec<String> {
        let all = Releases::range(Release::OLDEST, Release::NEWEST);
        all.in_groups(work, |_| has_texts).map(|(releases, _)| releases.to_string()).collect()
    }

    #[test]
    fn only_the_questions_that_are_asked_split_releases() {
        assert_eq!(groups(|_| Release::newest_with(Pruning), false), ["1.9..1.37"]);
        let work = |release: Release| release.has(ServesV1) && Releases::only(release).all(Cel);
        assert_eq!(groups(work, false), ["1.9..1.15", "1.16..1.24", "1.25..1.37"]);
    }

    #[test]
    fn a_text_that_names_its_release_is_not_shared() {
        let work = |release: Release| (!release.has(Pruning)).then(|| release.to_string());
        assert_eq!(groups(work, false), ["1.9..1.14", "1.15..1.37"]);
        assert_eq!(groups(work, true), ["1.9", "1.10", "1.11", "1.12", "1.13", "1.14", "1.15..1.37"]);
    }
}
