//! Measures crdfix beside its peers: `cargo bench -- FOLDER [SECTION...]`. docs/figures.md says what that needs.
//!
//! Every figure is the median of several runs, and only ratios within one run mean anything.

mod compare;
mod crds;
mod files;
mod measure;
mod repair;
mod validate;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crds::Corpus;

const SECTIONS: [&str; 8] = ["small", "large", "kustomize", "startup", "matrix", "validate", "routes", "compare"];

fn main() -> Result<()> {
    let usage = || format!("usage: cargo bench -- FOLDER [{}]...", SECTIONS.join("|"));
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let folder = PathBuf::from(arguments.next().with_context(usage)?);
    let chosen: Vec<_> = arguments.collect();
    ensure!(chosen.iter().all(|name| SECTIONS.contains(&name.as_str())), usage());
    let is_chosen = |section: &str| chosen.is_empty() || chosen.iter().any(|name| name == section);

    let [more, upgrades] =
        ["CRDFIX_MORE_CRDS", "CRDFIX_UPGRADES"].map(|name| std::env::var_os(name).map(PathBuf::from));
    let corpus = Corpus::read(&Vec::from_iter([folder.as_path()].into_iter().chain(more.as_deref())))?;
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    if is_chosen("small") || is_chosen("large") {
        repair::throughput(&corpus, scratch, is_chosen("large"))?;
    }
    if is_chosen("kustomize") {
        repair::under_kustomize(&corpus, scratch)?;
    }
    if is_chosen("startup") {
        repair::startup(scratch)?;
    }
    if is_chosen("matrix") {
        repair::matrix(&corpus, scratch)?;
    }
    if is_chosen("validate") || is_chosen("large") {
        match more {
            Some(more) => validate::resources(&more, scratch, is_chosen("large"))?,
            None => println!("\nLeft out: validate, which needs CRDFIX_MORE_CRDS."),
        }
    }
    if is_chosen("routes") {
        validate::routes(&folder, scratch)?;
    }
    if is_chosen("compare") {
        match upgrades {
            Some(upgrades) => compare::upgrades(&upgrades, scratch)?,
            None => println!("\nLeft out: compare, which needs CRDFIX_UPGRADES."),
        }
    }
    Ok(())
}
