//! Expressions in the dump.

use ::spirv::{Op, StorageClass};

use super::{Dump, Node, leaf, words};
use crate::source::{Span, Symbol};
use crate::tree::{
    BinaryOp, Constness, Expr, ExprId, ExprKind, Fixity, Number, Opcode, Operand, Scalar,
    ScalarClass, Shape, Storage, Type, UnaryOp,
};

impl Dump<'_> {
    pub(super) fn expr(&self, id: ExprId) -> Node {
        let module = self.module;
        let Expr { kind, ty, span, .. } = module.exprs[id];
        let all = |exprs: &[ExprId]| exprs.iter().copied().map(Node::Expr).collect::<Vec<_>>();
        let position =
            |at: u32, ty| self.constant(&[Number::from_int(Scalar::U32, at.into())], ty, span);
        let (name, children): (String, _) = match kind {
            ExprKind::Error => return leaf("error", span),
            ExprKind::Constant(numbers) => {
                return self.constant(&module.numbers[numbers], ty, span);
            }
            ExprKind::String(text) => return leaf(format!("{:?}", self.names.text(text)), span),
            ExprKind::Function(id) => {
                return leaf(self.names.text(module.functions[id].name), span);
            }
            ExprKind::Variable(variable) => return leaf(self.variable(variable), span),
            ExprKind::Contents(handle) => return Node::Expr(handle),
            ExprKind::Member { base, index } => {
                let name = match module.ty(base) {
                    Type::Struct(owner) => module.types.structs[owner].members[index as usize].name,
                    _ => Symbol::EMPTY,
                };
                let index = position(
                    index,
                    if self.is_nameless(base) {
                        Type::UINT
                    } else {
                        Type::INT
                    },
                );
                let name = format!("{}: direct index for structure", self.names.text(name));
                (name, vec![Node::Expr(base), index])
            }
            ExprKind::Index { base, index } => match module.exprs[index].constness {
                Constness::Constant => ("direct index".into(), all(&[base, index])),
                _ => ("indirect index".into(), all(&[base, index])),
            },
            ExprKind::Swizzle { base, swizzle } => {
                let mut picked: Vec<_> = swizzle
                    .components()
                    .iter()
                    .map(|&at| position(at.into(), Type::INT))
                    .collect();
                let name = match (module.ty(base), picked.len()) {
                    (Type::Numeric(_, Shape::Matrix(..)), _) => "matrix swizzle",
                    (_, 1) => "direct index",
                    _ => "vector swizzle",
                };
                if picked.len() > 1 {
                    picked = vec![Node::Line("Sequence".into(), span, picked)];
                }
                picked.insert(0, Node::Expr(base));
                (name.into(), picked)
            }
            ExprKind::BitField {
                base,
                offset,
                width,
            } => (format!("{width} bits from {offset}"), all(&[base])),
            ExprKind::Counter(buffer) => ("counter".into(), all(&[buffer])),
            ExprKind::Texel {
                image,
                coordinate,
                sample,
            } => (
                "texel".into(),
                all(&[&[image, coordinate], sample.as_slice()].concat()),
            ),
            ExprKind::Length(array) => ("array length".into(), all(&[array])),
            ExprKind::Convert(value) => {
                let [from, to] = [module.ty(value), ty].map(|ty| self.component_name(ty));
                (format!("Convert {from} to {to}"), all(&[value]))
            }
            ExprKind::Construct(parts) => (
                format!("Construct {}", words::constructor(ty)),
                all(&module.expr_lists[parts]),
            ),
            ExprKind::Unary { op, operand } => (unary_name(op).into(), all(&[operand])),
            ExprKind::Binary { op, left, right } => (
                self.binary_name(op, left, right).into(),
                all(&[left, right]),
            ),
            ExprKind::Conditional {
                condition,
                accept,
                reject,
            }
            | ExprKind::Select {
                condition,
                accept,
                reject,
            } => {
                let titled = [
                    ("Condition", condition),
                    ("true case", accept),
                    ("false case", reject),
                ];
                let children = titled
                    .into_iter()
                    .flat_map(|(title, expr)| [leaf(title, span), Node::Expr(expr)]);
                ("Test condition and select".into(), children.collect())
            }
            ExprKind::NonUniform(value) => ("Construct nonuniform".into(), all(&[value])),
            ExprKind::Assign { target, value } => (
                "move second child to first child".into(),
                all(&[target, value]),
            ),
            ExprKind::Compound { op, target, value } => {
                let name = self.binary_name(op, target, value);
                (
                    format!(
                        "{} second child into first child",
                        name.trim_start_matches("component-wise ")
                    ),
                    all(&[target, value]),
                )
            }
            ExprKind::Step { op, fixity, target } => {
                let when = if fixity == Fixity::Prefix {
                    "Pre"
                } else {
                    "Post"
                };
                let what = if op == BinaryOp::Add {
                    "Increment"
                } else {
                    "Decrement"
                };
                (format!("{when}-{what}"), all(&[target]))
            }
            ExprKind::Call {
                function,
                arguments,
            } => {
                let name = module.debug_name(function, self.names);
                (
                    format!("Function Call: {name}"),
                    all(&module.expr_lists[arguments]),
                )
            }
            ExprKind::Instruction {
                opcode: Opcode::Core(Op::Kill),
                ..
            } => return leaf("Branch: Kill", span),
            ExprKind::Instruction { opcode, operands } => {
                let operands = module.operands[operands]
                    .iter()
                    .map(|&operand| self.operand(operand, span));
                (words::instruction(opcode, self.names), operands.collect())
            }
            ExprKind::Emit {
                stream,
                vertex: None,
            } => ("RestartStrip".into(), all(&[stream])),
            ExprKind::Emit {
                stream,
                vertex: Some(vertex),
            } => ("Append".into(), all(&[stream, vertex])),
            ExprKind::AtVertex { attribute, vertex } => {
                ("GetAttributeAtVertex".into(), all(&[attribute, vertex]))
            }
            ExprKind::Sequence(exprs) => ("Comma".into(), all(&module.expr_lists[exprs])),
            ExprKind::Bind(value) => (format!("let @{}", value.index()), all(&[value])),
            ExprKind::Bound(value) => (format!("'@{}'", value.index()), Vec::new()),
        };
        Node::Line(format!("{name} ({})", self.result(id)), span, children)
    }

    /// An element of an input or output shows that variable's qualifiers.
    fn result(&self, id: ExprId) -> String {
        let module = self.module;
        if let ExprKind::Index { base, .. } = module.exprs[id].kind
            && let ExprKind::Variable(variable) = module.exprs[base].kind
            && let variable = &module.variables[variable]
            && let Storage::Global(StorageClass::Input | StorageClass::Output) = variable.storage
        {
            return self.qualified(module.ty(id), self.storage(variable), &variable.decorations);
        }
        self.temporary(module.ty(id))
    }

    /// Whether the source names the members of `base` without naming it.
    fn is_nameless(&self, base: ExprId) -> bool {
        match self.module.exprs[base].kind {
            ExprKind::Contents(handle) => self.is_nameless(handle),
            ExprKind::Variable(id) => self.module.variables[id].name == Symbol::EMPTY,
            _ => false,
        }
    }

    fn operand(&self, operand: Operand, span: Span) -> Node {
        match operand {
            Operand::Value(expr) | Operand::Place(expr) => Node::Expr(expr),
            Operand::Literal(number) => leaf(format!("Literal: {number}"), span),
            Operand::ByModel { glsl450, vulkan } => {
                leaf(format!("By memory model: {glsl450} or {vulkan}"), span)
            }
            Operand::Type(ty) => leaf(format!("Type:{}", self.temporary(ty)), span),
            Operand::Text(text) => leaf(format!("Literal: {:?}", self.names.text(text)), span),
        }
    }

    pub(super) fn constant(&self, numbers: &[Number], ty: Type, span: Span) -> Node {
        let mut scalars = Vec::new();
        self.module.list_scalars(ty, &mut scalars);
        let lines = numbers.iter().zip(scalars).map(|(number, scalar)| {
            let name = words::scalar(scalar);
            let line = match scalar.class() {
                ScalarClass::Bool => format!("{} (const {name})", number.as_bool()),
                ScalarClass::Signed => format!("{} (const {name})", number.as_int()),
                ScalarClass::Unsigned => format!("{} (const {name})", number.as_uint()),
                ScalarClass::Float => match number.as_float() {
                    value if value == 0.0 || (1e-5..1e12).contains(&value.abs()) => {
                        format!("{value:.6}")
                    }
                    value => format!("{value:.13e}"),
                },
            };
            leaf(line, span)
        });
        Node::Line("Constant:".into(), span, lines.collect())
    }

    fn component_name(&self, ty: Type) -> String {
        ty.component()
            .map_or_else(|| self.type_text(ty), |scalar| words::scalar(scalar).into())
    }

    fn binary_name(&self, op: BinaryOp, left: ExprId, right: ExprId) -> &'static str {
        use Shape::{Matrix, Scalar, Vector};
        let [left, right] =
            [left, right].map(|expr| self.module.ty(expr).shape().unwrap_or(Scalar));
        match (op, left, right) {
            (BinaryOp::Multiply, Vector(_), Scalar) | (BinaryOp::Multiply, Scalar, Vector(_)) => {
                "vector-scale"
            }
            (BinaryOp::Multiply, Matrix(..), Scalar) | (BinaryOp::Multiply, Scalar, Matrix(..)) => {
                "matrix-scale"
            }
            (BinaryOp::MatrixProduct, Vector(_), _) => "vector-times-matrix",
            (BinaryOp::MatrixProduct, _, Vector(_)) => "matrix-times-vector",
            _ => words::binary(op),
        }
    }
}

fn unary_name(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::Negate => "Negate value",
        UnaryOp::Not => "Negate conditional",
        UnaryOp::Complement => "Bitwise not",
    }
}
