//! The wording of what the HLSL checker reports.

use crate::check::messages::{no_member, suggest};
use crate::diagnostic::{Diagnostic, Severity, closest};
use crate::options::{RegisterKind, Stage};
use crate::source::Span;
use crate::tree::{Scalar, Shape, Type};

fn error(title: impl Into<String>, span: Span) -> Diagnostic {
    Diagnostic::error(title).at(span)
}

fn counted(least: usize, most: usize, noun: &str) -> String {
    match (least, most) {
        (0, 0) => format!("no {noun}s"),
        (1, 1) => format!("1 {noun}"),
        (1, usize::MAX) => format!("at least 1 {noun}"),
        (_, usize::MAX) => format!("at least {least} {noun}s"),
        _ if least == most => format!("{least} {noun}s"),
        _ => format!("{least} to {most} {noun}s"),
    }
}

fn quoted(names: &[&str]) -> String {
    let names: Vec<_> = names.iter().map(|name| format!("`{name}`")).collect();
    names.join(", ")
}

// Names and types.

/// `kind` is what the name should have been, such as "type".
pub(super) fn wrong_kind(name: &str, kind: &str, span: Span) -> Diagnostic {
    error(format!("`{name}` is not a {kind}"), span)
}

/// Such as: `what` "a bit-field" must be `wanted` "an integer".
pub(super) fn wrong_type(what: &str, wanted: &str, found: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} must be {wanted}")).label(span, format!("this is `{found}`"))
}

pub(super) fn not_constant(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} must be a constant")).label(span, "not known when compiling")
}

pub(super) fn with_hlsl_name(problem: Diagnostic, counterpart: &str) -> Diagnostic {
    problem.help(format!("that is GLSL; HLSL has {counterpart}"))
}

pub(super) fn with_later_function(problem: Diagnostic, declared: Span) -> Diagnostic {
    problem
        .label(declared, "declared only here")
        .help("move the function up, or put a prototype before its first call")
}

pub(super) fn buffer_as_value(name: &str, span: Span) -> Diagnostic {
    error(format!("`{name}` is a `cbuffer`, not a value"), span)
        .help("its members are globals: name them on their own")
}

/// A type or an intrinsic that Direct3D has.
pub(super) fn unsupported(name: &str, span: Span) -> Diagnostic {
    let problem = crate::check::messages::unsupported(&format!("`{name}`"), span);
    match name {
        "vk::ext_type" => problem.help("write `vk::SpirvType` or `vk::SpirvOpaqueType`"),
        _ if name.starts_with("tex") => problem
            .help("declare a `Texture2D` or its like and a `SamplerState`, and call `Sample`"),
        _ if name.ends_with("64") => problem.help(
            "call the `Interlocked` function on an element of a `RWStructuredBuffer<uint64_t>`",
        ),
        _ if name.ends_with("FloatBitwise") => {
            problem.help("keep the bits in a `uint`, or call the method of a `RWByteAddressBuffer`")
        }
        _ => problem,
    }
}

pub(super) fn needs_2021(feature: &str, span: Span) -> Diagnostic {
    error(format!("{feature} need HLSL 2021"), span)
        .help("set `hlsl_version = \"2021\"`, or pass `-HV 2021`")
}

pub(super) fn needs_16_bits(name: &str, span: Span) -> Diagnostic {
    error(format!("`{name}` needs 16-bit types"), span)
        .help("set `hlsl_16bit`, or pass `-fhlsl-16bit-types`")
}

pub(super) fn incomplete(ty: &str, span: Span) -> Diagnostic {
    match ty {
        "void" => error("there are no values of type `void`", span),
        _ => error(format!("`{ty}` is not defined at this point"), span),
    }
}

pub(super) fn size_missing(name: &str, span: Span) -> Diagnostic {
    error(format!("the array `{name}` needs a size"), span)
        .note("only an initialiser or the application can supply one")
}

pub(super) fn inner_size_missing(span: Span) -> Diagnostic {
    error("only an array's first size may be left out", span)
}

