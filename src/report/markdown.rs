//! Findings as Markdown, for a comment on a pull request or the summary of a job.

use std::io::{self, Write};

use super::{Section, annotation, count};

pub const HEADING: &str = "### crdfix";

/// In a code span, nothing is a link, a mention or HTML. The text has no line break.
fn code(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let (fence, padding) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{padding}{text}{padding}{fence}")
}

pub fn write(out: &mut dyn Write, sections: &[Section<'_>]) -> io::Result<()> {
    let (excused, new): (Vec<_>, Vec<_>) =
        annotation::all(sections).into_iter().partition(|it| it.finding.is_excused());
    let failing = new.iter().filter(|annotation| annotation.finding.fails()).count();
    let known = if excused.is_empty() { String::new() } else { format!(", and {} in the baseline", excused.len()) };
    writeln!(out, "{HEADING}: {}, {failing} failing{known}\n", count(new.len(), "result"))?;
    for annotation in new {
        let places =
            annotation.place().into_iter().chain(annotation.subject()).map(|place| format!(", {}", code(&place)));
        let (level, rule) = (annotation.finding.level(), annotation.finding.rule);
        writeln!(out, "- **{level}** {rule}{}\\\n  {}", String::from_iter(places), code(&annotation.message))?;
    }
    Ok(())
}
