//! SPIR-V written in the shader (GL_EXT_spirv_intrinsics).

use ::spirv::{Decoration as Kind, ExecutionMode, GlslStd450Op, Op, StorageClass};

use crate::arena::List;
use crate::check::glsl::qualifiers::{Class, Instruction, Needs, Qualifiers};
use crate::check::glsl::{Checker, messages};
use crate::source::{Span, Symbol};
use crate::syntax::{
    self, ExprKind as Syntax, Setting, SpirvOperand, SpirvQualifier, TemplateArgument, Word, glsl,
};
use crate::tree::{
    Constness, Decoration, Direction, ExprId, FunctionId, Mode, Opaque, Opcode, Operand, Scalar,
    ScalarClass, Shape, Type,
};

/// The named arguments of a qualifier.
#[derive(Default)]
struct Settings {
    needs: Needs,
    set: Option<Symbol>,
    id: Option<syntax::ExprId>,
}

impl Checker<'_> {
    pub(crate) fn spirv_qualifier(
        &mut self,
        all: &mut Qualifiers,
        which: SpirvQualifier,
        settings: List<Setting>,
        operands: List<syntax::ExprId>,
        span: Span,
    ) {
        use SpirvQualifier as Q;
        let settings = self.settings(settings);
        if which == Q::Instruction {
            let Settings { needs, set, id } = settings;
            all.inline.get_or_insert_default().instruction =
                self.opcode(set, id, span).map(|opcode| Instruction {
                    opcode,
                    needs,
                    literals: Vec::new(),
                    is_variadic: false,
                });
            return;
        }
        self.add_needs(None, &settings.needs);
        let Some((&first, rest)) = self.cx.syntax[operands].split_first() else {
            return self.cx.report(messages::spirv_needs_number(span));
        };
        let mut operands = Vec::new();
        for &operand in rest {
            self.spirv_operand(
                operand,
                matches!(which, Q::ExecutionModeId | Q::DecorateId),
                &mut operands,
            );
        }
        let list = self.cx.module.operands.push_all(&operands);
        match which {
            Q::StorageClass => {
                all.class = self
                    .enumerant(first, "storage class", StorageClass::from_u32)
                    .map(|class| (named_class(class), span))
            }
            Q::ExecutionMode | Q::ExecutionModeId => {
                let kind = self.enumerant(first, "execution mode", ExecutionMode::from_u32);
                self.cx.module.modes.extend(kind.map(|kind| Mode {
                    kind,
                    operands: list,
                    span,
                }));
            }
            _ => {
                all.inline.get_or_insert_default().decorations.extend(
                    self.enumerant(first, "decoration", Kind::from_u32)
                        .map(|kind| match (kind, &operands[..]) {
                            // Linking has to know of these.
                            (
                                Kind::BuiltIn
                                | Kind::Location
                                | Kind::Binding
                                | Kind::DescriptorSet,
                                &[Operand::Literal(number)],
                            ) => Decoration::Number(kind, number),
                            _ => Decoration::Inline(kind, list),
                        }),
                )
            }
        }
    }

    fn settings(&mut self, written: List<Setting>) -> Settings {
        let syntax = self.cx.syntax;
        let mut settings = Settings::default();
        for &Setting { name, value } in &syntax[written] {
            match (
                self.cx.text(name.symbol),
                value.map(|value| syntax[value].kind),
            ) {
                ("id", _) => settings.id = value,
                ("set", Some(Syntax::String(set))) => settings.set = Some(set),
                ("capabilities", Some(Syntax::List(list))) => {
                    let capabilities = syntax[list]
                        .iter()
                        .filter_map(|&number| self.enumerant(number, "capability", Some));
                    settings.needs.capabilities.extend(capabilities);
                }
                ("extensions", Some(Syntax::List(list))) => {
                    for &extension in &syntax[list] {
                        match syntax[extension].kind {
                            Syntax::String(extension) => settings.needs.extensions.push(extension),
                            _ => self.cx.report(messages::bad_setting(
                                "extensions",
                                syntax[extension].span,
                            )),
                        }
                    }
                }
                (text, _) => self.cx.report(messages::bad_setting(text, name.span)),
            }
        }
        settings
    }

    fn add_needs(&mut self, within: Option<FunctionId>, needs: &Needs) {
        for &number in &needs.capabilities {
            self.cx.module.need_capability(within, number);
        }
        for &extension in &needs.extensions {
            self.cx.module.need_extension(within, extension);
        }
    }

    fn enumerant<T>(
        &mut self,
        written: syntax::ExprId,
        what: &str,
        from_number: fn(u32) -> Option<T>,
    ) -> Option<T> {
        let value = self.value(written);
        let number = self.cx.unsigned_constant(value, "this number")?;
        let found = from_number(number);
        if found.is_none() {
            self.cx.report(messages::unknown_enumerant(
                what,
                number,
                self.cx.module.span(value),
            ));
        }
        found
    }

    fn opcode(
        &mut self,
        set: Option<Symbol>,
        id: Option<syntax::ExprId>,
        span: Span,
    ) -> Option<Opcode> {
        let Some(id) = id else {
            self.cx.report(messages::spirv_needs_number(span));
            return None;
        };
        match set {
            None => self.enumerant(id, "instruction", |number| match Op::from_u32(number) {
                Some(known) => Some(Opcode::Core(known)),
                None => u16::try_from(number).ok().map(|_| Opcode::Extended {
                    set: Symbol::EMPTY,
                    number,
                }),
            }),
            Some(set) if self.cx.text(set) == "GLSL.std.450" => self
                .enumerant(id, "instruction", GlslStd450Op::from_u32)
                .map(Opcode::Std450),
            Some(set) => self
                .enumerant(id, "instruction", Some)
                .map(|number| Opcode::Extended { set, number }),
        }
    }

    fn spirv_operand(&mut self, written: syntax::ExprId, is_id: bool, operands: &mut Vec<Operand>) {
        if let Syntax::String(text) = self.cx.syntax[written].kind {
            return operands.push(Operand::Text(text));
        }
        let value = self.value(written);
        match is_id && self.cx.module.exprs[value].constness != Constness::Runtime {
            true => operands.push(Operand::Value(value)),
            false if is_id && self.cx.module.is_place(value) => {
                operands.push(Operand::Place(value))
            }
            false => self.literal_words(value, operands),
        }
    }

    fn literal_words(&mut self, value: ExprId, operands: &mut Vec<Operand>) {
        match (self.cx.ty(value), self.cx.module.constant_value(value)) {
            (Type::Numeric(scalar, Shape::Scalar | Shape::Vector(_)), Some(numbers)) => {
                for number in numbers {
                    let bits = number.to_bits(scalar);
                    operands.push(Operand::Literal(bits as u32));
                    operands.extend(
                        (scalar.bits() == 64).then_some(Operand::Literal((bits >> 32) as u32)),
                    );
                }
            }
            (Type::Error, _) => {}
            _ => self
                .cx
                .report(messages::not_a_literal(self.cx.module.span(value))),
        }
    }

    pub(crate) fn spirv_type(
        &mut self,
        settings: List<Setting>,
        written: List<SpirvOperand>,
        span: Span,
    ) -> Type {
        let Settings { needs, id, .. } = self.settings(settings);
        self.add_needs(None, &needs);
        let Some(id) = id else {
            self.cx.report(messages::spirv_needs_number(span));
            return Type::Error;
        };
        let Some(op) = self.enumerant(id, "type", Op::from_u32) else {
            return Type::Error;
        };
        let mut operands = Vec::new();
        for &SpirvOperand { argument, is_id } in &self.cx.syntax[written] {
            match (self.type_argument(argument), argument) {
                (Some(ty), _) => operands.push(Operand::Type(ty)),
                (None, TemplateArgument::Value(value)) => {
                    self.spirv_operand(value, is_id, &mut operands)
                }
                (None, TemplateArgument::Type(_)) => {}
            }
        }
        // Two spellings of one type must be the same type, though their constants stand apart.
        for operand in &mut operands {
            if let Operand::Value(value) = operand {
                *value = self.cx.module.first_of_value(*value);
            }
        }
        let name = self.cx.names.intern("spirv_type");
        Type::Opaque(
            self.cx
                .module
                .types
                .opaques
                .intern(Opaque { name, op, operands }),
        )
    }

    /// The scalar that a `spirv_type` spells out, or else the type as it is.
    pub(crate) fn as_scalar(&self, ty: Type) -> Type {
        let Type::Opaque(id) = ty else { return ty };
        let Opaque { op, operands, .. } = &self.cx.module.types.opaques[id];
        let scalar = match (op, &operands[..]) {
            (Op::TypeFloat, &[Operand::Literal(bits)]) => Scalar::of(ScalarClass::Float, bits),
            (Op::TypeInt, &[Operand::Literal(bits), Operand::Literal(0)]) => {
                Scalar::of(ScalarClass::Unsigned, bits)
            }
            (Op::TypeInt, &[Operand::Literal(bits), _]) => Scalar::of(ScalarClass::Signed, bits),
            _ => None,
        };
        scalar.map_or(ty, Type::scalar)
    }

    pub(crate) fn define_instruction(
        &mut self,
        function: FunctionId,
        instruction: Instruction,

        written: &glsl::Function,
    ) {
        if written.body.is_some() {
            self.cx
                .report(messages::instruction_with_body(written.name.span));
        }
        let syntax = self.cx.syntax;
        let is_literal = |qualifier: &syntax::Qualifier| {
            matches!(
                qualifier.kind,
                syntax::QualifierKind::Word(Word::SpirvLiteral, _)
            )
        };
        let literals = syntax[written.parameters]
            .iter()
            .map(|parameter| {
                syntax[syntax[parameter.ty].qualifiers]
                    .iter()
                    .any(is_literal)
            })
            .collect();
        self.instructions.insert(
            function,
            Instruction {
                literals,
                is_variadic: written.is_variadic,
                ..instruction
            },
        );
    }

    pub(crate) fn call_instruction(
        &mut self,
        function: FunctionId,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let Instruction {
            opcode,
            needs,
            literals,
            ..
        } = self.instructions[&function].clone();
        self.add_needs(self.cx.body.function, &needs);
        let mut operands = Vec::new();
        for (position, &argument) in arguments.iter().enumerate() {
            let Some(&is_literal) = literals.get(position) else {
                operands.push(Operand::Value(argument));
                continue;
            };
            match self.cx.parameter(function, position) {
                (ty, Direction::In) => {
                    let value = self.convert(argument, ty);
                    match is_literal {
                        true => self.literal_words(value, &mut operands),
                        false => operands.push(Operand::Value(value)),
                    }
                }
                _ if self.cx.module.is_place(argument) => operands.push(Operand::Place(argument)),
                _ => {
                    return self.cx.fail(crate::check::messages::not_a_place(
                        self.cx.module.span(argument),
                    ));
                }
            }
        }
        let result = self.cx.module.functions[function].result;
        self.cx.module.instruction(opcode, &operands, result, span)
    }
}

fn named_class(class: StorageClass) -> Class {
    match class {
        StorageClass::UniformConstant | StorageClass::Uniform => Class::Uniform,
        StorageClass::StorageBuffer => Class::Buffer,
        other => Class::Other(other),
    }
}
