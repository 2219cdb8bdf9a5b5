//! Builds the instructions that read and write texels.

use ::spirv::{Decoration as Qualifier, Dim, ExecutionMode, ImageOperands as Mask, Op, Scope};

use super::image::{ImageOperand, MIPMAPPED, bare, coordinates, dimensions, positions, sampled};
use super::math::{WITH_DERIVATIVES, WITH_WORKGROUPS};
use super::pattern::Kind;
use super::{Call, qualifiers};
use crate::options::{Language, Stage};
use crate::tree::{
    BinaryOp, Constness, Decoration, ExprId, Length, Opcode, Operand, Scalar, Shape, Type,
};

/// The operands of one access.
#[derive(Default)]
pub(in crate::check) struct Access {
    pub(in crate::check) coordinate: Option<ExprId>,
    pub(in crate::check) is_projected: bool,
    reference: Option<ExprId>,
    pub(in crate::check) bias: Option<ExprId>,
    pub(in crate::check) lod: Option<ExprId>,
    min_lod: Option<ExprId>,
    pub(in crate::check) sample: Option<ExprId>,
    gradients: Vec<ExprId>,
    offsets: Vec<ExprId>,
    is_offset_fixed: bool,
    pub(in crate::check) channel: Option<ExprId>,
    texel: Option<ExprId>,
    status: Option<ExprId>,
}

pub(in crate::check) fn sample(call: &mut Call) -> ExprId {
    Access::of(call).sample(call)
}

pub(in crate::check) fn gather(call: &mut Call) -> ExprId {
    Access::of(call).gather(call)
}

pub(in crate::check) fn fetch(call: &mut Call) -> ExprId {
    Access::of(call).fetch(call)
}

pub(in crate::check) fn store(call: &mut Call) -> ExprId {
    let access = Access::of(call);
    let values = [Some(call.arguments[0]), access.coordinate, access.texel];
    let operands = access.operands(call, &values, Some(Mask::MAKE_TEXEL_AVAILABLE));
    call.instruction(Opcode::Core(Op::ImageWrite), &operands, Type::Void)
}

impl Access {
    /// Sorts the arguments by what their parameters say they are.
    pub(in crate::check) fn of(call: &mut Call) -> Self {
        use ImageOperand::*;
        let image = call.image();
        let last = call.parameters[call.parameters.len() - 1].kind;
        // The everyday forms use each argument once and in order.
        let is_everyday = matches!(
            last,
            Kind::Operand(Coordinate | Packed | Position | Lod | Level)
        );
        if image.is_shadow || !is_everyday {
            call.hold();
        }
        let mut access = Self::default();
        for position in 1..call.arguments.len() {
            let argument = call.arguments[position];
            let operand = match call.parameters[position].kind {
                Kind::Operand(operand) => operand,
                Kind::Array(..) => Offset,
                _ => continue,
            };
            match operand {
                Packed if image.is_shadow && coordinates(&image) < 4 => {
                    let size = coordinates(&image);
                    access.coordinate = Some(call.range(argument, 0, size));
                    access.reference = Some(call.component(argument, size.max(2)));
                }
                Coordinate | Direction | Packed | Position => access.coordinate = Some(argument),
                Projected => {
                    if image.is_shadow {
                        access.reference = Some(call.component(argument, 2));
                    }
                    access.project(call, argument);
                }
                PositionAndLevel => {
                    access.coordinate = Some(call.range(argument, 0, positions(&image)));
                    access.lod = Some(call.component(argument, positions(&image)));
                }
                Reference => access.reference = Some(argument),
                Bias => access.bias = Some(argument),
                Lod | Level => access.lod = Some(argument),
                MinLod => access.min_lod = Some(argument),
                Sample => access.sample = Some(argument),
                Gradient => access.gradients.push(argument),
                Offset | FixedOffset => {
                    access.offsets.push(argument);
                    access.is_offset_fixed = operand == FixedOffset;
                }
                Channel => access.channel = Some(argument),
                Texel => access.texel = Some(argument),
                Status => access.status = Some(argument),
            }
        }
        access
    }

    /// Takes a point whose last component divides the others.
    pub(in crate::check) fn project(&mut self, call: &mut Call, point: ExprId) {
        self.is_projected = true;
        self.coordinate = Some(match (dimensions(&call.image()), call.ty(point).shape()) {
            (1, Some(Shape::Vector(4))) => call.swizzle(point, &[0, 3]),
            (2, Some(Shape::Vector(4))) => call.swizzle(point, &[0, 1, 3]),
            _ => point,
        });
    }

