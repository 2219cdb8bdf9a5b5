//! What qualifiers, attributes and semantics say of a variable, a member or a result.

use ::spirv::{BuiltIn, Decoration as Kind, ExecutionMode, Scope};

use super::{Few, Operand};
use crate::arena::List;
use crate::options::RegisterKind;
use crate::source::{Span, Symbol};

/// `Flag`, `Number` and `Inline` reach the module as they are, but for these:
///
/// - `Offset`, `RowMajor` and `ColMajor` on a member guide its layout. They have SPIR-V's sense,
///   which is the opposite of HLSL's. A matrix with neither has that of the nearest enclosing
///   member, else `ColMajor`.
/// - `NoContraction` means `precise`. It and `RelaxedPrecision` and `NonUniform` spread to the
///   operations concerned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decoration {
    Flag(Kind),
    Number(Kind, u32),
    /// With operands of any sort.
    Inline(Kind, List<Operand>),
    /// The least alignment of a member.
    Align(u32),
    /// `Coherent`, or its equal under the Vulkan memory model.
    Coherent(Scope),
    NonPrivate,
    /// An image that shows a tile of an attachment. It has a storage class of its own.
    TileAttachment,
    /// HLSL's, with its index: `TEXCOORD1`. Linking turns it into a built-in or a location.
    Semantic(Symbol, Span),
    /// HLSL's. `bind` turns it into a set and a binding, unless those are stated.
    Register(Register),
    /// The binding of a structured buffer's counter, in the buffer's set.
    CounterBinding(u32),
    /// For wgpu, the binding of a combined image's sampler, in the image's set.
    SamplerBinding(u32),
    /// `vk::combinedImageSampler`: the texture and the sampler share their binding.
    Combined,
    /// HLSL's descriptor heap, seen as an array of one type. All views of a heap share a binding.
    Heap,
    /// HLSL's `RasterizerOrdered` resources, which put the whole pixel shader under an interlock.
    RasterOrdered,
    Role(Role),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Register {
    /// `None` in `register(space1)`.
    pub(crate) slot: Option<(RegisterKind, u32)>,
    pub(crate) space: u32,
}

/// What an HLSL parameter is to its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// A geometry shader's input: `InputPoints`, `Triangles` and so on.
    Primitive(ExecutionMode),
    /// The parameter's type is an array of control points.
    InputPatch,
    OutputPatch,
    /// A mesh shader's outputs and its input.
    Vertices,
    Primitives,
    Indices,
    Payload,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Decorations(Few<Decoration>);

impl Decorations {
    pub(crate) const NONE: Self = Self(Few::None);

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[Decoration] {
        &self.0
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.0, Few::None)
    }

    /// Adds a decoration. A `Number` replaces the one of its kind.
    pub(crate) fn add(&mut self, new: Decoration) {
        let mut rest = &mut *self.0;
        while let [old, others @ ..] = rest {
            let same_kind = match (&*old, &new) {
                (Decoration::Number(old, _), Decoration::Number(new, _)) => {
                    *old as u32 == *new as u32
                }
                (Decoration::Number(..), _) | (_, Decoration::Number(..)) => false,
                (old, new) => *old == *new,
            };
            if same_kind {
                *old = new;
                return;
            }
            rest = others;
        }
        self.0.push(new);
    }

    pub(crate) fn add_all(&mut self, others: &Self) {
        let mut rest = others.as_slice();
        while let [decoration, others @ ..] = rest {
            self.add(*decoration);
            rest = others;
        }
    }

    pub(crate) fn set(&mut self, kind: Kind) {
        self.add(Decoration::Flag(kind));
    }

    pub(crate) fn set_number(&mut self, kind: Kind, number: u32) {
        self.add(Decoration::Number(kind, number));
    }

    pub(crate) fn set_built_in(&mut self, built_in: BuiltIn) {
        self.set_number(Kind::BuiltIn, built_in as u32);
    }

    pub(crate) fn remove(&mut self, kind: Kind) {
        if self.has(kind) {
            self.0.retain(|decoration| decoration.kind() != Some(kind));
        }
    }

    pub(crate) fn has(&self, kind: Kind) -> bool {
        let mut rest = self.as_slice();
        while let [decoration, others @ ..] = rest {
            if let Decoration::Flag(found)
            | Decoration::Number(found, _)
            | Decoration::Inline(found, _) = *decoration
                && found as u32 == kind as u32
            {
                return true;
            }
            rest = others;
        }
        false
    }

    pub(crate) fn number(&self, kind: Kind) -> Option<u32> {
        let mut rest = self.as_slice();
        while let [decoration, others @ ..] = rest {
            if let Decoration::Number(found, number) = *decoration
                && found as u32 == kind as u32
            {
                return Some(number);
            }
            rest = others;
        }
        None
    }

    pub(crate) fn built_in(&self) -> Option<BuiltIn> {
        BuiltIn::from_u32(self.number(Kind::BuiltIn)?)
    }

    /// The first decoration that `pick` makes something of.
    pub(crate) fn find<T>(&self, pick: fn(Decoration) -> Option<T>) -> Option<T> {
        let mut rest = self.as_slice();
        while let [decoration, others @ ..] = rest {
            if let found @ Some(_) = pick(*decoration) {
                return found;
            }
            rest = others;
        }
        None
    }

    pub(crate) fn role(&self) -> Option<Role> {
        self.find(|decoration| match decoration {
            Decoration::Role(role) => Some(role),
            _ => None,
        })
    }
}

impl Decoration {
    #[inline(always)]
    pub(crate) fn kind(self) -> Option<Kind> {
        match self {
            Self::Flag(kind) | Self::Number(kind, _) | Self::Inline(kind, _) => Some(kind),
            _ => None,
        }
    }
}
