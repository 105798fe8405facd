//! The most that an expression can cost, as servers estimate it. Their quirks are kept, since they decide what is
//! accepted. One is when a size is looked up: see [`paths`].

mod bounds;
mod calls;
mod libraries;
mod loops;
mod paths;
mod size;

use std::cell::Cell;
use std::collections::HashMap;

use crdfix_release::Capability::{self, *};
use crdfix_release::Release;

use crate::Type;
use crate::ast::Form;
use crate::declaration::Declaration;
use crate::typed::{Shape, Typed};
use bounds::Trial;
pub use bounds::{Bound, Remedy, fitting_bounds};
pub(super) use calls::{pass, scaled};
pub(super) use libraries::AUTHORIZATION;
use loops::Variable;
use paths::{Path, Paths, Step};
use size::{Contents, Size};

pub(super) const NEW_LIST: u64 = 10;
pub(super) const NEW_MAP: u64 = 30;
pub(super) const NEW_MESSAGE: u64 = 40;

pub(super) fn estimate<'s>(tree: &Typed<'s, '_>, own: Declaration<'s>, release: Release) -> u64 {
    Estimator::new(own, release).estimate(tree).cost
}

/// By the offset of each node of the text, its type and its largest size.
pub(super) fn types_and_sizes<'s>(
    tree: &Typed<'s, '_>,
    own: Declaration<'s>,
    release: Release,
) -> HashMap<usize, (Type<'s>, u64)> {
    let mut estimator = Estimator { notes: Some(HashMap::new()), ..Estimator::new(own, release) };
    estimator.estimate(tree);
    estimator.notes.unwrap_or_default()
}

/// What is known of a subexpression.
struct Estimate<'t, 's, 'e> {
    node: &'t Typed<'s, 'e>,
    cost: u64,
    /// The size that follows from the expression itself, or that was looked up before.
    size: Cell<Option<Size>>,
    path: Path,
    contents: Option<Contents>,
}

impl<'t, 's, 'e> Estimate<'t, 's, 'e> {
    fn new(node: &'t Typed<'s, 'e>, cost: u64) -> Self {
        Estimate { node, cost, size: Cell::new(None), path: Path::default(), contents: None }
    }

    fn sized(self, size: Option<Size>) -> Self {
        Estimate { size: Cell::new(size), ..self }
    }
}

struct Estimator<'s, 'e> {
    own: Declaration<'s>,
    release: Release,
    /// The innermost come last.
    variables: Vec<Variable<'e>>,
    paths: Paths<'e>,
    notes: Option<HashMap<usize, (Type<'s>, u64)>>,
    trial: Option<Trial>,
}

fn sum(costs: impl IntoIterator<Item = u64>) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}

impl<'s, 'e> Estimator<'s, 'e> {
    fn new(own: Declaration<'s>, release: Release) -> Self {
        Estimator { own, release, variables: Vec::new(), paths: Paths::default(), notes: None, trial: None }
    }

    fn has(&self, capability: Capability) -> bool {
        self.release.has(capability)
    }

    fn declared_size(&self, path: Path) -> Option<Size> {
        self.bounded_size(self.paths.follow(path, self.own)?, path, false)
    }

    fn known_size(&self, value: &Estimate<'_, 's, 'e>) -> Option<Size> {
        let tracks_elements = self.has(CostTracksElements);
        let size = value.size.get().or_else(|| self.declared_size(value.path));
        if tracks_elements {
            value.size.set(size);
        }
        let mut of = &value.node.of;
        while let (Type::Optional(inner), true) = (of, tracks_elements) {
            of = inner;
        }
        size.or(of.is_scalar().then_some(Size::exactly(1))).or_else(|| self.variable_of(value.node)?.size)
    }

    fn size(&self, value: &Estimate<'_, 's, 'e>) -> Size {
        self.known_size(value).unwrap_or(Size::UNKNOWN)
    }

