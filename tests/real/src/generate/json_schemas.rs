//! JSON Schemas of the drafts 4 to 2020-12, and values for them.
//!
//! Both draw on so few names and numbers that they often meet. They steer clear of what a server itself does otherwise
//! than JSON Schema, as `docs/limits.md` lists it: there is no format, no fraction in a bound, no string of one letter,
//! and no fraction whose whole part is in an enum.

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::pick;
use crate::json::{entries, list, text};

const DRAFTS: [(u32, &str); 5] = [
    (4, "http://json-schema.org/draft-04/schema#"),
    (6, "http://json-schema.org/draft-06/schema#"),
    (7, "http://json-schema.org/draft-07/schema#"),
    (2019, "https://json-schema.org/draft/2019-09/schema"),
    (2020, "https://json-schema.org/draft/2020-12/schema"),
];
const TYPES: [&str; 9] = ["string", "integer", "number", "boolean", "array", "object", "object", "object", "null"];
const NAMES: [&str; 4] = ["a", "b", "c", "xa"];
const PATTERNS: [&str; 4] = ["^x", "^[ab]+$", "a$", "^(.*)$"];

struct Grammar<'a> {
    rng: &'a mut StdRng,
    draft: u32,
    /// How many definitions a reference may name. Each names only earlier ones, so that none is a cycle.
    definitions: usize,
}

/// The root of a CRD's schema, with one field, `spec`.
pub fn root(rng: &mut StdRng) -> Value {
    let (draft, address) = pick(rng, &DRAFTS);
    let mut grammar = Grammar { rng, draft, definitions: 0 };
    let mut root = json!({"$schema": address, "type": "object"});
    for number in 0..pick(grammar.rng, &[0, 0, 1, 3]) {
        root[grammar.holder()][format!("D{number}")] = grammar.schema(1, None);
        grammar.definitions += 1;
    }
    let depth = pick(grammar.rng, &[1, 2, 2, 3]);
    root["properties"] = json!({"spec": grammar.schema(depth, None)});
    root
}

