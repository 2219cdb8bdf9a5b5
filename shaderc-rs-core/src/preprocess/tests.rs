use expect_test::expect;

use super::literal::{Number, number};
use super::testing::Trial;
use super::{FloatSuffix, IntSuffix};
use crate::options::Language::{self, Glsl, Hlsl};
use crate::options::{Options, Stage};
use crate::source::Span;

/// The tokens with a space between each two. There must be no message.
#[track_caller]
fn spelled(trial: Trial) -> String {
    let tokens = trial.output.tokens.iter();
    let texts: Vec<_> = tokens.map(|token| trial.names.text(token.symbol)).collect();
    let text = texts.join(" ").trim_end().to_owned();
    assert_eq!(trial.titles(), [""; 0]);
    text
}

#[track_caller]
fn gives(language: Language, text: &str, tokens: &str) {
    assert_eq!(spelled(Trial::new(language, text)), tokens, "{text}");
}

#[track_caller]
fn both_give(text: &str, tokens: &str) {
    gives(Glsl, text, tokens);
    gives(Hlsl, text, tokens);
}

fn including(text: &str, headers: &[(&str, &str)]) -> Trial {
    Trial::with(Hlsl, text, headers, &Options::new())
}

#[test]
fn tokens_are_as_long_as_they_can_be() {
    both_give("a+++b<<=c>>d^^e", "a ++ + b <<= c >> d ^^ e");
    both_give("1.e+3-.5f.x 0xe+1", "1.e+3 - .5f . x 0xe + 1");
    both_give("a/**/b/*/ c */d//e\nf", "a b d f");
    both_give("\"a//\\\"b\" c", "\"a//\\\"b\" c");
    gives(Hlsl, "1.xxx 1.0.xx '\\''", "1 . xxx 1.0 . xx '\\''");
}

#[test]
fn only_glsl_takes_a_doubled_hash_in_skipped_text() {
    let text = "#if 0\na\n##else\nb\n#endif\n#if 0\n# # #else\nc\n#endif";
    gives(Glsl, text, "b c");
    gives(Hlsl, text, "");
}

#[test]
fn a_backslash_joins_lines_anywhere() {
    both_give("ab\\\ncd +\\\r\n= /\\\n* x *\\\n/", "abcd +=");
    both_give("#def\\\nine A 1 \\\n 2\nA __LINE__", "1 2 4");
    both_give("a\\", "a");
}

#[test]
fn a_macro_is_not_expanded_inside_itself() {
    both_give("#define a a b\n#define b a\na b", "a a a b");
    both_give("#define f(x) x f(x)\nf(f(1))", "1 f ( 1 ) f ( 1 f ( 1 ) )");
    both_give("#define f(x) x*g\n#define g(x) f(x)\nf(2)(9)", "2 * 9 * g");
}

/// `SLOW(x)` is `x`, after enough work for the result to be remembered.
fn with_slow_macro(text: &str) -> String {
    let waste = "w ".repeat(100);
    format!("#define DROP(x)\n#define ID(x) x\n#define SLOW(x) DROP({waste}) x\n{text}")
}

#[test]
fn a_remembered_argument_follows_what_its_macros_mean() {
    let both_give = |text: &str, tokens| both_give(&with_slow_macro(text), tokens);
    let nested = "#define IN SLOW(N)\n#define OUT DROP(v) ID(IN)\n#define N 1\n";
    let redefined =
        format!("{nested}ID(IN) ID(OUT) ID(OUT)\n#undef N\n#define N 2\nID(OUT) ID(IN)");
    both_give(&redefined, "1 1 1 2 2");
    let late = "#define A SLOW(B)\nID(A) ID(A)\n#define B 3\nID(A)";
    both_give(late, "B B 3");
    // In the expansion of `F`, which is then banned, the same argument gives another result.
    let banned = "#define F(x) DO_##x\n#define DO_0 5\n#define DO_1 ID(A)\n#define A SLOW(F(0))\n";
    both_give(&format!("{banned}ID(A) ID(A) F(1)"), "5 5 F ( 0 )");
    both_give("#define L SLOW(__LINE__)\nID(L)\nID(L)", "5 6");
    let counter = with_slow_macro("#define C SLOW(__COUNTER__)\nID(C) ID(C)");
    gives(Hlsl, &counter, "0 1");
}

