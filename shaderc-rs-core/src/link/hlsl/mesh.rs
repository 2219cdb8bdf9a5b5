//! A mesh shader's outputs.
//!
//! All invocations write into the same arrays, so these cannot be copied out at the end. Instead
//! each write to `vertices[i].color` becomes one to the variable for `color`, at `i`. Where the
//! target is no such variable, as with a whole vertex, it is written to a stand-in and copied on.

use ::spirv::{BuiltIn, ExecutionMode, StorageClass};

use super::Wrapper;
use super::copy::{Copier, Way};
use super::messages;
use super::ports::{Port, PortLayout};
use super::signature::Rate;
use crate::hash::Map;
use crate::source::{Span, Symbol};
use crate::tree::{
    Decoration, Direction, ExprId, ExprKind, Few, FunctionId, Module, Role, Scalar, Steps, Storage,
    Type, Variable,
};

/// Each topology with its built-in and the number of its indices.
const TOPOLOGIES: [(ExecutionMode, BuiltIn, usize); 3] = [
    (
        ExecutionMode::OutputPoints,
        BuiltIn::PrimitivePointIndicesEXT,
        1,
    ),
    (
        ExecutionMode::OutputLinesEXT,
        BuiltIn::PrimitiveLineIndicesEXT,
        2,
    ),
    (
        ExecutionMode::OutputTrianglesEXT,
        BuiltIn::PrimitiveTriangleIndicesEXT,
        3,
    ),
];

/// The vertices, the primitives or the indices.
struct Output {
    role: Role,
    ty: Type,
    count: u32,
    ports: Vec<Port>,
    /// Holds one element.
    stand_in: ExprId,
    span: Span,
}

/// What an expression names: a part of one element of an output.
#[derive(Clone)]
struct Part {
    output: usize,
    element: ExprId,
    path: Vec<usize>,
}

pub(super) fn redirect_outputs(wrapper: &mut Wrapper, entry: FunctionId) {
    let mut outputs: Vec<Output> = Vec::new();
    for id in wrapper.linker.module.functions[entry].parameters.clone() {
        let parameter = wrapper.linker.module.variables[id].clone();
        let Some((role, keyword)) = output_role(&parameter) else {
            continue;
        };
        if let Some(first) = outputs.iter().find(|output| output.role == role) {
            wrapper.linker.diagnostics.report(messages::repeated_output(
                keyword,
                parameter.span,
                first.span,
            ));
        } else if parameter.storage != Storage::Parameter(Direction::Out) {
            wrapper
                .linker
                .diagnostics
                .report(messages::direction(keyword, "out", parameter.span));
        } else {
            outputs.extend(add_output(wrapper, role, &parameter));
        }
    }
    add_modes(
        wrapper,
        &outputs,
        wrapper.linker.module.functions[entry].span,
    );
    follow_calls(wrapper);
    drop_parameters(wrapper);
    redirect(wrapper, &outputs);
}

fn output_role(parameter: &Variable) -> Option<(Role, &'static str)> {
    match parameter.decorations.role()? {
        Role::Vertices => Some((Role::Vertices, "vertices")),
        Role::Primitives => Some((Role::Primitives, "primitives")),
        Role::Indices => Some((Role::Indices, "indices")),
        _ => None,
    }
}

fn add_output(wrapper: &mut Wrapper, role: Role, parameter: &Variable) -> Option<Output> {
    let (element, count) = wrapper.elements(parameter)?;
    let ports = match role {
        Role::Vertices => wrapper.add_ports(
            parameter,
            element,
            StorageClass::Output,
            Rate::PerVertex(count),
        ),
        Role::Primitives => wrapper.add_ports(
            parameter,
            element,
            StorageClass::Output,
            Rate::PerPrimitive(count),
        ),
        _ => vec![add_indices(wrapper, parameter, element)?],
    };
    let module = &mut *wrapper.linker.module;
    let storage = Storage::Global(StorageClass::Private);
    let stand_in = module.variables.push(Variable::new(
        Symbol::EMPTY,
        element,
        storage,
        parameter.span,
    ));
    Some(Output {
        role,
        ty: parameter.ty,
        count,
        ports,
        stand_in: module.variable(stand_in, parameter.span),
        span: parameter.span,
    })
}

