//! Writes NonSemantic.Shader.DebugInfo.100, which debuggers such as RenderDoc read.
//!
//! Nothing refers forward. Each variable is described in its own scope, since RenderDoc forgets what
//! it is told in a scope when it leaves that.

mod scopes;
mod types;

use ::spirv::{Op as Spv, StorageClass};

use super::debug::piece;
use super::functions::Body;
use super::{Word, Writer};
use crate::arena::Id;
use crate::hash::Map;
use crate::ir::{DebugInfo, Function, FunctionId, Global, Inlined, Inst, Op, Operand, PartId};
use crate::ir::{SourceVariable, TypeId, Value};
use crate::source::{FileId, Span, Symbol};
use scopes::{Blocks, Scope};

const SET: &str = "NonSemantic.Shader.DebugInfo.100";

/// The instructions of the set that are written.
#[derive(Clone, Copy)]
enum Debug {
    InfoNone = 0,
    CompilationUnit = 1,
    TypeBasic = 2,
    TypeArray = 5,
    TypeVector = 6,
    TypeFunction = 8,
    TypeComposite = 10,
    TypeMember = 11,
    GlobalVariable = 18,
    Function = 20,
    LexicalBlock = 21,
    Scope = 23,
    InlinedAt = 25,
    LocalVariable = 26,
    Declare = 28,
    Value = 29,
    Expression = 31,
    Source = 35,
    FunctionDefinition = 101,
    SourceContinued = 102,
    Line = 103,
    NoLine = 104,
    EntryPoint = 107,
    TypeMatrix = 108,
}

/// Flags.
const PUBLIC: u32 = 3;
const LOCAL: u32 = 4;
const DEFINITION: u32 = 8;

/// What has been declared.
#[derive(Default)]
pub(super) struct Described {
    /// The function being written, by its index.
    function: usize,
    unit: Word,
    /// The empty expression.
    as_it_is: Word,
    /// What is not known.
    none: Word,
    numbers: Map<u32, Word>,
    texts: Map<String, Word>,
    sources: Map<FileId, Word>,
    types: Map<TypeId, types::Described>,
    blocks: Blocks,
    scopes: Map<Scope, Word>,
    /// Those that are inlined into the function being written.
    calls: Map<Inlined, Word>,
    variables: Map<Id<SourceVariable>, Word>,
    /// What holds at the end of the code so far, and in which block.
    scope: (Word, [Word; 2]),
    line: (Word, Option<Place>),
}

/// Where a span lies in its file, whatever `#line` says: the module holds the file's text.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    file: FileId,
    /// The line and the column of its first character, and of its last.
    start: [u32; 2],
    end: [u32; 2],
}

