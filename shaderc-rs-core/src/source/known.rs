//! The symbols that every [`Names`](super::Names) starts with, so that code can match on them.
//! [`Symbol::EMPTY`] is the name of what has none.

use super::Symbol;

macro_rules! known {
    ($($name:ident = $text:literal,)+) => {
        pub(super) const WORDS: &[&str] = &[$($text),+];
        pub(super) const TEXT: &str = concat!($($text),+);

        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "only numbers the constants")]
        enum Order {
            $($name),+
        }

        impl Symbol {
            $(pub(crate) const $name: Self = Self(Order::$name as u32);)+
        }
    };
}

known! {
    EMPTY = "",

    LEFT_PAREN = "(", RIGHT_PAREN = ")", LEFT_BRACKET = "[", RIGHT_BRACKET = "]", LEFT_BRACE = "{",
    RIGHT_BRACE = "}", DOT = ".", ELLIPSIS = "...", COMMA = ",", COLON = ":", SCOPE = "::",
    SEMICOLON = ";", QUESTION = "?", HASH = "#", PASTE = "##", BANG = "!", TILDE = "~",
    INCREMENT = "++", DECREMENT = "--", STAR = "*", SLASH = "/", PERCENT = "%", PLUS = "+",
    MINUS = "-", SHIFT_LEFT = "<<", SHIFT_RIGHT = ">>", LESS = "<", GREATER = ">",
    LESS_EQUAL = "<=", GREATER_EQUAL = ">=", EQUAL = "==", NOT_EQUAL = "!=", AMPERSAND = "&",
    CARET = "^", BAR = "|", AND = "&&", XOR = "^^", OR = "||", ASSIGN = "=", STAR_ASSIGN = "*=",
    SLASH_ASSIGN = "/=", PERCENT_ASSIGN = "%=", PLUS_ASSIGN = "+=", MINUS_ASSIGN = "-=",
    SHIFT_LEFT_ASSIGN = "<<=", SHIFT_RIGHT_ASSIGN = ">>=", AMPERSAND_ASSIGN = "&=",
    CARET_ASSIGN = "^=", BAR_ASSIGN = "|=",

    // Directives.
    DEFINE = "define", UNDEF = "undef", IFDEF = "ifdef", IFNDEF = "ifndef", ELIF = "elif",
    ENDIF = "endif", INCLUDE = "include", LINE = "line", ERROR = "error", WARNING = "warning",
    PRAGMA = "pragma", VERSION = "version", EXTENSION = "extension", DEFINED = "defined",
    ONCE = "once", VA_ARGS = "__VA_ARGS__", VA_OPT = "__VA_OPT__", PRAGMA_OPERATOR = "_Pragma",
    SHADER_STAGE = "shader_stage", HAS_INCLUDE = "__has_include", PACK_MATRIX = "pack_matrix",
    ZERO = "0", ONE = "1",

    // Keywords of both languages.
    IF = "if", ELSE = "else", SWITCH = "switch", CASE = "case", DEFAULT = "default",
    WHILE = "while", DO = "do", FOR = "for", BREAK = "break", CONTINUE = "continue",
    RETURN = "return", DISCARD = "discard", TRUE = "true", FALSE = "false", STRUCT = "struct",
    LAYOUT = "layout", VOID = "void",

    // GLSL's.
    PRECISION = "precision",

    // HLSL's.
    CLASS = "class", INTERFACE = "interface", ENUM = "enum", NAMESPACE = "namespace",
    TYPEDEF = "typedef", USING = "using", TEMPLATE = "template", TYPENAME = "typename",
    OPERATOR = "operator", THIS = "this", SIZEOF = "sizeof", DECLTYPE = "decltype",
    DXC_DECLTYPE = "__decltype",
    STATIC_ASSERT = "static_assert", C_STATIC_ASSERT = "_Static_assert",
    STATIC_CAST = "static_cast", CBUFFER = "cbuffer", TBUFFER = "tbuffer", REGISTER = "register",
    PACKOFFSET = "packoffset", PUBLIC = "public", PRIVATE = "private", PROTECTED = "protected",
    CONST = "const", INT = "int",

    // The parameter that is a method's object.
    OBJECT = "@this",
}
