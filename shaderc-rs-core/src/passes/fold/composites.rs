//! Sees through the instructions that put composites together and take them apart.

use ::spirv::Op as Spv;

use super::Simpler;
use super::constants::filled;
use crate::ir::{ConstantKind, Function, Inst, Module, Op, Operand, Type, TypeId, Value};
use crate::passes::support::{
    is_undefined, known_bits, known_part, literal, made_by, part_count, undefined, value,
};

/// How many instructions a part is followed through, which keeps long chains of inserts linear.
const MAX_STEPS: usize = 16;
/// The most parts that an aggregate may have for an insert to become a construct.
const MAX_REBUILT_PARTS: u32 = 4;

/// What is known of one part of a composite.
#[derive(Clone, Copy, Default)]
struct Part {
    /// A value that it is.
    value: Option<Value>,
    /// A composite and an index where it is found.
    source: Option<(Value, u32)>,
}

struct Composites<'a> {
    module: &'a mut Module,
    function: &'a Function,
}

pub(super) fn simplify(module: &mut Module, function: &Function, inst: Inst) -> Option<Simpler> {
    let Op::Core(op) = inst.op else { return None };
    let is_vector = matches!(module.types[inst.ty], Type::Vector { .. });
    let mut composites = Composites { module, function };
    match (op, &function.operands[inst.operands]) {
        // Most are as short as can be, and show it at a glance.
        (Spv::CompositeExtract, &[whole, ..]) if is_opaque(function, whole) => None,
        (Spv::VectorShuffle, &[left, right, ref indices @ ..])
            if left == right
                && is_opaque(function, left)
                && indices.len() < composites.size(value(left)) as usize =>
        {
            None
        }
        (Spv::CompositeConstruct, parts)
            if parts.len() > 1
                && matches!(value(parts[0]), Value::Local(_))
                && parts.iter().all(|&part| composites.is_plain_part(part)) =>
        {
            None
        }
        (Spv::CompositeExtract, [whole, path @ ..]) => composites.extract(value(*whole), path),
        (Spv::CompositeConstruct | Spv::CompositeInsert | Spv::VectorShuffle, _) if is_vector => {
            composites.vector(inst)
        }
        (Spv::CompositeConstruct | Spv::CompositeInsert, _) => composites.aggregate(inst),
        (Spv::VectorExtractDynamic, &[vector, index]) => {
            let index = composites.known_index(vector, index)?;
            Some(Simpler::Operation(
                Spv::CompositeExtract,
                vec![vector, index],
            ))
        }
        (Spv::VectorInsertDynamic, &[vector, component, index]) => {
            let index = composites.known_index(vector, index)?;
            Some(Simpler::Operation(
                Spv::CompositeInsert,
                vec![component, vector, index],
            ))
        }
        _ => None,
    }
}

/// Whether nothing is known of the parts of an operand.
fn is_opaque(function: &Function, operand: Operand) -> bool {
    use Spv::{CompositeConstruct, CompositeInsert, VectorShuffle};
    matches!(value(operand), Value::Local(id) if !matches!(
        function.body[id].op,
        Op::Core(CompositeConstruct | CompositeInsert | VectorShuffle)
    ))
}

