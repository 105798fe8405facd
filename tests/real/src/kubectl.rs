//! kubectl, also as the reader of YAML: no library reads scalars as Kubernetes does.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::tools;

const SEPARATOR: &str = r#"{"apiVersion": "test/v1", "kind": "EndOfText", "metadata": {"name": "end"}}"#;

/// kubectl with this configuration and none of the user's. It keeps its cache beside the file.
pub fn command(kubeconfig: &Path) -> Command {
    let mut command = Command::new(tools::program("kubectl"));
    command.env("KUBERC", "off").arg("--kubeconfig").arg(kubeconfig);
    command.arg("--cache-dir").arg(kubeconfig.with_file_name("kubectl-cache"));
    command
}

/// Standard output, or standard error if the command fails.
pub fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}

/// The objects of a YAML or JSON text, with Lists taken apart.
pub fn read(text: &str) -> Result<Vec<Value>, String> {
    read_together(&[text]).map(|mut texts| texts.remove(0))
}

/// As `read` on each text, but with few runs of kubectl.
pub fn read_each(texts: &[&str]) -> Vec<Result<Vec<Value>, String>> {
    if texts.len() <= 1 {
        return texts.iter().map(|text| read(text)).collect();
    }
    read_together(texts).map(|all| all.into_iter().map(Ok).collect()).unwrap_or_else(|_| {
        let (first, second) = texts.split_at(texts.len() / 2);
        [read_each(first), read_each(second)].concat()
    })
}

fn read_together(texts: &[&str]) -> Result<Vec<Vec<Value>>, String> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).expect("a temporary file");
        path
    };
    let mut kubectl = command(&write("kubeconfig", ""));
    kubectl.args(["patch", "--local", "--type=merge", "--patch={}", "--output=json"]);
    let separator = write("separator.json", SEPARATOR);
    for (index, text) in texts.iter().enumerate() {
        kubectl.arg("-f").arg(write(&format!("{index}.yaml"), text)).arg("-f").arg(&separator);
    }
    let mut objects = vec![Vec::new()];
    for object in serde_json::Deserializer::from_str(&output(&mut kubectl)?).into_iter::<Value>() {
        let object = object.map_err(|error| error.to_string())?;
        match objects.last_mut() {
            Some(current) if object["kind"] != "EndOfText" => current.push(object),
            _ => objects.push(Vec::new()),
        }
    }
    objects.pop();
    assert_eq!(objects.len(), texts.len(), "kubectl printed a separator after each text");
    Ok(objects)
}
