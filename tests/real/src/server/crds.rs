//! What a server makes of CRDs.

use std::collections::HashSet;
use std::fmt;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Refusal, Server};
use crate::crd;
use crate::json::{self, Difference, list, text};

/// A server slows down as its OpenAPI document grows, so only so many CRDs exist at once.
const LARGEST_WAVE: usize = 40;
const LONGEST_CLEANUP: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trial {
    /// Creates for real only where a dry run is known to say too little.
    Quick,
    /// Creates each CRD and waits until it is established.
    Establish,
}

/// In the words of `crdfix matrix`.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    /// With the fields of the spec that the server dropped.
    Trimmed(Vec<String>),
    Rejected(Refusal),
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Trimmed(_) => "trimmed",
            Self::Rejected(_) => "rejected",
        }
    }

    pub fn is_rejected(&self) -> bool {
        matches!(self, Self::Rejected(_))
    }

    pub(crate) fn of(sent: &Value, reply: Result<Value, Refusal>) -> Self {
        let stored = match reply {
            Ok(stored) => stored,
            Err(refusal) => return Self::Rejected(refusal),
        };
        let mut spec = sent["spec"].clone();
        respell_as_returned(&mut spec, &stored["spec"], false);
        let lost = json::lost(&spec, &stored["spec"]).into_iter();
        let dropped = lost.filter(|place| {
            !is_respelled(place) && !place.left.is_some_and(|value| is_zero(sent, &place.pointer, value))
        });
        match dropped.map(|place| place.pointer).collect::<Vec<_>>() {
            pointers if pointers.is_empty() => Self::Accepted,
            pointers => Self::Trimmed(pointers),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted => write!(formatter, "accepted"),
            Self::Trimmed(fields) => write!(formatter, "trimmed of {} fields, such as {}", fields.len(), fields[0]),
            Self::Rejected(refusal) => write!(formatter, "rejected: {refusal}"),
        }
    }
}

/// A server holds a bound as a float, a time in UTC and a bundle as bytes, and writes them in its own way.
fn is_respelled(place: &Difference) -> bool {
    let Some((sent, stored)) = place.left.zip(place.right) else { return false };
    match place.pointer.rsplit('/').next() {
        Some("minimum" | "maximum" | "multipleOf") => sent.is_number() && sent.as_f64() == stored.as_f64(),
        Some("creationTimestamp" | "deletionTimestamp" | "time") => sent.is_string() && stored.is_string(),
        Some("caBundle") => text(sent).trim() == stored,
        _ => false,
    }
}

/// Up to 1.22, a server reads the keywords of nested schemas in any letter case, and returns them in the proper one.
fn respell_as_returned(sent: &mut Value, stored: &Value, is_nested: bool) {
    if let Value::Array(items) = sent {
        return items
            .iter_mut()
            .zip(json::list(stored))
            .for_each(|(item, own)| respell_as_returned(item, own, is_nested));
    }
    let Value::Object(members) = sent else { return };
    for (returned, own) in json::entries(stored) {
        let is_respelled = is_nested && !members.contains_key(returned);
        let written = members.keys().find(|key| is_respelled && key.eq_ignore_ascii_case(returned)).cloned();
        if let Some(member) = written.and_then(|written| members.shift_remove(&written)) {
            members.insert(returned.clone(), member);
        }
        if let Some(member) = members.get_mut(returned) {
            respell_as_returned(
                member,
                own,
                is_nested || matches!(returned.as_str(), "items" | "additionalProperties"),
            );
        }
    }
}

/// What Go takes for unset: it is left out, or replaced by a default.
fn is_zero(crd: &Value, pointer: &str, value: &Value) -> bool {
    // These are pointers in Go, so a server that knows them keeps a `false`.
    if pointer.ends_with("/optionalOldSelf")
        || (pointer == "/preserveUnknownFields" && crd["apiVersion"] == crd::V1BETA1)
    {
        return false;
    }
    let maps = [
        "/properties",
        "/patternProperties",
        "/definitions",
        "/dependencies",
        "/metadata/labels",
        "/metadata/annotations",
    ];
    let is_map = maps.iter().any(|key| pointer.to_lowercase().ends_with(&key.to_lowercase()));
    [json!(false), json!(""), json!([])].contains(value)
        || value.as_f64() == Some(0.0)
        || (is_map && *value == json!({}))
}

