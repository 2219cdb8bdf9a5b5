//! The wording of what only GLSL reports.

use super::Extension;
use super::gate::{Gate, NEVER};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// Prose as it is, and a word of the shader in backticks.
fn quoted(what: &str) -> String {
    match what.contains(' ') {
        true => what.to_owned(),
        false => format!("`{what}`"),
    }
}

pub(super) fn closed_gate(what: &str, gate: Gate, is_es: bool, span: Span) -> Diagnostic {
    let what = quoted(what);
    let (first, suffix) = if is_es {
        (gate.es, " es")
    } else {
        (gate.desktop, "")
    };
    let version = (first != NEVER).then(|| format!("`#version {first}{suffix}`"));
    let extension = gate
        .extensions
        .iter()
        .find(|extension| extension.is_for(is_es));
    let title = match (version, extension.map(|extension| extension.name())) {
        (Some(version), Some(name)) => format!("{what} needs {version} or {name}"),
        (Some(version), None) => format!("{what} needs {version}"),
        (None, Some(name)) => format!("{what} needs {name}"),
        (None, None) if is_es => format!("{what} is not part of GLSL ES"),
        (None, None) => format!("{what} is not part of desktop GLSL"),
    };
    let error = Diagnostic::error(title).at(span);
    match extension {
        Some(extension) => error.help(format!("add `#extension {} : require`", extension.name())),
        None => error,
    }
}

pub(super) fn extension_used(what: &str, extension: Extension, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("{} uses {}", quoted(what), extension.name())).at(span)
}

pub(super) fn unknown_extension(name: &str, is_required: bool, span: Span) -> Diagnostic {
    let title = format!("the extension `{name}` is not supported");
    let report = if is_required {
        Diagnostic::error
    } else {
        Diagnostic::warning
    };
    report(title).at(span)
}

pub(super) fn ignored_attribute(name: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("the attribute `{name}` has no meaning here")).at(span)
}

pub(super) fn contradiction(what: &str, span: Span, first: Span) -> Diagnostic {
    Diagnostic::error(format!("`{what}` contradicts an earlier layout"))
        .at(span)
        .label(first, "stated here")
}

/// Each row is an error: its name, what it takes before its span, its title, and any help.
macro_rules! errors {
    ($($name:ident($($argument:ident: $ty:ty),*) $title:literal $(, $help:literal)?;)+) => {$(
        pub(super) fn $name($($argument: $ty,)* span: Span) -> Diagnostic {
            Diagnostic::error(format!($title)).at(span)$(.help(format!($help)))?
        }
    )+};
}

