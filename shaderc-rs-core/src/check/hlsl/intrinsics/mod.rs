//! HLSL's intrinsic functions, and the methods of its built-in types.
//!
//! A method is a row whose first parameter is the object.

mod atomics;
mod bits;
mod buffers;
mod bytes;
mod linear;
mod math;
mod rays;
mod rules;
mod stages;
mod textures;
#[cfg(feature = "editor")]
pub(super) mod vocabulary;
mod waves;

use super::functions::with_first;
use super::numeric_names::Alias;
use super::{Checker, messages};
use crate::check::Language;
use crate::check::builtin::pattern::{Component, Kind, Passing, Pattern, VOID};
use crate::check::builtin::{self, Call, Entry, Operation, Overload, Row, Signature, Table};
use crate::check::hlsl::literals;
use crate::check::hlsl::numeric;
use crate::check::hlsl::numeric::common_scalar;
use crate::check::hlsl::places;
use crate::options::Stages;
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::tree::{BufferKind, Constness, ExprId, ExprKind, Few, Module, Scalar, Type};

pub(super) use stages::discard_op;

static FUNCTIONS: Table<Stages> = Table::new(&[
    math::FUNCTIONS,
    linear::FUNCTIONS,
    bits::FUNCTIONS,
    atomics::FUNCTIONS,
    waves::FUNCTIONS,
    stages::FUNCTIONS,
    rays::FUNCTIONS,
    bytes::FUNCTIONS,
]);

static METHODS: Table<Stages> = Table::new(&[
    textures::METHODS,
    buffers::METHODS,
    bytes::METHODS,
    atomics::METHODS,
    stages::METHODS,
    rays::METHODS,
]);

type Section = builtin::Section<Stages>;

const fn within(needs: Stages, rows: &'static [Row]) -> Section {
    Section { needs, rows }
}

const fn anywhere(rows: &'static [Row]) -> Section {
    within(Stages::ALL, rows)
}

/// What Direct3D has and Vulkan has no means for.
const fn unsupported(name: &'static str, parameters: &'static [Pattern]) -> Row {
    builtin::expand(name, Signature::of(parameters, VOID), |call| {
        call.fail(messages::unsupported(call.row.name, call.span))
    })
}

pub(super) fn is_function(name: &str) -> bool {
    FUNCTIONS.contains(name)
}

pub(super) fn is_template(name: &str) -> bool {
    matches!(
        name,
        "vk::RawBufferLoad" | "vk::RawBufferStore" | "Load" | "Store"
    )
}

fn is_atomic(row: &Row) -> bool {
    row.name.starts_with("Interlocked")
}

/// For suggesting a near miss.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.rows().map(|row| row.name)
}

/// The rows of one function.
pub(super) struct Intrinsic(Few<Entry<Stages>>);

impl Intrinsic {
    pub(super) fn named(name: &str) -> Option<Self> {
        match FUNCTIONS.find(name) {
            Few::None => None,
            entries => Some(Self(entries)),
        }
    }

    /// `types` are the template arguments.
    pub(super) fn call(
        &self,
        checker: &mut Checker,
        types: &[Type],
        arguments: &mut [ExprId],
        span: Span,
    ) -> ExprId {
        let entries = &*self.0;
        if leave_type_open(&checker.cx.module, arguments) {
            if types.is_empty()
                && let Some(value) = call_on_literals(checker, entries, arguments, span)
            {
                return value;
            }
            arguments.iter_mut().for_each(|argument| {
                *argument = literals::concrete(&mut checker.cx.module, *argument)
            });
        }
        let value = invoke(checker, entries, types, arguments, 0, span);
        let value = numeric::widened(&mut checker.cx.module, value);
        match entries[0].row.name.as_bytes() {
            b"pack_u8" | b"pack_clamp_u8" => {
                checker
                    .aliases
                    .cast(&mut checker.cx.module, value, Some(Alias::UnsignedBytes))
            }
            b"pack_s8" | b"pack_clamp_s8" => {
                checker
                    .aliases
                    .cast(&mut checker.cx.module, value, Some(Alias::SignedBytes))
            }
            _ => checker
                .aliases
                .inherit(&checker.cx.module, value, arguments),
        }
    }
}

/// Whether all are literals or `bool`s.
fn leave_type_open(module: &Module, mut arguments: &[ExprId]) -> bool {
    while let [first, others @ ..] = arguments
        && let Type::Numeric(Scalar::LiteralInt | Scalar::LiteralFloat | Scalar::Bool, _) =
            module.ty(*first)
    {
        arguments = others;
    }
    arguments.is_empty()
}

/// What is computed from literals of one kind is such a literal itself, with all its 64 bits.
/// `None` if the value is not known now, or has a type of its own.
fn call_on_literals(
    checker: &mut Checker,
    entries: &[Entry<Stages>],
    arguments: &[ExprId],
    span: Span,
) -> Option<ExprId> {
    let (mut overload, _) = builtin::resolve(checker, entries, arguments)?;
    let mut common = None;
    for (parameter, &argument) in overload.parameters().zip(arguments) {
        if let Kind::Numeric(Component::Generic, _) = parameter.kind {
            let scalar = checker
                .cx
                .ty(argument)
                .component()
                .filter(|scalar| scalar.is_literal())?;
            if checker.cx.module.exprs[argument].constness != Constness::Constant
                || parameter.passing != Passing::Value
            {
                return None;
            }
            common = Some(common_scalar(common.unwrap_or(scalar), scalar));
        }
    }
    let literal = common.filter(|literal| literal.stored() == overload.binding.scalar)?;
    // What takes only integers works on bits, and so needs a width.
    if !overload.row.signature.scalars.contains(Scalar::F32) {
        return None;
    }
    overload.binding.scalar = literal;
    let call = Call::new(checker, overload, arguments, span)?;
    (call.result.component() == Some(literal)).then_some(())?;
    let value = call.build();
    let kind = checker.cx.module.exprs[value].kind;
    matches!(kind, ExprKind::Constant(_) | ExprKind::Select { .. }).then_some(value)
}

