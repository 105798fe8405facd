//! The release archive of this machine, built and installed as the manual says.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crdfix_real::{kubectl, settings, tools};

use crate::helm;
use crate::manual::Section;
use crate::sandbox::Sandbox;
use crate::workshop::{self, assert_does_all_jobs, assert_does_the_main_job, assert_repaired, build_folder};

pub const ARCHIVE: &str =
    if cfg!(target_arch = "aarch64") { "crdfix_linux_arm64.tar.gz" } else { "crdfix_linux_amd64.tar.gz" };

fn build() -> PathBuf {
    let (mut sandbox, _turn) = workshop::workshop();
    workshop::use_python(&mut sandbox, "python");
    sandbox.provide("goreleaser", &tools::tool("goreleaser", &["goreleaser=2.11.2"]).join("goreleaser"));
    let release = build_folder("release");
    sandbox.set("RELEASE", &release);
    // GoReleaser looks for the binary in `target`. Each other system would take minutes more.
    let preparation = r#"ln -s "${CARGO_TARGET_DIR:?}" target
        TARGET=$(uname -m)-unknown-linux-musl yq -i '.builds[0].targets = [env(TARGET)]' .goreleaser.yaml"#;
    sandbox.run_in("source", preparation).succeeds();
    if !settings::is_full() {
        sandbox.set("TOOL", settings::project_path("tests/real/tests/hosts/cargo-stand-in"));
        sandbox.run_in("source", "yq -i '.builds[0].tool = env(TOOL)' .goreleaser.yaml").succeeds();
    }
    sandbox.run_in("source", &Section::BuildingArchives.script()).succeeds();
    sandbox.output(r#"cp source/dist/{*.tar.gz,checksums.txt,krew/crdfix.yaml} "${RELEASE:?}""#);
    release
}

/// Puts the files of a release into a folder of the sandbox, and takes crdfix and Rust out of its PATH.
pub fn download(sandbox: &mut Sandbox, folder: &str) {
    static RELEASE: OnceLock<Option<PathBuf>> = OnceLock::new();
    let release = RELEASE.get_or_init(|| std::panic::catch_unwind(build).ok());
    sandbox.set("RELEASE", release.as_ref().expect("the release can be built"));
    sandbox.output(&format!(r#"mkdir -p {folder} && cp "${{RELEASE:?}}"/* {folder}"#));
    for program in ["crdfix", "cargo", "rustc"] {
        sandbox.provide(program, Path::new("/bin/false"));
    }
}

fn script(section: Section) -> String {
    section.script().replace("crdfix_linux_amd64.tar.gz", ARCHIVE)
}

#[test]
#[ignore = "it compiles crdfix anew, which is left to CRDFIX_FULL=1"]
fn its_program_is_static() {
    assert!(settings::is_full(), "set CRDFIX_FULL=1, or the archive holds the build under test");
    let mut sandbox = Sandbox::new();
    download(&mut sandbox, ".");
    sandbox.run(&script(Section::Archive)).succeeds();
    let segments = sandbox.output("readelf --program-headers --dynamic crdfix/crdfix");
    assert!(segments.contains("LOAD") && !segments.contains("INTERP") && !segments.contains("NEEDED"), "{segments}");
}

#[test]
fn it_holds_the_program_with_its_help() {
    let mut sandbox = Sandbox::new();
    download(&mut sandbox, ".");
    sandbox.run(&script(Section::Archive)).succeeds().shows(&format!("{ARCHIVE}: OK"));
    assert_does_all_jobs(Path::new(&sandbox.path("../home/.local/bin/crdfix")));

    sandbox.run("cat ~/.local/share/man/man1/crdfix{,-validate,-compare}.1").succeeds().shows(r"\-\-installed");
    let completion = "source ~/.local/share/bash-completion/completions/crdfix.bash; complete -p crdfix";
    sandbox.run(completion).succeeds().shows("_crdfix");
}

#[test]
fn krew_installs_it_as_a_plugin_of_kubectl() {
    let mut sandbox = Sandbox::new();
    download(&mut sandbox, ".");
    sandbox.provide("kubectl-krew", &tools::tool("krew", &["--no-deps", "kubectl-krew=0.5.0"]).join("kubectl-krew"));
    sandbox.set("KREW_ROOT", sandbox.path("krew"));
    sandbox.set("KREW_NO_UPGRADE_CHECK", "1");
    sandbox.put_in_path(&sandbox.path("krew/bin"));
    // krew wants a clone of its index, which it would fetch.
    sandbox.output("git init --quiet krew/index/default");
    sandbox.run(&script(Section::KubectlPlugin)).succeeds().shows("Installed plugin: crdfix");
    assert_does_the_main_job(&sandbox, "kubectl crdfix");
}

#[test]
fn helm_4_installs_it_as_a_post_renderer() {
    let mut sandbox = helm::chart(4, "templates");
    download(&mut sandbox, ".");
    sandbox.output(&script(Section::HelmPlugin));
    sandbox.output(&format!("rm -r helm-plugin helm-{ARCHIVE}"));
    let rendered = sandbox.output("helm template ./chart --post-renderer crdfix --post-renderer-args --target=1.34");
    assert_repaired(&kubectl::read(&rendered).unwrap()[0]);
}
