//! `tests/rules/RULE/CASE.yaml` pins what a rule says and does. Each line `# crdfix FLAGS` in it is run, and
//! `CASE.snap` holds the exit codes, the messages and the diffs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::support::{crdfix, files_in, project, transcript};

fn name(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    files_in(folder).into_iter().filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

#[test]
fn each_rule_has_a_folder_of_fixtures() {
    let listed = crdfix("rules", "").exits(0).stdout;
    let rules: BTreeSet<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    let folders = files_in(&project("tests/rules"));
    assert_eq!(folders.iter().map(|folder| name(folder)).collect::<BTreeSet<_>>(), rules);
}

#[test]
fn each_fixture_gives_its_snapshot() {
    for folder in files_in(&project("tests/rules")) {
        let (rule, fixtures) = (name(&folder), with_extension(&folder, "yaml"));
        let mut has_repaired = false;
        for fixture in &fixtures {
            let text = std::fs::read_to_string(fixture).unwrap();
            let commands = text.lines().filter_map(|line| line.strip_prefix("# crdfix"));
            let commands = commands.filter(|flags| flags.is_empty() || flags.starts_with(" -"));
            let runs: Vec<_> = commands.map(|flags| transcript(flags.trim(), &text)).collect();
            assert!(!runs.is_empty(), "{} needs a line such as `# crdfix --target 1.34`", fixture.display());
            has_repaired |= runs.iter().any(|run| run.contains(&format!("[{rule}] (")) && run.contains("\n@@ "));
            insta::with_settings!({snapshot_path => &folder, prepend_module_to_snapshot => false, omit_expression => true}, {
                insta::assert_snapshot!(name(fixture), runs.join("\n"));
            });
        }
        assert!(has_repaired, "no fixture shows a repair by {rule}");
        for snapshot in with_extension(&folder, "snap") {
            assert!(snapshot.with_extension("yaml").exists(), "{} has no fixture", snapshot.display());
        }
    }
}
