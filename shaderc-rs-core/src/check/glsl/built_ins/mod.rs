//! Built-in variables and constants (GLSL 4.60, chapter 7). Each is made when it is first named.

mod blocks;
mod constants;
mod variables;

use ::spirv::{BuiltIn, Capability, Decoration as Kind, Op, StorageClass};

use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::dialect::stages;
use crate::check::glsl::interface::sizes::Owner;
use crate::check::glsl::qualifiers::layout::Key;
use crate::check::glsl::qualifiers::{Class, Family, Qualifiers};
use crate::check::glsl::{Checker, Extension, messages};
use crate::options::Stage;
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::tree::{
    Decorations, ExprId, Few, Length, Opcode, Operand, Scalar, Shape, Storage, Swizzle, Type,
    Variable, VariableId,
};
use variables::{Extent, Row, View};

#[derive(Default)]
pub(super) struct BuiltIns {
    /// The variables that have been named, under each of their names.
    variables: Few<(Symbol, &'static Row, VariableId)>,
    blocks: Few<(&'static blocks::Block, VariableId)>,
}

/// For suggesting a near miss.
pub(super) fn names<'n>() -> impl Iterator<Item = &'n str> {
    let variables = variables::ROWS.iter().map(|row| -> &str { row.name });
    variables.chain(blocks::names()).chain(constants::names())
}

#[cfg(feature = "editor")]
pub(super) fn names_in<'n>(stage: crate::Stage) -> impl Iterator<Item = &'n str> {
    let variables = variables::ROWS.iter();
    let variables = variables.filter(move |row| row.inputs.and(row.outputs).contains(stage));
    let in_blocks = blocks::names().filter(move |name| blocks::stages_with(name).contains(stage));
    let variables = variables.map(|row| -> &str { row.name });
    variables.chain(in_blocks).chain(constants::names())
}

/// What to write instead of a name that only the other API has.
pub(super) fn replacement(name: &str, api: Api) -> Option<&'static str> {
    Some(match (name, api) {
        ("gl_VertexID", Api::Vulkan) => "use `gl_VertexIndex`",
        ("gl_InstanceID", Api::Vulkan) => {
            "use `gl_InstanceIndex`, which counts from the first instance"
        }
        ("gl_VertexIndex", Api::OpenGl) => "use `gl_VertexID`",
        ("gl_InstanceIndex", Api::OpenGl) => "use `gl_BaseInstance + gl_InstanceID`",
        ("gl_FragColor" | "gl_FragData", Api::Vulkan | Api::Relaxed) => {
            "declare an output: `layout(location = 0) out vec4 color;`"
        }
        _ => return None,
    })
}

impl Checker<'_> {
    /// `None` if no stage has a built-in of this name.
    pub(super) fn built_in(&mut self, name: Name) -> Option<ExprId> {
        if !self.is_reserved(name.symbol) {
            return None;
        }
        let mut known = &*self.built_ins.variables;
        while let [(symbol, row, id), ref others @ ..] = *known {
            if symbol.index() == name.symbol.index() {
                self.require(row.gate, row.name, name.span);
                return Some(self.view(row, id, name.span));
            }
            known = others;
        }
        if let found @ Some(_) = self
            .built_in_of_block(name)
            .or_else(|| self.old_color(name))
        {
            return found;
        }
        let text = self.cx.text(name.symbol);
        let mut elsewhere = stages::NONE;
        for &row in &variables::named(text) {
            if !row.apis.contains(&self.api) {
                continue;
            }
            if row.inputs.and(row.outputs).contains(self.stage()) {
                self.require(row.gate, row.name, name.span);
                let id = self.add_built_in(row, name);
                return Some(self.view(row, id, name.span));
            }
            elsewhere = elsewhere.and(row.inputs).and(row.outputs);
        }
        elsewhere = elsewhere.and(blocks::stages_with(text));
        if elsewhere == stages::NONE || replacement(text, self.api).is_some() {
            return self.built_in_constant(name);
        }
        Some(self.cx.fail(crate::check::messages::wrong_stage(
            text,
            self.stage(),
            elsewhere,
            name.span,
        )))
    }

    /// The outputs that versions before 420 have without a declaration.
    fn old_color(&mut self, Name { symbol, span }: Name) -> Option<ExprId> {
        if self.stage() != Stage::Fragment || self.is_es() || self.cx.module.version >= 420 {
            return None;
        }
        let ty = match self.cx.text(symbol) {
            "gl_FragColor" => variables::VEC4,
            "gl_FragData" => self.cx.module.types.array(
                variables::VEC4,
                Length::Fixed(self.limit("gl_MaxDrawBuffers")),
            ),
            _ => return None,
        };
        let variables = &mut self.cx.module.variables;
        let id = variables
            .ids()
            .into_iter()
            .find(|&id| variables[id].name == symbol)
            .unwrap_or_else(|| {
                let mut color =
                    Variable::new(symbol, ty, Storage::Global(StorageClass::Output), span);
                color.decorations.set_number(Kind::Location, 0);
                variables.push(color)
            });
        Some(self.cx.module.variable(id, span))
    }

