//! Turns `heap.materials[i].sheet` into `view[offset]`, where the view's elements are a byte apart.
//!
//! Only the device knows how large a descriptor is, so offsets are expressions. What has no
//! descriptor before it folds to a constant.

use ::spirv::{Decoration as Kind, Op};

use super::{Block, heap_of};
use crate::check::glsl::{Checker, messages};
use crate::hash::Map;
use crate::layout::Packing;
use crate::source::{Span, Symbol};
use crate::tree::{
    BinaryOp, Decoration, Decorations, ExprId, ExprKind, LayoutRule, Length, Module, Opcode,
    Operand, Scalar, Shape, Steps, Storage, StructId, Type, Variable,
};

/// Each part of what is copied whole is read on its own.
const MOST_COPIED: u32 = 1024;

/// In bytes.
#[derive(Clone, Copy)]
struct Extent {
    size: ExprId,
    align: ExprId,
}

/// Something in a heap.
#[derive(Clone, Copy)]
struct Spot {
    ty: Type,
    offset: ExprId,
    /// The member that it is, or is an element of.
    member: Option<(StructId, usize)>,
    packing: Packing,
}

/// Builds one use of a block.
struct Access<'m> {
    module: &'m mut Module,
    block: Block,
    span: Span,
    steps: Steps,
    /// The offsets of the members of each struct so far, and its extent.
    structs: Map<StructId, (Vec<ExprId>, Extent)>,
}

impl Checker<'_> {
    pub(crate) fn finish_heaps(&mut self) {
        if self.heaps.is_empty() || self.cx.diagnostics.has_errors() {
            return;
        }
        for (path, block) in self.whole_paths() {
            let (ty, span) = (self.cx.ty(path), self.cx.module.span(path));
            let summary = self.cx.module.types.summary(ty);
            let is_descriptor = summary.has_opaque && !is_aggregate(ty);
            if is_descriptor && heap_of(ty) != Some(block.heap) {
                self.cx
                    .report(messages::wrong_heap(&self.type_name(ty), span));
            } else if is_aggregate(ty) && (!summary.is_plain() || summary.components > MOST_COPIED)
            {
                // It is no mistake if only its length was asked for. Lowering reports it if it is used.
                self.cx.module.exprs[path].kind = ExprKind::Error;
            } else {
                let (module, steps, structs) =
                    (&mut self.cx.module, Steps::default(), Map::default());
                let made = Access {
                    module,
                    block,
                    span,
                    steps,
                    structs,
                }
                .build(path, is_descriptor);
                self.cx.module.exprs[path].kind = self.cx.module.exprs[made].kind;
            }
        }
        for block in &self.heaps {
            self.cx.module.variables[block.variable].storage = Storage::Dropped;
        }
    }

    /// The expressions that lead into a block, as far as a struct or an array is left to take apart.
    fn whole_paths(&self) -> Vec<(ExprId, Block)> {
        let exprs = &self.cx.module.exprs;
        let mut blocks: Vec<Option<Block>> = Vec::with_capacity(exprs.len());
        let mut is_continued = vec![false; exprs.len()];
        for expr in exprs.as_slice() {
            blocks.push(match expr.kind {
                ExprKind::Variable(id) => self
                    .heaps
                    .iter()
                    .copied()
                    .find(|block| block.variable == id),
                ExprKind::Member { base, .. } | ExprKind::Index { base, .. }
                    if is_aggregate(exprs[base].ty) =>
                {
                    is_continued[base.index()] = true;
                    blocks[base.index()]
                }
                _ => None,
            });
        }
        let whole = exprs
            .ids()
            .into_iter()
            .filter(|path| !is_continued[path.index()]);
        whole
            .filter_map(|path| Some((path, blocks[path.index()]?)))
            .collect()
    }
}

fn is_aggregate(ty: Type) -> bool {
    matches!(ty, Type::Struct(_) | Type::Array(_))
}