impl Server {
    pub fn judge(&self, crd: &Value) -> Verdict {
        self.judge_each(&[crd], Trial::Quick).remove(0)
    }

    /// Submits the CRDs, and leaves none behind.
    pub fn judge_each(&self, crds: &[&Value], trial: Trial) -> Vec<Verdict> {
        self.judge_with(crds, trial, "")
    }

    /// As `judge_each`, but a server that can look for unknown fields refuses them.
    pub fn judge_strictly(&self, crds: &[&Value], trial: Trial) -> Vec<Verdict> {
        self.judge_with(crds, trial, "fieldValidation=Strict")
    }

    /// Holds CRDs to crdfix's first promise, and returns the fault of each, if any.
    pub fn faults_of(&self, crds: &[&Value], trial: Trial) -> Vec<Option<String>> {
        // Where the server can look for unknown fields, kubectl does no more than ask it to.
        let verdicts = self.judge_strictly(crds, trial);
        let mut faults: Vec<_> = verdicts.iter().map(|v| (*v != Verdict::Accepted).then(|| v.to_string())).collect();
        if self.release.has_client_side_validation() {
            let passed: Vec<usize> = (0..crds.len()).filter(|&index| faults[index].is_none()).collect();
            self.validate_with_kubectl(crds, &passed, &mut faults);
        }
        faults
    }

    /// The CRD as a create would store it.
    pub fn dry_run(&self, crd: &Value, query: &str) -> Result<Value, Refusal> {
        self.send_or_crash("POST", &format!("{}?dryRun=All&{query}", collection(crd)), crd).into_result()
    }

    /// What server-side apply makes of a new CRD, in a dry run.
    pub fn apply(&self, crd: &Value) -> Verdict {
        let path = format!("{}?dryRun=All&fieldManager=test", path(crd));
        Verdict::of(crd, self.send_or_crash("PATCH", &path, crd).into_result())
    }

