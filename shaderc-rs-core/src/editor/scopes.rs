//! What can be named at a place, and after a `.` or a `::`.

use super::places::Spot;
use super::{Analysis, words};
use crate::model::{Declaration, DeclarationId, Kind, ScopeId};
use crate::tree::{BufferKind, StructId, Type};

impl Analysis {
    /// The namespace, struct, enum or block that declares it.
    pub(super) fn owner_of(&self, declaration: &Declaration) -> Option<&Declaration> {
        let owner = self.model.scopes[declaration.scope?].owner?;
        Some(&self.model.declarations[owner])
    }

    /// The innermost come first.
    pub(super) fn visible(&self, cursor: Spot) -> Vec<&Declaration> {
        let (scopes, declarations) = (&self.model.scopes, self.model.declarations.as_slice());
        let holds_cursor = |id: &ScopeId| {
            self.standing(scopes[*id].span)
                .is_some_and(|it| it.holds(cursor))
        };
        let around: Vec<_> = scopes.ids().into_iter().filter(holds_cursor).collect();
        let order = self.sources.reading_order_at(cursor.file, cursor.start);
        let is_above = |it: &&Declaration| self.sources.reading_order(it.span) < order;
        let own = |scope| {
            declarations
                .iter()
                .rev()
                .filter(move |it| it.scope == scope)
        };

        let mut found: Vec<&Declaration> = Vec::new();
        for &scope in around.iter().rev() {
            match scopes[scope].owner {
                Some(owner) => found.extend(self.members_of(owner)),
                None => found.extend(own(Some(scope)).filter(is_above)),
            }
        }
        found.extend(own(None).filter(is_above));
        found.retain(|it| it.kind != Kind::Block);
        found
    }

    /// With those of its bases.
    pub(super) fn members_of(&self, owner: DeclarationId) -> Vec<&Declaration> {
        let scopes = &self.model.scopes;
        let (mut owners, mut next) = (vec![owner], 0);
        while let Some(&owner) = owners.get(next) {
            let own = scopes
                .as_slice()
                .iter()
                .filter(|scope| scope.owner == Some(owner));
            let base = own
                .filter_map(|scope| scope.base)
                .find(|base| !owners.contains(base));
            owners.extend(base);
            next += 1;
        }
        let owner_of = |it: &Declaration| scopes[it.scope?].owner;
        let declarations = self.model.declarations.as_slice().iter();
        declarations
            .filter(|it| owner_of(it).is_some_and(|owner| owners.contains(&owner)))
            .collect()
    }

    /// The struct whose members follow a `.` on a value of this type.
    fn struct_of(&self, ty: Type) -> Option<StructId> {
        match ty {
            Type::Struct(id) => Some(id),
            Type::Buffer(id) => {
                let buffer = self.module.as_ref()?.types.buffers[id];
                matches!(
                    buffer.kind,
                    BufferKind::Block | BufferKind::Reference { .. }
                )
                .then_some(buffer.block)
            }
            _ => None,
        }
    }

    /// The fields and methods that the source gives a value of this type.
    pub(super) fn members_of_type(&self, ty: Type) -> Vec<&Declaration> {
        let (Some(module), Some(id)) = (&self.module, self.struct_of(ty)) else {
            return Vec::new();
        };
        let (model, whole) = (&self.model, &module.types.structs[id]);
        // A buffer's block is a copy of the struct that it holds.
        let fields = whole
            .members
            .iter()
            .filter_map(|it| model.declared_at(it.span));
        let fields: Vec<_> = fields.map(|id| &model.declarations[id]).collect();
        let of_field = fields
            .last()
            .and_then(|field| model.scopes[field.scope?].owner);
        let Some(owner) = model
            .declared_at(whole.span)
            .filter(|&id| model.declarations[id].kind == Kind::Struct)
            .or(of_field)
        else {
            return fields;
        };
        let mut members = self.members_of(owner);
        members.retain(|it| matches!(it.kind, Kind::Member | Kind::Function | Kind::Variable));
        members
    }

    /// The type of the expression whose text ends where `end` starts, but for blanks.
    pub(super) fn type_before(&self, end: Spot) -> Option<Type> {
        let (module, offset) = (self.module.as_ref()?, self.before(end).trim_end().len());
        let ends_there = |span| {
            self.standing(span)
                .is_some_and(|it| (it.file, it.end) == (end.file, offset))
        };
        let mut expressions = self.model.expressions.iter().rev();
        let checked = expressions
            .find(|it| ends_there(it.0))
            .map(|it| module.ty(it.1));
        // No checker has seen a template that is not used, or a line that is too broken.
        checked.filter(|ty| !ty.is_error()).or_else(|| {
            let name = Spot::new(
                end.file,
                words::name_around(self.sources.text(end.file), offset),
            );
            let candidates = self.candidates(name);
            candidates
                .into_iter()
                .find(|it| it.kind != Kind::Function)?
                .ty
        })
    }

    /// What the name may stand for, going by the text before it.
    pub(super) fn candidates(&self, name: Spot) -> Vec<&Declaration> {
        let mut all = match self.reach(name) {
            _ if name.start == name.end => Vec::new(),
            Reach::Members(ty) => ty.map_or(Vec::new(), |ty| self.members_of_type(ty)),
            Reach::Within(members) => members,
            Reach::Visible => self.visible(name),
        };
        all.retain(|it| self.names.text(it.name) == self.text(name));
        all
    }

    /// Where a name is looked up.
    pub(super) fn reach(&self, name: Spot) -> Reach<'_> {
        let before = self.before(name).trim_end();
        if let Some(base) = before.strip_suffix('.') {
            return Reach::Members(self.type_before(Spot::new(name.file, base.len()..base.len())));
        }
        let Some(owner) = before.strip_suffix("::").map(str::trim_end) else {
            return Reach::Visible;
        };
        let owner = Spot::new(name.file, words::name_around(owner, owner.len()));
        let declared = |it: &Declaration| match (it.ty, &self.module) {
            (Some(Type::Struct(id)), Some(module)) => {
                self.model.declared_at(module.types.structs[id].span)
            }
            _ => self.model.declared_at(it.span),
        };
        let owner = self.candidates(owner).into_iter().find_map(declared);
        Reach::Within(owner.map_or(Vec::new(), |owner| self.members_of(owner)))
    }
}

pub(super) enum Reach<'a> {
    /// After a `.`, on a value of this type.
    Members(Option<Type>),
    /// After a `::`.
    Within(Vec<&'a Declaration>),
    Visible,
}
