//! Descriptor heaps (SPV_EXT_descriptor_heap).
//!
//! In the IR, each view of a heap is an array of resources like any other. Here all views become
//! one untyped variable, and the type moves to the instructions that index it.

use ::spirv::{BuiltIn, Capability, Decoration as Kind, Op as Spv, StorageClass};

use super::functions::Body;
use super::{Word, Writer};
use crate::hash::Map;
use crate::ir::{Function, GlobalId, Inst, Module, Op, Operand, Type, TypeId, Value};
use crate::options::SpirvVersion;

#[derive(Default)]
pub(super) struct Heaps {
    variables: Map<BuiltIn, Word>,
    /// The array type of each view.
    arrays: Map<GlobalId, Word>,
    /// That of all views with a stride of 1, whose indices are offsets.
    bytes: Option<Word>,
    /// The types that the IR has no need of, each of which takes a storage class.
    types: Map<(Spv, StorageClass), Word>,
}

impl Heaps {
    pub(super) fn of(module: &Module) -> Option<Self> {
        for global in module.globals.ids() {
            if !matches!(
                module.globals[global].class,
                StorageClass::Input | StorageClass::Output
            ) && module.heap_of(global).is_some()
            {
                return Some(Self::default());
            }
        }
        None
    }
}

impl Writer<'_> {
    fn heaps(&mut self) -> &mut Heaps {
        self.heaps.get_or_insert_default()
    }

    /// The view that an instruction indexes, if it does.
    fn indexed_view(&self, function: &Function, inst: &Inst) -> Option<(GlobalId, BuiltIn)> {
        match (inst.op, &function.operands[inst.operands]) {
            (Op::Core(Spv::AccessChain), &[Operand::Value(Value::Global(view)), _, ..]) => {
                Some((view, self.module.heap_of(view)?))
            }
            _ => None,
        }
    }

    /// Writes an instruction that takes a pointer into a heap. `None` for any other.
    pub(super) fn heap_instruction(
        &mut self,
        function: &Function,
        body: &mut Body,
        inst: &Inst,
    ) -> Option<Word> {
        if let (Op::Core(Spv::ConstantSizeOfEXT), &[Operand::Type(ty)]) =
            (inst.op, &function.operands[inst.operands])
        {
            let descriptor = match self.module.types.class(ty) {
                Some(class) => self.class_type(Spv::TypeBufferEXT, class),
                None => self.ty(ty),
            };
            return Some(self.size_of(descriptor));
        }
        if let Some((view, heap)) = self.indexed_view(function, inst) {
            return Some(self.index_heap(function, body, inst, view, heap));
        }
        let (Op::Core(Spv::ImageTexelPointer), &[Operand::Value(Value::Local(image)), ..]) =
            (inst.op, &function.operands[inst.operands])
        else {
            return None;
        };
        self.indexed_view(function, &function.body[image])?;
        let image = self.module.types.pointee(function.body[image].ty)?;
        let mut words = vec![
            self.class_type(Spv::TypeUntypedPointerKHR, StorageClass::Image),
            self.fresh_id(),
            self.ty(image),
        ];
        words.extend(self.values(function, body, &function.operands[inst.operands]));
        body.code.emit(Spv::UntypedImageTexelPointerEXT, &words);
        Some(words[1])
    }

    fn values(&mut self, function: &Function, body: &mut Body, operands: &[Operand]) -> Vec<Word> {
        let values = operands.iter().filter_map(|operand| match *operand {
            Operand::Value(value) => Some(self.value(function, body, value)),
            _ => None,
        });
        values.collect()
    }

    fn index_heap(
        &mut self,
        function: &Function,
        body: &mut Body,
        inst: &Inst,
        view: GlobalId,
        heap: BuiltIn,
    ) -> Word {
        let indices = self.values(function, body, &function.operands[inst.operands][1..]);
        let untyped = self.class_type(Spv::TypeUntypedPointerKHR, StorageClass::UniformConstant);
        let (array, variable, descriptor) = (
            self.view_type(view),
            self.heap_variable(heap, untyped),
            self.fresh_id(),
        );
        body.code.emit(
            Spv::UntypedAccessChainKHR,
            &[untyped, descriptor, array, variable, indices[0]],
        );
        let class = self.module.globals[view].class;
        if class == StorageClass::UniformConstant {
            return descriptor;
        }
        let (ty, block) = (self.block_pointer(view), self.fresh_id());
        body.code
            .emit(Spv::BufferPointerEXT, &[ty, block, descriptor]);
        if indices.len() == 1 {
            return block;
        }
        let head = [self.ty(inst.ty), self.fresh_id(), block];
        body.code
            .emit(Spv::AccessChain, &[&head, &indices[1..]].concat());
        head[1]
    }

    fn view_element(&self, view: GlobalId) -> TypeId {
        let types = &self.module.types;
        match types
            .pointee(self.module.globals[view].ty)
            .map(|array| types[array])
        {
            Some(Type::Array { element, .. }) => element,
            _ => unreachable!("a view of a heap is an array"),
        }
    }

    /// SPIR-V allows a pointer type to be declared more than once.
    fn block_pointer(&mut self, view: GlobalId) -> Word {
        let (block, id) = (self.ty(self.view_element(view)), self.fresh_id());
        let class = self.storage_class(self.module.globals[view].class);
        self.declarations
            .emit(Spv::TypePointer, &[id, class as u32, block]);
        id
    }

    fn class_type(&mut self, op: Spv, class: StorageClass) -> Word {
        let next = self.bound;
        let id = *self.heaps().types.entry((op, class)).or_insert(next);
        if id == next {
            self.bound += 1;
            self.declarations.emit(op, &[id, class as u32]);
        }
        id
    }

    fn heap_variable(&mut self, heap: BuiltIn, ty: Word) -> Word {
        let next = self.bound;
        let id = *self.heaps().variables.entry(heap).or_insert(next);
        if id == next {
            self.bound += 1;
            self.declarations.emit(
                Spv::UntypedVariableKHR,
                &[ty, id, StorageClass::UniformConstant as u32],
            );
            self.annotations
                .emit(Spv::Decorate, &[id, Kind::BuiltIn as u32, heap as u32]);
            self.needs.add(Capability::UntypedPointersKHR);
            self.needs.add(Capability::DescriptorHeapEXT);
            if self.version >= SpirvVersion::V1_4 {
                self.interface.push(id);
            }
        }
        id
    }

    fn size_of(&mut self, descriptor: Word) -> Word {
        let (uint, size) = (self.ty(TypeId::UINT), self.fresh_id());
        self.declarations
            .emit(Spv::ConstantSizeOfEXT, &[uint, size, descriptor]);
        self.needs.add(Capability::DescriptorHeapEXT);
        size
    }

    fn bytes(&mut self) -> Word {
        if let Some(known) = self.heaps().bytes {
            return known;
        }
        let types = &self.module.types;
        let is_byte = |&ty: &TypeId| {
            matches!(
                types[ty],
                Type::Int {
                    bits: 8,
                    signed: false
                }
            )
        };
        let byte = match (0..types.len()).map(TypeId::new).find(is_byte) {
            Some(ty) => self.ty(ty),
            None => {
                let id = self.fresh_id();
                self.declarations.emit(Spv::TypeInt, &[id, 8, 0]);
                id
            }
        };
        self.needs.add(Capability::Int8);
        let array = self.fresh_id();
        self.annotations
            .emit(Spv::Decorate, &[array, Kind::ArrayStride as u32, 1]);
        self.declarations
            .emit(Spv::TypeRuntimeArray, &[array, byte]);
        *self.heaps().bytes.insert(array)
    }

    /// Unless the view states a stride, its elements are as far apart as the device makes them.
    fn view_type(&mut self, view: GlobalId) -> Word {
        if let Some(&known) = self.heaps().arrays.get(&view) {
            return known;
        }
        let global = &self.module.globals[view];
        let stride = self
            .module
            .decorations
            .literal(global.decorations, Kind::ArrayStride);
        if stride == Some(1) {
            return self.bytes();
        }
        let element = match global.class {
            StorageClass::UniformConstant => self.ty(self.view_element(view)),
            class => self.class_type(Spv::TypeBufferEXT, class),
        };
        let array = self.fresh_id();
        match stride {
            Some(stride) => self
                .annotations
                .emit(Spv::Decorate, &[array, Kind::ArrayStride as u32, stride]),
            None => {
                let size = self.size_of(element);
                self.annotations.emit(
                    Spv::DecorateId,
                    &[array, Kind::ArrayStrideIdEXT as u32, size],
                );
            }
        }
        self.declarations
            .emit(Spv::TypeRuntimeArray, &[array, element]);
        self.heaps().arrays.insert(view, array);
        array
    }
}