    fn estimate<'t>(&mut self, node: &'t Typed<'s, 'e>) -> Estimate<'t, 's, 'e> {
        let estimate = match node.shape {
            Shape::Literal(form) => Estimate::new(node, 0).sized(Some(self.literal_size(form))),
            Shape::Variable(_) | Shape::Constant => self.name(node),
            Shape::Field(_) | Shape::OptionalField(_) | Shape::Presence(_) => self.selection(node),
            Shape::Call(call) => self.call(node, call),
            Shape::List | Shape::Map => self.collection(node),
            Shape::Message(_) => self.message(node),
            Shape::OptionalMember => return self.estimate(node.unmarked()),
            Shape::Loop(names) => self.repetition(node, names),
            Shape::Let(name) => self.binding(node, name),
        };
        if let Some(offset) = node.offset.filter(|_| self.notes.is_some()) {
            let most = self.size(&estimate).most;
            self.notes.get_or_insert_default().insert(offset, (node.of.clone(), most));
        }
        estimate
    }

    fn literal_size(&self, form: &Form) -> Size {
        Size::exactly(match form {
            Form::String(text) if self.has(CostCountsCharacters) => text.chars().count() as u64,
            Form::String(text) => text.len() as u64,
            Form::Bytes(bytes) => bytes.len() as u64,
            _ => 1,
        })
    }

    fn selection<'t>(&mut self, node: &'t Typed<'s, 'e>) -> Estimate<'t, 's, 'e> {
        let operand = self.estimate(&node.parts[0]);
        let costing = |own: bool| Estimate::new(node, operand.cost.saturating_add(own.into()));
        match node.shape {
            Shape::Field(field) => Estimate {
                path: self.paths.extend(operand.path, Step::Field(field)),
                ..costing(matches!(operand.node.of, Type::Map(..) | Type::Object(_)))
            },
            Shape::Presence(_) if !self.has(CostOfPresenceOperand) => Estimate::new(node, 0),
            Shape::Presence(_) => costing(!self.has(CostPresenceTestIsFree)),
            _ => costing(true),
        }
    }

    fn message<'t>(&mut self, node: &'t Typed<'s, 'e>) -> Estimate<'t, 's, 'e> {
        let cost = sum(node.parts.iter().map(|part| self.estimate(part).cost).chain([NEW_MESSAGE]));
        Estimate::new(node, cost).sized(self.has(CostTakesMessagesForEmpty).then_some(Size::exactly(0)))
    }

    fn collection<'t>(&mut self, node: &'t Typed<'s, 'e>) -> Estimate<'t, 's, 'e> {
        let (width, mut cost) = if matches!(node.shape, Shape::List) { (1, NEW_LIST) } else { (2, NEW_MAP) };
        let mut sizes = [None::<Size>; 2];
        for entry in node.parts.chunks(width) {
            let parts = [entry.first(), entry.get(1)].map(|part| part.map(|part| self.estimate(part)));
            for (part, so_far) in parts.iter().flatten().zip(&mut sizes) {
                let size = self.size(part);
                *so_far = Some(so_far.map_or(size, |others| others.union(size)));
                cost = cost.saturating_add(part.cost);
            }
        }
        let [first, second] = sizes.map(|size| size.unwrap_or(Size::exactly(0)));
        let (keys, values) = if width == 1 { (Size::exactly(1), first) } else { (first, second) };
        let contents = self.has(CostTracksElements).then_some(Contents { is_list: width == 1, keys, values });
        Estimate { contents, ..Estimate::new(node, cost) }.sized(Some(Size::exactly((node.parts.len() / width) as u64)))
    }
}

/// What it costs to parse a selector of this length.
pub(crate) fn of_selector(length: u64) -> u64 {
    sum([NEW_LIST, pass(length), scaled(scaled(length, 0.5), (NEW_LIST + NEW_MESSAGE) as f64)])
}
