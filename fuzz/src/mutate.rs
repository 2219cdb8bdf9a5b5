//! Changes whole tokens and lines. Changed bytes seldom get past the parser.

use std::ops::Range;

const NUMBERS: &str =
    "0 1 2 3 4 5 32 64 65536 2147483647 2147483648 4294967295u -1 0u 1u 0.0 1.5 1e40";
const OPERATORS: &str = "+ - * / % << >> < == != & | ^ && || = += *= , ++";
const TYPES: &str = "void bool int uint float double float16_t int64_t uint16_t vec2 vec3 vec4 ivec2 \
                     uvec4 bvec3 mat2 mat4x3 dvec2 float2 float3 float4 int2 uint3 bool4 float2x2 \
                     float4x3 float1 half";
const QUALIFIERS: &str = "const in out inout uniform static shared groupshared flat precise patch \
                          row_major centroid readonly buffer";
const FAMILIES: [&str; 4] = [NUMBERS, OPERATORS, TYPES, QUALIFIERS];
const SUFFIXES: &str = ".x .xy .zyx [0] [2] [] ++ ()";
const JUMPS: &str = "return; break; continue; discard;";

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.0 >> 33) as usize % end
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len().max(1))).cloned()
    }

    fn word(&mut self, words: &'static str) -> Option<&'static str> {
        self.pick(&words.split(' ').collect::<Vec<_>>())
    }
}

/// For `fuzz_mutator!`: the first `size` bytes of `data` are the input.
pub fn mutate(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let text = String::from_utf8_lossy(&data[..size]);
    match change(&text, &mut Random(seed.into())) {
        Some(changed) if changed.len() <= most => {
            data[..changed.len()].copy_from_slice(changed.as_bytes());
            changed.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, most),
    }
}

fn change(text: &str, random: &mut Random) -> Option<String> {
    let tokens = tokens(text);
    let place = random.pick(&tokens)?;
    let (token, other) = (&text[place.clone()], random.pick(&tokens)?);
    let line = line_around(text, place.start);
    let other_line = &text[line_around(text, other.start)];
    let family = FAMILIES
        .into_iter()
        .find(|family| family.split(' ').any(|word| word == token));
    let (place, new) = match (random.below(14), family) {
        (0..=3, Some(family)) => (place, random.word(family)?.to_owned()),
        (0..=3, None) if token.parse::<f64>().is_ok() => (place, random.word(NUMBERS)?.to_owned()),
        (0..=4, _) => (place, text[other].to_owned()),
        (5, _) => (place, String::new()),
        (6, _) => (place, format!("{token}{}", random.word(SUFFIXES)?)),
        (7, _) => (place, format!("{}({token})", random.word(TYPES)?)),
        (8, _) => (
            line.start..line.start,
            format!("{} ", random.word(QUALIFIERS)?),
        ),
        (9, _) => (line.start..line.start, other_line.to_owned()),
        (10, _) => (line, String::new()),
        (11, _) => (
            line.start..line.start,
            format!("if ({token} == {token}) {}\n", random.word(JUMPS)?),
        ),
        (12, _) => (
            line.start..line.start,
            "for (int i = 0; i < 2; i++)\n".to_owned(),
        ),
        _ => return None,
    };
    Some([&text[..place.start], &new, &text[place.end..]].concat())
}

/// Runs of word characters, and runs of operator characters.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let class = |byte: &u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => 1,
        b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>' | b'=' | b'!' | b'&' | b'|' | b'^' => 2,
        _ => 0,
    };
    let (mut tokens, mut start) = (Vec::new(), 0);
    for run in text.as_bytes().chunk_by(|a, b| class(a) == class(b)) {
        if class(&run[0]) != 0 {
            tokens.push(start..start + run.len());
        }
        start += run.len();
    }
    tokens
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    start..text[at..].find('\n').map_or(text.len(), |len| at + len + 1)
}
