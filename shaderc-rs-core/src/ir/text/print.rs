//! Writes the text form.

use std::collections::BTreeMap;
use std::fmt::Debug;

use ::spirv::{BuiltIn, Capability, Decoration as Kind, ExecutionMode, SourceLanguage};
use ::spirv::{Op as Spv, StorageClass};

use super::{BLOCKS, FLOATS, PLAIN_OPS, is_word_character};
use crate::arena::{Id, List};
use crate::hash::Map;
use crate::ir::debug::Part;
use crate::ir::{ConstantId, ConstantKind, Decoration, Flags, Function, Global, Image, Inst};
use crate::ir::{Module, Op, Operand, PartId, StructId, Type, TypeId, Value};
use crate::options::Stage;
use crate::source::{Names, Symbol};

/// Leaves out deleted functions, and the structs and constants that nothing mentions.
pub(crate) fn print(module: &Module, names: &Names) -> String {
    let mut printer = Printer::new(module, names);
    let (entry, header) = (printer.entry(), printer.header());
    let mut rest = String::new();
    for id in module.globals.ids() {
        rest += &printer.global(id);
    }
    for id in module.functions.ids() {
        if module.functions[id].body.len() > 0 {
            rest += &printer.function(&module.functions[id], printer.functions[id.index()].clone());
        }
    }
    let declarations = printer.declarations();
    [entry, declarations, header, rest].concat()
}

/// It need not be valid.
pub(crate) fn print_function(module: &Module, function: &Function, names: &Names) -> String {
    let label = Labels::default().fresh('@', names.text(function.name));
    Printer::new(module, names).function(function, label)
}

/// Tells apart the things of one kind.
#[derive(Default)]
struct Labels {
    taken: Map<String, usize>,
}

impl Labels {
    fn fresh(&mut self, sigil: char, name: &str) -> String {
        let count = self.taken.entry(name.to_owned()).or_default();
        *count += 1;
        match (name, *count - 1) {
            ("", number) => format!("{sigil}{number}"),
            (_, 0) => format!("{sigil}{}", word(name)),
            (_, number) => format!("{sigil}{}'{number}", word(name)),
        }
    }
}

fn word(name: &str) -> String {
    let is_plain = name.chars().all(is_word_character);
    match is_plain && name.starts_with(|first: char| !first.is_ascii_digit()) {
        true => name.to_owned(),
        false => quoted(name),
    }
}

fn quoted(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' | '\0'..' ' => character.escape_unicode().to_string(),
        _ => character.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)))
}

/// An enumerant by its name, if it has one.
fn named<T: Debug>(number: u32, from: fn(u32) -> Option<T>) -> String {
    from(number).map_or(number.to_string(), |known| format!("{known:?}"))
}

fn switch(name: &str, is_on: bool) -> String {
    if is_on {
        format!(" !{name}")
    } else {
        String::new()
    }
}

fn flags(flags: Flags) -> String {
    String::from_iter(Flags::NAMED.map(|(flag, name)| switch(name, flags.has(flag))))
}

/// Bits by their names, and in hexadecimal those that have none.
fn controls(set: impl Debug) -> String {
    let shown = format!("{set:?}");
    match shown.trim_end_matches(')').split_once('(') {
        Some((_, "0x0")) | None => String::new(),
        Some((_, bits)) => format!("<{}>", bits.replace(" | ", " ")),
    }
}

/// Something that gets a line of its own once it is mentioned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Declared {
    Constant(usize),
    Struct(usize),
}

struct Printer<'a> {
    module: &'a Module,
    names: &'a Names,
    globals: Vec<String>,
    functions: Vec<String>,
    /// Of the current function's instructions.
    values: Vec<String>,
    declared: Map<Declared, String>,
    declared_labels: Labels,
    /// Those whose lines are still to be written.
    due: Vec<Declared>,
}

impl<'a> Printer<'a> {
    fn new(module: &'a Module, names: &'a Names) -> Self {
        let labels = |all: &mut dyn Iterator<Item = Symbol>| {
            let mut labels = Labels::default();
            all.map(|name| labels.fresh('@', names.text(name)))
                .collect()
        };
        Self {
            module,
            names,
            globals: labels(&mut module.globals.as_slice().iter().map(|it| it.name)),
            functions: labels(&mut module.functions.as_slice().iter().map(|it| it.name)),
            values: Vec::new(),
            declared: Map::default(),
            declared_labels: Labels::default(),
            due: Vec::new(),
        }
    }

