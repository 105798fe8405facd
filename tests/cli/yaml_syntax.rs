//! YAML that kubectl cannot read is respelled, in every way of running crdfix.

use crate::support::*;

const FLAGS: &str = "--target 1.20";
const NOTE: &str = "kind: Note\ntext: \"a\\/b\"\n";

/// A CRD that needs nothing else, with this for its integer field.
fn with_field(field: &str) -> String {
    repaired_kite().replace("length:\n                  type: integer\n                  maximum: 120", field)
}

#[test]
fn a_misspelled_crd_fails_the_check_and_the_matrix_until_it_is_repaired() {
    let table = [
        ("url: {type: string, pattern: ^https?://}", "url: {type: string, pattern: '^https?://'}"),
        (r#"url: {type: string, pattern: "^a\/"}"#, r#"url: {type: string, pattern: "^a/"}"#),
        (r#"url: {type: string, title: "\ud83d\ude00"}"#, r#"url: {type: string, title: "\U0001F600"}"#),
        ("url: {type: string}\n\t", "url: {type: string}\n"),
    ];
    for (before, after) in table.map(|(before, after)| (with_field(before), with_field(after))) {
        crdfix("--check", &before).exits(1).says("info[yaml-syntax]").says("would repair 1 of 1 CRD");
        let matrix = crdfix("matrix", &before).exits(0).stdout;
        assert!(matrix.contains("rejected  same") && matrix.contains("yaml-syntax") && !matrix.contains("accepted"));
        assert_eq!(crdfix(FLAGS, &before).exits(0).stdout, after);
        crdfix("--check", &after).exits(0);
    }
}

#[test]
fn other_repairs_are_made_too_and_point_into_the_input() {
    let input = KITE.replace("  scope", "\t\t\t\n\t# where\n  scope");
    let run = crdfix(FLAGS, &input).exits(0).says("<stdin>:32:17").says("32 |                 side:");
    assert_eq!(run.stdout, repaired_kite().replace("  scope", "\n# where\n  scope"));
}

#[test]
fn the_rule_can_be_skipped_while_others_edit() {
    let misspelled = |text: &str| text.replace("  scope", "\t\n  scope");
    assert_eq!(
        crdfix("--target 1.20 --skip yaml-syntax", misspelled(KITE)).exits(0).stdout,
        misspelled(&repaired_kite())
    );
    let annotation = "metadata:\n  annotations: {crdfix.dev/skip: yaml-syntax}\n";
    crdfix("--check", misspelled(&repaired_kite()).replace("metadata:\n", annotation)).exits(0);
}

#[test]
fn a_document_that_is_no_crd_stops_kubectl_too() {
    let input = format!("{NOTE}---\n{}", repaired_kite());
    crdfix("--check", &input).exits(1).says("and the syntax of 1 other document");
    crdfix("matrix", &input).exits(0).says("kubectl stops at this document");
    assert_eq!(crdfix(FLAGS, &input).exits(0).stdout, input.replace("\\/", "/"));
    crdfix(FLAGS, input.replace("\\/", "\\d")).fails(2, "no such escape");
}

#[test]
fn a_resource_list_is_respelled_in_its_items_and_around_them() {
    for (item, rest) in [(NOTE, ""), ("kind: Note\ntext: a/b\n", "note: [a?]\n")] {
        let output = crdfix(FLAGS, resource_list(&[item, KITE], rest)).exits(0).stdout;
        let list = yaml(&output);
        assert_eq!((&list["items"][0]["text"], &list["items"][1]), (&"a/b".into(), &yaml(&repaired_kite())));
        assert!(output.contains("rule: yaml-syntax") && !output.contains("a\\/b") && !output.contains("[a?]"));
    }
}

#[test]
fn what_only_kubectl_takes_is_repaired_as_it_is_written() {
    let odd = |text: &str| {
        let text = text.replace("kind: Kite", "kind: \"Kite\"#glued").replace("maximum: 120", "title: \"\\'\"");
        format!("kind: Note\nlist: [-]\n---# next\n{text}")
    };
    assert_eq!(crdfix(FLAGS, odd(KITE)).exits(0).stdout, odd(&repaired_kite()));
}

#[test]
fn a_last_line_of_spaces_moves_with_its_block_of_text() {
    let crd = serde_yaml::to_string(&crd_with("v1beta1", serde_json::json!({"description": "TEXT"}))).unwrap();
    let input = crd.replace("TEXT", "|\n            text\n              ");
    let output = yaml(&crdfix("--target 1.34", input).exits(0).stdout);
    let schema = &output["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    assert_eq!(schema["properties"]["spec"]["description"], "text\n  \n");
}

#[test]
fn files_are_joined_so_that_kubectl_reads_every_document() {
    let json = r#"{"kind": "A"}{"kind": "B", "text": "\/"}"#;
    let folder = Folder::with(&[("a.json", json), ("c.yaml", "{kind: C}"), ("d.yaml", "{kind: D}\n")]);
    let as_yaml = "---\n{\"kind\": \"A\"}\n---\nkind: B\ntext: \"/\"\n---\n{kind: C}";
    assert_eq!(folder.crdfix("a.json c.yaml").exits(0).stdout, as_yaml);
    assert_eq!(folder.crdfix("c.yaml d.yaml").exits(0).stdout, "---\n{kind: C}\n---\n{kind: D}\n");
}
