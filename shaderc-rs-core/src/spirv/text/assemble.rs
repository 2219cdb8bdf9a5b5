//! Words from the assembly language of SPIRV-Tools.

use rspirv::grammar::OperandKind as Kind;

use super::enumerants;
use super::grammar::{self, Context, Expected, Rule};
use super::number::Number;
use super::read::HEADER_WORDS;
use super::tokens::{self, Mistake, Token};
use crate::SpirvVersion;
use crate::hash::{Map, Set};
use crate::spirv::section::Section;

/// The specification's limit. An id that is spelled as a smaller number keeps it.
const ID_BOUND: u32 = 0x3f_ffff;

struct Assembler<'a> {
    rest: &'a [Token<'a>],
    words: Vec<u32>,
    context: Context,
    named_ids: Map<&'a str, u32>,
    numbered_ids: Set<u32>,
    last_named_id: u32,
}

pub(super) fn module(text: &str, version: SpirvVersion) -> Result<Vec<u32>, Mistake> {
    let tokens = tokens::split(text)?;
    let mut assembler = Assembler {
        rest: &tokens,
        words: vec![0; HEADER_WORDS],
        context: Context::default(),
        named_ids: Map::default(),
        numbered_ids: tokens
            .iter()
            .filter_map(|token| numbered_id(token.text))
            .collect(),
        last_named_id: 0,
    };
    while let Some(token) = assembler.take() {
        assembler.statement(token)?;
    }
    let highest = assembler
        .numbered_ids
        .into_iter()
        .fold(assembler.last_named_id, u32::max);
    let version = u32::from_be_bytes([0, 1, version as u8, 0]);
    let header = [::spirv::MAGIC_NUMBER, version, 0, highest + 1, 0];
    assembler.words[..HEADER_WORDS].copy_from_slice(&header);
    Ok(assembler.words)
}

fn numbered_id(text: &str) -> Option<u32> {
    let number = text.strip_prefix('%')?.parse().ok()?;
    (1..ID_BOUND).contains(&number).then_some(number)
}

