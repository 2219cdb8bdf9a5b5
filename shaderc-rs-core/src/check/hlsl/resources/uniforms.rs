//! Variables that the application provides: resources, `cbuffer`s and loose uniforms.

use ::spirv::{Decoration as Kind, StorageClass};

use super::{Resources, block_type, laid_out_member};
use crate::arena::List;
use crate::check::Context;
use crate::check::hlsl::messages;
use crate::check::hlsl::names::Declared;
use crate::hash::Set;
use crate::options::{RegisterKind, Slot};
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::tree::{
    Decoration, Decorations, ExprId, ExprKind, Length, Register, Storage, StructId, Type, Variable,
    VariableId,
};

/// How many pieces a uniform that mixes resources with structs may fall into.
const MOST_PIECES: u32 = 4096;

#[derive(Default)]
pub(super) struct Uniforms {
    /// `$Global`, which holds the uniforms that stand in no `cbuffer`.
    loose: Option<Block>,
    /// What `vk::global_cbuffer_binding` says.
    loose_decorations: Decorations,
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

/// A `cbuffer` or `tbuffer` whose members are being declared.
pub(crate) struct OpenBuffer {
    block: Block,
    class: StorageClass,
    outer: Option<Block>,
}

impl Resources {
    /// A resource, a member of the open buffer or of `$Global`, or a struct of such.
    pub(crate) fn uniform(
        &mut self,
        cx: &mut Context,
        name: Name,
        declared: Declared,
        mut stated: Decorations,
    ) -> ExprId {
        let (ty, span) = (declared.ty, name.span);
        let summary = cx.module.types.summary(ty);
        if !summary.has_opaque && stated.has(Kind::Binding) {
            cx.report(messages::bound_data(cx.text(name.symbol), span));
        }
        check_register(cx, ty, &stated, span);
        if declared.is_ordered {
            stated.add(Decoration::RasterOrdered);
        }
        let is_split =
            is_flattened(cx, ty) || matches!(cx.module.types.innermost(ty), Type::Struct(_));
        if is_split && summary.has_opaque && summary.components > MOST_PIECES {
            return cx.fail(messages::too_many_components(MOST_PIECES as usize, span));
        }
        self.uniform_value(cx, name, declared, &mut stated)
    }

    /// Push constants or a shader record: a struct, or a `ConstantBuffer` of one.
    pub(crate) fn special_block(
        &mut self,
        cx: &mut Context,
        name: Name,
        ty: Type,
        class: StorageClass,
        stated: Decorations,
    ) -> ExprId {
        let types = &cx.module.types;
        let members = match ty {
            Type::Error => return cx.module.error(name.span),
            Type::Struct(id) if !types.summary(ty).has_opaque => id,
            Type::Buffer(id) if types.buffers[id].class == StorageClass::Uniform => {
                types.buffers[id].block
            }
            _ => return cx.fail(messages::not_a_block(class, name.span)),
        };
        self.note_class(cx, class, name.span);
        let buffer = block_type(cx, members, class);
        self.check_offsets(cx, buffer);
        let id = resource(cx, name, buffer, stated);
        let handle = cx.module.variable(id, name.span);
        cx.module.contents(handle, name.span)
    }

    /// Until it is closed, the uniforms that are data become its members.
    pub(crate) fn open_buffer(
        &mut self,
        cx: &mut Context,
        name: Name,
        class: StorageClass,
    ) -> OpenBuffer {
        let members = cx.module.types.declare_struct(name.symbol, true, name.span);
        let ty = block_type(cx, members, class);
        // The variable comes last, since the resources among the members are numbered before it.
        let handle = cx.module.add(ExprKind::Error, ty, name.span);
        let block = Block { members, handle };
        OpenBuffer {
            block,
            class,
            outer: self.uniforms.open.replace(block),
        }
    }

