//! crdfix under the real programs that run it, and the commands of the manual and of the examples.
//!
//! `CRDFIX_BLESS=1` rewrites the files in `snapshots/`.

mod action;
mod archive;
mod examples;
mod gates;
mod helm;
mod kustomize;
mod manual;
mod packaging;
mod repository;
mod sandbox;
mod templates;
mod wheel;
mod workshop;
