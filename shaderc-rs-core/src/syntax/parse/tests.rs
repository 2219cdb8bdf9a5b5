use expect_test::expect;

use super::{parse_glsl, parse_hlsl};
use crate::arena::List;
use crate::options::Language::{self, Glsl, Hlsl};
use crate::preprocess::testing::Trial;
use crate::syntax::hlsl::NameKind;
use crate::syntax::{
    ExprId, ExprKind, Segment, StmtKind, Syntax, TemplateArgument, TypeId, TypeKind, UnaryOp,
};

fn built_in(name: &str) -> NameKind {
    match name {
        "void" | "int" | "uint" | "float" | "float2" | "SamplerState" => NameKind::Type,
        "vector" | "Buffer" => NameKind::TypeTemplate,
        _ => NameKind::Value,
    }
}

struct Parsed {
    syntax: Syntax,
    trial: Trial,
}

impl Parsed {
    fn new(language: Language, text: &str) -> Self {
        let mut trial = Trial::new(language, text);
        let tokens = std::mem::take(&mut trial.output);
        let syntax = match language {
            Glsl => parse_glsl(tokens, &mut trial.names, &mut trial.diagnostics),
            Hlsl => parse_hlsl(tokens, built_in, &mut trial.names, &mut trial.diagnostics),
        };
        Self { syntax, trial }
    }

    /// The statements of the last function.
    fn body(&self) -> String {
        let Some(StmtKind::Block(body)) = self.syntax.stmts.as_slice().last().map(|last| last.kind)
        else {
            return String::new();
        };
        let statements = self.syntax[body]
            .iter()
            .map(|&id| match self.syntax[id].kind {
                StmtKind::Expr(value) => self.expr(value),
                StmtKind::If { arms, otherwise } => {
                    format!("if {} {}", arms.len(), otherwise.is_some())
                }
                other => format!("{other:?}")
                    .chars()
                    .take_while(char::is_ascii_alphabetic)
                    .collect(),
            });
        statements.collect::<Vec<_>>().join("; ")
    }

    /// With every operation in parentheses and every type in backquotes.
    fn expr(&self, id: ExprId) -> String {
        let (expr, text) = (|id| self.expr(id), |symbol| self.trial.names.text(symbol));
        let all = |list: List<ExprId>| {
            self.syntax[list]
                .iter()
                .map(|&id| expr(id))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match self.syntax[id].kind {
            ExprKind::Unary(op @ (UnaryOp::PostIncrement | UnaryOp::PostDecrement), value) => {
                format!("({}{})", expr(value), op.text())
            }
            ExprKind::Unary(op, value) => format!("({}{})", op.text(), expr(value)),
            ExprKind::Binary(op, left, right, _) => {
                format!("({} {} {})", expr(left), op.text(), expr(right))
            }
            ExprKind::Assign { op, target, value } => {
                format!(
                    "({} {}= {})",
                    expr(target),
                    op.map_or("", |op| op.text()),
                    expr(value)
                )
            }
            ExprKind::Conditional {
                condition,
                then,
                otherwise,
            } => {
                format!(
                    "({} ? {} : {})",
                    expr(condition),
                    expr(then),
                    expr(otherwise)
                )
            }
            ExprKind::Sequence(items) => format!("({})", all(items)),
            ExprKind::Index { base, index } => format!("{}[{}]", expr(base), expr(index)),
            ExprKind::Member { base, name } => format!("{}.{}", expr(base), text(name.symbol)),
            ExprKind::Call { callee, arguments } => format!("{}({})", expr(callee), all(arguments)),
            ExprKind::MethodCall {
                object,
                method,
                arguments,
            } => {
                format!("{}.{}({})", expr(object), self.path(method), all(arguments))
            }
            ExprKind::Construct { ty, arguments } => format!("{}({})", self.ty(ty), all(arguments)),
            ExprKind::Cast { ty, value } => format!("({} {})", self.ty(ty), expr(value)),
            ExprKind::Path(path) => self.path(path.segments),
            ExprKind::Name(name) => text(name).to_owned(),
            _ => self.trial.sources.snippet(self.syntax[id].span).to_owned(),
        }
    }

    fn ty(&self, id: TypeId) -> String {
        let ty = self.syntax[id];
        let name = match ty.kind {
            TypeKind::Name(name) => self.trial.names.text(name).to_owned(),
            TypeKind::Path(path) => self.path(path.segments),
            other => format!("{other:?}"),
        };
        format!("`{name}{}`", "[]".repeat(ty.sizes.len()))
    }

    fn path(&self, segments: List<Segment>) -> String {
        let argument = |argument: &TemplateArgument| match *argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Value(value) => self.expr(value),
        };
        let segments = self.syntax[segments].iter().map(|segment| {
            let arguments = segment
                .arguments
                .map(|list| self.syntax[list].iter().map(argument).collect::<Vec<_>>());
            let arguments = arguments.map(|all| format!("<{}>", all.join(", ")));
            self.trial.names.text(segment.name.symbol).to_owned() + &arguments.unwrap_or_default()
        });
        segments.collect::<Vec<_>>().join("::")
    }
}

