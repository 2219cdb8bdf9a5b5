//! Refuses whatever is left that naga would refuse or misread.
//!
//! It lists what is known to pass, so that anything new is refused until it is looked at.

use ::spirv::{
    Capability, Decoration as Kind, Dim, ExecutionMode, GroupOperation, ImageFormat, ImageOperands,
    Op as Spv, StorageClass,
};

use super::declarations::{first_uses, has_member};
use super::messages;
use super::texels::{axes, image_in};
use crate::diagnostic::Diagnostics;
use crate::hash::{Map, Set};
use crate::ir::{
    ConstantId, ConstantKind, FloatFormat, Function, Image, Inst, Module, Op, Operand, Type,
    TypeId, Value,
};
use crate::opcode::{self, Family};
use crate::options::Stage;
use crate::passes::support::{
    accesses_image, argument, callees_first, image_operand, known_bits, literal, made_by,
    part_count, pointee, value,
};
use crate::source::Names;

const MODES: [ExecutionMode; 7] = {
    use ExecutionMode::*;
    [
        OriginUpperLeft,
        EarlyFragmentTests,
        DepthReplacing,
        DepthGreater,
        DepthLess,
        DepthUnchanged,
        LocalSize,
    ]
};

/// Those that the source may ask for by name.
const CAPABILITIES: [Capability; 6] = {
    use Capability::*;
    [Shader, Int64, Float16, Float64, MultiView, GroupNonUniform]
};

/// What wgpu does not support.
type Refusal = Option<&'static str>;

struct Checker<'a> {
    module: &'a Module,
    names: &'a Names,
    types: Map<TypeId, Refusal>,
}

pub(super) fn run(module: &Module, names: &Names, diagnostics: &mut Diagnostics) {
    let mut checker = Checker {
        module,
        names,
        types: Map::default(),
    };
    checker.globals(diagnostics);
    if diagnostics.has_errors() {
        return;
    }
    let mut reported = Vec::new();
    for function in callees_first(module)
        .into_iter()
        .map(|id| &module.functions[id])
    {
        for &inst in function.body.as_slice() {
            if let Some(what) = checker.instruction(function, inst)
                && !reported.contains(&what)
            {
                diagnostics.report(messages::unsupported(&what, inst.span));
                reported.push(what);
            }
        }
    }
    if let Some(what) = checker.header().filter(|_| reported.is_empty()) {
        diagnostics.report(messages::unsupported(&what, module.entry.span));
    }
}

