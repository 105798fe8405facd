//! How the files of this folder are read. Both the command that records them and the tests that replay them include it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

/// What a reader of a failure must do when a recording no longer fits.
pub const RECORD_AGAIN: &str = "run `tests/real/run record`, and read the changes to tests/recorded";

/// Each answer, by its key and the minor version of the server that gave it.
pub type Answers = BTreeMap<(String, u32), Value>;

/// A name, and a hash (FNV-1a) of the text that a server was asked about. So an answer does not outlive its question.
pub fn key(name: &str, asked: &str) -> String {
    let hash = asked.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{name} {hash:08x}")
}

/// The minor versions of the servers that a recording asked.
pub fn servers(recording: &Value) -> Vec<u32> {
    recording["servers"].as_str().expect("a recording names its servers").split(' ').map(minor).collect()
}

/// A range such as `1.15..1.21` stands for those of the recording's servers that lie in it.
pub fn answers(recording: &Value) -> Answers {
    let (servers, mut answers) = (servers(recording), Answers::new());
    for (key, by_range) in recording["answers"].as_object().expect("a recording has answers") {
        for (range, answer) in by_range.as_object().expect("answers by release") {
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            let asked = servers.iter().filter(|server| (minor(first)..=minor(last)).contains(server));
            answers.extend(asked.map(|&server| ((key.clone(), server), answer.clone())));
        }
    }
    answers
}

fn minor(release: &str) -> u32 {
    release.strip_prefix("1.").and_then(|minor| minor.parse().ok()).expect("a release such as 1.21")
}

/// A field without what releases spell in different ways: a dot before a bracket, and up to 1.23 the index of an item.
pub fn field_as_named(field: &str, minor: u32) -> String {
    let steps = field.split(['.', '[', ']']).filter(|step| !step.is_empty() && step.parse::<usize>().is_err());
    if minor >= 24 { field.trim_end_matches('.').replace(".[", "[") } else { Vec::from_iter(steps).join(".") }
}

/// The answer on each resource of a CRD that the server does not take.
pub const CRD_REFUSED: &str = "the CRD is refused";

/// The answer if the server cannot read the resource, or crashes on it, and so blames no field.
pub const REQUEST_FAILS: &str = "the request fails";

/// The answer on a resource: what is stored beside its type and its name, or the fields that are blamed.
pub fn of_write(outcome: Result<&Value, Vec<&str>>, minor: u32) -> Value {
    match outcome {
        Ok(stored) => {
            let mut rest = stored.clone();
            rest["metadata"].as_object_mut().expect("metadata").retain(|key, _| key != "name" && key != "namespace");
            let is_news = |key: &String, value: &mut Value| {
                key != "apiVersion" && key != "kind" && (key != "metadata" || *value != json!({}))
            };
            rest.as_object_mut().expect("an object").retain(is_news);
            rest.sort_all_objects();
            json!(format!("stored {rest}"))
        }
        Err(fields) => {
            let fields = BTreeSet::from_iter(fields.iter().map(|field| field_as_named(field, minor)));
            json!(format!("refused {fields:?}"))
        }
    }
}

/// How a CRD of `tests/reports` is repaired.
pub fn options_of_report(name: &str, minor: u32) -> Vec<String> {
    let fix = name.starts_with("hazard-").then(|| "--fix=all".to_owned());
    // This rule costs too much only on the early patches of 1.26 to 1.28, which have no test server.
    let last = if name == "cel-cost-presence-tests-in-list" { "..1.28" } else { "" };
    [format!("--target=1.{minor}{last}")].into_iter().chain(fix).collect()
}
