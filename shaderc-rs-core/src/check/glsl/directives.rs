//! `#version`, `#extension` and `#pragma`.

use ::spirv::{Capability, ExecutionMode};

use crate::check::glsl::{Checker, Extension, Gate, messages};
use crate::check::messages::suggest;
use crate::options::Stage;
use crate::preprocess::{Behavior, Directive, Profile, Version};
use crate::source::{Span, Symbol};

fn exists(version: u32, is_es: bool) -> bool {
    match version {
        300 | 310 | 320 => is_es,
        140 | 150 | 330 | 400 | 410 | 420 | 430 | 440 | 450 | 460 => !is_es,
        _ => false,
    }
}

impl Checker<'_> {
    /// Takes on the shader's version, and tells whether SPIR-V has it.
    pub(super) fn version(&mut self) -> bool {
        let Some(
            version @ Version {
                number,
                profile,
                span,
            },
        ) = self.cx.syntax.version
        else {
            self.cx.report(messages::no_version(self.first_span()));
            return false;
        };
        (self.cx.module.version, self.cx.module.is_es) = (number, version.is_es());

        let first = first_version(self.stage(), version.is_es());
        self.cx.report(match profile {
            None if exists(number, true) => messages::version_needs_es(number, span),
            _ if !exists(number, version.is_es()) => messages::unknown_version(number, span),
            Some(Profile::Compatibility) => messages::compatibility_profile(span),
            Some(Profile::Core) if number < 150 => messages::early_profile(span),
            _ if number < first => messages::stage_needs_version(self.stage().prose(), first, span),
            _ => return true,
        });
        false
    }

    /// Where to report what the shader lacks, if it has no `#version`.
    pub(super) fn first_span(&self) -> Span {
        let syntax = self.cx.syntax;
        match (syntax.version, syntax.items.first()) {
            (Some(version), _) => version.span,
            (_, Some(crate::syntax::Item::Declaration(first))) => {
                let start = syntax.glsl(*first).span.start;
                Span::new(start, start + 1)
            }
            _ => Span::NONE,
        }
    }

    pub(super) fn directive(&mut self, directive: &Directive) {
        match *directive {
            Directive::Extension {
                name,
                behavior,
                span,
            } => self.extension(name, behavior, span),
            Directive::Pragma { ref words, span } => self.pragma(words, span),
        }
    }

    fn extension(&mut self, name: Symbol, behavior: Behavior, span: Span) {
        if self.set_behavior(name, behavior) {
            return;
        }
        let name = self.cx.text(name);
        match behavior {
            _ if name == "all" => self.cx.report(messages::all_extensions(span)),
            Behavior::Disable => {}
            _ => {
                let problem =
                    messages::unknown_extension(name, behavior == Behavior::Require, span);
                self.cx.report(suggest(
                    problem,
                    name,
                    Extension::all().map(Extension::name),
                ));
            }
        }
    }

    /// Tells whether there is such an extension, and it can behave so.
    pub(super) fn set_behavior(&mut self, name: Symbol, behavior: Behavior) -> bool {
        let name = self.cx.text(name);
        match (Extension::from_name(name), behavior) {
            (Some(extension), _) => self.switch_extension(extension, behavior),
            (None, Behavior::Warn | Behavior::Disable) if name == "all" => {
                self.behaviors.fill(behavior)
            }
            (None, _) => return false,
        }
        true
    }

    fn switch_extension(&mut self, extension: Extension, behavior: Behavior) {
        self.behaviors[extension as usize] = behavior;
        for &implied in extension.implied() {
            self.switch_extension(implied, behavior);
        }
    }

    /// Those that are unknown are ignored, as the specification says.
    fn pragma(&mut self, words: &[Symbol], span: Span) {
        let words: Vec<_> = words.iter().map(|&word| self.cx.names.text(word)).collect();
        match words[..] {
            ["STDGL", "invariant", "(", "all", ")"] => self.interface.is_all_invariant = true,
            ["use_vulkan_memory_model"] => {
                self.cx.module.add_capability(Capability::VulkanMemoryModel)
            }
            ["promote_uint32_indices"] => self.promotes_indices = true,
            ["shader_64bit_indexing"] => {
                let gate = Gate::with(&[Extension::ExtShader64bitIndexing]);
                self.require(gate, "shader_64bit_indexing", span);
                self.cx
                    .module
                    .add_mode(ExecutionMode::Shader64BitIndexingEXT, None, span);
            }
            ["use_variable_pointers"] => {
                self.cx.module.add_capability(Capability::VariablePointers)
            }
            _ => {}
        }
    }
}

fn first_version(stage: Stage, is_es: bool) -> u32 {
    use Stage::*;
    match (stage, is_es) {
        (Vertex | Fragment, _) => 0,
        (TessControl | TessEvaluation | Geometry | Compute, true) => 310,
        (TessControl | TessEvaluation | Geometry, false) => 150,
        (Compute, false) => 420,
        (Task | Mesh, true) => 320,
        (Task | Mesh, false) => 450,
        _ => 460,
    }
}
