//! Functions on lists, and on lists that are taken for sets.

use std::cmp::Ordering;

use crdfix_release::Capability::CelChecksCounts;

use super::price::{Price, UNIT, new_list};
use super::{Resolved, Row, Run, operators};
use crate::Type;
use crate::functions::{Pattern, SORT_BY_KEYS};
use crate::run::EVALUATION_BUDGET;
use crate::value::Value::{Double, Duration, Int, List, Uint};
use crate::value::{self, Context, Failure, Outcome, Value};

/// The most that `lists.range` counts to, where it has a limit.
const LONGEST_RANGE: i64 = 1_000_000;

pub(super) fn find(call: Resolved<'_>) -> Row {
    let if_resolved = |price| if call.overload.is_some() { price } else { UNIT };
    let by_result = Price::BySizes(|_, length| new_list(length as f64));
    let by_pairs = Price::BySizes(|sizes, _| sizes[0].saturating_mul(sizes[1]).saturating_add(1));
    let row: (Price, Run) = match call.name {
        "isSorted" => (Price::Traversal, cases!(|context| [List(list)] => is_sorted(list, context)?)),
        "min" => (Price::Traversal, cases!(|context| [List(list)] => extreme(list, Ordering::Greater, context)?)),
        "max" => (Price::Traversal, cases!(|context| [List(list)] => extreme(list, Ordering::Less, context)?)),
        "sum" => (
            Price::Traversal,
            match call.overload.map(|overload| overload.result) {
                Some(Pattern::Is(Type::Uint)) => cases!(|context| [List(list)] => sum(list, Uint(0), context)?),
                Some(Pattern::Is(Type::Double)) => cases!(|context| [List(list)] => sum(list, Double(0.0), context)?),
                Some(Pattern::Is(Type::Duration)) => cases!(|context| [List(list)] => sum(list, Duration(0), context)?),
                _ => cases!(|context| [List(list)] => sum(list, Int(0), context)?),
            },
        ),
        "sets.contains" => (by_pairs, cases!(|context| [List(ours), List(theirs)] => includes(ours, theirs, context)?)),
        "sets.equivalent" => (
            Price::BySizes(|sizes, _| sizes[0].saturating_mul(2 * sizes[1]).saturating_add(1)),
            cases!(|context| [List(ours), List(theirs)] => includes(ours, theirs, context)? && includes(theirs, ours, context)?),
        ),
        "sets.intersects" => {
            (by_pairs, cases!(|context| [List(ours), List(theirs)] => intersects(ours, theirs, context)?))
        }
        "slice" => {
            (by_result, cases!(|context| [List(list), Int(start), Int(end)] => slice(list, *start, *end, context)?))
        }
        "reverse" => {
            (by_result, cases!(|context| [List(list)] => Vec::from_iter(list.to_vec(context)?.into_iter().rev())))
        }
        "lists.range" => (by_result, cases!(|context| [Int(count)] => range(*count, context)?)),
        "flatten" => (
            Price::Flattening,
            cases!(|context|
                [List(_), Int(..0)] => Value::Failed(Failure::new("level must be non-negative")),
                [List(list)] => flatten(list, 1, Vec::new(), context)?,
                [List(list), Int(levels)] => flatten(list, *levels, Vec::new(), context)?,
            ),
        ),
        "distinct" => (Price::Sorting, cases!(|context| [List(list)] => distinct(list, context)?)),
        "sort" | SORT_BY_KEYS => (
            if_resolved(Price::Sorting),
            cases!(|context|
                [List(list)] => sort(list, list, context)?,
                [List(list), List(keys)] => sort(list, keys, context)?,
            ),
        ),
        _ => return None,
    };
    Some(row)
}

type Items<'a> = Result<Vec<Value<'a>>, Failure>;

pub(super) fn position<'a>(
    items: impl Iterator<Item = (usize, Value<'a>)>,
    wanted: &Value<'a>,
    context: Context<'_>,
) -> Outcome<'a> {
    for (index, item) in items {
        if item.surely_equals(wanted, context)? {
            return Ok(Int(index as i64));
        }
    }
    Ok(Int(-1))
}

fn ordered(item: Value<'_>) -> Outcome<'_> {
    Some(item.checked()?).filter(Value::is_ordered).ok_or_else(Failure::no_such_overload)
}

/// Two items that cannot be compared count as in order.
fn is_sorted(list: &value::List<'_>, context: Context<'_>) -> Result<bool, Failure> {
    let mut previous = Value::Null;
    for item in list.items(context)? {
        let item = ordered(item)?;
        if previous.order(&item, context)? == Some(Ordering::Greater) {
            return Ok(false);
        }
        previous = item;
    }
    Ok(true)
}

/// The best so far gives way to an item to which it has this order.
fn extreme<'a>(list: &value::List<'a>, worse: Ordering, context: Context<'_>) -> Outcome<'a> {
    let mut items = list.items(context)?.map(ordered);
    let empty = || Failure::new(format!("{} called on empty list", if worse.is_gt() { "min" } else { "max" }));
    let first = items.next().ok_or_else(empty)??;
    items.try_fold(first, |best, item| {
        item.and_then(|item| Ok(if best.order(&item, context)? == Some(worse) { item } else { best }))
    })
}

/// `empty` is the sum of no items.
fn sum<'a>(list: &value::List<'a>, empty: Value<'a>, context: Context<'_>) -> Outcome<'a> {
    let mut items = list.items(context)?;
    match items.next().unwrap_or(empty) {
        first @ (Int(_) | Uint(_) | Double(_) | Duration(_)) => {
            items.try_fold(first, |sum, item| operators::add(&[sum, item], context))
        }
        _ => Err(Failure::no_such_overload()),
    }
}

