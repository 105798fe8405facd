use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use crdfix_gocompat::certificates::{PEM_START, decode_base64, holds_certificate};
use crdfix_gocompat::names::{is_name, is_subdomain};
use crdfix_gocompat::urls::Url;
use crdfix_interface::Effect::{Lossy, Same, Stricter};
use crdfix_release::Capability::{ChecksCaBundle, PerVersionFields, RefusesWebhooks, ReviewV1};
use crdfix_schema::{Api, ChildPointer, Crd, ReadFields, entries, ptr};
use json_patch::jsonptr::PointerBuf;
use serde_json::{Value, json};

use crate::rule::difference::difference;
use crate::rule::patch::{remove, set};
use crate::rule::{Check, Context, Example, Faults, Fix, Harm, Lapse, Phase, Rule, quoted};
use crate::rules::shared::as_bytes;

pub const RULE: Rule = Rule {
    name: "conversion-webhook",
    summary: "Checks the conversion settings, and removes a placeholder `caBundle`",
    releases: "webhooks exist from 1.15; `caBundle` is checked from 1.31",
    errors: &[
        "conversionReviewVersions: Required value",
        "must include at least one of v1beta1",
        "should not be set when strategy is not set to Webhook",
        "illegal base64 data at input byte",
        "InvalidCABundle",
    ],
    details: "From 1.31, a CRD whose `caBundle` is a placeholder such as `Cg==` is accepted but never established; the \
        rule removes it, for a CA injector to fill in. Missing review versions become `[v1beta1]`, the old default; that \
        is a guess about the webhook, so it counts as stricter. Before 1.15 there are no webhooks, and serving \
        unconverted objects would be wrong, so only the storage version stays served, which is lossy.",
    example: Example::crd(
        "--target 1.31 --only conversion-webhook",
        "spec:\n  conversion:\n    strategy: Webhook\n    webhook:\n      conversionReviewVersions: [v1]\n      clientConfig:\n        caBundle: Cg==\n        service: {namespace: tools, name: converter}\n",
    ),
    checks: &[Check::Crd(Phase::Layout, check)],
};

fn check(crd: Crd, context: &Context, faults: &mut Faults) {
    let (Some(conversion), at) = (crd.spec.schema("conversion"), ptr!["spec", "conversion"]) else { return };
    let (holder, holder_at, config_key) = match context.api {
        Api::V1 => (&conversion["webhook"], at.at("webhook"), "clientConfig"),
        Api::V1beta1 => (conversion, at.clone(), "webhookClientConfig"),
    };
    let written = conversion.text("strategy").unwrap_or_else(|| meant_strategy(conversion));
    let Some(strategy) = ["None", "Webhook"].into_iter().find(|known| known.eq_ignore_ascii_case(written)) else {
        return faults
            .rejects(at.at("strategy"), format!("{} is no strategy", quoted(written)))
            .help("write None or Webhook");
    };
    if !context.target.all(PerVersionFields) {
        return do_without(crd, strategy, context, faults);
    }
    if conversion["strategy"] != strategy {
        return faults.rejects(at.at("strategy"), "the strategy must be None or Webhook").write(Same, strategy);
    }
    if strategy == "None" {
        let settings = [config_key, "conversionReviewVersions"]
            .into_iter()
            .filter(|key| holder.has_nonzero(key) || holder.schema(key).is_some());
        let places = settings.map(|key| if context.api == Api::V1 { holder_at.clone() } else { holder_at.at(key) });
        for place in places.take(if context.api == Api::V1 { 1 } else { 2 }) {
            faults.rejects(place, "webhook settings need `strategy: Webhook`").remove(Same);
        }
        if context.api == Api::V1 && holder.is_object() && !has_settings(holder) && faults.is_empty() {
            faults.drops(holder_at, "`webhook` has no settings").remove(Same);
        }
        return;
    }
    let Some(config) = holder.schema(config_key) else {
        let help = "give its `service` or its `url`, and check the spelling and letter case of the keys";
        return faults
            .rejects(holder_at, format!("the webhook has no `{config_key}`"))
            .help(format!("{help}; without a webhook, write `strategy: None`"));
    };
    if !context.prunes {
        faults.rejects(at.at("strategy"), "a conversion webhook needs pruning").help("let the rule api-version run");
    }
    check_address(config, &holder_at.at(config_key), faults);
    check_bundle(config, holder_at.at(config_key).at("caBundle"), context, faults);
    check_review_versions(holder, holder_at.at("conversionReviewVersions"), context, faults);
}

/// Any setting speaks for a webhook, however it is spelt, since the other guess would remove one.
fn meant_strategy(conversion: &Value) -> &str {
    let miscased = entries(conversion).find(|(key, _)| key.eq_ignore_ascii_case("strategy"));
    miscased.and_then(|(key, _)| conversion.text(key)).unwrap_or(if has_settings(conversion) {
        "Webhook"
    } else {
        "None"
    })
}

fn has_settings(object: &Value) -> bool {
    entries(object).any(|(key, value)| match value {
        Value::Object(_) => key != "webhook" || has_settings(value),
        _ => object.has_nonzero(key),
    })
}

