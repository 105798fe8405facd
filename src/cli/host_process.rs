//! Helm, kustomize and kpt take whatever we print for all the resources, so no output would delete them.

use std::io::IsTerminal;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

const HOSTS: [&str; 3] = ["helm", "kustomize", "kpt"];
/// Scripts may stand between a host and us, but not this many.
const MOST_ANCESTORS: usize = 16;

/// Helm 4 runs a post-renderer as a plugin, and takes empty output for a failure.
pub fn is_helm_plugin() -> bool {
    std::env::var_os("HELM_PLUGIN_DIR").is_some()
}

/// The host that may be waiting for our output. Helm 3 sets no variable, and sends the very bytes that `helm template`
/// prints. But in `helm template | crdfix`, Helm is not among the processes that have started us.
pub fn waiting_host(reads_stdin: bool) -> Option<&'static str> {
    let generations = match reads_stdin {
        _ if std::io::stdout().is_terminal() => return None,
        true => MOST_ANCESTORS,
        // A script or a plugin that names files does something else with the host's input, if it has any.
        false if is_helm_plugin() => return None,
        false => 1,
    };
    let mut system = System::new().ok()?;
    let mut describe = |id: Pid| {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_exe(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, wanted);
        let process = system.process(id)?;
        // The name of the process would also be that of a script.
        let program = process.exe().and_then(|path| path.file_name()).unwrap_or(process.name());
        Some((host_in(&program.to_string_lossy()), process.parent()))
    };
    let own = describe(Pid::from_u32(std::process::id()));
    std::iter::successors(own, |(_, parent)| describe((*parent)?)).skip(1).take(generations).find_map(|(host, _)| host)
}

/// Also in `helm3`, `helm.exe` and `terraform-provider-helm_v2.17.0`, which has Helm inside.
fn host_in(program: &str) -> Option<&'static str> {
    let mut words = program.split(|character: char| !character.is_ascii_alphabetic());
    words.find_map(|word| HOSTS.into_iter().find(|host| word.eq_ignore_ascii_case(host)))
}
