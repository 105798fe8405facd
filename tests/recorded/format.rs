//! How the files of this folder are read. Both the command that records them and the tests that replay them include it.

use std::collections::BTreeMap;

use serde_json::Value;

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
