//! Runs a rule on a default, with the interpreter of the `cel` crate.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cel::parser::PrattParser;
use cel::{Context, Env, ExecutionError, Value as CelValue};
use serde_json::Value;

use super::declaration::Declaration;
use super::names::{escape, is_reserved};
use super::{Expr, Scope, Type};
use crdfix_gocompat::pattern;

/// The interpreter has no budget, so it gets only what is sure to be quick and shallow.
const MOST_NODES: usize = 300;
const MOST_STEPS: f64 = 1e6;

static ENVIRONMENT: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut environment = Env::stdlib();
    // Without the extension, rules that use it are reported as not evaluated.
    let _ = environment.add_extension(cel::extensions::strings);
    Arc::new(environment)
});

fn convert(value: &Value, declaration: Declaration<'_>) -> Option<CelValue> {
    Some(match (value, declaration.cel_type()?) {
        (Value::Null, _) => CelValue::Null,
        (Value::Bool(value), _) => (*value).into(),
        (Value::Number(number), Type::Double) => number.as_f64()?.into(),
        (Value::Number(number), _) => number.as_i64()?.into(),
        (Value::String(text), Type::String | Type::Dyn) => text.as_str().into(),
        (Value::Array(items), _) => {
            items.iter().map(|item| convert(item, declaration.member()?)).collect::<Option<Vec<_>>>()?.into()
        }
        (Value::Object(map), Type::Map(..)) => {
            let entries = map.iter().map(|(key, member)| Some((key.clone(), convert(member, declaration.member()?)?)));
            entries.collect::<Option<HashMap<_, _>>>()?.into()
        }
        (Value::Object(map), _) => {
            let mut fields = HashMap::new();
            for (key, member) in map.iter().filter(|(_, member)| !member.is_null()) {
                let visible = declaration.property(key).filter(|field| field.cel_type().is_some());
                let (Some(field), Some(name)) = (visible, escape(key)) else { continue };
                let converted = convert(member, field)?;
                fields.extend(is_reserved(key).then(|| (key.clone(), converted.clone())));
                fields.insert(name, converted);
            }
            fields.into()
        }
        _ => return None,
    })
}

fn loop_depth(expr: &Expr) -> i32 {
    let is_loop = expr.as_call().is_some_and(|(name, parts)| {
        !parts.is_empty() && (super::ast::macro_variables(name, parts) > 0 || name == "replace")
    });
    i32::from(is_loop) + expr.parts().iter().map(loop_depth).max().unwrap_or(0)
}

/// Whether a value passes a rule, with `oldSelf` equal to it; `None` if that cannot be told here.
pub fn evaluate(source: &str, expr: &Expr, scope: Scope<'_>, value: &Value) -> Option<bool> {
    let longest_loop = (crdfix_gocompat::json_size::of(value) + source.len()) as f64;
    if expr.count() > MOST_NODES || longest_loop.powi(loop_depth(expr)) > MOST_STEPS || scope.has_optional_old_self {
        return None;
    }
    let value = convert(value, scope.declaration())?;
    let mut context = Context::with_env(ENVIRONMENT.clone());
    context.add_variable_from_value("self", value.clone());
    context.add_variable_from_value("oldSelf", value);
    let matches = |cel::extractors::This(text): cel::extractors::This<Arc<String>>, regex: Arc<String>| {
        pattern::Matcher::new(&regex)
            .matches(&text)
            .ok_or_else(|| ExecutionError::function_error("matches", "unsupported pattern"))
    };
    context.add_function("matches", matches).ok()?;
    match context.resolve(&PrattParser::new().enable_optional_syntax(true).parse(&expr.to_string()).ok()?) {
        Ok(CelValue::Bool(passes)) => Some(passes),
        Err(ExecutionError::NoSuchKey(_)) => Some(false),
        _ => None,
    }
}
