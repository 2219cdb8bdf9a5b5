//! Turns a checked shader into a stage that Vulkan can call. The result is still a typed tree.
//!
//! Afterwards the entry function takes and returns nothing and starts by initialising the
//! globals, and every stage input and output is a built-in or has a location. Nothing here depends
//! on what the entry function uses.

mod counters;
pub(crate) mod hlsl;
mod invert_y;
mod locations;
pub(crate) mod messages;
mod modes;
mod resource_arrays;

pub(crate) use locations::{needs_no_location, per_vertex_type};

pub(crate) use counters::can_count;

use ::spirv::{Decoration as Kind, StorageClass};

use crate::diagnostic::Diagnostics;
use crate::options::{Language, Options, Stage};
use crate::source::{Names, Symbol};
use crate::tree::{
    Expr, ExprId, ExprKind, Function, FunctionId, Module, Stmt, StmtKind, Storage, Type, VariableId,
};

struct Linker<'a> {
    module: &'a mut Module,
    options: &'a Options,
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
}

/// `module` has been checked without errors.
pub(crate) fn link(
    module: &mut Module,
    options: &Options,
    names: &mut Names,
    diagnostics: &mut Diagnostics,
) {
    let Some(mut entry) = module.entry else {
        return;
    };
    let mut linker = Linker {
        module,
        options,
        names,
        diagnostics,
    };
    resource_arrays::flatten(&mut linker);
    if linker.module.language == Language::Hlsl {
        entry = hlsl::wrap(&mut linker, entry);
        counters::add(&mut linker);
    }
    if options.invert_y {
        entry = invert_y::apply(&mut linker, entry);
    }
    linker.initialize_globals(entry);
    linker.module.entry = Some(entry);
    modes::complete(&mut linker);
    let [inputs, outputs] = linker.inputs_and_outputs();
    linker.mark_integer_built_ins_flat(&inputs);
    locations::assign(&mut linker, StorageClass::Input, &inputs);
    locations::assign(&mut linker, StorageClass::Output, &outputs);
}

/// HLSL's declaration of a variable makes an expression too, which is no use of it.
fn is_declaration(module: &Module, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Variable(id) if expr.span == module.variables[id].span)
}

impl Linker<'_> {
    fn initialize_globals(&mut self, entry: FunctionId) {
        let module = &mut *self.module;
        let mut statements = std::mem::take(&mut module.initializers);
        if let (false, Some(body)) = (statements.is_empty(), module.functions[entry].body) {
            statements.extend_from_slice(&module.stmts[body]);
            module.functions[entry].body = Some(module.stmts.push_all(&statements));
        }
    }

    fn inputs_and_outputs(&self) -> [Vec<VariableId>; 2] {
        let (mut inputs, mut outputs) = (Vec::with_capacity(16), Vec::with_capacity(16));
        let (variables, mut index) = (self.module.variables.as_slice(), 0);
        while index < variables.len() {
            match variables[index].storage {
                Storage::Global(StorageClass::Input) => inputs.push(VariableId::new(index)),
                Storage::Global(StorageClass::Output) => outputs.push(VariableId::new(index)),
                _ => {}
            }
            index += 1;
        }
        [inputs, outputs]
    }

    /// Vulkan wants this said even of inputs that nothing could interpolate.
    fn mark_integer_built_ins_flat(&mut self, inputs: &[VariableId]) {
        let module = &mut *self.module;
        if module.stage != Stage::Fragment {
            return;
        }
        for &id in inputs {
            let variable = &mut module.variables[id];
            if variable.decorations.has(Kind::BuiltIn)
                && let Type::Numeric(scalar, _) = module.types.innermost(variable.ty)
                && scalar.is_integer()
            {
                variable.decorations.set(Kind::Flat);
            }
        }
    }

    /// Adds an entry function with this body. It takes over the name of `inner`, which it calls.
    fn add_wrapper(&mut self, inner: FunctionId, body: &[Stmt]) -> FunctionId {
        let Function { name, span, .. } = self.module.functions[inner];
        self.module.functions[inner].name = self.join("@", name, "");
        let mut wrapper = Function::new(name, Vec::new(), Type::Void, span);
        wrapper.body = Some(self.module.stmts.push_all(body));
        self.module.functions.push(wrapper)
    }

    fn join(&mut self, prefix: &str, name: Symbol, suffix: &str) -> Symbol {
        let text = String::with_capacity(64) + prefix + self.names.text(name) + suffix;
        self.names.intern(&text)
    }

    fn display_name(&self, id: VariableId) -> &str {
        self.names.text(self.module.display_name(id))
    }

    fn statement(&self, expr: ExprId) -> Stmt {
        Stmt {
            kind: StmtKind::Expr(expr),
            span: self.module.span(expr),
        }
    }

    fn add_statements(&self, mut exprs: &[ExprId], body: &mut Vec<Stmt>) {
        while let [expr, others @ ..] = exprs {
            body.push(self.statement(*expr));
            exprs = others;
        }
    }

    /// Makes `old` mean `new` for all that refer to it.
    fn replace(&mut self, old: ExprId, new: ExprId) {
        self.module.exprs[old] = self.module.exprs[new];
    }

    /// A copy of `expr` that [`Self::replace`] leaves alone.
    fn detach(&mut self, expr: ExprId) -> ExprId {
        self.module.exprs.push(self.module.exprs[expr])
    }
}