errors! {
    // Directives.
    no_version() "this shader has no `#version`", "start it with `#version 450`";
    unknown_version(number: u32) "Vulkan has no GLSL of version {number}",
        "the versions are 140, 150, 330, 400 to 460, `310 es` and `320 es`";
    version_needs_es(number: u32) "version {number} is one of GLSL ES",
        "write `#version {number} es`";
    compatibility_profile() "Vulkan has no compatibility profile";
    early_profile() "versions before 150 have no profile";
    stage_needs_version(stage: &str, first: u32) "a {stage} shader needs `#version {first}`";
    all_extensions() "`all` can only be set to `warn` or `disable`";
    not_in_vulkan(name: &str) "`{name}` is part of OpenGL, but not of Vulkan";

    // Names.
    reserved_in_es(name: &str) "`{name}` is a reserved word in GLSL ES";
    name_too_long(most: usize) "in GLSL ES, a name can have at most {most} characters";
    reserved_prefix(name: &str) "cannot declare `{name}`: names that start with `gl_` are reserved";
    type_as_name(name: &str) "cannot declare `{name}`, which is a built-in type";
    wrong_kind(name: &str, is: &str, wanted: &str) "`{name}` is {is}, not {wanted}";
    only_global() "this can only stand outside functions";

    // Qualifiers.
    conflicting_qualifiers(first: &str, second: &str) "`{second}` cannot be added to `{first}`";
    retired_qualifier(word: &str) "this version of GLSL has no `{word}`", "use `in` or `out`";
    misplaced_qualifier(word: &str, site: &str) "`{word}` cannot be used on {site}";
    qualifier_on_type(word: &str, ty: &str) "`{word}` cannot be used on the type `{ty}`";
    only_on_built_in(word: &str, owner: &str) "`{word}` can only be used on `{owner}`";
    lone_qualifiers() "qualifiers alone need one of `in`, `out`, `uniform` and `buffer`";
    unknown_layout(name: &str) "`{name}` is no layout qualifier";
    layout_needs_number(name: &str) "`{name}` needs a number", "write `{name} = 1`";
    layout_takes_no_number(name: &str) "`{name}` takes no number";
    below_least(name: &str, least: u32) "`{name}` must be at least {least}";
    above_most(name: &str, most: u32) "`{name}` must be at most {most}";
    not_power_of_two(name: &str) "`{name}` must be a power of 2";
    bad_default_precision() "only `float`, `int` and opaque types have a default precision";
    no_precision(ty: &str) "`{ty}` has no default precision here", "add `precision highp {ty};`";
    missing_mode(stage: &str, example: &str) "a {stage} shader needs a line such as `{example}`";
    workgroup_size_unknown() "`gl_WorkGroupSize` is used before the size is stated",
        "put `layout(local_size_x = ..) in;` first";
    derivative_group_size(rule: &str) "these derivative groups need a workgroup with {rule}";

    // Types and arrays.
    void_data() "nothing can be declared as `void`";
    nested_struct() "a struct cannot be defined inside a struct or block";
    type_at_site(ty: &str, site: &str) "{site} cannot have the type `{ty}`";
    cooperative_parameters() "`coopmat` needs a component type, a scope, two sizes and a use",
        "as in `coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>`";
    tensor_parameters(name: &str, expected: &str) "`{name}` needs constants: {expected}";
    overloaded_argument() "a function that is an argument cannot have overloads";
    size_needed() "this array needs a size";
    inner_size_needed() "only the outermost size of an array can be left out";
    variable_index() "an array without a size takes only constant indices";
    size_too_small(index: u32) "this size is too small for the index {index}, which is in use";
    size_of_stage(name: &str, stated: u32, count: u32)
        "`{name}` has {stated} elements, but the stage's layout gives it {count}";
    array_above_limit(name: &str, most: u32) "`{name}` can have at most {most} elements";
    specialized_size() "an array whose size is specialized cannot be constructed";

    // Variables.
    global_not_constant() "a global `const` needs a constant value", "remove `const`";
    not_for_heap(ty: &str) "a descriptor heap cannot be seen as `{ty}`",
        "it is an array of textures, images, samplers, blocks or acceleration structures";
    nested_zeros() "`{{}}` can only initialise a whole variable";
    constant_needs_value() "a `const` needs a value";
    bad_specialization() "a specialization constant must be a scalar with a constant value";
    misplaced_initializer(site: &str) "{site} cannot have an initial value";
    list_for_scalar(ty: &str) "a list cannot initialise `{ty}`";
    no_zeros(ty: &str) "`{{}}` cannot initialise `{ty}`";
    loose_uniform() "Vulkan has no uniforms outside blocks, but for textures and the like",
        "put it in a block: `layout(binding = 0) uniform Parameters {{ .. }};`";
    buffer_outside_block() "`buffer` can only be used on a block";
    struct_of_resources() "Vulkan has no structs that hold textures, images or samplers",
        "declare each as a uniform of its own";
    resource_needs_uniform(ty: &str) "only a uniform or a parameter can have the type `{ty}`";
    attachment_needs_index() "a subpass input needs `layout(input_attachment_index = ..)`";
    image_needs_format() "an image that can be read needs a format",
        "add one such as `layout(rgba8)`, or `writeonly`, or GL_EXT_shader_image_load_formatted";
    image_needs_direction() "in GLSL ES, an image of this format must be `readonly` or `writeonly`";
    bad_redeclaration(name: &str) "this does not agree with the built-in `{name}`";
    late_redeclaration(name: &str) "`{name}` can be redeclared only once, and before it is used";
    not_redeclared(name: &str) "the shader's redeclaration of the block leaves out `{name}`";
    no_such_block(name: &str, stage: &str)
        "a {stage} shader has no built-in block `{name}` with this storage and instance name";

    // Blocks.
    block_needs_storage() "a block needs one of `in`, `out`, `uniform` and `buffer`";
    block_in_stage(side: &str, stage: &str) "a {stage} shader cannot have an `{side}` block";
    member_storage() "a member cannot have another storage than its block";
    member_contradicts(word: &str) "a member cannot have another `{word}` than its block";
    only_one(word: &str) "a shader can have only one `{word}` block";
    mixed_shared_memory() "shared memory must be either all in blocks or all outside them";
    misaligned(offset: u32, align: u32) "the offset {offset} is not a multiple of {align}";
    overlapping_member(name: &str) "`{name}` overlaps another member";

    // Inputs and outputs.
    late_depth() "`gl_FragDepth` cannot be written with `early_fragment_tests`";
    must_be_array(stage: &str) "in a {stage} shader, this must be an array",
        "add `[]` for an element per vertex or primitive";
    needs_flat(ty: &str) "an input of type `{ty}` cannot be interpolated", "add `flat`";
    needs_layout(word: &str, other: &str) "`{word}` needs `{other}` too";
    component_misfit(ty: &str, first: u32) "`{ty}` cannot start at component {first}";
    some_members_located() "a block without a location needs one on all its members or on none";
    location_taken(location: u32) "location {location} is taken";
    second_payload() "a shader can have only one variable with this storage";
    overlapping_capture(offset: u32) "what is captured at offset {offset} overlaps something else";
    bad_stride(least: u32, align: u32) "this stride must be a multiple of {align} from {least} on";

    // Functions.
    no_entry() "this shader has no function `main`";
    entry_signature() "the entry point must take and return nothing", "write `void main()`";
    declarations_differ(name: &str) "`{name}` was declared with another result or other qualifiers";
    es_function(name: &str) "GLSL ES does not allow `{name}` to be declared here";
    never_out() "a constant or opaque parameter cannot be `out` or `inout`";
    variadic() "only a `spirv_instruction` can take `...`";
    not_callable() "only a function or a type can be called";
    combined_argument() "a texture can only be combined with a sampler where it is sampled",
        "pass the texture and the sampler separately";
    dropped_qualifier(word: &str) "this image is `{word}`, but the parameter is not";

    // Expressions.
    literal_too_large(bits: u32) "this number does not fit {bits} bits";
    misplaced_string() "a string can only be the argument of a function that takes one";
    misplaced_list() "a list can only initialise a declaration";
    not_an_integer(ty: &str) "expected an integer, found `{ty}`";
    not_indexable(ty: &str) "cannot index a value of type `{ty}`";
    no_method(ty: &str, name: &str) "`{ty}` has no method `{name}`";
    length_with_arguments() "`length` takes no arguments";
    length_unknown() "the length of this array is not known";
    not_assignable(ty: &str) "cannot assign a value of type `{ty}`";
    unreadable(name: &str, word: &str) "cannot read `{name}`, which is `{word}`";
    read_only_in_stage(name: &str, stage: &str) "a {stage} shader can only read `{name}`";
    other_vertex() "an invocation can only write its own vertex", "index with `gl_InvocationID`";
    no_constructor(ty: &str, arguments: &str) "cannot construct `{ty}` from `({arguments})`";
    unused_argument(ty: &str) "`{ty}` is complete before this argument";
    matrix_among_arguments() "a matrix that is made from a matrix takes no other argument";
    too_few_components(ty: &str, wanted: usize, given: usize)
        "`{ty}` needs {wanted} components, but gets {given}";
    wrong_count(ty: &str, wanted: usize, given: usize)
        "`{ty}` needs {wanted} values, but gets {given}";

    // Inline SPIR-V.
    spirv_needs_number() "this needs SPIR-V's number for what it stands for";
    bad_setting(name: &str) "this is no valid setting of `{name}`";
    unknown_enumerant(what: &str, number: u32) "no {what} of SPIR-V has the number {number}";
    not_a_literal() "this operand must be a constant number";
    instruction_with_body() "a `spirv_instruction` cannot have a body";
}
