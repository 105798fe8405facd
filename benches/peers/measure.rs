//! Runs a program and takes its time and memory from the kernel.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// `CRDFIX_BIN` names another build to measure.
pub static CRDFIX: LazyLock<String> =
    LazyLock::new(|| std::env::var("CRDFIX_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_crdfix").into()));

#[derive(Clone, Copy)]
pub struct Usage {
    pub wall: f64,
    pub cpu: f64,
    pub peak_mb: f64,
}

impl Usage {
    fn median(runs: &[Usage]) -> Usage {
        let of = |part: fn(&Usage) -> f64| {
            let mut figures = Vec::from_iter(runs.iter().map(part));
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Usage { wall: of(|run| run.wall), cpu: of(|run| run.cpu), peak_mb: of(|run| run.peak_mb) }
    }
}

/// The median of each command. They take turns, since a shared machine drifts by more than they may differ.
pub fn in_turns<const N: usize>(rounds: usize, mut commands: [Command; N]) -> Result<[Usage; N]> {
    let mut runs = [const { Vec::new() }; N];
    for index in (0..N).cycle().take(rounds * N) {
        runs[index].push(commands[index].run(Stdio::null())?);
    }
    Ok(runs.map(|runs| Usage::median(&runs)))
}

pub struct Command {
    command: std::process::Command,
    stdin: Option<PathBuf>,
    may_find_faults: bool,
}

impl Command {
    pub fn new(program: &str) -> Command {
        Command { command: std::process::Command::new(program), stdin: None, may_find_faults: false }
    }

    pub fn argument(mut self, argument: impl AsRef<OsStr>) -> Command {
        self.command.arg(argument);
        self
    }

    pub fn flags(self, flags: &str) -> Command {
        flags.split(' ').fold(self, Command::argument)
    }

    pub fn on_one_thread(mut self) -> Command {
        self.command.env("RAYON_NUM_THREADS", "1").env("GOMAXPROCS", "1");
        self
    }

    /// Lets it exit with 1.
    pub fn or_finding_faults(self) -> Command {
        Command { may_find_faults: true, ..self }
    }

    /// Its summary, which shows that it has done the job.
    pub fn last_line(mut self) -> Result<String> {
        let mut output = tempfile::tempfile()?;
        self.command.stdout(output.try_clone()?).stderr(output.try_clone()?).status()?;
        output.rewind()?;
        Ok(BufReader::new(output).lines().last().context("it prints nothing")??)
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
        ensure!(
            ended.status.success() || (self.may_find_faults && ended.status.code() == Some(1)),
            "{command:?} failed"
        );
        Ok(Usage {
            wall,
            cpu: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
            peak_mb: ended.rusage.maxrss as f64 / 1e6,
        })
    }
}

pub fn crdfix(flags: &str) -> Command {
    Command::new(&CRDFIX).flags(flags)
}

pub fn yq() -> Result<Command> {
    // Debian's `yq` is another program, and a slower one.
    let version = Command::new("yq").flags("--version").last_line().context("cannot start yq")?;
    ensure!(version.contains("mikefarah"), "the `yq` in PATH is not mikefarah/yq");
    Ok(Command::new("yq"))
}

pub fn row(what: &str, usage: Usage, baseline: Usage) {
    let Usage { wall, cpu, peak_mb } = usage;
    println!("| {what} | {wall:.3} | {cpu:.3} | {peak_mb:.0} | {:.1} |", baseline.wall / wall);
}

pub fn heading(title: &str, ratio: &str) {
    println!("\n{title}\n\n| Command | Wall s | CPU s | Peak MB | {ratio} |\n|---|--:|--:|--:|--:|");
}

pub fn megabytes(file: &Path) -> Result<f64> {
    Ok(file.metadata()?.len() as f64 / 1e6)
}
