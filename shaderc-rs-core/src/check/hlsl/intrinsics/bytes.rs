//! Values at byte addresses: in byte-address buffers, and anywhere in the device's memory.

use ::spirv::{Op, StorageClass};

use super::buffers::{buffers, length, with_status};
use super::{Section, anywhere};
use crate::check::builtin::atomic::{self, Atomic};
use crate::check::builtin::pattern::*;
use crate::check::builtin::{Call, element, expand, messages};
use crate::check::hlsl::messages::byte_layout;
use crate::check::hlsl::resources::structured_rule;
use crate::layout::{Layouts, Packing};
use crate::options::{Layout, Matrices};
use crate::source::Symbol;
use crate::tree::BinaryOp::*;
use crate::tree::exports::Transferred;
use crate::tree::{
    Buffer, BufferKind, Decoration, Decorations, ExprId, LayoutRule, Member, Scalar, Shape, Type,
    UnaryOp,
};

const BYTES: Pattern = buffers!(
    "ByteAddressBuffer",
    Buffer {
        kind: BufferKind::ByteAddress,
        ..
    }
);
pub(super) const WRITABLE_BYTES: Pattern = buffers!(
    "RWByteAddressBuffer",
    Buffer {
        kind: BufferKind::ByteAddress,
        is_writable: true,
        ..
    }
);
const DATA: Pattern = Pattern::new(Kind::Template);
const ADDRESS: Pattern = vector(Scalar::U64, 1);
const ALIGNMENT: Pattern = UINT.constant().optional();
const UINT3: Pattern = vector(Scalar::U32, 3);

/// How many scalars one load or store may take apart.
const MOST_COMPONENTS: u32 = 1 << 14;

#[rustfmt::skip]
pub(super) const FUNCTIONS: &[Section] = &[anywhere(&[
    expand("vk::RawBufferLoad", Signature::of(&[ADDRESS, ALIGNMENT], UINT), load_raw),
    expand("vk::RawBufferStore", Signature::of(&[ADDRESS, DATA, ALIGNMENT], VOID), store_raw),
])];

#[rustfmt::skip]
pub(super) const METHODS: &[Section] = &[anywhere(&[
    expand("GetDimensions", Signature::of(&[BYTES, UINT.out()], VOID), measure),
    expand("Load", Signature::of(&[BYTES, UINT], UINT), load),
    expand("Load2", Signature::of(&[BYTES, UINT], UINT2), load),
    expand("Load3", Signature::of(&[BYTES, UINT], UINT3), load),
    expand("Load4", Signature::of(&[BYTES, UINT], UINT4), load),
    with_status("Load", &[BYTES, UINT, UINT.out()]),
    with_status("Load2", &[BYTES, UINT, UINT.out()]),
    with_status("Load3", &[BYTES, UINT, UINT.out()]),
    with_status("Load4", &[BYTES, UINT, UINT.out()]),
    expand("Store", Signature::of(&[WRITABLE_BYTES, UINT, DATA], VOID), store),
    expand("Store2", Signature::of(&[WRITABLE_BYTES, UINT, UINT2], VOID), store),
    expand("Store3", Signature::of(&[WRITABLE_BYTES, UINT, UINT3], VOID), store),
    expand("Store4", Signature::of(&[WRITABLE_BYTES, UINT, UINT4], VOID), store),
])];

fn measure(call: &mut Call) -> ExprId {
    let [_, place] = call.held();
    let words = length(call);
    let bytes = call.by(Multiply, words, 4.0);
    call.write(place, bytes);
    call.nothing()
}

fn load(call: &mut Call) -> ExprId {
    let ty = call.template.unwrap_or(call.result);
    match Transfer::start(call, ty) {
        Some((mut transfer, packing)) => transfer.load(ty, 0, packing),
        None => call.cx.module.error(call.span),
    }
}

fn store(call: &mut Call) -> ExprId {
    let [_, _, value] = call.held();
    if let Some((mut transfer, packing)) = Transfer::start(call, call.ty(value)) {
        transfer.store(value, 0, packing);
    }
    call.nothing()
}

/// One load or store in a byte-address buffer, scalar by scalar. Offsets count from its address.
struct Transfer<'t, 'c, 'a> {
    call: &'t mut Call<'c, 'a>,
    layouts: Layouts,
    /// The index of the word that the address is in.
    first_word: ExprId,
}

