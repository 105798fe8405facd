//! A create or an update, from the request to what the client reads back.

use crdfix_gocompat::json_size;
use crdfix_release::Capability;
use crdfix_release::size_limits::REQUEST_LIMIT;
use crdfix_schema::effort::Exhausted;
use crdfix_schema::{ReadFields, numbers};
use serde_json::Value;

use crate::definition::Version;
use crate::errors::{Dropped, FieldError};
use crate::metadata::{self, Naming, Source};
use crate::path::Path;
use crate::ratchet::Pair;
use crate::rules::{Flawed, Site};
use crate::{Definition, Request};

/// A server's answer.
#[derive(Debug, Default)]
pub struct Written {
    /// Without the metadata that a server makes up. `None` if there are errors.
    pub stored: Option<Value>,
    pub errors: Vec<FieldError>,
    /// Rules that fail on a value which an update leaves as it is.
    pub forgiven: Vec<FieldError>,
    /// What is true of all resources of this version, such as that it is deprecated.
    pub remarks: Vec<String>,
    pub dropped: Vec<Dropped>,
    /// How many more fields were dropped than are listed.
    pub unlisted_dropped: usize,
    /// What the CEL rules have cost.
    pub cost: u64,
    /// The work that it took, as [`Effort`](crdfix_schema::effort::Effort) counts it.
    pub steps: usize,
}

impl Written {
    /// For a resource that no server gets to see.
    pub fn refused(reason: &str) -> Written {
        Written { errors: vec![FieldError::new(&Path::ROOT, reason)], ..Written::default() }
    }
}

pub(crate) fn version_of(resource: &Value) -> &str {
    resource.text("apiVersion").and_then(|text| text.split_once('/')).map_or("", |(_, version)| version)
}

fn has_huge_number(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_huge_number),
        Value::Object(fields) => fields.values().any(has_huge_number),
        _ => value.as_f64().is_some_and(|number| (number as f32).is_infinite()),
    }
}

/// No later step is taken, since there is an error or the effort is exhausted.
pub(crate) struct Halt;

impl From<Exhausted> for Halt {
    fn from(_: Exhausted) -> Halt {
        Halt
    }
}

/// What a write is sent to.
#[derive(Clone, Copy, PartialEq)]
enum Endpoint {
    Resource,
    Status,
}

impl Definition {
    /// Creates a resource of this kind, or with `old` updates that to it. Numbers count as kubectl sends them.
    pub fn write(&self, resource: &Value, old: Option<&Value>) -> Written {
        self.answer(|request, cost| request.write(self, resource, old, Endpoint::Resource, cost))
    }

    /// Gives a stored resource another status, through the subresource that its version must have. Nothing in the
    /// status is forgiven, as on releases before 1.33.
    pub fn write_status(&self, stored: &Value, status: &Value) -> Written {
        let mut sent = stored.clone();
        sent["status"] = status.clone();
        self.answer(|request, cost| request.write(self, &sent, Some(stored), Endpoint::Status, cost))
    }

    /// A stored resource as a client of this version gets it.
    pub fn read(&self, stored: &Value, version: Version<'_>) -> Written {
        self.answer(|request, _| request.read_old(version, stored))
    }

    fn answer(&self, handle: impl FnOnce(&mut Request, &mut u64) -> Result<Value, Halt>) -> Written {
        let (mut request, mut cost) = (Request::new(self.release), 0);
        let stored = handle(&mut request, &mut cost);
        let gave_up = request.effort.is_exhausted();
        let mut errors = request.errors.into_distinct();
        let problem = "crdfix gave up: the schema and the rules take more work on this resource than its limit allows";
        errors.extend(gave_up.then(|| FieldError::new(&Path::ROOT, problem)));
        Written {
            stored: stored.ok().filter(|_| !gave_up),
            errors,
            forgiven: request.forgiven.into_distinct(),
            remarks: request.remarks,
            unlisted_dropped: request.dropped.left_out(),
            dropped: request.dropped.items,
            cost,
            steps: request.effort.steps(),
        }
    }
}

impl Request {
    pub(crate) fn refuse(&mut self, path: &Path<'_>, message: String) -> Halt {
        self.errors.add(|| FieldError::new(path, message));
        Halt
    }

    pub(crate) fn halt_on_errors(&self) -> Result<(), Halt> {
        if self.errors.count() > 0 { Err(Halt) } else { Ok(()) }
    }

