//! How often each excuse was needed.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard};

use super::{Excuse, known_faults, quirks};

#[derive(Default)]
pub struct Tally(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    comparisons: usize,
    excuses: BTreeMap<Excuse, usize>,
    /// Each known fault, with the label of a CRD that showed it.
    faults: BTreeSet<(&'static str, String)>,
}

impl Tally {
    /// Counts the excuses that one resource needed.
    pub fn add<'a>(&self, label: &str, excuses: impl Iterator<Item = &'a Excuse>) {
        let mut counts = self.counts();
        counts.comparisons += 1;
        for excuse in excuses {
            *counts.excuses.entry(excuse.clone()).or_default() += 1;
            if let Excuse::KnownFault(name) = excuse {
                counts.faults.insert((name, label.to_owned()));
            }
        }
    }

    pub fn has_known_fault(&self, name: &str, label: &str) -> bool {
        self.counts().faults.iter().any(|(fault, shown_by)| (*fault, shown_by.as_str()) == (name, label))
    }

    /// Shows the counts of a test that passes too, which `println` would not.
    pub fn print(&self) {
        writeln!(io::stdout(), "{self}").expect("standard output is open");
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().expect("never poisoned")
    }
}

/// Lists the quirks and known faults that were not needed too.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = self.counts();
        let quirks = quirks::ALL.iter().map(|quirk| Excuse::Quirk(quirk.name));
        let faults = known_faults::ALL.iter().map(|fault| Excuse::KnownFault(fault.name));
        let mut rows: BTreeMap<_, _> = quirks.chain(faults).map(|excuse| (excuse, 0)).collect();
        rows.extend(counts.excuses.clone());
        let excused: usize = rows.values().sum();
        write!(formatter, "{excused} differences are excused in {} comparisons", counts.comparisons)?;
        rows.iter().try_for_each(|(excuse, count)| match excuse {
            Excuse::Finding(name) => write!(formatter, "\n{count:7} finding {name}"),
            Excuse::Quirk(name) => write!(formatter, "\n{count:7} quirk {name}"),
            Excuse::KnownFault(name) => write!(formatter, "\n{count:7} known fault {name}"),
        })
    }
}
