//! The Kubernetes releases that the tests can start: a whole server from conda-forge, or the oracle.

use std::fmt;

/// Kubernetes 1.N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Release(pub u32);

const MINOR_AND_PATCH: [(u32, u32); 17] = [
    (9, 8),
    (15, 4),
    (16, 4),
    (17, 5),
    (18, 8),
    (20, 3),
    (21, 2),
    (22, 4),
    (23, 6),
    (24, 3),
    (25, 3),
    (29, 4),
    (30, 3),
    (31, 4),
    (32, 3),
    (33, 4),
    (34, 3),
];

/// For each release of the oracle, the one whose modules it is built with. It emulates a release older than those.
const ORACLE_AND_MODULES: [(u32, u32); 3] = [(35, 36), (36, 36), (37, 37)];

impl Release {
    /// The newest with a whole kube-apiserver. The oracle serves only CRDs and their resources.
    pub const NEWEST: Self = Self(34);
    pub const LAST_WITH_V1BETA1: Self = Self(21);

    pub fn all() -> Vec<Self> {
        MINOR_AND_PATCH.iter().chain(&ORACLE_AND_MODULES).map(|&(minor, _)| Self(minor)).collect()
    }

    pub fn list(minors: &[u32]) -> Vec<Self> {
        minors.iter().copied().map(Self).collect()
    }

    /// These releases in a default run and all in a full one, unless the environment names others.
    pub fn by_default(minors: &[u32]) -> Vec<Self> {
        crate::settings::releases().unwrap_or_else(|| crate::settings::by_length(Self::list(minors), Self::all()))
    }

    /// As `by_default`, for tests with empty strings in defaults or resources. conda-forge builds 1.20 with Go 1.16,
    /// which makes it take them for null (kubernetes/kubernetes#99804); the official builds use Go 1.15.
    pub fn taking_empty_strings(minors: &[u32]) -> Vec<Self> {
        Self::by_default(minors).into_iter().filter(|release| release.0 != 20).collect()
    }

    /// The conda-forge package that holds `kube-apiserver`.
    pub fn server_package(self) -> String {
        let found = MINOR_AND_PATCH.iter().find(|(minor, _)| *minor == self.0);
        let (_, patch) = found.unwrap_or_else(|| panic!("there is no server for {self}"));
        format!("{}={self}.{patch}", if self.0 < 17 { "kubernetes" } else { "kubernetes-server" })
    }

    /// The release whose modules the oracle needs for this one, if it is the oracle's.
    pub fn oracle_modules(self) -> Option<Self> {
        ORACLE_AND_MODULES.iter().find(|(minor, _)| *minor == self.0).map(|&(_, modules)| Self(modules))
    }

    pub fn target(self) -> crdfix::Target {
        self.to_string().parse().expect("crdfix knows the release")
    }

    pub fn field_as_named(self, field: &str) -> String {
        crate::record::field_as_named(field, self.0)
    }

    pub fn has_dry_run(self) -> bool {
        self.0 >= 13
    }

    /// Whether kubectl looks for unknown fields itself, in the server's `/openapi/v2`. Later servers do it for kubectl.
    pub fn has_client_side_validation(self) -> bool {
        (10..25).contains(&self.0)
    }

    pub fn newest_api(self) -> &'static str {
        if self.0 < 16 { crate::crd::V1BETA1 } else { crate::crd::V1 }
    }

    pub fn has_cel(self) -> bool {
        self.0 >= 25
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "1.{}", self.0)
    }
}
