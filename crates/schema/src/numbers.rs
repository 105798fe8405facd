//! A server holds each number as an int64 or a float, and some checks tell the two apart.

use serde_json::{Number, Value};

fn each_number(value: &mut Value, change: &impl Fn(&Number) -> Option<Number>) {
    match value {
        Value::Number(number) => *number = change(number).unwrap_or_else(|| number.clone()),
        Value::Array(items) => items.iter_mut().for_each(|item| each_number(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_number(field, change)),
        _ => {}
    }
}

/// As kubectl sends them: `1.0` is the integer 1, and what no int64 holds is a float.
pub fn make_as_sent(value: &mut Value) {
    each_number(value, &|number| {
        let float = number.as_f64().filter(|_| !number.is_i64())?;
        let whole = (float.fract() == 0.0 && float.abs() < 1e19).then(|| float.to_string().parse::<i64>().ok());
        whole.flatten().map(Number::from).or_else(|| Number::from_f64(float))
    });
}

pub fn make_floats(value: &mut Value) {
    each_number(value, &|number| Number::from_f64(number.as_f64()?));
}
