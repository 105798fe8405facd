//! Seeded generators of test input.

pub mod cel;
pub mod crds;
pub mod documents;
pub mod json_schemas;
pub mod resources;
mod scalars;
pub mod schemas;
mod view;
pub mod yaml_texts;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

pub(crate) fn pick<T: Clone>(rng: &mut StdRng, choices: &[T]) -> T {
    choices.choose(rng).expect("something to choose from").clone()
}
