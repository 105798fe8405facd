//! Programs from conda-forge and the oracle, installed on first use.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, OnceLock};

use crate::release::Release;
use crate::settings;

/// Installs the packages, unless that was done, into a prefix called `name`, and returns its `bin` folder.
///
/// Each entry of `packages` is an argument of `micromamba create`, such as `kustomize=5.8.1`.
pub fn tool(name: &str, packages: &[&str]) -> PathBuf {
    let _lock = lock("lock");
    let prefix = settings::lab_folder().join(name);
    // Written last, so that a broken or outdated installation is made again.
    let receipt = prefix.join("installed-packages");
    let wanted = packages.join(" ");
    if fs::read_to_string(&receipt).ok().as_ref() != Some(&wanted) {
        let output = Command::new("micromamba")
            .args(["create", "--quiet", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args(packages)
            .output()
            .unwrap_or_else(|error| panic!("micromamba is needed to install {wanted}: {error}"));
        assert!(output.status.success(), "cannot install {wanted}: {}", String::from_utf8_lossy(&output.stderr));
        fs::write(receipt, wanted).expect("the prefix is writable");
    }
    prefix.join("bin")
}

/// One of `etcd`, `kustomize`, `kubectl`, `helm` and `yq`.
pub fn program(name: &str) -> PathBuf {
    let packages = ["etcd=3.4.16", "kustomize=5.8.1", "kubernetes-client=1.34.3", "kubernetes-helm=4.2", "go-yq"];
    tool("tools", &packages).join(name)
}

pub fn apiserver(release: Release) -> PathBuf {
    tool(&format!("kubernetes-{release}"), &["--no-deps", &release.server_package()]).join("kube-apiserver")
}

/// `tests/oracle`, built for the release. Go does little if the file is up to date.
pub fn oracle(release: Release) -> PathBuf {
    static BUILT: Mutex<BTreeSet<Release>> = Mutex::new(BTreeSet::new());
    let modules = release.oracle_modules().unwrap_or_else(|| panic!("there is no oracle for {release}"));
    let program = settings::lab_folder().join(format!("oracle-{modules}"));
    let mut built = BUILT.lock().expect("the oracle could be built");
    if built.insert(modules) {
        let _lock = lock("oracle.lock");
        let mut build = Command::new(settings::project_path("tests/oracle/build"));
        let output = build.arg(modules.to_string()).arg(&program).output().expect("the script can be run");
        assert!(output.status.success(), "cannot build the oracle: {}", String::from_utf8_lossy(&output.stderr));
    }
    program
}

/// `tests/controllers`, built.
pub fn controllers() -> PathBuf {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let build = || {
        let (program, _lock) = (settings::lab_folder().join("controllers"), lock("oracle.lock"));
        let mut go = Command::new("go");
        go.args(["build", "-buildvcs=false", "-gcflags=all=-dwarf=false -N -l", "-o"]).arg(&program);
        let output = go.current_dir(settings::project_path("tests/controllers")).output().expect("Go can be run");
        assert!(output.status.success(), "cannot build tests/controllers: {}", String::from_utf8_lossy(&output.stderr));
        program
    };
    BUILT.get_or_init(build).clone()
}

/// Keeps other runs of the tests from installing the same thing, until the file is dropped.
fn lock(name: &str) -> File {
    let lab = settings::lab_folder();
    fs::create_dir_all(&lab).unwrap_or_else(|error| panic!("{}: {error}", lab.display()));
    let lock = File::create(lab.join(name)).expect("the lab folder is writable");
    lock.lock().expect("the lab folder can be locked");
    lock
}
