//! Picks the overload of a built-in function that a call means.

use super::image_operand::Images;
use super::pattern::{Binding, Component, Form, Kind, Passing, Pattern};
use super::{Entry, Row, Scalars, Signature};
use crate::check::Language;
use crate::check::messages::{self, Misfit, MisfitReason};
use crate::check::overload::{Choice, Cost, Ranking};
use crate::source::Span;
use crate::tree::{ExprId, Few, Module, Scalar, Shape, Type};

/// How a language fits arguments to a signature that doesn't take them as they are.
pub(in crate::check) trait Rules<'a>: Language<'a> {
    /// What the implicit conversion costs, if there is one.
    fn passing_cost(&self, from: Type, to: Type) -> Option<Cost>;

    /// The generic shape after one more argument of that shape.
    fn generic_shape(
        &self,
        signature: &Signature,
        so_far: Option<Shape>,
        next: Shape,
    ) -> Option<Shape>;

    /// The generic scalars to try, where the arguments have the scalars `found`.
    fn generic_scalars(&self, signature: &Signature, found: Scalars) -> Scalars;

    fn best(&self, ranking: &Ranking) -> Choice;
}

/// One member of a row's family.
#[derive(Clone, Copy)]
pub(in crate::check) struct Overload {
    pub(in crate::check) row: &'static Row,
    pub(in crate::check) binding: Binding,
    /// Whether no argument needs converting.
    pub(in crate::check) is_exact: bool,
}

impl Overload {
    /// The parameters, in order. The last ones may have no argument.
    pub(in crate::check) fn parameters(&self) -> impl Iterator<Item = &'static Pattern> + use<> {
        let binding = self.binding;
        let all = self.row.signature.parameters.iter();
        all.filter(move |parameter| parameter.is_present(&binding))
    }
}

/// Of overloads that fit equally well, the first is taken.
pub(in crate::check) fn resolve<Needs>(
    rules: &mut dyn Rules,
    entries: &[Entry<Needs>],
    arguments: &[ExprId],
) -> Option<(Overload, &'static Needs)> {
    let module = &mut rules.cx().module;
    let mut rest = entries;
    while let [Entry { row, needs }, ref others @ ..] = *rest {
        rest = others;
        let signature = &row.signature;
        let binding = binding_as_given(module, signature, arguments);
        if is_allowed(signature, &binding)
            && let Ok(()) = walk(module, signature, &binding, arguments, &mut |_, a, b| {
                a.is(b)
            })
        {
            let is_exact = true;
            return Some((
                Overload {
                    row,
                    binding,
                    is_exact,
                },
                needs,
            ));
        }
    }
    resolve_by_cost(rules, entries, arguments)
}

fn resolve_by_cost<Needs>(
    rules: &mut dyn Rules,
    entries: &[Entry<Needs>],
    arguments: &[ExprId],
) -> Option<(Overload, &'static Needs)> {
    let mut ranking = std::mem::take(&mut rules.cx().ranking);
    ranking.start(arguments.len());
    let mut overloads = Vec::new();
    for &Entry { row, needs } in entries {
        let Some((scalars, mut binding)) = bindings(rules, &row.signature, arguments) else {
            continue;
        };
        for scalar in scalars {
            binding.scalar = scalar;
            if let Ok(costs) = costs(rules, &row.signature, &binding, arguments) {
                costs.iter().for_each(|&cost| ranking.push(cost));
                ranking.offer(overloads.len());
                let is_exact = costs.iter().all(|&cost| cost == Cost::EXACT);
                overloads.push((
                    Overload {
                        row,
                        binding,
                        is_exact,
                    },
                    needs,
                ));
            }
        }
    }
    let choice = rules.best(&ranking);
    rules.cx().ranking = ranking;
    match choice {
        Choice::NoneFits => None,
        Choice::Best(best) | Choice::Ambiguous(best, _) => Some(overloads[best]),
    }
}

