//! Equality and order. Values of different types are mostly just unequal, but some of Kubernetes' own fail.

use std::cmp::Ordering;

use crdfix_gocompat::urls::{Url, unescape};
use crdfix_schema::weight;

use super::stored::Object;
use super::{Context, Failure, Map, Value};

impl<'a> Value<'a> {
    /// The operator `==`, for which anything may be compared with null.
    pub fn is_equal_to(&self, other: &Value<'a>, context: Context<'_>) -> Result<bool, Failure> {
        match (self, other) {
            (Value::Null, _) | (_, Value::Null) => Ok(matches!((self, other), (Value::Null, Value::Null))),
            _ => self.equals(other, context),
        }
    }

    /// Inside a list or map that a rule has made, a comparison that fails counts as a match.
    pub(super) fn may_equal(&self, other: &Value<'a>, context: Context<'_>) -> Result<bool, Failure> {
        self.is_equal_to(other, context).or_else(|failure| failure.into_value().map(|_| true))
    }

    /// For functions that take a comparison that fails for a mismatch.
    pub fn surely_equals(&self, other: &Value<'a>, context: Context<'_>) -> Result<bool, Failure> {
        self.equals(other, context).or_else(|failure| failure.into_value().map(|_| false))
    }

    pub(super) fn equals(&self, other: &Value<'a>, context: Context<'_>) -> Result<bool, Failure> {
        use Value::*;
        context.effort.visit(1)?;
        Ok(match (self, other) {
            (Failed(failure), _) => return Err(failure.clone()),
            (Null, Null) | (Empty, Empty) | (Optional(None), Optional(None)) => true,
            (String(ours), String(theirs)) => ours.len() == theirs.len() && self.compare(other, context)?.is_eq(),
            (Type(ours), Type(theirs)) | (Format(ours), Format(theirs)) => ours == theirs,
            (List(ours), List(theirs)) => ours.equals(theirs, context)?,
            (Map(ours), Map(theirs)) => ours.equals(theirs, context)?,
            (Optional(Some(ours)), Optional(Some(theirs))) => ours.equals(theirs, context)?,
            (Url(ours), Url(theirs)) => {
                context.effort.hold(ours.len() + theirs.len()).map(|()| url_parts(ours) == url_parts(theirs))?
            }
            (Quantity { amount: ours, .. }, Quantity { amount: theirs, is_sum: false }) => {
                context.effort.visit(ours.length() + theirs.length()).map(|()| ours.compare(theirs).is_eq())?
            }
            (Ip(ours), Ip(theirs)) => ours == theirs,
            (Cidr(ours, our_bits), Cidr(theirs, their_bits)) => (ours, our_bits) == (theirs, their_bits),
            (Semver(ours), Semver(theirs)) => {
                context.effort.spend(ours.pre.len()).map(|()| ours.cmp_precedence(theirs).is_eq())?
            }
            (Untyped(ours), Untyped(theirs)) => context.effort.spend(weight(ours)).map(|()| ours == theirs)?,
            _ if self.fails_on_other_types() => {
                return Err(other.clone().checked().err().unwrap_or_else(Failure::no_such_overload));
            }
            _ => self.order(other, context)? == Some(Ordering::Equal),
        })
    }

    fn fails_on_other_types(&self) -> bool {
        match self {
            Value::List(list) => list.schema().is_some(),
            Value::Map(map) => matches!(map, Map::Stored(_)),
            Value::Url(_)
            | Value::Quantity { .. }
            | Value::Ip(_)
            | Value::Cidr(..)
            | Value::Format(_)
            | Value::Semver(_) => true,
            _ => false,
        }
    }

    pub fn is_ordered(&self) -> bool {
        use Value::*;
        matches!(self, Bool(_) | Int(_) | Uint(_) | Double(_) | String(_) | Bytes(_) | Duration(_) | Timestamp(_))
    }

    /// `None` for NaN, and for values of types that have no common order.
    pub fn order(&self, other: &Value<'a>, context: Context<'_>) -> Result<Option<Ordering>, Failure> {
        use Value::*;
        let of_bytes =
            |ours: &[u8], theirs: &[u8]| context.effort.read(ours.len().min(theirs.len())).map(|()| ours.cmp(theirs));
        Ok(Some(match (self, other) {
            (Int(ours), Int(theirs)) | (Duration(ours), Duration(theirs)) => ours.cmp(theirs),
            (Int(_) | Uint(_), Int(_) | Uint(_)) => self.as_whole_number().cmp(&other.as_whole_number()),
            (Bool(ours), Bool(theirs)) => ours.cmp(theirs),
            (String(ours), String(theirs)) => of_bytes(ours.as_bytes(), theirs.as_bytes())?,
            (Bytes(ours), Bytes(theirs)) => of_bytes(ours, theirs)?,
            (Timestamp(ours), Timestamp(theirs)) => ours.instant().cmp(&theirs.instant()),
            _ => {
                return Ok(self
                    .as_double()
                    .zip(other.as_double())
                    .and_then(|(ours, theirs)| ours.partial_cmp(&theirs)));
            }
        }))
    }

    /// For `<` and its kin.
    pub fn compare(&self, other: &Value<'a>, context: Context<'_>) -> Result<Ordering, Failure> {
        self.order(other, context)?.ok_or_else(|| match self.as_double().and(other.as_double()) {
            Some(_) => Failure::new("NaN values cannot be ordered"),
            None => Failure::no_such_overload(),
        })
    }

    pub fn as_double(&self) -> Option<f64> {
        match *self {
            Value::Int(number) => Some(number as f64),
            Value::Uint(number) => Some(number as f64),
            Value::Double(number) => Some(number),
            _ => None,
        }
    }
}

/// What a URL has once a server has written it anew.
fn url_parts(text: &str) -> Option<impl PartialEq> {
    let url = Url::with_fragment(text)?;
    let (scheme, user) = (url.scheme.to_ascii_lowercase(), url.user.map(unescape));
    Some((scheme, user, unescape(url.host), url.escaped_path(), url.opaque, url.query, url.fragment))
}

impl<'a> Map<'a> {
    fn equals(&self, other: &Map<'a>, context: Context<'_>) -> Result<bool, Failure> {
        if self.len() != other.len() {
            return Ok(false);
        }
        if let Map::Stored(object) = self {
            return object.equals(other, context);
        }
        for key in self.keys() {
            match other.find(&key, context)? {
                Some(theirs) if self.get(&key, context)?.may_equal(&theirs, context)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}

impl<'a> Object<'a> {
    /// A field without a schema is compared as JSON, and only if both have it.
    fn equals(self, other: &Map<'a>, context: Context<'_>) -> Result<bool, Failure> {
        context.effort.visit(self.fields.len())?;
        for (key, json) in self.fields {
            let is_equal = match (self.schema_of(key), other) {
                (Some(_), _) => match (self.find(key, context), other.find(&key.as_str().into(), context)?) {
                    (Some(ours), Some(theirs)) => ours.equals(&theirs, context)?,
                    (ours, theirs) => ours.is_none() && theirs.is_none(),
                },
                (None, Map::Stored(other)) => {
                    context.effort.spend(key.len() + weight(json))?;
                    other.fields.get(key).is_none_or(|theirs| json == theirs)
                }
                (None, _) => return Err(Failure::no_such_overload()),
            };
            if !is_equal {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
