//! Turns the user's text into Rust names and comments, and never into anything else.

use crate::hash::Set;

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";
const LONGEST_KEYWORD: usize = "continue".len();

/// `text` with `_` for all that a name cannot hold. It may be a keyword.
fn word(text: &str) -> String {
    let mut word = String::with_capacity(text.len());
    for c in text.chars() {
        let fits = c.is_ascii_alphanumeric() || unicode_ident::is_xid_continue(c);
        word.push(if fits { c } else { '_' });
    }
    if !word.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) {
        word.insert(0, '_');
    }
    if matches!(&*word, "_" | "self" | "Self" | "super" | "crate") {
        word.push('_');
    }
    word
}

fn escape_keyword(word: String) -> String {
    let is_keyword = word.len() <= LONGEST_KEYWORD
        && !word.contains('_')
        && KEYWORDS.split(' ').any(|known| known == word);
    if is_keyword {
        format!("r#{word}")
    } else {
        word
    }
}

/// The module for a file or a folder: `blur_comp` for `blur.comp` and for `Blur.comp.hlsl`.
pub fn module_name(file_name: &str) -> String {
    let name = file_name.to_lowercase();
    let stem = name.strip_suffix(".glsl").or(name.strip_suffix(".hlsl"));
    escape_keyword(word(stem.unwrap_or(&name)))
}

/// `view_proj` for `viewProj`, and `input_uv` for `input.UV`.
pub(super) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut last = '_';
    for c in name.chars() {
        if c.is_uppercase() && last.is_lowercase() {
            snake.push('_');
        }
        snake.extend(c.to_lowercase());
        last = c;
    }
    let words = snake.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("_")
}

/// `VIEW_PROJ_SET` for `viewProj` and `SET`.
pub(super) fn constant_name(name: &str, suffix: &str) -> String {
    word(&format!("{}_{suffix}", snake_case(name).to_uppercase()))
}

/// `MAX_LIGHTS` for `maxLights`, and `FOG_STEPS` for `fog::STEPS`. In capitals, it cannot be
/// mistaken for a pattern in the generated code.
pub(super) fn value_name(name: &str) -> String {
    match name.contains(char::is_lowercase) {
        true => word(&snake_case(name).to_uppercase()),
        false => word(&name.replace("::", "_")),
    }
}

/// The shader's name for a type, less the `$` of `$Global`.
pub(super) fn type_name(name: &str) -> String {
    name.trim_matches(['$', '>'])
        .replace("::", "_")
        .replace(", ", "_")
}

/// `ShadowSteps` for `SHADOW_STEPS`.
pub(super) fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    for word in snake_case(name).split('_') {
        let mut chars = word.chars();
        if camel.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            camel.push('_');
        }
        camel.extend(chars.next().into_iter().flat_map(char::to_uppercase));
        camel.extend(chars);
    }
    camel
}

/// Names that are taken.
#[derive(Default)]
pub(super) struct Scope {
    claimed: Set<String>,
    reserved: &'static [&'static str],
}

impl Scope {
    /// Without the types and modules that generated code has, or names without a path.
    pub(super) fn of_types() -> Self {
        Self {
            claimed: Set::default(),
            reserved: &[
                "bool",
                "str",
                "usize",
                "f32",
                "f64",
                "i8",
                "i16",
                "i32",
                "i64",
                "u8",
                "u16",
                "u32",
                "u64",
                "Option",
                "Default",
                "From",
                "PartialEq",
                "layout",
                "translated",
                "ash",
                "wgpu",
            ],
        }
    }

    /// A Rust name as close to `wanted` as is free: `Light`, then `Light_2`.
    pub(super) fn claim(&mut self, wanted: &str) -> String {
        let stem = word(wanted);
        let mut name = stem.clone();
        for number in 2.. {
            if !self.reserved.contains(&&*name) && self.claimed.insert(name.clone()) {
                break;
            }
            name = format!("{stem}_{number}");
        }
        escape_keyword(name)
    }
}

/// `text` as it must stand in a doc comment to be shown as it is.
pub fn markdown(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '#' | '~' | '|' | '&' => {
                plain.extend(['\\', c]);
            }
            '/' if plain.ends_with(':') => plain.extend(['\\', c]),
            // rustc refuses the marks that change the direction of text.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            _ if c.is_control() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain
}

/// The doc comment of an item: the shader's comment if there is one, then our own Markdown.
pub(super) fn doc(comment: &str, ours: &str) -> String {
    match markdown(comment).trim() {
        "" => format!("/// {ours}\n"),
        comment => format!("/// {comment}\n///\n/// {ours}\n"),
    }
}

/// Indents each line by the brackets that earlier lines ended with.
pub fn indent(source: &str) -> String {
    let mut indented = String::with_capacity(source.len() + source.len() / 4);
    let mut depth = 0_usize;
    for line in source.lines() {
        let line = line.trim_ascii_start();
        if matches!(line.as_bytes(), [b'}' | b']' | b')', ..]) {
            depth = depth.saturating_sub(1);
        }
        for _ in 0..depth {
            indented.push_str("    ");
        }
        indented.push_str(line);
        indented.push('\n');
        if matches!(line.as_bytes(), [.., b'{' | b'[' | b'(']) && !line.starts_with("//") {
            depth += 1;
        }
    }
    indented
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_gets_a_module_name() {
        for (file, module) in [
            ("Blur.comp.HLSL", "blur_comp"),
            ("2d sprite.vert", "_2d_sprite_vert"),
            ("type", "r#type"),
            ("self", "self_"),
            ("café.frag", "café_frag"),
            ("a\"; b.frag", "a___b_frag"),
            ("-", "__"),
        ] {
            assert_eq!(module_name(file), module);
        }
    }

    #[test]
    fn a_comment_stays_one_line_of_plain_text() {
        let comment = "```\rfn f() {}\u{202e} [a](b)";
        assert_eq!(markdown(comment), r"\`\`\` fn f() {} \[a\](b)");
    }
}
