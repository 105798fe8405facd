//! The files of `tests/real/quirks`, each a resource on which servers show a quirk.

use std::sync::OnceLock;

use serde_json::{Value, json};

use crate::json::{self, text};
use crate::release::Release;
use crate::sample::{self, Sample};
use crate::server::Submission;
use crate::{crd, settings};

/// `QUIRK.yaml` or `QUIRK.FORM.yaml`, with these keys:
///
/// - `schema` and `spec`: the schema of `spec`, and its value. With `status` in place of `spec`, they are those of
///   the status subresource.
/// - `symptom`: a text that is in the recorded answer of a release just if it has the quirk.
/// - `contrast`: for a quirk of all releases, a schema without it that should give the same answer.
pub struct QuirkCase {
    pub file: Sample,
    content: Value,
    number: usize,
}

/// Which of a case's schemas is meant.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Schema,
    Contrast,
}

impl QuirkCase {
    pub fn all() -> &'static [Self] {
        static CASES: OnceLock<Vec<QuirkCase>> = OnceLock::new();
        let read = |(number, file): (usize, Sample)| {
            let content = yaml_serde::from_str(&file.text).unwrap_or_else(|error| panic!("{}: {error}", file.label));
            Self { file, content, number }
        };
        let files = || sample::manifests_in(&settings::project_path("tests/real/quirks"));
        CASES.get_or_init(|| files().into_iter().enumerate().map(read).collect())
    }

    pub fn quirk(&self) -> &str {
        self.file.label.split('.').next().unwrap_or_default()
    }

    pub fn symptom(&self) -> &str {
        text(&self.content["symptom"])
    }

    pub fn forms(&self) -> &'static [Form] {
        if self.content["contrast"].is_object() { &[Form::Schema, Form::Contrast] } else { &[Form::Schema] }
    }

    /// A CRD that prunes, where the release can.
    pub fn crd(&self, form: Form, release: Release) -> Value {
        let schema = self.content[if form == Form::Schema { "schema" } else { "contrast" }].clone();
        let root = json!({"type": "object", "properties": {self.part(): schema}});
        let mut crd = crd::with_root(release.newest_api(), 2 * self.number + form as usize, root);
        crd["spec"]["preserveUnknownFields"] = json!(false);
        if self.part() == "status" {
            crd::add_status_subresource(&mut crd);
        }
        crd
    }

    pub fn submission(&self, form: Form) -> Submission {
        let mut resource = crd::resource(&self.crd(form, Release::NEWEST), Value::Null);
        json::remove(&mut resource, "spec");
        resource[self.part()] = self.content[self.part()].clone();
        Submission::new(resource)
    }

    fn part(&self) -> &str {
        if self.content.get("status").is_some() { "status" } else { "spec" }
    }
}
