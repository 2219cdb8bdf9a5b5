//! A geometry shader's input primitive and output streams.

use ::spirv::{Decoration as Kind, ExecutionMode, Op, StorageClass};

use super::Wrapper;
use super::copy::{Copier, Way};
use super::messages;
use super::ports::Port;
use super::signature::Rate;
use crate::tree::{
    ExprId, ExprKind, FunctionId, Length, Opcode, Operand, Steps, Type, Variable, VariableId,
};

/// Each with its number of vertices.
const PRIMITIVES: [(ExecutionMode, u32); 5] = [
    (ExecutionMode::InputPoints, 1),
    (ExecutionMode::InputLines, 2),
    (ExecutionMode::Triangles, 3),
    (ExecutionMode::InputLinesAdjacency, 4),
    (ExecutionMode::InputTrianglesAdjacency, 6),
];

struct Stream {
    parameter: VariableId,
    ty: Type,
    ports: Vec<Port>,
}

pub(super) fn set_primitive(wrapper: &mut Wrapper, mode: ExecutionMode, parameter: &Variable) {
    let module = &mut *wrapper.linker.module;
    for (primitive, vertices) in PRIMITIVES {
        let problem = match module.mode(primitive) {
            Some(first) if primitive != mode => {
                messages::two_primitives(parameter.span, first.span)
            }
            _ if primitive == mode
                && module.types.length(parameter.ty) != Some(Length::Fixed(vertices)) =>
            {
                messages::primitive_size(vertices, parameter.span)
            }
            _ => continue,
        };
        wrapper.linker.diagnostics.report(problem);
    }
    module.add_mode(mode, None, parameter.span);
}

/// Gives the streams their outputs, and turns `Append` into writing those and emitting a vertex.
pub(super) fn redirect_emits(wrapper: &mut Wrapper, entry: FunctionId) {
    let streams = add_streams(wrapper, entry);
    let module = &*wrapper.linker.module;
    if streams.is_empty() || !PRIMITIVES.iter().any(|row| module.mode(row.0).is_some()) {
        let problem = messages::incomplete_geometry(module.functions[entry].span);
        return wrapper.linker.diagnostics.report(problem);
    }
    for expr in module.exprs.ids() {
        let module = &*wrapper.linker.module;
        let ExprKind::Emit { stream, vertex } = module.exprs[expr].kind else {
            continue;
        };
        // In another function, only its type tells which stream a parameter is.
        let is_itself = |known: &Stream| matches!(module.exprs[stream].kind, ExprKind::Variable(id) if id == known.parameter);
        let alike = || (0..streams.len()).filter(|&at| streams[at].ty == module.ty(stream));
        let emit = match (
            streams.iter().position(is_itself).or(alike().next()),
            alike().count(),
        ) {
            (Some(at), count) if count == 1 || is_itself(&streams[at]) => {
                emit(wrapper, &streams, at, vertex, expr)
            }
            (Some(_), _) => {
                wrapper
                    .linker
                    .diagnostics
                    .report(messages::ambiguous_stream(module.span(expr)));
                continue;
            }
            // The entry point has no such stream, so it never gets here.
            (None, _) => continue,
        };
        wrapper.linker.replace(expr, emit);
    }
}

fn add_streams(wrapper: &mut Wrapper, entry: FunctionId) -> Vec<Stream> {
    let mut streams: Vec<Stream> = Vec::new();
    let mut topology = None;
    for id in wrapper.linker.module.functions[entry].parameters.clone() {
        let parameter = wrapper.linker.module.variables[id].clone();
        let Type::Stream(stream) = parameter.ty else {
            continue;
        };
        let stream = wrapper.linker.module.types.streams[stream];
        if *topology.get_or_insert(stream.topology) != stream.topology {
            wrapper
                .linker
                .diagnostics
                .report(messages::two_topologies(parameter.span));
        }
        wrapper
            .linker
            .module
            .add_mode(stream.topology, None, parameter.span);
        wrapper.ports.start_signature();
        let ports = wrapper.add_ports(&parameter, stream.vertex, StorageClass::Output, Rate::Once);
        for port in ports.iter().filter(|_| !streams.is_empty()) {
            let decorations = &mut wrapper.linker.module.variables[port.variable].decorations;
            if !decorations.has(Kind::BuiltIn) {
                decorations.set_number(Kind::Stream, streams.len() as u32);
            }
        }
        streams.push(Stream {
            parameter: id,
            ty: parameter.ty,
            ports,
        });
    }
    streams
}

fn emit(
    wrapper: &mut Wrapper,
    streams: &[Stream],
    at: usize,
    vertex: Option<ExprId>,
    of: ExprId,
) -> ExprId {
    let module = &mut *wrapper.linker.module;
    let span = module.span(of);
    let mut steps = Steps::default();
    if let Some(vertex) = vertex {
        let vertex = steps.pin(module, vertex);
        let mut copier = Copier::new(module, &wrapper.ports, Way::ToPorts);
        copier.value(vertex, &streams[at].ports, None);
        copier
            .assignments
            .into_iter()
            .for_each(|assignment| steps.push(assignment));
    }
    let number = (streams.len() > 1).then(|| Operand::Value(module.uint(at as u32, span)));
    let op = match (vertex, number) {
        (Some(_), None) => Op::EmitVertex,
        (Some(_), Some(_)) => Op::EmitStreamVertex,
        (None, None) => Op::EndPrimitive,
        (None, Some(_)) => Op::EndStreamPrimitive,
    };
    let instruction = module.instruction(Opcode::Core(op), number.as_slice(), Type::Void, span);
    steps.finish(module, instruction)
}