impl<'a> Assembler<'a> {
    fn take(&mut self) -> Option<Token<'a>> {
        self.rest.split_off_first().copied()
    }

    fn is_at_next_instruction(&self, expected: &Expected) -> bool {
        let is_opcode = |text: &str| matches!(text.as_bytes(), [b'O', b'p', b'A'..=b'Z', ..]);
        match self.rest {
            [] => true,
            [_, second, ..] if second.text == "=" => true,
            [first, ..] if first.text.starts_with('!') => {
                expected.is_satisfied() && first.starts_line
            }
            [first, ..] => is_opcode(first.text),
        }
    }

    /// `!` word, or (`%` result `=`)? opcode operand*
    fn statement(&mut self, first: Token<'a>) -> Result<(), Mistake> {
        if first.text.starts_with('!') {
            return self.plain_word(first);
        }
        let (result, opcode) = match self.rest {
            [equals, opcode, rest @ ..] if equals.text == "=" => {
                self.rest = rest;
                (Some(first), *opcode)
            }
            _ => (None, first),
        };
        let rule = opcode
            .text
            .strip_prefix("Op")
            .and_then(grammar::rule_of_name);
        let rule = rule.ok_or_else(|| opcode.is_not("an instruction"))?;
        let start = self.words.len();
        self.words.push(0);
        self.operands(rule, result, opcode, start)?;
        let count = u16::try_from(self.words.len() - start);
        let too_long = |_| opcode.mistake("this instruction has more than 65535 words".to_owned());
        self.words[start] = u32::from(count.map_err(too_long)?) << 16 | rule.opcode as u32;
        self.context.learn(rule, &self.words[start + 1..]);
        Ok(())
    }

    fn operands(
        &mut self,
        rule: Rule,
        mut result: Option<Token<'a>>,
        opcode: Token<'a>,
        start: usize,
    ) -> Result<(), Mistake> {
        let complain = |problem| opcode.mistake(format!("`{}` {problem}", opcode.text));
        let mut expected = Expected::new(rule);
        loop {
            let token = if expected.is_result_next() {
                result
                    .take()
                    .ok_or_else(|| complain("needs a result, as in `%name = ...`"))?
            } else if self.is_at_next_instruction(&expected) {
                break;
            } else {
                self.take().expect("the text has not ended")
            };
            let kind = expected
                .next()
                .ok_or_else(|| token.is_not("the next instruction"))?;
            self.operand(kind, token, &mut expected, start)?;
        }
        match (expected.is_satisfied(), result) {
            (false, _) => Err(complain("needs more operands")),
            (true, Some(_)) => Err(complain("has no result")),
            (true, None) => Ok(()),
        }
    }

    fn operand(
        &mut self,
        kind: Kind,
        token: Token<'a>,
        expected: &mut Expected,
        start: usize,
    ) -> Result<(), Mistake> {
        let word = match kind {
            _ if token.text.starts_with('!') => return self.plain_word(token),
            Kind::IdResultType
            | Kind::IdResult
            | Kind::IdRef
            | Kind::IdScope
            | Kind::IdMemorySemantics => self.id(token)?,
            Kind::LiteralInteger => return self.number(Number::WORD, token),
            Kind::LiteralFloat => return self.number(Number::SINGLE, token),
            Kind::LiteralContextDependentNumber => {
                let untyped = || token.mistake("this number needs a scalar type".to_owned());
                let number = self
                    .context
                    .number(self.words[start + 1])
                    .ok_or_else(untyped)?;
                return self.number(number, token);
            }
            Kind::LiteralString => {
                let text = token.string().filter(|text| !text.contains('\0'));
                let mut packed = Section::default();
                packed.push_text(&text.ok_or_else(|| token.is_not("a string"))?);
                self.words.extend(packed.as_slice());
                return Ok(());
            }
            Kind::LiteralExtInstInteger => {
                let set = self.context.set(self.words[self.words.len() - 1]);
                let named = set.and_then(|set| set.iter().find(|rule| rule.opname == token.text));
                let word = named
                    .map(|rule| rule.opcode.into())
                    .or(token.text.parse().ok());
                word.ok_or_else(|| token.is_not("an instruction of this set"))?
            }
            Kind::LiteralSpecConstantOpInteger => {
                let rule = grammar::rule_of_name(token.text);
                let rule = rule.ok_or_else(|| token.is_not("an operation"))?;
                expected.insert(rule.operands);
                rule.opcode as u32
            }
            _ => {
                let word = enumerants::encode(kind, token.text);
                let word = word.ok_or_else(|| token.is_not(&format!("a value of {kind:?}")))?;
                for enumerant in enumerants::decode(kind, word).iter().flatten().rev() {
                    expected.insert(&enumerant.parameters);
                }
                word
            }
        };
        self.words.push(word);
        Ok(())
    }

    fn id(&mut self, token: Token<'a>) -> Result<u32, Mistake> {
        if let Some(number) = numbered_id(token.text) {
            return Ok(number);
        }
        let name = token.text.strip_prefix('%').filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| token.is_not("an id such as `%name`"))?;
        Ok(*self.named_ids.entry(name).or_insert_with(|| {
            self.last_named_id += 1;
            while self.numbered_ids.contains(&self.last_named_id) {
                self.last_named_id += 1;
            }
            self.last_named_id
        }))
    }

    fn number(&mut self, number: Number, token: Token<'_>) -> Result<(), Mistake> {
        let unfit = || token.is_not(&format!("a number that fits {} bits", number.width()));
        let bits = number.parse(token.text).ok_or_else(unfit)?;
        let words = [bits as u32, (bits >> 32) as u32];
        self.words.extend(&words[..number.word_count()]);
        Ok(())
    }

    /// `!` number
    fn plain_word(&mut self, token: Token<'_>) -> Result<(), Mistake> {
        let word = Number::WORD.parse(&token.text[1..]);
        self.words
            .push(word.ok_or_else(|| token.is_not("a number after `!`"))? as u32);
        Ok(())
    }
}
