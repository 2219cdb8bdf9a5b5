//! The rules for a stage's inputs, outputs and payloads (GLSL 4.60, sections 4.3.4 and 4.3.6).

pub(super) mod feedback;
pub(super) mod modes;
pub(super) mod sizes;
mod tiles;

use ::spirv::{Decoration as Kind, StorageClass};

use crate::check::glsl::Extension::*;
use crate::check::glsl::blocks::members::Members;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::dialect::stages;
use crate::check::glsl::interface::sizes::Per;
use crate::check::glsl::qualifiers::layout::{COMPONENT, INDEX, Key, LOCATION, Stated};
use crate::check::glsl::qualifiers::{Class, Family, Qualifiers};
use crate::check::glsl::{Checker, Gate, messages};
use crate::hash::Map;
use crate::layout::locations::location_count;
use crate::options::{Stage, Stages};
use crate::source::Span;
use crate::syntax::{Word, glsl};
use crate::tree::{Decorations, Scalar, Scalars, Shape, Storage, StructId, Type, VariableId};

const WIDE_ATTRIBUTES: Gate = Gate::since(410, NEVER).or(&[ArbVertexAttrib64bit]);

#[derive(Default)]
pub(crate) struct Interface {
    /// `#pragma STDGL invariant(all)`.
    pub(crate) is_all_invariant: bool,
    /// Where each `constant_id` is taken.
    pub(crate) constant_ids: Map<u32, Span>,
    /// Where each payload's location is taken. `None` stands for the one incoming payload.
    payloads: Map<(StorageClass, Option<u32>), Span>,
}

