//! GLSL's keywords, but for the names of types (specification, section 3.6).

use Meaning::{GenericType, Grammar, Qualifier, Reserved, Spirv, SpirvType, Statement};

use crate::preprocess::{Behavior, Directive};
use crate::source::WordTable;
use crate::syntax::parse::Parser;
use crate::syntax::{SpirvQualifier, StmtKind, Word};

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// One that the rules ask for by its symbol.
    Grammar,
    Reserved,
    Qualifier(Word),
    Spirv(SpirvQualifier),
    SpirvType,
    Statement(StmtKind),
    /// A type that takes `<..>`.
    GenericType,
}

/// A word is a keyword from a version on, or after any of some extensions. Before, it is a name.
pub(super) struct Keyword {
    pub(super) meaning: Meaning,
    desktop: u32,
    es: u32,
    pub(super) extensions: &'static [&'static str],
}

const NEVER: u32 = u32::MAX;

const fn since(
    meaning: Meaning,
    desktop: u32,
    es: u32,
    extensions: &'static [&'static str],
) -> Keyword {
    Keyword {
        meaning,
        desktop,
        es,
        extensions,
    }
}

const fn always(meaning: Meaning) -> Keyword {
    since(meaning, 0, 0, &[])
}

const fn with(meaning: Meaning, extensions: &'static [&'static str]) -> Keyword {
    since(meaning, NEVER, NEVER, extensions)
}

const fn memory(word: Word) -> Keyword {
    const EXTENSIONS: &[&str] = &[
        "GL_ARB_shader_image_load_store",
        "GL_ARB_shader_storage_buffer_object",
    ];
    since(Qualifier(word), 420, 0, EXTENSIONS)
}

const fn scope(word: Word) -> Keyword {
    with(Qualifier(word), &["GL_KHR_memory_scope_semantics"])
}

const fn ray(meaning: Meaning) -> Keyword {
    with(meaning, &["GL_EXT_ray_tracing"])
}

const fn ray_nv(word: Word) -> Keyword {
    with(Qualifier(word), &["GL_NV_ray_tracing"])
}

const fn spirv(meaning: Meaning) -> Keyword {
    with(meaning, &["GL_EXT_spirv_intrinsics"])
}

const ANDROID: &str = "GL_ANDROID_extension_pack_es31a";
const PATCH: &[&str] = &[
    "GL_ARB_tessellation_shader",
    "GL_EXT_tessellation_shader",
    "GL_OES_tessellation_shader",
    ANDROID,
];
const SAMPLE: &[&str] = &[
    "GL_ARB_gpu_shader5",
    "GL_NV_gpu_shader5",
    "GL_OES_shader_multisample_interpolation",
    ANDROID,
];
const PRECISE: &[&str] = &[
    "GL_ARB_gpu_shader5",
    "GL_NV_gpu_shader5",
    "GL_EXT_gpu_shader5",
    "GL_OES_gpu_shader5",
    ANDROID,
];
const STORAGE: &[&str] = &["GL_ARB_shader_storage_buffer_object"];
const NO_PERSPECTIVE: &[&str] = &["GL_NV_shader_noperspective_interpolation"];
const EXPLICIT_VERTEX: &[&str] = &["GL_AMD_shader_explicit_vertex_parameter"];
const BARYCENTRIC: &[&str] = &["GL_EXT_fragment_shader_barycentric"];
const BARYCENTRIC_NV: &[&str] = &["GL_NV_fragment_shader_barycentric"];
const MESH: &[&str] = &["GL_EXT_mesh_shader"];
const MESH_NV: &[&str] = &["GL_NV_mesh_shader"];
const REORDER: &[&str] = &["GL_EXT_shader_invocation_reorder"];
const REORDER_NV: &[&str] = &["GL_NV_shader_invocation_reorder"];
const NON_UNIFORM: &[&str] = &["GL_EXT_nonuniform_qualifier"];
const NON_TEMPORAL: &[&str] = &["GL_EXT_nontemporal_keyword"];
const HEAPS: &[&str] = &["GL_EXT_structured_descriptor_heap"];
const TILE_IMAGE: &[&str] = &["GL_EXT_shader_tile_image"];
const DEMOTE: &[&str] = &["GL_EXT_demote_to_helper_invocation"];
const TERMINATE: &[&str] = &["GL_EXT_terminate_invocation"];

