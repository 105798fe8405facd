//! The commands in the manual work, and print what it shows. Those that need other programs are run by `tests/real`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

fn pages() -> Vec<PathBuf> {
    let paths_in = |folder| std::fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
    let manual = paths_in("docs").filter(|path| path.extension() == Some("md".as_ref()));
    manual.chain(paths_in("examples").map(|folder| folder.join("README.md"))).chain([project("README.md")]).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn shell(command: &str) -> Run {
    let path = format!("{}:{}", Path::new(CRDFIX).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let command = command.replace("cargo run --release --", "crdfix");
    feed(
        Command::new("sh").args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", path).current_dir(project("")),
        "",
    )
}

#[test]
fn each_session_prints_what_the_page_shows() {
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        let (sessions, mut updated) = (blocks(&page, "console"), page.clone());
        assert!(!sessions.is_empty() || path != project("README.md"));
        for session in sessions {
            let (command, shown) = session.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
            let printed = shell(command).stdout;
            if std::env::var_os("UPDATE_DOCS").is_some() {
                updated = updated.replace(&format!("{session}```"), &format!("$ {command}\n{printed}```"));
                std::fs::write(&path, &updated).unwrap();
            } else {
                assert_eq!(printed, shown, "{command}; UPDATE_DOCS=1 writes this into the page");
            }
        }
    }
}

#[test]
fn the_first_command_of_the_readme_repairs_its_example() {
    let readme = std::fs::read_to_string(project("README.md")).unwrap();
    let command = blocks(&readme, "sh")[0].lines().find(|line| line.starts_with("cargo run")).unwrap();
    assert!(shell(command).exits(0).stdout.contains("crdfix: repaired 1 of 1 CRD"));
}

#[test]
fn each_cure_in_the_readme_is_a_valid_command() {
    let readme = std::fs::read_to_string(project("README.md")).unwrap();
    let cures: Vec<_> = readme
        .lines()
        .filter_map(|row| row.strip_suffix("` |")?.rsplit_once("| `crdfix "))
        .map(|(_, flags)| flags)
        .collect();
    assert!(cures.len() >= 8);
    for flags in cures {
        let is_update = flags.contains("--installed");
        let file = if is_update { "crd.yaml" } else { "../pipeline/crd.yaml" };
        let printed = shell(&format!("cd examples/upgrade; crdfix {flags} {file}")).exits(0).stdout;
        assert_eq!(printed.contains("name: v1alpha1\n      served: false"), is_update, "{flags}");
    }
}

#[test]
fn each_link_within_the_project_leads_somewhere() {
    let anchor_of = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|character: char| !character.is_alphanumeric() && character != '-', "")
    };
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
            };
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{}: {link}", page.display());
        }
    }
}

#[test]
fn each_configuration_in_the_manual_is_valid() {
    let page = std::fs::read_to_string(project("docs/configuration.md")).unwrap();
    let configurations = blocks(&page, "yaml");
    assert!(!configurations.is_empty());
    for configuration in configurations {
        Folder::with(&[("config.yaml", configuration), ("kite.yaml", KITE)])
            .crdfix("--config config.yaml kite.yaml")
            .exits(0);
    }
}

#[test]
fn the_helm_plugins_have_the_version_of_the_command() {
    for file in ["helm-plugin/plugin.yaml", "release/helm-plugin.yaml"] {
        let manifest = std::fs::read_to_string(project(file)).unwrap();
        assert!(manifest.contains(concat!("\nversion: ", env!("CARGO_PKG_VERSION"), "\n")), "{file}");
    }
}
