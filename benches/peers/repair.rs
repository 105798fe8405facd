//! Repair and `matrix`.

use std::path::Path;

use anyhow::Result;

use crate::crds::{self, Corpus, Shape};
use crate::measure::{CRDFIX, Command, Usage, crdfix, heading, megabytes, row, yq};

const MAIN_JOB: &str = "--target 1.29 --bounds float";
const YQ_BOUNDS: &str = r#"(.. | select(tag == "!!int") | select(key == "minimum" or key == "maximum" or key == "multipleOf")) |= (to_string + ".0" | . tag = "!!float" | . style = "")"#;

pub fn throughput(corpus: &Corpus, scratch: &Path, with_large: bool) -> Result<()> {
    let (mixed, beta, v1) = (corpus.sample(""), corpus.sample("/v1beta1"), corpus.sample("/v1"));
    let repaired = mixed.through(&CRDFIX, "--target latest", scratch)?;
    let jobs = [
        ("main job", &v1, MAIN_JOB),
        ("nothing to repair", &repaired, "--target latest"),
        ("converting up", &beta, "--target latest"),
        ("converting down", &v1, "--target 1.15"),
    ];
    let file = scratch.join("input.yaml");
    for (shape, (job, sample, flags)) in
        [Shape::Stream, Shape::ResourceList].into_iter().flat_map(|shape| jobs.map(|job| (shape, job)))
    {
        let crdfix = || crdfix(flags).stdin(&file);
        let mut small = None;
        for copies in [1, 10].into_iter().take(1 + usize::from(with_large)) {
            sample.write(&file, shape, copies)?;
            let (runs, size) = (if copies == 1 { 9 } else { 5 }, megabytes(&file)?);
            let all = crdfix().best_of(runs)?;
            // At ten times the size yq takes long, so it runs for the main job only.
            if copies == 1 || flags == MAIN_JOB {
                let copy = yq()?.flags(".").stdin(&file).best_of(if copies == 1 { 3 } else { 1 })?;
                heading(&format!("{shape:?}, {size:.1} MB, {job}: `crdfix {flags}`"), "Times as fast as `yq .`");
                row("`yq .`", copy, copy);
                if (flags, copies) == (MAIN_JOB, 1) {
                    row("yq, editing the bounds", yq()?.argument(YQ_BOUNDS).stdin(&file).best_of(1)?, copy);
                }
                row("crdfix, one thread", crdfix().on_one_thread().best_of(runs)?, copy);
                row("crdfix, all threads", all, copy);
                row("`cat`", Command::new("cat").stdin(&file).best_of(runs)?, copy);
            }
            if let Some(small) = small.replace(all) {
                println!(
                    "\nTen times the input: {:.1} times the time; peak memory {:.1} times the input.",
                    all.wall / small.wall,
                    all.peak_mb / size
                );
            }
        }
    }
    Ok(())
}

pub fn under_kustomize(corpus: &Corpus, scratch: &Path) -> Result<()> {
    corpus.sample("").write(&scratch.join("crds.yaml"), Shape::Stream, 1)?;
    let functions =
        [("no function", None), ("a function that copies its input", Some("cat")), ("crdfix", Some(CRDFIX.as_str()))];
    let mut best: [Option<Usage>; 3] = [None; 3];
    // The three take turns, since the difference is smaller than the drift of a machine.
    for ((_, function), index) in functions.iter().zip(0..).cycle().take(3 * functions.len()) {
        let config = format!(
            "apiVersion: config.crdfix.dev/v1alpha1\nkind: CrdFix\nmetadata:\n  name: crdfix\n  annotations:\n    config.kubernetes.io/function: |\n      exec: {{path: {}}}\nspec: {{target: '1.29', bounds: float}}\n",
            function.unwrap_or_default()
        );
        std::fs::write(scratch.join("function.yaml"), config)?;
        let transformers = if function.is_some() { "transformers: [function.yaml]\n" } else { "" };
        std::fs::write(scratch.join("kustomization.yaml"), format!("resources: [crds.yaml]\n{transformers}"))?;
        let usage = Command::new("kustomize")
            .flags("build --enable-alpha-plugins --enable-exec")
            .argument(scratch)
            .best_of(1)?;
        best[index] = Some(best[index].map_or(usage, |earlier| earlier.least(usage)));
    }
    let [Some(plain), Some(copying), Some(repairing)] = best else { anyhow::bail!("kustomize did not run") };
    heading("`kustomize build`", "Times as fast as with the copy");
    functions.iter().zip([plain, copying, repairing]).for_each(|((name, _), usage)| row(name, usage, copying));
    println!("\ncrdfix adds {:.1}% to the copying function.", 100.0 * (repairing.wall / copying.wall - 1.0));
    Ok(())
}

pub fn startup(scratch: &Path) -> Result<()> {
    let file = scratch.join("small.yaml");
    std::fs::write(&file, crds::SMALL)?;
    let cat = Command::new("cat").stdin(&file).best_of(300)?;
    let crdfix = crdfix(MAIN_JOB).stdin(&file).best_of(300)?;
    println!(
        "\nOne small CRD: crdfix {:.2} ms, `cat` {:.2} ms, {:.1} times as long.",
        crdfix.wall * 1e3,
        cat.wall * 1e3,
        crdfix.wall / cat.wall
    );
    Ok(())
}

pub fn matrix(corpus: &Corpus, scratch: &Path) -> Result<()> {
    let file = scratch.join("input.yaml");
    corpus.sample("/v1").write(&file, Shape::Stream, 1)?;
    let repair = crdfix(MAIN_JOB).stdin(&file).best_of(9)?;
    println!("\nAll releases, on {:.1} MB:", megabytes(&file)?);
    for flags in ["matrix", "matrix --json"] {
        let matrix = crdfix(flags).stdin(&file).best_of(5)?;
        println!("`crdfix {flags}` takes {:.1} times the CPU of the main job.", matrix.cpu / repair.cpu);
    }
    Ok(())
}
