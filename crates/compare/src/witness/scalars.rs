//! Strings, numbers and booleans that a field may take. The caller checks them.

use crdfix_cel::Vocabulary;
use crdfix_gocompat::pattern::{Search, TextQuery};
use fastrand::Rng;
use serde_json::Value;

use super::Pair;
use crate::demand::{Kind, has_format};
use crate::node::Node;

/// Texts that the functions of CEL can parse.
const PARSABLE: [&str; 8] = ["1s", "1h", "1", "1Gi", "10.0.0.1", "10.0.0.0/8", "https://example.com", "1.0.0"];
/// No longer text is drawn for a number in a rule.
const LONGEST_DRAWN: i64 = 5000;

fn examples(format: &str) -> &'static [&'static str] {
    match format.replace('-', "").as_str() {
        "date" => &["2020-01-01", "2030-12-31"],
        "datetime" => &["2020-01-01T00:00:00Z", "2030-12-31T23:59:59.5+01:00"],
        "duration" => &["1s", "1h30m", "1000h", "0s"],
        "byte" => &["YQ==", "YWJj", "+/+/YWJjYWJjYWJjYWJj"],
        "ipv4" => &["10.0.0.1", "255.255.255.255"],
        "ipv6" => &["::1", "2001:db8:0:0:0:0:0:1"],
        "cidr" => &["10.0.0.0/8", "2001:db8::/32"],
        "mac" => &["00:00:5e:00:53:01", "00-00-5E-00-53-01"],
        "uri" => &["https://example.com", "/a", "ftp://example.com/A?b=c"],
        "hostname" => &["example.com", "a", "A.example.com"],
        "email" => &["a@example.com", "A <a@example.com>"],
        "uuid" | "uuid4" => &["00000000-0000-4000-8000-000000000000", "AAAAAAAAAAAA4AAA8AAAAAAAAAAAAAAA"],
        "uuid3" => &["00000000-0000-3000-8000-000000000000"],
        "uuid5" => &["00000000-0000-5000-8000-000000000000"],
        "bsonobjectid" => &["000000000000000000000000"],
        "hexcolor" => &["#000000", "FFF"],
        "rgbcolor" => &["rgb(0,0,0)"],
        "isbn" | "isbn10" => &["0000000000", "9780000000002"],
        "isbn13" => &["9780000000002"],
        "creditcard" => &["4111111111111111"],
        "ssn" => &["000-00-0000"],
        _ => &[],
    }
}

impl Node<'_> {
    /// The shortest text for a query, but the empty one only if there is no other: it shows little.
    pub fn find_text(&self, query: TextQuery) -> Option<Value> {
        let found = |query| if let Search::Found(text) = self.budget.search(query) { Some(text.into()) } else { None };
        found(TextQuery { shortest: query.shortest.max(1), ..query.clone() }).or_else(|| found(query))
    }
}

/// The plainest first. Texts that take a search come last, and are found only if they are asked for.
pub fn plain<'p>(pair: &'p Pair<'_>, kind: Kind) -> Box<dyn Iterator<Item = Value> + 'p> {
    let schemas = move || pair.nodes().flat_map(|node| node.conjuncts.iter().copied());
    let given = schemas().flat_map(|schema| schema.default.iter().chain(&schema.checks.members));
    let given = given.filter(move |value| Kind::of(value) == Some(kind)).cloned();
    match kind {
        Kind::String => {
            let formatted = schemas().filter(|schema| has_format(schema)).flat_map(|schema| examples(&schema.format));
            let for_both = pair.new.iter().filter_map(|new| {
                let (ours, theirs) = (pair.old.text_query(), new.text_query());
                let (shortest, longest) = (ours.shortest.max(theirs.shortest), ours.longest.min(theirs.longest));
                let matching = [ours.matching, theirs.matching].concat();
                pair.old.find_text(TextQuery { matching, shortest, longest, ..theirs })
            });
            let for_old = std::iter::once_with(|| pair.old.find_text(pair.old.text_query())).flatten();
            Box::new(given.chain(formatted.chain(&["a"]).map(|&text| text.into())).chain(for_both).chain(for_old))
        }
        Kind::Boolean => Box::new([true.into(), false.into()].into_iter()),
        _ => {
            let of_new = Vec::from_iter(pair.new.iter().flat_map(|new| new.conjuncts.iter().copied()));
            let numbers = pair.old.numbers_near_bounds(&of_new).into_iter();
            Box::new(given.chain(numbers.filter(move |number| Kind::of(number) == Some(kind))))
        }
    }
}

