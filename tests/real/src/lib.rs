//! What the tests need to try the `crdfix` command on real Kubernetes API servers. Start them with `tests/real/run`.
//!
//! No judge shares code with crdfix: kubectl reads the YAML, and servers or Kubernetes' own code give the verdicts.

pub mod corpus;
pub mod crd;
pub mod crdfix;
pub mod differential;
pub mod failures;
pub mod generate;
pub mod json;
pub mod json_schema;
pub mod kubectl;
pub mod meaning;
pub mod oracle;
pub mod parallel;
pub mod promises;
pub mod record;
pub mod release;
pub mod sample;
pub mod server;
pub mod settings;
pub mod tables;
pub mod tools;
pub mod upgrades;
