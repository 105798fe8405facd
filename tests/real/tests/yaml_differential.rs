//! crdfix reads generated texts as kubectl's code does, and that code reads crdfix's edits of them as they were meant.

use std::collections::BTreeMap;
use std::ops::Range;

use crdfix_real::failures::Failures;
use crdfix_real::generate::yaml_texts;
use crdfix_real::oracle::Oracle;
use crdfix_real::release::Release;
use crdfix_real::{json, parallel, settings};
use crdfix_yaml::{self as yaml, Id, Piece, ROOT, Slip, Syntax, Tree, properties};
use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

const BATCH: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    TakenByBoth,
    RefusedByBoth,
    /// kubectl refuses the text, and reads its new spelling as crdfix does.
    Respelled,
    Edited,
    /// The editor says that it cannot make the edit, and writes nothing.
    EditRefused,
    Excused(Excuse),
}

/// Where crdfix departs from kubectl on purpose. `docs/limits.md` has the same list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Excuse {
    TextThatKubectlIgnores,
    ReplacedValueWithoutJsonForm,
    ByteOrderMarkInside,
    CommentAtFirstMarker,
    HiddenDirective,
    PastOurLimit,
    KeysThatKubectlPicksAtRandom,
    BooleanWordsAsKeys,
}

#[test]
fn generated_texts_are_read_as_kubectl_reads_them() {
    let batches: Vec<_> = (0..settings::by_length(20_000, 1_000_000) / BATCH).collect();
    let mut counts = BTreeMap::<Outcome, usize>::new();
    Failures::collect(|failures| {
        let outcomes = parallel::map(&batches, |batch| {
            let (mut oracle, mut rng) = (Oracle::start(Release(37)), settings::rng(&format!("YAML texts {batch}")));
            let mut outcomes = Vec::new();
            for _ in 0..BATCH {
                let text = yaml_texts::text(&mut rng);
                let outcome = failures.check(format_args!("{text:?}"), compare(&text, &mut oracle));
                outcomes.extend(outcome);
                if outcome == Some(Outcome::TakenByBoth) && rng.random_bool(0.5) {
                    outcomes
                        .extend(failures.check(format_args!("{text:?}"), edit(&text, &mut rng, &mut oracle)).flatten());
                }
            }
            outcomes
        });
        outcomes.into_iter().flatten().for_each(|outcome| *counts.entry(outcome).or_default() += 1);
        eprintln!("seed {}: {counts:#?}", settings::seed());
    });
    let share = |outcome| counts.get(&outcome).map_or(0.0, |&count| count as f64 / (batches.len() * BATCH) as f64);
    assert!(share(Outcome::TakenByBoth) > 0.25 && share(Outcome::RefusedByBoth) > 0.25, "the texts are one-sided");
    assert!(share(Outcome::Respelled) > 0.005 && share(Outcome::Edited) > 0.1, "too few texts are changed");
    assert!(share(Outcome::EditRefused) < share(Outcome::Edited) / 100.0, "too many edits are refused");
}

/// What crdfix makes of a file.
#[derive(Default)]
struct Reading {
    /// Without the empty ones.
    documents: Vec<Value>,
    slips: Vec<Slip>,
    respelled: String,
    keeps_boolean_words_apart: bool,
}

struct Refusal {
    error: yaml::Error,
    /// Empty if the file cannot be cut into documents.
    document: Range<usize>,
}

fn read(text: &str) -> Result<Reading, Refusal> {
    let (mut reading, mut copied) = (Reading::default(), 0);
    let pieces = yaml::split_stream(text).map_err(|error| Refusal { error, document: 0..0 })?;
    for (index, piece) in pieces.iter().enumerate() {
        let refusal =
            |error: yaml::Error| Refusal { error: error.shifted(piece.span.start), document: piece.span.clone() };
        if piece.syntax == Syntax::Yaml {
            properties::readers_agree(&text[piece.span.clone()]);
        }
        let tree = yaml::read(&text[piece.span.clone()], piece.syntax).map_err(refusal)?;
        reading.documents.extend(Some(tree.value(ROOT)).filter(|value| !value.is_null()));
        reading.slips.extend(tree.misspellings.iter().map(|misspelling| misspelling.slip));
        let respelled = tree.respelled().map_err(refusal)?;
        fits(text, &pieces, index, &respelled).map_err(|error| Refusal { error, document: piece.span.clone() })?;
        reading.respelled.extend([&text[copied..piece.span.start], &respelled]);
        reading.keeps_boolean_words_apart |= keeps_boolean_words_apart(&tree, ROOT);
        copied = piece.span.end;
    }
    reading.respelled += &text[copied..];
    Ok(reading)
}

