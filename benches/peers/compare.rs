//! `crdfix compare`, beside yq.

use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::measure::{crdfix, heading, in_turns, megabytes, row, yq};

pub fn upgrades(folder: &Path, scratch: &Path) -> Result<()> {
    let [old, new] = ["old.yaml", "new.yaml"].map(|name| scratch.join(name));
    files::join(folder, |file| file.ends_with("old.yaml"), &old)?;
    files::join(folder, |file| file.ends_with("new.yaml"), &new)?;
    let compare = || crdfix("compare --target 1.34").argument(&old).argument(&new).or_finding_faults();
    let copy = yq()?.flags(".").argument(&old).argument(&new);
    let [copy, one, all] = in_turns(9, [copy, compare().on_one_thread(), compare()])?;
    heading(&format!("{:.1} MB of editions", megabytes(&old)? + megabytes(&new)?), "Times as fast as `yq .`");
    row("`yq .`", copy, copy);
    row("crdfix, one thread", one, copy);
    row("crdfix, all threads", all, copy);
    println!("\n{}", compare().last_line()?);
    Ok(())
}