impl<'a> Writer<'a> {
    fn debug_info(&self) -> &'a DebugInfo {
        self.module.debug.as_ref().expect("only then is it written")
    }

    /// An instruction's words, and its id.
    fn debug_words(&mut self, op: Debug, operands: &[Word]) -> (Vec<Word>, Word) {
        let head = [
            self.ty(TypeId::VOID),
            self.fresh_id(),
            self.import(SET),
            op as u32,
        ];
        ([&head, operands].concat(), head[1])
    }

    fn declare_debug(&mut self, op: Debug, operands: &[Word]) -> Word {
        let (words, id) = self.debug_words(op, operands);
        self.declarations.emit(Spv::ExtInst, &words);
        id
    }

    fn emit_debug(&mut self, body: &mut Body, op: Debug, operands: &[Word]) {
        body.code
            .emit(Spv::ExtInst, &self.debug_words(op, operands).0);
    }

    /// The set takes every number as a constant.
    fn number(&mut self, number: u32) -> Word {
        if let Some(&id) = self.described.numbers.get(&number) {
            return id;
        }
        let words = [self.ty(TypeId::UINT), self.fresh_id(), number];
        self.declarations.emit(Spv::Constant, &words);
        self.described.numbers.insert(number, words[1]);
        words[1]
    }

    fn text(&mut self, text: &str) -> Word {
        if let Some(&id) = self.described.texts.get(text) {
            return id;
        }
        let id = self.fresh_id();
        self.strings.emit_text(Spv::String, &[id], piece(text));
        self.described.texts.insert(text.to_owned(), id);
        id
    }

    /// Without the `@` that keeps a made-up name, such as `@this`, apart from the user's.
    fn source_name(&mut self, name: Symbol) -> Word {
        self.text(self.names.text(name).trim_start_matches('@'))
    }

    fn source(&mut self, file: FileId) -> Word {
        if let Some(&id) = self.described.sources.get(&file) {
            return id;
        }
        // A zero byte would end the string.
        let text = self.sources.text(file).replace('\0', " ");
        let name = self.text(&self.sources[file].path().to_string_lossy());
        let (first, mut rest) = text.split_at(piece(&text).len());
        let first = self.text(first);
        let id = self.declare_debug(Debug::Source, &[name, first]);
        while !rest.is_empty() {
            let next = self.text(piece(rest));
            self.declare_debug(Debug::SourceContinued, &[next]);
            rest = &rest[piece(rest).len()..];
        }
        self.described.sources.insert(file, id);
        id
    }

    fn place(&self, span: Span) -> Option<Place> {
        let excerpt = self.sources.excerpt(span)?;
        let unshifted = |line: u32| (i64::from(line) - excerpt.line_shift) as u32;
        let (start, (line, past)) = (&excerpt.location, self.sources.end_of(&excerpt));
        let (file, start) = (start.file, [unshifted(start.line), start.column]);
        let end = [unshifted(line), (past - 1).max(1)].max(start);
        Some(Place { file, start, end })
    }

    /// The operands for the source, the line and the column of a declaration.
    fn declared_at(&mut self, span: Span) -> [Word; 3] {
        let place = self.place(span);
        let (file, [line, column]) = place.map_or((MAIN_FILE, [0; 2]), |it| (it.file, it.start));
        [self.source(file), self.number(line), self.number(column)]
    }

    /// Comes before all else.
    pub(super) fn describe_unit(&mut self) {
        const VERSION: u32 = 100;
        const DWARF_VERSION: u32 = 5;
        let language = self.module.source.0 as u32;
        let [version, dwarf, language] =
            [VERSION, DWARF_VERSION, language].map(|it| self.number(it));
        let source = self.source(MAIN_FILE);
        for &file in self.sources.read() {
            self.source(file);
        }
        self.described.unit =
            self.declare_debug(Debug::CompilationUnit, &[version, dwarf, source, language]);
        self.described.none = self.declare_debug(Debug::InfoNone, &[]);
        self.described.as_it_is = self.declare_debug(Debug::Expression, &[]);
        self.described.blocks = Blocks::new(self.debug_info(), self.sources);
        let operands = [
            self.scope(Scope::of(self.module.entry.function)),
            self.described.unit,
            self.text(env!("CARGO_PKG_NAME")),
            self.text(""),
        ];
        self.declare_debug(Debug::EntryPoint, &operands);
    }

    pub(super) fn describe_global(&mut self, global: &Global, id: Word) {
        let pointee = self.module.types.pointee(global.ty).unwrap_or(global.ty);
        let (name, ty) = (self.source_name(global.name), self.debug_type(pointee).id);
        let [source, line, column] = self.declared_at(global.span);
        let (unit, flags) = (self.described.unit, self.number(DEFINITION));
        let operands = [name, ty, source, line, column, unit, name, id, flags];
        self.declare_debug(Debug::GlobalVariable, &operands);
    }

    /// Starts the code of a function.
    pub(super) fn describe_definition(&mut self, body: &mut Body, id: FunctionId) {
        self.described.function = id.index();
        self.described.calls.clear();
        self.enter(body, Scope::of(id), Inlined::NOT);
        let operands = [self.scope(Scope::of(id)), self.function_id(id)];
        self.emit_debug(body, Debug::FunctionDefinition, &operands);
    }

    /// Says where the next instruction comes from.
    pub(super) fn describe_origin(&mut self, body: &mut Body, inst: &Inst) {
        let function = self.owner(inst.inlined);
        self.enter(body, self.scope_at(function, inst.span), inst.inlined);
        self.describe_line(body, self.place(inst.span));
    }

    fn describe_line(&mut self, body: &mut Body, place: Option<Place>) {
        let (label, last) = std::mem::replace(&mut self.described.line, (body.label, place));
        match place {
            _ if label == body.label && last == place => {}
            Some(Place { file, start, end }) => {
                let source = self.source(file);
                let numbers = [start[0], end[0], start[1], end[1]].map(|it| self.number(it));
                self.emit_debug(body, Debug::Line, &[&[source], &numbers[..]].concat());
            }
            None if last.is_some() => self.emit_debug(body, Debug::NoLine, &[]),
            None => {}
        }
    }

    /// Writes a [`Op::Describe`].
    pub(super) fn describe_part(
        &mut self,
        function: &Function,
        body: &mut Body,
        inst: &Inst,
        part: PartId,
    ) {
        let Operand::Value(value) = function.operands[inst.operands][0] else {
            unreachable!("what is described is a value");
        };
        let ty = self.module.type_of(function, value);
        let op = match (self.module.types.class(ty), value) {
            (None | Some(StorageClass::PhysicalStorageBuffer), _) => Debug::Value,
            // Only a whole variable can be declared.
            (_, Value::Local(id))
                if !matches!(function.body[id].op, Op::Variable(_) | Op::Param(_)) =>
            {
                return;
            }
            _ => Debug::Declare,
        };
        self.needs.computes_with(ty);
        let part = &self.debug_info().parts[part];
        let variable = self.debug_info().variables[part.variable];
        let scope = self.scope_at(variable.function, variable.span);
        self.enter(body, scope, inst.inlined);
        if let Some(place) = self.place(inst.span) {
            self.describe_line(body, Some(place));
        }
        let mut operands = vec![
            self.local_variable(part.variable, scope),
            self.value(function, body, value),
            self.described.as_it_is,
        ];
        operands.extend(part.indices.iter().map(|&index| self.number(index)));
        self.emit_debug(body, op, &operands);
    }

    fn local_variable(&mut self, variable: Id<SourceVariable>, scope: Scope) -> Word {
        if let Some(&id) = self.described.variables.get(&variable) {
            return id;
        }
        let found = self.debug_info().variables[variable];
        let mut operands = vec![self.source_name(found.name), self.debug_type(found.ty).id];
        operands.extend(self.declared_at(found.span));
        operands.extend([self.scope(scope), self.number(LOCAL)]);
        operands.extend(found.argument.map(|place| self.number(place)));
        let id = self.declare_debug(Debug::LocalVariable, &operands);
        self.described.variables.insert(variable, id);
        id
    }
}

/// A compilation adds it first.
const MAIN_FILE: FileId = FileId::new(0);
