//! URLs.

use crdfix_gocompat::spelling::quoted;
use crdfix_gocompat::urls::{Url, unescape};
use indexmap::IndexMap;

use super::price::{ONE_PASS, Price, UNIT};
use super::{Resolved, Row, Run};
use crate::value::{Context, Entries, Failure, Outcome, Value};

pub(super) fn find(call: Resolved<'_>) -> Row {
    let row: (Price, Run) = match call.name {
        "isURL" => (
            UNIT,
            cases!(|context| [Value::String(text)] => context.effort.hold(text.len()).map(|()| Url::of_request(text).is_some())?),
        ),
        "url" => (
            ONE_PASS,
            cases!(|context| [Value::String(text)] => read(text, context).map(|_| Value::Url(text.clone()))?),
        ),
        "getScheme" => (UNIT, cases!(|context| [Value::Url(text)] => read(text, context)?.scheme.to_ascii_lowercase())),
        "getHost" => (UNIT, cases!(|context| [Value::Url(text)] => unescape(read(text, context)?.host))),
        "getHostname" => {
            (UNIT, cases!(|context| [Value::Url(text)] => unescape(split_port(read(text, context)?.host).0)))
        }
        "getPort" => (UNIT, cases!(|context| [Value::Url(text)] => split_port(read(text, context)?.host).1.to_owned())),
        "getEscapedPath" => (UNIT, cases!(|context| [Value::Url(text)] => read(text, context)?.escaped_path())),
        "getQuery" => (UNIT, cases!(|context| [Value::Url(text)] => query(&read(text, context)?, context)?)),
        _ => return None,
    };
    Some(row)
}

/// Why a text is no URL.
pub(super) fn fault(text: &str) -> String {
    format!("parse {}: {}", quoted(text), if text.is_empty() { "empty url" } else { "invalid URI for request" })
}

fn read<'t>(text: &'t str, context: Context<'_>) -> Result<Url<'t>, Failure> {
    context.effort.hold(text.len())?;
    let url = Url::of_request(text).and(Url::with_fragment(text));
    url.ok_or_else(|| Failure::new(format!("URL parse error during conversion from string: {}", fault(text))))
}

fn split_port(host: &str) -> (&str, &str) {
    let (name, port) =
        host.rsplit_once(':').filter(|(_, port)| port.bytes().all(|byte| byte.is_ascii_digit())).unwrap_or((host, ""));
    (name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name), port)
}

fn query<'a>(url: &Url<'_>, context: Context<'_>) -> Outcome<'a> {
    let mut by_name = IndexMap::<String, Vec<Value<'a>>>::new();
    for [name, value] in url.query_pairs() {
        context.hold_values(2)?;
        by_name.entry(name).or_default().push(value.into());
    }
    let mut entries = Entries::default();
    by_name.into_iter().try_for_each(|(name, values)| entries.set(name.into(), Some(values.into()), context))?;
    Ok(entries.into())
}
