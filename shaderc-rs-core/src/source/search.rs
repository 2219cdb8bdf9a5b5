//! Looks for bytes a word at a time (Warren, Hacker's Delight, section 6-1).

const LOW_BITS: u128 = u128::MAX / 0xff;
const HIGH_BITS: u128 = LOW_BITS << 7;
/// How many bytes are searched before a faster way is worth setting up.
const NEAR: usize = 128;

type Block = [u64; 8];

/// The first offset from `at` on that holds one of two ASCII bytes, or else the length.
pub(crate) fn find_either(bytes: &[u8], mut at: usize, first: u8, second: u8) -> usize {
    let x = LOW_BITS.wrapping_mul(first as u128);
    let y = LOW_BITS.wrapping_mul(second as u128);
    let mut far = at + NEAR;
    while let Some(chunk) = bytes[at..].first_chunk() {
        let word = u128::from_le_bytes(*chunk);
        let marks = (word ^ x).wrapping_sub(LOW_BITS) | (word ^ y).wrapping_sub(LOW_BITS);
        let marks = marks & !word & HIGH_BITS;
        if marks != 0 {
            return at + marks.trailing_zeros() as usize / 8;
        }
        at += size_of::<u128>();
        if at == far {
            at = pass_blocks(bytes, at, x as u64, y as u64);
            far = at + NEAR;
        }
    }
    while at < bytes.len() && bytes[at] != first && bytes[at] != second {
        at += 1;
    }
    at
}

/// Passes over blocks of ASCII that lack the bytes which fill `x` and `y`, as do the [`NEAR`] bytes
/// before `at`. Returns where the search goes on.
///
/// The test of a block is one expression without a branch. That is what runs fast unoptimised, and
/// what the optimiser turns into vector instructions.
fn pass_blocks(bytes: &[u8], at: usize, x: u64, y: u64) -> usize {
    let start = at - align_of::<Block>();
    let (head, all, _) = bytemuck::pod_align_to::<u8, Block>(&bytes[start..]);
    if start + head.len() > at {
        return at;
    }
    let mut blocks = all;
    while let [[a, b, c, d, e, f, g, h], ref rest @ ..] = *blocks {
        let left = marks(a, x, y) | marks(b, x, y) | marks(c, x, y) | marks(d, x, y);
        let right = marks(e, x, y) | marks(f, x, y) | marks(g, x, y) | marks(h, x, y);
        if (left | right) & HIGH_BITS as u64 != 0 {
            break;
        }
        blocks = rest;
    }
    start + head.len() + size_of_val(all) - size_of_val(blocks)
}

#[inline(always)]
fn marks(word: u64, x: u64, y: u64) -> u64 {
    (word ^ x).wrapping_sub(LOW_BITS as u64) | (word ^ y).wrapping_sub(LOW_BITS as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_is_found_from_any_start_among_any_bytes() {
        let others = (0..=255).filter(|byte| !b"#/".contains(byte));
        let ascii = others.clone().filter(u8::is_ascii).cycle().take(400);
        let others: Vec<u8> = ascii.clone().chain(others).chain(ascii).collect();
        for place in 0..others.len() {
            let mut bytes = others.clone();
            bytes[place] = b"#/"[place % 2];
            for from in [0, 1, 7, 8, 9, 100, place, place + 1] {
                let wanted = if from <= place { place } else { bytes.len() };
                assert_eq!(find_either(&bytes, from, b'#', b'/'), wanted);
            }
        }
    }
}
