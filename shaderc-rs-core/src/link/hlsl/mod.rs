//! Wraps an HLSL entry function, which takes and returns the stage's values, in one that reads
//! and writes variables instead.

mod built_ins;
mod copy;
mod corners;
mod flatten;
mod hull;
mod interlock;
mod mesh;
pub(crate) mod messages;
mod ports;
pub(crate) mod semantics;
mod signature;
mod streams;

use ::spirv::{Decoration as Kind, StorageClass};

use super::Linker;
use crate::options::Stage;
use crate::tree::{
    Direction, ExprId, Few, FunctionId, Length, Role, Stmt, StmtKind, Storage, Type, Variable,
    VariableId,
};
use copy::{Copier, Way};
use flatten::Value;
use ports::{Port, Ports};
use signature::{Rate, Signature};

/// More vertices or primitives than any stage has.
const MOST_VERTICES: u32 = 1024;

/// The wrapper in the making.
struct Wrapper<'w, 'a> {
    linker: &'w mut Linker<'a>,
    ports: Ports,
}

/// A local of the wrapper, and the ports that it is copied from and to.
#[derive(Clone)]
struct Argument {
    local: ExprId,
    role: Option<Role>,
    /// Whether the local is an array of vertices.
    is_per_vertex: bool,
    inputs: Vec<Port>,
    outputs: Vec<Port>,
}

/// Yields the wrapper.
pub(super) fn wrap(linker: &mut Linker, entry: FunctionId) -> FunctionId {
    let stage = linker.module.stage;
    let mut wrapper = Wrapper {
        linker,
        ports: Ports::default(),
    };
    wrapper.promote_shared_parameters(entry);
    if stage == Stage::Mesh {
        mesh::redirect_outputs(&mut wrapper, entry);
    }
    let parameters = Few::of(&wrapper.linker.module.functions[entry].parameters);
    let rate = match stage {
        Stage::TessControl => wrapper.control_points(),
        _ => Rate::Once,
    };
    // The result takes the first locations.
    let outputs = match stage {
        Stage::TessControl => Vec::new(),
        _ => wrapper.result(entry, "@entryPointOutput", Rate::Once),
    };
    let mut arguments = Vec::with_capacity(parameters.len());
    for &parameter in &parameters {
        arguments.push(wrapper.argument(parameter, rate));
    }
    if stage == Stage::Geometry {
        streams::redirect_emits(&mut wrapper, entry);
    }
    let mut body = match stage {
        Stage::TessControl => hull::body(&mut wrapper, entry, &arguments),
        _ => {
            let mut body = wrapper.copy_in(&arguments);
            wrapper.call(
                entry,
                &arguments,
                (&outputs, None),
                "flattenTemp",
                &mut body,
            );
            body
        }
    };
    wrapper.ports.check_locations(wrapper.linker);
    if stage == Stage::Fragment {
        corners::redirect_reads(linker, entry, &arguments);
        interlock::enclose(linker, &mut body);
    }
    linker.add_wrapper(entry, &body)
}

impl Wrapper<'_, '_> {
    /// Payloads and hit attributes are shared with other shaders, so they must not be copied:
    /// their parameters become the variables themselves.
    fn promote_shared_parameters(&mut self, entry: FunctionId) {
        let module = &mut *self.linker.module;
        let mut parameters = std::mem::take(&mut module.functions[entry].parameters);
        let mut classes: &[StorageClass] = match module.stage {
            Stage::ClosestHit | Stage::AnyHit => &[
                StorageClass::IncomingRayPayloadKHR,
                StorageClass::HitAttributeKHR,
            ],
            Stage::Miss => &[StorageClass::IncomingRayPayloadKHR],
            Stage::Callable => &[StorageClass::IncomingCallableDataKHR],
            _ => &[],
        };
        parameters.retain(|&id| {
            let parameter = &mut module.variables[id];
            let is_input = parameter.storage == Storage::Parameter(Direction::In);
            let class = match (parameter.decorations.role(), classes.split_off_first()) {
                (_, Some(StorageClass::HitAttributeKHR)) if !is_input => {
                    self.linker
                        .diagnostics
                        .report(messages::written_attributes(parameter.span));
                    return false;
                }
                (_, Some(StorageClass::HitAttributeKHR)) => StorageClass::HitAttributeKHR,
                (_, Some(&class)) if parameter.storage == Storage::Parameter(Direction::InOut) => {
                    class
                }
                (_, Some(_)) => {
                    self.linker
                        .diagnostics
                        .report(messages::one_way_payload(parameter.span));
                    return false;
                }
                (Some(Role::Payload), _) if is_input => StorageClass::TaskPayloadWorkgroupEXT,
                (Some(Role::Payload), _) => {
                    self.linker.diagnostics.report(messages::direction(
                        "payload",
                        "in",
                        parameter.span,
                    ));
                    return false;
                }
                _ => return true,
            };
            let shared = Variable::new(
                parameter.name,
                parameter.ty,
                Storage::Global(class),
                parameter.span,
            );
            if is_input && parameter.is_written {
                // What the function writes is its own copy.
                parameter.storage = Storage::Global(StorageClass::Private);
                let span = parameter.span;
                let shared = module.variables.push(shared);
                let [copy, shared] = [id, shared].map(|id| module.variable(id, span));
                let kind = StmtKind::Expr(module.assign(copy, shared, span));
                module.initializers.push(Stmt { kind, span });
            } else {
                *parameter = shared;
            }
            false
        });
        module.functions[entry].parameters = parameters;
    }

