//! The exact schema that each kind of repair gives.

use serde_json::{Value, json};

use crate::support::*;

/// Repairs a CRD whose `spec` has the schema `before`, and checks the schema and the effects other than `same`.
#[track_caller]
fn repairs(api: &str, flags: &str, before: &str, after: &str, effects: &[&str]) {
    let expand = |text: &str| {
        yaml(&text.replace("PRESERVE", "x-kubernetes-preserve-unknown-fields: true").replace("x-k-", "x-kubernetes-"))
    };
    let folder = Folder::with(&[("in.yaml", &serde_yaml::to_string(&crd_with(api, expand(before))).unwrap())]);
    let crd = yaml(&folder.crdfix(&format!("{flags} --report report.json in.yaml")).exits(0).stdout);
    let holder = if crd["spec"]["validation"].is_object() {
        &crd["spec"]["validation"]
    } else {
        &crd["spec"]["versions"][0]["schema"]
    };
    assert_eq!(holder["openAPIV3Schema"]["properties"]["spec"], expand(after));
    let report: Vec<Value> = serde_json::from_str(&folder.read("report.json")).unwrap();
    let declared: std::collections::BTreeSet<_> = report
        .iter()
        .filter_map(|result| result["tags"]["effect"].as_str())
        .filter(|effect| *effect != "same")
        .collect();
    assert_eq!(Vec::from_iter(declared), effects);
}

#[test]
fn bounds_are_found_at_every_position_and_never_in_data() {
    let schema = |number: &str| {
        format!(
            "{{type: object, example: {{maximum: 1}}, default: {{maximum: 1}}, properties: {{
              maximum: {{type: integer, enum: [1], minimum: {number}, anyOf: [{{not: {{multipleOf: {number}}}}}, {{}}]}},
              list: {{type: array, maxItems: 1, items: {{type: object, additionalProperties: {{type: number, maximum: {number}}}}}}}}}}}"
        )
    };
    repairs("v1", "--only integer-bounds", &schema("1"), &schema("1.0"), &[]);
    repairs("v1", "--target 1.20", &schema("1"), &schema("1"), &[]);
    let huge = "{type: integer, maximum: 9223372036854775807}";
    repairs("v1", "", huge, huge, &[]);
}

#[test]
fn half_steps_admit_the_same_integers() {
    let flags = "--target 1.18 --bounds half-step";
    repairs(
        "v1",
        flags,
        "{type: integer, minimum: 0, maximum: 8192}",
        "{type: integer, minimum: -0.5, maximum: 8192.5}",
        &[],
    );
    repairs("v1", flags, "{type: integer, minimum: 1}", "{type: integer, minimum: 0.5, exclusiveMinimum: true}", &[]);
    repairs(
        "v1",
        flags,
        "{type: integer, maximum: 0, exclusiveMaximum: true}",
        "{type: integer, maximum: -0.5, exclusiveMaximum: true}",
        &[],
    );
    repairs("v1", flags, "{type: integer, minimum: -2, exclusiveMinimum: true}", "{type: integer, minimum: -1.5}", &[]);
    repairs("v1", flags, "{type: number, maximum: 2}", "{type: number, maximum: 2.0}", &[]);
    repairs(
        "v1",
        "--target 1.36 --bounds half-step",
        "{type: integer, maximum: 2}",
        "{type: integer, allOf: [{maximum: 2.5}]}",
        &[],
    );
}

#[test]
fn a_key_default_converts_to_v1_and_leaves_the_key_optional() {
    let list = |key: &str, rest: &str| {
        format!(
            "{{type: array, x-k-list-type: map, x-k-list-map-keys: [port], items: {{type: object, properties: {{port: {{type: integer{key}}}}}{rest}}}}}"
        )
    };
    repairs("v1beta1", "--target 1.18", &list("", ""), &list("", ", required: [port]"), &["stricter"]);
    repairs(
        "v1beta1",
        "--target 1.18 --key-default port=80",
        &list("", ""),
        &list(", default: 80", ", PRESERVE"),
        &["stricter"],
    );
    repairs("v1beta1", "--target 1.17 --key-default port=80", &list("", ""), &list("", ""), &[]);
}

