//! The methods of textures, typed buffers and subpass inputs.

use ::spirv::{Dim, Op};

use super::{Section, anywhere, unsupported, within};
use crate::check::Context;
use crate::check::builtin::Call;
use crate::check::builtin::image::*;
use crate::check::builtin::math::FRAGMENT;
use crate::check::builtin::pattern::{Class, INT, Passing, Pattern, REST, UINT, such};
use crate::check::hlsl::messages;
use crate::tree::{
    BinaryOp, Constness, ExprId, ExprKind, Length, SamplerKind, Scalar, Shape, Type,
};

const READ_ONLY: Images = TEXTURE.and(COMBINED);
const ANY_HANDLE: Images = READ_ONLY.and(STORAGE);
const FLAT: Images = MIPMAPPED.but(CUBES);
const SAMPLES: Images = MS.and(MS_ARRAY);

const FILTERED: Pattern = MIPMAPPED.by(READ_ONLY);
const COMPARED: Pattern = MIPMAPPED.but(D3).by(READ_ONLY);
const GATHERS: Pattern = GATHERED.by(READ_ONLY);
const GATHERS_FLAT: Pattern = GATHERED.but(CUBES).by(READ_ONLY);

const SAMPLER: Pattern = such(&Class {
    name: "sampler",
    test: |_, ty| matches!(ty, Type::Sampler(_)),
})
.only(TEXTURE);

const COMPARER: Pattern = such(&Class {
    name: "SamplerComparisonState",
    test: |_, ty| ty == Type::Sampler(SamplerKind::Comparison),
})
.only(TEXTURE);
const SHIFT: Pattern = FIXED_OFFSET.only(FLAT.and(SAMPLES)).optional();
const CLAMP: Pattern = MIN_LOD.optional();
const RESIDENCY: Pattern = STATUS.optional();

const GATHER: &[Pattern] = &[GATHERS, SAMPLER, COORDINATE, SHIFT, RESIDENCY];
const GATHER_4: &[Pattern] = &[
    GATHERS_FLAT,
    SAMPLER,
    COORDINATE,
    OFFSET,
    OFFSET,
    OFFSET,
    OFFSET,
    RESIDENCY,
];
const GATHER_DEPTH: &[Pattern] = &[GATHERS, COMPARER, COORDINATE, REFERENCE, SHIFT, RESIDENCY];
const GATHER_DEPTH_4: &[Pattern] = &[
    GATHERS_FLAT,
    COMPARER,
    COORDINATE,
    REFERENCE,
    OFFSET,
    OFFSET,
    OFFSET,
    OFFSET,
    RESIDENCY,
];

const WIDTH: Pattern = UINT.out();
const HEIGHT: Pattern = WIDTH.only(SIZED.but(D1).but(BUFFER));
const DEPTH: Pattern = WIDTH.only(Images::all(&[D3, D2_ARRAY, CUBE_ARRAY, MS_ARRAY]));

