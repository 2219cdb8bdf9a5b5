//! Checks the statements of a function.

use super::{Hints, Irregularity, Language, ScopeKind, messages};
use crate::arena::List;
use crate::hash::Map;
use crate::options::Debugging;
use crate::preprocess::Directive;
use crate::source::Span;
use crate::syntax::{self, Condition, StmtId, StmtKind as Syntax};
use crate::tree::{
    Arm, Block, Case, ExprId, Few, FirstUse, FunctionId, Loop, LoopTest, Number, Shape, StmtKind,
    Type, VariableId,
};

/// Where in a function the checker is.
#[derive(Default)]
pub(super) struct Body {
    pub(super) function: Option<FunctionId>,
    /// Outside functions, the global whose initialiser this is, if that may be forgotten.
    pub(super) initialized: Option<VariableId>,
    /// How many branches, loops and switches enclose this point.
    pub(super) nesting: u32,
    /// Whether a `return` comes before this point.
    pub(super) has_returned: bool,
    /// Whether a statement was lost, which may have been a `return`.
    has_gap: bool,
    loops: u32,
    switches: Vec<Switch>,
}

/// A `switch` whose cases are being gathered.
struct Switch {
    selector: Type,
    /// [`Body::nesting`] among its own statements.
    nesting: u32,
    /// Where the statements of the last case start among the pending ones.
    start: usize,
    cases: Vec<Case>,
    labels: Map<Option<Number>, Span>,
}

/// Checks `body`, in the scope that holds the parameters, and gives it to `function`. This may
/// happen in the midst of another function. `false` if a mistake cost it a statement.
pub(super) fn function_body(
    language: &mut dyn Language,
    function: FunctionId,
    body: StmtId,
) -> bool {
    let cx = language.cx();
    let inner = Body {
        function: Some(function),
        ..Body::default()
    };
    let outer = std::mem::replace(&mut cx.body, inner);
    let (start, first_local) = (cx.pending.len(), cx.module.variables.len());
    let mut walk = Walk(language);
    walk.unbraced(body);
    let block = walk.take_block(start);

    let cx = walk.0.cx();
    let inner = std::mem::replace(&mut cx.body, outer);
    let function = &mut cx.module.functions[function];
    function.body = Some(block);
    function.locals = cx.module.variables.since(first_local);
    if !(inner.has_returned || inner.has_gap || matches!(function.result, Type::Void | Type::Error))
    {
        let span = function.span;
        walk.irregular(Irregularity::NoReturn, span);
    }
    !inner.has_gap
}

struct Walk<'l, 'a>(&'l mut dyn Language<'a>);

/// How many capabilities and extensions a function has named up to some point.
#[derive(Clone, Copy)]
struct NeedsSoFar {
    function: FunctionId,
    capabilities: usize,
    extensions: usize,
}

impl Walk<'_, '_> {
    fn statement(&mut self, id: StmtId) {
        let cx = self.0.cx();
        let (syntax, is_flooded) = (cx.syntax, cx.diagnostics.is_flooded());
        self.directives(syntax, id);
        let statement = &syntax[id];
        let span = statement.span;
        let hints = self.hints(statement.attributes, statement);
        match statement.kind {
            // Nothing more would be shown, and the search for a near miss takes long.
            _ if is_flooded => self.0.cx().body.has_gap = true,
            Syntax::Empty => {}
            Syntax::Error => self.0.cx().body.has_gap = true,
            Syntax::Expr(expr) => {
                let expr = self.0.expression(expr);
                self.0.cx().emit(StmtKind::Expr(expr), span);
            }
            Syntax::Declaration(declaration) => self.0.local_declaration(declaration),
            Syntax::Block(_) => self.scoped(id, ScopeKind::Block),
            Syntax::If { arms, otherwise } => self.ladder(statement, arms, otherwise, hints),
            Syntax::Switch { selector, body } => self.switch(selector, body, hints, span),
            Syntax::Case(label) => {
                self.irregular(Irregularity::LabelInBraces, span);
                self.label(label, span);
            }
            Syntax::While { .. } | Syntax::DoWhile { .. } | Syntax::For { .. } => {
                self.repetition(statement, hints);
            }
            Syntax::Break | Syntax::Continue => self.jump(statement),
            Syntax::Return(value) => self.leave(value, span),
            _ => {
                let instruction = self.0.keyword_statement(statement);
                self.0.cx().emit(StmtKind::Expr(instruction), span);
            }
        }
    }

