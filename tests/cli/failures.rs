//! A failure leaves each file wholly old or wholly new.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::support::*;

fn large() -> String {
    format!("{KITE}{}", "# padding\n".repeat(20_000))
}

fn in_shell(folder: &Folder, script: &str) -> Run {
    feed(Command::new("sh").args(["-c", script, CRDFIX]).current_dir(folder.path("")), "")
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("a.yaml", &large())]);
    let mut child = Command::new(CRDFIX)
        .arg("--quiet")
        .arg(folder.path("a.yaml"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_full_output_device_is_an_error() {
    in_shell(&Folder::with(&[("a.yaml", KITE)]), "exec \"$0\" a.yaml > /dev/full")
        .fails(2, "cannot write to standard output");
}

#[test]
fn a_write_that_fails_half_way_changes_no_file() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", &large())]);
    in_shell(&folder, "trap '' XFSZ; ulimit -f 100; exec \"$0\" --in-place .").fails(2, "cannot write ./b.yaml");
    assert_eq!((folder.read("a.yaml"), folder.read("b.yaml")), (KITE.to_owned(), large()));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    let folder = Folder::with(&[("a.yaml", &large())]);
    assert_eq!(in_shell(&folder, "ulimit -c 0; ulimit -f 100; exec \"$0\" --in-place a.yaml").code, None);
    assert_eq!(folder.read("a.yaml"), large());
}

#[test]
fn an_unwritable_folder_is_an_error_that_changes_nothing() {
    let folder = Folder::with(&[("locked/a.yaml", KITE)]);
    let set_mode = |name, mode| std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
    // Root may write anywhere, so the command then runs as nobody, from a place that nobody can reach.
    in_shell(&folder, "cp \"$0\" crdfix").exits(0);
    [("", 0o755), ("crdfix", 0o755), ("locked/a.yaml", 0o666), ("locked", 0o555)]
        .into_iter()
        .for_each(|(name, mode)| set_mode(name, mode));
    let mut command = Command::new(folder.path("crdfix"));
    if nix::unistd::geteuid().is_root() {
        command.uid(65534);
    }
    let run = feed(command.arg("--in-place").arg(folder.path("locked")), "");
    set_mode("locked", 0o755);
    run.fails(2, "Permission denied");
    assert_eq!(folder.read("locked/a.yaml"), KITE);
}

#[test]
fn one_bad_crd_keeps_every_file_as_it_is() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", &KITE.replace("group: example.com", "group: example"))]);
    folder.crdfix("--in-place .").fails(1, "nothing was changed");
    folder.crdfix(".").fails(1, "b.yaml");
    assert_eq!(folder.read("a.yaml"), KITE);
}

#[test]
fn a_report_replaces_an_older_report_but_no_manifest() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", KITE)]);
    folder.crdfix("--check --report a.yaml b.yaml").fails(2, "would replace the manifest a.yaml");
    assert_eq!(folder.read("a.yaml"), KITE);
    for _ in 0..2 {
        folder.crdfix("--report report.json a.yaml").exits(0);
    }
    assert!(folder.read("report.json").contains("list-map-keys"));
}
