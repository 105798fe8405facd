//! Where `--report` goes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::arguments::ReportArguments;
use super::in_place::{self, Staged};
use super::output;
use crate::report::{self, ReportFormat, Section};

pub struct Destination {
    path: PathBuf,
    way: Way,
    format: ReportFormat,
}

#[derive(PartialEq)]
enum Way {
    Stdout,
    Stderr,
    /// A device, a pipe or a file that the shell has opened is added to.
    Append,
    Replace,
}

/// Whether a path such as `/dev/stdout` leads to where a stream of ours goes.
#[cfg(unix)]
fn leads_to(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |metadata: std::fs::Metadata| (metadata.dev(), metadata.ino());
    let own = stream.as_fd().try_clone_to_owned().and_then(|own| File::from(own).metadata()).map(identity);
    own.is_ok_and(|own| path.metadata().map(identity).is_ok_and(|other| own == other))
}

#[cfg(not(unix))]
fn leads_to<Stream>(_: &Path, _: Stream) -> bool {
    false
}

/// An older report may quote the word too.
fn is_manifest(path: &Path) -> bool {
    let mut lines =
        File::open(path).into_iter().flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
    let names_api_version = |mut line: Vec<u8>| {
        // As UTF-16 has them.
        line.retain(|&byte| byte != 0);
        memchr::memmem::find(&line, b"apiVersion").is_some()
    };
    let head = Vec::from_iter(lines.by_ref().take(2));
    !report::is_start_of_report(&head.concat()) && head.into_iter().chain(lines).any(names_api_version)
}

impl Destination {
    /// Refuses to replace a manifest, as `--report *.yaml` would when the name of the report is forgotten.
    pub fn of(ReportArguments { path, format }: &ReportArguments) -> Result<Option<Destination>> {
        let Some(path) = path.as_deref().or(format.map(|_| Path::new("-"))) else { return Ok(None) };
        let is_sarif = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sarif"));
        let format = format.unwrap_or(if is_sarif { ReportFormat::Sarif } else { ReportFormat::Json });
        let is_descriptor = path.starts_with("/dev/fd") || path.starts_with("/proc");
        let way = match path.metadata() {
            _ if path == Path::new("-") || leads_to(path, io::stdout()) => Way::Stdout,
            _ if leads_to(path, io::stderr()) => Way::Stderr,
            Ok(metadata) if is_descriptor || !metadata.is_file() => Way::Append,
            _ => Way::Replace,
        };
        let destination = Destination { path: path.to_owned(), way, format };
        let harms_manifest = destination.is_replaced() && !is_sarif && is_manifest(path);
        ensure!(!harms_manifest, "--report would replace the manifest {}; name another file", path.display());
        Ok(Some(destination))
    }

    /// With both streams on a terminal, or in one log, `/dev/stderr` leads there too.
    pub fn is_read_as_output(&self) -> bool {
        self.path == Path::new("-") || (self.way == Way::Stdout && !leads_to(&self.path, io::stderr()))
    }

    /// After unreadable input, the report is not whole, and must not replace the baseline.
    pub fn is_baseline(&self, baseline: Option<&Path>) -> bool {
        baseline
            .and_then(|path| path.canonicalize().ok())
            .is_some_and(|real| self.path.canonicalize().is_ok_and(|own| own == real))
    }

    /// Whether it is written through a temporary file.
    pub fn is_replaced(&self) -> bool {
        self.way == Way::Replace
    }

    pub fn write(&self, sections: &[Section<'_>]) -> Result<()> {
        let write = |out: &mut dyn Write| self.format.write(out, sections);
        let buffered = |out: &mut dyn Write| {
            let mut out = BufWriter::new(out);
            write(&mut out).and_then(|()| out.flush())
        };
        let written = match self.way {
            Way::Stdout => return output::print_with(write),
            Way::Replace => return in_place::commit([Staged::write(&self.path, write)?]),
            Way::Stderr => buffered(&mut io::stderr()),
            Way::Append => File::options().append(true).open(&self.path).and_then(|mut file| buffered(&mut file)),
        };
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
