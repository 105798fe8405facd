//! What the environment decides. `tests/real/run` describes the variables.

use std::env;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::release::Release;

pub fn binary() -> PathBuf {
    existing_path("CRDFIX_BIN", "the crdfix command; tests/real/run builds it")
}

pub fn corpus_folder() -> PathBuf {
    existing_path("CRDFIX_CORPUS", "a folder of real CRDs, with a subfolder for each project")
}

/// The corpus, and the further folder of its layout that `CRDFIX_MORE_CRDS` may name.
pub fn crd_folders() -> Vec<PathBuf> {
    let more = variable("CRDFIX_MORE_CRDS").map(|_| existing_path("CRDFIX_MORE_CRDS", "a folder like CRDFIX_CORPUS"));
    [corpus_folder()].into_iter().chain(more).collect()
}

/// Has a subfolder for each upgrade, with `old.yaml` and `new.yaml`.
pub fn upgrades_folder() -> PathBuf {
    existing_path("CRDFIX_UPGRADES", "a folder of real upgrades, with a subfolder for each")
}

pub fn charts_folder() -> PathBuf {
    existing_path("CRDFIX_CHARTS", "a folder of Helm charts whose CRDs are templates")
}

pub fn lab_folder() -> PathBuf {
    let default = || env::home_dir().expect("set HOME or CRDFIX_LAB").join(".cache/crdfix-lab");
    variable("CRDFIX_LAB").map_or_else(default, PathBuf::from)
}

/// A path given from the top of the project.
pub fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this package lies in tests/real").join(path)
}

pub fn is_full() -> bool {
    variable("CRDFIX_FULL").is_some_and(|value| value != "0")
}

/// Chooses between the amount of work of a default run and that of `CRDFIX_FULL=1`.
pub fn by_length<T>(default: T, full: T) -> T {
    if is_full() { full } else { default }
}

/// `count` of the items in a default run, all in a full one.
pub fn sample_of<T: Clone>(items: &[T], count: usize, purpose: &str) -> Vec<T> {
    by_length(items.sample(&mut rng(purpose), count).cloned().collect(), items.to_vec())
}

pub fn releases() -> Option<Vec<Release>> {
    let release = |name: &str| name.trim().strip_prefix("1.")?.parse().ok().map(Release);
    let named = variable("CRDFIX_RELEASES")?.split(',').map(release).collect::<Option<_>>();
    Some(named.expect("CRDFIX_RELEASES must be a list such as 1.15,1.34"))
}

/// How many CRDs each judge of the differential test gets, if not the usual number.
pub fn count() -> Option<usize> {
    variable("CRDFIX_COUNT").map(|count| count.parse().expect("CRDFIX_COUNT must be a whole number"))
}

pub fn seed() -> u64 {
    variable("CRDFIX_SEED").map_or(1, |seed| seed.parse().expect("CRDFIX_SEED must be a whole number"))
}

/// A stream of its own for each purpose, so that neither the order of tests nor threads change what is drawn.
pub fn rng(purpose: &str) -> StdRng {
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    StdRng::seed_from_u64(purpose.bytes().fold(seed(), |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME)))
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn existing_path(name: &str, meaning: &str) -> PathBuf {
    let path = variable(name).unwrap_or_else(|| panic!("set {name} to {meaning}"));
    Path::new(&path).canonicalize().unwrap_or_else(|error| panic!("{name}={path}: {error}"))
}