/// The check that crdfix makes before it puts a new text in the place of a document.
fn fits(text: &str, pieces: &[Piece], index: usize, new: &str) -> Result<(), yaml::Error> {
    let is_first_yaml = pieces.iter().position(|piece| piece.syntax == Syntax::Yaml) == Some(index);
    if is_first_yaml { yaml::check_first_yaml(text, pieces, index, new) } else { Ok(()) }
}

/// Whether a bare `on` has stayed the key `on`, as it does only after another word for `true` in the same mapping.
fn keeps_boolean_words_apart(tree: &Tree<'_>, id: Id) -> bool {
    tree.children(id).any(|child| {
        let key = tree.key(child);
        (yaml::is_boolean_word(key) && key.parse::<bool>().is_err() && tree.key_text(child) == key)
            || keeps_boolean_words_apart(tree, child)
    })
}

fn are_equal(ours: &[Value], theirs: &[Value]) -> bool {
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).all(|(ours, theirs)| json::differences(ours, theirs).is_empty())
}

/// Of keys such as `1` and `"1"`, Go's order of iteration picks one anew each time.
fn is_ever_answered(text: &str, oracle: &mut Oracle, is_wanted: impl Fn(&[Value]) -> bool) -> bool {
    (0..3000).any(|_| oracle.read_yaml(text).is_ok_and(|documents| is_wanted(&documents)))
}

/// Fails unless kubectl reads a text as these documents.
fn confirm(text: &str, reading: &Reading, oracle: &mut Oracle, outcome: Outcome) -> Result<Outcome, String> {
    match oracle.read_yaml(text) {
        Ok(theirs) if are_equal(&reading.documents, &theirs) => Ok(outcome),
        Ok(_) if reading.keeps_boolean_words_apart => Ok(Outcome::Excused(Excuse::BooleanWordsAsKeys)),
        Ok(_) if is_ever_answered(text, oracle, |theirs| are_equal(&reading.documents, theirs)) => {
            Ok(Outcome::Excused(Excuse::KeysThatKubectlPicksAtRandom))
        }
        Ok(theirs) => {
            Err(format!("{outcome:?}, crdfix reads {} and kubectl {}", json!(reading.documents), json!(theirs)))
        }
        Err(refusal) => Err(format!("{outcome:?}, but kubectl refuses {text:?}: {refusal}")),
    }
}

fn compare(text: &str, oracle: &mut Oracle) -> Result<Outcome, String> {
    let reading = match read(text) {
        Ok(reading) if reading.slips.is_empty() => return confirm(text, &reading, oracle, Outcome::TakenByBoth),
        Ok(reading) => reading,
        Err(refusal) => {
            let Ok(theirs) = oracle.read_yaml(text) else { return Ok(Outcome::RefusedByBoth) };
            let excuse = excuse_for(&refusal, text, &theirs, oracle);
            return excuse.map(Outcome::Excused).ok_or_else(|| format!("only crdfix refuses: {:?}", refusal.error));
        }
    };
    let outcome = match oracle.read_yaml(text) {
        Err(_) => Outcome::Respelled,
        Ok(_) if reading.slips.contains(&Slip::ByteOrderMark) => Outcome::Excused(Excuse::ByteOrderMarkInside),
        Ok(_) if reading.slips.contains(&Slip::CommentAtMarker) => Outcome::Excused(Excuse::CommentAtFirstMarker),
        Ok(_) => return Err(format!("kubectl takes it with its {:?}", reading.slips)),
    };
    if !read(&reading.respelled).is_ok_and(|again| again.slips.is_empty()) {
        return Err(format!("a second run does not leave {:?} alone", reading.respelled));
    }
    confirm(&reading.respelled, &reading, oracle, outcome)
}

