//! The resources that updates replace. They wait in a temporary file, and only their names stay in memory.

use std::collections::HashMap;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use crdfix_schema::ReadFields;
use crdfix_yaml::{ROOT, Syntax};
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use crate::Validator;
use crate::validation::GroupKind;

pub struct Stored {
    file: Mutex<SpooledTempFile>,
    /// The start and the length of each in the file.
    places: HashMap<String, (u64, usize)>,
}

/// What namesakes have in common. A resource without a namespace counts as one of `default`.
pub(super) fn key(kind: GroupKind<'_>, resource: &Value, validator: &Validator) -> Option<String> {
    let is_namespaced = validator.find(kind)?.crd["spec"]["scope"] != "Cluster";
    let namespace = resource["metadata"].text("namespace").filter(|_| is_namespaced).unwrap_or("default");
    Some(json!([kind, namespace, resource["metadata"].text("name")?]).to_string())
}

impl Stored {
    pub fn new(file: SpooledTempFile) -> Stored {
        Stored { file: Mutex::new(file), places: HashMap::new() }
    }

    /// Takes a resource as JSON, in the place of any earlier one with its key.
    pub fn add(&mut self, key: String, resource: &str) -> io::Result<()> {
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.places.insert(key, (file.seek(SeekFrom::End(0))?, resource.len()));
        file.write_all(resource.as_bytes())
    }

    pub(super) fn find(&self, key: &str) -> Option<io::Result<Value>> {
        self.places.get(key).map(|&(start, length)| {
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
