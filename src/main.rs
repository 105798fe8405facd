//! The `crdfix` command.

/// Most of a run is small allocations, for which glibc's allocator is slower, and musl's makes threads wait.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    crdfix::cli::main()
}