/// Reads the generic parts off the first arguments that have them.
fn binding_as_given(module: &Module, signature: &Signature, arguments: &[ExprId]) -> Binding {
    let mut binding = Binding {
        scalar: Scalar::F32,
        shape: Shape::Scalar,
        image: None,
        subject: Type::Void,
    };
    let mut position = arguments.len();
    if position > signature.parameters.len() {
        position = signature.parameters.len();
    }
    while position > 0 {
        position -= 1;
        let found = module.ty(arguments[position]);
        binding.subject = found;
        match (signature.parameters[position].kind, found) {
            (Kind::Numeric(component, form), Type::Numeric(scalar, shape)) => {
                if let Component::Generic = component {
                    binding.scalar = scalar;
                }
                if let Form::Generic | Form::Own = form {
                    binding.shape = shape;
                }
            }
            (Kind::Image(_), _) => {
                binding.image = Images::of(&module.types, found);
                if let Some((image, _)) = binding.image {
                    (binding.scalar, binding.shape) = (image.scalar, Shape::Scalar);
                }
            }
            _ => {}
        }
    }
    binding
}

fn is_allowed(signature: &Signature, binding: &Binding) -> bool {
    signature.scalars.contains(binding.scalar) && signature.shapes.contains(binding.shape)
}

/// The scalars worth trying, and the rest of the binding.
fn bindings(
    rules: &mut dyn Rules,
    signature: &Signature,
    arguments: &[ExprId],
) -> Option<(Scalars, Binding)> {
    let mut binding = binding_as_given(&rules.cx().module, signature, arguments);
    let (mut found, mut shape) = (Scalars::NONE, None);
    let mut is_settled = binding.image.is_some();
    for (parameter, &argument) in signature.parameters.iter().zip(arguments) {
        let (Kind::Numeric(component, form), Type::Numeric(scalar, own)) =
            (parameter.kind, rules.cx().ty(argument))
        else {
            continue;
        };
        if parameter.passing == Passing::Out {
            continue;
        }
        if let Component::Generic = component {
            found = found.with(scalar);
            is_settled |= parameter.passing == Passing::Place;
        }
        if let Form::Generic = form {
            shape = Some(rules.generic_shape(signature, shape, own)?);
        }
    }
    binding.shape = shape.unwrap_or(binding.shape);
    let is_given_allowed = signature.scalars.contains(binding.scalar.stored());
    let scalars = match (is_settled, found) {
        (true, _) if !is_given_allowed => return None,
        (true, _) | (_, Scalars::NONE) => Scalars::NONE.with(binding.scalar),
        _ => rules.generic_scalars(signature, found),
    };
    Some((scalars, binding))
}

/// Why arguments don't fit.
enum Mismatch {
    /// The nearest number of them that would.
    Count(usize),
    /// The position of the first that doesn't.
    Argument(usize),
}

/// Pairs arguments with parameters, until `fits` refuses an argument's type for a parameter's.
fn walk(
    module: &mut Module,
    signature: &Signature,
    binding: &Binding,
    arguments: &[ExprId],
    fits: &mut dyn FnMut(Passing, Type, Type) -> bool,
) -> Result<(), Mismatch> {
    let mut position = 0;
    let mut first_misfit = Ok(());
    let mut rest = signature.parameters;
    while let [parameter, others @ ..] = rest {
        rest = others;
        if position >= arguments.len() && parameter.is_optional {
            break;
        }
        if let Kind::Rest = parameter.kind {
            for &argument in &arguments[position..] {
                fits(Passing::Value, module.ty(argument), module.ty(argument));
            }
            return first_misfit;
        }
        if !parameter.is_present(binding) {
            continue;
        }
        if position < arguments.len()
            && let Ok(()) = first_misfit
        {
            let found = module.ty(arguments[position]);
            match signature.instantiate(parameter.kind, binding, found, &mut module.types) {
                Some(ty) if fits(parameter.passing, found, ty) => {}
                // Which other parameters there are depends on the image.
                None if position == 0 => return Err(Mismatch::Argument(0)),
                _ => first_misfit = Err(Mismatch::Argument(position)),
            }
        }
        position += 1;
    }
    match position == arguments.len() {
        true => first_misfit,
        false => Err(Mismatch::Count(position)),
    }
}

/// What passing each argument costs, if all of them have parameters.
fn costs(
    rules: &mut dyn Rules,
    signature: &Signature,
    binding: &Binding,
    arguments: &[ExprId],
) -> Result<Few<Cost>, Mismatch> {
    let mut pairs = Few::None;
    let module = &mut rules.cx().module;
    let walked = walk(module, signature, binding, arguments, &mut |how, a, b| {
        pairs.push((how, a, b));
        true
    });
    if let Err(Mismatch::Count(count)) = walked {
        return Err(Mismatch::Count(count));
    }
    let mut costs = Few::None;
    for &(passing, found, ty) in &pairs {
        let cost = match passing {
            _ if found.is(ty) => Some(Cost::EXACT),
            Passing::Value | Passing::Constant => rules.passing_cost(found, ty),
            // Such a result is written vector by vector.
            Passing::Out
                if matches!(binding.shape, Shape::Matrix(..)) && found.shape() != ty.shape() =>
            {
                None
            }
            Passing::Out => rules.passing_cost(ty, found),
            Passing::Place => None,
        };
        costs.push(cost.ok_or(Mismatch::Argument(costs.len()))?);
    }
    walked.map(|()| costs)
}

