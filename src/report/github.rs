//! Findings as workflow commands of GitHub Actions, which annotate a pull request.

use std::io::{self, Write};

use super::{Section, annotation};
use crate::Severity;

fn escaped(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

pub fn write(out: &mut dyn Write, sections: &[Section<'_>]) -> io::Result<()> {
    for annotation in annotation::new(sections) {
        let command = match annotation.finding.level() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "notice",
        };
        write!(out, "::{command} ")?;
        if let Some(file) = annotation.file {
            let file = escaped(&crdfix_interface::printable(file));
            write!(out, "file={},", file.replace(':', "%3A").replace(',', "%2C"))?;
            for (key, number) in
                [("line", annotation.line), ("col", annotation.column)].into_iter().filter(|it| it.1 > 0)
            {
                write!(out, "{key}={number},")?;
            }
        }
        writeln!(out, "title=crdfix {}::{}", annotation.finding.rule, escaped(&annotation.whole_message()))?;
    }
    Ok(())
}
