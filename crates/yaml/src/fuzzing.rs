//! The body of a fuzz target. It panics only if a promise is broken.

use crate::{properties, split_stream};

/// The readers agree, and a patch that is spliced loses no comment. The first 16 bytes describe the patch.
pub fn splice(data: &[u8]) {
    let Some((choices, Ok(text))) = data.split_at_checked(16).map(|(choices, text)| (choices, str::from_utf8(text)))
    else {
        return;
    };
    for piece in split_stream(text).unwrap_or_default().into_iter().filter(|_| !text.contains('\0')) {
        properties::readers_agree(&text[piece.span.clone()]);
        // A refusal is allowed; wrong output is not.
        let _ = properties::splice(&text[piece.span], piece.syntax, choices.as_chunks().0);
    }
}

#[cfg(test)]
mod tests {
    /// A finding of the fuzzer goes here too.
    #[test]
    fn the_target_holds_on_samples() {
        super::splice(b"\x04\x01\x01\x01\x02\x02\0\0\0\0\0\0\0\0\0\0a: &a {k: 1} # one\nb:\n  <<: *a\n");
        super::splice(b"---\xec\xff\xd1C\x1d\xb7]0us\x06\x92\xe5# top\na: &anchor #   text\"\n\n    empty:\nb:\n- x: 1 # one\n  z  own: {}\nflow: {\n  one: 1, # first\n  # before two\n  two: [ ],\n}\nlist:\n    - !!str tagged\n    -\nlast: |\n  end\n");
    }
}
