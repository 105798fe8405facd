//! What was released keeps working. The files beside this one were written for, or by, commit 775f929. Add to them for
//! a later release, but change nothing.

mod command;
mod library;
