//! What HLSL provides, as an editor shows it.

use std::sync::LazyLock;

use super::{FUNCTIONS, METHODS};
use crate::check::Context;
use crate::check::builtin::{describe, takes_first};
use crate::check::hlsl::{Checker, families, predeclared};
use crate::diagnostic::Diagnostics;
use crate::model::{BuiltIn, Kind};
use crate::options::{Language, Options, Stage};
use crate::source::Names;
use crate::syntax::Syntax;
use crate::tree::{Module, Type};

/// The functions, types and constants, which are the same for every shader.
pub(crate) static BUILT_INS: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
    let (syntax, options) = (&Syntax::default(), &Options::new());
    let (names, diagnostics) = (&mut Names::new(), &mut Diagnostics::default());
    let module = Module::new(Language::Hlsl, Stage::Compute, 0);
    let checker = &mut Checker::new(Context::new(
        module,
        syntax,
        options,
        names,
        diagnostics,
        None,
    ));
    let functions = FUNCTIONS.rows().map(|row| describe(checker, row, None));
    let types = families::names()
        .into_iter()
        .map(|name| BuiltIn::named(name, Kind::Struct));
    let constants = predeclared::constant_names().map(|name| BuiltIn::named(name, Kind::Variable));
    functions.chain(types).chain(constants).collect()
});

/// Tells the model, if there is one, the methods of the built-in types of its expressions.
pub(in crate::check::hlsl) fn record_methods(checker: &mut Checker) {
    let Some(model) = checker.cx.model.take() else {
        return;
    };
    for &(_, object) in &model.expressions {
        let ty = checker.cx.ty(object);
        if let Type::Image(_)
        | Type::SampledImage(_)
        | Type::Buffer(_)
        | Type::Stream(_)
        | Type::RayQuery(_) = ty
        {
            model.methods.entry(ty).or_insert_with(|| {
                let mut methods = Vec::new();
                for row in METHODS.rows() {
                    if takes_first(&mut checker.cx.module, row, object) && !row.name.contains('[') {
                        methods.push(describe(checker, row, Some(ty)));
                    }
                }
                methods
            });
        }
    }
    checker.cx.model = Some(model);
}
