//! Replaces files so that each is at every moment wholly old or wholly new.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::TempPath;

/// A new text that is on the disk, but not yet in the place of the old.
pub struct Staged {
    new: TempPath,
    place: PathBuf,
    /// As the user knows it.
    name: String,
    /// What the new file lacks of the old.
    pub losses: Vec<String>,
}

impl Staged {
    /// A symlink is followed, and the mode of an existing file is kept.
    pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Staged> {
        let name = path.display().to_string();
        let stage = || {
            let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let old = place.metadata().ok();
            if let Some(old) = &old {
                ensure!(old.is_file(), "it is no regular file");
                // A rename asks only the folder for permission.
                ensure!(!old.permissions().readonly(), "it is read-only");
                File::options().write(true).open(&place)?;
            }
            let mut builder = tempfile::Builder::new();
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if old.is_some() {
                0o600
            } else {
                0o666
            }));
            let mut file = BufWriter::new(builder.prefix(".crdfix-").tempfile_in(place.parent().unwrap_or(&place))?);
            write(&mut file)?;
            let file = file.into_inner().map_err(io::IntoInnerError::into_error)?;
            let mut losses = Vec::new();
            if let Some(old) = old {
                losses = take_over(file.as_file(), &old);
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all()?;
            Ok(Staged { new: file.into_temp_path(), place, name: name.clone(), losses })
        };
        stage().with_context(|| format!("cannot write {name}"))
    }

    /// Fails if someone else has written the file since it was read as `text`.
    pub fn check_unchanged(&self, text: &str) -> Result<()> {
        let now = fs::read(&self.place).with_context(|| format!("cannot read {} again", self.name))?;
        ensure!(now == text.as_bytes(), "{} was changed while crdfix ran; run it again", self.name);
        Ok(())
    }
}

/// Gives a new file the owner and the group of the old one, and says what it cannot have.
#[cfg(unix)]
fn take_over(new: &File, old: &Metadata) -> Vec<String> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let Ok(own) = new.metadata() else { return Vec::new() };
    let mut losses = Vec::new();
    // One at a time, since a member of the group may set it, but only root can give a file away.
    if own.gid() != old.gid() && fchown(new, None, Some(old.gid())).is_err() {
        losses.push(format!(
            "the new file has the group {}, since you cannot give it the old one, {}",
            own.gid(),
            old.gid()
        ));
    }
    if own.uid() != old.uid() && fchown(new, Some(old.uid()), None).is_err() {
        losses.push(format!("the new file is yours, since you cannot give it the old owner, {}", old.uid()));
    }
    if old.nlink() > 1 {
        losses.push("the file had other hard links, which keep the old text".to_owned());
    }
    losses
}

#[cfg(not(unix))]
fn take_over(_: &File, _: &Metadata) -> Vec<String> {
    Vec::new()
}

/// Puts each in its place. If one fails, the error names those that were replaced before it.
pub fn commit(files: impl IntoIterator<Item = Staged>) -> Result<()> {
    let mut replaced: Vec<String> = Vec::new();
    for Staged { new, place, name, .. } in files {
        new.persist(place).map_err(|failure| failure.error).with_context(|| match replaced.is_empty() {
            true => format!("no file was changed: cannot replace {name}"),
            false => format!("replaced {} and no other file: cannot replace {name}", replaced.join(", ")),
        })?;
        replaced.push(name);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_rename_names_the_files_that_were_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second, third] = ["a", "b", "c"].map(|name| folder.path().join(name));
        let staged = [&first, &second, &third].map(|path| Staged::write(path, |out| out.write_all(b"new")).unwrap());
        fs::create_dir(&second).unwrap();
        let expected = format!("replaced {} and no other file: cannot replace {}", first.display(), second.display());
        assert_eq!(commit(staged).unwrap_err().to_string(), expected);
        assert_eq!((first.is_file(), folder.path().read_dir().unwrap().count()), (true, 2));
    }
}
