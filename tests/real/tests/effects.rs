//! Where the input is a CRD that servers take, `compare` proves no break that its repair has not declared.

use crdfix::{Change, Effect, Options, Verdict};
use crdfix_real::failures::Failures;
use crdfix_real::generate::crds;
use crdfix_real::release::Release;
use crdfix_real::{corpus, parallel, settings};
use serde_json::Value;

/// The effects that may stand for a proven change, which `is_reversed` if it is from the output to the input.
fn effects_for(change: &Change, is_reversed: bool) -> &'static [Effect] {
    match (change.effect, is_reversed) {
        _ if change.witness.is_none() => &[],
        // This is how a CRD that prunes refuses a null.
        (Effect::Lossy, false) if change.message.contains("null") => &[Effect::Lossy, Effect::Stricter],
        (Effect::Lossy, false) => &[Effect::Lossy],
        (Effect::Stricter, false) => &[Effect::Stricter],
        _ => &[Effect::Looser, Effect::Lossy],
    }
}

/// Returns how many breaks were proven, if the input is one to judge and the repair has changed it.
fn check(input: &Value, source: Release, target: Release, failures: &Failures) -> Option<usize> {
    let is_taken = |crd| crdfix::judge(crd, source.target()).is_ok_and(|all| all[0].verdict == Verdict::Accepted);
    let (mut output, mut options) = (input.clone(), Options::default());
    options.target = Some(target.target());
    options.allow = [Effect::Same, Effect::Looser, Effect::Stricter, Effect::Lossy].into();
    let findings = is_taken(input).then(|| crdfix::repair_value(&mut output, &options).ok())??;
    // Both are compared on one release, so that what releases do by themselves does not count.
    if output == *input || !is_taken(&output) {
        return None;
    }
    let mut proven = 0;
    for (old, new, is_reversed) in [(input, &output, false), (&output, input, true)] {
        for change in crdfix::compare(old, new, Some(source.target())).ok()?.changes {
            let effects = effects_for(&change, is_reversed);
            proven += usize::from(!effects.is_empty());
            if !effects.is_empty() && !findings.iter().any(|it| it.effect.is_some_and(|it| effects.contains(&it))) {
                let label = crdfix_real::sample::Sample::saved(
                    &format!("effects-{}.json", failures.count()),
                    input.to_string(),
                )
                .label;
                failures.add(format!("{label} from {source} to {target}, reversed: {is_reversed}"), change.describe());
            }
        }
    }
    Some(proven)
}

#[test]
fn compare_proves_no_break_that_a_repair_has_not_declared() {
    let real = corpus::sample_of_crds(60);
    let count = settings::count().unwrap_or(settings::by_length(4000, 30_000));
    Failures::collect(|failures| {
        parallel::map(&[[21, 34], [34, 21], [21, 15], [34, 25]].map(|pair| pair.map(Release)), |&[source, target]| {
            let mut rng = settings::rng(&format!("effects from {source} to {target}"));
            let inputs = real.iter().cloned().chain((0..count).map(|_| crds::from_grammar(source, &mut rng)));
            let proven = Vec::from_iter(inputs.filter_map(|input| check(&input, source, target, failures)));
            eprintln!("{source} to {target}: {} repairs, {} proven breaks", proven.len(), proven.iter().sum::<usize>());
            assert!(proven.iter().any(|count| *count > 0), "too few breaks to mean much");
        });
    });
}
