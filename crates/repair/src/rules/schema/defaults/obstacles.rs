//! Keywords on which a sound default fails.

use crdfix_gocompat::formats;
use crdfix_gocompat::numbers::is_nearly_whole;
use crdfix_interface::Effect::{Looser, Same};
use crdfix_release::Release;
use crdfix_resource::defaults::passes_keywords;
use crdfix_schema::edit::take;
use crdfix_schema::keywords::INT_OR_STRING;
use crdfix_schema::types::Types;
use crdfix_schema::{Node, ReadFields, ptr};
use serde_json::{Value, json};

use super::each_part;
use crate::rule::{Context, Fix};
use crate::rules::shared::wider_format;

/// The schema without them, and the fix that makes it so.
pub(super) fn cleared(node: &Node, default: &Value, context: &Context) -> Option<(Fix, Value)> {
    let (mut cleared, mut effect, mut action) = (node.value.clone(), Same, "");
    each_part(node, default, &ptr![], &mut |schema, value, at| {
        let Ok(own) = at.resolve_mut(&mut cleared) else { return };
        if schema.flag(INT_OR_STRING) && Types::of_value(value).is_within(Types::INT_OR_STRING) {
            if schema.text("type").and_then(Types::named).is_some_and(|named| !Types::of_value(value).is_within(named))
            {
                take(own, "type");
                action = "removed the `type` of the int-or-string, which only a default is held to";
            }
            if let Some(format) = schema.text("format").filter(|_| value.is_number() && !own.has("type")) {
                take(own, "format");
                action = "removed the `format` of the int-or-string, which refuses an integer as a default";
                effect = if formats::is_checked(format, context.target.last()) { Looser } else { effect };
            }
        }
        let Some(number) = value.as_f64() else { return };
        if let Some(wider) = wider_format(schema, number, context.target) {
            own["format"] = wider.into();
            action = "widened the format, which older releases do not check";
        }
        let is_misjudged = |factor: f64| {
            factor > 0.0
                && is_nearly_whole(number / factor, Release::NEWEST)
                && !passes_keywords(&json!({"multipleOf": factor}), value, context.target)
        };
        if schema["multipleOf"].as_f64().is_some_and(is_misjudged) {
            take(own, "multipleOf");
            (effect, action) = (Looser, "removed `multipleOf`, whose fraction a server cannot reckon with");
        }
    });
    (!action.is_empty()).then(|| (Fix::rewriting(effect, action, node, &cleared), cleared))
}
