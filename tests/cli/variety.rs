//! Files as people save them give the result of a clean one, or a message that names the cause.

use serde_json::{Value, json};

use crate::support::*;

const FLAGS: &str = "--target 1.20";

/// The repair of a respelled file is the respelled repair.
#[track_caller]
fn survives(respell: impl Fn(&str) -> String) {
    assert_eq!(crdfix(FLAGS, respell(KITE)).exits(0).stdout, respell(&repaired_kite()));
}

#[track_caller]
fn means_the_same(input: &str) {
    let as_json = |text: &str| {
        serde_json::from_str::<Value>(&crdfix("--target 1.20 --output json", text).exits(0).stdout).unwrap()
    };
    assert_eq!(as_json(input), as_json(KITE));
}

#[test]
fn marks_line_ends_and_empty_documents_stay() {
    survives(|text| format!("\u{feff}{text}"));
    survives(|text| text.replace('\n', "\r\n"));
    survives(|text| text.trim_end().to_owned());
    survives(|text| format!("---\n---\n# only a comment\n---\n{text}...\n---\n"));
    survives(|text| text.lines().map(|line| format!("   {line}\n")).collect());
}

#[test]
fn other_indentation_is_followed() {
    survives(|text| {
        let (head, versions) = text.split_at(text.find("  - name").unwrap());
        head.to_owned()
            + &versions.lines().map(|line| format!("  {}\n", line.replace("- side", "  - side"))).collect::<String>()
    });
    let doubled = |line: &str| {
        let (content, indent) = (line.trim_start(), line.len() - line.trim_start().len());
        format!("{}{}\n", " ".repeat(2 * indent), content.replace("- name", "-   name"))
    };
    survives(|text| text.lines().map(doubled).collect());
}

#[test]
fn flow_style_and_json_mean_the_same() {
    let compact = yaml(KITE).to_string();
    means_the_same(&compact);
    means_the_same(&format!("# flow\n{}", compact.replace("\":", "\": ").replace("\"type\"", "type")));
    means_the_same(&serde_json::to_string_pretty(&yaml(KITE)).unwrap().replace("  ", "\t"));
    let twice = crdfix(FLAGS, format!("{compact}{compact}")).exits(0).stdout;
    assert_eq!(twice.matches(r#""required":["side"]"#).count(), 2);
}

#[test]
fn other_letter_case_is_corrected() {
    means_the_same(
        &KITE
            .replace("kind: CustomResourceDefinition", "kind: customResourceDefinition")
            .replace("Namespaced", "namespaced"),
    );
    means_the_same(
        &KITE
            .replace("openAPIV3Schema", "openAPIv3Schema")
            .replace("maximum", "Maximum")
            .replace("type: string", "type: String"),
    );
}

#[test]
fn the_output_of_kubectl_get_and_nested_lists_are_repaired() {
    let mut stored = yaml(KITE);
    stored["metadata"]["resourceVersion"] = json!("7");
    stored["status"] =
        json!({"acceptedNames": {"kind": "Kite", "plural": "kites"}, "conditions": [], "storedVersions": ["v1"]});
    let inner = json!({"apiVersion": "v1", "items": [stored], "kind": "List", "metadata": {"resourceVersion": ""}});
    let nested = serde_yaml::to_string(&json!({"apiVersion": "v1", "items": [inner], "kind": "List"})).unwrap();
    let item = yaml(&crdfix(FLAGS, nested).exits(0).stdout)["items"][0]["items"][0].clone();
    assert_eq!((&item["spec"], &item["metadata"]), (&yaml(&repaired_kite())["spec"], &yaml(KITE)["metadata"]));
}

#[test]
fn an_edit_under_an_anchor_does_not_reach_its_alias() {
    let anchored = KITE.replace("items:\n", "items: &line\n") + "          spare: *line\n";
    let list = resource_list(&[&anchored, "kind: Other\nline: *line"], "");
    let items = yaml(&crdfix(FLAGS, list).exits(0).stdout)["items"].clone();
    let fields = &items[0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"];
    assert_eq!(fields["lines"]["items"]["required"], json!(["side"]));
    assert_eq!((&fields["spare"]["required"], &fields["spare"]), (&Value::Null, &items[1]["line"]));
}

#[test]
fn a_repeated_key_is_a_warning_if_equal_and_otherwise_an_error_at_both_places() {
    crdfix(FLAGS, KITE.replace("  scope", "  group: example.com\n  scope")).exits(0).says("is written twice");
    let joined = crdfix(FLAGS, format!("{KITE}apiVersion: v1\nkind: Service\n")).exits(2);
    assert_eq!(joined.stdout, "");
    insta::assert_snapshot!(joined.stderr);
}

#[test]
fn what_is_no_manifest_gets_its_cause() {
    crdfix("matrix", format!("{{{{- if .Values.crds }}}}\n{KITE}{{{{- end }}}}\n")).fails(2, "Helm template");
    crdfix("matrix", KITE.replace("name: kites.example.com", "name: \"{{ .Release.Name }}\""))
        .fails(2, "Helm template");
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    crdfix("", utf16(&format!("\u{feff}{KITE}"))).fails(2, "UTF-16");
    crdfix("", utf16("kind: List")).fails(2, "UTF-16");
    crdfix("", b"\x89PNG\r\n").fails(2, "binary data");
    crdfix("", "Not Found\n").fails(2, "expected a Kubernetes object");
    crdfix("", format!("{KITE}---\na: [1\nb: 2\n")).fails(2, "<stdin>:37");
    crdfix("missing.yaml", "").fails(2, "missing.yaml");
}
