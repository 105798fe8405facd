//! Upgrades CRDs on a real cluster as a user would: export, repair with `--installed`, apply.

use std::fs;

use serde_json::{Value, json};

use crate::crdfix::{self, Run};
use crate::failures::Failures;
use crate::release::Release;
use crate::server::{Server, TIME_TO_SETTLE, without_generated};
use crate::{crd, json};

const WAYS_TO_UPDATE: [&[&str]; 3] = [&["apply"], &["apply", "--server-side", "--force-conflicts"], &["replace"]];

/// An upgrade before it has begun.
pub struct Plan {
    pub label: String,
    pub old: Value,
    pub new: String,
    /// Those that the old CRD refuses are left out.
    pub resources: Vec<Value>,
}

#[derive(Debug, Default)]
pub struct Tally {
    pub applied: usize,
    /// The labels of the upgrades that ended with an error beforehand.
    pub refused: Vec<String>,
    pub whole_resources: usize,
    pub truly_harmed_resources: usize,
}

/// What crdfix has made of one plan.
struct Repaired<'a> {
    plan: &'a Plan,
    stored: Vec<Value>,
    without_resources: Run,
    with_resources: Run,
}

fn as_list(items: &[Value]) -> String {
    json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string()
}

fn as_stream<'a>(runs: impl Iterator<Item = &'a Run>) -> String {
    runs.filter_map(|run| run.output().ok()).map(|output| format!("---\n{output}\n")).collect()
}

/// The old CRDs, whose names must differ, go in on the first release. They are replaced on the second.
pub fn upgrade(plans: &[Plan], [first, second]: [Release; 2], failures: &Failures) -> Tally {
    let mut server = Server::start(first);
    let olds = Vec::from_iter(plans.iter().map(|plan| plan.old.clone()));
    server.kubectl_with(&["apply", "--validate=false"], &as_list(&olds)).expect("the old CRDs apply");
    // A server holds back each resource of a CRD that is younger than five seconds.
    std::thread::sleep(3 * TIME_TO_SETTLE);
    let keep = |plan: &Plan| Vec::from_iter(plan.resources.iter().filter_map(|it| server.keep(&plan.old, it).ok()));
    let stored = Vec::from_iter(plans.iter().map(keep));
    if second != first {
        server = server.upgraded_to(second);
    }
    let repaired = Vec::from_iter(plans.iter().zip(stored).map(|(plan, stored)| repair(&server, plan, stored)));

    let changed = repaired.iter().filter(|it| it.with_resources.stdout != it.without_resources.stdout);
    let outputs =
        as_stream(repaired.iter().map(|it| &it.without_resources).chain(changed.map(|it| &it.with_resources)));
    for way in WAYS_TO_UPDATE {
        let tried = server.kubectl_with(&[way, &["--dry-run=server"]].concat(), &outputs);
        failures.check(format!("kubectl {} on {second}", way.join(" ")), tried);
    }
    let best = as_stream(repaired.iter().map(Repaired::best));
    failures.check(format!("kubectl apply on {second}"), server.kubectl_with(&["apply"], &best));
    std::thread::sleep(TIME_TO_SETTLE);

    let mut tally = Tally::default();
    repaired.iter().for_each(|one| one.check(&server, &mut tally, failures));
    tally
}

fn repair<'a>(server: &Server, plan: &'a Plan, kept: Vec<Value>) -> Repaired<'a> {
    let installed = server.installed(&plan.old);
    // One that takes no label today cannot show that it is harmed.
    let stored =
        Vec::from_iter(kept.iter().filter_map(|it| server.read_and_label(&installed, it).ok()).map(|[_, read]| read));
    let folder = tempfile::tempdir().expect("a temporary folder");
    let option = |name: &str, items: &[Value]| {
        fs::write(folder.path().join(name), as_list(items)).expect("a temporary file");
        format!("--{name}={}", folder.path().join(name).display())
    };
    let options =
        [format!("--target={}", server.release), option("installed", &[installed]), option("resources", &stored)];
    let [without_resources, with_resources] = [&options[..2], &options].map(|options| crdfix::run(&plan.new, options));
    Repaired { plan, stored, without_resources, with_resources }
}

impl Repaired<'_> {
    /// Where crdfix has named a harm, the other output is applied to see whether that is true.
    fn best(&self) -> &Run {
        if self.with_resources.exit == Some(0) { &self.with_resources } else { &self.without_resources }
    }

    fn check(&self, server: &Server, tally: &mut Tally, failures: &Failures) {
        let (label, errors) =
            (format!("{} on {}", self.plan.label, server.release), self.with_resources.messages("error"));
        if self.with_resources.declined() {
            tally.refused.push(self.plan.label.clone());
        } else if failures.check(&label, self.with_resources.output()).is_some() {
            tally.applied += 1;
        }
        if self.best().exit != Some(0) {
            return eprintln!("{label}: {}", crate::failures::shorten(&errors.join("; "), 300));
        }
        let (installed, mut harmed) = (server.installed(&self.plan.old), 0);
        for stored in &self.stored {
            let harm = match server.read_and_label(&installed, stored) {
                Ok(states) => states.into_iter().find_map(|state| self.loss(stored, state)),
                Err(refusal) => Some(refusal.to_string()),
            };
            match harm {
                Some(harm) if errors.is_empty() => {
                    failures.add(&label, format!("exit 0, but {stored} is harmed: {harm}"))
                }
                Some(_) => harmed += 1,
                None => tally.whole_resources += 1,
            }
        }
        tally.truly_harmed_resources += harmed;
        if harmed < errors.len() {
            failures.add(&label, format!("only {harmed} resources are harmed, but: {errors:?}"));
        }
    }

    fn loss(&self, stored: &Value, mut state: Value) -> Option<String> {
        state["apiVersion"] = crd::api_version(&self.plan.old, crd::version_of(stored)).into();
        let (before, after) = (without_generated(stored.clone()), without_generated(state));
        json::lost(&before, &after).iter().find(|it| it.right.is_none()).map(ToString::to_string)
    }
}
