//! Which schemas of a JSON Schema may have a say at each place of a value.

use serde_json::Value;

use crate::json::{self, entries, list, text};

/// One schema at one place.
pub struct Application<'a> {
    /// A JSON pointer into the value.
    pub place: String,
    /// As findings write it, from the root of the schema: `.anyOf[1].properties.a`.
    pub path: String,
    pub schema: &'a Value,
}

struct Walk<'a> {
    root: &'a Value,
    found: Vec<Application<'a>>,
}

pub fn applications<'a>(root: &'a Value, value: &Value) -> Vec<Application<'a>> {
    let mut walk = Walk { root, found: Vec::new() };
    walk.apply(root, String::new(), value, "");
    walk.found
}

fn matches(pattern: &str, key: &str) -> bool {
    jsonschema::is_valid(&serde_json::json!({"pattern": pattern}), &key.into())
}

impl<'a> Walk<'a> {
    fn apply(&mut self, schema: &'a Value, path: String, value: &Value, place: &str) {
        let single =
            |keyword: &str| schema.get(keyword).filter(|it| !it.is_array()).map(|it| (format!("{path}.{keyword}"), it));
        let member = |keyword: &str, index: usize| {
            schema[keyword].get(index).map(|it| (format!("{path}.{keyword}[{index}]"), it))
        };
        let named =
            |keyword: &str, name: &str| schema[keyword].get(name).map(|it| (format!("{path}.{keyword}.{name}"), it));

        let mut branches =
            Vec::from_iter(["not", "if", "then", "else", "propertyNames"].into_iter().filter_map(single));
        for junctor in ["allOf", "anyOf", "oneOf"] {
            branches.extend((0..).map_while(|index| member(junctor, index)));
        }
        for keyword in ["dependencies", "dependentSchemas"] {
            branches.extend(entries(&schema[keyword]).filter_map(|(name, _)| named(keyword, name)));
        }
        let reference = text(&schema["$ref"]).strip_prefix('#');
        branches.extend(reference.and_then(|pointer| Some((pointer.replace('/', "."), self.root.pointer(pointer)?))));
        branches.into_iter().for_each(|(path, branch)| self.apply(branch, path, value, place));

        for (name, field) in entries(value) {
            let patterns = entries(&schema["patternProperties"]).filter(|(pattern, _)| matches(pattern, name));
            let patterned = patterns.filter_map(|(pattern, _)| named("patternProperties", pattern));
            let mut own = Vec::from_iter(named("properties", name).into_iter().chain(patterned));
            if own.is_empty() {
                own.extend(single("additionalProperties").or_else(|| single("unevaluatedProperties")));
            }
            let place = format!("{place}/{}", json::escape(name));
            own.into_iter().for_each(|(path, inner)| self.apply(inner, path, field, &place));
        }
        for (index, item) in list(value).iter().enumerate() {
            let rest = || ["items", "additionalItems", "unevaluatedItems"].into_iter().find_map(single);
            let own = member("prefixItems", index).or_else(|| member("items", index)).or_else(rest);
            let place = format!("{place}/{index}");
            own.into_iter().chain(single("contains")).for_each(|(path, inner)| self.apply(inner, path, item, &place));
        }
        self.found.push(Application { place: place.to_owned(), path, schema });
    }
}

/// Removes what a CRD is meant to prune: beside declared fields, those of which no schema speaks.
pub fn without_unnamed(root: &Value, value: &Value) -> Value {
    let (all, mut kept) = (applications(root, value), value.clone());
    let has_fields = |it: &&Application<'_>| !it.place.is_empty() && entries(&it.schema["properties"]).next().is_some();
    for Application { place, .. } in all.iter().filter(has_fields) {
        for (name, _) in value.pointer(place).into_iter().flat_map(entries) {
            let field = format!("{place}/{}", json::escape(name));
            let is_required = |it: &Application<'_>| {
                it.place == *place && list(&it.schema["required"]).contains(&name.as_str().into())
            };
            if !all.iter().any(|it| it.place == field || is_required(it)) {
                json::remove_at(&mut kept, &field);
            }
        }
    }
    kept
}
