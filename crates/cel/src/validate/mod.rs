//! What a server refuses in an expression whose types are right: mixed literals, and literals that it cannot use.

mod format_string;

use crdfix_gocompat::pattern;
use crdfix_release::{Capability, Release, Releases};

use crate::typed::{Call, Shape, Typed};
use crate::{Flaw, Type};

pub(super) fn validate(tree: &Typed<'_, '_>, release: Release) -> Result<(), Flaw> {
    check(tree, false, release)
}

/// Checks a node and all in it.
fn check(node: &Typed<'_, '_>, may_mix: bool, release: Release) -> Result<(), Flaw> {
    let parts_may_mix = match node.shape {
        Shape::Call(Call { function: "format", .. }) => true,
        Shape::List | Shape::Map | Shape::OptionalMember => may_mix,
        _ => may_mix && release.has(Capability::CelChecksFormatStrings),
    };
    for part in &node.parts {
        check(part, parts_may_mix, release)?;
    }
    let checked = match node.shape {
        Shape::List | Shape::Map if release.has(Capability::CelExactLiterals) && !may_mix => check_collection(node),
        Shape::Call(call) => check_call(node, call, release),
        _ => Ok(()),
    };
    checked.map_err(|flaw| Flaw { offset: flaw.offset.or(node.offset), ..flaw })
}

fn check_collection(node: &Typed<'_, '_>) -> Result<(), Flaw> {
    let width = if matches!(node.shape, Shape::Map) { 2 } else { 1 };
    for (index, member) in node.parts.iter().enumerate() {
        let first = &node.parts[index % width];
        if member.unmarked().of == Type::Dyn && matches!(member.shape, Shape::OptionalMember) {
            return Err(Flaw::at(member.offset, "a server fails on a `dyn` after `?`"));
        } else if index >= width && member.of != first.of {
            return Err(member.mismatch(&first.of, &member.of));
        }
    }
    Ok(())
}

fn check_call(node: &Typed<'_, '_>, call: Call<'_>, release: Release) -> Result<(), Flaw> {
    let is_function = call.overloads().all(|overload| !overload.is_method);
    match call.function {
        // A server looks for the pattern in the first argument, although that is the text.
        "matches" if is_function && release.has(Capability::CelChecksFirstPattern) => {
            let checked =
                node.parts[0].as_string().map_or(Ok(()), |text| pattern::check(text, Releases::only(release)));
            checked.map_err(|_| Flaw::at(node.parts[0].offset, "invalid matches argument"))
        }
        "format" if release.has(Capability::CelFailsOnComputedFormats) && node.parts[0].as_literal().is_none() => {
            Err(Flaw::new(format!("{release} fails on a format that is no literal")))
        }
        "format" if release.has(Capability::CelChecksFormatStrings) => {
            format_string::check(&node.parts[0], &node.parts[1])
        }
        _ => Ok(()),
    }
}
