//! `static` variables and members, and when each gets its first value.

use ::spirv::{SelectionControl, StorageClass};

use super::variables::Declaring;
use crate::check::hlsl::names::Meaning;
use crate::check::hlsl::{Checker, messages};
use crate::source::Symbol;
use crate::syntax::Name;
use crate::syntax::hlsl::Declarator;
use crate::tree::{
    Arm, Block, Constness, Number, Stmt, StmtKind, Storage, Type, UnaryOp, Variable,
};

impl Checker<'_> {
    /// Without an initialiser, it starts as zero.
    pub(super) fn static_variable(&mut self, mut variable: Declaring) {
        let (ty, span) = (variable.declared.ty, variable.name.span);
        let Some((place, value)) =
            self.owned(&mut variable, Storage::Global(StorageClass::Private))
        else {
            if variable.initializer.is_none()
                && let Some(binding) = self.declared_here(variable.name.symbol)
                && let Meaning::Variable(id) = binding.meaning
                && self.cx.module.types.summary(ty).is_plain()
                && self.fits_flat(self.flat_len(ty), span)
            {
                self.cx.module.variables[id].initializer =
                    Some(self.cx.module.filled(Number::ZERO, ty, span));
            }
            return;
        };
        let is_constant = self.cx.module.exprs[value].constness == Constness::Constant;
        let kind = StmtKind::Expr(self.cx.module.assign(place, value, span));
        let is_resource = self.cx.module.types.summary(ty).has_opaque;
        match self.is_in_function() && !is_constant {
            // Which resource it is has to be known when compiling, so it cannot depend on a flag.
            true if is_resource => self.cx.emit(kind, span),
            true => self.emit_once(Stmt { kind, span }),
            false => self.cx.module.initializers.push(Stmt { kind, span }),
        }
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

    /// `const int S::count = 1;`
    pub(super) fn define_static_member(&mut self, declarator: &Declarator) {
        let Some(home) = self.find_space(declarator.owner) else {
            return;
        };
        let Name { symbol, span } = declarator.name;
        let earlier = self.lookup.declared_in(home, symbol);
        if let Some(earlier) = earlier {
            self.cx.redeclare(span, earlier.span);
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
        let value = self.initializer(written, self.cx.module.variables[id].ty);
        let is_constant = self.cx.module.exprs[value].constness == Constness::Constant;
        if is_constant && self.cx.module.variables[id].is_const {
            self.export_constant(declarator.name, value);
        }
        self.leave(outer);
        let module = &mut self.cx.module;
        if !is_constant {
            let place = module.variable(id, span);
            let kind = StmtKind::Expr(module.assign(place, value, span));
            return module.initializers.push(Stmt { kind, span });
        }
        module.variables[id].initializer = Some(value);
        if module.variables[id].is_const {
            self.lookup
                .insert(home, declarator.name, Meaning::Constant(value));
        }
    }
}
