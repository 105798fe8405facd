//! The readers with the splicer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| crdfix_yaml::fuzzing::splice(data));
