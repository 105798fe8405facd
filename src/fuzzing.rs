//! The body of a fuzz target. It panics only if a promise is broken.

use crate::{Effect, Options, Release, Target};

/// The whole function never panics or gives up, and a second run changes nothing. The first byte chooses the target.
pub fn repair(data: &[u8]) {
    let Some((&choice, Ok(text))) = data.split_first().map(|(choice, text)| (choice, str::from_utf8(text))) else {
        return;
    };
    let target = Release::all().nth(usize::from(choice % 32)).map(Target::from);
    let mut options = Options::default();
    options.target = target;
    options.allow.push(Effect::Lossy);
    match crate::repair_text(text, &options) {
        Ok(once) => {
            let twice =
                crate::repair_text(&once.text, &options).unwrap_or_else(|error| panic!("{error}\nin {}", once.text));
            assert_eq!(once.text, twice.text);
        }
        Err(error) => assert!(!error.to_string().contains("cannot settle"), "{error}"),
    }
}

#[cfg(test)]
mod tests {
    /// A finding of the fuzzer goes here too.
    #[test]
    fn the_target_holds_on_samples() {
        super::repair(
            b"\x06apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: a}\n",
        );
        super::repair(&[b"\x19", &include_bytes!("../tests/reports/tagged-union.1.34.yaml")[..]].concat());
    }
}
