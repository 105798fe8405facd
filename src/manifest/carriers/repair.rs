//! Repairs the derived CRD, carries the changes back to the object, and derives again to see that they work.

use crdfix_release::Capability::ServesV1;
use crdfix_repair::rule::Spelling;
use crdfix_repair::rules::RULES_FOR_UNUSABLE_FIELDS;
use crdfix_repair::{
    Bulk, Diagnosis, Edit, PLACEHOLDER, Repairer, Report, diagnose, difference, is_selected, rules, target_of,
};
use crdfix_schema::{has_references, ptr};
use json_patch::jsonptr::{Pointer, PointerBuf};
use serde_json::Value;

use super::derived::{Derived, Remark};
use super::{Carrier, RULE, gatekeeper};
use crate::{Bounds, Effect, Finding, Options, Severity, Target};

/// How the object is written, for pointers into its CRD.
struct Through<'a>(&'a dyn Spelling, &'a Derived);

impl Spelling for Through<'_> {
    fn is_json(&self) -> bool {
        self.0.is_json()
    }

    fn is_boolean_word(&self, word: &str) -> bool {
        self.0.is_boolean_word(word)
    }

    fn bare_key(&self, pointer: &Pointer) -> Option<&str> {
        self.0.bare_key(&self.1.place_of(pointer))
    }

    fn bare_value(&self, pointer: &Pointer) -> Option<&str> {
        self.0.bare_value(&self.1.place_of(pointer))
    }
}

struct Job<'a> {
    carrier: Carrier,
    /// For the object as it is given.
    repairer: Repairer<'a>,
}

/// An object whose CRDs work is left as it is. Its controller drops unknown keywords in silence, so they do no harm.
pub fn repair(carrier: Carrier, object: &mut Value, repairer: Repairer<'_>) -> Report {
    let mut report = Report { findings: Vec::new(), edits: Vec::new(), added: Bulk::default() };
    let (job, mut derived) = (Job { carrier, repairer }, carrier.derive(object).swap_remove(0));
    for Remark { severity, at, problem, help } in std::mem::take(&mut derived.remarks) {
        let is_known = !(repairer.has_placeholders && depends_on_placeholder(object, &at));
        report.findings.extend(is_known.then(|| (at, Finding::about_crd(RULE.0, severity, problem).with_remedy(help))));
    }
    let unchecked = |problem| (ptr!["kind"], Finding::about_crd(RULE.0, Severity::Warning, problem).unchecked());
    let Some(options) = job.options(object) else {
        report.findings.push(unchecked("this is not checked for a target before 1.16, since its CRD is v1"));
        return report;
    };
    report.findings.extend(
        repairer
            .cluster
            .has_crds
            .then(|| unchecked("the update of its CRD is not checked; `crdfix compare` does that")),
    );

    let mut repaired = derived.crd.clone();
    // These choose rules for the object.
    repaired["metadata"]["annotations"] = rule_annotations(object);
    let spelling = Through(repairer.spelling, &derived);
    let of_crd = Repairer { has_placeholders: repairer.has_placeholders, ..Repairer::new(&options, &spelling) }
        .repair(&mut repaired);
    crdfix_schema::edit::take(&mut repaired["metadata"], "annotations");
    let is_wanted = |finding: &Finding| {
        let is_asked_for = RULES_FOR_UNUSABLE_FIELDS.contains(&finding.rule) || options.fixes(finding.rule);
        finding.effect.is_some() && is_asked_for && finding.details.cause.is_none()
    };
    let needs_repair =
        of_crd.findings.iter().any(|(_, it)| is_wanted(it)) || !job.rejections(object, &options).is_empty();
    let found =
        of_crd.findings.into_iter().filter_map(|(at, it)| Some((at, if needs_repair { it } else { unrepaired(it)? })));
    report.findings.extend(found.map(|(at, finding)| (derived.place_of(&at), finding)));
    if !needs_repair || report.findings.iter().any(|(_, finding)| finding.is_error()) {
        return report;
    }

    let before = object.clone();
    derived.write_back(&repaired, object);
    report.findings.extend(job.losses(object, &repaired, &options));
    report.findings.extend(job.rejections(object, &options));
    let patch = difference(&before, object, &ptr![]);
    report.edits.extend((!patch.is_empty()).then(|| Edit { base: ptr![], patch }));
    Report { added: of_crd.added, ..report }
}