impl Composites<'_> {
    /// Whether it is a number, or else a value that comes neither from parts nor from a whole.
    fn is_plain_part(&self, part: Operand) -> bool {
        known_bits(self.module, value(part)).is_some()
            || is_opaque(self.function, part)
                && made_by(self.function, value(part), Spv::CompositeExtract).is_none()
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.module.type_of(self.function, value)
    }

    fn size(&self, vector: Value) -> u32 {
        self.module.types.components(self.type_of(vector))
    }

    fn known_index(&self, vector: Operand, index: Operand) -> Option<Operand> {
        let (index, _) = known_part(self.module, self.type_of(value(vector)), value(index))?;
        Some(Operand::Literal(index))
    }

    /// Where an instruction takes one of its parts from. Nothing is known of an undefined part.
    fn step(&self, inst: Inst, mut index: u32) -> Option<Part> {
        let from = |whole, index| {
            Some(Part {
                value: None,
                source: Some((value(whole), index)),
            })
        };
        let is = |part| {
            Some(Part {
                value: Some(value(part)),
                source: None,
            })
        };
        let is_vector = matches!(self.module.types[inst.ty], Type::Vector { .. });
        match (inst.op, &self.function.operands[inst.operands]) {
            (Op::Core(Spv::CompositeConstruct), parts) if is_vector => {
                for &part in parts {
                    match self.size(value(part)) {
                        1 if index == 0 => return is(part),
                        size if index < size => return from(part, index),
                        size => index -= size,
                    }
                }
                None
            }
            (Op::Core(Spv::CompositeConstruct), parts)
                if part_count(self.module, inst.ty).is_some() =>
            {
                is(*parts.get(index as usize)?)
            }
            (Op::Core(Spv::CompositeInsert), &[_, whole, first, ..]) if literal(first) != index => {
                from(whole, index)
            }
            (Op::Core(Spv::CompositeInsert), &[part, _, _]) => is(part),
            (Op::Core(Spv::VectorShuffle), &[left, right, ref indices @ ..]) => {
                match (literal(indices[index as usize]), self.size(value(left))) {
                    (u32::MAX, _) => None,
                    (index, size) if index < size => from(left, index),
                    (index, size) => from(right, index - size),
                }
            }
            _ => None,
        }
    }

    /// Follows a part back as far as it goes.
    fn trace(&mut self, mut part: Part) -> Part {
        for _ in 0..MAX_STEPS {
            let next = match (part.value, part.source) {
                (None, Some((Value::Local(id), index))) => self.step(self.function.body[id], index),
                _ => None,
            };
            let Some(next) = next else { break };
            part = next;
        }
        if let (None, Some((whole, index))) = (part.value, part.source) {
            part.value = self.constant_part(whole, index);
        } else if let Some(extract) = part
            .value
            .and_then(|part| made_by(self.function, part, Spv::CompositeExtract))
            && let [whole, index] = self.function.operands[extract.operands]
        {
            part.source = Some((value(whole), literal(index)));
        }
        part
    }

    fn constant_part(&mut self, whole: Value, index: u32) -> Option<Value> {
        let Value::Constant(id) = whole else {
            return None;
        };
        let constant = self.module.constants[id];
        part_count(self.module, constant.ty).filter(|&count| index < count)?;
        let ty = self.module.types.part(constant.ty, index)?;
        match constant.kind {
            ConstantKind::Composite(parts) => Some(Value::Constant(
                self.module.constants[parts][index as usize],
            )),
            ConstantKind::Undefined => Some(undefined(self.module, ty)),
            ConstantKind::Null if part_count(self.module, ty).is_some() => {
                Some(Value::Constant(self.module.constants.null(ty)))
            }
            ConstantKind::Null => filled(self.module, ty, 0),
            _ => None,
        }
    }

    fn extract(&mut self, mut whole: Value, mut path: &[Operand]) -> Option<Simpler> {
        while let [first, rest @ ..] = path {
            let part = self.trace(Part {
                value: None,
                source: Some((whole, literal(*first))),
            });
            let Some(found) = part.value else {
                let (source, index) = part.source?;
                let operands = [&[Operand::Value(source), Operand::Literal(index)], rest].concat();
                return Some(Simpler::Operation(Spv::CompositeExtract, operands));
            };
            (whole, path) = (found, rest);
        }
        Some(Simpler::Value(whole))
    }

    fn parts(&mut self, inst: Inst) -> Option<Vec<Part>> {
        let count = part_count(self.module, inst.ty)?;
        let mut parts = Vec::with_capacity(count as usize);
        for index in 0..count {
            let part = self.step(inst, index)?;
            parts.push(self.trace(part));
        }
        Some(parts)
    }

    fn is_undefined(&self, part: Part) -> bool {
        part.value
            .is_some_and(|value| is_undefined(self.module, value))
    }

    /// The composite that has just these parts.
    fn existing(&mut self, ty: TypeId, parts: &[Part]) -> Option<Value> {
        let mut defined = parts
            .iter()
            .zip(0..)
            .filter(|(part, _)| !self.is_undefined(**part));
        let Some((first, _)) = defined.clone().next() else {
            return Some(undefined(self.module, ty));
        };
        if let Some((whole, _)) = first.source
            && self.type_of(whole) == ty
            && defined.all(|(part, index)| part.source == Some((whole, index)))
        {
            return Some(whole);
        }
        let constant = |part: &Part| match part.value? {
            Value::Constant(id)
                if !self.module.constants[id].specialized && !self.is_undefined(*part) =>
            {
                Some(id)
            }
            _ => None,
        };
        let constants: Vec<_> = parts.iter().map(constant).collect::<Option<_>>()?;
        Some(Value::Constant(
            self.module.constants.composite(ty, &constants),
        ))
    }

    fn aggregate(&mut self, inst: Inst) -> Option<Simpler> {
        let is_insert = inst.op == Op::Core(Spv::CompositeInsert);
        if is_insert && part_count(self.module, inst.ty)? > MAX_REBUILT_PARTS {
            return None;
        }
        let parts = self.parts(inst)?;
        if let Some(existing) = self.existing(inst.ty, &parts) {
            return Some(Simpler::Value(existing));
        }
        let values = parts.iter().map(|part| part.value.map(Operand::Value));
        Some(Simpler::Operation(
            Spv::CompositeConstruct,
            values.collect::<Option<_>>()?,
        ))
    }

    /// The shortest way to say what the components of a vector are.
    fn vector(&mut self, inst: Inst) -> Option<Simpler> {
        let mut parts = self.parts(inst)?;
        if let Some(existing) = self.existing(inst.ty, &parts) {
            return Some(Simpler::Value(existing));
        }
        for part in &mut parts {
            part.source = part.source.filter(|&(whole, _)| self.size(whole) > 1);
        }
        let shorter = self
            .as_insert(inst.ty, &parts)
            .or_else(|| self.as_runs(&parts, true));
        shorter.or_else(|| self.as_shuffle(&parts)).or_else(|| {
            let was_construct = inst.op == Op::Core(Spv::CompositeConstruct);
            self.as_runs(&parts, false).filter(|_| !was_construct)
        })
    }

    fn as_insert(&self, ty: TypeId, parts: &[Part]) -> Option<Simpler> {
        let whole = parts
            .iter()
            .filter_map(|part| part.source)
            .map(|source| source.0)
            .find(|&whole| self.type_of(whole) == ty)?;
        let mut changed = parts
            .iter()
            .zip(0..)
            .filter(|(part, index)| part.source != Some((whole, *index)));
        let (Some((part, index)), None) = (changed.next(), changed.next()) else {
            return None;
        };
        let inserted = part
            .value
            .filter(|_| part.source.is_none() && parts.len() > 2)?;
        let operands = vec![
            Operand::Value(inserted),
            Operand::Value(whole),
            Operand::Literal(index),
        ];
        Some(Simpler::Operation(Spv::CompositeInsert, operands))
    }

    /// A construct of whole vectors and scalars, if `needs_no_extract` without extracted ones.
    fn as_runs(&self, mut parts: &[Part], needs_no_extract: bool) -> Option<Simpler> {
        let mut operands = Vec::new();
        while let [first, ..] = parts {
            let is_run = |&(whole, _): &(Value, u32)| {
                (0..self.size(whole)).all(|at| {
                    parts
                        .get(at as usize)
                        .is_some_and(|part| part.source == Some((whole, at)))
                })
            };
            let operand = match first.source {
                Some(source) if is_run(&source) => source.0,
                Some((Value::Local(_), _)) if needs_no_extract => return None,
                _ => first.value?,
            };
            operands.push(Operand::Value(operand));
            parts = &parts[self.size(operand) as usize..];
        }
        Some(Simpler::Operation(Spv::CompositeConstruct, operands))
    }

    fn as_shuffle(&self, parts: &[Part]) -> Option<Simpler> {
        let mut sources = Vec::new();
        let mut indices = Vec::new();
        for &part in parts {
            if self.is_undefined(part) {
                indices.push(Operand::Literal(0));
                continue;
            }
            let (source, index) = part.source?;
            if !sources.contains(&source) {
                sources.push(source);
            }
            let offset = if source == sources[0] {
                0
            } else {
                self.size(sources[0])
            };
            indices.push(Operand::Literal(offset + index));
        }
        let (&[left @ right] | &[left, right]) = sources.as_slice() else {
            return None;
        };
        let operands = [
            &[Operand::Value(left), Operand::Value(right)],
            indices.as_slice(),
        ]
        .concat();
        Some(Simpler::Operation(Spv::VectorShuffle, operands))
    }
}
