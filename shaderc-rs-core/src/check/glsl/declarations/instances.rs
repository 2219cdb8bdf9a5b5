//! Copies of functions, for images of each format.
//!
//! A parameter need not state an image's format, but in SPIR-V that is part of the type. So the
//! body is checked once more for each set of formats that the function is called with, and sees
//! only what it saw where it stands.

use ::spirv::ImageFormat;

use crate::check::glsl::interface::modes::Workgroup;
use crate::check::glsl::qualifiers::precision;
use crate::check::glsl::{Checker, Extension};
use crate::check::scopes::Position;
use crate::hash::Map;
use crate::preprocess::Behavior;
use crate::syntax::StmtId;
use crate::tree::{ExprId, Function, FunctionId, Image, Type, Variable};

#[derive(Default)]
pub(crate) struct Instances {
    /// Of the functions that take an image without a format.
    bodies: Map<FunctionId, (StmtId, PointOfView)>,
    /// Each original with the types of a copy's parameters, and that copy.
    made: Vec<(FunctionId, Vec<Type>, FunctionId)>,
}

/// What the declarations and directives before a function mean to its body.
#[derive(Clone)]
struct PointOfView {
    position: Position,
    behaviors: [Behavior; Extension::COUNT],
    precisions: precision::Defaults,
    workgroup: Workgroup,
}

impl Checker<'_> {
    fn image_without_format(&self, ty: Type) -> Option<Image> {
        let types = &self.cx.module.types;
        let Type::Image(id) = types.innermost(ty) else {
            return None;
        };
        Some(types.images[id])
            .filter(|image| image.is_storage && image.format == ImageFormat::Unknown)
    }

    fn takes_any_format(&self, function: FunctionId) -> bool {
        let module = &self.cx.module;
        let mut rest = module.functions[function].parameters.as_slice();
        while let [parameter, others @ ..] = rest {
            if let ty @ (Type::Image(_) | Type::Array(_)) = module.variables[*parameter].ty
                && self.image_without_format(ty).is_some()
            {
                return true;
            }
            rest = others;
        }
        false
    }

    /// Whether `parameter` is `argument` without the format of its images.
    pub(crate) fn only_lacks_format(&self, parameter: Type, argument: Type) -> bool {
        let types = &self.cx.module.types;
        match (parameter, argument) {
            (Type::Array(a), Type::Array(b)) => {
                let (a, b) = (types.arrays[a], types.arrays[b]);
                a.length == b.length && self.only_lacks_format(a.element, b.element)
            }
            (Type::Image(_), Type::Image(id)) => {
                self.image_without_format(parameter)
                    == Some(Image {
                        format: ImageFormat::Unknown,
                        ..types.images[id]
                    })
            }
            _ => false,
        }
    }

    pub(crate) fn note_definition(&mut self, function: FunctionId, body: StmtId) {
        if self.takes_any_format(function) {
            let view = PointOfView {
                position: self.scopes.position(),
                behaviors: self.behaviors,
                precisions: self.precisions.clone(),
                workgroup: self.workgroup,
            };
            self.instances.bodies.insert(function, (body, view));
        }
    }

    /// The function itself, or its copy for the formats of these arguments.
    pub(crate) fn instance_for(
        &mut self,
        original: FunctionId,
        arguments: &[ExprId],
    ) -> FunctionId {
        if !self.takes_any_format(original) {
            return original;
        }
        let declared: Vec<_> = (0..arguments.len())
            .map(|position| self.cx.parameter(original, position).0)
            .collect();
        let given = arguments.iter().map(|&argument| self.cx.ty(argument));
        let types: Vec<_> = declared
            .iter()
            .zip(given)
            .map(|(&ty, given)| {
                if self.only_lacks_format(ty, given) {
                    given
                } else {
                    ty
                }
            })
            .collect();
        if types == declared {
            return original;
        }
        if let Some(known) = self
            .instances
            .made
            .iter()
            .find(|known| known.0 == original && known.1 == types)
        {
            return known.2;
        }
        let copy = self.copy_signature(original, &types);
        let copy = self.cx.module.functions.push(copy);
        self.instances.made.push((original, types, copy));
        copy
    }

    fn copy_signature(&mut self, original: FunctionId, types: &[Type]) -> Function {
        let module = &mut self.cx.module;
        let mut copy = Function {
            body: None,
            ..module.functions[original].clone()
        };
        for (parameter, &ty) in copy.parameters.iter_mut().zip(types) {
            *parameter = module.variables.push(Variable {
                ty,
                ..module.variables[*parameter].clone()
            });
        }
        copy
    }

    /// Gives the copies their bodies, which may call for more copies.
    pub(crate) fn finish_instances(&mut self) {
        let mut next = 0;
        while let Some((original, types, copy)) = self.instances.made.get(next).cloned() {
            next += 1;
            // The definition may have come after the call, with other names for the parameters.
            self.cx.module.functions[copy] = self.copy_signature(original, &types);
            match self.instances.bodies.get(&original).cloned() {
                Some(_) if self.cx.diagnostics.has_errors() => {
                    self.cx.module.functions[copy].body = Some(crate::tree::Block::EMPTY)
                }
                Some((body, mut view)) => {
                    let detour = self.scopes.go_to(view.position);
                    self.trade_state(&mut view);
                    self.body(copy, body);
                    self.trade_state(&mut view);
                    self.scopes.go_back(detour);
                }
                None => {}
            }
        }
    }

    fn trade_state(&mut self, view: &mut PointOfView) {
        std::mem::swap(&mut self.behaviors, &mut view.behaviors);
        std::mem::swap(&mut self.precisions, &mut view.precisions);
        std::mem::swap(&mut self.workgroup, &mut view.workgroup);
    }
}
