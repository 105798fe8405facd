//! Every option, declared once. The library's [`Options`], the flags, the configuration keys, their help and their
//! JSON Schema are all made from this table.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{Bounds, Effect, Format, MaxSize, Target};

/// Hands the table of options to the macro `$declare`. A row has:
///
/// - the help, which is also the documentation of the field and the description of the key;
/// - the field, and in the group `library` its type and default in [`Options`];
/// - `written`: the type in which the command holds what the user wrote;
/// - `flag`: the arguments of clap's `#[arg]`;
/// - `key`: the name in the configuration, and an example of its value.
#[doc(hidden)]
#[macro_export]
macro_rules! with_every_option {
    ($declare:ident) => {
        $declare! {
            library {
                /// The releases to work on: 1.21, v1.29.4-eks-abc, openshift-4.14, latest, 1.21..1.34, or several
                /// [default: the newest that serves each CRD's apiVersion]
                target: Option<Target> = None,
                    written Vec<Target>, flag(long, short, value_name = "T"), key "target" = "1.21..1.34";

                /// The effects that a repair may have [default: looser,stricter]
                allow: Vec<Effect> = vec![Effect::Looser, Effect::Stricter],
                    written Vec<Effect>, flag(long, value_name = "LIST", value_delimiter = ',', ignore_case = true),
                    key "allow" = ["looser", "stricter", "lossy"];

                /// How to write whole-number bounds for old clients [default: float; keep for a target from 1.20 on]
                bounds: Option<Bounds> = None,
                    written Option<Bounds>, flag(long, value_name = "MODE", ignore_case = true),
                    key "bounds" = "half-step";

                /// Give this list-map key a default, as in protocol=TCP, instead of requiring it
                key_defaults: BTreeMap<String, String> = BTreeMap::new(),
                    written Vec<KeyDefault>, flag(long = "key-default", value_name = "NAME=VALUE", value_delimiter = ','),
                    key "keyDefaults" = {"protocol": "TCP"};

                /// Going to v1, prune unknown fields instead of keeping them
                prune: bool = false,
                    written bool, flag(long), key "prune" = true;

                /// An OpenAPI document whose definitions $ref may name
                openapi: Option<Value> = None,
                    written Option<PathBuf>, flag(long, value_name = "FILE", value_hint = ValueHint::FilePath),
                    key "openapi" = "openapi.json";

                /// How often a $ref cycle is unrolled [default: 2]
                ref_depth: usize = 2,
                    written Option<usize>, flag(long, value_name = "N"), key "refDepth" = 1;

                /// Shorten descriptions until each CRD fits; `apply` means the limit of client-side apply
                max_size: Option<MaxSize> = None,
                    written Option<MaxSize>, flag(long, value_name = "BYTES"), key "maxSize" = "apply";

                /// The cluster's CRDs, as from `kubectl get crd -o yaml`: the output must apply over them
                installed: Option<Vec<Value>> = None,
                    written Vec<PathBuf>, flag(long, value_name = "PATH", value_hint = ValueHint::AnyPath),
                    key "installed" = ["cluster/crds.yaml"];

                /// The cluster's custom resources: the output must harm none of them
                resources: Vec<Value> = Vec::new(),
                    written Vec<PathBuf>, flag(long, value_name = "PATH", value_hint = ValueHint::AnyPath),
                    key "resources" = ["cluster/resources.yaml"];

                /// Also repair the hazards that these rules warn of; `all` for every one
                fix: Vec<String> = Vec::new(),
                    written Vec<HazardName>, flag(long, value_name = "RULES", value_delimiter = ','),
                    key "fix" = ["all"];

                /// Run only these rules
                only: Vec<String> = Vec::new(),
                    written Vec<RuleName>, flag(long, value_name = "RULES", value_delimiter = ','),
                    key "only" = ["list-map-keys"];

                /// Do not run these rules
                skip: Vec<String> = Vec::new(),
                    written Vec<RuleName>, flag(long, value_name = "RULES", value_delimiter = ','),
                    key "skip" = ["integer-bounds"];

                /// Change the format
                output: Option<Format> = None,
                    written Option<Format>,
                    flag(long, short, value_name = "FORMAT", ignore_case = true, help_heading = "Output"),
                    key "output" = "json";
            }
            command {
                /// Change nothing, and exit 1 if anything would change
                check, written bool, flag(long, help_heading = "Output"), key "check" = true;

                /// Also validate the input's custom resources against its CRDs, after their repair
                validate, written bool, flag(long), key "validate" = true;

                /// Exit 1 if anything went unchecked, or nothing was found to check
                strict, written bool, flag(long), key "strict" = true;

                /// An earlier JSON report, whose findings no longer fail a check or a validation
                baseline, written Option<PathBuf>, flag(long, value_name = "FILE", value_hint = ValueHint::FilePath),
                    key "baseline" = "baseline.json";

                /// Show errors only
                quiet, written bool, flag(long, short, help_heading = "Output"), key "quiet" = true;
            }
        }
    };
}

macro_rules! declare_options {
    (
        library {$(
            $(#[$help:meta])+ $field:ident: $type:ty = $default:expr,
            written $written:ty, flag $flag:tt, key $key:literal = $example:tt;
        )+}
        command $only_for_the_command:tt
    ) => {
        /// How to repair. Start from [`Options::default`] and set fields.
        ///
        /// [`Effect::Same`] is always allowed, an empty `only` means every rule, and without `output` the format is
        /// that of the input.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        #[allow(rustdoc::broken_intra_doc_links, reason = "help texts have their defaults in brackets")]
        pub struct Options {
            $($(#[$help])+ pub $field: $type,)+
        }

        impl Default for Options {
            fn default() -> Options {
                Options { $($field: $default,)+ }
            }
        }
    };
}

with_every_option!(declare_options);

impl Options {
    #[doc(hidden)]
    pub fn fixes(&self, rule: &str) -> bool {
        self.fix.iter().any(|name| name.eq_ignore_ascii_case(rule) || name.eq_ignore_ascii_case("all"))
    }

    #[doc(hidden)]
    pub fn allows(&self, effect: Effect) -> bool {
        effect == Effect::Same || self.allow.contains(&effect)
    }
}
