//! Differences that the servers cause and no repair can help. Each is drawn as narrowly as it was measured.

use serde_json::Value;

use super::Side;
use crate::crd;
use crate::json::{self, entries, list, text};
use crate::release::Release;
use crate::server::Refusal;

/// Whether a quirk is why one side stored the resource and the other refused it.
pub fn explain(sent: &Value, (lenient, stored): (&Side, &Value), (strict, refusal): (&Side, &Refusal)) -> bool {
    let null_was_dropped = || {
        lenient.drops_nulls()
            && !strict.drops_nulls()
            // A junctor may name another branch than the one that refused the null.
            && (refusal.mentions("null") || refusal.mentions("must validate"))
            && json::nulls(sent).iter().any(|pointer| stored.pointer(pointer) != Some(&Value::Null))
    };
    let duplicates_are_unchecked =
        || lenient.release < Release(18) && refusal.0.iter().all(|cause| cause.contains("Duplicate value"));
    // Up to 1.15, an object with the key `items` is taken for a Swagger schema, which needs `type: array`.
    let items_needs_a_type = || {
        strict.release < Release(16)
            && (refusal.mentions("type in ") || refusal.mentions("must be of type array"))
            && sent.to_string().contains(r#""items":"#)
    };
    // For the same reason, an object with `type: array` needs the key `items`.
    let array_needs_items = || {
        strict.release < Release(16)
            && refusal.0.iter().all(|cause| cause.contains("items in ") && cause.contains("is required"))
            && sent.to_string().contains(r#""type":"array""#)
    };
    let list_passed_as_a_string = || {
        let version = text(&sent["apiVersion"]).rsplit('/').next().unwrap_or_default();
        let has_one = |side: &Side| has_list_under_format(crd::schema(side.crd, version), sent);
        has_one(lenient) || (refusal.mentions("(not)") && has_one(strict))
    };
    let cidr_is_unchecked = || lenient.release < Release(17) && refusal.mentions("must be of type cidr");
    // 1.9 holds a format against values of any type, and that of a junctor's last branch against all its branches.
    let format_is_misapplied = || {
        strict.release == Release(9)
            && (refusal.mentions("must be of type int32")
                || (refusal.mentions("must validate") && has_format_in_a_choice(strict.crd)))
    };
    null_was_dropped()
        || duplicates_are_unchecked()
        || items_needs_a_type()
        || array_needs_items()
        || list_passed_as_a_string()
        || cidr_is_unchecked()
        || format_is_misapplied()
}

/// Whether the original refused the resource only because it dropped the null of a required field.
pub fn required_null_was_dropped(sent: &Value, before: &Side, after: &Side, refusal: &Refusal) -> bool {
    let is_missed = |pointer: &String| {
        refusal.mentions(&format!("{}: Required value", pointer.rsplit('/').next().unwrap_or_default()))
    };
    before.drops_nulls() && !after.drops_nulls() && json::nulls(sent).iter().any(is_missed)
}

fn has_format_in_a_choice(value: &Value) -> bool {
    let branches = || list(&value["anyOf"]).iter().chain(list(&value["oneOf"]));
    branches().any(|branch| branch["format"] == "date-time")
        || entries(value).map(|(_, member)| member).chain(list(value)).any(has_format_in_a_choice)
}

/// Every release skips the type check of a list where the schema has a string with a format.
fn has_list_under_format(schema: &Value, value: &Value) -> bool {
    let mut branches =
        ["allOf", "anyOf", "oneOf"].iter().flat_map(|junctor| list(&schema[junctor])).chain(schema.get("not"));
    let property = |name: &String| schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
    (value.is_array() && schema["type"] == "string" && schema["format"].is_string())
        || branches.any(|branch| has_list_under_format(branch, value))
        || entries(value).any(|(name, field)| has_list_under_format(property(name), field))
        || list(value).iter().any(|item| has_list_under_format(&schema["items"], item))
}

impl Side<'_> {
    /// From 1.20, a CRD that prunes drops a null in a field that is not nullable, instead of refusing it.
    pub(super) fn drops_nulls(&self) -> bool {
        self.release >= Release(20) && crd::prunes(self.crd)
    }
}
