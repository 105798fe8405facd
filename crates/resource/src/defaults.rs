//! Judges a default, as a server does when it takes the CRD. The schemas here are as the CRD has them.

use crdfix_cel::Rules;
use crdfix_release::{Capability, Release, Releases};
use crdfix_schema::effort::Exhausted;
use crdfix_schema::model::{DeclaredType, Schema, Subject};
use crdfix_schema::numbers;
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::Request;
use crate::errors::FieldError;
use crate::metadata::Source;
use crate::path::Path;
use crate::rules::{Flawed, Site};

/// Releases that agree in all of these judge a default alike.
const DIFFERENCES: [Capability; 15] = [
    Capability::ArrayTypeNeedsItems,
    Capability::Cel,
    Capability::CelChargesForAffixes,
    Capability::CelChecksCounts,
    Capability::CelOptionalOldSelf,
    Capability::CelTypedOptionals,
    Capability::CelTypedSums,
    Capability::ChecksNumberRanges,
    Capability::CrashesOnZeroFactors,
    Capability::MacsWithoutSeparators,
    Capability::NameFormatsInDefaults,
    Capability::NullInEnums,
    Capability::RoundsToNearIntegers,
    Capability::SchemasHoldFloats,
    Capability::StrictRequiredInDefaults,
];

/// Where the schema of a default stands.
pub enum Holder {
    Root,
    Field,
    /// In the `apiVersion`, `kind` or `metadata` of an embedded resource. This is that resource, with just the default.
    PartOf(Value),
}

pub enum Objection {
    Refused(FieldError),
    /// Checking it takes more work than the limit allows.
    PastLimit,
}

impl From<Exhausted> for Objection {
    fn from(_: Exhausted) -> Objection {
        Objection::PastLimit
    }
}

fn distinct_releases(target: Releases) -> impl Iterator<Item = Release> {
    let mut last = None;
    target.iter().filter(move |release| {
        let traits = Some(DIFFERENCES.map(|capability| release.has(capability)));
        std::mem::replace(&mut last, traits) != traits
    })
}

fn as_held(written: &Value, release: Release) -> Value {
    let mut value = written.clone();
    if release.has(Capability::SchemasHoldFloats) {
        numbers::make_floats(&mut value)
    } else {
        numbers::make_as_sent(&mut value)
    }
    value
}

fn newest(schema: &Value) -> (Request, Schema) {
    (Request::new(Release::NEWEST), Schema::compile(schema, Release::NEWEST, Subject::Defaults))
}

/// Removes the fields that a server would prune.
pub fn prune(schema: &Value, value: &mut Value, is_resource: bool) {
    if value.is_object() || value.is_array() {
        let (mut request, schema) = newest(schema);
        request.prune(&schema, value, is_resource);
    }
}

/// Writes the metadata of each resource in a value as a server does.
pub fn respell_metadata(schema: &Value, value: &mut Value, is_resource: bool) {
    let (mut request, schema) = newest(schema);
    request.decode_embedded(&schema, value, &Path::ROOT, is_resource, Source::Client);
}

/// Fills in the defaults of missing fields, at every depth, as far as the limit on work allows.
pub fn fill(schema: &Value, value: &mut Value) {
    let (request, schema) = newest(schema);
    let _ = request.fill(&schema, value);
}

/// Whether each release takes a value as far as the keywords of OpenAPI go.
pub fn passes_keywords(schema: &Value, value: &Value, target: Releases) -> bool {
    distinct_releases(target).all(|release| {
        let (mut request, schema) = (Request::new(release), Schema::compile(schema, release, Subject::Defaults));
        request.check(&schema, &as_held(value, release), &Path::ROOT, None).is_ok() && request.errors.count() == 0
    })
}

/// Fails with the first objection of any release. Returns the fields of embedded metadata that a server drops.
///
/// All places start at the schema, so with `default`.
pub fn judge(schema: &Value, default: &Value, holder: &Holder, target: Releases) -> Result<Vec<PointerBuf>, Objection> {
    let mut dropped = Vec::new();
    for release in distinct_releases(target) {
        let mut request = Request { is_default: true, ..Request::new(release) };
        request.judge_default(schema, default, holder)?;
        dropped = request.dropped.items.into_iter().map(|field| field.place.pointer).collect();
    }
    Ok(dropped)
}

impl Request {
    fn object_to_errors(&mut self) -> Result<(), Objection> {
        self.errors.items.drain(..).next().map_or(Ok(()), |first| Err(Objection::Refused(first)))
    }

    fn judge_resources(
        &mut self,
        schema: &Schema,
        value: &mut Value,
        path: &Path<'_>,
        is_resource: bool,
    ) -> Result<(), Objection> {
        self.decode_embedded(schema, value, path, is_resource, Source::Client);
        self.object_to_errors()?;
        self.check_embedded(schema, value, path, is_resource);
        self.object_to_errors()
    }

    fn judge_default(&mut self, written: &Value, default: &Value, holder: &Holder) -> Result<(), Objection> {
        let (schema, path) = (&Schema::compile(written, self.release, Subject::Defaults), &Path::ROOT.field("default"));
        let (mut value, is_root) = (default.clone(), matches!(holder, Holder::Root));
        numbers::make_as_sent(&mut value);
        if let Holder::PartOf(part) = holder {
            let mut resource = json!({"apiVersion": "validation/v1", "kind": "Validation"});
            crdfix_schema::entries(part).for_each(|(key, field)| resource[key] = field.clone());
            numbers::make_as_sent(&mut resource);
            Request::new(self.release).judge_resources(&Schema::default(), &mut resource, &Path::ROOT, true)?;
        } else {
            self.judge_resources(schema, &mut value, path, is_root)?;
        }
        let value = &as_held(&value, self.release);
        self.check(schema, value, path, None)?;
        self.object_to_errors()?;

        let Some(rules) = Rules::compile(written, is_root, self.release) else { return Ok(()) };
        // Nothing else blames a rule on the items of an untyped schema, which fails only here.
        let is_untyped = schema.declared_type == DeclaredType::None && rules.own.is_empty();
        let flawed = if is_untyped { Flawed::Fails } else { Flawed::IsSkipped };
        // It replaces itself, and then nothing, for the rules with `optionalOldSelf`.
        for old in [Some(value)].into_iter().chain(self.has(Capability::CelOptionalOldSelf).then_some(None)) {
            self.run_rules(&rules, Site { schema, value, old, path, is_root }, None, flawed)?;
            self.object_to_errors()?;
        }
        Ok(())
    }
}