    fn entry(&self) -> String {
        let entry = &self.module.entry;
        let (function, name) = (
            &self.functions[entry.function.index()],
            self.names.text(entry.name),
        );
        let stage = entry.stage.as_ref();
        match function[1..] == *name {
            true if entry.stage == Stage::Compute && name == "main" => String::new(),
            true => format!("entry {stage} {function}\n"),
            false => format!("entry {stage} {function} {}\n", quoted(name)),
        }
    }

    fn header(&mut self) -> String {
        let module = self.module;
        let mut lines = Vec::new();
        if let (language, version) = module.source
            && language != SourceLanguage::Unknown
        {
            lines.push(format!("source {language:?} {version}"));
        }
        let traits = switch("vulkan_memory_model", module.vulkan_memory_model)
            + &switch("needs_legalizing", module.needs_legalizing)
            + &flags(module.marks);
        lines.extend((!traits.is_empty()).then(|| format!("module{traits}")));
        for &number in &module.capabilities {
            lines.push(format!(
                "capability {}",
                named(number, Capability::from_u32)
            ));
        }
        for &name in &module.extensions {
            lines.push(format!("extension {}", quoted(self.names.text(name))));
        }
        for mode in &module.decorations[module.entry.modes] {
            let kind = named(mode.kind, ExecutionMode::from_u32);
            lines.push(format!("mode {kind}{}", self.arguments(mode.operands)));
        }
        if let Some(size) = module.entry.workgroup_size {
            lines.push(format!("workgroup_size {}", self.constant(size)));
        }
        for &constant in &module.kept_constants {
            lines.push(format!("keep {}", self.constant(constant)));
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    fn mention(&mut self, declared: Declared, sigil: char, name: Symbol) -> String {
        let label = self.declared.entry(declared).or_insert_with(|| {
            self.due.push(declared);
            self.declared_labels.fresh(sigil, self.names.text(name))
        });
        label.clone()
    }

    /// Each constant comes after those that it is made of, and before the structs.
    fn declarations(&mut self) -> String {
        let mut lines = BTreeMap::new();
        while let Some(declared) = self.due.pop() {
            let label = self.declared[&declared].clone();
            let text = match declared {
                Declared::Constant(index) => self.specialized(Id::new(index), &label),
                Declared::Struct(index) => self.structure(Id::new(index), &label),
            };
            lines.insert(declared, text);
        }
        lines.into_values().collect()
    }

    fn specialized(&mut self, id: ConstantId, label: &str) -> String {
        let constants = &self.module.constants;
        let ty = constants[id].ty;
        let value = match constants[id].kind {
            ConstantKind::Specialization { id, default } => {
                format!("spec #{id}, {}", self.scalar(ty, default))
            }
            ConstantKind::Operation(op, operands) => {
                format!("{op:?} {}", self.operands(&constants[operands]))
            }
            _ => self.fixed(id),
        };
        format!("const {label}: {} = {value}\n", self.ty(ty))
    }

    fn structure(&mut self, id: StructId, label: &str) -> String {
        let found = &self.module.types[id];
        let kind = String::from_iter(BLOCKS.map(|(kind, name)| switch(name, found.kind == kind)));
        let mut text = format!(
            "struct {label}{kind}{}\n",
            self.decorations(found.decorations)
        );
        for member in &found.members {
            let name = word(self.names.text(member.name));
            text += &format!("  member {name}: {}", self.ty(member.ty));
            text.extend(member.offset.map(|offset| format!(" !offset {offset}")));
            if let Some(matrix) = member.matrix {
                text += &format!(" !stride {}", matrix.stride);
                text += &switch("row_major", matrix.row_major);
            }
            text += &(self.decorations(member.decorations) + "\n");
        }
        text
    }

    fn global(&mut self, id: Id<Global>) -> String {
        let global = &self.module.globals[id];
        let ty = self.ty(global.ty);
        let mut text = format!("global {}: {ty}", self.globals[id.index()]);
        text.extend((global.initializer).map(|value| format!(" = {}", self.constant(value))));
        text += &switch("keep", global.keep);
        text.extend((global.counter).map(|it| format!(" !counter {}", self.globals[it.index()])));
        text.extend((global.sampler_binding).map(|number| format!(" !sampler {number}")));
        text + &self.decorations(global.decorations) + "\n"
    }

    fn decorations(&mut self, list: List<Decoration>) -> String {
        let store = &self.module.decorations;
        let mut text = String::new();
        for decoration in &store[list] {
            let arguments = match store[decoration.operands] {
                [Operand::Literal(built_in)] if decoration.kind == Kind::BuiltIn as u32 => {
                    format!("({})", named(built_in, BuiltIn::from_u32))
                }
                _ => self.arguments(decoration.operands),
            };
            text += &format!(" {}{arguments}", named(decoration.kind, Kind::from_u32));
        }
        text
    }

    fn arguments(&mut self, list: List<Operand>) -> String {
        match &self.module.decorations[list] {
            [] => String::new(),
            operands => format!("({})", self.operands(operands)),
        }
    }

    fn function(&mut self, function: &Function, label: String) -> String {
        let (result, control) = (self.ty(function.result), controls(function.control));
        let mut text = format!("fn{control} {label}: {result}{}\n", flags(function.flags));
        let (mut depth, mut labels) = (1_usize, Labels::default());
        self.values.clear();
        for inst in function.body.as_slice() {
            let label = match inst.op {
                Op::Variable(name) | Op::Param(name) => labels.fresh('%', self.names.text(name)),
                Op::Function(_) => labels.fresh('%', ""),
                _ if inst.ty != TypeId::VOID => labels.fresh('%', ""),
                _ => String::new(),
            };
            if inst.op != Op::Nop {
                depth = depth.saturating_sub((inst.op.divides() || inst.op == Op::End).into());
                text += &"  ".repeat(depth);
                depth += usize::from(inst.op.divides() || inst.op.opens());
                text += &self.instruction(function, inst, &label);
            }
            self.values.push(label);
        }
        text
    }

    fn instruction(&mut self, function: &Function, inst: &Inst, label: &str) -> String {
        let mut text = match label {
            "" => self.op(inst.op),
            _ => format!("{label}: {} = {}", self.ty(inst.ty), self.op(inst.op)),
        };
        if !inst.operands.is_empty() {
            text += &format!(" {}", self.operands(&function.operands[inst.operands]));
        }
        text += &flags(inst.flags);
        let mut inlined = inst.inlined;
        while let Some(call) = (self.module.debug.as_ref()).and_then(|debug| debug.call(inlined)) {
            text += &format!(" !from {}", self.functions[call.callee.index()]);
            inlined = call.within;
        }
        text + "\n"
    }

    fn description(&self, part: PartId) -> String {
        let debug = self
            .module
            .debug
            .as_ref()
            .expect("only then is anything described");
        let Part { variable, indices } = &debug.parts[part];
        let name = word(self.names.text(debug.variables[*variable].name));
        let indices = String::from_iter(indices.iter().map(|index| format!(" {index}")));
        format!("describe<{name}{indices}>")
    }

    fn op(&self, op: Op) -> String {
        match op {
            Op::Core(op) => format!("{op:?}"),
            Op::Glsl(op) => format!("glsl.{op:?}"),
            Op::Extended(set, number) => {
                format!("extended<{} {number}>", quoted(self.names.text(set)))
            }
            Op::Call(callee) => format!("call<{}>", self.functions[callee.index()]),
            Op::Function(callee) => format!("function<{}>", self.functions[callee.index()]),
            Op::Describe(part) => self.description(part),
            Op::Variable(_) => "variable".to_owned(),
            Op::Param(_) => "param".to_owned(),
            Op::If(control) => format!("if{}", controls(control)),
            Op::Switch(control) => format!("switch{}", controls(control)),
            Op::Loop(control) => format!("loop{}", controls(control)),
            _ => String::from_iter(PLAIN_OPS.iter().filter(|row| row.0 == op).map(|row| row.1)),
        }
    }

    fn operands(&mut self, operands: &[Operand]) -> String {
        Vec::from_iter(operands.iter().map(|&operand| self.operand(operand))).join(", ")
    }

    fn operand(&mut self, operand: Operand) -> String {
        match operand {
            Operand::Value(Value::Local(inst)) => match self.values.get(inst.index()) {
                Some(label) if !label.is_empty() => label.clone(),
                _ => format!("<no value at {}>", inst.index()),
            },
            Operand::Value(Value::Constant(constant)) => self.constant(constant),
            Operand::Value(Value::Global(global)) => self.globals[global.index()].clone(),
            Operand::Literal(word) => format!("#{word}"),
            Operand::Type(ty) => self.ty(ty),
            Operand::String(text) => quoted(self.names.text(text)),
        }
    }

    fn constant(&mut self, id: ConstantId) -> String {
        match self.module.constants[id] {
            found if found.specialized => {
                self.mention(Declared::Constant(id.index()), '^', found.name)
            }
            _ => self.fixed(id),
        }
    }

    /// A constant that is given by its parts.
    fn fixed(&mut self, id: ConstantId) -> String {
        let constants = &self.module.constants;
        let parts = match constants[id].kind {
            ConstantKind::Scalar(bits) => return self.scalar(constants[id].ty, bits),
            ConstantKind::Composite(parts) => {
                Vec::from_iter(constants[parts].iter().map(|&part| self.constant(part))).join(", ")
            }
            ConstantKind::Null => "null".to_owned(),
            _ => "undefined".to_owned(),
        };
        format!("{}({parts})", self.ty(constants[id].ty))
    }

    fn scalar(&mut self, ty: TypeId, bits: u64) -> String {
        let float = f32::from_bits(bits as u32);
        match ty {
            _ if ty == TypeId::BOOL => (bits != 0).to_string(),
            _ if ty == TypeId::INT => (bits as i32).to_string(),
            _ if ty == TypeId::UINT => format!("{bits}u"),
            _ if ty == TypeId::FLOAT && float.is_finite() => format!("{float:?}"),
            _ => format!("{}({bits:#x})", self.ty(ty)),
        }
    }

    fn ty(&mut self, ty: TypeId) -> String {
        let types = &self.module.types;
        match types[ty] {
            Type::Void => "void".to_owned(),
            Type::Bool => "bool".to_owned(),
            Type::Int { bits, signed } => format!("{}{bits}", if signed { 'i' } else { 'u' }),
            Type::Float { bits, format } => match FLOATS.iter().find(|row| row.0 == format) {
                Some(row) => row.2.to_owned(),
                None => format!("f{bits}"),
            },
            Type::Vector {
                component: part,
                count,
            }
            | Type::Matrix {
                column: part,
                count,
            } => {
                format!("{}x{count}", self.ty(part))
            }
            Type::Array {
                element,
                length,
                stride,
            } => {
                let length = length.map(|length| self.constant(length));
                let stride = (stride != 0).then(|| format!("stride {stride}"));
                let details = Vec::from_iter(length.into_iter().chain(stride)).join(" ");
                format!("[{details}]{}", self.ty(element))
            }
            Type::Struct(id) => self.mention(Declared::Struct(id.index()), '$', types[id].name),
            Type::Pointer {
                class: StorageClass::Function,
                pointee,
            } => format!("&{}", self.ty(pointee)),
            Type::Pointer { class, pointee } => format!("&{class:?} {}", self.ty(pointee)),
            Type::Image(image) => self.image(image),
            Type::Sampler => "sampler".to_owned(),
            Type::SampledImage(image) => format!("sampled<{}>", self.ty(image)),
            Type::Opaque { opcode, operands } => {
                let parts = [
                    named(opcode.into(), Spv::from_u32),
                    self.operands(&types[operands]),
                ];
                format!("opaque<{}>", parts.join(" ").trim_end())
            }
        }
    }

    fn image(&mut self, image: Image) -> String {
        let traits = [
            switch("depth", image.depth == 1),
            switch("any_depth", image.depth == 2),
            switch("arrayed", image.arrayed),
            switch("multisampled", image.multisampled),
            switch("storage", image.storage),
        ];
        let Image { dim, format, .. } = image;
        format!(
            "image<{} {dim:?} {format:?}{}>",
            self.ty(image.texel),
            traits.concat()
        )
    }
}
