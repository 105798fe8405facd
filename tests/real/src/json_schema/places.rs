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
    /// The schemas on the way to it all take the types of their values, and it is no `false` for the remaining fields.
    speaks: bool,
    /// It takes the type of its value too.
    speaks_below: bool,
}

struct Walk<'a> {
    root: &'a Value,
    found: Vec<Application<'a>>,
}

pub fn applications<'a>(root: &'a Value, value: &Value) -> Vec<Application<'a>> {
    let mut walk = Walk { root, found: Vec::new() };
    walk.apply(root, String::new(), value, "", true);
    walk.found
}

fn matches(pattern: &str, key: &str) -> bool {
    jsonschema::is_valid(&serde_json::json!({"pattern": pattern}), &key.into())
}

/// As findings write a key.
fn step(key: &str) -> String {
    if key.contains(['^', '(']) { format!("[{key:?}]") } else { format!(".{key}") }
}

impl<'a> Walk<'a> {
    fn has_type(&self, schema: &Value, value: &Value) -> bool {
        let referred = text(&schema["$ref"]).strip_prefix('#').and_then(|pointer| self.root.pointer(pointer));
        let is_own = |names| jsonschema::is_valid(&serde_json::json!({"type": names}), value);
        let mut conjuncts = list(&schema["allOf"]).iter().chain(referred);
        let has_constant_of_own_type = |constant| {
            schema.get("type").is_none_or(|names| jsonschema::is_valid(&serde_json::json!({"type": names}), constant))
        };
        *schema != false
            && schema.get("const").is_none_or(has_constant_of_own_type)
            && schema.get("type").is_none_or(is_own)
            && conjuncts.all(|it| self.has_type(it, value))
    }

    fn apply(&mut self, schema: &'a Value, path: String, value: &Value, place: &str, speaks: bool) {
        let speaks = speaks && schema["not"] != serde_json::json!({}) && schema["not"] != true;
        let (speaks_below, earlier) = (speaks && self.has_type(schema, value), self.found.len());
        let single =
            |keyword: &str| schema.get(keyword).filter(|it| !it.is_array()).map(|it| (format!("{path}.{keyword}"), it));
        let member = |keyword: &str, index: usize| {
            schema[keyword].get(index).map(|it| (format!("{path}.{keyword}[{index}]"), it))
        };
        let named = |keyword: &str, name: &str| {
            schema[keyword].get(name).map(|it| (format!("{path}.{keyword}{}", step(name)), it))
        };

        let mut branches = Vec::from_iter(["not", "if", "then", "else"].into_iter().filter_map(single));
        for junctor in ["allOf", "anyOf", "oneOf"] {
            branches.extend((0..).map_while(|index| member(junctor, index)));
        }
        for keyword in ["dependencies", "dependentSchemas"] {
            branches.extend(entries(&schema[keyword]).filter_map(|(name, _)| named(keyword, name)));
        }
        let reference = text(&schema["$ref"]).strip_prefix('#');
        branches.extend(reference.and_then(|pointer| Some((pointer.replace('/', "."), self.root.pointer(pointer)?))));
        branches.into_iter().for_each(|(path, branch)| self.apply(branch, path, value, place, speaks_below));
        single("propertyNames")
            .into_iter()
            .for_each(|(path, names)| self.apply(names, path, &Value::Null, place, false));
        let evaluated = Vec::from_iter(self.found[earlier..].iter().map(|it| it.place.clone()));

        for (name, field) in entries(value) {
            let patterns = entries(&schema["patternProperties"]).filter(|(pattern, _)| matches(pattern, name));
            let patterned = patterns.filter_map(|(pattern, _)| named("patternProperties", pattern));
            let mut own = Vec::from_iter(named("properties", name).into_iter().chain(patterned));
            let (place, mut speaks) = (format!("{place}/{}", json::escape(name)), speaks_below);
            if own.is_empty() {
                own.extend(single("additionalProperties").or_else(|| single("unevaluatedProperties")));
                speaks &= own.iter().all(|(_, rest)| **rest != false);
                speaks &= schema.get("additionalProperties").is_some() || !evaluated.contains(&place);
            }
            own.into_iter().for_each(|(path, inner)| self.apply(inner, path, field, &place, speaks));
        }
        for (index, item) in list(value).iter().enumerate() {
            let rest = || ["items", "additionalItems", "unevaluatedItems"].into_iter().find_map(single);
            let own = member("prefixItems", index).or_else(|| member("items", index)).or_else(rest);
            let place = format!("{place}/{index}");
            own.into_iter()
                .chain(single("contains"))
                .for_each(|(path, inner)| self.apply(inner, path, item, &place, speaks_below));
        }
        self.found.push(Application { place: place.to_owned(), path, schema, speaks, speaks_below });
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
                it.place == *place && it.speaks_below && list(&it.schema["required"]).contains(&name.as_str().into())
            };
            if !all.iter().any(|it| it.speaks && (it.place == field || is_required(it))) {
                json::remove_at(&mut kept, &field);
            }
        }
    }
    kept
}