    fn write(
        &mut self,
        definition: &Definition,
        sent: &Value,
        old: Option<&Value>,
        endpoint: Endpoint,
        cost: &mut u64,
    ) -> Result<Value, Halt> {
        let Some(version) = definition.version(version_of(sent)).filter(|version| version.is_served()) else {
            let served =
                Vec::from_iter(definition.versions().filter(|version| version.is_served()).map(|version| version.name));
            let message = format!("the version {:?} is not served; the CRD serves {served:?}", version_of(sent));
            return Err(self.refuse(&Path::ROOT.field("apiVersion"), message));
        };
        if definition.is_unservable {
            return Err(self.refuse(&Path::ROOT, "a server fails on a default at the root of its CRD".into()));
        }
        self.remarks.extend(version.deprecation());
        if json_size::exceeds(sent, REQUEST_LIMIT) {
            return Err(self.refuse(&Path::ROOT, format!("Request entity too large: limit is {REQUEST_LIMIT}")));
        }
        if self.has(Capability::ReadsFloatsAsSingle) && has_huge_number(sent) {
            return Err(
                self.refuse(&Path::ROOT, "strconv.ParseFloat: a number is out of the range of a float32".into())
            );
        }
        let mut resource = sent.clone();
        numbers::make_as_sent(&mut resource);
        self.decode_for(version, &mut resource, Source::Client)?;
        self.halt_on_errors()?;

        let mut old = old.map(|old| self.read_old(version, old)).transpose()?;
        self.prepare(version, &mut resource, old.as_mut(), endpoint);
        *cost = self.validate(version, &resource, old.as_ref(), endpoint)?;
        self.halt_on_errors()?;

        self.store_and_read(version, &mut resource, sent)?;
        if resource["items"].is_array() {
            let message = "a server takes a resource with a list under `items` for a list, and fails; so does kubectl";
            self.errors.add(|| FieldError::new(&Path::ROOT, message).shown_at(&Path::ROOT.field("items")));
            return Err(Halt);
        }
        if self.has(Capability::SchemasHoldFloats) {
            // A whole default was a float until it was written out.
            numbers::make_as_sent(&mut resource);
        }
        metadata::without_generated(&mut resource, &sent["metadata"]);
        Ok(resource)
    }

    /// With the status subresource, a write to the resource itself leaves the status as it is.
    fn prepare(&self, version: Version<'_>, resource: &mut Value, old: Option<&mut Value>, endpoint: Endpoint) {
        let keeps_status = endpoint == Endpoint::Resource && version.subresource("status").is_some();
        if let Some(fields) = resource.as_object_mut().filter(|_| keeps_status) {
            match old.as_ref().and_then(|old| old.get("status")) {
                Some(status) => fields.insert("status".into(), status.clone()),
                None => fields.shift_remove("status"),
            };
        }
        match old {
            Some(old) => metadata::as_updated(resource, old, version.definition.is_namespaced(), self.release),
            None => metadata::as_created(resource, version.definition.is_namespaced(), self.release),
        }
    }

    /// Returns the cost of the rules.
    fn validate(
        &mut self,
        version: Version<'_>,
        resource: &Value,
        old: Option<&Value>,
        endpoint: Endpoint,
    ) -> Result<u64, Exhausted> {
        let (compiled, root) = (version.compiled(), &Path::ROOT);
        let (schema, metadata, place) = (&compiled.schema, &resource["metadata"], root.field("metadata"));
        if metadata.text("name").is_none() {
            self.errors.add(|| FieldError::required(&place.field("name"), "name or generateName is required"));
        }
        self.check_metadata(metadata, &place, if old.is_some() { Naming::PathSegment } else { Naming::Subdomain });
        old.inspect(|old| self.check_metadata_change(metadata, &old["metadata"], &place));

        let pair = old.filter(|_| self.has(Capability::Ratchets)).map(|old| Pair::new(resource, old, schema));
        match (endpoint, schema.properties.get("status").zip(resource.get("status"))) {
            (Endpoint::Resource, _) => self.check(schema, resource, root, pair.as_ref())?,
            (Endpoint::Status, Some((schema, status))) => self.check(schema, status, &root.field("status"), None)?,
            (Endpoint::Status, None) => {}
        }
        version.subresource("scale").inspect(|scale| self.check_scale(scale, resource));
        if compiled.has_embedded && endpoint == Endpoint::Resource {
            self.check_embedded(schema, resource, root, false);
        }
        // One duplicate in the old object switches this check off everywhere.
        let has_duplicates = |old| {
            let mut trial = Request::new(self.release);
            trial.check_list_types(schema, old, root).is_err() || trial.errors.count() > 0
        };
        let laxity = match endpoint {
            Endpoint::Resource => Capability::IgnoresDuplicates,
            Endpoint::Status => Capability::IgnoresDuplicatesInStatus,
        };
        if compiled.has_list_types && !self.has(laxity) && !old.is_some_and(has_duplicates) {
            self.check_list_types(schema, resource, root)?;
        }

        let Some(rules) = version.rules() else { return Ok(0) };
        if self.errors.items.iter().any(|error| error.stops_rules) {
            let message = "some validation rules were not checked because the object was invalid; correct the existing \
                errors to complete validation";
            self.errors.add(|| FieldError::new(root, message));
            return Ok(0);
        }
        self.run_rules(
            rules,
            Site { schema, value: resource, old, path: root, is_root: true },
            pair.as_ref(),
            Flawed::Fails,
        )
    }
}
