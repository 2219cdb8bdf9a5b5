//! The rows of the instructions of `GLSL.std.450`.

use ::spirv::{Capability, GlslStd450Op};

use super::Fold::{self, *};
use super::Precision::OfAll;
use super::{ANY, Effect, Family, Handles, PURE, Row, fold, geometry, rows};
use crate::numeric::Scalar::{F16, I8, I16, U8, U16};

const fn exact(fold: Fold) -> Row {
    PURE.wgpu().folds(fold)
}

const fn math(fold: Fold) -> Row {
    exact(fold).precision(OfAll)
}

const fn cheap(fold: Fold) -> Row {
    math(fold).effect(Effect::Trivial)
}

const MIN: Fold = Float2(f64::min);
const MAX: Fold = Float2(f64::max);
const CLAMP: Fold = Float3(|x, low, high| x.max(low).min(high));

rows! {
    GlslStd450Op;
    Round | RoundEven => math(Float1(f64::round_ties_even)),
    Trunc => math(Float1(f64::trunc)),
    FAbs => cheap(Float1(f64::abs)),
    SAbs => cheap(Integer1(|x| x.signed.wrapping_abs())),
    FSign => math(Float1(|x| f64::from(x > 0.0) - f64::from(x < 0.0))),
    SSign => math(Integer1(|x| x.signed.signum())),
    Floor => cheap(Float1(f64::floor)),
    Ceil => math(Float1(f64::ceil)),
    Fract => cheap(Float1(|x| x - x.floor())),
    Radians => math(Float1(f64::to_radians)),
    Degrees => math(Float1(f64::to_degrees)),
    Sin => math(Float1(f64::sin)),
    Cos => math(Float1(f64::cos)),
    Tan => math(Float1(f64::tan)),
    Asin => math(Float1(f64::asin)),
    Acos => math(Float1(f64::acos)),
    Atan => math(Float1(f64::atan)),
    Sinh => math(Float1(f64::sinh)),
    Cosh => math(Float1(f64::cosh)),
    Tanh => math(Float1(f64::tanh)),
    Asinh => math(Float1(f64::asinh)),
    Acosh => math(Float1(f64::acosh)),
    Atanh => math(Float1(f64::atanh)),
    Atan2 => math(Float2(f64::atan2)),
    Pow => math(Float2(f64::powf)),
    Exp => math(Float1(f64::exp)),
    Log => math(Float1(f64::ln)),
    Exp2 => math(Float1(f64::exp2)),
    Log2 => math(Float1(f64::log2)),
    Sqrt => math(Float1(f64::sqrt)),
    InverseSqrt => math(Float1(|x| x.sqrt().recip())),
    Determinant => math(Columns(geometry::determinant)),
    MatrixInverse => math(Columns(geometry::inverse)),
    Modf => math(Never).effect(Effect::Any),
    ModfStruct | IMix => math(Never),
    FMin => cheap(MIN),
    UMin => cheap(Integer2(|x, y| x.unsigned.min(y.unsigned) as i64)),
    SMin => cheap(Integer2(|x, y| x.signed.min(y.signed))),
    FMax => cheap(MAX),
    UMax => cheap(Integer2(|x, y| x.unsigned.max(y.unsigned) as i64)),
    SMax => cheap(Integer2(|x, y| x.signed.max(y.signed))),
    FClamp => cheap(CLAMP),
    UClamp => math(Integer3(|x, low, high| x.unsigned.max(low.unsigned).min(high.unsigned) as i64)),
    SClamp => math(Integer3(|x, low, high| x.signed.max(low.signed).min(high.signed))),
    FMix => cheap(Float3(|x, y, a| x * (1.0 - a) + y * a)),
    Step => math(Float2(|edge, x| f64::from(x >= edge))),
    SmoothStep => math(Float3(fold::smooth_step)),
    Fma => math(Float3(f64::mul_add)).contracts(),
    Frexp => ANY,
    FrexpStruct => PURE,
    Ldexp => exact(Float2(|x, exponent| x * exponent.exp2())),
    PackSnorm4x8 => exact(Pack(I8)),
    PackUnorm4x8 => exact(Pack(U8)),
    PackSnorm2x16 => exact(Pack(I16)),
    PackUnorm2x16 => exact(Pack(U16)),
    PackHalf2x16 => exact(Pack(F16)),
    PackDouble2x32 | UnpackDouble2x32 => exact(SameBits),
    UnpackSnorm2x16 => exact(Unpack(I16)),
    UnpackUnorm2x16 => exact(Unpack(U16)),
    UnpackHalf2x16 => exact(Unpack(F16)),
    UnpackSnorm4x8 => exact(Unpack(I8)),
    UnpackUnorm4x8 => exact(Unpack(U8)),
    Length => math(Vector1(|a| vec![geometry::length(a)])),
    Distance => math(Vector2(|a, b| vec![geometry::length(&geometry::minus(a, b))])),
    Cross => math(Vector2(geometry::cross)),
    Normalize => math(Vector1(|a| geometry::scaled(a, geometry::length(a).recip()))),
    FaceForward => math(Vector3(geometry::face_forward)),
    Reflect => math(Vector2(geometry::reflect)),
    Refract => math(Vector3(geometry::refract)),
    FindILsb => exact(Integer1(|x| fold::highest_bit(x.unsigned & x.unsigned.wrapping_neg()))),
    FindSMsb => exact(Integer1(|x| fold::highest_bit((x.signed ^ x.signed >> 63) as u64))),
    FindUMsb => exact(Integer1(|x| fold::highest_bit(x.unsigned))),
    InterpolateAtCentroid..=InterpolateAtOffset
        => PURE.family(Family::Interpolation).handles(Handles::Reads).needs(&[Capability::InterpolationFunction]),
    NMin => exact(MIN),
    NMax => exact(MAX),
    NClamp => exact(CLAMP),
}
