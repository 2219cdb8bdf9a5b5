//! The wording of what only GLSL reports.

use crate::check::glsl::Extension;
use crate::check::glsl::dialect::gate::{Gate, NEVER};
use crate::diagnostic::{Diagnostic, codes};
use crate::source::Span;

codes! {
    NEEDS_VERSION_OR_EXTENSION: Error,
    EXTENSION_USED: Warn,
    UNSUPPORTED_EXTENSION: Error,
    IGNORED_EXTENSION: Warn,
    MEANINGLESS_ATTRIBUTE: Warn,
    CONTRADICTORY_LAYOUT: Error,
    MISSING_VERSION: Error,
    BAD_VERSION: Error,
    BAD_PROFILE: Error,
    STAGE_NEEDS_VERSION: Error,
    ALL_EXTENSIONS: Error,
    OPENGL_ONLY: Error,
    VULKAN_ONLY: Error,
    DRIVER_CHOSEN_LAYOUT: Error,
    UNIFORM_NEEDS_LOCATION: Error,
    UNIFORM_NEEDS_UNIT: Deny,
    DEFAULT_BLOCK_UNBOUND: Error,
    IGNORED_UNIFORM_VALUE: Deny,
    BINDING_OF_TWO_KINDS: Deny,
    UNIFORM_TOO_LARGE: Error,
    MATCHED_BY_ORDER: Deny,
    RECTANGLE_TEXTURE: Deny,
    RESERVED_NAME: Error,
    NAME_TOO_LONG: Error,
    WRONG_KIND_OF_NAME: Error,
    ONLY_OUTSIDE_FUNCTIONS: Error,
    QUALIFIER_CONFLICT: Error,
    RETIRED_QUALIFIER: Error,
    QUALIFIER_OUT_OF_PLACE: Error,
    MISSING_STORAGE: Error,
    UNKNOWN_LAYOUT: Error,
    BAD_LAYOUT_VALUE: Error,
    BAD_DEFAULT_PRECISION: Error,
    MISSING_PRECISION: Error,
    MISSING_LAYOUT: Error,
    EARLY_WORKGROUP_SIZE: Error,
    DERIVATIVE_GROUP_SHAPE: Error,
    VOID_DECLARATION: Error,
    NESTED_STRUCT: Error,
    TYPE_OUT_OF_PLACE: Error,
    BAD_TYPE_PARAMETERS: Error,
    OVERLOADED_FUNCTION_ARGUMENT: Error,
    ARRAY_NEEDS_SIZE: Error,
    WRONG_ARRAY_SIZE: Error,
    SPECIALIZED_ARRAY_CONSTRUCTOR: Error,
    CONST_NEEDS_CONSTANT: Error,
    BAD_INITIALIZER: Error,
    BAD_CONSTANT_ID: Error,
    LOOSE_UNIFORM: Error,
    STRUCT_OF_RESOURCES: Error,
    IMAGE_NEEDS_FORMAT: Error,
    IMAGE_NEEDS_DIRECTION: Error,
    BAD_BUILT_IN_REDECLARATION: Error,
    BUILT_IN_LEFT_OUT: Error,
    BLOCK_IN_WRONG_STAGE: Error,
    MEMBER_CONTRADICTS_BLOCK: Error,
    SECOND_OF_ITS_KIND: Error,
    MIXED_SHARED_MEMORY: Error,
    REFERENCE_UNDERALIGNED: Error,
    MISALIGNED_LAYOUT_OFFSET: Error,
    OVERLAPPING_LAYOUT_OFFSET: Error,
    DEPTH_AFTER_EARLY_TESTS: Error,
    PER_VERTEX_NEEDS_ARRAY: Error,
    INPUT_NEEDS_FLAT: Error,
    PAYLOAD_LOCATION_TAKEN: Error,
    MISSING_MAIN: Error,
    BAD_MAIN: Error,
    PROTOTYPE_DIFFERS: Error,
    FUNCTION_NOT_IN_ES: Error,
    VARIADIC_FUNCTION: Error,
    COMBINED_SAMPLER_ARGUMENT: Error,
    DROPPED_MEMORY_QUALIFIER: Error,
    LITERAL_OVERFLOWS: Error,
    STRING_AS_VALUE: Error,
    LIST_AS_VALUE: Error,
    INTEGER_EXPECTED: Error,
    CANNOT_INDEX: Error,
    BAD_METHOD_CALL: Error,
    TYPE_NOT_ASSIGNABLE: Error,
    UNREADABLE: Error,
    IGNORED_ACCESS_QUALIFIER: Deny,
    READ_ONLY_IN_STAGE: Error,
    WRITE_TO_OTHER_VERTEX: Error,
    BAD_CONSTRUCTOR_ARGUMENTS: Error,
    CONSTRUCTOR_ARGUMENT_COUNT: Error,
    TILE_IMAGE_CONFLICT: Error,
    BAD_SPIRV_INTRINSIC: Error,
}

