//! Finds the CRDs in one document.

use crdfix_schema::{ChildPointer, GROUP, KIND};
use json_patch::jsonptr::PointerBuf;

use super::{Carrier, Form, Outline, typed_lists};
use crate::{Finding, ProblemKind, Severity};

pub struct Contents<'a, Node> {
    pub crds: Vec<Found<'a, Node>>,
    /// The place of each CustomResourceDefinitionList.
    pub typed_lists: Vec<PointerBuf>,
    /// Objects with a `kind`, CRDs among them.
    pub resources: usize,
    /// Those that are no CRDs.
    pub others: Vec<Node>,
}

/// One CRD of a document, or an object that a CRD is derived from.
pub struct Found<'a, Node> {
    pub node: Node,
    pub place: PointerBuf,
    /// The apiVersion of its list, if it has no type of its own.
    pub inherited_api: Option<&'a str>,
}

/// Looks through lists of resources at any depth.
pub fn search<'a, Node: Outline<'a>>(document: Node) -> Contents<'a, Node> {
    let mut contents = Contents { crds: Vec::new(), typed_lists: Vec::new(), resources: 0, others: Vec::new() };
    search_at(document, PointerBuf::new(), None, &mut contents);
    contents
}

fn search_at<'a, Node: Outline<'a>>(
    node: Node,
    place: PointerBuf,
    list_api: Option<&'a str>,
    contents: &mut Contents<'a, Node>,
) {
    let inherited_api = list_api.filter(|_| typed_lists::is_untyped(node));
    match (node.form(), node.get("items")) {
        (Form::List, _) => {
            for (index, (_, item)) in
                node.entries().enumerate().filter(|(_, (_, item))| item.entries().next().is_some())
            {
                search_at(item, place.at(index), list_api, contents);
            }
        }
        (Form::Map, _) if inherited_api.is_some() || is_crd(node) || Carrier::of(node).is_some() => {
            contents.crds.push(Found { node, place, inherited_api });
            contents.resources += 1;
        }
        (Form::Map, Some(items)) if is_list(node) => {
            let list_api = typed_lists::api_of_crds(node);
            search_at(items, place.at("items"), list_api, contents);
            contents.typed_lists.extend(list_api.map(|_| place));
        }
        (Form::Map, _) if node.string("kind").is_some() => {
            contents.others.push(node);
            contents.resources += 1;
        }
        _ => {}
    }
}

/// A custom resource may be called AllowList and have items; then it is no list of resources, but holds no CRD either.
pub fn is_list<'a>(node: impl Outline<'a>) -> bool {
    node.get("items").is_some_and(|items| items.form() == Form::List)
        && node.string("kind").is_some_and(|kind| kind.ends_with("List"))
}

pub fn is_crd<'a>(node: impl Outline<'a>) -> bool {
    // Every spelling and every occurrence of a key counts: two files joined without `---` repeat them.
    let values = |key: &'static str| {
        let written = node.entries().filter(move |(own, _)| own.eq_ignore_ascii_case(key));
        let texts =
            written.filter_map(|(_, value)| if let Form::Text(text) = value.form() { Some(text) } else { None });
        texts.chain(node.string(key))
    };
    let is_ours = |api_version: &str| api_version.to_ascii_lowercase().starts_with(GROUP) || !api_version.contains('/');
    values("kind").any(|kind| kind.eq_ignore_ascii_case(KIND))
        && (values("apiVersion").any(is_ours) || values("apiVersion").next().is_none())
}

/// The error for a document that is neither a mapping nor empty.
pub fn no_object(form: Form<'_>) -> Option<Finding> {
    let found = match form {
        Form::Map | Form::Null => return None,
        Form::List => "a list; put its members under `items:` of a `kind: List`",
        Form::Text(_) | Form::OtherScalar => "plain text",
    };
    let problem = format!("expected a Kubernetes object, but found {found}");
    Some(Finding::about_input(ProblemKind::NotAnObject, Severity::Error, problem))
}
