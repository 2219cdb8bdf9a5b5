//! Filters, block matching and more ways to gather (GL_QCOM_image_processing, and its sequels).

use ::spirv::{Capability, Decoration as Kind, ImageOperands, Op};

use super::{Gate, Section, image_rules, section};
use crate::arena::List;
use crate::check::builtin::image::{
    CHANNEL, COMBINED, COORDINATE, D1_ARRAY, D2, D2_ARRAY, ImageOperand, OFFSET, on_image,
};
use crate::check::builtin::pattern::{FLOAT2, FLOAT4, Pattern, UINT2};
use crate::check::builtin::{Call, Scalars, Signature, core, expand, messages, with};
use crate::check::glsl::Extension::*;
use crate::source::Symbol;
use crate::tree::{Constness, Decoration, ExprId, ExprKind, Opcode, Operand, Storage, Type};

/// These are newer than the `spirv` crate.
const OP_GATHER: u32 = 4545;
const LINEAR_CAPABILITY: u32 = 4543;
const EXTENDED_CAPABILITY: u32 = 4544;

/// How the four gathered texels lie.
#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    Row,
    Diamond,
    Beside,
    AboveAndBelow,
}

const fn filter(parameters: &'static [Pattern]) -> Signature {
    Signature::of(parameters, FLOAT4).over(Scalars::FLOAT)
}

const PLANE: Pattern = D2.by(COMBINED);
const BLOCKS: Signature = filter(&[PLANE, UINT2, PLANE, UINT2, UINT2]);
const LAYERS: Pattern = D2.and(D2_ARRAY).by(COMBINED);
const GATHER: &[Pattern] = &[LAYERS, COORDINATE, CHANNEL.constant().optional()];
const GATHER_AT: &[Pattern] = &[LAYERS, COORDINATE, OFFSET, CHANNEL.constant().optional()];

#[rustfmt::skip]
pub(super) const SECTIONS: &[Section] = &[
    section(Gate::with(&[QcomImageProcessing]), &[
        with("textureBlockMatchSADQCOM", BLOCKS, match_blocks, Op::ImageBlockMatchSADQCOM),
        with("textureBlockMatchSSDQCOM", BLOCKS, match_blocks, Op::ImageBlockMatchSSDQCOM),
        core("textureBoxFilterQCOM", filter(&[PLANE, FLOAT2, FLOAT2]), Op::ImageBoxFilterQCOM),
        expand("textureWeightedQCOM", filter(&[PLANE, FLOAT2, D2_ARRAY.and(D1_ARRAY).by(COMBINED)]), weigh),
    ]),
    section(Gate::with(&[QcomImageProcessing2]), &[
        with("textureBlockMatchGatherSADQCOM", BLOCKS, match_blocks, Op::ImageBlockMatchGatherSADQCOM),
        with("textureBlockMatchGatherSSDQCOM", BLOCKS, match_blocks, Op::ImageBlockMatchGatherSSDQCOM),
        with("textureBlockMatchWindowSADQCOM", BLOCKS, match_blocks, Op::ImageBlockMatchWindowSADQCOM),
        with("textureBlockMatchWindowSSDQCOM", BLOCKS, match_blocks, Op::ImageBlockMatchWindowSSDQCOM),
    ]),
    section(Gate::with(&[QcomImageProcessing3]), &[
        on_image("textureGather4x1QCOM", GATHER, |call| gather(call, Arrangement::Row)),
        on_image("textureGather4x1OffsetQCOM", GATHER_AT, |call| gather(call, Arrangement::Row)),
        on_image("textureGatherDQCOM", GATHER, |call| gather(call, Arrangement::Diamond)),
        on_image("textureGatherDOffsetQCOM", GATHER_AT, |call| gather(call, Arrangement::Diamond)),
        on_image("textureGatherH2QCOM", GATHER, |call| gather(call, Arrangement::Beside)),
        on_image("textureGatherH2OffsetQCOM", GATHER_AT, |call| gather(call, Arrangement::Beside)),
        on_image("textureGatherV2QCOM", GATHER, |call| gather(call, Arrangement::AboveAndBelow)),
        on_image("textureGatherV2OffsetQCOM", GATHER_AT, |call| gather(call, Arrangement::AboveAndBelow)),
    ]).ruled_by(image_rules::check),
];

/// Tells the driver what the uniforms behind an argument are for: its texture, then its sampler.
fn dedicate(call: &mut Call, position: usize, purposes: &[Kind]) {
    let module = &mut call.cx.module;
    let argument = call.arguments[position];
    let mut parts = [argument; 2];
    if let ExprKind::Instruction { operands, .. } = module.exprs[argument].kind
        && let [Operand::Value(texture), Operand::Value(sampler)] = module.operands[operands]
    {
        parts = [texture, sampler];
    }
    for (part, &purpose) in parts.into_iter().zip(purposes) {
        match module.exprs[part].kind {
            ExprKind::Variable(id) if module.variables[id].storage == Storage::Resource => {
                module.variables[id]
                    .decorations
                    .add(Decoration::Inline(purpose, List::EMPTY));
            }
            _ => {
                let error = messages::needs(
                    call.row.name,
                    "a whole uniform here, and no element or parameter",
                    call.span_of(part),
                );
                return call.cx.report(error);
            }
        }
    }
}

fn weigh(call: &mut Call) -> ExprId {
    dedicate(call, 2, &[Kind::WeightTextureQCOM]);
    call.forward(Opcode::Core(Op::ImageSampleWeightedQCOM))
}

fn match_blocks(call: &mut Call, op: Op) -> ExprId {
    let has_window = matches!(
        op,
        Op::ImageBlockMatchWindowSADQCOM | Op::ImageBlockMatchWindowSSDQCOM
    );
    let purposes =
        &[Kind::BlockMatchTextureQCOM, Kind::BlockMatchSamplerQCOM][..=usize::from(has_window)];
    call.use_capability(Capability::TextureBlockMatchQCOM as u32);
    dedicate(call, 0, purposes);
    dedicate(call, 2, purposes);
    call.forward(Opcode::Core(op))
}

fn gather(call: &mut Call, arrangement: Arrangement) -> ExprId {
    call.use_extension("SPV_QCOM_image_processing3");
    call.use_capability(match arrangement {
        Arrangement::Row => LINEAR_CAPABILITY,
        _ => EXTENDED_CAPABILITY,
    });
    let channel = call
        .image_operand(ImageOperand::Channel)
        .unwrap_or_else(|| call.literal(0.0, Type::INT));
    let mode = call.uint(arrangement as u32);
    let mut operands = [call.arguments[0], call.arguments[1], channel, mode]
        .map(Operand::Value)
        .to_vec();
    if let Some(offset) = call.image_operand(ImageOperand::Offset) {
        let mut mask = ImageOperands::CONST_OFFSET;
        if call.cx.module.exprs[offset].constness == Constness::Runtime {
            call.use_capability(Capability::ImageGatherExtended as u32);
            mask = ImageOperands::OFFSET;
        }
        operands.extend([Operand::Literal(mask.bits()), Operand::Value(offset)]);
    }
    let opcode = Opcode::Extended {
        set: Symbol::EMPTY,
        number: OP_GATHER,
    };
    call.instruction(opcode, &operands, call.image().texel)
}