#[rustfmt::skip]
pub(super) const METHODS: &[Section] = &[
    anywhere(&[
        on_image("Sample", &[FILTERED, SAMPLER, COORDINATE, SHIFT, CLAMP, RESIDENCY], sample),
        on_image("SampleBias", &[FILTERED, SAMPLER, COORDINATE, BIAS, SHIFT, CLAMP, RESIDENCY], sample),
        on_image("SampleGrad", &[FILTERED, SAMPLER, COORDINATE, GRADIENT, GRADIENT, SHIFT, CLAMP, RESIDENCY], sample),
        on_image("SampleLevel", &[FILTERED, SAMPLER, COORDINATE, LOD, SHIFT, RESIDENCY], sample),
        on_image("SampleCmp", &[COMPARED, COMPARER, COORDINATE, REFERENCE, SHIFT, CLAMP, RESIDENCY], sample),
        on_image("SampleCmpBias", &[COMPARED, COMPARER, COORDINATE, REFERENCE, BIAS, SHIFT, CLAMP, RESIDENCY], sample),
        on_image("SampleCmpGrad", &[COMPARED, COMPARER, COORDINATE, REFERENCE, GRADIENT, GRADIENT, SHIFT, CLAMP, RESIDENCY], sample),
        on_image("SampleCmpLevel", &[COMPARED, COMPARER, COORDINATE, REFERENCE, LOD, SHIFT, RESIDENCY], sample),
        on_image("SampleCmpLevelZero", &[COMPARED, COMPARER, COORDINATE, REFERENCE, SHIFT, RESIDENCY], sample_first_level),
        on_image("Gather", GATHER, gather),
        on_image("GatherRed", GATHER, gather),
        on_image("GatherRed", GATHER_4, gather),
        on_image("GatherGreen", GATHER, gather_channel::<1>),
        on_image("GatherGreen", GATHER_4, gather_channel::<1>),
        on_image("GatherBlue", GATHER, gather_channel::<2>),
        on_image("GatherBlue", GATHER_4, gather_channel::<2>),
        on_image("GatherAlpha", GATHER, gather_channel::<3>),
        on_image("GatherAlpha", GATHER_4, gather_channel::<3>),
        on_image("GatherCmp", GATHER_DEPTH, gather),
        on_image("GatherCmp", GATHER_DEPTH_4, gather),
        on_image("GatherCmpRed", GATHER_DEPTH, gather),
        on_image("GatherCmpRed", GATHER_DEPTH_4, gather),
        unsupported("GatherCmpGreen", &[GATHERS, REST]),
        unsupported("GatherCmpBlue", &[GATHERS, REST]),
        unsupported("GatherCmpAlpha", &[GATHERS, REST]),
        unsupported("GatherRaw", &[GATHERS, REST]),
        on_image("Load", &[FLAT.by(READ_ONLY), POSITION_AND_LEVEL, SHIFT, RESIDENCY], fetch),
        on_image("Load", &[SAMPLES.and(BUFFER).by(READ_ONLY), POSITION, SAMPLE, SHIFT, RESIDENCY], fetch),
        on_image("Load", &[SIZED.by(STORAGE), POSITION, SAMPLE, RESIDENCY], fetch),
        on_image("operator[]", &[SIZED.but(CUBES).by(ANY_HANDLE), POSITION], subscript),
        on_image("mips", &[FLAT.by(READ_ONLY), LEVEL, POSITION], fetch),
        on_image("sample", &[SAMPLES.by(ANY_HANDLE), SAMPLE, POSITION], subscript),
        on_image("GetDimensions", &[SIZED.by(ANY_HANDLE), WIDTH, HEIGHT, DEPTH, WIDTH.only(SAMPLES)], measure),
        on_image("GetDimensions", &[FILTERED, LEVEL, WIDTH, HEIGHT, DEPTH, WIDTH], measure),
        on_image("GetSamplePosition", &[SAMPLES.by(ANY_HANDLE), INT], sample_position),
        on_image("CalculateLevelOfDetail", &[FILTERED, SAMPLER, DIRECTION], level::<0>),
        on_image("CalculateLevelOfDetailUnclamped", &[FILTERED, SAMPLER, DIRECTION], level::<1>),
    ]),
    within(FRAGMENT, &[on_image("SubpassLoad", &[SUBPASS.and(SUBPASS_MS).by(STORAGE), SAMPLE], fetch)]),
];

/// Finds `Load(x, y)`, in which `x` would be the whole position and `y` an offset or a status.
pub(super) fn check_position(cx: &mut Context, arguments: &[ExprId]) {
    if let &[image, first, second, ..] = arguments
        && let Type::Image(id) | Type::SampledImage(id) = cx.ty(image)
        && matches!(cx.module.types.images[id].dim, Dim::Dim2D | Dim::Dim3D)
        && [first, second].map(|it| cx.ty(it).shape()) == [Some(Shape::Scalar); 2]
        && cx.module.exprs[first].constness == Constness::Runtime
    {
        cx.report(messages::scalar_position(cx.module.span(first)));
    }
}

