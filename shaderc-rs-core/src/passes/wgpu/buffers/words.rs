//! Loads and stores through computed addresses.

use ::spirv::{Op as Spv, StorageClass};

use super::is_atomic;
use crate::diagnostic::Diagnostics;
use crate::ir::{Function, GlobalId, Inst, MatrixLayout, Module, Op, Operand, Type, TypeId, Value};
use crate::passes::support::{
    Budget, Context, FALSE, Rewriter, argument, indices_to, known_bits, literal, part_count,
    pointee, rewrite_each, root, undefined,
};
use crate::passes::wgpu::messages;

/// What wgpu does not support.
type Refusal = &'static str;

/// A part of a buffer.
#[derive(Clone, Copy)]
struct Place {
    ty: TypeId,
    matrix: Option<MatrixLayout>,
    /// For a column of a row-major matrix, the bytes between its components.
    spacing: Option<u32>,
    /// Its address is the sum of these.
    known_bytes: u32,
    computed_words: Option<Value>,
    /// Whether the computed part is a whole number of rows.
    keeps_row: bool,
}

struct Buffer<'o, 'a, 'm> {
    out: &'o mut Rewriter<'a, 'm>,
    budget: &'o mut Budget,
    words: GlobalId,
}

/// `replacements` gives the words that stand for each global, if any do.
pub(super) fn rewrite(
    context: &mut Context,
    function: &mut Function,
    replacements: &[Option<GlobalId>],
    diagnostics: &mut Diagnostics,
) {
    let Context { module, growth, .. } = context;
    rewrite_each(module, function, &mut |out, inst| {
        if !is_atomic(inst.op)
            && !matches!(inst.op, Op::Core(Spv::Load | Spv::Store | Spv::ArrayLength))
        {
            return None;
        }
        let Value::Global(id) = root(out.old.function, argument(out.old.function, inst, 0)) else {
            return None;
        };
        let mut buffer = Buffer {
            words: replacements[id.index()]?,
            out,
            budget: growth,
        };
        buffer
            .access(id, inst)
            .map_err(|what| diagnostics.report(messages::unsupported(what, inst.span)))
            .ok()
    });
}

fn scalar_size(module: &Module, ty: TypeId) -> u32 {
    match module.types[module.types.scalar(ty)] {
        Type::Int { bits, .. } | Type::Float { bits, .. } => u32::from(bits / 8),
        _ => 8,
    }
}

/// The bytes up to the end of a type's last scalar; `None` if it ends in a runtime array.
pub(super) fn extent(module: &Module, ty: TypeId, matrix: Option<MatrixLayout>) -> Option<u32> {
    let scalar = scalar_size(module, ty);
    let (count, stride, last) = match (module.types[ty], matrix) {
        (Type::Struct(id), _) => {
            let Some(last) = module.types[id]
                .members
                .iter()
                .max_by_key(|member| member.offset)
            else {
                return Some(0);
            };
            (2, last.offset?, extent(module, last.ty, last.matrix)?)
        }
        (
            Type::Array {
                element, stride, ..
            },
            _,
        ) => (
            part_count(module, ty)?,
            stride,
            extent(module, element, matrix)?,
        ),
        (Type::Matrix { column, count }, Some(MatrixLayout { stride, row_major })) => {
            match module.types.components(column) {
                rows if row_major => (rows, stride, count * scalar),
                rows => (count, stride, rows * scalar),
            }
        }
        _ => (module.types.components(ty), scalar, scalar),
    };
    Some(
        stride
            .saturating_mul(count.saturating_sub(1))
            .saturating_add(last),
    )
}

