use std::collections::{HashMap, HashSet};

use crdfix_interface::Effect::Same;
use crdfix_release::Capability::ServerSideApply;
use crdfix_schema::keywords::VALIDATIONS;
use crdfix_schema::{Crd, Node, ReadFields, Triggers, ptr};
use serde_json::Value;

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "server-side-apply",
    summary: "Removes what a create takes and server-side apply refuses",
    releases: "1.16 and later",
    errors: &["duplicate entries for key", "metadata.managedFields must be nil", "uid mismatch"],
    details: "Flux, Argo CD and `kubectl apply --server-side` fail on a list that has one key twice: a CEL rule on one \
        schema, a finalizer, an owner or a condition. The repeat is removed; the first rule's message stays. The `uid` \
        and `managedFields` that `kubectl get` prints are removed too.",
    example: Example::field(
        "--target 1.34",
        "type: integer\nx-kubernetes-validations:\n- rule: self > 0\n- rule: self > 0\n  message: must be positive\n",
    ),
    checks: &[
        Check::Crd(Phase::Publication, check_object),
        Check::Node(Phase::Marks, Triggers::of(&[VALIDATIONS]), check_rules),
    ],
};

/// The members whose key an earlier one has, last first, so that removing one leaves the others in place.
fn repeats<'a>(members: &'a [Value], key: impl Fn(&'a Value) -> &'a Value) -> impl Iterator<Item = usize> {
    let mut seen = HashSet::new();
    Vec::from_iter((0..members.len()).filter(|&index| !seen.insert(key(&members[index])))).into_iter().rev()
}

fn check_object(crd: Crd, context: &Context, faults: &mut Faults) {
    if !context.target.any(ServerSideApply) {
        return;
    }
    let (metadata, status) = (&crd.value["metadata"], &crd.value["status"]);
    for key in ["uid", "managedFields"].into_iter().filter(|key| metadata.has_nonzero(key) || metadata[key].is_array())
    {
        faults
            .needs_change(ptr!["metadata", key], format!("server-side apply refuses an object with `{key}`"))
            .remove(Same);
    }
    let finalizers =
        repeats(metadata.list("finalizers"), |name| name).map(|index| ptr!["metadata", "finalizers", index]);
    let owners = repeats(metadata.list("ownerReferences"), |owner| &owner["uid"]);
    for at in finalizers.chain(owners.map(|index| ptr!["metadata", "ownerReferences", index])) {
        faults.needs_change(at, "server-side apply refuses this repeat").remove(Same);
    }
    let conditions = status.list("conditions");
    if conditions.iter().any(|condition| !condition.has("type"))
        || repeats(conditions, |it| &it["type"]).next().is_some()
    {
        faults
            .needs_change(ptr!["status"], "server-side apply needs distinct conditions, and ignores `status`")
            .remove(Same);
    }
}

fn check_rules(node: &Node, _: &Context, faults: &mut Faults) {
    let entries = node.list(VALIDATIONS);
    if entries.len() < 2 {
        return;
    }
    // For each text, the ways in which it is run: with an optional `oldSelf`, or without.
    let mut seen: HashMap<&str, Vec<bool>> = HashMap::new();
    let mut repeated = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let Some(rule) = entry.text("rule") else { continue };
        let (ways, way) = (seen.entry(rule).or_default(), entry.flag("optionalOldSelf"));
        let is_needless = ways.contains(&way);
        repeated.extend((!ways.is_empty()).then_some((index, rule, is_needless)));
        ways.extend((!is_needless).then_some(way));
    }
    for (index, rule, is_needless) in repeated.into_iter().rev() {
        let problem = format!("server-side apply refuses the rule {} twice in one list", quoted(rule));
        let fault = faults.needs_change(ptr![VALIDATIONS, index], problem);
        match is_needless {
            true => fault.remove(Same),
            false => fault.fix(
                Same,
                "added a space to this one",
                [set(ptr![VALIDATIONS, index, "rule"], format!("{rule} "))],
            ),
        }
    }
}
