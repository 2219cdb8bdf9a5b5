//! What generated shaders bring.

use super::*;

#[test]
fn long_sum() {
    let text = body(&format!(
        "x = x{};",
        each(10_000, |n| format!(" + data[{n}]"))
    ));
    check(BOTH, Compiles, &text);
}

#[test]
fn long_constant_sum() {
    let text = body(&format!("x += 0u{};", " + 3u".repeat(10_000)));
    check(BOTH, Compiles, &text);
}

#[test]
fn long_conjunction() {
    let text = body(&format!(
        "if (x > 0u{}) x++;",
        each(2_000, |n| format!(" && data[{n}] < x"))
    ));
    check(BOTH, Compiles, &text);
}

#[test]
fn long_sequence() {
    let text = body(&format!("x++{};", ", x *= x".repeat(10_000)));
    check(BOTH, Compiles, &text);
}

#[test]
fn long_ladder() {
    let text = body(&(each(900, |n| format!("if (x == {n}u) x = data[{n}]; else\n")) + "x++;"));
    check(BOTH, Compiles, &text);
}

#[test]
fn many_cases() {
    let text = body(&format!(
        "switch (x) {{\n{}}}",
        each(4_000, |n| format!("case {n}u: x = data[{n}]; break;\n"))
    ));
    check(BOTH, Compiles, &text);
}

#[test]
fn long_table() {
    let globals = format!(
        "STATIC const uint table[] = {{ {} }};\n",
        each(60_000, |n| format!("{n}u,\n"))
    );
    let main = body("x = table[x];");
    check(BOTH, Compiles, &format!("{globals}{main}"));
}

#[test]
fn long_function() {
    let text = body(&each(50_000, |n| format!("x = x * 3u + {n}u;\n")));
    check(BOTH, Compiles, &text);
}

#[test]
fn many_locals() {
    let text = body(&each(10_000, |n| {
        format!("uint v{n} = x * x; x ^= v{n};\n")
    }));
    check(BOTH, Compiles, &text);
}

#[test]
fn many_branches() {
    let text = body(&each(2_000, |n| {
        format!("if (x > {n}u) data[{n}] = x++;\n")
    }));
    check(BOTH, Compiles, &text);
}

#[test]
fn many_early_returns() {
    let globals = format!(
        "uint f(uint a) {{\n{}return a; }}\n",
        each(2_000, |n| format!("if (a == data[{n}]) return {n}u;\n"))
    );
    let main = body("x = f(x);");
    check(BOTH, Compiles, &format!("{globals}{main}"));
}

#[test]
fn many_functions() {
    let text = each(5_000, |n| {
        format!("uint f{n}(uint a) {{ return a * a + {n}u; }}\n")
    }) + &body(&each(5_000, |n| format!("x = f{n}(x);\n")));
    check(BOTH, Compiles, &text);
}

#[test]
fn many_macros() {
    let globals = format!(
        "#define M0 x\n{}",
        each(20_000, |n| format!("#define M{n} M{}\n", n - 1))
    );
    let main = body("M20000++;");
    check(BOTH, Compiles, &format!("{globals}{main}"));
}

#[test]
fn many_conditionals() {
    let text = nest(BOTTOMLESS, "#if 1\n", &body(""), "#endif\n");
    check(BOTH, Compiles, &text);
}

#[test]
fn long_name() {
    let text = body(&format!("uint {0} = x; x += {0};", "n".repeat(300_000)));
    check(BOTH, Compiles, &text);
}

#[test]
fn call_chain() {
    check(BOTH, Compiles, &(calls(200, "F(a) + 1u")));
}

#[test]
fn long_call_chain() {
    check(BOTH, Either, &(calls(5_000, "F(a) + 1u")));
}

#[test]
fn many_specializations() {
    let globals = each(50_000, |n| {
        format!("template<> struct S<{n}> {{ static const uint v = {n}; }};\n")
    });
    let main = body(&format!(
        "x += 0u{};",
        each(50_000, |n| format!(" + S<{n}>::v"))
    ));
    let text = format!("template<int N> struct S;\n{globals}{main}");
    check(&[HLSL], Compiles, &text);
}
