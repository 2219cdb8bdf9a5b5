//! Reads the text form.

use std::sync::LazyLock;

use ::spirv::{BuiltIn, Capability, Decoration as Kind, ExecutionMode, GlslStd450Op, Op as Spv};
use ::spirv::{FunctionControl, LoopControl, SelectionControl, StorageClass};

use super::tokens::{Line, Parsed, instructions};
use super::{BLOCKS, FLOATS, PLAIN_OPS};
use crate::arena::List;
use crate::hash::Map;
use crate::ir::{ConstantId, Decoration, Flags, FloatFormat, Function, FunctionId, Global};
use crate::ir::{Image, MatrixLayout, Member, Module, Op, Operand, Struct, StructId, StructKind};
use crate::ir::{Inlined, InlinedCall, SourceVariable, Type, TypeId, Value};
use crate::options::Stage;
use crate::source::{Names, Span, Symbol};

/// The operations that are known by one word.
static OPS: LazyLock<Map<String, Op>> = LazyLock::new(|| {
    let core = instructions(Spv::from_u32).map(|(name, op)| (name, Op::Core(op)));
    let glsl = instructions(GlslStd450Op::from_u32);
    let glsl = glsl.map(|(name, op)| (format!("glsl.{name}"), Op::Glsl(op)));
    let own = PLAIN_OPS.map(|(op, name)| (name.to_owned(), op));
    core.chain(glsl).chain(own).collect()
});

/// The error names the line. The module is not verified.
pub(crate) fn parse(text: &str, names: &mut Names) -> Parsed<Module> {
    let mut parser = Parser {
        module: Module::new(Stage::Compute, names.intern("main"), Span::NONE),
        names,
        labelled: Map::default(),
        locals: Map::default(),
        functions: Map::default(),
        calls: Map::default(),
        structure: None,
        function: None,
    };
    for step in [Parser::declare, Parser::define] {
        for (text, number) in text.lines().zip(1..) {
            step(&mut parser, &mut Line(text))
                .map_err(|problem| format!("line {number}: {problem}"))?;
        }
    }
    Ok(parser.module)
}

struct Parser<'a> {
    module: Module,
    names: &'a mut Names,
    /// Structs, globals, specialized constants, and values.
    labelled: Map<&'a str, Operand>,
    /// The labels with `%`, which hold within one function.
    locals: Map<&'a str, Operand>,
    functions: Map<&'a str, FunctionId>,
    calls: Map<(FunctionId, Inlined), Option<Inlined>>,
    /// What members and instructions are added to.
    structure: Option<StructId>,
    function: Option<FunctionId>,
}