/// Values like `first` that differ from it, and from those for any other `index`.
pub fn variants(first: &Value, index: usize) -> Vec<Value> {
    let Some(text) = first.as_str() else {
        let moved = |sign: i64| Some(Value::from(first.as_i64()?.checked_add(sign * index as i64)?));
        return [moved(1), moved(-1), first.as_f64().map(|it| (it + index as f64).into())]
            .into_iter()
            .flatten()
            .collect();
    };
    let digits = index.to_string();
    let letters = String::from_iter(digits.bytes().map(|digit| char::from(digit - b'0' + b'a')));
    let kept = String::from_iter(text.chars().take(text.chars().count().saturating_sub(digits.len())));
    let ends = [digits, letters.to_uppercase(), letters];
    [text, &kept].iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}").into())).collect()
}

fn pick<T>(random: &mut Rng, all: impl IntoIterator<Item = T>) -> Option<T> {
    random.choice(Vec::from_iter(all))
}

/// A number of the hints, or one beside it.
pub fn near_a_hint(random: &mut Rng, hints: &Vocabulary) -> Option<i64> {
    Some(random.choice(&hints.numbers)?.saturating_add(random.i64(-1..=1)))
}

pub fn any(random: &mut Rng, pair: &Pair<'_>, kind: Kind, hints: &Vocabulary) -> Option<Value> {
    let members = pair.old.conjuncts.iter().flat_map(|schema| &schema.checks.members);
    if let Some(member) = pick(random, members) {
        return Some(member.clone());
    }
    match (kind, random.u8(..10)) {
        (Kind::String, 0..=5) if !hints.texts.is_empty() => {
            let [text, other] = [(); 2].map(|()| random.choice(&hints.texts).map_or("", String::as_str));
            let (before, after) =
                random.choice([("", ""), ("", ""), ("", ""), ("", "a"), ("a", ""), (other, ""), (other, "a")])?;
            Some(format!("{before}{text}{after}").into())
        }
        (Kind::String, 0..=1 | 6) if !hints.patterns.is_empty() => {
            let (mut query, pattern) = (pair.old.text_query(), random.choice(&hints.patterns)?.clone());
            if random.bool() { &mut query.matching } else { &mut query.not_matching }.push(pattern);
            pair.old.find_text(query)
        }
        (Kind::String, 2 | 7) if let Some(length) = near_a_hint(random, hints) => {
            let length = usize::try_from(length).ok().filter(|_| length <= LONGEST_DRAWN)?;
            pair.old.find_text(TextQuery { shortest: length, longest: length, ..pair.old.text_query() })
        }
        (Kind::String, 3 | 8) => pick(random, ["", "b", "A", "!"].iter().chain(&PARSABLE)).map(|&text| text.into()),
        (Kind::Integer, 0..=5) if !hints.numbers.is_empty() => near_a_hint(random, hints).map(Value::from),
        (Kind::Fraction, 0..=5) if !hints.numbers.is_empty() => Some((near_a_hint(random, hints)? as f64 + 0.5).into()),
        _ => {
            let value = pick(random, plain(pair, kind).take(40))?;
            if random.u8(..3) == 0 { pick(random, variants(&value, 1)).or(Some(value)) } else { Some(value) }
        }
    }
}

#[cfg(test)]
mod tests {
    use crdfix_gocompat::formats;
    use crdfix_release::Release;

    #[test]
    fn each_format_has_an_example_that_passes_it() {
        let names = "date date-time duration byte ipv4 ipv6 cidr mac uri hostname email uuid uuid3 uuid4 uuid5 \
            bsonobjectid hexcolor rgbcolor isbn isbn10 isbn13 creditcard ssn";
        for name in names.split_whitespace() {
            assert!(formats::test_of(name, Release::NEWEST).unwrap()(super::examples(name)[0]), "{name}");
        }
    }
}
