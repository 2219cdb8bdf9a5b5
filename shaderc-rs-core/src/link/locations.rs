//! Gives every stage input and output that is no built-in its location, and finds overlaps.

use ::spirv::{Decoration as Kind, StorageClass};

use super::{Linker, messages};
use crate::diagnostic::Diagnostic;
use crate::layout::locations::{LOCATIONS, location_count, vectors};
use crate::options::{Language, Stage};
use crate::sort;
use crate::source::Span;
use crate::tree::{Decoration, Decorations, Few, Module, Scalar, Storage, Type, Types, VariableId};

/// The components that something takes of one location.
#[derive(Clone, Copy)]
struct Claim {
    location: u32,
    /// A bit for each of the four.
    components: u8,
    /// For dual-source blending.
    index: u32,
    scalar: Scalar,
    /// A bit for each qualifier of interpolation.
    interpolation: u8,
    span: Span,
}

/// The inputs or the outputs.
struct Side<'l, 'a> {
    linker: &'l mut Linker<'a>,
    class: StorageClass,
    claims: Claims,
}

struct Claims {
    all: Vec<Claim>,
    /// No location from this one on is taken. Most shaders go upwards, and so need no search.
    end: u32,
}

/// `variables` are all of `class`.
pub(super) fn assign(linker: &mut Linker, class: StorageClass, variables: &[VariableId]) {
    if !variables.is_empty() {
        let claims = Claims {
            all: Vec::with_capacity(variables.len()),
            end: 0,
        };
        Side {
            linker,
            class,
            claims,
        }
        .assign(variables);
    }
}

impl Side<'_, '_> {
    fn assign(&mut self, mut variables: &[VariableId]) {
        let mut unplaced = Few::None;
        while let [id, ref others @ ..] = *variables {
            variables = others;
            let module = &*self.linker.module;
            let variable = &module.variables[id];
            if needs_no_location(module, id) {
                continue;
            }
            match variable.decorations.number(Kind::Location) {
                Some(location) => self.place(id, location),
                None if first_member(module, id).is_some_and(|first| first.has(Kind::Location)) => {
                    self.place(id, 0);
                }
                None => unplaced.push(id),
            }
        }
        if self.is_ordered_by_semantic() {
            sort::by_key(&mut unplaced, |&id| self.semantic(id));
        }
        let mut next = 0;
        for &id in &unplaced {
            if !self.is_automatic() {
                let span = self.linker.module.variables[id].span;
                let problem = messages::no_location(self.linker.display_name(id), span);
                self.linker.diagnostics.report(problem);
                continue;
            }
            let count = location_count(
                &self.linker.module.types,
                per_vertex_type(self.linker.module, id),
            );
            while let Some(taken) = self.last_taken(next, count) {
                next = taken + 1;
            }
            self.linker.module.variables[id]
                .decorations
                .set_number(Kind::Location, next);
            self.place(id, next);
            if self.claims.end == next.saturating_add(count) {
                next = self.claims.end;
            }
        }
    }

    fn is_automatic(&self) -> bool {
        let module = &*self.linker.module;
        let can_state_from = match (module.stage, self.class) {
            _ if module.is_es => 0,
            (Stage::Vertex, StorageClass::Input) | (Stage::Fragment, StorageClass::Output) => 330,
            _ => 410,
        };
        matches!(module.language, Language::Hlsl)
            || module.version < can_state_from
            || self.linker.options.auto_locations
    }

    /// Control points and patch constants may be declared in either order on either side, so DXC
    /// numbers them alphabetically.
    fn is_ordered_by_semantic(&self) -> bool {
        self.linker.options.locations_by_semantic
            || matches!(
                (self.linker.module.stage, self.class),
                (Stage::TessControl, StorageClass::Output)
                    | (Stage::TessEvaluation, StorageClass::Input)
            )
    }

    fn semantic(&self, id: VariableId) -> Option<&str> {
        let decorations = &self.linker.module.variables[id].decorations;
        let semantic = decorations.find(|decoration| match decoration {
            Decoration::Semantic(name, _) => Some(name),
            _ => None,
        });
        semantic.map(|name| self.linker.names.text(name))
    }

    fn last_taken(&self, first: u32, count: u32) -> Option<u32> {
        if first >= self.claims.end {
            return None;
        }
        let wanted = first..first.saturating_add(count);
        self.claims
            .all
            .iter()
            .map(|claim| claim.location)
            .filter(|location| wanted.contains(location))
            .max()
    }

    fn place(&mut self, id: VariableId, location: u32) {
        let ty = per_vertex_type(self.linker.module, id);
        let variable = &self.linker.module.variables[id];
        let mut walk = Walk {
            types: &self.linker.module.types,
            claims: &mut self.claims,
            next: location,
            index: variable.decorations.number(Kind::Index).unwrap_or(0),
        };
        if let Err(problem) = walk.claim(ty, &variable.decorations, variable.span) {
            self.linker.diagnostics.report(problem);
        }
    }
}

