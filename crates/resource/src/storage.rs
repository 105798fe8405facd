//! What a resource loses and gains on its way to storage and back.

use crdfix_gocompat::json_size;
use crdfix_release::Capability;
use crdfix_release::size_limits::STORAGE_LIMIT;
use crdfix_schema::effort::Exhausted;
use crdfix_schema::numbers;
use serde_json::Value;

use crate::Request;
use crate::definition::Version;
use crate::errors::Dropped;
use crate::metadata::Source;
use crate::path::Path;
use crate::write::{Halt, version_of};

impl Request {
    /// Prunes a resource by the schema of a version, and drops its nulls.
    fn coerce(&mut self, version: Version<'_>, resource: &mut Value, source: Source) {
        let compiled = version.compiled();
        let place = Path::ROOT.field("metadata");
        let mut metadata =
            resource.get_mut("metadata").filter(|_| self.has(Capability::DecodesMetadata)).map(Value::take);
        metadata.iter_mut().for_each(|metadata| self.decode_metadata(metadata, &place, source));
        if version.definition.prunes() {
            self.prune(&compiled.schema, resource, true);
            self.drop_nulls(&compiled.schema, resource);
        }
        if compiled.has_embedded {
            self.decode_embedded(&compiled.schema, resource, &Path::ROOT, false, source);
        }
        if let Some(metadata) = metadata {
            resource["metadata"] = metadata;
        }
    }

    pub(crate) fn decode_for(
        &mut self,
        version: Version<'_>,
        resource: &mut Value,
        source: Source,
    ) -> Result<(), Exhausted> {
        self.coerce(version, resource, source);
        let compiled = version.compiled();
        if compiled.has_defaults { self.fill(&compiled.schema, resource) } else { Ok(()) }
    }

    /// Without a webhook, a conversion changes the `apiVersion` and prunes.
    fn convert(&mut self, resource: &mut Value, to: Version<'_>) {
        // A server converts even to the same version.
        if version_of(resource) != to.name || to.compiled().may_change_again {
            resource["apiVersion"] = to.api_version().into();
            self.coerce(to, resource, Source::Client);
        }
    }

    /// The storage version prunes too, and a read fills in its defaults, such as that of a status. What a webhook
    /// does is unknown, so with one the resource stays in its own version.
    fn pass_through_storage(&mut self, resource: &mut Value, own: Version<'_>) -> Result<(), Exhausted> {
        let storage = own.storage();
        if storage.name == own.name || !own.definition.has_webhook() {
            self.convert(resource, storage);
            if storage.compiled().has_defaults {
                self.fill(&storage.compiled().schema, resource)?;
            }
        }
        Ok(())
    }

    /// The old object as the server reads it, by today's schemas. What it loses on the way is no news.
    pub(crate) fn read_old(&mut self, version: Version<'_>, written: &Value) -> Result<Value, Halt> {
        let (mut old, dropped) = (written.clone(), self.dropped.extent());
        numbers::make_as_sent(&mut old);
        let own = version.definition.version(version_of(written)).unwrap_or(version);
        self.decode_for(own, &mut old, Source::Storage)?;
        if own.name != own.storage().name {
            self.pass_through_storage(&mut old, own)?;
        }
        if own.name != version.name && version.definition.has_webhook() {
            self.remarks.push(format!(
                "the old resource is of {}, and crdfix cannot convert it as the webhook would",
                own.name
            ));
        }
        self.convert(&mut old, version);
        self.dropped.return_to(dropped);
        self.errors.items.iter_mut().for_each(|error| error.message.push_str(", in the old resource"));
        self.halt_on_errors().map(|()| old)
    }

    /// Leaves the resource as its client reads it back.
    pub(crate) fn store_and_read(
        &mut self,
        version: Version<'_>,
        resource: &mut Value,
        sent: &Value,
    ) -> Result<(), Halt> {
        let mut dropped = std::mem::take(&mut self.dropped);
        let is_too_large = json_size::exceeds(resource, STORAGE_LIMIT);
        let passed = self.pass_through_storage(resource, version);
        // A default that is lost there was never the user's.
        for lost in self.dropped.items.drain(..).filter(|lost| lost.place.pointer.resolve(sent).is_ok()) {
            dropped.add(|| Dropped { nearest: None, lacking_version: Some(version.storage().name.to_owned()), ..lost });
        }
        self.convert(resource, version);
        self.dropped = dropped;
        passed?;
        self.halt_on_errors()?;
        if is_too_large { Err(self.refuse(&Path::ROOT, "etcdserver: request is too large".into())) } else { Ok(()) }
    }
}
