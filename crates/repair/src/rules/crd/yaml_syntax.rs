use crdfix_interface::Effect::Same;
use crdfix_schema::{Crd, ptr};

use crate::rule::{Check, Context, Example, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "yaml-syntax",
    summary: "Respells YAML that kubectl cannot read, where its meaning is plain",
    releases: "all",
    errors: &["error converting YAML to JSON"],
    details: "kubectl and servers refuse some YAML that other tools write and take. The rule quotes a word between \
        brackets or braces that holds a `?` or starts with `:`, and rewrites the escape `\\/` and surrogate pairs. It \
        removes tabs from empty lines and before comments, makes a tab after `-` a space, and states the indentation of a \
        block of text that starts with a tab. It also removes a byte order mark from the start of a line, and puts a \
        space into a `---#` that opens a file.\n\n\
        kubectl stops at the first such document of a file, so those that are no CRDs are respelled too. Any other \
        syntax error is for the author to correct.",
    example: Example::field(
        "--target 1.34",
        "{type: string, pattern: ^https?://, default: \"https:\\/\\/example.com\"}\n",
    ),
    checks: &[Check::Crd(Phase::Decoding, check)],
};

/// The values need no edit. Whoever holds the text respells it before a repair.
fn check(_: Crd<'_>, context: &Context, faults: &mut Faults) {
    if let Some(problem) = context.spelling.unreadable() {
        faults.rejects(ptr![], problem).fix(Same, "respelled it", []);
    }
}
