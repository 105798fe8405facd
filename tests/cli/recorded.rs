//! Holds crdfix to what real servers answered. `tests/real/run record` asks them, and writes `tests/recorded`.

#[path = "../recorded/format.rs"]
mod format;

use std::collections::BTreeSet;
use std::fs;

use crdfix_release::{Capability, Release};
use format::{Answers, RECORD_AGAIN, key};
use serde_json::Value;

use crate::support::{crdfix, project, yaml};

const OF_KUBECTL: &str = "kubectl's own error";

/// The quotations of `crdfix explain` that no recording can have, and why.
const UNRECORDED_ERRORS: [(&str, &str); 11] = [
    ("OutOfSync", "what Argo CD says"),
    ("error converting YAML to JSON", OF_KUBECTL),
    ("no matches for kind \"CustomResourceDefinition\" in version \"apiextensions.k8s.io/v1beta1\"", OF_KUBECTL),
    ("unknown field \"x-kubernetes-validations\"", OF_KUBECTL),
    ("JSONSchemaProps.maximum: got \"integer\", expected \"number\"", OF_KUBECTL),
    ("array should have exactly one sub-item", OF_KUBECTL),
    ("missing required field \"storedVersions\"", OF_KUBECTL),
    ("missing required field \"conditions\"", OF_KUBECTL),
    ("error validating data: ValidationError(CustomResourceDefinition.spec): unknown field", OF_KUBECTL),
    ("cannot convert int64 to float64", "the answer to a patch by kubectl, which tests/real/tests/bounds.rs sends"),
    (
        "must only have \"properties\", \"required\" or \"description\" at the root if the status subresource is enabled",
        "1.11 has no test server",
    ),
];

/// The capability that each quirk of `tests/real/quirks` has in the table of releases.
const QUIRKS: [(&str, Capability); 9] = [
    ("array-type-needs-items", Capability::ArrayTypeNeedsItems),
    ("branches-share-a-format", Capability::BranchesShareAFormat),
    ("checks-int32-without-type", Capability::ChecksInt32WithoutType),
    ("drops-nulls", Capability::DropsNulls),
    ("ignores-cidr-format", Capability::IgnoresCidrFormat),
    ("ignores-duplicates", Capability::IgnoresDuplicates),
    ("ignores-duplicates-in-status", Capability::IgnoresDuplicatesInStatus),
    ("items-need-array-type", Capability::ItemsNeedArrayType),
    ("lists-pass-as-formatted-strings", Capability::ListsPassAsFormattedStrings),
];

struct File {
    name: String,
    text: String,
}

fn files_in(folder: &str) -> Vec<File> {
    let read = |entry: fs::DirEntry| File {
        name: entry.file_name().into_string().unwrap(),
        text: fs::read_to_string(entry.path()).unwrap(),
    };
    project(folder).read_dir().unwrap().map(|entry| read(entry.unwrap())).collect()
}

/// The name and the release of `NAME.RELEASE.yaml` in `tests/reports`.
fn as_report(file: &File) -> Option<(&str, u32)> {
    let (name, minor) = file.name.strip_suffix(".yaml")?.split_once(".1.")?;
    Some((name, minor.parse().ok()?))
}

fn reports() -> Vec<File> {
    files_in("tests/reports").into_iter().filter(|file| as_report(file).is_some()).collect()
}

fn crds() -> Vec<File> {
    files_in("tests/cases").into_iter().chain(reports()).collect()
}

/// Each answer is taken once, and none may be left.
struct Recording {
    servers: Vec<u32>,
    answers: Answers,
}

impl Recording {
    fn of(topic: &str) -> Self {
        let file = yaml(&fs::read_to_string(project(&format!("tests/recorded/{topic}.yaml"))).unwrap());
        let answers = format::answers(&file);
        assert!(!answers.is_empty(), "{topic} has no answers: {RECORD_AGAIN}");
        Self { servers: format::servers(&file), answers }
    }

    #[track_caller]
    fn take(&mut self, key: &str, minor: u32) -> Value {
        let answer = self.answers.remove(&(key.to_owned(), minor));
        answer.unwrap_or_else(|| panic!("{key} is new or has changed, so 1.{minor} has not judged it: {RECORD_AGAIN}"))
    }

