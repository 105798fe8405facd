//! The ways to get crdfix. Each compiles the last commit anew, so `CRDFIX_BIN` and uncommitted edits play no part.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crdfix_real::{kubectl, tools};
use serde_json::{Value, json};

use crate::gates;
use crate::manual::Section;
use crate::sandbox::Sandbox;

/// These tests are about what is packed, not about how fast it runs.
const LIGHT_PROFILE: [(&str, &str); 3] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
];

const MAIN_JOB: &str = "--target 1.29 < examples/kustomize/crd.yaml";

/// A sandbox without crdfix, and with a clone of the project in `source`. The builds share a folder, so they take turns.
fn workshop() -> (Sandbox, MutexGuard<'static, ()>) {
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

fn build_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[track_caller]
fn assert_repaired(crd: &Value) {
    assert_eq!(crd.pointer(crate::examples::REQUIRED_KEYS), Some(&json!(["port", "protocol"])));
}

#[track_caller]
fn assert_does_the_main_job(sandbox: &Sandbox, command: &str) {
    assert_repaired(&kubectl::read(&sandbox.output(&format!("{command} {MAIN_JOB}"))).unwrap()[0]);
}

#[test]
#[ignore = "it compiles crdfix anew, which is left to CRDFIX_FULL=1"]
fn cargo_installs_it_from_a_git_url() {
    let (sandbox, _turn) = workshop();
    sandbox.output(
        r#"cargo install --locked --root installed --git "file://${PROJECT:?}" --rev "$(git -C source rev-parse HEAD)""#,
    );
    assert_eq!(sandbox.output("ls installed/bin"), "crdfix\n");
    assert_does_the_main_job(&sandbox, "installed/bin/crdfix");
}

#[test]
#[ignore = "it compiles crdfix anew, which is left to CRDFIX_FULL=1"]
fn cargo_installs_it_from_the_package() {
    let (sandbox, _turn) = workshop();
    // The crates below `crdfix` are in no registry yet, so their unpacked packages stand in for one.
    sandbox.output(
        r#"cargo package --locked --no-verify --manifest-path source/Cargo.toml --target-dir packed
           mkdir -p unpacked/.cargo
           echo '[patch.crates-io]' > unpacked/.cargo/config.toml
           for package in packed/package/*.crate; do
             name=$(basename "${package%-*}")
             mkdir "unpacked/${name:?}"
             tar --extract --touch --strip-components=1 --directory "unpacked/${name:?}" --file "$package"
             [[ $name == crdfix ]] || echo "$name.path = '$name'" >> unpacked/.cargo/config.toml
           done
           (cd unpacked/crdfix && cargo update --workspace)
           cargo install --locked --root installed --path unpacked/crdfix
           rm -rf source unpacked"#,
    );
    assert_does_the_main_job(&sandbox, "installed/bin/crdfix");
}

#[test]
#[ignore = "it compiles crdfix anew, which is left to CRDFIX_FULL=1"]
fn pre_commit_builds_and_runs_the_hooks() {
    let (mut sandbox, _turn) = workshop();
    sandbox.provide("pre-commit", &tools::tool("pre-commit", &["pre-commit=4"]).join("pre-commit"));
    sandbox.set("PRE_COMMIT_HOME", sandbox.path("pre-commit-home"));
    let commit = sandbox.output("git -C source rev-parse HEAD");
    let config = Section::PreCommit.blocks("yaml").concat().replace("COMMIT", commit.trim());
    let config = config.replace("URL", &sandbox.path("source").to_string_lossy());

    gates::write_repository(&sandbox, "repository");
    sandbox.write("repository/.pre-commit-config.yaml", &config);
    sandbox.write("check.yaml", &config.replace("id: crdfix", "id: crdfix-check"));
    let run = |script: &str| sandbox.run_in("repository", script);
    run("git init --quiet && git add . && git commit --quiet --message=Start").succeeds();
    let changed_files = || run("git diff --name-only").succeeds().stdout;
    let check = "pre-commit run --all-files --config ../check.yaml";

    run(check).fails_with("would repair config/crd/relay.yaml");
    assert_eq!(changed_files(), "");

    run(&Section::PreCommit.script()).fails_with("files were modified by this hook").matches("pre-commit");
    assert_eq!(changed_files(), "config/crd/relay.yaml\n");
    assert_repaired(&kubectl::read(&sandbox.read("repository/config/crd/relay.yaml")).unwrap()[0]);

    run(&Section::PreCommit.script()).succeeds().shows("Passed");
    run(check).succeeds().shows("Passed");
}

/// Needs root. No registry is asked: the builder is an empty image in which this machine's compiler is mounted.
#[test]
#[ignore = "it compiles crdfix anew, which is left to CRDFIX_FULL=1"]
fn the_image_builds_and_runs_as_nobody() {
    let (mut sandbox, _turn) = workshop();
    let bin = tools::tool("buildah", &["buildah=1.43", "netavark"]);
    sandbox.set("BUILDAH_PREFIX", bin.parent().unwrap());
    sandbox.set("BUILD_CACHE", build_folder("image"));
    sandbox.set("STORE", sandbox.path("store"));
    sandbox.provide("buildah", &crdfix_real::settings::project_path("tests/real/tests/hosts/buildah-offline"));

    let profile: String = LIGHT_PROFILE.iter().map(|(name, value)| format!(" --env {name}={value}")).collect();
    sandbox.output(&format!(
        r#"mkdir -p base/{{cargo,tmp,etc/alternatives}}
           for folder in bin lib lib64; do ln -s "usr/$folder" "base/$folder"; done
           ln -s "$(realpath "$(command -v cc)")" base/etc/alternatives/cc
           cargo vendor --locked --respect-source-config --manifest-path source/Cargo.toml "${{STORE:?}}/vendor"
           printf '[source]\ncrates-io.replace-with = "vendor"\nvendor.directory = "/vendor"\n' > base/cargo/config.toml
           base=$(buildah from scratch)
           buildah copy "$base" base /
           buildah config --env PATH=/rust/bin:/usr/bin --env CARGO_HOME=/cargo {profile} "$base"
           buildah commit "$base" localhost/builder"#
    ));
    sandbox.run_in("source", &Section::Image.script()).succeeds();

    let image: Value = serde_json::from_str(&sandbox.output("buildah inspect --type image localhost/crdfix")).unwrap();
    let config = &image["OCIv1"]["config"];
    assert_eq!((&config["User"], &config["Entrypoint"]), (&json!("65534:65534"), &json!(["/crdfix"])));

    // With no loader and no library among these files, only a static program can start.
    let files =
        r#"cd "$(buildah mount "$(buildah from --name function localhost/crdfix)")"; find . -type f | LC_ALL=C sort"#;
    assert_eq!(sandbox.output(files), "./LICENSE\n./crdfix\n./etc/passwd\n");

    let container = "buildah run --user nobody --network none function -- /crdfix";
    assert_does_the_main_job(&sandbox, container);
    sandbox.run(&format!("{container} --help")).succeeds().shows("keyDefaults");

    let crd = kubectl::read(&sandbox.read("examples/kustomize/crd.yaml")).unwrap();
    let request = json!({"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": crd});
    sandbox.write("request.json", &request.to_string());
    let answer: Value = serde_json::from_str(&sandbox.output(&format!("{container} < request.json"))).unwrap();
    assert_repaired(&answer["items"][0]);
    assert_eq!(answer["results"][0]["tags"]["rule"], "list-map-keys");
}
