//! `gl_PerVertex` and the blocks of mesh shaders, as they come and as a shader redeclares them.

use ::spirv::{BuiltIn, Decoration as Kind, StorageClass};

use super::variables::{CLIP, CULL, Extent, Row, VEC4, input};
use crate::check::glsl::Extension::*;
use crate::check::glsl::blocks::members::Members;
use crate::check::glsl::dialect::stages::*;
use crate::check::glsl::interface::sizes::Per;
use crate::check::glsl::qualifiers::{Class, Qualifiers};
use crate::check::glsl::{Checker, Gate, messages};
use crate::options::Stages;
use crate::source::{Span, Symbol};
use crate::syntax::{Name, glsl};
use crate::tree::{ExprId, Length, Member, Storage, Type, Variable, VariableId};

pub(super) struct Block {
    name: &'static str,
    /// Empty if the members stand alone.
    instance: &'static str,
    class: StorageClass,
    stages: Stages,
    per: Option<Per>,
    gate: Gate,
    members: &'static [Row],
}

const fn member(name: &'static str, built_in: BuiltIn, ty: Type) -> Row {
    input(name, built_in, ty, ALL)
}

const PER_VERTEX: &[Row] = &[
    member("gl_Position", BuiltIn::Position, VEC4),
    member("gl_PointSize", BuiltIn::PointSize, Type::FLOAT),
    member("gl_ClipDistance", BuiltIn::ClipDistance, Type::FLOAT)
        .array(Extent::Implicit)
        .gated(CLIP),
    member("gl_CullDistance", BuiltIn::CullDistance, Type::FLOAT)
        .array(Extent::Implicit)
        .gated(CULL),
];

const PER_PRIMITIVE: &[Row] = &[
    member("gl_PrimitiveID", BuiltIn::PrimitiveId, Type::INT),
    member("gl_Layer", BuiltIn::Layer, Type::INT),
    member("gl_ViewportIndex", BuiltIn::ViewportIndex, Type::INT),
    member("gl_CullPrimitiveEXT", BuiltIn::CullPrimitiveEXT, Type::BOOL).with(&[ExtMeshShader]),
    member(
        "gl_PrimitiveShadingRateEXT",
        BuiltIn::PrimitiveShadingRateKHR,
        Type::INT,
    )
    .with(&[ExtFragmentShadingRate]),
    member("gl_ViewportMask", BuiltIn::ViewportMaskNV, Type::INT)
        .array(Extent::Implicit)
        .with(&[NvMeshShader]),
];

const fn vertices(
    instance: &'static str,
    class: StorageClass,
    stages: Stages,
    per: Option<Per>,
) -> Block {
    Block {
        name: "gl_PerVertex",
        instance,
        class,
        stages,
        per,
        gate: Gate::OPEN,
        members: PER_VERTEX,
    }
}

const fn mesh(name: &'static str, instance: &'static str, per: Per, gate: Gate) -> Block {
    let members = if matches!(per, Per::OutputVertex) {
        PER_VERTEX
    } else {
        PER_PRIMITIVE
    };
    Block {
        name,
        instance,
        class: StorageClass::Output,
        stages: MESH,
        per: Some(per),
        gate,
        members,
    }
}

#[rustfmt::skip]
static BLOCKS: &[Block] = &[
    vertices("", StorageClass::Output, VERTEX.and(EVALUATION).and(GEOMETRY), None),
    vertices("gl_in", StorageClass::Input, TESSELLATION.and(GEOMETRY), Some(Per::InputVertex)),
    vertices("gl_out", StorageClass::Output, CONTROL, Some(Per::OutputVertex)),
    mesh("gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", Per::OutputVertex, Gate::with(&[ExtMeshShader])),
    mesh("gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT", Per::OutputPrimitive, Gate::with(&[ExtMeshShader])),
    mesh("gl_MeshPerVertexNV", "gl_MeshVerticesNV", Per::OutputVertex, Gate::with(&[NvMeshShader])),
    mesh("gl_MeshPerPrimitiveNV", "gl_MeshPrimitivesNV", Per::OutputPrimitive, Gate::with(&[NvMeshShader])),
];

