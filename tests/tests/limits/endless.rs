//! Short texts that ask for endless work.

use super::*;

#[test]
fn recursion() {
    let globals = "uint f(uint a) { return f(a); }\n";
    let main = body("x = f(x);");
    check(BOTH, Refused("recurs"), &format!("{globals}{main}"));
}

#[test]
fn doubling_calls() {
    check(BOTH, Either, &calls(60, "F(a) ^ F(a + 1u)"));
}

#[test]
fn doubling_calls_with_resources() {
    let globals = format!(
        "void f0(RWStructuredBuffer<uint> b) {{ b[0]++; }}\n{}",
        each(60, |n| format!(
            "void f{n}(RWStructuredBuffer<uint> b) {{ f{0}(b); f{0}(b); }}\n",
            n - 1
        ))
    );
    let main = body("f60(data);");
    check(&[HLSL], Either, &format!("{globals}{main}"));
}

#[test]
fn doubling_structs() {
    check(
        BOTH,
        Refused("error"),
        &(structs(60, "a, b") + &body("S60 s, t = s;")),
    );
}

#[test]
fn large_doubling_structs() {
    let text = structs(24, "a, b")
        + &body(&format!(
            "S24 s, t; s{0} = x; t = s; x += t{0};",
            ".a".repeat(25)
        ));
    check(BOTH, Ends, &text);
}

#[test]
fn compared_doubling_structs() {
    let text = structs(24, "a, b") + &body("S24 s, t; if (s == t) x++;");
    check(&[GLSL], Ends, &text);
}

#[test]
fn splatted_doubling_structs() {
    let text = structs(24, "a, b") + &body(&format!("S24 s = (S24)x; x = s{};", ".a".repeat(25)));
    check(&[HLSL], Ends, &text);
}

#[test]
fn stored_doubling_structs() {
    let text = structs(22, "a, b")
        + "layout(binding = 1) buffer B { S22 stored; };\n"
        + &body("S22 s = stored; stored = s;");
    check(&[GLSL], Ends, &text);
}

#[test]
fn doubling_constants() {
    let globals = format!(
        "{}STATIC const S0 c0 = {{ 1u }};\n{}",
        structs(24, "a, b"),
        each(24, |n| format!(
            "STATIC const S{n} c{n} = {{ c{0}, c{0} }};\n",
            n - 1
        ))
    );
    let main = body(&format!("S24 s = c24; x = s{};", ".a".repeat(25)));
    check(BOTH, Ends, &format!("{globals}{main}"));
}

#[test]
fn bottomless_structs() {
    check(
        BOTH,
        Refused("error"),
        &(structs(20_000, "a") + &body("S20000 s;")),
    );
}

#[test]
fn huge_array() {
    let text = body("uint a[2000000000][2000000000]; x = a[x][x];");
    check(BOTH, Refused("error"), &text);
}

#[test]
fn large_array() {
    let text = body("uint a[100000000], b[100000000]; a[x] = x; b = a; x = b[x];");
    check(BOTH, Either, &text);
}

#[test]
fn compared_large_arrays() {
    let text = body("uint a[100000000], b[100000000]; if (a == b) x++;");
    check(&[GLSL], Either, &text);
}

#[test]
fn zeroed_large_array() {
    let globals = "static uint g[100000000];\n";
    let main = body("uint a[100000000] = (uint[100000000])1; x = a[x] + g[x];");
    check(&[HLSL], Either, &format!("{globals}{main}"));
}

#[test]
fn stored_large_array() {
    let globals = "layout(binding = 1) buffer B { bool stored[50000000]; };\n";
    let main = body("bool a[50000000] = stored; if (a[x]) x++;");
    check(&[GLSL], Either, &format!("{globals}{main}"));
}

#[test]
fn loaded_large_array() {
    let globals = "struct S { uint a[100000000]; }; ByteAddressBuffer bytes;\n";
    let main = body("S s = bytes.Load<S>(0); x = s.a[x];");
    check(&[HLSL], Either, &format!("{globals}{main}"));
}

#[test]
fn billion_rounds() {
    let text = body("[unroll] for (uint i = 0; i < 1000000000; i++) x += data[i];");
    check(&[HLSL], Either, &text);
}

#[test]
fn billion_nested_rounds() {
    let globals = "Buffer<uint> a, b;\n";
    let main = body(&nest(
        3,
        "[unroll] for (uint i = 0; i < 1000; i++) ",
        "{ Buffer<uint> c = a; if (i == 1) c = b; x += c[i]; }",
        "",
    ));
    check(&[HLSL], Either, &format!("{globals}{main}"));
}

#[test]
fn endless_function_template() {
    let globals = "template<int N> uint f() { return f<N + 1>(); }\n";
    let main = body("x = f<0>();");
    check(&[HLSL], Refused("error"), &format!("{globals}{main}"));
}

#[test]
fn endless_struct_template() {
    let globals = "template<int N> struct S { static const uint v = S<N + 1>::v; };\n";
    let main = body("x = S<0>::v;");
    check(&[HLSL], Refused("error"), &format!("{globals}{main}"));
}

#[test]
fn endless_deep_template() {
    let globals = format!(
        "template<int N> struct S {{ static const uint v = {}; }};\n",
        nest(200, "uint(", "S<N + 1>::v", ")")
    );
    let main = body("x = S<0>::v;");
    check(&[HLSL], Refused("error"), &format!("{globals}{main}"));
}

#[test]
fn doubling_template() {
    let globals = "template<class A, class B> struct P {};\ntemplate<class T> uint f() { return f<P<T, int> >() + f<P<int, T> >(); }\n";
    let main = body("x = f<uint>();");
    check(
        &[HLSL],
        Refused("too much work"),
        &format!("{globals}{main}"),
    );
}

#[test]
fn wide_template() {
    let globals = "template<int D, int N> struct S { static const uint v = S<D - 1, 2 * N>::v + S<D - 1, 2 * N + 1>::v; };\ntemplate<int N> struct S<0, N> { static const uint v = 1; };\n";
    let main = body("x = S<28, 1>::v;");
    check(&[HLSL], Either, &format!("{globals}{main}"));
}

#[test]
fn long_inheritance() {
    let globals = format!(
        "struct S0 {{ uint a; }};\n{}",
        each(20_000, |n| format!("struct S{n} : S{} {{}};\n", n - 1))
    );
    let main = body("S20000 s; s.a = x; x = s.a;");
    check(&[HLSL], Either, &format!("{globals}{main}"));
}
