//! Transform feedback and vertex streams (GLSL 4.60, sections 4.4.2.1 and 4.4.2.3).

use std::ops::Range;

use ::spirv::{Decoration as Kind, ExecutionMode, StorageClass};

use crate::check::glsl::blocks::members::Members;
use crate::check::glsl::qualifiers::Qualifiers;
use crate::check::glsl::qualifiers::layout::Key;
use crate::check::glsl::{Checker, messages};
use crate::layout::Packing;
use crate::source::Span;
use crate::tree::{Few, LayoutRule, Scalar, Storage, Type, VariableId};

#[derive(Default)]
pub(crate) struct Feedback {
    /// What outputs have where they don't say.
    default_buffer: u32,
    default_stream: u32,
    is_used: bool,
    has_streams: bool,
    /// By number, as far as any is named.
    buffers: Vec<Buffer>,
    /// Each output with its buffer and stream. Of one that is declared again, the last counts.
    outputs: Few<(VariableId, u32, u32)>,
}

#[derive(Default)]
struct Buffer {
    stride: Option<(u32, Span)>,
    taken: Vec<Range<u32>>,
    align: u32,
}

impl Feedback {
    fn buffer(&mut self, number: u32) -> &mut Buffer {
        if self.buffers.len() <= number as usize {
            self.buffers
                .resize_with(number as usize + 1, Buffer::default);
        }
        &mut self.buffers[number as usize]
    }
}

