//! What the Go code of a server makes of strings and values, where Rust's libraries would answer otherwise.

mod addresses;
pub mod certificates;
pub mod durations;
mod emails;
pub mod formats;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
pub mod json_size;
pub mod name_faults;
pub mod names;
pub mod numbers;
pub mod pattern;
pub mod quantity;
pub mod spelling;
pub mod timestamps;
pub mod unicode;
pub mod urls;
