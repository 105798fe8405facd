//! The CEL checker and its rewrites.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| crdfix_cel::fuzzing::check_cel(data));
