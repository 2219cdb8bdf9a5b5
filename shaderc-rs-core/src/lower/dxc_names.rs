//! Gives the interface the debug names that DXC does, since engines look resources up by them.

use ::spirv::{Decoration as Kind, StorageClass};

use super::Lowerer;
use crate::ir::{self, GlobalId};
use crate::source::{Names, Symbol};
use crate::tree::{Buffer, BufferKind, Decoration, Scalar, Shape, Storage, Type, Variable};

impl Lowerer<'_> {
    pub(super) fn name_as_dxc(&mut self) {
        for (id, global) in self.globals.clone() {
            let variable = &self.tree.variables[id];
            self.ir.globals[global].name = unqualified(self.names, variable.name);
            match (variable.storage, self.tree.types.innermost(variable.ty)) {
                (Storage::Global(StorageClass::Input), _) => self.name_port(variable, global, "in"),
                (Storage::Global(StorageClass::Output), _) => {
                    self.name_port(variable, global, "out")
                }
                (Storage::Resource, Type::Buffer(buffer)) => {
                    self.name_buffer(variable, global, self.tree.types.buffers[buffer]);
                }
                _ => {}
            }
        }
        // Last, since they are buffers too.
        for (_, owner) in self.globals.clone() {
            if let Some(counter) = self.ir.globals[owner].counter {
                let name = format!(
                    "counter.var.{}",
                    self.names.text(self.ir.globals[owner].name)
                );
                self.ir.globals[counter].name = self.names.intern(&name);
                self.name_block(counter, "type.ACSBuffer.counter", Some("counter"));
            }
        }
        for function in self.ir.functions.ids() {
            let name = &mut self.ir.functions[function].name;
            if let Some(entry) = self.names.text(*name).strip_prefix('@') {
                let entry = entry.split('(').next().unwrap_or(entry);
                *name = self.names.intern(&format!("src.{entry}"));
            }
        }
    }

    fn name_port(&mut self, variable: &Variable, global: GlobalId, side: &str) {
        let semantic = variable.decorations.find(|decoration| match decoration {
            Decoration::Semantic(name, _) => Some(name),
            _ => None,
        });
        if let Some(semantic) = semantic {
            let name = format!("{side}.var.{}", self.names.text(semantic));
            self.ir.globals[global].name = match variable.decorations.has(Kind::BuiltIn) {
                true => Symbol::EMPTY,
                false => self.names.intern(&name),
            };
        }
    }

    fn name_buffer(&mut self, variable: &Variable, global: GlobalId, buffer: Buffer) {
        let types = &self.tree.types;
        let block = &types.structs[buffer.block];
        let own = match self.names.text(block.name) {
            "$Global" => "$Globals".to_owned(),
            _ => self.short_name(Type::Struct(buffer.block)),
        };
        let (name, member) = match (buffer.kind, buffer.class) {
            // A `cbuffer` or `tbuffer`.
            _ if variable.name == Symbol::EMPTY => {
                self.ir.globals[global].name = self.names.intern(&own);
                (own, None)
            }
            (BufferKind::Block, StorageClass::Uniform) => (format!("ConstantBuffer.{own}"), None),
            (BufferKind::Block, StorageClass::StorageBuffer) => {
                (format!("TextureBuffer.{own}"), None)
            }
            (BufferKind::Block, StorageClass::PushConstant) => {
                (format!("PushConstant.{own}"), None)
            }
            (BufferKind::Block, _) => (format!("ShaderRecordBufferKHR.{own}"), None),
            (BufferKind::ByteAddress, _) => (own, Some("")),
            _ => {
                let element = self.short_name(types.innermost(block.members[0].ty));
                (format!("{own}.{element}"), Some(""))
            }
        };
        self.name_block(global, &format!("type.{name}"), member);
    }

    /// `member` is for a block whose one member the source does not declare.
    fn name_block(&mut self, global: GlobalId, name: &str, member: Option<&str>) {
        let types = &mut self.ir.types;
        let pointee = types.pointee(self.ir.globals[global].ty);
        if let Some(ir::Type::Struct(id)) = pointee.map(|ty| types[types.innermost(ty)]) {
            types[id].name = self.names.intern(name);
            for member in &mut types[id].members {
                member.name = unqualified(self.names, member.name);
            }
            if let (Some(name), [only]) = (member, types[id].members.as_mut_slice()) {
                only.name = self.names.intern(name);
            }
        }
    }

    /// Such as `v4float`, or a struct's name without its namespace and template arguments.
    fn short_name(&self, ty: Type) -> String {
        let (scalar, shape) = match ty {
            Type::Numeric(scalar, shape) => (scalar, shape),
            Type::Struct(id) => {
                let name = self.names.text(self.tree.types.structs[id].name);
                let name = name.split('<').next().unwrap_or(name);
                return name.rsplit("::").next().unwrap_or(name).to_owned();
            }
            _ => return String::new(),
        };
        let scalar = match scalar {
            Scalar::Bool => "bool",
            Scalar::I16 => "short",
            Scalar::U16 => "ushort",
            Scalar::I32 => "int",
            Scalar::U32 => "uint",
            Scalar::I64 => "int64",
            Scalar::U64 => "uint64",
            Scalar::F16 | Scalar::Half => "half",
            Scalar::F64 => "double",
            Scalar::MinFloat => "min16float",
            Scalar::MinInt => "min16int",
            Scalar::MinUint => "min16uint",
            _ => "float",
        };
        match shape {
            Shape::Scalar => scalar.to_owned(),
            Shape::Vector(_) | Shape::Long { .. } => format!("v{}{scalar}", shape.components()),
            Shape::Matrix(rows, columns) => format!("mat{rows}v{columns}{scalar}"),
        }
    }
}

fn unqualified(names: &mut Names, name: Symbol) -> Symbol {
    match names.text(name).rsplit_once("::") {
        Some((_, last)) => names.intern(&String::from(last)),
        None => name,
    }
}
