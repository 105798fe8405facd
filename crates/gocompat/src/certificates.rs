//! Bundles of certificates.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

pub const PEM_START: &str = "-----BEGIN CERTIFICATE-----";
const PEM_END: &str = "-----END CERTIFICATE-----";

const SEQUENCE: u8 = 0x30;
const BIT_STRING: u8 = 0x03;

/// Go skips line breaks, and does not mind the spare bits of the last character.
pub fn decode_base64(text: &str) -> Option<Vec<u8>> {
    const LENIENT: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    LENIENT.decode(text.replace(['\r', '\n'], "")).ok()
}

/// Whether a PEM block holds the three parts of a certificate, whole. What they say is not read.
pub fn holds_certificate(bundle: &str) -> bool {
    let is_certificate = |block: &str| {
        let bytes = decode_base64(&block.split_once(PEM_END)?.0.replace([' ', '\t'], ""))?;
        let (certificate, after) = split_element(&bytes, SEQUENCE)?;
        let (_, rest) = split_element(certificate, SEQUENCE)?;
        let (_, rest) = split_element(rest, SEQUENCE)?;
        split_element(rest, BIT_STRING).filter(|_| after.is_empty()).map(drop)
    };
    bundle.split(PEM_START).skip(1).any(|block| is_certificate(block).is_some())
}

/// The content of the first element of DER, which must have this tag, and what follows it.
fn split_element(bytes: &[u8], tag: u8) -> Option<(&[u8], &[u8])> {
    let (&first, rest) = bytes.strip_prefix(&[tag])?.split_first()?;
    match first {
        ..=0x7f => rest.split_at_checked(first.into()),
        0x81..=0x83 => {
            let (digits, rest) = rest.split_at_checked(usize::from(first - 0x80))?;
            rest.split_at_checked(digits.iter().fold(0, |length, &digit| length << 8 | usize::from(digit)))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_must_be_whole() {
        let bundle = |content: &str| format!("{PEM_START}\n{content}\n{PEM_END}\n");
        assert!(holds_certificate(&(bundle("TODO") + &bundle("MAYwADAAAwA="))));
        for content in ["", "TODO", "MAYwADAA", "..."] {
            assert!(!holds_certificate(&bundle(content)), "{content}");
        }
    }
}
