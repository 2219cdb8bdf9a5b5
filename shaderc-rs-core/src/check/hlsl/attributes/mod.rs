//! Attributes, and glslang's `layout(..)`, which says the same in other words.

mod annotations;
mod hints;
pub(super) mod qualifiers;

use ::spirv::{BuiltIn, Decoration as Kind, FunctionControl, ImageFormat, Scope, StorageClass};

use crate::arena::List;
use crate::check::hlsl::names::Declared;
use crate::check::hlsl::needs::Needs;
use crate::check::hlsl::resources::formats;
use crate::check::hlsl::{Checker, entry, messages};
use crate::source::{Span, Symbol};
use crate::syntax::{self, Attribute, Name, Setting};
use crate::tree::{Decoration, Decorations, ExprKind, Opcode};

/// What is being declared.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Site {
    Global,
    Buffer,
    BufferMember,
    Field,
    Function,
    Parameter,
    Local,
    Type,
}

/// What a declaration's attributes, qualifiers and annotations say.
#[derive(Clone)]
pub(crate) struct Attributes {
    pub(crate) decorations: Decorations,
    pub(crate) class: Option<StorageClass>,
    pub(crate) format: Option<ImageFormat>,
    pub(crate) control: FunctionControl,
    pub(crate) instruction: Option<Opcode>,
    pub(crate) is_literal: bool,
    pub(crate) is_reference: bool,
    pub(crate) needs: Needs,
}

impl Attributes {
    const NONE: Self = Self {
        decorations: Decorations::NONE,
        class: None,
        format: None,
        control: FunctionControl::NONE,
        instruction: None,
        is_literal: false,
        is_reference: false,
        needs: Needs::None,
    };

    /// Those of a declaration, for one of its declarators. The last one need not copy them.
    #[inline(always)]
    pub(crate) fn hand_out(&mut self, is_last: bool) -> Self {
        match is_last {
            true => std::mem::replace(self, Self::NONE),
            false => self.clone(),
        }
    }

    /// Adds what a `typedef` or a template's argument has said.
    #[inline(always)]
    pub(crate) fn add_those_of(&mut self, declared: &Declared) {
        if declared.is_coherent {
            self.decorations.add(Decoration::Coherent(Scope::Device));
        }
    }

