//! `crdfix rules` and `crdfix explain`. The latter and `docs/rules.md` are this one text.

use anyhow::{Result, anyhow};
use clap::Parser;
use crdfix_repair::rule::Rule;
use crdfix_repair::rules;
use crdfix_schema::entries;
use crdfix_yaml::{self as yaml, ROOT, Syntax};
use serde_json::{Value, json};

use crate::cli::arguments::Arguments;

const WIDTH: usize = 100;
const FIELD: &str = "/spec/versions/0/schema/openAPIV3Schema/properties/spec";

pub fn list() -> String {
    let width = rules::ALL.iter().map(|rule| rule.name.len()).max().unwrap_or(0);
    rules::ALL.iter().map(|rule| format!("{:width$}  {}\n", rule.name, rule.summary)).collect()
}

/// Breaks lines at spaces only, so that flags and names stay whole.
fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}

/// Removes from a value what it shares with the one that it was merged over.
fn subtract(value: &mut Value, base: &Value) {
    value.as_object_mut().into_iter().for_each(|map| {
        map.retain(|key, member| {
            let is_shared = base.get(key).is_some_and(|shared| {
                subtract(member, shared);
                member == shared || (shared.is_object() && entries(member).next().is_none())
            });
            !is_shared
        });
    });
}

/// Runs a rule's example. Returns its text after the repair, and whether the rule took part.
pub fn run_example(rule: &Rule) -> Result<(String, bool)> {
    let mut options =
        Arguments::try_parse_from(["crdfix"].into_iter().chain(rule.example.flags.split(' ')))?.settings.options()?;
    let base = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "kites.example.com"},
        "spec": {"group": "example.com", "names": {"kind": "Kite", "plural": "kites"}, "scope": "Namespaced"},
    });
    let read = |text: &str| {
        yaml::read(text, Syntax::Yaml).map(|tree| tree.value(ROOT)).map_err(|error| anyhow!(error.message))
    };
    let mut crd = base.clone();
    if !rule.example.installed.is_empty() {
        let installed = options.installed.insert(Vec::new()).push_mut(base.clone());
        json_patch::merge(installed, &read(rule.example.installed)?);
    }
    let options = &options;
    if !rule.example.is_field {
        json_patch::merge(&mut crd, &read(rule.example.yaml)?);
        let findings = crate::repair_value(&mut crd, options)?;
        subtract(&mut crd, &base);
        let after =
            if entries(&crd).next().is_some() { yaml::to_yaml(&crd) } else { "# nothing of this is left\n".into() };
        return Ok((after, findings.iter().any(|finding| finding.rule == rule.name)));
    }
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": null}}});
    crd["spec"]["versions"] = json!([{"name": "v1", "served": true, "storage": true, "schema": schema}]);
    let head = yaml::to_yaml(&crd).replace("spec: null", "spec:");
    let indent = " ".repeat(2 * (FIELD.matches('/').count() - 1));
    let body: String = rule.example.yaml.lines().map(|line| format!("{indent}{line}\n")).collect();
    let repaired = crate::repair_text(&(head + &body), options)?;
    let after = repaired
        .text
        .lines()
        .filter_map(|line| line.strip_prefix(&indent))
        .map(|line| line.to_owned() + "\n")
        .collect();
    Ok((after, repaired.findings.iter().any(|finding| finding.rule == rule.name)))
}

/// Markdown that also reads well in a terminal.
pub fn explain(rule: &Rule) -> Result<String> {
    let indented = |text: &str| text.lines().map(|line| format!("    {line}\n")).collect::<String>();
    let details: Vec<_> = rule.details.split("\n\n").map(wrapped).collect();
    let (installed, flag) = match rule.example.installed {
        "" => Default::default(),
        yaml => (format!("In installed.yaml:\n\n{}\n", indented(yaml)), " --installed installed.yaml"),
    };
    Ok(format!(
        "## {}\n\n{}.\n\n{}\n\nThe error that you may have seen:\n\n{}\n{}\n\n{installed}Before:\n\n{}\nAfter `crdfix {}{flag}`:\n\n{}",
        rule.name,
        rule.summary,
        wrapped(&format!("Releases: {}.", rule.releases)),
        indented(&rule.errors.join("\n")),
        details.join("\n\n"),
        indented(rule.example.yaml),
        rule.example.flags,
        indented(&run_example(rule)?.0),
    ))
}
