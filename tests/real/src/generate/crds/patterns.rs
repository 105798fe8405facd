//! Regular expressions in Go's syntax, with some of other dialects.

use super::Dice;

const ATOMS: &[&str] = &[
    "a", "b", "ab", "1", "-", ".", "é", "A", " ", "}", "]", "{", r"\.", r"\d", r"\W", r"\s", r"\S", r"\b", r"\B",
    r"\x41", r"\x{e9}", r"\141", r"\0", r"\t", r"\v", r"\<", r"\_", r"\Q.a\E", r"\pL", r"\PN", "$", "^", r"\z", r"\A",
    "#",
];
const FOREIGN_ATOMS: &[&str] = &[
    r"\u00e9",
    r"\Z",
    r"\1",
    r"\h",
    r"\e",
    r"\cA",
    r"\é",
    r"\x{110000}",
    r"\xg",
    r"\C",
    r"\E",
    "[^]",
    "[]",
    "(?#a)",
    "(?x)",
    "(?)",
    "(?i-)",
    "(?-i)",
    "(",
    ")",
    "[",
    "\\",
    r"\8",
    r"\Q",
    r"\p",
    "(?P=n)",
];
const MEMBERS: &[&str] = &[
    "a",
    "a-z",
    "0-9",
    "A-F",
    "-",
    "_",
    ".",
    "^",
    "[",
    "&&",
    "~~",
    "+--",
    "é",
    r"\]",
    r"\d",
    r"\w",
    r"\S",
    r"\-",
    "[:alpha:]",
    "[:^digit:]",
    r"\x00-\x{FF}",
];
const FOREIGN_MEMBERS: &[&str] = &["z-a", r"a-\d", r"\b", "[:word", "[:nope:]", r"\u0041", "]", r"\Qa\E"];
const CLASS_NAMES: &[&str] = &[
    "L",
    "Lu",
    "^Ll",
    "Nd",
    "Greek",
    "Han",
    "Any",
    "C",
    "Cs",
    "Letter",
    "letter",
    "greek",
    "LC",
    "Cn",
    "Assigned",
    "ASCII",
    "punct",
    "Punct",
    "digit",
    "Alpha",
    "IsLatin",
    "Script=Greek",
    "Old_Italic",
    "SignWriting",
    "Dogra",
    "Wancho",
    "Yezidi",
    "Kawi",
    "Garay",
    "Decimal Number",
    "Combining_Mark",
    "",
];
const COUNTS: &[&str] = &["*", "+", "?", "*?", "+?", "{2}", "{0}", "{1,}", "{0,3}", "{2,40}", "{,2}", "{01}"];
const FOREIGN_COUNTS: &[&str] =
    &["{1000}", "{1001}", "{1,2048}", "{3,2}", "**", "++", "{2}{3}", "{99999999999}", "{0,}+"];
const OPENERS: &[&str] = &["(", "(?:", "(?i:", "(?P<n>", "(?s)(", "(?i)(?:", "(?U:", "(?m:"];
const FOREIGN_OPENERS: &[&str] = &["(?<n>", "(?=", "(?!", "(?<=", "(?>", "(?P<>", "(?P<é>", "(?z:", "(?i-i-s:"];

pub(super) fn pattern(dice: &mut Dice) -> String {
    if dice.chance(0.003) {
        let (close, times) = dice.pick(&[(")*", 400), (")*", 600), (")", 900), (")", 1100), ("|b)", 400), ("b)", 600)]);
        return format!("{}a{}", "(".repeat(times), close.repeat(times));
    }
    let (start, end) = dice.pick(&[("", ""), ("^", "$"), ("^", "")]);
    format!("{start}{}{end}", alternatives(2, dice))
}

fn either(own: &[&'static str], foreign: &[&'static str], dice: &mut Dice) -> &'static str {
    let choices = if dice.chance(0.03) || dice.slips() { foreign } else { own };
    dice.pick(choices)
}

fn alternatives(depth: usize, dice: &mut Dice) -> String {
    let mut text = String::new();
    for _ in 0..dice.pick(&[1, 1, 2, 3]) {
        text += &atom(depth, dice);
        text += if dice.chance(0.4) { either(COUNTS, FOREIGN_COUNTS, dice) } else { "" };
        text += if dice.chance(0.1) { "|" } else { "" };
    }
    text
}

fn named_class(dice: &mut Dice) -> String {
    format!(r"\{}{{{}}}", dice.pick(&['p', 'p', 'P']), dice.pick(CLASS_NAMES))
}

fn atom(depth: usize, dice: &mut Dice) -> String {
    match dice.below(20) {
        0..3 if depth > 0 => format!("{}{})", either(OPENERS, FOREIGN_OPENERS, dice), alternatives(depth - 1, dice)),
        3..8 => {
            let mut members = String::from(dice.pick(&["", "", "^"]));
            for _ in 0..=dice.below(3) {
                members +=
                    &if dice.chance(0.05) { named_class(dice) } else { either(MEMBERS, FOREIGN_MEMBERS, dice).into() };
            }
            format!("[{members}]")
        }
        8 => named_class(dice),
        _ => either(ATOMS, FOREIGN_ATOMS, dice).to_owned(),
    }
}