/// What is left to say of an object that stays as it is.
fn unrepaired(mut finding: Finding) -> Option<Finding> {
    let Some(effect) = finding.effect.take() else { return Some(finding) };
    finding.severity = Severity::Warning;
    (effect != Effect::Same).then(|| finding.with_remedy("the derived CRD works without it"))
}

fn rule_annotations(object: &Value) -> Value {
    let own =
        crdfix_schema::entries(&object["metadata"]["annotations"]).filter(|(key, _)| key.starts_with("crdfix.dev/"));
    own.map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn depends_on_placeholder(object: &Value, at: &Pointer) -> bool {
    let nearest = std::iter::successors(Some(at), |at| at.parent()).find_map(|at| at.resolve(object).ok());
    at.as_str().contains(PLACEHOLDER) || nearest.is_some_and(|value| value.to_string().contains(PLACEHOLDER))
}

impl Job<'_> {
    /// `None` if some release of the target cannot have the CRD at all.
    fn options(&self, object: &Value) -> Option<Options> {
        let mut options = self.repairer.options.clone();
        // The CRD never meets kubectl.
        (options.bounds, options.max_size, options.prune) = (Some(Bounds::Keep), None, false);
        // The references of a template start at its own schema, which is not the root of the CRD.
        if self.carrier == Carrier::ConstraintTemplate && has_references(gatekeeper::schema_of(object)) {
            options.openapi.get_or_insert_with(|| gatekeeper::schema_of(object).clone());
        }
        options.target.map(Target::releases).is_none_or(|target| target.all(ServesV1)).then_some(options)
    }

    /// Why the target refuses the CRDs of an object, once for each place.
    fn rejections(&self, object: &Value, options: &Options) -> Vec<(PointerBuf, Finding)> {
        let mut errors = indexmap::IndexMap::new();
        for derived in self.carrier.derive(object) {
            for release in target_of(&derived.crd, options.target).iter() {
                let Diagnosis::Rejected(rejections) = diagnose(&derived.crd, release, &&derived.crd) else { continue };
                for rejection in rejections {
                    let is_skipped = rules::find(rejection.rule).is_ok_and(|rule| !is_selected(rule, object, options));
                    let is_unknown =
                        self.repairer.has_placeholders && depends_on_placeholder(&derived.crd, &rejection.at);
                    let problem = format!("in the CRD that is derived from this, {}", rejection.problem);
                    let mut error =
                        Finding::about_crd(RULE.0, Severity::Error, problem).with_remedy("correct it by hand");
                    error.details.cause = Some(format!("refused by {release}"));
                    errors.extend((!is_skipped && !is_unknown).then(|| (derived.place_of(&rejection.at), error)));
                }
            }
        }
        errors.into_iter().collect()
    }

    /// The parts of the repair that the controller would not pass on.
    fn losses(&self, object: &Value, repaired: &Value, options: &Options) -> Vec<(PointerBuf, Finding)> {
        let derived = self.carrier.derive(object).swap_remove(0);
        let loss = |keyword: &str| {
            let severity = if options.allows(Effect::Looser) { Severity::Warning } else { Severity::Error };
            let problem = format!("the repair needs `{keyword}` here, which would not reach the CRD");
            let mut finding = Finding::about_crd(RULE.0, severity, problem).with_remedy("left it out");
            finding.effect = Some(Effect::Looser);
            finding
        };
        let holders = ["", "/properties/spec", "/properties/status"];
        let roots = crdfix_schema::Crd::new(repaired).roots();
        let places = roots.iter().flat_map(|root| holders.map(|holder| format!("{}{holder}", root.pointer)));
        let mut losses = Vec::new();
        for place in places.filter_map(|place| PointerBuf::parse(place).ok()) {
            let [wanted, kept] = [repaired, &derived.crd].map(|crd| place.resolve(crd).unwrap_or(&Value::Null));
            let lacking = crdfix_schema::entries(wanted).filter(|(keyword, _)| kept.get(keyword).is_none());
            losses.extend(lacking.map(|(keyword, _)| (derived.place_of(&place), loss(keyword))));
        }
        losses
    }
}
