//! The kinds of schema node.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Map, Value, json};

use super::{Dialect, Generator};
use crate::generate::pick;
use crate::json::{self, entries};

/// Some are keywords or need escapes, to catch a rule that mistakes a property for something else.
const NAMES: [&str; 10] = ["alpha", "beta", "gamma", "size", "type", "items", "default", "properties", "a-b", "x.y/z"];
const GOOD_PATTERNS: [&str; 3] = ["^[a-z]+$", "^[a-c]{2,4}[0-9]?$", "ee"];
const BAD_PATTERNS: [&str; 6] =
    ["^(?!bad)[a-z]+$", r"^\u0061+$", r"^[a-z]+\Z", "^(?<word>[a-z]+)$", r"^(a)\1$", "^[a-z]{1,2000}$"];

type Shape = fn(&mut Generator, usize) -> Value;

impl Generator {
    /// `room` is the number of levels that may still follow.
    fn node(&mut self, room: usize) -> Value {
        let plain: &[Shape] = &[Self::scalar, Self::object, Self::array, Self::map, Self::value_checks, Self::nullable];
        let loose: &[Shape] = &[Self::untyped, Self::union, Self::tagged_union, Self::all_of, Self::negation];
        let extended: &[Shape] = &[Self::defaulted, Self::keyed_list, Self::extension];
        let wild: &[Shape] = &[Self::null_branch, Self::reference, Self::foreign_object, Self::foreign_value];
        if room == 0 && self.chance(0.7) {
            return self.scalar(0);
        }
        let shapes = match self.dialect {
            Dialect::Loose => [plain, loose, loose].concat(),
            Dialect::Structural => [plain, extended, extended].concat(),
            Dialect::Wild => [plain, loose, extended, wild, wild].concat(),
        };
        pick(&mut self.rng, &shapes)(self, room.saturating_sub(1))
    }

    pub(super) fn scalar(&mut self, _: usize) -> Value {
        let pattern = pick(&mut self.rng, &GOOD_PATTERNS);
        let choices = [
            json!({"type": "string"}),
            json!({"type": "string", "minLength": 2, "maxLength": 5, "description": "A short word."}),
            json!({"type": "string", "pattern": pattern}),
            json!({"type": "string", "enum": ["low", "high"]}),
            json!({"type": "string", "format": "date-time"}),
            json!({"type": "integer"}),
            json!({"type": "integer", "enum": [0, 4]}),
            json!({"type": "integer", "minimum": -2, "maximum": 9, "exclusiveMaximum": true}),
            json!({"type": "integer", "multipleOf": 2, "format": "int32"}),
            json!({"type": "number", "minimum": 1}),
            json!({"type": "boolean"}),
        ];
        pick(&mut self.rng, &choices)
    }

    pub(super) fn object(&mut self, room: usize) -> Value {
        let count = self.rng.random_range(1..3);
        let names: Vec<&str> = NAMES.sample(&mut self.rng, count).copied().collect();
        let properties: Map<_, _> = names.iter().map(|name| ((*name).to_owned(), self.node(room))).collect();
        let mut object = json!({"type": "object", "properties": properties});
        if self.chance(0.3) {
            object["required"] = json!([names[0]]);
        }
        object
    }

    fn array(&mut self, room: usize) -> Value {
        json!({"type": "array", "maxItems": 3, "items": self.node(room)})
    }

    fn map(&mut self, room: usize) -> Value {
        json!({"type": "object", "additionalProperties": self.node(room)})
    }

    fn nullable(&mut self, room: usize) -> Value {
        let shape = pick(&mut self.rng, &[Self::scalar as Shape, Self::object, Self::array]);
        with(shape(self, room), json!({"nullable": true}))
    }

    /// Junctors as a structural schema may have them.
    fn value_checks(&mut self, room: usize) -> Value {
        let properties = json!({"alpha": self.node(room), "beta": self.scalar(0)});
        let choices = [
            json!({"type": "object", "properties": properties, "oneOf": [{"required": ["alpha"]}, {"required": ["beta"]}]}),
            json!({"type": "integer", "anyOf": [{"maximum": 2}, {"minimum": 5}]}),
            json!({"type": "string", "not": {"enum": ["bee"]}}),
        ];
        pick(&mut self.rng, &choices)
    }

    fn untyped(&mut self, room: usize) -> Value {
        let mut node = self.node(room);
        json::remove(&mut node, "type");
        let choices = [
            json!({}),
            json!({"type": "object"}),
            json!({"type": "array"}),
            json!({"type": "object", "additionalProperties": true}),
        ];
        if self.chance(0.6) { node } else { pick(&mut self.rng, &choices) }
    }

    fn union(&mut self, room: usize) -> Value {
        let branches = match self.rng.random_range(0..5) {
            0 => json!([{"type": "string"}, {"type": "integer"}]),
            1 => json!([{"type": "integer", "minimum": 2}, {"type": "string", "pattern": "^[0-9]+%$"}]),
            2 => json!([self.object(room), self.object(room)]),
            _ => json!([self.node(room), self.node(room)]),
        };
        json!({pick(&mut self.rng, &["anyOf", "oneOf"]): branches})
    }

    fn tagged_union(&mut self, room: usize) -> Value {
        let uses_const = self.dialect == Dialect::Wild && self.chance(0.5);
        let branches = ["one", "two"].map(|tag| {
            let tag = if uses_const { json!({"const": tag}) } else { json!({"type": "string", "enum": [tag]}) };
            let name = pick(&mut self.rng, &["value", "other"]);
            json!({"type": "object", "required": ["by", name], "properties": {"by": tag, name: self.node(room)}})
        });
        json!({"oneOf": branches})
    }