#[test]
fn going_up_keeps_unknown_fields_unless_pruning_is_asked_for() {
    let before = "{type: object, properties: {open: {additionalProperties: true}, map: {type: object, additionalProperties: {type: object}}}}";
    let after = "{type: object, PRESERVE, properties: {open: {PRESERVE, nullable: true}, map: {type: object, additionalProperties: {type: object, PRESERVE}}}}";
    repairs("v1beta1", "--target 1.22", before, after, &[]);
    repairs(
        "v1beta1",
        "--target 1.22",
        "{type: object, default: {a: 1}}",
        "{type: object, default: {a: 1}, PRESERVE}",
        &[],
    );
    repairs("v1beta1", "--target 1.22 --prune", "{type: object}", "{type: object}", &["lossy"]);
}

#[test]
fn preserve_unknown_fields_is_written_only_where_an_update_needs_it() {
    let written = |flags: &str, schema| {
        yaml(&crdfix(flags, crd_with("v1beta1", schema).to_string()).exits(0).stdout)["spec"]["preserveUnknownFields"]
            .clone()
    };
    assert_eq!(written("--target 1.22", json!({"type": "string"})), Value::Null);
    assert_eq!(written("--target 1.22 --prune", json!({"type": "string"})), false);
    assert_eq!(written("--target 1.16", json!({"type": "string", "default": "a"})), false);
}

#[test]
fn going_down_lets_resources_pass_that_relied_on_a_default() {
    let before = "{type: object, required: [by, at], properties: {by: {type: string, default: a}, at: {type: string}},
        oneOf: [{required: [by], properties: {by: {enum: [a]}}}, {properties: {by: {enum: [b]}}}]}";
    let after = "{type: object, required: [at], properties: {by: {type: string}, at: {type: string}},
        oneOf: [{properties: {by: {enum: [a]}}}, {required: [by], properties: {by: {enum: [b]}}}]}";
    repairs("v1", "--target 1.15", before, after, &["looser"]);
    repairs(
        "v1",
        "--target 1.11",
        "{x-k-int-or-string: true}",
        "{anyOf: [{type: integer}, {type: string}]}",
        &["looser"],
    );
    repairs("v1beta1", "--target 1.13", "{type: integer, format: int32, nullable: true}", "{}", &["looser"]);
    repairs("v1beta1", "--target 1.15", "{enum: [a, null], items: true}", "{enum: [a]}", &[]);
}

#[test]
fn null_keeps_passing_an_enum() {
    let after = "{type: string, nullable: true, allOf: [{enum: [a]}]}";
    repairs("v1", "", "{type: [string, 'null'], enum: [a, null]}", after, &[]);
    repairs("v1", "", "{anyOf: [{type: string, enum: [a]}, {type: 'null'}]}", after, &[]);
}

#[test]
fn a_free_form_branch_keeps_its_data() {
    let after = "{type: object, nullable: true, PRESERVE}";
    repairs("v1", "", "{anyOf: [{type: object}, {type: 'null'}]}", after, &[]);
    repairs("v1", "", "{anyOf: [{type: object, additionalProperties: true}, {type: 'null'}]}", after, &[]);
}

#[test]
fn a_union_gives_up_only_the_check_that_conflicts() {
    let flags = "--target 1.21";
    repairs(
        "v1",
        flags,
        "{oneOf: [{type: string, pattern: '%'}, {type: integer, minimum: 1}]}",
        "{x-k-int-or-string: true, pattern: '%', minimum: 1}",
        &[],
    );
    let before = "{oneOf: [{type: string, maxLength: 3}, {type: object, properties: {a: {type: string}}}]}";
    repairs(
        "v1",
        flags,
        before,
        "{PRESERVE, nullable: true, maxLength: 3, properties: {a: {type: string}}}",
        &["looser"],
    );
    let before = "{type: object, oneOf: [{required: [a], properties: {a: {type: string, minLength: 1}}}, {required: [a], properties: {a: {type: boolean}}}]}";
    let after = "{type: object, properties: {a: {PRESERVE, nullable: true}}, anyOf: [{required: [a], properties: {a: {minLength: 1}}}, {required: [a]}]}";
    repairs("v1", flags, before, after, &["looser"]);
}

#[test]
fn closed_branches_stay_exclusive() {
    let branch = |name: &str| {
        format!(
            "{{type: object, required: [{name}], properties: {{{name}: {{type: string}}}}, additionalProperties: false}}"
        )
    };
    let after =
        "{type: object, properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]}";
    repairs("v1", "--target 1.21", &format!("{{oneOf: [{}, {}]}}", branch("a"), branch("b")), after, &["looser"]);
}