impl Grammar<'_> {
    fn holder(&self) -> &'static str {
        if self.draft < 2019 { "definitions" } else { "$defs" }
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    fn small(&mut self) -> Value {
        self.rng.random_range(0..4).into()
    }

    fn some<T: Clone + PartialEq>(&mut self, choices: &[T], most: usize) -> Vec<T> {
        let mut chosen = Vec::new();
        for _ in 0..self.rng.random_range(1..=most) {
            chosen.extend(Some(pick(self.rng, choices)).filter(|one| !chosen.contains(one)));
        }
        chosen
    }

    /// `about` is the type of the schema whose branch this is.
    fn schema(&mut self, depth: u32, about: Option<&'static str>) -> Value {
        if self.draft > 4 && self.chance(0.03) {
            return self.chance(0.6).into();
        }
        let mut schema = json!({});
        if self.definitions > 0 && self.chance(0.25) {
            schema["$ref"] = format!("#/{}/D{}", self.holder(), self.rng.random_range(0..self.definitions)).into();
            // The older drafts ignore what stands beside it.
            if self.draft < 2019 || self.chance(0.6) {
                return schema;
            }
        }
        let kind = about.filter(|_| self.chance(0.85)).unwrap_or_else(|| pick(self.rng, &TYPES));
        let is_choice = depth > 0 && self.chance(0.15);
        if !is_choice {
            self.add_checks(&mut schema, kind, depth);
            match self.rng.random_range(0..10) {
                0 => schema["type"] = json!(self.some(&[kind, "null", "string", "boolean", "integer"], 3)),
                1 if kind != "null" => schema["type"] = json!([kind, "null"]),
                2..6 if about.is_some() => {}
                2 => {}
                _ => schema["type"] = kind.into(),
            }
        }
        if is_choice || (depth > 0 && self.chance(0.25)) {
            self.add_branches(&mut schema, (!is_choice).then_some(kind), depth - 1);
        }
        schema
    }

    fn add_branches(&mut self, schema: &mut Value, about: Option<&'static str>, depth: u32) {
        match pick(self.rng, &["anyOf", "anyOf", "oneOf", "oneOf", "allOf", "not", "if"]) {
            "if" if self.draft >= 7 => {
                for keyword in [vec!["if"], self.some(&["then", "else"], 3)].concat() {
                    schema[keyword] = self.schema(depth, about);
                }
            }
            "not" | "if" => schema["not"] = self.schema(depth, about),
            junctor => schema[junctor] = (0..self.rng.random_range(1..4)).map(|_| self.schema(depth, about)).collect(),
        }
    }

    fn add_checks(&mut self, schema: &mut Value, kind: &str, depth: u32) {
        if self.chance(0.15) {
            let member = |grammar: &mut Self| {
                let own = if grammar.chance(0.8) { kind } else { pick(grammar.rng, &TYPES) };
                plain_value(own, grammar.rng)
            };
            let members = [member(self), member(self), member(self)];
            match self.draft > 4 && self.chance(0.5) {
                true => schema["const"] = members[0].clone(),
                false => schema["enum"] = self.some(&members, 3).into(),
            }
            return;
        }
        match kind {
            "string" if self.chance(0.3) => schema["pattern"] = pick(self.rng, &PATTERNS).into(),
            "string" => self.add_counts(schema, ["minLength", "maxLength"]),
            "integer" | "number" => self.add_bounds(schema),
            "array" => self.add_items(schema, depth),
            "object" => self.add_fields(schema, depth),
            _ => {}
        }
    }

    fn add_counts(&mut self, schema: &mut Value, [least, most]: [&str; 2]) {
        if self.chance(0.2) {
            schema[least] = self.rng.random_range(0..3).into();
        }
        if self.chance(0.25) {
            schema[most] = self.rng.random_range(1..4).into();
        }
    }

    fn add_bounds(&mut self, schema: &mut Value) {
        for (bound, exclusive) in [("minimum", "exclusiveMinimum"), ("maximum", "exclusiveMaximum")] {
            match self.rng.random_range(0..8) {
                0 | 1 => schema[bound] = self.small(),
                2 if self.draft == 4 => (schema[bound], schema[exclusive]) = (self.small(), true.into()),
                2 => schema[exclusive] = self.small(),
                _ => {}
            }
        }
        if self.chance(0.1) {
            schema["multipleOf"] = 2.into();
        }
    }

    /// At the end of the depth, one that has no children.
    fn child(&mut self, depth: u32) -> Value {
        let kind = (depth == 0).then(|| pick(self.rng, &TYPES[..4]));
        self.schema(depth.saturating_sub(1), kind)
    }

    fn rest(&mut self, depth: u32) -> Value {
        if self.chance(0.5) { self.chance(0.3).into() } else { self.child(depth) }
    }

    fn add_items(&mut self, schema: &mut Value, depth: u32) {
        let [members, rest] = if self.draft == 2020 { ["prefixItems", "items"] } else { ["items", "additionalItems"] };
        if self.chance(0.2) {
            schema[members] = (0..self.rng.random_range(1..3)).map(|_| self.child(depth)).collect();
            if self.chance(0.6) {
                schema[if self.draft >= 2019 && self.chance(0.2) { "unevaluatedItems" } else { rest }] =
                    self.rest(depth);
            }
        } else if self.chance(0.8) {
            schema["items"] = self.child(depth);
        }
        if self.draft > 4 && self.chance(0.15) {
            schema["contains"] = self.child(depth);
            if self.draft >= 2019 {
                self.add_counts(schema, ["minContains", "maxContains"]);
            }
        }
        if self.chance(0.12) {
            schema["uniqueItems"] = true.into();
        }
        self.add_counts(schema, ["minItems", "maxItems"]);
    }

    fn add_fields(&mut self, schema: &mut Value, depth: u32) {
        if self.chance(0.75) {
            self.some(&NAMES, 3).into_iter().for_each(|name| schema["properties"][name] = self.child(depth));
        }
        if self.chance(0.4) {
            schema["required"] = self.some(&NAMES[..3], 2).into();
        }
        if self.chance(0.25) {
            let is_newer = self.draft >= 2019 && self.chance(0.2);
            schema[if is_newer { "unevaluatedProperties" } else { "additionalProperties" }] = self.rest(depth);
        }
        match self.rng.random_range(0..20) {
            0 | 1 => {
                self.some(&PATTERNS, 2).into_iter().for_each(|key| schema["patternProperties"][key] = self.child(depth))
            }
            2 if self.draft > 4 => schema["propertyNames"] = self.schema(0, Some("string")),
            3 => {
                let keyword = if self.draft < 2019 { "dependencies" } else { "dependentRequired" };
                schema[keyword][pick(self.rng, &NAMES)] = self.some(&NAMES, 2).into();
            }
            4 if depth > 0 => {
                let keyword = if self.draft < 2019 { "dependencies" } else { "dependentSchemas" };
                schema[keyword][pick(self.rng, &NAMES)] = self.schema(depth - 1, Some("object"));
            }
            5..8 => self.add_counts(schema, ["minProperties", "maxProperties"]),
            _ => {}
        }
    }
}

