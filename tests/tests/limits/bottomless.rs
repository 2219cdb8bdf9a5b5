//! Past the limits of the preprocessor and the parser.

use super::*;

const TOO_DEEP: Outcome = Refused("nested more than");
const TOO_MUCH_TEXT: Outcome = Refused("too much text");

#[test]
fn include_cycle() {
    check(
        BOTH,
        Refused("including itself"),
        "#include \"text\"\n#include \"text\"",
    );
}

#[test]
fn macro_bomb() {
    let globals = format!(
        "#define M0 x++;\n{}",
        each(60, |n| format!("#define M{n} M{0} M{0}\n", n - 1))
    );
    let main = body("M60");
    check(BOTH, TOO_MUCH_TEXT, &format!("{globals}{main}"));
}

#[test]
fn empty_macro_bomb() {
    let text = format!(
        "#define M0\n{}M60",
        each(60, |n| format!("#define M{n} M{0} M{0}\n", n - 1))
    );
    check(BOTH, TOO_MUCH_TEXT, &text);
}

#[test]
fn argument_bomb() {
    let text = format!("#define D(a) a a\n{}", nest(60, "D(", "x", ")"));
    check(BOTH, TOO_MUCH_TEXT, &text);
}

#[test]
fn pasting_bomb() {
    let text = format!(
        "#define P(a) a##a\n#define D(a) P(a)\n{}",
        nest(60, "D(", "x", ")")
    );
    check(BOTH, TOO_MUCH_TEXT, &text);
}

#[test]
fn quoting_bomb() {
    let text = format!(
        "#define Q(a) #a\n#define D(a) Q(a a)\n{}",
        nest(60, "D(", "x", ")")
    );
    check(BOTH, TOO_MUCH_TEXT, &text);
}

#[test]
fn bottomless_macro_calls() {
    let text = format!("#define M(a) a\n{}", nest(BOTTOMLESS, "M(", "x", ")"));
    check(BOTH, Refused("error"), &text);
}

#[test]
fn bottomless_condition() {
    let text = format!("#if {}\n#endif", nest(BOTTOMLESS, "(!", "1", ")"));
    check(BOTH, TOO_DEEP, &text);
}

#[test]
fn bottomless_parentheses() {
    check(BOTH, TOO_DEEP, &nested_value(BOTTOMLESS, "(", ")"));
}

#[test]
fn bottomless_unary_operators() {
    check(BOTH, TOO_DEEP, &nested_value(BOTTOMLESS, "- ", ""));
}

#[test]
fn bottomless_calls() {
    check(BOTH, TOO_DEEP, &nested_value(BOTTOMLESS, "f(", ")"));
}

#[test]
fn bottomless_indices() {
    check(BOTH, TOO_DEEP, &nested_value(BOTTOMLESS, "data[", "]"));
}

#[test]
fn bottomless_swizzles() {
    check(BOTH, TOO_DEEP, &nested_value(BOTTOMLESS, "", ".x"));
}

#[test]
fn bottomless_choices() {
    check(BOTH, TOO_DEEP, &nested_value(BOTTOMLESS, "true ? x : ", ""));
}

#[test]
fn bottomless_assignments() {
    check(BOTH, TOO_DEEP, &nested_value(BOTTOMLESS, "x = ", ""));
}

#[test]
fn bottomless_lists() {
    let text = body(&format!("uint a[1] = {};", nest(BOTTOMLESS, "{", "x", "}")));
    check(BOTH, TOO_DEEP, &text);
}

#[test]
fn bottomless_blocks() {
    check(BOTH, TOO_DEEP, &nested_statement(BOTTOMLESS, "{", "}"));
}

#[test]
fn bottomless_ifs() {
    check(
        BOTH,
        TOO_DEEP,
        &nested_statement(BOTTOMLESS, "if (true) ", ""),
    );
}

#[test]
fn bottomless_definitions() {
    check(
        BOTH,
        TOO_DEEP,
        &nest(BOTTOMLESS, "struct { ", "uint a;", "} a;"),
    );
}

#[test]
fn bottomless_sizes() {
    check(
        BOTH,
        TOO_DEEP,
        &format!("uint a{};", "[1]".repeat(BOTTOMLESS)),
    );
}

#[test]
fn bottomless_casts() {
    check(&[HLSL], TOO_DEEP, &nested_value(BOTTOMLESS, "(uint)", ""));
}

#[test]
fn bottomless_namespaces() {
    check(
        &[HLSL],
        TOO_DEEP,
        &nest(BOTTOMLESS, "namespace n { ", "", "}"),
    );
}

#[test]
fn bottomless_arguments() {
    check(
        &[HLSL],
        TOO_DEEP,
        &(nest(BOTTOMLESS, "Buffer<", "uint", "> ") + "a;"),
    );
}

#[test]
fn syntax_error_flood() {
    check(
        BOTH,
        Refused("too many errors"),
        &body(&"x = ;\n".repeat(BOTTOMLESS)),
    );
}

#[test]
fn name_error_flood() {
    let text = body(&each(50_000, |n| format!("uint v{n} = w{n};\n")));
    check(BOTH, Refused("too many errors"), &text);
}
