//! Flags, configurations, rule names, exit codes and reports.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn crdfix(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crdfix"));
    command.args(flags.split_whitespace()).current_dir(stored("")).stdin(Stdio::null());
    command
}

#[track_caller]
fn exits(code: i32, command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// Later releases may add fields, and word their messages otherwise.
fn has_all_of(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| if key == "message" { new.is_string() } else { has_all_of(new, old) })
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| has_all_of(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn every_option_gives_the_stored_output_and_report_however_it_is_written() {
    let shared = "--allow looser,stricter,lossy --bounds half-step --key-default protocol=TCP --prune --skip names \
        --openapi openapi.json --ref-depth 0 --max-size 790 \
        --only api-version,defaults,integer-bounds,list-map-keys,names,references,size";
    for flags in [
        "--config typed.yaml".to_owned(),
        "--config config-map.yaml".to_owned(),
        format!("--target 1.22..1.34 --output json --quiet {shared}"),
        format!("-t 1.22..1.34 -o json -q {shared}"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let report = folder.path().join("report.json");
        let output = exits(0, crdfix(&flags).arg("crd.yaml").arg("--report").arg(&report));
        assert_eq!(output.stdout, std::fs::read(stored("output.json")).unwrap(), "{flags}");
        assert_eq!(output.stderr, b"", "{flags}");
        assert!(has_all_of(&read_json(&report), &read_json(&stored("report.json"))), "{flags}");
    }
}

#[test]
fn the_function_gives_the_stored_answer_and_can_check() {
    let answer = |code, request: &str| {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(request.as_bytes()).unwrap();
        serde_json::from_slice::<Value>(&exits(code, crdfix("").stdin(file.reopen().unwrap())).stdout).unwrap()
    };
    let request = std::fs::read_to_string(stored("request.json")).unwrap();
    assert!(has_all_of(&answer(0, &request), &read_json(&stored("answer.json"))));
    let checked = answer(1, &request.replace(r#""check": false"#, r#""check": true"#));
    assert_eq!(checked["items"], read_json(&stored("request.json"))["items"]);
}

#[test]
fn the_modes_have_their_exit_codes() {
    let names = "--target 1.21 --only names";
    assert!(exits(0, &mut crdfix(&format!("{names} --diff crd.yaml"))).stdout.starts_with(b"--- a/crd.yaml\n"));
    assert_eq!(exits(1, &mut crdfix(&format!("{names} --check crd.yaml"))).stdout, b"");
    for verbose in ["--verbose", "-v"] {
        assert!(exits(0, &mut crdfix(&format!("{names} {verbose} crd.yaml"))).stderr.starts_with(b"info[names]"));
    }
    for in_place in ["--in-place", "-i"] {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("crd.yaml");
        std::fs::copy(stored("crd.yaml"), &copy).unwrap();
        exits(0, crdfix(&format!("{names} {in_place}")).arg(&copy));
        assert!(std::fs::read_to_string(copy).unwrap().contains(r#"shortNames: ["kt"]"#));
    }
    exits(1, &mut crdfix("--target 1.34 crd.yaml"));
    exits(2, &mut crdfix("--target 1.2 crd.yaml"));
    exits(2, &mut crdfix("rules.txt"));
    exits(0, &mut crdfix("--lenient rules.txt"));
}

#[test]
fn the_subcommands_know_every_rule_and_release() {
    for rule in std::fs::read_to_string(stored("rules.txt")).unwrap().lines() {
        assert!(
            exits(0, &mut crdfix(&format!("explain {rule}"))).stdout.starts_with(format!("## {rule}\n").as_bytes())
        );
    }
    let matrix: Value = serde_json::from_slice(&exits(0, &mut crdfix("matrix --json crd.yaml")).stdout).unwrap();
    assert!(has_all_of(&matrix, &read_json(&stored("matrix.json"))));
    assert!(!exits(0, &mut crdfix("rules")).stdout.is_empty());
    assert!(!exits(0, &mut crdfix("completions bash")).stdout.is_empty());
}
