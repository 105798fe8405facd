//! What makes a finding the same in another run.

use std::fmt;
use std::hash::Hasher;

use super::results;
use crate::Finding;

/// Its rule, its object and its field, and never its line. Without an object, its file stands in.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Identity(String);

impl Identity {
    /// An object is its kind, its namespace and its name.
    pub fn new(
        rule: &str,
        object: Option<(&str, Option<&str>, &str)>,
        field: Option<&str>,
        file: Option<&str>,
    ) -> Identity {
        let holder = match object {
            Some((kind, Some(namespace), name)) => format!("{kind} {namespace}/{name}"),
            Some((kind, None, name)) => format!("{kind} {name}"),
            None => file.map_or("the input", |file| file.trim_start_matches("./")).to_owned(),
        };
        Identity(format!("{rule} in {holder}{}", field.map(|field| format!(", at {field}")).unwrap_or_default()))
    }

    pub fn of(finding: &Finding, path: Option<&str>) -> Identity {
        let result = results::result(finding, path);
        let object =
            result.resource_ref.as_ref().map(|it| (it.kind.as_str(), it.namespace.as_deref(), it.name.as_str()));
        let (field, file) = (result.field.as_ref().map(|it| &*it.path), result.file.as_ref().map(|it| &*it.path));
        Identity::new(finding.rule, object, field, file)
    }

    /// For the finding that has so many like it before it. It is the same on every machine and in every release.
    pub fn fingerprint(&self, earlier: usize) -> String {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(format!("{} {earlier}", self.0).as_bytes());
        format!("{:016x}", hasher.finish())
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
