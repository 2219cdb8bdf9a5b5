//! The arithmetic of `#if`: 32 bits and signed in GLSL, as in C with 64 bits in HLSL.

use super::expand::MOST_DEPTH;
use super::literal::{self, IntSuffix, Number};
use super::pending::Sequel;
use super::{Kind, Preprocessor, Token, messages};
use crate::source::Symbol;

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    is_unsigned: bool,
}

impl Value {
    fn signed(bits: impl Into<i64>) -> Self {
        Self {
            bits: bits.into(),
            is_unsigned: false,
        }
    }
}

/// How tightly a binary operator binds, in C and so in both languages; 0 for any other token.
#[inline(always)]
pub(crate) fn precedence(operator: Symbol) -> u8 {
    match operator {
        Symbol::STAR | Symbol::SLASH | Symbol::PERCENT => 11,
        Symbol::PLUS | Symbol::MINUS => 10,
        Symbol::SHIFT_LEFT | Symbol::SHIFT_RIGHT => 9,
        Symbol::LESS | Symbol::GREATER | Symbol::LESS_EQUAL | Symbol::GREATER_EQUAL => 8,
        Symbol::EQUAL | Symbol::NOT_EQUAL => 7,
        Symbol::AMPERSAND => 6,
        Symbol::CARET => 5,
        Symbol::BAR => 4,
        Symbol::AND => 3,
        Symbol::XOR => 2,
        Symbol::OR => 1,
        _ => 0,
    }
}

/// `None` for a division by zero.
fn apply(operator: Symbol, left: Value, right: Value) -> Option<Value> {
    let is_shift = matches!(operator, Symbol::SHIFT_LEFT | Symbol::SHIFT_RIGHT);
    let is_unsigned = left.is_unsigned || right.is_unsigned && !is_shift;
    let (a, b) = match is_unsigned {
        true => (left.bits as u64 as i128, right.bits as u64 as i128),
        false => (left.bits as i128, right.bits as i128),
    };
    let truth = |is_true: bool| Some(Value::signed(is_true));
    let bits = match operator {
        Symbol::STAR => a.wrapping_mul(b),
        Symbol::SLASH => a.checked_div(b)?,
        Symbol::PERCENT => a.checked_rem(b)?,
        Symbol::PLUS => a + b,
        Symbol::MINUS => a - b,
        Symbol::SHIFT_LEFT => a << (b & 63),
        Symbol::SHIFT_RIGHT => a >> (b & 63),
        Symbol::AMPERSAND => a & b,
        Symbol::CARET => a ^ b,
        Symbol::BAR => a | b,
        Symbol::LESS => return truth(a < b),
        Symbol::GREATER => return truth(a > b),
        Symbol::LESS_EQUAL => return truth(a <= b),
        Symbol::GREATER_EQUAL => return truth(a >= b),
        Symbol::EQUAL => return truth(a == b),
        Symbol::NOT_EQUAL => return truth(a != b),
        Symbol::AND => return truth(a != 0 && b != 0),
        Symbol::XOR => return truth((a != 0) != (b != 0)),
        _ => return truth(a != 0 || b != 0),
    } as i64;
    Some(Value { bits, is_unsigned })
}

/// What is left of a line. The last token is [`Kind::End`].
type Rest<'a, 'b> = &'a mut &'b [Token];

fn take(rest: Rest<'_, '_>) -> Token {
    let token = rest[0];
    if let [_, others @ ..] = rest
        && !token.is_end()
    {
        *rest = others;
    }
    token
}

