//! Standard output and standard error.

use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};

/// A reader that has closed the pipe wants no more, which is no error.
pub fn print(parts: &[&str]) -> Result<()> {
    let mut stdout = std::io::BufWriter::with_capacity(64 << 10, std::io::stdout().lock());
    match parts.iter().try_for_each(|part| stdout.write_all(part.as_bytes())).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes to standard error. Colours are kept only on a terminal that wants them.
pub fn tell(text: &str) {
    let is_plain = anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never;
    // Stripped in one piece, since the stream would write each run between two colours on its own.
    let plain = is_plain.then(|| anstream::adapter::strip_str(text).to_string());
    // There is nowhere left to report a failure.
    let _ = anstream::stderr().write_all(plain.as_deref().unwrap_or(text).as_bytes());
}
