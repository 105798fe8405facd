//! The steps of `action.yml`, run as GitHub's runner does, against a release in a folder.

use crdfix_real::json::{list, text};
use crdfix_real::settings;
use serde_json::{Value, json};

use crate::archive::{self, ARCHIVE};
use crate::gates;
use crate::manual::Section;
use crate::sandbox::{Sandbox, Seen};

const REPOSITORY: &str = "owner/crdfix";

struct Runner {
    sandbox: Sandbox,
    /// The folder that stands for the release on the server.
    release: String,
    /// Empty for an action that is used by its path.
    action_repository: &'static str,
}

impl Runner {
    fn new() -> Self {
        let mut sandbox = Sandbox::new();
        let version = sandbox.output("crdfix --version").trim().replace("crdfix ", "v");
        let release = format!("server/{REPOSITORY}/releases/download/{version}");
        archive::download(&mut sandbox, &release);
        gates::write_repository(&sandbox, ".");
        sandbox.output("mkdir temporary");
        sandbox.set("RUNNER_OS", "Linux");
        sandbox.set("RUNNER_ARCH", if cfg!(target_arch = "aarch64") { "ARM64" } else { "X64" });
        sandbox.set("RUNNER_TEMP", sandbox.path("temporary"));
        sandbox.set("GITHUB_PATH", sandbox.path("added-to-path"));
        sandbox.set("GITHUB_ACTION_PATH", settings::project_path(""));
        sandbox.set("GITHUB_SERVER_URL", format!("file://{}", sandbox.path("server").display()));
        Self { sandbox, release, action_repository: REPOSITORY }
    }

    /// What the last step that runs shows.
    fn run(&mut self, inputs: &Value) -> Seen {
        let action: Value = yaml_serde::from_str(&self.sandbox.output(r#"cat "$PROJECT/action.yml""#)).unwrap();
        assert!(inputs.as_object().unwrap().keys().all(|name| action["inputs"][name].is_object()), "{inputs}");
        let evaluate = |expression: &str| match expression.trim_matches(['$', '{', '}', ' ']).split_once('.') {
            Some(("github", "action_repository")) => self.action_repository,
            Some(("inputs", name)) => {
                inputs[name].as_str().or(action["inputs"][name]["default"].as_str()).unwrap_or("")
            }
            _ => panic!("this runner does not know {expression}"),
        };
        let mut last = None;
        for step in list(&action["runs"]["steps"]) {
            self.sandbox.write("added-to-path", "");
            for (name, expression) in step["env"].as_object().unwrap() {
                self.sandbox.set(name, evaluate(text(expression)));
            }
            if last.insert(self.sandbox.run(text(&step["run"]))).exit != Some(0) {
                break;
            }
            for folder in self.sandbox.read("added-to-path").lines() {
                self.sandbox.put_in_path(folder.as_ref());
            }
        }
        last.expect("a step")
    }
}

#[test]
fn the_step_in_the_manual_annotates_a_fault_until_it_is_repaired() {
    let steps: Value = yaml_serde::from_str(&Section::Action.blocks("yaml").concat()).unwrap();
    let mut runner = Runner::new();
    runner
        .run(&steps[1]["with"])
        .fails_with("::error file=config/crd/relay.yaml,line=30,col=23,title=crdfix list-map-keys::");
    runner.sandbox.output("crdfix --target 1.29 --in-place config/crd && rm -r config/crd/patches");
    assert!(!runner.run(&steps[1]["with"]).succeeds().stdout.contains("::error"));
    runner.sandbox.output("rm config/crd/relay.yaml");
    runner.run(&steps[1]["with"]).fails_with("no CRD was found");
}

#[test]
fn it_validates_compares_or_only_installs() {
    let mut runner = Runner::new();
    runner.action_repository = "";
    runner.sandbox.set("GITHUB_REPOSITORY", REPOSITORY);
    runner.run(&json!({"command": "none"})).succeeds();
    runner.sandbox.run("crdfix --version").succeeds();

    runner.sandbox.output("mv examples/validate 'my files'");
    let validate =
        json!({"command": "validate", "paths": "my files/faulty.yaml", "args": "-q\n--crds 'my files/crd.yaml'"});
    runner.run(&validate).fails_with("::error file=my files/faulty.yaml,line=6");

    let editions = "examples/upgrade/installed.yaml\r\n\n  examples/upgrade/crd.yaml\n";
    runner
        .run(&json!({"command": "compare", "target": "1.34", "paths": editions}))
        .fails_with("crdfix change-stricter::");
}

#[test]
fn inputs_are_text_and_a_wrong_one_fails() {
    let mut runner = Runner::new();
    for input in ["command", "target", "paths", "args", "version"] {
        assert_eq!(runner.run(&json!({input: "$(touch planted); `touch planted`"})).exit, Some(2), "{input}");
    }
    assert!(!runner.sandbox.path("planted").exists());
    runner.run(&json!({"paths": " \n"})).fails_with("paths is empty");
    runner.run(&json!({"paths": "-"})).fails_with("no standard input");
    runner.run(&json!({"args": "--strict\r\n--report crdfix.sarif"})).fails_with("in a later step");
    runner.run(&json!({"args": "--skip 'size"})).fails_with("not closed");
}

#[test]
fn only_a_release_that_matches_its_checksum_is_installed() {
    let mut runner = Runner::new();
    runner.run(&json!({"version": "9.9.9"})).fails_with("cannot download checksums.txt of the release 9.9.9");

    let release = runner.release.clone();
    runner.sandbox.output(&format!("mkdir mirror && cp -R {release} mirror/v9.9.9 && echo >>{release}/{ARCHIVE}"));
    runner.run(&json!({"command": "none"})).fails_with("does not match its checksum");
    assert_eq!(runner.sandbox.read("added-to-path"), "");

    let mirror = format!("file://{}/", runner.sandbox.path("mirror").display());
    runner.run(&json!({"command": "none", "version": "v9.9.9", "releases-url": mirror})).succeeds();
}
