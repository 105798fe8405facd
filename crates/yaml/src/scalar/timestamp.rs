//! What may carry the tag `!!timestamp`. It stays text either way.

use std::ops::RangeInclusive;

struct Rest<'a>(&'a str);

impl Rest<'_> {
    fn number(&mut self, digits: RangeInclusive<usize>, values: RangeInclusive<u32>) -> Option<u32> {
        let length = self.0.bytes().take(*digits.end()).take_while(u8::is_ascii_digit).count();
        let number;
        (number, self.0) = self.0.split_at(length);
        number.parse().ok().filter(|value| digits.contains(&length) && values.contains(value))
    }

    fn sign(&mut self, signs: &[char]) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(signs)?;
        Some(self)
    }

    fn date(&mut self) -> Option<()> {
        let year = self.number(4..=4, 0..=9999)?;
        let days = match self.sign(&['-'])?.number(1..=2, 1..=12)? {
            2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        self.sign(&['-'])?.number(1..=2, 1..=days).map(drop)
    }

    fn time(&mut self) -> Option<()> {
        self.number(1..=2, 0..=23)?;
        self.sign(&[':'])?.number(1..=2, 0..=59)?;
        self.sign(&[':'])?.number(1..=2, 0..=59)?;
        if self.sign(&['.', ',']).is_some() {
            self.number(1..=1, 0..=9)?;
            self.0 = self.0.trim_start_matches(|character: char| character.is_ascii_digit());
        }
        Some(())
    }

    fn zone(&mut self) -> Option<()> {
        if self.sign(&['Z']).is_none() {
            self.sign(&['+', '-'])?.number(2..=2, 0..=24)?;
            self.sign(&[':'])?.number(2..=2, 0..=60)?;
        }
        Some(())
    }

    fn timestamp(&mut self) -> Option<()> {
        self.date()?;
        if self.sign(&['T', 't']).is_some() {
            self.time()?;
            self.zone()?;
        } else if self.sign(&[' ']).is_some() {
            self.0 = self.0.trim_start_matches(' ');
            self.time()?;
        }
        self.0.is_empty().then_some(())
    }
}

pub fn is_timestamp(text: &str) -> bool {
    Rest(text).timestamp().is_some()
}
