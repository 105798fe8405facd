//! What the tests of packaging share. Each works in a clone of the last commit.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crdfix_real::{kubectl, settings, tools};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// These tests are about what is packed, not about how fast it runs.
pub const LIGHT_PROFILE: [(&str, &str); 3] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
];

const MAIN_JOB: &str = "--target 1.29 < examples/kustomize/crd.yaml";

/// A sandbox without crdfix, and with a clone of the project in `source`. The builds share a folder, so they take turns.
pub fn workshop() -> (Sandbox, MutexGuard<'static, ()>) {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut sandbox = Sandbox::new();
    sandbox.inherit_environment();
    sandbox.set("CARGO_TARGET_DIR", build_folder("install"));
    for (name, value) in LIGHT_PROFILE {
        sandbox.set(name, value);
    }
    sandbox.provide("crdfix", Path::new("/bin/false"));
    sandbox.output(r#"git clone --quiet "${PROJECT:?}" source"#);
    (sandbox, turn)
}

pub fn build_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[track_caller]
pub fn assert_repaired(crd: &Value) {
    assert_eq!(crd.pointer(crate::examples::REQUIRED_KEYS), Some(&json!(["port", "protocol"])));
}

#[track_caller]
pub fn assert_does_the_main_job(sandbox: &Sandbox, command: &str) {
    assert_repaired(&kubectl::read(&sandbox.output(&format!("{command} {MAIN_JOB}"))).unwrap()[0]);
}

/// Makes the Python environment `name` in the sandbox, and has `pip` install into it.
pub fn use_python(sandbox: &mut Sandbox, name: &str) {
    let python = tools::tool("python", &["python=3.12"]).join("python");
    sandbox.output(&format!("'{}' -m venv {name}", python.display()));
    sandbox.put_in_path(&sandbox.path(&format!("{name}/bin")));
    sandbox.set("PIP_DISABLE_PIP_VERSION_CHECK", "1");
}

/// The program, with nothing else in its environment, does each job on real CRDs as the build under test does.
#[track_caller]
pub fn assert_does_all_jobs(program: &Path) {
    let mut sandbox = Sandbox::new();
    sandbox.set("PROGRAM", program);
    sandbox.set("CORPUS", settings::corpus_folder());
    assert_does_the_main_job(&sandbox, r#"env -i "$PROGRAM""#);
    sandbox.output(
        r#"projects=("${CORPUS:?}"/*/resources)
           mkdir old
           for resources in "${projects[@]:0:4}"; do cp -R --no-preserve=mode "${resources%/*}" old; done
           cp -R old new
           crdfix --target 1.34 --in-place new"#,
    );
    for job in ["--target 1.34 --diff old", "validate --json --target 1.34 new", "compare --json --target 1.21 old new"]
    {
        let [packed, tested] = [r#"env -i "$PROGRAM""#, "crdfix"].map(|it| sandbox.run(&format!("{it} {job}")));
        assert!(tested.stdout.len() > 1000, "{job} had nothing to do: {}", tested.stderr);
        assert!((packed.exit, &packed.stdout) == (tested.exit, &tested.stdout), "{job}: {}", packed.stderr);
    }
}