fn add_indices(wrapper: &mut Wrapper, parameter: &Variable, element: Type) -> Option<Port> {
    let module = &mut *wrapper.linker.module;
    let &(_, built_in, size) = TOPOLOGIES.iter().find(|row| module.mode(row.0).is_some())?;
    if element != Type::vector(Scalar::U32, size) {
        wrapper
            .linker
            .diagnostics
            .report(messages::indices_type(size, parameter.span));
    }
    let storage = Storage::Global(StorageClass::Output);
    let mut variable = Variable::new(parameter.name, parameter.ty, storage, parameter.span);
    variable.decorations.set_built_in(built_in);
    Some(Port {
        path: Few::None,
        variable: module.variables.push(variable),
        is_arrayed: true,
        layout: PortLayout::Whole,
    })
}

fn add_modes(wrapper: &mut Wrapper, outputs: &[Output], span: Span) {
    let find = |role| outputs.iter().find(|output| output.role == role);
    let (Some(vertices), Some(indices)) = (find(Role::Vertices), find(Role::Indices)) else {
        if !wrapper.linker.diagnostics.has_errors() {
            wrapper
                .linker
                .diagnostics
                .report(messages::incomplete_mesh(span));
        }
        return;
    };
    if let Some(primitives) = find(Role::Primitives).filter(|found| found.count != indices.count) {
        wrapper
            .linker
            .diagnostics
            .report(messages::primitive_count(primitives.span, indices.span));
    }
    let module = &mut *wrapper.linker.module;
    module.add_mode(
        ExecutionMode::OutputVertices,
        Some(vertices.count),
        vertices.span,
    );
    module.add_mode(
        ExecutionMode::OutputPrimitivesEXT,
        Some(indices.count),
        indices.span,
    );
}

/// A parameter that is given a whole output stands for it, as if it were declared so. Copying it
/// back instead would overwrite what the other invocations wrote.
fn follow_calls(wrapper: &mut Wrapper) {
    let module = &mut *wrapper.linker.module;
    let mut passed = Vec::new();
    for expr in module.exprs.as_slice() {
        if let ExprKind::Call {
            function,
            arguments,
        } = expr.kind
        {
            let parameters = module.functions[function].parameters.iter().copied();
            passed.extend(parameters.zip(module.expr_lists[arguments].iter().copied()));
        }
    }
    let role_of = |module: &Module, argument: ExprId| match module.exprs[argument].kind {
        ExprKind::Variable(id) => output_role(&module.variables[id]),
        _ => None,
    };
    let mut is_changed = true;
    while std::mem::take(&mut is_changed) {
        for &(id, argument) in &passed {
            if let Some((role, _)) = role_of(module, argument)
                && let parameter = &mut module.variables[id]
                && parameter.storage != Storage::Parameter(Direction::In)
                && parameter.decorations.role().is_none()
            {
                parameter.decorations.add(Decoration::Role(role));
                is_changed = true;
            }
        }
    }
    for (id, argument) in passed {
        let parameter = &module.variables[id];
        if let Some(wanted) = output_role(parameter)
            && role_of(module, argument) != Some(wanted)
        {
            let problem = messages::not_the_output(wanted.1, module.span(argument), parameter.span);
            wrapper.linker.diagnostics.report(problem);
        }
    }
}

/// An output that is handed on to another function is still the same one, so it needs no passing.
fn drop_parameters(wrapper: &mut Wrapper) {
    let module = &mut *wrapper.linker.module;
    for expr in module.exprs.ids() {
        if let ExprKind::Call {
            function,
            arguments,
        } = module.exprs[expr].kind
        {
            let pairs = module.functions[function]
                .parameters
                .iter()
                .zip(&module.expr_lists[arguments]);
            let kept = pairs.filter(|&(&id, _)| output_role(&module.variables[id]).is_none());
            let kept: Vec<_> = kept.map(|(_, &argument)| argument).collect();
            let arguments = module.expr_lists.push_all(&kept);
            module.exprs[expr].kind = ExprKind::Call {
                function,
                arguments,
            };
        }
    }
    for function in module.functions.ids() {
        let parameters = &mut module.functions[function].parameters;
        parameters.retain(|&id| output_role(&module.variables[id]).is_none());
    }
}