impl Checker<'_> {
    /// Checks an input or output that has just been declared.
    pub(crate) fn add_to_interface(&mut self, id: VariableId, qualifiers: &Qualifiers) {
        let variable = &self.cx.module.variables[id];
        let (mut ty, span) = (variable.ty, variable.span);
        let is_input = matches!(qualifiers.class(), Some(Class::In));
        let types = &self.cx.module.types;
        let is_block =
            matches!(types.innermost(ty), Type::Struct(id) if types.structs[id].is_block);
        if ty.is_error() || !self.has_side(is_input, is_block, qualifiers, span) {
            self.cx.module.variables[id].ty = Type::Error;
            return;
        }
        let location = qualifiers.stated(LOCATION);
        if let Some(stated) = location {
            let gate = match (self.stage(), is_input) {
                (Stage::Vertex, true) | (Stage::Fragment, false) => {
                    const {
                        Gate::since(330, 0)
                            .or(&[ArbExplicitAttribLocation, ArbSeparateShaderObjects])
                    }
                }
                _ => const { Gate::since(410, 0).or(&[ArbSeparateShaderObjects]) },
            };
            self.require(gate, "this `location`", stated.name.span);
        } else {
            self.check_matching(id, is_input);
        }
        self.check_words(is_input, qualifiers);
        match (self.arrayed_per(is_input, qualifiers), ty) {
            (Some(per), Type::Array(array)) => {
                ty = self.cx.module.types.arrays[array].element;
                self.size_by(id, per);
            }
            (Some(_), _) => self
                .cx
                .report(messages::must_be_array(self.stage().prose(), span)),
            (None, _) => self.note_unsized(id),
        }
        if !is_block {
            let decorations = self.cx.module.variables[id].decorations.clone();
            self.check_interface_type(ty, is_input, &decorations, span);
            self.check_location(ty, qualifiers, location.is_some());
        }
        if !is_input {
            self.capture(id, qualifiers);
        }
    }

    /// Early versions match the stages by name. Numbers in order of declaration may not agree.
    fn check_matching(&mut self, id: VariableId, is_input: bool) {
        let module = &self.cx.module;
        let variable = &module.variables[id];
        let is_placed = |of: &Decorations| of.has(Kind::Location) || of.has(Kind::BuiltIn);
        let first_member = |block: StructId| module.types.structs[block].members.first();
        if module.version < 410
            && !module.is_es
            && !self.cx.options.auto_locations
            && !matches!(
                (self.stage(), is_input),
                (Stage::Vertex, true) | (Stage::Fragment, false)
            )
            && !is_placed(&variable.decorations)
            && !(self.block_of(variable.ty).and_then(first_member))
                .is_some_and(|first| is_placed(&first.decorations))
        {
            self.cx.report(messages::matched_by_order(variable.span));
        }
    }

    /// Whether the stage has such inputs or outputs at all. If not, an error says so.
    fn has_side(
        &mut self,
        is_input: bool,
        is_block: bool,
        qualifiers: &Qualifiers,
        span: Span,
    ) -> bool {
        let (what, stages) = match (is_input, is_block) {
            _ if qualifiers.has(Word::PerTask) => (
                "taskNV",
                if is_input {
                    stages::MESH
                } else {
                    Stages::of(&[Stage::Task])
                },
            ),
            (true, false) => ("in", const { stages::VERTICES.and(stages::FRAGMENT) }),
            (true, true) => (
                "in",
                const {
                    stages::TESSELLATION
                        .and(stages::GEOMETRY)
                        .and(stages::FRAGMENT)
                },
            ),
            (false, false) => (
                "out",
                const { stages::VERTICES.and(stages::MESH).and(stages::FRAGMENT) },
            ),
            (false, true) => ("out", const { stages::VERTICES.and(stages::MESH) }),
        };
        if is_block && !stages.contains(self.stage()) {
            self.cx
                .report(messages::block_in_stage(what, self.stage().prose(), span));
            return false;
        }
        self.require_stage(stages, what, span)
    }

    /// Each qualifier of inputs and outputs has a meaning only between certain stages.
    pub(crate) fn check_words(&mut self, is_input: bool, qualifiers: &Qualifiers) {
        let stage = self.stage();
        let is_outer = matches!(
            (stage, is_input),
            (Stage::Vertex, true) | (Stage::Fragment, false)
        );
        let of = |family| qualifiers.of_family(family).map(|found| found.0);
        for (word, spelling, span) in qualifiers.words {
            let fits = match word {
                Word::In | Word::Out => true,
                Word::Patch => {
                    of(Family::Interpolation).is_none()
                        && matches!(
                            (stage, is_input),
                            (Stage::TessControl, false) | (Stage::TessEvaluation, true)
                        )
                }
                Word::PerPrimitive => matches!(
                    (stage, is_input),
                    (Stage::Mesh, false) | (Stage::Fragment, true)
                ),
                Word::PerVertex | Word::ExplicitInterpolation => {
                    stage == Stage::Fragment && is_input
                }
                Word::Invariant => {
                    !is_input
                        || stage != Stage::Vertex && !self.is_es() && self.cx.module.version < 420
                }
                _ => {
                    !is_outer
                        || ![of(Family::Auxiliary), of(Family::Interpolation)].contains(&Some(word))
                }
            };
            if !fits {
                let side = format!(
                    "this {} of a {} shader",
                    if is_input { "input" } else { "output" },
                    stage.prose()
                );
                self.cx.report(messages::misplaced_qualifier(
                    self.cx.text(spelling),
                    &side,
                    span,
                ));
            }
        }
        if !qualifiers.layout.has_rare_keys() {
            return;
        }
        for stated in qualifiers.layout.entries() {
            if let Key::ModeOf(bearer, _) = stated.key {
                self.cx.report(messages::only_on_built_in(
                    self.cx.text(stated.name.symbol),
                    bearer.name(),
                    stated.name.span,
                ));
            }
        }
    }

    /// What the variable must have one element for.
    fn arrayed_per(&self, is_input: bool, qualifiers: &Qualifiers) -> Option<Per> {
        Some(match (self.stage(), is_input) {
            _ if qualifiers.has(Word::Patch) || qualifiers.has(Word::PerTask) => return None,
            (Stage::TessControl | Stage::TessEvaluation | Stage::Geometry, true) => {
                Per::InputVertex
            }
            (Stage::Fragment, true) if qualifiers.has(Word::PerVertex) => Per::InputVertex,
            (Stage::Mesh, false) if qualifiers.has(Word::PerPrimitive) => Per::OutputPrimitive,
            (Stage::TessControl | Stage::Mesh, false) => Per::OutputVertex,
            _ => return None,
        })
    }

    fn check_interface_type(
        &mut self,
        ty: Type,
        is_input: bool,
        decorations: &Decorations,
        span: Span,
    ) {
        use Scalar::*;
        let types = &self.cx.module.types;
        let (summary, element) = (types.summary(ty), types.innermost(ty));
        let is_struct = matches!(element, Type::Struct(_));
        let is_wide = summary.has_any(const { Scalars::of(&[F64, I64, U64]) });
        let is_discrete =
            is_wide || summary.has_any(const { Scalars::of(&[I8, U8, I16, U16, I32, U32]) });
        const FLAT: [Kind; 3] = [Kind::Flat, Kind::PerVertexKHR, Kind::ExplicitInterpAMD];
        let is_flat = || FLAT.into_iter().any(|kind| decorations.has(kind));
        let site = match (self.stage(), is_input) {
            _ if summary
                .has_any(const { Scalars::of(&[Bool, BF16, E4M3, E5M2, UE8M0, MxInt8]) })
                || summary.has_long_vector
                || self.holds_reference(ty) =>
            {
                "an input or output"
            }
            (Stage::Vertex, true) if is_struct || self.is_es() && summary.depth > 0 => {
                "a vertex shader's input"
            }
            (Stage::Vertex, true) if summary.has(F64) => {
                self.require(WIDE_ATTRIBUTES, "a `double` vertex input", span);
                return;
            }
            (Stage::Fragment, false)
                if is_struct
                    || is_wide
                    || matches!(element, Type::Numeric(_, Shape::Matrix(..))) =>
            {
                "a fragment shader's output"
            }
            (Stage::Fragment, true) if is_discrete && !is_flat() => {
                return self
                    .cx
                    .report(messages::needs_flat(&self.type_name(ty), span));
            }
            (Stage::Vertex | Stage::Fragment, _) if self.is_es() && summary.depth > 1 => {
                "an input or output in GLSL ES"
            }
            _ => return,
        };
        self.cx
            .report(messages::type_at_site(&self.type_name(ty), site, span));
    }

    fn holds_reference(&self, ty: Type) -> bool {
        let types = &self.cx.module.types;
        let element = types.innermost(ty);
        matches!(element, Type::Buffer(_) | Type::Struct(_)) && types.summary(element).has_unfixed
    }

    fn check_location(&mut self, ty: Type, qualifiers: &Qualifiers, has_location: bool) {
        if !has_location {
            for stated in [COMPONENT, INDEX]
                .into_iter()
                .filter_map(|key| qualifiers.stated(key))
            {
                self.cx.report(messages::needs_layout(
                    self.cx.text(stated.name.symbol),
                    "location",
                    stated.name.span,
                ));
            }
        }
        let Some(Stated {
            value: first, name, ..
        }) = qualifiers.stated(COMPONENT)
        else {
            return;
        };
        self.cx.report(match self.cx.module.types.innermost(ty) {
            Type::Numeric(scalar, shape @ (Shape::Scalar | Shape::Vector(_))) => {
                let width = scalar.bits().div_ceil(32);
                if first % width == 0 && first + width * shape.components() as u32 <= 4 {
                    return;
                }
                messages::component_misfit(&self.type_name(ty), first, name.span)
            }
            _ => messages::qualifier_on_type("component", &self.type_name(ty), name.span),
        });
    }

    /// Gives the members of an input or output block what they take from it, and checks them.
    pub(crate) fn complete_interface_members(
        &mut self,
        qualifiers: &Qualifiers,
        members: &mut Members,
        block: &glsl::Block,
    ) {
        let is_input = matches!(qualifiers.class(), Some(Class::In));
        let inherited = qualifiers.only_words().decorations();
        let located = members
            .qualified()
            .iter()
            .filter(|own| own.stated(LOCATION).is_some())
            .count();
        let mut next = qualifiers.number(LOCATION);
        if next.is_none() && 0 < located && located < members.list.len() {
            self.cx
                .report(messages::some_members_located(block.name.span));
        }
        let dimensions = block.instance.map_or(0, |instance| instance.sizes.len());
        let is_repeated =
            dimensions > usize::from(self.arrayed_per(is_input, qualifiers).is_some());
        for (member, own) in members.each() {
            member.decorations.add_all(&inherited);
            self.check_words(is_input, own);
            if !qualifiers.has(Word::PerTask) {
                self.check_interface_type(member.ty, is_input, &member.decorations, member.span);
            }
            next = own.number(LOCATION).or(next);
            self.check_location(member.ty, own, next.is_some());
            if let (Some(stated), true) = (own.stated(LOCATION), is_repeated) {
                self.cx.report(messages::misplaced_qualifier(
                    "location",
                    "a member of an array of blocks",
                    stated.name.span,
                ));
            }
            if let (Some(location), 1..) = (next, located) {
                member.decorations.set_number(Kind::Location, location);
                next =
                    Some(location.saturating_add(location_count(&self.cx.module.types, member.ty)));
            }
        }
        if !is_input {
            self.capture_members(qualifiers, members);
        }
    }

    pub(crate) fn add_payload(&mut self, id: VariableId, location: Option<Stated>) {
        use StorageClass::*;
        let variable = &self.cx.module.variables[id];
        let (Storage::Global(class), span) = (variable.storage, variable.span) else {
            return;
        };
        let mut claim = |class, location| self.interface.payloads.insert((class, location), span);
        let is_single = matches!(
            class,
            IncomingRayPayloadKHR
                | IncomingCallableDataKHR
                | HitAttributeKHR
                | TaskPayloadWorkgroupEXT
        );
        if is_single && let Some(first) = claim(class, None) {
            return self
                .cx
                .report(messages::second_payload(span).label(first, "the first"));
        }
        let Some(Stated { value, name, .. }) = location else {
            return;
        };
        let family = match class {
            IncomingRayPayloadKHR => RayPayloadKHR,
            IncomingCallableDataKHR => CallableDataKHR,
            HitAttributeKHR | TaskPayloadWorkgroupEXT => {
                return self.cx.report(messages::misplaced_qualifier(
                    "location",
                    "this variable",
                    name.span,
                ));
            }
            other => other,
        };
        if let Some(first) = claim(family, Some(value)) {
            self.cx
                .report(messages::location_taken(value, span).label(first, "first taken here"));
        }
    }

    pub(crate) fn finish_interface(&mut self) {
        for id in self.cx.module.variables.ids() {
            let variable = &self.cx.module.variables[id];
            let is_output = match variable.storage {
                Storage::Global(StorageClass::Input) => false,
                Storage::Global(StorageClass::Output) => true,
                _ => continue,
            };
            if matches!(variable.ty, Type::Numeric(..)) && !self.interface.is_all_invariant {
                continue;
            }
            let block = self.block_of(variable.ty);
            let module = &mut self.cx.module;
            let decorations = &mut module.variables[id].decorations;
            let members = block.map_or(&mut [][..], |block| {
                &mut module.types.structs[block].members
            });
            // SPIR-V wants locations on a block or on its members, and not on both.
            if members
                .first()
                .is_some_and(|first| first.decorations.has(Kind::Location))
            {
                decorations.remove(Kind::Location);
            }
            if is_output && self.interface.is_all_invariant {
                match block {
                    Some(_) => members
                        .iter_mut()
                        .for_each(|member| member.decorations.set(Kind::Invariant)),
                    None => decorations.set(Kind::Invariant),
                }
            }
        }
    }
}
