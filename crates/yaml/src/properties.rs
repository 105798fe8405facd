//! What must hold for every text and every patch. Property tests and fuzz targets share these checks.

use json_patch::jsonptr::{Pointer, PointerBuf};
use json_patch::{AddOperation, CopyOperation, MoveOperation, PatchOperation, RemoveOperation, ReplaceOperation};
use serde_json::{Value, json};

use super::render::Manner;
use super::{Editor, ROOT, Syntax, block_reader, general_reader};

/// Where the fast reader takes a text, it builds the tree of the general one. Returns whether it took it.
pub fn readers_agree(text: &str) -> bool {
    let Some(fast) = block_reader::read(text) else { return false };
    match general_reader::read(text) {
        Ok(general) => {
            fast.nodes.iter().zip(&general.nodes).for_each(|(fast, general)| assert_eq!(fast, general, "in {text:?}"));
            assert_eq!(fast, general, "in {text:?}");
        }
        Err(error) => panic!("only the fast reader takes {text:?}: {error:?}"),
    }
    true
}

fn places(value: &Value, at: &PointerBuf, found: &mut Vec<PointerBuf>) {
    found.push(at.clone());
    match value {
        Value::Object(map) => map.iter().for_each(|(key, member)| places(member, &at.with_trailing_token(key), found)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| places(item, &at.with_trailing_token(index), found))
        }
        _ => {}
    }
}

/// An operation on the value, made from four arbitrary bytes. It may not apply.
fn operation(value: &Value, [kind, first, second, detail]: [u8; 4]) -> Option<PatchOperation> {
    let fresh = [
        json!("text"),
        json!("on"),
        json!("a: b # c\n\"d\"\u{2028}"),
        json!(8192.0),
        json!(null),
        json!({}),
        json!([]),
        json!({"y": [1, {"k": "v"}], "<<": {"1": true}}),
        json!([[1], "~"]),
    ];
    let mut all = Vec::new();
    places(value, &PointerBuf::new(), &mut all);
    let existing = all.get(1 + usize::from(first) % (all.len() - 1).max(1))?.clone();
    all.retain(|place| matches!(place.resolve(value), Ok(Value::Object(_) | Value::Array(_))));
    let parent = all.get(usize::from(second) % all.len().max(1))?;
    let path = match parent.resolve(value).ok()? {
        Value::Array(items) => parent.with_trailing_token(usize::from(detail) % (items.len() + 1)),
        _ => parent.with_trailing_token(["new", "a", "n", "x/y z"][usize::from(detail) % 4]),
    };
    let value = fresh[usize::from(detail) % fresh.len()].clone();
    Some(match kind % 6 {
        0 => PatchOperation::Add(AddOperation { path, value }),
        1 => PatchOperation::Replace(ReplaceOperation { path: existing, value }),
        2 => PatchOperation::Remove(RemoveOperation { path: existing }),
        3 => PatchOperation::Copy(CopyOperation { from: existing, path }),
        _ => PatchOperation::Move(MoveOperation { from: existing, path }),
    })
}

fn comments(text: &str, syntax: Syntax) -> Vec<&str> {
    let spans = super::read(text, syntax).map(|tree| tree.comments()).unwrap_or_default();
    spans.into_iter().map(|span| text[span].trim_end()).collect()
}

/// Splices the patch that `choices` describe. If that is not refused, the result reads as the patched value, since
/// the editor checks so, and has every comment.
pub fn splice(text: &str, syntax: Syntax, choices: &[[u8; 4]]) -> Result<(String, Value), String> {
    let tree = super::read(text, syntax).map_err(|error| error.message)?;
    let (mut value, mut editor, mut patch) = (tree.value(ROOT), Editor::new(&tree), Vec::new());
    for &choice in choices {
        let mut patched = value.clone();
        let applies = |operation: &PatchOperation| {
            json_patch::patch_unsafe(&mut patched, std::slice::from_ref(operation)).is_ok()
        };
        if let Some(operation) = operation(&value, choice).filter(applies) {
            assert!(
                editor.apply(Pointer::root(), &operation).is_some(),
                "{operation:?} does not apply to {text:?} after {patch:?}"
            );
            patch.push(operation);
            value = patched;
        }
    }
    let output = editor
        .finish(&value)
        .map_err(|error| format!("{}\n{}\n{}", error.message, json!(patch), editor.render(Manner::Faithful)))?;
    let kept = comments(&output, syntax);
    for comment in comments(text, syntax) {
        assert!(kept.contains(&comment), "{comment:?} is lost by {} in\n{output}", json!(patch));
    }
    assert!(!patch.is_empty() || output == text);
    Ok((output, value))
}
