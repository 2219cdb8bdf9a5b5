//! Variables that the application provides: resources, `cbuffer`s and loose uniforms.

use ::spirv::{Decoration as Kind, StorageClass};

use super::attributes::{Attributes, Site};
use super::families::{Access, Family};
use super::names::Meaning;
use super::types::Declared;
use super::{Checker, messages};
use crate::arena::List;
use crate::hash::Set;
use crate::options::{RegisterKind, Slot};
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::syntax::hlsl::{self, Declaration};
use crate::tree::{
    BufferKind, Decoration, Decorations, ExprId, ExprKind, Length, Operand, Register, Storage,
    StructId, Type, Variable, VariableId,
};

/// How many pieces a uniform that mixes resources with structs may fall into.
const MOST_PIECES: u32 = 4096;

#[derive(Default)]
pub(super) struct Uniforms {
    /// `$Global`, which holds the uniforms that stand in no `cbuffer`.
    loose: Option<Block>,
    /// What `vk::global_cbuffer_binding` says.
    pub(super) loose_decorations: Decorations,
    /// The `cbuffer` that is being checked.
    open: Option<Block>,
    push_constants: Option<Span>,
    /// The operands of the `Construct`s that stand for uniforms which were split.
    splits: Set<List<ExprId>>,
}

/// A buffer that gets its members one by one.
#[derive(Clone, Copy)]
struct Block {
    members: StructId,
    handle: ExprId,
}

impl Uniforms {
    pub(super) fn is_in_buffer(&self) -> bool {
        self.open.is_some()
    }
}

