//! A CRD that is derived from another object, and knows which of its parts come from there.

use crdfix_schema::{Api, KIND};
use json_patch::jsonptr::{Pointer, PointerBuf};
use serde_json::{Value, json};

use crate::Severity;

pub struct Derived {
    pub crd: Value,
    links: Vec<Link>,
    additions: Vec<Addition>,
    /// What the controller makes of the object, whatever a server would say.
    pub remarks: Vec<Remark>,
}

pub struct Remark {
    pub severity: Severity,
    /// In the object.
    pub at: PointerBuf,
    pub problem: String,
    pub help: &'static str,
}

/// A part that the controller copies, if the object has it.
struct Link {
    in_object: PointerBuf,
    in_crd: PointerBuf,
}

/// What the controller writes into a copied part.
struct Addition {
    at: PointerBuf,
    value: Value,
    replaced: Option<Value>,
}

/// Sets or removes a value. Where no container stands in the way, those that are missing are made.
fn put(holder: &mut Value, at: &Pointer, value: Option<Value>) -> Option<Value> {
    match value {
        Some(value) => at.assign(holder, value).ok().flatten(),
        None => at.delete(holder),
    }
}

impl Derived {
    pub fn new(name: &str, spec: Value) -> Derived {
        let crd = json!({"apiVersion": Api::V1.name(), "kind": KIND, "metadata": {"name": name}, "spec": spec});
        Derived { crd, links: Vec::new(), additions: Vec::new(), remarks: Vec::new() }
    }

    pub fn copy(&mut self, object: &Value, in_object: PointerBuf, in_crd: PointerBuf) {
        if let Some(part) = in_object.resolve(object).ok().filter(|part| !part.is_null()) {
            put(&mut self.crd, &in_crd, Some(part.clone()));
        }
        self.links.push(Link { in_object, in_crd });
    }

    /// Leaves a part alone that is no mapping, so that its fault shows.
    pub fn add(&mut self, at: PointerBuf, value: Value) {
        if at.parent().is_some_and(|holder| holder.resolve(&self.crd).is_ok_and(Value::is_object)) {
            let replaced = put(&mut self.crd, &at, Some(value.clone()));
            self.additions.push(Addition { at, value, replaced });
        }
    }

    pub fn is_copied(&self, in_object: &Pointer) -> bool {
        self.links.iter().any(|link| in_object.starts_with(&link.in_object))
    }

    /// Where a place of the CRD is in the object. One that the controller makes up is taken to be called the same.
    pub fn place_of(&self, in_crd: &Pointer) -> PointerBuf {
        let linked = |link: &Link| Some(link.in_object.concat(in_crd.strip_prefix(&link.in_crd)?));
        self.links.iter().find_map(linked).unwrap_or_else(|| in_crd.to_buf())
    }

    fn without_additions(&self, mut crd: Value) -> Value {
        for Addition { at, value, replaced } in self.additions.iter().rev() {
            if at.resolve(&crd).is_ok_and(|found| found == value) {
                put(&mut crd, at, replaced.clone());
            }
        }
        crd
    }

    /// Changes the copied parts of the object as the CRD has been changed.
    pub fn write_back(&self, repaired: &Value, object: &mut Value) {
        let [before, after] = [&self.crd, repaired].map(|crd| self.without_additions(crd.clone()));
        for Link { in_object, in_crd } in &self.links {
            let part = in_crd.resolve(&after).ok();
            if part != in_crd.resolve(&before).ok() {
                put(object, in_object, part.cloned());
            }
        }
    }
}