#[test]
fn a_remembered_token_is_placed_at_its_own_call() {
    let text = with_slow_macro("#define SEVEN SLOW(7)\nID(SEVEN)\nID(SEVEN)");
    let Trial {
        output, sources, ..
    } = Trial::new(Glsl, &text);
    let [first, second] = [0, 1].map(|at| output.tokens[at].span);
    assert_eq!(sources.locate(first).unwrap().line, 5);
    assert_eq!(sources.locate(second).unwrap().line, 6);
    let (name, place) = sources.expansions(second)[0];
    assert_eq!((name, sources.snippet(place)), ("SEVEN", "7"));
}

#[test]
fn tokens_that_come_to_nothing_have_a_budget_of_their_own() {
    let start = format!(
        "#define DROP(x)\n#define WASTE DROP({})\n",
        "w ".repeat(100_000)
    );
    gives(Hlsl, &format!("{start}{} end", "WASTE ".repeat(40)), "end");
    let titles = Trial::new(Hlsl, &format!("{start}{}", "WASTE ".repeat(200))).titles();
    assert_eq!(titles, ["3: macros and includes make too much text"]);
}

#[test]
fn arguments_may_span_expansions_and_directives() {
    both_give("#define f(a, b) b a\n#define open f(1,\nopen 2) 3", "2 1 3");
    both_give(
        "#define f(a) [a]\nf(1\n#if defined(f) && 2\n2\n#endif\n3)",
        "[ 1 2 3 ]",
    );
}

#[test]
fn a_call_needs_its_parenthesis() {
    both_give("#define f(x) [x]\nf + f\n(1) f", "f + [ 1 ] f");
    both_give("#define f (x)\nf(1)", "( x ) ( 1 )");
    both_give("#define f(x) [x]\n#define g f\ng((1,2))", "[ ( 1 , 2 ) ]");
    both_give("#define f(a,b) a|b\nf(\n#if 0\n1,\n#endif\n,2)", "| 2");
    gives(Hlsl, "#define f(x) [x]\nf()", "[ ]");
}

#[test]
fn pasting_takes_arguments_as_written() {
    let cat = "#define N 2\n#define cat(a,b) a##b\n#define via(a,b) cat(a,b)\n";
    both_give(
        &format!("{cat}cat(vec,N) via(vec,N) cat(sampler,2D)"),
        "vecN vec2 sampler2D",
    );
    both_give(
        &format!("{cat}cat(,N) cat(+,=) cat(a b,c d) cat(,)"),
        "2 += a bc d",
    );
    both_give(
        "#define three(a,b,c) a##b##c\nthree(x,,z) three(,,1)",
        "xz 1",
    );
}

#[test]
fn optional_tokens_need_a_last_argument() {
    let cases = [
        (
            "g(a __VA_OPT__(,) __VA_ARGS__)",
            "g ( x ) g ( x ) g ( x , y , z )",
        ),
        ("__VA_OPT__((a)) __VA_OPT__(a a)", "( x ) x x"),
        ("a ## __VA_OPT__(1 b) ## c", "xc xc x1 bc"),
        ("a __VA_OPT__(b) ## c", "x c x c x bc"),
        ("a ## __VA_OPT__() ## c", "xc xc xc"),
    ];
    for (body, tokens) in cases {
        let text = format!("#define NONE\n#define f(a,...) {body}\nf(x) f(x,NONE) f(x,y,z)");
        both_give(&text, tokens);
    }
    for body in [
        "__VA_OPT__",
        "__VA_OPT__ a",
        "__VA_OPT__)",
        "__VA_OPT__((a)",
    ] {
        let trial = Trial::new(Hlsl, &format!("#define f(...) {body}"));
        assert_eq!(
            trial.titles(),
            ["1: `__VA_OPT__` needs its tokens in parentheses"]
        );
    }
}

