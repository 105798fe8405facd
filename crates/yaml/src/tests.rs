mod dialect;
mod generated;
mod reading;
mod splicing;
mod writing;

use json_patch::jsonptr::Pointer;
use serde_json::Value;

use super::*;

fn value(text: &str) -> Value {
    properties::readers_agree(text);
    read(text, Syntax::Yaml).unwrap_or_else(|error| panic!("{error:?} in {text:?}")).value(ROOT)
}

fn error(text: &str) -> String {
    read(text, Syntax::Yaml).map(|tree| tree.value(ROOT)).expect_err(text).message
}

fn try_edit(text: &str, patch: Value) -> Result<String, Error> {
    let patch: json_patch::Patch = serde_json::from_value(patch).unwrap();
    let tree = read(text, split_stream(text).unwrap()[0].syntax).unwrap();
    let (mut expected, mut editor) = (tree.value(ROOT), Editor::new(&tree));
    json_patch::patch(&mut expected, &patch).unwrap();
    patch.iter().for_each(|operation| editor.apply(Pointer::root(), operation).unwrap());
    editor.finish(&expected)
}

fn edit(text: &str, patch: Value) -> String {
    try_edit(text, patch).unwrap()
}
