//! The schemas that schemars writes, with valid values.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::num::NonZeroU8;
use std::time::Duration;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// With a description, each variant becomes a branch.
    Debug,
    Info,
}

#[derive(Serialize, JsonSchema)]
enum External {
    None,
    Size(u16),
    Host { name: String, secure: bool },
    Range(u8, u8),
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind")]
enum Internal {
    Memory,
    Disk { size: u32 },
    Bucket { size: String, region: Option<String> },
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", content = "value")]
enum Adjacent {
    Off,
    Count(i32),
    Names(Vec<String>),
    Maybe(Option<bool>),
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Untagged {
    Flag(bool),
    Many(Vec<u8>),
    Whole(Closed),
}

#[derive(Serialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
#[serde(deny_unknown_fields)]
struct Closed {
    #[schemars(length(min = 1, max = 8), regex(pattern = "^[a-z]+$"))]
    host: String,
    #[schemars(range(min = 1))]
    port: Option<u16>,
}

#[derive(Serialize, JsonSchema)]
struct Flattened {
    level: Option<Level>,
    #[serde(flatten)]
    storage: Internal,
}

#[derive(Serialize, JsonSchema)]
struct WithRest {
    name: String,
    #[serde(flatten)]
    rest: BTreeMap<String, Value>,
}

#[derive(Serialize, JsonSchema)]
struct Tree {
    label: String,
    children: Vec<Tree>,
}

fn case<T: Serialize + JsonSchema>(valid: impl IntoIterator<Item = T>) -> Vec<Value> {
    let valid = json!(Vec::from_iter(valid));
    let of = |settings: SchemaSettings| json!({"name": T::schema_name(), "schema": settings.into_generator().into_root_schema_for::<T>(), "valid": valid});
    [SchemaSettings::draft07(), SchemaSettings::draft2020_12()].map(of).into()
}

pub fn cases() -> Vec<Value> {
    let (web, nested) = (|| "web".to_owned(), || json!({"log": {"sinks": [{"path": "/tmp"}]}, "none": null}));
    let closed = |port| Closed { host: web(), port };
    let storage =
        || [Internal::Memory, Internal::Disk { size: 5 }, Internal::Bucket { size: "5Gi".into(), region: None }];
    [
        case([Some(Level::Debug), Some(Level::Info), None]),
        case([External::None, External::Size(5), External::Host { name: web(), secure: true }, External::Range(1, 2)]),
        case(storage()),
        case([Adjacent::Off, Adjacent::Count(-1), Adjacent::Names(vec![web()]), Adjacent::Maybe(None)]),
        case([Untagged::Flag(true), Untagged::Many(vec![1, 2]), Untagged::Whole(closed(Some(80)))]),
        case([Some(closed(None)), None]),
        case(storage().map(|storage| Flattened { level: Some(Level::Info), storage })),
        case([WithRest { name: web(), rest: [("more".into(), nested())].into() }]),
        case([Tree { label: web(), children: vec![Tree { label: web(), children: Vec::new() }] }]),
        case([Ok::<u8, String>(1), Err(web())]),
        case([vec![Some(1.5), None]]),
        case([BTreeSet::from([closed(Some(80)), closed(Some(81))])]),
        case([BTreeMap::from([(web(), nested())])]),
        case([BTreeMap::from([(80_u16, web())])]),
        case([BTreeMap::from([(Level::Debug, true)])]),
        case([(web(), 80_u16)]),
        case([[1_u8, 2, 3]]),
        case([Duration::from_millis(1500)]),
        case([IpAddr::from([192, 0, 2, 1])]),
        case(NonZeroU8::new(3)),
        case(['x']),
        case([1..5, 0..0]),
        case([nested(), Value::Null]),
    ]
    .concat()
}
