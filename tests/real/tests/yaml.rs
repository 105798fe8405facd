//! kubectl and crdfix read YAML alike, before and after the edits.

use crdfix_real::failures::Failures;
use crdfix_real::sample::{self, Sample};
use crdfix_real::{crdfix, generate, json, parallel, promises, settings};
use serde_json::Value;

#[test]
fn kubectl_reads_the_output_as_crdfix_does() {
    let samples = generate::documents::generate(settings::by_length(300, 5000));
    let as_kubectl_reads = sample::values(&samples);
    Failures::collect(|failures| {
        // The first target leaves the schema where it is; the second moves it.
        parallel::map(&["--target=1.21", "--target=1.34"], |target| {
            let options = [(*target).to_owned(), "--bounds=float".to_owned()];
            let repairs = promises::repair_for_good(&samples, &options, failures);
            for ((sample, input), repair) in samples.iter().zip(&as_kubectl_reads).zip(repairs) {
                let Ok(spliced) = repair.crd else { continue };
                let from_json = Sample::from_value("", input).text;
                for (way, text) in [("--output=json", &sample.text), ("the repair of kubectl's JSON", &from_json)] {
                    let Some(expected) = failures.check(sample.title(&options), json_output(text, &options)) else {
                        continue;
                    };
                    if let Some(place) = json::differences(&expected, &spliced).first() {
                        failures.add(sample.title(&options), format!("from {way} to the YAML output, {place}"));
                    }
                }
            }
        });
    });
}

fn json_output(text: &str, options: &[String]) -> Result<Value, String> {
    let run = crdfix::run(text, &[options, &["--output=json".to_owned()]].concat());
    serde_json::from_str(run.output()?).map_err(|error| format!("the output is not JSON: {error}"))
}
