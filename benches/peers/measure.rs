//! Runs a program and takes its time and memory from the kernel.

use std::ffi::OsStr;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Usage {
    pub wall: f64,
    pub cpu: f64,
    pub peak_mb: f64,
}

impl Usage {
    pub fn least(self, other: Usage) -> Usage {
        Usage {
            wall: self.wall.min(other.wall),
            cpu: self.cpu.min(other.cpu),
            peak_mb: self.peak_mb.min(other.peak_mb),
        }
    }
}

pub struct Command {
    command: std::process::Command,
    stdin: Option<PathBuf>,
}

impl Command {
    pub fn new(program: &str) -> Command {
        Command { command: std::process::Command::new(program), stdin: None }
    }

    pub fn argument(mut self, argument: impl AsRef<OsStr>) -> Command {
        self.command.arg(argument);
        self
    }

    pub fn flags(self, flags: &str) -> Command {
        flags.split(' ').fold(self, Command::argument)
    }

    pub fn env(mut self, name: &str, value: &str) -> Command {
        self.command.env(name, value);
        self
    }

    pub fn stdin(self, file: &Path) -> Command {
        Command { stdin: Some(file.to_owned()), ..self }
    }

    pub fn run(&mut self, stdout: Stdio) -> Result<Usage> {
        let stdin = self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        let command = self.command.stdin(stdin).stdout(stdout).stderr(Stdio::null());
        let start = Instant::now();
        let ended = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
        let wall = start.elapsed().as_secs_f64();
        ensure!(ended.status.success(), "{command:?} failed");
        Ok(Usage {
            wall,
            cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            peak_mb: ended.rusage.maxrss as f64 / 1e6,
        })
    }

    pub fn best_of(mut self, runs: usize) -> Result<Usage> {
        let first = self.run(Stdio::null())?;
        (1..runs).try_fold(first, |best, _| Ok(best.least(self.run(Stdio::null())?)))
    }
}