/// Why crdfix may refuse a text that kubectl reads as `theirs`.
fn excuse_for(
    Refusal { error, document }: &Refusal,
    text: &str,
    theirs: &[Value],
    oracle: &mut Oracle,
) -> Option<Excuse> {
    const WORD: &str = "zzz";
    let (before, rest) = text.split_at(error.offset);
    let (rest_of_document, later) = rest.split_at(rest.find("\n---").unwrap_or(rest.len()));
    let says = |fragments: &[&str]| fragments.iter().any(|fragment| error.message.contains(fragment));
    let mut is_ever = |text: String, is_wanted: &dyn Fn(&[Value]) -> bool| is_ever_answered(&text, oracle, is_wanted);
    Some(if error.is_past_limit && !says(&["kubectl"]) {
        Excuse::PastOurLimit
    } else if !document.is_empty()
        && text[document.start..text.ceil_char_boundary(error.offset + 1)].contains('\u{feff}')
    {
        Excuse::ByteOrderMarkInside
    } else if text[document.clone()].starts_with("---#") {
        Excuse::CommentAtFirstMarker
    } else if says(&["directive"]) && rest_of_document.contains("---") {
        Excuse::HiddenDirective
    } else if says(&["no JSON form"]) {
        // Through an alias, a key that is replaced may live on as a value.
        let is_kept =
            |after: &str| !says(&["a key"]) || after.split_once('"').is_some_and(|(_, next)| next.starts_with(':'));
        let lacks_word = |documents: &[Value]| !json!(documents).to_string().split(WORD).skip(1).any(is_kept);
        // A tag before a key may be that of its mapping, which must stay.
        let mut starts = [ready_for_text(before), before.to_owned()].into_iter();
        let is_replaced = starts.any(|start| is_ever(format!("{start}{WORD}{rest}"), &lacks_word));
        is_replaced.then_some(Excuse::ReplacedValueWithoutJsonForm)?
    } else if says(&["ignores", "must be a scalar", "the character U+"]) {
        let is_same = |documents: &[Value]| documents == theirs;
        let kept = before.trim_end_matches(' ');
        let space = if kept.ends_with(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']) { "" } else { " " };
        is_ever(format!("{kept}{space}# cut off{later}"), &is_same).then_some(Excuse::TextThatKubectlIgnores)?
    } else {
        return None;
    })
}

/// The text before a scalar, without that scalar's tag, and with a space after an indicator or an anchor.
fn ready_for_text(before: &str) -> String {
    let tag =
        before.rfind('!').filter(|&tag| before[tag..].split_whitespace().skip(1).all(|word| word.starts_with('&')));
    let before = tag.map_or(before.to_owned(), |tag| {
        let anchor = before[tag..].trim_start_matches(|character: char| !character.is_whitespace());
        before[..tag].trim_end_matches('!').to_owned() + anchor.trim_start()
    });
    if before.ends_with(char::is_whitespace) { before } else { before + " " }
}

/// Splices a random patch into one document. `None` if there is nothing to edit.
fn edit(text: &str, rng: &mut StdRng, oracle: &mut Oracle) -> Result<Option<Outcome>, String> {
    let pieces = yaml::split_stream(text).map_err(|error| error.message)?;
    let index = rng.random_range(0..pieces.len().max(1));
    let Some(piece) = pieces.get(index) else { return Ok(None) };
    let (span, choices) = (piece.span.clone(), Vec::from_iter((0..rng.random_range(1..4)).map(|_| rng.random())));
    let spliced = std::panic::catch_unwind(|| properties::splice(&text[span.clone()], piece.syntax, &choices));
    let (edited, value) = match spliced.map_err(|_| "the editor breaks a promise")? {
        Ok((document, _)) if document == text[span.clone()] => return Ok(None),
        Ok((document, _)) if fits(text, &pieces, index, &document).is_err() => return Ok(Some(Outcome::EditRefused)),
        Ok((document, value)) => ([&text[..span.start], &document, &text[span.end..]].concat(), value),
        Err(_) => return Ok(Some(Outcome::EditRefused)),
    };
    match read(&edited) {
        Ok(reading) if reading.slips.is_empty() && reading.documents.contains(&value) => {
            confirm(&edited, &reading, oracle, Outcome::Edited).map(Some)
        }
        _ => Err(format!("the edit gives {edited:?}, which does not hold {value}")),
    }
}
