//! Repairing and checking a folder.

use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::support::*;

const PATCH: &str =
    "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: kites.example.com\n";

fn repository() -> Folder {
    Folder::with(&[
        (".gitignore", "build/\n"),
        ("build/kite.yaml", KITE),
        ("chart/templates/crd.yaml", &format!("{{{{- if .Values.crds }}}}\n{KITE}{{{{- end }}}}\n")),
        ("chart/templates/service.yaml", "kind: Service\nmetadata:\n  name: {{ .Release.Name }}\n"),
        ("chart/values.yaml", "crds: true\n"),
        ("crds/done.yml", &repaired_kite()),
        ("crds/kite.yaml", KITE),
        ("crds/patch.yaml", PATCH),
        ("crds/replacements.yaml", "- select: {kind: CustomResourceDefinition}\n"),
        ("notes.txt", KITE),
        ("numbers.json", "[1, 2]"),
    ])
}

#[test]
fn in_place_changes_only_what_needs_repair() {
    let folder = repository();
    std::fs::set_permissions(folder.path("crds/kite.yaml"), PermissionsExt::from_mode(0o640)).unwrap();
    let inode = || folder.path("crds/done.yml").metadata().unwrap().ino();
    let before = inode();
    insta::assert_snapshot!(folder.crdfix("--target 1.29 --in-place .").exits(0).stderr);
    assert_eq!(folder.read("crds/kite.yaml"), repaired_kite());
    assert_eq!(folder.path("crds/kite.yaml").metadata().unwrap().mode() & 0o777, 0o640);
    assert_eq!(
        (inode(), folder.read("build/kite.yaml"), folder.read("notes.txt")),
        (before, KITE.to_owned(), KITE.to_owned())
    );
    folder.crdfix("--target 1.29 --check .").exits(0);
}

#[test]
fn in_place_follows_a_symlink_to_its_file() {
    let folder = Folder::with(&[("real/kite.yaml", KITE)]);
    symlink("real/kite.yaml", folder.path("link.yaml")).unwrap();
    folder.crdfix("--target 1.29 --in-place link.yaml real").exits(0).says("1 of 1 CRD");
    assert!(folder.path("link.yaml").is_symlink());
    assert_eq!(folder.read("real/kite.yaml"), repaired_kite());
}

#[test]
fn a_named_template_without_a_crd_is_an_error_unless_the_run_is_lenient() {
    repository().crdfix("--check chart/templates/service.yaml").fails(2, "render it first");
    repository().crdfix("--check --lenient chart/templates/service.yaml numbers.json crds/patch.yaml").exits(0);
    repository().crdfix("--check --lenient chart/templates/crd.yaml").exits(1).says("error[list-map-keys]");
}

#[test]
fn a_diff_changes_nothing() {
    let folder = repository();
    insta::assert_snapshot!(folder.crdfix("--target 1.18 --diff ./crds/kite.yaml").exits(0).stdout);
    assert_eq!(folder.read("crds/kite.yaml"), KITE);
}

#[test]
fn a_check_names_the_work_and_writes_sarif() {
    let folder = repository();
    let run = folder.crdfix("--target 1.29 --check --report out.sarif crds/kite.yaml crds/done.yml").exits(1);
    let results = &yaml(&folder.read("out.sarif"))["runs"][0]["results"];
    insta::assert_snapshot!(format!("{}{}{results:#}", run.stdout, run.stderr));
    assert_eq!(folder.read("crds/kite.yaml"), KITE);
}

#[test]
fn a_folder_prints_its_manifests_and_nothing_else() {
    assert_eq!(
        repository().crdfix("--target 1.29 .").exits(0).stdout,
        [repaired_kite(), repaired_kite()].join("---\n")
    );
}

#[test]
fn a_crd_in_another_encoding_is_an_error_even_in_a_folder() {
    let latin1 = |text: &str| text.chars().map(|character| character as u8).collect();
    let marked = |text: &str| utf16(&format!("\u{feff}{text}"));
    let unmarked = |text: &str| utf16(&text.replace('ù', "u"));
    let encodings: [fn(&str) -> Vec<u8>; 3] = [latin1, marked, unmarked];
    for encode in encodings {
        let folder = Folder::with(&[]);
        std::fs::write(folder.path("other.yaml"), encode("kind: Note\ntext: Où\n")).unwrap();
        folder.crdfix("--check .").exits(0).says("skipped");
        std::fs::write(folder.path("kite.yaml"), encode(KITE)).unwrap();
        for flags in ["--quiet --check .", "--quiet --lenient kite.yaml", "matrix ."] {
            folder.crdfix(flags).fails(2, "save it as UTF-8");
        }
    }
}

#[test]
fn a_gitignore_counts_only_inside_its_repository() {
    let folder = Folder::with(&[
        (".gitignore", "*.yaml\n"),
        ("project/.git/HEAD", ""),
        ("project/.gitignore", "built.yaml\n"),
        ("project/crds/built.yaml", KITE),
        ("project/crds/kite.yaml", KITE),
    ]);
    for path in ["project", "project/crds"] {
        folder.crdfix(&format!("--check {path}")).exits(1).says("1 of 1 CRD");
    }
}

#[test]
fn a_symlink_that_is_not_followed_draws_a_warning() {
    let folder = Folder::with(&[("shared/kite.yaml", KITE), ("crds/inner/done.yaml", &repaired_kite())]);
    for (target, link) in [("../shared", "linked"), ("inner", "again"), (".", "cycle"), ("gone", "dangling.yaml")] {
        symlink(target, folder.path("crds").join(link)).unwrap();
    }
    let run = folder.crdfix("--check crds").exits(0).says("symlink to a folder").says("crds/linked");
    run.says("leads nowhere").says("0 of 1 CRD, with 2 warnings");
    folder.crdfix("--check crds/linked").exits(1).says("1 of 1 CRD");
    assert!(!folder.crdfix("--check crds crds/linked").exits(1).stderr.contains("symlink to a folder"));
}
