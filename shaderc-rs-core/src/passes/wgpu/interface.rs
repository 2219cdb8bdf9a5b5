//! Makes each input and output one scalar or vector, which is all that naga takes. Halves are widened.
//!
//! The user's variables become private ones. A new entry function fills the inputs, calls the
//! user's, and copies the outputs out.
//!
//! Needs: nothing.
//! Leaves: copies, which go when the user's entry function is inlined and simplified.

use ::spirv::{BuiltIn, Decoration as Kind, Op as Spv, StorageClass};

use super::declarations::{add_built_in, add_global, find_built_in, first_uses, redecorate};
use super::messages;
use crate::arena::List;
use crate::diagnostic::Diagnostics;
use crate::hash::Map;
use crate::ir::{
    Decoration, Function, Global, GlobalId, Module, Op, Operand, StructKind, Type, TypeId, Value,
};
use crate::options::Stage;
use crate::passes::support::{
    Rewriter, callees_first, is_undefined, known_bits, part_count, pointee,
};
use crate::source::{Names, Span};

const BUILT_IN_INPUTS: &[BuiltIn] = {
    use BuiltIn::*;
    &[
        VertexIndex,
        InstanceIndex,
        ViewIndex,
        FragCoord,
        FrontFacing,
        PrimitiveId,
        SampleId,
        BaryCoordKHR,
        BaryCoordNoPerspKHR,
        GlobalInvocationId,
        LocalInvocationId,
        LocalInvocationIndex,
        WorkgroupId,
        NumWorkgroups,
        NumSubgroups,
        SubgroupId,
        SubgroupSize,
        SubgroupLocalInvocationId,
    ]
};
const BUILT_IN_OUTPUTS: &[BuiltIn] =
    &[BuiltIn::Position, BuiltIn::ClipDistance, BuiltIn::FragDepth];
/// What a part inherits from the variable and the members that it lies in.
const QUALIFIERS: [Kind; 6] = [
    Kind::Flat,
    Kind::NoPerspective,
    Kind::Centroid,
    Kind::Sample,
    Kind::Invariant,
    Kind::PerVertexKHR,
];
/// More than any device has, so that a huge array is refused and not taken apart.
const MAX_LOCATIONS: usize = 256;

/// A part of one of the user's variables.
#[derive(Clone)]
struct Part {
    whole: GlobalId,
    path: Vec<u32>,
    name: String,
    ty: TypeId,
    qualifiers: Vec<Kind>,
    built_in: Option<BuiltIn>,
    /// Which source of blending it is.
    index: Option<u32>,
    location: u32,
    span: Span,
}

struct Flattener<'a> {
    module: &'a mut Module,
    names: &'a mut Names,
    diagnostics: &'a mut Diagnostics,
    /// Where a variable, or a member of one, is first used.
    uses: Map<(GlobalId, Option<u32>), Span>,
    /// The scalars, vectors and built-ins.
    leaves: Vec<Part>,
    next_location: u32,
}

pub(super) fn flatten(module: &mut Module, names: &mut Names, diagnostics: &mut Diagnostics) {
    let uses = find_uses(module);
    let mut flattener = Flattener {
        module,
        names,
        diagnostics,
        uses,
        leaves: Vec::new(),
        next_location: 0,
    };
    for whole in flattener.module.globals.ids() {
        let global = flattener.module.globals[whole];
        // The next stage may read an output that this one leaves alone.
        let is_needed = flattener.uses.contains_key(&(whole, None))
            || global.keep && global.class == StorageClass::Output;
        if is_interface(global.class) && is_needed {
            let (name, ty) = (
                flattener.names.text(global.name).to_owned(),
                pointee(flattener.module, global.ty),
            );
            let part = Part {
                whole,
                path: Vec::new(),
                name,
                ty,
                qualifiers: Vec::new(),
                built_in: None,
                index: None,
                location: 0,
                span: global.span,
            };
            flattener.visit(part, global.decorations);
        }
    }
    flattener.check_blend_sources();
    flattener.check_barycentrics();
    let originals = flattener.module.globals.as_slice().to_vec();
    make_private(flattener.module);
    flattener.add_entry_function(&originals);
}

