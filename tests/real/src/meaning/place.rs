//! Places in a resource, and the schemas that apply there.

use serde_json::Value;

use crate::json::{entries, list};

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Field(String),
    Item(usize),
}

pub type Place = Vec<Step>;

/// Where the field of a cause may lie. Keys may hold dots, and old servers leave out indexes, so there can be several.
pub fn named_by(field: &str, value: &Value) -> Vec<Place> {
    let field = field.strip_prefix('.').unwrap_or(field);
    let below = |step: Step, rest: &str, child: &Value| -> Vec<Place> {
        named_by(rest, child).into_iter().map(|place| [vec![step.clone()], place].concat()).collect()
    };
    let mut places = Vec::new();
    let index =
        field.trim_start_matches('[').split([']', '.', '[']).next().and_then(|index| index.parse::<usize>().ok());
    for (number, item) in list(value).iter().enumerate().filter(|(number, _)| index.is_none_or(|it| it == *number)) {
        places.extend(below(Step::Item(number), after(field, &number.to_string()).unwrap_or(field), item));
    }
    for (key, child) in entries(value) {
        places.extend(after(field, key).into_iter().flat_map(|rest| below(Step::Field(key.clone()), rest, child)));
    }
    if field.is_empty() {
        places.insert(0, Vec::new());
    } else if value.is_object() && places.is_empty() {
        // The field is missing, or a default.
        places.push(vec![Step::Field(field.to_owned())]);
    }
    places
}

/// The rest of a field that starts with `NAME` or `[NAME]`.
fn after<'a>(field: &'a str, name: &str) -> Option<&'a str> {
    let rest = field.strip_prefix(&format!("[{name}]")).or_else(|| field.strip_prefix(name))?;
    (rest.is_empty() || rest.starts_with(['.', '['])).then_some(rest)
}

/// The place of a JSON pointer into the value.
pub fn of_pointer(pointer: &str, mut value: &Value) -> Place {
    let step = |token: &str| {
        let step = match token.parse() {
            Ok(index) if value.is_array() => Step::Item(index),
            _ => Step::Field(token.replace("~1", "/").replace("~0", "~")),
        };
        value = value_at(value, std::slice::from_ref(&step)).unwrap_or(&Value::Null);
        step
    };
    pointer.split('/').skip(1).map(step).collect()
}

pub fn value_at<'a>(value: &'a Value, place: &[Step]) -> Option<&'a Value> {
    place.iter().try_fold(value, |value, step| match step {
        Step::Field(name) => value.get(name),
        Step::Item(index) => value.get(index),
    })
}

/// Every place in the value, its own too.
pub fn all_in(value: &Value) -> Vec<Place> {
    let fields = entries(value).map(|(name, child)| (Step::Field(name.clone()), child));
    let items = list(value).iter().enumerate().map(|(index, item)| (Step::Item(index), item));
    let below = |(step, child): (Step, &Value)| {
        all_in(child).into_iter().map(move |place| [vec![step.clone()], place].concat())
    };
    std::iter::once(Vec::new()).chain(fields.chain(items).flat_map(below)).collect()
}

fn child<'a>(schema: &'a Value, step: &Step) -> Option<&'a Value> {
    match step {
        Step::Field(name) => schema["properties"].get(name).or(schema.get("additionalProperties")),
        Step::Item(_) => schema.get("items"),
    }
}

/// The schema of the place outside all junctors.
pub fn declared_at<'a>(root: &'a Value, place: &[Step]) -> Option<&'a Value> {
    place.iter().try_fold(root, child)
}

pub fn branches(schema: &Value) -> impl Iterator<Item = &Value> {
    ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|junctor| list(&schema[junctor])).chain(schema.get("not"))
}

/// Every schema that checks the place, in junctors too.
pub fn schemas_at<'a>(root: &'a Value, place: &[Step]) -> Vec<&'a Value> {
    let mut schemas = match place.split_first() {
        Some((step, rest)) => child(root, step).map(|child| schemas_at(child, rest)).unwrap_or_default(),
        None => vec![root],
    };
    schemas.extend(branches(root).flat_map(|branch| schemas_at(branch, place)));
    schemas
}

/// Whether a junctor at `owner` checks or requires the place.
pub fn is_in_junctor(root: &Value, owner: &[Step], place: &[Step]) -> bool {
    let Some(rest) = place.strip_prefix(owner) else { return false };
    let is_required = |branch: &Value| match rest.split_last() {
        Some((Step::Field(name), parent)) => {
            schemas_at(branch, parent).iter().any(|schema| list(&schema["required"]).iter().any(|one| one == name))
        }
        _ => false,
    };
    let mut branches = schemas_at(root, owner).into_iter().flat_map(branches);
    branches.any(|branch| !schemas_at(branch, rest).is_empty() || is_required(branch))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_field_is_found_in_each_spelling() {
        let resource = json!({"x.y": [{"a": 1}, {"a": 2}]});
        let place = |pointer| of_pointer(pointer, &resource);
        for spelling in ["x.y[1].a", "x.y.1.a", "[x.y][1].a"] {
            assert_eq!(named_by(spelling, &resource)[0], place("/x.y/1/a"), "{spelling}");
            assert!(!named_by(spelling, &resource).contains(&place("/x.y/0/a")), "{spelling}");
        }
        assert_eq!(named_by("x.y.a", &resource)[..2], [place("/x.y/0/a"), place("/x.y/1/a")]);
        assert_eq!(named_by("x.y[0].missing", &resource)[0], place("/x.y/0/missing"));
    }
}