    pub(crate) fn close_buffer(&mut self, cx: &mut Context, open: OpenBuffer, stated: Decorations) {
        self.uniforms.open = open.outer;
        let Block { members, handle } = open.block;
        if cx.module.types.structs[members].members.is_empty() {
            return;
        }
        let (ty, span) = (cx.ty(handle), cx.module.span(handle));
        self.close_block(cx, members, ty);
        self.note_class(cx, open.class, span);
        check_register(cx, ty, &stated, span);
        let symbol = Symbol::EMPTY;
        let id = resource(cx, Name { symbol, span }, ty, stated);
        cx.module.exprs[handle].kind = ExprKind::Variable(id);
    }

    pub(crate) fn is_in_buffer(&self) -> bool {
        self.uniforms.open.is_some()
    }

    /// Unless an option does.
    pub(crate) fn bind_globals(&mut self, stated: Decorations) {
        self.uniforms.loose_decorations = stated;
    }

    /// The uniform that a member or element of `whole` is, if that was split.
    #[inline(always)]
    pub(crate) fn piece_of_split(
        &self,
        cx: &Context,
        whole: ExprId,
        position: usize,
    ) -> Option<ExprId> {
        match cx.module.exprs[whole].kind {
            ExprKind::Construct(pieces) if self.uniforms.splits.contains(&pieces) => {
                cx.module.expr_lists[pieces].get(position).copied()
            }
            _ => None,
        }
    }

    /// Completes `$Global`, once all is declared.
    pub(crate) fn finish(&mut self, cx: &mut Context) {
        let Some(Block { members, handle }) = self.uniforms.loose else {
            return;
        };
        self.close_block(cx, members, cx.ty(handle));
        let (mut stated, options) = (
            std::mem::take(&mut self.uniforms.loose_decorations),
            cx.options,
        );
        if let Some(Slot { set, binding }) = options.globals_binding {
            let shift = options
                .register_shift(RegisterKind::B, set)
                .filter(|_| options.auto_shift);
            stated.set_number(Kind::DescriptorSet, set);
            stated.set_number(Kind::Binding, binding.saturating_add(shift.unwrap_or(0)));
        }
        if let ExprKind::Variable(id) = cx.module.exprs[handle].kind {
            cx.module.variables[id].decorations = stated;
        }
    }

    fn note_class(&mut self, cx: &mut Context, class: StorageClass, span: Span) {
        if class == StorageClass::PushConstant
            && let Some(first) = self.uniforms.push_constants.replace(span)
        {
            cx.report(messages::second_push_constants(span, first));
        }
    }

    /// `decorations` are left as they are for the next piece of the same uniform.
    fn uniform_value(
        &mut self,
        cx: &mut Context,
        name: Name,
        declared: Declared,
        decorations: &mut Decorations,
    ) -> ExprId {
        let (types, ty) = (&cx.module.types, declared.ty);
        match types.innermost(ty) {
            Type::Error => cx.module.error(name.span),
            _ if !types.summary(ty).has_opaque => {
                self.block_member(cx, name, declared, decorations)
            }
            Type::Struct(_) => self.split(cx, name, ty, decorations),
            Type::Image(_) | Type::SampledImage(_) | Type::Sampler(_) if is_flattened(cx, ty) => {
                self.split(cx, name, ty, decorations)
            }
            Type::Stream(_) | Type::RayQuery(_) | Type::String => {
                cx.fail(messages::not_a_uniform(name.span))
            }
            _ => {
                let id = resource(cx, name, ty, decorations.clone());
                advance(decorations, cx.module.types.summary(ty).components);
                cx.module.variable(id, name.span)
            }
        }
    }

