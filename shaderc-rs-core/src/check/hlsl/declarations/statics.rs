//! `static` variables and members, and when each gets its first value.

use ::spirv::{SelectionControl, StorageClass};

use super::reach::Reach;
use super::variables::Declaring;
use crate::check::hlsl::names::{Binding, Declared, Meaning};
use crate::check::hlsl::{Checker, messages};
use crate::check::{Context, Language};
use crate::hash::{Map, Set};
use crate::source::{Span, Symbol};
use crate::syntax::Name;
use crate::syntax::hlsl::Declarator;
use crate::tree::{
    Arm, Block, Constness, ExprId, ExprKind, Module, Number, Stmt, StmtKind, Storage, Type,
    UnaryOp, Variable, VariableId,
};

#[derive(Default)]
pub(crate) struct Statics {
    /// The members that are declared without a value, and whether each is still undefined.
    undefined: Map<VariableId, bool>,
    computed: Vec<Computed>,
    /// A [`Computed::user`] that no initialiser has needed.
    spare: Option<VariableId>,
}

/// A variable whose first value is computed when the shader runs.
#[derive(Clone, Copy)]
struct Computed {
    variable: VariableId,
    value: ExprId,
    /// Stands for the variable as the user of what the value needs. A `const` one is not made until
    /// its value is known.
    user: VariableId,
}

impl Statics {
    fn take_user(&mut self, module: &mut Module) -> VariableId {
        let stand_in = || Variable::new(Symbol::EMPTY, Type::BOOL, Storage::Local, Span::NONE);
        self.spare
            .take()
            .unwrap_or_else(|| module.variables.push(stand_in()))
    }

    /// Drops the initialisers that neither matter nor have effects, and reports the members that the
    /// entry point needs in vain.
    pub(crate) fn finish(&mut self, cx: &mut Context) {
        if self.computed.is_empty() && self.undefined.is_empty() {
            return;
        }
        let (mut reach, mut probe) = (Reach::new(&cx.module), Reach::new(&cx.module));
        for root in cx.module.entry.into_iter().chain(cx.module.patch_constants) {
            reach.add_function(root);
        }
        reach.finish();
        self.computed.retain(
            |&Computed {
                 variable, value, ..
             }| {
                let is_idle = reach.mention(variable).is_none() && {
                    probe.add(value);
                    !probe.finds_effect()
                };
                if !is_idle {
                    reach.add(value);
                }
                is_idle
            },
        );
        // Most initialisers read only earlier statics, so going backwards takes few rounds.
        let mut needs_round = true;
        while std::mem::take(&mut needs_round) {
            reach.finish();
            for computed in std::mem::take(&mut self.computed).into_iter().rev() {
                if reach.mention(computed.variable).is_none() {
                    self.computed.push(computed);
                } else {
                    reach.add(computed.value);
                    reach.finish();
                    needs_round = true;
                }
            }
            self.computed.reverse();
        }
        let undefined = self.undefined.iter().filter(|member| member.1);
        let needed = undefined.filter_map(|&(id, _)| Some((id, reach.mention(id)?)));
        let needed: Vec<_> = needed.collect();
        for (id, span) in needed {
            let member = &cx.module.variables[id];
            cx.report(messages::undefined_static(
                cx.text(member.name),
                span,
                member.span,
            ));
        }
        self.drop_initializers(cx);
    }

    /// Those that are left in `computed`.
    fn drop_initializers(&self, cx: &mut Context) {
        cx.forget_initializers(&self.computed.iter().map(|idle| idle.user).collect());
        let idle: Set<_> = self.computed.iter().map(|idle| idle.value).collect();
        let exprs = &cx.module.exprs;
        cx.module.initializers.retain(|statement| {
            !matches!(statement.kind, StmtKind::Expr(assignment)
                if matches!(exprs[assignment].kind, ExprKind::Assign { value, .. } if idle.contains(&value)))
        });
    }
}

