//! What is done for speed changes no result.

use std::collections::BTreeMap;
use std::process::Command;

use crdfix::Release;
use serde_json::{Value, json};

use crate::support::*;

/// The verdict, the repair and the reasons, by the position of the CRD and the release.
fn cells_of_matrix(flags: &str, crds: &str) -> BTreeMap<(usize, Release), [String; 3]> {
    let table = crdfix(&format!("matrix {flags}"), crds).exits(0).stdout;
    let (header, rows) = table.split_once('\n').unwrap();
    let starts = ["RELEASES", "VERDICT", "REPAIR", "REASONS"].map(|title| header.find(title).unwrap());
    let (mut cells, mut crd) = (BTreeMap::new(), 0);
    for row in rows.lines() {
        let column = |index: usize| {
            let text = row.chars().take(starts.get(index + 1).copied().unwrap_or(usize::MAX)).skip(starts[index]);
            String::from_iter(text).trim().to_owned()
        };
        crd += usize::from(!row.starts_with(' '));
        let releases = column(0).parse::<crdfix::Target>().unwrap().releases();
        cells.extend(releases.iter().map(|release| ((crd, release), [1, 2, 3].map(column))));
    }
    cells
}

#[test]
fn releases_that_share_their_work_get_the_answers_that_each_gets_alone() {
    let cases =
        files_in(&project("tests/cases")).into_iter().filter(|file| file.extension().unwrap_or_default() == "yaml");
    let crds = Vec::from_iter(cases.map(|file| std::fs::read_to_string(file).unwrap())).join("\n---\n");
    let together = cells_of_matrix("", &crds);
    let releases = "1.9..latest".parse::<crdfix::Target>().unwrap().releases();
    let alone = BTreeMap::from_iter(releases.iter().flat_map(|it| cells_of_matrix(&format!("--target {it}"), &crds)));
    assert!(alone.len() > 1000 && alone.len() == together.len());
    together.iter().for_each(|(place, cell)| assert_eq!(*cell, alone[place], "{place:?}"));
}

/// Each gets two results, one of them for three places.
fn old_crds(count: usize) -> Vec<String> {
    let crd = crd_with("v1beta1", json!({"type": "object", "properties": {"sail": {"type": "object"}, "size": {}}}));
    let crd = serde_yaml::to_string(&crd).unwrap();
    Vec::from_iter((0..count).map(|index| crd.replace("example.com", &format!("c{index}.example.com"))))
}

#[test]
fn results_are_the_same_whether_places_are_counted_or_listed_and_however_many_there_are() {
    let crds = old_crds(600);
    let items = Vec::from_iter(crds.iter().map(String::as_str));
    let earlier = "{message: earlier, severity: info}";
    for rest in
        ["".into(), format!("results: [{earlier}]"), format!("results:\n  items:\n  - {earlier} # kept\nlast: 1\n")]
    {
        let list = resource_list(&items, &rest);
        let counted = crdfix("--target latest --quiet", &list).exits(0).stdout;
        assert_eq!(counted, crdfix("--target latest --verbose", &list).exits(0).stdout);
        assert_eq!(counted.contains("# kept"), rest.contains("# kept"));
        // The results of JSON are added all at once.
        let at_once = crdfix("--target latest --verbose", yaml(&list).to_string()).exits(0).stdout;
        assert_eq!(yaml(&counted), serde_json::from_str::<Value>(&at_once).unwrap());
        assert!(counted.matches("resourceRef").count() > 1000 && counted.contains("places in all"));
    }
}

#[test]
fn a_long_validation_says_the_same_with_any_number_of_threads() {
    let resource = |index| {
        let length = if index % 100 == 0 { 200 } else { 20 };
        format!(
            "---\napiVersion: example.com/v1\nkind: Kite\nmetadata:\n  name: k{index}\n# {:300}\nlines:\n- side: left\n  length: {length}\n",
            ""
        )
    };
    let input = String::from_iter((0..8000).map(resource)) + "---\n" + &repaired_kite();
    let [first, others @ ..] = ["1", "2", "7"].map(|threads| {
        let run = feed(Command::new(CRDFIX).args(["validate", "--json"]).env("RAYON_NUM_THREADS", threads), &input);
        let run = run.exits(1).says("7920 accepted, 80 rejected");
        (run.stdout, run.stderr)
    });
    assert!(others.iter().all(|other| *other == first));
}

#[test]
fn a_crd_that_no_resource_needs_is_examined_all_the_same() {
    let unused = repaired_kite().replace("example.com", "example.org");
    let kite = "apiVersion: example.com/v1\nkind: Kite\nmetadata: {name: red}\n";
    let validate = |unused: &str| {
        Folder::with(&[("crds.yaml", &format!("{}---\n{unused}", repaired_kite())), ("kite.yaml", kite)])
            .crdfix("validate --crds crds.yaml kite.yaml")
    };
    validate(&unused).exits(0).says("1 accepted");
    validate(&unused.replace("maximum: 120", "maximum: [120")).exits(2).says("crds.yaml");
    validate(&unused.replace("type: integer", "maximum: 5")).fails(2, "has another value");
    validate(&unused.replace("k8s.io/v1", "k8s.io/v2")).fails(2, "in kites.example.org, at apiVersion");
    validate(&unused.replace("120", &format!("[{}]", "0,".repeat(500_000)))).fails(2, "more than 500000 values");
}