#[test]
fn a_weakened_branch_never_makes_its_junctor_refuse_more() {
    repairs("v1", "", r"{type: string, not: {pattern: '(a)\1'}}", "{type: string}", &["looser"]);
    repairs(
        "v1",
        "",
        r"{type: string, oneOf: [{pattern: '(a)\1'}, {minLength: 5}]}",
        "{type: string, anyOf: [{}, {minLength: 5}]}",
        &["looser"],
    );
}

#[test]
fn a_cycle_is_unrolled_and_keeps_the_data_below_the_cut() {
    let node = |next: &str| format!("{{type: object, properties: {{next: {next}}}}}");
    let before = node("{$ref: '#/properties/spec'}");
    repairs("v1", "--ref-depth 0", &before, &node(&node("{type: object, PRESERVE}")), &["looser"]);
    repairs("v1", "--ref-depth 1", &before, &node(&node(&node("{type: object, PRESERVE}"))), &["looser"]);
}

#[test]
fn a_reference_is_resolved_in_the_named_document_or_not_at_all() {
    let document = json!({"definitions": {"Port": {"type": "string", "format": "int-or-string"}}}).to_string();
    let folder = Folder::with(&[
        ("api.json", &document),
        ("in.json", &crd_with("v1", json!({"$ref": "#/definitions/Port"})).to_string()),
    ]);
    assert!(
        folder.crdfix("--openapi api.json in.json").exits(0).stdout.contains(r#""x-kubernetes-int-or-string":true"#)
    );
    folder.crdfix("in.json").fails(1, "--openapi FILE");
    crdfix("", crd_with("v1", json!({"$ref": "https://example.com/a.json"})).to_string()).fails(1, "never fetches");
}

#[test]
fn colliding_boolean_words_are_both_saved() {
    let input = KITE.replace("side:", "n:").replace("length:", "off:").replace("- side", "- 'n'");
    let output = crdfix("--target 1.17 --bounds keep", &input).exits(0).stdout;
    assert_eq!(output, input.replace(" n:", " \"n\":").replace("off:", "\"off\":"));
}

#[test]
fn a_rule_becomes_schema_checks_before_there_is_cel() {
    let fields = "type: object, properties: {a: {type: string}, b: {type: string}}";
    let before = format!(
        "{{{fields}, x-k-validations: [{{rule: '!(has(self.a) && has(self.b))'}}, {{rule: self.a != self.b}}]}}"
    );
    repairs(
        "v1",
        "--target 1.24",
        &before,
        &format!("{{{fields}, anyOf: [{{not: {{required: [a]}}}}, {{not: {{required: [b]}}}}]}}"),
        &["looser"],
    );
}

#[test]
fn a_rule_that_another_repair_breaks_goes_with_it() {
    let before = "{type: object, properties: {a: {type: [string, boolean]}}, x-k-validations: [{rule: has(self.a)}]}";
    repairs("v1", "", before, "{type: object, properties: {a: {PRESERVE, nullable: true}}}", &["looser"]);
}

#[test]
fn descriptions_are_shortened_deepest_first_and_no_more_than_needed() {
    let text = "One. Two three four five six seven eight nine ten.";
    let schema =
        |inner: &str| format!("{{type: object, description: {text}, properties: {{a: {{type: string{inner}}}}}}}");
    let before = schema(&format!(", description: {text}"));
    let size = crd_with("v1", yaml(&before)).to_string().len();
    repairs("v1", &format!("--max-size {size}"), &before, &before, &[]);
    repairs("v1", &format!("--max-size {}", size - 1), &before, &schema(", description: One."), &[]);
    repairs("v1", &format!("--max-size {}", size - 50), &before, &schema(""), &[]);
    crdfix("--max-size 100", KITE).fails(1, "removing every description is not enough");
}

#[test]
fn a_large_crd_draws_a_warning_and_a_huge_one_an_error() {
    let of_size = |bytes| crd_with("v1", json!({"type": "string", "description": "x".repeat(bytes)})).to_string();
    crdfix("", of_size(300_000)).exits(0).says("--max-size apply");
    crdfix("", of_size(1_600_000)).fails(1, "too large to be stored");
}

#[test]
fn a_range_without_a_common_api_version_names_its_two_ends() {
    crdfix("--target 1.15..1.22", KITE).fails(1, "no apiVersion is served by both 1.15 and 1.22");
}

#[test]
fn what_a_repair_declares_never_prunes_free_form_data() {
    let list = "{anyOf: [{type: array, items: {type: object, additionalProperties: true}}, {type: 'null'}]}";
    repairs("v1", "", list, "{type: array, nullable: true, items: {type: object, PRESERVE}}", &[]);
    repairs("v1", "", "{type: [object, 'null']}", "{type: object, nullable: true, PRESERVE}", &[]);
    repairs("v1", "", "{enum: [{a: 1}]}", "{enum: [{a: 1}], type: object, PRESERVE}", &[]);
    let field = |mark: &str| format!("properties: {{a: {{type: object, {mark}properties: {{b: {{type: string}}}}}}}}");
    let kept = format!("{{type: object, PRESERVE, {}}}", field("PRESERVE, "));
    repairs("v1", "", &format!("{{type: object, PRESERVE, allOf: [{{{}}}]}}", field("")), &kept, &[]);
    let before = format!("{{anyOf: [{{type: array, items: {{type: object, {}}}}}, {{type: array}}]}}", field(""));
    repairs("v1", "", &before, &format!("{{type: array, items: {kept}}}"), &["stricter"]);
    repairs(
        "v1",
        "",
        "{type: object, if: {required: [a]}, then: {properties: {b: {}}}}",
        "{type: object, PRESERVE}",
        &["looser"],
    );
}

#[test]
fn the_default_of_one_branch_is_not_filled_in_for_the_others() {
    let before = "{type: object, anyOf: [{required: [a], properties: {a: {type: string}, c: {type: integer, default: 1}}}, {required: [b]}]}";
    let after = "{type: object, properties: {a: {type: string}, c: {type: integer}}, anyOf: [{required: [a]}, {required: [b]}]}";
    repairs("v1", "", before, after, &["looser", "stricter"]);
}

#[test]
fn items_beside_prefix_items_do_not_bind_the_prefix() {
    let before = "{type: array, prefixItems: [{type: string}], items: {type: integer}}";
    repairs("v1", "", before, "{type: array, items: {x-k-int-or-string: true}}", &["looser"]);
}

#[test]
fn a_broken_rule_is_not_excused_by_a_repair_of_another_field() {
    let schema = json!({"type": "object", "properties": {"l": {"type": "array"}}, "x-kubernetes-validations": [{"rule": "self.typo == 1"}]});
    crdfix("", crd_with("v1", schema).to_string()).fails(1, "undefined field 'typo'");
}

#[test]
fn definitions_that_all_refer_to_each_other_are_cut_to_fit() {
    let any: Vec<_> = (0..9).map(|kind| json!({"$ref": format!("#/$defs/k{kind}")})).collect();
    let kind = |kind| {
        (
            format!("k{kind}"),
            json!({"type": "object", "properties": {"args": {"type": "array", "items": {"anyOf": any}}}}),
        )
    };
    let mut crd = crd_with("v1", json!({"$ref": "#/$defs/k0"}));
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["$defs"] = Value::Object((0..9).map(kind).collect());
    assert!(!crdfix("", crd.to_string()).exits(0).says("kept unchecked").stdout.contains("$ref"));
    assert_eq!(crdfix("--skip references", crd.to_string()).exits(0).stdout, crd.to_string());
}

#[test]
fn null_fares_as_before_in_a_field_that_leaves_the_branches() {
    repairs(
        "v1beta1",
        "--target 1.22",
        "{anyOf: [{type: object, required: [a], properties: {a: {allOf: [{type: integer}]}}}, {type: object, maxProperties: 0}]}",
        "{anyOf: [{required: [a]}, {maxProperties: 0}], nullable: true, type: object, PRESERVE,
          properties: {a: {type: integer, nullable: true}}}",
        &["stricter"],
    );
    repairs(
        "v1beta1",
        "--target 1.22",
        "{type: object, allOf: [{type: object, properties: {a: {maxLength: 3}}}, {properties: {a: {type: string}}}]}",
        "{type: object, PRESERVE, properties: {a: {maxLength: 3, type: string}}}",
        &[],
    );
}

