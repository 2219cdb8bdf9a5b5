//! What is declared outside functions: variables and execution modes.

use ::spirv::{Decoration as Kind, StorageClass};

use super::Lowerer;
use super::places::{Place, Term};
use super::types::Form;
use crate::ir::{Global, GlobalId, Value};
use crate::options::Language;
use crate::tree::{Decoration, Storage, Type, Variable, VariableId};

impl Lowerer<'_> {
    /// In order of declaration, so that no constant has to wait for a long chain of others.
    pub(super) fn globals(&mut self) {
        let variables = &self.tree.variables;
        let mut counted = Vec::new();
        for id in variables.ids() {
            let variable = &variables[id];
            match variable.storage {
                Storage::Local | Storage::Parameter(_) | Storage::Dropped => {}
                Storage::Specialization => _ = self.specialization(id),
                Storage::Global(_) | Storage::Resource => {
                    let global = self.global(id, variable);
                    self.globals.push((id, global));
                    if let Some(counter) = variable.counter {
                        counted.push((global, counter));
                    }
                }
            }
        }
        for (buffer, counter) in counted {
            if let Some(Term::Place(Place {
                pointer: Value::Global(counter),
                ..
            })) = self.variables[counter.index()]
            {
                self.ir.globals[buffer].counter = Some(counter);
            }
        }
    }

    fn global(&mut self, id: VariableId, variable: &Variable) -> GlobalId {
        self.span = variable.span;
        let (class, form) = self.storage(variable);
        self.ir.needs_legalizing |= variable.is_heap();
        let stored = self.twin(variable.ty, form);
        let initializer = variable.initializer.map(|value| self.constant_of(value));
        let mut decorations = self.global_decorations(variable, class, form);
        if matches!(class, StorageClass::Workgroup)
            && form == Form::Descriptor
            && !variable.decorations.has(Kind::Aliased)
        {
            // All blocks of shared memory overlay each other.
            let start = self.ir.decorations.len() - decorations.len();
            self.ir.decorations.push(Kind::Aliased as u32, &[]);
            decorations = self.ir.decorations.since(start);
        }
        let global = self.ir.globals.push(Global {
            name: variable.name,
            ty: self.ir.types.pointer(class, stored),
            class,
            initializer,
            decorations,
            counter: None,
            sampler_binding: None,
            keep: self.is_kept(variable, class),
            span: variable.span,
        });
        let mut place = Place::new(Value::Global(global), class, variable.ty, form, stored);
        self.qualify(&mut place.qualifiers, variable.ty, &variable.decorations);
        if matches!(class, StorageClass::Private)
            && self.tree.types.summary(variable.ty).has_ray_query
        {
            self.private_queries.push(place);
        }
        self.variables[id.index()] = Some(Term::Place(place));
        global
    }

    fn storage(&self, variable: &Variable) -> (StorageClass, Form) {
        let types = &self.tree.types;
        match (variable.storage, types.innermost(variable.ty)) {
            (Storage::Global(StorageClass::Private), _) => (StorageClass::Private, Form::Plain),
            (_, ty @ Type::Buffer(id)) if !types.is_reference(ty) => {
                (types.buffers[id].class, Form::Descriptor)
            }
            (Storage::Global(class), Type::Struct(id)) if types.structs[id].is_block => {
                (class, Form::Interface)
            }
            (Storage::Global(class), _) => (class, Form::Plain),
            _ if variable
                .decorations
                .as_slice()
                .contains(&Decoration::TileAttachment) =>
            {
                (StorageClass::TileAttachmentQCOM, Form::Plain)
            }
            _ => (StorageClass::UniformConstant, Form::Plain),
        }
    }

    /// Whether the variable is in the unoptimised module even if nothing uses it.
    fn is_kept(&self, variable: &Variable, class: StorageClass) -> bool {
        match class {
            StorageClass::Input | StorageClass::Output => true,
            _ if variable.is_heap() => false,
            // A file may have one for each of its entry points, and a stage only one.
            StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR
                if self.tree.language == Language::Hlsl =>
            {
                false
            }
            _ => variable.storage == Storage::Resource,
        }
    }

    pub(super) fn execution_modes(&mut self) {
        let tree = self.tree;
        if let ([], [], None) = (
            tree.modes.as_slice(),
            tree.unknown_modes.as_slice(),
            tree.workgroup_size,
        ) {
            return;
        }
        let known = tree
            .modes
            .iter()
            .map(|mode| (mode.kind as u32, mode.operands));
        let modes: Vec<_> = (known.chain(tree.unknown_modes.iter().copied()))
            .map(|(kind, operands)| (kind, self.constant_operands(&tree.operands[operands])))
            .collect();
        let size = tree.workgroup_size.map(|size| self.constant_of(size));
        let start = self.ir.decorations.len();
        if let Some(mode) = size.and_then(|size| self.derivative_group(size)) {
            self.ir.decorations.push(mode as u32, &[]);
        }
        for (kind, operands) in modes {
            self.ir.decorations.push(kind, &operands);
        }
        self.ir.entry.modes = self.ir.decorations.since(start);
        self.ir.entry.workgroup_size = size;
    }
}
