//! One YAML document. The rare choices are those on which parsers differ, and many of them are errors.

use rand::RngExt;
use rand::rngs::StdRng;

use super::{pick, words};

pub struct Grammar<'a> {
    rng: &'a mut StdRng,
    text: String,
    anchors: Vec<&'static str>,
    /// How often a rare choice is made.
    oddness: f64,
}

impl<'a> Grammar<'a> {
    pub fn new(rng: &'a mut StdRng) -> Grammar<'a> {
        let oddness = pick(rng, &[0.005, 0.02, 0.05, 0.15]);
        Grammar { rng, text: String::new(), anchors: Vec::new(), oddness }
    }

    pub fn document(mut self) -> String {
        match self.rng.random_range(0..12) {
            0 => self.block_value(0, 1, false),
            1 => {
                self.flow_collection(0, 0);
                self.end_line(0);
            }
            choice => {
                let column = if self.is_odd() { 2 } else { 0 };
                self.spaces(column);
                self.block_collection(column, 0, choice > 2);
            }
        }
        self.text
    }

    fn is_odd(&mut self) -> bool {
        self.rng.random_bool(self.oddness)
    }

    fn one_of(&mut self, choices: &[&str]) {
        self.text += pick(self.rng, choices);
    }

    fn usually(&mut self, usual: &[&str], rare: &[&str]) {
        let choices = if self.is_odd() { rare } else { usual };
        self.one_of(choices);
    }

    fn spaces(&mut self, count: usize) {
        self.text += &" ".repeat(count);
    }

    fn indent(&mut self, column: usize) {
        let column = if self.is_odd() { self.rng.random_range(0..column + 3) } else { column };
        self.spaces(column);
    }

    fn line_break(&mut self) {
        self.usually(&["\n"], words::BREAKS);
    }

    fn end_line(&mut self, column: usize) {
        self.usually(&["", "", "", "", " # note", " "], &["#glued", "\t", "\t# tab", " #", " # é: 'x"]);
        self.line_break();
        while self.rng.random_bool(0.1) {
            let column = self.rng.random_range(0..column + 4);
            self.spaces(column);
            self.usually(&["", "# line"], &["\t", "\t# tab", "\t \t"]);
            self.line_break();
        }
    }

    /// Returns whether it wrote any.
    fn properties(&mut self) -> bool {
        let before = self.text.len();
        let is_tag_first = self.rng.random_bool(0.5);
        for is_tag in [is_tag_first, !is_tag_first] {
            if is_tag && self.is_odd() {
                self.one_of(words::TAGS);
            } else if !is_tag && self.rng.random_bool(0.08) {
                let name = if self.is_odd() { pick(self.rng, words::ODD_NAMES) } else { pick(self.rng, words::NAMES) };
                self.anchors.push(name);
                self.text.extend(["&", name]);
            } else {
                continue;
            }
            self.usually(&[" "], &["", "\t", "\n", "\n    "]);
        }
        self.text.len() > before
    }

    fn alias(&mut self) -> bool {
        let has_one = !self.anchors.is_empty() && self.rng.random_bool(0.2);
        if has_one {
            self.text.extend(["*", pick(self.rng, &self.anchors)]);
        }
        has_one
    }

    /// Returns whether it is a merge.
    fn key(&mut self, column: usize) -> bool {
        if self.rng.random_bool(0.04) {
            self.usually(&["<<"], &["'<<'", "! '<<'", "!!merge <<", "!!str <<", "&m <<"]);
            return true;
        }
        if self.rng.random_bool(0.15) {
            self.scalar_or_alias(column, false);
        } else if self.is_odd() && self.rng.random_bool(0.05) {
            self.text += &pick(self.rng, &["k", "é"]).repeat(self.rng.random_range(1022..1027));
        } else {
            self.text.push(self.rng.random_range('a'..='m'));
            self.one_of(&["", "ey", "1", "_x", "-x", " b", "é"]);
        }
        false
    }

    /// The first entry starts where the text ends.
    fn block_collection(&mut self, column: usize, depth: usize, is_map: bool) {
        for index in 0..self.rng.random_range(1..5 - depth.min(2)) {
            if index > 0 {
                self.indent(column);
            }
            let mut is_merge = false;
            if !is_map {
                self.text.push('-');
            } else if self.rng.random_bool(0.03) {
                self.text.push('?');
                self.block_value(column + 1, 9, false);
                if self.rng.random_bool(0.2) {
                    continue;
                }
                self.indent(column);
                self.text.push(':');
                self.block_value(column + 1, depth + 1, false);
                continue;
            } else {
                is_merge = self.key(column + 1);
                self.usually(&[":"], &[" :", "\t:", "\n:"]);
            }
            if is_merge {
                self.merged(column + 1, depth + 1);
                self.end_line(column);
            } else {
                self.block_value(column + 1, depth + 1, is_map);
            }
        }
    }

    fn merged(&mut self, margin: usize, depth: usize) {
        let count = pick(self.rng, &[1, 1, 2, 3]);
        self.text += if count > 1 { " [" } else { " " };
        for _ in 0..count {
            if !self.alias() {
                self.properties();
                self.flow_entries(margin, depth + 1, true);
            }
            self.text += if count > 1 { ", " } else { "" };
        }
        self.text += if count > 1 { "]" } else { "" };
    }

    /// From after an indicator to the end of a line. `margin` is the first column inside the entry.
    fn block_value(&mut self, margin: usize, depth: usize, under_key: bool) {
        let choice = self.rng.random_range(if depth > 3 { 7 } else { 0 }..20);
        if choice < 2 && !under_key {
            let gap = self.rng.random_range(1..4);
            self.spaces(gap);
            return self.block_collection(margin + gap, depth, choice == 0);
        }
        self.usually(&[" "], &["\t", "  ", " \t", ""]);
        if choice < 6 {
            self.properties();
            self.end_line(margin);
            let hangs = usize::from(under_key && choice < 2);
            let column = margin + pick(self.rng, &[0, 1, 1, 3]) * (1 - hangs) - hangs;
            self.spaces(column);
            return self.block_collection(column, depth, choice > 2);
        }
        if self.rng.random_bool(0.08) {
            self.end_line(margin);
            self.indent(margin);
        }
        match choice {
            6..9 if depth < 9 => self.flow_collection(margin, depth),
            9..12 => return self.block_scalar(margin),
            12 if depth < 9 => drop(self.properties()),
            _ => self.scalar_or_alias(margin, true),
        }
        self.end_line(margin);
    }

    fn block_scalar(&mut self, margin: usize) {
        self.properties();
        self.one_of(&["|", ">"]);
        self.usually(&["", "", "", "-", "-", "+", "2", "1-", "+2"], &["0", "9", "++", "12", " x"]);
        self.usually(&["", "", " # head"], &["#glued", "\t", " "]);
        self.line_break();
        for index in 0..self.rng.random_range(0..5) {
            if self.rng.random_bool(0.25) {
                let spaces = self.rng.random_range(0..margin + 3 + index);
                self.spaces(spaces);
                self.usually(&[""], &["\t"]);
            } else {
                self.indent(margin + 1);
                self.usually(&["text", "two words ", "# no comment", "k: v", "- é"], &["\ttab", "...", "'", "\\"]);
                if index > 0 && self.rng.random_bool(0.2) {
                    self.text.extend(["\n", &" ".repeat(margin + 1), pick(self.rng, &[" deeper", "\ttab"])]);
                }
            }
            self.line_break();
        }
    }

    fn flow_gap(&mut self, margin: usize) {
        if self.rng.random_bool(0.15) {
            self.end_line(margin);
            self.indent(margin);
        }
        self.usually(&["", " "], &["\t", "  "]);
    }

    fn flow_collection(&mut self, margin: usize, depth: usize) {
        self.properties();
        let is_map = self.rng.random_bool(0.5);
        self.flow_entries(margin, depth, is_map);
    }

    fn flow_entries(&mut self, margin: usize, depth: usize, is_map: bool) {
        self.text.push(if is_map { '{' } else { '[' });
        for left in (0..self.rng.random_range(0..4)).rev() {
            self.flow_gap(margin);
            let (mut has_value, mut is_merge) = (true, false);
            if is_map || self.rng.random_bool(0.1) {
                self.usually(&[""], &["? ", "?"]);
                is_merge = self.key(margin);
                has_value = self.rng.random_bool(0.9);
                self.usually(if has_value { &[": "] } else { &["", ": "] }, &[":", " : ", ":\t", "\n  : ", ":\n"]);
            }
            match self.rng.random_range(0..4) {
                _ if !has_value => {}
                _ if is_merge => self.merged(margin, depth),
                0 if depth < 4 => self.flow_collection(margin, depth + 1),
                _ => self.scalar_or_alias(margin, true),
            }
            self.flow_gap(margin);
            self.usually(if left > 0 { &[",", ", "] } else { &["", "", "", ","] }, &["", ",", ",,"]);
        }
        self.text.push(if is_map { '}' } else { ']' });
    }

    fn scalar_or_alias(&mut self, margin: usize, may_wrap: bool) {
        if self.alias() {
            return;
        }
        if self.rng.random_bool(0.01) {
            return self.one_of(words::TAGGED);
        }
        self.properties();
        let (quote, usual, rare) = match self.rng.random_range(0..10) {
            0 => return self.one_of(words::TYPED),
            1 => return (0..self.rng.random_range(1..6)).for_each(|_| self.one_of(words::OF_NUMBERS)),
            2 | 3 => ("\"", words::DOUBLE_QUOTED, words::ODD_ESCAPES),
            4 => ("'", words::SINGLE_QUOTED, words::ODD_CHARACTERS),
            _ => ("", words::PLAIN, words::ODD_PLAIN),
        };
        self.text += quote;
        for left in (0..pick(self.rng, &[1, 1, 1, 2, 3])).rev() {
            self.usually(usual, rare);
            if left > 0 && (may_wrap || self.is_odd()) && self.rng.random_bool(0.5) {
                self.one_of(if quote == "\"" { &["", " ", "\t", "\\", " \\"] } else { &["", "", " ", "\t"] });
                for _ in 0..pick(self.rng, &[1, 1, 2, 3]) {
                    self.line_break();
                    self.indent(margin);
                    self.usually(&["", " "], &["\t"]);
                }
            } else if left > 0 {
                self.one_of(&[" ", "", "  ", "\t"]);
            }
        }
        self.text += quote;
    }
}