fn do_without(crd: Crd, strategy: &str, context: &Context, faults: &mut Faults) {
    let is_refused = strategy == "Webhook" && context.target.any(RefusesWebhooks);
    let at = ptr!["spec", "conversion"];
    let fault = faults.add(
        if is_refused { Harm::ServerRejects } else { Harm::ServerDrops },
        at.clone(),
        "there is no conversion yet",
    );
    let fault = fault.on(context.target.part(PerVersionFields, false));
    let others =
        crd.versions().iter().enumerate().filter(|(_, version)| version.flag("served") && !version.flag("storage"));
    let mut patch: Vec<_> = others.map(|(index, _)| set(ptr!["spec", "versions", index, "served"], false)).collect();
    if strategy == "None" || patch.is_empty() {
        return fault.remove(Same);
    }
    patch.extend([set(ptr!["spec", "versions", crd.storage_index(), "served"], true), remove(at)]);
    fault.fix(Lossy, "removed the webhook, and stopped serving all but the storage version", patch);
}

fn check_address(config: &Value, at: &PointerBuf, faults: &mut Faults) {
    match (config.field("url").and_then(Value::as_str), config.schema("service")) {
        (Some(url), None) => {
            let is_allowed = |text| {
                Url::with_fragment(text).is_some_and(|url| {
                    let has_extras = url.user.is_some()
                        || url.query.is_some_and(|query| !query.is_empty())
                        || !url.fragment.is_empty();
                    url.scheme.eq_ignore_ascii_case("https") && !url.host.is_empty() && !has_extras
                })
            };
            if !is_allowed(url) {
                let fault = faults.rejects(at.at("url"), "the webhook's URL is not allowed");
                match is_allowed(url.trim()) {
                    true => fault.write(Same, url.trim()),
                    false => fault.help(
                        "write an https URL with a host, a port in digits if any, and no user, query or fragment",
                    ),
                }
            }
        }
        (None, Some(service)) => {
            let at = at.at("service");
            for key in ["name", "namespace"].into_iter().filter(|key| !service.has_nonzero(key)) {
                faults.rejects(at.clone(), format!("the webhook's service has no `{key}`")).help("write it");
            }
            if service["port"].as_f64().is_some_and(|port| !(1.0..=65535.0).contains(&port)) {
                faults.rejects(at.at("port"), "the port is out of range").help("write one from 1 to 65535");
            }
            let path = service.text("path").filter(|path| *path != "/");
            match path.map(|path| (path, path.strip_prefix('/').unwrap_or(path))) {
                Some((_, steps)) if !steps.strip_suffix('/').unwrap_or(steps).split('/').all(is_subdomain) => {
                    faults
                        .rejects(at.at("path"), "the webhook's path is not allowed")
                        .help("write lower-case DNS names between the slashes");
                }
                Some((path, steps)) if path == steps => {
                    faults.rejects(at.at("path"), "the path must start with a slash").write(Same, format!("/{path}"))
                }
                _ => {}
            }
        }
        _ => {
            faults.rejects(at.clone(), "the webhook needs exactly one of `url` and `service`").help("write one of them")
        }
    }
}

fn check_bundle(config: &Value, at: PointerBuf, context: &Context, faults: &mut Faults) {
    let listed = as_bytes(&config["caBundle"]).map(|bytes| BASE64.encode(bytes));
    let Some(bundle) = config.text("caBundle").or(listed.as_deref()) else { return };
    let fault = match decode_base64(bundle) {
        None if bundle.contains(PEM_START) => {
            return faults.rejects(at.clone(), "`caBundle` must be base64").fix(
                Same,
                "encoded it",
                [set(at, BASE64.encode(bundle))],
            );
        }
        None => faults.rejects(at.clone(), "`caBundle` is not base64"),
        Some(bytes)
            if context.target.any(ChecksCaBundle)
                && !context.forgives(Lapse::InvalidBundle)
                && !bytes.is_empty()
                && !holds_certificate(&String::from_utf8_lossy(&bytes)) =>
        {
            let problem = "`caBundle` holds no certificate, so the CRD is never established";
            faults.rejects(at.clone(), problem).on(context.target.part(ChecksCaBundle, true))
        }
        Some(_) => return,
    };
    let help = "have a CA injector or a later patch add the real bundle";
    fault.offer(Fix::removing(Same, at.clone()).warning(at, "the placeholder in `caBundle` is gone", help));
}

fn check_review_versions(holder: &Value, at: PointerBuf, context: &Context, faults: &mut Faults) {
    let written: Vec<_> =
        holder.list("conversionReviewVersions").iter().map(|name| name.as_str().unwrap_or_default()).collect();
    let mut seen = std::collections::HashSet::new();
    let mut valid: Vec<_> = written.iter().copied().filter(|name| is_name(name) && seen.insert(*name)).collect();
    let is_understood = valid.contains(&"v1beta1")
        || (valid.contains(&"v1") && context.target.all(ReviewV1))
        || (!valid.is_empty() && context.forgives(Lapse::UnknownReviewVersions));
    if !is_understood && (context.api == Api::V1 || !written.is_empty()) {
        valid.push("v1beta1");
        let fault = faults.rejects(at.clone(), "`conversionReviewVersions` names no version that the server speaks");
        let patch =
            if written.is_empty() { vec![set(at, valid)] } else { difference(&json!(written), &json!(valid), &at) };
        fault.on(context.target.part(ReviewV1, false)).fix(
            Stricter,
            "added v1beta1; check that the webhook speaks it",
            patch,
        );
    } else if valid != written {
        faults.rejects(at, "`conversionReviewVersions` must be distinct DNS labels").write(Same, valid);
    }
}