    /// Makes the local and the ports for a parameter. `rate` is that of its outputs.
    fn argument(&mut self, parameter: VariableId, rate: Rate) -> Argument {
        let parameter = self.linker.module.variables[parameter].clone();
        let role = parameter.decorations.role();
        let mut argument = Argument {
            local: self.local(&parameter),
            role,
            is_per_vertex: false,
            inputs: Vec::new(),
            outputs: Vec::new(),
        };
        if matches!(parameter.ty, Type::Stream(_)) {
            return argument;
        }
        let stage = self.linker.module.stage;
        let (ty, input_rate) = match (role, stage) {
            (Some(Role::Primitive(mode)), Stage::Geometry) => {
                streams::set_primitive(self, mode, &parameter);
                self.vertices(&parameter)
            }
            (Some(Role::InputPatch | Role::OutputPatch), _) => self.vertices(&parameter),
            (_, Stage::Geometry) if matches!(parameter.ty, Type::Array(_)) => {
                self.vertices(&parameter)
            }
            (_, Stage::TessEvaluation) => (parameter.ty, Rate::PerPatch),
            _ => (parameter.ty, Rate::Once),
        };
        argument.is_per_vertex = matches!(input_rate, Rate::PerVertex(_));
        if parameter.storage != Storage::Parameter(Direction::Out) {
            argument.inputs = self.add_ports(&parameter, ty, StorageClass::Input, input_rate);
        }
        if parameter.storage != Storage::Parameter(Direction::In) && !argument.is_per_vertex {
            argument.outputs = self.add_ports(&parameter, ty, StorageClass::Output, rate);
        }
        argument
    }

    /// The element of a parameter that is an array of vertices, and their number.
    fn vertices(&mut self, parameter: &Variable) -> (Type, Rate) {
        match self.elements(parameter) {
            Some((vertex, count)) => (vertex, Rate::PerVertex(count)),
            None => (parameter.ty, Rate::Once),
        }
    }

    fn elements(&mut self, parameter: &Variable) -> Option<(Type, u32)> {
        if let Type::Array(id) = parameter.ty
            && let array = self.linker.module.types.arrays[id]
            && let Length::Fixed(count @ ..=MOST_VERTICES) = array.length
        {
            return Some((array.element, count));
        }
        self.linker
            .diagnostics
            .report(messages::not_vertices(MOST_VERTICES, parameter.span));
        None
    }

    fn add_ports(&mut self, of: &Variable, ty: Type, class: StorageClass, rate: Rate) -> Vec<Port> {
        let value = Value {
            name: of.name,
            ty,
            decorations: &of.decorations,
            span: of.span,
        };
        self.ports.add(self.linker, &value, class, rate)
    }

    /// Makes the ports for a function's result.
    fn result(&mut self, function: FunctionId, name: &str, rate: Rate) -> Vec<Port> {
        let function = &self.linker.module.functions[function];
        let (ty, span) = (function.result, function.span);
        if ty == Type::Void {
            return Vec::new();
        }
        let stage = self.linker.module.stage;
        if stage == Stage::Geometry
            || !Signature::of(stage, StorageClass::Output, rate).has_locations()
        {
            self.linker
                .diagnostics
                .report(messages::result_goes_nowhere(stage, span));
            return Vec::new();
        }
        let value = Value {
            name: self.linker.names.intern(name),
            ty,
            decorations: &function.result_decorations.clone(),
            span,
        };
        self.ports
            .add(self.linker, &value, StorageClass::Output, rate)
    }

    fn local(&mut self, like: &Variable) -> ExprId {
        let mut local = Variable::new(like.name, like.ty, Storage::Local, like.span);
        if like.decorations.has(Kind::NoContraction) {
            local.decorations.set(Kind::NoContraction);
        }
        let local = self.linker.module.variables.push(local);
        self.linker.module.variable(local, like.span)
    }

    fn copy_in(&mut self, arguments: &[Argument]) -> Vec<Stmt> {
        let mut copier = Copier::new(self.linker.module, &self.ports, Way::FromPorts);
        for argument in arguments {
            match argument.is_per_vertex {
                true => copier.vertices(argument.local, &argument.inputs),
                false => copier.value(argument.local, &argument.inputs, None),
            }
        }
        let (assignments, mut body) = (copier.assignments, Vec::with_capacity(32));
        self.linker.add_statements(&assignments, &mut body);
        body
    }

    /// Calls `function`, and copies its result and `out` arguments to their ports, at `vertex`
    /// where those are arrayed. A result that has several ports waits in a local called `holder`.
    fn call(
        &mut self,
        function: FunctionId,
        arguments: &[Argument],
        (outputs, vertex): (&[Port], Option<ExprId>),
        holder: &str,
        body: &mut Vec<Stmt>,
    ) {
        let module = &mut *self.linker.module;
        let span = module.functions[function].span;
        let mut locals = Few::None;
        for argument in arguments {
            locals.push(argument.local);
        }
        let mut result = module.call(function, &locals, span);
        let mut first = None;
        match outputs {
            [] => first = Some(result),
            [only] if only.path.is_empty() && only.is_exactly(module, module.ty(result)) => {}
            _ => {
                let name = self.linker.names.intern(holder);
                let local = Variable::new(name, module.ty(result), Storage::Local, span);
                let local = module.variables.push(local);
                let local = module.variable(local, span);
                first = Some(module.assign(local, result, span));
                result = local;
            }
        }
        let mut copier = Copier::new(module, &self.ports, Way::ToPorts);
        if let Some(first) = first {
            copier.assignments.push(first);
        }
        copier.value(result, outputs, vertex);
        for argument in arguments {
            copier.value(argument.local, &argument.outputs, vertex);
        }
        let assignments = copier.assignments;
        self.linker.add_statements(&assignments, body);
    }
}
