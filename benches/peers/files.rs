//! Finds and joins the files of a folder.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

pub const SAMPLE_BYTES: usize = 10_000_000;

pub fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = ignore::WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build();
    let mut files = entries.map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "yaml"));
    Ok(files)
}

/// Makes one stream of the files of a folder that are wanted.
pub fn join(folder: &Path, is_wanted: impl Fn(&Path) -> bool, stream: &Path) -> Result<()> {
    let files = Vec::from_iter(yaml_files(folder)?.into_iter().filter(|file| is_wanted(file)));
    ensure!(!files.is_empty(), "{} has no file for {}", folder.display(), stream.display());
    let mut out = BufWriter::new(File::create(stream)?);
    for file in files {
        writeln!(out, "---\n{}", std::fs::read_to_string(file)?.trim_start_matches("---\n").trim_end())?;
    }
    Ok(out.flush()?)
}