    /// Those decorations that mean something on a variable that the shader owns.
    pub(crate) fn of_variable(&self) -> Decorations {
        let mut kept = Decorations::NONE;
        if self.decorations.is_empty() {
            return kept;
        }
        for &decoration in self.decorations.as_slice() {
            if let Decoration::Flag(Kind::NoContraction | Kind::AliasedPointer)
            | Decoration::Number(Kind::SpecId | Kind::BuiltIn, _)
            | Decoration::Coherent(_)
            | Decoration::Inline(..) = decoration
            {
                kept.add(decoration);
            } else if self.class.is_some() && decoration.kind().is_some() {
                kept.add(decoration);
            }
        }
        kept
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Effect {
    Number(Kind),
    Plain(Decoration),
    Binding,
    CounterBinding,
    GlobalsBinding,
    Class(StorageClass),
    BuiltIn,
    Format,
    /// Of inline SPIR-V.
    Inline(Inline),
}

#[derive(Clone, Copy)]
pub(crate) enum Inline {
    Capability,
    Extension,
    Instruction,
    Literal,
    Reference,
    BuiltIn(StorageClass),
    Class,
    Decorate,
    DecorateId,
    DecorateString,
}

/// An attribute of the `vk` namespace.
struct Row {
    name: &'static str,
    effect: Effect,
    /// The least and the most arguments.
    arity: (usize, usize),
    sites: Sites,
}

/// Where an attribute may stand, and that in words.
#[derive(Clone, Copy)]
struct Sites(&'static [Site], &'static str);

const RESOURCES: Sites = Sites(
    &[Site::Global, Site::Buffer, Site::BufferMember],
    "globals and buffers",
);
const GLOBALS: Sites = Sites(&[Site::Global], "globals");
const PORTS: Sites = Sites(
    &[Site::Field, Site::Function, Site::Parameter, Site::Global],
    "functions, parameters and fields",
);
const MEMBERS: Sites = Sites(&[Site::Field, Site::BufferMember], "fields");
const FUNCTIONS: Sites = Sites(&[Site::Function], "functions");
const PARAMETERS: Sites = Sites(&[Site::Parameter], "parameters");
const ANYWHERE: Sites = Sites(&[], "");

#[rustfmt::skip]
static ROWS: &[Row] = {
    use Effect::{Class, Number, Plain};
    const fn row(name: &'static str, effect: Effect, arity: (usize, usize), sites: Sites) -> Row {
        Row { name, effect, arity, sites }
    }
    const fn inline(name: &'static str, inline: Inline, arity: (usize, usize), sites: Sites) -> Row {
        row(name, Effect::Inline(inline), arity, sites)
    }
    const RECORD: Effect = Class(StorageClass::ShaderRecordBufferKHR);
    const ANY: (usize, usize) = (1, usize::MAX);
    &[
        row("location", Number(Kind::Location), (1, 1), PORTS),
        row("binding", Effect::Binding, (1, 2), RESOURCES),
        row("push_constant", Class(StorageClass::PushConstant), (0, 0), RESOURCES),
        row("constant_id", Number(Kind::SpecId), (1, 1), GLOBALS),
        row("builtin", Effect::BuiltIn, (1, 1), PORTS),
        row("index", Number(Kind::Index), (1, 1), PORTS),
        row("offset", Number(Kind::Offset), (1, 1), MEMBERS),
        row("counter_binding", Effect::CounterBinding, (1, 1), RESOURCES),
        row("global_cbuffer_binding", Effect::GlobalsBinding, (1, 2), ANYWHERE),
        row("input_attachment_index", Number(Kind::InputAttachmentIndex), (1, 1), RESOURCES),
        row("combinedImageSampler", Plain(Decoration::Combined), (0, 0), RESOURCES),
        row("image_format", Effect::Format, (1, 1), ANYWHERE),
        row("shader_record_ext", RECORD, (0, 0), RESOURCES),
        row("shader_record_nv", RECORD, (0, 0), RESOURCES),
        row("aliased_pointer", Plain(Decoration::Flag(Kind::AliasedPointer)), (0, 0), ANYWHERE),
        inline("ext_capability", Inline::Capability, (1, 1), ANYWHERE),
        inline("ext_extension", Inline::Extension, (1, 1), ANYWHERE),
        inline("ext_instruction", Inline::Instruction, (1, 2), FUNCTIONS),
        inline("ext_literal", Inline::Literal, (0, 0), PARAMETERS),
        inline("ext_reference", Inline::Reference, (0, 0), PARAMETERS),
        inline("ext_builtin_input", Inline::BuiltIn(StorageClass::Input), (1, 1), GLOBALS),
        inline("ext_builtin_output", Inline::BuiltIn(StorageClass::Output), (1, 1), GLOBALS),
        inline("ext_storage_class", Inline::Class, (1, 1), ANYWHERE),
        inline("ext_decorate", Inline::Decorate, ANY, ANYWHERE),
        inline("ext_decorate_id", Inline::DecorateId, ANY, ANYWHERE),
        inline("ext_decorate_string", Inline::DecorateString, ANY, ANYWHERE),
    ]
};

fn row_named(name: &str) -> Option<&'static Row> {
    let mut rest = ROWS;
    while let [row, others @ ..] = rest {
        if row.name.len() == name.len() && row.name == name {
            return Some(row);
        }
        rest = others;
    }
    None
}

/// What `vk::builtin` takes.
static BUILT_INS: [(&str, BuiltIn); 7] = [
    ("PointSize", BuiltIn::PointSize),
    ("HelperInvocation", BuiltIn::HelperInvocation),
    ("BaseVertex", BuiltIn::BaseVertex),
    ("BaseInstance", BuiltIn::BaseInstance),
    ("DrawIndex", BuiltIn::DrawIndex),
    ("DeviceIndex", BuiltIn::DeviceIndex),
    ("ViewportMaskNV", BuiltIn::ViewportMaskNV),
];

impl Checker<'_> {
    #[inline(always)]
    pub(crate) fn attributes(&mut self, written: List<Attribute>, site: Site) -> Attributes {
        match written.is_empty() {
            true => Attributes::NONE,
            false => self.stated_attributes(written, site),
        }
    }

    fn stated_attributes(&mut self, written: List<Attribute>, site: Site) -> Attributes {
        let (syntax, mut found) = (self.cx.syntax, Attributes::NONE);
        for attribute in &syntax[written] {
            let name = self.cx.text(attribute.name.symbol);
            let is_vulkan = matches!(self.cx.text(attribute.namespace).as_bytes(), b"vk");
            match if is_vulkan { row_named(name) } else { None } {
                Some(row) => self.apply(
                    row,
                    &syntax[attribute.arguments],
                    attribute.span,
                    site,
                    &mut found,
                ),
                None if site == Site::Function && name == "noinline" => {
                    found.control = FunctionControl::DONT_INLINE
                }
                None if site == Site::Function && entry::is_attribute(name) => {}
                None if site == Site::Type && name == "raypayload" => {}
                None if self.cx.text(attribute.namespace) == "spv" => {
                    self.memory_attribute(attribute, &mut found)
                }
                None => self.ignore_attribute(attribute),
            }
        }
        let span = syntax[written][0].span;
        if found.class.is_some() && found.decorations.has(Kind::Binding) {
            self.cx.report(messages::bound_special_block(span));
        }
        found
    }

