//! As deep as the parser allows.

use super::*;

#[test]
fn deep_parentheses() {
    check(BOTH, Compiles, &nested_value(DEEP, "(", " + x)"));
}

#[test]
fn deep_operands() {
    check(BOTH, Compiles, &nested_value(DEEP / 2, "x * (", ")"));
}

#[test]
fn deep_unary_operators() {
    check(BOTH, Compiles, &nested_value(DEEP, "~", ""));
}

#[test]
fn deep_calls() {
    check(BOTH, Compiles, &nested_value(DEEP, "f(", ")"));
}

#[test]
fn deep_built_in_calls() {
    check(BOTH, Compiles, &nested_value(DEEP, "max(data[2], ", ")"));
}

#[test]
fn deep_constructors() {
    check(BOTH, Compiles, &nested_value(DEEP, "uint(", ")"));
}

#[test]
fn deep_indices() {
    check(BOTH, Compiles, &nested_value(DEEP, "data[", "]"));
}

#[test]
fn deep_swizzles() {
    check(BOTH, Compiles, &nested_value(DEEP, "", ".x"));
}

#[test]
fn deep_choices() {
    let text = nested_value(DEEP, "x > data[2] ? data[3] : ", "");
    check(BOTH, Compiles, &text);
}

#[test]
fn deep_assignments() {
    check(BOTH, Compiles, &nested_value(DEEP, "x += ", ""));
}

#[test]
fn deep_blocks() {
    check(BOTH, Compiles, &nested_statement(DEEP, "{", "}"));
}

#[test]
fn deep_ifs() {
    check(
        BOTH,
        Compiles,
        &nested_statement(DEEP, "if (x++ < data[2]) ", ""),
    );
}

#[test]
fn deep_loops() {
    let text = nested_statement(DEEP, "for (uint i = 0u; i < data[2]; i++) ", "");
    check(BOTH, Compiles, &text);
}

#[test]
fn deep_switches() {
    let text = nested_statement(DEEP, "switch (x++) { case 1u: ", "}");
    check(BOTH, Compiles, &text);
}

#[test]
fn deep_structs() {
    let text = structs(60, "a")
        + &body(&format!(
            "S60 s, t; s{0} = x; t = s; x += t{0};",
            ".a".repeat(61)
        ));
    check(BOTH, Compiles, &text);
}

#[test]
fn deep_inlining() {
    let text = each(40, |n| {
        format!(
            "void f{n}() {{ {} }}\n",
            nest(
                100,
                "if (data[0]++ > 1u) ",
                &if n > 1 {
                    format!("f{}();", n - 1)
                } else {
                    ";".into()
                },
                ""
            )
        )
    }) + &body("f40();");
    check(BOTH, Compiles, &text);
}
