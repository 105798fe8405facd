//! What anchors stand for, and the budgets of aliases: ours, and that of Kubernetes' parser.

use std::collections::HashMap;

use super::{Error, Id, Kind, Scalar, Tree};
use crate::limits;

/// How much a text stands for once its aliases are expanded.
#[derive(Clone, Copy, Default)]
pub struct Weight {
    values: usize,
    bytes: usize,
    /// Keys, values and aliases, which are what Kubernetes counts.
    steps: usize,
}

impl Weight {
    /// What a value takes in memory beside its text.
    const BYTES_OF_VALUE: usize = 16;

    fn add(&mut self, other: Weight) {
        self.values += other.values;
        self.bytes += other.bytes;
        self.steps += other.steps;
    }

    fn since(self, before: Weight) -> Weight {
        Weight {
            values: self.values - before.values,
            bytes: self.bytes - before.bytes,
            steps: self.steps - before.steps,
        }
    }
}

#[derive(Clone)]
struct Anchored<'a> {
    /// A key has none.
    node: Option<Id>,
    scalar: Option<Scalar<'a>>,
    /// `None` until the end of the node is read.
    weight: Option<Weight>,
    height: usize,
}

pub struct Anchors<'a> {
    by_name: HashMap<&'a str, Anchored<'a>>,
    total: Weight,
    /// The part of the total that comes from aliases.
    expanded: Weight,
    most_bytes: usize,
}

impl<'a> Anchors<'a> {
    pub fn new(text: &str) -> Anchors<'a> {
        let most_bytes = limits::ALIAS_BYTES.min(limits::ALIAS_GROWTH * text.len());
        // The document itself is a step.
        let total = Weight { steps: 1, ..Weight::default() };
        Anchors { by_name: HashMap::new(), total, expanded: Weight::default(), most_bytes }
    }

    pub fn add_scalar(&mut self, scalar: &Scalar<'a>, bytes: usize, anchor: Option<(&'a str, Option<Id>)>) {
        let weight = Weight { values: 0, bytes, steps: 0 };
        self.total.add(weight);
        if let Some((name, node)) = anchor {
            let weight = Some(Weight { values: 1, bytes: bytes + Weight::BYTES_OF_VALUE, steps: 1 });
            self.by_name.insert(name, Anchored { node, scalar: Some(scalar.clone()), weight, height: 0 });
        }
    }

    pub fn count_value(&mut self) {
        self.total.add(Weight { values: 1, bytes: Weight::BYTES_OF_VALUE, steps: 0 });
    }

    pub fn count_step(&mut self, offset: usize) -> Result<(), Error> {
        self.total.steps += 1;
        self.check_share(offset)
    }

    /// Starts a collection. Returns what [`Anchors::close`] needs.
    pub fn open(&mut self, name: Option<&'a str>, id: Id) -> Weight {
        self.by_name
            .extend(name.map(|name| (name, Anchored { node: Some(id), scalar: None, weight: None, height: 0 })));
        let before = self.total;
        self.count_value();
        before
    }

    pub fn close(&mut self, name: Option<&'a str>, id: Id, before: Weight, height: usize) {
        // A node inside may have taken the name over.
        if let Some(anchored) = name.and_then(|name| self.by_name.get_mut(name)).filter(|found| found.node == Some(id))
        {
            (anchored.weight, anchored.height) = (Some(self.total.since(before)), height);
        }
    }

    /// What an alias is as a value, and how many levels lie inside it.
    pub fn value(&mut self, name: &str, depth: usize, offset: usize) -> Result<(Kind<'a>, usize), Error> {
        let Anchored { node, scalar, height, .. } = self.expand(name, offset)?;
        if depth + height > limits::NESTING {
            return Err(Tree::too_deep(offset));
        }
        let kind = match (node, scalar) {
            (None, Some(key)) => key.value().map_err(|cause| Error::new(offset, cause))?,
            (node, _) => node.map(Kind::Alias).unwrap_or_default(),
        };
        Ok((kind, height))
    }

    pub fn key(&mut self, name: &str, offset: usize) -> Result<Scalar<'a>, Error> {
        Ok(self.expand(name, offset)?.scalar.unwrap_or(Scalar::Json(Kind::Map)))
    }

    fn expand(&mut self, name: &str, offset: usize) -> Result<Anchored<'a>, Error> {
        self.count_step(offset)?;
        let unknown = || Error::new(offset, "invalid YAML: no anchor of this name stands before it in its document");
        let anchored = self.by_name.get(name).ok_or_else(unknown)?.clone();
        let weight = anchored.weight.ok_or_else(|| Error::new(offset, "this alias stands inside its own anchor"))?;
        self.total.add(weight);
        self.expanded.add(weight);
        if self.expanded.values > limits::ALIAS_NODES || self.expanded.bytes > self.most_bytes {
            let (values, bytes) = (limits::ALIAS_NODES, self.most_bytes);
            let message = format!("the aliases expand past the limit of {values} values or {bytes} bytes");
            return Err(Error::past_limit(offset, message));
        }
        self.check_share(offset).map(|()| anchored)
    }

    /// Kubernetes lets aliases stand for 99% of what it has read so far, and for less in a huge document.
    fn check_share(&self, offset: usize) -> Result<(), Error> {
        if self.expanded.steps <= 100 || self.total.steps <= 1000 {
            return Ok(());
        }
        let (expanded, total) = (self.expanded.steps as f64, self.total.steps as f64);
        let allowed = 0.99 - 0.89 * ((total - 400_000.0) / 3_600_000.0).clamp(0.0, 1.0);
        if expanded / total <= allowed {
            return Ok(());
        }
        let share = allowed * 100.0;
        Err(Error::past_limit(
            offset,
            format!("the aliases expand past the limit of kubectl, {share:.0}% of all values"),
        ))
    }
}
