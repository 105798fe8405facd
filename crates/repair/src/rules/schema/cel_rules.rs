use crdfix_cel::{self as cel, Compiled, Expr, Flaw, Scope, Type};
use crdfix_interface::Effect;
use crdfix_release::Capability::{Cel, StoredExpressions};
use crdfix_release::{Release, Releases};
use crdfix_schema::keywords::VALIDATIONS;
use crdfix_schema::{CelView, Node, Position, ReadFields, Trail, Triggers, any_schema, children, each_node, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::rule::patch::{remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule, quoted};
use crate::rules::shared::untyped::suggested_type;

mod advice;
mod budget;
mod details;
mod expression;
mod older;

pub const RULE: Rule = Rule {
    name: "cel-rules",
    summary: "Compiles and costs each CEL rule as the target does, and rewrites what is too new",
    releases: "CEL is enforced from 1.25, and almost every release since has added to it",
    errors: &[
        "compilation failed: ERROR: <input>",
        "undeclared reference to",
        "estimated rule cost exceeds budget by factor of",
        "oldSelf cannot be used on the uncorrelatable portion of the schema",
        "unknown field \"x-kubernetes-validations\"",
    ],
    details: "A rule that the target accepts is never touched. One that is too new is rewritten into an equal older one: \
        optionals, `sets`, reserved words, two-variable macros, comparisons of int and double, and `messageExpression`. \
        Failing that, and before 1.25, rules that a schema can express become schema checks: comparisons with constants, \
        `size`, `matches`, `in`, and combinations of `has`. Of any other rule, the parts stay that the target can check, \
        and `isIP`, `isCIDR` and `isURL` become formats. That is looser, and the result quotes what went.\n\n\
        A curly quote where `''` was meant, as gofmt leaves it, is restored. Any other rule that no release accepts is \
        the author's mistake: the error points into the expression, or names a `maxItems` or `maxLength` that fits. \
        Deleting such a rule is lossy.",
    example: Example::field(
        "--target 1.25",
        "type: object\nproperties:\n  namespace: {type: string, maxLength: 63}\nx-kubernetes-validations:\n- rule: self.?namespace.orValue('') != 'kube-system'\n",
    ),
    checks: &[
        Check::Node(Phase::OlderCel, Triggers::of(&[VALIDATIONS]), older::check),
        Check::Node(Phase::CelRules, Triggers::of(&[VALIDATIONS]), check),
        Check::Node(Phase::Hazards, Triggers::UNTYPED, check_dead_rules),
        Check::Crd(Phase::Budget, budget::check),
    ],
};

/// One entry of `x-kubernetes-validations`.
#[derive(Clone)]
struct Entry<'a> {
    node: &'a Node<'a>,
    value: &'a Value,
    at: PointerBuf,
}

/// Last to first, so that removing one leaves the pointers of the others right.
fn entries_of<'a>(node: &'a Node<'a>) -> impl Iterator<Item = Entry<'a>> {
    node.list(VALIDATIONS).iter().enumerate().rev().map(move |(index, value)| Entry {
        node,
        value,
        at: ptr![VALIDATIONS, index],
    })
}

fn releases_with_cel() -> impl Iterator<Item = Release> {
    Release::all().rev().filter(|release| release.has(Cel))
}

/// The release whose libraries an expression may use, if the installed CRD has it too.
fn stored_in(key: &'static str, source: &str, release: Release, context: &Context<'_>) -> Option<Release> {
    let is_stored = context.installed.is_some_and(|installed| installed.has_expression(key, source));
    (is_stored && release.has(StoredExpressions)).then(|| release.next()).flatten()
}

impl<'a> Entry<'a> {
    fn rule(&self) -> &'a str {
        self.value.text("rule").unwrap_or_default()
    }

    fn scope(&self) -> Scope<'a> {
        let has_optional_old_self = self.value.flag("optionalOldSelf");
        Scope { has_optional_old_self, ..Scope::new(self.node.value, &self.node.position) }
    }

    /// Compiles a rule in this place, but does not weigh its cost.
    fn compile(&self, expr: &Expr, scope: Scope<'_>, release: Release) -> Result<Compiled, Flaw> {
        let compiled = cel::compile(expr, scope, release, &Type::Bool)?;
        if compiled.uses_old_self && self.node.position.is_uncorrelated {
            return Err(Flaw::new("`oldSelf` cannot be used below a list that is no list-map"));
        }
        Ok(compiled)
    }

    fn is_accepted(&self, expr: &Expr, scope: Scope<'_>, release: Release) -> bool {
        self.compile(expr, scope, release).is_ok_and(|compiled| compiled.charged <= cel::EXPRESSION_BUDGET)
    }

    fn dropping(&self, effect: Effect) -> Fix {
        let action = format!("dropped the rule {}", quoted(self.rule()));
        Fix::new(effect, action, [remove(self.at.clone())]).draining(ptr![VALIDATIONS])
    }
}

/// Whether a rule on this schema would make the target refuse one below it, which then gets its type from above.
pub(in crate::rules) fn breaks_rules_below(schema: &Value, position: Position, target: Releases) -> bool {
    let (mut breaks, root) = (false, PointerBuf::new());
    let (trail, position) = (Trail::Root(&root), Position { under_cel_rule: true, ..position });
    each_node(&Node::new(schema, position, &trail), &mut |node| {
        for entry in entries_of(node).filter(|_| !matches!(node.position.cel_view, CelView::Own | CelView::Root)) {
            for (key, wanted) in [("rule", Type::Bool), ("messageExpression", Type::String)] {
                let Some(expr) = entry.value.text(key).and_then(|source| cel::parse(source).ok()) else { continue };
                let fits = |view, release| {
                    let compiled = cel::compile(&expr, Scope { view, ..entry.scope() }, release, &wanted);
                    compiled.is_ok_and(|compiled| compiled.charged <= cel::EXPRESSION_BUDGET)
                };
                // The newest release stands in for a rule that is yet to be rewritten for the target.
                let mut releases = target.iter().chain([Release::NEWEST]);
                breaks |= releases.any(|release| fits(CelView::Own, release) && !fits(node.position.cel_view, release));
            }
        }
    });
    breaks
}

fn check<'a>(node: &'a Node, context: &'a Context, faults: &mut Faults<'a>) {
    if !context.target.all(Cel) || node.position.in_junctor {
        return;
    }
    for entry in entries_of(node) {
        if let Some(compiled) = expression::check(&entry, context, faults) {
            details::check(&entry, compiled.uses_old_self, context, faults);
        }
    }
}

fn check_dead_rules(node: &Node, context: &Context, faults: &mut Faults) {
    let is_first = !node.position.is_root() && !node.position.in_junctor && !node.position.under_untyped;
    let mut has_rules = false;
    children(node, |_, child| has_rules |= is_first && any_schema(child, &|it| it.has_nonzero(VALIDATIONS)));
    if !has_rules || !context.target.all(Cel) {
        return;
    }
    let problem = "a server takes the rules below this schema but never runs them, as it has no type";
    match suggested_type(node) {
        Some(name) => faults.hazard(ptr![], problem, &format!("give it `type: {name}`")).fix(
            Effect::Stricter,
            format!("gave it `type: {name}`"),
            [set(ptr!["type"], name)],
        ),
        None => faults.warns(ptr![], problem).help("give it `type: object` or `type: array`"),
    }
}
