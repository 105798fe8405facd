use crdfix_interface::Bounds;
use crdfix_interface::Effect::Same;
use crdfix_release::Capability::{ChecksNumberRanges, PatchesNeedFractions};
use crdfix_schema::{Node, ReadFields, Triggers, ptr};
use serde_json::json;

use crate::rule::patch::{relocate, remove, set};
use crate::rule::{Check, Context, Example, Fault, Faults, Phase, Rule};

pub const RULE: Rule = Rule {
    name: "integer-bounds",
    summary: "Writes whole-number bounds so that old clients take them for numbers",
    releases: "no server minds; kubecfg up to 0.17 does, and so does a strategic merge patch on 1.16 to 1.18",
    errors: &["JSONSchemaProps.maximum: got \"integer\", expected \"number\"", "cannot convert int64 to float64"],
    details: "`--bounds float` writes `8192.0`. That spelling reaches such a client only in JSON, so add `--output json` \
        as the last step; `kustomize build` and kubecfg's own YAML reader turn it back into `8192`.\n\n\
        `--bounds half-step` works in YAML too. It writes the fractional bound that accepts and refuses the same \
        integers, such as `8192.5`. It does not apply to `type: number`, to `multipleOf`, or from 2^52 on; those get \
        a warning. From 1.36, a server refuses every value of an integer field with a fractional bound, so for a named \
        target that includes one, the bound goes into `allOf`.",
    example: Example::field("--target 1.18 --bounds half-step", "type: integer\nminimum: 1\nmaximum: 8192\n"),
    checks: &[Check::Node(Phase::Marks, Triggers::of(&["minimum", "maximum", "multipleOf"]), check)],
};

/// From here on a float has no halves.
const NO_HALVES: f64 = (1u64 << 52) as f64;

fn check(node: &Node, context: &Context, faults: &mut Faults) {
    let mut branches = node.list("allOf").len();
    for key in ["minimum", "maximum", "multipleOf"].into_iter().filter(|_| context.bounds != Bounds::Keep) {
        let Some(bound) = node[key].as_f64().filter(|bound| bound.fract() == 0.0) else { continue };
        let problem = || format!("old clients refuse the whole number in `{key}: {}`", node[key]);
        let wants_half = context.bounds == Bounds::HalfStep;
        if wants_half && key != "multipleOf" && node.holds_integers() && bound.abs() < NO_HALVES - 1.0 {
            half_step(node, key, bound, &mut branches, context, faults.needs_change(ptr![key], problem()));
            if context.options.target.is_none() && context.target.any(ChecksNumberRanges) {
                let problem = format!(
                    "{} refuses every value of an integer field with a fractional bound",
                    context.target.last()
                );
                faults.warns(ptr![key], problem).help("name your release with --target");
            }
            continue;
        }
        let is_exact = node[key].as_i64().is_some_and(|whole| bound as i128 == i128::from(whole));
        if is_exact {
            let cure = if context.is_json {
                ""
            } else {
                "; in YAML that is not enough for kubecfg up to 0.17, which needs --output json or --bounds half-step"
            };
            faults.needs_change(ptr![key], problem()).fix(
                Same,
                format!("changed it to {bound:.1}{cure}"),
                [set(ptr![key], bound)],
            );
        } else if !node[key].is_f64() {
            faults
                .warns(ptr![key], format!("`{key}` is too large to be written exactly as a float, so it stays"))
                .help("old clients need --validate=false");
        }
        if wants_half && context.options.bounds.is_none() {
            let releases = context.target.part(PatchesNeedFractions, true);
            faults
                .needs_change(
                    ptr![key],
                    format!("this `{key}` has no equal half step, and `kubectl apply` on {releases} fails on it"),
                )
                .help("pass --bounds float, and use `kubectl replace` or `kubectl apply --server-side`");
        } else if wants_half {
            faults
                .warns(ptr![key], format!("this `{key}` has no equal half step"))
                .help("old clients need --output json, or --validate=false");
        }
    }
}

/// Servers cut the fraction off a bound, toward zero, before they compare an integer with it. Where that moves the
/// bound outward, the exclusive flag moves it back.
fn half_step(node: &Node, key: &str, bound: f64, branches: &mut usize, context: &Context, fault: &mut Fault) {
    let (flag, outward) = if key == "maximum" { ("exclusiveMaximum", 1.0) } else { ("exclusiveMinimum", -1.0) };
    let inclusive = if node.flag(flag) { bound - outward } else { bound };
    let (half, is_exclusive) = (inclusive + outward / 2.0, inclusive * outward < 0.0);
    let mut patch = vec![set(ptr![key], half)];
    match (is_exclusive, node.flag(flag)) {
        (true, false) => patch.push(set(ptr![flag], true)),
        (false, true) => patch.push(remove(ptr![flag])),
        _ => {}
    }
    if context.options.target.is_some() && context.target.any(ChecksNumberRanges) && node["type"] == "integer" {
        patch.push(if *branches == 0 { set(ptr!["allOf"], json!([{}])) } else { set(ptr!["allOf", "-"], json!({})) });
        patch.extend(
            [key]
                .into_iter()
                .chain(is_exclusive.then_some(flag))
                .map(|moved| relocate(ptr![moved], ptr!["allOf", *branches, moved])),
        );
        *branches += 1;
    }
    fault.fix(Same, format!("changed it to {half}, which admits the same integers"), patch);
}
