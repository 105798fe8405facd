//! Past each limit there is a clear error, and below it nothing is quadratic. Instead of being timed, the command runs
//! under caps on memory and processor time, which only an exponential or quadratic run would meet.

use std::process::Command;

use serde_json::{Map, Value, json};

use crate::support::*;

fn capped(flags: &str, input: impl AsRef<[u8]>) -> Run {
    let script = format!("ulimit -d 1000000; ulimit -t 60; exec \"$0\" {flags}");
    feed(Command::new("sh").args(["-c", &script, CRDFIX]).env("RAYON_NUM_THREADS", "2"), input)
}

fn with_properties(count: usize, property: Value) -> Value {
    let properties: Map<_, _> = (0..count).map(|index| (format!("p{index}"), property.clone())).collect();
    json!({"type": "object", "properties": properties})
}

fn block(crd: &Value) -> String {
    serde_yaml::to_string(crd).unwrap()
}

#[test]
fn too_much_input_is_refused() {
    capped("< /dev/zero", "").fails(2, "larger than 256 MiB");
    let many = |text: &str| text.repeat(2_100_000);
    capped("", format!("a: [{}]", many("1,"))).fails(2, "more than 1000000 values");
    capped("", format!("kind: ResourceList\nitems:\n{}", many("- 1\n"))).fails(2, "more than 1000000 values");
    capped("", format!("{{\"a\": [{}1]}}", many("1,"))).fails(2, "more than 2000000 values");
    capped("", many("a: 1\n---\n")).fails(2, "more than 250000 documents");
    capped("", many("{}")).fails(2, "more than 250000 documents");
}

#[test]
fn too_much_nesting_is_refused() {
    let block_style: String = (0..2000).map(|level| format!("{}a:\n", " ".repeat(level))).collect();
    for input in [format!("a: {}", "[".repeat(100_000)), format!("a:\n{}1", "- ".repeat(100_000)), block_style] {
        capped("", input).fails(2, "nested more than 255 levels");
    }
    capped("", format!("{}1{}", "{\"a\":".repeat(100_000), "}".repeat(100_000)))
        .fails(2, "nested more than 255 levels");
}

#[test]
fn a_schema_just_within_the_nesting_limit_is_repaired() {
    let deep = (0..120).fold(r#"{"type": ["string", "null"]}"#.to_owned(), |inner, _| {
        format!(r#"{{"properties": {{"a": {inner}}}}}"#)
    });
    let crd = crd_with("v1", json!("DEEP")).to_string().replace("\"DEEP\"", &deep);
    assert!(capped("", format!("{crd}{}{crd}", " ".repeat(100_000))).exits(0).stdout.contains("nullable"));
}

#[test]
fn alias_bombs_are_refused() {
    let nested: String =
        (1..12).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9))).collect();
    let list = format!("a: &a [{}]\nb: [{}]\n", "1,".repeat(20_000), "*a,".repeat(20_000));
    let string = format!("a: &a {}\nb: [{}]\n", "x".repeat(1_000_000), "*a,".repeat(20_000));
    for bomb in [format!("a0: &a0 x\n{nested}"), list, string] {
        capped("", format!("{KITE}{bomb}")).fails(2, "aliases expand past the limit");
    }
}

#[test]
fn reference_bombs_are_refused() {
    let expanding = |width: usize, levels: usize| {
        let level = |level: usize| {
            (format!("d{level}"), with_properties(width, json!({"$ref": format!("#/definitions/d{}", level + 1)})))
        };
        let mut crd = crd_with("v1", json!({"$ref": "#/definitions/d0"}));
        let last = (format!("d{levels}"), json!({"type": "string"}));
        crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["definitions"] =
            Value::Object((0..levels).map(level).chain([last]).collect());
        crd.to_string()
    };
    capped("", expanding(30, 4)).fails(1, "expand to more than 4 MiB");
    capped("", expanding(2, 40)).fails(1, "expand to more than 128 MiB of field paths");
    capped("", expanding(1, 10_000)).fails(1, "nest more than 255 levels");
}

