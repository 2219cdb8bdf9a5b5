//! The macros that glslc and DXC define. Each is worked out when it is met.

use super::{Kind, Preprocessor, Profile, Token, Version};
use crate::options::{HlslVersion, Stage, Target};
use crate::source::{Names, Span, Symbol};

/// The version of a GLSL source that states none.
const UNSTATED: Version = Version {
    number: 110,
    profile: None,
    span: Span::NONE,
};

const GLSL_STAGES: [(&str, Stage); 14] = [
    ("GL_VERTEX_SHADER", Stage::Vertex),
    ("GL_TESSELLATION_CONTROL_SHADER", Stage::TessControl),
    ("GL_TESSELLATION_EVALUATION_SHADER", Stage::TessEvaluation),
    ("GL_GEOMETRY_SHADER", Stage::Geometry),
    ("GL_FRAGMENT_SHADER", Stage::Fragment),
    ("GL_COMPUTE_SHADER", Stage::Compute),
    ("GL_TASK_SHADER_NV", Stage::Task),
    ("GL_MESH_SHADER_NV", Stage::Mesh),
    ("GL_RAY_GENERATION_SHADER_EXT", Stage::RayGeneration),
    ("GL_ANY_HIT_SHADER_EXT", Stage::AnyHit),
    ("GL_CLOSEST_HIT_SHADER_EXT", Stage::ClosestHit),
    ("GL_MISS_SHADER_EXT", Stage::Miss),
    ("GL_INTERSECTION_SHADER_EXT", Stage::Intersection),
    ("GL_CALLABLE_SHADER_EXT", Stage::Callable),
];

/// DXC's `__SHADER_STAGE_*`. Ray stages are compiled as libraries.
const HLSL_STAGES: [(&str, Option<Stage>, u32); 9] = [
    ("PIXEL", Some(Stage::Fragment), 0),
    ("VERTEX", Some(Stage::Vertex), 1),
    ("GEOMETRY", Some(Stage::Geometry), 2),
    ("HULL", Some(Stage::TessControl), 3),
    ("DOMAIN", Some(Stage::TessEvaluation), 4),
    ("COMPUTE", Some(Stage::Compute), 5),
    ("LIBRARY", None, HLSL_LIBRARY),
    ("MESH", Some(Stage::Mesh), 13),
    ("AMPLIFICATION", Some(Stage::Task), 14),
];
const HLSL_LIBRARY: u32 = 6;

const HLSL_FEATURES: [&str; 3] = [
    "hlsl_vk_buffer_pointer",
    "c_static_assert",
    "cxx_static_assert",
];

pub(super) enum Predefined {
    Number(u32),
    Line,
    File,
    Counter,
    HasFeature,
    /// `#ifdef` finds it, but it is not expanded.
    Operator,
}

/// Whether the name of a predefined macro could start with this byte.
#[inline(always)]
pub(super) fn may_start_reserved(first: u8) -> bool {
    matches!(first, b'G' | b'V' | b'_')
}

/// Whether a predefined macro could have this name.
pub(super) fn is_reserved(name: Symbol, names: &Names) -> bool {
    matches!(
        names.bytes(name),
        [b'G', b'L', b'_', ..] | b"VULKAN" | [b'_', ..]
    )
}