impl Checker<'_> {
    /// `layout(xfb_buffer = 1, stream = 1) out;`
    pub(crate) fn default_feedback(&mut self, qualifiers: &Qualifiers) {
        (self.feedback.default_buffer, self.feedback.default_stream) = self.destination(qualifiers);
    }

    /// The buffer and the stream of what has these qualifiers. Notes any stride.
    fn destination(&mut self, qualifiers: &Qualifiers) -> (u32, u32) {
        let feedback = &mut self.feedback;
        if !qualifiers.layout.has_rare_keys() {
            return (feedback.default_buffer, feedback.default_stream);
        }
        let buffer = qualifiers
            .number(Key::XfbBuffer)
            .unwrap_or(feedback.default_buffer);
        let stream = qualifiers
            .number(Key::Stream)
            .unwrap_or(feedback.default_stream);
        feedback.has_streams |= stream > 0;
        feedback.is_used |=
            qualifiers.layout.entries().iter().any(|stated| {
                matches!(stated.key, Key::XfbBuffer | Key::XfbOffset | Key::XfbStride)
            });
        self.set_stride(buffer, qualifiers);
        (buffer, stream)
    }

    fn set_stride(&mut self, buffer: u32, qualifiers: &Qualifiers) {
        if let Some(stated) = qualifiers.stated(Key::XfbStride)
            && let Some((old, first)) = self
                .feedback
                .buffer(buffer)
                .stride
                .replace((stated.value, stated.name.span))
            && old != stated.value
        {
            self.cx.report(messages::contradiction(
                "xfb_stride",
                stated.name.span,
                first,
            ));
        }
    }

    pub(crate) fn capture(&mut self, id: VariableId, qualifiers: &Qualifiers) {
        let (buffer, stream) = self.destination(qualifiers);
        self.feedback.outputs.push((id, buffer, stream));
        let ty = self.cx.module.variables[id].ty;
        if let (Some(offset), None) = (qualifiers.stated(Key::XfbOffset), self.block_of(ty)) {
            self.take(buffer, offset.value, ty, offset.name.span);
            self.cx.module.variables[id]
                .decorations
                .set_number(Kind::Offset, offset.value);
        }
    }

    /// An offset on a block captures all its members, one after another.
    pub(crate) fn capture_members(&mut self, block: &Qualifiers, members: &mut Members) {
        let (buffer, stream) = self.destination(block);
        let mut next = block.number(Key::XfbOffset);
        for (member, own) in members.each() {
            if own.layout.is_empty() && next.is_none() {
                continue;
            }
            for (key, expected) in [(Key::XfbBuffer, buffer), (Key::Stream, stream)] {
                if let Some(stated) = own.stated(key).filter(|stated| stated.value != expected) {
                    self.cx.report(messages::member_contradicts(
                        self.cx.text(stated.name.symbol),
                        stated.name.span,
                    ));
                }
            }
            self.set_stride(buffer, own);
            let following = next.map(|next| next.next_multiple_of(self.captured_align(member.ty)));
            if let Some(offset) = own.number(Key::XfbOffset).or(following) {
                let end = self.take(buffer, offset, member.ty, member.span);
                member.decorations.set_number(Kind::Offset, offset);
                next = next.and(Some(end.min(i32::MAX as u32)));
            }
        }
    }

    fn captured_align(&self, ty: Type) -> u32 {
        use Scalar::*;
        let summary = self.cx.module.types.summary(ty);
        let widest = [F64, I64, U64, F32, I32, U32, F16, I16, U16]
            .into_iter()
            .find(|&scalar| summary.has(scalar));
        widest.map_or(1, |scalar| scalar.bits() / 8)
    }

    /// Claims the bytes for a value, and tells where they end.
    fn take(&mut self, buffer: u32, offset: u32, ty: Type, span: Span) -> u32 {
        let align = self.captured_align(ty);
        let size = self
            .buffers
            .layouts
            .of(&self.cx.module.types, ty, Packing::new(LayoutRule::Scalar))
            .size;
        let end = offset
            .saturating_add(size)
            .checked_next_multiple_of(align)
            .unwrap_or(u32::MAX);
        let is_unsized = self.is_unsized(ty);
        self.feedback.is_used = true;
        let buffer = self.feedback.buffer(buffer);
        if is_unsized {
            self.cx.report(messages::size_needed(span));
        } else if !offset.is_multiple_of(align) {
            self.cx.report(messages::misaligned(offset, align, span));
        } else if buffer
            .taken
            .iter()
            .any(|taken| taken.start < end && offset < taken.end)
        {
            self.cx.report(messages::overlapping_capture(offset, span));
        }
        buffer.taken.push(offset..end);
        buffer.align = buffer.align.max(align);
        end
    }

    pub(crate) fn finish_feedback(&mut self) {
        if !self.feedback.is_used && !self.feedback.has_streams && self.feedback.buffers.is_empty()
        {
            return;
        }
        let Feedback {
            is_used,
            has_streams,
            buffers,
            outputs,
            ..
        } = std::mem::take(&mut self.feedback);
        let strides: Vec<_> = buffers
            .into_iter()
            .map(
                |Buffer {
                     stride,
                     taken,
                     align,
                 }| {
                    let end = taken.iter().map(|taken| taken.end).max();
                    let least = end.map(|end| end.checked_next_multiple_of(align).unwrap_or(end));
                    let Some((stride, span)) = stride else {
                        return least;
                    };
                    if stride < least.unwrap_or(0) || !stride.is_multiple_of(align.max(1)) {
                        self.cx
                            .report(messages::bad_stride(least.unwrap_or(0), align, span));
                    }
                    Some(stride)
                },
            )
            .collect();
        if is_used {
            self.cx
                .module
                .add_mode(ExecutionMode::Xfb, None, Span::NONE);
        }
        // Built-in outputs that are not redeclared go to the first stream.
        for id in self.cx.module.variables.ids() {
            let variable = &mut self.cx.module.variables[id];
            if has_streams && variable.storage == Storage::Global(StorageClass::Output) {
                variable.decorations.set_number(Kind::Stream, 0);
            }
        }
        for &(id, buffer, stream) in &outputs {
            let decorations = &mut self.cx.module.variables[id].decorations;
            if has_streams {
                decorations.set_number(Kind::Stream, stream);
            }
            if is_used {
                decorations.set_number(Kind::XfbBuffer, buffer);
            }
            match strides.get(buffer as usize) {
                Some(&Some(stride)) => decorations.set_number(Kind::XfbStride, stride),
                _ => decorations.remove(Kind::XfbStride),
            }
        }
    }
}
