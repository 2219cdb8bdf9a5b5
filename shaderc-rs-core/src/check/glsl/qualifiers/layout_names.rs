//! The names that can stand in `layout(..)`, and how they are read.

use ::spirv::{Decoration as Kind, ExecutionMode as Mode, ImageFormat};

use super::layout::*;
use super::site::Site::*;
use super::site::Sites;
use crate::arena::List;
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::dialect::stages::*;
use crate::check::glsl::{Checker, Extension, Gate, messages};
use crate::check::messages::{suggest, wrong_stage};
use crate::options::Stages;
use crate::syntax::{self, Name, Setting};
use crate::tree::{LayoutRule, Scalar};

struct Row {
    name: &'static str,
    key: Key,
    sites: Sites,
    stages: Stages,
    gate: Gate,
}

const fn row(name: &'static str, key: Key, sites: Sites) -> Row {
    Row {
        name,
        key,
        sites,
        stages: ALL,
        gate: Gate::OPEN,
    }
}

/// An execution mode, stated on a lone `in`.
const fn mode(name: &'static str, mode: Mode, stages: Stages) -> Row {
    row(name, Key::Mode(mode), IN).within(stages)
}

const fn primitive(
    name: &'static str,
    input: Option<Mode>,
    output: Option<Mode>,
    stages: Stages,
) -> Row {
    row(name, Key::Primitive { input, output }, IN.and(OUT)).within(stages)
}

const fn depth(name: &'static str, mode: Mode) -> Row {
    const GATE: Gate = Gate::since(420, NEVER).or(&[ArbConservativeDepth, ExtConservativeDepth]);
    row(name, Key::ModeOf(Bearer::Depth, mode), Sites::of(&[Output]))
        .within(FRAGMENT)
        .gated(GATE)
}

const fn stencil(name: &'static str, mode: Mode) -> Row {
    let key = Key::ModeOf(Bearer::StencilRef, mode);
    row(name, key, Sites::of(&[Output, InputDefault]))
        .within(FRAGMENT)
        .with(&[AmdShaderEarlyAndLateFragmentTests])
}

const fn blend(name: &'static str) -> Row {
    row(name, Key::Blend, OUT)
        .within(FRAGMENT)
        .gated(Gate::since(NEVER, 320).or(&[KhrBlendEquationAdvanced]))
}

const fn interlock(name: &'static str, which: Mode) -> Row {
    mode(name, which, FRAGMENT).with(&[ArbFragmentShaderInterlock])
}

impl Row {
    const fn within(self, stages: Stages) -> Self {
        Self { stages, ..self }
    }

    const fn gated(self, gate: Gate) -> Self {
        Self { gate, ..self }
    }

    const fn with(self, extensions: &'static [Extension]) -> Self {
        self.gated(Gate::with(extensions))
    }
}

const IN: Sites = Sites::of(&[InputDefault]);
const OUT: Sites = Sites::of(&[OutputDefault]);
const OUTPUTS: Sites = Sites::of(&[Output, OutputBlock, OutputMember]);
const DESCRIPTORS: Sites = Sites::of(&[Resource, UniformBlock, BufferBlock]);
const PACKED: Sites = Sites::MEMORY_BLOCKS.and(Sites::of(&[MemoryDefault, HeapBlock, HeapMember]));
const MEMBER: Sites = Sites::of(&[MemoryMember]);
const IN_HEAP: Sites = Sites::of(&[HeapMember]);
const BUFFER: Sites = Sites::of(&[BufferBlock]);
const ENHANCED: Gate = Gate::since(440, NEVER).or(&[ArbEnhancedLayouts]);
const MESH_SHADERS: &[Extension] = &[ExtMeshShader, NvMeshShader];