/// Claims consecutive locations for one variable.
struct Walk<'w> {
    types: &'w Types,
    claims: &'w mut Claims,
    next: u32,
    index: u32,
}

impl Walk<'_> {
    fn claim(&mut self, ty: Type, decorations: &Decorations, span: Span) -> Result<(), Diagnostic> {
        if self.next.saturating_add(location_count(self.types, ty)) > LOCATIONS {
            return Err(messages::location_too_large(LOCATIONS, span));
        }
        match ty {
            Type::Struct(id) => {
                let found = &self.types.structs[id];
                for member in &found.members {
                    self.next = member
                        .decorations
                        .number(Kind::Location)
                        .unwrap_or(self.next);
                    let span = if found.is_block { member.span } else { span };
                    self.claim(member.ty, &member.decorations, span)?;
                }
            }
            Type::Array(id) => {
                let array = self.types.arrays[id];
                let is_per_view = decorations.has(Kind::PerViewNV);
                for _ in 0..array.length.default().filter(|_| !is_per_view).unwrap_or(1) {
                    self.claim(array.element, decorations, span)?;
                }
            }
            _ => {
                let (scalar, mut vectors, width) = vectors(ty);
                let first = decorations.number(Kind::Component).unwrap_or(0).min(3);
                let interpolation = interpolation(decorations);
                while vectors > 0 {
                    vectors -= 1;
                    let mut components = ((1_u16 << width) - 1) << first;
                    while components != 0 {
                        self.claim_location(Claim {
                            location: self.next,
                            components: components as u8 & 0xf,
                            index: self.index,
                            scalar,
                            interpolation,
                            span,
                        })?;
                        components >>= 4;
                    }
                }
            }
        }
        Ok(())
    }

    fn claim_location(&mut self, claim: Claim) -> Result<(), Diagnostic> {
        self.next += 1;
        if claim.location < self.claims.end {
            self.compare(claim)?;
        } else {
            self.claims.end = self.next;
        }
        self.claims.all.push(claim);
        Ok(())
    }

    /// Whether a claim goes with the earlier ones of its location.
    fn compare(&self, claim: Claim) -> Result<(), Diagnostic> {
        let Claim {
            location,
            components,
            scalar,
            span,
            ..
        } = claim;
        for other in self
            .claims
            .all
            .iter()
            .filter(|other| (other.location, other.index) == (location, claim.index))
        {
            if other.components & components != 0 {
                return Err(messages::location_overlap(location, span, other.span));
            }
            if other.scalar.is_float() != scalar.is_float() || other.scalar.bits() != scalar.bits()
            {
                return Err(messages::location_of_two_types(location, span, other.span));
            }
            if other.interpolation != claim.interpolation {
                return Err(messages::location_of_two_interpolations(
                    location, span, other.span,
                ));
            }
        }
        Ok(())
    }
}

fn interpolation(decorations: &Decorations) -> u8 {
    let mut bits = 0;
    let mut rest = decorations.as_slice();
    while let [decoration, others @ ..] = rest {
        rest = others;
        bits |= match decoration.kind() {
            Some(Kind::Flat) => 1,
            Some(Kind::NoPerspective) => 2,
            Some(Kind::Centroid) => 4,
            Some(Kind::Sample) => 8,
            _ => 0,
        };
    }
    bits
}

fn first_member(module: &Module, id: VariableId) -> Option<&Decorations> {
    let Type::Struct(block) = module.types.innermost(module.variables[id].ty) else {
        return None;
    };
    Some(&module.types.structs[block].members.first()?.decorations)
}

pub(crate) fn needs_no_location(module: &Module, id: VariableId) -> bool {
    let is_exempt = |of: &Decorations| of.has(Kind::BuiltIn) || of.has(Kind::PerTaskNV);
    is_exempt(&module.variables[id].decorations)
        || matches!(first_member(module, id), Some(first) if is_exempt(first))
}

/// The variable's type without the array that has an element for each vertex.
pub(crate) fn per_vertex_type(module: &Module, id: VariableId) -> Type {
    let variable = &module.variables[id];
    let has = |kind| {
        variable.decorations.has(kind)
            || first_member(module, id).is_some_and(|first| first.has(kind))
    };
    let (Storage::Global(class), Type::Array(array)) = (variable.storage, variable.ty) else {
        return variable.ty;
    };
    let is_arrayed = match (module.stage, class) {
        (Stage::TessControl, _) | (Stage::TessEvaluation, StorageClass::Input) => !has(Kind::Patch),
        (Stage::Geometry, StorageClass::Input) | (Stage::Mesh, StorageClass::Output) => true,
        (Stage::Fragment, StorageClass::Input) => has(Kind::PerVertexKHR),
        _ => false,
    };
    match is_arrayed {
        true => module.types.arrays[array].element,
        false => variable.ty,
    }
}
