//! A hull shader's wrapper. Every invocation makes one control point; after a barrier, the first
//! runs the patch-constant function.

use ::spirv::{BuiltIn, ExecutionMode, SelectionControl};

use super::messages;
use super::ports::Port;
use super::signature::Rate;
use super::{Argument, Wrapper};
use crate::tree::{
    Arm, BinaryOp, Block, ExprId, FunctionId, Length, Module, Role, Stmt, StmtKind, Type,
    VariableId,
};

pub(super) fn body(wrapper: &mut Wrapper, entry: FunctionId, arguments: &[Argument]) -> Vec<Stmt> {
    let span = wrapper.linker.module.functions[entry].span;
    let points = wrapper.control_points();
    let outputs = wrapper.result(entry, "@entryPointOutput", points);
    let name = wrapper.linker.names.intern("InvocationId");
    let module = &mut *wrapper.linker.module;
    let invocation = module.built_in_input(BuiltIn::InvocationId, name, Type::UINT, span);
    let invocation = module.variable(invocation, span);

    let constants = module.patch_constants.take();
    let patch_body =
        constants.map(|function| patch_constants(wrapper, function, entry, arguments, &outputs));
    let mut body = wrapper.copy_in(arguments);
    wrapper.call(
        entry,
        arguments,
        (&outputs, Some(invocation)),
        "flattenTemp",
        &mut body,
    );
    if let Some(patch_body) = patch_body {
        let barrier = wrapper.linker.module.patch_barrier(span);
        body.push(wrapper.linker.statement(barrier));
        body.push(on_first_invocation(
            wrapper.linker.module,
            invocation,
            &patch_body,
        ));
    }
    body
}

impl Wrapper<'_, '_> {
    /// The rate of the outputs of the entry function.
    pub(super) fn control_points(&self) -> Rate {
        Rate::PerVertex(
            self.linker
                .module
                .mode_number(ExecutionMode::OutputVertices)
                .unwrap_or(1),
        )
    }
}

fn patch_constants(
    wrapper: &mut Wrapper,
    function: FunctionId,
    entry: FunctionId,
    entry_arguments: &[Argument],
    control_points: &[Port],
) -> Vec<Stmt> {
    wrapper.ports.start_signature();
    let input_patch = entry_arguments
        .iter()
        .find(|argument| argument.role == Some(Role::InputPatch));
    let mut arguments = Vec::new();
    for id in wrapper.linker.module.functions[function].parameters.clone() {
        arguments.push(
            match (
                wrapper.linker.module.variables[id].decorations.role(),
                input_patch,
            ) {
                (Some(Role::InputPatch), Some(patch)) => {
                    let ty = wrapper.linker.module.ty(patch.local);
                    expect_patch(wrapper, id, ty, "the entry function's `InputPatch`");
                    Argument {
                        inputs: Vec::new(),
                        ..patch.clone()
                    }
                }
                (Some(Role::OutputPatch), _) => {
                    output_patch(wrapper, id, entry, entry_arguments, control_points)
                }
                _ => wrapper.argument(id, Rate::PerPatch),
            },
        );
    }
    let outputs = wrapper.result(function, "@patchConstantOutput", Rate::PerPatch);
    let mut body = wrapper.copy_in(&arguments);
    wrapper.call(
        function,
        &arguments,
        (&outputs, None),
        "@patchConstantResult",
        &mut body,
    );
    body
}

/// The control points of all invocations, read back from the outputs.
fn output_patch(
    wrapper: &mut Wrapper,
    parameter: VariableId,
    entry: FunctionId,
    entry_arguments: &[Argument],
    control_points: &[Port],
) -> Argument {
    let module = &mut *wrapper.linker.module;
    let by_parameter = entry_arguments
        .iter()
        .find(|argument| !argument.outputs.is_empty());
    let (point, ports) = match (module.functions[entry].result, by_parameter) {
        (Type::Void, Some(argument)) => (module.ty(argument.local), argument.outputs.as_slice()),
        (result, _) => (result, control_points),
    };
    let count = module
        .mode_number(ExecutionMode::OutputVertices)
        .unwrap_or(1);
    let ty = module.types.array(point, Length::Fixed(count));
    let fits = expect_patch(
        wrapper,
        parameter,
        ty,
        "the control points that the entry function makes",
    );
    Argument {
        local: wrapper.local(&wrapper.linker.module.variables[parameter].clone()),
        role: Some(Role::OutputPatch),
        is_per_vertex: true,
        inputs: if fits { ports.to_vec() } else { Vec::new() },
        outputs: Vec::new(),
    }
}

fn expect_patch(wrapper: &mut Wrapper, parameter: VariableId, ty: Type, what: &str) -> bool {
    let parameter = &wrapper.linker.module.variables[parameter];
    if parameter.ty != ty {
        wrapper
            .linker
            .diagnostics
            .report(messages::patch_mismatch(what, parameter.span));
    }
    parameter.ty == ty
}

fn on_first_invocation(module: &mut Module, invocation: ExprId, body: &[Stmt]) -> Stmt {
    let span = module.span(invocation);
    let zero = module.literal(0.0, module.ty(invocation), span);
    let arm = Arm {
        condition: module.binary(BinaryOp::Equal, invocation, zero, span),
        body: module.stmts.push_all(body),
        control: SelectionControl::NONE,
    };
    let kind = StmtKind::If {
        arms: module.arms.push_all(&[arm]),
        otherwise: Block::EMPTY,
    };
    Stmt { kind, span }
}
