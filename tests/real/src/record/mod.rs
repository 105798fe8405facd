//! Asks real servers what `tests/recorded` holds, so that `cargo test` can do without them.

mod crds;
mod errors;
mod file;
#[path = "../../../recorded/format.rs"]
mod format;
mod resources;
mod wording;
mod writes;

use std::collections::BTreeMap;

pub use file::{read, write};
pub use format::{Answers, RECORD_AGAIN, field_as_named};
pub use resources::{recorded_outcome, shows_symptom};

use crate::parallel;
use crate::release::Release;
use crate::server::Server;

/// A file of `tests/recorded`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// Verdicts on the CRDs of `tests/cases` and `tests/reports` as they are.
    Originals,
    /// Verdicts on what crdfix makes of them.
    Repairs,
    /// The resources of `tests/reports`, under the repaired CRD.
    Reports,
    /// The resources of `tests/real/quirks`.
    Quirks,
    /// Errors that the rules quote and no case brings about.
    Errors,
    /// The creates and updates of `tests/writes`.
    Writes,
}

impl Topic {
    pub const ALL: [Self; 6] =
        [Self::Originals, Self::Repairs, Self::Reports, Self::Quirks, Self::Errors, Self::Writes];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn servers(self) -> Vec<Release> {
        match self {
            Self::Originals | Self::Quirks => Release::all(),
            Self::Repairs => Release::list(&[15, 21, 34]),
            Self::Errors => Release::list(&[9, 21, 34, 37]),
            // The oracle of 1.35 has the range checks of 1.36.
            Self::Writes => Release::all().into_iter().filter(|release| release.0 != 35).collect(),
            Self::Reports => resources::releases_of_reports(),
        }
    }
}

/// Starts each of the releases that one of the topics needs, and returns the answers of each topic.
pub fn ask(topics: &[Topic], releases: &[Release]) -> BTreeMap<Topic, Answers> {
    let mut gathered: BTreeMap<_, _> = topics.iter().map(|&topic| (topic, Answers::new())).collect();
    let by_release = parallel::map(releases, |&release| ask_one(topics, release));
    for (release, answers) in releases.iter().zip(by_release) {
        for (topic, key, answer) in answers {
            gathered.entry(topic).or_default().insert((key, release.0), answer);
        }
    }
    gathered
}

fn ask_one(topics: &[Topic], release: Release) -> Vec<(Topic, String, serde_json::Value)> {
    let topics: Vec<_> = topics.iter().copied().filter(|topic| topic.servers().contains(&release)).collect();
    if topics.is_empty() {
        return Vec::new();
    }
    let server = Server::start(release);
    let (mut answers, mut questions) = (Vec::new(), Vec::new());
    for topic in topics {
        let filed = |(key, answer)| (topic, key, answer);
        match topic {
            Topic::Originals => answers.extend(crds::originals(&server).into_iter().map(filed)),
            Topic::Repairs => answers.extend(crds::repairs(&server).into_iter().map(filed)),
            Topic::Errors => answers.extend(errors::ask(&server).into_iter().map(filed)),
            Topic::Writes => answers.extend(writes::ask(&server).into_iter().map(filed)),
            Topic::Reports => questions.extend(resources::of_reports(release)),
            Topic::Quirks => questions.extend(resources::of_quirks(release)),
        }
    }
    answers.extend(resources::ask(server, &questions));
    answers
}
