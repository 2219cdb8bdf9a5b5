//! Lists of numbers, such as `1 2.5 f16 0.5 0*4 _ @64 &1`, and their bytes.

use crate::device::Slot;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
struct Type {
    class: Class,
    size: usize,
}

#[derive(Clone, Default)]
pub(super) struct Values {
    pub(super) bytes: Vec<u8>,
    pub(super) addresses: Vec<(usize, Slot)>,
    /// The offset and type of each number that is spelled out.
    numbers: Vec<(usize, Type)>,
}

impl Values {
    pub(super) fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut values = Self::default();
        let mut stated = None;
        for word in words {
            let (word, count) = word.split_once('*').unwrap_or((word, "1"));
            if let Some(named) = Type::named(word) {
                stated = Some(named);
            } else if let Some(offset) = word.strip_prefix('@') {
                let offset = number(offset)?;
                if offset < values.bytes.len() {
                    return Err(format!("`{word}` is behind what stands before it"));
                }
                values.bytes.resize(offset, 0);
            } else if let Some(buffer) = word.strip_prefix('&') {
                values.addresses.push((values.bytes.len(), slot(buffer)?));
                values.bytes.extend([0; 8]);
            } else {
                for _ in 0..number::<usize>(count)? {
                    values.push(word, stated.unwrap_or_else(|| Type::of(word)))?;
                }
            }
        }
        Ok(values)
    }

    fn push(&mut self, word: &str, ty: Type) -> Result<(), String> {
        let mut bits = 0;
        if word != "_" {
            self.numbers.push((self.bytes.len(), ty));
            bits = ty.bits(word)?;
        }
        self.bytes.extend(&bits.to_le_bytes()[..ty.size]);
        Ok(())
    }

    /// Says which numbers `found` has otherwise.
    pub(super) fn compare(&self, found: &[u8], tolerance: f64) -> Result<(), String> {
        let mut differences = String::new();
        for (index, &(offset, ty)) in self.numbers.iter().enumerate() {
            let [expected, found] = [&self.bytes, found].map(|bytes| {
                let mut bits = [0; 8];
                bits[..ty.size].copy_from_slice(&bytes[offset..offset + ty.size]);
                u64::from_le_bytes(bits)
            });
            if !ty.agree(expected, found, tolerance) {
                let (expected, found) = (ty.show(expected), ty.show(found));
                differences +=
                    &format!("\n  number {index}, at byte {offset}: {found}, not {expected}");
            }
        }
        if differences.is_empty() {
            Ok(())
        } else {
            Err(differences)
        }
    }
}

impl Type {
    fn named(word: &str) -> Option<Self> {
        let (letter, width) = word.split_at_checked(1)?;
        let class = match letter {
            "u" => Class::Unsigned,
            "i" => Class::Signed,
            "f" => Class::Float,
            _ => return None,
        };
        let size = width.parse::<usize>().ok()? / 8;
        Some(Self { class, size })
    }

    /// The 32-bit type that a number's spelling suggests.
    fn of(word: &str) -> Self {
        let class = match integer(word) {
            Some(0..) => Class::Unsigned,
            Some(_) => Class::Signed,
            None => Class::Float,
        };
        Self { class, size: 4 }
    }

    fn bits(self, word: &str) -> Result<u64, String> {
        Ok(match (self.class, self.size) {
            (Class::Float, 2) => nearest_half(number(word)?).into(),
            (Class::Float, 4) => number::<f32>(word)?.to_bits().into(),
            (Class::Float, _) => number::<f64>(word)?.to_bits(),
            _ => integer(word).ok_or_else(|| format!("`{word}` is not an integer"))? as u64,
        })
    }

    fn float(self, bits: u64) -> f64 {
        match self.size {
            2 => half(bits as u16),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    fn agree(self, expected: u64, found: u64, tolerance: f64) -> bool {
        if expected == found || self.class != Class::Float {
            return expected == found;
        }
        match (self.float(expected), self.float(found)) {
            (expected, found) if expected.is_nan() => found.is_nan(),
            (expected, _) if expected.is_infinite() => false,
            (expected, found) => (expected - found).abs() <= tolerance * expected.abs().max(1.0),
        }
    }

    fn show(self, bits: u64) -> String {
        let spare = 64 - 8 * self.size;
        match self.class {
            Class::Unsigned => format!("{bits} ({bits:#x})"),
            Class::Signed => ((bits << spare) as i64 >> spare).to_string(),
            Class::Float => format!("{:?} ({bits:#x})", self.float(bits)),
        }
    }
}

fn half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff) / 1024.0;
    let magnitude = match i32::from(bits >> 10 & 0x1f) {
        0 => fraction * 2f64.powi(-14),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => (1.0 + fraction) * 2f64.powi(exponent - 15),
    };
    if bits >> 15 == 0 {
        magnitude
    } else {
        -magnitude
    }
}

fn nearest_half(value: f64) -> u16 {
    const INFINITY: u16 = 0x7c00;
    let distance = |bits: &u16| (half(*bits) - value.abs()).abs();
    let magnitude = match value {
        _ if value.is_nan() => INFINITY | 0x200,
        _ if value.is_infinite() => INFINITY,
        _ => (0..INFINITY)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(0),
    };
    u16::from(value.is_sign_negative()) << 15 | magnitude
}

fn integer(word: &str) -> Option<i128> {
    match word.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => word.parse().ok(),
    }
}

pub(super) fn number<T: std::str::FromStr>(word: &str) -> Result<T, String> {
    word.parse()
        .map_err(|_| format!("`{word}` is not a number that fits here"))
}

/// `BINDING` or `SET.BINDING`.
pub(super) fn slot(word: &str) -> Result<Slot, String> {
    let (set, binding) = word.split_once('.').unwrap_or(("0", word));
    Ok(Slot {
        set: number(set)?,
        binding: number(binding)?,
    })
}
