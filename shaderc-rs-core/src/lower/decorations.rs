//! Decides which of a declaration's decorations belong on each thing that it becomes.

use ::spirv::{Decoration as Kind, Scope, StorageClass};

use super::Lowerer;
use super::types::Form;
use crate::arena::List;
use crate::ir::{self, Flags, InstId, Op, Operand, TypeId, Value};
use crate::options::Language;
use crate::tree::{Decoration, Decorations, Member, Type, Variable};

/// What is said of accesses to a place, and not of the pointer to it.
pub(super) const SHARING: Flags = Flags::COHERENT.with(Flags::VOLATILE);

/// What a decoration is put on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Site {
    /// A private variable, or a member of a plain struct.
    Data,
    /// A stage's input, output or payload, or a member of a block of such.
    Interface,
    Resource,
    /// A member in a buffer.
    Field,
}

fn belongs(kind: Kind, site: Site) -> bool {
    use Kind::*;
    match kind {
        RelaxedPrecision => true,
        NoContraction | NonUniform | RowMajor | ColMajor | SpecId => false,
        NonWritable | NonReadable | Restrict | Coherent => {
            matches!(site, Site::Resource | Site::Field)
        }
        Volatile => site != Site::Data,
        Offset | Location | Component | Index | Flat | NoPerspective | Centroid | Sample
        | Patch | Invariant => matches!(site, Site::Interface),
        _ => matches!(site, Site::Interface | Site::Resource),
    }
}

/// SPIR-V has these only for variables, types or values. DXC takes them on a member all the same.
fn is_never_on_members(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        SpecId
            | Block
            | BufferBlock
            | ArrayStride
            | GLSLShared
            | GLSLPacked
            | CPacked
            | Aliased
            | Constant
            | Uniform
            | UniformId
            | SaturatedConversion
            | Index
            | Binding
            | DescriptorSet
            | FuncParamAttr
            | FPRoundingMode
            | FPFastMathMode
            | LinkageAttributes
            | NoContraction
            | InputAttachmentIndex
            | Alignment
            | MaxByteOffset
            | AlignmentId
            | MaxByteOffsetId
            | NoSignedWrap
            | NoUnsignedWrap
            | NonUniform
            | RestrictPointer
            | AliasedPointer
            | CounterBuffer
    )
}

/// How a place is to be read and written. Its parts inherit this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Qualifiers {
    pub(super) flags: Flags,
    pub(super) coherence: Option<Scope>,
    pub(super) is_volatile: bool,
    pub(super) is_non_private: bool,
}

impl Qualifiers {
    pub(super) const NONE: Self = Self {
        flags: Flags::NONE,
        coherence: None,
        is_volatile: false,
        is_non_private: false,
    };
}