/// Each row is the body of a function after `prelude`, and how it reads.
#[track_caller]
fn reads(language: Language, prelude: &str, rows: &[(&str, &str)]) {
    for (body, expected) in rows {
        let parsed = Parsed::new(language, &format!("{prelude}\nvoid main() {{ {body} }}"));
        let found = parsed.body();
        assert_eq!(parsed.trial.titles(), [""; 0], "{body}");
        assert_eq!(found, *expected, "{body}");
    }
}

#[test]
fn operators_bind_as_in_c() {
    let rows = [
        ("a - b - c * d % e;", "((a - b) - ((c * d) % e))"),
        (
            "a || b && c | d ^ e & f == g < h << i + j;",
            "(a || (b && (c | (d ^ (e & (f == (g < (h << (i + j)))))))))",
        ),
        (
            "a = b += c ? d, e : f ? g : h = i;",
            "(a = (b += (c ? (d, e) : (f ? g : (h = i)))))",
        ),
        (
            "-a++.b[c, d] * !~--e;",
            "((-(a++).b[(c, d)]) * (!(~(--e))))",
        ),
        ("f((a, b), c).g();", "f((a, b), c).g()"),
        (
            "if (a) ; else if (b) ; else if (c) if (d) ; else ;",
            "if 3 false",
        ),
    ];
    reads(Glsl, "", &rows);
    reads(Hlsl, "", &rows);
}

#[test]
fn in_glsl_the_shape_tells_a_declaration() {
    reads(
        Glsl,
        "#version 450",
        &[
            (
                "S[2] a; a[2] = b; S[2](a, b);",
                "Declaration; (a[2] = b); `S[]`(a, b)",
            ),
            (
                "coopvecNV<int, N + 1> a; coopvecNV<int, 2>(a);",
                "Declaration; `coopvecNV<int, 2>`(a)",
            ),
            ("(a) - b; a < b, c > d;", "(a - b); ((a < b), (c > d))"),
        ],
    );
}

#[test]
fn a_glsl_word_is_a_name_until_its_version_or_extension() {
    reads(
        Glsl,
        "#version 330",
        &[("int sample, buffer; demote;", "Declaration; demote")],
    );
    let prelude = "#version 450\n#extension GL_EXT_demote_to_helper_invocation : enable\n#extension GL_NV_explicit_typecast : enable";
    reads(
        Glsl,
        prelude,
        &[("demote; (float) a + b;", "Demote; (float(a) + b)")],
    );
}

#[test]
fn in_hlsl_the_scope_tells_what_is_a_type() {
    reads(
        Hlsl,
        "struct S {}; namespace n { typedef int I; static int v; }",
        &[
            (
                "(S)-a; (s)-a; (n::I)-a; (n::v)-a;",
                "(`S` (-a)); (s - a); (`n::I` (-a)); (n::v - a)",
            ),
            (
                "{ int S; } (S)-a; int S; (S)-a;",
                "Block; (`S` (-a)); Declaration; (S - a)",
            ),
            ("using namespace n; (I)-a;", "Declaration; (`I` (-a))"),
            (
                "(float[2])a.b; (float(a)); (unsigned)a;",
                "(`float[]` a.b); `float`(a); (`int` a)",
            ),
            (
                "float sample; sample *= 2; Buffer[0] = 1;",
                "Declaration; (sample *= 2); (Buffer[0] = 1)",
            ),
        ],
    );
}

#[test]
fn in_hlsl_the_scope_tells_what_takes_arguments() {
    reads(
        Hlsl,
        "template<int N> int f(int); template<class T> struct S { using E = T; };",
        &[
            ("f<1>(a); g<1>(a);", "f<1>(a); ((g < 1) > a)"),
            ("f<(a > b)>(c);", "f<(a > b)>(c)"),
            (
                "b.Load<S<vector<int, 2>>>(0);",
                "b.Load<`S<`vector<`int`, 2>`>`>(0)",
            ),
            (
                "b.x < c > (d); b.x < int(c);",
                "((b.x < c) > d); (b.x < `int`(c))",
            ),
            (
                "S<S<int>> a; S<int>::E b; S<int>::g();",
                "Declaration; Declaration; S<`int`>::g()",
            ),
        ],
    );
}

