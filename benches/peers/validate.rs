//! `crdfix validate`, beside Kubernetes' own code and yq.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::files::{self, SAMPLE_BYTES};
use crate::measure::{Command, crdfix, heading, in_turns, megabytes, row, yq};

const RELEASE: &str = "1.37";
/// Gateway API's routes have about ninety CEL rules.
const ROUTE_GROUP: &str = "gateway.networking.k8s.io";

/// A stream of CRDs, and their projects' resources.
#[derive(Clone)]
struct Workload {
    crds: PathBuf,
    documents: Vec<String>,
    resources: PathBuf,
}

impl Workload {
    fn new(folder: &Path, is_wanted: impl Fn(&Path) -> bool, scratch: &Path) -> Result<Workload> {
        let (crds, resources) = (scratch.join("crds.yaml"), scratch.join("resources.yaml"));
        let holds_resources = |file: &Path| file.parent().is_some_and(|parent| parent.ends_with("resources"));
        files::join(folder, |file| !holds_resources(file) && is_wanted(file), &crds)?;
        files::join(folder, holds_resources, &resources)?;
        let text = std::fs::read_to_string(&resources)?;
        let documents = text.strip_prefix("---\n").unwrap_or(&text).split("\n---\n").map(str::to_owned).collect();
        Ok(Workload { crds, documents, resources })
    }

    /// Repeats the resources up to a size, each copy under a name of its own.
    fn write(&self, bytes: usize) -> Result<()> {
        ensure!(!self.documents.is_empty(), "there is no resource to validate");
        let (mut out, mut written) = (BufWriter::new(File::create(&self.resources)?), 0);
        for (index, document) in self.documents.iter().cycle().enumerate() {
            let name =
                document.find("\nmetadata:\n").and_then(|start| Some(start + document[start..].find("\n  name: ")?));
            let value = name.and_then(|name| Some(name + 9 + document[name + 9..].find(char::is_alphanumeric)?));
            let (before, after) = document.split_at(value.unwrap_or(0));
            let prefix = value.map(|_| format!("c{index}-")).unwrap_or_default();
            writeln!(out, "---\n{before}{prefix}{after}")?;
            written += document.len() + prefix.len() + 5;
            if written >= bytes {
                break;
            }
        }
        Ok(out.flush()?)
    }

    /// Some real resources are invalid.
    fn crdfix(&self) -> Command {
        let flags = format!("validate --target {RELEASE} --crds");
        crdfix(&flags).argument(&self.crds).argument(&self.resources).or_finding_faults()
    }

    fn beside_upstream(&self, title: &str, scratch: &Path) -> Result<()> {
        let program = scratch.join("oracle");
        let build = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/oracle/build");
        Command::new(build).argument(RELEASE).argument(&program).run(Stdio::null())?;
        let oracle = || {
            let command = Command::new(&program.to_string_lossy()).argument(RELEASE).argument("validate");
            command.argument(&self.crds).argument(&self.resources).on_one_thread()
        };
        self.write(SAMPLE_BYTES)?;
        let [upstream, ours] = in_turns(3, [oracle(), self.crdfix().on_one_thread()])?;
        let size = megabytes(&self.resources)?;
        heading(&format!("{size:.1} MB of {title}"), "Times as fast as Kubernetes' code");
        row("Kubernetes' code, one thread", upstream, upstream);
        row("crdfix, one thread", ours, upstream);
        println!("\nKubernetes' code: {}\n{}", oracle().last_line()?, self.crdfix().last_line()?);
        Ok(())
    }
}

pub fn resources(folder: &Path, scratch: &Path, with_large: bool) -> Result<()> {
    let mut workload = Workload::new(folder, |_| true, scratch)?;
    workload.beside_upstream("resources", scratch)?;
    let [copy, all] = in_turns(5, [yq()?.flags(".").argument(&workload.resources), workload.crdfix()])?;
    heading("The same", "Times as fast as `yq .`");
    row("`yq .`", copy, copy);
    row("crdfix, all threads", all, copy);

    if with_large {
        let sized = |times: usize| {
            let resources = scratch.join(format!("resources-{times}.yaml"));
            let larger = Workload { resources, ..workload.clone() };
            larger.write(times * SAMPLE_BYTES).map(|()| larger.crdfix())
        };
        let [once, tenfold, hundredfold] = in_turns(3, [workload.crdfix(), sized(10)?, sized(100)?])?;
        let (first, second) = (tenfold.wall / once.wall, hundredfold.wall / tenfold.wall);
        println!("\nTen times the resources: {first:.1} times the time, and then {second:.1}.");
        println!("Peak memory on {} MB: {:.0} MB.", 100 * SAMPLE_BYTES / 1_000_000, hundredfold.peak_mb);
    }

    // The resource is a middling one of those that have a CRD.
    workload.documents.sort_by_key(String::len);
    for document in &workload.documents[workload.documents.len() / 2..] {
        std::fs::write(&workload.resources, document)?;
        if workload.crdfix().last_line()?.ends_with("1 accepted") {
            break;
        }
    }
    let repair = crdfix(&format!("--target {RELEASE}")).argument(&workload.crds).or_finding_faults();
    let [repair, one] = in_turns(31, [repair, workload.crdfix()])?;
    heading(&format!("One resource, with {:.1} MB of CRDs", megabytes(&workload.crds)?), "Times as fast as the repair");
    row("repairing the CRDs", repair, repair);
    row("validating the resource", one, repair);
    Ok(())
}

pub fn routes(corpus: &Path, scratch: &Path) -> Result<()> {
    let is_of_group =
        |file: &Path| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(ROUTE_GROUP));
    let mut workload = Workload::new(corpus, is_of_group, scratch)?;
    workload.documents.retain(|document| document.contains(ROUTE_GROUP) && document.contains("\nkind: HTTPRoute\n"));
    workload.beside_upstream("HTTPRoutes", scratch)
}
