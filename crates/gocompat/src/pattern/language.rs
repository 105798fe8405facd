//! Finds the shortest text that matches some patterns and no others, or shows that there is none.
//!
//! The automata of all patterns run side by side, breadth first, on one character of each kind that they tell apart.

use std::collections::{BTreeSet, HashSet};

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::start;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use super::matching::{simplified, syntax_of};

/// Characters that are tried, on all automata together, before a search gives up.
const MOST_STEPS: usize = 2_000_000;
const AUTOMATON_BYTES: usize = 8 << 20;
/// The characters that stand for their kind if they can, since people will read the text.
const READABLE: &str = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._/:@!";

/// What a text is to be like. Lengths are in characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextQuery {
    pub matching: Vec<String>,
    pub not_matching: Vec<String>,
    pub shortest: usize,
    pub longest: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Search {
    Found(String),
    Impossible,
    /// A pattern is malformed or too large, or the search is.
    Undecided,
}

/// How far a pattern has come. A match anywhere in the text is final.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Progress {
    At(LazyStateID),
    Decided(bool),
}

struct Runner {
    automaton: DFA,
    cache: Cache,
    must_match: bool,
}

/// A text, as the last character and the text before it.
struct Prefix {
    progress: Vec<Progress>,
    length: usize,
    last: Option<(usize, char)>,
}

impl TextQuery {
    /// Adds the characters that it has tried to `steps`.
    pub fn search(&self, steps: &mut usize) -> Search {
        let patterns = self.matching.iter().chain(&self.not_matching);
        match patterns.map(|pattern| syntax_of(pattern)).collect::<Option<Vec<_>>>() {
            _ if self.shortest > self.longest => Search::Impossible,
            Some(none) if none.is_empty() => Search::Found("a".repeat(self.shortest)),
            Some(syntaxes) => self.explore(syntaxes, steps).unwrap_or(Search::Undecided),
            None => Search::Undecided,
        }
    }

    fn explore(&self, syntaxes: Vec<Hir>, steps: &mut usize) -> Option<Search> {
        let (alphabet, last_step) = (alphabet_of(&syntaxes), *steps + MOST_STEPS);
        let class = ClassUnicode::new(alphabet.iter().map(|&letter| ClassUnicodeRange::new(letter, letter)));
        let runner = |(index, syntax)| Runner::new(&simplified(syntax, &class), index < self.matching.len());
        let mut runners: Vec<_> = syntaxes.into_iter().enumerate().map(runner).collect::<Option<_>>()?;
        let progress: Vec<_> = runners.iter_mut().map(Runner::start).collect::<Option<_>>()?;
        let mut seen = HashSet::from([(progress.clone(), 0)]);
        let (mut prefixes, mut next) = (vec![Prefix { progress, length: 0, last: None }], 0);
        while let Some(prefix) = prefixes.get_mut(next) {
            let (progress, length) = (std::mem::take(&mut prefix.progress), prefix.length);
            let ends = runners.iter_mut().zip(&progress).map(|(runner, &at)| runner.is_content_to_end(at));
            if length >= self.shortest && !ends.collect::<Option<Vec<_>>>()?.contains(&false) {
                return Some(Search::Found(spelled(&prefixes, next)));
            }
            for &letter in alphabet.iter().filter(|_| length < self.longest) {
                *steps = Some(*steps + runners.len()).filter(|&steps| steps < last_step)?;
                let moved = runners.iter_mut().zip(&progress).map(|(runner, &at)| runner.read(at, letter));
                let progress: Vec<_> = moved.collect::<Option<_>>()?;
                let is_lost = runners.iter().zip(&progress).any(|(it, &at)| at == Progress::Decided(!it.must_match));
                // Once texts are long enough, the shorter of two with the same progress is as good.
                if !is_lost && seen.insert((progress.clone(), self.shortest.min(length + 1))) {
                    prefixes.push(Prefix { progress, length: length + 1, last: Some((next, letter)) });
                }
            }
            next += 1;
        }
        Some(Search::Impossible)
    }
}

fn spelled(prefixes: &[Prefix], index: usize) -> String {
    let backwards = std::iter::successors(prefixes[index].last, |&(before, _)| prefixes[before].last);
    Vec::from_iter(backwards).into_iter().rev().map(|(_, letter)| letter).collect()
}

impl Runner {
    fn new(syntax: &Hir, must_match: bool) -> Option<Runner> {
        let config = thompson::Config::new().which_captures(WhichCaptures::None).nfa_size_limit(Some(AUTOMATON_BYTES));
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(syntax).ok()?;
        // Clearing the cache would void the states that the search holds.
        let config = DFA::config().cache_capacity(AUTOMATON_BYTES).minimum_cache_clear_count(Some(0));
        let automaton = DFA::builder().configure(config).build_from_nfa(nfa).ok()?;
        Some(Runner { cache: automaton.create_cache(), automaton, must_match })
    }

