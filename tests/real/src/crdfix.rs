//! Running the command under test.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::json::{list, text};
use crate::release::Release;
use crate::sample::Sample;
use crate::{kubectl, settings};

pub const ALLOW_ALL: &str = "--allow=looser,stricter,lossy";

/// What one run gave.
#[derive(Clone, Debug)]
pub struct Run {
    /// None if a signal ended it.
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    /// The results of `--report`.
    pub results: Vec<Value>,
}

/// The effects other than `same` that a run declared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effects {
    pub looser: bool,
    pub stricter: bool,
    pub lossy: bool,
}

/// A run, and its output as kubectl reads it or why there is none.
#[derive(Clone, Debug)]
pub struct Repair {
    pub run: Run,
    pub crd: Result<Value, String>,
}

impl Run {
    pub fn effects(&self) -> Effects {
        let declared = |effect| self.results.iter().any(|result| result["tags"]["effect"] == effect);
        Effects { looser: declared("looser"), stricter: declared("stricter"), lossy: declared("lossy") }
    }

    pub fn messages(&self, severity: &str) -> Vec<&str> {
        self.results.iter().filter(|result| result["severity"] == severity).map(|r| text(&r["message"])).collect()
    }

    /// Whether it gave up as promised: exit 1, an error result and no output.
    pub fn declined(&self) -> bool {
        self.exit == Some(1) && self.stdout.is_empty() && !self.messages("error").is_empty()
    }

    /// Each rule that fired, as `RULE:EFFECT`.
    pub fn summary(&self) -> String {
        let tags = self.results.iter().map(|result| &result["tags"]).filter(|tags| tags["effect"].is_string());
        let fired: BTreeSet<_> =
            tags.map(|tags| format!("{}:{}", text(&tags["rule"]), text(&tags["effect"]))).collect();
        Vec::from_iter(fired).join(" ")
    }

    /// Standard output, or why the run failed.
    pub fn output(&self) -> Result<&str, String> {
        match (self.exit, self.messages("error").first()) {
            (Some(0), _) => Ok(&self.stdout),
            (exit, error) => Err(format!("crdfix ended with {exit:?}: {}", error.unwrap_or(&self.stderr.as_str()))),
        }
    }
}

pub fn command() -> Command {
    let mut command = Command::new(settings::binary());
    command.stdin(Stdio::null());
    command
}

/// The options that the real CRDs need for a release. The oldest cannot serve several versions, which is a loss.
pub fn options_for(release: Release) -> Vec<String> {
    let mut options = vec![format!("--target={release}")];
    options.extend((release < Release(15)).then(|| ALLOW_ALL.to_owned()));
    options
}

/// Pipes the text through crdfix.
pub fn run(input: &str, options: &[impl AsRef<str>]) -> Run {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (stdin, report) = (folder.path().join("input"), folder.path().join("report.json"));
    fs::write(&stdin, input).expect("a temporary file");
    let output = command()
        .args(options.iter().map(AsRef::as_ref))
        .arg("--report")
        .arg(&report)
        .stdin(fs::File::open(stdin).expect("the file just written"))
        .output()
        .expect("CRDFIX_BIN can be run");
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let results = match fs::read(report) {
        Ok(bytes) => serde_json::from_slice(&bytes).expect("the report is a JSON array"),
        Err(_) if !output.status.success() => Vec::new(),
        Err(error) => panic!("crdfix succeeded and wrote no report: {error}\n{stderr}"),
    };
    Run { exit: output.status.code(), stdout: String::from_utf8(output.stdout).expect("UTF-8"), stderr, results }
}

pub fn repair(sample: &Sample, options: &[impl AsRef<str>]) -> Repair {
    repair_each(std::slice::from_ref(sample), options).remove(0)
}

pub fn repair_each(samples: &[Sample], options: &[impl AsRef<str>]) -> Vec<Repair> {
    let runs: Vec<Run> = samples.iter().map(|sample| run(&sample.text, options)).collect();
    let outputs: Vec<&str> = runs.iter().filter_map(|run| run.output().ok()).collect();
    let mut read = kubectl::read_each(&outputs).into_iter();
    let mut only_object = || match read.next().expect("a reading for each output") {
        Ok(mut objects) if objects.len() == 1 => Ok(objects.remove(0)),
        Ok(objects) => Err(format!("the output holds {} objects", objects.len())),
        Err(error) => Err(format!("kubectl cannot read the output: {error}")),
    };
    runs.into_iter().map(|run| Repair { crd: run.output().and_then(|_| only_object()), run }).collect()
}

/// For each sample, the verdicts of `crdfix matrix --json` by release.
pub fn matrix(samples: &[Sample]) -> Vec<Value> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let files: Vec<String> = (0..samples.len()).map(|index| format!("{index}.yaml")).collect();
    for (file, sample) in files.iter().zip(samples) {
        fs::write(folder.path().join(file), &sample.text).expect("a temporary file");
    }
    let output = command().current_dir(&folder).args(["matrix", "--json"]).args(&files).output().expect("crdfix runs");
    assert!(output.status.success(), "crdfix matrix failed: {}", String::from_utf8_lossy(&output.stderr));
    let rows: Value = serde_json::from_slice(&output.stdout).expect("the matrix is JSON");
    let row = |file: &String| list(&rows).iter().find(|row| row["file"] == **file).expect("a row for each file");
    files.iter().map(|file| row(file)["releases"].clone()).collect()
}
