//! The cluster's CRDs and resources, by name and by kind.

use std::collections::HashMap;

use crdfix_repair::Cluster;
use crdfix_schema::Crd;
use serde_json::Value;

use super::names::Names;
use super::{is_crd, is_list, kind_defined_by, kind_of, owned, typed_lists};
use crate::Options;

pub struct ClusterIndex {
    crds: Option<HashMap<String, Value>>,
    resources: HashMap<(String, String), Vec<Value>>,
}

fn without_lists(values: Vec<Value>) -> impl Iterator<Item = Value> {
    values
        .into_iter()
        .flat_map(|value| if is_list(&value) { typed_lists::into_items(value).collect() } else { vec![value] })
}

impl ClusterIndex {
    pub fn taken_from(options: &mut Options) -> ClusterIndex {
        let by_name =
            |crds| without_lists(crds).filter(|crd| is_crd(crd)).map(|crd| (Crd::new(&crd).name(), crd)).collect();
        let mut resources = HashMap::<_, Vec<_>>::new();
        for resource in without_lists(std::mem::take(&mut options.resources)) {
            if let Some(kind) = kind_of(&resource).map(owned) {
                resources.entry(kind).or_default().push(resource);
            }
        }
        ClusterIndex { crds: options.installed.take().map(by_name), resources }
    }

    /// In the order of the CRDs' names.
    pub fn names(&self) -> Vec<Names> {
        let sorted = std::collections::BTreeMap::from_iter(self.crds.iter().flatten());
        sorted.into_values().filter_map(Names::of).collect()
    }

    #[cfg(feature = "cli")]
    pub fn kinds(&self) -> impl Iterator<Item = (&(String, String), usize)> {
        self.resources.iter().map(|(kind, resources)| (kind, resources.len()))
    }

    pub fn concerning(&self, crd: &Value) -> Cluster<'_> {
        let installed = self.crds.as_ref().and_then(|crds| crds.get(&Crd::new(crd).name()));
        let kind = kind_defined_by(installed.unwrap_or(crd)).filter(|_| !self.resources.is_empty());
        let resources = kind.and_then(|kind| self.resources.get(&owned(kind)));
        Cluster { has_crds: self.crds.is_some(), installed, resources: resources.map_or(&[], Vec::as_slice) }
    }
}
