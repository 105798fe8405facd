//! Finds the files of a folder that may be manifests.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::sources::Source;

pub fn has_manifest_name(path: &Path) -> bool {
    ["yaml", "yml", "json"].iter().any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)))
}

/// Walks in name order, with ignore files respected. `named` holds the real path of each folder of the run.
pub fn walk(folder: &Path, named: &[PathBuf], sources: &mut Vec<Source>) -> Result<()> {
    // Only when it requires a repository does the walk stop at its root, above which git reads no `.gitignore`.
    let is_in_repository = folder.canonicalize()?.ancestors().any(|above| above.join(".git").exists());
    let mut walk = ignore::WalkBuilder::new(folder);
    for entry in walk.require_git(is_in_repository).git_global(false).sort_by_file_name(Ord::cmp).build() {
        let entry = entry?;
        let is_link = entry.depth() > 0 && entry.path_is_symlink();
        let path = entry.into_path();
        let is_walked = || path.canonicalize().is_ok_and(|real| named.iter().any(|named| real.starts_with(named)));
        if is_link && path.is_dir() {
            // It may lead anywhere, and --in-place would write there.
            let reason = "this is a symlink to a folder; name it to have it read";
            sources.extend((!is_walked()).then_some(Source::Skipped(path, reason)));
        } else if has_manifest_name(&path) {
            match path.metadata() {
                Ok(metadata) if !metadata.is_file() => {}
                Err(error) if is_link && error.kind() == std::io::ErrorKind::NotFound => {
                    sources.push(Source::Skipped(path, "this symlink leads nowhere"));
                }
                _ => sources.push(Source::Found(path)),
            }
        }
    }
    Ok(())
}
