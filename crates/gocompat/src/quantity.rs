//! Amounts such as `1.5Gi` and `250m`.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use crate::durations::split_digits;

/// The most digits that are ever written out. A server has no limit, and spends minutes on `1e999999999`.
const MOST_DIGITS: usize = 4096;
/// Nothing finer than a billionth is kept.
const FINEST_EXPONENT: i64 = -9;

#[derive(Debug, PartialEq)]
pub enum QuantityError {
    Malformed(&'static str),
    TooManyDigits,
}

/// `digits` times ten to the `exponent`.
#[derive(Clone, Debug)]
pub struct Quantity {
    digits: BigInt,
    exponent: i64,
    /// A server holds it in 64 bits. Only such a one can count as an integer, whatever its value.
    is_compact: bool,
}

enum Unit {
    PowerOfTen(i64),
    PowerOfTwo(usize),
}

fn unit(suffix: &str) -> Result<Unit, QuantityError> {
    let position = |names: &[&str]| names.iter().position(|name| *name == suffix);
    let after_letters = suffix.trim_start_matches(|letter| "eEinumkKMGTP".contains(letter));
    if !split_digits(after_letters.strip_prefix(['+', '-']).unwrap_or(after_letters)).1.is_empty() {
        return Err(MALFORMED);
    }
    if let Some(index) = position(&["n", "u", "m", "", "k", "M", "G", "T", "P", "E"]) {
        return Ok(Unit::PowerOfTen(3 * index as i64 + FINEST_EXPONENT));
    }
    if let Some(index) = position(&["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]) {
        return Ok(Unit::PowerOfTwo(10 * (index + 1)));
    }
    let exponent = suffix.strip_prefix(['e', 'E']).and_then(|digits| digits.parse::<i64>().ok());
    exponent
        .map(|exponent| Unit::PowerOfTen((exponent as i32).into()))
        .ok_or(QuantityError::Malformed("unable to parse quantity's suffix"))
}

const MALFORMED: QuantityError = QuantityError::Malformed(
    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
);

fn power_of_ten(exponent: i64) -> Result<BigInt, QuantityError> {
    let exponent = u32::try_from(exponent).ok().filter(|&exponent| exponent as usize <= MOST_DIGITS);
    Ok(BigInt::from(10).pow(exponent.ok_or(QuantityError::TooManyDigits)?))
}

impl Quantity {
    pub fn of_integer(value: i64) -> Quantity {
        Quantity { digits: value.into(), exponent: 0, is_compact: true }
    }

    pub fn parse(text: &str) -> Result<Quantity, QuantityError> {
        let (written_whole, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let whole = Some(written_whole.trim_start_matches('0')).filter(|digits| !digits.is_empty()).unwrap_or("0");
        let (unit, length) = (unit(if text.is_empty() { "?" } else { suffix })?, whole.len() + fraction.len());
        let digits = (length <= MOST_DIGITS).then(|| [whole, fraction].concat().parse::<BigInt>().ok()).flatten();
        let (digits, exponent) = (digits.ok_or(QuantityError::TooManyDigits)?, -(fraction.len() as i64));
        let mut quantity = match unit {
            Unit::PowerOfTen(power) => {
                let is_compact = length <= 18 && exponent + power >= FINEST_EXPONENT;
                Quantity { digits, exponent: exponent + power, is_compact }
            }
            Unit::PowerOfTwo(power) => {
                let is_compact = fraction.is_empty() && whole.len() + power * 3 / 10 <= 14;
                Quantity { digits: digits << power, exponent, is_compact }
            }
        };
        if !quantity.is_compact {
            if written_whole.is_empty() && fraction.is_empty() {
                return Err(QuantityError::Malformed("unable to parse numeric part of quantity"));
            }
            quantity.round_up()?;
            let largest = Quantity { is_compact: false, ..Quantity::of_integer(i64::MAX) };
            if matches!(unit, Unit::PowerOfTwo(_)) && quantity.compare(&largest).is_gt() {
                quantity = largest;
            }
        }
        Ok(if text.starts_with('-') { quantity.negated() } else { quantity })
    }

    fn round_up(&mut self) -> Result<(), QuantityError> {
        if self.sign() == 0 {
            return Ok(());
        }
        self.digits = match FINEST_EXPONENT - self.exponent {
            ..=0 => self.digits_at(FINEST_EXPONENT)?,
            surplus => power_of_ten(surplus).map_or(1.into(), |divisor| (&self.digits + &divisor - 1) / divisor),
        };
        self.exponent = FINEST_EXPONENT;
        Ok(())
    }

    /// For an exponent that is no larger than its own.
    fn digits_at(&self, exponent: i64) -> Result<BigInt, QuantityError> {
        if self.sign() == 0 { Ok(BigInt::ZERO) } else { Ok(&self.digits * power_of_ten(self.exponent - exponent)?) }
    }

    fn negated(&self) -> Quantity {
        Quantity { digits: -&self.digits, ..*self }
    }

    /// In 64 bits, the least number is its own negation.
    pub fn minus(&self, other: &Quantity) -> Result<Quantity, QuantityError> {
        let wrapped = (other.digits == i64::MIN.into()).then(|| self.plus(other).ok()).flatten();
        wrapped.filter(|sum| sum.is_compact).map_or_else(|| self.plus(&other.negated()), Ok)
    }

    pub fn sign(&self) -> i64 {
        match self.digits.sign() {
            Sign::Minus => -1,
            Sign::NoSign => 0,
            Sign::Plus => 1,
        }
    }

    /// How many digits it holds, roughly.
    pub fn length(&self) -> usize {
        self.digits.bits() as usize / 3
    }

    pub fn compare(&self, other: &Quantity) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        match (self.digits_at(exponent), other.digits_at(exponent)) {
            (Ok(ours), Ok(theirs)) => ours.cmp(&theirs),
            // One is so much larger that its sign decides.
            (Err(_), _) => self.sign().cmp(&0),
            (_, Err(_)) => 0.cmp(&other.sign()),
        }
    }

    pub fn plus(&self, other: &Quantity) -> Result<Quantity, QuantityError> {
        let are_compact = self.is_compact && other.is_compact;
        match (self.sign(), other.sign()) {
            (_, 0) if are_compact => return Ok(self.clone()),
            (0, _) if are_compact => return Ok(other.clone()),
            _ => {}
        }
        let exponent = self.exponent.min(other.exponent);
        let (ours, theirs) = (self.digits_at(exponent)?, other.digits_at(exponent)?);
        let digits = &ours + &theirs;
        let is_compact = are_compact && [&ours, &theirs, &digits].into_iter().all(|part| i64::try_from(part).is_ok());
        Ok(Quantity { digits, exponent, is_compact })
    }

    pub fn as_integer(&self) -> Option<i64> {
        (self.is_compact && self.exponent >= 0).then(|| self.digits_at(0).ok()?.try_into().ok())?
    }

    pub fn as_float(&self) -> f64 {
        let read = |text: String| text.parse::<f64>().unwrap_or(f64::NAN);
        // Go makes a power of ten from two tables, and so rounds twice.
        let (coarse, fine) = (self.exponent / 32 * 32, (self.exponent % 32).abs());
        let [coarse, fine] = [coarse, fine].map(|exponent| read(format!("1e{exponent}")));
        read(self.digits.to_string()) * if self.exponent < 0 { coarse / fine } else { coarse * fine }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_some_spellings_of_a_whole_number_are_integers() {
        let integer = |text| Quantity::parse(text).unwrap().as_integer();
        assert_eq!(
            ["1Ki", "2k", "1e3", "+", "1000m", "1.5Ki", "1Ei"].map(integer),
            [Some(1024), Some(2000), Some(1000), Some(0), None, None, None]
        );
    }

    #[test]
    fn a_huge_exponent_is_never_written_out() {
        let [huge, one, tiny] = ["1e999999999", "1", "1e-999999999"].map(|text| Quantity::parse(text).unwrap());
        assert!(huge.compare(&one).is_gt() && tiny.compare(&Quantity::parse("1n").unwrap()).is_eq());
        assert_eq!(huge.plus(&one).unwrap_err(), QuantityError::TooManyDigits);
    }
}
