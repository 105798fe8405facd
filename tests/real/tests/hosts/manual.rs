//! The code blocks of the documentation. Those marked `sh` are run; `shell` marks commands that no test runs.

use std::collections::BTreeSet;
use std::fs;

use crdfix_real::settings;

/// A heading of the manual with commands under it. The lint for dead code finds one that no test runs.
#[derive(Clone, Copy)]
pub enum Section {
    Archive,
    Wheel,
    KubectlPlugin,
    HelmPlugin,
    FromSource,
    BuildingArchives,
    BuildingWheel,
    Upgrade,
    Ci,
    Kustomize,
    KubectlKustomize,
    Helm3,
    Helm4,
    CrdsFolder,
    PreCommit,
    Image,
    Kubecfg,
    Action,
}

/// The page and the heading, in the order of `Section`.
const PLACES: [(&str, &str); 18] = [
    ("docs/install.md", "An archive"),
    ("docs/install.md", "A wheel"),
    ("docs/install.md", "A kubectl plugin"),
    ("docs/install.md", "A Helm plugin"),
    ("docs/install.md", "From source"),
    ("docs/releasing.md", "Building the archives"),
    ("docs/releasing.md", "Building a wheel"),
    ("docs/upgrades.md", "Upgrading safely"),
    ("docs/gate.md", "Gating pull requests"),
    ("docs/hosts.md", "kustomize"),
    ("docs/hosts.md", "kubectl kustomize"),
    ("docs/hosts.md", "Helm 3"),
    ("docs/hosts.md", "Helm 4"),
    ("docs/hosts.md", "The `crds/` folder"),
    ("docs/hosts.md", "pre-commit"),
    ("docs/hosts.md", "The image"),
    ("docs/hosts.md", "kubecfg"),
    ("docs/gate.md", "GitHub Actions"),
];

struct Block {
    heading: String,
    language: String,
    code: String,
}

impl Section {
    pub fn blocks(self, language: &str) -> Vec<String> {
        let (page, heading) = PLACES[self as usize];
        let own = blocks(page).into_iter().filter(|block| block.heading == heading && block.language == language);
        let codes: Vec<_> = own.map(|block| block.code).collect();
        assert!(!codes.is_empty(), "{page} has no {language} block under {heading:?}");
        codes
    }

    pub fn script(self) -> String {
        self.blocks("sh").concat()
    }
}

/// All the commands of a page.
pub fn script_of(page: &str) -> String {
    let script: String = blocks(page).into_iter().filter(|block| block.language == "sh").map(|b| b.code).collect();
    assert!(!script.is_empty(), "{page} has no commands");
    script
}

fn blocks(page: &str) -> Vec<Block> {
    let text = fs::read_to_string(settings::project_path(page)).unwrap_or_else(|error| panic!("{page}: {error}"));
    let (mut lines, mut heading, mut blocks) = (text.lines(), "", Vec::new());
    while let Some(line) = lines.next() {
        if line.starts_with('#') {
            heading = line.trim_start_matches(['#', ' ']);
        } else if let Some(language) = line.strip_prefix("```") {
            let code = lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect();
            blocks.push(Block { heading: heading.to_owned(), language: language.to_owned(), code });
        }
    }
    blocks
}

/// The page and the heading of each block of that language in `docs/`.
fn places_of(language: &str) -> BTreeSet<(String, String)> {
    let files = fs::read_dir(settings::project_path("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let pages = files.map(|file| format!("docs/{}", file.to_string_lossy())).filter(|page| page.ends_with(".md"));
    let places = |page: String| {
        let own = blocks(&page).into_iter().filter(|block| block.language == language);
        own.map(move |block| (page.clone(), block.heading))
    };
    pages.flat_map(places).collect()
}

#[test]
fn every_command_of_the_manual_belongs_to_a_tested_section() {
    let tested = BTreeSet::from(PLACES.map(|(page, heading)| (page.to_owned(), heading.to_owned())));
    assert_eq!(Vec::from_iter(places_of("sh").difference(&tested)), Vec::<&(String, String)>::new());
}

#[test]
fn every_other_command_is_listed_as_such() {
    let page = fs::read_to_string(settings::project_path("docs/install.md")).unwrap();
    let (_, table) = page.split_once("## What no test runs").unwrap();
    let untried = places_of("shell");
    assert!(!untried.is_empty());
    for (page, heading) in untried {
        let (file, anchor) = (page.trim_start_matches("docs/"), heading.to_lowercase().replace(' ', "-"));
        let is_listed = table.contains(&format!("({file})")) || table.contains(&format!("({file}#{anchor})"));
        assert!(is_listed, "the table lacks {file}#{anchor}");
    }
}
