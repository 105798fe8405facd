//! Standard output and standard error.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::LazyLock;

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

pub fn messages_have_colours() -> bool {
    static HAVE_COLOURS: LazyLock<bool> = LazyLock::new(|| AutoStream::choice(&io::stderr()) != ColorChoice::Never);
    *HAVE_COLOURS
}

/// Text on its way to standard error.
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
        // There is nowhere left to report a failure.
        let _ = anstream::stderr().write_all(self.pending.as_bytes());
        self.pending.clear();
    }
}

impl Drop for Messages {
    fn drop(&mut self) {
        self.flush();
    }
}
