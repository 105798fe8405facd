//! The custom resources of a text: finds them, has them judged, and places what comes back.

mod built_in;
mod check;
mod counts;
mod crds;
mod findings;
mod search;
mod stored;
pub mod unvalidated;

use crdfix_yaml::{Id, ROOT};
use serde_json::Value;

pub use check::{Check, Checked, Describe};
pub use counts::Counts;
pub use crds::{crds_in, given_crds_in, learn_crd};
pub use findings::{RULES, UNKNOWN, is_about_kind};
pub use stored::{Key, Stored};

use crate::input::{Input, Outcome, TextNode, document};
use crate::manifest::Allowance;
use crate::{Finding, Validator};
use search::Resource;

/// The resources of a text that have a CRD, each with the key of its namesakes.
pub fn keyed_resources_in(
    input: &Input<'_>,
    validator: &Validator,
    allowance: &Allowance,
) -> (Vec<(Key, String)>, Outcome) {
    input.gather(|document| {
        let ((resources, findings), mut share) =
            (read(document, validator), allowance.share(document.document().len()));
        let keyed = |resource: &Resource<'_>| {
            let value = resource.value();
            let (key, json) = (Key::of(resource.group_kind(), &value, validator)?, value.to_string());
            share.spend(json.len());
            Some((key, json))
        };
        (
            resources.iter().take_while(|_| allowance.error().is_none()).filter_map(keyed).collect(),
            Outcome { findings, ..Outcome::default() },
        )
    })
}

/// What `work` makes of each resource of a text that is not of a kind which Kubernetes has built in.
pub fn each_custom<T: Send>(
    input: &Input<'_>,
    validator: &Validator,
    work: impl Fn(Value, TextNode<'_>, &mut Vec<Finding>) -> T + Sync + Send,
) -> (Vec<T>, Outcome) {
    input.gather(|document| {
        let (mut resources, mut findings) = read(document, validator);
        resources.retain(|resource| {
            let (group, kind) = resource.group_kind();
            validator.find((group, kind)).is_some() || built_in::kinds_of(group).all(|known| known != kind)
        });
        let products = resources.iter().map(|resource| work(resource.value(), resource.node, &mut findings)).collect();
        (products, Outcome { findings, ..Outcome::default() })
    })
}

/// The resources of a document, and what is wrong with how it is written.
fn read<'a>(document: TextNode<'a>, validator: &Validator) -> (Vec<Resource<'a>>, Vec<Finding>) {
    let (resources, mut findings) = search::search(document, validator);
    // Two files joined without `---`, or two items without `-`, repeat these. kubectl would apply only the second.
    let vital = ["apiVersion", "kind", "metadata"];
    let tree = document.tree();
    let is_vital = |id: Id| {
        let holder = resources.partition_point(|resource| resource.node.id < id).checked_sub(1);
        vital.contains(&tree.key(id))
            && [ROOT, holder.map_or(ROOT, |index| resources[index].node.id)].contains(&tree.parent(id))
    };
    findings.extend(document::repeated_keys(document, is_vital));
    (resources, findings)
}