#[test]
fn hlsl_has_many_forms_of_declaration() {
    let forms = [
        "struct S : B { uint a : 3, : 2; float p : P; int operator[](int i) const; operator float() { return 1; } };",
        "template<typename T, int N = 2> T S<T>::get(T a = 1) : R { return a; }",
        "enum class E : uint { a = 1, b, };",
        "cbuffer C : register(b0, space1) { float a : packoffset(c0.y); }",
        "using U [[vk::ext_capability(39)]] = vector<uint, 2>;",
        "[[vk::binding(0)]] SamplerState s { Filter = LINEAR; };",
        "float f < string name = \"x\"; > = 1; technique11 T { pass P {} }",
        "namespace a::b { static const int c = 1, d[] = { 2 }; }",
    ];
    for form in forms {
        let Parsed { syntax, trial } = Parsed::new(Hlsl, form);
        assert_eq!((syntax.items.len(), trial.titles()), (1, vec![]), "{form}");
    }
}

#[test]
fn each_mistake_has_one_message() {
    let sources = [
        "void f() {\na = 1\nb = 2;\n}",
        "void f() {\na = g(1, ; 2);\n}",
        "void f() {\nfor (int i = 0; i < ; i++) {\na;\n}\n}",
        "void f() {\nif (a { b; } else { c; }\n}",
        "void f() {\nif (a) {\n}\nvoid g() {}\nvoid h() {}",
        "void f() {\n}\na.b = 1;\nreturn;\n}",
        "void f() {\na;",
        "struct S { int a; }\nvoid f() {}",
        "struct S {\nint a b;\nint c;\n};",
        "void f() { a = (float) b; }",
        "int input;",
        "rayPayloadEXT vec3 a;",
        "int a = 1 @ 2;",
        "int a\u{a0}= 1;",
    ];
    let titles = sources.map(|text| Parsed::new(Glsl, text).trial.titles().join(" AND "));
    expect![[r#"
        2: expected `;`, found `b`
        2: expected an expression, found `;`
        2: expected an expression, found `;`
        2: expected `)`, found `{`
        4: a function cannot be defined inside another
        3: expected a name, found `.`
        2: expected `}`, found the end of the file
        1: expected `;`, found `void`
        2: expected `;`, found `b`
        1: GLSL has no casts
        1: `input` is a reserved word
        1: `rayPayloadEXT` needs `#extension GL_EXT_ray_tracing : require`
        1: unexpected character `@`
        1: this is not an ordinary space, but is taken for one"#]]
    .assert_eq(&titles.join("\n"));
}

#[test]
fn independent_mistakes_are_all_found() {
    let text = "int a = ;\nvoid f() {\nb = * c;\nreturn d\n}\nstruct S { int +; };\nint 3;";
    for language in [Glsl, Hlsl] {
        let messages = Parsed::new(language, text).trial.messages();
        let lines: Vec<_> = messages
            .iter()
            .filter_map(|message| message.line())
            .collect();
        assert_eq!(lines, [1, 3, 4, 6, 7]);
    }
}

#[test]
fn what_was_read_of_an_unfinished_line_is_kept() {
    let rows = [
        (
            "a +;\nint b = +;\nint c d;\nc;",
            "(a + ); Declaration; Error; c",
        ),
        ("a = f(b.\nint c = 1;\nc;", "(a = f(b.int)); Declaration; c"),
        ("if (a.\nreturn;", "if 1 false; Return"),
        ("a = f(b @,\nc, d);\ne;", "(a = f(b)); e"),
    ];
    for (body, expected) in rows {
        let parsed = Parsed::new(Glsl, &format!("void f() {{\n{body}\n}}"));
        assert_eq!(parsed.body(), expected);
        assert!(!parsed.syntax.is_incomplete);
    }
}

#[test]
fn the_declarations_around_a_mistake_are_kept() {
    let sources = [
        "int a;\nint b c;\nint d = b;",
        "int a;\nint f(int b,\nvoid g() {}",
        "void f() {\nif (a) {\n}\nvoid g() {}",
        "int a;\nvoid f() {\nif (a) {",
    ];
    for source in sources {
        for language in [Glsl, Hlsl] {
            let Parsed { syntax, trial } = Parsed::new(language, source);
            assert_eq!(
                (syntax.items.len(), trial.titles().len()),
                (2, 1),
                "{source}"
            );
        }
    }
}