impl Access<'_> {
    fn build(mut self, path: ExprId, is_descriptor: bool) -> ExprId {
        let spot = self.locate(path);
        if is_descriptor {
            // The steps go inside, so that it stays a place.
            let offset = std::mem::take(&mut self.steps).finish(self.module, spot.offset);
            return self.view(Spot { offset, ..spot });
        }
        let value = self.read(spot);
        self.steps.finish(self.module, value)
    }

    fn locate(&mut self, path: ExprId) -> Spot {
        match self.module.exprs[path].kind {
            ExprKind::Member { base, index } => {
                let whole = self.locate(base);
                self.member(whole, index as usize)
            }
            ExprKind::Index { base, index } => {
                let whole = self.locate(base);
                let index = self.module.convert(index, Scalar::U32);
                self.element(whole, index)
            }
            _ => {
                let start = self.block.offset.unwrap_or_else(|| self.number(0));
                let (ty, offset) = (self.module.ty(path), self.steps.bind(self.module, start));
                Spot {
                    ty,
                    offset,
                    member: None,
                    packing: Packing::new(LayoutRule::Scalar),
                }
            }
        }
    }

    fn member(&mut self, whole: Spot, index: usize) -> Spot {
        let Type::Struct(id) = whole.ty else {
            unreachable!("a member of what is no struct")
        };
        let within = self.lay_out(id).0[index];
        let member = &self.module.types.structs[id].members[index];
        let (ty, packing) = (member.ty, whole.packing.of_member(member));
        Spot {
            ty,
            offset: self.compute(BinaryOp::Add, whole.offset, within),
            member: Some((id, index)),
            packing,
        }
    }

    fn element(&mut self, whole: Spot, index: ExprId) -> Spot {
        let ty = self.module.types.element(whole.ty).unwrap_or(Type::Error);
        let stride = self.extent(ty, whole.member).size;
        let within = self.compute(BinaryOp::Multiply, index, stride);
        Spot {
            ty,
            offset: self.compute(BinaryOp::Add, whole.offset, within),
            ..whole
        }
    }

    /// A size is a multiple of its alignment. A descriptor is aligned to its size.
    fn extent(&mut self, ty: Type, member: Option<(StructId, usize)>) -> Extent {
        let types = &self.module.types;
        let (size, align) = match ty {
            Type::Struct(id) => return self.lay_out(id).1,
            Type::Array(id) => {
                let array = types.arrays[id];
                let count = match array.length {
                    Length::Specialized { constant, .. } => {
                        self.module.variable(constant, self.span)
                    }
                    length => self.number(length.default().unwrap_or(0)),
                };
                let (count, each) = (
                    self.module.convert(count, Scalar::U32),
                    self.extent(array.element, member),
                );
                return Extent {
                    size: self.compute(BinaryOp::Multiply, count, each.size),
                    ..each
                };
            }
            Type::Numeric(scalar, shape) => (
                shape.components() as u32 * scalar.bits() / 8,
                scalar.bits() / 8,
            ),
            _ if types.is_reference(ty) => (8, 8),
            _ => match self.decorations(member).number(Kind::ArrayStride) {
                Some(stated) => (stated, stated),
                None => {
                    let opcode = Opcode::Core(Op::ConstantSizeOfEXT);
                    let size = self.module.instruction(
                        opcode,
                        &[Operand::Type(ty)],
                        Type::UINT,
                        self.span,
                    );
                    let size = self.steps.bind(self.module, size);
                    return Extent { size, align: size };
                }
            },
        };
        Extent {
            size: self.number(size),
            align: self.number(align),
        }
    }

    fn lay_out(&mut self, id: StructId) -> &(Vec<ExprId>, Extent) {
        if !self.structs.contains_key(&id) {
            let (mut offsets, mut end, mut align) = (Vec::new(), self.number(0), self.number(1));
            for index in 0..self.module.types.structs[id].members.len() {
                let member = &self.module.types.structs[id].members[index];
                let stated = member.decorations.number(Kind::Offset);
                let extent = self.extent(member.ty, Some((id, index)));
                let offset = match stated {
                    Some(stated) => self.number(stated),
                    None => self.round_up(end, extent.align),
                };
                offsets.push(offset);
                end = self.compute(BinaryOp::Add, offset, extent.size);
                let is_stricter = self.compute(BinaryOp::Greater, extent.align, align);
                let strictest = self
                    .module
                    .select([is_stricter, extent.align, align], self.span);
                align = self.steps.bind(self.module, strictest);
            }
            let size = self.round_up(end, align);
            self.structs.insert(id, (offsets, Extent { size, align }));
        }
        &self.structs[&id]
    }

    /// The value of what holds no descriptor.
    fn read(&mut self, spot: Spot) -> ExprId {
        let mut parts = Vec::new();
        match spot.ty {
            Type::Struct(id) => {
                for index in 0..self.module.types.structs[id].members.len() {
                    let member = self.member(spot, index);
                    parts.push(self.read(member));
                }
            }
            Type::Array(id) => {
                for index in 0..self.module.types.arrays[id].length.default().unwrap_or(0) {
                    let index = self.number(index);
                    let element = self.element(spot, index);
                    parts.push(self.read(element));
                }
            }
            Type::Numeric(scalar, Shape::Matrix(columns, rows)) => {
                for (column, row) in
                    (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
                {
                    let position = if spot.packing.row_major {
                        row * columns + column
                    } else {
                        column * rows + row
                    };
                    let within = self.number(u32::from(position) * scalar.bits() / 8);
                    let offset = self.compute(BinaryOp::Add, spot.offset, within);
                    parts.push(self.read(Spot {
                        ty: Type::scalar(scalar),
                        offset,
                        ..spot
                    }));
                }
            }
            Type::Numeric(Scalar::Bool, shape) => {
                let words = self.read(Spot {
                    ty: Type::Numeric(Scalar::U32, shape),
                    ..spot
                });
                return self.module.convert(words, Scalar::Bool);
            }
            _ => {
                let place = self.view(spot);
                return self.steps.bind(self.module, place);
            }
        }
        self.module.construct(spot.ty, &parts, self.span)
    }

    fn view(&mut self, spot: Spot) -> ExprId {
        let ty = self.module.types.array(spot.ty, Length::Unsized);
        let mut view = Variable::new(Symbol::EMPTY, ty, Storage::Resource, self.span);
        for &decoration in self.decorations(spot.member).as_slice() {
            if !matches!(
                decoration,
                Decoration::Number(..) | Decoration::Flag(Kind::RowMajor)
            ) {
                view.decorations.add(decoration);
            }
        }
        view.decorations.set_built_in(self.block.heap);
        view.decorations.set_number(Kind::ArrayStride, 1);
        let view = self.module.variables.push(view);
        let view = self.module.variable(view, self.span);
        self.module.index(view, spot.offset, self.span)
    }

    fn decorations(&self, member: Option<(StructId, usize)>) -> Decorations {
        let of = |(id, index): (StructId, usize)| {
            self.module.types.structs[id].members[index]
                .decorations
                .clone()
        };
        member.map(of).unwrap_or_default()
    }

    fn number(&mut self, number: u32) -> ExprId {
        self.module.uint(number, self.span)
    }

    fn compute(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let value = self.module.binary(op, left, right, self.span);
        self.steps.bind(self.module, value)
    }

    fn round_up(&mut self, offset: ExprId, align: ExprId) -> ExprId {
        let excess = self.compute(BinaryOp::Modulo, offset, align);
        let lacking = self.compute(BinaryOp::Subtract, align, excess);
        let padding = self.compute(BinaryOp::Modulo, lacking, align);
        self.compute(BinaryOp::Add, offset, padding)
    }
}
