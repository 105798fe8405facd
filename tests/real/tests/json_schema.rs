//! What a repair does to the meaning of a JSON Schema is what its findings say.

use std::collections::BTreeMap;

use crdfix_real::differential::Tally;
use crdfix_real::generate::json_schemas;
use crdfix_real::json_schema::{Fate, Repaired};
use crdfix_real::release::Release;
use crdfix_real::{json, parallel, settings};
use serde_json::{Value, json};

const VALUES_PER_SCHEMA: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Same,
    Declared,
    /// Only the search for a smaller example makes these.
    NoSchema,
}

#[test]
fn generated_schemas_show_no_undeclared_difference() {
    let count = settings::count().unwrap_or(settings::by_length(3000, 50_000));
    let faulty = parallel::map(&settings::releases().unwrap_or(Release::list(&[34, 21])), |&release| {
        let (mut rng, mut tally) = (settings::rng(&format!("JSON Schemas on {release}")), Tally::default());
        let mut fates = BTreeMap::<Fate, usize>::new();
        for _ in 0..count {
            let root = json_schemas::root(&mut rng);
            let near = |_| json_schemas::value_near(&root["properties"]["spec"], &root, &mut rng);
            let values = Value::from_iter((0..VALUES_PER_SCHEMA).map(near));
            let frame = json!({"$schema": root["$schema"], "type": "object"});
            tally.add(&json!({"values": values, "root": root}), |case| {
                let is_framed =
                    json::lost(&frame, &case["root"]).is_empty() && case["root"]["properties"].get("spec").is_some();
                let Some(repaired) = Repaired::new(&case["root"], release).filter(|_| is_framed).transpose()? else {
                    return Ok(Outcome::NoSchema);
                };
                for value in json::list(&case["values"]) {
                    *fates.entry(repaired.fate_of(value)?).or_default() += 1;
                }
                Ok(if repaired.has_effects() { Outcome::Declared } else { Outcome::Same })
            });
        }
        eprintln!("{release}, seed {}: {fates:?}, {tally}", settings::seed());
        assert_eq!(tally.count(Outcome::NoSchema), 0);
        assert!(tally.count(Outcome::Same) > count / 2, "too many repairs declare an effect for the test to mean much");
        for fate in [Fate::ValidAndWhole, Fate::InvalidAndRefused] {
            assert!(fates[&fate] > count * VALUES_PER_SCHEMA / 5, "too few values end as {fate:?}");
        }
        (!tally.is_clean()).then_some(release)
    });
    assert_eq!(Vec::from_iter(faulty.into_iter().flatten()), [], "there are undeclared differences on these releases");
}
