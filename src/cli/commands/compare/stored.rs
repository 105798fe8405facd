//! `--resources`: whether these resources survive the new edition. They stream, so there may be any number.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{Job, Side};
use crate::cli::stream::Stream;
use crate::cli::{cluster, sources};
use crate::input::TextNode;
use crate::manifest::{bystanders, kind_defined_by, kind_of, owned, shortened, subject_of_resource};
use crate::report::comparison::{Harmed, StoredCounts};
use crate::{Comparison, Fate, Finding, Severity, Validator, resources};

impl Job<'_> {
    /// The harmed ones are listed only for `--json`.
    pub(super) fn check_stored(
        &mut self,
        comparisons: &[Comparison],
        old: &Side,
        new: &Side,
    ) -> Result<(StoredCounts, Vec<Harmed>)> {
        let (mut by_kind, mut kinds) = (HashMap::new(), Validator::new(None));
        for comparison in comparisons {
            let Some(crd) = old.crd(&comparison.name).or_else(|| new.crd(&comparison.name)) else { continue };
            by_kind.extend(kind_defined_by(&crd).map(|kind| (owned(kind), comparison)));
            kinds.insert(crd);
        }
        let lists_harmed = self.arguments.json;
        let judge = |resource: Value, node: TextNode<'_>, findings: &mut Vec<Finding>| {
            let (group, kind) = kind_of(&resource).unwrap_or_default();
            let comparison = by_kind.get(&owned((group, kind)));
            let fate = comparison.and_then(|comparison| comparison.fate_of(&resource).ok());
            let fate = fate.unwrap_or_else(|| Fate::Unknown("neither side has its CRD".to_owned()));
            let mut harmed = None;
            if let Fate::Harmed(harm) = &fate {
                findings.push(bystanders::finding(Severity::Error, "the stored resource", harm, node, &resource));
                harmed = comparison.filter(|_| lists_harmed).map(|it| Harmed::new(&it.name, &resource, harm));
            } else if let Fate::Unknown(reason) = &fate {
                let problem =
                    shortened(&format!("a resource of the kind {kind:?} of {group:?} is not checked: {reason}"));
                let warning = findings.push_mut(
                    Finding::about_resource(resources::UNKNOWN, Severity::Warning, problem)
                        .at(node.bytes())
                        .unchecked(),
                );
                warning.details.subject = Some(subject_of_resource(&resource));
            }
            (fate, harmed)
        };
        let (mut counts, mut all_harmed, mut told) = (StoredCounts::default(), Vec::new(), HashSet::new());
        let mut has_empty_list = false;
        let mut stream = Stream::open(sources::find(&self.arguments.resources, false)?)?;
        let bar = stream.progress_bar("checking resources", !self.arguments.quiet)?;
        stream.each(
            &bar,
            |input, _, _| resources::each_custom(&input, &kinds, judge),
            |mut part| {
                has_empty_list |= cluster::is_empty_list(part.section().text);
                counts.unchecked += part.skipped.templates + part.skipped.symlinks;
                for (fate, harmed) in part.product.drain(..) {
                    *match fate {
                        Fate::Unharmed => &mut counts.unharmed,
                        Fate::Harmed(_) => &mut counts.harmed,
                        _ => &mut counts.unchecked,
                    } += 1;
                    all_harmed.extend(harmed.map(|harmed| harmed.in_file(part.origin.name.as_deref())));
                }
                part.findings.retain(|it| !resources::is_about_kind(it) || told.insert(it.details.problem.clone()));
                let findings = std::mem::take(&mut part.findings);
                bar.suspend(|| self.ledger.add(part.section().path, part.section().text, findings));
                Ok(())
            },
        )?;
        let has_any = counts.unharmed + counts.harmed + counts.unchecked + self.ledger.input_errors > 0;
        ensure!(
            has_any || has_empty_list,
            "--resources holds no custom resource, and no empty list as kubectl prints one"
        );
        Ok((counts, all_harmed))
    }
}