#[test]
fn quoting_and_variadic_macros() {
    gives(
        Hlsl,
        "#define N 2\n#define s(x) #x\ns( N  +\"a\\n\")",
        r#""N +\"a\\n\"""#,
    );
    gives(Glsl, "#define N 2\n#define s(x) #x\ns(N)", "\"2\"");
    both_give(
        "#define f(a,...) a(__VA_ARGS__)\nf(g,1,2) f(g)",
        "g ( 1 , 2 ) g ( )",
    );
    both_give(
        "#define f(a,...) (a,##__VA_ARGS__)\nf(1) f(1,2)",
        "( 1 ) ( 1 , 2 )",
    );
}

#[test]
fn conditions_are_arithmetic() {
    let is_true = |language, condition| {
        let text = format!("#define ONE 1\n#define id(x) x\n#if {condition}\ny\n#endif");
        spelled(Trial::new(language, &text)) == "y"
    };
    for condition in [
        "1 + 2 * 3 == 7 && (8 >> 1 | 1) == 5",
        "-7 / 2 == -3 && -7 % 2 == -1 && ~0 == -1",
        "defined ONE && defined(id) && !defined(other) && !other",
        "id(ONE) || 1 / 0",
        "0 ? 1 / 0 : 010 == 0x8",
    ] {
        assert!(
            is_true(Glsl, condition) && is_true(Hlsl, condition),
            "{condition}"
        );
    }
    for only_in_c in ["0x7fffffff + 1 > 0", "-1 > 0u", "true"] {
        assert!(
            is_true(Hlsl, only_in_c) && !is_true(Glsl, only_in_c),
            "{only_in_c}"
        );
    }
}

#[test]
fn skipped_text_may_be_anything() {
    both_give(
        "#if 0\n#if $\n#else\ndon't\n#endif\n#what\n#elif 1\na\n#elif 1/0\n#else\nb\n#endif",
        "a",
    );
    both_give("#if 0\n/*\n#endif\n*/ \"/*\"\n /**/ # else\na\n#endif", "a");
}

#[test]
fn predefined_macros_tell_the_target() {
    gives(
        Glsl,
        "#version 310 es\n__VERSION__ GL_ES VULKAN GL_EXT_ray_query GL_X",
        "310 1 100 1 GL_X",
    );
    gives(
        Glsl,
        "#version 450\nGL_ES GL_FRAGMENT_SHADER\n#line 20 3\n__LINE__ __FILE__",
        "GL_ES 1 20 3",
    );
    gives(
        Hlsl,
        "__spirv__ __HLSL_VERSION __COUNTER__ __COUNTER__ __FILE__",
        "1 2021 0 1 \"main\"",
    );
    let options = Options::new().define("A", "1 + 2").define("f(x)", "x x");
    assert_eq!(
        spelled(Trial::with(Glsl, "f(A)", &[], &options)),
        "1 + 2 1 + 2"
    );
    let stage = Trial::new(Glsl, "#pragma shader_stage(compute)")
        .output
        .stage;
    assert_eq!(stage, Some(Stage::Compute));
}

#[test]
fn a_header_is_read_again_unless_it_says_not_to() {
    let headers = [
        ("plain", "p"),
        ("once", "#pragma once\no"),
        ("guarded", "#ifndef G\n#define G\ng\n#endif"),
        ("leaky", "#ifndef L\n#define L\n#endif\nl"),
    ];
    let all = "#include \"plain\"\n#include <once>\n#include NAME\n#include \"leaky\"\n";
    let text = format!("#define NAME \"guarded\"\n{all}{all}#undef G\n{all}");
    assert_eq!(spelled(including(&text, &headers)), "p o g l p l p g l");
    let asking = "#if __has_include(<plain>) && !__has_include(\"other\")\ny\n#endif";
    assert_eq!(spelled(including(asking, &headers)), "y");
}

