//! Finds the functions that stand in the namespaces of a call's arguments, as C++ does.

use crate::check::hlsl::Checker;
use crate::check::hlsl::families;
use crate::check::hlsl::functions::Call;
use crate::check::hlsl::names::{Argument, Binding, SpaceId};
use crate::tree::{Few, Shape, Type};

impl Checker<'_> {
    /// A call whose arguments depend on those of a template is bound at the end of the file, and so
    /// `sees_all` that these namespaces hold.
    pub(crate) fn add_associated(&self, call: &Call, sees_all: bool, overloads: &mut Few<Binding>) {
        if !self.lookup.is_ever_declared(call.name.symbol) {
            return;
        }
        let is_global = matches!(self.lookup.space(), SpaceId::GLOBAL);
        let mut spaces = Few::None;
        for &argument in call.arguments {
            match self.cx.ty(argument) {
                Type::Numeric(_, shape) if is_global || matches!(shape, Shape::Scalar) => {}
                ty => self.add_namespaces_of(ty, &mut spaces),
            }
        }
        for &space in &spaces {
            for &new in &self.lookup.functions_of(space, call.name.symbol, sees_all) {
                if !overloads.iter().any(|known| known.meaning == new.meaning) {
                    overloads.push(new);
                }
            }
        }
    }

    /// Those of the type, of its bases and of its template arguments. To DXC, vectors, matrices
    /// and resources are templates of the global namespace.
    fn add_namespaces_of(&self, ty: Type, spaces: &mut Few<SpaceId>) {
        let (mut types, mut next) = (Few::One([ty]), 0);
        while let Some(&ty) = types.get(next) {
            next += 1;
            let mut add = |ty| {
                if !types.contains(&ty) {
                    types.push(ty);
                }
            };
            let space = match self.cx.module.types.innermost(ty) {
                Type::Numeric(_, Shape::Scalar) | Type::Error | Type::Void | Type::String => {
                    continue;
                }
                Type::Enum(_, id) => self.enums.space(id),
                Type::Struct(id) => {
                    self.records
                        .base(id)
                        .map(Type::Struct)
                        .into_iter()
                        .for_each(&mut add);
                    for argument in self.templates.arguments_of(id) {
                        if let Argument::Type(declared) = argument {
                            add(declared.ty);
                        }
                    }
                    self.records.space(id)
                }
                other => {
                    families::family_of(&self.cx.module, other)
                        .and_then(|(_, inner)| inner)
                        .into_iter()
                        .for_each(add);
                    SpaceId::GLOBAL
                }
            };
            let space = self.lookup.namespace_around(space);
            if !spaces.contains(&space) {
                spaces.push(space);
            }
        }
    }
}
