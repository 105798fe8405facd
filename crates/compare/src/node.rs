//! One field as one edition has it: what gives its values their shape, and all that they must pass.

use std::sync::LazyLock;

use crdfix_cel::{Rule, Rules};
use crdfix_release::{Capability, Release};
use crdfix_resource::{Part, Version};
use crdfix_schema::keywords::{ADDITIONAL, PRESERVE};
use crdfix_schema::model::{Additional, Schema, Subject};
use crdfix_schema::{field_schema, is_never_pruned};
use indexmap::IndexSet;
use serde_json::{Value, json};

use crate::budget::Budget;
use crate::trail::Step;

fn compiled(written: &Value) -> Schema {
    Schema::compile(written, Release::NEWEST, Subject::Resources)
}

/// Stand-ins for a field without a schema: one that is kept whole, and one in which every object is emptied.
static KEPT: LazyLock<Schema> = LazyLock::new(|| compiled(&json!({PRESERVE: true, "nullable": true})));
static EMPTIED: LazyLock<Schema> = LazyLock::new(|| compiled(&json!({"nullable": true})));

/// What a server demands of each resource, whatever its schema says. The defaults are only examples for witnesses.
fn resource(api_version: Value, kind: Value, name: Value, is_root: bool) -> Schema {
    let text = json!({"type": "string"});
    let (texts, time) = (json!({"type": "object", ADDITIONAL: text}), json!({"type": "string", "format": "date-time"}));
    let metadata = json!({"type": "object", "required": &["name"][..usize::from(is_root)], "properties": {
        "name": name, "generateName": text, "namespace": text, "labels": texts, "annotations": texts,
        "finalizers": {"type": "array", "items": text}, "ownerReferences": {"type": "array"},
        "managedFields": {"type": "array"}, "uid": text, "resourceVersion": text, "selfLink": text,
        "creationTimestamp": time, "deletionTimestamp": time,
        "generation": {"type": "integer"}, "deletionGracePeriodSeconds": {"type": "integer"},
    }});
    compiled(&json!({
        "type": "object",
        "required": &["apiVersion", "kind", "metadata"][..2 + usize::from(is_root)],
        "properties": {"apiVersion": api_version, "kind": kind, "metadata": metadata},
    }))
}

static EMBEDDED: LazyLock<Schema> = LazyLock::new(|| {
    let named = |example| json!({"type": "string", "minLength": 1, "default": example});
    resource(named("v1"), named("Pod"), json!({"type": "string"}), false)
});

/// What a server demands of the root of each resource of a version.
pub fn root_demands(version: Version<'_>) -> Schema {
    const SUBDOMAIN: &str = r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";
    let only = |text: &Value| json!({"type": "string", "enum": [text]});
    let name = json!({"type": "string", "pattern": SUBDOMAIN, "maxLength": 253, "default": "witness"});
    resource(only(&version.api_version().into()), only(&version.definition.spec()["names"]["kind"]), name, true)
}

#[derive(Clone)]
pub struct Node<'a> {
    pub part: Part<'a>,
    /// Null for a stand-in.
    pub written: &'a Value,
    /// The schemas that each value passes: its own first, then those of `allOf`, here and above.
    pub conjuncts: Vec<&'a Schema>,
    pub budget: &'a Budget,
    pub is_item: bool,
    /// For the `metadata` of a resource, the fields that it can have.
    metadata: Option<&'a Schema>,
    /// What a server demands of it as a resource.
    resource: Option<&'a Schema>,
}

/// What becomes of a key of an object.
pub enum Member<'a> {
    Kept(Node<'a>),
    Dropped,
    Refused,
}

/// What becomes of a null.
#[derive(PartialEq)]
pub enum NullFate<'a> {
    Kept,
    Dropped,
    Replaced(&'a Value),
    Refused,
}

impl<'a> Member<'a> {
    pub fn kept(self) -> Option<Node<'a>> {
        if let Member::Kept(node) = self { Some(node) } else { None }
    }
}

impl<'a> Node<'a> {
    /// `demands` are those of [`root_demands`].
    pub fn root(version: Version<'a>, demands: &'a Schema, budget: &'a Budget) -> Node<'a> {
        let (schema, definition) = (version.schema(), version.definition);
        let part = Part {
            schema,
            rules: version.rules(),
            release: definition.release,
            is_root: true,
            prunes: definition.prunes(),
            is_preserved: false,
            steps: &budget.steps,
        };
        let (written, resource) = (version.written_schema(), Some(demands));
        let root = Node { part, written, conjuncts: Vec::new(), budget, is_item: false, metadata: None, resource };
        root.with(schema).with(demands)
    }

    /// The same field, with only the values that pass this schema too.
    pub fn with(mut self, schema: &'a Schema) -> Node<'a> {
        self.conjuncts.push(schema);
        schema.checks.all_of.iter().fold(self, Node::with)
    }

    fn child(&self, declared: Option<(&'a Schema, &'a Value)>, rules: Option<&'a Rules>, keeps: bool) -> Node<'a> {
        let (schema, written) = declared.unwrap_or((if keeps { &KEPT } else { &EMPTIED }, &Value::Null));
        let part = Part { schema, rules, is_root: false, is_preserved: false, ..self.part };
        let resource = schema.is_embedded.then_some(&*EMBEDDED);
        let child = Node {
            part,
            written,
            conjuncts: Vec::new(),
            budget: self.budget,
            is_item: false,
            metadata: None,
            resource,
        };
        resource.into_iter().fold(child.with(schema), Node::with)
    }

    pub fn schema(&self) -> &'a Schema {
        self.part.schema
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.part.release.has(capability)
    }

    pub fn own_rules(&self) -> &'a [Rule] {
        self.part.rules.map_or(&[], |rules| &rules.own)
    }

    pub fn is_stand_in(&self) -> bool {
        self.written.is_null() && !self.part.is_root
    }

    /// Whether no schema says anything of it.
    pub fn is_free(&self) -> bool {
        self.is_stand_in() && self.conjuncts.len() == 1
    }

    pub fn is_metadata(&self) -> bool {
        self.metadata.is_some()
    }

    pub fn keeps_unknown(&self) -> bool {
        !self.part.prunes || self.part.is_preserved || self.schema().preserves_unknown
    }

    /// The keys that any of its schemas declares.
    pub fn names(&self) -> IndexSet<&'a str> {
        self.conjuncts.iter().flat_map(|schema| schema.properties.keys().map(String::as_str)).collect()
    }