pub(super) const RELAXED_RULES: &str =
    "or take OpenGL's shaders as they are, with the option `relaxed_rules` (`-R`)";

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
    let error = NEEDS_VERSION_OR_EXTENSION.says(title).at(span);
    match extension {
        Some(extension) => error.help(format!("add `#extension {} : require`", extension.name())),
        None => error,
    }
}

pub(super) fn extension_used(what: &str, extension: Extension, span: Span) -> Diagnostic {
    EXTENSION_USED
        .says(format!("{} uses {}", quoted(what), extension.name()))
        .at(span)
}

pub(super) fn unknown_extension(name: &str, is_required: bool, span: Span) -> Diagnostic {
    let code = if is_required {
        UNSUPPORTED_EXTENSION
    } else {
        IGNORED_EXTENSION
    };
    code.says(format!("the extension `{name}` is not supported"))
        .at(span)
}

pub(super) fn ignored_attribute(name: &str, span: Span) -> Diagnostic {
    MEANINGLESS_ATTRIBUTE
        .says(format!("the attribute `{name}` has no meaning here"))
        .at(span)
}

pub(super) fn contradiction(what: &str, span: Span, first: Span) -> Diagnostic {
    CONTRADICTORY_LAYOUT
        .says(format!("`{what}` contradicts an earlier layout"))
        .at(span)
        .label(first, "stated here")
}

/// Each row is a message: its name, what it takes before its span, its code, its title, and any help.
macro_rules! messages {
    ($($name:ident($($argument:ident: $ty:ty),*) $code:ident $title:literal $(, $help:literal)?;)+) => {$(
        pub(super) fn $name($($argument: $ty,)* span: Span) -> Diagnostic {
            $code.says(format!($title)).at(span)$(.help(format!($help)))?
        }
    )+};
}

