use crdfix_interface::Effect::{Looser, Stricter};
use crdfix_schema::{ChildPointer, Node, ReadFields, Triggers, entries, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::rule::patch::relocate;
use crate::rule::{Check, Context, Example, Faults, Harm, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "yaml-words",
    summary: "Quotes words such as `y` and `on` where a string is meant",
    releases: "all",
    errors: &["cannot unmarshal bool into Go struct field JSONSchemaProps.spec.versions.schema.openAPIV3Schema"],
    details: "Kubernetes reads YAML 1.1, where the bare words `y`, `n`, `yes`, `no`, `on` and `off` are booleans. A \
        property `y` silently becomes the field `true`, and `enum: [on, off]` matches no string. The rule quotes such \
        words in property names, in `required`, and in the `enum` and `default` of a string. Resources must quote them \
        too.",
    example: Example::field("--target 1.34", "type: string\nenum: [on, off, blink]\ndefault: off\n"),
    checks: &[Check::Node(Phase::Spelling, HOLDERS, check)],
};

const HOLDERS: Triggers = Triggers::of(&["properties", "required", "enum", "default"]);

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let absolute = |at: &PointerBuf| node.trail.pointer().concat(at);
    quote_keys(&node["properties"], &|| ptr!["properties"], &absolute, context, faults);
    quote_keys(&node["default"], &|| ptr!["default"], &absolute, context, faults);

    let mut quote = |at: PointerBuf, harm, effect, needs_word: bool| {
        // A copy has no text of its own.
        let printed = || at.resolve(node.value).ok()?.as_bool().map(|value| if value { "true" } else { "false" });
        let word =
            context.bare_value(&absolute(&at)).or_else(printed).filter(|word| context.spelling.is_boolean_word(word));
        if let Some(word) = word.filter(|word| !needs_word || !is_plainly_boolean(word)) {
            faults.add(harm, at, format!("Kubernetes reads the bare word `{word}` as a boolean")).replace(effect, word);
        }
    };
    let booleans = |key| {
        node.list(key)
            .iter()
            .enumerate()
            .filter(|(_, member)| member.is_boolean())
            .map(move |(index, _)| ptr![key, index])
    };
    booleans("required").for_each(|at| quote(at, Harm::ServerRejects, Stricter, false));
    // Without `type: string`, `[on, off, auto]` still shows what is meant, but `[true, auto]` does not.
    let is_string = node["type"] == "string";
    let names_string =
        node.strings("type").any(|name| name == "string") && !node.strings("type").any(|name| name == "boolean");
    if is_string || names_string || (!node.has("type") && node.list("enum").iter().any(Value::is_string)) {
        booleans("enum").for_each(|at| quote(at, Harm::NeedsChange, Looser, !is_string));
        if node["default"].is_boolean() {
            quote(ptr!["default"], Harm::NeedsChange, Looser, !is_string);
        }
    }
}

fn is_plainly_boolean(word: &str) -> bool {
    word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false")
}

fn quote_keys(
    map: &Value,
    at: &dyn Fn() -> PointerBuf,
    absolute: &dyn Fn(&PointerBuf) -> PointerBuf,
    context: &Context,
    faults: &mut Faults,
) {
    for (key, _) in entries(map).filter(|(key, _)| context.spelling.is_boolean_word(key)) {
        let place = at().at(key);
        let word = context.bare_key(&absolute(&place)).filter(|word| !matches!(*word, "true" | "false"));
        if let Some(word) = word.filter(|word| word == key || map.get(word).is_none()) {
            let problem =
                format!("Kubernetes reads the bare key `{word}` as a boolean, and names the field after that");
            let action = format!("quoted it; resources must write \"{word}\" in quotes too");
            faults.needs_change(place.clone(), problem).fix(Stricter, action, [relocate(place, at().at(word))]);
        }
    }
}
