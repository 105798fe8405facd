//! The resources that updates replace. They wait in a temporary file, and only their names stay in memory.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use crdfix_schema::ReadFields;
use crdfix_yaml::{ROOT, Syntax};
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use crate::Validator;
use crate::manifest::GroupKind;

/// What a resource is found by.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// Its group, kind and name.
    name: String,
    namespace: Option<String>,
}

pub struct Stored {
    file: Mutex<SpooledTempFile>,
    /// The start and the length of each in the file.
    places: BTreeMap<Key, (u64, usize)>,
}

impl Key {
    pub(super) fn of(kind: GroupKind<'_>, resource: &Value, validator: &Validator) -> Option<Key> {
        let is_namespaced = validator.find(kind)?.crd.value()["spec"]["scope"] != "Cluster";
        let namespace = resource["metadata"].text("namespace").filter(|_| is_namespaced).map(str::to_owned);
        Some(Key { name: json!([kind, resource["metadata"].text("name")?]).to_string(), namespace })
    }

    fn moved_to(&self, namespace: Option<&str>) -> Key {
        Key { name: self.name.clone(), namespace: namespace.map(str::to_owned) }
    }
}

impl Stored {
    pub fn new(file: SpooledTempFile) -> Stored {
        Stored { file: Mutex::new(file), places: BTreeMap::new() }
    }

    /// Takes a resource as JSON, in the place of any earlier one with its key.
    pub fn add(&mut self, key: Key, resource: &str) -> io::Result<()> {
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.places.insert(key, (file.seek(SeekFrom::End(0))?, resource.len()));
        file.write_all(resource.as_bytes())
    }

    /// A manifest without a namespace goes to `default`, or to whichever kubectl is told.
    fn place_of(&self, key: &Key) -> Option<&(u64, usize)> {
        let in_namespace = |namespace| self.places.get(&key.moved_to(namespace));
        let only = || {
            let mut namesakes = self.places.range(key..).take_while(|(other, _)| other.name == key.name);
            namesakes.next().filter(|_| namesakes.next().is_none()).map(|(_, place)| place)
        };
        self.places.get(key).or_else(|| match key.namespace.as_deref() {
            None => in_namespace(Some("default")).or_else(only),
            Some("default") => in_namespace(None),
            Some(_) => None,
        })
    }

    pub(super) fn find(&self, key: &Key) -> Option<io::Result<Value>> {
        self.place_of(key).map(|&(start, length)| {
            let mut bytes = vec![0; length];
            {
                let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut bytes)?;
            }
            // serde_json would stop at half the nesting that is allowed.
            let tree = crdfix_yaml::read(str::from_utf8(&bytes).map_err(io::Error::other)?, Syntax::Json);
            Ok(tree.map_err(|error| io::Error::other(error.message))?.value(ROOT))
        })
    }
}
