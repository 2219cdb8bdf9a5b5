//! Sets of images, and the parameters whose types follow from an image.

use ::spirv::Dim;

use super::pattern::{Kind, Pattern};
use crate::tree::{Image, Scalar, Shape, Type, Types};

/// A set of kinds of image, and of the handles by which they are reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) struct Images(u32);

/// By bit: the kinds, then the same kinds for depth comparison, then the handles.
const KIND_NAMES: [&str; 13] = [
    "1D",
    "2D",
    "3D",
    "Cube",
    "2DRect",
    "Buffer",
    "1DArray",
    "2DArray",
    "CubeArray",
    "2DMS",
    "2DMSArray",
    "subpass",
    "subpassMS",
];
const KINDS: u32 = KIND_NAMES.len() as u32;

pub(in crate::check) const D1: Images = Images(1);
pub(in crate::check) const D2: Images = Images(1 << 1);
pub(in crate::check) const D3: Images = Images(1 << 2);
pub(in crate::check) const CUBE: Images = Images(1 << 3);
pub(in crate::check) const RECT: Images = Images(1 << 4);
pub(in crate::check) const BUFFER: Images = Images(1 << 5);
pub(in crate::check) const D1_ARRAY: Images = Images(1 << 6);
pub(in crate::check) const D2_ARRAY: Images = Images(1 << 7);
pub(in crate::check) const CUBE_ARRAY: Images = Images(1 << 8);
pub(in crate::check) const MS: Images = Images(1 << 9);
pub(in crate::check) const MS_ARRAY: Images = Images(1 << 10);
pub(in crate::check) const SUBPASS: Images = Images(1 << 11);
pub(in crate::check) const SUBPASS_MS: Images = Images(1 << 12);
/// An image with its sampler.
pub(in crate::check) const COMBINED: Images = Images(1 << (2 * KINDS));
/// An image to be sampled, without a sampler.
pub(in crate::check) const TEXTURE: Images = Images(2 << (2 * KINDS));
pub(in crate::check) const STORAGE: Images = Images(4 << (2 * KINDS));

pub(in crate::check) const CUBES: Images = CUBE.and(CUBE_ARRAY).or_shadow();
pub(in crate::check) const MULTISAMPLED: Images = MS.and(MS_ARRAY).and(SUBPASS_MS);
pub(in crate::check) const MIPMAPPED: Images =
    Images::all(&[D1, D2, D3, CUBES, D1_ARRAY, D2_ARRAY]).or_shadow();
pub(in crate::check) const GATHERED: Images = Images::all(&[D2, D2_ARRAY, RECT, CUBES]).or_shadow();
/// All but subpass inputs.
pub(in crate::check) const SIZED: Images =
    Images::all(&[MIPMAPPED, RECT.or_shadow(), BUFFER, MS, MS_ARRAY]);
pub(in crate::check) const SHADOWS: Images = SIZED.shadow();

impl Images {
    pub(in crate::check) const EVERY: Self = Self(u32::MAX);

    pub(in crate::check) const fn all(sets: &[Self]) -> Self {
        match sets {
            [] => Self(0),
            [first, rest @ ..] => first.and(Self::all(rest)),
        }
    }

