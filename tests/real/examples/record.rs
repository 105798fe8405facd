//! Writes the files of `tests/recorded` that the arguments name, or all of them.

use std::process::ExitCode;

use crdfix_real::record::{self, Topic};
use crdfix_real::release::Release;

fn main() -> ExitCode {
    let named = |name: String| Topic::ALL.into_iter().find(|topic| topic.name() == name);
    let Some(topics) = std::env::args().skip(1).map(named).collect::<Option<Vec<_>>>() else {
        eprintln!("usage: tests/real/run record [{}]...", Topic::ALL.map(Topic::name).join("|"));
        return ExitCode::from(2);
    };
    for (topic, answers) in record::ask(if topics.is_empty() { &Topic::ALL } else { &topics }, &Release::all()) {
        record::write(topic, &answers);
        println!("{}: {} answers of {} servers", topic.name(), answers.len(), topic.servers().len());
    }
    ExitCode::SUCCESS
}
