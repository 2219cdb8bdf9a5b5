//! Functions, the blocks in them, and the calls that they were inlined at.

use std::cmp::Reverse;
use std::ops::Range;

use super::{DEFINITION, Debug, PUBLIC};
use crate::ir::{DebugInfo, FunctionId, Inlined, TypeId};
use crate::sort;
use crate::source::{Sources, Span};
use crate::spirv::functions::Body;
use crate::spirv::{Word, Writer};

/// A function, or one of the [`Blocks`] in it. A template's instances share their blocks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scope {
    function: FunctionId,
    block: Option<usize>,
}

impl Scope {
    pub(super) fn of(function: FunctionId) -> Self {
        let block = None;
        Self { function, block }
    }
}

/// A file, by its index, and an offset in it.
type Position = (usize, usize);

struct Block {
    span: Span,
    range: Range<Position>,
    parent: Option<usize>,
}

/// The statements that are scopes, in the order of their starts.
#[derive(Default)]
pub(super) struct Blocks(Vec<Block>);

fn range_of(span: Span, sources: &Sources) -> Option<Range<Position>> {
    let excerpt = sources.excerpt(span)?;
    let file = excerpt.location.file.index();
    Some((file, excerpt.range.start)..(file, excerpt.range.end))
}

impl Blocks {
    /// Leaves out those that declare nothing.
    pub(super) fn new(debug: &DebugInfo, sources: &Sources) -> Self {
        let all = Self::nested(&debug.scopes, sources);
        let starts = debug
            .variables
            .as_slice()
            .iter()
            .filter_map(|it| range_of(it.span, sources));
        let declaring = starts.filter_map(|range| all.around(range.start));
        Self::nested(
            &Vec::from_iter(declaring.map(|block| all.0[block].span)),
            sources,
        )
    }

    fn nested(spans: &[Span], sources: &Sources) -> Self {
        let ranges = spans
            .iter()
            .filter_map(|&span| Some((span, range_of(span, sources)?)));
        let mut ranges = Vec::from_iter(ranges);
        sort::by_key(&mut ranges, |(_, range)| (range.start, Reverse(range.end)));
        ranges.dedup_by(|one, other| one.1 == other.1);
        let mut blocks = Self::default();
        for (span, range) in ranges {
            let parent = blocks.around(range.start);
            blocks.0.push(Block {
                span,
                range,
                parent,
            });
        }
        blocks
    }

    /// The innermost that holds a position.
    fn around(&self, position: Position) -> Option<usize> {
        let started = self
            .0
            .partition_point(|block| block.range.start <= position);
        let mut outwards = std::iter::successors(started.checked_sub(1), |&at| self.0[at].parent);
        outwards.find(|&at| self.0[at].range.contains(&position))
    }
}

impl Writer<'_> {
    /// The function whose source an instruction comes from.
    pub(super) fn owner(&self, inlined: Inlined) -> FunctionId {
        let function = FunctionId::new(self.described.function);
        (self.debug_info().call(inlined)).map_or(function, |call| call.callee)
    }

    pub(super) fn scope_at(&self, function: FunctionId, span: Span) -> Scope {
        let range = range_of(span, self.sources);
        self.within(
            function,
            range.and_then(|it| self.described.blocks.around(it.start)),
        )
    }

    /// A block is no scope of a function that is declared inside it, as a local struct's method is.
    fn within(&self, function: FunctionId, block: Option<usize>) -> Scope {
        let name = range_of(self.module.functions[function].span, self.sources);
        let holds_name = |&block: &usize| {
            let range = &self.described.blocks.0[block].range;
            name.as_ref()
                .is_some_and(|name| range.contains(&name.start))
        };
        let block = block.filter(|block| !holds_name(block));
        Scope { function, block }
    }

    /// It recurses as deep as statements nest, which the parser limits.
    pub(super) fn scope(&mut self, scope: Scope) -> Word {
        if let Some(&id) = self.described.scopes.get(&scope) {
            return id;
        }
        let id = match scope.block {
            None => self.debug_function(scope.function),
            Some(block) => {
                let Block { span, parent, .. } = self.described.blocks.0[block];
                let parent = self.scope(self.within(scope.function, parent));
                let [source, line, column] = self.declared_at(span);
                self.declare_debug(Debug::LexicalBlock, &[source, line, column, parent])
            }
        };
        self.described.scopes.insert(scope, id);
        id
    }

    fn debug_function(&mut self, id: FunctionId) -> Word {
        let (function, signature) = (
            &self.module.functions[id],
            &self.debug_info().functions[id.index()],
        );
        let mut types = vec![self.number(PUBLIC)];
        types.push(match function.result {
            void if void == TypeId::VOID => self.ty(void),
            result => self.debug_type(result).id,
        });
        types.extend(
            signature
                .parameters
                .iter()
                .map(|&ty| self.debug_type(ty).id),
        );
        let ty = self.declare_debug(Debug::TypeFunction, &types);
        let (name, linkage) = (
            self.source_name(signature.name),
            self.text(self.names.text(function.name)),
        );
        let [source, line, column] = self.declared_at(function.span);
        let (unit, flags) = (self.described.unit, self.number(PUBLIC | DEFINITION));
        let operands = [name, ty, source, line, column, unit, linkage, flags, line];
        self.declare_debug(Debug::Function, &operands)
    }

    /// The calls that it is within are declared first.
    fn inlined_at(&mut self, mut inlined: Inlined) -> Option<Word> {
        let mut due = Vec::new();
        while !self.described.calls.contains_key(&inlined)
            && let Some(call) = self.debug_info().call(inlined)
        {
            due.push((inlined, call));
            inlined = call.within;
        }
        let mut outer = self.described.calls.get(&inlined).copied();
        for (inlined, call) in due.into_iter().rev() {
            let scope = self.scope_at(self.owner(call.within), call.span);
            let mut operands = vec![self.declared_at(call.span)[1], self.scope(scope)];
            operands.extend(outer);
            let id = self.declare_debug(Debug::InlinedAt, &operands);
            self.described.calls.insert(inlined, id);
            outer = Some(id);
        }
        outer
    }

    /// A scope lasts until the next, or to the end of its block.
    pub(super) fn enter(&mut self, body: &mut Body, scope: Scope, inlined: Inlined) {
        let (scope, call) = (self.scope(scope), self.inlined_at(inlined));
        let entered = (body.label, [scope, call.unwrap_or(0)]);
        if std::mem::replace(&mut self.described.scope, entered) != entered {
            self.emit_debug(
                body,
                Debug::Scope,
                &entered.1[..1 + usize::from(call.is_some())],
            );
        }
    }
}
