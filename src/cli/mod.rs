//! Flags, files and exit codes.

mod arguments;
mod baseline;
mod chunks;
mod cluster;
mod commands;
mod config;
mod folder;
mod gate;
mod host_process;
mod idle_options;
mod in_place;
mod interruption;
mod ledger;
mod output;
mod provenance;
mod report_file;
mod settings;
mod skipping;
mod sources;
mod stream;
mod written;

#[cfg(test)]
mod tests;

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use crdfix_interface::printable;

use arguments::{Arguments, Command};
use commands::{compare, explain, matrix, repair, validate};

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Done = 0,
    /// A CRD cannot be repaired within the allowed effects, `--check` found work, or a resource is not accepted.
    Refused = 1,
    /// Unreadable input, or a wrong option.
    Misuse = 2,
}

/// Runs the command with the arguments of this process.
pub fn main() -> ExitCode {
    let exit = run(Arguments::parse()).unwrap_or_else(|error| {
        output::Messages::default().tell(&format!("error: {}\n", printable(&format!("{error:#}"))));
        Exit::Misuse
    });
    ExitCode::from(exit as u8)
}

fn run(arguments: Arguments) -> Result<Exit> {
    if let Some(folder) = &arguments.man_pages {
        return std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder))
            .map(|()| Exit::Done)
            .with_context(|| format!("cannot write the man pages into {}", folder.display()));
    }
    let text = match arguments.command {
        None => return repair::run(arguments),
        Some(Command::Matrix { json, target, paths }) => {
            return matrix::run(&paths, crate::Target::union(target), json);
        }
        Some(Command::Validate(arguments)) => return validate::run(&arguments),
        Some(Command::Compare(arguments)) => return compare::run(&arguments),
        Some(Command::Rules) => explain::list(),
        Some(Command::Explain { rule }) => explain::explain(crdfix_repair::rules::find(&rule)?)?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "crdfix", &mut script);
            String::from_utf8(script)?
        }
    };
    output::print(&[&text])?;
    Ok(Exit::Done)
}
