//! crdfix under the real programs that run it, and the commands of `docs/hosts.md` and of the examples.
//!
//! `CRDFIX_BLESS=1` rewrites the files in `snapshots/`.

mod examples;
mod gates;
mod helm;
mod kustomize;
mod manual;
mod packaging;
mod repository;
mod sandbox;
mod templates;
