use crdfix_gocompat::pattern;
use crdfix_interface::Effect::{Looser, Same};
use crdfix_schema::keywords::INT_OR_STRING;
use crdfix_schema::{Api, Node, ReadFields, Triggers, ptr};
use serde_json::json;

use crate::rule::patch::{append, remove, set};
use crate::rule::{Check, Context, Example, Faults, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "patterns",
    summary: "Respells patterns in Go's syntax",
    releases: "structural schemas, from 1.15",
    errors: &[
        "must be a valid regular expression, but isn't: error parsing regexp",
        "invalid or unsupported Perl syntax: `(?!`",
    ],
    details: "Patterns are Go regular expressions. `\\u0041`, `\\Z`, `(?<name>`, counts above 1000 and the like are \
        respelled, and look-aheads right after `^` become `not` and `allOf`. Other look-arounds are taken out of the \
        pattern, and a pattern with a back-reference is removed; both are looser. A v1beta1 schema that is not \
        structural is accepted with a bad pattern, whose field then refuses every value; there the rule only warns.",
    example: Example::field("--target 1.34", "type: string\npattern: ^(?!kube-)[a-z\\u00e0-\\u00ff-]+$\n"),
    checks: &[Check::Node(Phase::Restrictions, Triggers::of(&["pattern"]), check)],
};

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let Some(written) = node.text("pattern") else { return };
    let Err(refused) = pattern::check(written, context.target) else { return };
    let (at, problem) = (ptr!["pattern"], format!("Go's regular expressions cannot have {}", refused.cause));
    // Lowered from v1, the pattern worked; only a v1beta1 CRD that never did is left as it is.
    if !context.is_structural && context.source_api == Api::V1beta1 {
        let help = refused
            .respelled
            .filter(|_| refused.is_exact)
            .map_or("rewrite it".into(), |exact| format!("write {}", quoted(&exact)));
        return faults.warns(at, format!("{problem}, so this field refuses every value")).help(help);
    }
    let fault = faults.rejects(at.clone(), problem);
    // As v1beta1, the CRD may have been in use, with a field that refused every value.
    let exact = if context.source_api == Api::V1beta1 && !context.source_prunes { Looser } else { Same };
    // `not: {pattern}` would refuse every value that is no string.
    let split = pattern::split_lookaheads(written, context.target)
        .filter(|_| node["type"] == "string" && !node.flag(INT_OR_STRING));
    match (split.as_deref(), refused.respelled) {
        (Some([(_, main), others @ ..]), _) => {
            let check = |(must_match, pattern): &(bool, String)| {
                if *must_match { json!({"pattern": pattern}) } else { json!({"not": {"pattern": pattern}}) }
            };
            let mut patch = append(node, &ptr![], "allOf", others.iter().map(check).collect());
            patch.push(set(at, main.as_str()));
            fault.fix(exact, "made each look-ahead a check of its own", patch);
        }
        (_, Some(respelled)) if pattern::check(&respelled, context.target).is_ok() => {
            fault.write(if refused.is_exact { exact } else { Looser }, respelled)
        }
        _ => fault.fix(Looser, format!("removed the pattern {}", quoted(written)), [remove(at)]),
    }
}
