//! `allOf`, `anyOf`, `oneOf` and `not`. Nothing inside a branch is forgiven by ratcheting.

use crdfix_gocompat::spelling::quoted;
use crdfix_release::Capability;
use crdfix_schema::effort::Exhausted;
use crdfix_schema::model::{Checks, Schema};
use serde_json::Value;

use super::{Checked, Checker, Score};
use crate::errors::FieldError;
use crate::path::Path;

/// The branches of one junctor, and the value that they are tried on.
#[derive(Clone, Copy)]
struct Junctor<'a> {
    branches: &'a [Schema],
    value: &'a Value,
    path: &'a Path<'a>,
}

impl Checker<'_> {
    pub(super) fn junctors(&mut self, checks: &Checks, value: &Value, path: &Path<'_>) -> Checked {
        let junctor = |branches| Junctor { branches, value, path };
        if !checks.any_of.is_empty() {
            self.choice(junctor(&checks.any_of), 1, |passed| {
                (passed == 0).then(|| "validate at least one schema (anyOf)".into())
            })?;
        }
        if !checks.one_of.is_empty() {
            self.choice(junctor(&checks.one_of), usize::MAX, |passed| {
                let found = if passed == 0 { "none valid".to_owned() } else { format!("{passed} valid alternatives") };
                (passed != 1).then(|| format!("validate one and only one schema (oneOf). Found {found}"))
            })?;
        }
        self.all(junctor(&checks.all_of))?;
        if let Some(negated) = &checks.not {
            let passes = self.trial(junctor(std::slice::from_ref(negated)), negated)?.failures == 0;
            self.complain(path, passes.then(|| "not validate the schema (not)".into()));
        }
        Ok(())
    }

    fn complain(&mut self, path: &Path<'_>, must: Option<String>) {
        let error =
            |must| FieldError::invalid(path, &"".into(), format_args!("{} must {must}", quoted(&path.to_string())));
        self.demand(must.is_none(), || error(must.unwrap_or_default()));
    }

    fn branch(&mut self, junctor: Junctor<'_>, branch: &Schema) -> Checked {
        let deciding = junctor.branches.last().filter(|_| self.has(Capability::BranchesShareAFormat)).unwrap_or(branch);
        self.keywords(branch, deciding.checks.format, junctor.value, junctor.path, None)
    }

    fn trial(&mut self, junctor: Junctor<'_>, branch: &Schema) -> Result<Score, Exhausted> {
        let mut trial = Checker { request: self.request, is_trial: true, score: Score::default() };
        trial.branch(junctor, branch).map(|()| trial.score)
    }

    /// Tries branches until `enough` have passed. If none does, the errors of the one that came closest count too.
    fn choice(&mut self, junctor: Junctor<'_>, enough: usize, complaint: impl Fn(usize) -> Option<String>) -> Checked {
        let (mut passed, mut first_passed, mut closest) = (0, Score::default(), None::<(&Schema, Score)>);
        for branch in junctor.branches {
            let score = self.trial(junctor, branch)?;
            if score.failures == 0 {
                (passed, first_passed) = (passed + 1, if passed == 0 { score } else { first_passed });
            } else if closest.is_none_or(|(_, best)| score.steps > best.steps) {
                closest = Some((branch, score));
            }
            if passed == enough {
                break;
            }
        }
        self.complain(junctor.path, complaint(passed));
        match closest.filter(|_| passed == 0) {
            Some((branch, _)) if !self.is_trial => self.branch(junctor, branch)?,
            Some((_, score)) => self.score.steps += score.steps,
            None if passed == 1 => self.score.steps += first_passed.steps,
            None => {}
        }
        Ok(())
    }

    fn all(&mut self, junctor: Junctor<'_>) -> Checked {
        let mut passed = 0;
        for branch in junctor.branches {
            let failures = self.score.failures;
            self.branch(junctor, branch)?;
            passed += usize::from(self.score.failures == failures);
        }
        let remark = if passed == 0 { ". None validated" } else { "" };
        self.complain(
            junctor.path,
            (passed < junctor.branches.len()).then(|| format!("validate all the schemas (allOf){remark}")),
        );
        Ok(())
    }
}
