//! Inline SPIR-V: instructions, types, decorations and modes that the source states by number.

use ::spirv::{
    BuiltIn, Capability, Decoration as Kind, ExecutionMode, GlslStd450Op, Op, StorageClass,
};

use super::attributes::{Attributes, Inline};
use super::families::InlineType;
use super::functions::Call;
use super::names::Argument;
use super::needs::{Need, Needs};
use super::{Checker, messages};
use crate::check::Language;
use crate::check::hlsl::erasure;
use crate::check::hlsl::literals;
use crate::hash::Map;
use crate::source::Span;
use crate::syntax;
use crate::tree::{
    Constness, Decoration, Direction, ExprId, Few, FunctionId, Mode, Number, Opaque, Opcode,
    Operand, Scalar, Shape, Type,
};

#[derive(Default)]
pub(super) struct InlineTypes {
    /// One expression for each constant, so that equal types compare equal.
    constants: Map<(Type, i64), ExprId>,
    /// What a type's alias asks for, should it be used.
    needs: Map<Type, Option<Needs>>,
    /// Those that first made each type.
    arguments: Map<(InlineType, Type), Few<Argument>>,
}

impl InlineTypes {
    pub(super) fn put_off(&mut self, ty: Type, needs: Needs) {
        self.needs.insert(ty, Some(needs));
    }

    /// What was put off for a type that is now used.
    pub(super) fn take_needs(&mut self, ty: Type) -> Option<Needs> {
        self.needs.get_mut(&ty)?.take()
    }
}