#[test]
fn each_mistake_has_one_message() {
    let sources = [
        "#if 1\n#else\n#else\n#endif",
        "#ifdef A\n",
        "#endif",
        "#if 1 +\n#endif",
        "#if 1 / 0\n#endif",
        "#defin A",
        "#define A 1\n#define A 2",
        "#define GL_A",
        "#define f(a, a)",
        "#define f(a) ## a",
        "#define f(a) a\nf(1, 2)",
        "#define f(a) a\nf()",
        "#define f(a) a\nf(1",
        "#define f(a) a##+\nf(x)",
        "a\n#version 450",
        "#version 310 es\n#if A\n#endif",
        "#extension GL_A : on",
        "#include \"a\"",
        "#error stop  here // why",
        "a /* b",
        "// a \\\nb",
    ];
    let titles = sources.map(|text| Trial::new(Glsl, text).titles().join(" AND "));
    expect![[r#"
        3: `#else` after `#else`
        1: missing `#endif`
        1: `#endif` without `#if`
        1: expected an integer, found the end of the line
        1: division by zero in a directive
        1: unknown directive `#defin`
        2: macro `A` is defined again, differently
        1: the macro name `GL_A` is reserved
        1: the macro has two parameters named `a`
        1: `##` needs a token on each side
        2: macro `f` takes 1 argument, not 2
        2: macro `f` takes 1 argument, not 0
        2: the call of macro `f` has no closing `)`
        2: `##` makes `x+`, which is not one token
        2: `#version` must come first in the main file
        2: `A` is not a macro
        1: expected `require`, `enable`, `warn` or `disable`, found `on`
        1: cannot include "a"
        1: #error stop  here
        1: this comment has no closing `*/`
        1: this comment swallows the next line"#]]
    .assert_eq(&titles.join("\n"));
}

#[test]
fn printed_text_keeps_lines_and_tokens_apart() {
    let text =
        "#version 450\n#define M -\n#extension GL_A : enable\nint a = -M 1;\n\n  a++;\n#line 90\nb";
    let trial = Trial::new(Glsl, text);
    expect![[r#"
        #version 450

        #extension GL_A : enable
        int a = - - 1;

          a++;
        #line 90
        b
    "#]]
    .assert_eq(&super::text(&trial.output, &trial.sources, &trial.names));
}

#[test]
fn numbers_have_values_and_suffixes() {
    let read = |text, language| number(text, Span::NONE, language).ok();
    let int = |value, suffix, is_decimal| {
        Some(Number::Int {
            value,
            suffix,
            is_decimal,
        })
    };
    let float = |value, suffix| Some(Number::Float { value, suffix });
    assert_eq!(read("017", Glsl), int(15, IntSuffix::None, false));
    assert_eq!(read("0XfFu", Glsl), int(255, IntSuffix::Unsigned, false));
    assert_eq!(
        read("18446744073709551615ul", Glsl),
        int(u64::MAX, IntSuffix::UnsignedLong, true)
    );
    assert_eq!(read("0b101ll", Hlsl), int(5, IntSuffix::LongLong, false));
    assert_eq!(read("09.5e-1lF", Glsl), float(0.95, FloatSuffix::Double));
    assert_eq!(read("2h", Hlsl), float(2.0, FloatSuffix::Half));
    assert_eq!(
        read("1.#INF", Hlsl),
        float(f64::INFINITY, FloatSuffix::None)
    );
    for wrong in ["08", "0x", "1e", "1f", "1.0u", "2D", "18446744073709551616"] {
        assert_eq!(read(wrong, Glsl), None, "{wrong}");
    }
}
