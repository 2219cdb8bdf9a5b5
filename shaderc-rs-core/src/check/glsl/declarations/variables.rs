//! Declarations of variables (GLSL 4.60, section 4.3).

use ::spirv::{Decoration as Kind, Dim, ImageFormat, Op, StorageClass};

use crate::arena::List;
use crate::check::glsl::Extension::*;
use crate::check::glsl::dialect::api::Api;
use crate::check::glsl::dialect::gate::NEVER;
use crate::check::glsl::meaning::Meaning;
use crate::check::glsl::opengl::{COUNTER, LOOSE};
use crate::check::glsl::qualifiers::layout::{ATTACHMENT, CONSTANT_ID, Key, LOCATION, OFFSET};
use crate::check::glsl::qualifiers::site::Site;
use crate::check::glsl::qualifiers::{Class, Qualifiers};
use crate::check::glsl::types::kinds::{is_counter, is_tile_image};
use crate::check::glsl::types::names::lacks_layout;
use crate::check::glsl::types::tensor_resources::is_tensor;
use crate::check::glsl::{Checker, Gate, messages};
use crate::check::messages::redefined;
use crate::source::Span;
use crate::syntax::{self, Name, Word, glsl};
use crate::tree::exports::NamedConstant;
use crate::tree::{
    Constness, Expr, ExprId, ExprKind, Image, Number, Opcode, Shape, Storage, Type, Variable,
    VariableId,
};

const RUNTIME_CONST: Gate = Gate::since(420, NEVER).or(&[ArbShadingLanguage420pack]);
const RUNTIME_GLOBAL: Gate = Gate::since(0, NEVER).or(&[ExtShaderNonConstantGlobalInitializers]);

