//! CRDs with the awkward schemas that people and other generators write.

mod shapes;

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use crate::crd::{self, V1, V1BETA1};
use crate::json;
use crate::sample::Sample;
use crate::settings;

/// How far a schema strays. Only what some server takes as it is can be compared before and after.
#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    /// v1beta1 as old servers take it: not structural, and without extensions.
    Loose,
    /// v1 as new servers take it, with what old ones lack.
    Structural,
    /// All of JSON Schema, mixed with the extensions.
    Wild,
}

/// `count` CRDs, as YAML and as JSON. A larger count gives the same ones and more.
pub fn generate(count: usize) -> Vec<Sample> {
    let sample = |number: usize| {
        let dialect = [Dialect::Loose, Dialect::Wild, Dialect::Structural, Dialect::Loose, Dialect::Wild][number % 5];
        let crd = Generator { dialect, rng: settings::rng(&format!("schema {number}")), refers: false }.crd(number);
        match number % 4 {
            0 => Sample::saved(&format!("schema-{number}.json"), format!("{crd:#}\n")),
            _ => Sample::saved(&format!("schema-{number}.yaml"), yaml_serde::to_string(&crd).expect("plain data")),
        }
    };
    (0..count).map(sample).collect()
}

struct Generator {
    dialect: Dialect,
    rng: StdRng,
    /// Whether the schema needs its definitions.
    refers: bool,
}

impl Generator {
    fn crd(&mut self, number: usize) -> Value {
        let mut root = json!({"type": "object", "properties": {"spec": self.object(2)}});
        if self.chance(0.3) {
            root["properties"]["status"] = self.object(0);
        }
        let has_status = self.chance(0.4);
        if self.chance(0.15) && (!has_status || self.dialect == Dialect::Wild) {
            root["anyOf"] = json!([{"required": ["spec"]}, {"required": ["status"]}]);
        }
        if self.dialect != Dialect::Structural && self.chance(0.25) {
            json::remove(&mut root, "type");
        }
        if self.refers {
            let next = json!({"$ref": "#/definitions/link"});
            let link = json!({"type": "object", "properties": {"value": self.scalar(0), "next": next}});
            root["definitions"] = json!({"leaf": self.scalar(0), "link": link});
            root["$defs"] = json!({"pair": {"type": "array", "maxItems": 2, "items": {"$ref": "#/definitions/leaf"}}});
        }
        let is_v1 = self.dialect == Dialect::Structural || (self.dialect == Dialect::Wild && self.chance(0.6));
        let mut crd = crd::with_root(if is_v1 { V1 } else { V1BETA1 }, number, root);
        if has_status {
            crd::add_status_subresource(&mut crd);
        }
        if self.dialect != Dialect::Wild && self.chance(0.3) {
            self.add_version(&mut crd);
        }
        crd
    }

    /// A second version with a schema of its own. Drawn from the same few names, its fields often meet the first's.
    fn add_version(&mut self, crd: &mut Value) {
        let spec = &mut crd["spec"];
        if let Some(schema) = spec.get("validation").cloned() {
            spec["versions"] = json!([{"name": "v1", "served": true, "storage": true, "schema": schema}]);
            json::remove(spec, "validation");
        }
        let properties: serde_json::Map<_, _> =
            (0..3).flat_map(|_| self.object(1)["properties"].as_object().cloned().unwrap_or_default()).collect();
        let root = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": properties}}});
        let second = json!({"name": "v2", "served": true, "storage": false, "schema": {"openAPIV3Schema": root}});
        spec["versions"] = json!([spec["versions"][0], second]);
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }
}