pub(super) fn nothing_to_deduce(span: Span) -> Diagnostic {
    error("an `auto` variable needs an initialiser", span)
}

pub(super) fn no_size(ty: &str, span: Span) -> Diagnostic {
    error(format!("`{ty}` has no size"), span)
}

pub(super) fn bad_element(family: &str, found: &str, wanted: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{family}` cannot hold `{found}`"))
        .label(span, format!("needs {wanted}"))
}

pub(super) fn second_base(span: Span) -> Diagnostic {
    error(
        "a struct may have only one base that is not an interface",
        span,
    )
}

pub(super) fn empty_bit_field(span: Span) -> Diagnostic {
    error("a bit-field with a name needs at least one bit", span)
}

pub(super) fn assertion_failed(message: Option<&str>, span: Span) -> Diagnostic {
    let title = message.map_or("static assertion failed".to_owned(), |text| {
        format!("static assertion failed: {text}")
    });
    Diagnostic::error(title).label(span, "this is false")
}

// Expressions.

pub(super) fn truncation(from: &str, to: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("`{from}` is cut down to `{to}`"))
        .at(span)
        .help("if that is meant, say so with a swizzle or a cast")
}

pub(super) fn bad_cast(from: &str, to: &str, span: Span) -> Diagnostic {
    error(format!("cannot cast `{from}` to `{to}`"), span)
}

pub(super) fn component_count(ty: &str, wanted: usize, found: usize, span: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "`{ty}` needs {}",
        counted(wanted, wanted, "component")
    ))
    .label(span, format!("this has {found}"))
}

pub(super) fn too_many_components(limit: usize, span: Span) -> Diagnostic {
    Diagnostic::error("this value has too many components")
        .label(span, format!("the limit is {limit}"))
}

pub(super) fn misplaced_list(span: Span) -> Diagnostic {
    error("a list in braces needs a type to initialise", span)
        .help("write a constructor, such as `float2(1, 2)`")
}

pub(super) fn condition_not_scalar(found: &str, span: Span) -> Diagnostic {
    wrong_type("a condition", "a scalar", found, span).help("use `any` or `all`")
}

pub(super) fn vector_logic(operator: &str, span: Span) -> Diagnostic {
    let function = match operator {
        "&&" => "and",
        "||" => "or",
        _ => "select",
    };
    Diagnostic::warning(format!("in HLSL 2021, `{operator}` is for scalars"))
        .label(span, "taken component by component, as in HLSL 2018")
        .help(format!("call `{function}`"))
}

pub(super) fn bad_matrix_swizzle(text: &str, rows: u8, columns: u8, span: Span) -> Diagnostic {
    let (row, column) = (rows - 1, columns - 1);
    Diagnostic::error(format!("`{text}` is not a swizzle of this matrix")).label(
        span,
        format!("it has `_m00` to `_m{row}{column}`, or `_11` to `_{rows}{columns}`"),
    )
}

pub(super) fn not_indexable(ty: &str, span: Span) -> Diagnostic {
    error(format!("cannot index `{ty}`"), span)
}

/// Of a built-in type, whose methods are `known`.
pub(super) fn no_method<'n>(
    ty: &str,
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
    span: Span,
) -> Diagnostic {
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let plain = || no_member(ty, name, [], span);
    match name {
        "operator[]" if ty.ends_with("ByteAddressBuffer") => {
            not_indexable(ty, span).help("call `Load` or `Store` with an offset in bytes")
        }
        "operator[]" => not_indexable(ty, span),
        _ if ty == "ByteAddressBuffer" && starts_with(&["Store", "Interlocked"]) => {
            plain().help("declare it as `RWByteAddressBuffer`")
        }
        _ if ty.starts_with("RWTexture") && starts_with(&["Sample", "Gather"]) => plain()
            .help("only a read-only `Texture` can be sampled; read this one with `[position]`"),
        _ => no_member(ty, name, known, span),
    }
}

pub(super) fn read_only_image(ty: &str, span: Span) -> Diagnostic {
    error(format!("cannot write to `{ty}`, which is read-only"), span)
        .help(format!("declare it as `RW{ty}`"))
}

pub(super) fn with_operator_help(
    problem: Diagnostic,
    operator: &str,
    operands: &[Type],
) -> Diagnostic {
    let has_matrix = operands
        .iter()
        .any(|ty| matches!(ty.shape(), Some(Shape::Matrix(..))));
    let has_float = operands
        .iter()
        .any(|ty| ty.component().is_some_and(Scalar::is_float));
    match operator.trim_end_matches('=') {
        "*" if has_matrix => problem
            .help("`*` multiplies component by component; for the matrix product, call `mul`"),
        "&" | "|" | "^" | "~" | "<<" | ">>" if has_float => {
            problem.help("convert the float with `(uint)`, or take its bits with `asuint`")
        }
        _ => problem,
    }
}

pub(super) fn untyped_heap_entry(span: Span) -> Diagnostic {
    error("this entry of a descriptor heap has no type", span)
        .help("assign it to a variable of a resource type")
}

// Functions.

pub(super) fn function_as_value(name: &str, span: Span) -> Diagnostic {
    error(format!("`{name}` is a function, not a value"), span)
        .help(format!("call it: `{name}(..)`"))
}

pub(super) fn not_callable(ty: &str, span: Span) -> Diagnostic {
    error(format!("cannot call a value of type `{ty}`"), span)
}

pub(super) fn no_object(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` needs an object"))
        .label(span, "there is none of its struct here")
}

