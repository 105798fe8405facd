//! Seeded properties over awkward documents.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const AWKWARD: &str = r#"# top
a: &anchor # head
    # above k
    k: plain
      on two lines # beside
    'q': "quoted
      text"

    empty:
b:
- x: 1 # one
  z: |2 # header
      deep

    text
     # inside, so no comment
-   - nested
    - &two 2
- [1, {f: g}, *two] # flow
- # on the dash
  m: >-
    folded
        # stray
keep: |+
  kept

alias: *anchor
merged:
  <<: *anchor
  own: {}
flow: {
  one: 1, # first
  # before two
  two: [ ],
}
list:
    - !!str tagged
    -
last: |
  end
"#;

const JSON: &str = "{\n\t\"a\": {\"k\": [1, 2.0, \"\\ud83d\\ude00\\/\"], \"e\": {}},\n\t\"b\": [\n\t\t{\n\t\t\t\"x\": null\n\t\t},\n\t\t[]\n\t]\n}";

const HEADS: &[&str] =
    &["", "", "a: ", "b: ", "key:", "- ", "- ", "-", "- c: ", "- - ", "'q': ", "\"d\" : ", "y: ", "1: ", "# "];
const TAILS: &[&str] = &[
    "",
    "",
    "x",
    "two words ",
    "x # c",
    "x#y",
    "a:b",
    "-1",
    "- x",
    "|",
    "|-",
    ">",
    ">-",
    "|2",
    "|+",
    "'it''s'",
    "'open",
    "shut'",
    "\"a\\n\\u00e9\"",
    "\"open \\",
    "shut\"",
    "{}",
    "[]",
    "[a]",
    "[ 1, 'b' , ]",
    "[a b]",
    "~",
    "é\tx",
    "*a",
    "&a x",
    "...",
    "? x",
    ": x",
    "%",
    "--a",
    "---",
    "::1",
    ":: x",
    "-#",
];

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn splicing_equals_patching_and_keeps_every_comment(form in 0..4usize, choices in vec(any::<[u8; 4]>(), 0..6)) {
        let text = [AWKWARD.to_owned(), AWKWARD.replace('\n', "\r\n"), AWKWARD.trim_end().to_owned(), JSON.to_owned()][form].clone();
        let syntax = if form == 3 { Syntax::Json } else { Syntax::Yaml };
        let (output, value) = properties::splice(&text, syntax, &choices).map_err(TestCaseError::fail)?;
        if form == 3 {
            prop_assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), value);
        } else {
            // A parser of the libyaml family, as that of Kubernetes is.
            prop_assert!(serde_yaml::from_str::<serde::de::IgnoredAny>(&output).is_ok(), "{output}");
            prop_assert!(form != 1 || !output.replace("\r\n", "").contains('\n'), "{output:?}");
        }
    }

    #[test]
    fn replacing_one_scalar_changes_no_other_byte(chosen in select(&["x: 1", "one: 1"][..]), number in 2..1000u32) {
        let path = if chosen == "x: 1" { "/b/0/x" } else { "/flow/one" };
        let output = edit(AWKWARD, serde_json::json!([{"op": "replace", "path": path, "value": number}]));
        prop_assert_eq!(output, AWKWARD.replace(chosen, &chosen.replace('1', &number.to_string())));
    }
}

#[test]
fn the_fast_reader_equals_the_general_one() {
    let line = (select(&[0, 0, 0, 1, 2, 2, 4][..]), select(HEADS), select(TAILS))
        .prop_map(|(indent, head, tail)| format!("{}{head}{tail}", " ".repeat(indent)));
    let taken = std::cell::Cell::new(0);
    let outcome = proptest::test_runner::TestRunner::new(seeded(60_000)).run(
        &(vec(line, 1..5), select(&["", "\n"][..])),
        |(lines, end)| {
            taken
                .set(taken.get() + usize::from(properties::readers_agree(&format!("top:\n{}{end}", lines.join("\n")))));
            Ok(())
        },
    );
    outcome.unwrap();
    assert!(taken.get() > 3000, "the fast reader took only {} documents", taken.get());
}

#[test]
fn the_fast_reader_folds_as_the_general_one() {
    const LINES: [&str; 5] = ["", " ", "  text", "   deeper", "     # deepest "];
    let mut taken = 0;
    for header in [">", ">-", ">2", "|"] {
        for number in 0..LINES.len().pow(4) {
            let lines = [0, 1, 2, 3].map(|place| LINES[number / LINES.len().pow(place) % LINES.len()]);
            taken += usize::from(properties::readers_agree(&format!("a: {header}\n{}\nb: 1\n", lines.join("\n"))));
        }
    }
    assert!(taken > 1500, "the fast reader took only {taken} documents");
}
