//! Qualifiers that stand alone, and the execution modes that they and the shader's code imply.

use ::spirv::{BuiltIn, Capability, Decoration as Kind, ExecutionMode as Mode, StorageClass};

use crate::arena::List;
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::stages;
use crate::check::glsl::qualifiers::Class;
use crate::check::glsl::qualifiers::layout::{Key, Stated};
use crate::check::glsl::qualifiers::site::Site;
use crate::check::glsl::{Checker, messages};
use crate::options::Stage;
use crate::source::{Span, Symbol};
use crate::syntax;
use crate::tree::{ExprId, Operand, Scalar, Storage, Type, Variable, VariableId};

const INPUT_PRIMITIVES: &[Mode] = &[
    Mode::InputPoints,
    Mode::InputLines,
    Mode::InputLinesAdjacency,
    Mode::Triangles,
    Mode::InputTrianglesAdjacency,
    Mode::Quads,
    Mode::Isolines,
];
const OUTPUT_PRIMITIVES: &[Mode] = &[
    Mode::OutputPoints,
    Mode::OutputLineStrip,
    Mode::OutputTriangleStrip,
    Mode::OutputLinesEXT,
    Mode::OutputTrianglesEXT,
];
const SPACINGS: &[Mode] = &[
    Mode::SpacingEqual,
    Mode::SpacingFractionalEven,
    Mode::SpacingFractionalOdd,
];
const ORDERS: &[Mode] = &[Mode::VertexOrderCcw, Mode::VertexOrderCw];
const DERIVATIVE_GROUPS: &[Mode] = &[
    Mode::DerivativeGroupQuadsKHR,
    Mode::DerivativeGroupLinearKHR,
];
const INTERLOCKS: &[Mode] = &[
    Mode::PixelInterlockOrderedEXT,
    Mode::PixelInterlockUnorderedEXT,
    Mode::SampleInterlockOrderedEXT,
    Mode::SampleInterlockUnorderedEXT,
    Mode::ShadingRateInterlockOrderedEXT,
    Mode::ShadingRateInterlockUnorderedEXT,
];

/// A shader has at most one of each.
const CHOICES: &[&[Mode]] = &[
    INPUT_PRIMITIVES,
    OUTPUT_PRIMITIVES,
    SPACINGS,
    ORDERS,
    DERIVATIVE_GROUPS,
    INTERLOCKS,
    &[Mode::DepthGreater, Mode::DepthLess, Mode::DepthUnchanged],
];

/// The size of a workgroup along each axis, as far as it is stated.
#[derive(Clone, Copy, Default)]
pub(crate) struct Workgroup {
    sizes: [Option<(u32, Span)>; 3],
    constants: [Option<VariableId>; 3],
    /// The pixels of a tile for each invocation. The device then picks the size.
    rates: [Option<(u32, Span)>; 3],
}