#[test]
fn a_cycle_is_unrolled_only_as_far_as_it_fits() {
    let crd = crd_with("v1", with_properties(12, json!({"$ref": "#/properties/spec"})));
    assert!(capped("--ref-depth 1000000", crd.to_string()).exits(0).stdout.len() < 1_500_000);
}

#[test]
fn huge_and_deep_cel_is_refused() {
    let with_rule = |rule: String| {
        crd_with("v1", json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule}]})).to_string()
    };
    capped("", with_rule("self > 0 && ".repeat(100_000) + "true")).fails(1, "longer than 100000 characters");
    capped("", with_rule(format!("{}true{}", "(".repeat(40_000), ")".repeat(40_000))))
        .fails(1, "nested more than 250 levels");
}

#[test]
fn repairs_that_do_not_settle_are_given_up() {
    let nested = (0..230).fold(
        json!({"type": "string", "pattern": "a"}),
        |inner, level| json!({"minLength": level, "title": "t", "allOf": [inner]}),
    );
    let wide = json!({"type": "string", "allOf": [nested]});
    let run = capped("", crd_with("v1", wide).to_string());
    assert!(run.stderr.contains("the limit") && run.stdout.is_empty(), "{}", run.stderr);
}

#[test]
fn a_hundred_thousand_properties_are_repaired() {
    let crd = crd_with("v1beta1", with_properties(100_000, json!({"type": "object", "required": true})));
    let output = capped("--target latest --skip size", block(&crd)).exits(0).stdout;
    assert_eq!(output.matches("x-kubernetes-preserve-unknown-fields").count(), 100_002);
}

#[test]
fn fifty_thousand_edits_go_into_one_document() {
    let crd = crd_with("v1", with_properties(50_000, json!({"type": "integer", "maximum": 7})));
    for input in [block(&crd), crd.to_string()] {
        assert_eq!(capped("--skip size --report /dev/null", input).exits(0).stdout.matches("7.0").count(), 50_000);
    }
}

#[test]
fn ten_thousand_crds_go_through_one_resource_list() {
    let as_json =
        json!({"apiVersion": "config.kubernetes.io/v1", "kind": "ResourceList", "items": vec![yaml(KITE); 10_000]});
    for input in [resource_list(&[KITE; 10_000], ""), as_json.to_string()] {
        assert_eq!(
            capped("", input).exits(0).says("repaired 10000 of 10000").stdout.matches("list-map-keys").count(),
            20_000
        );
    }
}

#[test]
fn a_map_is_compared_with_many_fields_of_another_version() {
    let fields = with_properties(30_000, json!({"type": "string"}));
    let map = json!({"type": "object", "additionalProperties": fields});
    let crd = two_versions(json!({"spec": map}), json!({"spec": with_properties(30_000, json!({"type": "object"}))}));
    capped("--target latest --skip size", crd).exits(0).says("repaired 1 of 1");
}

#[test]
fn a_huge_key_is_refused_in_a_crd_only() {
    let key = "k".repeat(5000);
    let crd = crd_with("v1", json!({"type": "object", "properties": {&key: {"type": "string"}}}));
    capped("", crd.to_string()).fails(2, "longer than 4096 bytes");
    capped("", json!({"kind": "Kite", "spec": {&key: 1}}).to_string()).exits(0);
}

#[test]
fn a_huge_default_of_a_huge_schema_is_left_unchecked() {
    let words: Vec<_> = (0..200_000).map(|index| format!("w{index}")).collect();
    let crd = crd_with("v1", json!({"type": "array", "items": {"type": "string", "enum": words}, "default": words}));
    capped("--skip size", crd.to_string()).exits(0).says("more work than the limit allows");
}

