//! The attributes of the entry function, which become execution modes.

use ::spirv::ExecutionMode as Mode;

use super::candidates::stage_of;
use crate::check::Language;
use crate::check::hlsl::{Checker, messages};
use crate::options::{Stage, Stages};
use crate::source::Span;
use crate::syntax::{self, Attribute};
use crate::tree::{Constness, FunctionId, Scalar, Type};

const MOST_THREADS: u128 = 1024;
/// Direct3D's further limits, which are also those of many Vulkan devices.
const PORTABLE_DEPTH: u32 = 64;
const PORTABLE_MESH_THREADS: u128 = 128;

#[derive(Clone, Copy)]
enum Effect {
    /// Nothing in Vulkan.
    None,
    /// Nothing in SPIR-V, though the shader may count on it.
    WaveSize,
    Threads,
    Flag(Mode),
    Count(Mode),
    Choice(&'static [(&'static str, Option<Mode>)]),
    PatchConstants,
    HelperLanes,
    AnyMode,
}

const HULL: Stages = Stages::of(&[Stage::TessControl]);
const TESSELLATION: Stages = Stages::of(&[Stage::TessControl, Stage::TessEvaluation]);
const GEOMETRY: Stages = Stages::of(&[Stage::Geometry]);
const PIXEL: Stages = Stages::of(&[Stage::Fragment]);
const MESH: Stages = Stages::of(&[Stage::Mesh]);
const WORKGROUPS: Stages = Stages::of(&[Stage::Compute, Stage::Task, Stage::Mesh]);
const NONE: Stages = Stages::of(&[]);

const DOMAINS: Effect = Effect::Choice(&[
    ("tri", Some(Mode::Triangles)),
    ("quad", Some(Mode::Quads)),
    ("isoline", Some(Mode::Isolines)),
]);
const PARTITIONINGS: Effect = Effect::Choice(&[
    ("integer", Some(Mode::SpacingEqual)),
    ("fractional_even", Some(Mode::SpacingFractionalEven)),
    ("fractional_odd", Some(Mode::SpacingFractionalOdd)),
]);
const PATCH_TOPOLOGIES: Effect = Effect::Choice(&[
    ("point", Some(Mode::PointMode)),
    ("line", None),
    ("triangle_cw", Some(Mode::VertexOrderCw)),
    ("triangle_ccw", Some(Mode::VertexOrderCcw)),
]);
const MESH_TOPOLOGIES: Effect = Effect::Choice(&[
    ("point", Some(Mode::OutputPoints)),
    ("line", Some(Mode::OutputLinesEXT)),
    ("triangle", Some(Mode::OutputTrianglesEXT)),
]);

/// Each attribute with the stages in which it counts, and those that cannot do without it.
#[rustfmt::skip]
static ATTRIBUTES: &[(&str, Effect, Stages, Stages)] = &[
    ("numthreads", Effect::Threads, WORKGROUPS, NONE),
    ("shader", Effect::None, NONE, NONE),
    ("maxvertexcount", Effect::Count(Mode::OutputVertices), GEOMETRY, GEOMETRY),
    ("instance", Effect::Count(Mode::Invocations), GEOMETRY, NONE),
    ("domain", DOMAINS, TESSELLATION, NONE),
    ("partitioning", PARTITIONINGS, TESSELLATION, NONE),
    ("outputtopology", PATCH_TOPOLOGIES, TESSELLATION, HULL),
    ("outputtopology", MESH_TOPOLOGIES, MESH, MESH),
    ("outputcontrolpoints", Effect::Count(Mode::OutputVertices), HULL, HULL),
    ("patchconstantfunc", Effect::PatchConstants, HULL, HULL),
    ("earlydepthstencil", Effect::Flag(Mode::EarlyFragmentTests), PIXEL, NONE),
    ("post_depth_coverage", Effect::Flag(Mode::PostDepthCoverage), PIXEL, NONE),
    ("early_and_late_tests", Effect::Flag(Mode::EarlyAndLateFragmentTestsAMD), PIXEL, NONE),
    ("depth_unchanged", Effect::Flag(Mode::DepthUnchanged), PIXEL, NONE),
    ("stencil_ref_unchanged_front", Effect::Flag(Mode::StencilRefUnchangedFrontAMD), PIXEL, NONE),
    ("stencil_ref_greater_equal_front", Effect::Flag(Mode::StencilRefGreaterFrontAMD), PIXEL, NONE),
    ("stencil_ref_less_equal_front", Effect::Flag(Mode::StencilRefLessFrontAMD), PIXEL, NONE),
    ("stencil_ref_unchanged_back", Effect::Flag(Mode::StencilRefUnchangedBackAMD), PIXEL, NONE),
    ("stencil_ref_greater_equal_back", Effect::Flag(Mode::StencilRefGreaterBackAMD), PIXEL, NONE),
    ("stencil_ref_less_equal_back", Effect::Flag(Mode::StencilRefLessBackAMD), PIXEL, NONE),
    ("WaveOpsIncludeHelperLanes", Effect::HelperLanes, PIXEL, NONE),
    ("spvexecutionmode", Effect::AnyMode, Stages::ALL, NONE),
    ("maxtessfactor", Effect::None, NONE, NONE),
    ("clipplanes", Effect::None, NONE, NONE),
    ("RootSignature", Effect::None, NONE, NONE),
    ("WaveSize", Effect::WaveSize, WORKGROUPS, NONE),
];

pub(in crate::check::hlsl) fn is_attribute(name: &str) -> bool {
    attribute_names().any(|known| known.eq_ignore_ascii_case(name))
}

