//! What a repair says on standard error.

use crdfix_interface::printable;

use super::{Done, Job, errors, findings};
use crate::Severity;
use crate::cli::{Exit, output};
use crate::input::Outcome;
use crate::report::{count, terminal, validation};

/// For how many CRDs a warning of one kind is spelled out without `--verbose`.
const MOST_ALIKE: usize = 5;

impl Job {
    pub(super) fn tell(&self, done: &[Done], exit: Exit, is_delivered: bool) {
        let (is_verbose, is_quiet) = (self.arguments.verbose, self.settings.quiet && !self.arguments.verbose);
        let least_severity = match is_quiet {
            true => Severity::Error,
            // A failed check must say what it found.
            false if is_verbose || (self.settings.check && exit == Exit::Refused) => Severity::Info,
            false => Severity::Warning,
        };
        let style = terminal::Style {
            least_severity,
            most_alike: if is_verbose { usize::MAX } else { MOST_ALIKE },
            is_brief: self.is_function,
            has_colours: output::messages_have_colours(),
        };
        let mut messages = output::Messages::default();
        terminal::messages(&done.iter().map(Done::section).collect::<Vec<_>>(), style, |text| messages.tell(text));
        if self.settings.check && !self.is_function && !is_quiet {
            let names = done.iter().filter(|done| done.outcome.has_repairs()).filter_map(|done| done.name.as_deref());
            names.for_each(|name| messages.tell(&format!("would repair {}\n", printable(name))));
        }
        if is_delivered && (!is_quiet || ((self.settings.check || self.settings.strict) && exit == Exit::Refused)) {
            if let Some(counts) = &self.validated {
                messages.tell(&format!("crdfix: {}\n", validation::summary(counts, self.settings.target())));
            }
            messages.tell(&format!("{}{}\n", self.summary(done), self.gate.summary()));
        }
    }

    fn summary(&self, done: &[Done]) -> String {
        let sum = |part: fn(&Outcome) -> usize| done.iter().map(|done| part(&done.outcome)).sum::<usize>();
        if let errors @ 1.. = errors(done).count() {
            return format!("crdfix: {}, so nothing was changed", count(errors, "error"));
        } else if self.gate.is_too_lax() && !self.settings.check {
            return "crdfix: nothing was changed".to_owned();
        }
        let verb = if self.settings.check || self.arguments.diff { "would repair" } else { "repaired" };
        let target = self.settings.target().map(|target| format!(" for {target}")).unwrap_or_default();
        let warnings = Some(findings(done, Severity::Warning).filter(|it| it.level() == Severity::Warning).count())
            .filter(|&number| number > 0)
            .map(|number| format!(", with {}", count(number, "warning")));
        let others = Some(sum(|outcome| outcome.respelled_others))
            .filter(|&number| number > 0)
            .map_or(String::new(), |number| format!(", and the syntax of {}", count(number, "other document")));
        format!(
            "crdfix: {verb} {} of {}{target}{others}{}",
            sum(|outcome| outcome.changed_crds),
            count(sum(|outcome| outcome.crds), "CRD"),
            warnings.unwrap_or_default()
        )
    }
}