pub(super) fn argument_count(what: &str, least: usize, most: usize, span: Span) -> Diagnostic {
    error(
        format!("{what} takes {}", counted(least, most, "argument")),
        span,
    )
}

pub(super) fn value_for_out(parameter: &str, span: Span, declared: Span) -> Diagnostic {
    Diagnostic::error(format!("the argument for `{parameter}` must be a variable"))
        .label(span, "a value, which cannot be assigned to")
        .label(declared, "the function writes to this parameter")
}

pub(super) fn default_missing(span: Span) -> Diagnostic {
    Diagnostic::error("this parameter needs a default")
        .label(span, "it follows one that has a default")
}

pub(super) fn overloaded_assignment(span: Span) -> Diagnostic {
    error("`=` cannot be overloaded", span)
}

pub(super) fn undeclared_member(name: &str, span: Span) -> Diagnostic {
    error(
        format!("`{name}` is not declared with these parameters"),
        span,
    )
}

pub(super) fn result_differs(name: &str, span: Span, first: Span) -> Diagnostic {
    error(
        format!("these overloads of `{name}` differ only in their results"),
        span,
    )
    .label(first, "first declared here")
}

pub(super) fn pointer_cast_form(span: Span) -> Diagnostic {
    error("a pointer cast takes a type and one pointer", span)
        .help("write `vk::static_pointer_cast<T>(pointer)`")
}

// Templates.

pub(super) fn template_arity(
    name: &str,
    least: usize,
    most: usize,
    found: usize,
    span: Span,
) -> Diagnostic {
    Diagnostic::error(format!(
        "`{name}` takes {}",
        counted(least, most, "template argument")
    ))
    .label(span, format!("this has {found}"))
}

pub(super) fn wrong_argument(wanted: &str, found: &str, span: Span) -> Diagnostic {
    error(format!("this template needs {wanted}, not `{found}`"), span)
}

pub(super) fn bad_template(span: Span) -> Diagnostic {
    error(
        "a template must declare one function, struct, alias or variable",
        span,
    )
}

/// Why a function template has no instance for a call.
pub(super) enum Unfit {
    /// This parameter would be both of these types.
    Clash(String, [String; 2]),
    /// Nothing tells what this parameter is.
    Open(String),
    Signature,
}

pub(super) fn with_unfit_templates(problem: Diagnostic, templates: &[(Span, Unfit)]) -> Diagnostic {
    templates
        .iter()
        .take(4)
        .fold(problem, |problem, (span, unfit)| {
            problem.label(
                *span,
                match unfit {
                    Unfit::Clash(name, [one, other]) => {
                        format!("`{name}` cannot be both `{one}` and `{other}`")
                    }
                    Unfit::Open(name) => format!("no argument tells what `{name}` is"),
                    Unfit::Signature => "no arguments make this template fit".to_owned(),
                },
            )
        })
}

