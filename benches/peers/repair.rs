//! Repair and `matrix`.

use std::path::Path;

use anyhow::Result;

use crate::crds::{self, Corpus, Shape};
use crate::measure::{CRDFIX, Command, crdfix, heading, in_turns, megabytes, row, yq};

const MAIN_JOB: &str = "--target 1.29 --bounds float";

pub fn throughput(corpus: &Corpus, scratch: &Path, with_large: bool) -> Result<()> {
    let (mixed, beta, v1) = (corpus.sample(""), corpus.sample("/v1beta1"), corpus.sample("/v1"));
    let repaired = mixed.through(&CRDFIX, "--target latest", scratch)?;
    let jobs = [
        ("main job", &v1, MAIN_JOB),
        ("nothing to repair", &repaired, "--target latest"),
        ("converting up", &beta, "--target latest"),
        ("converting down", &v1, "--target 1.15"),
    ];
    let [small, large] = ["small.yaml", "large.yaml"].map(|name| scratch.join(name));
    for (shape, (job, sample, flags)) in
        [Shape::Stream, Shape::ResourceList].into_iter().flat_map(|shape| jobs.map(|job| (shape, job)))
    {
        let repair = |file| crdfix(flags).stdin(file);
        sample.write(&small, shape, 1)?;
        let peers = [yq()?.flags("."), crdfix(flags).on_one_thread(), crdfix(flags), Command::new("cat")];
        let [copy, one, all, cat] = in_turns(9, peers.map(|command| command.stdin(&small)))?;
        heading(
            &format!("{shape:?}, {:.1} MB, {job}: `crdfix {flags}`", megabytes(&small)?),
            "Times as fast as `yq .`",
        );
        for (name, usage) in
            [("`yq .`", copy), ("crdfix, one thread", one), ("crdfix, all threads", all), ("`cat`", cat)]
        {
            row(name, usage, copy);
        }
        if with_large {
            sample.write(&large, shape, 10)?;
            let [once, tenfold] = in_turns(7, [repair(&small), repair(&large)])?;
            println!(
                "\nTen times the input: {:.1} times the time; peak memory {:.1} times the input.",
                tenfold.wall / once.wall,
                tenfold.peak_mb / megabytes(&large)?
            );
        }
    }
    Ok(())
}

pub fn under_kustomize(corpus: &Corpus, scratch: &Path) -> Result<()> {
    let sample = corpus.sample("");
    let functions =
        [("no function", None), ("a function that copies its input", Some("cat")), ("crdfix", Some(CRDFIX.as_str()))];
    let build = |index: usize| -> Result<Command> {
        let (folder, function) = (scratch.join(format!("kustomization-{index}")), functions[index].1);
        std::fs::create_dir(&folder)?;
        sample.write(&folder.join("crds.yaml"), Shape::Stream, 1)?;
        let config = format!(
            "apiVersion: config.crdfix.dev/v1alpha1\nkind: CrdFix\nmetadata:\n  name: crdfix\n  annotations:\n    config.kubernetes.io/function: |\n      exec: {{path: {}}}\nspec: {{target: '1.29', bounds: float}}\n",
            function.unwrap_or_default()
        );
        std::fs::write(folder.join("function.yaml"), config)?;
        let transformers = if function.is_some() { "transformers: [function.yaml]\n" } else { "" };
        std::fs::write(folder.join("kustomization.yaml"), format!("resources: [crds.yaml]\n{transformers}"))?;
        Ok(Command::new("kustomize").flags("build --enable-alpha-plugins --enable-exec").argument(folder))
    };
    let [plain, copying, repairing] = in_turns(3, [build(0)?, build(1)?, build(2)?])?;
    heading("`kustomize build`", "Times as fast as with the copy");
    functions.iter().zip([plain, copying, repairing]).for_each(|((name, _), usage)| row(name, usage, copying));
    println!("\ncrdfix adds {:.1}% to the copying function.", 100.0 * (repairing.wall / copying.wall - 1.0));
    Ok(())
}

pub fn startup(scratch: &Path) -> Result<()> {
    let file = scratch.join("small.yaml");
    std::fs::write(&file, crds::SMALL)?;
    let [cat, crdfix] = in_turns(301, [Command::new("cat"), crdfix(MAIN_JOB)].map(|command| command.stdin(&file)))?;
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
    let jobs = [MAIN_JOB, "matrix", "matrix --json"];
    let [repair, table, json] = in_turns(9, jobs.map(|flags| crdfix(flags).stdin(&file)))?;
    println!("\nAll releases, on {:.1} MB:", megabytes(&file)?);
    for (flags, matrix) in jobs[1..].iter().zip([table, json]) {
        println!("`crdfix {flags}` takes {:.1} times the CPU of the main job.", matrix.cpu / repair.cpu);
    }
    Ok(())
}