impl Checker<'_> {
    /// A number that must be one of SPIR-V's for a `what`.
    pub(super) fn enumerant<T>(
        &mut self,
        written: syntax::ExprId,
        what: &str,
        from: fn(u32) -> Option<T>,
    ) -> Option<T> {
        let number = self.number(written, what)?;
        self.known_enumerant(number, what, from, self.cx.syntax[written].span)
    }

    fn known_enumerant<T>(
        &mut self,
        number: u32,
        what: &str,
        from: fn(u32) -> Option<T>,
        span: Span,
    ) -> Option<T> {
        let found = from(number);
        if found.is_none() {
            self.cx
                .report(messages::unknown_enumerant(number, what, span));
        }
        found
    }

    /// `None` after an error.
    pub(super) fn inline_attribute(
        &mut self,
        inline: Inline,
        arguments: &[syntax::ExprId],
        found: &mut Attributes,
    ) -> Option<()> {
        match inline {
            Inline::Capability => found.needs.push(Need::Capability(self.enumerant(
                arguments[0],
                "a capability",
                Capability::from_u32,
            )?)),
            Inline::Extension => found
                .needs
                .push(Need::Extension(self.string(arguments[0])?)),
            Inline::Instruction => {
                found.instruction = self.opcode(arguments[0], arguments.get(1).copied())
            }
            Inline::Literal => found.is_literal = true,
            Inline::Reference => found.is_reference = true,
            Inline::Class => {
                found.class =
                    self.enumerant(arguments[0], "a storage class", StorageClass::from_u32)
            }
            Inline::BuiltIn(class) => {
                found.class = Some(class);
                found.decorations.set_built_in(self.enumerant(
                    arguments[0],
                    "a built-in",
                    BuiltIn::from_u32,
                )?);
            }
            Inline::Decorate | Inline::DecorateId | Inline::DecorateString => {
                let kind = self.enumerant(arguments[0], "a decoration", Kind::from_u32)?;
                let mut operands = Vec::new();
                for &written in &arguments[1..] {
                    if let Inline::DecorateString = inline {
                        operands.push(Operand::Text(self.string(written)?));
                    } else {
                        let value = self.constant(written);
                        let mut value = erasure::erased(&mut self.cx.module, value);
                        // Each literal is one word, whatever its type.
                        if let (Inline::Decorate, Some(Scalar::I64 | Scalar::U64)) =
                            (inline, self.cx.ty(value).component())
                        {
                            let word =
                                self.cx.unsigned_constant(value, "a decoration's operand")?;
                            value = self.cx.module.uint(word, self.cx.module.span(value));
                        }
                        self.constant_operand(
                            value,
                            matches!(inline, Inline::DecorateId),
                            &mut operands,
                        )?;
                    }
                }
                found.decorations.add(match operands[..] {
                    [Operand::Literal(number)] => Decoration::Number(kind, number),
                    _ => Decoration::Inline(kind, self.cx.module.operands.push_all(&operands)),
                });
            }
        }
        Some(())
    }

    fn opcode(&mut self, number: syntax::ExprId, set: Option<syntax::ExprId>) -> Option<Opcode> {
        let set = set.map_or(Some(crate::source::Symbol::EMPTY), |set| self.string(set))?;
        Some(match self.cx.text(set) {
            "" => Opcode::Core(self.enumerant(number, "an opcode", Op::from_u32)?),
            "GLSL.std.450" => {
                Opcode::Std450(self.enumerant(number, "an opcode", GlslStd450Op::from_u32)?)
            }
            _ => Opcode::Extended {
                set,
                number: self.number(number, "an opcode")?,
            },
        })
    }

    /// Adds a constant as an id, or as the words of a literal.
    fn constant_operand(
        &mut self,
        value: ExprId,
        as_id: bool,
        operands: &mut Vec<Operand>,
    ) -> Option<()> {
        let value = literals::concrete(&mut self.cx.module, value);
        let found = self.cx.module.exprs[value];
        match (found.ty, self.cx.module.constant_value(value)) {
            (Type::Error, _) => return None,
            _ if as_id && found.constness != Constness::Runtime => {
                operands.push(Operand::Value(value))
            }
            (Type::Numeric(scalar, Shape::Scalar), Some(&[number])) => {
                operands.extend(literal_words(number, scalar))
            }
            _ => {
                self.cx
                    .report(messages::not_constant("this operand", found.span));
                return None;
            }
        }
        Some(())
    }

    pub(super) fn inline_instruction(
        &mut self,
        function: FunctionId,
        opcode: Opcode,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let mut operands = Vec::with_capacity(arguments.len());
        let parameters = self.functions[function].parameters.clone();
        for (parameter, &argument) in parameters.iter().zip(arguments) {
            if parameter.direction != Direction::In {
                if !self.cx.module.is_place(argument) {
                    return self
                        .cx
                        .fail(messages::no_reference(self.cx.module.span(argument)));
                }
                operands.push(Operand::Place(argument));
                continue;
            }
            let value = self.convert(argument, parameter.ty);
            if opcode == Opcode::Core(Op::CooperativeMatrixLengthKHR) {
                operands.push(Operand::Type(parameter.ty));
            } else if !parameter.is_literal {
                operands.push(Operand::Value(value));
            } else if self.constant_operand(value, false, &mut operands).is_none() {
                return self.cx.module.error(span);
            }
        }
        let result = self.cx.module.functions[function].result;
        match (opcode, result, operands.as_slice()) {
            // It cannot stand in a function.
            (Opcode::Core(Op::Constant), Type::Numeric(scalar, Shape::Scalar), words) => {
                let bits = words.iter().rev().fold(0, |high, word| match word {
                    Operand::Literal(low) => high << 32 | u64::from(*low),
                    _ => high,
                });
                self.cx
                    .module
                    .filled(Number::from_bits(scalar, bits), result, span)
            }
            _ => self.cx.module.instruction(opcode, &operands, result, span),
        }
    }

    /// `vk::ext_execution_mode(mode, operands..)`.
    pub(super) fn inline_mode(&mut self, call: &Call, takes_ids: bool) -> ExprId {
        let span = call.span;
        let Some((&mode, rest)) = call.arguments.split_first() else {
            return self.cx.fail(messages::argument_count(
                "`vk::ext_execution_mode`",
                1,
                usize::MAX,
                span,
            ));
        };
        let what = "an execution mode";
        let number = self.cx.unsigned_constant(mode, what);
        let kind = number
            .and_then(|number| self.known_enumerant(number, what, ExecutionMode::from_u32, span));
        let mut operands = Vec::new();
        for &value in rest {
            self.constant_operand(value, takes_ids, &mut operands);
        }
        if let Some(kind) = kind {
            let operands = self.cx.module.operands.push_all(&operands);
            self.cx.module.modes.push(Mode {
                kind,
                operands,
                span,
            });
        }
        self.cx.module.sequence(&[], span)
    }

    /// `None` after an error.
    pub(super) fn inline_type(
        &mut self,
        inline: InlineType,
        arguments: &[Argument],
        span: Span,
    ) -> Option<Type> {
        // A constant or a literal is a type only so that it can be an argument, and so has no
        // opcode.
        let (name, op, operands) = match inline {
            InlineType::ResultId => return Some(self.type_argument(arguments[0], span)?.ty),
            InlineType::Constant => (
                "vk::integral_constant",
                Op::Nop,
                vec![self.integral_constant(arguments, span)?],
            ),
            InlineType::Literal => {
                let mut words = Vec::new();
                for operand in self.type_operands(arguments, span)? {
                    let Operand::Value(value) = operand else {
                        self.cx.report(messages::wrong_argument(
                            "a `vk::integral_constant`",
                            "another type",
                            span,
                        ));
                        return None;
                    };
                    self.constant_operand(value, false, &mut words)?;
                }
                ("vk::Literal", Op::Nop, words)
            }
            InlineType::Sized | InlineType::Opaque => {
                let number = self.count_argument(arguments[0], 1..=u16::MAX.into(), span)?;
                let op = self.known_enumerant(number, "an opcode", Op::from_u32, span)?;
                let operands = self.type_operands(&arguments[inline.arity().0..], span)?;
                if let Some(scalar) = own_scalar(op, &operands) {
                    self.check_stated_size(scalar, &arguments[1..inline.arity().0], span)?;
                    return Some(Type::scalar(scalar));
                }
                ("vk::SpirvType", op, operands)
            }
        };
        let name = self.cx.names.intern(name);
        let ty = Type::Opaque(
            self.cx
                .module
                .types
                .opaques
                .intern(Opaque { name, op, operands }),
        );
        let known = self.inline_types.arguments.entry((inline, ty));
        known.or_insert_with(|| Few::of(arguments));
        Some(ty)
    }

    /// The arguments that make `ty` of this template, for deducing those of another.
    pub(super) fn inline_arguments(&self, inline: InlineType, ty: Type) -> Few<Argument> {
        let known = self.inline_types.arguments.get(&(inline, ty));
        known.cloned().unwrap_or_default()
    }

    /// A scalar keeps its own size and alignment, whatever is stated. 0 states nothing.
    fn check_stated_size(&mut self, scalar: Scalar, stated: &[Argument], span: Span) -> Option<()> {
        let own = scalar.bits() / 8;
        for &argument in stated {
            if ![0, own].contains(&self.count_argument(argument, 0..=u32::MAX, span)?) {
                self.cx.report(messages::ignored_type_size(own, span));
            }
        }
        Some(())
    }

    fn integral_constant(&mut self, arguments: &[Argument], span: Span) -> Option<Operand> {
        let (ty, value) = (
            self.type_argument(arguments[0], span)?.ty,
            self.value_argument(arguments[1], span)?,
        );
        let Type::Numeric(scalar, Shape::Scalar) = ty else {
            self.cx
                .report(messages::wrong_argument("a scalar", &self.spell(ty), span));
            return None;
        };
        let number = Number::from_int(Scalar::I64, value).convert(Scalar::I64, scalar);
        let known = self.inline_types.constants.entry((ty, value));
        Some(Operand::Value(
            *known.or_insert_with(|| self.cx.module.filled(number, ty, span)),
        ))
    }

    fn type_operands(&mut self, arguments: &[Argument], span: Span) -> Option<Vec<Operand>> {
        let mut operands = Vec::new();
        for &argument in arguments {
            let ty = self.type_argument(argument, span)?.ty;
            let opaques = &self.cx.module.types.opaques;
            match ty {
                Type::Opaque(id) if opaques[id].op == Op::Nop => {
                    operands.extend_from_slice(&opaques[id].operands)
                }
                _ => operands.push(Operand::Type(ty)),
            }
        }
        Some(operands)
    }
}

fn literal_words(number: Number, scalar: Scalar) -> impl Iterator<Item = Operand> {
    let bits = number.to_bits(scalar);
    let words = [bits as u32, (bits >> 32) as u32].map(Operand::Literal);
    words.into_iter().take(scalar.bits().div_ceil(32) as usize)
}

/// A module may declare each scalar only once, so an inline one is the compiler's own.
fn own_scalar(op: Op, operands: &[Operand]) -> Option<Scalar> {
    use crate::tree::ScalarClass::{Float, Signed, Unsigned};
    match (op, operands) {
        (Op::TypeInt, &[Operand::Literal(bits), Operand::Literal(0)]) => Scalar::of(Unsigned, bits),
        (Op::TypeInt, &[Operand::Literal(bits), Operand::Literal(1)]) => Scalar::of(Signed, bits),
        (Op::TypeFloat, &[Operand::Literal(bits)]) => Scalar::of(Float, bits),
        _ => None,
    }
}