impl Preprocessor<'_> {
    pub(super) fn predefined(&self, name: Symbol) -> Option<Predefined> {
        let stage = self.input.stage.or(self.output.stage);
        match self.names.text(name) {
            "__LINE__" => Some(Predefined::Line),
            "__FILE__" => Some(Predefined::File),
            name if self.is_glsl() => self.glsl_constant(name, stage).map(Predefined::Number),
            "__COUNTER__" => Some(Predefined::Counter),
            "__has_feature" | "__has_extension" => Some(Predefined::HasFeature),
            "__has_include" => Some(Predefined::Operator),
            name => self.hlsl_constant(name, stage).map(Predefined::Number),
        }
    }

    fn glsl_constant(&self, name: &str, stage: Option<Stage>) -> Option<u32> {
        let version = self.output.version.unwrap_or(UNSTATED);
        let is_opengl = self.input.options.target == Target::OpenGl;
        let is_defined = match name {
            "__VERSION__" => return Some(version.number),
            "VULKAN" => return (!is_opengl).then_some(100),
            "GL_SPIRV" => return is_opengl.then_some(100),
            "GL_ES" => version.is_es(),
            "GL_FRAGMENT_PRECISION_HIGH" => version.is_es() || version.number >= 130,
            "GL_core_profile" => !version.is_es() && version.number >= 150,
            "GL_compatibility_profile" => version.profile == Some(Profile::Compatibility),
            _ => match GLSL_STAGES.iter().find(|row| row.0 == name) {
                Some(row) => !version.is_es() && stage == Some(row.1),
                None => name.starts_with("GL_") && (self.input.is_extension)(name, version),
            },
        };
        is_defined.then_some(1)
    }

    fn hlsl_constant(&self, name: &str, stage: Option<Stage>) -> Option<u32> {
        let options = self.input.options;
        let is_for_spirv = options.dxc.as_ref().is_none_or(|dxc| dxc.is_for_spirv);
        Some(match name {
            "__hlsl_dx_compiler" => 1,
            // The release whose language is followed.
            "__DXC_VERSION_MAJOR" => 1,
            "__DXC_VERSION_MINOR" => 8,
            "__DXC_VERSION_RELEASE" => 2505,
            "__DXC_VERSION_COMMITS" => 0,
            "__spirv__" | "__SPIRV_MAJOR_VERSION__" if is_for_spirv => 1,
            "__SPIRV_MINOR_VERSION__" if is_for_spirv => options.spirv_version() as u32,
            "__HLSL_VERSION" => match options.hlsl_version {
                HlslVersion::V2018 => 2018,
                HlslVersion::V2021 => 2021,
                HlslVersion::V202x => 2029,
            },
            "__HLSL_ENABLE_16_BIT" if options.hlsl_16bit => 1,
            "__SHADER_TARGET_MAJOR" => 6,
            "__SHADER_TARGET_MINOR" => options.dxc.as_ref().map_or(6, |dxc| dxc.minor),
            "__SHADER_TARGET_STAGE" => HLSL_STAGES
                .iter()
                .find(|row| row.1 == stage)
                .map_or(HLSL_LIBRARY, |row| row.2),
            _ => {
                let stage = name.strip_prefix("__SHADER_STAGE_")?;
                HLSL_STAGES.iter().find(|row| row.0 == stage)?.2
            }
        })
    }

    /// The value of a predefined macro, or else the word itself.
    pub(super) fn expand_predefined(&mut self, word: Token) -> Token {
        let number = match self.predefined(word.symbol) {
            None | Some(Predefined::Operator) => return word,
            Some(Predefined::Number(number)) => number.into(),
            Some(Predefined::Line) => {
                // In a macro's body, GLSL tells the line where the call ends.
                let at = if self.is_glsl() {
                    self.sources.end_of_call(word.span)
                } else {
                    word.span
                };
                self.sources.locate(at).map_or(0, |at| at.line.into())
            }
            Some(Predefined::File) if self.is_glsl() => self.reading.source_string,
            Some(Predefined::File) => {
                let name = self
                    .sources
                    .locate(word.span)
                    .map(|at| at.name)
                    .unwrap_or_default();
                // Without the folder, which would make the output depend on it.
                let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
                let symbol = self
                    .names
                    .intern(&format!("\"{}\"", name.replace('"', "\\\"")));
                return Token {
                    kind: Kind::String,
                    symbol,
                    ..word
                };
            }
            Some(Predefined::HasFeature) => self.has_feature().is_some().into(),
            Some(Predefined::Counter) => {
                self.macros.counter += 1;
                self.macros.counter - 1
            }
        };
        self.number_token(number, word)
    }

    /// `(name)`, after `__has_feature`.
    fn has_feature(&mut self) -> Option<()> {
        self.take_if("`(`", |token| token.is(Symbol::LEFT_PAREN))?;
        let name = self.take_if("a feature's name", Token::is_word)?;
        self.take_if("`)`", |token| token.is(Symbol::RIGHT_PAREN))?;
        HLSL_FEATURES
            .contains(&self.names.text(name.symbol))
            .then_some(())
    }

    pub(super) fn number_token(&mut self, number: i64, place: Token) -> Token {
        let symbol = match number {
            0 => Symbol::ZERO,
            1 => Symbol::ONE,
            _ => self.names.intern(&(number as u32).to_string()),
        };
        Token {
            kind: Kind::Number,
            symbol,
            ..place
        }
    }
}
