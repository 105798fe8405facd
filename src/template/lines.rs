//! A template as lines, each in the branch that decides whether it is written.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use crdfix_schema::KIND;

use super::Obstacle;
use super::actions::{self, Action, Role, Test};
use crate::manifest::Carrier;

const DEEPEST: usize = 64;

/// Names a test by its text and by what `.` is there, so that it is the same in an edited template.
pub type Condition = u64;

pub struct Template<'a> {
    pub text: &'a str,
    pub lines: Vec<Line>,
    /// Each comes after the one that it lies in.
    pub branches: Vec<Branch>,
}

#[derive(Clone)]
pub struct Branch {
    pub outer: Option<usize>,
    pub condition: Condition,
    /// What the condition must be for the branch to be written.
    pub wants: bool,
    pub repeats: bool,
    /// It is a `define`, or lies in one.
    is_named: bool,
    /// The action with the test.
    pub action: Range<usize>,
    /// Names what `.` is inside it.
    pub scope: u64,
}

/// One line, or several if an action spans them.
pub struct Line {
    pub span: Range<usize>,
    pub form: Form,
    pub branch: Option<usize>,
    /// How many blocks are open after it.
    pub depth: usize,
    /// Its actions. A block that opens and closes on it is one.
    pub actions: Vec<Range<usize>>,
    /// It belongs to a document with a CRD, or with an object that one is derived from.
    pub is_of_definition: bool,
    /// Why its part in the output cannot be told.
    obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Text,
    /// `---`
    Separator,
    /// Only actions that write nothing, or a part of a `define`.
    Control,
    /// Only actions, which write any number of lines.
    Output,
}

pub fn hash(value: impl Hash) -> u64 {
    fnv::FnvBuildHasher::default().hash_one(value)
}

pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn is_blank(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim().is_empty()
}

/// The blocks that are open, each with its present branch.
#[derive(Default)]
struct Nesting {
    open: Vec<usize>,
    branches: Vec<Branch>,
}

impl Nesting {
    fn add(&mut self, outer: Option<usize>, test: Test<'_>, action: &Action<'_>) {
        let around = outer.map_or(0, |outer| self.branches[outer].scope);
        let pipeline = test.pipeline.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(test.pipeline);
        let equality = pipeline.strip_prefix("ne ").map(|operands| format!("eq {operands}"));
        let negated = pipeline.strip_prefix("not ").filter(|rest| !rest.contains(' ')).or(equality.as_deref());
        let condition = hash((around, negated.unwrap_or(pipeline)));
        let (scope, action) = (if test.moves_dot { condition } else { around }, action.span.clone());
        let is_named = test.is_named || outer.is_some_and(|outer| self.branches[outer].is_named);
        self.open.push(self.branches.len());
        self.branches.push(Branch {
            outer,
            condition,
            wants: negated.is_none(),
            repeats: test.repeats,
            is_named,
            action,
            scope,
        });
    }

    fn is_in_define(&self) -> bool {
        self.open.last().is_some_and(|&branch| self.branches[branch].is_named)
    }

    fn follow(&mut self, action: &Action<'_>) -> Result<(), Obstacle> {
        let obstacle = |problem| Obstacle { span: action.span.clone(), problem };
        let unopened = || obstacle("no block is open here");
        match action.role {
            Role::Opens(_) if self.open.len() >= DEEPEST => {
                return Err(obstacle("blocks are nested more than 64 deep, the limit"));
            }
            Role::Opens(test) => self.add(self.open.last().copied(), test, action),
            Role::Else(test) => {
                let before = self.branches[self.open.pop().ok_or_else(unopened)?].clone();
                let (scope, index) = (before.outer.map_or(0, |outer| self.branches[outer].scope), self.branches.len());
                self.branches.push(Branch { wants: !before.wants, repeats: false, scope, ..before });
                match test {
                    Some(test) => self.add(Some(index), test, action),
                    None => self.open.push(index),
                }
            }
            Role::End => drop(self.open.pop().ok_or_else(unopened)?),
            Role::Silent | Role::Output => {}
        }
        Ok(())
    }
}

