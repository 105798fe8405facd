//! The custom resources of a text: finds them, has them judged, and places what comes back.

mod built_in;
mod check;
mod counts;
mod findings;
mod search;
mod stored;
pub mod unvalidated;

use crdfix_yaml::{Id, ROOT};
use serde_json::Value;

pub use check::{Check, Checked, Describe};
pub use counts::Counts;
pub use findings::{RULES, UNKNOWN, is_about_kind};
pub use stored::{Key, Stored};

use crate::input::{Input, Outcome, TextNode, document};
use crate::manifest::{self, Allowance, kind_defined_by};
use crate::{Finding, ProblemKind, Severity, Validator};
use search::Resource;

/// The CRDs of a text that can be read, and the problems of the others.
pub fn crds_in(input: &Input<'_>) -> (Vec<Value>, Outcome) {
    input.gather(|document| {
        let (crds, findings): (Vec<_>, Vec<_>) =
            manifest::search(document).crds.iter().map(document::read_crds).unzip();
        (crds.into_iter().flatten().collect(), Outcome { findings: findings.concat(), ..Outcome::default() })
    })
}

/// Adds a CRD, and warns if it takes the place of another. One without a group or a kind is a patch, and is ignored.
pub fn learn_crd(validator: &mut Validator, crd: Value) -> Option<Finding> {
    let (group, kind) = kind_defined_by(&crd)?;
    let differs = validator.find((group, kind)).is_some_and(|known| known.crd["spec"] != crd["spec"]);
    let warning = differs.then(|| {
        let problem =
            manifest::shortened(&format!("the CRD of {kind} in {group} differs from one that was read before"));
        Finding::about_input(ProblemKind::Input, Severity::Warning, problem).with_remedy("the last one counts")
    });
    validator.insert(crd);
    warning
}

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
