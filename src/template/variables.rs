//! Which assignment each use of a variable reads. An edit must not change that.

use std::collections::{HashMap, HashSet};

use super::actions::{self, Role};

/// An action without its numbers, which may be those of an `indent`, with a variable that it reads and the action
/// that has set that last.
pub type Binding = (String, String, Option<String>);

fn variables_in(action: &str) -> impl Iterator<Item = &str> {
    let name = |rest: &str| rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
    action.split('$').skip(1).map(move |rest| &rest[..name(rest)]).filter(|name| !name.is_empty())
}

pub fn bindings(template: &str) -> HashSet<Binding> {
    // The assignments of each open block.
    let (mut blocks, mut bindings) = (vec![HashMap::<&str, String>::new()], HashSet::new());
    for action in actions::scan(template).unwrap_or_default() {
        let text = &template[action.span];
        let plain = text.replace(|letter: char| letter.is_ascii_digit(), "");
        let (targets, source) = text.split_once('=').filter(|_| action.role != Role::Output).unwrap_or(("", text));
        for name in variables_in(source) {
            let assignment = blocks.iter().rev().find_map(|block| block.get(name)).cloned();
            bindings.insert((plain.clone(), name.to_owned(), assignment));
        }
        match action.role {
            Role::Opens(_) => blocks.push(HashMap::new()),
            Role::End => blocks.truncate(blocks.len().max(2) - 1),
            _ => {}
        }
        for name in variables_in(targets) {
            // `=` sets the variable of an outer block.
            let holder = blocks.iter().rposition(|block| block.contains_key(name)).filter(|_| !targets.ends_with(':'));
            let holder = holder.unwrap_or(blocks.len() - 1);
            blocks[holder].insert(name, plain.clone());
        }
    }
    bindings
}