    #[track_caller]
    fn finish(self) {
        let left = BTreeSet::from_iter(self.answers.into_keys().map(|(key, _)| key));
        assert!(left.is_empty(), "nothing asks for {left:?} any more: {RECORD_AGAIN}");
    }
}

/// An answer is a word, or a map whose first key is that word.
fn word(answer: &Value) -> &str {
    answer.as_str().or_else(|| Some(answer.as_object()?.keys().next()?)).unwrap()
}

/// The oracle has only the code of 1.36 to stand for 1.35, and this check came with 1.36 without a feature gate.
const NOT_EMULATED: (&str, u32) = ("metadata-example.v1.yaml", 35);

#[test]
fn the_matrix_gives_the_verdict_of_each_server() {
    let (mut recording, mut wrong) = (Recording::of("originals"), Vec::new());
    for File { name, text } in crds() {
        let rows: Value = serde_json::from_str(&crdfix("matrix --json", &text).exits(0).stdout).unwrap();
        for minor in recording.servers.clone() {
            let (claimed, answer) =
                (&rows[0]["releases"][format!("1.{minor}")], recording.take(&key(&name, &text), minor));
            if (name.as_str(), minor) == NOT_EMULATED {
                assert_eq!((claimed.as_str(), word(&answer)), (Some("accepted"), "rejected"), "{name}");
            } else if claimed != word(&answer) {
                wrong.push(format!("{name} on 1.{minor}: the matrix says {claimed}, the server {answer}"));
            }
        }
    }
    recording.finish();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn servers_take_each_repaired_case_whole() {
    let mut recording = Recording::of("repairs");
    for File { name, text } in crds() {
        for minor in recording.servers.clone() {
            let run = crdfix(&format!("--target 1.{minor} --allow looser,stricter,lossy"), &text);
            // A case that is declined has no answer; if it had one, `finish` fails.
            if run.code != Some(1) {
                assert_eq!(recording.take(&key(&name, &run.exits(0).stdout), minor), "accepted", "{name} on 1.{minor}");
            }
        }
    }
    recording.finish();
}

fn has_all_of(stored: &Value, sent: &Value) -> bool {
    match sent {
        Value::Object(fields) => {
            stored.is_object() && fields.iter().all(|(key, it)| stored.get(key).is_some_and(|own| has_all_of(own, it)))
        }
        _ => stored == sent,
    }
}

#[test]
fn a_reported_crd_has_a_finding_and_then_tells_its_resources_apart() {
    let mut recording = Recording::of("reports");
    for crd in reports() {
        let (report, minor) = as_report(&crd).unwrap();
        let options = format::options_of_report(report, minor).join(" ");
        let said = crdfix(&format!("--verbose {options}"), &crd.text).stderr;
        assert!(said.starts_with("info[") || said.starts_with("warning["), "{report}: {said}");
        let output = crdfix(&options, &crd.text).exits(0).stdout;
        for (kind, expected) in [("valid", "stored whole"), ("invalid", "refused")] {
            let name = format!("{report}.{kind}.yaml");
            let text = fs::read_to_string(project("tests/reports").join(&name)).unwrap();
            let of_file = key(&name, &format!("{output}{text}"));
            for resource in text.split("\n---\n").map(yaml) {
                let key = format!("{of_file} {}", resource["metadata"]["name"].as_str().unwrap());
                let answer = recording.take(&key, minor);
                let has_only_gained_defaults =
                    answer.get("stored as").is_some_and(|it| has_all_of(&it["spec"], &resource["spec"]));
                let word = if has_only_gained_defaults { "stored whole" } else { word(&answer) };
                assert_eq!(word, expected, "{key}: {answer}");
            }
        }
    }
    recording.finish();
}

#[test]
fn the_table_gives_each_quirk_to_the_releases_that_show_it() {
    let (mut recording, mut with_a_case) = (Recording::of("quirks"), BTreeSet::new());
    for File { name, text } in files_in("tests/real/quirks") {
        let found = QUIRKS.into_iter().find(|(quirk, _)| name.split('.').next() == Some(quirk));
        let (quirk, capability) = found.unwrap_or_else(|| panic!("{name} has no capability"));
        with_a_case.insert(quirk);
        let (case, key) = (yaml(&text), key(&name, &text));
        let shows_it = |answer: Value| answer.to_string().contains(case["symptom"].as_str().unwrap());
        for minor in recording.servers.clone() {
            let release = Release::all().find(|release| release.to_string() == format!("1.{minor}")).unwrap();
            assert_eq!(release.has(capability), shows_it(recording.take(&key, minor)), "{name} on {release}");
            if case.get("contrast").is_some() {
                assert!(!shows_it(recording.take(&format!("{key} contrast"), minor)), "{name} on {release}");
            }
        }
    }
    recording.finish();
    assert_eq!(with_a_case, BTreeSet::from(QUIRKS.map(|(quirk, _)| quirk)));
}

/// The causes in an answer, as a server prints them.
fn causes(answer: &Value) -> impl Iterator<Item = String> {
    let lists = answer.as_object().into_iter().flatten().filter_map(|(_, causes)| causes.as_array());
    lists.flatten().map(|cause| match cause.as_str() {
        Some(message) => message.to_owned(),
        None => format!("{}: {}", word(cause), cause[word(cause)].as_str().unwrap()),
    })
}

#[test]
fn each_error_that_a_rule_quotes_is_one_that_a_server_gave() {
    let answers = ["originals", "errors"].into_iter().flat_map(|topic| Recording::of(topic).answers.into_values());
    let said: BTreeSet<_> = answers.flat_map(|answer| Vec::from_iter(causes(&answer))).collect();
    let mut unrecorded = BTreeSet::new();
    for rule in crdfix("rules", "").exits(0).stdout.lines().filter_map(|line| line.split(' ').next()) {
        let page = crdfix(&format!("explain {rule}"), "").exits(0).stdout;
        let (_, rest) = page.split_once("The error that you may have seen:\n\n").expect(rule);
        let quoted: Vec<_> = rest.lines().map_while(|line| line.strip_prefix("    ")).collect();
        assert!(!quoted.is_empty(), "{rule} quotes no error");
        let is_unrecorded = |error: &&str| !said.iter().any(|cause| cause.contains(error));
        unrecorded.extend(quoted.into_iter().filter(is_unrecorded).map(str::to_owned));
    }
    let excused = BTreeSet::from(UNRECORDED_ERRORS.map(|(error, _)| error.to_owned()));
    let wrong: Vec<_> = unrecorded.symmetric_difference(&excused).collect();
    assert!(wrong.is_empty(), "each must be either in a recording or in UNRECORDED_ERRORS: {wrong:#?}");
}

#[test]
fn each_write_fares_as_it_did_on_each_server() {
    let recording = yaml(&fs::read_to_string(project("tests/recorded/writes.yaml")).unwrap());
    let (answers, mut compared) = (format::answers(&recording), 0);
    for path in crate::support::files_in(&project("tests/writes"))
        .iter()
        .filter(|path| !path.to_string_lossy().ends_with(".old.yaml"))
    {
        let (name, old) = (path.file_name().unwrap().to_str().unwrap(), path.with_extension("old.yaml"));
        let of_file = key(name, &[path, &old].map(|path| fs::read_to_string(path).unwrap()).concat());
        for minor in format::servers(&recording) {
            let old = format!("tests/writes/{}", old.file_name().unwrap().display());
            let run = crdfix(&format!("validate --json --target 1.{minor} --old {old} tests/writes/{name}"), "");
            for entry in serde_json::from_str::<Vec<Value>>(&run.stdout).expect(&run.stderr) {
                let errors = entry["errors"].as_array().unwrap();
                let fields = || errors.iter().map(|error| error["field"].as_str().unwrap()).collect();
                let key = format!("{of_file} {}", entry["name"].as_str().unwrap());
                let theirs = answers.get(&(key.clone(), minor)).expect(RECORD_AGAIN);
                let ours = match errors.first() {
                    Some(_) if theirs == format::REQUEST_FAILS => theirs.clone(),
                    Some(first) if first["message"].as_str().unwrap().starts_with("its CRD is") => {
                        format::CRD_REFUSED.into()
                    }
                    first => format::of_write(first.map_or(Ok(&entry["stored"]), |_| Err(fields())), minor),
                };
                assert_eq!(&ours, theirs, "{key} on 1.{minor}");
                compared += 1;
            }
        }
    }
    assert_eq!(compared, answers.len(), "{RECORD_AGAIN}");
}