fn plain_value(kind: &str, rng: &mut StdRng) -> Value {
    let choices = match kind {
        "string" => json!(["", "ab", "ba", "xab", "xyza", "cc"]),
        "integer" => json!([-1, 0, 1, 2, 3, 4]),
        "number" => json!([0, 1, 2, 7.5, -5.5]),
        "boolean" => json!([true, false]),
        "array" => json!([[], [1], ["ab", "ab"], [1, "ab"], [{"a": 1}], [null]]),
        "object" => json!([{}, {"a": 1}, {"b": "ab", "xa": true}, {"c": {"a": [1]}}, {"a": null}]),
        _ => json!([null]),
    };
    pick(rng, list(&choices))
}

/// A value of any type.
pub fn any_value(rng: &mut StdRng) -> Value {
    let kind = pick(rng, &TYPES);
    plain_value(kind, rng)
}

/// A value that follows some of what the schema and some of its branches say.
pub fn value_near(schema: &Value, root: &Value, rng: &mut StdRng) -> Value {
    value_near_all(&[schema], root, rng)
}

fn follow<'a>(schema: &'a Value, root: &'a Value, rng: &mut StdRng, followed: &mut Vec<&'a Value>) {
    followed.push(schema);
    let mut next = Vec::from_iter(list(&schema["allOf"]));
    next.extend(text(&schema["$ref"]).strip_prefix('#').and_then(|pointer| root.pointer(pointer)));
    for choice in ["anyOf", "oneOf"].map(|junctor| list(&schema[junctor])).into_iter().filter(|it| !it.is_empty()) {
        next.push(&choice[rng.random_range(0..choice.len())]);
    }
    let dependent = ["dependencies", "dependentSchemas"].into_iter().flat_map(|keyword| entries(&schema[keyword]));
    let optional = ["if", "then", "else", "not"].into_iter().filter_map(|keyword| schema.get(keyword));
    next.extend(optional.chain(dependent.map(|(_, it)| it)).filter(|_| rng.random_bool(0.5)));
    next.into_iter().for_each(|branch| follow(branch, root, rng, followed));
}

fn value_near_all(schemas: &[&Value], root: &Value, rng: &mut StdRng) -> Value {
    let mut all = Vec::new();
    schemas.iter().for_each(|schema| follow(schema, root, rng, &mut all));
    let written = |keyword: &'static str| all.iter().filter_map(move |schema| schema.get(keyword));
    let members = Vec::from_iter(written("enum").flat_map(list).chain(written("const")));
    let mut kinds =
        Vec::from_iter(written("type").flat_map(|names| list(names).iter().chain([names])).filter_map(Value::as_str));
    for (keyword, kind) in [("properties", "object"), ("required", "object"), ("items", "array"), ("contains", "array")]
    {
        kinds.extend(written(keyword).map(|_| kind));
    }
    if !members.is_empty() && rng.random_bool(0.7) {
        return pick(rng, &members).clone();
    } else if kinds.is_empty() || rng.random_bool(0.08) {
        return any_value(rng);
    }
    match pick(rng, &kinds) {
        "object" => {
            let mut object = json!({});
            for name in NAMES {
                let mut own = Vec::from_iter(written("properties").filter_map(|fields| fields.get(name)));
                let is_required = written("required").flat_map(list).any(|required| required == name);
                if rng.random_bool(if is_required {
                    0.9
                } else if own.is_empty() {
                    0.2
                } else {
                    0.6
                }) {
                    if own.is_empty() {
                        let patterned = written("patternProperties").flat_map(entries).map(|(_, values)| values);
                        own.extend(
                            patterned.chain(written("additionalProperties")).chain(written("unevaluatedProperties")),
                        );
                    }
                    object[name] = value_near_all(&own, root, rng);
                }
            }
            object
        }
        "array" => {
            let item = |index: usize| {
                let mut own = Vec::from_iter(
                    written("prefixItems").chain(written("items")).filter_map(|members| members.get(index)),
                );
                if own.is_empty() {
                    own.extend(["items", "additionalItems", "unevaluatedItems"].into_iter().flat_map(written));
                }
                own.extend(written("contains").filter(|_| index == 0));
                own
            };
            (0..rng.random_range(0..4)).map(|index| value_near_all(&item(index), root, rng)).collect()
        }
        kind => plain_value(kind, rng),
    }
}