    pub(in crate::check) fn sample(mut self, call: &mut Call) -> ExprId {
        use Op::*;
        let mut is_explicit = self.lod.is_some() || !self.gradients.is_empty();
        if !is_explicit && (self.bias.is_some() || self.min_lod.is_some()) {
            let (what, span) = (call.row.name, call.span);
            call.cx.require_stage(WITH_DERIVATIVES, what, span);
        } else if !is_explicit && !has_derivatives(call) {
            self.lod = Some(call.literal(0.0, Type::FLOAT));
            is_explicit = true;
        }
        let ops = match (self.is_projected, self.reference.is_some(), is_explicit) {
            (false, false, false) => [ImageSampleImplicitLod, ImageSparseSampleImplicitLod],
            (false, false, true) => [ImageSampleExplicitLod, ImageSparseSampleExplicitLod],
            (false, true, false) => [ImageSampleDrefImplicitLod, ImageSparseSampleDrefImplicitLod],
            (false, true, true) => [ImageSampleDrefExplicitLod, ImageSparseSampleDrefExplicitLod],
            // No projected access is sparse.
            (true, false, false) => [ImageSampleProjImplicitLod; 2],
            (true, false, true) => [ImageSampleProjExplicitLod; 2],
            (true, true, false) => [ImageSampleProjDrefImplicitLod; 2],
            (true, true, true) => [ImageSampleProjDrefExplicitLod; 2],
        };
        let values = [Some(sampled(call)), self.coordinate, self.reference];
        let operands = self.operands(call, &values, None);
        match self.reference {
            Some(_) => self.read(call, ops, &operands, 1, Type::FLOAT),
            None => self.read(call, ops, &operands, 4, call.image().texel),
        }
    }

    pub(in crate::check) fn gather(mut self, call: &mut Call) -> ExprId {
        if self.offsets.len() == 4 {
            if !self.offsets.iter().all(|&offset| is_constant(call, offset)) {
                return self.gather_one_by_one(call);
            }
            let (element, length) = (call.ty(self.offsets[0]), Length::Fixed(4));
            let array = call.cx.module.types.array(element, length);
            self.offsets = vec![call.construct(array, &self.offsets)];
        }
        let (ops, last) = match (self.reference, self.channel) {
            (Some(depth), _) => ([Op::ImageDrefGather, Op::ImageSparseDrefGather], depth),
            (None, channel) => (
                [Op::ImageGather, Op::ImageSparseGather],
                channel.unwrap_or_else(|| call.cx.module.int(0, call.span)),
            ),
        };
        let values = [Some(sampled(call)), self.coordinate, Some(last)];
        let operands = self.operands(call, &values, None);
        let image = call.image();
        let ty = Type::vector(image.texel.component().unwrap_or(image.scalar), 4);
        self.read(call, ops, &operands, 4, ty)
    }

    /// Four offsets have to be constant, but a single one doesn't.
    fn gather_one_by_one(self, call: &mut Call) -> ExprId {
        let mut texels = Vec::new();
        for (position, &offset) in self.offsets.iter().enumerate() {
            let one = Self {
                offsets: vec![offset],
                gradients: Vec::new(),
                ..self
            };
            let four = one.gather(call);
            texels.push(call.component(four, position));
        }
        let scalar = call.ty(texels[0]).component().unwrap_or(Scalar::F32);
        call.construct(Type::vector(scalar, 4), &texels)
    }

    /// Reads a texel of any image without sampling.
    pub(in crate::check) fn fetch(mut self, call: &mut Call) -> ExprId {
        let image = call.image();
        if image.dim == Dim::DimSubpassData {
            self.coordinate = Some(call.literal(0.0, Type::vector(Scalar::I32, 2)));
        }
        if let (Some(position), &[offset]) = (self.coordinate, &self.offsets[..])
            && !self.is_offset_fixed
            && !is_constant(call, offset)
        {
            // Vulkan takes a variable offset only in a gather.
            let mut parts = vec![offset];
            if image.is_arrayed {
                parts.push(call.literal(0.0, Type::INT));
            }
            let offset = call.construct(call.ty(position), &parts);
            self.coordinate = Some(call.binary(BinaryOp::Add, position, offset));
            self.offsets.clear();
        }
        if self.lod.is_none() && !image.is_storage && call.image_is(MIPMAPPED) {
            self.lod = Some(call.literal(0.0, Type::INT));
        }
        let (ops, coherence) = match image.is_storage {
            true => (
                [Op::ImageRead, Op::ImageSparseRead],
                Some(Mask::MAKE_TEXEL_VISIBLE),
            ),
            false => ([Op::ImageFetch, Op::ImageSparseFetch], None),
        };
        let values = [Some(bare(call)), self.coordinate];
        let operands = self.operands(call, &values, coherence);
        self.read(call, ops, &operands, 4, image.texel)
    }