fn sample_first_level(call: &mut Call) -> ExprId {
    let mut access = Access::of(call);
    access.lod = Some(call.literal(0.0, Type::FLOAT));
    access.sample(call)
}

fn gather_channel<const CHANNEL: i32>(call: &mut Call) -> ExprId {
    let mut access = Access::of(call);
    access.channel = Some(call.cx.module.int(CHANNEL, call.span));
    access.gather(call)
}

fn level<const COMPONENT: usize>(call: &mut Call) -> ExprId {
    let both = level_of_detail(call);
    call.component(both, COMPONENT)
}

/// A texel, which is a place if the image is writable.
fn subscript(call: &mut Call) -> ExprId {
    let (image, mut access) = (call.image(), Access::of(call));
    if image.is_multisampled && access.sample.is_none() {
        access.sample = Some(call.literal(0.0, Type::INT));
    }
    let (true, Some(coordinate)) = (image.is_storage, access.coordinate) else {
        return access.fetch(call);
    };
    let kind = ExprKind::Texel {
        image: call.arguments[0],
        coordinate,
        sample: access.sample,
    };
    let texel = call
        .cx
        .module
        .add(kind, image.texel.with_component(image.scalar), call.span);
    call.cx.module.coerce(texel, image.texel)
}

/// Writes each extent, then the number of samples or levels if there is an argument for it.
fn measure(call: &mut Call) -> ExprId {
    call.hold();
    let size = size(call, Scalar::U32);
    let size = call.bind(size);
    let first = call
        .parameters
        .iter()
        .take_while(|it| it.passing != Passing::Out)
        .count();
    for position in first..call.arguments.len() {
        let value = match position - first {
            extent if extent < extents(&call.image()) => call.component(size, extent),
            _ if call.image().is_multisampled => count(call, Op::ImageQuerySamples),
            _ => count(call, Op::ImageQueryLevels),
        };
        call.write(call.arguments[position], value);
    }
    call.nothing()
}

fn count(call: &mut Call, op: Op) -> ExprId {
    let image = bare(call);
    call.core(op, &[image], Type::UINT)
}

/// The standard sample locations, in sixteenths of a pixel from its centre. Those of `n` samples
/// start at `n`.
#[rustfmt::skip]
const LOCATIONS: [[i8; 2]; 32] = [
    [0, 0], [0, 0],
    [4, 4], [-4, -4],
    [-2, -6], [6, -2], [-6, 2], [2, 6],
    [1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7],
    [1, 1], [-1, -3], [-3, 2], [4, -1], [-5, -2], [2, 5], [5, 3], [3, -5],
    [-2, 6], [0, -7], [-4, -6], [-6, 4], [-8, 0], [7, -4], [6, 7], [-7, -8],
];

fn sample_position(call: &mut Call) -> ExprId {
    let point = Type::vector(Scalar::F32, 2);
    let points = LOCATIONS.map(|location| {
        let parts = location.map(|steps| call.literal(f64::from(steps) / 16.0, Type::FLOAT));
        call.construct(point, &parts)
    });
    let array = call
        .cx
        .module
        .types
        .array(point, Length::Fixed(points.len() as u32));
    let points = call.construct(array, &points);
    let (count, sample) = (
        count(call, Op::ImageQuerySamples),
        call.convert(call.arguments[1], Scalar::U32),
    );
    let position = call.binary(BinaryOp::Add, count, sample);
    let position = call.bind(position);
    let (is_known, none) = (call.by(BinaryOp::Less, position, 32.0), call.uint(0));
    let position = call.select([is_known, position, none]);
    call.cx.module.index(points, position, call.span)
}
