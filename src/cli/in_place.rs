//! Replaces files so that each is at every moment wholly old or wholly new.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

/// A new text that is on the disk, but not yet in the place of the old.
pub struct Staged {
    new: TempPath,
    place: PathBuf,
}

impl Staged {
    /// A symlink is followed, and the mode and owner of an existing file are kept.
    pub fn write(path: &Path, parts: &[&str]) -> Result<Staged> {
        let write = || {
            let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if place.exists() {
                0o600
            } else {
                0o666
            }));
            let mut file = BufWriter::new(builder.prefix(".crdfix-").tempfile_in(place.parent().unwrap_or(&place))?);
            parts.iter().try_for_each(|part| file.write_all(part.as_bytes()))?;
            let file = file.into_inner().map_err(std::io::IntoInnerError::into_error)?;
            if let Ok(old) = place.metadata() {
                // Only root can give a file away; anyone else comes to own it, as with every editor.
                #[cfg(unix)]
                let _ = std::os::unix::fs::fchown(
                    &file,
                    Some(std::os::unix::fs::MetadataExt::uid(&old)),
                    Some(std::os::unix::fs::MetadataExt::gid(&old)),
                );
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all()?;
            std::io::Result::Ok(Staged { new: file.into_temp_path(), place })
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn commit(self) -> Result<()> {
        self.new.persist(&self.place).with_context(|| format!("cannot replace {}", self.place.display()))
    }
}
