//! The scanner of Go patterns.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| crdfix::fuzzing::scan_pattern(data));
