//! Every field of a CRD: its JSON type, and the apiVersion and capability that it needs.

use crdfix_gocompat::timestamps::Time;
use crdfix_release::Capability::{
    Always, Categories, Cel, CelMessageExpression, CelOptionalOldSelf, CelReason, Deprecation, ListTypes,
    ManagedFields, MapTypes, Nullable, ObservedGeneration, PerVersionFields, PrinterColumns, Pruning, SelectableFields,
    Subresources, Versions,
};
use crdfix_release::{Capability, Releases};
use json_patch::jsonptr::PointerBuf;
use serde_json::Value;

use crate::keywords::{ADDITIONAL, EMBEDDED, INT_OR_STRING, LIST_MAP_KEYS, LIST_TYPE, MAP_TYPE, PRESERVE, VALIDATIONS};
use crate::{Api, ChildPointer};

#[derive(Clone, Copy)]
pub enum Shape {
    Any,
    Text,
    /// A text in the form of RFC 3339.
    Time,
    Flag,
    Integer,
    /// An integer of 32 bits.
    SmallInteger,
    Number,
    List(&'static Shape),
    Map(&'static Shape),
    Object(&'static [Field]),
    /// Its keywords are looked at when the walker gets there.
    Schema,
    SchemaOrFlag,
}

pub struct Field {
    pub name: &'static str,
    pub shape: Shape,
    pub needs: Capability,
    pub api: Option<Api>,
    /// Where the target lacks it, it cannot just go: what it holds has another place there.
    pub has_older_form: bool,
}

impl Field {
    const fn needs(self, needs: Capability) -> Field {
        Field { needs, ..self }
    }

    const fn only(self, api: Api) -> Field {
        Field { api: Some(api), ..self }
    }

    const fn with_older_form(self) -> Field {
        Field { has_older_form: true, ..self }
    }

    pub fn exists_in(&self, api: Api) -> bool {
        self.api.is_none_or(|only| only == api)
    }

    pub fn is_kept(&self, api: Api, target: Releases) -> bool {
        self.exists_in(api) && target.all(self.needs)
    }
}

const fn field(name: &'static str, shape: Shape) -> Field {
    Field { name, shape, needs: Always, api: None, has_older_form: false }
}

const fn text(name: &'static str) -> Field {
    field(name, Shape::Text)
}

const fn flag(name: &'static str) -> Field {
    field(name, Shape::Flag)
}

const fn object(name: &'static str, fields: &'static [Field]) -> Field {
    field(name, Shape::Object(fields))
}

const TEXTS: Shape = Shape::List(&Shape::Text);
const SCHEMAS: Shape = Shape::List(&Shape::Schema);

const CEL_RULE: &[Field] = &[
    text("rule"),
    text("message"),
    text("messageExpression").needs(CelMessageExpression),
    text("reason").needs(CelReason),
    text("fieldPath").needs(CelReason),
    flag("optionalOldSelf").needs(CelOptionalOldSelf),
];

pub(crate) const EXTERNAL_DOCS: &[Field] = &[text("description"), text("url")];

/// The keywords of a schema, the commonest first.
pub const KEYWORDS: &[Field] = &[
    text("type"),
    text("description"),
    field("properties", Shape::Map(&Shape::Schema)),
    field("items", Shape::Any),
    field("required", TEXTS),
    text("format"),
    flag(PRESERVE).needs(Pruning),
    text(LIST_TYPE).needs(ListTypes),
    field("enum", Shape::List(&Shape::Any)),
    field(ADDITIONAL, Shape::SchemaOrFlag),
    field("maxLength", Shape::Integer),
    field("minLength", Shape::Integer),
    text("pattern"),
    field("minimum", Shape::Number),
    field("maximum", Shape::Number),
    field("default", Shape::Any),
    field("anyOf", SCHEMAS),
    field(VALIDATIONS, Shape::List(&Shape::Object(CEL_RULE))).needs(Cel),
    text(MAP_TYPE).needs(MapTypes),
    flag(INT_OR_STRING).needs(Pruning),
    field("maxItems", Shape::Integer),
    field("minItems", Shape::Integer),
    field(LIST_MAP_KEYS, TEXTS).needs(ListTypes),
    flag("nullable").needs(Nullable),
    field("oneOf", SCHEMAS),
    field("allOf", SCHEMAS),
    field("not", Shape::Schema),
    field("maxProperties", Shape::Integer),
    field("minProperties", Shape::Integer),
    text("title"),
    flag("exclusiveMaximum"),
    flag("exclusiveMinimum"),
    field("multipleOf", Shape::Number),
    flag("uniqueItems"),
    flag(EMBEDDED).needs(Pruning),
    field("example", Shape::Any),
    object("externalDocs", EXTERNAL_DOCS),
    text("id"),
    text("$schema"),
    text("$ref"),
    field("definitions", Shape::Map(&Shape::Any)),
    field("patternProperties", Shape::Map(&Shape::Any)),
    field("dependencies", Shape::Map(&Shape::Any)),
    field("additionalItems", Shape::Any),
];

const VALIDATION: &[Field] = &[field("openAPIV3Schema", Shape::Schema)];

const SUBRESOURCES: &[Field] = &[
    object("status", &[]),
    object("scale", &[text("specReplicasPath"), text("statusReplicasPath"), text("labelSelectorPath")]),
];

const COLUMNS: Shape = Shape::List(&Shape::Object(&[
    text("name"),
    text("type"),
    text("format"),
    text("description"),
    field("priority", Shape::SmallInteger),
    text("JSONPath").only(Api::V1beta1),
    text("jsonPath").only(Api::V1),
]));

pub(crate) const VERSION: &[Field] = &[
    text("name"),
    flag("served"),
    flag("storage"),
    flag("deprecated").needs(Deprecation),
    text("deprecationWarning").needs(Deprecation),
    object("schema", VALIDATION).needs(PerVersionFields).with_older_form(),
    object("subresources", SUBRESOURCES).needs(PerVersionFields).with_older_form(),
    field("additionalPrinterColumns", COLUMNS).needs(PerVersionFields).with_older_form(),
    field("selectableFields", Shape::List(&Shape::Object(&[text("jsonPath")]))).needs(SelectableFields),
];

const CLIENT_CONFIG: &[Field] = &[
    text("url"),
    text("caBundle"),
    object("service", &[text("namespace"), text("name"), text("path"), field("port", Shape::SmallInteger)]),
];

const CONVERSION: &[Field] = &[
    text("strategy"),
    object("webhookClientConfig", CLIENT_CONFIG).only(Api::V1beta1),
    field("conversionReviewVersions", TEXTS).only(Api::V1beta1),
    object("webhook", &[object("clientConfig", CLIENT_CONFIG), field("conversionReviewVersions", TEXTS)]).only(Api::V1),
];

const NAMES: &[Field] = &[
    text("plural"),
    text("singular"),
    text("kind"),
    text("listKind"),
    field("shortNames", TEXTS),
    field("categories", TEXTS).needs(Categories),
];

const SPEC: &[Field] = &[
    text("group"),
    object("names", NAMES),
    text("scope"),
    text("version").only(Api::V1beta1),
    field("versions", Shape::List(&Shape::Object(VERSION))).needs(Versions).with_older_form(),
    object("validation", VALIDATION).only(Api::V1beta1),
    object("subresources", SUBRESOURCES).only(Api::V1beta1).needs(Subresources),
    field("additionalPrinterColumns", COLUMNS).only(Api::V1beta1).needs(PrinterColumns),
    object("conversion", CONVERSION).needs(PerVersionFields).with_older_form(),
    flag("preserveUnknownFields").needs(Pruning),
];

const OWNER: &[Field] =
    &[text("apiVersion"), text("kind"), text("name"), text("uid"), flag("controller"), flag("blockOwnerDeletion")];

const MANAGER: &[Field] = &[
    text("manager"),
    text("operation"),
    text("apiVersion"),
    field("time", Shape::Time),
    text("fieldsType").needs(Capability::ServerSideApply),
    field("fieldsV1", Shape::Any).needs(Capability::ServerSideApply),
    text("subresource"),
];

pub const METADATA: &[Field] = &[
    text("name"),
    text("generateName"),
    text("namespace"),
    text("selfLink"),
    text("uid"),
    text("resourceVersion"),
    field("generation", Shape::Integer),
    field("creationTimestamp", Shape::Time),
    field("deletionTimestamp", Shape::Time),
    field("deletionGracePeriodSeconds", Shape::Integer),
    field("labels", Shape::Map(&Shape::Text)),
    field("annotations", Shape::Map(&Shape::Text)),
    field("ownerReferences", Shape::List(&Shape::Object(OWNER))),
    field("finalizers", TEXTS),
    field("managedFields", Shape::List(&Shape::Object(MANAGER))).needs(ManagedFields),
];

const CONDITION: &[Field] = &[
    text("type"),
    text("status"),
    field("lastTransitionTime", Shape::Time),
    text("reason"),
    text("message"),
    field("observedGeneration", Shape::Integer).needs(ObservedGeneration),
];

const STATUS: &[Field] = &[
    object("acceptedNames", NAMES),
    field("conditions", Shape::List(&Shape::Object(CONDITION))),
    field("storedVersions", TEXTS).needs(Versions),
    field("observedGeneration", Shape::Integer).needs(ObservedGeneration),
];

pub const CRD: &[Field] =
    &[text("apiVersion"), text("kind"), object("metadata", METADATA), object("spec", SPEC), object("status", STATUS)];

pub fn find<'f>(fields: &'f [Field], name: &str) -> Option<&'f Field> {
    fields.iter().find(|field| field.name == name)
}

impl Shape {
    /// Whether a server can decode the value, as far as its outermost type goes.
    pub fn admits(self, value: &Value) -> bool {
        value.is_null()
            || match self {
                Shape::Any => true,
                Shape::Text => value.is_string(),
                Shape::Flag => value.is_boolean(),
                Shape::Time => value.as_str().and_then(Time::of_rfc_3339).is_some(),
                Shape::Integer => value.is_i64(),
                Shape::SmallInteger => value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()),
                Shape::Number => value.is_number(),
                Shape::List(_) => value.is_array(),
                Shape::Map(_) | Shape::Object(_) | Shape::Schema => value.is_object(),
                Shape::SchemaOrFlag => value.is_object() || value.is_boolean(),
            }
    }

