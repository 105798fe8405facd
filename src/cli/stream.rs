//! Works through sources in batches of chunks, over threads, and hands the results on in order.

use std::fs::File;
use std::io::{self, Read, Seek};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use tempfile::SpooledTempFile;

use crate::cli::chunks::{Chunk, Chunks};
use crate::cli::skipping;
use crate::cli::sources::{self, Source};
use crate::input::{self, Input, Outcome};
use crate::manifest::Allowance;
use crate::report::Section;
use crate::resources::Counts;
use crate::{Finding, ProblemKind, Severity};

/// A batch is full with so many bytes, or so many chunks.
const BATCH_BYTES: usize = 1 << 19;
const BATCH_CHUNKS: usize = 512;
/// So many bytes of a temporary file stay in memory.
const SPOOLED_BYTES: usize = 32 << 20;

pub fn temporary_file() -> SpooledTempFile {
    SpooledTempFile::new(SPOOLED_BYTES)
}

/// Sources that can be read more than once.
pub struct Stream {
    sources: Vec<Origin>,
    /// What standard input and pipes have yielded, by the position of their source.
    copies: Vec<Option<SpooledTempFile>>,
}

pub struct Origin {
    pub name: Option<String>,
    source: Source,
    bytes: u64,
}

impl Origin {
    pub fn is_in_folder(&self) -> bool {
        matches!(self.source, Source::Found(_))
    }
}

/// A chunk and what became of it.
pub struct Part<'a, T> {
    pub origin: &'a Origin,
    chunk: Chunk,
    pub findings: Vec<Finding>,
    pub product: T,
    /// What of it went unchecked.
    pub skipped: Counts,
}

impl<T> Part<'_, T> {
    pub fn section(&self) -> Section<'_> {
        Section { path: self.origin.name.as_deref(), text: &self.chunk.text, findings: &self.findings }
    }
}

fn copy_of(source: &Source) -> io::Result<Option<SpooledTempFile>> {
    let mut reader: Box<dyn Read> = match source {
        Source::Stdin => Box::new(io::stdin()),
        Source::File(path) if path.metadata().is_ok_and(|metadata| !metadata.is_file()) => Box::new(File::open(path)?),
        _ => return Ok(None),
    };
    let mut copy = temporary_file();
    io::copy(&mut reader, &mut copy).map(|_| Some(copy))
}

impl Stream {
    pub fn open(sources: Vec<Source>) -> Result<Stream> {
        let mut stream = Stream { sources: Vec::new(), copies: Vec::new() };
        for source in sources {
            let name = source.path().map(sources::name_of);
            let failure = || format!("cannot copy {} to a temporary file", name.as_deref().unwrap_or("standard input"));
            let mut copy = copy_of(&source).with_context(failure)?;
            let size = copy
                .as_mut()
                .map(Seek::stream_position)
                .or_else(|| Some(source.path()?.metadata().map(|file| file.len())));
            let bytes = size.and_then(Result::ok).unwrap_or_default();
            stream.copies.push(copy);
            stream.sources.push(Origin { name, source, bytes });
        }
        Ok(stream)
    }

    fn bytes(&self) -> u64 {
        self.sources.iter().map(|origin| origin.bytes).sum()
    }