#[rustfmt::skip]
static ROWS: &[Row] = &[
    row("location", LOCATION, Sites::IN_OUT.and(Sites::IN_OUT_BLOCKS).and(Sites::of(&[Payload, Resource, TileImage]))),
    row("binding", BINDING, DESCRIPTORS).gated(Gate::since(420, 0).or(&[ArbShadingLanguage420pack])),
    row("set", SET, DESCRIPTORS),
    row("std140", Key::Rule(LayoutRule::Std140), PACKED),
    row("std430", Key::Rule(LayoutRule::Std430), PACKED),
    row("push_constant", Key::PushConstant, Sites::of(&[UniformBlock])),
    row("constant_id", CONSTANT_ID, Sites::of(&[Constant])),
    row("local_size_x", Key::LocalSize(0), IN).within(WORKGROUPS),
    row("local_size_y", Key::LocalSize(1), IN).within(WORKGROUPS),
    row("local_size_z", Key::LocalSize(2), IN).within(WORKGROUPS),
    row("local_size_x_id", Key::LocalSizeId(0), IN).within(WORKGROUPS),
    row("local_size_y_id", Key::LocalSizeId(1), IN).within(WORKGROUPS),
    row("local_size_z_id", Key::LocalSizeId(2), IN).within(WORKGROUPS),
    row("scalar", Key::Rule(LayoutRule::Scalar), PACKED).with(&[ExtScalarBlockLayout]),
    row("shared", Key::DriversRule, PACKED),
    row("packed", Key::DriversRule, PACKED),
    row("row_major", Key::Major(Kind::RowMajor), PACKED.and(MEMBER)),
    row("column_major", Key::Major(Kind::ColMajor), PACKED.and(MEMBER)),
    row("offset", OFFSET, MEMBER.and(Sites::of(&[Resource, HeapMember]))),
    row("align", Key::Align, Sites::MEMORY_BLOCKS.and(MEMBER)),
    row("component", COMPONENT, Sites::IN_OUT).gated(ENHANCED),
    row("index", INDEX, Sites::of(&[Output])).within(FRAGMENT),
    row("input_attachment_index", ATTACHMENT, Sites::of(&[Resource])).within(FRAGMENT),
    row("buffer_reference", Key::Reference, BUFFER.and(IN_HEAP)).with(&[ExtBufferReference]),
    row("buffer_reference_align", Key::ReferenceAlign, BUFFER.and(IN_HEAP)).with(&[ExtBufferReference]),
    row("descriptor_heap", Key::Heap, DESCRIPTORS).with(&[ExtDescriptorHeap]),
    row("descriptor_stride", HEAP_STRIDE, DESCRIPTORS).with(&[ExtDescriptorHeap]),
    row("descriptor_size", HEAP_STRIDE, IN_HEAP),
    row("heap_offset", Key::HeapOffset, Sites::of(&[HeapBlock])),
    row("buffer_type", Key::BufferType, Sites::of(&[UniformBlock, BufferBlock])).with(&[ExtStructuredDescriptorHeap]),
    row("shaderRecordEXT", Key::ShaderRecord, BUFFER).within(RAY_TRACING).with(&[ExtRayTracing]),
    row("shaderRecordNV", Key::ShaderRecord, BUFFER).within(RAY_TRACING).with(&[NvRayTracing]),
    row("hitObjectShaderRecordEXT", Key::Flag(Kind::HitObjectShaderRecordBufferEXT), BUFFER).with(&[ExtShaderInvocationReorder]),
    row("hitObjectShaderRecordNV", Key::Flag(Kind::HitObjectShaderRecordBufferNV), BUFFER).with(&[NvShaderInvocationReorder]),
    row("primitive_culling", Key::PrimitiveCulling, Sites::of(&[])).with(&[ExtRayFlagsPrimitiveCulling]),

    row("stream", Key::Stream, OUTPUTS.and(OUT)).within(GEOMETRY).gated(Gate::since(0, NEVER)),
    row("xfb_buffer", Key::XfbBuffer, OUTPUTS.and(OUT)).within(VERTICES).gated(ENHANCED),
    row("xfb_stride", Key::XfbStride, OUTPUTS.and(OUT)).within(VERTICES).gated(ENHANCED),
    row("xfb_offset", Key::XfbOffset, OUTPUTS).within(VERTICES).gated(ENHANCED),
    row("viewport_relative", Key::Flag(Kind::ViewportRelativeNV), OUTPUTS).within(VERTICES).with(&[NvViewportArray2]),

    row("secondary_view_offset", Key::Number(Kind::SecondaryViewportRelativeNV), OUTPUTS).within(VERTICES).with(&[NvStereoViewRendering]),
    row("num_views", Key::Views, IN).within(VERTEX).with(&[OvrMultiview]),
    row("vertices", Key::Count(Mode::OutputVertices), OUT).within(CONTROL),
    row("max_vertices", Key::Count(Mode::OutputVertices), OUT).within(GEOMETRY.and(MESH)),
    row("max_primitives", Key::Count(Mode::OutputPrimitivesEXT), OUT).within(MESH).with(MESH_SHADERS),
    row("invocations", Key::Count(Mode::Invocations), IN).within(GEOMETRY).gated(Gate::since(400, 0).or(&[ArbGpuShader5])),
    primitive("points", Some(Mode::InputPoints), Some(Mode::OutputPoints), GEOMETRY.and(MESH)),
    primitive("lines", Some(Mode::InputLines), None, GEOMETRY),
    primitive("lines", None, Some(Mode::OutputLinesEXT), MESH),
    primitive("triangles", Some(Mode::Triangles), None, GEOMETRY.and(EVALUATION)),
    primitive("triangles", None, Some(Mode::OutputTrianglesEXT), MESH),
    primitive("lines_adjacency", Some(Mode::InputLinesAdjacency), None, GEOMETRY),
    primitive("triangles_adjacency", Some(Mode::InputTrianglesAdjacency), None, GEOMETRY),
    primitive("line_strip", None, Some(Mode::OutputLineStrip), GEOMETRY),
    primitive("triangle_strip", None, Some(Mode::OutputTriangleStrip), GEOMETRY),
    mode("quads", Mode::Quads, EVALUATION),
    mode("isolines", Mode::Isolines, EVALUATION),
    mode("equal_spacing", Mode::SpacingEqual, EVALUATION),
    mode("fractional_even_spacing", Mode::SpacingFractionalEven, EVALUATION),
    mode("fractional_odd_spacing", Mode::SpacingFractionalOdd, EVALUATION),
    mode("cw", Mode::VertexOrderCw, EVALUATION),
    mode("ccw", Mode::VertexOrderCcw, EVALUATION),
    mode("point_mode", Mode::PointMode, EVALUATION),

    mode("early_fragment_tests", Mode::EarlyFragmentTests, FRAGMENT).gated(Gate::since(420, 310).or(&[ArbShaderImageLoadStore])),
    mode("post_depth_coverage", Mode::PostDepthCoverage, FRAGMENT).with(&[ArbPostDepthCoverage, ExtPostDepthCoverage]),
    mode("early_and_late_fragment_tests_amd", Mode::EarlyAndLateFragmentTestsAMD, FRAGMENT).with(&[AmdShaderEarlyAndLateFragmentTests]),
    mode("full_quads", Mode::RequireFullQuadsKHR, FRAGMENT).with(&[ExtShaderQuadControl]),
    mode("quad_derivatives", Mode::QuadDerivativesKHR, FRAGMENT).with(&[ExtShaderQuadControl]),
    mode("derivative_group_quadsKHR", Mode::DerivativeGroupQuadsKHR, WORKGROUPS).with(&[KhrComputeShaderDerivatives]),
    mode("derivative_group_linearKHR", Mode::DerivativeGroupLinearKHR, WORKGROUPS).with(&[KhrComputeShaderDerivatives]),
    mode("derivative_group_quadsNV", Mode::DerivativeGroupQuadsKHR, COMPUTE).with(&[NvComputeShaderDerivatives]),
    mode("derivative_group_linearNV", Mode::DerivativeGroupLinearKHR, COMPUTE).with(&[NvComputeShaderDerivatives]),
    mode("non_coherent_color_attachment_readEXT", Mode::NonCoherentColorAttachmentReadEXT, FRAGMENT).with(&[ExtShaderTileImage]),
    mode("non_coherent_depth_attachment_readEXT", Mode::NonCoherentDepthAttachmentReadEXT, FRAGMENT).with(&[ExtShaderTileImage]),
    mode("non_coherent_stencil_attachment_readEXT", Mode::NonCoherentStencilAttachmentReadEXT, FRAGMENT).with(&[ExtShaderTileImage]),
    mode("non_coherent_attachment_readQCOM", Mode::NonCoherentTileAttachmentReadQCOM, FRAGMENT).with(&[QcomTileShading]),
    row("tile_attachmentQCOM", Key::TileAttachment, Sites::of(&[Resource])).within(TILES).with(&[QcomTileShading]),
    row("shading_rate_xQCOM", Key::TileRate(0), IN).within(COMPUTE).with(&[QcomTileShading]),
    row("shading_rate_yQCOM", Key::TileRate(1), IN).within(COMPUTE).with(&[QcomTileShading]),
    row("shading_rate_zQCOM", Key::TileRate(2), IN).within(COMPUTE).with(&[QcomTileShading]),
    interlock("pixel_interlock_ordered", Mode::PixelInterlockOrderedEXT),
    interlock("pixel_interlock_unordered", Mode::PixelInterlockUnorderedEXT),
    interlock("sample_interlock_ordered", Mode::SampleInterlockOrderedEXT),
    interlock("sample_interlock_unordered", Mode::SampleInterlockUnorderedEXT),
    interlock("shading_rate_interlock_ordered", Mode::ShadingRateInterlockOrderedEXT),
    interlock("shading_rate_interlock_unordered", Mode::ShadingRateInterlockUnorderedEXT),
    row("origin_upper_left", Key::ModeOf(Bearer::Coord, Mode::OriginUpperLeft), Sites::of(&[Input])).within(FRAGMENT),
    row("pixel_center_integer", PIXEL_CENTER, Sites::of(&[Input])).within(FRAGMENT),
    row("override_coverage", Key::Flag(Kind::OverrideCoverageNV), Sites::of(&[Output])).within(FRAGMENT).with(&[NvSampleMaskOverrideCoverage]),
    blend("blend_support_multiply"), blend("blend_support_screen"), blend("blend_support_overlay"),
    blend("blend_support_darken"), blend("blend_support_lighten"), blend("blend_support_colordodge"),
    blend("blend_support_colorburn"), blend("blend_support_hardlight"), blend("blend_support_softlight"),
    blend("blend_support_difference"), blend("blend_support_exclusion"), blend("blend_support_hsl_hue"),
    blend("blend_support_hsl_saturation"), blend("blend_support_hsl_color"),
    blend("blend_support_hsl_luminosity"), blend("blend_support_all_equations"),
    depth("depth_any", Mode::DepthReplacing),
    depth("depth_greater", Mode::DepthGreater),
    depth("depth_less", Mode::DepthLess),
    depth("depth_unchanged", Mode::DepthUnchanged),
    stencil("stencil_ref_unchanged_front_amd", Mode::StencilRefUnchangedFrontAMD),
    stencil("stencil_ref_greater_front_amd", Mode::StencilRefGreaterFrontAMD),
    stencil("stencil_ref_less_front_amd", Mode::StencilRefLessFrontAMD),
    stencil("stencil_ref_unchanged_back_amd", Mode::StencilRefUnchangedBackAMD),
    stencil("stencil_ref_greater_back_amd", Mode::StencilRefGreaterBackAMD),
    stencil("stencil_ref_less_back_amd", Mode::StencilRefLessBackAMD),
];

