//! Writes values that have no source text.

use std::fmt::Write;

use serde_json::Value;

use super::layout::Habits;
use super::scalar::{in_quotes, write_quoted, write_string};
use super::writer::Writer;

/// YAML refuses an implicit key of more than 1024 characters.
const LONGEST_IMPLICIT_KEY: usize = 1000;

pub fn to_yaml(value: &Value) -> String {
    let mut writer = Writer::new(Habits::default(), 0);
    writer.block(value, 0);
    writer.text
}

pub fn to_json(value: &Value) -> String {
    let mut writer = Writer::new(Habits::default(), 0);
    writer.json(value, Some(Margin { indent: "", step: "  " }));
    writer.end_line();
    writer.text
}

/// The indentation of flow style that has an entry a line.
#[derive(Clone, Copy)]
pub(super) struct Margin<'a> {
    pub indent: &'a str,
    pub step: &'a str,
}

pub(super) fn has_entries(value: &Value) -> bool {
    value.as_object().is_some_and(|map| !map.is_empty()) || value.as_array().is_some_and(|items| !items.is_empty())
}

impl Writer {
    /// Writes a scalar or an empty collection; a string takes the `quote` of the one that it replaces.
    pub fn leaf(&mut self, value: &Value, quote: Option<char>) {
        match (value, quote) {
            (Value::String(text), Some('\'')) => self.push(&in_quotes(text)),
            (Value::String(text), Some(_)) => write_quoted(&mut self.text, text),
            (Value::String(text), None) => write_string(&mut self.text, text),
            _ => drop(write!(self.text, "{value}")),
        }
    }

    /// Writes `key:`, or a dash if there is no key.
    pub fn head(&mut self, key: Option<&str>, column: usize) {
        let Some(key) = key else { return self.push("-") };
        let start = self.text.len();
        write_string(&mut self.text, key);
        if self.text.len() - start > LONGEST_IMPLICIT_KEY {
            self.text.insert_str(start, "? ");
            self.end_line();
            self.indent(column);
        }
        self.push(":");
    }

    /// Ends the head of an entry that holds a block collection, and returns the column of its entries.
    pub fn nest(&mut self, column: usize, under_key: bool, is_map: bool) -> usize {
        if !under_key {
            return column + 2;
        }
        self.end_line();
        column + if is_map { self.habits.map_indent } else { self.habits.list_indent }
    }

    pub fn block(&mut self, value: &Value, column: usize) {
        match value {
            Value::Object(map) if !map.is_empty() => {
                map.iter().for_each(|(key, member)| self.block_entry(Some(key), member, column));
            }
            Value::Array(items) if !items.is_empty() => {
                items.iter().for_each(|item| self.block_entry(None, item, column));
            }
            _ => self.leaf(value, None),
        }
        self.end_line();
    }

    fn block_entry(&mut self, key: Option<&str>, value: &Value, column: usize) {
        self.indent(column);
        self.head(key, column);
        if has_entries(value) {
            let column = self.nest(column, key.is_some(), value.is_object());
            self.block(value, column);
        } else {
            self.push(" ");
            self.block(value, column);
        }
    }

    /// Writes what comes before an entry in flow style, or, with `is_first`, before the closing bracket.
    pub fn separator(&mut self, is_first: bool, indent: Option<&str>) {
        if !is_first {
            self.after_value(",");
        }
        match indent {
            Some(indent) => {
                self.end_line();
                self.push(indent);
            }
            None if !is_first && self.habits.spaced => self.push(" "),
            None => {}
        }
    }

    pub fn json_key(&mut self, key: &str) {
        write_quoted(&mut self.text, key);
        self.push(if self.habits.spaced { ": " } else { ":" });
    }

    /// Writes JSON: an entry a line if there is a margin, else on one line.
    pub fn json(&mut self, value: &Value, margin: Option<Margin<'_>>) {
        if !has_entries(value) {
            return self.leaf(value, Some('"'));
        }
        let indent = margin.map(|margin| [margin.indent, margin.step].concat());
        let inner = margin.zip(indent.as_deref()).map(|(margin, indent)| Margin { indent, ..margin });
        let members = value.as_object().into_iter().flatten().map(|(key, member)| (Some(key), member));
        let elements = value.as_array().into_iter().flatten().map(|element| (None, element));
        self.push(if value.is_object() { "{" } else { "[" });
        for (index, (key, value)) in members.chain(elements).enumerate() {
            self.separator(index == 0, indent.as_deref());
            if let Some(key) = key {
                self.json_key(key);
            }
            self.json(value, inner);
        }
        self.separator(true, margin.map(|margin| margin.indent));
        self.push(if value.is_object() { "}" } else { "]" });
    }
}