impl Checker<'_> {
    fn header(&self) -> Option<String> {
        let module = self.module;
        let mut modes = module.decorations[module.entry.modes]
            .iter()
            .map(|mode| mode.kind);
        let mut capabilities = module.capabilities.iter().copied();
        let mut ids = Set::default();
        let mut is_awkward = |id: ConstantId| match module.constants[id].kind {
            ConstantKind::Specialization { id: number, .. } => {
                let is_long = matches!(
                    module.types[module.constants[id].ty],
                    Type::Int { bits: 64, .. }
                );
                is_long || number > u16::MAX.into() || !ids.insert(number)
            }
            _ => false,
        };
        if let Some(mode) = modes.find(|&mode| MODES.iter().all(|&known| known as u32 != mode)) {
            Some(
                ExecutionMode::from_u32(mode).map_or(format!("execution mode {mode}"), |mode| {
                    format!("the `{mode:?}` execution mode")
                }),
            )
        } else if let Some(number) =
            capabilities.find(|&number| CAPABILITIES.iter().all(|&known| known as u32 != number))
        {
            Some(
                Capability::from_u32(number).map_or(format!("capability {number}"), |known| {
                    format!("the `{known:?}` capability")
                }),
            )
        } else if let Some(&extension) = module.extensions.first() {
            Some(format!("the `{}` extension", self.names.text(extension)))
        } else if (0..module.constants.len())
            .map(ConstantId::new)
            .any(&mut is_awkward)
        {
            Some("specialization constants of 64-bit integers, with one id, or with an id above 65535".to_owned())
        } else {
            module
                .vulkan_memory_model
                .then(|| "the Vulkan memory model".to_owned())
        }
    }

    fn globals(&mut self, diagnostics: &mut Diagnostics) {
        let module = self.module;
        let mut bound = Map::default();
        for (id, used) in module.globals.ids().into_iter().zip(first_uses(module)) {
            let (global, Some(used)) = (&module.globals[id], used) else {
                continue;
            };
            if module.heap_of(id).is_some() {
                return diagnostics.report(messages::unsupported("descriptor heaps", used));
            }
            let slot = [Kind::DescriptorSet, Kind::Binding]
                .map(|kind| module.decorations.literal(global.decorations, kind));
            let is_narrow = global.class == StorageClass::PushConstant
                && has_member(module, pointee(module, global.ty), |ty| {
                    matches!(ty, Type::Float { bits: 16, .. })
                });
            let single = module.types.innermost(pointee(module, global.ty));
            if matches!(module.types[single], Type::Image(image) if lacks_format(image)) {
                diagnostics.report(messages::no_format(global.span));
            } else if let Some(what) = self
                .ty(global.ty)
                .or(is_narrow.then_some("16-bit push constants"))
            {
                diagnostics.report(messages::unsupported(what, global.span));
            } else if let [Some(set), Some(binding)] = slot
                && let Some(first) = bound.insert(slot, global)
            {
                let [first, second] =
                    [first, global].map(|global| (self.names.text(global.name), global.span));
                diagnostics.report(messages::shared_binding(set, binding, first, second));
            }
        }
    }

    fn ty(&mut self, ty: TypeId) -> Refusal {
        use StorageClass::*;
        if let Some(&known) = self.types.get(&ty) {
            return known;
        }
        let types = &self.module.types;
        let refusal = match types[ty] {
            Type::Void
            | Type::Bool
            | Type::Sampler
            | Type::Int { bits: 32.., .. }
            | Type::Float {
                format: FloatFormat::Ieee,
                ..
            } => None,
            Type::Int { .. } => Some("integers of less than 32 bits"),
            Type::Float { .. } => Some("this floating-point format"),
            Type::Vector { count: 5.., .. } => Some("vectors of more than four components"),
            Type::Array { element, .. }
                if matches!(types[element], Type::Array { .. })
                    && matches!(types[types.innermost(ty)], Type::Image(_) | Type::Sampler) =>
            {
                Some("arrays of arrays of resources")
            }
            Type::Vector {
                component: part, ..
            }
            | Type::Matrix { column: part, .. }
            | Type::Array { element: part, .. }
            | Type::SampledImage(part) => self.ty(part),
            Type::Struct(id) if types[id].members.is_empty() => Some("structs without members"),
            Type::Struct(id) => types[id]
                .members
                .iter()
                .find_map(|member| self.ty(member.ty)),
            Type::Pointer {
                class:
                    Function | Private | Workgroup | Input | Output | Uniform | UniformConstant
                    | StorageBuffer | PushConstant,
                pointee,
            } => self.ty(pointee),
            Type::Pointer {
                class: PhysicalStorageBuffer,
                ..
            } => Some("buffer references"),
            Type::Pointer { class: Image, .. } => Some("atomics on images"),
            Type::Pointer { .. } => Some("this kind of storage"),
            Type::Image(image) => image_type(image),
            Type::Opaque { opcode, .. }
                if [Spv::TypeAccelerationStructureKHR, Spv::TypeRayQueryKHR]
                    .iter()
                    .any(|&op| op as u16 == opcode) =>
            {
                Some("ray queries")
            }
            Type::Opaque { .. } => Some("this type"),
        };
        self.types.insert(ty, refusal);
        refusal
    }

    fn instruction(&mut self, function: &Function, inst: Inst) -> Option<String> {
        let row = inst.op.row();
        let module = self.module;
        let values = function.operands[inst.operands]
            .iter()
            .filter_map(|operand| operand.as_value());
        let mut types = values
            .map(|value| module.type_of(function, value))
            .chain([inst.ty]);
        let refusal = types
            .find_map(|ty| self.ty(ty))
            .or_else(|| layer_count(module, function, inst));
        match inst.op {
            _ if refusal.is_some() => refusal,
            Op::Core(op) if !row.is_in_wgpu => {
                return Some(format!("the `Op{op:?}` instruction that this needs"));
            }
            Op::Core(op) => operation(module, function, op, inst),
            Op::Glsl(_) if row.family == Family::Interpolation => {
                Some("interpolating an input at another place")
            }
            Op::Glsl(op) if !row.is_in_wgpu => {
                return Some(format!("the `{op:?}` function on this type"));
            }
            Op::Extended(..) => Some("this instruction"),
            Op::Switch(_)
                if matches!(
                    module.types[module.type_of(function, argument(function, inst, 0))],
                    Type::Int { bits: 64, .. }
                ) =>
            {
                Some("a switch on 64 bits")
            }
            _ => None,
        }
        .map(str::to_owned)
    }
}