impl Checker<'_> {
    pub(crate) fn defaults(&mut self, written: List<syntax::Qualifier>, span: Span) {
        let mut qualifiers = self.qualifiers(written);
        let site = match qualifiers.class() {
            None if qualifiers.stated(Key::PrimitiveCulling).is_some() => {
                return self
                    .cx
                    .module
                    .add_capability(Capability::RayTraversalPrimitiveCullingKHR);
            }
            Some(Class::In) => Site::InputDefault,
            Some(Class::Out) => Site::OutputDefault,
            Some(Class::Uniform | Class::Buffer | Class::Shared) => Site::MemoryDefault,
            None if qualifiers.words.is_empty() && qualifiers.layout.is_empty() => return,
            _ => return self.cx.report(messages::lone_qualifiers(span)),
        };
        self.restrict_to(&mut qualifiers, site);
        match (site, qualifiers.class()) {
            (Site::MemoryDefault, Some(class)) => self.buffers.set_default(class, &qualifiers),
            (Site::OutputDefault, _) => self.default_feedback(&qualifiers),
            _ => {}
        }
        for &stated in qualifiers.layout.entries() {
            match stated.key {
                Key::Mode(mode) | Key::Count(mode) | Key::ModeOf(_, mode) => {
                    self.state_mode(mode, stated)
                }
                Key::Primitive { input, output } => match if site == Site::InputDefault {
                    input
                } else {
                    output
                } {
                    Some(mode) if site == Site::OutputDefault || self.stage() != Stage::Mesh => {
                        self.state_mode(mode, stated)
                    }
                    _ => self.cx.report(messages::misplaced_qualifier(
                        self.cx.text(stated.name.symbol),
                        site.prose(),
                        stated.name.span,
                    )),
                },
                Key::LocalSize(axis) => self.state_size(axis.into(), stated),
                Key::TileRate(axis) => self.state_rate(axis.into(), stated),
                Key::LocalSizeId(axis) => self.specialize_size(axis.into(), stated),
                _ => {}
            }
        }
        self.apply_stage_sizes(span);
    }

    pub(crate) fn state_mode(&mut self, mode: Mode, stated: Stated) {
        let number = matches!(stated.key, Key::Count(_)).then_some(stated.value);
        let (module, span) = (&self.cx.module, stated.name.span);
        let rivals = CHOICES
            .iter()
            .copied()
            .find(|choice| choice.contains(&mode))
            .unwrap_or_default();
        let contradicts = |old: &&crate::tree::Mode| match old.kind == mode {
            true => module.mode_number(mode) != number,
            false => rivals.contains(&old.kind),
        };
        let what = self.cx.text(stated.name.symbol);
        let most = match (mode, self.stage()) {
            (Mode::OutputVertices, Stage::TessControl) => self.limit("gl_MaxPatchVertices"),
            (Mode::OutputVertices, Stage::Geometry) => self.limit("gl_MaxGeometryOutputVertices"),
            _ => u32::MAX,
        };
        if let Some(old) = module.modes.iter().find(contradicts) {
            self.cx
                .report(messages::contradiction(what, span, old.span));
        } else if stated.value > most {
            self.cx.report(messages::above_most(what, most, span));
        } else if number == Some(0) && self.stage() != Stage::Geometry {
            self.cx.report(messages::below_least(what, 1, span));
        } else if mode != Mode::DepthReplacing {
            self.cx.module.add_mode(mode, number, span);
        }
        if mode == Mode::PostDepthCoverage && self.has(ArbPostDepthCoverage) {
            self.cx
                .module
                .add_mode(Mode::EarlyFragmentTests, None, span);
        }
    }

    fn state_size(&mut self, axis: usize, Stated { value, name, .. }: Stated) {
        let limits = [
            "gl_MaxComputeWorkGroupSizeX",
            "gl_MaxComputeWorkGroupSizeY",
            "gl_MaxComputeWorkGroupSizeZ",
        ];
        let most = self.limit(limits[axis]);
        match self.workgroup.sizes[axis].get_or_insert((value, name.span)) {
            &mut (old, first) if old != value => self.cx.report(messages::contradiction(
                self.cx.text(name.symbol),
                name.span,
                first,
            )),
            _ if value > most && self.cx.module.stage == Stage::Compute => self.cx.report(
                messages::above_most(self.cx.text(name.symbol), most, name.span),
            ),
            _ => {}
        }
        if let Some(constant) = self.workgroup.constants[axis] {
            self.cx.module.variables[constant].initializer =
                Some(self.cx.module.uint(value, name.span));
        }
    }

    fn state_rate(&mut self, axis: usize, Stated { value, name, .. }: Stated) {
        let (old, first) = *self.workgroup.rates[axis].get_or_insert((value, name.span));
        if old != value {
            self.cx.report(messages::contradiction(
                self.cx.text(name.symbol),
                name.span,
                first,
            ));
        }
    }

    fn specialize_size(&mut self, axis: usize, Stated { value, name, .. }: Stated) {
        if let Some(old) = self.workgroup.constants[axis].map(|id| &self.cx.module.variables[id]) {
            if old.decorations.number(Kind::SpecId) != Some(value) {
                self.cx.report(messages::contradiction(
                    self.cx.text(name.symbol),
                    name.span,
                    old.span,
                ));
            }
            return;
        }
        let mut constant = Variable::new(
            Symbol::EMPTY,
            Type::UINT,
            Storage::Specialization,
            name.span,
        );
        constant.decorations.set_number(Kind::SpecId, value);
        constant.initializer = Some(self.cx.module.uint(self.size_along(axis), name.span));
        self.workgroup.constants[axis] = Some(self.cx.module.variables.push(constant));
    }

    fn size_along(&self, axis: usize) -> u32 {
        self.workgroup.sizes[axis].map_or(1, |(size, _)| size)
    }

    /// `gl_WorkGroupSize`.
    pub(crate) fn workgroup_size(&mut self, span: Span) -> ExprId {
        let Workgroup {
            sizes,
            constants,
            rates,
        } = self.workgroup;
        if rates != [None; 3] {
            return self.cx.fail(messages::size_left_to_device(span));
        }
        if span != Span::NONE && sizes == [None; 3] && constants == [None; 3] {
            return self.cx.fail(messages::workgroup_size_unknown(span));
        }
        let parts = [0, 1, 2].map(|axis| match constants[axis] {
            Some(constant) => self.cx.module.variable(constant, span),
            None => self.cx.module.uint(self.size_along(axis), span),
        });
        self.cx
            .module
            .construct(Type::vector(Scalar::U32, 3), &parts, span)
    }

    pub(crate) fn finish_modes(&mut self) {
        const VERTICES: (&[Mode], &str) =
            (&[Mode::OutputVertices], "layout(max_vertices = 3) out;");
        let needed: &[(&[Mode], &str)] = match self.stage() {
            Stage::TessControl => &[(&[Mode::OutputVertices], "layout(vertices = 3) out;")],
            Stage::TessEvaluation => &[(INPUT_PRIMITIVES, "layout(triangles) in;")],
            Stage::Geometry => &[
                (INPUT_PRIMITIVES, "layout(triangles) in;"),
                (OUTPUT_PRIMITIVES, "layout(triangle_strip) out;"),
                VERTICES,
            ],
            Stage::Mesh => &[
                (OUTPUT_PRIMITIVES, "layout(triangles) out;"),
                VERTICES,
                (
                    &[Mode::OutputPrimitivesEXT],
                    "layout(max_primitives = 1) out;",
                ),
            ],
            _ => &[],
        };
        for &(choice, example) in needed {
            if self.chosen(choice).is_none() && !self.cx.diagnostics.has_errors() {
                self.cx.report(messages::missing_mode(
                    self.stage().prose(),
                    example,
                    self.first_span(),
                ));
            }
        }
        match self.stage() {
            Stage::TessEvaluation => [SPACINGS, ORDERS]
                .into_iter()
                .for_each(|choice| self.choose_first(choice)),
            Stage::Fragment => self.add_replacing_modes(),
            Stage::Compute if self.workgroup.rates != [None; 3] => {
                let rates = self
                    .workgroup
                    .rates
                    .map(|rate| Operand::Literal(rate.map_or(1, |it| it.0)));
                let operands = self.cx.module.operands.push_all(&rates);
                let (kind, span) = (Mode::TileShadingRateQCOM, Span::NONE);
                self.cx.module.modes.push(crate::tree::Mode {
                    kind,
                    operands,
                    span,
                });
            }
            stage if stages::WORKGROUPS.contains(stage) => {
                self.cx.module.workgroup_size = Some(self.workgroup_size(Span::NONE));
                self.check_derivative_groups();
            }
            _ => {}
        }
        if stages::TASK_MESH.contains(self.stage()) && self.has(NvMeshShader) {
            self.cx.module.add_capability(Capability::MeshShadingNV);
        }
        if stages::RAY_TRACING.contains(self.stage())
            && self.has(NvRayTracing)
            && !self.has(ExtRayTracing)
        {
            self.cx.module.add_capability(Capability::RayTracingNV);
        }
    }

    fn chosen(&self, choice: &[Mode]) -> Option<crate::tree::Mode> {
        self.cx
            .module
            .modes
            .iter()
            .copied()
            .find(|mode| choice.contains(&mode.kind))
    }

    fn choose_first(&mut self, choice: &[Mode]) {
        if self.chosen(choice).is_none() {
            self.cx.module.add_mode(choice[0], None, Span::NONE);
        }
    }

    fn add_replacing_modes(&mut self) {
        if let Some(early) = self.cx.module.mode(Mode::EarlyFragmentTests)
            && self.is_es()
            && let Some(depth) = self
                .cx
                .module
                .find_built_in(BuiltIn::FragDepth, StorageClass::Output)
                .map(|id| &self.cx.module.variables[id])
            && depth.is_written
        {
            self.cx
                .report(messages::late_depth(depth.span).label(early.span, "the tests come first"));
        }
        let module = &mut self.cx.module;
        for (built_in, mode) in [
            (BuiltIn::FragDepth, Mode::DepthReplacing),
            (BuiltIn::FragStencilRefEXT, Mode::StencilRefReplacingEXT),
        ] {
            // Vulkan asks for the mode even where the variable is only read. If the entry point does
            // neither, the two are dropped together.
            if module
                .find_built_in(built_in, StorageClass::Output)
                .is_some()
            {
                module.add_mode(mode, None, Span::NONE);
            }
        }
    }

    pub(crate) fn has_derivative_groups(&self) -> bool {
        self.chosen(DERIVATIVE_GROUPS).is_some()
    }

    fn check_derivative_groups(&mut self) {
        let Some(mode) = self.chosen(DERIVATIVE_GROUPS) else {
            return;
        };
        let [x, y, z] = [0, 1, 2].map(|axis| self.size_along(axis));
        let (fits, rule) = match mode.kind {
            Mode::DerivativeGroupQuadsKHR => (x % 2 == 0 && y % 2 == 0, "an even width and height"),
            _ => (
                x.wrapping_mul(y).wrapping_mul(z) % 4 == 0,
                "a multiple of 4 invocations",
            ),
        };
        if !fits && self.workgroup.constants == [None; 3] {
            self.cx
                .report(messages::derivative_group_size(rule, mode.span));
        }
    }
}
