//! The code blocks of the documentation. Those marked `sh` are run; `shell` marks commands that are untried.

use std::collections::BTreeSet;
use std::fs;

use crdfix_real::settings;

const PAGE: &str = "docs/hosts.md";

/// A heading of the manual with commands under it. The lint for dead code finds one that no test runs.
#[derive(Clone, Copy)]
pub enum Section {
    Kustomize,
    KubectlKustomize,
    Helm3,
    Helm4,
    CrdsFolder,
    PreCommit,
    Ci,
    Image,
    Kubecfg,
}

/// In the order of `Section`.
const HEADINGS: [&str; 9] = [
    "kustomize",
    "kubectl kustomize",
    "Helm 3",
    "Helm 4",
    "The `crds/` folder",
    "pre-commit",
    "CI",
    "The image",
    "kubecfg",
];

struct Block {
    heading: String,
    language: String,
    code: String,
}

impl Section {
    pub fn blocks(self, language: &str) -> Vec<String> {
        let heading = HEADINGS[self as usize];
        let own = blocks(PAGE).into_iter().filter(|block| block.heading == heading && block.language == language);
        let codes: Vec<_> = own.map(|block| block.code).collect();
        assert!(!codes.is_empty(), "{PAGE} has no {language} block under {heading:?}");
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

#[test]
fn every_command_of_the_manual_belongs_to_a_tested_section() {
    let with_commands = blocks(PAGE).into_iter().filter(|block| block.language == "sh").map(|block| block.heading);
    assert_eq!(BTreeSet::from_iter(with_commands), BTreeSet::from(HEADINGS.map(str::to_owned)));
}