impl Checker<'_> {
    /// Adds a uniform, and yields what its name is to mean.
    pub(super) fn uniform(
        &mut self,
        name: Name,
        mut declared: Declared,
        mut attributes: Attributes,
    ) -> Meaning {
        let whole = Name {
            symbol: self.qualified_here(name.symbol),
            span: name.span,
        };
        if let Some(class) = attributes.class {
            return Meaning::Value(self.special_block(whole, declared.ty, class, attributes));
        }
        let summary = self.cx.module.types.summary(declared.ty);
        if !summary.has_opaque && attributes.decorations.has(Kind::Binding) {
            self.cx
                .report(messages::bound_data(self.cx.text(name.symbol), name.span));
        }
        self.check_register(declared.ty, &attributes.decorations, name.span);
        if declared.is_ordered {
            attributes.decorations.add(Decoration::RasterOrdered);
        }
        if (self.is_flattened(declared.ty)
            || matches!(self.cx.module.types.innermost(declared.ty), Type::Struct(_)))
            && summary.has_opaque
            && summary.components > MOST_PIECES
        {
            self.cx.report(messages::too_many_components(
                MOST_PIECES as usize,
                name.span,
            ));
            declared = Declared::ERROR;
        }
        Meaning::Value(self.uniform_value(whole, declared, &mut attributes.decorations))
    }

    /// A register of the wrong kind still gives a binding, but gets the shift of its own kind.
    fn check_register(&mut self, ty: Type, stated: &Decorations, span: Span) {
        let types = &self.cx.module.types;
        let Some(wanted) = types.register_kind(ty) else {
            return;
        };
        for decoration in stated.as_slice() {
            if let Decoration::Register(Register {
                slot: Some((kind, _)),
                ..
            }) = *decoration
                && kind != wanted
            {
                self.cx.report(messages::register_kind(wanted, kind, span));
            }
        }
    }

    /// `decorations` are left as they are for the next piece of the same uniform.
    fn uniform_value(
        &mut self,
        name: Name,
        declared: Declared,
        decorations: &mut Decorations,
    ) -> ExprId {
        let (types, ty) = (&self.cx.module.types, declared.ty);
        match types.innermost(ty) {
            Type::Error => self.cx.module.error(name.span),
            _ if !types.summary(ty).has_opaque => self.block_member(name, declared, decorations),
            Type::Struct(_) => self.split(name, ty, decorations),
            Type::Image(_) | Type::SampledImage(_) | Type::Sampler(_) if self.is_flattened(ty) => {
                self.split(name, ty, decorations)
            }
            Type::Stream(_) | Type::RayQuery(_) | Type::String => {
                self.cx.fail(messages::wrong_type(
                    "a uniform",
                    "data or a resource",
                    &self.spell(ty),
                    name.span,
                ))
            }
            _ => {
                let id = self.resource(name, ty, decorations.clone());
                advance(decorations, self.cx.module.types.summary(ty).components);
                self.cx.module.variable(id, name.span)
            }
        }
    }

    fn is_flattened(&self, ty: Type) -> bool {
        let types = &self.cx.module.types;
        self.cx.options.flatten_resource_arrays
            && matches!(types.length(ty), Some(Length::Fixed(_)))
    }

    fn resource(&mut self, name: Name, ty: Type, stated: Decorations) -> VariableId {
        let mut decorations = Decorations::default();
        for &decoration in stated.as_slice() {
            if !matches!(decoration, Decoration::Semantic(..))
                && decoration.kind() != Some(Kind::Offset)
            {
                decorations.add(decoration);
            }
        }
        self.cx.module.variables.push(Variable {
            decorations,
            ..Variable::new(name.symbol, ty, Storage::Resource, name.span)
        })
    }

    /// Vulkan has no structs of resources, so each piece becomes a uniform of its own.
    fn split(&mut self, name: Name, ty: Type, decorations: &mut Decorations) -> ExprId {
        let types = &self.cx.module.types;
        let whole = self.cx.text(name.symbol);
        let parts: Vec<(String, Declared)> = match ty {
            Type::Struct(id) => {
                let members = types.structs[id].members.iter();
                members
                    .map(|member| {
                        (
                            format!("{whole}.{}", self.cx.text(member.name)),
                            Declared::of_member(member),
                        )
                    })
                    .collect()
            }
            _ => {
                let (Some(Length::Fixed(count)), Some(element)) =
                    (types.length(ty), types.element(ty))
                else {
                    return self.cx.fail(messages::size_missing(whole, name.span));
                };
                (0..count)
                    .map(|position| (format!("{whole}[{position}]"), Declared::of(element)))
                    .collect()
            }
        };
        let mut pieces = Vec::with_capacity(parts.len());
        for (text, declared) in parts {
            let name = Name {
                symbol: self.cx.names.intern(&text),
                span: name.span,
            };
            pieces.push(self.uniform_value(name, declared, decorations));
        }
        let value = self.cx.module.construct(ty, &pieces, name.span);
        if let ExprKind::Construct(pieces) = self.cx.module.exprs[value].kind {
            self.uniforms.splits.insert(pieces);
            self.cx.module.has_split_uniforms = true;
        }
        value
    }

    pub(super) fn piece_of_split(&self, whole: ExprId, position: usize) -> Option<ExprId> {
        match self.cx.module.exprs[whole].kind {
            ExprKind::Construct(pieces) if self.uniforms.splits.contains(&pieces) => {
                self.cx.module.expr_lists[pieces].get(position).copied()
            }
            _ => None,
        }
    }

    fn block_member(&mut self, name: Name, declared: Declared, stated: &Decorations) -> ExprId {
        if self.is_unsized(declared.ty) {
            return self
                .cx
                .fail(messages::size_missing(self.cx.text(name.symbol), name.span));
        }
        let block = match self.uniforms.open {
            Some(block) => block,
            None => self.loose_block(name.span),
        };
        let mut decorations = Decorations::default();
        if let Some(offset) = stated.number(Kind::Offset) {
            decorations.set_number(Kind::Offset, offset);
        }
        let member = self.laid_out_member(name, declared, decorations);
        let module = &mut self.cx.module;
        module.types.structs[block.members].members.push(member);
        let contents = module.contents(block.handle, name.span);
        module.member(
            contents,
            module.types.structs[block.members].members.len() - 1,
            name.span,
        )
    }

    fn loose_block(&mut self, span: Span) -> Block {
        if let Some(block) = self.uniforms.loose {
            return block;
        }
        let name = self.cx.names.intern("$Global");
        let members = self.cx.module.types.declare_struct(name, true, span);
        let ty = self.block_type(members, StorageClass::Uniform);
        let id = self.resource(
            Name {
                symbol: Symbol::EMPTY,
                span,
            },
            ty,
            Decorations::default(),
        );
        let handle = self.cx.module.variable(id, span);
        *self.uniforms.loose.insert(Block { members, handle })
    }

    /// A `cbuffer` or `tbuffer`.
    pub(super) fn constant_buffer(&mut self, declaration: &Declaration, buffer: &hlsl::Buffer) {
        let span = buffer.name.span;
        let mut attributes = self.attributes(declaration.attributes, Site::Buffer);
        self.add_qualifiers(buffer.qualifiers, Site::Buffer, &mut attributes);
        self.annotate(buffer.annotations, Site::Buffer, &mut attributes);
        let class = match buffer.is_texture_buffer {
            true => StorageClass::StorageBuffer,
            false => StorageClass::Uniform,
        };
        let members = self
            .cx
            .module
            .types
            .declare_struct(buffer.name.symbol, true, span);
        let ty = self.block_type(members, attributes.class.unwrap_or(class));
        // The variable comes last, since the resources among the members are numbered before it.
        let handle = self.cx.module.add(ExprKind::Error, ty, span);
        let first_inside = self.cx.module.variables.len();
        let outer = self.uniforms.open.replace(Block { members, handle });
        for &member in &self.cx.syntax[buffer.members] {
            self.declaration(member);
        }
        self.uniforms.open = outer;
        if self.cx.module.types.structs[members].members.is_empty() {
            return self.pass_register_on(first_inside, &attributes.decorations);
        }
        self.close_block(members, ty);
        self.note_class(attributes.class, span);
        self.check_register(ty, &attributes.decorations, span);
        let id = self.resource(
            Name {
                symbol: Symbol::EMPTY,
                span,
            },
            ty,
            attributes.decorations,
        );
        self.cx.module.exprs[handle].kind = ExprKind::Variable(id);
    }

    /// The register of a `cbuffer` that holds only resources goes to the first of them.
    fn pass_register_on(&mut self, first_inside: usize, stated: &Decorations) {
        let variables = &mut self.cx.module.variables;
        let inside = variables.since(first_inside);
        if let Some(first) = variables[inside]
            .iter_mut()
            .find(|variable| variable.storage == Storage::Resource)
            && first.decorations.as_slice().is_empty()
        {
            first.decorations = stated.clone();
        }
    }

    fn close_block(&mut self, id: StructId, buffer: Type) {
        let members = std::mem::take(&mut self.cx.module.types.structs[id].members);
        if self.cx.define_struct(id, members).is_error() {
            return;
        }
        self.place_after_stated(id, buffer);
        self.check_offsets(buffer);
    }

    pub(super) fn finish_buffers(&mut self) {
        if let Some(Block { members, handle }) = self.uniforms.loose {
            self.close_block(members, self.cx.ty(handle));
            if let ExprKind::Variable(id) = self.cx.module.exprs[handle].kind {
                self.cx.module.variables[id].decorations = self.globals_decorations();
            }
        }
        if self.cx.options.hlsl_reflection {
            self.record_resource_types();
        }
    }

    /// The option wins over the attribute.
    fn globals_decorations(&mut self) -> Decorations {
        let (mut decorations, options) = (
            std::mem::take(&mut self.uniforms.loose_decorations),
            self.cx.options,
        );
        if let Some(Slot { set, binding }) = options.globals_binding {
            let shift = options
                .register_shift(RegisterKind::B, set)
                .filter(|_| options.auto_shift);
            decorations.set_number(Kind::DescriptorSet, set);
            decorations.set_number(Kind::Binding, binding.saturating_add(shift.unwrap_or(0)));
        }
        decorations
    }

    /// In DXC's spelling, such as `rwtexture2d:<float4>`.
    fn record_resource_types(&mut self) {
        for id in self.cx.module.variables.ids() {
            let variable = &self.cx.module.variables[id];
            let ty = self.cx.module.types.innermost(variable.ty);
            let text = match self
                .family_of(ty)
                .filter(|_| variable.storage == Storage::Resource)
            {
                None | Some((Family::Plain(Type::Sampler(_)), _)) => continue,
                Some((Family::Buffer(BufferKind::Block, Access::Uniform), _)) => {
                    "cbuffer".to_owned()
                }
                Some((Family::Buffer(BufferKind::Block, _), _)) => "tbuffer".to_owned(),
                Some((family, None)) => family.name().to_lowercase(),
                Some((family, Some(element))) => {
                    format!("{}:<{}>", family.name().to_lowercase(), self.spell(element))
                }
            };
            let text = Operand::Text(self.cx.names.intern(&text));
            let operands = self.cx.module.operands.push_all(&[text]);
            let decorations = &mut self.cx.module.variables[id].decorations;
            decorations.add(Decoration::Inline(Kind::UserTypeGOOGLE, operands));
        }
    }

    /// Push constants or a shader record: a struct, or a `ConstantBuffer` of one.
    fn special_block(
        &mut self,
        name: Name,
        ty: Type,
        class: StorageClass,
        attributes: Attributes,
    ) -> ExprId {
        let types = &self.cx.module.types;
        let members = match ty {
            Type::Error => return self.cx.module.error(name.span),
            Type::Struct(id) if !types.summary(ty).has_opaque => id,
            Type::Buffer(id) if types.buffers[id].class == StorageClass::Uniform => {
                types.buffers[id].block
            }
            _ => {
                let what = if class == StorageClass::PushConstant {
                    "a push constant"
                } else {
                    "a shader record"
                };
                return self.cx.fail(messages::wrong_type(
                    what,
                    "a struct without resources",
                    &self.spell(ty),
                    name.span,
                ));
            }
        };
        self.note_class(Some(class), name.span);
        let buffer = self.block_type(members, class);
        self.check_offsets(buffer);
        let id = self.resource(name, buffer, attributes.decorations);
        let handle = self.cx.module.variable(id, name.span);
        self.cx.module.contents(handle, name.span)
    }

    fn note_class(&mut self, class: Option<StorageClass>, span: Span) {
        if class == Some(StorageClass::PushConstant)
            && let Some(first) = self.uniforms.push_constants.replace(span)
        {
            self.cx.report(messages::second_push_constants(span, first));
        }
    }
}

/// Moves a stated binding or register on by `count`.
fn advance(decorations: &mut Decorations, count: u32) {
    for &decoration in std::mem::take(decorations).as_slice() {
        decorations.add(match decoration {
            Decoration::Number(Kind::Binding, binding) => {
                Decoration::Number(Kind::Binding, binding.saturating_add(count))
            }
            Decoration::Register(mut register) => {
                register.slot = register
                    .slot
                    .map(|(kind, index)| (kind, index.saturating_add(count)));
                Decoration::Register(register)
            }
            other => other,
        });
    }
}
