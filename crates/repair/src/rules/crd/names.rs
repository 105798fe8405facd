use crdfix_gocompat::names::{is_kind, is_name, is_subdomain};
use crdfix_interface::Effect::{Same, Stricter};
use crdfix_release::Capability::{ClientValidates, CrashesOnShortKinds};
use crdfix_schema::{Api, ChildPointer, Crd, ReadFields, ptr};
use serde_json::json;

use crate::rule::patch::set;
use crate::rule::{Check, Context, Example, Faults, Fix, Phase, Rule, quoted};

pub const RULE: Rule = Rule {
    name: "names",
    summary: "Checks the group, the names and the scope",
    releases: "all",
    errors: &[
        "must be spec.names.plural+\".\"+spec.group",
        "a DNS-1035 label must consist of lower case alphanumeric characters",
        "kind and listKind may not be the same",
        "should be a domain with at least one dot",
        "spec.scope: Required value",
    ],
    details: "`metadata.name` is recomputed from the plural and the group, with a warning, as that renames the CRD. \
        Short names and categories are lower-cased or removed. A missing scope becomes `Namespaced`; in v1 that is a \
        guess, and counts as stricter. A bad group, plural or kind is the API itself, so only the author can change it. \
        A kind of one letter is bad on 1.15 to 1.18, where it crashes the server.\n\n\
        Two CRDs of one group, in the input or in `--installed`, cannot share a kind, a plural or a short name. A server \
        creates the second, and never establishes it.",
    example: Example::crd("--target 1.34 --only names", "spec:\n  names:\n    shortNames: [KT]\n  scope: cluster\n"),
    checks: &[Check::Crd(Phase::Settings, check_names), Check::Crd(Phase::Settings, check_scope)],
};

const NAME_HELP: &str = "use at most 63 letters, digits and `-`, starting with a letter";

fn check_names(crd: Crd, context: &Context, faults: &mut Faults) {
    let (names, at) = (&crd.spec["names"], ptr!["spec", "names"]);
    let (group, plural, kind) = (
        crd.spec.text("group").unwrap_or_default(),
        names.text("plural").unwrap_or_default(),
        names.text("kind").unwrap_or_default(),
    );
    if !is_subdomain(group) || !group.contains('.') {
        faults
            .rejects(ptr!["spec", "group"], format!("{} is no valid group", quoted(group)))
            .help("write a lower-case domain with a dot, such as example.com");
    }
    if !is_name(plural) {
        faults
            .rejects(at.at("plural"), format!("{} is no valid plural", quoted(plural)))
            .help(format!("{NAME_HELP}, in lower case"));
    }
    let name = format!("{plural}.{group}");
    if faults.is_empty() && name.len() > 253 {
        faults
            .rejects(ptr!["spec", "group"], "the plural and the group together are longer than 253 characters")
            .help("shorten one");
    } else if faults.is_empty() && crd.value["metadata"]["name"] != name.as_str() {
        let at = ptr!["metadata", "name"];
        let patch = if crd.value["metadata"].is_object() {
            set(at.clone(), name.as_str())
        } else {
            set(ptr!["metadata"], json!({"name": name}))
        };
        let fix = Fix::new(Same, format!("changed it to {name}"), [patch]).warning(
            at.clone(),
            format!("the CRD is now named {name}"),
            "update whatever refers to it by name",
        );
        faults.rejects(at, "the name must be the plural and the group").offer(fix);
    }
    let list_kind = names.text("listKind").map_or_else(|| format!("{kind}List"), str::to_owned);
    if !is_kind(kind) {
        faults.rejects(at.at("kind"), format!("{} is no valid kind", quoted(kind))).help(NAME_HELP);
    } else if kind.len() == 1 && context.target.any(CrashesOnShortKinds) {
        let fault = faults.rejects(at.at("kind"), "a kind of one letter crashes the API server");
        fault.on(context.target.part(CrashesOnShortKinds, true)).help("choose a longer one");
    } else if list_kind == kind {
        faults.rejects(at.at("listKind"), "`listKind` must differ from `kind`").remove(Same);
    } else if !is_kind(&list_kind) {
        faults.rejects(at.at("listKind"), format!("{} is no valid `listKind`", quoted(&list_kind))).help(NAME_HELP);
    }
    let aliases = ["shortNames", "categories"].into_iter().flat_map(|key| {
        names.list(key).iter().enumerate().rev().map(move |(index, alias)| (ptr!["spec", "names", key, index], alias))
    });
    for (place, alias) in aliases.chain(names.has_nonzero("singular").then(|| (at.at("singular"), &names["singular"])))
    {
        let alias = alias.as_str().unwrap_or_default();
        if !is_name(alias) {
            let (fault, lower) = (
                faults.rejects(place, format!("{} is no lower-case DNS label", quoted(alias))),
                alias.to_ascii_lowercase(),
            );
            if is_name(&lower) { fault.replace(Same, lower) } else { fault.remove(Same) }
        }
    }
}

fn check_scope(crd: Crd, context: &Context, faults: &mut Faults) {
    let at = ptr!["spec", "scope"];
    match crd.spec.text("scope") {
        Some("Namespaced" | "Cluster") => {}
        Some(written) => {
            let fault = faults.rejects(at, format!("{} is no scope", quoted(written)));
            match ["Namespaced", "Cluster"].into_iter().find(|scope| scope.eq_ignore_ascii_case(written)) {
                Some(scope) => fault.write(Same, scope),
                None => fault.help("write Namespaced or Cluster"),
            }
        }
        None if !crd.spec.is_object() => {}
        None if context.source_api == Api::V1 => {
            let action = "guessed Namespaced, the default of v1beta1; the scope cannot change later";
            faults.rejects(at.clone(), "v1 needs a `scope`").fix(
                if context.source_prunes { Stricter } else { Same },
                action,
                [set(at, "Namespaced")],
            );
        }
        None if context.target.any(ClientValidates) && !crd.spec.has("scope") => {
            faults.needs_change(at, "kubectl demands a `scope`").write(Same, "Namespaced")
        }
        None => {}
    }
}
