//! Past what a SPIR-V module can hold.

use super::*;

#[test]
fn too_long_ladder() {
    let text = body(&(each(5_000, |n| format!("if (x == {n}u) x = data[{n}]; else\n")) + "x++;"));
    check(BOTH, Either, &text);
}

#[test]
fn too_many_cases() {
    let text = body(&format!(
        "switch (x) {{\n{}}}",
        each(17_000, |n| format!("case {n}u: x = data[{n}]; break;\n"))
    ));
    check(BOTH, Refused("error"), &text);
}

#[test]
fn too_long_table() {
    let globals = format!(
        "STATIC const uint table[] = {{ {} }};\n",
        each(70_000, |n| format!("{n}u,\n"))
    );
    let main = body("x = table[x];");
    check(BOTH, Either, &format!("{globals}{main}"));
}

#[test]
fn too_many_members() {
    let globals = format!(
        "struct S {{ {} }};\n",
        each(17_000, |n| format!("uint m{n};\n"))
    );
    let main = body("S s[2]; s[x].m1 = x; x = s[1].m1;");
    check(BOTH, Either, &format!("{globals}{main}"));
}

#[test]
fn too_many_parameters() {
    let globals = format!(
        "uint f(uint a{}) {{ return a; }}\n",
        each(300, |n| format!(", uint a{n}"))
    );
    let main = body(&format!("x = f(x{});", ", x".repeat(300)));
    check(BOTH, Either, &format!("{globals}{main}"));
}

#[test]
fn too_many_globals() {
    let text = each(66_000, |n| format!("STATIC uint g{n};\n"))
        + &body(&each(66_000, |n| format!("g{n}++;\n")));
    check(BOTH, Either, &text);
}

#[test]
fn too_many_instructions() {
    let globals = "struct S0 { bool a, b; };\n".to_owned()
        + &each(22, |n| format!("struct S{n} {{ S{} a, b; }};\n", n - 1));
    let text = globals
        + "RWStructuredBuffer<S22> all;\n[numthreads(1, 1, 1)] void main() { all[0] = all[1]; }";
    check(
        &[HLSL],
        Refused("more instructions than SPIR-V allows"),
        &text,
    );
}