    fn start(&mut self) -> Option<Progress> {
        self.automaton.start_state(&mut self.cache, &start::Config::new()).ok().map(Progress::At)
    }

    fn read(&mut self, progress: Progress, letter: char) -> Option<Progress> {
        let Progress::At(mut state) = progress else { return Some(progress) };
        for (index, byte) in letter.encode_utf8(&mut [0; 4]).bytes().enumerate() {
            state = self.automaton.next_state(&mut self.cache, state, byte).ok()?;
            // A match shows one byte late. `\B` can give one inside a character, where Go does not look.
            match (state.is_match(), index) {
                (true, 0) => return Some(Progress::Decided(true)),
                (true, _) => return None,
                (false, _) if state.is_dead() => return Some(Progress::Decided(false)),
                (false, _) => {}
            }
        }
        Some(Progress::At(state))
    }

    fn is_content_to_end(&mut self, progress: Progress) -> Option<bool> {
        let matches = match progress {
            Progress::Decided(matches) => matches,
            Progress::At(state) => self.automaton.next_eoi_state(&mut self.cache, state).ok()?.is_match(),
        };
        Some(matches == self.must_match)
    }
}

type Ranges = Vec<(char, char)>;

fn collect_classes(syntax: &Hir, classes: &mut BTreeSet<Ranges>) {
    let ranges = |class: &ClassUnicode| class.iter().map(|range| (range.start(), range.end())).collect();
    match syntax.kind() {
        HirKind::Literal(literal) => {
            classes.extend(String::from_utf8_lossy(&literal.0).chars().map(|letter| vec![(letter, letter)]))
        }
        HirKind::Class(Class::Unicode(class)) => classes.extend([ranges(class)]),
        HirKind::Class(Class::Bytes(class)) => classes.extend(class.to_unicode_class().as_ref().map(ranges)),
        HirKind::Look(_) => classes.extend([vec![('\n', '\n')], vec![('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')]]),
        other => other.subs().iter().for_each(|part| collect_classes(part, classes)),
    }
}

/// One character for each combination of classes that some character is in.
fn alphabet_of(syntaxes: &[Hir]) -> Vec<char> {
    let mut classes = BTreeSet::new();
    syntaxes.iter().for_each(|syntax| collect_classes(syntax, &mut classes));
    let edges =
        classes.iter().flatten().flat_map(|&(first, last)| [first].into_iter().chain((last..=char::MAX).nth(1)));
    let holds = |ranges: &Ranges, letter: char| {
        ranges.get(ranges.partition_point(|&(_, last)| last < letter)).is_some_and(|&(first, _)| first <= letter)
    };
    let mut kinds = HashSet::new();
    let letters = READABLE.chars().chain(' '..='~').chain(['é']).chain(BTreeSet::from_iter(edges)).chain(['\0']);
    letters.filter(|&letter| kinds.insert(Vec::from_iter(classes.iter().map(|class| holds(class, letter))))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn search(matching: &[&str], not_matching: &[&str], shortest: usize, longest: usize) -> Search {
        let owned = |patterns: &[&str]| patterns.iter().map(|pattern| pattern.to_string()).collect();
        TextQuery { matching: owned(matching), not_matching: owned(not_matching), shortest, longest }.search(&mut 0)
    }

    #[test]
    fn finds_the_shortest_text() {
        let found = |text: &str| Search::Found(text.to_owned());
        assert_eq!(search(&["^[a-z0-9]+$"], &["^[a-z]"], 0, 9), found("1"));
        assert_eq!(search(&[r"^v\d+$", "7"], &[], 4, 9), found("v117"));
        assert_eq!(search(&[r"^\pL$"], &["^[A-Za-z]$"], 0, 9), found("é"));
        assert_eq!(search(&["(?m)^a$"], &["^a$", "^\n"], 0, 9), found("a\n"));
        assert_eq!(search(&[], &["^.*$"], 0, 9), found("\n"));
        assert_eq!(search(&[], &["^a+$"], 0, 9), found(""));
    }

    #[test]
    fn shows_that_there_is_none() {
        assert_eq!(search(&[r"^\d+$"], &["^[0-9][0-9]*$"], 0, usize::MAX), Search::Impossible);
        assert_eq!(search(&["^a{1,3}$"], &[], 4, usize::MAX), Search::Impossible);
        assert_eq!(search(&["^a+$"], &["^a{1,3}$"], 0, 3), Search::Impossible);
        assert_eq!(search(&[r"\bab\b"], &["ab"], 0, usize::MAX), Search::Impossible);
    }

    #[test]
    fn gives_up_on_an_automaton_that_explodes() {
        assert_eq!(search(&["^[ab]*a[ab]{40}$"], &["[ab]{41}"], 0, usize::MAX), Search::Undecided);
    }
}
