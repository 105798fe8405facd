//! Fields in the wrong letter case.

use crdfix_interface::Effect::{Same, Stricter};
use crdfix_release::Capability::ReadsNestedKeywordsInAnyCase;
use crdfix_schema::letter_case::{Standing, outermost_respellings};
use crdfix_schema::{ChildPointer, Crd};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::rule::patch::{relocate, remove};
use crate::rule::{Context, Faults, Fix, quoted};

pub(super) fn problem(written: &str) -> String {
    format!("{} has the wrong letter case", quoted(written))
}

/// `is_read` says that the whole target reads the field as it is written.
pub(super) fn renaming(object: &Value, at: &PointerBuf, written: &str, meant: &str, is_read: bool) -> Fix {
    let is_inert = matches!(meant, "jsonPath" | "JSONPath" | "description" | "title" | "kind" | "apiVersion")
        || ["/metadata", "/externalDocs"].iter().any(|start| at.as_str().starts_with(start))
        || object[written].is_null();
    let effect = if is_read || is_inert { Same } else { Stricter };
    let fix = Fix::new(effect, format!("renamed it to `{meant}`"), [relocate(at.at(written), at.at(meant))]);
    Fix { reveals_keywords: true, ..fix }
}

/// Respells the keywords that old releases of the target read as they are, since later ones drop them.
pub(super) fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let target = context.target;
    if !target.any(ReadsNestedKeywordsInAnyCase) {
        return;
    }
    for (at, respellings) in outermost_respellings(crd, target) {
        let Ok(schema) = at.resolve(crd.value) else { continue };
        for respelling in respellings {
            let (written, keyword) = (&respelling.written, respelling.keyword);
            if respelling.standing == Standing::Blended {
                let fault = faults.needs_change(at.at(written), respelling.problem_of_blend());
                fault.set_aside = vec![remove(at.at(written))];
                fault.help(format!("write it once, as `{}`", keyword.name));
                continue;
            }
            if respelling.standing == Standing::Repeat {
                faults.drops(at.at(written), format!("{} repeats `{}`", quoted(written), keyword.name)).remove(Same);
                continue;
            }
            let lacked = [ReadsNestedKeywordsInAnyCase, keyword.needs].into_iter().find(|&needed| !target.all(needed));
            let fault = match lacked {
                Some(lacked) => faults.drops(at.at(written), problem(written)).on(target.part(lacked, false)),
                None => faults.needs_change(at.at(written), problem(written)),
            };
            fault.offer(renaming(schema, &at, written, keyword.name, lacked.is_none()));
        }
    }
}
