//! Reads a source in parts that end between documents, so that a long one is never held whole.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use crdfix_yaml::limits;
use memchr::memmem;
use serde::de::IgnoredAny;

use super::sources;

/// A chunk has about so many bytes, or one larger document.
const CHUNK_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Chunk {
    pub text: String,
    pub lines_before: usize,
}

/// It ends after its first error.
pub struct Chunks<R> {
    reader: Option<R>,
    /// Read, and not handed out yet.
    rest: Vec<u8>,
    lines_before: usize,
    /// Only a guess, so that a buffer need not grow.
    source_bytes: usize,
}

impl<R: Read> Chunks<R> {
    pub fn new(reader: R, source_bytes: usize) -> Chunks<R> {
        Chunks { reader: Some(reader), source_bytes, rest: Vec::new(), lines_before: 0 }
    }

    fn read_chunk(&mut self, mut reader: R) -> Result<Chunk> {
        let mut bytes = std::mem::take(&mut self.rest);
        let end = loop {
            // It doubles, so that a large document is not searched again for each part of it.
            let wanted = bytes.len().max(CHUNK_BYTES).min(limits::INPUT_BYTES + 1 - bytes.len());
            bytes.reserve_exact(wanted.min(self.source_bytes) + "\n".len());
            if reader.by_ref().take(wanted as u64).read_to_end(&mut bytes).context("cannot read the file")? < wanted {
                break None;
            } else if let Some(end) = last_separator(&bytes).or_else(|| last_json_values(&bytes)) {
                break Some(end);
            }
            let (line, limit) = (self.lines_before + 1, limits::INPUT_BYTES >> 20);
            ensure!(
                bytes.len() <= limits::INPUT_BYTES,
                "the document at line {line} is larger than {limit} MiB, the limit"
            );
        };
        self.rest = bytes.split_off(end.unwrap_or(bytes.len()));
        let lines = memchr::memchr_iter(b'\n', &bytes).count();
        // Both sides need the line break before a `---`.
        bytes.extend(self.rest.first().filter(|&&first| first == b'\n'));
        let chunk = Chunk { text: sources::into_text(bytes, self.lines_before)?, lines_before: self.lines_before };
        self.lines_before += lines;
        self.reader = end.map(|_| reader);
        Ok(chunk)
    }
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Result<Chunk>> {
        self.reader.take().map(|reader| self.read_chunk(reader))
    }
}

/// The next chunk starts with a line break and the `---`, so that it reads as the middle of a file does.
fn last_separator(bytes: &[u8]) -> Option<usize> {
    memmem::rfind(bytes, b"\n---").filter(|&found| found > 0)
}

/// The next chunk starts with two values, since kubectl lets YAML follow a single one.
fn last_json_values(bytes: &[u8]) -> Option<usize> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if !json.trim_ascii_start().starts_with(b"{") {
        return None;
    }
    let (mut values, mut ends) = (serde_json::Deserializer::from_slice(json).into_iter::<IgnoredAny>(), [0; 3]);
    while let Some(Ok(_)) = values.next() {
        ends = [ends[1], ends[2], values.byte_offset()];
    }
    (ends[0] > 0).then(|| bytes.len() - json[ends[0]..].trim_ascii_start().len())
}
