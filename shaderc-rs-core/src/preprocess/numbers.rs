//! The values of the macros that are numbers, or arithmetic on such.

use super::define::{Macro, Macros, Meaning};
use super::literal::{self, FloatSuffix, IntSuffix};
use super::{Kind, Token, precedence};
use crate::arena::Id;
use crate::numeric::{BinaryOp, Number, Scalar, UnaryOp};
use crate::options::Language;
use crate::source::{Names, Span, Symbol};

/// A macro that takes more to expand is not taken for a number.
const MOST_TOKENS: usize = 256;

/// An operation on two of these takes place in the later one.
const RANKS: [Scalar; 6] = [
    Scalar::I32,
    Scalar::U32,
    Scalar::I64,
    Scalar::U64,
    Scalar::F32,
    Scalar::F64,
];

type Value = (Scalar, Number);

impl Macros {
    /// Those that are defined at the end of the source, in order.
    pub(crate) fn numbers(&self, names: &Names, language: Language) -> Vec<(Symbol, Value, Span)> {
        let number = |id: Id<Macro>| {
            let definition = &self.definitions[id];
            self.last_definition(definition.name)
                .filter(|&last| last == id)?;
            let mut arithmetic = Arithmetic {
                rest: self.expand(Token::new(Kind::Word, definition.name, definition.span))?,
                names,
                language,
            };
            let value = arithmetic
                .operation(0)
                .filter(|_| arithmetic.rest.is_empty())?;
            Some((definition.name, value, definition.span))
        };
        self.definitions
            .ids()
            .into_iter()
            .filter_map(number)
            .collect()
    }

    fn last_definition(&self, name: Symbol) -> Option<Id<Macro>> {
        match Meaning::of(name, &self.meanings) {
            Meaning::Unread(id) | Meaning::Macro(id) => Some(id),
            _ => None,
        }
    }

    /// The last token comes first. `None` if a word is left.
    fn expand(&self, name: Token) -> Option<Vec<Token>> {
        let (mut pending, mut expanded) = (vec![name], Vec::new());
        for _ in 0..MOST_TOKENS {
            match pending.pop() {
                Some(token) if token.is_word() => {
                    let id = self.last_definition(token.symbol)?;
                    let (definition, body) = (
                        &self.definitions[id],
                        &self.pieces[self.definitions[id].body],
                    );
                    if definition.parameters.is_some() || body.iter().any(|piece| piece.is_pasted) {
                        return None;
                    }
                    pending.extend(body.iter().take(MOST_TOKENS).map(|piece| piece.token));
                }
                Some(token) => expanded.push(token),
                None => return Some(expanded),
            }
        }
        None
    }
}

struct Arithmetic<'a> {
    /// The next token is the last.
    rest: Vec<Token>,
    names: &'a Names,
    language: Language,
}

impl Arithmetic<'_> {
    /// Takes the operators that bind more tightly than `outer`.
    fn operation(&mut self, outer: u8) -> Option<Value> {
        let mut left = self.operand()?;
        while let Some(operator) = self.rest.pop_if(|next| precedence(next.symbol) > outer) {
            let right = self.operation(precedence(operator.symbol))?;
            left = apply(operator.symbol, left, right)?;
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Value> {
        let token = self.rest.pop()?;
        let op = match token.symbol {
            _ if token.kind == Kind::Number => return self.literal(token),
            Symbol::LEFT_PAREN => {
                let inner = self.operation(0);
                return self
                    .rest
                    .pop_if(|next| next.is(Symbol::RIGHT_PAREN))
                    .and(inner);
            }
            Symbol::PLUS => return self.operand(),
            Symbol::MINUS => UnaryOp::Negate,
            Symbol::TILDE => UnaryOp::Complement,
            _ => return None,
        };
        let (scalar, number) = self.operand()?;
        (op == UnaryOp::Negate || scalar.is_integer()).then(|| (scalar, number.unary(op, scalar)))
    }

    fn literal(&self, token: Token) -> Option<Value> {
        let literal = literal::number(self.names.text(token.symbol), token.span, self.language);
        Some(match literal.ok()? {
            literal::Number::Float { value, suffix } => {
                let scalar = if suffix == FloatSuffix::Double {
                    Scalar::F64
                } else {
                    Scalar::F32
                };
                (scalar, Number::from_float(scalar, value))
            }
            literal::Number::Int { value, suffix, .. } => {
                let scalar = match (suffix, value.leading_zeros()) {
                    (IntSuffix::Long | IntSuffix::LongLong, _) | (IntSuffix::None, 1..=31) => {
                        Scalar::I64
                    }
                    (IntSuffix::UnsignedLong | IntSuffix::UnsignedLongLong, _) | (_, ..=31) => {
                        Scalar::U64
                    }
                    (IntSuffix::None | IntSuffix::Short, 33..) => Scalar::I32,
                    _ => Scalar::U32,
                };
                (scalar, Number::from_int(scalar, value as i64))
            }
        })
    }
}

fn apply(
    operator: Symbol,
    (left_scalar, left): Value,
    (right_scalar, right): Value,
) -> Option<Value> {
    let widest = *RANKS
        .iter()
        .rfind(|&&it| it == left_scalar || it == right_scalar)?;
    let op = match operator {
        Symbol::PLUS => BinaryOp::Add,
        Symbol::MINUS => BinaryOp::Subtract,
        Symbol::STAR => BinaryOp::Multiply,
        Symbol::SLASH => BinaryOp::Divide,
        _ if widest.is_float() => return None,
        Symbol::PERCENT => BinaryOp::Remainder,
        Symbol::SHIFT_LEFT => BinaryOp::ShiftLeft,
        Symbol::SHIFT_RIGHT => BinaryOp::ShiftRight,
        Symbol::AMPERSAND => BinaryOp::And,
        Symbol::BAR => BinaryOp::Or,
        Symbol::CARET => BinaryOp::Xor,
        _ => return None,
    };
    let scalar = if op.is_shift() { left_scalar } else { widest };
    let (left, right) = (
        left.convert(left_scalar, scalar),
        right.convert(right_scalar, scalar),
    );
    right
        .is_fit_for(op, scalar)
        .then(|| (scalar, left.binary(op, right, scalar)))
}
