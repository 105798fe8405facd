//! The whole function.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| crdfix::fuzzing::repair(data));
