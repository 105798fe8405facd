//! Puts off Ctrl-C and its like while there are temporary files.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

/// What a closed terminal sends.
#[cfg(unix)]
const HANGUP: &[i32] = &[signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const HANGUP: &[i32] = &[];

struct Flags {
    /// While this is set, a signal ends the process as usual.
    ends_at_once: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

impl Flags {
    fn register() -> std::io::Result<Flags> {
        let flags = Flags { ends_at_once: Arc::new(AtomicBool::new(true)), caught: Arc::default() };
        for &signal in TERM_SIGNALS.iter().chain(HANGUP) {
            flag::register_conditional_default(signal, flags.ends_at_once.clone())?;
            flag::register_usize(signal, flags.caught.clone(), signal as usize)?;
        }
        Ok(flags)
    }
}

/// A signal that comes while this lives takes its effect when it is dropped. There must be only one at a time.
pub struct Deferral(&'static Flags);

impl Deferral {
    pub fn start() -> Result<Deferral> {
        static FLAGS: OnceLock<std::io::Result<Flags>> = OnceLock::new();
        let flags = FLAGS.get_or_init(Flags::register).as_ref();
        let flags = flags.map_err(|error| anyhow!("{error}")).context("cannot watch for Ctrl-C")?;
        flags.ends_at_once.store(false, Ordering::SeqCst);
        Ok(Deferral(flags))
    }

    /// Fails once a signal has come, so that the caller cleans up.
    pub fn check(&self) -> Result<()> {
        ensure!(self.0.caught.load(Ordering::SeqCst) == 0, "interrupted");
        Ok(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        self.0.ends_at_once.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.0.caught.load(Ordering::SeqCst) {
            // This fails only for a signal that does not exist.
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