    /// Vulkan has no structs of resources, so each piece becomes a uniform of its own.
    fn split(
        &mut self,
        cx: &mut Context,
        name: Name,
        ty: Type,
        decorations: &mut Decorations,
    ) -> ExprId {
        let types = &cx.module.types;
        let whole = cx.text(name.symbol);
        let parts: Vec<(String, Declared, Option<Decoration>)> = match ty {
            Type::Struct(id) => {
                let members = types.structs[id].members.iter();
                members
                    .map(|member| {
                        (
                            format!("{whole}.{}", cx.text(member.name)),
                            Declared::of_member(member),
                            member
                                .decorations
                                .find(|it| matches!(it, Decoration::Coherent(_)).then_some(it)),
                        )
                    })
                    .collect()
            }
            _ => {
                let (Some(Length::Fixed(count)), Some(element)) =
                    (types.length(ty), types.element(ty))
                else {
                    return cx.fail(messages::size_missing(whole, name.span));
                };
                (0..count)
                    .map(|position| (format!("{whole}[{position}]"), Declared::of(element), None))
                    .collect()
            }
        };
        let mut pieces = Vec::with_capacity(parts.len());
        for (text, declared, coherence) in parts {
            let name = Name {
                symbol: cx.names.intern(&text),
                span: name.span,
            };
            let before = cx.module.variables.len();
            pieces.push(self.uniform_value(cx, name, declared, decorations));
            let added = cx.module.variables.since(before);
            if let Some(coherence) = coherence {
                for resource in &mut cx.module.variables[added] {
                    resource.decorations.add(coherence);
                }
            }
        }
        let value = cx.module.construct(ty, &pieces, name.span);
        if let ExprKind::Construct(pieces) = cx.module.exprs[value].kind {
            self.uniforms.splits.insert(pieces);
            cx.module.has_split_uniforms = true;
        }
        value
    }

    fn block_member(
        &mut self,
        cx: &mut Context,
        name: Name,
        declared: Declared,
        stated: &Decorations,
    ) -> ExprId {
        if cx.module.types.length(declared.ty) == Some(Length::Unsized) {
            return cx.fail(messages::size_missing(cx.text(name.symbol), name.span));
        }
        let block = match self.uniforms.open {
            Some(block) => block,
            None => self.loose_block(cx, name.span),
        };
        let mut decorations = Decorations::default();
        if let Some(offset) = stated.number(Kind::Offset) {
            decorations.set_number(Kind::Offset, offset);
        }
        let member = laid_out_member(cx, name, declared, decorations);
        let module = &mut cx.module;
        module.types.structs[block.members].members.push(member);
        let contents = module.contents(block.handle, name.span);
        module.member(
            contents,
            module.types.structs[block.members].members.len() - 1,
            name.span,
        )
    }

    fn loose_block(&mut self, cx: &mut Context, span: Span) -> Block {
        if let Some(block) = self.uniforms.loose {
            return block;
        }
        let name = cx.names.intern("$Global");
        let members = cx.module.types.declare_struct(name, true, span);
        let ty = block_type(cx, members, StorageClass::Uniform);
        let id = resource(
            cx,
            Name {
                symbol: Symbol::EMPTY,
                span,
            },
            ty,
            Decorations::default(),
        );
        let handle = cx.module.variable(id, span);
        *self.uniforms.loose.insert(Block { members, handle })
    }

    fn close_block(&mut self, cx: &mut Context, id: StructId, buffer: Type) {
        let members = std::mem::take(&mut cx.module.types.structs[id].members);
        if cx.define_struct(id, members).is_error() {
            return;
        }
        self.place_after_stated(cx, id, buffer);
        self.check_offsets(cx, buffer);
    }
}

/// A register of the wrong kind still gives a binding, but gets the shift of its own kind.
fn check_register(cx: &mut Context, ty: Type, stated: &Decorations, span: Span) {
    let types = &cx.module.types;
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
            cx.report(messages::register_kind(wanted, kind, span));
        }
    }
}

fn is_flattened(cx: &Context, ty: Type) -> bool {
    let types = &cx.module.types;
    cx.options.flatten_resource_arrays && matches!(types.length(ty), Some(Length::Fixed(_)))
}

fn resource(cx: &mut Context, name: Name, ty: Type, stated: Decorations) -> VariableId {
    let mut decorations = Decorations::default();
    for &decoration in stated.as_slice() {
        if !matches!(decoration, Decoration::Semantic(..))
            && decoration.kind() != Some(Kind::Offset)
        {
            decorations.add(decoration);
        }
    }
    cx.module.variables.push(Variable {
        decorations,
        ..Variable::new(name.symbol, ty, Storage::Resource, name.span)
    })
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