    fn add_built_in(&mut self, row: &'static Row, name: Name) -> VariableId {
        let is_input = row.inputs.contains(self.stage());
        let class = if is_input {
            StorageClass::Input
        } else {
            StorageClass::Output
        };
        let id = self
            .cx
            .module
            .find_built_in(row.built_in, class)
            .filter(|&id| {
                self.cx
                    .module
                    .types
                    .innermost(self.cx.module.variables[id].ty)
                    == row.ty
            })
            .unwrap_or_else(|| {
                let mut variable = Variable::new(
                    name.symbol,
                    self.built_in_type(row),
                    Storage::Global(class),
                    name.span,
                );
                variable.decorations = self.built_in_decorations(row, is_input);
                let id = self.cx.module.variables.push(variable);
                match row.extent {
                    Extent::Per(per) => self.size_by(id, per),
                    _ => self.note_unsized(id),
                }

                id
            });
        self.built_ins.variables.push((name.symbol, row, id));
        id
    }

    fn built_in_type(&mut self, row: &Row) -> Type {
        let length = match row.extent {
            Extent::One => return row.ty,
            Extent::Fixed(length) => Length::Fixed(length),
            Extent::Implicit | Extent::Per(_) => Length::Unsized,
        };
        self.cx.module.types.array(row.ty, length)
    }

    fn built_in_decorations(&self, row: &Row, is_input: bool) -> Decorations {
        use BuiltIn::*;
        let stage = self.stage();
        let mut decorations = Decorations::NONE;
        decorations.set_built_in(row.built_in);
        if stage == Stage::Fragment
            && is_input
            && row.ty.component().is_some_and(Scalar::is_integer)
        {
            decorations.set(Kind::Flat);
        }
        if matches!(row.built_in, TessLevelInner | TessLevelOuter) {
            decorations.set(Kind::Patch);
        }
        decorations
    }

    /// The variable as the shader sees it under the name of `row`.
    fn view(&mut self, row: &Row, id: VariableId, span: Span) -> ExprId {
        if let [Extension::ArbShaderBallot] = row.gate.extensions {
            self.use_capability(Capability::SubgroupBallotKHR as u32);
        }
        let module = &mut self.cx.module;
        let whole = module.variable(id, span);
        let (opcode, value, ty) = match row.view {
            View::Plain => return whole,
            View::Transposed => (
                Opcode::Core(Op::Transpose),
                whole,
                Type::Numeric(Scalar::F32, Shape::Matrix(3, 4)),
            ),
            View::Packed => (
                Opcode::Core(Op::Bitcast),
                module.swizzle(whole, Swizzle::range(0, 2), span),
                Type::scalar(Scalar::U64),
            ),
        };
        module.instruction(opcode, &[Operand::Value(value)], ty, span)
    }

    /// A declaration may give a built-in variable a size or further qualifiers. Tells whether
    /// this one is of a built-in.
    pub(super) fn redeclare_built_in(
        &mut self,
        name: Name,
        ty: Type,
        qualifiers: &Qualifiers,
    ) -> bool {
        if matches!(&qualifiers.inline, Some(inline) if !inline.decorations.is_empty()) {
            return false;
        }
        let Some(place) = self.built_in(name) else {
            return false;
        };
        let old = self.cx.ty(place);
        if old.is_error() || ty.is_error() {
            return true;
        }
        let module = &self.cx.module;
        let (Some(owner), crate::tree::ExprKind::Variable(id)) =
            (self.owner(place), module.exprs[module.root(place)].kind)
        else {
            self.cx.report(messages::bad_redeclaration(
                self.cx.text(name.symbol),
                name.span,
            ));
            return true;
        };
        let class = if module.variables[id].storage == Storage::Global(StorageClass::Input) {
            Class::In
        } else {
            Class::Out
        };
        if qualifiers.class() != Some(class)
            || self.sized_like(old, ty) != self.sized_like(ty, old)
            || qualifiers
                .stated(crate::check::glsl::qualifiers::layout::LOCATION)
                .is_some()
        {
            self.cx.report(messages::bad_redeclaration(
                self.cx.text(name.symbol),
                name.span,
            ));
            return true;
        }
        if let Type::Array(_) = ty {
            self.check_built_in_size(name, ty);
            self.give_size(owner, ty, name.span);
        }
        // Without a word for it, a built-in keeps its precision whatever the default is.
        let qualified = qualifiers
            .of_family(Family::Precision)
            .map_or(Type::Void, |_| ty);
        let added = self.decorations(qualifiers, qualified, name.span);
        let decorations = match owner {
            Owner::Variable(id) => &mut self.cx.module.variables[id].decorations,
            Owner::Member(block, index) => {
                &mut self.cx.module.types.structs[block].members[index].decorations
            }
        };
        decorations.add_all(&added);
        for &stated in qualifiers.layout.entries() {
            match stated.key {
                Key::ModeOf(wanted, mode) if wanted.name() == self.cx.text(name.symbol) => {
                    self.state_mode(mode, stated)
                }
                Key::ModeOf(wanted, _) => self.cx.report(messages::only_on_built_in(
                    self.cx.text(stated.name.symbol),
                    wanted.name(),
                    stated.name.span,
                )),
                _ => {}
            }
        }
        if owner == Owner::Variable(id) && class == Class::Out {
            self.capture(id, qualifiers);
        }
        true
    }

    fn check_built_in_size(&mut self, name: Name, ty: Type) {
        let most = match self.cx.text(name.symbol) {
            "gl_ClipDistance" => self.limit("gl_MaxClipDistances"),
            "gl_CullDistance" => self.limit("gl_MaxCullDistances"),
            _ => return,
        };
        if self.cx.module.types.length(ty).and_then(Length::default) > Some(most) {
            self.cx.report(messages::array_above_limit(
                self.cx.text(name.symbol),
                most,
                name.span,
            ));
        }
    }
}
