//! Tells the model, if there is one, what HLSL provides.

use super::{FUNCTIONS, METHODS};
use crate::check::builtin::{describe, takes_first};
use crate::check::hlsl::{Checker, families, predeclared};
use crate::hash::Map;
use crate::model::{BuiltIn, Kind};
use crate::tree::Type;

pub(in crate::check::hlsl) fn record(checker: &mut Checker) {
    let Some(model) = checker.cx.model.take() else {
        return;
    };
    let functions = FUNCTIONS.rows().map(|row| describe(checker, row, None));
    let types = families::names()
        .into_iter()
        .map(|name| BuiltIn::named(name, Kind::Struct));
    let constants = predeclared::constant_names().map(|name| BuiltIn::named(name, Kind::Variable));
    model.built_ins = functions.chain(types).chain(constants).collect();

    let values = model
        .expressions
        .iter()
        .map(|&(_, value)| (checker.cx.ty(value), value));
    let objects =
        values.filter(|it| !matches!(it.0, Type::Numeric(..) | Type::Struct(_) | Type::Error));
    for (ty, object) in objects.collect::<Map<_, _>>() {
        let mut methods = Vec::new();
        for row in METHODS.rows() {
            if !row.name.contains('[') && takes_first(&mut checker.cx.module, row, object) {
                methods.push(describe(checker, row, Some(ty)));
            }
        }
        model.methods.insert(ty, methods);
    }
    checker.cx.model = Some(model);
}
