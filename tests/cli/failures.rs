//! A failure leaves each file wholly old or wholly new.

use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, geteuid};

use crate::support::*;

fn large() -> String {
    format!("{KITE}{}", "# padding\n".repeat(20_000))
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    std::fs::set_permissions(folder.path(name), PermissionsExt::from_mode(mode)).unwrap();
}

const NOBODY: u32 = 65534;

/// Root may do anything, so the command then runs as nobody, from a place that nobody can reach.
fn unprivileged(folder: &Folder, flags: &str) -> Run {
    folder.shell("cp \"$0\" crdfix && chmod 755 . crdfix").exits(0);
    let mut command = Command::new(folder.path("crdfix"));
    if geteuid().is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    feed(command.args(flags.split_whitespace()).current_dir(folder.path("")), "")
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
    Folder::with(&[("a.yaml", KITE)])
        .shell("exec \"$0\" a.yaml > /dev/full")
        .fails(2, "cannot write to standard output");
}

#[test]
fn a_write_that_fails_half_way_changes_no_file() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", &large())]);
    folder.shell("trap '' XFSZ; ulimit -f 100; exec \"$0\" --in-place .").fails(2, "cannot write ./b.yaml");
    assert_eq!((folder.read("a.yaml"), folder.read("b.yaml")), (KITE.to_owned(), large()));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    let folder = Folder::with(&[("a.yaml", &large())]);
    assert_eq!(folder.shell("ulimit -c 0; ulimit -f 100; exec \"$0\" --in-place a.yaml").code, None);
    assert_eq!(folder.read("a.yaml"), large());
}

#[test]
fn an_unwritable_folder_is_an_error_that_changes_nothing() {
    let folder = Folder::with(&[("locked/a.yaml", KITE)]);
    set_mode(&folder, "locked/a.yaml", 0o666);
    set_mode(&folder, "locked", 0o555);
    let run = unprivileged(&folder, "--in-place locked");
    set_mode(&folder, "locked", 0o755);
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
fn a_file_of_a_folder_that_may_not_be_read_is_an_error() {
    let folder = Folder::with(&[("crds/a.yaml", KITE)]);
    set_mode(&folder, "crds/a.yaml", 0o000);
    unprivileged(&folder, "--quiet --check crds").fails(2, "Permission denied");
}

#[test]
fn each_read_only_file_is_named_and_no_file_is_changed() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", KITE), ("c.yaml", KITE), ("d.yaml", &repaired_kite())]);
    ["b.yaml", "c.yaml", "d.yaml"].into_iter().for_each(|name| set_mode(&folder, name, 0o444));
    let run = folder.crdfix("--target 1.29 --in-place .").says("cannot write ./b.yaml: it is read-only");
    run.says("./c.yaml: it is read-only").fails(2, "2 errors, so nothing was changed");
    assert_eq!((folder.read("a.yaml"), files_in(&folder.path("")).len()), (KITE.to_owned(), 4));
}

#[test]
fn an_edit_that_is_saved_during_the_run_is_kept() {
    let folder = Folder::with(&[("a.yaml", KITE), ("b.yaml", KITE)]);
    // One thread reads the files in order, and so opens the pipe after them.
    let script = "mkfifo pipe; RAYON_NUM_THREADS=1 \"$0\" --in-place a.yaml b.yaml pipe &
        exec 3> pipe; echo '# Saved.' >> b.yaml; exec 3>&-; wait $!";
    folder.shell(script).fails(2, "b.yaml was changed while crdfix ran");
    assert_eq!([folder.read("a.yaml"), folder.read("b.yaml")], [KITE.to_owned(), format!("{KITE}# Saved.\n")]);
    assert_eq!(files_in(&folder.path("")).len(), 3);
}

#[test]
fn an_interruption_leaves_no_temporary_file() {
    let names: Vec<_> = (0..500).map(|index| format!("{index}.yaml")).collect();
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let folder = Folder::with(&Vec::from_iter(names.iter().map(|name| (name.as_str(), KITE))));
        let count = || folder.path("").read_dir().unwrap().count();
        // The run cannot end before this test reads its messages, which are more than a pipe holds.
        let mut command = Command::new(CRDFIX);
        let mut child = command.args(["--in-place", "-v"]).arg(folder.path("")).stderr(Stdio::piped()).spawn().unwrap();
        while count() == names.len() && folder.read(&names[0]) == KITE && child.try_wait().unwrap().is_none() {}
        kill(Pid::from_raw(child.id() as i32), signal).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(signal as i32));
        assert_eq!(count(), names.len());
        assert!(names.iter().all(|name| folder.read(name) == folder.read(&names[0])));
    }
}

#[test]
fn a_split_hard_link_draws_a_warning() {
    let folder = Folder::with(&[("a.yaml", KITE)]);
    std::fs::hard_link(folder.path("a.yaml"), folder.path("twin")).unwrap();
    folder.crdfix("--target 1.29 --in-place a.yaml").exits(0).says("other hard links, which keep the old text");
    assert_eq!([folder.read("a.yaml"), folder.read("twin")], [repaired_kite(), KITE.to_owned()]);
}

/// Only root can set up a file that is another's; for anyone else, both are kept.
#[test]
fn the_owner_and_the_group_are_kept_or_draw_warnings() {
    let folder = Folder::with(&[("open/a.yaml", KITE)]);
    set_mode(&folder, "open", 0o777);
    set_mode(&folder, "open/a.yaml", 0o666);
    let said = unprivileged(&folder, "--in-place open").exits(0).stderr;
    for loss in ["cannot give it the old owner", "the new file has the group"] {
        assert_eq!(said.contains(loss), geteuid().is_root(), "{said}");
    }
    let owners = || folder.path("open/a.yaml").metadata().map(|metadata| (metadata.uid(), metadata.gid())).unwrap();
    let before = owners();
    assert!(!folder.crdfix("--target 1.15 --in-place open").exits(0).says("repaired 1").stderr.contains("new file"));
    assert_eq!(owners(), before);
}
