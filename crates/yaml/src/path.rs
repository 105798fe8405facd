//! A place in a document as messages name it.

use std::fmt::Display;

use crate::scalar::write_quoted;

/// As in `spec.versions[0].name`. A key that is not a simple word stands quoted in brackets.
pub struct FieldPath(String);

impl Default for FieldPath {
    fn default() -> FieldPath {
        FieldPath(String::with_capacity(256))
    }
}

impl FieldPath {
    pub fn push_index(&mut self, index: impl Display) {
        self.0 += &format!("[{index}]");
    }

    pub fn push_key(&mut self, key: &str) {
        let is_simple = |byte: u8| byte.is_ascii_alphanumeric() || b"-_$".contains(&byte);
        if key.is_empty() || !key.bytes().all(is_simple) {
            self.0.push('[');
            write_quoted(&mut self.0, key);
            self.0.push(']');
        } else {
            self.0.extend([if self.0.is_empty() { "" } else { "." }, key]);
        }
    }
}

impl From<FieldPath> for String {
    fn from(FieldPath(mut path): FieldPath) -> String {
        path.shrink_to_fit();
        path
    }
}
