//! Makes the port of a leaf that is a system value.

use ::spirv::{BuiltIn, Decoration as Kind, ExecutionMode, StorageClass};

use super::messages;
use super::ports::{Distance, Maker, Port, PortLayout};
use super::semantics::{Form, SystemValue};
use crate::diagnostic::Diagnostic;
use crate::source::Symbol;
use crate::tree::{
    BinaryOp, Length, Scalar, Shape, Stmt, StmtKind, Storage, Type, Variable, VariableId,
};

impl Maker<'_, '_> {
    /// The type of the built-in's variable, if the leaf fits it.
    fn built_in_type(&mut self, form: Form) -> Option<Type> {
        let types = &mut self.linker.module.types;
        let declared = types.summary(self.leaf.ty).components;
        let scalar = types.innermost(self.leaf.ty).component()?;
        // An integer built-in may be signed or not, so it is as the source declares it.
        let like_source = |own| match (own, scalar) {
            (Scalar::U32, Scalar::I32) => Scalar::I32,
            _ => own,
        };
        let is_output = self.class == StorageClass::Output;
        match form {
            Form::Value(Type::BOOL) if scalar.is_float() => None,
            Form::Value(ty) if is_output && ty.component()?.is_float() && !scalar.is_float() => {
                None
            }
            Form::Value(ty) => {
                let size = types.summary(ty).components;
                let is_line = matches!(self.leaf.ty.shape()?, Shape::Scalar | Shape::Vector(_));
                let fits = declared == size || declared < size && !is_output;
                (is_line && fits).then_some(ty.with_component(like_source(ty.component()?)))
            }
            Form::Elements(own, length) => (declared <= length)
                .then(|| types.array(Type::scalar(like_source(own)), Length::Fixed(length))),
            Form::Distances => scalar.is_float().then_some(Type::FLOAT),
        }
    }

    pub(super) fn built_in(
        &mut self,
        system: &SystemValue,
        index: u32,
    ) -> Result<Port, Diagnostic> {
        let span = self.leaf.span;
        let ty = self
            .built_in_type(system.form)
            .ok_or_else(|| messages::built_in_type(system.built_in, system.form, span))?;
        let built_in = match system.built_in {
            BuiltIn::BaryCoordKHR if self.leaf.decorations.has(Kind::Flat) => {
                return Err(messages::flat_barycentrics(span));
            }
            BuiltIn::BaryCoordKHR if self.leaf.decorations.has(Kind::NoPerspective) => {
                BuiltIn::BaryCoordNoPerspKHR
            }
            built_in => built_in,
        };
        let count = self.count();
        let variable = self.built_in_variable(built_in, ty, count);
        let (layout, index) = match system.form {
            Form::Value(_) => (PortLayout::Whole, 0),
            Form::Elements(..) => (PortLayout::Elements, 0),
            Form::Distances => (PortLayout::Distances(index), index),
        };
        if !system.is_repeatable() {
            self.claim(variable, index)?;
        }
        if system.form == Form::Distances {
            let declared = self.linker.module.types.summary(self.leaf.ty).components;
            self.add_distance(variable, index, declared, count);
        }
        let replacing = match built_in {
            BuiltIn::FragDepth => Some(ExecutionMode::DepthReplacing),
            BuiltIn::FragStencilRefEXT => Some(ExecutionMode::StencilRefReplacingEXT),
            _ => None,
        };
        for mode in replacing.into_iter().chain(system.mode) {
            self.linker.module.add_mode(mode, None, span);
        }
        let variable = self.as_in_direct3d(built_in, variable).unwrap_or(variable);
        Ok(self.finish(variable, count.is_some(), layout))
    }

    /// A variable with the value that `input` has in Direct3D, if that differs and is asked for.
    fn as_in_direct3d(&mut self, built_in: BuiltIn, input: VariableId) -> Option<VariableId> {
        let (options, span) = (self.linker.options, self.leaf.span);
        let base = match built_in {
            BuiltIn::FragCoord if options.dx_position_w => None,
            BuiltIn::VertexIndex if options.dx_vertex_id => Some(BuiltIn::BaseVertex),
            BuiltIn::InstanceIndex if options.dx_instance_id => Some(BuiltIn::BaseInstance),
            _ => return None,
        };
        let module = &mut *self.linker.module;
        let (ty, vulkan) = (module.variables[input].ty, module.variable(input, span));
        let value = if let Some(base) = base {
            let name = self.linker.names.intern(&format!("@gl_{base:?}"));
            let base = module.built_in_input(base, name, ty, span);
            let base = module.variable(base, span);
            let base = module.coerce(base, ty);
            module.binary(BinaryOp::Subtract, vulkan, base, span)
        } else {
            let mut parts = [0, 1, 2, 3].map(|at| module.part(vulkan, at, span));
            let one = module.literal(1.0, Type::FLOAT, span);
            parts[3] = module.binary(BinaryOp::Divide, one, parts[3], span);
            module.construct(ty, &parts, span)
        };
        let storage = Storage::Global(StorageClass::Private);
        let adjusted = module
            .variables
            .push(Variable::new(Symbol::EMPTY, ty, storage, span));
        let place = module.variable(adjusted, span);
        let kind = StmtKind::Expr(module.assign(place, value, span));
        module.initializers.push(Stmt { kind, span });
        Some(adjusted)
    }

    /// A hull shader's two functions, and a geometry shader's streams, share their built-ins.
    fn built_in_variable(&mut self, built_in: BuiltIn, ty: Type, count: Option<u32>) -> VariableId {
        if let Some(known) = self.linker.module.find_built_in(built_in, self.class) {
            return known;
        }
        let mut decorations = self.decorations(self.linker.module.types.innermost(ty));
        decorations.remove(Kind::NoPerspective);
        decorations.set_built_in(built_in);
        match built_in {
            BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner => decorations.set(Kind::Patch),
            _ => decorations.remove(Kind::Patch),
        }
        if ty == Type::BOOL {
            decorations.remove(Kind::Flat);
        }
        if built_in == BuiltIn::Position && decorations.has(Kind::NoContraction) {
            decorations.set(Kind::Invariant);
        }
        self.add_variable(ty, count, decorations)
    }

    fn claim(&mut self, variable: VariableId, index: u32) -> Result<(), Diagnostic> {
        let span = self
            .leaf
            .semantic
            .as_ref()
            .map_or(self.leaf.span, |semantic| semantic.span);
        let mut claimed = self.ports.claimed.iter();
        if let Some(first) = claimed.find(|claim| (claim.0, claim.1) == (variable, index)) {
            return Err(messages::repeated_system_value(span, first.2));
        }
        self.ports.claimed.push((variable, index, span));
        Ok(())
    }

    /// Makes the variable long enough for one more value.
    fn add_distance(
        &mut self,
        variable: VariableId,
        index: u32,
        count: u32,
        vertices: Option<u32>,
    ) {
        let distances = &mut self.ports.distances;
        if !distances
            .iter()
            .any(|known| (known.variable, known.index) == (variable, index))
        {
            distances.push(Distance {
                variable,
                index,
                count,
            });
        }
        let all = distances
            .iter()
            .filter(|distance| distance.variable == variable);
        let length = Length::Fixed(all.map(|distance| distance.count).sum());
        let ty = self.linker.module.types.array(Type::FLOAT, length);
        self.linker.module.variables[variable].ty = self.arrayed(ty, vertices);
    }
}
