//! The names that CRDs claim within their group. A server never establishes one whose name another has.

use std::collections::HashMap;

use crdfix_repair::rules::NAMES_RULE;
use crdfix_schema::{Crd, ReadFields};
use serde_json::Value;

use super::{kind_defined_by, shortened};
use crate::{Finding, Severity};

#[derive(Clone)]
pub struct Names {
    crd: String,
    pub group: String,
    /// Its kind, and that of its list.
    pub kinds: [String; 2],
    /// Its plural, its singular and its short names.
    resources: Vec<String>,
    /// An error with the place of the names, but no text yet. `None` if the CRD is not to be blamed.
    pub blame: Option<Finding>,
}

impl Names {
    /// `None` for a patch.
    pub fn of(crd: &Value) -> Option<Names> {
        let ((group, kind), names) = (kind_defined_by(crd)?, &crd["spec"]["names"]);
        let singular = names.text("singular").map_or_else(|| kind.to_lowercase(), str::to_owned);
        let others = names.text("plural").into_iter().chain(names.strings("shortNames")).map(str::to_owned);
        Some(Names {
            crd: Crd::new(crd).name(),
            group: group.to_owned(),
            kinds: [kind.to_owned(), names.text("listKind").map_or_else(|| format!("{kind}List"), str::to_owned)],
            resources: others.chain([singular]).collect(),
            blame: None,
        })
    }

    pub(super) fn has_placeholder(&self) -> bool {
        [&self.crd, &self.group]
            .into_iter()
            .chain(&self.kinds)
            .chain(&self.resources)
            .any(|name| name.contains(crdfix_repair::PLACEHOLDER))
    }

    pub fn blank_error() -> Finding {
        Finding::about_crd(NAMES_RULE.name, Severity::Error, "")
    }
}

/// The names that are taken, by group and by whether they are kinds, each with its CRD.
#[derive(Default)]
pub struct Register<'a>(HashMap<(&'a str, bool, &'a str), &'a str>);

impl<'a> Register<'a> {
    /// Starts with the installed CRDs that none of the input replaces.
    pub fn new(installed: &'a [Names], input: impl Iterator<Item = &'a Names>) -> Register<'a> {
        let replaced =
            std::collections::HashSet::<_>::from_iter(input.filter(|_| !installed.is_empty()).map(|it| &it.crd));
        let mut register = Register::default();
        installed.iter().filter(|names| !replaced.contains(&names.crd)).for_each(|names| drop(register.claim(names)));
        register
    }

    /// Returns the error, if another CRD has one of the names.
    pub fn claim(&mut self, names: &'a Names) -> Option<Finding> {
        let kinds = names.kinds.iter().map(|kind| (true, kind));
        let claims = kinds.chain(names.resources.iter().map(|name| (false, name)));
        let mut keys = claims.map(|(is_kind, name)| (names.group.as_str(), is_kind, name.as_str()));
        let taken = keys.clone().find_map(|key| Some((key.2, *self.0.get(&key).filter(|owner| **owner != names.crd)?)));
        let Some((name, owner)) = taken else {
            self.0.extend(keys.by_ref().map(|key| (key, names.crd.as_str())));
            return None;
        };
        let mut error = names.blame.clone()?.with_remedy("give one of the two another name, or another group");
        let problem = format!("the CRD {owner} has the name {name:?} too, so a server never establishes this one");
        error.details.problem = shortened(&problem).into();
        Some(error)
    }
}