macro_rules! formats {
    ($($scalar:ident, $gate:expr => $($name:literal $format:ident)+;)+) => {
        &[$($(row($name, Key::Format(ImageFormat::$format, Scalar::$scalar), Sites::of(&[Resource, Parameter, HeapMember])).gated($gate),)+)+]
    };
}

const DESKTOP: Gate = Gate::since(0, NEVER);

static FORMATS: &[Row] = formats! {
    F32, Gate::OPEN => "rgba32f" Rgba32f "rgba16f" Rgba16f "r32f" R32f "rgba8" Rgba8
        "rgba8_snorm" Rgba8Snorm;
    I32, Gate::OPEN => "rgba32i" Rgba32i "rgba16i" Rgba16i "rgba8i" Rgba8i "r32i" R32i;
    U32, Gate::OPEN => "rgba32ui" Rgba32ui "rgba16ui" Rgba16ui "rgba8ui" Rgba8ui "r32ui" R32ui;
    F32, DESKTOP => "rg32f" Rg32f "rg16f" Rg16f "r11f_g11f_b10f" R11fG11fB10f "r16f" R16f
        "rgba16" Rgba16 "rgb10_a2" Rgb10A2 "rg16" Rg16 "rg8" Rg8 "r16" R16 "r8" R8
        "rgba16_snorm" Rgba16Snorm "rg16_snorm" Rg16Snorm "rg8_snorm" Rg8Snorm
        "r16_snorm" R16Snorm "r8_snorm" R8Snorm;
    I32, DESKTOP => "rg32i" Rg32i "rg16i" Rg16i "rg8i" Rg8i "r16i" R16i "r8i" R8i;
    U32, DESKTOP => "rgb10_a2ui" Rgb10a2ui "rg32ui" Rg32ui "rg16ui" Rg16ui "rg8ui" Rg8ui
        "r16ui" R16ui "r8ui" R8ui;
    I64, Gate::with(&[ExtShaderImageInt64]) => "r64i" R64i;
    U64, Gate::with(&[ExtShaderImageInt64]) => "r64ui" R64ui;
};

