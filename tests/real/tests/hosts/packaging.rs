//! The ways to compile crdfix: with Cargo, as a hook of pre-commit, and as an image.

use crdfix_real::{kubectl, tools};
use serde_json::{Value, json};

use crate::gates;
use crate::manual::Section;
use crate::workshop::{LIGHT_PROFILE, assert_does_the_main_job, assert_repaired, build_folder, workshop};

#[test]
#[ignore = "it compiles crdfix anew, which is left to CRDFIX_FULL=1"]
fn cargo_installs_it_from_a_clone() {
    let (mut sandbox, _turn) = workshop();
    sandbox.set("CARGO_INSTALL_ROOT", sandbox.path("installed"));
    sandbox.run_in("source", &Section::FromSource.blocks("sh")[1]).succeeds();
    assert_does_the_main_job(&sandbox, "installed/bin/crdfix");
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
    let (sandbox, _turn) = workshop();
    gates::assert_hooks_work(sandbox, "crdfix", "crdfix-check").shows("list-map-keys");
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
