//! Calls, with their arguments copied in and out.

use ::spirv::StorageClass;

use super::Lowerer;
use super::emit::FALSE;
use super::functions::{Passing, Referent};
use super::places::{Place, Term};
use crate::arena::List;
use crate::ir::{Flags, Op, Operand, Value};
use crate::options::Language;
use crate::source::Symbol;
use crate::tree::{Constness, Direction, ExprId, ExprKind, FunctionId, Storage, Type, Variable};

/// The arguments of one call, and what passing them leaves to do.
struct Arguments<'t> {
    exprs: &'t [ExprId],
    referents: Vec<Referent>,
    /// Each local with what it is copied back to.
    copies: Vec<(Place, Term)>,
}

impl Lowerer<'_> {
    pub(super) fn call(
        &mut self,
        function: FunctionId,
        arguments: List<ExprId>,
        first: &Term,
    ) -> Value {
        let (tree, span) = (self.tree, self.span);
        let (callee, exprs) = (&tree.functions[function], &tree.expr_lists[arguments]);
        let mut arguments = Arguments {
            exprs,
            referents: Vec::new(),
            copies: Vec::new(),
        };
        let (mut operands, mut places) = (self.spare_operands(), Vec::new());
        let mut position = 0;
        while position < exprs.len() {
            let parameter = &tree.variables[callee.parameters[position]];
            let argument = if position == 0 {
                *first
            } else {
                self.term(exprs[position])
            };
            if let Storage::Parameter(Direction::In) = parameter.storage {
                operands.push(self.pass(&argument, parameter, position, &mut arguments));
            } else {
                operands.push(Operand::Value(FALSE));
                places.push((argument, parameter, position));
            }
            position += 1;
        }
        // These are copied in last, since a later argument may change them: `f(seed, next(seed))`.
        for (argument, parameter, position) in places {
            operands[position] = self.pass(&argument, parameter, position, &mut arguments);
        }
        self.span = span;
        let Arguments {
            referents, copies, ..
        } = arguments;
        let (instance, ty) = (self.instance(function, referents), self.ty(callee.result));
        let result = self.emit(Op::Call(instance), ty, &operands);
        self.body.spare_operands.push(operands);
        self.mark_as(result, callee.result, &callee.result_decorations);
        for (copy, target) in copies {
            // What is not a place may be the object of a method that changes it.
            if !matches!(target, Term::Value(_)) {
                let value = self.load_place(&copy);
                self.store(&target, value);
            }
        }
        result
    }

    fn pass(
        &mut self,
        argument: &Term,
        parameter: &Variable,
        position: usize,
        arguments: &mut Arguments,
    ) -> Operand {
        let passing = match argument {
            Term::Place(place) if self.is_lent(place, parameter) => Passing::Reference,
            _ => self.passing(parameter),
        };
        Operand::Value(match (passing, argument) {
            (Passing::Reference, Term::Place(place)) if self.can_refer(place, parameter) => {
                arguments.referents.push(Referent::new(position, place));
                self.pointer_to(place)
            }
            (Passing::Reference, _) if self.is_resource(parameter.ty) => self.load(argument),
            (Passing::Value, _) => self.load(argument),
            (_, Term::Place(place)) if self.is_unobserved(place, arguments.exprs, position) => {
                place.pointer
            }
            _ => {
                let copy = self.copy_in(argument, parameter);
                if self.tree.types.summary(parameter.ty).components > 0 {
                    arguments.copies.push((copy, *argument));
                }
                copy.pointer
            }
        })
    }

    fn copy_in(&mut self, argument: &Term, parameter: &Variable) -> Place {
        let copy = self.local(Symbol::EMPTY, parameter.ty);
        if parameter.storage != Storage::Parameter(Direction::Out) || self.keeps_value(argument) {
            let value = self.load(argument);
            self.store_place(&copy, value);
        }
        copy
    }

    /// DXC leaves an `out` argument as it was if the callee does not write it, and shaders rely on
    /// it.
    fn keeps_value(&self, argument: &Term) -> bool {
        match *argument {
            _ if self.tree.language != Language::Hlsl => false,
            Term::Part(part) => self.keeps_value(&self.body.parts[part].whole),
            Term::Place(place) => {
                let summary = self.tree.types.summary(place.ty);
                place.class != StorageClass::Output && (summary.is_plain() || summary.has_ray_query)
            }
            Term::Value(_) | Term::Texel(_) => false,
        }
    }

    /// Whether HLSL works on the argument itself where a copy could be told from it. That is so for
    /// a method's object, and for a struct, an array or an `out` argument that other invocations or
    /// shaders share: copying it back would undo what they wrote in the meantime.
    fn is_lent(&self, place: &Place, parameter: &Variable) -> bool {
        if self.tree.language != Language::Hlsl
            || parameter.storage == Storage::Parameter(Direction::In)
        {
            return false;
        }
        let is_shared = match place.class {
            StorageClass::Function => return false,
            StorageClass::Private => false,
            _ => true,
        };
        let summary = self.tree.types.summary(parameter.ty);
        (is_shared || parameter.name == Symbol::OBJECT)
            && (matches!(parameter.ty, Type::Struct(_) | Type::Array(_))
                || parameter.storage == Storage::Parameter(Direction::Out))
            && summary.components > 0
            && !summary.has_opaque
    }

    /// Whether SPIR-V lets a function take a pointer to this place.
    fn can_refer(&mut self, place: &Place, parameter: &Variable) -> bool {
        if place.class == StorageClass::UniformConstant {
            return true;
        }
        if self.is_resource(parameter.ty) && !self.is_query_itself(parameter.ty) {
            return false;
        }
        let is_variable = matches!(
            place.class,
            StorageClass::Function | StorageClass::Private | StorageClass::Workgroup
        );
        self.ir.needs_legalizing |= !(is_variable && place.is_whole());
        true
    }

    /// Whether a place is a local that the callee may work on directly, since no other argument
    /// can tell that from a copy.
    fn is_unobserved(&self, place: &Place, arguments: &[ExprId], position: usize) -> bool {
        let tree = self.tree;
        let ExprKind::Variable(own) = tree.exprs[arguments[position]].kind else {
            return false;
        };
        let leaves_alone = |mut expr: ExprId| loop {
            let found = &tree.exprs[expr];
            match found.kind {
                ExprKind::Variable(id) => return id != own,
                ExprKind::Member { base, .. } | ExprKind::Swizzle { base, .. } => expr = base,
                _ => return found.constness != Constness::Runtime,
            }
        };
        let others = arguments[..position]
            .iter()
            .chain(&arguments[position + 1..]);
        place.class == StorageClass::Function
            && !place.qualifiers.flags.has(Flags::PRECISE)
            && others.copied().all(leaves_alone)
    }
}