    /// Whether the value fits at every depth above the next schema, with no unknown field and no null element.
    pub fn fits(self, value: &Value) -> bool {
        let element_fits =
            |shape: &Shape, element: &Value| (!element.is_null() || matches!(shape, Shape::Any)) && shape.fits(element);
        match (self, value) {
            (Shape::List(shape), Value::Array(items)) => items.iter().all(|item| element_fits(shape, item)),
            (Shape::Map(shape), Value::Object(map)) => map.values().all(|member| element_fits(shape, member)),
            (Shape::Object(fields), Value::Object(map)) => {
                map.iter().all(|(key, member)| find(fields, key).is_some_and(|field| field.shape.fits(member)))
            }
            _ => self.admits(value),
        }
    }

    /// Calls `visit` for a value and, where it returns true, for all that lies in it above the next schema.
    pub fn walk(self, value: &Value, at: &PointerBuf, visit: &mut impl FnMut(Shape, &Value, &PointerBuf) -> bool) {
        if !visit(self, value, at) {
            return;
        }
        match (self, value) {
            (Shape::List(shape), Value::Array(items)) => {
                items.iter().enumerate().for_each(|(index, item)| shape.walk(item, &at.at(index), visit));
            }
            (Shape::Map(shape), Value::Object(map)) => {
                map.iter().for_each(|(key, member)| shape.walk(member, &at.at(key), visit));
            }
            (Shape::Object(fields), Value::Object(map)) => {
                for (key, member) in map.iter().filter(|(_, member)| !member.is_null()) {
                    if let Some(field) = find(fields, key) {
                        field.shape.walk(member, &at.at(key), visit);
                    }
                }
            }
            _ => {}
        }
    }
}
