//! A CRD that a validator holds. Most are never asked about, so one from a text stays text until it is.

use std::sync::{Arc, OnceLock};

use crdfix_schema::Api;
use crdfix_yaml::{Id, Syntax};
use serde_json::Value;

use crate::held_text::HeldText;
use crate::manifest::{GroupKind, kind_defined_by, owned};

/// It has been examined, and names a group and a kind.
pub struct GivenCrd {
    group_kind: (String, String),
    pub api: Option<Api>,
    /// Its document, and its node in that.
    text: Option<(HeldText, Syntax, Id)>,
    value: OnceLock<Arc<Value>>,
}

impl GivenCrd {
    fn named_by(crd: &Value) -> Option<GivenCrd> {
        let group_kind = owned(kind_defined_by(crd)?);
        Some(GivenCrd { group_kind, api: Api::of(crd), text: None, value: OnceLock::new() })
    }

    pub fn of_value(crd: Arc<Value>) -> Option<GivenCrd> {
        GivenCrd::named_by(&crd).map(|named| GivenCrd { value: crd.into(), ..named })
    }

    /// `head` has the `apiVersion`, the group and the names of the CRD at `id`.
    #[cfg(feature = "cli")]
    pub fn of_text(head: &Value, tree: &crdfix_yaml::Tree<'_>, id: Id) -> Option<GivenCrd> {
        Some(GivenCrd { text: Some((HeldText::new(tree.text), tree.syntax, id)), ..GivenCrd::named_by(head)? })
    }

    pub fn group_kind(&self) -> GroupKind<'_> {
        (&self.group_kind.0, &self.group_kind.1)
    }

    pub fn value(&self) -> &Arc<Value> {
        // The text has been read once, so it reads again.
        let read =
            |(text, syntax, id): &(HeldText, _, _)| Some(crdfix_yaml::read(&text.joined(), *syntax).ok()?.value(*id));
        self.value.get_or_init(|| Arc::new(self.text.as_ref().and_then(read).unwrap_or_default()))
    }
}
