//! What is different on a terminal.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::support::*;

/// What the command writes to a terminal that is its standard input and standard error, and its standard output.
fn on_terminal(folder: &Folder, flags: &str, environment: &[(&str, &str)]) -> (String, String) {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut command = Command::new(CRDFIX);
    command
        .args(flags.split_whitespace())
        .current_dir(folder.path(""))
        .env_clear()
        .env("TERM", "xterm")
        .envs(environment.iter().copied());
    let output = command
        .stdin(terminal.slave.try_clone().unwrap())
        .stderr(terminal.slave.try_clone().unwrap())
        .stdout(Stdio::piped())
        .output()
        .unwrap();
    // A mark, since other tests' children may hold the terminal open for a moment.
    nix::unistd::write(&terminal.slave, b"\0").unwrap();
    let shown = std::io::BufReader::new(File::from(terminal.master))
        .bytes()
        .map(Result::unwrap)
        .take_while(|&byte| byte != 0)
        .collect();
    (String::from_utf8(shown).unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn with_nothing_to_read_it_prints_help() {
    assert!(on_terminal(&Folder::with(&[]), "", &[]).1.contains("Usage: crdfix"));
}

#[test]
fn colour_needs_a_terminal_that_wants_it() {
    let folder = Folder::with(&[("a.yaml", KITE)]);
    assert!(on_terminal(&folder, "a.yaml", &[]).0.contains("\u{1b}["));
    assert!(on_terminal(&folder, "a.yaml", &[("NO_COLOR", "1")]).0.starts_with("warning[list-map-keys]"));
    assert!(!folder.crdfix("a.yaml").stderr.contains('\u{1b}'));
}

#[test]
fn several_files_show_progress() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", KITE)]);
    assert!(on_terminal(&folder, "--diff .", &[]).0.contains("/2"));
}

#[test]
fn validation_shows_progress_only_on_a_terminal() {
    let folder = Folder::with(&[("a.yaml", KITE)]);
    assert!(on_terminal(&folder, "validate .", &[]).0.contains("validating"));
    assert!(!folder.crdfix("validate .").stderr.contains("validating"));
}
