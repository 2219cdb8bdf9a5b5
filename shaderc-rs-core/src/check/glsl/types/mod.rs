//! Types as they are written: names, arrays and generic types.

pub(super) mod cooperative;
pub(super) mod kinds;
mod long_vectors;
pub(super) mod names;
mod spelling;
pub(super) mod tensor_layouts;
pub(super) mod tensor_resources;

use ::spirv::Dim;

use crate::arena::List;
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::types::kinds::is_only_in_vulkan;
use crate::check::glsl::types::tensor_layouts::Tensor;
use crate::check::glsl::{Checker, Gate, messages};
use crate::check::messages as shared;
use crate::source::Span;
use crate::syntax::{self, ArraySize, Name, TemplateArgument, TypeId, TypeKind, glsl};
use crate::tree::{Length, ScalarClass, StructId, Type};

const ARRAYS_OF_ARRAYS: Gate = Gate::since(430, 310).or(&[ArbArraysOfArrays]);

impl Checker<'_> {
    /// The type without its qualifiers.
    pub(crate) fn specifier(&mut self, id: TypeId) -> Type {
        let syntax = self.cx.syntax;
        let &syntax::Type {
            kind, sizes, span, ..
        } = &syntax[id];
        let ty = match kind {
            TypeKind::Name(symbol) if sizes.is_empty() => self.named_type(Name { symbol, span }),
            TypeKind::Name(symbol) => {
                let end = span.start + self.cx.text(symbol).len() as u32;
                let span = Span::new(span.start, end.min(span.end));
                self.named_type(Name { symbol, span })
            }
            TypeKind::Path(path) => self.generic_type(syntax[path.segments][0]),
            TypeKind::Definition(id) => match syntax.glsl(id).kind {
                glsl::DeclarationKind::Struct(definition) => self.structure(definition, span),
                _ => Type::Error,
            },
            TypeKind::Spirv { settings, operands } => self.spirv_type(settings, operands, span),
            TypeKind::Error | TypeKind::Of(_) => Type::Error,
        };
        self.with_sizes(ty, sizes)
    }

    fn named_type(&mut self, name: Name) -> Type {
        if let Some(ty) = self.find_type(name) {
            return ty;
        }
        let text = self.cx.text(name.symbol);
        self.cx.report(match (self.scopes.get(name.symbol), text) {
            (Some(Meaning::Block(_)), _) => {
                messages::wrong_kind(text, "the name of a block", "a type", name.span)
            }
            (Some(Meaning::Functions(_)), _) => {
                messages::wrong_kind(text, "a function", "a type", name.span)
            }
            (Some(_), _) => messages::wrong_kind(text, "a variable", "a type", name.span),
            (None, "atomic_uint") => messages::not_in_vulkan(text, name.span)
                .help("use `atomicAdd` on a member of a buffer")
                .help(messages::RELAXED_RULES),
            (None, "coopmat") => messages::cooperative_parameters(name.span),
            (None, "tensorARM") => messages::tensor_resource_parameters(name.span),
            (None, "coopvecNV") => messages::vector_parameters(text, name.span),
            (None, _) => {
                const COMMON: [&str; 12] = [
                    "float",
                    "uint",
                    "bool",
                    "vec2",
                    "vec3",
                    "vec4",
                    "mat3",
                    "mat4",
                    "sampler2D",
                    "samplerCube",
                    "texture2D",
                    "image2D",
                ];
                let known = self
                    .visible(|meaning| matches!(meaning, Meaning::Type(..)))
                    .chain(COMMON);
                shared::unknown("type", text, known, name.span)
            }
        });
        Type::Error
    }

    /// `None` if the name means no type.
    pub(crate) fn find_type(&mut self, name: Name) -> Option<Type> {
        match self.scopes.get(name.symbol) {
            Some(&Meaning::Type(ty, declared)) => {
                self.cx.refer(name.span, declared);
                Some(ty)
            }
            Some(_) => None,
            None => match self.find_built_in_type(name.symbol) {
                None => None,
                Some((ty @ Type::Numeric(..), gate)) if self.is_open(gate) => Some(ty),
                Some((ty, gate)) => {
                    self.require_type(name, ty, gate);
                    Some(ty)
                }
            },
        }
    }

    /// Reports a built-in type that the shader lacks.
    #[inline(never)]
    fn require_type(&mut self, name: Name, ty: Type, gate: Gate) {
        if !self.is_open(gate) {
            let text = self.cx.text(name.symbol).to_owned();
            self.require(gate, &text, name.span);
        } else if matches!(self.api, Api::OpenGl) && is_only_in_vulkan(&self.cx.module.types, ty) {
            self.cx.report(messages::not_in_opengl(
                self.cx.text(name.symbol),
                name.span,
            ));
        } else if let Type::Image(id) | Type::SampledImage(id) = ty
            && self.cx.module.types.images[id].dim == Dim::DimRect
            && self.api != Api::OpenGl
        {
            self.cx.report(messages::rectangle_texture(name.span));
        }
    }

    #[inline(always)]
    pub(crate) fn with_sizes(&mut self, element: Type, sizes: List<ArraySize>) -> Type {
        if sizes.is_empty() {
            element
        } else {
            self.array_type(element, sizes)
        }
    }

    fn array_type(&mut self, mut ty: Type, sizes: List<ArraySize>) -> Type {
        let mut rest = &self.cx.syntax[sizes];
        while let [outer @ .., size] = rest {
            rest = outer;
            match ty {
                Type::Void => {
                    self.cx.report(messages::void_data(size.span));
                    return Type::Error;
                }
                Type::Array(_) => {
                    _ = self.require(ARRAYS_OF_ARRAYS, "an array of arrays", size.span)
                }
                _ => {}
            }
            ty = match size.length {
                Some(length) => {
                    let length = self.value(length);
                    self.cx.array(ty, Some(length), size.span)
                }
                None => self.cx.array(ty, None, size.span),
            };
        }
        ty
    }

    fn generic_type(&mut self, segment: syntax::Segment) -> Type {
        let Name { symbol, span } = segment.name;
        let arguments = &self.cx.syntax[segment.arguments.unwrap_or(List::EMPTY)];
        match self.cx.text(symbol) {
            "coopmat" => self.cooperative_type(arguments, span),
            "tensorARM" => self.tensor_resource_type(arguments, span),
            name @ ("vector" | "coopvecNV") => {
                self.long_vector_type(name != "vector", arguments, span)
            }
            "fcoopmatNV" => self.old_cooperative_type(ScalarClass::Float, arguments, span),
            "icoopmatNV" => self.old_cooperative_type(ScalarClass::Signed, arguments, span),
            "ucoopmatNV" => self.old_cooperative_type(ScalarClass::Unsigned, arguments, span),
            "tensorLayoutNV" => self.tensor_type(Tensor::Layout, arguments, span),
            "tensorViewNV" => self.tensor_type(Tensor::View, arguments, span),
            other => {
                self.cx
                    .report(shared::unsupported(&format!("`{other}`"), span));
                Type::Error
            }
        }
    }

    /// `tensorLayoutNV<2, gl_CooperativeMatrixClampModeConstantNV>`
    fn tensor_type(&mut self, tensor: Tensor, arguments: &[TemplateArgument], span: Span) -> Type {
        self.require(Gate::with(&[NvCooperativeMatrix2]), tensor.name(), span);
        let values = arguments.iter().map(|argument| match *argument {
            TemplateArgument::Value(value) => Some(self.value(value)),
            TemplateArgument::Type(_) => None,
        });
        let values: Option<Vec<_>> = values.collect();
        tensor.with(&mut self.cx, &values.unwrap_or_default(), span)
    }

    /// `None` if the argument is a value.
    pub(crate) fn type_argument(&mut self, argument: TemplateArgument) -> Option<Type> {
        match argument {
            TemplateArgument::Type(ty) => Some(self.specifier(ty)),
            TemplateArgument::Value(value) => match self.cx.syntax[value] {
                syntax::Expr {
                    kind: syntax::ExprKind::Name(symbol),
                    span,
                } => self.find_type(Name { symbol, span }),
                _ => None,
            },
        }
    }

    /// `ty`, if something can be declared with it: only its outermost size may be missing.
    pub(crate) fn data_type(&mut self, ty: Type, span: Span) -> Type {
        self.cx.report(match ty {
            Type::Void => messages::void_data(span),
            Type::Array(id) if self.is_unsized(self.cx.module.types.arrays[id].element) => {
                messages::inner_size_needed(span)
            }
            _ => return ty,
        });
        Type::Error
    }

    /// Whether any of the type's own dimensions has no size.
    pub(crate) fn is_unsized(&self, mut ty: Type) -> bool {
        while let Type::Array(id) = ty {
            let array = self.cx.module.types.arrays[id];
            if let Length::Unsized = array.length {
                return true;
            }
            ty = array.element;
        }
        false
    }

    /// The struct of a block, or of an array of blocks.
    pub(crate) fn block_of(&self, ty: Type) -> Option<StructId> {
        let types = &self.cx.module.types;
        match types.innermost(ty) {
            Type::Buffer(id) => Some(types.buffers[id].block),
            Type::Struct(id) if types.structs[id].is_block => Some(id),
            _ => None,
        }
    }
}