    fn all_of(&mut self, room: usize) -> Value {
        match self.rng.random_range(0..3) {
            0 => json!({"allOf": [self.node(room)], "description": "Wrapped to carry a description."}),
            1 => json!({"allOf": [self.object(room), self.object(room)]}),
            _ => json!({"maximum": 7, "allOf": [{"type": "number", "minimum": 1}, {"type": "integer", "maximum": 4}]}),
        }
    }

    fn negation(&mut self, room: usize) -> Value {
        let refused = self.node(0);
        with(self.node(room), json!({"not": refused}))
    }

    fn defaulted(&mut self, _: usize) -> Value {
        let inner = json!({"type": "integer", "default": 3});
        let good = [
            json!({"type": "string", "enum": ["low", "high"], "default": "low"}),
            json!({"type": "object", "default": {}, "properties": {"count": inner}}),
            json!({"type": "object", "required": ["count"], "properties": {"count": inner}}),
            json!({"type": "array", "items": {"type": "string"}, "default": ["a"]}),
        ];
        let faulty = [
            json!({"type": "integer", "default": "3"}),
            json!({"type": "string", "default": null}),
            json!({"type": "object", "default": {}, "required": ["count"], "properties": {"count": inner}}),
        ];
        let is_faulty = self.dialect == Dialect::Wild && self.chance(0.5);
        pick(&mut self.rng, if is_faulty { &faulty } else { &good })
    }

    fn keyed_list(&mut self, room: usize) -> Value {
        let mut item = json!({"type": "object", "properties": {"name": {"type": "string"}, "value": self.node(room)}});
        match self.rng.random_range(0..if self.dialect == Dialect::Wild { 5 } else { 3 }) {
            0 => return json!({"type": "array", "x-kubernetes-list-type": "set", "items": self.scalar(0)}),
            1 => item["required"] = json!(["name"]),
            2 => item["properties"]["name"]["default"] = json!("main"),
            3 => return json!({"type": "array", "x-kubernetes-list-type": "set", "items": item}),
            _ => {}
        }
        json!({"type": "array", "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"], "items": item})
    }

    fn extension(&mut self, room: usize) -> Value {
        let choices = [
            json!({"x-kubernetes-int-or-string": true}),
            json!({"x-kubernetes-int-or-string": true, "anyOf": [{"type": "integer"}, {"type": "string"}]}),
            json!({"x-kubernetes-preserve-unknown-fields": true}),
            with(self.array(room), json!({"x-kubernetes-preserve-unknown-fields": true})),
            json!({"type": "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true}),
            json!({"type": "integer", "x-kubernetes-validations": [{"rule": "self > 1 && self != 4"}]}),
            with(self.object(room), json!({"x-kubernetes-preserve-unknown-fields": true})),
            with(self.object(room), json!({"x-kubernetes-map-type": "atomic"})),
        ];
        pick(&mut self.rng, &choices)
    }

    fn null_branch(&mut self, room: usize) -> Value {
        let nothing = pick(&mut self.rng, &[json!({"type": "null"}), json!({"enum": [null], "nullable": true})]);
        json!({pick(&mut self.rng, &["anyOf", "oneOf"]): [self.node(room), nothing]})
    }

    fn reference(&mut self, _: usize) -> Value {
        self.refers = true;
        json!({"$ref": pick(&mut self.rng, &["#/definitions/leaf", "#/definitions/link", "#/$defs/pair", "#/properties/spec"])})
    }

    fn foreign_object(&mut self, room: usize) -> Value {
        let extras = [
            json!({"additionalProperties": false}),
            json!({"additionalProperties": self.scalar(0)}),
            json!({"patternProperties": {"^x-[a-z]+$": self.node(0)}}),
            json!({"properties": {}, "patternProperties": {"^[a-z]+$": self.scalar(0)}, "additionalProperties": false}),
            json!({"dependencies": {"alpha": ["beta"]}}),
            json!({"dependencies": {"alpha": {"required": ["gamma"]}}}),
            json!({"propertyNames": {"maxLength": 10}, "$comment": "Unknown to Kubernetes."}),
            json!({"if": {"required": ["alpha"]}, "then": {"required": ["beta"]}}),
        ];
        with(self.object(room), pick(&mut self.rng, &extras))
    }

    fn foreign_value(&mut self, room: usize) -> Value {
        let types = [json!(["string", "null"]), json!(["integer", "string"]), json!(["boolean", "object", "null"])];
        let choices = [
            json!({"type": pick(&mut self.rng, &types)}),
            with(self.object(room), json!({"type": ["object", "null"]})),
            json!({"const": pick(&mut self.rng, &[json!("fixed"), json!(4)])}),
            json!({"type": "string", "pattern": pick(&mut self.rng, &BAD_PATTERNS)}),
            json!({"type": "integer", "exclusiveMinimum": 0, "exclusiveMaximum": 10}),
            json!({"type": "array", "items": [self.scalar(0), self.node(room)], "additionalItems": false}),
            json!({"type": "array", "prefixItems": [self.scalar(0)], "items": true}),
            json!({"type": "array", "uniqueItems": true, "items": self.node(room)}),
        ];
        pick(&mut self.rng, &choices)
    }
}

fn with(mut schema: Value, keywords: Value) -> Value {
    for (keyword, value) in entries(&keywords) {
        schema[keyword] = value.clone();
    }
    schema
}