#[test]
fn huge_json_is_refused_before_its_end_is_read() {
    let unfinished = |start: &str, filler: &str| format!("{start}{}", filler.repeat(40_000_000 / filler.len()));
    capped("", unfinished(r#"{"a": ["#, "1,")).fails(2, "more than 2000000 values");
    capped("", unfinished(r#"{"a": "#, "[")).fails(2, "nested more than 255 levels");
    capped("", unfinished(r#"{"kind": "Note", "text": "\""#, "[,,,") + r#""}"#).exits(0);
}

fn below_long_keys(levels: usize, schema: Value) -> Value {
    (0..levels).fold(schema, |inner, _| json!({"type": "object", "properties": {"k".repeat(4000): inner}}))
}

fn with_versions(count: usize, schema: Value) -> Value {
    let mut crd = crd_with("v1beta1", schema);
    let version = |index: usize| json!({"name": format!("v{index}"), "served": true, "storage": index == 1});
    crd["spec"]["versions"] = (1..=count).map(version).collect();
    crd
}

/// A few kilobytes that the conversion turns into this many megabytes.
fn growing(megabytes: usize) -> Value {
    with_versions(megabytes * 20, json!({"type": "string", "description": "x".repeat(50_000)}))
}

#[test]
fn a_schema_is_copied_to_many_versions_only_up_to_a_limit() {
    let aliased = (0..5).fold("&a0 {type: object}".to_owned(), |inner, level| {
        let next = level + 1;
        format!("&a{next} {{type: object, properties: {{a: {inner}, b: *a{level}, c: *a{level}, d: *a{level}}}}}")
    });
    let crd = block(&with_versions(500, json!("ALIASED"))).replace("ALIASED", &aliased);
    capped("--target latest", crd).fails(1, "would add more than 500000 values");
    capped("--target latest", growing(100).to_string()).fails(1, "would add more than 32 MiB of text");
}

#[test]
fn long_keys_above_many_fields_are_refused() {
    let crd = crd_with("v1", below_long_keys(50, with_properties(80_000, json!({}))));
    for flags in ["", "matrix"] {
        capped(flags, crd.to_string()).fails(2, "more than 128 MiB of field paths");
    }
    let mut crd = crd_with("v1", below_long_keys(50, json!({"$ref": "#/definitions/wide"})));
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["definitions"] =
        json!({"wide": with_properties(80_000, json!({}))});
    capped("", crd.to_string()).fails(1, "expand to more than 128 MiB of field paths");
}

#[test]
fn a_crd_with_too_many_values_or_findings_is_refused() {
    let with_enum = crd_with("v1", json!({"type": "integer", "enum": vec![1; 500_000]}));
    capped("", with_enum.to_string()).fails(2, "the CRD has more than 500000 values");
    capped("", crd_with("v1", with_properties(260_000, json!({}))).to_string()).fails(1, "more than 250000 findings");
}

#[test]
fn many_crds_that_each_grow_within_the_limits_are_refused_together() {
    let crd = growing(20);
    let list = json!({"kind": "List", "items": vec![&crd; 100]});
    capped("--target latest --skip size", list.to_string()).fails(2, "64 MiB of text to this document");
    capped("--target latest --skip size", crd.to_string().repeat(100))
        .fails(2, "more than 6 times the input and 256 MiB");
}

#[test]
fn the_findings_of_many_files_are_refused_together_and_once() {
    let crd = crd_with("v1", below_long_keys(25, with_properties(500, json!({})))).to_string();
    let names: Vec<_> = (0..50).map(|index| format!("{index}.json")).collect();
    let folder = Folder::with(&Vec::from_iter(names.iter().map(|name| (name.as_str(), crd.as_str()))));
    let run = capped(&format!("--check {}", folder.path("").display()), "");
    run.says("more than 6 times the input and 256 MiB").fails(2, "1 error");
}

#[test]
fn a_format_that_would_indent_too_much_is_refused() {
    let deep = format!(r#"{{"kind": "Note", "a": {}{}1{}}}"#, "[".repeat(250), "1,".repeat(600_000), "]".repeat(250));
    capped("--output yaml", &deep).fails(2, "the output is larger than 256 MiB");
    capped("--output json", deep + "{}").fails(2, "the output is larger than 256 MiB");
}

#[test]
fn a_long_name_is_not_repeated_whole_in_each_result() {
    let mut crd = crd_with("v1", with_properties(2000, json!({})));
    crd["metadata"]["name"] = "n".repeat(1_000_000).into();
    assert!(capped("--check --report -", crd.to_string()).exits(1).stdout.len() < 5_000_000);
}

#[test]
fn a_resource_list_gets_the_gravest_of_too_many_results() {
    let properties: Map<_, _> =
        (0..25_100).map(|index| (format!("p{index}"), json!({"type": format!("t{index}")}))).collect();
    let crd = crd_with("v1", json!({"type": "object", "properties": properties}));
    let list = json!({"kind": "ResourceList", "items": [crd_with("v1", json!({"type": ["string", "null"]})), crd]});
    let answer: Value =
        serde_json::from_str(&capped("--check --allow same --skip size", list.to_string()).exits(1).stdout).unwrap();
    let results = answer["results"].as_array().unwrap();
    assert!(results.len() == 25_001 && results.iter().all(|result| result["severity"] == "error"));
    assert!(results[25_000]["message"].as_str().unwrap().contains("results left out"));
}

fn with_resource(schema: Value, spec: Value) -> String {
    let resource = json!({"apiVersion": "example.com/v1", "kind": "Kite", "metadata": {"name": "a"}, "spec": spec});
    format!("{}\n{resource}", crd_with("v1", schema))
}

#[test]
fn no_rule_or_pattern_makes_a_validation_hang_or_swell() {
    let with_rule =
        |rule: &str| json!({"type": "string", "maxLength": 1000, "x-kubernetes-validations": [{"rule": rule}]});
    let doubled = (0..30).fold("[[1]]".to_owned(), |list, _| format!("{list}.map(a, a + a)"));
    let nested = (0..24).fold(json!({"type": "integer", "default": 1}), |items, _| {
        let default = if items["type"] == "integer" { json!([1, 1]) } else { json!([{}, {}, {}]) };
        json!({"type": "object", "properties": {"a": {"type": "array", "items": items, "default": default}}})
    });
    for (schema, spec, answer) in [
        (json!({"type": "string", "pattern": "^(a+)+$"}), json!("a".repeat(100_000) + "b"), "should match"),
        (
            json!({"type": "string", "pattern": "(.{1000}|b)".repeat(50)}),
            json!("a".repeat(1_000_000)),
            "crdfix gave up",
        ),
        (with_rule("quantity(self).add(1).isInteger()"), json!("1e999999999"), "crdfix gave up"),
        (with_rule(&format!("{doubled}[0].size() == 1")), json!("a"), "crdfix gave up"),
        (nested, json!({}), "crdfix gave up"),
    ] {
        capped("validate", with_resource(schema, spec)).exits(1).says(answer);
    }
}

#[test]
fn a_resource_with_very_many_faults_lists_the_first() {
    let input = with_resource(json!({"type": "array", "items": {"type": "string"}}), json!(vec![1; 500_000]));
    capped("validate", input).exits(1).says("and 499000 more");
}

#[test]
fn validation_takes_more_input_than_it_has_memory() {
    let resource =
        format!("---\napiVersion: example.com/v1\nkind: Kite\nmetadata: {{name: a}}\nspec: {}\n", "a".repeat(100_000));
    let folder = Folder::with(&[
        ("crd.json", &crd_with("v1", json!({"type": "string"})).to_string()),
        ("part.yaml", &resource.repeat(10)),
    ]);
    let script = "ulimit -d 200000; for part in $(seq 300); do cat part.yaml; done | RAYON_NUM_THREADS=2 \"$0\" validate --crds crd.json";
    folder.shell(script).exits(0).says("3000 accepted");
}