impl<'t, 'c, 'a> Transfer<'t, 'c, 'a> {
    fn start(call: &'t mut Call<'c, 'a>, ty: Type) -> Option<(Self, Packing)> {
        let summary = call.cx.module.types.summary(ty);
        if !summary.is_plain() || summary.components > MOST_COMPONENTS {
            let expected = format!("a type of at most {MOST_COMPONENTS} numbers and nothing else");
            call.cx
                .report(messages::needs(call.row.name, &expected, call.span));
            return None;
        }
        let [_, address] = call.held();
        let first_word = call.by(ShiftRight, address, 2.0);
        let first_word = call.bind(first_word);
        let packing = Packing {
            rule: LayoutRule::DxStructured,
            row_major: is_row_major(call),
        };
        if let Type::Struct(id) = call.cx.module.types.innermost(ty) {
            let Packing { rule, row_major } = packing;
            call.cx.module.exports.transferred.push(Transferred {
                id,
                rule,
                row_major,
            });
        }
        let mut transfer = Self {
            call,
            layouts: Layouts::default(),
            first_word,
        };
        let rule = match transfer.call.cx.options.layout {
            Layout::Relaxed | Layout::Gl => LayoutRule::Std430,
            Layout::Dx | Layout::Scalar => packing.rule,
        };
        let padded = Packing { rule, ..packing };
        if padded != packing
            && let Some(offsets) = transfer.first_difference(ty, [0; 2], [packing, padded])
        {
            transfer
                .call
                .cx
                .report(byte_layout(offsets, transfer.call.span));
        }
        // Who stands in for DXC reads the bytes that it does.
        let is_dxc = transfer.call.cx.options.dxc.is_some();
        Some((transfer, if is_dxc { padded } else { packing }))
    }

    /// Direct3D and `sizeof` pack as C does, but DXC's SPIR-V pads structs as std430 does.
    /// Yields the first offset at which two packings differ, under each.
    fn first_difference(
        &mut self,
        ty: Type,
        offsets: [u32; 2],
        packings: [Packing; 2],
    ) -> Option<[u32; 2]> {
        if !matches!(self.call.cx.module.types.innermost(ty), Type::Struct(_)) {
            return (offsets[0] != offsets[1]).then_some(offsets);
        }
        let [one, other] = [0, 1].map(|side| self.parts(ty, offsets[side], packings[side]));
        let count = if let Type::Array(_) = ty {
            2
        } else {
            one.len()
        };
        one.into_iter()
            .zip(other)
            .take(count)
            .find_map(|(one, other)| {
                self.first_difference(one.0, [one.1, other.1], [one.2, other.2])
            })
    }

