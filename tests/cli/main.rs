//! Runs the real command, and checks what a user sees.

mod carriers;
mod cases;
mod compare;
mod configuration;
mod copies;
mod docs;
#[cfg(target_os = "linux")]
mod failures;
mod gate;
#[cfg(unix)]
mod hosts;
mod installed;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod messages;
mod properties;
mod recorded;
#[cfg(unix)]
mod report_formats;
#[cfg(target_os = "linux")]
mod reports;
#[cfg(unix)]
mod repository;
mod rules;
mod shapes;
mod shortcuts;
mod support;
mod templates;
#[cfg(unix)]
mod terminal;
mod typed_lists;
mod validate;
mod variety;
mod versions;
mod whole_crds;
mod yaml_syntax;