    /// The `values` that there are, then the mask of image operands and those operands.
    /// `coherence` is the bit that a coherent storage image adds under the Vulkan memory model.
    fn operands(
        &self,
        call: &mut Call,
        values: &[Option<ExprId>],
        coherence: Option<Mask>,
    ) -> Vec<Operand> {
        let mut operands = Vec::with_capacity(8);
        for value in values {
            if let Some(value) = *value {
                operands.push(Operand::Value(value));
            }
        }
        let (mask_position, mut mask) = (operands.len(), 0);
        let mut add = |bit: Mask, value: Option<&ExprId>| {
            if let Some(&value) = value {
                mask |= bit.bits();
                operands.push(Operand::Value(value));
            }
        };
        add(Mask::BIAS, self.bias.as_ref());
        add(Mask::LOD, self.lod.as_ref());
        add(Mask::GRAD, self.gradients.first());
        add(Mask::GRAD, self.gradients.last());
        if let Some(&offset) = self.offsets.first() {
            let bit = match call.ty(offset) {
                Type::Array(_) => Mask::CONST_OFFSETS,
                _ if self.is_offset_fixed || is_constant(call, offset) => Mask::CONST_OFFSET,
                _ => Mask::OFFSET,
            };
            add(bit, Some(&offset));
        }
        add(Mask::SAMPLE, self.sample.as_ref());
        add(Mask::MIN_LOD, self.min_lod.as_ref());
        // Lowering leaves these out under the other model.
        if let Some(bit) = coherence {
            let (flags, scope) = memory_qualifiers(call);
            add(bit, scope.map(|scope| call.uint(scope as u32)).as_ref());
            mask |= flags.bits();
        }
        if mask != 0 {
            operands.insert(mask_position, Operand::Literal(mask));
        }
        operands
    }

    /// Runs the plain or the sparse instruction, which reads `size` components, and makes a `ty`
    /// of them.
    fn read(
        &self,
        call: &mut Call,
        [plain, sparse]: [Op; 2],
        operands: &[Operand],
        size: usize,
        ty: Type,
    ) -> ExprId {
        let raw = Type::vector(call.image().scalar, size);
        if self.status.is_none() && self.texel.is_none() {
            let texel = call.instruction(Opcode::Core(plain), operands, raw);
            return as_texel(call, texel, ty);
        }
        let code = if self.texel.is_some() {
            Type::INT
        } else {
            Type::UINT
        };
        let [code, texel] = call.pair(Opcode::Core(sparse), operands, [code, raw]);
        let texel = as_texel(call, texel, ty);
        let (out, written, result) = match (self.texel, self.status) {
            (Some(out), _) => (out, texel, code),
            (None, out) => (out.unwrap_or(code), code, texel),
        };
        call.write(out, written);
        result
    }
}

fn is_constant(call: &Call, value: ExprId) -> bool {
    call.cx.module.exprs[value].constness != Constness::Runtime
}

/// Whether sampling can pick its level. Where it can't, it takes the first.
fn has_derivatives(call: &Call) -> bool {
    let module = &call.cx.module;
    if module.stage == Stage::Fragment {
        return true;
    }
    // HLSL groups invocations into quads as soon as that is needed, and GLSL when asked to.
    WITH_WORKGROUPS.contains(module.stage)
        && (module.language == Language::Hlsl
            || module
                .mode(ExecutionMode::DerivativeGroupQuadsKHR)
                .is_some()
            || module
                .mode(ExecutionMode::DerivativeGroupLinearKHR)
                .is_some())
}

/// The image operands that the image's qualifiers ask for, and the scope of its coherence.
fn memory_qualifiers(call: &Call) -> (Mask, Option<Scope>) {
    let (mut flags, mut scope) = (Mask::NONE, None);
    let qualifiers = qualifiers(&call.cx.module, call.arguments[0]);
    for &qualifier in qualifiers.map_or(&[][..], |it| it.as_slice()) {
        match qualifier {
            Decoration::Coherent(own) => scope = Some(own),
            Decoration::NonPrivate => {}
            Decoration::Flag(Qualifier::Volatile) => {
                flags |= Mask::VOLATILE_TEXEL;
                scope = scope.or(Some(Scope::QueueFamily));
            }
            _ => continue,
        }
        flags |= Mask::NON_PRIVATE_TEXEL;
    }
    (flags, scope)
}

/// Makes the type that the language reads of the components that SPIR-V does.
fn as_texel(call: &mut Call, components: ExprId, ty: Type) -> ExprId {
    if !matches!(ty, Type::Struct(_)) {
        return call.cx.module.coerce(components, ty);
    }
    let components = call.bind(components);
    take_components(call, components, &mut 0, ty)
}

/// Makes a `ty` of the components from `next` on, and moves that past them.
fn take_components(call: &mut Call, components: ExprId, next: &mut usize, ty: Type) -> ExprId {
    let types = &call.cx.module.types;
    let parts = match ty {
        Type::Struct(id) => types.structs[id].members.iter().map(|it| it.ty).collect(),
        Type::Array(id) => {
            let array = types.arrays[id];
            vec![array.element; array.length.default().unwrap_or(0) as usize]
        }
        _ => {
            let len = ty.shape().map_or(1, Shape::components);
            let part = call.range(components, *next, len);
            *next += len;
            return call.cx.module.coerce(part, ty);
        }
    };
    let take = |part| take_components(call, components, next, part);
    let parts: Vec<_> = parts.into_iter().map(take).collect();
    call.construct(ty, &parts)
}
