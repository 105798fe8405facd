//! Lines as Kubernetes' parser has them: a lone CR, U+0085, U+2028 and U+2029 end one too.

pub(super) const BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// The bytes of the line break at a position, or 0.
pub(super) fn break_length(text: &str, position: usize) -> usize {
    match text.as_bytes()[position..] {
        // kubectl drops one CR before each LF, and its parser another.
        [b'\r', b'\r', b'\n', ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..] => 3,
        [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => 2,
        [b'\n' | b'\r', ..] => 1,
        _ => 0,
    }
}

pub(super) fn spaces_at(text: &str, position: usize) -> usize {
    // Schemas are indented so deeply that spaces are half of a file, so take eight at a time.
    let (words, rest) = text.as_bytes()[position..].as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        let different = u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]);
        if different != 0 {
            return index * 8 + different.trailing_zeros() as usize / 8;
        }
    }
    words.len() * 8 + rest.iter().take_while(|&&byte| byte == b' ').count()
}

pub(super) fn line_start(text: &str, mut position: usize) -> usize {
    while position >= 8 && text.as_bytes()[position - 8..position] == [b' '; 8] {
        position -= 8;
    }
    while let Some(found) = text.as_bytes()[..position].iter().rposition(|byte| !(b' '..0x80).contains(byte)) {
        if text[..=found].ends_with(BREAKS) {
            return found + 1;
        }
        position = text.floor_char_boundary(found);
    }
    0
}

/// The end of the line, before its line break.
pub(super) fn line_content_end(text: &str, mut position: usize) -> usize {
    let may_break = |byte: &u8| !(b' '..0xc2).contains(byte);
    while let Some(found) = text.as_bytes()[position..].iter().position(may_break) {
        if break_length(text, position + found) > 0 {
            return position + found;
        }
        position += found + 1;
    }
    text.len()
}

/// The end of the line, after its line break.
pub(super) fn line_end(text: &str, position: usize) -> usize {
    let end = line_content_end(text, position);
    end + break_length(text, end)
}

/// Each line with its line break.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) = text.split_at(line_end(text, 0));
        Some(line).filter(|line| !line.is_empty())
    })
}

/// The next position that is neither white space nor in a comment.
pub(super) fn skip_trivia(text: &str, mut position: usize) -> usize {
    loop {
        position += spaces_at(text, position);
        match (text.as_bytes().get(position), break_length(text, position)) {
            (Some(b'\t'), _) => position += 1,
            (Some(b'#'), _) => position = line_content_end(text, position),
            (_, 0) => return position,
            (_, length) => position += length,
        }
    }
}

/// The characters other than tabs, LF and printable ones, with their offsets.
pub(super) fn unusual_characters(text: &str) -> impl Iterator<Item = (usize, char)> {
    const CHUNK: usize = 256;
    // No early exit and no branch, so that the scan is vectorised.
    let suspect = |byte: u8| ((byte < b' ') & (byte != b'\n') & (byte != b'\t')) | (byte >= 0x7f);
    let chunks = text.as_bytes().chunks(CHUNK).enumerate();
    chunks.filter(move |(_, chunk)| chunk.iter().fold(false, |found, &byte| found | suspect(byte))).flat_map(
        |(index, chunk)| {
            let start = text.ceil_char_boundary(index * CHUNK);
            let characters = text[start..text.ceil_char_boundary(index * CHUNK + chunk.len())].char_indices();
            characters
                .filter(|&(_, character)| !matches!(character, '\n' | '\t') && crate::scalar::needs_escape(character))
                .map(move |(offset, character)| (start + offset, character))
        },
    )
}