impl Block {
    /// Whether the name stands for the block or for one of its members.
    fn declares(&self, name: &str) -> bool {
        match self.instance {
            "" => self.members.iter().any(|row| row.name == name),
            instance => instance == name,
        }
    }
}

pub(super) fn names<'n>() -> impl Iterator<Item = &'n str> {
    let instances = BLOCKS.iter().map(|block| block.instance);
    instances.chain(PER_VERTEX.iter().map(|row| row.name))
}

pub(super) fn stages_with(name: &str) -> Stages {
    let blocks = BLOCKS.iter().filter(|block| block.declares(name));
    blocks.fold(NONE, |all, block| all.and(block.stages))
}

impl Checker<'_> {
    pub(crate) fn is_built_in_block(&self, instance: Symbol) -> bool {
        self.is_reserved(instance)
            && BLOCKS
                .iter()
                .any(|block| block.instance == self.cx.text(instance))
    }

    fn block_variable(&self, block: &Block) -> Option<VariableId> {
        let known = self
            .built_ins
            .blocks
            .iter()
            .find(|known| std::ptr::eq(known.0, block));
        known.map(|known| known.1)
    }

    /// `gl_in`, `gl_Position` and the like, if this stage has the name.
    pub(super) fn built_in_of_block(&mut self, name: Name) -> Option<ExprId> {
        let text = self.cx.text(name.symbol);
        let mut rest = BLOCKS;
        let block = loop {
            let [block, others @ ..] = rest else {
                return None;
            };
            if block.stages.contains(self.stage()) && block.declares(text) {
                break block;
            }
            rest = others;
        };
        self.require(block.gate, block.instance, name.span);
        let id = self.block_variable(block).unwrap_or_else(|| {
            let mut members = Vec::with_capacity(block.members.len());
            for row in block.members {
                if self.is_open(row.gate) {
                    members.push(self.built_in_member(block, row, name.span));
                }
            }
            self.add_block(block, members, Length::Unsized, name.span)
        });
        if !block.instance.is_empty() {
            return Some(self.cx.module.variable(id, name.span));
        }
        let members =
            &self.cx.module.types.structs[self.block_of(self.cx.module.variables[id].ty)?].members;
        let index = members.iter().position(|member| member.name == name.symbol);
        Some(match (self.require_built_in_member(name), index) {
            (true, Some(index)) => self.unnamed_member(id, index, name.span),
            (true, None) => self.cx.fail(messages::not_redeclared(
                self.cx.text(name.symbol),
                name.span,
            )),
            (false, _) => self.cx.module.error(name.span),
        })
    }

    /// Whether the shader may use this member of a built-in block. If not, an error says why.
    pub(crate) fn require_built_in_member(&mut self, name: Name) -> bool {
        let text = self.cx.text(name.symbol);
        let Some(row) = PER_VERTEX.iter().find(|row| row.name == text) else {
            return true;
        };
        let gate = match (row.built_in, self.stage()) {
            (BuiltIn::PointSize, stage) if GEOMETRY.and(TESSELLATION).contains(stage) => {
                Gate::since(0, crate::check::glsl::dialect::gate::NEVER).or(
                    if GEOMETRY.contains(stage) {
                        &[ExtGeometryPointSize, OesGeometryPointSize]
                    } else {
                        &[ExtTessellationPointSize, OesTessellationPointSize]
                    },
                )
            }
            _ => row.gate,
        };
        self.require(gate, row.name, name.span)
    }

    fn built_in_member(&mut self, block: &Block, row: &Row, span: Span) -> Member {
        let mut decorations = self.built_in_decorations(row, false);
        if block.per == Some(Per::OutputPrimitive) {
            decorations.set(Kind::PerPrimitiveEXT);
        }
        Member {
            name: self.cx.names.intern(row.name),
            ty: self.built_in_type(row),
            decorations,
            span,
        }
    }

    fn add_block(
        &mut self,
        block: &'static Block,
        members: Vec<Member>,
        length: Length,
        span: Span,
    ) -> VariableId {
        let (name, instance) = (
            self.cx.names.intern(block.name),
            self.cx.names.intern(block.instance),
        );
        let id = self.cx.module.types.declare_struct(name, true, span);
        let mut ty = self.cx.define_struct(id, members);
        self.note_unsized_members(id, block.class);
        if block.per.is_some() {
            ty = self.cx.module.types.array(ty, length);
        }
        let variable = self.cx.module.variables.push(Variable::new(
            instance,
            ty,
            Storage::Global(block.class),
            span,
        ));
        self.built_ins.blocks.push((block, variable));
        if let Some(per) = block.per {
            self.size_by(variable, per);
        }

        variable
    }

    /// A redeclaration keeps some of the members, and may give them sizes and qualifiers.
    pub(crate) fn redeclare_built_in_block(
        &mut self,
        written: &glsl::Block,
        qualifiers: &Qualifiers,
        mut members: Members,
    ) {
        let Name { symbol, span } = written.name;
        let instance = written
            .instance
            .map_or("", |instance| self.cx.text(instance.name.symbol));
        let class = if qualifiers.class() == Some(Class::In) {
            StorageClass::Input
        } else {
            StorageClass::Output
        };
        let is_meant = |block: &&Block| {
            (block.name, block.instance, block.class) == (self.cx.text(symbol), instance, class)
        };
        let Some(block) = BLOCKS
            .iter()
            .filter(is_meant)
            .find(|block| block.stages.contains(self.stage()))
        else {
            return self.cx.report(messages::no_such_block(
                self.cx.text(symbol),
                self.stage().prose(),
                span,
            ));
        };
        if self.block_variable(block).is_some() {
            return self
                .cx
                .report(messages::late_redeclaration(block.name, span));
        }
        let arrayed = written.instance.map_or(Type::INT, |instance| {
            self.with_sizes(Type::INT, instance.sizes)
        });
        let length = self.cx.module.types.length(arrayed);
        if length.is_some() != block.per.is_some()
            || qualifiers
                .stated(crate::check::glsl::qualifiers::layout::LOCATION)
                .is_some()
        {
            self.cx
                .report(messages::bad_redeclaration(block.name, span));
        }
        if class == StorageClass::Output {
            self.capture_members(qualifiers, &mut members);
        }
        let mut kept = Vec::new();
        for row in block.members {
            let Some(position) = members
                .list
                .iter()
                .position(|member| self.cx.text(member.name) == row.name)
            else {
                continue;
            };
            let mut member = members.list[position].clone();
            self.check_words(class == StorageClass::Input, members.own(position));
            let plain = self.built_in_member(block, row, member.span);
            if self.sized_like(plain.ty, member.ty) != member.ty
                || member.decorations.has(Kind::Location)
            {
                self.cx
                    .report(messages::bad_redeclaration(row.name, member.span));
            }
            self.check_built_in_size(
                Name {
                    symbol: member.name,
                    span: member.span,
                },
                member.ty,
            );
            member.decorations.add_all(&plain.decorations);
            kept.push(member);
        }
        let is_stray = |member: &&Member| kept.iter().all(|kept| kept.name != member.name);
        for stray in members.list.iter().filter(is_stray) {
            self.cx.report(crate::check::messages::no_member(
                block.name,
                self.cx.text(stray.name),
                block.members.iter().map(|row| row.name),
                stray.span,
            ));
        }
        let variable = self.add_block(block, kept, length.unwrap_or(Length::Unsized), span);
        if class == StorageClass::Output {
            self.capture(variable, qualifiers);
        }
    }
}