    /// glslang's `[[spv::format_rgba8]]`, `[[spv::nonwritable]]` and `[[spv::nonreadable]]`.
    fn memory_attribute(&mut self, attribute: &Attribute, found: &mut Attributes) {
        match self.cx.text(attribute.name.symbol) {
            "nonwritable" => found.decorations.set(Kind::NonWritable),
            "nonreadable" => found.decorations.set(Kind::NonReadable),
            name => match name.strip_prefix("format_").and_then(formats::named) {
                Some(format) => found.format = Some(format),
                None => self.ignore_attribute(attribute),
            },
        }
    }

    fn ignore_attribute(&mut self, attribute: &Attribute) {
        let known = ROWS
            .iter()
            .map(|row| row.name)
            .chain(entry::attribute_names());
        let known = known.chain(hints::names()).map(|name| -> &str { name });
        let problem =
            messages::ignored_attribute(self.cx.text(attribute.name.symbol), known, attribute.span);
        self.cx.report(problem);
    }

    /// One setting of a `layout(..)`.
    fn apply_setting(&mut self, setting: Setting, site: Site, found: &mut Attributes) {
        let Name { symbol, span } = setting.name;
        let name = self.cx.text(symbol);
        match (row_named(name), name, setting.value) {
            (Some(row), ..) => self.apply(row, setting.value.as_slice(), span, site, found),
            (_, "set", Some(value)) => self.set_number(Kind::DescriptorSet, value, found),
            _ => match formats::named(name) {
                Some(format) => found.format = Some(format),
                None => self.cx.report(messages::ignored_attribute(
                    name,
                    ROWS.iter().map(|row| row.name),
                    span,
                )),
            },
        }
    }

    fn apply(
        &mut self,
        row: &Row,
        arguments: &[syntax::ExprId],
        span: Span,
        site: Site,
        found: &mut Attributes,
    ) {
        let Sites(sites, places) = row.sites;
        if !sites.is_empty() && !sites.contains(&site) {
            return self.cx.report(messages::misplaced(
                &format!("`vk::{}`", row.name),
                places,
                span,
            ));
        } else if arguments.len() < row.arity.0 || arguments.len() > row.arity.1 {
            return self.cx.report(messages::argument_count(
                &format!("`vk::{}`", row.name),
                row.arity.0,
                row.arity.1,
                span,
            ));
        }
        match row.effect {
            Effect::Number(kind) => self.set_number(kind, arguments[0], found),
            Effect::Plain(decoration) => found.decorations.add(decoration),
            Effect::Binding => self.set_binding(arguments, found),
            Effect::GlobalsBinding => {
                let mut stated = Attributes::NONE;
                self.set_binding(arguments, &mut stated);
                self.resources.bind_globals(stated.decorations);
            }
            Effect::CounterBinding => {
                let binding = self.number(arguments[0], "a binding");
                found
                    .decorations
                    .add(Decoration::CounterBinding(binding.unwrap_or(0)));
            }
            Effect::Class(class) => found.class = Some(class),
            Effect::BuiltIn => {
                if let Some(built_in) = self.choice(arguments[0], "built-in", &BUILT_INS) {
                    found.decorations.set_built_in(built_in);
                }
            }
            Effect::Format => {
                found.format = self.choice(arguments[0], "image format", formats::FORMATS)
            }
            Effect::Inline(inline) => drop(self.inline_attribute(inline, arguments, found)),
        }
    }

    fn set_binding(&mut self, arguments: &[syntax::ExprId], found: &mut Attributes) {
        self.set_number(Kind::Binding, arguments[0], found);
        if let [_, set] = *arguments {
            self.set_number(Kind::DescriptorSet, set, found);
        }
    }

    fn set_number(&mut self, kind: Kind, value: syntax::ExprId, found: &mut Attributes) {
        if kind == Kind::Offset {
            self.resources.note_stated_offset();
        }
        if let Some(number) = self.number(value, "this argument") {
            found.decorations.set_number(kind, number);
        }
    }

    pub(crate) fn string(&mut self, written: syntax::ExprId) -> Option<Symbol> {
        let value = self.constant(written);
        match self.cx.module.exprs[value].kind {
            ExprKind::String(text) => return Some(text),
            ExprKind::Error => {}
            _ => {
                let found = self.spell(self.cx.ty(value));
                self.cx.report(messages::wrong_type(
                    "this argument",
                    "a string",
                    &found,
                    self.cx.syntax[written].span,
                ));
            }
        }
        None
    }

    /// What a string picks among `choices`, which are each a `what`.
    pub(crate) fn choice<T: Copy>(
        &mut self,
        written: syntax::ExprId,
        what: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let text = self.string(written)?;
        let text = self.cx.text(text);
        let found = choices.iter().find(|row| row.0.eq_ignore_ascii_case(text));
        if found.is_none() {
            let names: Vec<_> = choices.iter().map(|row| row.0).collect();
            self.cx.report(messages::bad_choice(
                what,
                text,
                &names,
                self.cx.syntax[written].span,
            ));
        }
        found.map(|row| row.1)
    }
}