static KEYWORDS: WordTable<Keyword> = WordTable::new(&[
    ("if", always(Grammar)),
    ("else", always(Grammar)),
    ("switch", always(Grammar)),
    ("case", always(Grammar)),
    ("default", always(Grammar)),
    ("while", always(Grammar)),
    ("do", always(Grammar)),
    ("for", always(Grammar)),
    ("break", always(Grammar)),
    ("continue", always(Grammar)),
    ("return", always(Grammar)),
    ("discard", always(Grammar)),
    ("true", always(Grammar)),
    ("false", always(Grammar)),
    ("struct", always(Grammar)),
    ("layout", always(Grammar)),
    ("precision", always(Grammar)),
    ("const", always(Qualifier(Word::Const))),
    ("in", always(Qualifier(Word::In))),
    ("out", always(Qualifier(Word::Out))),
    ("inout", always(Qualifier(Word::InOut))),
    ("uniform", always(Qualifier(Word::Uniform))),
    ("shared", since(Qualifier(Word::Shared), 0, 310, &[])),
    ("centroid", always(Qualifier(Word::Centroid))),
    ("attribute", always(Qualifier(Word::Attribute))),
    ("varying", always(Qualifier(Word::Varying))),
    ("flat", always(Qualifier(Word::Flat))),
    ("smooth", always(Qualifier(Word::Smooth))),
    ("invariant", always(Qualifier(Word::Invariant))),
    ("highp", always(Qualifier(Word::HighPrecision))),
    ("mediump", always(Qualifier(Word::MediumPrecision))),
    ("lowp", always(Qualifier(Word::LowPrecision))),
    ("buffer", since(Qualifier(Word::Buffer), 430, 310, STORAGE)),
    ("patch", since(Qualifier(Word::Patch), 400, 320, PATCH)),
    ("sample", since(Qualifier(Word::Sample), 400, 320, SAMPLE)),
    (
        "precise",
        since(Qualifier(Word::Precise), 400, 320, PRECISE),
    ),
    (
        "noperspective",
        since(Qualifier(Word::NoPerspective), 0, NEVER, NO_PERSPECTIVE),
    ),
    ("coherent", memory(Word::Coherent)),
    ("volatile", memory(Word::Volatile)),
    ("restrict", memory(Word::Restrict)),
    ("readonly", memory(Word::ReadOnly)),
    ("writeonly", memory(Word::WriteOnly)),
    ("devicecoherent", scope(Word::DeviceCoherent)),
    ("queuefamilycoherent", scope(Word::QueueFamilyCoherent)),
    ("workgroupcoherent", scope(Word::WorkgroupCoherent)),
    ("subgroupcoherent", scope(Word::SubgroupCoherent)),
    (
        "shadercallcoherent",
        ray(Qualifier(Word::ShaderCallCoherent)),
    ),
    ("nonprivate", scope(Word::NonPrivate)),
    ("rayPayloadEXT", ray(Qualifier(Word::RayPayload))),
    ("rayPayloadNV", ray_nv(Word::RayPayload)),
    ("rayPayloadInEXT", ray(Qualifier(Word::RayPayloadIn))),
    ("rayPayloadInNV", ray_nv(Word::RayPayloadIn)),
    ("hitAttributeEXT", ray(Qualifier(Word::HitAttribute))),
    ("hitAttributeNV", ray_nv(Word::HitAttribute)),
    ("callableDataEXT", ray(Qualifier(Word::CallableData))),
    ("callableDataNV", ray_nv(Word::CallableData)),
    ("callableDataInEXT", ray(Qualifier(Word::CallableDataIn))),
    ("callableDataInNV", ray_nv(Word::CallableDataIn)),
    (
        "nontemporal",
        with(Qualifier(Word::NonTemporal), NON_TEMPORAL),
    ),
    (
        "nonuniformEXT",
        with(Qualifier(Word::NonUniform), NON_UNIFORM),
    ),
    (
        "__explicitInterpAMD",
        with(Qualifier(Word::ExplicitInterpolation), EXPLICIT_VERTEX),
    ),
    (
        "pervertexEXT",
        with(Qualifier(Word::PerVertex), BARYCENTRIC),
    ),
    (
        "pervertexNV",
        with(Qualifier(Word::PerVertex), BARYCENTRIC_NV),
    ),
    ("perprimitiveEXT", with(Qualifier(Word::PerPrimitive), MESH)),
    (
        "taskPayloadSharedEXT",
        with(Qualifier(Word::TaskPayloadShared), MESH),
    ),
    (
        "perprimitiveNV",
        with(Qualifier(Word::PerPrimitive), MESH_NV),
    ),
    ("perviewNV", with(Qualifier(Word::PerView), MESH_NV)),
    ("taskNV", with(Qualifier(Word::PerTask), MESH_NV)),
    (
        "hitObjectAttributeEXT",
        with(Qualifier(Word::HitObjectAttribute), REORDER),
    ),
    (
        "hitObjectAttributeNV",
        with(Qualifier(Word::HitObjectAttribute), REORDER_NV),
    ),
    ("resourceheap", with(Qualifier(Word::ResourceHeap), HEAPS)),
    ("samplerheap", with(Qualifier(Word::SamplerHeap), HEAPS)),
    ("tileImageEXT", with(Qualifier(Word::TileImage), TILE_IMAGE)),
    (
        "spirv_by_reference",
        spirv(Qualifier(Word::SpirvByReference)),
    ),
    ("spirv_literal", spirv(Qualifier(Word::SpirvLiteral))),
    ("spirv_type", spirv(SpirvType)),
    (
        "spirv_instruction",
        spirv(Spirv(SpirvQualifier::Instruction)),
    ),
    (
        "spirv_execution_mode",
        spirv(Spirv(SpirvQualifier::ExecutionMode)),
    ),
    (
        "spirv_execution_mode_id",
        spirv(Spirv(SpirvQualifier::ExecutionModeId)),
    ),
    ("spirv_decorate", spirv(Spirv(SpirvQualifier::Decorate))),
    (
        "spirv_decorate_id",
        spirv(Spirv(SpirvQualifier::DecorateId)),
    ),
    (
        "spirv_decorate_string",
        spirv(Spirv(SpirvQualifier::DecorateString)),
    ),
    (
        "spirv_storage_class",
        spirv(Spirv(SpirvQualifier::StorageClass)),
    ),
    ("demote", with(Statement(StmtKind::Demote), DEMOTE)),
    (
        "terminateInvocation",
        with(Statement(StmtKind::TerminateInvocation), TERMINATE),
    ),
    ("terminateRayEXT", ray(Statement(StmtKind::TerminateRay))),
    (
        "ignoreIntersectionEXT",
        ray(Statement(StmtKind::IgnoreIntersection)),
    ),
    ("coopmat", always(GenericType)),
    ("coopmatNV", always(GenericType)),
    ("fcoopmatNV", always(GenericType)),
    ("icoopmatNV", always(GenericType)),
    ("ucoopmatNV", always(GenericType)),
    ("coopvecNV", always(GenericType)),
    ("tensorLayoutNV", always(GenericType)),
    ("tensorViewNV", always(GenericType)),
    ("tensorARM", always(GenericType)),
    ("vector", with(GenericType, &["GL_EXT_long_vector"])),
    ("resource", since(Reserved, 420, 0, &[])),
    ("subroutine", since(Reserved, 400, 0, &[])),
    ("common", always(Reserved)),
    ("partition", always(Reserved)),
    ("active", always(Reserved)),
    ("asm", always(Reserved)),
    ("class", always(Reserved)),
    ("union", always(Reserved)),
    ("enum", always(Reserved)),
    ("typedef", always(Reserved)),
    ("template", always(Reserved)),
    ("this", always(Reserved)),
    ("goto", always(Reserved)),
    ("inline", always(Reserved)),
    ("noinline", always(Reserved)),
    ("public", always(Reserved)),
    ("static", always(Reserved)),
    ("extern", always(Reserved)),
    ("external", always(Reserved)),
    ("interface", always(Reserved)),
    ("long", always(Reserved)),
    ("short", always(Reserved)),
    ("half", always(Reserved)),
    ("fixed", always(Reserved)),
    ("unsigned", always(Reserved)),
    ("superp", always(Reserved)),
    ("input", always(Reserved)),
    ("output", always(Reserved)),
    ("hvec2", always(Reserved)),
    ("hvec3", always(Reserved)),
    ("hvec4", always(Reserved)),
    ("fvec2", always(Reserved)),
    ("fvec3", always(Reserved)),
    ("fvec4", always(Reserved)),
    ("sampler3DRect", always(Reserved)),
    ("filter", always(Reserved)),
    ("sizeof", always(Reserved)),
    ("cast", always(Reserved)),
    ("namespace", always(Reserved)),
    ("using", always(Reserved)),
]);

