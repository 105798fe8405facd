use crdfix_gocompat::unicode;
use crdfix_interface::Effect::Same;
use crdfix_schema::{Crd, ReadFields, ptr};

use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "deprecation-warning",
    summary: "Makes a version's `deprecationWarning` one short line",
    releases: "1.19 and later",
    errors: &[
        "can only be set for deprecated versions",
        "must only contain printable UTF-8 characters",
        "must be <= 256 characters long",
    ],
    details: "The warning needs `deprecated: true`, and 1 to 256 bytes of printable text. It is flattened, shortened or \
        removed.",
    example: Example::crd(
        "--target 1.34 --only deprecation-warning",
        "spec:\n  versions:\n  - name: v1\n    deprecated: true\n    deprecationWarning: \"Use v2.\\nIt has more.\\n\"\n",
    ),
    checks: &[Check::Crd(Phase::Settings, check)],
};

const LONGEST: usize = 256;

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let is_printable = |character| unicode::is_printable(character, context.target.first());
    for (index, version) in crd.versions().iter().enumerate() {
        let Some(warning) = version["deprecationWarning"].as_str() else { continue };
        let at = ptr!["spec", "versions", index, "deprecationWarning"];
        if !version.flag("deprecated") {
            faults.rejects(at, "only a deprecated version can have a `deprecationWarning`").remove(Same);
        } else if !(1..=LONGEST).contains(&warning.len()) || !warning.chars().all(is_printable) {
            let flat = warning
                .split(|character| character == ' ' || !is_printable(character))
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" ");
            let fault = faults.rejects(at, format!("a `deprecationWarning` must be one line of 1 to {LONGEST} bytes"));
            if flat.is_empty() {
                fault.remove(Same)
            } else {
                fault.write(Same, &flat[..flat.floor_char_boundary(LONGEST)])
            }
        }
    }
}