#[test]
fn whole_numbers_of_an_enum_become_bounds_for_the_oldest_release() {
    let oldest = |before, after, effects| repairs("v1beta1", "--target 1.9 --bounds keep", before, after, effects);
    let typed = "{type: integer, enum: [4, 6]}";
    oldest(typed, "{type: integer, anyOf: [{minimum: 4, maximum: 4}, {minimum: 6, maximum: 6}]}", &[]);
    oldest("{enum: [4, a, 0.5]}", "{anyOf: [{type: number, minimum: 4, maximum: 4}, {enum: [a, 0.5]}]}", &["looser"]);
    oldest("{type: object, enum: [{a: 4}]}", "{type: object}", &["looser"]);
    oldest("{type: integer, enum: [9007199254740993]}", "{type: integer}", &["looser"]);
    repairs("v1beta1", "--target 1.10", typed, typed, &[]);
}

#[test]
fn a_check_that_meets_fields_which_were_pruned_is_stricter() {
    let stays = |schema, effects| repairs("v1", "--target 1.14", schema, schema, effects);
    stays("{type: object, maxProperties: 1, properties: {a: {type: string}}}", &["looser", "stricter"]);
    stays("{type: object, not: {required: [b]}, properties: {a: {type: string}}}", &["looser", "stricter"]);
    stays("{type: object, not: {required: [a]}, properties: {a: {type: string}}}", &["looser"]);
    stays("{type: object, maxProperties: 1, additionalProperties: {type: string}}", &["looser"]);
    let open = "{type: object, maxProperties: 1, PRESERVE}";
    repairs("v1", "--target 1.14", open, "{type: object, maxProperties: 1}", &["looser"]);
}

