//! Tells the model, if there is one, what this version, stage and set of extensions provide.

use super::FUNCTIONS;
use crate::check::builtin::describe;
use crate::check::glsl::{Checker, built_ins};
use crate::hash::Set;
use crate::model::{BuiltIn, Kind};
use crate::tree::{Shape, Type};

pub(crate) fn record(checker: &mut Checker) {
    let Some(model) = checker.cx.model.take() else {
        return;
    };
    let mut seen = Set::default();
    for row in FUNCTIONS.rows().filter(|row| seen.insert(row.name)) {
        for entry in &checker.available(row.name) {
            model.built_ins.push(describe(checker, entry.row, None));
        }
    }
    let variables = built_ins::names_in(checker.stage());
    model
        .built_ins
        .extend(variables.map(|name| BuiltIn::named(name, Kind::Variable)));
    for name in type_names() {
        let symbol = checker.cx.names.intern(&name);
        if checker
            .find_built_in_type(symbol)
            .is_some_and(|it| checker.is_open(it.1))
        {
            model.built_ins.push(BuiltIn::named(name, Kind::Struct));
        }
    }
    let length = BuiltIn {
        ty: "int".to_owned(),
        ..BuiltIn::named("length", Kind::Function)
    };
    for ty in model.types(&checker.cx.module) {
        if let Type::Array(_) | Type::Numeric(_, Shape::Matrix(..)) = ty {
            model.methods.insert(ty, vec![length.clone()]);
        }
    }
    checker.cx.model = Some(model);
}

/// More than there are: the checker knows which are types.
fn type_names() -> impl Iterator<Item = String> {
    const PLAIN: &str = "bool int uint float double float16_t int8_t uint8_t int16_t uint16_t \
        int64_t uint64_t sampler samplerShadow subpassInput accelerationStructureEXT rayQueryEXT";
    let each = |parts: [&'static str; 3]| {
        let [first, second, third] = parts.map(|words| words.split(' '));
        let pairs = first.flat_map(move |a| second.clone().map(move |b| [a, b].concat()));
        pairs.flat_map(move |start| third.clone().map(move |c| start.clone() + c))
    };
    let vectors = each([" i u b d f16 i16 u16 i64 u64", "vec", "2 3 4"]);
    let matrices = each(["mat dmat", "2 3 4", " x2 x3 x4"]);
    let kinds = "1D 2D 3D Cube Buffer 2DMS 2DArray CubeArray 2DShadow CubeShadow 2DArrayShadow";
    let images = each([" i u", "sampler texture image", kinds]);
    PLAIN
        .split(' ')
        .map(str::to_owned)
        .chain(vectors)
        .chain(matrices)
        .chain(images)
}