    /// Obeys those that act from this statement on. To do so twice is harmless.
    #[inline(always)]
    fn directives(&mut self, syntax: &syntax::Syntax, statement: StmtId) {
        if let all @ [_, ..] = syntax.inner_directives.as_slice() {
            self.obey(all, statement);
        }
    }

    fn obey(&mut self, all: &[(StmtId, Directive)], statement: StmtId) {
        let own = &all[all.partition_point(|it| it.0.index() < statement.index())..];
        for (_, directive) in own.iter().take_while(|it| it.0 == statement) {
            self.0.inner_directive(directive);
        }
    }

    #[inline(always)]
    fn hints(&mut self, attributes: List<syntax::Attribute>, statement: &syntax::Stmt) -> Hints {
        match attributes.is_empty() {
            true => Hints::NONE,
            false => self.0.hints(attributes, statement),
        }
    }

    fn irregular(&mut self, irregularity: Irregularity, span: Span) {
        if let Some(severity) = self.0.severity(irregularity) {
            self.0
                .cx()
                .report(messages::irregular(irregularity, severity, span));
        }
    }

    /// A statement, or those between its braces, in the scope that is open.
    fn unbraced(&mut self, id: StmtId) {
        let syntax = self.0.cx().syntax;
        let Syntax::Block(statements) = syntax[id].kind else {
            return self.statement(id);
        };
        self.directives(syntax, id);
        let (mut rest, mut needs) = (&syntax[statements], None);
        while let [statement, others @ ..] = rest {
            self.statement(*statement);
            rest = others;
            // In a `switch`, a label may lead past a jump.
            if let ([_, ..], Syntax::Return(_) | Syntax::Break | Syntax::Continue) =
                (rest, &syntax[*statement].kind)
                && self.0.cx().body.switches.is_empty()
            {
                needs = needs.or(self.needs_so_far());
            }
        }
        if let Some(needs) = needs {
            self.forget_needs_since(needs);
        }
    }

    fn open(&mut self, scope: ScopeKind, span: Span) {
        let cx = self.0.cx();
        if let Debugging::Full = cx.options.debug {
            cx.module.scopes.push(span);
        }
        cx.begin_scope(span, None);
        self.0.open_scope(scope);
    }

    fn close(&mut self, scope: ScopeKind) {
        self.0.close_scope(scope);
        self.0.cx().end_scope();
    }

    fn scoped(&mut self, id: StmtId, scope: ScopeKind) {
        let span = self.0.cx().syntax[id].span;
        self.open(scope, span);
        self.unbraced(id);
        self.close(scope);
    }

    /// The body of a branch or loop.
    fn nested(&mut self, id: StmtId, scope: ScopeKind) -> Block {
        let cx = self.0.cx();
        let start = cx.pending.len();
        cx.body.nesting += 1;
        self.scoped(id, scope);
        self.0.cx().body.nesting -= 1;
        self.take_block(start)
    }

    fn take_block(&mut self, start: usize) -> Block {
        let cx = self.0.cx();
        let block = cx.module.stmts.push_all(&cx.pending[start..]);
        cx.pending.truncate(start);
        block
    }

    /// The value of a condition, after whatever it declares is initialised.
    fn declaring(&mut self, condition: Condition) -> ExprId {
        let Some(declaration) = condition.declaration else {
            return self.0.expression(condition.value);
        };
        let start = self.0.cx().pending.len();
        self.0.local_declaration(declaration);
        let value = self.0.expression(condition.value);
        let cx = self.0.cx();
        let initializers = cx
            .pending
            .drain(start..)
            .filter_map(|stmt| match stmt.kind {
                StmtKind::Expr(expr) => Some(expr),
                _ => None,
            });
        let steps: Vec<_> = initializers.chain([value]).collect();
        cx.module.sequence(&steps, cx.module.span(value))
    }

    fn condition(&mut self, condition: Condition) -> ExprId {
        let value = self.declaring(condition);
        match self.0.cx().ty(value) {
            Type::BOOL | Type::Error => value,
            _ => self.0.condition(value),
        }
    }