/// The price of these functions is known before they run, and stops them.
fn check_pairs(first: usize, second: usize) -> Result<(), Failure> {
    if first.saturating_mul(second) as u64 > EVALUATION_BUDGET { Err(Failure::TooCostly) } else { Ok(()) }
}

fn includes<'a>(whole: &value::List<'a>, part: &value::List<'a>, context: Context<'_>) -> Result<bool, Failure> {
    check_pairs(whole.len(), part.len())?;
    for item in part.items(context)? {
        let item = if whole.schema().is_some() { item.checked()? } else { item };
        if !whole.contains(&item, context)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn intersects<'a>(ours: &value::List<'a>, theirs: &value::List<'a>, context: Context<'_>) -> Result<bool, Failure> {
    check_pairs(ours.len(), theirs.len())?;
    for item in ours.items(context)? {
        if theirs.contains(&item, context).or_else(|failure| failure.into_value().map(|_| false))? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn slice<'a>(list: &value::List<'a>, start: i64, end: i64, context: Context<'_>) -> Items<'a> {
    let problem = match () {
        () if start < 0 || end < 0 => "negative indexes not supported".to_owned(),
        () if start > end => "start index must be less than or equal to end index".to_owned(),
        () if end as usize > list.len() => format!("list is length {}", list.len()),
        () => return Ok((start..end).map(|index| list.get(index as usize, context)).collect()),
    };
    Err(Failure::new(format!("cannot slice({start}, {end}), {problem}")))
}

fn range<'a>(count: i64, context: Context<'_>) -> Items<'a> {
    if context.has(CelChecksCounts) && !(0..=LONGEST_RANGE).contains(&count) {
        return Err(Failure::new(format!(
            "lists.range: size {count} is negative or exceeds maximum allowed ({LONGEST_RANGE})"
        )));
    }
    check_pairs(count.max(0) as usize, 1)?;
    Ok((0..count).map(Int).collect())
}

fn flatten<'a>(list: &value::List<'a>, levels: i64, mut flat: Vec<Value<'a>>, context: Context<'_>) -> Items<'a> {
    context.hold_values(list.len())?;
    for item in list.items(context)? {
        match item {
            List(inner) if levels > 0 => flat = flatten(&inner, levels - 1, flat, context)?,
            item => flat.push(item),
        }
    }
    Ok(flat)
}

fn distinct<'a>(list: &value::List<'a>, context: Context<'_>) -> Outcome<'a> {
    check_pairs(list.len(), list.len())?;
    let mut kept: Vec<Value<'a>> = Vec::new();
    for item in list.items(context)? {
        let mut matches = kept.iter().map(|earlier| item.surely_equals(earlier, context));
        if matches.find(|found| *found != Ok(false)).transpose()?.is_none() {
            kept.push(item);
        }
    }
    Ok(if kept.is_empty() { List(list.clone()) } else { kept.into() })
}

/// Up to twelve items, a server's sort is stable too. Past that it may put equal keys in another order.
fn sort<'a>(list: &value::List<'a>, keys: &value::List<'a>, context: Context<'_>) -> Outcome<'a> {
    let keys = keys.to_vec(context)?;
    match keys.first() {
        None => return Ok(List(list.clone())),
        Some(first) if !first.is_ordered() => return Err(Failure::new("list elements must be comparable")),
        Some(first) if keys.iter().any(|key| key.type_name() != first.type_name()) => {
            return Err(Failure::new("list elements must have the same type"));
        }
        Some(_) => context.effort.visit(keys.len() * keys.len().ilog2() as usize)?,
    }
    let mut pairs: Vec<_> = keys.into_iter().zip(list.items(context)?).collect();
    // NaN is in no order, and stays between the runs before and after it.
    for run in pairs.split_mut(|(key, _)| key.as_double().is_some_and(f64::is_nan)) {
        let unmetered = Context { effort: &Default::default(), ..context };
        context.effort.read(
            run.iter().map(|(key, _)| key.size(context) as usize).sum::<usize>() * (run.len() + 1).ilog2() as usize,
        )?;
        run.sort_by(|(ours, _), (theirs, _)| ours.order(theirs, unmetered).ok().flatten().unwrap_or(Ordering::Equal));
    }
    Ok(Vec::from_iter(pairs.into_iter().map(|(_, item)| item)).into())
}