/// Operands come before their users, so one pass finds every part before it is written to.
fn redirect(wrapper: &mut Wrapper, outputs: &[Output]) {
    let mut wholes = Map::default();
    let mut parts: Map<ExprId, Part> = Map::default();
    for expr in wrapper.linker.module.exprs.ids() {
        let module = &*wrapper.linker.module;
        let kind = module.exprs[expr].kind;
        let mut part = match (kind, kind.base().and_then(|base| parts.get(&base))) {
            (ExprKind::Variable(id), _) => {
                let variable = &module.variables[id];
                let is_meant = |output: &Output| {
                    variable.decorations.role() == Some(output.role) && variable.ty == output.ty
                };
                wholes.extend(
                    outputs
                        .iter()
                        .position(is_meant)
                        .map(|output| (expr, output)),
                );
                continue;
            }
            (ExprKind::Index { base, index }, _) if wholes.contains_key(&base) => {
                wrapper
                    .linker
                    .replace(expr, outputs[wholes[&base]].stand_in);
                Part {
                    output: wholes[&base],
                    element: index,
                    path: Vec::new(),
                }
            }
            (_, Some(part)) => part.clone(),
            _ => {
                copy_on(wrapper, outputs, &parts, &wholes, expr);
                continue;
            }
        };
        let module = &mut *wrapper.linker.module;
        let ports = &outputs[part.output].ports;
        let position = match kind {
            _ if wholes.contains_key(&kind.base().unwrap_or(expr)) => None,
            ExprKind::Member { index, .. } => Some(index as usize),
            ExprKind::Index { index, .. } => Some(
                module
                    .constant_int(index)
                    .map_or(usize::MAX, |at| at as usize),
            ),
            _ => Some(usize::MAX),
        };
        part.path.extend(position);
        match ports.iter().find(|port| *port.path == *part.path) {
            Some(port) if port.is_exactly(module, module.ty(expr)) => {
                let span = module.span(expr);
                let variable = module.variable(port.variable, span);
                let direct = module.index(variable, part.element, span);
                wrapper.linker.replace(expr, direct);
            }
            _ => drop(parts.insert(expr, part)),
        }
    }
}

/// If `expr` writes to stand-ins, makes it copy what it wrote to the ports.
fn copy_on(
    wrapper: &mut Wrapper,
    outputs: &[Output],
    parts: &Map<ExprId, Part>,
    wholes: &Map<ExprId, usize>,
    expr: ExprId,
) {
    let module = &*wrapper.linker.module;
    let targets = match module.exprs[expr].kind {
        ExprKind::Assign { target, .. }
        | ExprKind::Compound { target, .. }
        | ExprKind::Step { target, .. } => vec![target],
        ExprKind::Call { arguments, .. } => module.expr_lists[arguments].to_vec(),
        _ => return,
    };
    if let Some(&whole) = targets.iter().find(|target| wholes.contains_key(target)) {
        return wrapper
            .linker
            .diagnostics
            .report(messages::unsupported_mesh_write(module.span(whole)));
    }
    let written: Vec<_> = targets
        .iter()
        .filter_map(|target| Some((*target, parts.get(target)?)))
        .collect();
    if written.is_empty() {
        return;
    }
    let write = wrapper.linker.detach(expr);
    let module = &mut *wrapper.linker.module;
    let span = module.span(expr);
    let mut steps = Steps::default();
    let elements: Vec<_> = written
        .iter()
        .map(|(_, part)| steps.bind(module, part.element))
        .collect();
    let result = steps.evaluate(module, write);
    let mut copier = Copier::new(module, &wrapper.ports, Way::ToPorts);
    for ((target, part), element) in written.into_iter().zip(elements) {
        let output = &outputs[part.output];
        let ports = output
            .ports
            .iter()
            .filter(|port| port.path.starts_with(&part.path));
        let ports: Vec<_> = ports.cloned().collect();
        let mut holders = output.ports.iter();
        let holder =
            holders.find(|port| part.path.split_last().is_some_and(|it| *it.1 == *port.path));
        if ports.is_empty() && !holder.is_some_and(|port| copier.components(target, port, element))
        {
            wrapper
                .linker
                .diagnostics
                .report(messages::unsupported_mesh_write(span));
        }
        copier.value(output.stand_in, &ports, Some(element));
    }
    copier
        .assignments
        .into_iter()
        .for_each(|assignment| steps.push(assignment));
    let whole = steps.finish(module, result);
    wrapper.linker.replace(expr, whole);
}