    fn ladder(
        &mut self,
        statement: &syntax::Stmt,
        written: List<syntax::Arm>,
        otherwise: Option<StmtId>,
        hints: Hints,
    ) {
        let syntax = self.0.cx().syntax;
        let mut arms = Few::None;
        self.open(ScopeKind::Block, statement.span);
        let mut is_decided = false;
        for arm in &syntax[written] {
            let hints = match arms.is_empty() {
                true => hints,
                false => self.hints(arm.attributes, statement),
            };
            let condition = self.condition(arm.condition);
            let known = match self.0.drops_dead_branches() {
                true => self.0.cx().module.constant_bool(condition),
                false => None,
            };
            arms.push(Arm {
                condition,
                body: self.branch(arm.body, is_decided || matches!(known, Some(false))),
                control: hints.selection,
            });
            is_decided |= matches!(known, Some(true));
        }
        let otherwise = match otherwise {
            Some(body) => self.branch(body, is_decided),
            None => Block::EMPTY,
        };
        self.close(ScopeKind::Block);
        let cx = self.0.cx();
        let arms = cx.module.arms.push_all(&arms);
        cx.emit(StmtKind::If { arms, otherwise }, statement.span);
    }

    fn branch(&mut self, body: StmtId, is_dead: bool) -> Block {
        let needs = if is_dead { self.needs_so_far() } else { None };
        let block = self.nested(body, ScopeKind::Block);
        if let Some(needs) = needs {
            self.forget_needs_since(needs);
        }
        block
    }

    fn needs_so_far(&mut self) -> Option<NeedsSoFar> {
        let cx = self.0.cx();
        let function = cx.body.function?;
        Some(NeedsSoFar {
            function,
            capabilities: cx.module.functions[function].capabilities.len(),
            extensions: cx.module.functions[function].extensions.len(),
        })
    }

    /// Code that never runs asks for no capability or extension.
    fn forget_needs_since(&mut self, before: NeedsSoFar) {
        let function = &mut self.0.cx().module.functions[before.function];
        function.capabilities.truncate(before.capabilities);
        function.extensions.truncate(before.extensions);
    }

    fn repetition(&mut self, statement: &syntax::Stmt, hints: Hints) {
        let mut found = Loop {
            condition: None,
            test: LoopTest::BeforeBody,
            step: None,
            body: Block::EMPTY,
            control: hints.looping,
            parameters: hints.parameters,
        };
        self.open(ScopeKind::LoopHeader, statement.span);
        match statement.kind {
            Syntax::While { condition, body } => {
                found.condition = Some(self.condition(condition));
                found.body = self.loop_body(body, ScopeKind::LoopBody);
            }
            Syntax::DoWhile { body, condition } => {
                found.test = LoopTest::AfterBody;
                found.body = self.loop_body(body, ScopeKind::Block);
                found.condition = Some(self.condition(Condition {
                    declaration: None,
                    value: condition,
                }));
            }
            Syntax::For {
                start,
                condition,
                step,
                body,
            } => {
                self.statement(start);
                found.condition = condition.map(|condition| self.condition(condition));
                found.step = step.map(|step| self.0.expression(step));
                found.body = self.loop_body(body, ScopeKind::LoopBody);
            }
            _ => {}
        }
        self.close(ScopeKind::LoopHeader);
        let cx = self.0.cx();
        let found = cx.module.loops.push(found);
        cx.emit(StmtKind::Loop(found), statement.span);
    }

    fn loop_body(&mut self, body: StmtId, scope: ScopeKind) -> Block {
        self.0.cx().body.loops += 1;
        let block = self.nested(body, scope);
        self.0.cx().body.loops -= 1;
        block
    }

    fn integer(&mut self, value: ExprId) -> ExprId {
        match self.0.cx().ty(value) {
            Type::Error => value,
            _ => self.0.selector(value),
        }
    }

