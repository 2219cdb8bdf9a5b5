//! Checks a function's result and parameters.

use ::spirv::{ExecutionMode, FunctionControl};

use super::{Callable, Parameter};
use crate::check::hlsl::attributes::Site;
use crate::check::hlsl::families::Patch;
use crate::check::hlsl::names::{Declared, Dependence, SpaceId};
use crate::check::hlsl::words::Words;
use crate::check::hlsl::{Checker, messages};
use crate::syntax::hlsl::{self};
use crate::syntax::{DeclarationId, Name, Word};
use crate::tree::{
    Decoration, Decorations, Direction, Few, Role, Storage, Type, Variable, VariableId,
};

static ROLES: [(Word, Role); 9] = [
    (Word::Point, Role::Primitive(ExecutionMode::InputPoints)),
    (Word::Line, Role::Primitive(ExecutionMode::InputLines)),
    (Word::Triangle, Role::Primitive(ExecutionMode::Triangles)),
    (
        Word::LineAdjacency,
        Role::Primitive(ExecutionMode::InputLinesAdjacency),
    ),
    (
        Word::TriangleAdjacency,
        Role::Primitive(ExecutionMode::InputTrianglesAdjacency),
    ),
    (Word::Vertices, Role::Vertices),
    (Word::Indices, Role::Indices),
    (Word::Primitives, Role::Primitives),
    (Word::Payload, Role::Payload),
];

/// A declaration's result and parameters, checked.
pub(crate) struct Signature {
    pub(crate) result: Type,
    pub(crate) result_decorations: Decorations,
    pub(crate) control: FunctionControl,
    /// Without the object, but with room for it.
    pub(crate) variables: Vec<VariableId>,
    pub(crate) callable: Callable,
}

impl Checker<'_> {
    pub(crate) fn signature(
        &mut self,
        declaration: DeclarationId,
        home: SpaceId,
        is_entry: bool,
    ) -> Signature {
        let (syntax, written) = (self.cx.syntax, self.function_syntax(declaration));
        let declared = self.resolve(written.result);
        let (mut result, result_alias) = (declared.ty, declared.alias);
        if self.is_unsized(result) {
            self.cx.report(messages::size_missing(
                self.cx.text(written.name.symbol),
                written.name.span,
            ));
            result = Type::Error;
        }
        let mut attributes = self.qualified_attributes(
            syntax.hlsl(declaration).attributes,
            written.result,
            Site::Function,
        );
        self.annotate(written.annotations, Site::Function, &mut attributes);
        attributes.add_those_of(&declared);
        let is_static =
            Words::written(self.cx.syntax, syntax[written.result].qualifiers).has(Word::Static);
        let owner = if is_static {
            None
        } else {
            self.lookup.record(home)
        };
        let mut signature = Signature {
            result,
            result_decorations: attributes.decorations,
            control: attributes.control,
            variables: Vec::with_capacity(written.parameters.len() + usize::from(owner.is_some())),
            callable: Callable {
                owner,
                is_const: written.is_const,
                parameters: Few::None,
                result_alias,
                definition: None,
                is_started: false,
                instruction: attributes.instruction,
                needs: attributes.needs,
            },
        };
        for parameter in written.parameters {
            self.parameter(&syntax[parameter], is_entry, &mut signature);
        }
        signature
    }

    fn parameter(
        &mut self,
        written: &hlsl::Parameter,
        is_of_entry: bool,
        signature: &mut Signature,
    ) {
        let Name { symbol, span } = written.declarator.name;
        self.lookup.take_dependence();
        let declared = self.resolve(written.ty);
        let mut declared = self.with_sizes(declared, written.declarator.sizes);
        let words = Words::written(self.cx.syntax, self.cx.syntax[written.ty].qualifiers);
        if is_of_entry && self.is_uniform_parameter(words, declared.ty) {
            return;
        }
        if self.is_unsized(declared.ty) && !self.cx.module.types.summary(declared.ty).has_opaque {
            self.cx
                .report(messages::size_missing(self.cx.text(symbol), span));
            declared = Declared::ERROR;
        } else if matches!(declared.ty, Type::Void) && !self.require_complete(declared.ty, span) {
            declared = Declared::ERROR;
        }
        let mut attributes =
            self.qualified_attributes(written.attributes, written.ty, Site::Parameter);
        self.annotate(
            written.declarator.annotations,
            Site::Parameter,
            &mut attributes,
        );
        attributes.add_those_of(&declared);
        let mut role = match declared.patch {
            Some(Patch::Input) => Some(Role::InputPatch),
            Some(Patch::Output) => Some(Role::OutputPatch),
            None => None,
        };
        if words.overlap(Words::ROLES) {
            role = role.or(ROLES.iter().find(|row| words.has(row.0)).map(|row| row.1));
        }
        if let Some(role) = role {
            attributes.decorations.add(Decoration::Role(role));
        }
        let ty = self.with_format(declared.ty, &attributes, span);
        let direction = match direction(words) {
            _ if attributes.is_reference || words.has(Word::GroupShared) => Direction::Reference,
            direction => direction,
        };
        let mut variable = Variable::new(symbol, ty, Storage::Parameter(direction), span);
        (variable.decorations, variable.is_const) = (
            attributes.decorations,
            declared.is_const || declared.patch.is_some(),
        );
        let variable = self.cx.module.variables.push(variable);
        self.aliases.mark_variable(variable, declared.alias);
        signature.variables.push(variable);
        signature.callable.parameters.push(Parameter {
            ty,
            alias: declared.alias,
            is_dependent: !matches!(self.lookup.dependence(), Dependence::None),
            direction,
            default: written
                .declarator
                .initializer
                .map(|value| (value, self.lookup.view())),
            is_literal: attributes.is_literal,
        });
    }

    /// Whether the application provides this parameter of the entry function.
    fn is_uniform_parameter(&self, words: Words, ty: Type) -> bool {
        let types = &self.cx.module.types;
        words.has(Word::Uniform)
            || types.summary(ty).has_opaque
                && !matches!(types.innermost(ty), Type::Stream(_) | Type::Opaque(_))
    }

    pub(super) fn declare_uniform_parameters(&mut self, entry: &hlsl::Function) {
        for written in &self.cx.syntax[entry.parameters] {
            let declared = self.resolve(written.ty);
            let declared = self.with_sizes(declared, written.declarator.sizes);
            if self.is_uniform_parameter(
                Words::written(self.cx.syntax, self.cx.syntax[written.ty].qualifiers),
                declared.ty,
            ) {
                let mut attributes = self.uniform_parameter_attributes(written);
                self.annotate(
                    written.declarator.annotations,
                    Site::Global,
                    &mut attributes,
                );
                attributes.add_those_of(&declared);
                attributes.decorations.remove(::spirv::Decoration::Location);
                let name = written.declarator.name;
                let meaning = self.uniform(name, declared, attributes);
                self.declare(name, meaning);
            }
        }
    }
}

fn direction(words: Words) -> Direction {
    match (words.has(Word::In), words.has(Word::Out)) {
        _ if words.has(Word::InOut) => Direction::InOut,
        (true, true) => Direction::InOut,
        (false, true) => Direction::Out,
        (_, false) => Direction::In,
    }
}