pub(super) fn instance_label(name: &str) -> String {
    format!("in `{name}`, which is needed here")
}

pub(super) fn nothing_to_specialize(name: &str, span: Span) -> Diagnostic {
    error(format!("no template of `{name}` has this signature"), span)
}

pub(super) fn late_specialization(name: &str, span: Span) -> Diagnostic {
    error(
        format!("`{name}` is already used or defined with these arguments"),
        span,
    )
    .help("put the specialization before the first call")
}

pub(super) fn ambiguous_specializations(span: Span, [first, second]: [Span; 2]) -> Diagnostic {
    error("two specializations fit equally well", span)
        .label(first, "this one")
        .label(second, "and this one")
}

pub(super) fn instances_too_deep(span: Span) -> Diagnostic {
    error("templates are nested too deeply", span)
        .help("a recursive template needs a specialization that ends it")
}

pub(super) fn too_many_instances(span: Span) -> Diagnostic {
    error("the templates of this shader take too much work", span)
        .help("a recursive template needs a specialization that ends it")
}

// Variables.

pub(super) fn ignored_initializer(what: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(format!("the initialiser of {what} is ignored")).at(span)
}

pub(super) fn uniform_initializer(name: &str, span: Span) -> Diagnostic {
    ignored_initializer("a uniform", span)
        .note(format!(
            "the application provides `{name}`, like any global that is not `static`"
        ))
        .help("for a constant, write `static const`")
}

pub(super) fn static_external(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("{what} cannot be `static`"))
        .label(span, "the application provides it")
}

pub(super) fn no_default(span: Span) -> Diagnostic {
    error("a specialization constant needs a default value", span)
}

pub(super) fn bound_data(name: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` cannot have a binding of its own"))
        .label(span, "this is a member of a buffer")
        .help("put it in a `cbuffer`, and bind that")
}

pub(super) fn bound_special_block(span: Span) -> Diagnostic {
    error("push constants and shader records have no binding", span)
}

pub(super) fn second_push_constants(span: Span, first: Span) -> Diagnostic {
    error("a shader may have only one block of push constants", span)
        .label(first, "the first is here")
}

pub(super) fn overlap(
    name: &str,
    offset: u32,
    span: Span,
    other: &str,
    end: u32,
    other_span: Span,
) -> Diagnostic {
    Diagnostic::error(format!("`{name}` overlaps `{other}`"))
        .label(span, format!("starts at byte {offset}"))
        .label(other_span, format!("ends at byte {end}"))
}

pub(super) fn misaligned(name: &str, offset: u32, align: u32, span: Span) -> Diagnostic {
    Diagnostic::error(format!(
        "the offset of `{name}` must be a multiple of {align}"
    ))
    .label(span, format!("starts at byte {offset}"))
}

pub(super) fn straddling(name: &str, offset: u32, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` reaches across a multiple of 16 bytes"))
        .label(span, format!("starts at byte {offset}"))
}

pub(super) fn register_kind(wanted: RegisterKind, found: RegisterKind, span: Span) -> Diagnostic {
    let [wanted, found] = [wanted, found].map(|kind| format!("{kind:?}").to_lowercase());
    Diagnostic::warning(format!("this resource belongs in a `{wanted}` register")).label(
        span,
        format!("it has a `{found}` register, and gets the shift for those"),
    )
}

pub(super) fn format_mismatch(texel: &str, span: Span) -> Diagnostic {
    error(format!("this image's format does not hold `{texel}`"), span)
}

pub(super) fn format_sign(texel: &str, span: Span) -> Diagnostic {
    Diagnostic::warning(format!(
        "this image's format differs in sign from `{texel}`"
    ))
    .label(span, "its format is left unknown")
}

// Attributes and annotations.

pub(super) fn misplaced(what: &str, places: &str, span: Span) -> Diagnostic {
    error(format!("{what} applies only to {places}"), span)
}

