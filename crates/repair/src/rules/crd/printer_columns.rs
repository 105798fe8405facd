use crdfix_interface::Effect::Same;
use crdfix_schema::{Api, ChildPointer, Crd, ReadFields};

use crate::rule::{Check, Context, Example, Faults, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "printer-columns",
    summary: "Corrects the type, format and path of printer columns",
    releases: "1.11 and later",
    errors: &[
        "must be one of boolean,date,integer,number,string",
        "JSONPath: Required value",
        "must be a simple json path starting with .",
    ],
    details: "A column of an unknown type becomes a string, an unknown format is removed, and a path gets its leading \
        dot. Columns only affect what `kubectl get` shows.",
    example: Example::crd(
        "--target 1.34 --only printer-columns",
        "spec:\n  versions:\n  - name: v1\n    additionalPrinterColumns:\n    - name: Hosts\n      type: array\n      jsonPath: spec.hosts\n",
    ),
    checks: &[Check::Crd(Phase::Settings, check)],
};

const TYPES: [&str; 5] = ["integer", "number", "string", "boolean", "date"];
const FORMATS: [&str; 8] = ["int32", "int64", "float", "double", "byte", "date", "date-time", "password"];

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let path_key = if context.api == Api::V1 { "jsonPath" } else { "JSONPath" };
    for (at, holder) in crd.holders() {
        for (index, column) in holder.list("additionalPrinterColumns").iter().enumerate() {
            let place = |key| at.at("additionalPrinterColumns").at(index).at(key);
            let (Some(_), Some(path)) = (column.text("name"), column.text(path_key)) else {
                faults
                    .rejects(place("name"), format!("a column needs a `name` and a `{path_key}`"))
                    .help("write them, or remove the column");
                continue;
            };
            let written = column.text("type").unwrap_or_default();
            if !TYPES.contains(&written) {
                let meant = TYPES.into_iter().find(|known| known.eq_ignore_ascii_case(written)).unwrap_or("string");
                faults
                    .rejects(place("type"), format!("a column cannot have the type {}", quoted(written)))
                    .write(Same, meant);
            }
            if let Some(format) = column.text("format").filter(|format| !FORMATS.contains(format)) {
                faults
                    .rejects(place("format"), format!("a column cannot have the format {}", quoted(format)))
                    .remove(Same);
            }
            if !path.starts_with('.') {
                let bare = path.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(path);
                faults
                    .rejects(place(path_key), "a column's path must start with a dot")
                    .write(Same, format!(".{}", bare.trim_start_matches(['$', '.'])));
            }
        }
    }
}
