//! The texture and image functions.

use ::spirv::Op;

use super::{Gate, Section, image_rules, section};
use crate::check::builtin::image::*;
use crate::check::builtin::math::{FRAGMENT, WITH_DERIVATIVES};
use crate::check::builtin::pattern::{BOOL, INT, Kind, Pattern, UINT};
use crate::check::builtin::{Call, Row, Signature, core, with};
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::gate::NEVER;
use crate::tree::{ExprId, Scalar, Type};

const FILTERED: Images = MIPMAPPED.and(RECT.or_shadow());
const COLORS: Images = SIZED.but(SHADOWS);
const FLAT: Images = FILTERED.but(CUBES);
const LAYERED_SHADOWS: Images = D2_ARRAY.and(CUBE_ARRAY).shadow();
/// Sampling these at a stated level takes an extension.
const WIDE_SHADOWS: Images = LAYERED_SHADOWS.and(CUBE.shadow());
const LEVELLED: Images = MIPMAPPED.but(WIDE_SHADOWS);
const PROJECTIVE: Images = Images::all(&[D1, D2, D3, RECT]).or_shadow();
const ONE_D: Images = D1.and(D1_ARRAY).or_shadow().and(BUFFER);
const SAMPLED: Images = COMBINED.and(TEXTURE);

const ANY: Pattern = FILTERED.by(COMBINED);
const ANY_FLAT: Pattern = FLAT.by(COMBINED);
const ANY_PROJECTIVE: Pattern = PROJECTIVE.by(COMBINED);
const ANY_GATHERED: Pattern = GATHERED.by(COMBINED);
const FLAT_GATHERED: Pattern = GATHERED.but(CUBES).by(COMBINED);
const WITH_GRADIENTS: Pattern = FILTERED.but(CUBE_ARRAY.shadow()).by(COMBINED);
const FETCHED: Pattern = COLORS.but(CUBES).by(SAMPLED);
const FETCHED_FLAT: Pattern = FLAT.but(SHADOWS).by(SAMPLED);
const SPARSE: Pattern = FILTERED.but(ONE_D).by(COMBINED);
const SPARSE_FLAT: Pattern = FLAT.but(ONE_D).by(COMBINED);
const COLOR_GATHERED: Pattern = GATHERED.but(SHADOWS).but(RECT).by(COMBINED);
pub(super) const IMAGE: Pattern = COLORS.by(STORAGE);

/// The depth for which a cube array's coordinate has no room.
const DEPTH: Pattern = REFERENCE.only(CUBE_ARRAY.shadow());
const GATHERED_DEPTH: Pattern = REFERENCE.only(SHADOWS);
const MAYBE_BIAS: Pattern = BIAS.only(MIPMAPPED.but(LAYERED_SHADOWS)).optional();
const MAYBE_CHANNEL: Pattern = CHANNEL.only(COLORS).constant().optional();
const OFFSETS: Pattern = Pattern::new(Kind::Array(Scalar::I32, 2, 4)).constant();
const OUT: Pattern = TEXEL.out();

const fn ruled(gate: Gate, rows: &'static [Row]) -> Section {
    section(gate, rows).ruled_by(image_rules::check)
}