pub(in crate::check::hlsl) fn attribute_names() -> impl Iterator<Item = &'static str> {
    ATTRIBUTES.iter().map(|row| row.0)
}

impl Checker<'_> {
    /// Yields the name of its row, if it counts in this stage.
    pub(super) fn apply_entry_attribute(&mut self, attribute: &Attribute) -> Option<&'static str> {
        let (name, stage) = (self.cx.text(attribute.name.symbol), self.cx.module.stage);
        let mut rows = ATTRIBUTES.iter();
        let row = rows.find(|row| row.2.contains(stage) && row.0.eq_ignore_ascii_case(name));
        match stage_of(attribute, self.cx.syntax, self.cx.names) {
            Some(Ok(stated)) if stated != stage => {
                self.cx
                    .report(messages::other_stage(stated, stage, attribute.span));
            }
            Some(Err(problem)) => self.cx.report(problem),
            _ => {}
        }
        self.entry_attribute(row?.1, attribute);
        Some(row?.0)
    }

    /// `seen` are the attributes of the entry function, whose name is at `span`.
    pub(super) fn require_attributes(&mut self, seen: &[&str], span: Span) {
        let stage = self.cx.module.stage;
        for row in ATTRIBUTES {
            if row.3.contains(stage) && !seen.contains(&row.0) {
                self.cx
                    .report(messages::missing_attribute(row.0, stage, span));
            }
        }
        if WORKGROUPS.contains(stage) && !seen.contains(&"numthreads") {
            self.cx.report(messages::no_thread_count(span));
            let ones = self
                .cx
                .module
                .literal(1.0, Type::vector(Scalar::U32, 3), span);
            self.cx.module.workgroup_size = Some(ones);
        }
    }

    fn entry_attribute(&mut self, effect: Effect, attribute: &Attribute) {
        let (arguments, span) = (&self.cx.syntax[attribute.arguments], attribute.span);
        let (least, most) = match effect {
            Effect::None => return,
            Effect::Flag(_) | Effect::HelperLanes => (0, 0),
            // glslang lets the last sizes be left out.
            Effect::Threads | Effect::WaveSize => (1, 3),
            _ => (1, 1),
        };
        if !(least..=most).contains(&arguments.len()) {
            let name = format!("`{}`", self.cx.text(attribute.name.symbol));
            return self
                .cx
                .report(messages::argument_count(&name, least, most, span));
        }
        match effect {
            Effect::None => {}
            Effect::WaveSize => self.cx.report(messages::ignored_wave_size(span)),
            Effect::Threads => self.thread_counts(arguments, span),
            Effect::Flag(mode) => self.cx.module.add_mode(mode, None, span),
            Effect::Count(mode) => {
                let count = self.number(arguments[0], "this count");
                self.cx
                    .module
                    .add_mode(mode, count.map(|count| count.max(1)), span);
            }
            Effect::Choice(choices) => {
                let name = self.cx.text(attribute.name.symbol).to_owned();
                if let Some(Some(mode)) = self.choice(arguments[0], &name, choices) {
                    self.cx.module.add_mode(mode, None, span);
                }
            }
            Effect::PatchConstants => {
                self.cx.module.patch_constants = self.patch_constant_function(arguments[0])
            }
            Effect::HelperLanes => {
                self.cx
                    .module
                    .add_mode(Mode::MaximallyReconvergesKHR, None, span);
                self.cx
                    .module
                    .add_mode(Mode::RequireFullQuadsKHR, None, span);
            }
            Effect::AnyMode => {
                if let Some(mode) =
                    self.enumerant(arguments[0], "an execution mode", Mode::from_u32)
                {
                    self.cx.module.add_mode(mode, None, span);
                }
            }
        }
    }

    fn thread_counts(&mut self, arguments: &[syntax::ExprId], span: Span) {
        let mut counts = [self.cx.module.uint(1, span); 3];
        // A specialized count is 1 at least.
        let mut known = [1; 3];
        for (axis, &written) in arguments.iter().enumerate() {
            let value = self.integer_constant(written);
            if self.cx.module.exprs[value].constness != Constness::Specialized {
                match self.cx.unsigned_constant(value, "a number of threads") {
                    Some(count) => known[axis] = count,
                    None => continue,
                }
            }
            counts[axis] = self.convert(value, Type::UINT);
        }
        let total = known.iter().map(|&count| u128::from(count)).product();
        let stage = self.cx.module.stage;
        if !(1..=MOST_THREADS).contains(&total) {
            self.cx
                .report(messages::thread_count(total, MOST_THREADS, span));
        } else if known[2] > PORTABLE_DEPTH {
            let what = "threads along Z";
            self.cx.report(messages::unportable_threads(
                what,
                PORTABLE_DEPTH.into(),
                span,
            ));
        } else if stage != Stage::Compute && total > PORTABLE_MESH_THREADS {
            let what = format!("threads in a {} shader", stage.prose());
            self.cx.report(messages::unportable_threads(
                &what,
                PORTABLE_MESH_THREADS,
                span,
            ));
        }
        let size = self
            .cx
            .module
            .construct(Type::vector(Scalar::U32, 3), &counts, span);
        self.cx.module.workgroup_size = Some(size);
    }

    fn patch_constant_function(&mut self, written: syntax::ExprId) -> Option<FunctionId> {
        let name = self.string(written)?;
        let found = self.last_definition(name);
        if found.is_none() {
            self.report_unknown("function", name, self.cx.syntax[written].span);
        }
        found
    }
}