#[test]
fn a_mark_leaves_an_array_that_a_server_would_publish_broken() {
    let marked = "{type: array, PRESERVE, items: {type: array, items: {type: object}}}";
    repairs("v1", "--target 1.19", marked, "{type: array, items: {type: array, items: {type: object, PRESERVE}}}", &[]);
    repairs(
        "v1",
        "--target 1.16",
        "{type: array, PRESERVE, items: {type: string}}",
        "{type: array, items: {type: string}}",
        &[],
    );
    repairs("v1", "--target 1.20", marked, marked, &[]);
    let hidden = format!("{{type: object, PRESERVE, properties: {{a: {marked}}}}}");
    repairs("v1", "--target 1.16", &hidden, &hidden, &[]);
}

#[test]
fn free_form_objects_keep_their_data_only_in_plain_json_schema() {
    let with = |a: &str, b: &str, c: &str| format!("{{type: object, properties: {{a: {a}, b: {b}, c: {c}}}}}");
    let (open, bare, kept) =
        ("{type: object, additionalProperties: true}", "{type: object}", "{type: object, PRESERVE}");
    let (listed, nullable) = ("{type: [string, 'null']}", "{type: string, nullable: true}");
    repairs("v1", "", &with(listed, open, bare), &with(nullable, kept, kept), &[]);
    repairs("v1", "--prune", &with(listed, open, bare), &with(nullable, open, bare), &[]);
    repairs("v1", "", &with(nullable, open, bare), &with(nullable, open, bare), &[]);
}

#[test]
fn a_kind_of_one_letter_is_refused_where_it_crashes_the_server() {
    let crd = repaired_kite().replace("kind: Kite", "kind: K");
    crdfix("--target 1.18", &crd).fails(1, "crashes the API server");
    crdfix("--target 1.19", &crd).exits(0);
}

#[test]
fn a_branch_of_integers_still_leaves_fractions_out() {
    let (before, after) =
        ("{type: number, not: {type: integer, enum: [4]}}", "{type: number, not: {enum: [4], multipleOf: 1}}");
    repairs("v1", "--target 1.34", before, after, &[]);
}

#[test]
fn no_rule_stands_in_for_a_check_where_it_would_never_run() {
    let before = "{PRESERVE, items: {x-k-int-or-string: true, not: {type: string, minLength: 2}}}";
    repairs("v1", "--target 1.34", before, "{PRESERVE, items: {x-k-int-or-string: true}}", &["looser"]);
}

#[test]
fn going_up_a_field_without_a_type_still_stores_null() {
    let list = |value: &str| {
        format!(
            "{{type: array, x-k-list-type: map, x-k-list-map-keys: [name],
              items: {{type: object, PRESERVE, required: [name], properties: {{name: {{PRESERVE}}, value: {value}}}}}}}"
        )
    };
    repairs("v1beta1", "--target 1.22", &list("{PRESERVE}"), &list("{PRESERVE, nullable: true}"), &[]);
    repairs("v1", "--target 1.22", &list("{PRESERVE}"), &list("{PRESERVE}"), &[]);
}
