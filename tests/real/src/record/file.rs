//! The files of `tests/recorded`.

use std::fs;
use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::{Answers, Topic, format};
use crate::release::Release;
use crate::settings;

const HEADER: &str = "# What real servers answered. `tests/real/run record` writes this file.\n";

fn path(topic: Topic) -> PathBuf {
    settings::project_path(&format!("tests/recorded/{}.yaml", topic.name()))
}

pub fn read(topic: Topic) -> Answers {
    let text = fs::read_to_string(path(topic)).unwrap_or_else(|error| panic!("{}: {error}", path(topic).display()));
    format::answers(&yaml_serde::from_str(&text).expect("a recording is YAML"))
}

pub fn write(topic: Topic, answers: &Answers) {
    let recording = merged(&topic.servers(), answers);
    assert!(format::answers(&recording) == *answers, "{} would not read back", topic.name());
    let text = HEADER.to_owned() + &yaml_serde::to_string(&recording).expect("plain data");
    fs::write(path(topic), text).unwrap_or_else(|error| panic!("{}: {error}", path(topic).display()));
}

/// Neighbours among the servers that gave one answer share a range.
fn merged(servers: &[Release], answers: &Answers) -> Value {
    let mut by_key = Map::new();
    for (key, _) in answers.keys() {
        by_key.entry(key).or_insert_with(|| {
            let answer = |server: &Release| answers.get(&(key.clone(), server.0));
            let range = |run: &[Release]| match run {
                [first, .., last] => format!("{first}..{last}"),
                _ => run[0].to_string(),
            };
            let runs = servers.chunk_by(|older, newer| answer(older) == answer(newer));
            runs.filter_map(|run| Some((range(run), answer(&run[0])?.clone()))).collect()
        });
    }
    json!({"servers": Vec::from_iter(servers.iter().map(Release::to_string)).join(" "), "answers": by_key})
}