fn lacks_format(image: Image) -> bool {
    image.storage && image.format == ImageFormat::Unknown && image.dim != Dim::DimBuffer
}

fn image_type(image: Image) -> Refusal {
    Some(match image.dim {
        Dim::DimBuffer => "texel buffers",
        Dim::DimRect | Dim::DimTileImageDataEXT => "this kind of image",
        Dim::Dim1D if image.arrayed || image.depth == 1 => {
            "one-dimensional textures with layers or depth"
        }
        _ if ![TypeId::FLOAT, TypeId::INT, TypeId::UINT].contains(&image.texel) => {
            "texels whose components do not have 32 bits"
        }
        _ if !image.storage => return None,

        _ if image.dim == Dim::DimCube || image.multisampled => {
            "cube and multisampled storage images"
        }
        _ => return None,
    })
}

/// naga's size of an image lacks the number of layers, so only its other components may be used.
fn layer_count(module: &Module, function: &Function, inst: Inst) -> Refusal {
    let operands = &function.operands[inst.operands];
    let layer_of = |operand: &Operand| {
        let Operand::Value(Value::Local(id)) = *operand else {
            return None;
        };
        let query = Some(function.body[id]).filter(|query| {
            matches!(
                query.op,
                Op::Core(Spv::ImageQuerySize | Spv::ImageQuerySizeLod)
            )
        })?;
        image_in(
            module,
            module.type_of(function, argument(function, query, 0)),
        )
        .filter(|image| image.arrayed)
        .map(|image| axes(image).min(2))
    };
    let layer = operands.iter().find_map(layer_of)?;
    let is_avoided = match (inst.op, operands) {
        (Op::Core(Spv::CompositeExtract), [_, indices @ ..]) => {
            indices.iter().all(|&index| literal(index) < layer)
        }
        (Op::Core(Spv::VectorShuffle), [first, second, indices @ ..]) => {
            first == second && indices.iter().all(|&index| literal(index) < layer)
        }
        _ => false,
    };
    (!is_avoided).then_some("asking for a texture's number of layers")
}

fn operation(module: &Module, function: &Function, op: Spv, inst: Inst) -> Refusal {
    let operands = &function.operands[inst.operands];
    let scalar = module.types[module.types.scalar(inst.ty)];
    let family = inst.op.row().family;
    let is_subgroup = matches!(family, Family::Subgroup | Family::SubgroupArithmetic);
    let is_reduction =
        |operand: &Operand| *operand == Operand::Literal(GroupOperation::Reduce as u32);
    Some(match op {
        _ if accesses_image(op) => return image_access(module, function, op, operands),
        Spv::AccessChain if is_out_of_range(module, function, operands) => {
            "an index that is known to be out of range"
        }
        Spv::AtomicSMin | Spv::AtomicSMax if matches!(scalar, Type::Int { signed: false, .. }) => {
            "a signed atomic comparison on unsigned memory"
        }
        Spv::AtomicUMin | Spv::AtomicUMax if matches!(scalar, Type::Int { signed: true, .. }) => {
            "an unsigned atomic comparison on signed memory"
        }
        _ if family == Family::Atomic
            && matches!(scalar, Type::Float { .. })
            && (inst.ty != TypeId::FLOAT
                || module
                    .types
                    .class(module.type_of(function, value(operands[0])))
                    != Some(StorageClass::StorageBuffer)) =>
        {
            "this atomic operation on floats"
        }
        _ if family == Family::Derivative
            && (module.entry.stage != Stage::Fragment
                || module.types.scalar(inst.ty) != TypeId::FLOAT) =>
        {
            "derivatives outside a fragment shader, or of doubles"
        }
        Spv::ControlBarrier | Spv::MemoryBarrier if module.entry.stage != Stage::Compute => {
            "barriers outside a compute shader"
        }
        _ if is_subgroup && module.entry.stage == Stage::Vertex => {
            "subgroup operations in a vertex shader"
        }
        _ if is_subgroup && operands.len() > 3 => "clustered subgroup operations",
        Spv::GroupNonUniformIAdd
        | Spv::GroupNonUniformFAdd
        | Spv::GroupNonUniformIMul
        | Spv::GroupNonUniformFMul => return None,
        _ if is_subgroup
            && matches!(operands[1], Operand::Literal(_))
            && !is_reduction(&operands[1]) =>
        {
            "subgroup scans other than sums and products"
        }
        _ => return None,
    })
}

