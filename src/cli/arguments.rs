//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueHint};

use super::settings::Settings;
use crate::report::ReportFormat;
use crate::{Effect, Target};

fn after_help() -> String {
    format!(
        "Examples:
  crdfix --target 1.29 crd.yaml | kubectl apply -f -
  crdfix --target 1.21..1.34 --in-place config/crd/
  crdfix matrix crd.yaml
  kustomize build | crdfix validate
  kubectl get crd -o yaml | crdfix compare - crd.yaml

With no arguments, crdfix is a KRM function for kustomize and kpt. Its configuration is a CrdFix object with these keys
under `spec`, or a ConfigMap with them under `data`:
  {}

Exit codes: 0 done; 1 a CRD cannot be repaired within the allowed effects, --check found work, or a resource is
refused or harmed; 2 unreadable input or a wrong option.",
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

    #[command(flatten)]
    pub report: ReportArguments,

    /// Also show repairs that keep the meaning, and every CRD with a warning
    #[arg(long, short, conflicts_with = "quiet", help_heading = "Output")]
    pub verbose: bool,

    /// Write the man pages into a folder
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath, exclusive = true, help_heading = "Output")]
    pub man_pages: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ReportArguments {
    /// Write every result to a file, or to standard output for -
    #[arg(long = "report", id = "report", value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub path: Option<PathBuf>,

    /// The format of the report, which goes to standard output without --report [default: sarif for *.sarif, else json]
    #[arg(long = "report-format", id = "report_format", value_name = "F", ignore_case = true, help_heading = "Output")]
    #[allow(rustdoc::broken_intra_doc_links, reason = "help texts have their defaults in brackets")]
    pub format: Option<ReportFormat>,
}

/// A repair has the first two among its settings.
#[derive(clap::Args)]
pub struct GateArguments {
    /// Exit 1 if anything went unchecked, or nothing was found to check
    #[arg(long)]
    pub strict: bool,

    /// An earlier JSON report, whose findings no longer fail the run
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub baseline: Option<PathBuf>,

    #[command(flatten)]
    pub report: ReportArguments,
}

impl GateArguments {
    /// Whether findings are of use that the terminal does not show.
    pub fn lists_findings(&self) -> bool {
        self.baseline.is_some() || self.report.path.is_some() || self.report.format.is_some()
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Show which releases take each CRD as it is
    Matrix {
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
        /// Show only these releases: 1.21, latest, 1.21..1.34, or several [default: all]
        #[arg(long, short, value_name = "T")]
        #[allow(rustdoc::broken_intra_doc_links, reason = "help texts have their defaults in brackets")]
        target: Vec<Target>,
        /// Files or folders; standard input if there is none, or for -
        #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
        paths: Vec<PathBuf>,
    },
    /// Judge custom resources as a server does
    Validate(ValidateArguments),
    /// Show what a new edition of CRDs does to the resources of the old one
    Compare(CompareArguments),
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

#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(
    after_help = "Exit codes: 0 all accepted; 1 a resource is rejected or trimmed; 2 unreadable input or a wrong option."
)]
#[allow(rustdoc::broken_intra_doc_links, reason = "help texts have their defaults in brackets")]
pub struct ValidateArguments {
    /// Files or folders with resources, and with any CRDs; standard input if there is none, or for -
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// The releases that judge: 1.21, latest, 1.21..1.34, or several [default: the newest that serves each CRD's apiVersion]
    #[arg(long, short, value_name = "T")]
    pub target: Vec<Target>,

    /// A file or folder with more CRDs
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub crds: Vec<PathBuf>,

    /// A file or folder with stored resources; one that has a namesake there is judged as an update
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub old: Vec<PathBuf>,

    /// With `lossy`, a resource passes although fields of it are dropped
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    pub allow: Vec<Effect>,

    /// Print each verdict as JSON, with the object that a server would store
    #[arg(long)]
    pub json: bool,

    /// Show errors only
    #[arg(long, short)]
    pub quiet: bool,

    #[command(flatten)]
    pub gate: GateArguments,
}

#[derive(clap::Args)]
#[command(args_override_self = true)]
#[command(after_help = "Effects: same, looser, stricter, lossy, different, refused, unknown.

Exit codes: 0 every effect is allowed, or with --resources none of them is harmed; 1 otherwise, and always if a server
refuses the update; 2 unreadable input, no CRD on a side, or a wrong option.")]
#[allow(rustdoc::broken_intra_doc_links, reason = "help texts have their defaults in brackets")]
pub struct CompareArguments {
    /// A file or folder with the installed CRDs, as from `kubectl get crd -o yaml`; - for standard input
    #[arg(value_hint = ValueHint::AnyPath)]
    pub old: PathBuf,

    /// The same with the CRDs that replace them
    #[arg(value_hint = ValueHint::AnyPath)]
    pub new: PathBuf,

    /// The releases that judge: 1.21, latest, 1.21..1.34, or several [default: the newest that serves each new CRD's apiVersion]
    #[arg(long, short, value_name = "T")]
    pub target: Vec<Target>,

    /// The effects that a change may have [default: same,looser]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    pub allow: Vec<Effect>,

    /// A file or folder with stored resources; then only harm to these fails the comparison
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub resources: Vec<PathBuf>,

    /// Print each change as JSON, with its witness
    #[arg(long)]
    pub json: bool,

    /// Show errors only
    #[arg(long, short)]
    pub quiet: bool,

    /// Also show the changes that break nothing
    #[arg(long, short, conflicts_with = "quiet")]
    pub verbose: bool,

    #[command(flatten)]
    pub gate: GateArguments,
}