impl Keyword {
    /// The version from which it is a keyword in the shader's profile.
    pub(super) fn first_version(&self, p: &Parser<'_>) -> Option<u32> {
        let first = match p.syntax.version {
            Some(version) if version.is_es() => self.es,
            _ => self.desktop,
        };
        (first != NEVER).then_some(first)
    }

    #[inline]
    pub(super) fn is_in_force(&self, p: &Parser<'_>) -> bool {
        if self.desktop == 0 && self.es == 0 {
            return true;
        }
        let number = p.syntax.version.map_or(0, |version| version.number);
        self.first_version(p).is_some_and(|first| first <= number)
            || self
                .extensions
                .iter()
                .any(|extension| is_enabled(p, extension))
    }
}

pub(super) fn is_enabled(p: &Parser<'_>, extension: &str) -> bool {
    let earlier = &p.directives[..p.directives.partition_point(|&(before, _)| before <= p.at)];
    let last = earlier
        .iter()
        .rev()
        .find_map(|(_, directive)| match directive {
            Directive::Extension { name, behavior, .. }
                if [extension, "all"].contains(&p.names.text(*name)) =>
            {
                Some(*behavior)
            }
            _ => None,
        });
    last.is_some_and(|behavior| behavior != Behavior::Disable)
}

/// The row of the next token, whether it is in force or not.
#[inline(always)]
pub(super) fn find(p: &Parser<'_>) -> Option<&'static Keyword> {
    if p.token.is_word() {
        KEYWORDS.find(p.token.symbol, p.names)
    } else {
        None
    }
}

/// What the next token means here, if it is a keyword.
#[inline]
pub(super) fn meaning(p: &Parser<'_>) -> Option<Meaning> {
    match find(p) {
        Some(keyword) if keyword.is_in_force(p) => Some(keyword.meaning),
        _ => None,
    }
}
