//! Resources made from a schema. They only aim at being valid or nearly so: a server decides which are.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use serde_json::{Map, Value, json};

use super::view::View;
use super::{pick, scalars};
use crate::crd;
use crate::json::{entries, list};

/// Ends schemas that refer to themselves.
const DEEPEST: usize = 24;

/// What is done at the one place where a resource departs from the least that its schema requires.
#[derive(Clone, Copy, PartialEq)]
enum Twist {
    /// Optional fields are filled in.
    Filled,
    NearMiss,
    /// Filled in, with an undeclared field in each object on the way and below.
    Undeclared,
    Null,
}

/// Up to `count` different resources, spread over the served versions.
pub fn generate(crd: &Value, count: usize, rng: &mut StdRng) -> Vec<Value> {
    let twists = [Twist::Filled, Twist::NearMiss, Twist::Undeclared, Twist::NearMiss, Twist::Null];
    let versions = crd::served_versions(crd);
    let mut resources = Vec::new();
    for twist in twists.into_iter().cycle().take(if versions.is_empty() { 0 } else { count }) {
        let version = pick(rng, &versions);
        let mut resource = Generator { root: crd::schema(crd, version), twist, rng }.resource();
        resource["apiVersion"] = json!(crd::api_version(crd, version));
        resource["kind"] = crd["spec"]["names"]["kind"].clone();
        if twist == Twist::Filled {
            resource["metadata"] = json!({"labels": {"example.com/tier": "a"}, "annotations": {"note": "Any text."}});
        }
        if !resources.contains(&resource) {
            resources.push(resource);
        }
    }
    resources
}

struct Generator<'a, 'r> {
    root: &'a Value,
    twist: Twist,
    rng: &'r mut StdRng,
}

