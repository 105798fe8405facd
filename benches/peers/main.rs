//! Measures crdfix beside its peers: `cargo bench -- FOLDER [SECTION...]`, with `yq` and `kustomize` in PATH.
//!
//! Every figure is the best of several runs, and only ratios within one run mean anything.

mod inputs;
mod measure;

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};

use inputs::{Corpus, Shape};
use measure::{Command, Usage};

/// `CRDFIX_BIN` names another build to measure.
static CRDFIX: LazyLock<String> =
    LazyLock::new(|| std::env::var("CRDFIX_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_crdfix").into()));
const MAIN_JOB: &str = "--target 1.29 --bounds float";
const YQ_BOUNDS: &str = r#"(.. | select(tag == "!!int") | select(key == "minimum" or key == "maximum" or key == "multipleOf")) |= (to_string + ".0" | . tag = "!!float" | . style = "")"#;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1).filter(|argument| argument != "--bench");
    let corpus = Corpus::read(Path::new(
        &arguments.next().context("usage: cargo bench -- FOLDER [small|large|kustomize|startup]...")?,
    ))?;
    let chosen: Vec<_> = arguments.collect();
    let is_chosen = |section: &str| chosen.is_empty() || chosen.iter().any(|name| name == section);
    let scratch = tempfile::tempdir()?;
    if is_chosen("small") || is_chosen("large") {
        throughput(&corpus, scratch.path(), is_chosen("large"))?;
    }
    if is_chosen("kustomize") {
        under_kustomize(&corpus, scratch.path())?;
    }
    if is_chosen("startup") {
        startup(scratch.path())?;
    }
    Ok(())
}

fn row(what: &str, usage: Usage, baseline: Usage) {
    let Usage { wall, cpu, peak_mb } = usage;
    println!("| {what} | {wall:.3} | {cpu:.3} | {peak_mb:.0} | {:.1} |", baseline.wall / wall);
}

fn heading(title: &str, ratio: &str) {
    println!("\n{title}\n\n| Command | Wall s | CPU s | Peak MB | {ratio} |\n|---|--:|--:|--:|--:|");
}

fn megabytes(file: &Path) -> Result<f64> {
    Ok(file.metadata()?.len() as f64 / 1e6)
}

fn throughput(corpus: &Corpus, scratch: &Path, with_large: bool) -> Result<()> {
    // Debian's `yq` is another program, and a slower one.
    let version = std::process::Command::new("yq").arg("--version").output().context("cannot start yq")?.stdout;
    anyhow::ensure!(String::from_utf8_lossy(&version).contains("mikefarah"), "the `yq` in PATH is not mikefarah/yq");
    let (mixed, beta, v1) = (corpus.sample(""), corpus.sample("/v1beta1"), corpus.sample("/v1"));
    let repaired = mixed.through(&CRDFIX, "--target latest", scratch)?;
    let jobs = [
        ("main job", &mixed, MAIN_JOB),
        ("nothing to repair", &repaired, "--target latest"),
        ("converting up", &beta, "--target latest"),
        ("converting down", &v1, "--target 1.15"),
    ];
    let file = scratch.join("input.yaml");
    for (shape, (job, sample, flags)) in
        [Shape::Stream, Shape::ResourceList].into_iter().flat_map(|shape| jobs.map(|job| (shape, job)))
    {
        let crdfix = || Command::new(&CRDFIX).flags(flags).stdin(&file);
        let mut small = None;
        for copies in [1, 10].into_iter().take(1 + usize::from(with_large)) {
            sample.write(&file, shape, copies)?;
            let (runs, size) = (if copies == 1 { 9 } else { 2 }, megabytes(&file)?);
            let all = crdfix().best_of(runs)?;
            // At ten times the size yq takes long, so it runs for the main job only.
            if copies == 1 || flags == MAIN_JOB {
                let yq = Command::new("yq").flags(".").stdin(&file).best_of(if copies == 1 { 2 } else { 1 })?;
                heading(&format!("{shape:?}, {size:.1} MB, {job}: `crdfix {flags}`"), "Times as fast as `yq .`");
                row("`yq .`", yq, yq);
                if (flags, copies) == (MAIN_JOB, 1) {
                    row("yq, editing the bounds", Command::new("yq").argument(YQ_BOUNDS).stdin(&file).best_of(1)?, yq);
                }
                row("crdfix, one thread", crdfix().env("RAYON_NUM_THREADS", "1").best_of(runs)?, yq);
                row("crdfix, all threads", all, yq);
                row("`cat`", Command::new("cat").stdin(&file).best_of(runs)?, yq);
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

fn under_kustomize(corpus: &Corpus, scratch: &Path) -> Result<()> {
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

fn startup(scratch: &Path) -> Result<()> {
    let file = scratch.join("small.yaml");
    std::fs::write(&file, inputs::SMALL)?;
    let cat = Command::new("cat").stdin(&file).best_of(300)?;
    let crdfix = Command::new(&CRDFIX).flags(MAIN_JOB).stdin(&file).best_of(300)?;
    println!(
        "\nOne small CRD: crdfix {:.2} ms, `cat` {:.2} ms, {:.1} times as long.",
        crdfix.wall * 1e3,
        cat.wall * 1e3,
        crdfix.wall / cat.wall
    );
    Ok(())
}
