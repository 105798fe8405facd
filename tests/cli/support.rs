use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

pub const CRDFIX: &str = env!("CARGO_BIN_EXE_crdfix");

/// A v1 CRD that 1.18 and later refuse for its list-map key.
pub const KITE: &str = "\
# A kite.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  names:
    kind: Kite
    plural: kites
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          lines:
            description: |
              Où tenir.
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys:
            - side
            items:
              type: object
              properties:
                side:
                  type: string # left or right
                length:
                  type: integer
                  maximum: 120
";

pub fn repaired_kite() -> String {
    KITE.to_owned() + "              required:\n              - side\n"
}

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, fragment: &str) -> Run {
        assert!(self.stderr.contains(fragment), "{fragment:?} is not in:\n{}", self.stderr);
        self
    }

    /// An error with no output.
    #[track_caller]
    pub fn fails(self, code: i32, fragment: &str) {
        assert_eq!(self.exits(code).says(fragment).stdout, "");
    }
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let command =
        command.env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may stop before it has read everything.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn crdfix(flags: &str, input: impl AsRef<[u8]>) -> Run {
    feed(Command::new(CRDFIX).args(flags.split_whitespace()).current_dir(project("")), input)
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What a folder holds, in name order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// A run for a snapshot: its exit code, every message unfolded, and the diff.
pub fn transcript(flags: &str, input: &str) -> String {
    let folder = Folder::with(&[("in.yaml", input)]);
    let flags_from_here = flags.replace(" tests/", &format!(" {}", project("tests/").display()));
    let run = folder.crdfix(&format!("{flags_from_here} --diff --quiet --report report.json in.yaml"));
    let mut lines = vec![format!("$ crdfix {flags}").trim_end().to_owned(), format!("exit {}", run.code.unwrap())];
    for result in serde_json::from_str::<Vec<Value>>(&folder.read("report.json")).unwrap() {
        let text = |pointer| result.pointer(pointer).and_then(Value::as_str).unwrap_or_default();
        let effect = result["tags"]["effect"].as_str().map(|effect| format!(" ({effect})")).unwrap_or_default();
        lines.push(format!("{}[{}]{effect} at {}", text("/severity"), text("/tags/rule"), text("/field/path")));
        lines.push(format!("  {}", text("/message")));
    }
    // The first two lines of the diff name the file.
    lines.extend(run.stdout.lines().skip(2).map(str::to_owned));
    lines.join("\n") + "\n"
}

pub fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn yaml(text: &str) -> Value {
    serde_yaml::from_str(text).unwrap()
}

/// A CRD whose `spec` has this schema.
pub fn crd_with(api: &str, schema: Value) -> Value {
    let root = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": schema}}});
    let mut crd = json!({
        "apiVersion": format!("apiextensions.k8s.io/{api}"),
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "kites.example.com"},
        "spec": {"group": "example.com", "names": {"kind": "Kite", "plural": "kites"}, "scope": "Namespaced"},
    });
    match api {
        "v1" => crd["spec"]["versions"] = json!([{"name": "v1", "served": true, "storage": true, "schema": root}]),
        _ => (crd["spec"]["version"], crd["spec"]["validation"]) = (json!("v1"), root),
    }
    crd
}

/// A v1beta1 CRD with the properties of its storage version, and of a second one.
pub fn two_versions(stored: Value, other: Value) -> String {
    let version = |name: &str, properties: Value| {
        let schema = json!({"type": "object", "properties": properties});
        json!({"name": name, "served": true, "storage": name == "v1", "schema": {"openAPIV3Schema": schema}})
    };
    let mut crd = crd_with("v1beta1", json!({}));
    crd["spec"].as_object_mut().unwrap().remove("validation");
    crd["spec"]["versions"] = json!([version("v1", stored), version("v2", other)]);
    crd.to_string()
}

pub fn resource_list(items: &[&str], rest: &str) -> String {
    let item = |item: &&str| {
        let lines = item.lines().filter(|line| !line.starts_with('#')).enumerate();
        lines.map(|(index, line)| format!("{} {line}\n", if index == 0 { '-' } else { ' ' })).collect::<String>()
    };
    format!(
        "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems:\n{}{rest}",
        items.iter().map(item).collect::<String>()
    )
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for (name, text) in files {
            std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            std::fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a script in which `$0` is the command.
    pub fn shell(&self, script: &str) -> Run {
        feed(Command::new("sh").args(["-c", script, CRDFIX]).current_dir(self.path("")), "")
    }

    pub fn crdfix(&self, flags: &str) -> Run {
        feed(Command::new(CRDFIX).args(flags.split_whitespace()).current_dir(self.path("")), "")
    }
}
