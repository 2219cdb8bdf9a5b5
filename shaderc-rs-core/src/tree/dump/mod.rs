//! The tree as text, in the notation of `glslang -i`.

mod expr;
mod types;
mod words;

use std::fmt::Write;

use ::spirv::{ExecutionMode as Mode, StorageClass};

use super::{Block, ExprId, FunctionId, LoopTest, Module, Stmt, StmtKind, Storage, VariableId};
use crate::options::Stage;
use crate::source::{Names, Sources, Span};

/// Deeper nodes are indented no further, or a long sum would print as a square of spaces.
const DEEPEST_INDENT: usize = 100;

pub(crate) struct Dump<'a> {
    pub(crate) module: &'a Module,
    pub(crate) names: &'a Names,
    pub(crate) sources: &'a Sources,
}

/// Something to print, on a line of its own with its children below.
enum Node {
    Line(String, Span, Vec<Node>),
    Block(Block),
    Stmt(Stmt),
    Expr(ExprId),
}

fn leaf(text: impl Into<String>, span: Span) -> Node {
    Node::Line(text.into(), span, Vec::new())
}

impl Dump<'_> {
    pub(crate) fn checked(&self) -> String {
        let mut text = String::new();
        self.write_header(&mut text);
        self.write_nodes(self.root(), &mut text);
        text
    }

    pub(crate) fn linked(&self) -> String {
        format!(
            "\nLinked {} stage:\n\n\n{}",
            self.module.stage.prose(),
            self.checked()
        )
    }

    fn write_header(&self, text: &mut String) {
        let module = self.module;
        let _ = writeln!(text, "Shader version: {}", module.version);
        let number = |mode| module.mode_number(mode).map_or(-1, i64::from);
        let _ = match module.stage {
            Stage::Geometry => writeln!(
                text,
                "invocations = {}\nmax_vertices = {}",
                number(Mode::Invocations),
                number(Mode::OutputVertices)
            ),
            Stage::TessControl => writeln!(text, "vertices = {}", number(Mode::OutputVertices)),
            Stage::Mesh => writeln!(
                text,
                "max_vertices = {}\nmax_primitives = {}",
                number(Mode::OutputVertices),
                number(Mode::OutputPrimitivesEXT)
            ),
            _ => Ok(()),
        };
        for (_, line) in words::MODES
            .iter()
            .filter(|row| module.mode(row.0).is_some())
        {
            let _ = writeln!(text, "{line}");
        }
        if let Some(size) = module
            .workgroup_size
            .and_then(|size| module.default_value(size))
        {
            let sizes: Vec<_> = module.numbers[size]
                .iter()
                .map(|n| n.as_uint().to_string())
                .collect();
            let _ = writeln!(text, "local_size = ({})", sizes.join(", "));
        }
    }

    fn write_nodes(&self, root: Node, text: &mut String) {
        let mut stack = vec![(root, 0)];
        while let Some((node, depth)) = stack.pop() {
            let expanded = match node {
                Node::Block(block) => self.block(block),
                Node::Stmt(stmt) => self.stmt(stmt),
                Node::Expr(expr) => self.expr(expr),
                Node::Line(line, span, children) => {
                    let number = self
                        .sources
                        .locate(span)
                        .map(|place| place.line.to_string());
                    let indent = 2 * DEEPEST_INDENT.min(depth);
                    let _ = writeln!(
                        text,
                        "0:{:<2}{:indent$}{line}",
                        number.as_deref().unwrap_or("?"),
                        ""
                    );
                    stack.extend(children.into_iter().rev().map(|child| (child, depth + 1)));
                    continue;
                }
            };
            stack.push((expanded, depth));
        }
    }

    fn root(&self) -> Node {
        let module = self.module;
        let is_global = |&id: &VariableId| {
            !matches!(
                module.variables[id].storage,
                Storage::Local | Storage::Parameter(_) | Storage::Dropped
            )
        };
        let globals: Vec<_> = module
            .variables
            .ids()
            .into_iter()
            .filter(is_global)
            .collect();
        let mut children: Vec<_> = globals
            .iter()
            .filter_map(|&id| self.first_value(id))
            .collect();
        children.extend(module.initializers.iter().copied().map(Node::Stmt));
        children.extend(
            module
                .functions
                .ids()
                .into_iter()
                .filter_map(|id| self.function(id)),
        );
        let objects = globals.into_iter().map(|id| {
            let variable = &module.variables[id];
            let value = variable
                .initializer
                .filter(|_| variable.storage == Storage::Specialization);
            Node::Line(
                self.variable(id),
                Span::NONE,
                value.map(Node::Expr).into_iter().collect(),
            )
        });
        children.push(Node::Line(
            "Linker Objects".into(),
            Span::NONE,
            objects.collect(),
        ));
        Node::Line("Sequence".into(), Span::NONE, children)
    }

    /// A global's constant initialiser, which glslang shows as an assignment.
    fn first_value(&self, id: VariableId) -> Option<Node> {
        let variable = &self.module.variables[id];
        let value = variable
            .initializer
            .filter(|_| variable.storage == Storage::Global(StorageClass::Private))?;
        let line = format!(
            "move second child to first child ({})",
            self.temporary(variable.ty)
        );
        let children = vec![leaf(self.variable(id), variable.span), Node::Expr(value)];
        Some(Node::Line(line, variable.span, children))
    }

    fn function(&self, id: FunctionId) -> Option<Node> {
        let function = &self.module.functions[id];
        let (body, span) = (function.body?, function.span);
        let parameters = function
            .parameters
            .iter()
            .map(|&id| leaf(self.variable(id), span));
        let mut children = vec![Node::Line(
            "Function Parameters: ".into(),
            span,
            parameters.collect(),
        )];
        children.extend((!body.is_empty()).then_some(Node::Block(body)));
        let name = self.module.debug_name(id, self.names);
        let line = format!(
            "Function Definition: {name} ({})",
            self.temporary(function.result)
        );
        Some(Node::Line(line, span, children))
    }

    fn block(&self, block: Block) -> Node {
        let stmts = &self.module.stmts[block];
        let span = stmts.first().map_or(Span::NONE, |first| first.span);
        Node::Line(
            "Sequence".into(),
            span,
            stmts.iter().copied().map(Node::Stmt).collect(),
        )
    }

    fn stmt(&self, Stmt { kind, span }: Stmt) -> Node {
        let module = self.module;
        let title = |text: &str| leaf(text, span);
        let (line, children) = match kind {
            StmtKind::Expr(expr) => return Node::Expr(expr),
            StmtKind::If { arms, otherwise } => {
                let arm = module.arms[arms.at(0)];
                let mut children = vec![title("Condition"), Node::Expr(arm.condition)];
                match arm.body.is_empty() {
                    true => children.push(title("true case is null")),
                    false => children.extend([title("true case"), Node::Block(arm.body)]),
                }
                let arms = arms.part(1, arms.len() - 1);
                if !arms.is_empty() {
                    let kind = StmtKind::If { arms, otherwise };
                    let span = module.span(module.arms[arms.at(0)].condition);
                    children.extend([title("false case"), Node::Stmt(Stmt { kind, span })]);
                } else if !otherwise.is_empty() {
                    children.extend([title("false case"), Node::Block(otherwise)]);
                }
                ("Test condition and select ( temp void)", children)
            }
            StmtKind::Switch {
                selector, cases, ..
            } => {
                let mut children = vec![title("condition"), Node::Expr(selector), title("body")];
                for case in &module.cases[cases] {
                    children.push(match case.label {
                        None => leaf("default: ", case.span),
                        Some(label) => {
                            let value = self.constant(&[label], module.ty(selector), case.span);
                            Node::Line("case:  with expression".into(), case.span, vec![value])
                        }
                    });
                    children.extend((!case.body.is_empty()).then_some(Node::Block(case.body)));
                }
                ("switch", children)
            }
            StmtKind::Loop(id) => {
                let found = module.loops[id];
                let mut children = match found.condition {
                    Some(condition) => vec![title("Loop Condition"), Node::Expr(condition)],
                    None => vec![title("No loop condition")],
                };
                match found.body.is_empty() {
                    true => children.push(title("No loop body")),
                    false => children.extend([title("Loop Body"), Node::Block(found.body)]),
                }
                if let Some(step) = found.step {
                    children.extend([title("Loop Terminal Expression"), Node::Expr(step)]);
                }
                match found.test {
                    LoopTest::BeforeBody => ("Loop with condition tested first", children),
                    LoopTest::AfterBody => ("Loop with condition not tested first", children),
                }
            }
            StmtKind::Break => ("Branch: Break", Vec::new()),
            StmtKind::Continue => ("Branch: Continue", Vec::new()),
            StmtKind::Return(None) => ("Branch: Return", Vec::new()),
            StmtKind::Return(Some(value)) => {
                ("Branch: Return with expression", vec![Node::Expr(value)])
            }
        };
        Node::Line(line.into(), span, children)
    }
}
