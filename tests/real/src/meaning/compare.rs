//! Whether the fate of one resource changed in a way that neither the report nor the releases explain.

use serde_json::Value;

use super::quirks;
use crate::crdfix::Effects;
use crate::json::{self, Difference};
use crate::release::Release;
use crate::server::Outcome;

/// What one server, with one form of the CRD, did with the resource.
pub struct Side<'a> {
    pub release: Release,
    pub crd: &'a Value,
    pub outcome: &'a Outcome,
}

pub fn undeclared_change(sent: &Value, before: &Side, after: &Side, effects: Effects) -> Option<String> {
    match (before.outcome, after.outcome) {
        (Err(_), Err(_)) => None,
        (Ok(stored), Err(refusal)) => {
            let declared = if refusal.mentions("is not served") { effects.lossy } else { effects.stricter };
            let explained = declared || quirks::explain(sent, (before, stored), (after, refusal));
            (!explained).then(|| format!("newly refused: {refusal}"))
        }
        (Err(refusal), Ok(stored)) => {
            let explained = effects.looser
                || effects.lossy
                || quirks::explain(sent, (after, stored), (before, refusal))
                || quirks::required_null_was_dropped(sent, before, after, refusal);
            (!explained).then(|| format!("newly accepted, was: {refusal}"))
        }
        (Ok(old), Ok(new)) => {
            let unexplained = |place: &Difference| !explains_stored(place, sent, before, after, effects);
            json::differences(old, new).into_iter().find(unexplained).map(|place| format!("stored otherwise: {place}"))
        }
    }
}

fn explains_stored(place: &Difference, sent: &Value, before: &Side, after: &Side, effects: Effects) -> bool {
    let sent = sent.pointer(&place.pointer);
    if effects.lossy {
        return true;
    }
    match sent {
        // This is how such a CRD refuses a null.
        Some(Value::Null) if after.drops_nulls() && effects.stricter => true,
        // The user's data was stored, and no longer is.
        Some(_) if place.left == sent => false,
        Some(Value::Null) if before.drops_nulls() && !after.drops_nulls() => true,
        // Less is pruned.
        Some(_) => effects.looser,
        // Up to 1.33, servers add this to the metadata of an embedded resource.
        None if place.pointer.ends_with("/metadata/creationTimestamp") => true,
        // A default is no longer filled in.
        None => place.right.is_none() && effects.looser,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::crd;
    use crate::server::Refusal;

    const SAME: Effects = Effects { looser: false, stricter: false, lossy: false };
    const LOOSER: Effects = Effects { looser: true, ..SAME };
    const STRICTER: Effects = Effects { stricter: true, ..SAME };
    const LOSSY: Effects = Effects { lossy: true, ..SAME };

    /// Which of same, looser, stricter and lossy allow the change, going from v1beta1 on 1.21 to v1 on 1.34.
    fn allowed(sent: &Value, before: &Outcome, after: &Outcome) -> [bool; 4] {
        let before = Side { release: Release(21), crd: &json!({"apiVersion": crd::V1BETA1}), outcome: before };
        let after = Side { release: Release(34), crd: &json!({"apiVersion": crd::V1}), outcome: after };
        [SAME, LOOSER, STRICTER, LOSSY].map(|effects| undeclared_change(sent, &before, &after, effects).is_none())
    }

    fn refused(cause: &str) -> Outcome {
        Err(Refusal(vec![cause.to_owned()]))
    }

    #[test]
    fn each_change_needs_its_effect() {
        let sent = json!({"a": 1});
        let kept = Ok(sent.clone());
        assert_eq!(allowed(&sent, &kept, &kept), [true; 4]);
        assert_eq!(allowed(&sent, &kept, &refused("too small")), [false, false, true, false]);
        assert_eq!(allowed(&sent, &refused("too small"), &kept), [false, true, false, true]);
        assert_eq!(allowed(&sent, &kept, &Ok(json!({}))), [false, false, false, true]);
        assert_eq!(allowed(&sent, &Ok(json!({"a": 1, "default": 2})), &kept), [false, true, false, true]);
    }

    #[test]
    fn a_null_may_be_dropped_only_in_place_of_a_refusal() {
        let (sent, dropped) = (json!({"a": null}), Ok(json!({})));
        let wrong_type = refused(r#"must be of type string: "null""#);
        assert_eq!(allowed(&sent, &wrong_type, &dropped), [true; 4]);
        assert_eq!(allowed(&sent, &wrong_type, &Ok(sent.clone())), [false, true, false, true]);
        assert_eq!(allowed(&sent, &Ok(sent.clone()), &dropped), [false, false, true, true]);
    }
}