impl<'a> Generator<'a, '_> {
    fn resource(&mut self) -> Value {
        let view = self.view(vec![self.root]);
        let mut names = view.property_names();
        names.retain(|name| !["apiVersion", "kind", "metadata"].contains(name));
        names.extend(names.is_empty().then_some("spec"));
        self.object_with_twist(&view, &names, 0)
    }

    fn view(&mut self, schemas: Vec<&'a Value>) -> View<'a> {
        View::of(schemas, self.root, self.rng)
    }

    /// Walks down to some node, and twists it.
    fn twisted(&mut self, schemas: Vec<&'a Value>, depth: usize) -> Value {
        let view = self.view(schemas);
        let go_on = depth < DEEPEST && self.rng.random_bool(0.8);
        let names = view.property_names();
        match view.choose_type(self.rng) {
            "object" if go_on && !names.is_empty() => self.object_with_twist(&view, &names, depth),
            "object" if go_on && view.is_map() => {
                let key = self.map_key(&view);
                self.object_with_twist(&view, &[&key], depth)
            }
            "array" if go_on => {
                let mut items = self.items(&view, 0, depth);
                items.splice(..items.len().min(1), [self.twisted(view.item(0), depth + 1)]);
                Value::Array(items)
            }
            _ => match self.twist {
                Twist::Filled | Twist::Undeclared => self.fitting(&view, 3, depth),
                Twist::NearMiss => self.near_miss(&view, depth),
                Twist::Null => Value::Null,
            },
        }
    }

    fn object_with_twist(&mut self, view: &View<'a>, names: &[&str], depth: usize) -> Value {
        let weight = |name: &&str| 1.0 + (view.property(name).into_iter().map(intricacy).sum::<usize>() as f64).sqrt();
        let name = *names.choose_weighted(self.rng, weight).expect("positive weights");
        let mut object = self.object(view, 0, depth);
        object.insert(name.to_owned(), self.twisted(view.property(name), depth + 1));
        Value::Object(object)
    }

    /// `fill` is the number of levels on which optional parts are filled in.
    fn fitting(&mut self, view: &View<'a>, fill: usize, depth: usize) -> Value {
        if let Some(value) =
            list(view.get("enum")).choose(self.rng).or(Some(view.get("const")).filter(|v| !v.is_null()))
        {
            return value.clone();
        }
        match view.choose_type(self.rng) {
            "object" => Value::Object(self.object(view, fill, depth)),
            "array" => Value::Array(self.items(view, fill, depth)),
            "integer" => json!(scalars::integer(view, self.rng)),
            "number" if view.get("maximum").is_null() => json!(scalars::integer(view, self.rng) as f64 + 0.5),
            "number" => json!(scalars::integer(view, self.rng)),
            "boolean" => json!(self.rng.random_bool(0.5)),
            "null" => Value::Null,
            _ => scalars::string(view, self.rng),
        }
    }

    fn child(&mut self, schemas: Vec<&'a Value>, fill: usize, depth: usize) -> Value {
        if depth >= DEEPEST {
            return json!({});
        }
        let view = self.view(schemas);
        self.fitting(&view, fill.saturating_sub(1), depth + 1)
    }

    fn object(&mut self, view: &View<'a>, fill: usize, depth: usize) -> Map<String, Value> {
        let least = view.count("minProperties").unwrap_or(0);
        let optional = least.max(if fill > 0 { self.rng.random_range(1..4) } else { 0 });
        let declared = view.property_names();
        let chosen = declared.sample(self.rng, optional).copied();
        let mut names: Vec<String> = view.required().into_iter().chain(chosen).map(str::to_owned).collect();
        if optional > 0 && view.is_map() {
            names.push(self.map_key(view));
        }
        let mut object: Map<_, _> =
            names.into_iter().map(|n| (n.clone(), self.child(view.property(&n), fill, depth))).collect();
        if view.get("x-kubernetes-embedded-resource") == true {
            object.extend([("apiVersion".into(), json!("example.com/v1")), ("kind".into(), json!("Inner"))]);
        }
        if self.twist == Twist::Undeclared && !view.is_map() {
            object.insert("undeclared".into(), json!({"inner": [{"innermost": 1}]}));
        }
        object
    }

    fn map_key(&mut self, view: &View) -> String {
        let pattern = entries(view.get("patternProperties")).next();
        pattern.and_then(|(pattern, _)| scalars::matching(pattern, self.rng)).unwrap_or_else(|| "key".into())
    }

    fn items(&mut self, view: &View<'a>, fill: usize, depth: usize) -> Vec<Value> {
        let wanted = if fill > 0 { self.rng.random_range(1..3) } else { 0 };
        let length = wanted.max(view.count("minItems").unwrap_or(0)).min(view.count("maxItems").unwrap_or(usize::MAX));
        (0..length).map(|index| self.child(view.item(index), fill, depth)).collect()
    }

    fn near_miss(&mut self, view: &View<'a>, depth: usize) -> Value {
        let mut misses = scalars::edges(view);
        misses.push(scalars::of_any_type(self.rng));
        match self.fitting(view, 2, depth) {
            Value::Object(object) => {
                let without = |name: &String| object.clone().into_iter().filter(|(key, _)| key != name).collect();
                misses.extend(object.keys().map(without).map(Value::Object));
                // Every field at once breaks the rules that allow only one of several.
                let names = view.property_names().into_iter().take(12);
                misses.push(names.map(|name| (name.to_owned(), self.child(view.property(name), 0, depth))).collect());
            }
            Value::Array(items) => {
                let too_many = view.count("maxItems").filter(|most| *most < 70).map_or(3, |most| most + 1);
                misses.push((0..too_many).map(|index| self.child(view.item(index), 0, depth)).collect());
                misses.extend([json!([]), json!([items.as_slice(), items.as_slice()].concat())]);
            }
            _ => {}
        }
        pick(self.rng, &misses)
    }
}

/// How many keywords below are of the kinds that repairs touch. The walk prefers such places.
fn intricacy(schema: &Value) -> usize {
    let keywords = ["anyOf", "oneOf", "allOf", "not", "default", "nullable", "$ref"];
    let own = |key: &str| usize::from(keywords.contains(&key) || key.starts_with("x-kubernetes-"));
    entries(schema).map(|(key, value)| own(key) + intricacy(value)).sum()
}