/// Every point has a size of 1. Whether the shader asks for another shows once it is simplified.
pub(super) fn drop_point_size(module: &mut Module, diagnostics: &mut Diagnostics) {
    let Some(size) = find_built_in(module, BuiltIn::PointSize) else {
        return;
    };
    module.globals[size].keep = false;
    let entry = module.entry.function;
    for id in module.functions[entry].body.ids() {
        if let &[
            Operand::Value(Value::Global(target)),
            Operand::Value(stored),
        ] = module.functions[entry].operands_of(id)
            && target == size
        {
            if known_bits(module, stored) != Some(1f32.to_bits().into())
                && !is_undefined(module, stored)
            {
                diagnostics.report(messages::points_are_pixels(module.globals[size].span));
            }
            let store = &mut module.functions[entry].body[id];
            (store.op, store.operands) = (Op::Nop, List::EMPTY);
        }
    }
}

fn is_interface(class: StorageClass) -> bool {
    matches!(class, StorageClass::Input | StorageClass::Output)
}

fn find_uses(module: &Module) -> Map<(GlobalId, Option<u32>), Span> {
    let wholes = module.globals.ids().into_iter().zip(first_uses(module));
    let mut uses: Map<_, _> = wholes
        .filter_map(|(id, span)| Some(((id, None), span?)))
        .collect();
    for function in callees_first(module)
        .into_iter()
        .map(|id| &module.functions[id])
    {
        for inst in function
            .body
            .as_slice()
            .iter()
            .filter(|inst| inst.op == Op::Core(Spv::AccessChain))
        {
            if let [Operand::Value(Value::Global(id)), Operand::Value(index), ..] =
                function.operands[inst.operands]
            {
                uses.entry((id, known_bits(module, index).map(|index| index as u32)))
                    .or_insert(inst.span);
            }
        }
    }
    uses
}

fn make_private(module: &mut Module) {
    let private = |module: &mut Module, ty| match module.types[ty] {
        Type::Pointer { class, pointee } if is_interface(class) => {
            module.types.pointer(StorageClass::Private, pointee)
        }
        _ => ty,
    };
    for id in module.globals.ids() {
        let global = module.globals[id];
        if is_interface(global.class) {
            let ty = private(module, global.ty);
            module.globals[id] = Global {
                ty,
                class: StorageClass::Private,
                decorations: List::EMPTY,
                ..global
            };
            make_plain(module, pointee(module, ty));
        }
    }
    for function in module.functions.ids() {
        for id in module.functions[function].body.ids() {
            module.functions[function].body[id].ty =
                private(module, module.functions[function].body[id].ty);
        }
    }
}

fn make_plain(module: &mut Module, ty: TypeId) {
    if let Type::Struct(id) = module.types[module.types.innermost(ty)] {
        let definition = &mut module.types[id];
        (definition.kind, definition.decorations) = (StructKind::Plain, List::EMPTY);
        definition
            .members
            .iter_mut()
            .for_each(|member| member.decorations = List::EMPTY);
    }
}

