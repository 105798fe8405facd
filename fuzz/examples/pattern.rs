//! The scanner of Go patterns.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &str| crdfix_gocompat::fuzzing::scan_pattern(data));