impl<'a> Template<'a> {
    pub fn parse(text: &'a str) -> Result<Template<'a>, Obstacle> {
        let (all, mut nesting, mut lines) = (actions::scan(text)?, Nesting::default(), Vec::<Line>::new());
        let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |found| from + found + 1);
        let (mut start, mut rest, mut has_content) = (0, &all[..], false);
        while start < text.len() {
            let (mut end, mut count) = (line_end(start), 0);
            while let Some(action) = rest.get(count).filter(|action| action.span.start < end) {
                (end, count) = (if action.span.end < end { end } else { line_end(action.span.end) }, count + 1);
            }
            let (own, branch) = (rest.split_off(..count).unwrap_or_default(), nesting.open.last().copied());
            let mut is_in_define = nesting.is_in_define();
            for action in own {
                nesting.follow(action)?;
                is_in_define |= nesting.is_in_define();
            }
            let mut line = Line { branch, depth: nesting.open.len(), ..Line::of(text, start..end, own) };
            if is_in_define {
                (line.form, line.obstacle) = (Form::Control, None);
            }
            match line.form {
                Form::Control if nesting.is_in_define() => {}
                Form::Control => line.obstacle = joins_lines(text, &line.span, own, has_content),
                Form::Separator => has_content = false,
                Form::Text | Form::Output => has_content |= !is_blank(&text[start..end]),
            }
            lines.push(line);
            start = end;
        }
        if let Some(&unclosed) = nesting.open.last() {
            return Err(Obstacle {
                span: nesting.branches[unclosed].action.clone(),
                problem: "this block has no `end`",
            });
        }
        for document in lines.split_mut(|line| line.form == Form::Separator) {
            if is_definition(
                document.iter().filter(|line| line.form == Form::Text).map(|line| &text[line.span.clone()]),
            ) {
                document.iter_mut().try_for_each(|line| line.obstacle.take().map_or(Ok(()), Err))?;
                document.iter_mut().for_each(|line| line.is_of_definition = true);
            }
        }
        Ok(Template { text, lines, branches: nesting.branches })
    }

    pub fn text_of(&self, line: &Line) -> &'a str {
        &self.text[line.span.clone()]
    }
}

impl Line {
    fn of(text: &str, span: Range<usize>, own: &[Action<'_>]) -> Line {
        let (mut groups, mut open, mut stray) = (Vec::<Range<usize>>::new(), 0usize, None);
        for action in own {
            match groups.last_mut().filter(|_| open > 0) {
                Some(group) => group.end = action.span.end,
                None => groups.push(action.span.clone()),
            }
            match action.role {
                Role::Else(_) | Role::End if open == 0 => stray = Some(action.span.clone()),
                Role::Opens(_) => open += 1,
                Role::End => open -= 1,
                _ => {}
            }
        }
        let has_text_beside = |spans: &mut dyn Iterator<Item = Range<usize>>| {
            let mut from = span.start;
            spans
                .chain(std::iter::once(span.end..span.end))
                .any(|it| !is_blank(&text[std::mem::replace(&mut from, it.end)..it.start]))
        };
        let stray = stray.or_else(|| groups.last().filter(|_| open > 0).cloned());
        // Some charts put actions into comments, so that the template is valid YAML too.
        let leaves_comment = |it: &Action<'_>| text[it.span.clone()].contains("nindent ");
        let is_cover =
            text[span.clone()].trim_start().starts_with('#') && (stray.is_some() || own.iter().any(leaves_comment));
        let has_output = own.iter().any(|it| it.role == Role::Output);
        let form = match own {
            _ if text[span.clone()].starts_with("---") => Form::Separator,
            [_, ..] if !has_output && (is_cover || !has_text_beside(&mut own.iter().map(|it| it.span.clone()))) => {
                Form::Control
            }
            [_, ..] if is_cover || !has_text_beside(&mut groups.iter().cloned()) => Form::Output,
            _ => Form::Text,
        };
        let obstacle = stray.map(|span| Obstacle { span, problem: "a block starts or ends in the middle of a line" });
        Line { span, form, branch: None, depth: 0, actions: groups, is_of_definition: false, obstacle }
    }
}

/// With `-}}`, the next line takes the indentation of the action, or is joined to the line before.
fn joins_lines(text: &str, line: &Range<usize>, own: &[Action<'_>], has_content: bool) -> Option<Obstacle> {
    let (first, last) = own.first().zip(own.last()).filter(|(_, last)| last.trims_after)?;
    let next = text[line.end..].lines().find(|next| !is_blank(next))?;
    let is_harmless = next.trim_start().starts_with("{{")
        || next.starts_with("---")
        || match first.trims_before {
            true => !has_content && indent_of(next) == 0,
            false => indent_of(next) == indent_of(&text[line.clone()]),
        };
    (!is_harmless)
        .then(|| Obstacle { span: last.span.clone(), problem: "this action takes the indentation off the next line" })
}

fn is_definition<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let kind_in = |line: &'a str| {
        let value = line.trim_start_matches([' ', '-', '"', '\u{feff}']).strip_prefix("kind")?;
        Some((line.len() - value.len(), value.trim_start_matches(['"', ' ']).strip_prefix(':')?))
    };
    let names_definition = |value: &str| {
        let word =
            value.trim_start_matches([' ', '"', '\'']).split(|letter: char| !letter.is_ascii_alphabetic()).next();
        word.is_some_and(|word| word == KIND || Carrier::ALL.iter().any(|carrier| carrier.kind() == word))
    };
    let kinds = Vec::from_iter(lines.filter_map(kind_in));
    let outermost = kinds.iter().map(|(column, _)| *column).min();
    let is_list = kinds.iter().any(|&(column, value)| Some(column) == outermost && value.contains("List"));
    kinds.iter().any(|&(column, value)| (is_list || Some(column) == outermost) && names_definition(value))
}