    /// The keys that must be there once the defaults are filled in.
    pub fn required(&self) -> impl Iterator<Item = &'a str> {
        self.conjuncts.iter().flat_map(|schema| schema.checks.required.iter().map(String::as_str))
    }

    pub fn default_of(&self, key: &str) -> Option<&'a Value> {
        self.schema().properties.get(key)?.default.as_ref()
    }

    /// Whether a client must write a key.
    pub fn needs(&self, key: &str) -> bool {
        self.default_of(key).is_none() && self.required().any(|name| name == key)
    }

    pub fn member(&self, key: &str) -> Member<'a> {
        let (shape, rules) = (self.schema(), self.part.rules);
        let is_meta = self.resource.is_some() && is_never_pruned(key);
        let declared = shape.member(key).zip(field_schema(self.written, key));
        let is_unsaid = declared.is_none() && shape.additional == Additional::Unsaid;
        if (is_unsaid && !self.keeps_unknown() && !is_meta)
            || self.metadata.is_some_and(|metadata| !metadata.properties.contains_key(key))
        {
            return Member::Dropped;
        }
        let forbids = |it: &&Schema| it.additional == Additional::Forbidden && !it.properties.contains_key(key);
        if self.conjuncts.iter().any(forbids) {
            return Member::Refused;
        }
        let rules = rules.and_then(|rules| rules.properties.get(key).or(rules.values.as_deref()));
        let mut child = self.child(declared, rules, is_unsaid || is_meta || !self.part.prunes);
        child.part.prunes &= !is_meta;
        child.metadata = self.resource.filter(|_| key == "metadata").and_then(|resource| resource.member(key));
        Member::Kept(self.conjuncts[1..].iter().filter_map(|schema| schema.member(key)).fold(child, Node::with))
    }

    pub fn item(&self) -> Node<'a> {
        let declared = self.schema().items.as_deref().map(|items| (items, &self.written["items"]));
        let rules = self.part.rules.and_then(|rules| rules.items.as_deref());
        let mut child = self.child(declared, rules, self.keeps_unknown());
        (child.is_item, child.part.is_preserved) = (true, self.keeps_unknown());
        self.conjuncts[1..].iter().filter_map(|schema| schema.items.as_deref()).fold(child, Node::with)
    }

    pub fn at(&self, step: &Step) -> Option<Node<'a>> {
        step.key().map_or_else(|| Some(self.item()), |key| self.member(key).kept())
    }

    pub fn null_fate(&self) -> NullFate<'a> {
        let schema = self.schema();
        let is_useless = !schema.is_nullable && self.part.prunes && self.has(Capability::DropsNulls);
        // A server does not try the junctors on a null.
        match &schema.default {
            Some(default) if is_useless => NullFate::Replaced(default),
            None if is_useless && !self.is_item => NullFate::Dropped,
            _ if self.part.passes_keywords(schema, &Value::Null) && !self.is_null_refused_above() => NullFate::Kept,
            _ => NullFate::Refused,
        }
    }

    fn is_null_refused_above(&self) -> bool {
        fn is_branch_of(schema: &Schema, branch: &Schema) -> bool {
            schema.checks.all_of.iter().any(|own| std::ptr::eq(own, branch) || is_branch_of(own, branch))
        }
        // Only an object is taken for an embedded resource.
        let is_own = |it: &Schema| {
            self.resource.is_some_and(|own| std::ptr::eq(own, it))
                || self.conjuncts.iter().any(|own| is_branch_of(own, it))
        };
        let mut inherited = self.conjuncts[1..].iter().filter(|it| !is_own(it));
        inherited.any(|schema| !self.part.passes_keywords(schema, &Value::Null))
    }

    /// Whether a value passes all checks here and below, if it is sent like this. `old` is the one that it replaces.
    pub fn takes(&self, value: &Value, old: Option<&Value>) -> bool {
        if value.is_null() {
            return self.null_fate() != NullFate::Refused;
        }
        let (value, old) = (self.part.decoded(value), old.map(|old| self.part.decoded(old)));
        self.part.passes(&value, old.as_ref())
            && self.conjuncts[1..].iter().all(|schema| self.part.passes_keywords(schema, &value))
    }
}

/// A key that none of these declares.
pub fn other_key(nodes: &[&Node<'_>]) -> String {
    let is_declared =
        |key: &String| nodes.iter().flat_map(|it| &it.conjuncts).any(|it| it.properties.contains_key(key));
    let mut keys = std::iter::successors(Some("extra".to_owned()), |key| Some(format!("{key}x")));
    keys.find(|key| !is_declared(key)).unwrap_or_default()
}
