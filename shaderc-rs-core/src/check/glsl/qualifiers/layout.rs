//! What a `layout(..)` says (GLSL 4.60, section 4.4).

use ::spirv::{Decoration as Kind, ExecutionMode as Mode, ImageFormat};

use super::site::Sites;
use crate::syntax::Name;
use crate::tree::{Few, LayoutRule, Scalar};

pub(crate) const LOCATION: Key = Key::Number(Kind::Location);
pub(crate) const COMPONENT: Key = Key::Number(Kind::Component);
pub(crate) const INDEX: Key = Key::Number(Kind::Index);
pub(crate) const BINDING: Key = Key::Number(Kind::Binding);
pub(crate) const SET: Key = Key::Number(Kind::DescriptorSet);
pub(crate) const OFFSET: Key = Key::Number(Kind::Offset);
pub(crate) const ATTACHMENT: Key = Key::Number(Kind::InputAttachmentIndex);
pub(crate) const HEAP_STRIDE: Key = Key::Number(Kind::ArrayStride);
pub(super) const PIXEL_CENTER: Key = Key::ModeOf(Bearer::Coord, Mode::PixelCenterInteger);
pub(crate) const CONSTANT_ID: Key = Key::Number(Kind::SpecId);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// Just this decoration.
    Number(Kind),
    Flag(Kind),
    Align,
    Rule(LayoutRule),
    /// `RowMajor` or `ColMajor`.
    Major(Kind),
    PushConstant,
    ShaderRecord,
    Reference,
    Heap,
    /// Any expression, whose id stands for the number.
    HeapOffset,
    BufferType,
    ReferenceAlign,
    /// With the scalar of the images that can have it.
    Format(ImageFormat, Scalar),
    Stream,
    XfbBuffer,
    XfbOffset,
    XfbStride,
    /// Along an axis.
    LocalSize(u8),
    LocalSizeId(u8),
    /// An execution mode without a number, and one with.
    Mode(Mode),
    Count(Mode),
    /// `points` and the like, whose mode depends on the stage and on `in` or `out`.
    Primitive {
        input: Option<Mode>,
        output: Option<Mode>,
    },
    /// A mode that is stated on a built-in variable.
    ModeOf(Bearer, Mode),
    PrimitiveCulling,
    TileAttachment,
    /// Along an axis.
    TileRate(u8),
    /// How many views there are, which Vulkan learns from the render pass instead.
    Views,
    /// An advanced blend equation, which in SPIR-V every shader supports.
    Blend,
    /// `shared` and `packed`, which leave the offsets to OpenGL's driver.
    DriversRule,
}

/// The built-in variables of a fragment shader that modes are stated on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bearer {
    Coord,
    Depth,
    StencilRef,
}

impl Bearer {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Coord => "gl_FragCoord",
            Self::Depth => "gl_FragDepth",
            Self::StencilRef => "gl_FragStencilRefARB",
        }
    }
}

impl Key {
    const RARE: u32 = 28;

    /// A bit that it shares with every key that it overrides, and with few others.
    fn bit(self) -> u64 {
        1 << match self {
            // Clear of the bits below.
            Self::Number(kind) => kind as u32 & 0b10_1111,
            Self::Align => 16,
            Self::Rule(_) => 17,
            Self::Major(_) => 18,
            Self::PushConstant => 19,
            Self::Format(..) => 20,
            Self::LocalSize(axis) => 21 + axis as u32,
            Self::LocalSizeId(axis) => 24 + axis as u32,
            Self::Reference => 27,
            _ => Self::RARE,
        }
    }

    pub(super) fn takes_number(self) -> bool {
        use Key::*;
        matches!(
            self,
            Number(_)
                | Views
                | Align
                | ReferenceAlign
                | HeapOffset
                | Stream
                | XfbBuffer
                | XfbOffset
                | XfbStride
                | LocalSize(_)
                | LocalSizeId(_)
                | TileRate(_)
                | Count(_)
        )
    }

    /// Within one declaration, the last word on a matter holds.
    fn overrides(self, earlier: Self) -> bool {
        use Key::*;
        self == earlier
            || matches!(
                (self, earlier),
                (Rule(_), Rule(_))
                    | (Major(_), Major(_))
                    | (Format(..), Format(..))
                    | (Primitive { .. }, Primitive { .. })
            )
    }

    /// The least and the greatest number that it takes.
    pub(super) fn range(self) -> (u32, u32) {
        match self {
            COMPONENT | Self::Stream | Self::XfbBuffer => (0, 3),
            INDEX => (0, 1),
            Self::LocalSize(_)
            | Self::TileRate(_)
            | Self::Count(Mode::Invocations)
            | Self::Align
            | Self::ReferenceAlign => (1, i32::MAX as u32),
            _ => (0, i32::MAX as u32),
        }
    }
}

/// One entry of a `layout(..)`.
#[derive(Clone, Copy)]
pub(crate) struct Stated {
    pub(crate) key: Key,
    /// 0 if it takes no number.
    pub(crate) value: u32,
    pub(crate) name: Name,
    pub(crate) sites: Sites,
}

/// All entries of a declaration's `layout(..)`s.
#[derive(Clone)]
pub(crate) struct Layout {
    entries: Few<Stated>,
    /// Has the [`Key::bit`] of each.
    keys: u64,
}

impl Layout {
    pub(crate) const NONE: Self = Self {
        entries: Few::None,
        keys: 0,
    };

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.entries, Few::None)
    }

    #[inline(always)]
    pub(crate) fn entries(&self) -> &[Stated] {
        &self.entries
    }

    pub(crate) fn find(&self, key: Key) -> Option<Stated> {
        if self.keys & key.bit() == 0 {
            return None;
        }
        let mut rest = self.entries();
        while let [stated, others @ ..] = rest {
            if stated.key == key {
                return Some(*stated);
            }
            rest = others;
        }
        None
    }

    /// Whether any key is none of the common ones, as those of transform feedback are not.
    #[inline(always)]
    pub(crate) fn has_rare_keys(&self) -> bool {
        self.keys & 1 << Key::RARE != 0
    }

    pub(crate) fn retain(&mut self, is_kept: impl FnMut(&Stated) -> bool) {
        self.entries.retain(is_kept);
    }

    pub(super) fn add(&mut self, stated: Stated) {
        let bit = stated.key.bit();
        if self.keys & bit != 0 {
            self.retain(|earlier| !stated.key.overrides(earlier.key));
        }
        self.keys |= bit;
        self.entries.push(stated);
    }
}