impl Buffer<'_, '_, '_> {
    fn access(&mut self, id: GlobalId, inst: Inst) -> Result<Value, Refusal> {
        let ty = pointee(self.out.module, self.out.module.globals[id].ty);
        let mut place = Place {
            ty,
            matrix: None,
            spacing: None,
            known_bytes: 0,
            computed_words: None,
            keeps_row: true,
        };
        for index in indices_to(&self.out.new, self.out.argument(inst, 0)) {
            place = self.part(place, index)?;
        }
        match inst.op {
            Op::Core(Spv::Load) => self.load(place),
            Op::Core(Spv::Store) => self
                .store(place, self.out.argument(inst, 1))
                .map(|()| FALSE),
            Op::Core(Spv::ArrayLength) => self.length(
                place,
                literal(self.out.old.function.operands[inst.operands][1]),
            ),
            Op::Core(Spv::AtomicSMin | Spv::AtomicSMax | Spv::AtomicFAddEXT) => {
                Err("this atomic operation in a buffer with this layout")
            }
            _ if scalar_size(self.out.module, place.ty) != 4 => {
                Err("64-bit atomics in a buffer with this layout")
            }
            op => {
                let mut values = self.out.arguments(inst);
                values[0] = self.word_pointer(place, 0);
                for value in values.iter_mut().skip(3) {
                    *value = self.out.cast(*value, TypeId::UINT);
                }
                let result = self.out.emit(
                    op,
                    if inst.ty == TypeId::VOID {
                        inst.ty
                    } else {
                        TypeId::UINT
                    },
                    &values,
                );
                Ok(self.out.cast(result, inst.ty))
            }
        }
    }

    fn part(&mut self, whole: Place, index: Value) -> Result<Place, Refusal> {
        let module = &*self.out.module;
        let (known, scalar) = (
            known_bits(module, index).map(|index| index as u32),
            scalar_size(module, whole.ty),
        );
        let mut part = Place {
            ty: module
                .types
                .part(whole.ty, known.unwrap_or(0))
                .ok_or("this access")?,
            spacing: None,
            ..whole
        };
        let stride = match (module.types[whole.ty], whole.matrix) {
            (Type::Struct(id), _) => {
                let member = module.types[id].members[known.unwrap_or(0) as usize];
                let known_bytes = whole.known_bytes.wrapping_add(member.offset.unwrap_or(0));
                return Ok(Place {
                    matrix: member.matrix,
                    known_bytes,
                    ..part
                });
            }
            (Type::Array { stride, .. }, _)
            | (
                Type::Matrix { .. },
                Some(MatrixLayout {
                    stride,
                    row_major: false,
                }),
            ) => stride,
            (Type::Matrix { .. }, Some(layout)) => {
                part.spacing = Some(layout.stride);
                scalar
            }
            _ => whole.spacing.unwrap_or(scalar),
        };
        if let Some(index) = known {
            part.known_bytes = part.known_bytes.wrapping_add(index.wrapping_mul(stride));
        } else {
            let index = self.out.convert_to_uint(index);
            let words = self.out.binary_with(Spv::IMul, index, (stride / 4).into());
            part.computed_words = Some(
                whole
                    .computed_words
                    .map_or(words, |earlier| self.out.binary(Spv::IAdd, earlier, words)),
            );
            part.keeps_row &= stride % 16 == 0;
        }
        Ok(part)
    }

    fn parts(&mut self, whole: Place) -> Result<Vec<Place>, Refusal> {
        let count = part_count(self.out.module, whole.ty)
            .filter(|&count| self.budget.spend(4 * count as usize));
        let indices: Vec<_> = (0..count
            .ok_or("copies of this size from a buffer with this layout")?)
            .map(|index| self.out.uint(index))
            .collect();
        indices
            .into_iter()
            .map(|index| self.part(whole, index))
            .collect()
    }

    fn class(&self) -> StorageClass {
        self.out.module.globals[self.words].class
    }

    /// The index of a word of `place`.
    fn word_index(&mut self, place: Place, word: u32) -> Value {
        let known = place.known_bytes / 4 + word;
        match place.computed_words {
            Some(computed) => self.out.binary_with(Spv::IAdd, computed, known.into()),
            None => self.out.uint(known),
        }
    }

    fn word_pointer(&mut self, place: Place, word: u32) -> Value {
        let (zero, index) = (self.out.uint(0), self.word_index(place, word));
        let path = match self.class() {
            StorageClass::Private => vec![index],
            StorageClass::Uniform => vec![
                zero,
                self.out.binary_with(Spv::ShiftRightLogical, index, 2),
                self.out.binary_with(Spv::BitwiseAnd, index, 3),
            ],
            _ => vec![zero, index],
        };
        self.out
            .chain(Value::Global(self.words), &path, TypeId::UINT)
    }

    /// How many words a scalar has; `None` for a composite.
    fn scalar_words(&self, ty: TypeId) -> Result<Option<u32>, Refusal> {
        match self.out.module.types[ty] {
            Type::Int {
                bits: bits @ 32.., ..
            }
            | Type::Float {
                bits: bits @ 32.., ..
            } => Ok(Some(u32::from(bits / 32))),
            Type::Int { .. } | Type::Float { .. } => {
                Err("numbers of less than 32 bits in a buffer with this layout")
            }
            Type::Pointer { .. } => Err("buffer references"),
            _ => Ok(None),
        }
    }

    fn load(&mut self, place: Place) -> Result<Value, Refusal> {
        if let Some(words) = self.load_from_row(place) {
            return Ok(self.out.cast(words, place.ty));
        }
        if let Some(count) = self.scalar_words(place.ty)? {
            let pointers: Vec<_> = (0..count)
                .map(|word| self.word_pointer(place, word))
                .collect();
            let words: Vec<_> = pointers
                .into_iter()
                .map(|pointer| self.out.load(pointer))
                .collect();
            let ty = self.out.module.types.vector(TypeId::UINT, count);
            let bits = if count == 1 {
                words[0]
            } else {
                self.out.core(Spv::CompositeConstruct, ty, &words)
            };
            return Ok(self.out.cast(bits, place.ty));
        }
        if let (
            Type::Matrix { column, count },
            Some(
                layout @ MatrixLayout {
                    row_major: true, ..
                },
            ),
        ) = (self.out.module.types[place.ty], place.matrix)
        {
            let types = &mut self.out.module.types;
            let row = types.vector(types.scalar(column), count);
            let ty = types.intern(Type::Matrix {
                column: row,
                count: types.components(column),
            });
            let rows = self.load(Place {
                ty,
                matrix: Some(MatrixLayout {
                    row_major: false,
                    ..layout
                }),
                ..place
            })?;
            return Ok(self.out.core(Spv::Transpose, place.ty, &[rows]));
        }
        let parts: Vec<_> = self
            .parts(place)?
            .into_iter()
            .map(|part| self.load(part))
            .collect::<Result<_, _>>()?;
        Ok(if parts.is_empty() {
            undefined(self.out.module, place.ty)
        } else {
            self.out.core(Spv::CompositeConstruct, place.ty, &parts)
        })
    }

    /// The words of a scalar or vector that lies within one row of a uniform buffer.
    fn load_from_row(&mut self, place: Place) -> Option<Value> {
        let types = &self.out.module.types;
        let (first, count) = (place.known_bytes / 4 % 4, types.components(place.ty));
        let is_words = scalar_size(self.out.module, place.ty) == 4
            && !matches!(types[place.ty], Type::Matrix { .. });
        if self.class() != StorageClass::Uniform
            || !is_words
            || !place.keeps_row
            || place.spacing.is_some()
            || first + count > 4
        {
            return None;
        }
        let (zero, index, ty) = (
            self.out.uint(0),
            self.word_index(place, 0),
            self.out.module.types.vector(TypeId::UINT, 4),
        );
        let row = self.out.binary_with(Spv::ShiftRightLogical, index, 2);
        let pointer = self.out.chain(Value::Global(self.words), &[zero, row], ty);
        let row = self.out.load(pointer);
        Some(self.out.components(row, first, count))
    }

    fn store(&mut self, place: Place, value: Value) -> Result<(), Refusal> {
        let Some(count) = self.scalar_words(place.ty)? else {
            return self
                .parts(place)?
                .into_iter()
                .zip(0..)
                .try_for_each(|(part, index)| {
                    let value = self.out.extract(value, index);
                    self.store(part, value)
                });
        };
        let ty = self.out.module.types.vector(TypeId::UINT, count);
        let words = self.out.cast(value, ty);
        for index in 0..count {
            let (pointer, word) = (
                self.word_pointer(place, index),
                self.out.components(words, index, 1),
            );
            self.out.store(pointer, word);
        }
        Ok(())
    }

    fn length(&mut self, block: Place, member: u32) -> Result<Value, Refusal> {
        let member = self.out.uint(member);
        let array = self.part(block, member)?;
        let Type::Array { stride, .. } = self.out.module.types[array.ty] else {
            return Err("this access");
        };
        let operands = [
            Operand::Value(Value::Global(self.words)),
            Operand::Literal(0),
        ];
        let words = self
            .out
            .emit_with(Op::Core(Spv::ArrayLength), TypeId::UINT, &operands);
        let bytes = self.out.binary_with(Spv::IMul, words, 4);
        let bytes = self
            .out
            .binary_with(Spv::ISub, bytes, array.known_bytes.into());
        Ok(self.out.binary_with(Spv::UDiv, bytes, stride.into()))
    }
}
