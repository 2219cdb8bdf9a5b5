//! The wording of what the HLSL checker reports.

use crate::check::messages::suggest;
use crate::diagnostic::{Diagnostic, closest};
use crate::options::Stage;
use crate::source::Span;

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

pub(super) fn with_unfit_templates(problem: Diagnostic, templates: &[Span]) -> Diagnostic {
    templates.iter().take(4).fold(problem, |problem, &span| {
        problem.label(span, "no arguments make this template fit")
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