fn is_out_of_range(module: &Module, function: &Function, chain: &[Operand]) -> bool {
    let mut ty = pointee(module, module.type_of(function, value(chain[0])));
    chain[1..].iter().any(|&index| {
        let index = known_bits(module, value(index)).unwrap_or(0);
        let count = part_count(module, ty).unwrap_or(i32::MAX as u32);
        ty = module.types.part(ty, index as u32).unwrap_or(ty);
        index >= count.into()
    })
}

fn image_access(module: &Module, function: &Function, op: Spv, operands: &[Operand]) -> Refusal {
    let image = image_in(module, module.type_of(function, value(operands[0])))?;
    let find = |kind| {
        image_operand(op, operands, kind).and_then(|position| operands.get(position)?.as_value())
    };
    let has = |kind| find(kind).is_some();
    let is_zero = |value| known_bits(module, value).is_some_and(|bits| bits << 33 == 0);
    let (samples, gathers) = (
        !matches!(op, Spv::ImageFetch | Spv::ImageRead | Spv::ImageWrite),
        matches!(op, Spv::ImageGather | Spv::ImageDrefGather),
    );
    let is_element = made_by(function, value(operands[0]), Spv::Load)
        .is_some_and(|load| matches!(argument(function, load, 0), Value::Local(_)));
    let (has_bias, has_gradients) = (has(ImageOperands::BIAS), has(ImageOperands::GRAD));
    let has_level = has(ImageOperands::LOD) || has_gradients;
    let is_fixed =
        |value| matches!(value, Value::Constant(id) if !module.constants[id].specialized);
    let has_fixed_offset =
        !has(ImageOperands::OFFSET) && find(ImageOperands::CONST_OFFSET).is_none_or(is_fixed);
    let is_first_level = !has_gradients && find(ImageOperands::LOD).is_none_or(is_zero);
    let has_component = || known_bits(module, value(operands[2])).is_some_and(|number| number < 4);
    let filters = samples && !gathers;
    Some(match op {
        _ if !has_fixed_offset => "texel offsets that are not constant",
        _ if !samples && is_element => "accessing one of an array of images without a sampler",
        _ if has(ImageOperands::CONST_OFFSETS) || has(ImageOperands::OFFSETS) => {
            "gathers with four offsets that are not constant"
        }
        _ if has(ImageOperands::MIN_LOD) => "a lower limit on the level of detail",
        _ if (gathers || image.storage) && (has_level || has_bias) => "choosing a level here",
        _ if opcode::core(op).compares_depth && !is_first_level => {
            "depth comparison at a level other than 0"
        }
        _ if has_bias && (image.depth == 1 || image.dim == Dim::Dim1D) => {
            "a bias on depth or one-dimensional textures"
        }
        Spv::ImageGather if image.depth == 1 => "gathering from a depth texture without comparing",
        Spv::ImageGather if !has_component() => "gathering a component that is not constant",
        _ if filters && image.texel != TypeId::FLOAT => "sampling a texture of integers",
        _ if filters && !has_level && module.entry.stage != Stage::Fragment => {
            "sampling without a level outside a fragment shader"
        }
        _ => return None,
    })
}