impl Checker<'_> {
    /// Without an initialiser, it starts as zero.
    pub(super) fn static_variable(&mut self, variable: &Declaring) {
        let (ty, span) = (variable.declared.ty, variable.name.span);
        let user = self.statics.take_user(&mut self.cx.module);
        self.cx.body.initialized = Some(user);
        let made = self.owned(variable, Storage::Global(StorageClass::Private));
        self.cx.body.initialized = None;
        let Some((id, value)) = made else {
            self.statics.spare = Some(user);
            return;
        };
        let Some(value) = value else {
            if !self.is_in_function()
                && self.lookup.record(self.lookup.space()).is_some()
                && !ty.is_error()
            {
                self.statics.undefined.insert(id, true);
            }
            if self.cx.module.types.summary(ty).is_plain()
                && self.fits_flat(self.records.flat_len(&self.cx.module, ty), span)
            {
                self.cx.module.variables[id].initializer =
                    Some(self.cx.module.filled(Number::ZERO, ty, span));
            }
            return;
        };
        if !self.is_in_function() || self.cx.module.exprs[value].constness == Constness::Constant {
            return self.initialize_first(
                Computed {
                    variable: id,
                    value,
                    user,
                },
                span,
            );
        }
        let kind = StmtKind::Expr(self.initialization(id, value, span));
        match self.cx.module.types.summary(ty).has_opaque {
            // Which resource it is has to be known when compiling, so it cannot depend on a flag.
            true => self.cx.emit(kind, span),
            false => self.emit_once(Stmt { kind, span }),
        }
    }

    /// Has `value` stored before the entry point runs.
    fn initialize_first(&mut self, computed: Computed, span: Span) {
        let Computed {
            variable, value, ..
        } = computed;
        if self.cx.module.exprs[value].constness == Constness::Runtime {
            self.statics.computed.push(computed);
        }
        let kind = StmtKind::Expr(self.initialization(variable, value, span));
        self.cx.module.initializers.push(Stmt { kind, span });
    }

    /// Runs `statement` only the first time that this point is reached.
    fn emit_once(&mut self, statement: Stmt) {
        let (module, span) = (&mut self.cx.module, statement.span);
        let [no, yes] =
            [false, true].map(|value| module.filled(Number::from_bool(value), Type::BOOL, span));
        let is_done = module.variables.push(Variable {
            initializer: Some(no),
            ..Variable::new(
                Symbol::EMPTY,
                Type::BOOL,
                Storage::Global(StorageClass::Private),
                span,
            )
        });
        let is_done = module.variable(is_done, span);
        let kind = StmtKind::Expr(module.assign(is_done, yes, span));
        let arm = Arm {
            condition: module.unary(UnaryOp::Not, is_done, span),
            body: module.stmts.push_all(&[statement, Stmt { kind, span }]),
            control: SelectionControl::NONE,
        };
        let arms = module.arms.push_all(&[arm]);
        self.cx.emit(
            StmtKind::If {
                arms,
                otherwise: Block::EMPTY,
            },
            span,
        );
    }

    /// An array may leave its size out in one of the two places.
    fn require_type_of_member(&mut self, member: VariableId, ty: Type, span: Span) {
        let (types, own) = (&self.cx.module.types, self.cx.module.variables[member].ty);
        let is_same = match self.is_unsized(own) || self.is_unsized(ty) {
            true => types.element(own) == types.element(ty),
            false => own == ty,
        };
        if !is_same && !own.is_error() && !ty.is_error() {
            let (wanted, found) = (format!("`{}`", self.type_name(own)), self.type_name(ty));
            let what = "the type in this member's definition";
            self.cx
                .report(messages::wrong_type(what, &wanted, &found, span));
        }
    }

    /// `const int S::count = 1;`
    pub(super) fn define_static_member(&mut self, declarator: &Declarator, base: Declared) {
        let Some(home) = self.find_space(declarator.owner) else {
            return;
        };
        let Name { symbol, span } = declarator.name;
        let earlier = self.lookup.declared_in(home, symbol);
        if let Some(earlier) = earlier {
            self.cx.redeclare(span, earlier.span);
        }
        if let Some(Binding {
            meaning: Meaning::Variable(id),
            ..
        }) = earlier
        {
            self.statics.undefined.insert(id, false);
            // What follows the member's name may use the struct's other names.
            let space = self.lookup.space_outside(home);
            let outer = self.enter(self.lookup.inside(space));
            let ty = self.with_sizes(base, declarator.sizes).ty;
            self.leave(outer);
            self.require_type_of_member(id, ty, span);
        }
        let (id, written) = match (earlier.map(|found| found.meaning), declarator.initializer) {
            (None, _) => return self.report_no_member(home, declarator.name),
            (Some(Meaning::Variable(id)), Some(written)) => (id, written),
            (Some(Meaning::Variable(_) | Meaning::Constant(..)), None) => return,
            _ => {
                return self.cx.report(messages::wrong_kind(
                    self.cx.text(symbol),
                    "static member without a value",
                    span,
                ));
            }
        };
        let space = self.lookup.space_outside(home);
        let outer = self.enter(self.lookup.inside(space));
        self.cx.body.initialized = Some(id);
        let value = self.initializer(written, self.cx.module.variables[id].ty);
        let is_constant = self.cx.module.exprs[value].constness == Constness::Constant;
        if is_constant && self.cx.module.variables[id].is_const {
            self.export_constant(declarator.name, value);
        }
        self.leave(outer);
        if !is_constant {
            return self.initialize_first(
                Computed {
                    variable: id,
                    value,
                    user: id,
                },
                span,
            );
        }
        let module = &mut self.cx.module;
        module.variables[id].initializer = Some(value);
        if module.variables[id].is_const {
            self.lookup
                .insert(home, declarator.name, Meaning::Constant(value));
        }
    }
}
