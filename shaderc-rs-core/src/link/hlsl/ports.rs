//! Makes the input or output variable for each leaf of an entry point's parameters and result.

use ::spirv::{Decoration as Kind, StorageClass};

use super::flatten::{Leaf, Semantic, Value, flatten};
use super::messages;
use super::semantics::{self, Meaning};
use super::signature::{Rate, Signature};
use crate::diagnostic::Diagnostic;
use crate::link::Linker;
use crate::options::Stage;
use crate::source::{Span, Symbol};
use crate::tree::{
    Decoration, Decorations, Few, Length, Module, Scalar, Shape, Storage, Type, Variable,
    VariableId,
};

/// More scalars than any stage can pass on.
const MOST_COMPONENTS: u32 = 4096;
const LAST_TARGET: u32 = 7;

/// Where one leaf of a value is read from or written to.
#[derive(Clone)]
pub(super) struct Port {
    pub(super) path: Few<usize>,
    pub(super) variable: VariableId,
    /// Whether the variable has an element for each vertex or primitive.
    pub(super) is_arrayed: bool,
    pub(super) layout: PortLayout,
}

impl Port {
    /// Whether the variable, or each vertex of it, has just the leaf's type.
    pub(super) fn is_exactly(&self, module: &Module, leaf: Type) -> bool {
        let ty = module.variables[self.variable].ty;
        let ty = if self.is_arrayed {
            module.types.element(ty)
        } else {
            Some(ty)
        };
        self.layout == PortLayout::Whole && ty == Some(leaf)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PortLayout {
    /// The variable is the leaf, perhaps with another scalar or more components.
    Whole,
    /// The leaf's scalars are the first elements of the variable.
    Elements,
    /// They are the elements that [`Ports::distance_offset`] tells, for this semantic index.
    Distances(u32),
}

/// One value of `SV_ClipDistance` or `SV_CullDistance`.
pub(super) struct Distance {
    pub(super) variable: VariableId,
    pub(super) index: u32,
    pub(super) count: u32,
}

/// The stage's inputs and outputs so far.
#[derive(Default)]
pub(super) struct Ports {
    pub(super) distances: Vec<Distance>,
    /// The built-ins that the present function or stream has, each with its semantic index.
    pub(super) claimed: Vec<(VariableId, u32, Span)>,
    /// Likewise, the semantics of the values with locations.
    named: Vec<(Signature, Semantic)>,
    /// Of the inputs and of the outputs.
    locations: [Locations; 2],
}

/// The first value that states its location, and the first that does not.
#[derive(Default)]
struct Locations {
    stated: Option<Span>,
    unstated: Option<Span>,
}

impl Ports {
    /// From here on, semantics may be used again.
    pub(super) fn start_signature(&mut self) {
        self.claimed.clear();
        self.named.clear();
    }

    /// Once all ports are added. A value that lacks the location which the others have is often a
    /// mistyped system value.
    pub(super) fn check_locations(&self, linker: &mut Linker) {
        for side in &self.locations {
            if let (Some(stated), Some(span)) = (side.stated, side.unstated) {
                linker
                    .diagnostics
                    .report(messages::partial_locations(span, stated));
            }
        }
    }

    pub(super) fn add(
        &mut self,
        linker: &mut Linker,
        value: &Value,
        class: StorageClass,
        rate: Rate,
    ) -> Vec<Port> {
        let types = &linker.module.types;
        let summary = types.summary(value.ty);
        if !summary.is_plain() || summary.components > MOST_COMPONENTS {
            linker.diagnostics.report(messages::cannot_pass(
                linker.names.text(value.name),
                value.span,
            ));
            return Vec::new();
        }
        let leaves = flatten(types, linker.names, value);
        let mut ports = Vec::with_capacity(leaves.len());
        self.named.reserve(leaves.len());
        for leaf in leaves {
            let mut maker = Maker {
                ports: self,
                linker,
                leaf,
                class,
                rate,
            };
            match maker.port() {
                Ok(port) => ports.push(port),
                Err(problem) => linker.diagnostics.report(problem),
            }
        }
        ports
    }

    /// Where a value starts in its variable, once all ports are added.
    pub(super) fn distance_offset(&self, variable: VariableId, index: u32) -> u32 {
        let before = self
            .distances
            .iter()
            .filter(|d| d.variable == variable && d.index < index);
        before.map(|distance| distance.count).sum()
    }
}

/// Makes the port of one leaf.
pub(super) struct Maker<'m, 'a> {
    pub(super) ports: &'m mut Ports,
    pub(super) linker: &'m mut Linker<'a>,
    pub(super) leaf: Leaf,
    pub(super) class: StorageClass,
    rate: Rate,
}

impl Maker<'_, '_> {
    fn port(&mut self) -> Result<Port, Diagnostic> {
        let (stage, signature) = (self.linker.module.stage, self.signature());
        let stated = self.leaf.decorations.built_in();
        let names = &*self.linker.names;
        let semantic = match stated {
            None => self.leaf.semantic,
            Some(_) => None,
        };
        let (text, index, span) = match semantic {
            Some(Semantic {
                text, index, span, ..
            }) => (text, index, span),
            None => (self.leaf.name, 0, self.leaf.span),
        };
        let meaning = match stated {
            Some(_) if self.leaf.decorations.has(Kind::Location) => {
                return Err(messages::built_in_with_location(span));
            }
            Some(built_in) => semantics::of_built_in(built_in, signature),
            None if let Some(semantic) = semantic => {
                semantics::of_semantic(semantic.name(names), signature)
            }
            None if signature.has_locations() => Meaning::User,
            None => {
                return Err(messages::misplaced(
                    names.text(text),
                    stage,
                    signature,
                    span,
                ));
            }
        };
        match (meaning, stated) {
            (Meaning::System(system), _) => self.built_in(system, index),
            (Meaning::Target | Meaning::Color, _) if index > LAST_TARGET => {
                Err(messages::target_index(LAST_TARGET, span))
            }
            (Meaning::Target, _) => self.located(Some(index)),
            (Meaning::Color, _) => {
                self.linker
                    .diagnostics
                    .report(messages::color_output(index, span));
                self.located(Some(index))
            }
            (Meaning::User, _) => self.located(None),
            (Meaning::Absent, _) if self.leaf.ty.shape().is_some() => Ok(self.absent()),
            (_, Some(built_in)) => Err(messages::misplaced(
                &format!("{built_in:?}"),
                stage,
                signature,
                span,
            )),
            (Meaning::Unknown, _) => Err(messages::unknown_system_value(
                names.text(text),
                signature,
                span,
            )),
            _ => Err(messages::misplaced_semantic(
                names.text(text),
                stage,
                signature,
                span,
            )),
        }
    }

    fn signature(&self) -> Signature {
        Signature::of(self.linker.module.stage, self.class, self.rate)
    }

    fn absent(&mut self) -> Port {
        let (module, span) = (&mut *self.linker.module, self.leaf.span);
        let ty = self.leaf.ty;
        let storage = Storage::Global(StorageClass::Private);
        let initializer = Some(module.literal(0.0, ty, span));
        let variable = module.variables.push(Variable {
            initializer,
            ..Variable::new(Symbol::EMPTY, ty, storage, span)
        });
        self.finish(variable, false, PortLayout::Whole)
    }

    /// Notes how a value with a location is named and placed.
    fn enlist(&mut self) -> Result<(), Diagnostic> {
        let (signature, span) = (self.signature(), self.leaf.span);
        let is_stated = self.leaf.decorations.has(Kind::Location);
        let side =
            &mut self.ports.locations[usize::from(matches!(self.class, StorageClass::Output))];
        match is_stated {
            true => side.stated.get_or_insert(span),
            false => side.unstated.get_or_insert(span),
        };
        let (names, diagnostics) = (&*self.linker.names, &mut *self.linker.diagnostics);
        let Some(semantic) = self.leaf.semantic else {
            if !is_stated {
                diagnostics.report(messages::no_semantic(names.text(self.leaf.name), span));
            }
            return Ok(());
        };
        let mut rest = self.ports.named.as_slice();
        while let [(of, first), ref others @ ..] = *rest {
            rest = others;
            if semantic.is_like(first, names) && of == signature {
                let texts = [semantic.text, first.text].map(|text| names.text(text));
                if semantic.text == first.text {
                    return Err(messages::repeated_semantic(
                        texts[0],
                        semantic.span,
                        first.span,
                    ));
                }
                // DXC's SPIR-V tells them apart.
                diagnostics.report(messages::respelled_semantic(
                    texts,
                    semantic.span,
                    first.span,
                ));
            }
        }
        self.ports.named.push((signature, semantic));
        Ok(())
    }

    pub(super) fn count(&self) -> Option<u32> {
        match self.rate {
            Rate::PerVertex(count) | Rate::PerPrimitive(count) => Some(count),
            Rate::Once | Rate::PerPatch => None,
        }
    }

    fn is_interpolated(&self) -> bool {
        matches!(
            (self.linker.module.stage, self.class),
            (Stage::Fragment, StorageClass::Input)
        )
    }

    fn located(&mut self, target: Option<u32>) -> Result<Port, Diagnostic> {
        self.enlist()?;
        let types = &mut self.linker.module.types;
        let mut element = types.innermost(self.leaf.ty);
        if let Type::Numeric(Scalar::Bool, _) = element {
            element = element.with_component(Scalar::U32);
        }
        let ty = types.with_innermost(self.leaf.ty, element);
        let mut decorations = self.decorations(element);
        let stated = &self.leaf.decorations;
        if self.is_interpolated()
            && must_be_flat(element)
            && (stated.has(Kind::NoPerspective)
                || stated.has(Kind::Centroid)
                || stated.has(Kind::Sample))
            && !stated.has(Kind::Flat)
        {
            return Err(messages::interpolated_integer(self.leaf.span));
        }
        if stated.has(Kind::Index) && target.is_none() {
            return Err(messages::misplaced_blend_index(self.leaf.span));
        }
        if let Some(location) = stated.number(Kind::Location).or(target) {
            if stated
                .number(Kind::Index)
                .is_some_and(|index| location != 0 || index > 1)
            {
                return Err(messages::dual_source(self.leaf.span));
            }
            decorations.set_number(Kind::Location, location);
        }
        if matches!(self.linker.module.stage, Stage::Fragment)
            && matches!(self.class, StorageClass::Output)
            && let Type::Numeric(_, Shape::Matrix(2.., 2..)) = element
        {
            return Err(messages::matrix_target(self.leaf.span));
        }
        let variable = self.add_variable(ty, self.count(), decorations);
        Ok(self.finish(variable, self.count().is_some(), PortLayout::Whole))
    }

    /// Those of the leaf's decorations that Vulkan allows here, and those that it demands.
    pub(super) fn decorations(&mut self, element: Type) -> Decorations {
        let stage = self.linker.module.stage;
        let is_output = matches!(self.class, StorageClass::Output);
        let mut kept = Decorations::default();
        let mut rest = self.leaf.decorations.as_slice();
        while let [decoration, ref others @ ..] = *rest {
            rest = others;
            let is_kept = match decoration.kind() {
                Some(Kind::Flat | Kind::NoPerspective | Kind::Centroid | Kind::Sample) => {
                    is_output != (stage == Stage::Fragment)
                }
                Some(Kind::NoContraction | Kind::Invariant) => is_output,
                Some(Kind::Location | Kind::BuiltIn | Kind::Offset) => false,
                Some(Kind::RowMajor | Kind::ColMajor) | None => false,
                Some(_) => true,
            };
            if is_kept {
                kept.add(decoration);
            }
        }
        if self.is_interpolated() && must_be_flat(element) {
            kept.set(Kind::Flat);
        }
        match self.rate {
            Rate::PerPatch => kept.set(Kind::Patch),
            Rate::PerPrimitive(_) => kept.set(Kind::PerPrimitiveEXT),
            Rate::Once | Rate::PerVertex(_) => {}
        }
        if let Some(semantic) = &self.leaf.semantic {
            kept.add(Decoration::Semantic(semantic.text, semantic.span));
        }
        kept
    }

    pub(super) fn arrayed(&mut self, ty: Type, count: Option<u32>) -> Type {
        match count {
            Some(count) => self.linker.module.types.array(ty, Length::Fixed(count)),
            None => ty,
        }
    }

    pub(super) fn add_variable(
        &mut self,
        ty: Type,
        count: Option<u32>,
        decorations: Decorations,
    ) -> VariableId {
        let ty = self.arrayed(ty, count);
        let mut variable = Variable::new(
            self.leaf.name,
            ty,
            Storage::Global(self.class),
            self.leaf.span,
        );
        variable.decorations = decorations;
        self.linker.module.variables.push(variable)
    }

    pub(super) fn finish(
        &mut self,
        variable: VariableId,
        is_arrayed: bool,
        layout: PortLayout,
    ) -> Port {
        Port {
            path: std::mem::take(&mut self.leaf.path),
            variable,
            is_arrayed,
            layout,
        }
    }
}

fn must_be_flat(element: Type) -> bool {
    matches!(element, Type::Numeric(scalar, _) if !scalar.is_float() || scalar.bits() == 64)
}
