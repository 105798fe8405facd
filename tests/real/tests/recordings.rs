//! `tests/recorded` is still what servers say.

use std::collections::BTreeSet;

use crdfix_real::failures::Failures;
use crdfix_real::record::{self, RECORD_AGAIN, Topic};
use crdfix_real::release::Release;
use serde_json::Value;

#[test]
fn servers_answer_as_recorded() {
    let releases = Release::by_default(&[21, 34]);
    Failures::collect(|failures| {
        for (topic, fresh) in record::ask(&Topic::ALL, &releases) {
            let mut recorded = record::read(topic);
            recorded.retain(|(_, minor), _| releases.contains(&Release(*minor)));
            println!("{}: {} answers", topic.name(), fresh.len());
            for question @ (key, minor) in BTreeSet::from_iter(recorded.keys().chain(fresh.keys())) {
                let (old, new) = (recorded.get(question), fresh.get(question));
                if old != new {
                    let [old, new] = [old, new].map(|answer| answer.map_or("nothing".into(), Value::to_string));
                    let subject = format!("{}, {key} on {}", topic.name(), Release(*minor));
                    failures.add(subject, format!("{old} is recorded, but the answer is {new}; {RECORD_AGAIN}"));
                }
            }
        }
    });
}
