//! Findings as JUnit XML: a test case each, which fails if the finding fails the run.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::Section;
use super::annotation::{self, Annotation};

/// XML has no way to write these two. Control characters are escaped before.
fn writable(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

fn is_skipped(annotation: &Annotation<'_>) -> bool {
    !annotation.finding.fails() && (annotation.finding.is_excused() || annotation.finding.details.is_unchecked)
}

fn write_case(writer: &mut Writer<&mut dyn Write>, annotation: &Annotation<'_>) -> io::Result<()> {
    let (rule, message) = (annotation.finding.rule, writable(&annotation.message));
    let name = writable(&annotation.subject().map_or(rule.to_owned(), |subject| format!("{rule}: {subject}")));
    let file = writable(&crdfix_interface::printable(annotation.file.unwrap_or("stdin")));
    let text = annotation.place().map_or(message.clone(), |place| format!("{}: {message}", writable(&place)));
    let case = writer.create_element("testcase").with_attributes([("name", &*name), ("classname", &*file)]);
    let outcome = |writer: &mut Writer<&mut dyn Write>| {
        let element = match annotation.finding.fails() {
            true => writer.create_element("failure").with_attributes([("type", rule), ("message", &*message)]),
            false if is_skipped(annotation) => writer.create_element("skipped").with_attribute(("message", &*message)),
            false => writer.create_element("system-out"),
        };
        element.write_text_content(BytesText::new(&text)).map(drop)
    };
    case.write_inner_content(outcome).map(drop)
}

pub fn write(out: &mut dyn Write, sections: &[Section<'_>]) -> io::Result<()> {
    let annotations = annotation::all(sections);
    let count = |test: fn(&Annotation<'_>) -> bool| annotations.iter().filter(|it| test(it)).count();
    let [tests, failures, skipped] =
        [annotations.len().max(1), count(|it| it.finding.fails()), count(is_skipped)].map(|number| number.to_string());
    let totals = [("name", "crdfix"), ("tests", &tests), ("failures", &failures), ("errors", "0")];
    let cases = |writer: &mut Writer<&mut dyn Write>| match &annotations[..] {
        // Some readers take a report without a case for a broken one.
        [] => writer
            .create_element("testcase")
            .with_attributes([("name", "no finding"), ("classname", "crdfix")])
            .write_empty()
            .map(drop),
        all => all.iter().try_for_each(|annotation| write_case(writer, annotation)),
    };
    let mut writer = Writer::new_with_indent(out, ' ', 2);
    writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    writer.create_element("testsuites").with_attributes(totals).write_inner_content(|writer| {
        let suite = writer.create_element("testsuite").with_attributes(totals).with_attribute(("skipped", &*skipped));
        suite.write_inner_content(cases).map(drop)
    })?;
    writer.into_inner().write_all(b"\n")
}
