//! What the dump calls things.

use ::spirv::{Decoration as Kind, ExecutionMode as Mode, GlslStd450Op as Std, Op};

use crate::source::Names;
use crate::tree::{BinaryOp, Opcode, Scalar, Shape, Type};

pub(super) const MODES: &[(Mode, &str)] = &[
    (Mode::InputPoints, "input primitive = points"),
    (Mode::InputLines, "input primitive = lines"),
    (
        Mode::InputLinesAdjacency,
        "input primitive = lines_adjacency",
    ),
    (Mode::Triangles, "input primitive = triangles"),
    (
        Mode::InputTrianglesAdjacency,
        "input primitive = triangles_adjacency",
    ),
    (Mode::Quads, "input primitive = quads"),
    (Mode::Isolines, "input primitive = isolines"),
    (Mode::OutputPoints, "output primitive = points"),
    (Mode::OutputLineStrip, "output primitive = line_strip"),
    (
        Mode::OutputTriangleStrip,
        "output primitive = triangle_strip",
    ),
    (Mode::OutputLinesEXT, "output primitive = lines"),
    (Mode::OutputTrianglesEXT, "output primitive = triangles"),
    (Mode::SpacingEqual, "vertex spacing = equal_spacing"),
    (
        Mode::SpacingFractionalEven,
        "vertex spacing = fractional_even_spacing",
    ),
    (
        Mode::SpacingFractionalOdd,
        "vertex spacing = fractional_odd_spacing",
    ),
    (Mode::VertexOrderCw, "triangle order = cw"),
    (Mode::VertexOrderCcw, "triangle order = ccw"),
    (Mode::PointMode, "using point mode"),
    (Mode::Xfb, "in xfb mode"),
    (Mode::OriginUpperLeft, "gl_FragCoord origin is upper left"),
    (Mode::EarlyFragmentTests, "using early_fragment_tests"),
    (Mode::DepthGreater, "using depth_greater"),
    (Mode::DepthLess, "using depth_less"),
    (Mode::DepthUnchanged, "using depth_unchanged"),
];

pub(super) const LAYOUT_NUMBERS: &[(Kind, &str)] = &[
    (Kind::Location, "location"),
    (Kind::Component, "component"),
    (Kind::Index, "index"),
    (Kind::DescriptorSet, "set"),
    (Kind::Binding, "binding"),
    (Kind::Stream, "stream"),
    (Kind::Offset, "offset"),
    (Kind::XfbBuffer, "xfb_buffer"),
    (Kind::InputAttachmentIndex, "input_attachment_index"),
    (Kind::SpecId, "constant_id"),
];

pub(super) const QUALIFIERS: &[(Kind, &str)] = &[
    (Kind::Invariant, "invariant"),
    (Kind::NoContraction, "noContraction"),
    (Kind::Centroid, "centroid"),
    (Kind::Flat, "flat"),
    (Kind::NoPerspective, "noperspective"),
    (Kind::Patch, "patch"),
    (Kind::Sample, "sample"),
    (Kind::Volatile, "volatile"),
    (Kind::Restrict, "restrict"),
    (Kind::NonWritable, "readonly"),
    (Kind::NonReadable, "writeonly"),
    (Kind::RelaxedPrecision, "mediump"),
];

/// The instructions that glslang calls by another name than SPIR-V does.
const INSTRUCTIONS: &[(&[Opcode], &str)] = {
    use Opcode::{Core, Std450};
    &[
        (&[Core(Op::ControlBarrier)], "Barrier"),
        (&[Core(Op::Dot)], "dot-product"),
        (&[Core(Op::Transpose)], "transpose"),
        (&[Core(Op::FMod)], "mod"),
        (&[Core(Op::DPdx)], "dPdx"),
        (&[Core(Op::DPdy)], "dPdy"),
        (
            &[Core(Op::SampledImage)],
            "Construct combined texture-sampler",
        ),
        (&[Core(Op::ImageSampleImplicitLod)], "texture"),
        (&[Core(Op::ImageSampleExplicitLod)], "textureLod"),
        (&[Core(Op::ImageFetch)], "textureFetch"),
        (&[Core(Op::ImageGather)], "textureGather"),
        (&[Core(Op::ImageQuerySizeLod)], "textureSize"),
        (&[Core(Op::ImageRead)], "imageLoad"),
        (&[Core(Op::ImageWrite)], "imageStore"),
        (&[Std450(Std::FAbs), Std450(Std::SAbs)], "Absolute value"),
        (&[Std450(Std::FSign), Std450(Std::SSign)], "Sign"),
        (
            &[Std450(Std::FMin), Std450(Std::SMin), Std450(Std::UMin)],
            "min",
        ),
        (
            &[Std450(Std::FMax), Std450(Std::SMax), Std450(Std::UMax)],
            "max",
        ),
        (
            &[
                Std450(Std::FClamp),
                Std450(Std::SClamp),
                Std450(Std::UClamp),
            ],
            "clamp",
        ),
        (&[Std450(Std::FMix)], "mix"),
        (&[Std450(Std::Floor)], "Floor"),
        (&[Std450(Std::Ceil)], "Ceiling"),
        (&[Std450(Std::Fract)], "Fraction"),
        (&[Std450(Std::Sin)], "sine"),
        (&[Std450(Std::Cos)], "cosine"),
        (&[Std450(Std::Tan)], "tangent"),
        (&[Std450(Std::Asin)], "arc sine"),
        (&[Std450(Std::Acos)], "arc cosine"),
        (&[Std450(Std::Atan), Std450(Std::Atan2)], "arc tangent"),
        (&[Std450(Std::InverseSqrt)], "inverse sqrt"),
        (&[Std450(Std::MatrixInverse)], "inverse"),
        (&[Std450(Std::Cross)], "cross-product"),
    ]
};