const GATHER: Gate = Gate::since(400, 310).or(&[ArbTextureGather, ArbGpuShader5]);
const LOAD_STORE: Gate = Gate::since(420, 310).or(&[ArbShaderImageLoadStore]);

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    ruled(Gate::OPEN, &[
        on_image("texture", &[ANY, PACKED, DEPTH, MAYBE_BIAS], sample),
        on_image("textureOffset", &[FLAT.but(LAYERED_SHADOWS).by(COMBINED), PACKED, OFFSET, MAYBE_BIAS], sample),
        on_image("textureLod", &[LEVELLED.by(COMBINED), PACKED, LOD], sample),
        on_image("textureLodOffset", &[LEVELLED.but(CUBES).by(COMBINED), PACKED, LOD, OFFSET], sample),
        on_image("textureGrad", &[WITH_GRADIENTS, PACKED, GRADIENT, GRADIENT], sample),
        on_image("textureGradOffset", &[ANY_FLAT, PACKED, GRADIENT, GRADIENT, OFFSET], sample),
        on_image("textureProj", &[ANY_PROJECTIVE, PROJECTED, MAYBE_BIAS], sample),
        on_image("textureProjOffset", &[ANY_PROJECTIVE, PROJECTED, OFFSET, MAYBE_BIAS], sample),
        on_image("textureProjLod", &[PROJECTIVE.but(RECT.or_shadow()).by(COMBINED), PROJECTED, LOD], sample),
        on_image("textureProjLodOffset", &[PROJECTIVE.but(RECT.or_shadow()).by(COMBINED), PROJECTED, LOD, OFFSET], sample),
        on_image("textureProjGrad", &[ANY_PROJECTIVE, PROJECTED, GRADIENT, GRADIENT], sample),
        on_image("textureProjGradOffset", &[ANY_PROJECTIVE, PROJECTED, GRADIENT, GRADIENT, OFFSET], sample),
        on_image("texelFetch", &[FETCHED, POSITION, LEVEL, SAMPLE], fetch),
        on_image("texelFetchOffset", &[FETCHED_FLAT, POSITION, LEVEL, OFFSET], fetch),
        on_image("textureSize", &[SIZED.by(SAMPLED), LEVEL], signed_size),
    ]),
    ruled(Gate::since(0, NEVER).or(&[ExtTextureShadowLod]), &[
        on_image("textureOffset", &[D2_ARRAY.shadow().by(COMBINED), PACKED, OFFSET], sample),
    ]),
    ruled(Gate::with(&[ExtTextureShadowLod]), &[
        on_image("texture", &[LAYERED_SHADOWS.by(COMBINED), PACKED, DEPTH, BIAS], sample),
        on_image("textureOffset", &[D2_ARRAY.shadow().by(COMBINED), PACKED, OFFSET, BIAS], sample),
        on_image("textureLod", &[WIDE_SHADOWS.by(COMBINED), PACKED, DEPTH, LOD], sample),
        on_image("textureLodOffset", &[D2_ARRAY.shadow().by(COMBINED), PACKED, LOD, OFFSET], sample),
    ]),
    ruled(GATHER, &[
        on_image("textureGather", &[ANY_GATHERED, COORDINATE, GATHERED_DEPTH, MAYBE_CHANNEL], gather),
        on_image("textureGatherOffset", &[FLAT_GATHERED, COORDINATE, GATHERED_DEPTH, OFFSET, MAYBE_CHANNEL], gather),
    ]),
    ruled(image_rules::VARIABLE_OFFSETS, &[
        on_image("textureGatherOffsets", &[FLAT_GATHERED, COORDINATE, GATHERED_DEPTH, OFFSETS, MAYBE_CHANNEL], gather),
    ]),
    ruled(Gate::since(400, NEVER).or(&[ArbTextureQueryLod, ExtTextureQueryLod]), &[
        on_image("textureQueryLod", &[MIPMAPPED.by(COMBINED), DIRECTION], level_of_detail),
    ]).within(WITH_DERIVATIVES),
    ruled(Gate::with(&[ArbTextureQueryLod, ExtTextureQueryLod]), &[
        on_image("textureQueryLOD", &[MIPMAPPED.by(COMBINED), DIRECTION], level_of_detail),
    ]).within(WITH_DERIVATIVES),
    ruled(Gate::since(430, NEVER).or(&[ArbTextureQueryLevels]), &[
        with("textureQueryLevels", Signature::of(&[MIPMAPPED.by(SAMPLED)], INT), query, Op::ImageQueryLevels),
    ]),
    ruled(Gate::since(450, NEVER).or(&[ArbShaderTextureImageSamples]), &[
        with("imageSamples", Signature::of(&[MS.and(MS_ARRAY).by(STORAGE)], INT), query, Op::ImageQuerySamples),
        with("textureSamples", Signature::of(&[MS.and(MS_ARRAY).by(SAMPLED)], INT), query, Op::ImageQuerySamples),
    ]),
    ruled(LOAD_STORE, &[
        on_image("imageLoad", &[IMAGE, POSITION, SAMPLE], fetch),
        on_image("imageStore", &[IMAGE, POSITION, SAMPLE, TEXEL], store),
    ]),
    section(Gate::since(420, 310).or(&[ArbShaderImageSize]), &[on_image("imageSize", &[IMAGE], signed_size)]),
    section(Gate::OPEN, &[
        on_image("subpassLoad", &[SUBPASS.and(SUBPASS_MS).by(STORAGE), SAMPLE], fetch),
    ]).within(FRAGMENT),
    ruled(Gate::with(&[ArbSparseTexture2]), &[
        on_image("sparseTextureARB", &[SPARSE, PACKED, DEPTH, OUT, MAYBE_BIAS], sample),
        on_image("sparseTextureOffsetARB", &[SPARSE_FLAT, PACKED, OFFSET, OUT, MAYBE_BIAS], sample),
        on_image("sparseTextureLodARB", &[LEVELLED.but(ONE_D).by(COMBINED), PACKED, LOD, OUT], sample),
        on_image("sparseTextureLodOffsetARB", &[LEVELLED.but(ONE_D).but(CUBES).by(COMBINED), PACKED, LOD, OFFSET, OUT], sample),
        on_image("sparseTextureGradARB", &[FILTERED.but(ONE_D).but(CUBE_ARRAY.shadow()).by(COMBINED), PACKED, GRADIENT, GRADIENT, OUT], sample),
        on_image("sparseTextureGradOffsetARB", &[SPARSE_FLAT, PACKED, GRADIENT, GRADIENT, OFFSET, OUT], sample),
        on_image("sparseTexelFetchARB", &[COLORS.but(CUBES).but(ONE_D).by(SAMPLED), POSITION, LEVEL, SAMPLE, OUT], fetch),
        on_image("sparseTexelFetchOffsetARB", &[FLAT.but(SHADOWS).but(ONE_D).by(SAMPLED), POSITION, LEVEL, OFFSET, OUT], fetch),
        on_image("sparseTextureGatherARB", &[ANY_GATHERED, COORDINATE, GATHERED_DEPTH, OUT, MAYBE_CHANNEL], gather),
        on_image("sparseTextureGatherOffsetARB", &[FLAT_GATHERED, COORDINATE, GATHERED_DEPTH, OFFSET, OUT, MAYBE_CHANNEL], gather),
        on_image("sparseTextureGatherOffsetsARB", &[FLAT_GATHERED, COORDINATE, GATHERED_DEPTH, OFFSETS, OUT, MAYBE_CHANNEL], gather),
        on_image("sparseImageLoadARB", &[COLORS.but(ONE_D).by(STORAGE), POSITION, SAMPLE, OUT], fetch),
    ]),
    section(Gate::with(&[ArbSparseTexture2, ArbSparseTextureClamp]), &[
        core("sparseTexelsResidentARB", Signature::of(&[INT], BOOL), Op::ImageSparseTexelsResident),
    ]),
    ruled(Gate::with(&[ArbSparseTextureClamp]), &[
        on_image("textureClampARB", &[ANY, PACKED, DEPTH, MIN_LOD, MAYBE_BIAS], sample),
        on_image("textureOffsetClampARB", &[ANY_FLAT, PACKED, OFFSET, MIN_LOD, MAYBE_BIAS], sample),
        on_image("textureGradClampARB", &[WITH_GRADIENTS, PACKED, GRADIENT, GRADIENT, MIN_LOD], sample),
        on_image("textureGradOffsetClampARB", &[ANY_FLAT, PACKED, GRADIENT, GRADIENT, OFFSET, MIN_LOD], sample),
        on_image("sparseTextureClampARB", &[SPARSE, PACKED, DEPTH, MIN_LOD, OUT, MAYBE_BIAS], sample),
        on_image("sparseTextureOffsetClampARB", &[SPARSE_FLAT, PACKED, OFFSET, MIN_LOD, OUT, MAYBE_BIAS], sample),
        on_image("sparseTextureGradClampARB", &[SPARSE, PACKED, GRADIENT, GRADIENT, MIN_LOD, OUT], sample),
        on_image("sparseTextureGradOffsetClampARB", &[SPARSE_FLAT, PACKED, GRADIENT, GRADIENT, OFFSET, MIN_LOD, OUT], sample),
    ]),
    ruled(Gate::with(&[AmdTextureGatherBiasLod]), &[
        on_image("textureGather", &[COLOR_GATHERED, COORDINATE, CHANNEL.constant(), BIAS], gather),
        on_image("textureGatherOffset", &[FLAT_COLOR_GATHERED, COORDINATE, OFFSET, CHANNEL.constant(), BIAS], gather),
        on_image("textureGatherOffsets", &[FLAT_COLOR_GATHERED, COORDINATE, OFFSETS, CHANNEL.constant(), BIAS], gather),
        on_image("textureGatherLodAMD", &[COLOR_GATHERED, COORDINATE, LOD, MAYBE_CHANNEL], gather),
        on_image("textureGatherLodOffsetAMD", &[FLAT_COLOR_GATHERED, COORDINATE, LOD, OFFSET, MAYBE_CHANNEL], gather),
        on_image("textureGatherLodOffsetsAMD", &[FLAT_COLOR_GATHERED, COORDINATE, LOD, OFFSETS, MAYBE_CHANNEL], gather),
        on_image("sparseTextureGatherARB", &[COLOR_GATHERED, COORDINATE, OUT, CHANNEL.constant(), BIAS], gather),
        on_image("sparseTextureGatherOffsetARB", &[FLAT_COLOR_GATHERED, COORDINATE, OFFSET, OUT, CHANNEL.constant(), BIAS], gather),
        on_image("sparseTextureGatherOffsetsARB", &[FLAT_COLOR_GATHERED, COORDINATE, OFFSETS, OUT, CHANNEL.constant(), BIAS], gather),
        on_image("sparseTextureGatherLodAMD", &[COLOR_GATHERED, COORDINATE, LOD, OUT, MAYBE_CHANNEL], gather),
        on_image("sparseTextureGatherLodOffsetAMD", &[FLAT_COLOR_GATHERED, COORDINATE, LOD, OFFSET, OUT, MAYBE_CHANNEL], gather),
        on_image("sparseTextureGatherLodOffsetsAMD", &[FLAT_COLOR_GATHERED, COORDINATE, LOD, OFFSETS, OUT, MAYBE_CHANNEL], gather),
    ]),
    ruled(Gate::with(&[AmdShaderImageLoadStoreLod]), &[
        on_image("imageLoadLodAMD", &[MIPMAPPED.by(STORAGE), POSITION, LEVEL], fetch),
        on_image("imageStoreLodAMD", &[MIPMAPPED.by(STORAGE), POSITION, LEVEL, TEXEL], store),
        on_image("sparseImageLoadLodAMD", &[MIPMAPPED.but(ONE_D).by(STORAGE), POSITION, LEVEL, OUT], fetch),
    ]),
    section(Gate::with(&[AmdShaderFragmentMask]), &[
        on_image("fragmentMaskFetchAMD", &[FRAGMENTED, POSITION.only(SIZED)], fetch_fragment),
        on_image("fragmentFetchAMD", &[FRAGMENTED, POSITION.only(SIZED), UINT], fetch_fragment),
    ]),
];

const FLAT_COLOR_GATHERED: Pattern = D2.and(D2_ARRAY).by(COMBINED);
const FRAGMENTED: Pattern = MULTISAMPLED.by(COMBINED.and(STORAGE));

fn signed_size(call: &mut Call) -> ExprId {
    size(call, Scalar::I32)
}

/// The mask of a multisampled texel or, with an index as the last argument, one of its fragments.
fn fetch_fragment(call: &mut Call) -> ExprId {
    let mut values = call.arguments.to_vec();
    values[0] = bare(call);
    if call.image_is(SUBPASS_MS) {
        values.insert(1, call.literal(0.0, Type::vector(Scalar::I32, 2)));
    }
    match values.len() {
        2 => call.core(Op::FragmentMaskFetchAMD, &values, Type::UINT),
        _ => call.core(Op::FragmentFetchAMD, &values, call.image().texel),
    }
}