messages! {
    // Directives.
    no_version() MISSING_VERSION "this shader has no `#version`", "start it with `#version 450`";
    unknown_version(number: u32) BAD_VERSION "SPIR-V has no GLSL of version {number}",
        "the versions are 140, 150, 330, 400 to 460, and `300 es` to `320 es`";
    version_needs_es(number: u32) BAD_VERSION "version {number} is one of GLSL ES",
        "write `#version {number} es`";
    compatibility_profile() BAD_PROFILE "SPIR-V has no compatibility profile";
    early_profile() BAD_PROFILE "versions before 150 have no profile";
    stage_needs_version(stage: &str, first: u32) STAGE_NEEDS_VERSION
        "a {stage} shader needs `#version {first}`";
    all_extensions() ALL_EXTENSIONS "`all` can only be set to `warn` or `disable`";

    // OpenGL.
    not_in_vulkan(name: &str) OPENGL_ONLY "`{name}` is part of OpenGL, but not of Vulkan";
    not_in_opengl(name: &str) VULKAN_ONLY "`{name}` is part of Vulkan, but not of OpenGL";
    rectangle_texture() RECTANGLE_TEXTURE "no Vulkan device takes rectangle textures",
        "use a 2D one, with `texelFetch` or a sampler that has `unnormalizedCoordinates`";
    drivers_rule(name: &str) DRIVER_CHOSEN_LAYOUT "SPIR-V has no `{name}` layout", "write `std140`";
    uniform_needs_location() UNIFORM_NEEDS_LOCATION "this uniform needs `layout(location = ..)`",
        "or have locations assigned, with the option `auto_locations` (`-fauto-map-locations`)";
    stuck_on_first_unit() UNIFORM_NEEDS_UNIT "without a binding or a location, this stays on unit 0",
        "add `layout(binding = ..)`, or the option `auto_bind` (`-fauto-bind-uniforms`)";
    overlapping_counter(offset: u32) OVERLAPPING_LAYOUT_OFFSET
        "the counter at offset {offset} overlaps another";
    default_block_unbound() DEFAULT_BLOCK_UNBOUND "the block of loose uniforms needs a binding",
        "give the option `default_block(set = 0, binding = 0)` (`-fdefault-block 0 0`), or `auto_bind`";
    ignored_default() IGNORED_UNIFORM_VALUE "Vulkan's uniforms have no initial values",
        "remove it, and write it to the buffer instead";
    shared_binding(binding: u32) BINDING_OF_TWO_KINDS "in Vulkan, two resources cannot share binding {binding}",
        "change one, or have it changed with the option `auto_bind` (`-fauto-bind-uniforms`)";
    too_many_parts(most: u32) UNIFORM_TOO_LARGE
        "a uniform that holds textures can have at most {most} parts";

    // Names.
    reserved_in_es(name: &str) RESERVED_NAME "`{name}` is a reserved word in GLSL ES";
    name_too_long(most: usize) NAME_TOO_LONG
        "in GLSL ES, a name can have at most {most} characters";
    reserved_prefix(name: &str) RESERVED_NAME
        "cannot declare `{name}`: names that start with `gl_` are reserved";
    type_as_name(name: &str) RESERVED_NAME "cannot declare `{name}`, which is a built-in type";
    wrong_kind(name: &str, is: &str, wanted: &str) WRONG_KIND_OF_NAME
        "`{name}` is {is}, not {wanted}";
    only_global() ONLY_OUTSIDE_FUNCTIONS "this can only stand outside functions";

    // Qualifiers.
    conflicting_qualifiers(first: &str, second: &str) QUALIFIER_CONFLICT
        "`{second}` cannot be added to `{first}`";
    retired_qualifier(word: &str) RETIRED_QUALIFIER
        "this version of GLSL has no `{word}`", "use `in` or `out`";
    misplaced_qualifier(word: &str, site: &str) QUALIFIER_OUT_OF_PLACE
        "`{word}` cannot be used on {site}";
    qualifier_on_type(word: &str, ty: &str) QUALIFIER_OUT_OF_PLACE
        "`{word}` cannot be used on the type `{ty}`";
    only_on_built_in(word: &str, owner: &str) QUALIFIER_OUT_OF_PLACE
        "`{word}` can only be used on `{owner}`";
    lone_qualifiers() MISSING_STORAGE
        "qualifiers alone need one of `in`, `out`, `uniform` and `buffer`";
    unknown_layout(name: &str) UNKNOWN_LAYOUT "`{name}` is no layout qualifier";
    layout_needs_number(name: &str) BAD_LAYOUT_VALUE
        "`{name}` needs a number", "write `{name} = 1`";
    layout_takes_no_number(name: &str) BAD_LAYOUT_VALUE "`{name}` takes no number";
    below_least(name: &str, least: u32) BAD_LAYOUT_VALUE "`{name}` must be at least {least}";
    above_most(name: &str, most: u32) BAD_LAYOUT_VALUE "`{name}` must be at most {most}";
    not_power_of_two(name: &str) BAD_LAYOUT_VALUE "`{name}` must be a power of 2";
    bad_default_precision() BAD_DEFAULT_PRECISION
        "only `float`, `int` and opaque types have a default precision";
    no_precision(ty: &str) MISSING_PRECISION
        "`{ty}` has no default precision here", "add `precision highp {ty};`";
    missing_mode(stage: &str, example: &str) MISSING_LAYOUT
        "a {stage} shader needs a line such as `{example}`";
    workgroup_size_unknown() EARLY_WORKGROUP_SIZE
        "`gl_WorkGroupSize` is used before the size is stated",
        "put `layout(local_size_x = ..) in;` first";
    derivative_group_size(rule: &str) DERIVATIVE_GROUP_SHAPE
        "these derivative groups need a workgroup with {rule}";

    // Types and arrays.
    void_data() VOID_DECLARATION "nothing can be declared as `void`";
    nested_struct() NESTED_STRUCT "a struct cannot be defined inside a struct or block";
    type_at_site(ty: &str, site: &str) TYPE_OUT_OF_PLACE "{site} cannot have the type `{ty}`";
    cooperative_parameters() BAD_TYPE_PARAMETERS
        "`coopmat` needs a component type, a scope, two sizes and a use",
        "as in `coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA>`";
    tensor_parameters(name: &str, expected: &str) BAD_TYPE_PARAMETERS
        "`{name}` needs constants: {expected}";
    overloaded_argument() OVERLOADED_FUNCTION_ARGUMENT
        "a function that is an argument cannot have overloads";
    size_needed() ARRAY_NEEDS_SIZE "this array needs a size";
    inner_size_needed() ARRAY_NEEDS_SIZE "only the outermost size of an array can be left out";
    variable_index() ARRAY_NEEDS_SIZE "an array without a size takes only constant indices";
    size_too_small(index: u32) WRONG_ARRAY_SIZE
        "this size is too small for the index {index}, which is in use";
    size_of_stage(name: &str, stated: u32, count: u32) WRONG_ARRAY_SIZE
        "`{name}` has {stated} elements, but the stage's layout gives it {count}";
    array_above_limit(name: &str, most: u32) WRONG_ARRAY_SIZE
        "`{name}` can have at most {most} elements";
    specialized_size() SPECIALIZED_ARRAY_CONSTRUCTOR
        "an array whose size is specialized cannot be constructed";

    // Variables.
    global_not_constant() CONST_NEEDS_CONSTANT
        "a global `const` needs a constant value", "remove `const`";
    not_for_heap(ty: &str) TYPE_OUT_OF_PLACE "a descriptor heap cannot be seen as `{ty}`",
        "it is an array of textures, images, samplers, blocks or acceleration structures";
    nested_zeros() BAD_INITIALIZER "`{{}}` can only initialise a whole variable";
    constant_needs_value() CONST_NEEDS_CONSTANT "a `const` needs a value";
    bad_specialization() BAD_CONSTANT_ID
        "a specialization constant must be a scalar with a constant value";
    misplaced_initializer(site: &str) BAD_INITIALIZER "{site} cannot have an initial value";
    list_for_scalar(ty: &str) BAD_INITIALIZER "a list cannot initialise `{ty}`";
    no_zeros(ty: &str) BAD_INITIALIZER "`{{}}` cannot initialise `{ty}`";
    loose_uniform() LOOSE_UNIFORM
        "Vulkan has no uniforms outside blocks, but for textures and the like",
        "put it in a block: `layout(binding = 0) uniform Parameters {{ .. }};`";
    buffer_outside_block() QUALIFIER_OUT_OF_PLACE "`buffer` can only be used on a block";
    struct_of_resources() STRUCT_OF_RESOURCES
        "Vulkan has no structs that hold textures, images or samplers",
        "declare each as a uniform of its own";
    resource_needs_uniform(ty: &str) TYPE_OUT_OF_PLACE
        "only a uniform or a parameter can have the type `{ty}`";
    attachment_needs_index() MISSING_LAYOUT
        "a subpass input needs `layout(input_attachment_index = ..)`";
    image_needs_format() IMAGE_NEEDS_FORMAT "an image that can be read needs a format",
        "add one such as `layout(rgba8)`, or `writeonly`, or GL_EXT_shader_image_load_formatted";
    image_needs_direction() IMAGE_NEEDS_DIRECTION
        "in GLSL ES, an image of this format must be `readonly` or `writeonly`";
    bad_redeclaration(name: &str) BAD_BUILT_IN_REDECLARATION
        "this does not agree with the built-in `{name}`";
    late_redeclaration(name: &str) BAD_BUILT_IN_REDECLARATION
        "`{name}` can be redeclared only once, and before it is used";
    not_redeclared(name: &str) BUILT_IN_LEFT_OUT
        "the shader's redeclaration of the block leaves out `{name}`";
    no_such_block(name: &str, stage: &str) BAD_BUILT_IN_REDECLARATION
        "a {stage} shader has no built-in block `{name}` with this storage and instance name";

    // Blocks.
    block_needs_storage() MISSING_STORAGE
        "a block needs one of `in`, `out`, `uniform` and `buffer`";
    block_in_stage(side: &str, stage: &str) BLOCK_IN_WRONG_STAGE
        "a {stage} shader cannot have an `{side}` block";
    member_storage() MEMBER_CONTRADICTS_BLOCK "a member cannot have another storage than its block";
    member_contradicts(word: &str) MEMBER_CONTRADICTS_BLOCK
        "a member cannot have another `{word}` than its block";
    only_one(word: &str) SECOND_OF_ITS_KIND "a shader can have only one `{word}` block";
    mixed_shared_memory() MIXED_SHARED_MEMORY
        "shared memory must be either all in blocks or all outside them";
    reference_alignment(least: u32) REFERENCE_UNDERALIGNED
        "`buffer_reference_align` is smaller than a scalar of the block",
        "write `buffer_reference_align = {least}`";
    misaligned(offset: u32, align: u32) MISALIGNED_LAYOUT_OFFSET
        "the offset {offset} is not a multiple of {align}";
    overlapping_member(name: &str) OVERLAPPING_LAYOUT_OFFSET "`{name}` overlaps another member";

    // Inputs and outputs.
    late_depth() DEPTH_AFTER_EARLY_TESTS
        "`gl_FragDepth` cannot be written with `early_fragment_tests`";
    must_be_array(stage: &str) PER_VERTEX_NEEDS_ARRAY "in a {stage} shader, this must be an array",
        "add `[]` for an element per vertex or primitive";
    matched_by_order() MATCHED_BY_ORDER
        "without a location, this meets the other stage's variable by order, and not by name",
        "add `#extension GL_ARB_separate_shader_objects : require` and `layout(location = ..)`, or \
         the option `auto_locations` if both stages declare the same in the same order";
    needs_flat(ty: &str) INPUT_NEEDS_FLAT
        "an input of type `{ty}` cannot be interpolated", "add `flat`";
    needs_layout(word: &str, other: &str) MISSING_LAYOUT "`{word}` needs `{other}` too";
    component_misfit(ty: &str, first: u32) BAD_LAYOUT_VALUE
        "`{ty}` cannot start at component {first}";
    some_members_located() MISSING_LAYOUT
        "a block without a location needs one on all its members or on none";
    location_taken(location: u32) PAYLOAD_LOCATION_TAKEN "location {location} is taken";
    second_payload() SECOND_OF_ITS_KIND "a shader can have only one variable with this storage";
    overlapping_capture(offset: u32) OVERLAPPING_LAYOUT_OFFSET
        "what is captured at offset {offset} overlaps something else";
    bad_stride(least: u32, align: u32) BAD_LAYOUT_VALUE
        "this stride must be a multiple of {align} from {least} on";

    // Functions.
    no_entry() MISSING_MAIN "this shader has no function `main`";
    entry_signature() BAD_MAIN
        "the entry point must take and return nothing", "write `void main()`";
    declarations_differ(name: &str) PROTOTYPE_DIFFERS
        "`{name}` was declared with another result or other qualifiers";
    es_function(name: &str) FUNCTION_NOT_IN_ES
        "GLSL ES does not allow `{name}` to be declared here";
    never_out() QUALIFIER_OUT_OF_PLACE "a constant or opaque parameter cannot be `out` or `inout`";
    variadic() VARIADIC_FUNCTION "only a `spirv_instruction` can take `...`";
    combined_argument() COMBINED_SAMPLER_ARGUMENT
        "a texture can only be combined with a sampler where it is sampled",
        "pass the texture and the sampler separately";
    dropped_qualifier(word: &str) DROPPED_MEMORY_QUALIFIER
        "this image is `{word}`, but the parameter is not";

    // Expressions.
    literal_too_large(bits: u32) LITERAL_OVERFLOWS "this number does not fit {bits} bits";
    misplaced_string() STRING_AS_VALUE
        "a string can only be the argument of a function that takes one";
    misplaced_list() LIST_AS_VALUE "a list can only initialise a declaration";
    not_an_integer(ty: &str) INTEGER_EXPECTED "expected an integer, found `{ty}`";
    not_indexable(ty: &str) CANNOT_INDEX "cannot index a value of type `{ty}`";
    no_method(ty: &str, name: &str) BAD_METHOD_CALL "`{ty}` has no method `{name}`";
    length_with_arguments() BAD_METHOD_CALL "`length` takes no arguments";
    length_unknown() ARRAY_NEEDS_SIZE "the length of this array is not known";
    not_assignable(ty: &str) TYPE_NOT_ASSIGNABLE "cannot assign a value of type `{ty}`";
    unreadable(name: &str, word: &str) UNREADABLE "cannot read `{name}`, which is `{word}`";
    broken_promise(access: &str, word: &str) IGNORED_ACCESS_QUALIFIER
        "this is {access}, though it is `{word}`", "remove `{word}` from its declaration";
    read_only_in_stage(name: &str, stage: &str) READ_ONLY_IN_STAGE
        "a {stage} shader can only read `{name}`";
    other_vertex() WRITE_TO_OTHER_VERTEX
        "an invocation can only write its own vertex", "index with `gl_InvocationID`";
    no_constructor(ty: &str, arguments: &str) BAD_CONSTRUCTOR_ARGUMENTS
        "cannot construct `{ty}` from `({arguments})`";
    unused_argument(ty: &str) CONSTRUCTOR_ARGUMENT_COUNT "`{ty}` is complete before this argument";
    matrix_among_arguments() BAD_CONSTRUCTOR_ARGUMENTS
        "a matrix that is made from a matrix takes no other argument";
    too_few_components(ty: &str, wanted: usize, given: usize) CONSTRUCTOR_ARGUMENT_COUNT
        "`{ty}` needs {wanted} components, but gets {given}";
    wrong_count(ty: &str, wanted: usize, given: usize) CONSTRUCTOR_ARGUMENT_COUNT
        "`{ty}` needs {wanted} values, but gets {given}";

    // Extensions.
    heap_outside_block() QUALIFIER_OUT_OF_PLACE "a heap can only be seen as a block";
    array_of_heaps() TYPE_OUT_OF_PLACE "a heap block cannot be an array", "make its last member one";
    wrong_heap(ty: &str) TYPE_OUT_OF_PLACE "this heap cannot hold a `{ty}`",
        "a `samplerheap` holds samplers, and a `resourceheap` textures, images, buffers and acceleration structures";
    heap_offset_varies() BAD_LAYOUT_VALUE "a heap's offset must not change while the shader runs",
        "use a constant, a push constant, a uniform or a `readonly` buffer";
    tensor_resource_parameters() BAD_TYPE_PARAMETERS "`tensorARM` needs an element type and a rank from 1 on",
        "as in `tensorARM<float, 4>`";
    size_left_to_device() EARLY_WORKGROUP_SIZE
        "with a tile shading rate, the device picks `gl_WorkGroupSize`";
    tile_image_differs() TILE_IMAGE_CONFLICT
        "this output has another kind of number than the tile image at its location";
    tile_image_and_subpass() TILE_IMAGE_CONFLICT "a shader cannot have both tile images and subpass inputs";
    old_cooperative_parameters() BAD_TYPE_PARAMETERS "this type needs a number of bits, a scope and two sizes",
        "as in `fcoopmatNV<16, gl_ScopeSubgroup, 16, 8>`";
    vector_parameters(name: &str) BAD_TYPE_PARAMETERS "`{name}` needs a component type and a size",
        "as in `{name}<float, 8>`";
    vector_size(most: u32) BAD_TYPE_PARAMETERS "a vector has from 1 to {most} components";
    too_many_vector_sizes() BAD_TYPE_PARAMETERS "this shader has too many specialized sizes of vectors",
        "give each size a name, with `const`";

    // Inline SPIR-V.
    spirv_needs_number() BAD_SPIRV_INTRINSIC "this needs SPIR-V's number for what it stands for";
    bad_setting(name: &str) BAD_SPIRV_INTRINSIC "this is no valid setting of `{name}`";
    unknown_enumerant(what: &str, number: u32) BAD_SPIRV_INTRINSIC
        "no {what} of SPIR-V has the number {number}";
    not_a_literal() BAD_SPIRV_INTRINSIC "this operand must be a constant number";
    instruction_with_body() BAD_SPIRV_INTRINSIC "a `spirv_instruction` cannot have a body";
}