pub(super) fn instruction(opcode: Opcode, names: &Names) -> String {
    match (
        INSTRUCTIONS.iter().find(|row| row.0.contains(&opcode)),
        opcode,
    ) {
        (Some(row), _) => row.1.into(),
        (None, Opcode::Core(op) | Opcode::Saturating(op)) => format!("{op:?}"),
        (None, Opcode::Std450(op)) => format!("{op:?}").to_lowercase(),
        (None, Opcode::Extended { set, number }) => format!("{} {number}", names.text(set)),
    }
}

pub(super) fn binary(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "add",
        BinaryOp::Subtract => "subtract",
        BinaryOp::Multiply => "component-wise multiply",
        BinaryOp::Divide => "divide",
        BinaryOp::Remainder | BinaryOp::Modulo => "mod",
        BinaryOp::ShiftLeft => "left-shift",
        BinaryOp::ShiftRight => "right-shift",
        BinaryOp::And => "bitwise and",
        BinaryOp::Or => "inclusive-or",
        BinaryOp::Xor => "exclusive-or",
        BinaryOp::Less => "Compare Less Than",
        BinaryOp::LessEqual => "Compare Less Than or Equal",
        BinaryOp::Greater => "Compare Greater Than",
        BinaryOp::GreaterEqual => "Compare Greater Than or Equal",
        BinaryOp::Equal | BinaryOp::AllEqual => "Compare Equal",
        BinaryOp::NotEqual | BinaryOp::AnyNotEqual => "Compare Not Equal",
        BinaryOp::AndThen => "logical-and",
        BinaryOp::OrElse => "logical-or",
        BinaryOp::MatrixProduct => "matrix-multiply",
    }
}

/// The scalar's name, and what stands before `vec` and `sampler`.
fn spelling(scalar: Scalar) -> (&'static str, &'static str) {
    match scalar.stored() {
        Scalar::Bool => ("bool", "b"),
        Scalar::I8 => ("int8_t", "i8"),
        Scalar::U8 => ("uint8_t", "u8"),
        Scalar::I16 => ("int16_t", "i16"),
        Scalar::U16 => ("uint16_t", "u16"),
        Scalar::I32 => ("int", "i"),
        Scalar::U32 => ("uint", "u"),
        Scalar::I64 => ("int64_t", "i64"),
        Scalar::U64 => ("uint64_t", "u64"),
        Scalar::F16 => ("float16_t", "f16"),
        Scalar::BF16 => ("bfloat16_t", "bf16"),
        Scalar::E4M3 => ("floate4m3_t", "fe4m3"),
        Scalar::E5M2 => ("floate5m2_t", "fe5m2"),
        Scalar::E2M3 => ("floate2m3_t", "fe2m3"),
        Scalar::E3M2 => ("floate3m2_t", "fe3m2"),
        Scalar::UE8M0 => ("floatue8m0_t", "fue8m0"),
        Scalar::MxInt8 => ("floatmxint8_t", "fmxint8"),
        Scalar::E2M1 => ("floate2m1_t", "fe2m1"),
        Scalar::F64 => ("double", "d"),
        _ => ("float", ""),
    }
}

pub(super) fn scalar(scalar: Scalar) -> &'static str {
    spelling(scalar).0
}

pub(super) fn prefix(scalar: Scalar) -> &'static str {
    spelling(scalar).1
}

pub(super) fn constructor(ty: Type) -> String {
    match ty {
        Type::Numeric(of, Shape::Scalar) => scalar(of).into(),
        Type::Numeric(of, Shape::Vector(size)) => format!("{}vec{size}", prefix(of)),
        Type::Numeric(of, Shape::Matrix(count, size)) if count == size => {
            format!("{}mat{size}", prefix(of))
        }
        Type::Numeric(of, Shape::Matrix(count, size)) => format!("{}mat{count}x{size}", prefix(of)),
        Type::Array(_) => "array".into(),
        _ => "structure".into(),
    }
}
