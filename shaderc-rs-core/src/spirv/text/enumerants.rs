//! The names and parameters of enumerants. A mask is a list of them, a bit each.

use rspirv::dr::Operand;
use rspirv::grammar::{LogicalOperand, OperandKind as Kind};

use super::grammar::{VENDORS, without_vendor};

pub(super) struct Enumerant {
    pub(super) name: String,
    pub(super) parameters: Vec<LogicalOperand>,
}

/// The grammar has one name for a kind, its Rust type and its operand, which a table cannot use.
macro_rules! kinds {
    (values: $($value:ident)*; masks: $($mask:ident)*;) => {
        fn single(kind: Kind, word: u32) -> Option<Enumerant> {
            let (name, operand) = match kind {
                $(Kind::$value => {
                    let value = ::spirv::$value::from_u32(word)?;
                    (format!("{value:?}"), Operand::$value(value))
                })*
                $(Kind::$mask => {
                    let bit = ::spirv::$mask::from_bits(word)?;
                    (camel_case(bit.iter_names().next()?.0), Operand::$mask(bit))
                })*
                _ => return None,
            };
            Some(Enumerant {
                name: if kind == Kind::Dim { name["Dim".len()..].to_owned() } else { name },
                parameters: operand.additional_operands(),
            })
        }

        fn parse_value(kind: Kind, name: &str) -> Option<u32> {
            match kind {
                $(Kind::$value => Some(name.parse::<::spirv::$value>().ok()? as u32),)*
                _ => None,
            }
        }

        pub(super) fn is_mask(kind: Kind) -> bool {
            matches!(kind, $(Kind::$mask)|*)
        }
    };
}

kinds! {
    values: AccessQualifier AddressingModel BuiltIn Capability Decoration Dim ExecutionMode
        ExecutionModel FPDenormMode FPEncoding FPOperationMode FPRoundingMode
        FunctionParameterAttribute GroupOperation HostAccessQualifier ImageFormat
        InitializationModeQualifier LinkageType LoadCacheControl MemoryModel
        NamedMaximumNumberOfRegisters PackedVectorFormat SamplerAddressingMode SamplerFilterMode
        SourceLanguage StorageClass StoreCacheControl;
    masks: CooperativeMatrixOperands CooperativeMatrixReduce FPFastMathMode FunctionControl
        ImageOperands LoopControl MatrixMultiplyAccumulateOperands MemoryAccess
        RawAccessChainOperands SelectionControl TensorAddressingOperands TensorOperands;
}

/// What `word` holds, or `None` if the grammar does not know all of it.
pub(super) fn decode(kind: Kind, word: u32) -> Option<Vec<Enumerant>> {
    match is_mask(kind) {
        true => bits()
            .filter(|bit| word & bit != 0)
            .map(|bit| single(kind, bit))
            .collect(),
        false => Some(vec![single(kind, word)?]),
    }
}

/// The word for a name, or for names joined by `|`.
pub(super) fn encode(kind: Kind, text: &str) -> Option<u32> {
    match kind {
        _ if is_mask(kind) => text
            .split('|')
            .try_fold(0, |mask, name| Some(mask | bit(kind, name)?)),
        Kind::Dim => parse_value(kind, &format!("Dim{text}")),
        // An extension that is promoted keeps its numbers under a new suffix.
        _ => parse_value(kind, text).or_else(|| {
            let stem = without_vendor(text);
            VENDORS
                .iter()
                .find_map(|vendor| parse_value(kind, &format!("{stem}{vendor}")))
        }),
    }
}

/// The name of a mask with no bit set.
pub(super) fn none(kind: Kind) -> &'static str {
    match kind {
        Kind::CooperativeMatrixOperands => "NoneKHR",
        Kind::TensorOperands => "NoneARM",
        _ => "None",
    }
}

fn bit(kind: Kind, name: &str) -> Option<u32> {
    let stem = without_vendor(name);
    let is_named = |known: Enumerant| without_vendor(&known.name).eq_ignore_ascii_case(stem);
    match stem {
        "None" => Some(0),
        _ => bits().find(|&bit| single(kind, bit).is_some_and(is_named)),
    }
}

fn bits() -> impl Iterator<Item = u32> {
    (0..u32::BITS).map(|index| 1 << index)
}

/// The specification's spelling of a constant such as `MAKE_TEXEL_VISIBLE`.
fn camel_case(constant: &str) -> String {
    let word = |word: &str| match (word, word.split_at_checked(1)) {
        ("NAN", _) => "NaN".to_owned(),
        (_, Some((first, rest))) if word != "NSZ" && !VENDORS.contains(&word) => {
            first.to_owned() + &rest.to_ascii_lowercase()
        }
        _ => word.to_owned(),
    };
    constant.split('_').map(word).collect()
}
