//! The ResourceList of the KRM function specification: its configuration in, its results out.

use crdfix_schema::{ChildPointer, ptr};
use crdfix_yaml::{self as yaml, Editor, Id, Kind, Piece, ROOT, Syntax, Tree};
use json_patch::jsonptr::Pointer;
use json_patch::{AddOperation, PatchOperation};
use serde::Serialize;
use serde_json::Value;

use crate::input::{self, Edits, Envelope, Input};
use crate::{Effect, Finding, ProblemKind, Severity};

const KIND: &str = "ResourceList";
const API_PREFIX: &str = "config.kubernetes.io/v1";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct KrmResult {
    pub message: String,
    pub severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resource_ref: Option<ResourceRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<FieldRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<FileRef>,
    pub tags: Tags,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ResourceRef {
    pub api_version: String,
    pub kind: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
}

#[derive(Serialize)]
pub struct FieldRef {
    pub path: String,
}

#[derive(Serialize)]
pub struct FileRef {
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<usize>,
}

/// kpt fails on a tag that is not a string.
#[derive(Serialize)]
pub struct Tags {
    pub rule: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<Effect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
    /// Set if it is graver than the severity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Severity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unchecked: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Severity>,
}

impl Input<'_> {
    fn sole_piece(&self) -> Option<&Piece> {
        let mentions = |word: &str| memchr::memmem::find(self.text.as_bytes(), word.as_bytes()).is_some();
        match &self.pieces[..] {
            [piece] if [KIND, "functionConfig", API_PREFIX].into_iter().any(mentions) => Some(piece),
            _ => None,
        }
    }

    /// If the input is a ResourceList, its `functionConfig`, which may be null. Text that is past a limit is an error,
    /// so that it is not read up to there again.
    pub fn function_config(&self) -> Result<Option<Value>, Box<Finding>> {
        let Some(piece) = self.sole_piece() else { return Ok(None) };
        let envelope = Envelope::of(self.text, piece);
        let text = envelope.as_ref().map_or(&self.text[piece.span.clone()], |envelope| &envelope.text);
        match yaml::read(text, piece.syntax) {
            Ok(tree) if tree.string(ROOT, "kind") == Some(KIND) => Ok(Some(config_in(&tree))),
            Ok(tree) => misspelt_kind(&tree).map_or(Ok(None), |error| Err(error.into())),
            Err(error) if error.is_past_limit => {
                Err(input::unreadable(self.text, error.shifted(piece.span.start)).into())
            }
            _ => Ok(None),
        }
    }

    /// Adds results to the ResourceList, after those that it has.
    pub fn add_results(&self, edits: &mut Edits, results: &[KrmResult]) -> Result<(), yaml::Error> {
        let Some(piece) = self.sole_piece().filter(|_| !results.is_empty()) else { return Ok(()) };
        let whole = edits.get(&piece.span);
        // The items need not be read again, unless they could only be read together.
        if let Some(Envelope { text, items, .. }) = Envelope::of(self.text, piece).filter(|_| whole.is_none()) {
            let text = with_results_in_batches(&text, results)?;
            let placeholder = yaml::split_items(&text).and_then(|mut items| items.pop());
            if let (Some(placeholder), Some(first), Some(last)) = (placeholder, items.first(), items.last()) {
                let needs_break = !self.text[..last.end].ends_with('\n') && placeholder.end < text.len();
                edits.set(piece.span.start..first.start, &text[..placeholder.start]);
                edits.set(
                    last.end..piece.span.end,
                    &[if needs_break { "\n" } else { "" }, &text[placeholder.end..]].concat(),
                );
                return Ok(());
            }
        }
        let text = with_results(whole.as_deref().unwrap_or(&self.text[piece.span.clone()]), piece.syntax, results)?;
        edits.set(piece.span.clone(), &text);
        Ok(())
    }
}