pub(super) fn method(
    checker: &mut Checker,
    object: ExprId,
    name: Name,
    types: &[Type],
    arguments: &[ExprId],
    span: Span,
) -> ExprId {
    let mut entries = METHODS.find(checker.cx.text(name.symbol));
    entries.retain(|entry| builtin::takes_first(&mut checker.cx.module, entry.row, object));
    if entries.is_empty() {
        let module = &mut checker.cx.module;
        let known: Vec<_> = METHODS
            .rows()
            .filter(|row| builtin::takes_first(module, row, object))
            .collect();
        let ty = checker.type_name(checker.cx.ty(object));
        let known = known.iter().map(|row| row.name);
        return checker.cx.fail(messages::no_method(
            &ty,
            checker.cx.text(name.symbol),
            known,
            name.span,
        ));
    }
    let mut arguments = with_first(object, arguments);
    if is_atomic(entries[0].row) {
        let is_long = entries[0].row.signature.scalars == atomics::LONGS;
        let unsigned = Type::scalar(if is_long { Scalar::U64 } else { Scalar::U32 });
        // A byte-address buffer's words have no sign, so a literal has one only if it needs it.
        for argument in arguments.iter_mut().skip(2) {
            if checker.cx.ty(*argument) == Type::scalar(Scalar::LiteralInt)
                && checker
                    .cx
                    .module
                    .constant_int(*argument)
                    .is_some_and(|number| number >= 0)
            {
                *argument = literals::coerce(&mut checker.cx.module, *argument, unsigned);
            }
        }
    }
    if entries[0].row.name == "Load" {
        textures::check_position(&mut checker.cx, &arguments);
    }
    invoke(checker, &entries, types, &mut arguments, 1, span)
}

/// `resource[index]`.
pub(super) fn index(checker: &mut Checker, resource: ExprId, index: ExprId, span: Span) -> ExprId {
    if let Type::Buffer(id) = checker.cx.ty(resource)
        && checker.cx.module.types.buffers[id].kind == BufferKind::Structured
    {
        let index = checker.integer_index(index);
        return builtin::element(&mut checker.cx.module, resource, index, span);
    }
    let symbol = checker.cx.names.intern("operator[]");
    method(
        checker,
        resource,
        Name { symbol, span },
        &[],
        &[index],
        span,
    )
}

/// `image.mips[first][second]` and `image.sample[first][second]`.
pub(super) fn index_twice(
    checker: &mut Checker,
    image: ExprId,
    symbol: Symbol,
    first: ExprId,
    second: ExprId,
    span: Span,
) -> ExprId {
    match checker.cx.module.any_error(&[first, second]) {
        true => checker.cx.module.error(span),
        false => method(
            checker,
            image,
            Name { symbol, span },
            &[],
            &[first, second],
            span,
        ),
    }
}

/// The first `hidden` arguments are the object of a method.
fn invoke(
    checker: &mut Checker,
    entries: &[Entry<Stages>],
    types: &[Type],
    arguments: &mut [ExprId],
    hidden: usize,
    span: Span,
) -> ExprId {
    let Some((overload, &stages)) = builtin::resolve(checker, entries, arguments) else {
        return builtin::no_overload(checker, entries, arguments, hidden, span);
    };
    let name = overload.row.name;
    checker.cx.require_stage(stages, name, span);
    // A float would lose its bits on the way to an integer.
    if let Operation::Group(..) = overload.row.operation
        && !overload.binding.scalar.is_float()
        && checker
            .cx
            .ty(arguments[0])
            .component()
            .is_some_and(Scalar::is_float)
    {
        return checker
            .cx
            .fail(builtin::messages::needs(name, "integers", span));
    }
    if !takes_only_values(overload.row) {
        prepare_arguments(checker, &overload, types, arguments);
    }
    if !types.is_empty()
        && types.len() > usize::from(is_template(name) && overload.binding.image.is_none())
    {
        return checker.cx.fail(builtin::messages::no_template(name, span));
    }
    let Some(mut call) = Call::new(checker, overload, arguments, span) else {
        return checker.cx.module.error(span);
    };
    if let [ty] = *types {
        call.template = Some(ty);
    }
    call.build()
}

/// Whether no parameter is a place, or has the type of a template argument.
fn takes_only_values(row: &Row) -> bool {
    let mut rest = row.signature.parameters;
    while let [first, others @ ..] = rest
        && !matches!(first.passing, Passing::Out | Passing::Place)
        && !matches!(first.kind, Kind::Template)
    {
        rest = others;
    }
    rest.is_empty()
}

fn prepare_arguments(
    checker: &mut Checker,
    overload: &Overload,
    types: &[Type],
    arguments: &mut [ExprId],
) {
    for (parameter, argument) in overload.parameters().zip(arguments) {
        if matches!(parameter.passing, Passing::Out | Passing::Place) {
            *argument = places::stored_form(&mut checker.cx.module, *argument);
            if parameter.passing == Passing::Place && is_atomic(overload.row) {
                places::share_parameter(&mut checker.cx.module, *argument);
            }
        } else if let Kind::Template = parameter.kind {
            *argument = match types.first() {
                Some(&ty) => checker.convert(*argument, ty),
                None => literals::concrete(&mut checker.cx.module, *argument),
            };
        }
    }
}
