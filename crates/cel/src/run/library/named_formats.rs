//! The `format` library: checks of strings that say what is wrong.

use crdfix_gocompat::formats;
use crdfix_gocompat::name_faults::{self, as_prefix};
use crdfix_release::Release;

use super::price::{Price, UNIT, search};
use super::{Resolved, Row, Run, urls};
use crate::value::Value::{self, Format};

/// A name, the length of pattern that its check is charged as, and the faults that it finds.
type NamedFormat = (&'static str, u64, fn(&str) -> Vec<String>);

const FORMATS: [NamedFormat; 13] = [
    ("dns1123Label", 30, name_faults::of_dns_label),
    ("dns1123Subdomain", 60, name_faults::of_subdomain),
    ("dns1035Label", 30, name_faults::of_dns_1035_label),
    ("qualifiedName", 60, name_faults::of_qualified_name),
    ("dns1123LabelPrefix", 30, |text| name_faults::of_dns_label(&as_prefix(text))),
    ("dns1123SubdomainPrefix", 60, |text| name_faults::of_subdomain(&as_prefix(text))),
    ("dns1035LabelPrefix", 30, |text| name_faults::of_dns_1035_label(&as_prefix(text))),
    ("labelValue", 40, name_faults::of_label_value),
    ("uri", 1103, |text| unless_it_is("uri", text, &urls::fault(text))),
    ("uuid", 70, |text| unless_it_is("uuid", text, "does not match the UUID format")),
    ("byte", 84, |text| unless_it_is("byte", text, "invalid base64")),
    ("date", 71, |text| unless_it_is("date", text, "invalid date")),
    ("datetime", 71, |text| unless_it_is("datetime", text, "invalid datetime")),
];

fn unless_it_is(format: &str, text: &str, fault: &str) -> Vec<String> {
    Vec::from_iter(formats::test_of(format, Release::NEWEST).filter(|test| !test(text)).map(|_| fault.to_owned()))
}

fn named(name: &str) -> Option<&'static NamedFormat> {
    FORMATS.iter().find(|(known, ..)| *known == name)
}

/// The format that a function such as `format.uuid()` returns.
pub fn constant(function: &str) -> Option<Value<'static>> {
    named(function.strip_prefix("format.")?).map(|(name, ..)| Format(name))
}

pub(super) fn find(call: Resolved<'_>) -> Row {
    let cost = Price::Other(|arguments, context| match arguments {
        [Format(name), text] => search(text.size(context), named(name).map_or(0, |(_, length, _)| *length)),
        _ => 1,
    });
    let row: (Price, Run) = match call.name {
        "format.named" => (UNIT, cases!(|_| [Value::String(name)] => named(name).map(|(name, ..)| Format(name)))),
        "validate" => (
            cost,
            cases!(|_| [Format(name), Value::String(text)] => {
                let faults: Vec<_> = named(name).into_iter().flat_map(|(.., check)| check(text)).map(Value::from).collect();
                (!faults.is_empty()).then(|| Value::from(faults))
            }),
        ),
        // The planner passes the format as an argument.
        name if constant(name).is_some() => (UNIT, cases!(|_| [format] => format.clone())),
        _ => return None,
    };
    Some(row)
}
