//! Numbers that end in a check digit.

use super::is_space;

/// The digits of a book's number. A final `X` is ten.
fn book_digits(text: &str) -> Option<Vec<u32>> {
    let marks: Vec<_> = text.chars().filter(|&mark| !is_space(mark) && mark != '-').collect();
    let digit = |(index, mark): (usize, &char)| match (index, marks.len(), mark) {
        (9, 10, 'X') => Some(10),
        _ => mark.to_digit(10),
    };
    marks.iter().enumerate().map(digit).collect()
}

fn weighted_sum(digits: &[u32], weights: impl Iterator<Item = u32>) -> u32 {
    digits.iter().zip(weights).map(|(digit, weight)| digit * weight).sum()
}

pub(super) fn is_isbn_10(text: &str) -> bool {
    book_digits(text).is_some_and(|digits| digits.len() == 10 && weighted_sum(&digits, 1..).is_multiple_of(11))
}

pub(super) fn is_isbn_13(text: &str) -> bool {
    let weights = [1, 3].into_iter().cycle();
    book_digits(text).is_some_and(|digits| digits.len() == 13 && weighted_sum(&digits, weights).is_multiple_of(10))
}

/// Only the digits count. They must start as those of a known issuer do, and pass Luhn's test.
pub(super) fn is_card_number(text: &str) -> bool {
    let digits: Vec<_> = text.chars().filter_map(|mark| mark.to_digit(10)).collect();
    let has_issuer = matches!(
        (digits.len(), &digits[..]),
        (13 | 16, [4, ..])
            | (14, [3, 0, 0..=5, ..] | [3, 6 | 8, ..])
            | (15, [3, 4 | 7, ..] | [2, 1, 3, 1, ..] | [1, 8, 0, 0, ..])
            | (16, [5, 1..=5, ..] | [6, 0, 1, 1, ..] | [6, 5, ..] | [3, 5, ..])
    );
    let products = digits.iter().rev().zip([1, 2].into_iter().cycle()).map(|(digit, weight)| digit * weight);
    has_issuer && products.map(|product| product / 10 + product % 10).sum::<u32>().is_multiple_of(10)
}
