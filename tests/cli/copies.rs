//! A schema that is reached through a reference or an alias is repaired like one that is written out.

use serde_json::{Value, json};

use crate::support::*;

/// The properties of the root after the repair of a CRD with these lines in its root schema.
fn repaired(lines: &str) -> Value {
    let head = &KITE[..KITE.find("        properties:").unwrap()];
    let text: String = lines.lines().map(|line| format!("        {line}\n")).collect();
    let output = crdfix("--target 1.34", format!("{head}{text}")).exits(0).stdout;
    assert_eq!(crdfix("--target 1.34", &output).exits(0).stdout, output);
    let crd = yaml(&crdfix("--target 1.34 --output json", output).exits(0).stdout);
    crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"].clone()
}

#[test]
fn boolean_words_are_quoted_in_every_copy() {
    let point = "{type: object, additionalProperties: false, required: [y], properties: {y: {type: string, enum: [on, off], default: off}}}";
    let y = json!({"type": "string", "enum": ["on", "off"], "default": "off"});
    let expected = json!({"type": "object", "required": ["y"], "properties": {"y": y}});
    for copy in ["*point", "{<<: *point}", "{$ref: '#/properties/a'}"] {
        let properties = repaired(&format!("properties:\n  a: &point {point}\n  b: {copy}"));
        assert_eq!(properties, json!({"a": expected, "b": expected}), "{copy}");
    }
}

#[test]
fn references_are_found_in_tuples() {
    for tuple in [
        "prefixItems: [{$ref: '#/$defs/word'}], maxItems: 1",
        "items: [{type: string}], additionalItems: {$ref: '#/$defs/word'}",
    ] {
        let properties =
            repaired(&format!("$defs: {{word: {{type: string}}}}\nproperties:\n  a: {{type: array, {tuple}}}"));
        assert_eq!(properties["a"]["items"], json!({"type": "string"}), "{tuple}");
    }
}

#[test]
fn a_reference_may_name_an_id_or_an_anchor() {
    let definitions = "$defs: {one: {$id: Word, type: string}, two: {$anchor: count, type: integer}}";
    let properties = repaired(&format!("{definitions}\nproperties: {{a: {{$ref: Word}}, b: {{$ref: '#count'}}}}"));
    assert_eq!(properties, json!({"a": {"type": "string"}, "b": {"type": "integer"}}));
}

#[test]
fn a_pointer_inside_a_definition_with_an_id_starts_there() {
    let inner = "{$id: 'urn:list', type: array, items: {$ref: '#/$defs/item'}, $defs: {item: {type: integer}}}";
    let properties =
        repaired(&format!("$defs: {{list: {inner}, item: {{type: string}}}}\nproperties: {{a: {{$ref: 'urn:list'}}}}"));
    assert_eq!(properties["a"], json!({"type": "array", "items": {"type": "integer"}}));
}

#[test]
fn a_chain_of_references_keeps_the_keywords_beside_each_link() {
    let definitions = "$defs:
  base: {type: object, description: Base., properties: {id: {type: integer}}}
  alias: {$ref: '#/$defs/base'}
  named: {$ref: '#/$defs/alias', properties: {name: {type: string}}}
  port: {type: integer, maximum: 65535, default: 8080}
  admin: {$ref: '#/$defs/port', minimum: 1}";
    let field = |schema: &str| repaired(&format!("{definitions}\nproperties:\n  a: {schema}"))["a"].clone();
    let both = json!({"name": {"type": "string"}, "id": {"type": "integer"}});
    assert_eq!(field("{$ref: '#/$defs/alias', properties: {name: {type: string}}}")["properties"], both);
    assert_eq!(field("{$ref: '#/$defs/named'}")["properties"], both);
    assert_eq!(field("{$ref: '#/$defs/named', description: Own.}")["description"], "Own.");
    assert_eq!(
        field("{$ref: '#/$defs/admin', maximum: 1023, default: 22}"),
        json!({"type": "integer", "minimum": 1, "maximum": 1023, "default": 22, "allOf": [{"maximum": 65535}]})
    );
    assert_eq!(field("{$ref: '#/$defs/admin', default: 22}")["default"], 22);
}