    pub fn progress_bar(&self, job: &'static str, is_shown: bool) -> Result<ProgressBar> {
        let bar = if is_shown { ProgressBar::new(self.bytes()) } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}")?;
        Ok(bar.with_style(style).with_message(job).with_finish(ProgressFinish::AndClear))
    }

    /// `work` gets each chunk, and `take` each part, in the order of the input.
    pub fn each<T: Default + Send>(
        &mut self,
        bar: &ProgressBar,
        work: impl Fn(Input<'_>, &Origin, &Allowance) -> (T, Outcome) + Sync,
        mut take: impl FnMut(Part<'_, T>) -> Result<()> + Send,
    ) -> Result<()> {
        let is_long = self.bytes() > BATCH_BYTES as u64;
        let chunks_of = |(origin, copy)| chunks_of(origin, copy).map(move |chunk| (origin, chunk));
        let mut chunks = self.sources.iter().zip(&mut self.copies).flat_map(chunks_of);
        let (mut batch, mut done) = (next_batch(&mut chunks), Vec::<Part<'_, T>>::new());
        while !batch.is_empty() || !done.is_empty() {
            // While one batch is worked on, the one before it is handed on and the next is read.
            let work_on_batch = || parts_of(batch, &work);
            let move_on = || {
                bar.inc(done.iter().map(|part| part.chunk.text.len() as u64).sum());
                done.into_iter().try_for_each(&mut take).map(|()| next_batch(&mut chunks))
            };
            let (next, parts) =
                if is_long { rayon::join(move_on, work_on_batch) } else { (move_on(), work_on_batch()) };
            (batch, done) = (next?, parts);
        }
        Ok(())
    }
}

type Batch<'a> = Vec<(&'a Origin, Result<Chunk>)>;

fn next_batch<'a>(chunks: &mut impl Iterator<Item = (&'a Origin, Result<Chunk>)>) -> Batch<'a> {
    let (mut batch, mut bytes) = (Batch::new(), 0);
    while bytes < BATCH_BYTES
        && batch.len() < BATCH_CHUNKS
        && let Some(next) = chunks.next()
    {
        bytes += batch.push_mut(next).1.as_ref().map_or(0, |chunk| chunk.text.len());
    }
    batch
}

fn parts_of<'a, T: Default + Send>(
    batch: Batch<'a>,
    work: &(impl Fn(Input<'_>, &Origin, &Allowance) -> (T, Outcome) + Sync),
) -> Vec<Part<'a, T>> {
    let allowance = Allowance::default();
    let one = |(origin, chunk)| part(origin, chunk, |input| work(input, origin, &allowance));
    let mut parts: Vec<_> = match batch.len() {
        0 | 1 => batch.into_iter().map(one).collect(),
        _ => batch.into_par_iter().with_max_len(1).map(one).collect(),
    };
    if let Some(error) = allowance.error() {
        parts.truncate(1);
        (parts[0].findings, parts[0].product) =
            (vec![error.with_remedy("pass fewer resources at a time")], T::default());
    }
    parts
}

fn chunks_of<'a>(
    origin: &Origin,
    copy: &'a mut Option<SpooledTempFile>,
) -> Box<dyn Iterator<Item = Result<Chunk>> + Send + 'a> {
    let reader = match (copy, &origin.source) {
        (Some(copy), _) => copy.rewind().map(|()| Box::new(copy) as Box<dyn Read + Send>),
        (None, Source::File(path) | Source::Found(path)) => {
            File::open(path).map(|file| Box::new(file) as Box<dyn Read + Send>)
        }
        (None, _) => Ok(Box::new(io::empty()) as Box<dyn Read + Send>),
    };
    match reader.context("cannot read the file") {
        Ok(reader) => Box::new(Chunks::new(reader, origin.bytes as usize)),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

fn part<T: Default>(
    origin: &Origin,
    chunk: Result<Chunk>,
    work: impl FnOnce(Input<'_>) -> (T, Outcome),
) -> Part<'_, T> {
    let idle = |finding| Part {
        origin,
        chunk: Chunk::default(),
        findings: vec![finding],
        product: T::default(),
        skipped: Counts::default(),
    };
    let chunk = match (chunk, &origin.source) {
        (_, Source::Skipped(_, reason)) => {
            return Part { skipped: Counts { symlinks: 1, ..Counts::default() }, ..idle(skipping::warning(reason)) };
        }
        (Err(error), _) => {
            return idle(Finding::about_input(ProblemKind::Input, Severity::Error, format!("{error:#}")));
        }
        (Ok(chunk), _) => chunk,
    };
    let Chunk { text, lines_before } = &chunk;
    let (product, Outcome { mut findings, .. }) = match Input::parse(text) {
        Ok(input) => work(Input { lines_before: *lines_before, keeps_typed_lists: true, ..input }),
        Err(error) => {
            let mut finding = input::unreadable(text, error);
            finding.line += lines_before;
            (T::default(), Outcome::of(finding))
        }
    };
    let is_template = origin.is_in_folder() && skipping::excuse_among_resources(&mut findings, text);
    Part { origin, chunk, findings, product, skipped: Counts { templates: is_template.into(), ..Counts::default() } }
}
