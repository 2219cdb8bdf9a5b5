//! Variables, functions and resources that nothing in the source names.
//!
//! A header serves many shaders, and an HLSL file many entry points, so what they offer is let be.

use ::spirv::StorageClass;

use super::Linter;
use super::messages::{self, UNUSED_FUNCTION, UNUSED_RESOURCE, UNUSED_VARIABLE};
use crate::diagnostic::Diagnostics;
use crate::model::{Declaration, Item, Kind};
use crate::options::Options;
use crate::source::Symbol;
use crate::tree::{Decoration, Decorations, FunctionId, Module, Storage, Type};

/// Whether checking has to fill a model. The tree has lost the uses that were folded away.
pub(crate) fn needs_model(diagnostics: &Diagnostics, options: &Options) -> bool {
    diagnostics.wants(UNUSED_VARIABLE, options)
        || diagnostics.wants(UNUSED_FUNCTION, options)
        || diagnostics.wants(UNUSED_RESOURCE, options)
}

pub(super) fn check(linter: &mut Linter<'_>) {
    let Some(model) = linter
        .model
        .filter(|_| needs_model(linter.diagnostics, linter.options))
    else {
        return;
    };
    let (module, names, sources) = (linter.module, linter.names, linter.sources);
    let mut is_used = vec![false; model.declarations.len()];
    for reference in model.references.iter().filter(|it| !it.is_redeclaration) {
        is_used[reference.declaration.index()] = true;
    }
    let is_offered = |span| module.entry.is_none() || !sources.include_chain(span).is_empty();
    for (declaration, _) in model
        .declarations
        .as_slice()
        .iter()
        .zip(&is_used)
        .filter(|it| !it.1)
    {
        let (name, span) = (names.text(declaration.name), declaration.span);
        let is_local = declaration
            .scope
            .is_some_and(|scope| model.scopes[scope].owner.is_none());
        if name.starts_with('_') || !sources.is_as_written(span) || !is_local && is_offered(span) {
            continue;
        }
        match (declaration.kind, declaration.item) {
            (Kind::Function, Item::Function(id))
                if !name.starts_with("operator") && !may_be_entry(module, id) =>
            {
                linter.report(messages::unused_function(name, span));
            }
            (Kind::Variable, _)
                if !is_local
                    && declaration
                        .ty
                        .is_some_and(|it| module.types.summary(it).has_opaque) =>
            {
                linter.report(messages::unused_resource(name, span));
            }
            (Kind::Variable, _) if !is_interface(module, declaration) => {
                linter.report(messages::unused_variable(name, span));
            }
            _ => {}
        }
    }
    // A block without an instance name is used through its members.
    for variable in module.variables.as_slice() {
        if let (Type::Buffer(buffer), Symbol::EMPTY) = (variable.ty, variable.name) {
            let block = &module.types.structs[module.types.buffers[buffer].block];
            let mut members = block
                .members
                .iter()
                .filter_map(|it| model.declared_at(it.span));
            if model
                .declared_at(block.span)
                .is_some_and(|it| model.declarations[it].kind == Kind::Block)
                && !is_offered(block.span)
                && !members.any(|member| is_used[member.index()])
            {
                linter.report(messages::unused_resource(
                    names.text(block.name),
                    block.span,
                ));
            }
        }
    }
}

/// Whether it is there for a layout's or another stage's sake.
fn is_interface(module: &Module, declaration: &Declaration) -> bool {
    let mut blocks = module
        .types
        .structs
        .as_slice()
        .iter()
        .filter(|it| it.is_block);
    match declaration.item {
        Item::Variable(id) => !matches!(
            module.variables[id].storage,
            Storage::Local
                | Storage::Specialization
                | Storage::Global(
                    StorageClass::Private | StorageClass::Workgroup | StorageClass::Input
                )
        ),
        _ => blocks.any(|block| {
            block
                .members
                .iter()
                .any(|member| member.span == declaration.span)
        }),
    }
}

/// Whether it is the entry function, or anything that it takes or returns has a semantic.
fn may_be_entry(module: &Module, id: FunctionId) -> bool {
    let has_semantic = |decorations: &Decorations| {
        let mut all = decorations.as_slice().iter();
        all.any(|decoration| matches!(decoration, Decoration::Semantic(..)))
    };
    let is_port = |ty, decorations| match module.types.innermost(ty) {
        Type::Struct(id) if !has_semantic(decorations) => {
            let mut members = module.types.structs[id].members.iter();
            members.any(|member| has_semantic(&member.decorations))
        }
        _ => has_semantic(decorations),
    };
    let function = &module.functions[id];
    let mut parameters = function.parameters.iter().map(|&id| &module.variables[id]);
    module.entry == Some(id)
        || is_port(function.result, &function.result_decorations)
        || parameters.any(|parameter| is_port(parameter.ty, &parameter.decorations))
}
