//! The `crdfix` command.

fn main() -> std::process::ExitCode {
    crdfix::cli::main()
}
