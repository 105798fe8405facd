//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueHint};

use super::settings::Settings;

fn after_help() -> String {
    format!(
        "Examples:
  crdfix --target 1.29 crd.yaml | kubectl apply -f -
  crdfix --target 1.21..1.34 --in-place config/crd/
  crdfix matrix crd.yaml

With no arguments, crdfix is a KRM function for kustomize and kpt. Its configuration is a CrdFix object with these keys
under `spec`, or a ConfigMap with them under `data`:
  {}

Exit codes: 0 done; 1 a CRD cannot be repaired within the allowed effects, or --check found work; 2 unreadable input or
a wrong option.",
        Settings::KEYS.join(", ")
    )
}

/// Makes a CustomResourceDefinition work on the Kubernetes release that you name
#[derive(Parser)]
#[command(name = "crdfix", version, after_help = after_help(), args_conflicts_with_subcommands = true)]
#[command(disable_help_subcommand = true, args_override_self = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    /// Files or folders; standard input if there is none, or for -
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub settings: Settings,

    /// Read options from a file like function.yaml; flags win over it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub config: Option<PathBuf>,

    /// Skip named files that are no manifests, templates or patches, as in a folder
    #[arg(long)]
    pub lenient: bool,

    /// Rewrite the files instead of printing them
    #[arg(long, short, conflicts_with_all = ["diff", "check"], help_heading = "Output")]
    pub in_place: bool,

    /// Print a unified diff instead of the files
    #[arg(long, help_heading = "Output")]
    pub diff: bool,

    /// Write every result to a file, or to standard output for -: as JSON, or as SARIF for a name that ends in .sarif
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub report: Option<PathBuf>,

    /// Also show repairs that keep the meaning, and every CRD with a warning
    #[arg(long, short, conflicts_with = "quiet", help_heading = "Output")]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show which releases take each CRD as it is
    Matrix {
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
        /// Files or folders; standard input if there is none, or for -
        #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
    },
    /// List the rules
    Rules,
    /// Show what a rule finds, with the server's error text and an example
    Explain {
        /// A name from `crdfix rules`
        rule: String,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}