    fn switch(&mut self, selector: Condition, body: List<StmtId>, hints: Hints, span: Span) {
        self.open(ScopeKind::Block, span);
        let selector = self.declaring(selector);
        let selector = self.integer(selector);
        let cx = self.0.cx();
        let (syntax, first_local) = (cx.syntax, cx.module.variables.len());
        cx.body.nesting += 1;
        cx.body.switches.push(Switch {
            selector: cx.module.ty(selector),
            nesting: cx.body.nesting,
            start: cx.pending.len(),
            cases: Vec::new(),
            labels: Map::default(),
        });
        for (position, &id) in syntax[body].iter().enumerate() {
            let syntax::Stmt { kind, span, .. } = syntax[id];
            if let Syntax::Case(label) = kind {
                self.directives(syntax, id);
                self.label(label, span);
                if position + 1 == body.len() {
                    self.irregular(Irregularity::LabelEndsSwitch, span);
                }
                continue;
            }
            if position == 0 && !matches!(kind, Syntax::Error) {
                self.irregular(Irregularity::StatementBeforeFirstLabel, span);
            }
            self.statement(id);
        }
        self.end_case();
        self.close(ScopeKind::Block);
        let cx = self.0.cx();
        cx.body.nesting -= 1;
        // A label may lead past a declaration.
        for local in cx.module.variables.since(first_local) {
            cx.module.variables[local].first_use = FirstUse::Other;
        }
        let cases = cx
            .body
            .switches
            .pop()
            .map_or(Vec::new(), |switch| switch.cases);
        let kind = StmtKind::Switch {
            selector,
            cases: cx.module.cases.push_all(&cases),
            control: hints.selection,
        };
        cx.emit(kind, span);
    }

    /// Gives the pending statements to the last case. Those before the first can never run.
    fn end_case(&mut self) {
        let Some(start) = self.0.cx().body.switches.last().map(|switch| switch.start) else {
            return;
        };
        let body = self.take_block(start);
        let switch = self.0.cx().body.switches.last_mut();
        if let Some(case) = switch.and_then(|switch| switch.cases.last_mut()) {
            case.body = body;
        }
    }

    fn label(&mut self, value: Option<syntax::ExprId>, span: Span) {
        let cx = self.0.cx();
        let selector = match cx.body.switches.last() {
            Some(switch) if switch.nesting == cx.body.nesting => switch.selector,
            _ => return cx.report(messages::misplaced_label(span)),
        };
        let label = match value.map(|value| self.label_value(value, selector)) {
            Some(None) => return,
            label => label.flatten(),
        };
        self.end_case();
        let cx = self.0.cx();
        let Some(switch) = cx.body.switches.last_mut() else {
            return;
        };
        let body = Block::EMPTY;
        switch.cases.push(Case { label, body, span });
        if let Some(first) = switch.labels.insert(label, span) {
            cx.report(messages::repeated_label(span, first));
        }
    }

    fn label_value(&mut self, value: syntax::ExprId, selector: Type) -> Option<Number> {
        let value = self.0.expression(value);
        let scalar = selector.component()?;
        let value = match self.0.cx().ty(value) {
            Type::Numeric(own, Shape::Scalar) if own.is_integer() => value,
            _ => self.integer(value),
        };
        let cx = self.0.cx();
        let value = cx.module.convert(value, scalar);
        let number = cx.module.constant_value(value).map(|numbers| numbers[0]);
        if number.is_none() && !cx.ty(value).is_error() {
            cx.report(messages::not_constant_integer(
                "a label",
                cx.module.span(value),
            ));
        }
        number
    }

    fn jump(&mut self, statement: &syntax::Stmt) {
        let cx = self.0.cx();
        let (in_loop, in_switch) = (cx.body.loops > 0, !cx.body.switches.is_empty());
        match statement.kind {
            Syntax::Break if in_loop || in_switch => cx.emit(StmtKind::Break, statement.span),
            Syntax::Break => cx.report(messages::misplaced_break(statement.span)),
            _ if in_loop => cx.emit(StmtKind::Continue, statement.span),
            _ => cx.report(messages::misplaced_continue(statement.span)),
        }
    }

    fn leave(&mut self, value: Option<syntax::ExprId>, span: Span) {
        let cx = self.0.cx();
        cx.body.has_returned = true;
        let result = cx
            .body
            .function
            .map_or(Type::Error, |id| cx.module.functions[id].result);
        let value = match (value, result) {
            (None, Type::Void | Type::Error) => None,
            (None, _) => {
                let problem = messages::missing_result(&self.0.type_name(result), span);
                Some(self.0.cx().fail(problem))
            }
            (Some(value), Type::Void | Type::Error) => {
                let value = self.0.expression(value);
                match (result, self.0.cx().ty(value)) {
                    (Type::Error, _) | (_, Type::Error) => {}
                    (_, Type::Void) => self.irregular(Irregularity::VoidReturned, span),
                    _ => self.0.cx().report(messages::unwanted_result(span)),
                }
                self.0.cx().emit_expr(value);
                None
            }
            (Some(value), _) => Some(self.0.returned(value, result)),
        };
        self.0.cx().emit(StmtKind::Return(value), span);
    }
}
