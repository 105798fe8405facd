//! The library's functions on values. No text is made.

mod in_order;
mod outline;

use crdfix_repair::{Bulk, Edit, rules};
use crdfix_yaml::limits;
use json_patch::jsonptr::Pointer;
use serde_json::Value;

use crate::manifest::bystanders::Repairs;
use crate::manifest::names::Register;
use crate::manifest::{self, Outline, Task, typed_lists};
use crate::{Effect, Error, Finding, Judgement, Options, ProblemKind, Severity, Target, judgement};

/// Repairs a CRD, or a list of resources, in place. On an error the value is untouched.
///
/// # Errors
/// As [`repair_text`](crate::repair_text).
pub fn repair_value(value: &mut Value, options: &Options) -> Result<Vec<Finding>, Error> {
    check_options(options)?;
    let mut options = options.clone();
    options.output = None;
    check_readable(value)?;
    let (task, contents) = (Task::new(options), manifest::search(&*value));
    let mut repair = task.document(Bulk::of(value, 0).text_bytes);
    let (mut findings, mut repaired) = (Vec::new(), value.clone());
    let misfit = || input_error(ProblemKind::Input, "the repair does not apply; report this as a bug");
    let (mut is_changed, mut repairs) = (false, Repairs::default());
    for crd in &contents.crds {
        let mut after = crd.node.clone();
        let (mut more, edits) = repair.crd(crd, &mut after, doubts);
        if !contents.others.is_empty() && more.iter().any(|finding| finding.effect.is_some_and(Effect::is_break)) {
            repairs.add(crd.node.clone(), after, &task);
        }
        findings.append(&mut more);
        is_changed |= !edits.is_empty();
        replay(&edits, &crd.place, &mut repaired).ok_or_else(misfit)?;
    }
    for list in contents.typed_lists.iter().filter(|_| is_changed) {
        typed_lists::follow_items(&mut repaired, list);
    }
    let installed = task.installed_names();
    let mut register = Register::new(&installed, repair.names.iter());
    findings.extend(repair.names.iter().filter_map(|names| register.claim(names)));
    findings.extend(contents.others.iter().copied().filter_map(manifest::near_miss));
    manifest::fail_on_errors(task.allowance.error().as_slice())?;
    manifest::fail_on_errors(&findings)?;
    check_readable(&repaired)?;
    findings.extend(contents.others.iter().filter_map(|&resource| repairs.warning(resource, || resource.clone())));
    *value = repaired;
    Ok(findings)
}

/// Says what each release of the target does with one CRD as it is, oldest first. The `resourceVersion` of one that
/// comes from a cluster does not count.
///
/// ```
/// use crdfix::Verdict;
///
/// let crd = serde_json::json!({
///     "apiVersion": "apiextensions.k8s.io/v1beta1",
///     "kind": "CustomResourceDefinition",
///     "metadata": {"name": "kites.example.com"},
///     "spec": {"group": "example.com", "version": "v1", "names": {"kind": "Kite", "plural": "kites"}}
/// });
///
/// let judgements = crdfix::judge(&crd, "1.21..1.22".parse()?)?;
///
/// assert_eq!([judgements[0].verdict, judgements[1].verdict], [Verdict::Accepted, Verdict::Rejected]);
/// assert_eq!(judgements[1].reasons, ["apiextensions.k8s.io/v1beta1 is not served"]);
/// # Ok::<(), crdfix::Error>(())
/// ```
///
/// # Errors
/// [`Error::Input`] if the value is no CRD, or is past a limit.
pub fn judge(crd: &Value, target: Target) -> Result<Vec<Judgement>, Error> {
    check_crd(crd)?;
    let sent = judgement::as_first_sent(crd);
    Ok(Judgement::of_each(&sent, target.releases(), &crd))
}

pub fn check_options(options: &Options) -> Result<(), Error> {
    rules::check_names(options)?;
    options.installed.iter().flatten().chain(&options.resources).try_for_each(check_readable)
}

pub fn check_crd(crd: &Value) -> Result<(), Error> {
    check_readable(crd)?;
    if !manifest::is_crd(crd) {
        return Err(input_error(ProblemKind::Input, "expected a CustomResourceDefinition"));
    }
    manifest::fail_on_errors(&manifest::examine(crd, crd, doubts))
}

pub fn input_error(kind: ProblemKind, problem: &str) -> Error {
    Error::Input(vec![Finding::about_input(kind, Severity::Error, problem)])
}

/// Every later step recurses, so the depth is checked first.
pub fn check_readable(document: &Value) -> Result<(), Error> {
    fn is_deeper_than(node: &Value, levels: usize) -> bool {
        node.entries().any(|(_, child)| levels == 0 || is_deeper_than(child, levels - 1))
    }

    if is_deeper_than(document, limits::NESTING) {
        let problem =
            format!("the value, or its repair, is nested more than {} levels deep, the limit", limits::NESTING);
        return Err(input_error(ProblemKind::PastLimit, &problem));
    }
    manifest::no_object(document.form()).map_or(Ok(()), |error| Err(Error::Input(vec![error])))
}

fn doubts(crd: &Value) -> Vec<Finding> {
    fn has_long_key(node: &Value) -> bool {
        node.entries().any(|(key, child)| key.len() > limits::KEY_BYTES || has_long_key(child))
    }
    Vec::from_iter(has_long_key(crd).then(manifest::key_too_long))
}

fn replay(edits: &[Edit], crd: &Pointer, document: &mut Value) -> Option<()> {
    edits.iter().try_for_each(|Edit { base, patch }| {
        let value = crd.concat(base).resolve_mut(&mut *document).ok()?;
        patch.iter().try_for_each(|operation| in_order::apply(value, operation))
    })
}
