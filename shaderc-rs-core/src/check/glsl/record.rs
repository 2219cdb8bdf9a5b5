//! Tells the model, if there is one, what is declared and what each name is bound to.

use crate::check::glsl::Checker;
use crate::check::glsl::meaning::Meaning;
use crate::model::{Item, Kind};
use crate::source::Span;
use crate::syntax::Name;
use crate::tree::{FunctionId, Storage, StructId, Type};

impl Checker<'_> {
    #[inline(always)]
    pub(super) fn record(&mut self, name: Name, meaning: Meaning) {
        if self.cx.model.is_some()
            && let Some((kind, ty, item)) = self.describe(meaning)
            && let Some(model) = &mut self.cx.model
        {
            model.declare(name, kind, ty, item);
        }
    }

    /// `None` for functions, since each overload is a declaration of its own.
    fn describe(&self, meaning: Meaning) -> Option<(Kind, Option<Type>, Item)> {
        let module = &self.cx.module;
        Some(match meaning {
            Meaning::Variable(id) => {
                let kind = match module.variables[id].storage {
                    Storage::Parameter(_) => Kind::Parameter,
                    _ => Kind::Variable,
                };
                (kind, Some(module.variables[id].ty), Item::Variable(id))
            }
            Meaning::Constant(value, _) => {
                (Kind::Variable, Some(module.ty(value)), Item::Value(value))
            }
            Meaning::Member(id, index) => {
                let block = self.block_of(module.variables[id].ty)?;
                let ty = module.types.structs[block].members[index].ty;
                (Kind::Member, Some(ty), Item::Member(block, index as u32))
            }
            Meaning::Type(ty, _) => (Kind::Struct, Some(ty), Item::None),
            Meaning::Block(_) => (Kind::Block, None, Item::None),
            Meaning::Functions(_) => return None,
        })
    }

    pub(super) fn record_function(&mut self, name: Name, id: FunctionId) {
        if let Some(model) = &mut self.cx.model {
            let result = self.cx.module.functions[id].result;
            model.declare(name, Kind::Function, Some(result), Item::Function(id));
        }
    }

    /// The members of a struct, or of a block that has an instance name. `span` holds them all.
    pub(super) fn record_members(&mut self, id: StructId, span: Span) {
        let Some(model) = &mut self.cx.model else {
            return;
        };
        let whole = &self.cx.module.types.structs[id];
        // An input and an output block may share a name, which the scopes then hold only once.
        let (symbol, owner) = (whole.name, whole.span);
        model.declare(
            Name {
                symbol,
                span: owner,
            },
            Kind::Block,
            None,
            Item::None,
        );
        model.open_scope(span, Some(owner));
        for (member, index) in whole.members.iter().zip(0..) {
            let (symbol, span) = (member.name, member.span);
            let item = Item::Member(id, index);
            model.declare(Name { symbol, span }, Kind::Member, Some(member.ty), item);
        }
        model.close_scope();
    }

    #[inline(always)]
    pub(super) fn record_use(&mut self, name: Name) {
        if self.cx.model.is_some()
            && let Some(&meaning) = self.scopes.get(name.symbol)
        {
            self.cx.refer(name.span, self.declared_at(meaning));
        }
    }
}
