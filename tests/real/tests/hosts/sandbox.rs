//! A temporary folder and a shell in it, with the programs under test and nothing of the user's configuration.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crdfix_real::server::Server;
use crdfix_real::{settings, tools};

pub struct Sandbox {
    /// Holds `work`, where commands run, beside `bin` and `home`.
    root: tempfile::TempDir,
    variables: BTreeMap<OsString, OsString>,
}

/// What the user sees of a script.
pub struct Seen {
    script: String,
    pub exit: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// Starts with copies of `examples`, `function.yaml` and `helm-plugin`, and with an empty kubeconfig.
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("crdfix-host-").tempdir().expect("a temporary folder");
        let mut sandbox = Self { root, variables: BTreeMap::new() };
        let [bin, home, work] = ["bin", "home", "work"].map(|name| sandbox.root.path().join(name));
        for folder in [&bin, &home, &work] {
            fs::create_dir(folder).expect("a temporary folder");
        }
        let inherited = env::var_os("PATH").expect("PATH is set");
        sandbox.set("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&inherited))).expect("a PATH"));
        sandbox.set("HOME", &home);
        sandbox.set("KUBERC", "off");
        fs::write(home.join("kubeconfig"), "").expect("a temporary file");
        sandbox.set("KUBECONFIG", home.join("kubeconfig"));
        for kind in ["CACHE", "CONFIG", "DATA"] {
            sandbox.set(&format!("HELM_{kind}_HOME"), home.join("helm").join(kind));
        }
        for role in ["AUTHOR", "COMMITTER"] {
            sandbox.set(&format!("GIT_{role}_NAME"), "test");
            sandbox.set(&format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        sandbox.set("PROJECT", settings::project_path(""));
        sandbox.provide("crdfix", &settings::binary());
        for name in ["kubectl", "kustomize", "yq"] {
            sandbox.provide(name, &tools::program(name));
        }
        sandbox.output(r#"cp -R "${PROJECT:?}"/{examples,function.yaml,helm-plugin} ."#);
        sandbox
    }

    pub fn set(&mut self, name: &str, value: impl Into<OsString>) {
        self.variables.insert(name.into(), value.into());
    }

    /// Passes on the user's environment, for a package manager that needs its mirrors, certificates and cache.
    pub fn inherit_environment(&mut self) {
        // Inside a git hook, such variables would aim git at the user's repository.
        for (name, value) in env::vars_os().filter(|(name, _)| !name.to_string_lossy().starts_with("GIT_")) {
            if name == "HOME" || !self.variables.contains_key(&name) {
                self.variables.insert(name, value);
            }
        }
    }

    /// Aims kubectl and Helm at the server.
    pub fn connect(&mut self, server: &Server) {
        self.set("KUBECONFIG", server.kubeconfig());
    }

    /// Puts a program first in PATH, in place of any other of that name.
    pub fn provide(&self, name: &str, program: &Path) {
        let link = self.root.path().join("bin").join(name);
        if link.is_symlink() {
            fs::remove_file(&link).expect("a link of our own");
        }
        symlink(program, link).expect("a temporary link");
    }

    /// Puts a folder first in PATH.
    pub fn put_in_path(&mut self, folder: &Path) {
        let others = env::split_paths(&self.variables[OsStr::new("PATH")]);
        let path = env::join_paths([folder.to_owned()].into_iter().chain(others)).expect("a PATH");
        self.set("PATH", path);
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.root.path().join("work").join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap_or_else(|error| panic!("{file}: {error}"))
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().expect("a file in the sandbox")).expect("a temporary folder");
        fs::write(path, text).expect("a temporary file");
    }

    pub fn run(&self, script: &str) -> Seen {
        self.run_in(".", script)
    }

    pub fn run_in(&self, folder: &str, script: &str) -> Seen {
        let mut shell = Command::new("bash");
        shell.args(["-euo", "pipefail", "-c", script]).current_dir(self.path(folder)).stdin(Stdio::null());
        let output = shell.env_clear().envs(&self.variables).output().expect("bash can be run");
        let root = self.root.path().to_string_lossy();
        let text = |bytes| String::from_utf8_lossy(bytes).replace(&*root, "SANDBOX");
        let script = script.trim_end().to_owned();
        Seen { script, exit: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// The standard output of a script that must succeed.
    #[track_caller]
    pub fn output(&self, script: &str) -> String {
        self.run(script).succeeds().stdout
    }
}

impl Seen {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.exit, Some(0), "{}", self.transcript());
        self
    }

    #[track_caller]
    pub fn fails_with(self, fragment: &str) -> Self {
        assert_ne!(self.exit, Some(0), "{}", self.transcript());
        self.shows(fragment)
    }

    #[track_caller]
    pub fn shows(self, fragment: &str) -> Self {
        let is_shown = self.stdout.contains(fragment) || self.stderr.contains(fragment);
        assert!(is_shown, "{fragment:?} is not in\n{}", self.transcript());
        self
    }

    /// Compares all of it with `snapshots/NAME.txt`.
    #[track_caller]
    pub fn matches(&self, name: &str) {
        let path = settings::project_path(&format!("tests/real/tests/hosts/snapshots/{name}.txt"));
        let seen = self.transcript();
        if env::var_os("CRDFIX_BLESS").is_some_and(|value| value == "1") {
            fs::write(&path, &seen).expect("the snapshot is writable");
        }
        let stored = fs::read_to_string(&path).unwrap_or_default();
        let line = 1 + seen.lines().zip(stored.lines()).take_while(|(seen, stored)| seen == stored).count();
        assert!(seen == stored, "{}:{line} differs from this; CRDFIX_BLESS=1 stores it:\n{seen}", path.display());
    }

    fn transcript(&self) -> String {
        let exit = self.exit.map_or("by a signal".to_owned(), |code| code.to_string());
        format!("{}\n==== stdout\n{}==== stderr\n{}==== exit {exit}\n", self.script, self.stdout, self.stderr)
    }
}
