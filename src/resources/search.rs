//! Finds the resources in one document, as kubectl does.

use serde_json::Value;

use crate::input::TextNode;
use crate::manifest::{self, Form, GroupKind, Outline, group_in, typed_lists};
use crate::{Finding, ProblemKind, Severity, Validator};

/// An `apiVersion` and a `kind`.
type Type<'a> = (&'a str, &'a str);

pub struct Resource<'a> {
    pub node: TextNode<'a>,
    /// Its own, or that of its list.
    of: Type<'a>,
}

impl<'a> Resource<'a> {
    pub fn group_kind(&self) -> GroupKind<'a> {
        (group_in(self.of.0), self.of.1)
    }

    pub fn value(&self) -> Value {
        let mut value = self.node.tree().value(self.node.id);
        if typed_lists::is_untyped(self.node) {
            typed_lists::give_type(&mut value, self.of.0, self.of.1);
        }
        value
    }
}

struct Search<'a, 'v> {
    validator: &'v Validator,
    resources: Vec<Resource<'a>>,
    errors: Vec<Finding>,
}

/// Looks through lists at any depth. Also returns an error for each object that has no type.
pub fn search<'a>(document: TextNode<'a>, validator: &Validator) -> (Vec<Resource<'a>>, Vec<Finding>) {
    let mut search = Search { validator, resources: Vec::new(), errors: Vec::new() };
    match document.form() {
        Form::Null => {}
        // An item that is read on its own is a list of one.
        Form::List => search.items(document, None),
        _ => search.object(document, None),
    }
    (search.resources, search.errors)
}

impl<'a> Search<'a, '_> {
    fn items(&mut self, items: TextNode<'a>, shared: Option<Type<'a>>) {
        items.entries().filter(|(_, item)| item.form() != Form::Null).for_each(|(_, item)| self.object(item, shared));
    }

    fn object(&mut self, node: TextNode<'a>, shared: Option<Type<'a>>) {
        let text = |key| node.string(key).filter(|text| !text.is_empty());
        let of = text("apiVersion").zip(text("kind")).or(shared.filter(|_| typed_lists::is_untyped(node)));
        // A CRD may define a kind such as AllowList, with items of its own.
        let has_crd = of.is_some_and(|(api, kind)| self.validator.find((group_in(api), kind)).is_some());
        let holds_objects = |items: TextNode<'_>| items.entries().any(|(_, item)| item.get("apiVersion").is_some());
        let is_list =
            |items: &TextNode<'_>| text("kind").is_some_and(|kind| kind.ends_with("List") || holds_objects(*items));
        match (node.get("items").filter(|items| !has_crd && is_list(items)), of) {
            (Some(items), _) if matches!(items.form(), Form::List | Form::Null) => {
                self.items(items, typed_lists::item_type(node));
            }
            (_, Some(of)) => self.resources.push(Resource { node, of }),
            _ => self.errors.push(untyped(node)),
        }
    }
}

fn untyped(node: TextNode<'_>) -> Finding {
    let has = |wanted: &str| node.entries().any(|(key, _)| key.trim().eq_ignore_ascii_case(wanted));
    // The Chart.yaml of Helm has an `apiVersion`, and a kustomization may have just a `kind`.
    let is_meant = has("metadata") && (has("apiVersion") || has("kind"));
    let kind = if is_meant { ProblemKind::Input } else { ProblemKind::NotAnObject };
    let error = manifest::no_object(node.form()).unwrap_or_else(|| {
        Finding::about_input(kind, Severity::Error, "expected a Kubernetes object, with an `apiVersion` and a `kind`")
            .with_remedy("write both, in these letter cases and with a text as the value")
    });
    error.at(node.bytes())
}
