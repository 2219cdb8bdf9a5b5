//! Writes an `OpSwitch` with blanks, and fills them in as its cases come.

use ::spirv::Op as Spv;

use super::blocks::{Frame, Join, add_edge, innermost, literal_count, values_of};
use super::constants::sign_extended;
use super::functions::Body;
use super::{Writer, messages};
use crate::ir::{Function, InstId, Op, Type};

impl Writer<'_> {
    pub(super) fn open_switch(
        &mut self,
        function: &Function,
        body: &mut Body,
        position: usize,
        control: u32,
    ) {
        let insts = function.body.as_slice();
        self.mark_origin(body, &insts[position]);
        let selector = self.nth(function, body, insts[position].operands, 0);
        let end = self.open(function, body, position);
        body.code.emit(Spv::SelectionMerge, &[end, control]);
        let width = self.label_width(function, InstId::new(position));
        let (mut depth, mut literals) = (0, 0);
        for inst in &insts[position + 1..] {
            match inst.op {
                Op::End if depth == 0 => break,
                Op::End => depth -= 1,
                Op::Case | Op::Default if depth == 0 => literals += literal_count(function, inst),
                op => depth += op.opens() as u32,
            }
        }
        let cases = literals / width;
        self.check_limit(cases, messages::CASES, insts[position].span);
        let start = body.code.begin(&[selector]);
        let blank = body.code.len;
        body.code.reserve(1 + literals + cases);
        body.code.len += 1 + literals + cases;
        body.code.end(start, Spv::Switch as u16);
        let frame = innermost(body);
        (frame.blank, frame.case) = (blank, blank + 1);
    }

    fn selector_type(&self, function: &Function, switch: InstId) -> Option<Type> {
        let selector = function.operands_of(switch)[0].as_value()?;
        Some(self.module.types[self.module.type_of(function, selector)])
    }

    /// How many words each label of a `Switch` has.
    fn label_width(&self, function: &Function, switch: InstId) -> usize {
        if let Some(Type::Int { bits: 64, .. }) = self.selector_type(function, switch) {
            2
        } else {
            1
        }
    }

    pub(super) fn case(&mut self, function: &Function, body: &mut Body, position: usize) -> usize {
        let inst = &function.body.as_slice()[position];
        let Frame {
            opener,
            header,
            mut next,
            blank,
            mut case,
            ..
        } = *innermost(body);
        if inst.op == Op::Default && inst.operands.is_empty() && next.label == 0 {
            return self.arm(function, body, position, blank, true);
        }
        if next.label == 0 {
            next.label = self.fresh_id();
        }
        if inst.op == Op::Default {
            body.code.words[blank] = next.label;
        }
        let (literals, width) = (
            literal_count(function, inst),
            self.label_width(function, opener),
        );
        for (index, operand) in function.operands[inst.operands][..literals]
            .iter()
            .enumerate()
        {
            let [_, word] = operand.key();
            body.code.words[case] = match self.selector_type(function, opener) {
                Some(Type::Int {
                    bits: bits @ ..32,
                    signed: true,
                }) => sign_extended(word, bits),
                _ => word,
            };
            case += 1;
            if index % width == width - 1 {
                body.code.words[case] = next.label;
                case += 1;
            }
        }
        add_edge(
            &mut body.edges,
            &mut next,
            header,
            values_of(function, inst),
        );
        let frame = innermost(body);
        (frame.case, frame.next) = (case, Join::at(0));
        self.join(function, body, next, position);
        position
    }
}
