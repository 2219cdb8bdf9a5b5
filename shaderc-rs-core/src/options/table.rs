//! Every option, once. The struct and its setters, the names in the macros and the manifest, the
//! helper's setters, the commands' flags, `--help` and the table of the manual all come from here.
//!
//! A row is one line of help, a name, a type, and the flags that set it. The default is the type's.
//!
//! | Type | Stated as |
//! |---|---|
//! | `bool` | `name`, `name = false` |
//! | An enum of `spelling.rs`, or an `Option` of one | `name = "value"` |
//! | `Option<String>`, `Option<u32>` | `name = "text"`, `name = 4` |
//! | `Option<Slot>` | `name(set = 0, binding = 1)` |
//! | Any other [`Setting`](super::setting::Setting), followed by `as "name"` | As it says. Its setters are written by hand |
//!
//! A flag is `glslc`'s, `dxc`'s or taken by `both` commands. Its values, in `<>`, become the words
//! of the setting, and `is` adds one. `run` names a function of `cli/option_flags.rs` instead.

/// Hands the rows of the options that shape SPIR-V to the macro `$then`.
#[doc(hidden)]
#[macro_export]
macro_rules! compiler_options {
    ($then:ident) => {
        $then! {
            /// The stage. By default it comes from the file's name (`a.vert`, `a.vert.hlsl`), from
            /// `#pragma shader_stage` or from `[shader("...")]`.
            stage: Option<Stage> = [glslc("-fshader-stage=<stage>")];
            /// The name of the entry point. The default is `main`.
            entry: Option<String> = [glslc("-fentry-point=<name>"), dxc("-E <name>")];
            /// The language. By default it is HLSL if `hlsl` is a part of the file's name, else GLSL.
            lang: Option<Language> = [glslc("-x <language>")];
            /// Defines a macro, in place of an earlier one of that name.
            defines: Vec<Define> as "define" = [
                glslc("-D<name>[=<value>]").run(define_as_empty),
                dxc("-D<name>[=<value>]").run(define_as_one),
            ];
            /// Adds a folder in which `#include` looks, after those added before.
            include_folders: Vec<PathBuf> as "include" = [both("-I <folder>").run(include)];

            /// What will load the module.
            target: Target = [
                glslc("--target-env=<target>").run(glslc_target),
                dxc("-fspv-target-env=<target>").run(dxc_target),
            ];
            /// The version of SPIR-V. The default is the newest that the target has to accept.
            spirv: Option<SpirvVersion> = [glslc("--target-spv=spv<version>")];
            /// What the optimiser aims for.
            optimize: Optimize = [
                glslc("-O").is("performance"),
                dxc("-O1").is("performance"),
                dxc("-O2").is("performance"),
                dxc("-O3").is("performance"),
                glslc("-Os").is("size"),
                both("-O0").is("none"),
                dxc("-Od").is("none"),
            ];
            /// Adds the source text and line numbers to the module, and if `full` also variables,
            /// scopes and inlined calls, for RenderDoc's source debugger.
            debug: Debugging as "debug" = [
                glslc("-g").run(debug_lines),
                dxc("-Zi").run(debug_lines),
                dxc("-fspv-debug=source").run(debug_lines),
                dxc("-fspv-debug=line").run(debug_lines),
                glslc("-gVS").is("full"),
                dxc("-fspv-debug=vulkan").is("full"),
                both("-fspv-debug=vulkan-with-source").is("full"),
            ];
            /// Leaves the names of variables, types and functions out of the module.
            strip: bool = [glslc("--strip")];
            /// Keeps unused resources in an optimised module.
            keep_bindings: bool = [glslc("-fpreserve-bindings"), both("-fspv-preserve-bindings")];
            /// Negates the Y of the position that the shader writes.
            invert_y: bool = [glslc("-finvert-y"), both("-fvk-invert-y")];
            /// Makes all floating-point arithmetic `precise`.
            strict_floats: bool = [both("-Gis")];

            /// What becomes of warnings.
            warnings: Warnings = [
                glslc("-w").is("allow"),
                dxc("-no-warnings").is("allow"),
                glslc("-Werror").run(deny_warnings),
                dxc("-WX").run(deny_warnings),
            ];
            /// Sets the level of a lint, or of a group of them, over what was set before.
            lints: Vec<Lint> as "lints" = [
                glslc("-W<lint>").is("warn"),
                glslc("-Wno-<lint>").is("allow"),
                glslc("-Werror=<lint>").is("deny"),
            ];

            /// Numbers the GLSL resources that state no binding, which are otherwise an error.
            auto_bind: bool = [glslc("-fauto-bind-uniforms")];
            /// Numbers the GLSL inputs and outputs that state no location, which are otherwise an error.
            auto_locations: bool = [glslc("-fauto-map-locations")];
            /// Takes OpenGL's GLSL for Vulkan: loose uniforms and atomic counters move into blocks.
            relaxed_rules: bool = [glslc("-R")];
            /// Where the block of loose uniforms is bound, under the relaxed rules.
            default_block: Option<Slot> = [glslc("-fdefault-block <binding> <set>")];

            /// The edition of HLSL.
            hlsl_version: HlslVersion = [both("-HV <edition>")];
            /// Makes HLSL's `half` and minimum-precision types 16 bits wide.
            hlsl_16bit: bool = [glslc("-fhlsl-16bit-types"), dxc("-enable-16bit-types")];
            /// How HLSL buffers are packed.
            layout: Layout = [
                both("-fvk-use-dx-layout").is("dx"),
                both("-fvk-use-gl-layout").is("gl"),
                both("-fvk-use-scalar-layout").is("scalar"),
            ];
            /// How HLSL matrices are stored where the source does not say.
            matrices: Matrices = [both("-Zpc").is("column_major"), both("-Zpr").is("row_major")];
            /// Adds an amount to the bindings of the HLSL registers of one letter, in one space or all.
            shifts: Vec<Shift> as "shift" = [
                both("-fvk-b-shift <n> <space>|all").run(shift),
                both("-fvk-t-shift <n> <space>|all").run(shift),
                both("-fvk-s-shift <n> <space>|all").run(shift),
                both("-fvk-u-shift <n> <space>|all").run(shift),
            ];
            /// Also shifts the HLSL resources that state no register, by the letter of their type.
            auto_shift: bool = [both("-fvk-auto-shift-bindings")];
            /// The set of the HLSL resources that state none. The default is 0.
            default_set: Option<u32> = [both("-auto-binding-space <set>")];
            /// Where the buffer of HLSL's loose uniforms is bound.
            globals_binding: Option<Slot> = [both("-fvk-bind-globals <binding> <set>")];
            /// Where `ResourceDescriptorHeap` is bound.
            resource_heap_binding: Option<Slot> = [both("-fvk-bind-resource-heap <binding> <set>")];
            /// Where `SamplerDescriptorHeap` is bound.
            sampler_heap_binding: Option<Slot> = [both("-fvk-bind-sampler-heap <binding> <set>")];
            /// Where the counters of the buffers in `ResourceDescriptorHeap` are bound.
            counter_heap_binding: Option<Slot> = [both("-fvk-bind-counter-heap <binding> <set>")];
            /// Gives each element of an HLSL array of textures or samplers a binding of its own.
            flatten_resource_arrays: bool = [both("-fspv-flatten-resource-arrays")];
            /// Gives HLSL's storage images no format unless they state one.
            unknown_image_format: bool = [both("-fspv-use-unknown-image-format")];
            /// Loads and stores the matrices of byte-address buffers row by row.
            legacy_buffer_matrices: bool = [both("-fspv-use-legacy-buffer-matrix-order")];
            /// Numbers HLSL's inputs and outputs alphabetically by semantic, not in order of declaration.
            locations_by_semantic: bool = [
                both("-fvk-stage-io-order=alpha").is("true"),
                both("-fvk-stage-io-order=decl").is("false"),
            ];
            /// Gives a pixel shader's `SV_Position` Direct3D's `w`, which is the reciprocal of Vulkan's.
            dx_position_w: bool = [both("-fvk-use-dx-position-w")];
            /// Makes `SV_VertexID` leave out the draw's base vertex, as in Direct3D.
            dx_vertex_id: bool = [both("-fvk-support-nonzero-base-vertex")];
            /// Makes `SV_InstanceID` start at 0 whatever the draw's first instance, as in Direct3D.
            dx_instance_id: bool = [both("-fvk-support-nonzero-base-instance")];
            /// Makes the diverged invocations of an HLSL shader meet again as early as they can.
            maximal_reconvergence: bool = [both("-fspv-enable-maximal-reconvergence")];
            /// Compiles HLSL for the Vulkan memory model.
            vulkan_memory_model: bool = [both("-fspv-use-vulkan-memory-model")];
            /// Records HLSL's semantics, counter buffers and types of resources in the module.
            hlsl_reflection: bool = [both("-fspv-reflect")];
            /// The name of the entry point in an HLSL shader's module. The default is the function's.
            module_entry: Option<String> = [both("-fspv-entrypoint-name=<name>")];
        }
    };
}

/// The same for those that shape only a generated Rust module.
#[doc(hidden)]
#[macro_export]
macro_rules! module_options {
    ($then:ident) => {
        $then! {
            /// Generates a struct for each block, and constants for bindings. The structs need
            /// `bytemuck` with its features `derive` and `min_const_generics`.
            types: bool = [];
            /// Generates types, and layouts as `ash` values.
            ash: bool = [];
            /// Generates types, and layouts as `wgpu` values. The default target becomes wgpu.
            wgpu: bool = [];
            /// Generates types, with `glam`'s vectors and matrices.
            glam: bool = [];
            /// Also writes the shader as `wgsl`, `msl`, `hlsl` or `glsl_es`. The default target
            /// becomes wgpu. It needs the feature `translate`.
            languages: Vec<OutputLanguage> as "translate" = [];
            /// Generates the `RECIPE` with which a running program compiles the shader again.
            hot_reload: bool = [];
            /// Compiles a variant for each combination of the values of these macros.
            variants: Variants as "variants" = [];
            /// Leaves out the variants that have all these values.
            exclusions: Vec<Exclusion> as "exclude" = [];
        }
    };
}
