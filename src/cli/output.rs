//! Standard output and standard error.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};

const BUFFER_BYTES: usize = 64 << 10;

/// A reader that has closed the pipe wants no more, which is no error.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn print(parts: &[&str]) -> Result<()> {
    print_with(|out| parts.iter().try_for_each(|part| out.write_all(part.as_bytes())))
}

/// Text on its way to standard error. Colours are kept only on a terminal that wants them.
#[derive(Default)]
pub struct Messages {
    pending: String,
}

impl Messages {
    pub fn tell(&mut self, text: &str) {
        self.pending += text;
        if self.pending.len() > BUFFER_BYTES {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.pending);
        let is_plain = AutoStream::choice(&io::stderr()) == ColorChoice::Never;
        // Stripped in one piece, since the stream would write each run between two colours on its own.
        let plain = is_plain.then(|| anstream::adapter::strip_str(&text).to_string());
        // There is nowhere left to report a failure.
        let _ = anstream::stderr().write_all(plain.as_deref().unwrap_or(&text).as_bytes());
    }
}

impl Drop for Messages {
    fn drop(&mut self) {
        self.flush();
    }
}