/// Taken for any other list, such a one would be repaired without its configuration, or not at all.
fn misspelt_kind(tree: &Tree<'_>) -> Option<Finding> {
    let is_for_functions = tree.get(ROOT, "functionConfig").is_some()
        || tree.string(ROOT, "apiVersion").is_some_and(|api| api.trim().starts_with(API_PREFIX));
    let letters = |word: &str| word.split_whitespace().collect::<String>();
    let is_meant = |&id: &Id| {
        letters(tree.key(id)).eq_ignore_ascii_case("kind")
            && matches!(tree.kind(id), Kind::Text(kind) if letters(kind).eq_ignore_ascii_case(KIND))
    };
    (is_for_functions && tree.elements(ROOT).any(|id| is_meant(&id))).then(|| {
        Finding::about_input(ProblemKind::Input, Severity::Error, "the kind of this ResourceList is misspelt")
            .with_remedy("write `kind: ResourceList`, in these letter cases and without spaces")
    })
}

fn config_in(tree: &Tree<'_>) -> Value {
    let Some(id) = tree.get(ROOT, "functionConfig") else { return Value::Null };
    let mut config = tree.value(id);
    // As a number, an unquoted 1.20 would be 1.2.
    for section in ["spec", "data"] {
        let spelling = tree.get(id, section).and_then(|section| tree.bare_text(tree.get(section, "target")?));
        if let Some(spelling) = spelling.filter(|_| config[section]["target"].is_number()) {
            config[section]["target"] = spelling.into();
        }
    }
    config
}

/// As values, results take ten times the memory of their text. So each batch is added and read back on its own, after
/// the last result of the batch before, and what follows that result is copied from there.
fn with_results_in_batches(envelope: &str, results: &[KrmResult]) -> Result<String, yaml::Error> {
    const BATCH: usize = 500;
    let (mut output, mut tail) = (String::new(), String::new());
    for start in (0..results.len()).step_by(BATCH) {
        let batch = &results[start.saturating_sub(1)..results.len().min(start + BATCH)];
        let text = with_results(envelope, Syntax::Yaml, batch)?;
        let tree = yaml::read(&text, Syntax::Yaml)?;
        let list = tree.get(ROOT, "results").map(|results| tree.get(results, "items").unwrap_or(results));
        let ends = Vec::from_iter(list.into_iter().flat_map(|list| tree.elements(list)).map(|id| tree.span(id).end));
        let added = ends.len().checked_sub(batch.len()).map(|first| &ends[first..]).ok_or_else(cannot_add)?;
        let (from, to) = (if start == 0 { 0 } else { added[0] }, added[added.len() - 1]);
        output.push_str(&text[from..to]);
        text[to..].clone_into(&mut tail);
    }
    Ok(output + &tail)
}

fn cannot_add() -> yaml::Error {
    yaml::Error::new(0, "the results cannot be added to this ResourceList")
}

fn with_results(text: &str, syntax: Syntax, results: &[KrmResult]) -> Result<String, yaml::Error> {
    let tree = yaml::read(text, syntax)?;
    let mut list = tree.value(ROOT);
    let results: Vec<Value> =
        results.iter().map(serde_json::to_value).collect::<Result<_, _>>().map_err(|_| cannot_add())?;
    let add = |path, value| PatchOperation::Add(AddOperation { path, value });
    // In their first form, which kpt still reads, the results are the `items` of a mapping.
    let place = if list["results"].is_object() { ptr!["results", "items"] } else { ptr!["results"] };
    let patch: Vec<_> = match place.resolve(&list) {
        Ok(Value::Array(_)) => results.into_iter().map(|result| add(place.at("-"), result)).collect(),
        _ => vec![add(place, results.into())],
    };
    let mut editor = Editor::new(&tree);
    json_patch::patch_unsafe(&mut list, &patch).map_err(|_| cannot_add())?;
    patch.iter().try_for_each(|operation| editor.apply(Pointer::root(), operation)).ok_or_else(cannot_add)?;
    editor.finish(&list)
}
