//! CRDs at the edges of what a release takes. `edges/NAME.RELEASE.yaml` goes through the differential comparison.

use std::collections::BTreeMap;

use crdfix_real::differential::{Judge, compare};
use crdfix_real::failures::Failures;
use crdfix_real::oracle::Oracle;
use crdfix_real::release::Release;
use crdfix_real::{corpus, crd, parallel, sample, settings};

#[test]
fn each_is_judged_as_its_release_judges_it_and_repaired_for_it() {
    let (mut by_release, mut oracle) = (BTreeMap::<_, Vec<_>>::new(), Oracle::start(Release(37)));
    for file in sample::manifests_in(&settings::project_path("tests/real/edges")) {
        let minor = file.label.trim_end_matches(".yaml").rsplit('.').next().and_then(|minor| minor.parse().ok());
        let crds = corpus::crds_in(&file.text, &mut oracle).expect(&file.label);
        assert!(!crds.is_empty(), "{} has no CRD", file.label);
        let labelled = crds.into_iter().map(|crd| (format!("{} in {}", crd::name(&crd), file.label), crd));
        by_release.entry(Release(minor.expect(&file.label))).or_default().extend(labelled);
    }
    Failures::collect(|failures| {
        parallel::map(&Vec::from_iter(by_release), |(release, crds)| {
            let mut judge = Judge::start(*release);
            for (label, crd) in crds {
                failures.check(
                    label,
                    compare(crd, &mut judge).map_err(|found| format!("{}: {}", found.kind, found.detail)),
                );
            }
        });
    });
}