    /// Checks all in one run, and halves a run that fails.
    fn validate_with_kubectl(&self, crds: &[&Value], chosen: &[usize], faults: &mut [Option<String>]) {
        if chosen.is_empty() {
            return;
        }
        let manifest: String = chosen.iter().map(|&index| format!("{}\n", crds[index])).collect();
        let list =
            format!(r#"{{"apiVersion":"v1","kind":"List","items":[{}]}}"#, manifest.trim_end().replace('\n', ","));
        match (self.kubectl_with(&["create", "--dry-run=client", "--validate=strict"], &list), chosen) {
            (Ok(_), _) => {}
            (Err(error), &[only]) => faults[only] = Some(format!("kubectl refuses it: {error}")),
            (Err(_), _) => {
                for half in chosen.chunks(chosen.len().div_ceil(2)) {
                    self.validate_with_kubectl(crds, half, faults);
                }
            }
        }
    }

    fn judge_with(&self, crds: &[&Value], trial: Trial, query: &str) -> Vec<Verdict> {
        let for_real = |crd| trial == Trial::Establish || !self.release.has_dry_run() || needs_creation(crd);

        let mut verdicts: Vec<_> =
            crds.iter().map(|crd| (!for_real(crd)).then(|| Verdict::of(crd, self.dry_run(crd, query)))).collect();
        for wave in waves(crds, (0..crds.len()).filter(|&index| for_real(crds[index]))) {
            let members: Vec<&Value> = wave.iter().map(|&index| crds[index]).collect();
            for (index, reply) in wave.into_iter().zip(self.install_with(&members, query)) {
                verdicts[index] = Some(Verdict::of(crds[index], reply));
            }
            self.uninstall(&members);
        }
        verdicts.into_iter().flatten().collect()
    }

    /// Creates the CRDs, whose names must not clash, and returns each once it is established.
    pub fn install(&self, crds: &[&Value]) -> Vec<Result<Value, Refusal>> {
        self.install_with(crds, "")
    }

    fn install_with(&self, crds: &[&Value], query: &str) -> Vec<Result<Value, Refusal>> {
        let create = |crd: &&Value| self.send("POST", &format!("{}?{query}", collection(crd)), crd).into_result();
        let created: Vec<_> = crds.iter().map(create).collect();
        let established =
            |crd: Value| self.wait_for(&format!("word on {}", crd::name(&crd)), || self.establishment(&crd));
        created.into_iter().map(|reply| reply.and_then(established)).collect()
    }

    /// None while the server is still at work.
    fn establishment(&self, crd: &Value) -> Option<Result<Value, Refusal>> {
        let stored = self.get(&path(crd)).body;
        let conditions = list(&stored["status"]["conditions"]);
        let established = conditions.iter().find(|condition| condition["type"] == "Established")?;
        match (text(&established["status"]), text(&established["reason"])) {
            ("True", _) => Some(Ok(stored)),
            (_, "Installing") => None,
            (_, reason) => Some(Err(Refusal::of_whole(format!("never established: {reason}")))),
        }
    }

    pub fn uninstall(&self, crds: &[&Value]) {
        for crd in crds {
            self.send("DELETE", &path(crd), &Value::Null);
        }
        for crd in crds {
            let start = Instant::now();
            let gone = || {
                let Ok(mut stored) = self.get(&path(crd)).into_result() else { return Some(()) };
                // The server never finishes cleaning up after a CRD whose webhook has a bad certificate, and
                // now and then it misses the deletion of one that it has only just established.
                if has_webhook(&stored) || start.elapsed() > LONGEST_CLEANUP {
                    stored["metadata"]["finalizers"] = json!([]);
                    self.send("PUT", &path(crd), &stored);
                }
                None
            };
            self.wait_for(&format!("removal of {}", crd::name(crd)), gone);
        }
    }
}

/// A dry run neither reaches etcd, which limits the size and refuses a `resourceVersion`, nor reads a webhook's
/// certificate.
pub fn needs_creation(crd: &Value) -> bool {
    has_webhook(crd) || crd["metadata"]["resourceVersion"].is_string() || crd.to_string().len() > 1 << 20
}

fn has_webhook(crd: &Value) -> bool {
    crd["spec"]["conversion"]["strategy"] == "Webhook"
}

fn collection(crd: &Value) -> String {
    format!("/apis/{}/customresourcedefinitions", text(&crd["apiVersion"]))
}

pub(super) fn path(crd: &Value) -> String {
    format!("{}/{}", collection(crd), crd::name(crd))
}

/// Groups the chosen CRDs so that the members of a group can exist together.
pub(super) fn waves(crds: &[&Value], chosen: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let mut waves: Vec<(Vec<usize>, HashSet<String>)> = Vec::new();
    for index in chosen {
        let claims = claimed_names(crds[index]);
        match waves.iter_mut().find(|(members, taken)| members.len() < LARGEST_WAVE && taken.is_disjoint(&claims)) {
            Some((members, taken)) => {
                members.push(index);
                taken.extend(claims);
            }
            None => waves.push((vec![index], claims)),
        }
    }
    waves.into_iter().map(|(members, _)| members).collect()
}

fn claimed_names(crd: &Value) -> HashSet<String> {
    let names = &crd["spec"]["names"];
    let all = ["plural", "singular", "kind"].iter().map(|key| &names[key]).chain(list(&names["shortNames"]));
    all.filter_map(Value::as_str)
        .map(|name| format!("{}.{}", name.to_lowercase(), text(&crd["spec"]["group"])))
        .collect()
}
