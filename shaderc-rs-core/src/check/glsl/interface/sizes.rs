//! Arrays that are declared without a size (GLSL 4.60, section 4.1.9).
//!
//! An array with an element for each vertex or primitive takes its size from the stage. The last
//! member of a buffer has it only at run time, and so may an array of resources. Any other gets
//! just enough for the constant indices that the shader uses.

use ::spirv::{ExecutionMode as Mode, StorageClass};

use crate::check::glsl::Extension::*;
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::{Checker, Gate, messages};
use crate::options::Stage;
use crate::source::{Span, Symbol};
use crate::tree::{Constness, ExprId, ExprKind, Length, Storage, StructId, Type, VariableId};

/// What an input or output has one element for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Per {
    InputVertex,
    OutputVertex,
    OutputPrimitive,
    /// Each corner of each primitive.
    OutputCorner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Variable(VariableId),
    Member(StructId, usize),
}

#[derive(Default)]
pub(crate) struct Sizes {
    /// The arrays that take their size from their indices, with what those need so far.
    implicit: Vec<(Owner, u32)>,
    /// The arrays that wait for the stage to tell their size.
    waiting: Vec<(VariableId, Per)>,
}

impl Checker<'_> {
    pub(crate) fn owner_type(&mut self, owner: Owner) -> &mut Type {
        match owner {
            Owner::Variable(id) => &mut self.cx.module.variables[id].ty,
            Owner::Member(block, index) => {
                &mut self.cx.module.types.structs[block].members[index].ty
            }
        }
    }

    pub(crate) fn owner(&self, array: ExprId) -> Option<Owner> {
        match self.cx.module.exprs[array].kind {
            ExprKind::Variable(id) => Some(Owner::Variable(id)),
            ExprKind::Member { base, index } => Some(Owner::Member(
                self.block_of(self.cx.ty(base))?,
                index as usize,
            )),
            _ => None,
        }
    }

    fn set_length(&mut self, owner: Owner, length: Length) {
        let ty = *self.owner_type(owner);
        if let Some(element) = self.cx.module.types.element(ty) {
            *self.owner_type(owner) = self.cx.module.types.array(element, length);
        }
        if let Owner::Member(block, _) = owner {
            let members = self.cx.module.types.structs[block].members.clone();
            // A block that grows too large keeps its members, which the shader has used already.
            if self.cx.define_struct(block, members.clone()).is_error() {
                self.cx.module.types.define_struct(block, members);
            }
        }
    }

    /// Lets the variable take its size from its indices, if it has none.
    pub(crate) fn note_unsized(&mut self, id: VariableId) {
        let variable = &self.cx.module.variables[id];
        if !self.is_unsized(variable.ty) {
            return;
        }
        let is_built_in = variable.decorations.built_in().is_some();
        if self.is_es()
            && !is_built_in
            && !(variable.storage == Storage::Resource && self.has(ExtNonuniformQualifier))
        {
            self.cx.report(messages::size_needed(variable.span));
        }
        self.sizes.implicit.push((Owner::Variable(id), 1));
    }

    pub(crate) fn note_unsized_members(&mut self, block: StructId, class: StorageClass) {
        use StorageClass::*;
        let members = &self.cx.module.types.structs[block].members;
        let has_open_end = matches!(
            class,
            StorageBuffer | PhysicalStorageBuffer | ShaderRecordBufferKHR
        );
        let (members, mut index) = (members.as_slice(), 0);
        while index + usize::from(has_open_end) < members.len() {
            if self.is_unsized(members[index].ty) {
                self.sizes.implicit.push((Owner::Member(block, index), 1));
            }
            index += 1;
        }
    }

    /// Whether `array` is the last member of a buffer, and has no size.
    pub(crate) fn is_runtime_array(&self, array: ExprId) -> bool {
        let module = &self.cx.module;
        let ExprKind::Member { base, .. } = module.exprs[array].kind else {
            return false;
        };
        let ExprKind::Contents(handle) = module.exprs[base].kind else {
            return false;
        };
        !module.types.is_reference(module.ty(handle))
            && !self
                .sizes
                .implicit
                .iter()
                .any(|implicit| Some(implicit.0) == self.owner(array))
    }

    pub(crate) fn note_index(&mut self, array: ExprId, index: ExprId) {
        if self.sizes.implicit.is_empty() || !self.is_unsized(self.cx.ty(array)) {
            return;
        }
        let owner = self.owner(array);
        let Some(position) = self
            .sizes
            .implicit
            .iter()
            .position(|implicit| Some(implicit.0) == owner)
        else {
            return;
        };
        let module = &self.cx.module;
        let span = module.span(index);
        if module.exprs[index].constness == Constness::Constant {
            let needed = module
                .constant_int(index)
                .unwrap_or(0)
                .clamp(0, i32::MAX.into()) as u32
                + 1;
            let least = &mut self.sizes.implicit[position].1;
            *least = needed.max(*least);
            return;
        }
        match self.sizes.implicit.remove(position).0 {
            Owner::Variable(id) if module.variables[id].storage == Storage::Resource => {
                self.require(
                    Gate::with(&[ExtNonuniformQualifier]),
                    "a variable index into resources without a size",
                    span,
                );
            }
            Owner::Member(block, index)
                if self.has(ExtUniformBufferUnsizedArray)
                    && index + 1 == module.types.structs[block].members.len() => {}
            _ => self.cx.report(messages::variable_index(span)),
        }
    }

    /// Whether this declaration only gives a size to an array that had none.
    pub(crate) fn resize(&mut self, name: Symbol, ty: Type, storage: Storage, span: Span) -> bool {
        let Type::Array(_) = ty else { return false };
        let Some(&mut Meaning::Variable(id)) = self.scopes.get_here(name) else {
            return false;
        };
        let (old, types) = (&self.cx.module.variables[id], &self.cx.module.types);
        let is_same = old.storage == storage
            && self.is_unsized(old.ty)
            && types.element(old.ty) == types.element(ty)
            && !self.is_es();
        if is_same {
            self.give_size(Owner::Variable(id), ty, span);
        }
        is_same
    }

    /// Gives an array the size of `ty`, which must be enough for the indices so far.
    pub(crate) fn give_size(&mut self, owner: Owner, ty: Type, span: Span) {
        let Some(length) = self
            .cx
            .module
            .types
            .length(ty)
            .filter(|&length| length != Length::Unsized)
        else {
            return;
        };
        if let Some(position) = self
            .sizes
            .implicit
            .iter()
            .position(|implicit| implicit.0 == owner)
            && let (_, least) = self.sizes.implicit.remove(position)
            && length.default() < Some(least)
        {
            self.cx.report(messages::size_too_small(least - 1, span));
        }
        self.set_length(owner, length);
    }

    /// Makes the stage decide the size of an array, now or once it is known.
    pub(crate) fn size_by(&mut self, id: VariableId, per: Per) {
        self.sizes.waiting.push((id, per));
        self.apply_stage_sizes(self.cx.module.variables[id].span);
    }

    /// `span` is of the declaration that may have made some known.
    pub(crate) fn apply_stage_sizes(&mut self, span: Span) {
        if self.sizes.waiting.is_empty() {
            return;
        }
        for (id, per) in std::mem::take(&mut self.sizes.waiting) {
            let Some(count) = self.count(per) else {
                self.sizes.waiting.push((id, per));
                continue;
            };
            let variable = &self.cx.module.variables[id];
            let may_be_less = self.stage() == Stage::Fragment;
            match self.cx.module.types.length(variable.ty) {
                Some(Length::Unsized) => {
                    self.set_length(Owner::Variable(id), Length::Fixed(count.max(1)))
                }
                Some(Length::Fixed(stated)) if stated > count || stated < count && !may_be_less => {
                    self.cx.report(messages::size_of_stage(
                        self.cx.text(variable.name),
                        stated,
                        count,
                        span,
                    ));
                }
                _ => {}
            }
        }
    }

    fn count(&self, per: Per) -> Option<u32> {
        const CORNERS: [(Mode, u32); 8] = [
            (Mode::InputPoints, 1),
            (Mode::InputLines, 2),
            (Mode::Triangles, 3),
            (Mode::InputLinesAdjacency, 4),
            (Mode::InputTrianglesAdjacency, 6),
            (Mode::OutputPoints, 1),
            (Mode::OutputLinesEXT, 2),
            (Mode::OutputTrianglesEXT, 3),
        ];
        let module = &self.cx.module;
        let corners = |rows: &[(Mode, u32)]| {
            rows.iter()
                .find(|row| module.mode(row.0).is_some())
                .map(|row| row.1)
        };
        match (per, self.stage()) {
            (Per::InputVertex, Stage::Geometry) => corners(&CORNERS[..5]),
            (Per::InputVertex, Stage::Fragment) => Some(3),
            (Per::InputVertex, _) => Some(self.limit("gl_MaxPatchVertices")),
            (Per::OutputVertex, _) => module.mode_number(Mode::OutputVertices),
            (Per::OutputPrimitive, _) => module.mode_number(Mode::OutputPrimitivesEXT),
            (Per::OutputCorner, _) => self
                .count(Per::OutputPrimitive)?
                .checked_mul(corners(&CORNERS[5..])?),
        }
    }

    pub(crate) fn finish_sizes(&mut self) {
        for (owner, least) in std::mem::take(&mut self.sizes.implicit) {
            self.set_length(owner, Length::Fixed(least));
        }
    }
}
