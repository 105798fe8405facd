//! Where a value stands in a resource.

use std::fmt;

use json_patch::jsonptr::PointerBuf;

/// The steps to a value, kept on the stack so that a text is made only for an error.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a>(Option<(&'a Path<'a>, Step<'a>)>);

#[derive(Clone, Copy)]
enum Step<'a> {
    Field(&'a str),
    /// The key of a map, which some checks of a server write in brackets.
    Key(&'a str),
    Index(usize),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// As a server writes it, such as `spec.ports[0].name`. Empty for the whole resource.
    pub field: String,
    /// What a message should show. It may lie below the field, and need not exist.
    pub pointer: PointerBuf,
}

impl<'a> Path<'a> {
    pub const ROOT: Path<'static> = Path(None);

    pub fn field(&'a self, name: &'a str) -> Path<'a> {
        Path(Some((self, Step::Field(name))))
    }

    pub fn key(&'a self, key: &'a str) -> Path<'a> {
        Path(Some((self, Step::Key(key))))
    }

    /// A field if the schema declares it by name, or else a key.
    pub fn member(&'a self, name: &'a str, is_declared: bool) -> Path<'a> {
        if is_declared { self.field(name) } else { self.key(name) }
    }

    pub fn index(&'a self, index: usize) -> Path<'a> {
        Path(Some((self, Step::Index(index))))
    }

    pub fn is_root(&self) -> bool {
        self.0.is_none()
    }

    /// The names of the fields on the way, from the last backwards.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        let steps = std::iter::successors(self.0, |(parent, _)| parent.0);
        steps.filter_map(|(_, step)| if let Step::Field(name) | Step::Key(name) = step { Some(name) } else { None })
    }

    pub fn pointer(&self) -> PointerBuf {
        let Some((parent, step)) = self.0 else { return PointerBuf::new() };
        let mut pointer = parent.pointer();
        match step {
            Step::Field(name) | Step::Key(name) => pointer.push_back(name),
            Step::Index(index) => pointer.push_back(index),
        }
        pointer
    }

    pub fn place(&self) -> Place {
        Place { field: self.to_string(), pointer: self.pointer() }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => Ok(()),
            Some((parent, Step::Field(name))) if parent.is_root() => out.write_str(name),
            Some((parent, Step::Field(name))) => write!(out, "{parent}.{name}"),
            Some((parent, Step::Key(key))) => write!(out, "{parent}[{key}]"),
            Some((parent, Step::Index(index))) => write!(out, "{parent}[{index}]"),
        }
    }
}