impl Lowerer<'_> {
    /// Adds what a declaration of type `ty` says to `qualifiers`.
    pub(super) fn qualify(
        &mut self,
        qualifiers: &mut Qualifiers,
        ty: Type,
        decorations: &Decorations,
    ) {
        if has_relaxed_scalar(ty) {
            qualifiers.flags = qualifiers.flags.with(Flags::RELAXED);
        }
        let mut rest = decorations.as_slice();
        while let [decoration, more @ ..] = rest {
            rest = more;
            let mut flags = Flags::NONE;
            match *decoration {
                Decoration::Flag(Kind::RelaxedPrecision) => {
                    self.spreads_precision = self.tree.language == Language::Glsl;
                    flags = Flags::RELAXED;
                }
                Decoration::Flag(Kind::NoContraction) => flags = Flags::PRECISE,
                Decoration::Flag(Kind::NonUniform) => flags = Flags::NON_UNIFORM,
                Decoration::Flag(Kind::Volatile) => {
                    (qualifiers.is_volatile, flags) = (true, Flags::VOLATILE)
                }
                Decoration::Coherent(scope) => {
                    (qualifiers.coherence, flags) = (Some(scope), Flags::COHERENT)
                }
                Decoration::NonPrivate => qualifiers.is_non_private = true,
                _ => {}
            }
            qualifiers.flags = qualifiers.flags.with(flags);
            self.ir.marks = self.ir.marks.with(flags);
        }
    }

    /// Flags an instruction for `marks` to start from.
    pub(super) fn mark(&mut self, inst: InstId, flags: Flags) {
        self.add_flags(inst, flags);
        self.ir.marks = self.ir.marks.with(flags);
    }

    /// Flags a value as a declaration qualifies it.
    #[inline(always)]
    pub(super) fn mark_as(&mut self, value: Value, ty: Type, decorations: &Decorations) {
        if let [_, ..] = decorations.as_slice() {
            let mut stated = Qualifiers::NONE;
            self.qualify(&mut stated, ty, decorations);
            let flags = stated.flags.without(Flags::RELAXED);
            match value {
                Value::Local(inst) => self.mark(inst, flags),
                // A whole buffer has no instruction of its own.
                Value::Global(_) if !flags.is_empty() => {
                    let begin = self.begin();
                    self.push(Operand::Value(value));
                    self.end(
                        Op::Core(::spirv::Op::CopyObject),
                        self.type_of(value),
                        begin,
                        flags,
                    );
                }
                _ => {}
            }
        }
    }

    pub(super) fn global_decorations(
        &mut self,
        variable: &Variable,
        class: StorageClass,
        form: Form,
    ) -> List<ir::Decoration> {
        let site = match class {
            _ if matches!(form, Form::Descriptor) => Site::Resource,
            StorageClass::UniformConstant | StorageClass::TileAttachmentQCOM => Site::Resource,
            StorageClass::Private | StorageClass::Workgroup => Site::Data,
            _ => Site::Interface,
        };
        let start = self.decorate(&variable.decorations, variable.ty, site, false);
        self.ir.decorations.since(start)
    }

    pub(super) fn member_decorations(
        &mut self,
        member: &Member,
        form: Form,
        is_read_only: bool,
    ) -> List<ir::Decoration> {
        let site = match form {
            Form::Packed(_) => Site::Field,
            Form::Interface => Site::Interface,
            Form::Plain | Form::Descriptor => Site::Data,
        };
        let start = self.decorate(&member.decorations, member.ty, site, true);
        if is_read_only && !member.decorations.has(Kind::NonWritable) {
            self.ir.decorations.push(Kind::NonWritable as u32, &[]);
        }
        self.ir.decorations.since(start)
    }

    /// Pushes the decorations that belong at `site`, and tells where they start.
    fn decorate(
        &mut self,
        decorations: &Decorations,
        ty: Type,
        site: Site,
        is_member: bool,
    ) -> usize {
        // An operand may be a type, whose own decorations must not come between these.
        let mut inline = None;
        let mut rest = decorations.as_slice();
        while let [decoration, more @ ..] = rest {
            if let Decoration::Inline(kind, operands) = *decoration
                && !(is_member && is_never_on_members(kind))
            {
                let operands = self.constant_operands(&self.tree.operands[operands]);
                inline.get_or_insert_with(Vec::new).push((kind, operands));
            }
            rest = more;
        }
        // Those of a resource are left for `marks`, which follows the resource to its accesses.
        let has_operands_instead = self.ir.vulkan_memory_model && site != Site::Resource;
        let store = &mut self.ir.decorations;
        let start = store.len();
        rest = decorations.as_slice();
        while let [decoration, more @ ..] = rest {
            rest = more;
            match *decoration {
                Decoration::Flag(Kind::Volatile | Kind::Coherent) | Decoration::Coherent(_)
                    if has_operands_instead => {}
                Decoration::Flag(kind) if belongs(kind, site) => store.push(kind as u32, &[]),
                Decoration::Number(kind, number) if belongs(kind, site) => {
                    store.push(kind as u32, &[Operand::Literal(number)])
                }
                Decoration::Coherent(_) if belongs(Kind::Coherent, site) => {
                    store.push(Kind::Coherent as u32, &[])
                }
                Decoration::Semantic(name, _)
                    if matches!(site, Site::Interface) && self.options.records_semantics() =>
                {
                    store.push(Kind::UserSemantic as u32, &[Operand::String(name)]);
                }
                _ => {}
            }
        }
        if let Some(inline) = inline {
            for (kind, operands) in inline {
                store.push(kind as u32, &operands);
            }
        }
        if has_relaxed_scalar(self.tree.types.innermost(ty))
            && !decorations.has(Kind::RelaxedPrecision)
        {
            store.push(Kind::RelaxedPrecision as u32, &[]);
        }
        start
    }

    /// Puts the decorations that the user wrote as SPIR-V on a local.
    pub(super) fn decorate_local(&mut self, local: Value, decorations: &Decorations) {
        use ::spirv::Op::{Decorate, DecorateId, DecorateString};
        for decoration in decorations.as_slice() {
            let Decoration::Inline(kind, operands) = *decoration else {
                continue;
            };
            let mut all = vec![Operand::Value(local), Operand::Literal(kind as u32)];
            all.extend(self.constant_operands(&self.tree.operands[operands]));
            let op = match all.get(2) {
                Some(Operand::String(_)) => DecorateString,
                Some(Operand::Value(_)) => DecorateId,
                _ => Decorate,
            };
            self.emit(Op::Core(op), TypeId::VOID, &all);
        }
    }
}

#[inline(always)]
pub(super) fn has_relaxed_scalar(ty: Type) -> bool {
    matches!(ty, Type::Numeric(scalar, _) if scalar.is_relaxed())
}