impl Flattener<'_> {
    fn refuse(&mut self, part: &Part, what: &str) {
        self.diagnostics
            .report(messages::unsupported(what, part.span));
    }

    fn visit(&mut self, mut part: Part, list: List<Decoration>) {
        let decorations = &self.module.decorations;
        part.qualifiers.extend(
            QUALIFIERS
                .iter()
                .filter(|&&kind| decorations.find(list, kind).is_some()),
        );
        part.built_in = decorations
            .literal(list, Kind::BuiltIn)
            .and_then(BuiltIn::from_u32);
        part.index = decorations.literal(list, Kind::Index).or(part.index);
        self.next_location = decorations
            .literal(list, Kind::Location)
            .unwrap_or(self.next_location);
        let count = part_count(self.module, part.ty).unwrap_or(u32::MAX);
        match self.module.types[part.ty] {
            _ if part.built_in.is_some() => self.add_built_in(part),
            _ if decorations
                .literal(list, Kind::Component)
                .is_some_and(|component| component > 0) =>
            {
                self.refuse(&part, "inputs and outputs that share a location");
            }
            Type::Array { element, .. } if part.qualifiers.contains(&Kind::PerVertexKHR) => {
                match count {
                    3 => self.add_leaf(part, element),
                    _ => self.refuse(&part, "per-vertex inputs without three elements"),
                }
            }
            Type::Array { .. } | Type::Matrix { .. } | Type::Struct(_) => {
                for index in 0..count {
                    if self.leaves.len() > MAX_LOCATIONS || self.diagnostics.has_errors() {
                        break;
                    }
                    self.visit_part(&part, index);
                }
            }
            _ => self.add_leaf(part.clone(), part.ty),
        }
    }

    fn visit_part(&mut self, outer: &Part, index: u32) {
        let (label, decorations) = match self.module.types[outer.ty] {
            Type::Struct(id) => {
                let member = self.module.types[id].members[index as usize];
                (self.names.text(member.name).to_owned(), member.decorations)
            }
            _ => (index.to_string(), List::EMPTY),
        };
        let name = if outer.name.is_empty() {
            label
        } else {
            format!("{}.{label}", outer.name)
        };
        let ty = self
            .module
            .types
            .part(outer.ty, index)
            .expect("it is a composite");
        self.visit(
            Part {
                path: [&outer.path[..], &[index]].concat(),
                name,
                ty,
                ..outer.clone()
            },
            decorations,
        );
    }

    fn add_leaf(&mut self, mut part: Part, vector: TypeId) {
        let is_output = self.module.globals[part.whole].class == StorageClass::Output;
        match self.module.types[self.module.types.scalar(vector)] {
            _ if self.leaves.len() == MAX_LOCATIONS => {
                self.refuse(&part, "this many inputs and outputs")
            }
            _ if matches!(self.module.types[vector], Type::Matrix { .. }) => {
                self.refuse(&part, "per-vertex matrices")
            }
            Type::Int { bits: 32, .. } if is_output && self.module.entry.stage == Stage::Vertex => {
                part.qualifiers.push(Kind::Flat)
            }
            Type::Int { bits: 32, .. } | Type::Float { bits: 16 | 32, .. } => {}
            _ => self.refuse(&part, "inputs and outputs of 64 bits, or of small integers"),
        }
        if part.qualifiers.contains(&Kind::Flat) {
            part.qualifiers = vec![Kind::Flat];
        }
        let is_sampled = |kind: &Kind| matches!(kind, Kind::Centroid | Kind::Sample);
        if !is_output
            && part.qualifiers.iter().any(is_sampled)
            && !part.qualifiers.contains(&Kind::NoPerspective)
        {
            self.diagnostics
                .report(messages::sampled_at_center(part.span));
        }
        part.location = self.next_location;
        self.next_location = self.next_location.saturating_add(1);
        self.leaves.push(part);
    }

    fn add_built_in(&mut self, part: Part) {
        let (Some(built_in), Some(&span)) = (
            part.built_in,
            self.uses.get(&(part.whole, part.path.first().copied())),
        ) else {
            return;
        };
        let is_input = self.module.globals[part.whole].class == StorageClass::Input;
        let is_offered = if is_input {
            BUILT_IN_INPUTS
        } else {
            BUILT_IN_OUTPUTS
        }
        .contains(&built_in);
        let needs_line = matches!(
            built_in,
            BuiltIn::SubgroupId | BuiltIn::SubgroupLocalInvocationId
        );
        let problem = match built_in {
            BuiltIn::PointSize if !is_input => return self.leaves.push(Part { span, ..part }),
            BuiltIn::PointSize | BuiltIn::PointCoord => messages::points_are_pixels(span),
            _ if !is_offered
                || built_in == BuiltIn::SubgroupSize
                    && self.module.entry.stage == Stage::Vertex =>
            {
                messages::built_in(built_in, is_input, span)
            }
            _ if needs_line && self.module.entry.stage == Stage::Vertex => {
                messages::built_in(built_in, is_input, span)
            }
            _ if needs_line && !workgroup_is_line(self.module) => messages::unsupported(
                "subgroup indices in a workgroup of more than one dimension",
                span,
            ),
            BuiltIn::ClipDistance if part_count(self.module, part.ty) > Some(8) => {
                messages::unsupported("more than 8 clip distances", span)
            }
            _ => return self.leaves.push(part),
        };
        self.diagnostics.report(problem);
        self.leaves
            .extend((built_in == BuiltIn::PointCoord).then_some(part));
    }

    fn check_barycentrics(&mut self) {
        let find = |wanted| self.leaves.iter().find(|it| it.built_in == Some(wanted));
        if let (Some(_), Some(second)) = (
            find(BuiltIn::BaryCoordKHR),
            find(BuiltIn::BaryCoordNoPerspKHR),
        ) {
            let span = self.uses.get(&(second.whole, None)).unwrap_or(&second.span);
            let what = "both kinds of barycentric coordinates in one shader";
            self.diagnostics.report(messages::unsupported(what, *span));
        }
    }

    /// Blending from two sources takes exactly two outputs. With one, the index is left out.
    fn check_blend_sources(&mut self) {
        let Some(second) = self
            .leaves
            .iter()
            .find(|leaf| leaf.index == Some(1))
            .cloned()
        else {
            return self.leaves.iter_mut().for_each(|leaf| leaf.index = None);
        };
        let mut outputs: Vec<_> = self
            .leaves
            .iter_mut()
            .filter(|leaf| self.module.globals[leaf.whole].class == StorageClass::Output)
            .collect();
        let fits = |leaf: &&mut Part| {
            leaf.built_in.is_none() && leaf.location == 0 && leaf.ty == second.ty
        };
        if outputs.len() != 2 || !outputs.iter().all(fits) {
            let what = "a second source of blending, unless the only other output is a first of \
                        the same type";
            return self.refuse(&second, what);
        }
        outputs
            .iter_mut()
            .for_each(|leaf| leaf.index = leaf.index.or(Some(0)));
    }

    fn declare(&mut self, leaf: &Part, original: Global) -> Value {
        let mut added = vec![match leaf.built_in {
            Some(built_in) => (Kind::BuiltIn, Some(built_in as u32)),
            None => (Kind::Location, Some(leaf.location)),
        }];
        added.extend(leaf.index.map(|index| (Kind::Index, Some(index))));
        added.extend(
            QUALIFIERS
                .iter()
                .filter(|kind| leaf.qualifiers.contains(kind))
                .map(|&kind| (kind, None)),
        );
        let decorations = redecorate(self.module, List::EMPTY, &[], &added);
        let types = &mut self.module.types;
        let ty = match types[types.scalar(leaf.ty)] {
            Type::Float { bits: 16, .. } => types.vector(TypeId::FLOAT, types.components(leaf.ty)),
            _ => leaf.ty,
        };
        Value::Global(add_global(
            self.module,
            leaf.span,
            self.names.intern(&leaf.name),
            original.class,
            ty,
            decorations,
        ))
    }

    fn add_entry_function(mut self, originals: &[Global]) {
        let leaves = std::mem::take(&mut self.leaves);
        let variables: Vec<_> = leaves
            .iter()
            .map(|leaf| self.declare(leaf, originals[leaf.whole.index()]))
            .collect();
        let lacks_position = self.module.entry.stage == Stage::Vertex
            && leaves
                .iter()
                .all(|leaf| leaf.built_in != Some(BuiltIn::Position));
        let users = self.module.entry.function;
        let empty = Function::new(
            self.module.functions[users].name,
            TypeId::VOID,
            self.module.entry.span,
        );
        let mut out = Rewriter::new(self.module, &empty);
        let copy = |out: &mut Rewriter, class| {
            for (leaf, &variable) in leaves
                .iter()
                .zip(&variables)
                .filter(|(leaf, _)| originals[leaf.whole.index()].class == class)
            {
                let path: Vec<_> = leaf.path.iter().map(|&index| out.uint(index)).collect();
                let private = out.chain(Value::Global(leaf.whole), &path, leaf.ty);
                let (from, to) = if class == StorageClass::Input {
                    (variable, private)
                } else {
                    (private, variable)
                };
                let mut value = match leaf.built_in {
                    Some(BuiltIn::PointCoord) => out.splat(leaf.ty, 0.5f32.to_bits().into()),
                    _ => out.load(from),
                };
                let wanted = pointee(out.module, out.type_of(to));
                if out.type_of(value) != wanted {
                    value = out.core(Spv::FConvert, wanted, &[value]);
                }
                out.store(to, value);
            }
        };
        copy(&mut out, StorageClass::Input);
        out.statement(Op::Call(users), &[]);
        copy(&mut out, StorageClass::Output);
        if lacks_position {
            add_position(&mut out);
        }
        out.statement(Op::Return, &[]);
        let entry = out.new;
        self.module.entry.function = self.module.functions.push(entry);
        // They stay even if the shader never gets as far as writing them.
        for id in self.module.globals.ids() {
            let global = &mut self.module.globals[id];
            global.keep = global.class == StorageClass::Output;
        }
    }
}

fn add_position(out: &mut Rewriter) {
    let (class, ty) = (
        StorageClass::Output,
        out.module.types.vector(TypeId::FLOAT, 4),
    );
    let position = add_built_in(out.module, BuiltIn::Position, class, ty);
    let origin = out.splat(ty, 0);
    out.store(Value::Global(position), origin);
}

fn workgroup_is_line(module: &Module) -> bool {
    match module
        .entry
        .workgroup_size
        .map(|size| module.constants[size].kind)
    {
        Some(crate::ir::ConstantKind::Composite(sides)) => module.constants[sides][1..]
            .iter()
            .all(|&side| module.constants.bits(side) == Some(1)),
        _ => true,
    }
}