impl Preprocessor<'_> {
    /// Whether the rest of the line is true. It is not after a mistake.
    pub(super) fn condition(&mut self) -> bool {
        let tokens = self.expand_condition();
        let mut rest = &tokens[..];
        let value = self.evaluate(&mut rest);
        if value.is_some() && !rest[0].is_end() {
            self.expected("an operator or the end of the line", rest[0]);
        }
        value.is_some_and(|value| value != 0)
    }

    /// The rest of the line and its end, with `defined` answered and macros expanded.
    pub(super) fn expand_condition(&mut self) -> Vec<Token> {
        let start = self.pending.tokens.len();
        let end = loop {
            match self.next_in_line() {
                token if token.is_end() => break Sequel::End(token.span),
                token => self.pending.tokens.push(token),
            }
        };
        self.pending.enter(start, self.pending.tokens.len(), end);
        let mut tokens = Vec::with_capacity(16);
        loop {
            let mut token = self.next_expanded();
            let answer = match token.symbol {
                Symbol::DEFINED => Some(self.answer_defined()),
                Symbol::HAS_INCLUDE if !self.is_glsl() => Some(self.answer_has_include()),
                _ => None,
            };
            if let Some(is_true) = answer {
                token = self.number_token(i64::from(is_true), token);
            }
            tokens.push(token);
            if token.is_end() {
                self.pending.leave_ended(&mut self.macros);
                // The directive may stand among the arguments of a call, which must stay together.
                self.pending.tokens.truncate(start);
                return tokens;
            }
        }
    }

    fn answer_defined(&mut self) -> bool {
        let is_parenthesized = self.take_left_paren();
        let Some(name) = self.take_if("a macro's name", Token::is_word) else {
            return false;
        };
        if is_parenthesized {
            self.take_if("`)`", |token| token.is(Symbol::RIGHT_PAREN));
        }
        self.is_defined(name.symbol)
    }

    fn answer_has_include(&mut self) -> bool {
        let mut header = String::new();
        self.take_if("`(`", |token| token.is(Symbol::LEFT_PAREN));
        while let Some(token) = self.take_if("`)`", |token| !token.is_end())
            && !token.is(Symbol::RIGHT_PAREN)
        {
            header.push_str(self.names.text(token.symbol));
        }
        self.find_include(&header).is_ok()
    }

    /// The value of the expression that starts `rest`, or `None` after reporting a mistake.
    pub(super) fn evaluate(&mut self, rest: Rest<'_, '_>) -> Option<i64> {
        Some(self.choice(rest, true)?.bits)
    }

    /// An operand that is not `is_live` is one that `&&`, `||` or `?:` passes over.
    fn choice(&mut self, rest: Rest<'_, '_>, is_live: bool) -> Option<Value> {
        let condition = self.operation(rest, 0, is_live)?;
        if !rest[0].is(Symbol::QUESTION) {
            return Some(condition);
        }
        take(rest);
        let is_true = condition.bits != 0;
        let then = self.nested(rest, is_live && is_true, Self::choice)?;
        self.close(rest, Symbol::COLON, "`:`")?;
        let otherwise = self.nested(rest, is_live && !is_true, Self::choice)?;
        Some(Value {
            bits: if is_true { then.bits } else { otherwise.bits },
            is_unsigned: then.is_unsigned || otherwise.is_unsigned,
        })
    }

    fn operation(&mut self, rest: Rest<'_, '_>, above: u8, is_live: bool) -> Option<Value> {
        let mut left = self.operand(rest, is_live)?;
        loop {
            if self.is_glsl() {
                left = Value::signed(left.bits as i32);
            }
            let binding = precedence(rest[0].symbol);
            if binding <= above {
                return Some(left);
            }
            let operator = take(rest);
            let is_decided = operator.is(if left.bits == 0 {
                Symbol::AND
            } else {
                Symbol::OR
            });
            let right = self.operation(rest, binding, is_live && !is_decided)?;
            match apply(operator.symbol, left, right) {
                Some(value) => left = value,
                None if !is_live => {}
                None => {
                    self.report(messages::division_by_zero(operator.span));
                    return None;
                }
            }
        }
    }

    fn operand(&mut self, rest: Rest<'_, '_>, is_live: bool) -> Option<Value> {
        let token = take(rest);
        if token.is(Symbol::LEFT_PAREN) {
            let value = self.nested(rest, is_live, Self::choice)?;
            self.close(rest, Symbol::RIGHT_PAREN, "`)`")?;
            return Some(value);
        }
        let change: fn(i64) -> i64 = match token.symbol {
            Symbol::ZERO => return Some(Value::signed(0)),
            Symbol::ONE => return Some(Value::signed(1)),
            Symbol::PLUS => |bits| bits,
            Symbol::MINUS => i64::wrapping_neg,
            Symbol::TILDE => |bits| !bits,
            Symbol::BANG => |bits| i64::from(bits == 0),
            _ => return self.atom(token, is_live),
        };
        let value = self.nested(rest, is_live, Self::operand)?;
        Some(Value {
            bits: change(value.bits),
            is_unsigned: value.is_unsigned && !token.is(Symbol::BANG),
        })
    }

    fn atom(&mut self, token: Token, is_live: bool) -> Option<Value> {
        use IntSuffix::{Unsigned, UnsignedLong, UnsignedLongLong};
        let (text, span) = (self.names.text(token.symbol), token.span);
        let value = match token.kind {
            Kind::Word if is_live && self.is_es() => Err(messages::undefined_in_es(text, span)),
            Kind::Word => Ok(Value::signed(!self.is_glsl() && token.is(Symbol::TRUE))),
            Kind::Character => {
                literal::character(text, span).map(|code| Value::signed(code as i64))
            }
            Kind::Number => match literal::number(text, span, self.input.language) {
                Ok(Number::Int { value, suffix, .. }) => Ok(Value {
                    bits: value as i64,
                    is_unsigned: (value as i64) < 0
                        || matches!(suffix, Unsigned | UnsignedLong | UnsignedLongLong),
                }),
                Ok(Number::Float { .. }) => Err(messages::expected("an integer", text, span)),
                Err(mistake) => Err(mistake),
            },
            _ => Err(messages::expected("an integer", text, span)),
        };
        value.map_err(|mistake| self.report(mistake)).ok()
    }

    fn nested(
        &mut self,
        rest: Rest<'_, '_>,
        is_live: bool,
        rule: fn(&mut Self, Rest<'_, '_>, bool) -> Option<Value>,
    ) -> Option<Value> {
        if self.depth == MOST_DEPTH {
            self.stop(messages::too_deep("this condition is", rest[0].span));
            return None;
        }
        self.depth += 1;
        let value = rule(self, rest, is_live);
        self.depth -= 1;
        value
    }

    fn close(&mut self, rest: Rest<'_, '_>, symbol: Symbol, text: &str) -> Option<()> {
        let token = take(rest);
        if !token.is(symbol) {
            self.expected(text, token);
        }
        token.is(symbol).then_some(())
    }
}