    /// The type, offset and packing of each member, element or component.
    fn parts(&mut self, ty: Type, offset: u32, packing: Packing) -> Vec<(Type, u32, Packing)> {
        let types = &self.call.cx.module.types;
        let is_legacy = self.call.cx.options.legacy_buffer_matrices;
        match ty {
            Type::Struct(id) => {
                let fields = self
                    .layouts
                    .fields(types, id, packing)
                    .iter()
                    .zip(&types.structs[id].members);
                fields
                    .map(|(field, member)| (member.ty, offset + field.offset, field.packing))
                    .collect()
            }
            Type::Array(id) => {
                // Even DXC's SPIR-V leaves no gaps between vectors.
                let rule = match types.innermost(ty) {
                    Type::Struct(_) => packing.rule,
                    _ => LayoutRule::DxStructured,
                };
                let (array, stride) = (
                    types.arrays[id],
                    self.layouts
                        .of(types, ty, Packing { rule, ..packing })
                        .stride,
                );
                let elements = 0..array.length.default().unwrap_or(0);
                elements
                    .map(|at| (array.element, offset + at * stride, packing))
                    .collect()
            }
            Type::Numeric(scalar, shape) => {
                let place = |at: u32| match shape {
                    Shape::Matrix(count, size) if packing.row_major && !is_legacy => {
                        at % u32::from(size) * u32::from(count) + at / u32::from(size)
                    }
                    _ => at,
                };
                let components = 0..shape.components() as u32;
                components
                    .map(|at| {
                        (
                            Type::scalar(scalar),
                            offset + place(at) * scalar.bits() / 8,
                            packing,
                        )
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    fn load(&mut self, ty: Type, offset: u32, packing: Packing) -> ExprId {
        let Type::Numeric(scalar, Shape::Scalar) = ty else {
            let parts = self.parts(ty, offset, packing).into_iter();
            let parts: Vec<_> = parts
                .map(|(ty, offset, packing)| self.load(ty, offset, packing))
                .collect();
            return self.call.cx.module.construct(ty, &parts, self.call.span);
        };
        let bits = match scalar.bits() {
            32 => self.word(offset),
            64 => {
                let words = [self.word(offset), self.word(offset + 4)];
                self.call.construct(Type::vector(Scalar::U32, 2), &words)
            }
            _ => {
                let (word, shift) = self.half_word(offset);
                let lowered = self.call.binary(ShiftRight, word, shift);
                self.call.convert(lowered, Scalar::U16)
            }
        };
        let value = match scalar {
            Scalar::Bool => self.call.convert(bits, scalar),
            _ => self.call.bitcast(bits, ty),
        };
        self.call.bind(value)
    }

    fn store(&mut self, value: ExprId, offset: u32, packing: Packing) {
        let ty = self.call.ty(value);
        let Type::Numeric(scalar, Shape::Scalar) = ty else {
            for (position, (_, offset, packing)) in
                self.parts(ty, offset, packing).into_iter().enumerate()
            {
                let part = match ty {
                    Type::Numeric(..) => self.call.component(value, position),
                    _ => self.call.part(value, position),
                };
                self.store(part, offset, packing);
            }
            return;
        };
        match scalar.bits() {
            32 => {
                let bits = if scalar == Scalar::Bool {
                    value
                } else {
                    self.call.bitcast(value, Type::UINT)
                };
                let word = self.word(offset);
                self.call.write(word, bits);
            }
            64 => {
                let words = self.call.bitcast(value, Type::vector(Scalar::U32, 2));
                let words = self.call.bind(words);
                self.store(words, offset, packing);
            }
            _ => self.store_half_word(value, offset),
        }
    }

    /// Another invocation may be writing the other half, so both steps are atomic.
    fn store_half_word(&mut self, value: ExprId, offset: u32) {
        let (word, shift) = self.half_word(offset);
        let call = &mut *self.call;
        let bits = call.bitcast(value, Type::scalar(Scalar::U16));
        let halves = [call.uint(0xffff), call.convert(bits, Scalar::U32)];
        let [mask, bits] = halves.map(|half| call.binary(ShiftLeft, half, shift));
        let kept = call.cx.module.unary(UnaryOp::Complement, mask, call.span);
        for (operation, operand) in [(Atomic::And, kept), (Atomic::Or, bits)] {
            let update = atomic::build(call, operation, word, &[operand], &[]);
            call.effect(update);
        }
    }

    fn word(&mut self, offset: u32) -> ExprId {
        let call = &mut *self.call;
        let index = match offset / 4 {
            0 => self.first_word,
            more => call.by(Add, self.first_word, more.into()),
        };
        element(&mut call.cx.module, call.arguments[0], index, call.span)
    }

    /// The word that holds 16 bits, and how far up in it they are.
    fn half_word(&mut self, offset: u32) -> (ExprId, ExprId) {
        let call = &mut *self.call;
        let address = call.by(Add, call.arguments[1], offset.into());
        let address = call.bind(address);
        let bytes = call.by(And, address, 2.0);
        let shift = call.by(Multiply, bytes, 8.0);
        (
            atomic::word_at(call, call.arguments[0], address),
            call.bind(shift),
        )
    }
}

/// In SPIR-V's sense, of the matrices that do not say.
fn is_row_major(call: &Call) -> bool {
    call.cx.options.matrices == Matrices::ColumnMajor
}

fn load_raw(call: &mut Call) -> ExprId {
    let place = raw_place(call, call.template.unwrap_or(call.result), 1);
    call.bind(place)
}

fn store_raw(call: &mut Call) -> ExprId {
    let value = call.arguments[1];
    let place = raw_place(call, call.ty(value), 2);
    call.write(place, value);
    call.nothing()
}

/// A `ty` at the address that is the first argument. The one at `position` may state its alignment.
fn raw_place(call: &mut Call, ty: Type, position: usize) -> ExprId {
    let stated = call
        .arguments
        .get(position)
        .map(|&value| call.cx.module.constant_int(value));
    let alignment = stated
        .unwrap_or(Some(4))
        .map_or(0, |alignment| alignment as u32);
    if !alignment.is_power_of_two() {
        return call.fail(messages::must_be(
            "an alignment",
            "a constant power of 2",
            call.span,
        ));
    }
    if !matches!(ty, Type::Opaque(_))
        && (ty == Type::Void || call.cx.module.types.summary(ty).has_opaque)
    {
        return call.fail(messages::needs(
            call.row.name,
            "a type without resources",
            call.span,
        ));
    }
    let mut decorations = Decorations::default();
    if is_row_major(call)
        && matches!(
            call.cx.module.types.innermost(ty).shape(),
            Some(Shape::Matrix(..))
        )
    {
        decorations.add(Decoration::Flag(::spirv::Decoration::RowMajor));
    }
    let (span, types) = (call.span, &mut call.cx.module.types);
    let block = types.declare_struct(Symbol::EMPTY, true, span);
    types.define_struct(
        block,
        vec![Member {
            name: Symbol::EMPTY,
            ty,
            decorations,
            span,
        }],
    );
    let reference = types.buffers.intern(Buffer {
        block,
        class: StorageClass::PhysicalStorageBuffer,
        rule: structured_rule(call.cx.options.layout),
        kind: BufferKind::Reference { alignment },
        is_writable: true,
    });
    let pointer = call.core(
        Op::ConvertUToPtr,
        &[call.arguments[0]],
        Type::Buffer(reference),
    );
    let contents = call.cx.module.contents(pointer, span);
    call.part(contents, 0)
}