impl Checker<'_> {
    /// Adds to `all`, and tells where the settings may stand.
    pub(crate) fn layout(&mut self, settings: List<Setting>, all: &mut Layout) -> Sites {
        let (mut sites, mut rest) = (Sites::ALL, &self.cx.syntax[settings]);
        while let [Setting { name, value }, ref others @ ..] = *rest {
            if let Some(row) = self.layout_row(name)
                && let Some(value) = self.layout_value(row, name, value)
            {
                all.add(Stated {
                    key: row.key,
                    value,
                    name,
                    sites: row.sites,
                });
                sites = sites.among(row.sites);
            }
            rest = others;
        }
        sites
    }

    fn layout_row(&mut self, name: Name) -> Option<&'static Row> {
        let (text, stage) = (self.cx.text(name.symbol), self.stage());
        let (mut stages, mut position, len) = (NONE, 0, text.len());
        while position < ROWS.len() + FORMATS.len() {
            let row = if position < ROWS.len() {
                &ROWS[position]
            } else {
                &FORMATS[position - ROWS.len()]
            };
            position += 1;
            if row.name.len() != len || *row.name != *text && !row.name.eq_ignore_ascii_case(text) {
                continue;
            }
            if row.stages.contains(stage) {
                self.require(row.gate, row.name, name.span);
                return Some(row);
            }
            stages = stages.and(row.stages);
        }
        self.cx.report(match stages {
            NONE => suggest(
                messages::unknown_layout(text, name.span),
                text,
                ROWS.iter().chain(FORMATS).map(|row| row.name),
            ),
            _ => wrong_stage(text, stage, stages, name.span),
        });
        None
    }

    fn layout_value(
        &mut self,
        row: &Row,
        name: Name,
        value: Option<syntax::ExprId>,
    ) -> Option<u32> {
        let problem = match (value, row.key.takes_number()) {
            _ if matches!(row.key, Key::DriversRule) && self.api != Api::Relaxed => {
                messages::drivers_rule(row.name, name.span)
            }
            _ if matches!(row.key, PIXEL_CENTER) && self.api != Api::OpenGl => {
                messages::not_in_vulkan(row.name, name.span)
            }
            _ if matches!(self.api, Api::OpenGl)
                && matches!(
                    row.key,
                    Key::PushConstant
                        | ATTACHMENT
                        | Key::Heap
                        | Key::BufferType
                        | Key::TileAttachment
                ) =>
            {
                messages::not_in_opengl(row.name, name.span)
            }
            (None, false) => return Some(0),
            (None, true) => messages::layout_needs_number(row.name, name.span),
            (Some(_), false) => messages::layout_takes_no_number(row.name, name.span),
            (Some(value), true) if matches!(row.key, Key::HeapOffset) => {
                return Some(self.heap_offset(value).index() as u32);
            }
            (Some(value), true) => {
                let written = self.cx.syntax[value];
                if !matches!(written.kind, syntax::ExprKind::Int { .. }) {
                    self.require(ENHANCED, "an expression in `layout`", written.span);
                }
                let value = self.value(value);
                let number = match self.cx.module.constant_int(value) {
                    Some(number @ 0..=0xffff_ffff) => number as u32,
                    _ => self
                        .cx
                        .unsigned_constant(value, &format!("`{}`", row.name))?,
                };
                let (least, most) = row.key.range();
                match row.key {
                    SET if number > 0 && self.api == Api::OpenGl => {
                        messages::not_in_opengl(row.name, name.span)
                    }
                    _ if number < least => messages::below_least(row.name, least, written.span),
                    _ if number > most => messages::above_most(row.name, most, written.span),
                    HEAP_STRIDE | Key::Align | Key::ReferenceAlign | Key::TileRate(0 | 1)
                        if !number.is_power_of_two() =>
                    {
                        messages::not_power_of_two(row.name, written.span)
                    }
                    _ => return Some(number),
                }
            }
        };
        self.cx.report(problem);
        None
    }
}
