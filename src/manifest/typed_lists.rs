//! A list as a server returns it, such as a CustomResourceDefinitionList. Its items have no `kind` or `apiVersion`,
//! and kubectl gives them those of the list.

use crdfix_repair::Edit;
use crdfix_schema::{GROUP, KIND, ReadFields, ptr};
use json_patch::jsonptr::Pointer;
use json_patch::{AddOperation, PatchOperation};
use serde_json::Value;

use super::{Form, Outline};

const TYPE_KEYS: [&str; 2] = ["apiVersion", "kind"];

/// The `apiVersion` and the `kind` that a list gives to its items.
pub fn item_type<'a>(list: impl Outline<'a>) -> Option<(&'a str, &'a str)> {
    let kind = list.string("kind")?.strip_suffix("List").filter(|kind| !["", "Resource"].contains(kind))?;
    Some((list.string("apiVersion")?, kind))
}

/// The `apiVersion` of a list, if it is a CustomResourceDefinitionList.
pub fn api_of_crds<'a>(list: impl Outline<'a>) -> Option<&'a str> {
    item_type(list).filter(|(api, kind)| *kind == KIND && api.starts_with(GROUP)).map(|(api, _)| api)
}

/// An item that has one of the two keys gets neither.
pub fn is_untyped<'a>(item: impl Outline<'a>) -> bool {
    let is_unset = |key: &&str| item.get(key).is_none_or(|value| matches!(value.form(), Form::Null | Form::Text("")));
    item.form() == Form::Map && TYPE_KEYS.iter().all(is_unset)
}

pub fn give_type(item: &mut Value, api: &str, kind: &str) {
    if let Some(fields) = item.as_object_mut() {
        for (key, text) in TYPE_KEYS.into_iter().zip([api, kind]).rev() {
            fields.shift_insert(0, key.to_owned(), text.into());
        }
    }
}

/// The items of any list, each with a type of its own.
pub fn into_items(mut list: Value) -> impl Iterator<Item = Value> {
    let shared = item_type(&list).map(|(api, kind)| (api.to_owned(), kind.to_owned()));
    let items = list.get_mut("items").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
    items.into_iter().map(move |mut item| {
        if let Some((api, kind)) = shared.as_ref().filter(|_| is_untyped(&item)) {
            give_type(&mut item, api, kind);
        }
        item
    })
}

fn set(key: &str, text: &str) -> PatchOperation {
    PatchOperation::Add(AddOperation { path: ptr![key], value: text.into() })
}

/// Lets `repair` see an item with the type of its list. The item keeps a type of its own only if it is converted.
pub(super) fn with_type_of_list(
    item: &mut Value,
    inherited_api: Option<&str>,
    repair: impl FnOnce(&mut Value) -> Vec<Edit>,
) -> Vec<Edit> {
    let Some(api) = inherited_api else { return repair(item) };
    let written = TYPE_KEYS.map(|key| (key, item.get(key).cloned()));
    give_type(item, api, KIND);
    let mut edits = repair(item);
    if item["apiVersion"] != api {
        edits.push(Edit { base: ptr![], patch: vec![set("kind", KIND)] });
    } else if let Some(fields) = item.as_object_mut() {
        for (key, value) in written {
            fields.shift_remove(key);
            fields.extend(value.map(|value| (key.to_owned(), value)));
        }
    }
    edits
}

/// kubectl fails on a list whose own apiVersion is not served, so it follows its items if they all have another.
/// `document` is the repaired one, and the edit starts at its root.
pub fn follow_items(document: &mut Value, place: &Pointer) -> Option<Edit> {
    let list = place.resolve_mut(document).ok()?;
    let api = list.list("items").first()?.text("apiVersion").filter(|api| api.starts_with(GROUP))?.to_owned();
    if list["apiVersion"] == api || list.list("items").iter().any(|item| item["apiVersion"] != api) {
        return None;
    }
    list["apiVersion"] = api.as_str().into();
    Some(Edit { base: place.to_buf(), patch: vec![set("apiVersion", &api)] })
}
