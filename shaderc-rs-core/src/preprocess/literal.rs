//! The values of number, string and character tokens.

use super::messages;
use crate::diagnostic::Diagnostic;
use crate::numeric::Scalar;
use crate::options::Language;
use crate::source::{Span, find_either};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Int {
        value: u64,
        suffix: IntSuffix,
        is_decimal: bool,
    },
    Float {
        value: f64,
        suffix: FloatSuffix,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IntSuffix {
    None,
    /// `u`.
    Unsigned,
    /// `s`, GLSL only.
    Short,
    /// `us`, GLSL only.
    UnsignedShort,
    /// `l`.
    Long,
    /// `ul`.
    UnsignedLong,
    /// `ll`, HLSL only.
    LongLong,
    /// `ull`, HLSL only.
    UnsignedLongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FloatSuffix {
    None,
    /// `hf` in GLSL, `h` in HLSL.
    Half,
    /// `f`.
    Float,
    /// `lf`, and `l` in HLSL.
    Double,
    /// `fe2m1` and its kin.
    Small(Scalar),
}

/// The value of a decimal integer of a few digits and nothing else, as most numbers are.
pub(crate) fn plain_integer(text: &[u8]) -> Option<u64> {
    if text.len() > 9 || matches!(text, [b'0', _, ..]) {
        return None;
    }
    let (mut value, mut rest) = (0, text);
    while let [digit @ b'0'..=b'9', ref others @ ..] = *rest {
        value = value * 10 + (digit - b'0') as u64;
        rest = others;
    }
    match rest {
        [] => Some(value),
        _ => None,
    }
}

pub(crate) fn number(text: &str, span: Span, language: Language) -> Result<Number, Diagnostic> {
    let is_hlsl = matches!(language, Language::Hlsl);
    let bytes = text.as_bytes();
    match bytes {
        [b'0', b'x' | b'X', ..] if is_hlsl && find_either(bytes, 0, b'p', b'P') < bytes.len() => {
            let (value, suffix) =
                hex_float(&text[2..]).ok_or_else(|| messages::missing_digits(span))?;
            return float(value, suffix, span, is_hlsl);
        }
        [b'0', b'x' | b'X', ..] => return integer(&text[2..], 16, span, is_hlsl),
        [b'0', b'b' | b'B', ..] if is_hlsl => return integer(&text[2..], 2, span, is_hlsl),
        [b'1', b'.', b'#', b'I', b'N', b'F', ..] => {
            return float(f64::INFINITY, &text[6..], span, is_hlsl);
        }
        _ => {}
    }
    let (mut end, mut is_float) = (0, false);
    while end < bytes.len() {
        match bytes[end] {
            b'0'..=b'9' => {}
            b'.' | b'e' | b'E' | b'+' | b'-' => is_float = true,
            b'f' | b'F' | b'h' | b'H' if !is_float && !is_hlsl => {
                return Err(messages::float_without_point(text, end, span));
            }
            b'f' | b'F' | b'h' | b'H' => {
                is_float = true;
                break;
            }
            _ => break,
        }
        end += 1;
    }
    if !is_float {
        let radix = if bytes[0] == b'0' && end > 1 { 8 } else { 10 };
        return integer(text, radix, span, is_hlsl);
    }
    match text[..end].parse() {
        Ok(value) => float(value, &text[end..], span, is_hlsl),
        Err(_) => Err(messages::missing_digits(span)),
    }
}

fn integer(text: &str, radix: u8, span: Span, is_hlsl: bool) -> Result<Number, Diagnostic> {
    let bytes = text.as_bytes();
    let (mut value, mut end) = (0u128, 0);
    while end < bytes.len() {
        let digit = match bytes[end] {
            digit @ b'0'..=b'9' => digit - b'0',
            letter @ (b'a'..=b'f' | b'A'..=b'F') if radix == 16 => (letter | 0x20) - b'a' + 10,
            _ => break,
        };
        if digit >= radix {
            return Err(messages::bad_digit(digit, radix, span));
        }
        value = value * radix as u128 + digit as u128;
        if value > u64::MAX as u128 {
            return Err(messages::number_too_large(span));
        }
        end += 1;
    }
    let suffix = match (&bytes[end..], is_hlsl) {
        _ if end == 0 => return Err(messages::missing_digits(span)),
        ([], _) => IntSuffix::None,
        ([b'u' | b'U'], _) => IntSuffix::Unsigned,
        ([b'l' | b'L'], _) => IntSuffix::Long,
        ([b'u' | b'U', b'l' | b'L'], _) | ([b'l' | b'L', b'u' | b'U'], true) => {
            IntSuffix::UnsignedLong
        }
        ([b's' | b'S'], false) => IntSuffix::Short,
        ([b'u' | b'U', b's' | b'S'], false) => IntSuffix::UnsignedShort,
        (b"ll" | b"LL", true) => IntSuffix::LongLong,
        (b"ull" | b"uLL" | b"Ull" | b"ULL" | b"llu" | b"llU" | b"LLu" | b"LLU", true) => {
            IntSuffix::UnsignedLongLong
        }
        _ => return Err(messages::bad_suffix(&text[end..], span)),
    };
    Ok(Number::Int {
        value: value as u64,
        suffix,
        is_decimal: radix == 10,
    })
}

/// The value of `1.8p3`, and the suffix after it.
fn hex_float(text: &str) -> Option<(f64, &str)> {
    let (digits, rest) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (exponent, suffix) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut mantissa = None;
    for digit in whole.chars().chain(fraction.chars()) {
        let (digit, so_far) = (u64::from(digit.to_digit(16)?), mantissa.unwrap_or(0u64));
        // Digits past the precision only break a tie in rounding.
        let is_full = so_far >> 60 != 0;
        exponent += 4 * i64::from(is_full);
        mantissa = Some(if is_full {
            so_far | digit.min(1)
        } else {
            so_far << 4 | digit
        });
    }
    // In two steps, since the power alone may lie outside the range of `f64`.
    let exponent = exponent.clamp(-2000, 2000) as i32;
    let scale = |exponent: i32| f64::from_bits(((exponent + 1023) as u64) << 52);
    let value = mantissa? as f64 * scale(exponent / 2) * scale(exponent - exponent / 2);
    Some((value, suffix))
}

fn float(value: f64, suffix: &str, span: Span, is_hlsl: bool) -> Result<Number, Diagnostic> {
    let suffix = match (suffix.as_bytes(), is_hlsl) {
        ([], _) => FloatSuffix::None,
        (b"f" | b"F", _) => FloatSuffix::Float,
        ([b'h' | b'H', b'f' | b'F'], _) | (b"h" | b"H", true) => FloatSuffix::Half,
        ([b'l' | b'L', b'f' | b'F'], _) | (b"l" | b"L", true) => FloatSuffix::Double,
        (b"fe2m1" | b"FE2M1", false) => FloatSuffix::Small(Scalar::E2M1),
        (b"fe2m3" | b"FE2M3", false) => FloatSuffix::Small(Scalar::E2M3),
        (b"fe3m2" | b"FE3M2", false) => FloatSuffix::Small(Scalar::E3M2),
        (b"fue8m0" | b"FUE8M0", false) => FloatSuffix::Small(Scalar::UE8M0),
        (b"fmxint8" | b"FMXINT8", false) => FloatSuffix::Small(Scalar::MxInt8),
        _ => return Err(messages::bad_suffix(suffix, span)),
    };
    Ok(Number::Float { value, suffix })
}

/// The text between the quotes, with C's escapes resolved.
pub(crate) fn unquote(quoted: &str, span: Span) -> Result<String, Diagnostic> {
    let mut rest = &quoted[1..quoted.len() - 1];
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let first = escape.chars().next().unwrap_or('\\');
        let (character, len) = match first {
            'x' => code(&escape[1..], 16, usize::MAX).map(|(character, len)| (character, len + 1)),
            '0'..='7' => code(escape, 8, 3),
            _ => Some(match "abfnrtv".find(first) {
                Some(index) => (char::from(b"\x07\x08\x0c\n\r\t\x0b"[index]), 1),
                None => (first, first.len_utf8()),
            }),
        }
        .ok_or_else(|| messages::bad_escape(span))?;
        text.push(character);
        rest = escape.get(len..).unwrap_or_default();
    }
    Ok(text + rest)
}

/// The character whose code starts `digits`, and how many digits that code has.
fn code(digits: &str, radix: u32, most: usize) -> Option<(char, usize)> {
    let len = digits
        .chars()
        .take(most)
        .take_while(|digit| digit.is_digit(radix))
        .count();
    Some((
        char::from(u8::from_str_radix(&digits[..len], radix).ok()?),
        len,
    ))
}

/// The code of a character literal such as `'a'`.
pub(crate) fn character(quoted: &str, span: Span) -> Result<u64, Diagnostic> {
    let character = unquote(quoted, span)?.parse::<char>();
    character
        .map(u64::from)
        .map_err(|_| messages::bad_character(span))
}