    pub(in crate::check) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(in crate::check) const fn but(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// These kinds for depth comparison.
    pub(in crate::check) const fn shadow(self) -> Self {
        Self((self.0 & ((1 << KINDS) - 1)) << KINDS)
    }

    pub(in crate::check) const fn or_shadow(self) -> Self {
        self.and(self.shadow())
    }

    /// A parameter that takes these kinds of image by any of these `handles`.
    pub(in crate::check) const fn by(self, handles: Self) -> Pattern {
        Pattern::new(Kind::Image(self.and(handles)))
    }

    #[inline(always)]
    pub(in crate::check) const fn overlaps(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    #[inline(always)]
    pub(in crate::check) const fn includes(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    /// The details of an image type, and the set of its kind and its handle.
    pub(in crate::check) fn of(types: &Types, ty: Type) -> Option<(Image, Self)> {
        let (image, handle) = match ty {
            Type::SampledImage(id) => (types.images[id], COMBINED),
            Type::Image(id) if types.images[id].is_storage => (types.images[id], STORAGE),
            Type::Image(id) => (types.images[id], TEXTURE),
            _ => return None,
        };
        let kind = match (image.dim, image.is_arrayed, image.is_multisampled) {
            (Dim::Dim1D, false, _) => D1,
            (Dim::Dim1D, true, _) => D1_ARRAY,
            (Dim::Dim2D, false, false) => D2,
            (Dim::Dim2D, true, false) => D2_ARRAY,
            (Dim::Dim2D, false, true) => MS,
            (Dim::Dim2D, true, true) => MS_ARRAY,
            (Dim::Dim3D, ..) => D3,
            (Dim::DimCube, false, _) => CUBE,
            (Dim::DimCube, true, _) => CUBE_ARRAY,
            (Dim::DimRect, ..) => RECT,
            (Dim::DimBuffer, ..) => BUFFER,
            (Dim::DimTileImageDataEXT, ..) => return None,
            (_, _, false) => SUBPASS,
            (_, _, true) => SUBPASS_MS,
        };
        let is_shadow = image.is_shadow && handle == COMBINED;
        let kind = if is_shadow { kind.shadow() } else { kind };
        Some((image, kind.and(handle)))
    }

    /// Such as `sampler{2D|3D}`.
    pub(in crate::check) fn describe(self) -> String {
        let handles = [
            (TEXTURE, "texture"),
            (COMBINED, "sampler"),
            (STORAGE, "image"),
        ];
        let handles = handles.iter().filter(|(it, _)| self.overlaps(*it));
        let handles: Vec<_> = handles.map(|(_, name)| *name).collect();
        let mut kinds = Vec::new();
        for (bit, name) in KIND_NAMES.iter().enumerate() {
            let kind = Self(1 << bit);
            if self.overlaps(kind) {
                kinds.push((*name).to_owned());
            } else if self.overlaps(kind.shadow()) {
                kinds.push(format!("{name}Shadow"));
            }
        }
        format!("{}{{{}}}", handles.join("/"), kinds.join("|"))
    }
}

/// What an argument is to an image instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::check) enum ImageOperand {
    /// A point to sample, with its layer.
    Coordinate,
    /// A point without its layer.
    Direction,
    /// A `Coordinate`, then the depth to compare with if the image is for that and there is room.
    Packed,
    /// A `Packed`, with a divisor as the last component.
    Projected,
    /// A texel's integer position, with its layer.
    Position,
    /// A `Position`, with the level as the last component.
    PositionAndLevel,
    Reference,
    Bias,
    Lod,
    /// An integer `Lod`.
    Level,
    MinLod,
    Sample,
    /// There are two: along x, then along y.
    Gradient,
    /// A gather may have four, or an array of them.
    Offset,
    /// An `Offset` that legalisation is to make constant, as by unrolling a loop.
    FixedOffset,
    /// Which component to gather.
    Channel,
    /// What is written, or where the texel of a sparse access goes.
    Texel,
    /// Where the residency code of a sparse access goes.
    Status,
}

const fn operand(operand: ImageOperand) -> Pattern {
    Pattern::new(Kind::Operand(operand))
}

pub(in crate::check) const COORDINATE: Pattern = operand(ImageOperand::Coordinate);
pub(in crate::check) const DIRECTION: Pattern = operand(ImageOperand::Direction);
pub(in crate::check) const PACKED: Pattern = operand(ImageOperand::Packed);
pub(in crate::check) const PROJECTED: Pattern = operand(ImageOperand::Projected);
pub(in crate::check) const POSITION: Pattern = operand(ImageOperand::Position);
pub(in crate::check) const POSITION_AND_LEVEL: Pattern = operand(ImageOperand::PositionAndLevel);
pub(in crate::check) const REFERENCE: Pattern = operand(ImageOperand::Reference);
pub(in crate::check) const BIAS: Pattern = operand(ImageOperand::Bias).only(MIPMAPPED);
pub(in crate::check) const LOD: Pattern = operand(ImageOperand::Lod);
pub(in crate::check) const LEVEL: Pattern = operand(ImageOperand::Level).only(MIPMAPPED);
pub(in crate::check) const MIN_LOD: Pattern = operand(ImageOperand::MinLod);
pub(in crate::check) const SAMPLE: Pattern = operand(ImageOperand::Sample).only(MULTISAMPLED);
pub(in crate::check) const GRADIENT: Pattern = operand(ImageOperand::Gradient);
pub(in crate::check) const OFFSET: Pattern = operand(ImageOperand::Offset);
pub(in crate::check) const FIXED_OFFSET: Pattern = operand(ImageOperand::FixedOffset);
pub(in crate::check) const CHANNEL: Pattern = operand(ImageOperand::Channel);
pub(in crate::check) const TEXEL: Pattern = operand(ImageOperand::Texel);
pub(in crate::check) const STATUS: Pattern = operand(ImageOperand::Status).out();

/// How many numbers name a point, apart from its layer.
pub(in crate::check) fn dimensions(image: &Image) -> usize {
    match image.dim {
        Dim::Dim1D | Dim::DimBuffer => 1,
        Dim::Dim3D | Dim::DimCube => 3,
        _ => 2,
    }
}

pub(in crate::check) fn coordinates(image: &Image) -> usize {
    dimensions(image) + usize::from(image.is_arrayed)
}

/// How many numbers name a texel. The face and layer of a cube make one.
pub(in crate::check) fn positions(image: &Image) -> usize {
    coordinates(image).min(3)
}

/// How many numbers make up the size.
pub(in crate::check) fn extents(image: &Image) -> usize {
    coordinates(image) - usize::from(image.dim == Dim::DimCube)
}

impl ImageOperand {
    /// The parameter's type, where the argument's is `found`.
    pub(in crate::check) fn ty(self, image: &Image, found: Type) -> Option<Type> {
        use Scalar::{F32, I32, U32};
        let (scalar, size) = match self {
            Self::Packed if image.is_shadow => (F32, (coordinates(image) + 1).clamp(3, 4)),
            Self::Coordinate | Self::Packed => (F32, coordinates(image)),
            Self::Direction | Self::Gradient => (F32, dimensions(image)),
            Self::Projected if image.is_shadow || found.shape() == Some(Shape::Vector(4)) => {
                (F32, 4)
            }
            Self::Projected => (F32, dimensions(image) + 1),
            Self::Position => (I32, positions(image)),
            Self::PositionAndLevel => (I32, positions(image) + 1),
            Self::Reference | Self::Bias | Self::Lod | Self::MinLod => (F32, 1),
            Self::Level | Self::Sample | Self::Channel => (I32, 1),
            Self::Offset | Self::FixedOffset => (I32, dimensions(image)),
            Self::Texel if image.is_shadow && found.shape() == Some(Shape::Scalar) => (F32, 1),
            Self::Texel => (image.scalar, 4),
            Self::Status => (U32, 1),
        };
        Some(Type::vector(scalar, size))
    }

    pub(in crate::check) fn name(self) -> &'static str {
        match self {
            Self::Coordinate | Self::Direction | Self::Packed | Self::Projected => "coordinate",
            Self::Position | Self::PositionAndLevel => "position",
            Self::Reference => "depth",
            Self::Bias => "bias",
            Self::Lod | Self::Level | Self::MinLod => "level",
            Self::Sample => "sample",
            Self::Gradient => "gradient",
            Self::Offset | Self::FixedOffset => "offset",
            Self::Channel => "component",
            Self::Texel => "texel",
            Self::Status => "status",
        }
    }
}
