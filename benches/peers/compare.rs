//! `crdfix compare`, beside yq.

use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::measure::{crdfix, heading, megabytes, row, yq};

pub fn upgrades(folder: &Path, scratch: &Path) -> Result<()> {
    let [old, new] = ["old.yaml", "new.yaml"].map(|name| scratch.join(name));
    files::join(folder, |file| file.ends_with("old.yaml"), &old)?;
    files::join(folder, |file| file.ends_with("new.yaml"), &new)?;
    let compare = || crdfix("compare --target 1.34").argument(&old).argument(&new).or_finding_faults();
    let copy = yq()?.flags(".").argument(&old).argument(&new).best_of(3)?;
    heading(&format!("{:.1} MB of editions", megabytes(&old)? + megabytes(&new)?), "Times as fast as `yq .`");
    row("`yq .`", copy, copy);
    row("crdfix, one thread", compare().on_one_thread().best_of(5)?, copy);
    row("crdfix, all threads", compare().best_of(9)?, copy);
    println!("\n{}", compare().last_line()?);
    Ok(())
}