/// Whether the row's first parameter takes `object` as it is.
pub(in crate::check) fn takes_first(module: &mut Module, row: &Row, object: ExprId) -> bool {
    let binding = binding_as_given(module, &row.signature, &[object]);
    let (kind, found) = (row.signature.parameters[0].kind, module.ty(object));
    row.signature
        .instantiate(kind, &binding, found, &mut module.types)
        == Some(found)
}

/// Reports that none of the rows takes the arguments, and why each doesn't. The first `hidden`
/// arguments fit, and the user did not write them in parentheses.
pub(in crate::check) fn no_overload<Needs>(
    rules: &mut dyn Rules,
    entries: &[Entry<Needs>],
    arguments: &[ExprId],
    hidden: usize,
    span: Span,
) -> ExprId {
    let mut misfits: Vec<Misfit> = Vec::new();
    for entry in entries {
        let misfit = misfit(rules, entry.row, arguments, hidden);
        if misfits.iter().all(|old| old.signature != misfit.signature) {
            misfits.push(misfit);
        }
    }
    let mut types = Vec::new();
    for &argument in &arguments[hidden..] {
        let ty = rules.cx().ty(argument);
        types.push(rules.type_name(ty));
    }
    let error = messages::no_overload(entries[0].row.name, &types, misfits, span);
    rules.cx().fail(error)
}

/// Describes the row's overload that is nearest to the arguments.
fn misfit(rules: &mut dyn Rules, row: &'static Row, arguments: &[ExprId], hidden: usize) -> Misfit {
    let signature = &row.signature;
    let mut binding = binding_as_given(&rules.cx().module, signature, arguments);
    let scalars = [binding.scalar.stored(), Scalar::F32, Scalar::I32].into_iter();
    let mut scalars = scalars.chain(signature.scalars);
    let scalar = scalars.find(|&scalar| signature.scalars.contains(scalar));
    binding.scalar = scalar.unwrap_or(Scalar::F32);
    let shapes = [binding.shape, Shape::Vector(4), Shape::Matrix(4, 4)];
    let shape = shapes.into_iter().find(|&it| signature.shapes.contains(it));
    binding.shape = shape.unwrap_or(Shape::Scalar);

    let mut names = Vec::new();
    let present = |parameter: &&Pattern| parameter.is_present(&binding);
    for parameter in signature.parameters.iter().filter(present) {
        let module = &mut rules.cx().module;
        let found = arguments.get(names.len());
        let found = found.map_or(Type::Void, |&argument| module.ty(argument));
        let ty = signature.instantiate(parameter.kind, &binding, found, &mut module.types);
        let name = match (parameter.kind, ty) {
            (Kind::Rest, _) => "...".to_owned(),
            (_, Some(ty)) => rules.type_name(ty),
            (Kind::Such(class), _) => class.name.to_owned(),
            (Kind::Image(images), _) => images.describe(),
            (Kind::Operand(operand), _) => operand.name().to_owned(),
            _ => "vector".to_owned(),
        };
        names.push((name, parameter));
    }
    let reason = match costs(rules, signature, &binding, arguments) {
        Err(Mismatch::Count(count)) => MisfitReason::Count(count - hidden),
        Err(Mismatch::Argument(position)) => {
            MisfitReason::Argument(position - hidden, names[position].0.clone())
        }
        Ok(_) => MisfitReason::Count(names.len() - hidden),
    };
    let spell = |(name, parameter): &(String, &Pattern)| match parameter.passing {
        Passing::Out if parameter.is_optional => format!("[out {name}]"),
        Passing::Out => format!("out {name}"),
        _ if parameter.is_optional => format!("[{name}]"),
        _ => name.clone(),
    };
    let names: Vec<_> = names[hidden..].iter().map(spell).collect();
    Misfit {
        signature: format!("{}({})", row.name, names.join(", ")),
        reason,
    }
}