impl Checker<'_> {
    pub(crate) fn variables(&mut self, line: glsl::Variables) {
        let syntax = self.cx.syntax;
        let mut qualifiers = self.qualifiers(syntax[line.ty].qualifiers);
        let (site, storage) = self.storage(&qualifiers);
        self.restrict_to(&mut qualifiers, site);
        let mut base = self.specifier(line.ty);
        if !qualifiers.words.is_empty() {
            self.check_memory_qualifiers(&qualifiers, base);
            base = self.with_format(base, &qualifiers);
        }
        for declarator in line.declarators {
            let declarator = &syntax[declarator];
            let Name { symbol, span } = declarator.name;
            let mut ty = self.with_sizes(base, declarator.sizes);
            let first = self.cx.module.exprs.len();
            let mut value = None;
            if let Some(written) = declarator.initializer {
                let checked = self.initializer(written, ty);
                if let Site::Constant = site {
                    self.require_constant(checked, first);
                }
                if self.is_unsized(ty) {
                    ty = self.cx.ty(checked);
                }
                value = Some(checked);
            }
            ty = self.data_type(ty, span);
            if self.is_reserved(symbol)
                && self.scopes.is_outermost()
                && (self.redeclare_switch(declarator.name, value, &qualifiers)
                    || self.redeclare_built_in(declarator.name, ty, &qualifiers))
            {
                continue;
            }
            if matches!((site, qualifiers.class), (Site::Local, Some(_)))
                || !self.can_hold(site, ty, &qualifiers, span)
            {
                ty = Type::Error;
            }
            let storage = match site {
                Site::Resource => self.uniform_storage(ty),
                _ => storage,
            };
            let mut variable = Variable::new(symbol, ty, storage, span);
            variable.decorations = self.decorations(&qualifiers, ty, span);
            match qualifiers.has(Word::Const) {
                true => self.constant(variable, value, &qualifiers),
                false => self.variable(variable, value, site, &qualifiers),
            }
        }
    }

    /// A global `const` may be made of anything but variables and calls. What SPIR-V cannot
    /// specialize, such as arithmetic on floats, is then worked out as the shader starts.
    /// `first` is where the expressions of `value` start.
    fn require_constant(&mut self, value: ExprId, first: usize) {
        let module = &self.cx.module;
        let varies = |part: &&Expr| match part.kind {
            ExprKind::Variable(id) => {
                part.constness == Constness::Runtime && !module.variables[id].is_const
            }
            kind => matches!(kind, ExprKind::Call { .. }),
        };
        if let Constness::Runtime = module.exprs[value].constness
            && !module.ty(value).is_error()
            && let Some(part) = module.exprs.as_slice()[first..].iter().find(varies)
        {
            self.cx.report(messages::global_not_constant(part.span));
        }
    }

    fn storage(&mut self, qualifiers: &Qualifiers) -> (Site, Storage) {
        let global = |site, class| (site, Storage::Global(class));
        let Some((class, span)) = qualifiers.class else {
            return match (self.scopes.is_outermost(), qualifiers.has(Word::Const)) {
                (false, _) => (Site::Local, Storage::Local),
                (true, false) => global(Site::Global, StorageClass::Private),
                (true, true) => global(Site::Constant, StorageClass::Private),
            };
        };
        self.cx.report(match class {
            _ if !self.scopes.is_outermost() => messages::only_global(span),
            Class::In => return global(Site::Input, StorageClass::Input),
            Class::Out => return global(Site::Output, StorageClass::Output),
            Class::Uniform => return (Site::Resource, Storage::Resource),
            Class::Shared => return global(Site::Shared, StorageClass::Workgroup),
            Class::Other(class @ StorageClass::TileImageEXT) => {
                return global(Site::TileImage, class);
            }
            Class::Other(class) => return global(Site::Payload, class),
            Class::InOut => messages::misplaced_qualifier("inout", "a global variable", span),
            Class::Heap(_) => messages::heap_outside_block(span),
            Class::Buffer => messages::buffer_outside_block(span),
        });
        (Site::Local, Storage::Local)
    }

    /// Whether what is declared at `site` can have this type. If not, an error says why.
    fn can_hold(&mut self, site: Site, ty: Type, qualifiers: &Qualifiers, span: Span) -> bool {
        if !matches!(site, Site::Input | Site::Output | Site::Resource) {
            self.require_arithmetic_in(ty, span);
        }
        if matches!(
            (site, ty),
            (Site::Local, Type::Numeric(..)) | (_, Type::Error)
        ) || matches!((site, ty), (Site::Input | Site::Output | Site::Global | Site::Constant, Type::Numeric(scalar, Shape::Scalar | Shape::Vector(_))) if !scalar.is_storage_only())
        {
            return true;
        }
        let types = &self.cx.module.types;
        let (element, has_opaque) = (types.innermost(ty), types.summary(ty).has_opaque);
        let is_counter = is_counter(types, element);
        if let Some(offset) = qualifiers.stated(OFFSET).filter(|_| !is_counter) {
            let problem =
                messages::qualifier_on_type("offset", &self.type_name(ty), offset.name.span);
            self.cx.report(problem);
            return false;
        }
        self.cx.report(match (site, element) {
            (Site::Resource, _) if is_counter => return true,
            _ if is_counter => messages::resource_needs_uniform("atomic_uint", span),
            (Site::Local | Site::Global, _) if self.is_pinned(ty) => return true,
            _ if self.is_pinned(ty) => {
                messages::type_at_site(&self.type_name(ty), site.prose(), span)
            }
            (Site::TileImage, _) => return self.check_tile_image(ty, qualifiers, span),
            _ if is_tile_image(types, element) => {
                messages::type_at_site(&self.type_name(ty), site.prose(), span)
            }
            (_, Type::Opaque(_)) if !is_tensor(types, element) => return true,
            (Site::Resource, _)
                if self.uniform_storage(ty) == LOOSE && !lacks_layout(types.summary(ty)) =>
            {
                return true;
            }
            (Site::Resource, Type::Struct(_)) if has_opaque => {
                messages::struct_of_resources(span).help(messages::RELAXED_RULES)
            }
            (Site::Resource, _) if !has_opaque => {
                messages::loose_uniform(span).help(messages::RELAXED_RULES)
            }
            (Site::Resource, _) => return self.check_resource(ty, qualifiers, span),
            _ if has_opaque => messages::resource_needs_uniform(&self.type_name(ty), span),
            (Site::Local | Site::Global | Site::Constant, _) => return true,
            _ if lacks_layout(types.summary(ty))
                || site == Site::Payload && types.summary(ty).has_long_vector =>
            {
                messages::type_at_site(&self.type_name(ty), site.prose(), span)
            }
            _ => return true,
        });
        false
    }

    fn check_resource(&mut self, ty: Type, qualifiers: &Qualifiers, span: Span) -> bool {
        self.check_tile_attachment(ty, qualifiers);
        let element = self.cx.module.types.innermost(ty);
        let image = match element {
            Type::Image(id) => {
                Some(self.cx.module.types.images[id]).filter(|image| image.is_storage)
            }
            _ => None,
        };
        let is_attachment = image.is_some_and(|image| image.dim == Dim::DimSubpassData);
        match (qualifiers.stated(ATTACHMENT), is_attachment) {
            (None, true) if ty != element || !self.has(ExtOptionalInputAttachmentIndex) => {
                self.cx.report(messages::attachment_needs_index(span))
            }
            (Some(stated), false) => self.cx.report(messages::qualifier_on_type(
                "input_attachment_index",
                &self.type_name(element),
                stated.name.span,
            )),
            _ => {}
        }
        let Some(Image { format, .. }) = image.filter(|_| !is_attachment) else {
            return true;
        };
        let is_one_way = qualifiers.has(Word::ReadOnly) || qualifiers.has(Word::WriteOnly);
        match format {
            ImageFormat::Unknown
                if qualifiers.has(Word::WriteOnly) || self.has(ExtShaderImageLoadFormatted) => {}
            ImageFormat::Unknown => self.cx.report(messages::image_needs_format(span)),
            ImageFormat::R32f
            | ImageFormat::R32i
            | ImageFormat::R32ui
            | ImageFormat::R64i
            | ImageFormat::R64ui => {}
            _ if self.is_es() && !is_one_way => {
                self.cx.report(messages::image_needs_direction(span))
            }
            _ => {}
        }
        true
    }

    /// `ty` with the image format that the qualifiers state.
    pub(crate) fn with_format(&mut self, ty: Type, qualifiers: &Qualifiers) -> Type {
        let mut rest = qualifiers.layout.entries();
        let (format, scalar, name) = loop {
            let [stated, others @ ..] = rest else {
                return ty;
            };
            if let Key::Format(format, scalar) = stated.key {
                break (format, scalar, stated.name);
            }
            rest = others;
        };
        let types = &mut self.cx.module.types;
        if let Type::Image(id) = types.innermost(ty)
            && let image @ Image {
                is_storage: true, ..
            } = types.images[id]
            && image.scalar == scalar
            && image.dim != Dim::DimSubpassData
        {
            let formatted = Type::Image(types.images.intern(Image { format, ..image }));
            return types.with_innermost(ty, formatted);
        }
        if !ty.is_error() {
            self.cx.report(messages::qualifier_on_type(
                self.cx.text(name.symbol),
                &self.type_name(ty),
                name.span,
            ));
        }
        Type::Error
    }

    fn constant(&mut self, mut variable: Variable, value: Option<ExprId>, qualifiers: &Qualifiers) {
        let name = Name {
            symbol: variable.name,
            span: variable.span,
        };
        let types = &self.cx.module.types;
        let value = match value {
            _ if variable.ty.is_error() => self.cx.module.error(name.span),
            _ if types.is_reference(types.innermost(variable.ty)) => self.cx.fail(
                messages::qualifier_on_type("const", &self.type_name(variable.ty), name.span),
            ),
            Some(value) => value,
            None => self.cx.fail(messages::constant_needs_value(name.span)),
        };
        let found = self.cx.module.exprs[value];
        variable.is_const = true;
        if let (Some(id), false) = (qualifiers.stated(CONSTANT_ID), found.ty.is_error()) {
            if found.ty.shape() != Some(Shape::Scalar) || found.constness != Constness::Constant {
                self.cx.report(messages::bad_specialization(name.span));
            }
            if let Some(first) = self.interface.constant_ids.insert(id.value, id.name.span) {
                self.cx.report(redefined(
                    &format!("constant_id = {}", id.value),
                    id.name.span,
                    first,
                ));
            }
        } else if found.ty.is_error()
            || matches!(
                (found.kind, found.constness),
                (_, Constness::Constant) | (ExprKind::Variable(_), Constness::Specialized)
            )
        {
            if found.constness == Constness::Constant && self.scopes.is_outermost() {
                self.cx.module.exports.constants.push(NamedConstant {
                    name: name.symbol,
                    value,
                    enumeration: None,
                    span: name.span,
                });
            }
            return self.declare(name, Meaning::Constant(value, name.span));
        }
        if let Constness::Runtime = found.constness {
            self.require(
                RUNTIME_CONST,
                "a `const` without a constant value",
                found.span,
            );
            let id = self.add_variable(variable);
            return self.initialize(id, value);
        }
        variable.storage = Storage::Specialization;
        variable.initializer = Some(value);
        self.add_variable(variable);
    }

    fn variable(
        &mut self,
        variable: Variable,
        value: Option<ExprId>,
        site: Site,
        qualifiers: &Qualifiers,
    ) {
        let Variable {
            name,
            ty,
            span,
            storage,
            ..
        } = variable;
        if self.resize(name, ty, storage, span) {
            return;
        }
        let id = self.add_variable(variable);
        if let (Site::Local, Type::Numeric(..)) = (site, ty) {
            if let Some(value) = value
                && !self.cx.ty(value).is_error()
            {
                self.initialize(id, value);
            }
            return;
        }
        match site {
            Site::Input | Site::Output => self.add_to_interface(id, qualifiers),
            Site::Payload => self.add_payload(id, qualifiers.stated(LOCATION)),
            Site::Resource if storage == COUNTER => self.add_counter(id, qualifiers),
            Site::Resource if self.api == Api::OpenGl || self.view_heap(id, qualifiers) => {}
            Site::Resource => self.cx.module.variables[id]
                .decorations
                .remove(Kind::Location),
            Site::Shared => self.note_shared_memory(false, span),
            _ => {}
        }
        if !matches!(site, Site::Input | Site::Output) && qualifiers.stated(Key::Heap).is_none() {
            self.note_unsized(id);
        }
        let Some(value) = value else {
            return;
        };
        if self.cx.ty(value).is_error() || ty.is_error() {
            return;
        }
        let found = self.cx.module.exprs[value];
        let is_known = found.constness != Constness::Runtime || self.is_null(value);
        match site {
            _ if self.is_pinned(ty) => self
                .cx
                .report(messages::not_assignable(&self.type_name(ty), span)),
            Site::Local => self.initialize(id, value),
            Site::Global if !is_known => {
                self.require(
                    RUNTIME_GLOBAL,
                    "a global without a constant value",
                    found.span,
                );
                self.initialize(id, value);
            }
            Site::Resource if storage == LOOSE && is_known && !self.is_es() => match self.api {
                Api::OpenGl => self.cx.module.variables[id].initializer = Some(value),
                _ => self.cx.report(messages::ignored_default(found.span)),
            },
            Site::Global => self.cx.module.variables[id].initializer = Some(value),
            Site::Shared if self.is_null(value) && self.has(ExtNullInitializer) => {
                // Vulkan takes no other constant here, not even a zero.
                let null = Opcode::Core(Op::ConstantNull);
                let module = &mut self.cx.module;
                module.variables[id].initializer = Some(module.instruction(null, &[], ty, span));
            }
            _ => self
                .cx
                .report(messages::misplaced_initializer(site.prose(), found.span)),
        }
    }

    fn is_null(&self, value: ExprId) -> bool {
        match self.cx.module.exprs[value].kind {
            ExprKind::Constant(numbers) => self.cx.module.numbers[numbers]
                .iter()
                .all(|&number| number == Number::ZERO),
            kind => kind.is_null(),
        }
    }

    pub(crate) fn add_variable(&mut self, variable: Variable) -> VariableId {
        let name = Name {
            symbol: variable.name,
            span: variable.span,
        };
        let id = self.cx.module.variables.push(variable);
        self.declare(name, Meaning::Variable(id));
        id
    }

    fn initialize(&mut self, id: VariableId, value: ExprId) {
        let module = &mut self.cx.module;
        let span = module.variables[id].span;
        let target = module.variable(id, span);
        let assignment = module.assign(target, value, span.to(module.span(value)));
        self.cx.emit_expr(assignment);
    }

    /// `invariant gl_Position;`, or the announcement of a buffer reference.
    pub(crate) fn requalify(&mut self, written: List<syntax::Qualifier>, names: List<Name>) {
        let mut qualifiers = self.qualifiers(written);
        let names = &self.cx.syntax[names];
        if qualifiers.stated(Key::Reference).is_some() && qualifiers.class() == Some(Class::Buffer)
        {
            return names
                .iter()
                .for_each(|&name| _ = self.announce_reference(name));
        }
        if let Some(ty) = self.find_type(names[0]) {
            if is_counter(&self.cx.module.types, ty) {
                self.default_counter_offset(&qualifiers);
            }
            return;
        }
        if let (Some(stated), [name]) = (qualifiers.stated(CONSTANT_ID), names) {
            return self.specialize_built_in(*name, None, stated.value);
        }
        self.restrict_to(&mut qualifiers, Site::Requalified);
        for &name in names {
            let place = self.name(name.symbol, name.span);
            if let (Some(span), false) = (
                qualifiers.span_of(Word::Invariant),
                self.scopes.is_outermost(),
            ) {
                self.cx.report(messages::only_global(span));
            }
            let added = self.decorations(&qualifiers, Type::Void, name.span);
            let module = &mut self.cx.module;
            let ExprKind::Variable(id) = module.exprs[module.root(place)].kind else {
                continue;
            };
            let is_in_out = matches!(
                module.variables[id].storage,
                Storage::Global(StorageClass::Input | StorageClass::Output)
            );
            let decorations = match (module.exprs[place].kind, module.variables[id].ty) {
                (ExprKind::Member { index, .. }, Type::Struct(block)) => {
                    &mut module.types.structs[block].members[index as usize].decorations
                }
                _ => &mut module.variables[id].decorations,
            };
            decorations.add_all(&added);
            if qualifiers.has(Word::Invariant) && !is_in_out {
                self.cx.report(messages::misplaced_qualifier(
                    "invariant",
                    "what is no output",
                    name.span,
                ));
            }
        }
    }
}
