//! Lets a test list all that is wrong instead of stopping at the first fault.

use std::fmt::Display;
use std::sync::Mutex;

const LONGEST_LINE: usize = 700;

#[derive(Default)]
pub struct Failures(Mutex<Vec<String>>);

impl Failures {
    /// Runs the checks, and fails if they added anything.
    #[track_caller]
    pub fn collect(checks: impl FnOnce(&Self)) {
        let failures = Self::default();
        checks(&failures);
        let mut lines = failures.0.into_inner().expect("no check panicked");
        lines.sort();
        lines.dedup();
        let seed = crate::settings::seed();
        assert!(lines.is_empty(), "{} failures with seed {seed}:\n{}", lines.len(), lines.join("\n"));
    }

    pub fn count(&self) -> usize {
        self.0.lock().expect("no check panics while it adds").len()
    }

    pub fn add(&self, subject: impl Display, fault: impl Display) {
        let line = shorten(&format!("{subject}: {fault}").replace('\n', " "), LONGEST_LINE);
        // A long run can be followed with `--nocapture`.
        eprintln!("failure: {line}");
        self.0.lock().expect("no check panicked").push(line);
    }

    /// Records an error and passes a success on.
    pub fn check<T>(&self, subject: impl Display, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|fault| self.add(subject, fault)).ok()
    }
}

/// Cuts out the middle: a server's message starts with the place and ends with the cause.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let (head, tail) = (text.floor_char_boundary(limit * 2 / 3), text.ceil_char_boundary(text.len() - limit / 3));
    format!("{} … {}", &text[..head], &text[tail..])
}