pub(super) fn misplaced_qualifier(
    name: &str,
    places: &str,
    severity: Severity,
    span: Span,
) -> Diagnostic {
    Diagnostic::new(severity, format!("`{name}` applies only to {places}")).at(span)
}

pub(super) fn conflict(
    [first, second]: [&str; 2],
    severity: Severity,
    spans: [Span; 2],
) -> Diagnostic {
    Diagnostic::new(
        severity,
        format!("`{first}` and `{second}` exclude each other"),
    )
    .at(spans[1])
    .at(spans[0])
}

pub(super) fn ignored_majorness(ty: &str, span: Span) -> Diagnostic {
    Diagnostic::warning("`row_major` and `column_major` apply only to matrices")
        .label(span, format!("this is `{ty}`"))
}

pub(super) fn ignored_attribute<'n>(
    name: &str,
    known: impl IntoIterator<Item = &'n str>,
    span: Span,
) -> Diagnostic {
    suggest(
        Diagnostic::warning(format!("`{name}` means nothing here, and is ignored")).at(span),
        name,
        known,
    )
}

pub(super) fn ignored_pack_offset(span: Span) -> Diagnostic {
    Diagnostic::warning("`packoffset` is ignored outside a `cbuffer`").at(span)
}

pub(super) fn bad_register(text: &str, example: &str, span: Span) -> Diagnostic {
    Diagnostic::error(format!("`{text}` is not a register"))
        .label(span, format!("expected the like of {example}"))
}

pub(super) fn bad_choice(what: &str, text: &str, choices: &[&str], span: Span) -> Diagnostic {
    let problem = error(format!("`{text}` is no {what} that Vulkan has"), span);
    match closest(text, choices.iter().copied()) {
        Some(near) => problem.help(format!("did you mean `{near}`?")),
        None => problem.help(format!("the choices are {}", quoted(choices))),
    }
}

pub(super) fn unknown_enumerant(number: u32, what: &str, span: Span) -> Diagnostic {
    error(
        format!("{number} is not {what} that this compiler knows"),
        span,
    )
}

pub(super) fn no_reference(span: Span) -> Diagnostic {
    Diagnostic::error("this operand is passed by reference").label(span, "a value, not a variable")
}

// The entry function.

pub(super) fn no_stage(entry: &str) -> Diagnostic {
    Diagnostic::error("cannot tell which stage this shader is for")
        .help(format!("set `stage`, name the file like `sky.frag.hlsl`, or put `[shader(\"pixel\")]` before `{entry}`"))
}

/// `likely` are the functions that look like entry points.
pub(super) fn no_entry(
    name: &str,
    likely: &[&str],
    all: &[&str],
    span: Option<Span>,
) -> Diagnostic {
    let mut problem = Diagnostic::error(format!("cannot find the entry function `{name}`"));
    if let Some(span) = span {
        problem = problem.label(span, "the file's last function");
    }
    match (closest(name, all.iter().copied()), likely) {
        (Some(near), _) => problem.help(format!("did you mean `{near}`?")),
        (None, []) => problem.help("set `entry` to the function's name"),
        (None, _) => problem.help(format!("set `entry` to one of {}", quoted(likely))),
    }
}

pub(super) fn other_stage(stated: Stage, stage: Stage, span: Span) -> Diagnostic {
    Diagnostic::error(format!("this is a {} shader", stated.prose())).label(
        span,
        format!("but it is compiled as a {} shader", stage.prose()),
    )
}

pub(super) fn missing_attribute(name: &str, stage: Stage, span: Span) -> Diagnostic {
    error(
        format!("a {} shader needs `[{name}(..)]`", stage.prose()),
        span,
    )
}

pub(super) fn no_thread_count(span: Span) -> Diagnostic {
    Diagnostic::warning("this entry function has no `[numthreads(..)]`")
        .label(span, "each workgroup will have one thread")
}

pub(super) fn no_threads(span: Span) -> Diagnostic {
    error("a number of threads must be at least 1", span)
}