impl<'a> Parser<'a> {
    /// Makes room for what may be mentioned before its line.
    fn declare(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        match line.word() {
            "struct" => {
                let label = line.label('$')?;
                let ty = self.module.types.add_struct(Struct {
                    name: self.names.intern(&label.name),
                    kind: StructKind::Plain,
                    members: Vec::new(),
                    decorations: List::EMPTY,
                });
                self.labelled.insert(label.key, Operand::Type(ty));
            }
            "global" => {
                let label = line.label('@')?;
                let id = self.module.globals.push(Global {
                    name: self.names.intern(&label.name),
                    ty: TypeId::VOID,
                    class: StorageClass::Private,
                    initializer: None,
                    decorations: List::EMPTY,
                    counter: None,
                    sampler_binding: None,
                    keep: false,
                    span: Span::NONE,
                });
                self.labelled
                    .insert(label.key, Operand::Value(Value::Global(id)));
            }
            "fn" => {
                let control = line.controls(
                    FunctionControl::from_name,
                    FunctionControl::from_bits_retain,
                )?;
                let label = line.label('@')?;
                let function =
                    Function::new(self.names.intern(&label.name), TypeId::VOID, Span::NONE);
                let id = self.module.functions.push(Function {
                    control,
                    ..function
                });
                self.functions.insert(label.key, id);
                if label.key == "@main" {
                    self.module.entry.function = id;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn define(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let whole = *line;
        match line.word() {
            "" if line.peek().is_none() => {}
            "entry" => self.entry(line)?,
            "source" => self.module.source = (line.value()?, line.value()?),
            "module" => {
                self.module.vulkan_memory_model = line.switch("vulkan_memory_model");
                self.module.needs_legalizing = line.switch("needs_legalizing");
                self.module.marks = flags(line);
            }
            "capability" => {
                let number = line.enumerant(|it: Capability| it as u32)?;
                self.module.capabilities.push(number);
            }
            "extension" => self
                .module
                .extensions
                .push(self.names.intern(&line.string()?)),
            "mode" => {
                let kind = line.enumerant(|it: ExecutionMode| it as u32)?;
                self.module.entry.modes = self.decorated(self.module.entry.modes, kind, line)?;
            }
            "workgroup_size" => self.module.entry.workgroup_size = Some(self.constant(line)?),
            "keep" => {
                let constant = self.constant(line)?;
                self.module.kept_constants.push(constant);
            }
            "const" => self.specialized(line)?,
            "struct" => self.structure(line)?,
            "member" => self.member(line)?,
            "global" => self.global(line)?,
            "fn" => {
                line.controls(
                    FunctionControl::from_name,
                    FunctionControl::from_bits_retain,
                )?;
                let id = self.function(line)?;
                self.module.functions[id].result = self.typed(line)?;
                self.module.functions[id].flags = flags(line);
                self.locals.clear();
                self.function = Some(id);
            }
            _ => {
                *line = whole;
                self.instruction(line)?;
            }
        }
        line.peek()
            .map_or(Ok(()), |_| line.unexpected("the end of the line"))
    }

    fn entry(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        self.module.entry.stage = line.value()?;
        let function = self.function(line)?;
        self.module.entry.function = function;
        self.module.entry.name = match line.peek() {
            Some(_) => self.names.intern(&line.string()?),
            None => self.module.functions[function].name,
        };
        Ok(())
    }

    fn function(&self, line: &mut Line<'a>) -> Parsed<FunctionId> {
        let key = line.label('@')?.key;
        (self.functions.get(key).copied()).ok_or(format!("there is no function {key}"))
    }

    fn specialized(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let (label, ty) = (line.label('^')?, self.typed(line)?);
        line.expect('=')?;
        let id = if line.eat_word("spec") {
            let [
                Operand::Literal(id),
                Operand::Value(Value::Constant(default)),
            ] = self.operands(line)?[..]
            else {
                return Err("expected an id and a default".to_owned());
            };
            let default = self
                .module
                .constants
                .bits(default)
                .ok_or("expected a scalar")?;
            self.module.constants.specialization(ty, id, default)
        } else if let Some(&Op::Core(op)) = line.attempt(|line| OPS.get(line.word())) {
            let operands = self.operands(line)?;
            self.module.constants.operation(ty, op, &operands)
        } else {
            self.constant(line)?
        };
        self.module
            .constants
            .set_name(id, self.names.intern(&label.name));
        self.labelled.insert(label.key, Operand::constant(id));
        Ok(())
    }

    fn structure(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let ty = self.ty(line)?;
        let Type::Struct(id) = self.module.types[ty] else {
            return line.unexpected("a struct's name");
        };
        if let Some((kind, _)) = BLOCKS.into_iter().find(|row| line.switch(row.1)) {
            self.module.types[id].kind = kind;
        }
        self.module.types[id].decorations = self.decorations(line)?;
        self.structure = Some(id);
        Ok(())
    }

    fn member(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let member = Member {
            name: self.names.intern(&line.name()?),
            ty: self.typed(line)?,
            offset: line.setting("offset")?,
            matrix: line.setting("stride")?.map(|stride| MatrixLayout {
                stride,
                row_major: line.switch("row_major"),
            }),
            decorations: self.decorations(line)?,
        };
        let id = self.structure.ok_or("a member stands before all structs")?;
        self.module.types[id].members.push(member);
        Ok(())
    }

    fn global(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let global = |this: &mut Self, line: &mut Line<'a>| match this.operand(line)? {
            Operand::Value(Value::Global(id)) => Ok(id),
            _ => line.unexpected("a global"),
        };
        let (id, ty) = (global(self, line)?, self.typed(line)?);
        self.module.globals[id] = Global {
            ty,
            class: self.module.types.class(ty).ok_or("a global is a pointer")?,
            initializer: line.eat('=').then(|| self.constant(line)).transpose()?,
            keep: line.switch("keep"),
            counter: line
                .switch("counter")
                .then(|| global(self, line))
                .transpose()?,
            sampler_binding: line.setting("sampler")?,
            decorations: self.decorations(line)?,
            ..self.module.globals[id]
        };
        Ok(())
    }

    fn decorations(&mut self, line: &mut Line<'a>) -> Parsed<List<Decoration>> {
        let mut list = List::EMPTY;
        while line.peek().is_some() {
            let kind = line.enumerant(|it: Kind| it as u32)?;
            list = self.decorated(list, kind, line)?;
        }
        Ok(list)
    }

    /// `list`, which is the last in the store, with one more whose operands come next.
    fn decorated(
        &mut self,
        list: List<Decoration>,
        kind: u32,
        line: &mut Line<'a>,
    ) -> Parsed<List<Decoration>> {
        let mut operands = Vec::new();
        if line.eat('(') {
            operands = match kind == Kind::BuiltIn as u32 {
                true => vec![Operand::Literal(line.enumerant(|it: BuiltIn| it as u32)?)],
                false => self.operands(line)?,
            };
            line.expect(')')?;
        }
        let store = &mut self.module.decorations;
        store.push(kind, &operands);
        Ok(store.since(store.len() - list.len() - 1))
    }

    fn instruction(&mut self, line: &mut Line<'a>) -> Parsed<()> {
        let (mut label, mut name, mut ty) = (None, Symbol::EMPTY, TypeId::VOID);
        if line.peek() == Some('%') {
            let found = label.insert(line.label('%')?);
            (name, ty) = (self.names.intern(&found.name), self.typed(line)?);
            line.expect('=')?;
        }
        let (op, operands) = (self.op(line, name)?, self.operands(line)?);
        let id = self
            .function
            .ok_or("an instruction stands before all functions")?;
        let function = &mut self.module.functions[id];
        let inst = function.push(op, ty, &operands, Span::NONE);
        function.body[inst].flags = flags(line);
        self.module.functions[id].body[inst].inlined = self.inlined(line)?;
        let value = Operand::Value(Value::Local(inst));
        self.locals.extend(label.map(|label| (label.key, value)));
        Ok(())
    }

    /// The calls that follow `!from`, innermost first. Equal chains are one.
    fn inlined(&mut self, line: &mut Line<'a>) -> Parsed<Inlined> {
        if !line.switch("from") {
            return Ok(Inlined::NOT);
        }
        let (callee, within, span) = (self.function(line)?, self.inlined(line)?, Span::NONE);
        let debug = self.module.debug.get_or_insert_default();
        let call = self.calls.entry((callee, within));
        let call = call.or_insert_with(|| {
            debug.add_call(InlinedCall {
                callee,
                span,
                within,
            })
        });
        Ok(call.ok_or("there are too many calls")?)
    }

    /// Only its name and indices are written, so each is a variable of its own.
    fn description(&mut self, line: &mut Line<'a>) -> Parsed<Op> {
        let debug = self.module.debug.get_or_insert_default();
        let mut part = debug.add_variable(SourceVariable {
            name: self.names.intern(&line.name()?),
            ty: TypeId::VOID,
            function: self.module.entry.function,
            argument: None,
            span: Span::NONE,
        });
        while let Ok(index) = line.value() {
            part = debug.add_part(part, index);
        }
        Ok(Op::Describe(part))
    }

    fn op(&mut self, line: &mut Line<'a>, name: Symbol) -> Parsed<Op> {
        let word = line.word();
        let op = match word {
            "variable" => return Ok(Op::Variable(name)),
            "param" => return Ok(Op::Param(name)),
            "if" => {
                return line
                    .controls(
                        SelectionControl::from_name,
                        SelectionControl::from_bits_retain,
                    )
                    .map(Op::If);
            }
            "switch" => {
                return line
                    .controls(
                        SelectionControl::from_name,
                        SelectionControl::from_bits_retain,
                    )
                    .map(Op::Switch);
            }
            "loop" => {
                return line
                    .controls(LoopControl::from_name, LoopControl::from_bits_retain)
                    .map(Op::Loop);
            }
            _ if let Some(&op) = OPS.get(word) => return Ok(op),
            "describe" if line.eat('<') => self.description(line)?,
            "call" if line.eat('<') => Op::Call(self.function(line)?),
            "function" if line.eat('<') => Op::Function(self.function(line)?),
            "extended" if line.eat('<') => {
                Op::Extended(self.names.intern(&line.string()?), line.value()?)
            }
            _ => return Err(format!("there is no operation `{word}`")),
        };
        line.expect('>').and(Ok(op))
    }

    fn operands(&mut self, line: &mut Line<'a>) -> Parsed<Vec<Operand>> {
        let mut operands = Vec::new();
        let mut has_more = !matches!(line.peek(), None | Some('!' | ')' | '>'));
        while has_more {
            operands.push(self.operand(line)?);
            has_more = line.eat(',');
        }
        Ok(operands)
    }

    fn labelled(&self, line: &mut Line<'a>, sigil: char) -> Parsed<Operand> {
        let key = line.label(sigil)?.key;
        let known = if sigil == '%' {
            &self.locals
        } else {
            &self.labelled
        };
        (known.get(key).copied()).ok_or(format!("{key} is not defined"))
    }

    fn operand(&mut self, line: &mut Line<'a>) -> Parsed<Operand> {
        if let Some((ty, bits)) = line.attempt(|line| scalar(line.word())) {
            return Ok(Operand::constant(self.module.constants.scalar(ty, bits)));
        }
        match line.peek() {
            Some(sigil @ ('%' | '@' | '^')) => self.labelled(line, sigil),
            Some('"') => Ok(Operand::String(self.names.intern(&line.string()?))),
            _ if line.eat('#') => line.value().map(Operand::Literal),
            _ => match (self.ty(line)?, line.eat('(')) {
                (ty, false) => Ok(Operand::Type(ty)),
                (ty, true) => {
                    let constant = self.parts(line, ty)?;
                    line.expect(')').and(Ok(Operand::constant(constant)))
                }
            },
        }
    }

    fn constant(&mut self, line: &mut Line<'a>) -> Parsed<ConstantId> {
        Ok(self
            .operand(line)?
            .as_constant()
            .ok_or("expected a constant")?)
    }

    /// What stands in the brackets of a constant.
    fn parts(&mut self, line: &mut Line<'a>, ty: TypeId) -> Parsed<ConstantId> {
        Ok(if line.eat_word("null") {
            self.module.constants.null(ty)
        } else if line.eat_word("undefined") {
            self.module.constants.undefined(ty)
        } else if let Some(bits) = line.hexadecimal() {
            self.module.constants.scalar(ty, bits)
        } else {
            let parts = self.operands(line)?.into_iter().map(Operand::as_constant);
            let parts: Option<Vec<_>> = parts.collect();
            self.module
                .constants
                .composite(ty, &parts.ok_or("a part is not constant")?)
        })
    }

    fn typed(&mut self, line: &mut Line<'a>) -> Parsed<TypeId> {
        line.expect(':')?;
        self.ty(line)
    }

    fn ty(&mut self, line: &mut Line<'a>) -> Parsed<TypeId> {
        let ty = if line.peek() == Some('$') {
            let Operand::Type(ty) = self.labelled(line, '$')? else {
                unreachable!("only structs have this sigil");
            };
            return Ok(ty);
        } else if line.eat('&') {
            Type::Pointer {
                class: line.value().unwrap_or(StorageClass::Function),
                pointee: self.ty(line)?,
            }
        } else if line.eat('[') {
            let has_length = line.peek() != Some(']') && !line.0.starts_with("stride");
            Type::Array {
                length: has_length.then(|| self.constant(line)).transpose()?,
                stride: if line.eat_word("stride") {
                    line.value()?
                } else {
                    0
                },
                element: line.expect(']').and_then(|()| self.ty(line))?,
            }
        } else {
            return self.named_type(line);
        };
        Ok(self.module.types.intern(ty))
    }

    fn named_type(&mut self, line: &mut Line<'a>) -> Parsed<TypeId> {
        let ty = match line.word() {
            "image" if line.eat('<') => Type::Image(Image {
                texel: self.ty(line)?,
                dim: line.value()?,
                format: line.value()?,
                depth: u8::from(line.switch("depth")) + 2 * u8::from(line.switch("any_depth")),
                arrayed: line.switch("arrayed"),
                multisampled: line.switch("multisampled"),
                storage: line.switch("storage"),
            }),
            "sampled" if line.eat('<') => Type::SampledImage(self.ty(line)?),
            "opaque" if line.eat('<') => {
                let opcode = match line.attempt(|line| OPS.get(line.word())) {
                    Some(&Op::Core(op)) => op as u16,
                    _ => line.value()?,
                };
                let operands = self.operands(line)?;
                let ty = self.module.types.opaque(opcode, &operands);
                self.module.types[ty]
            }
            word => {
                return self
                    .simple_type(word)
                    .ok_or(format!("there is no type `{word}`"));
            }
        };
        line.expect('>').and(Ok(self.module.types.intern(ty)))
    }

    fn simple_type(&mut self, word: &str) -> Option<TypeId> {
        let ty = match (word, word.rsplit_once('x')) {
            (_, Some((part, count))) => match (self.simple_type(part)?, count.parse().ok()?) {
                (column, count) if part.contains('x') => Type::Matrix { column, count },
                (component, count) => Type::Vector { component, count },
            },
            ("void", _) => Type::Void,
            ("bool", _) => Type::Bool,
            ("sampler", _) => Type::Sampler,
            _ if let Some(&(format, bits, _)) = FLOATS.iter().find(|row| row.2 == word) => {
                Type::Float { bits, format }
            }
            _ => match (word.get(..1)?, word[1..].parse().ok()?) {
                ("f", bits) => Type::Float {
                    bits,
                    format: FloatFormat::Ieee,
                },
                (class @ ("i" | "u"), bits) => Type::Int {
                    bits,
                    signed: class == "i",
                },
                _ => return None,
            },
        };
        Some(self.module.types.intern(ty))
    }
}

fn flags(line: &mut Line) -> Flags {
    let mut flags = Flags::NONE;
    while let Some((flag, _)) = Flags::NAMED.into_iter().find(|row| line.switch(row.1)) {
        flags = flags.with(flag);
    }
    flags
}

/// The type and the bits of a constant that is written as a number or a truth value.
fn scalar(word: &str) -> Option<(TypeId, u64)> {
    let (ty, bits) = if let Ok(truth) = word.parse::<bool>() {
        (TypeId::BOOL, truth.into())
    } else if let Ok(number) = word.parse::<i32>() {
        (TypeId::INT, number as u32)
    } else if let Some(digits) = word.strip_suffix('u') {
        (TypeId::UINT, digits.parse().ok()?)
    } else {
        (TypeId::FLOAT, word.parse::<f32>().ok()?.to_bits())
    };
    Some((ty, bits.into()))
}
