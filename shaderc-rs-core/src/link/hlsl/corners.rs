//! A pixel shader's `GetAttributeAtVertex`.
//!
//! An input that is read so becomes an array with an element for each corner of the triangle, and
//! its plain value is that of the first. A function that reads a parameter so gets one more
//! parameter, in which its callers pass that array.

use ::spirv::Decoration as Kind;

use super::Argument;
use super::messages;
use crate::hash::Map;
use crate::link::Linker;
use crate::source::Symbol;
use crate::tree::{
    Direction, Expr, ExprId, ExprKind, FunctionId, Length, Storage, Type, Variable, VariableId,
};

const CORNERS: u32 = 3;

/// A part of a parameter that is no struct and holds none.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Attribute {
    parameter: VariableId,
    path: Vec<usize>,
}

struct Redirector<'r, 'a> {
    linker: &'r mut Linker<'a>,
    entry: FunctionId,
    arguments: &'r [Argument],
    /// The variable that holds each attribute at all corners.
    arrays: Map<Attribute, VariableId>,
}

/// `arguments` are those with which the wrapper calls `entry`.
pub(super) fn redirect_reads(linker: &mut Linker, entry: FunctionId, arguments: &[Argument]) {
    let (exprs, mut rest) = (linker.module.exprs.ids(), linker.module.exprs.as_slice());
    while let [first, others @ ..] = rest
        && !matches!(first.kind, ExprKind::AtVertex { .. })
    {
        rest = others;
    }
    if rest.is_empty() {
        return;
    }
    let mut redirector = Redirector {
        linker,
        entry,
        arguments,
        arrays: Map::default(),
    };
    for expr in exprs {
        if let ExprKind::AtVertex { attribute, vertex } = redirector.linker.module.exprs[expr].kind
        {
            let read = redirector.read(attribute, vertex);
            redirector.linker.replace(expr, read);
        }
    }
}

impl Redirector<'_, '_> {
    /// `value` at the corner `vertex`.
    fn read(&mut self, value: ExprId, vertex: ExprId) -> ExprId {
        let module = &*self.linker.module;
        let Expr {
            mut kind, ty, span, ..
        } = module.exprs[value];
        if let ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } = &mut kind
            && !matches!(module.types.innermost(module.ty(*base)), Type::Struct(_))
        {
            *base = self.read(*base, vertex);
            return self.linker.module.add(kind, ty, span);
        }
        let array = self.attribute(value).and_then(|of| self.array(of, ty));
        let module = &mut *self.linker.module;
        let Some(array) = array else {
            let problem = messages::not_an_attribute(span);
            self.linker.diagnostics.report(problem);
            return module.error(span);
        };
        let array = module.variable(array, span);
        let element = module.index(array, vertex, span);
        module.coerce(element, ty)
    }

    fn attribute(&self, value: ExprId) -> Option<Attribute> {
        let module = &*self.linker.module;
        let (base, position) = match module.exprs[value].kind {
            ExprKind::Variable(parameter) => {
                let path = Vec::new();
                return Some(Attribute { parameter, path });
            }
            ExprKind::Member { base, index } => (base, index as usize),
            ExprKind::Index { base, index } => (base, module.constant_int(index)? as usize),
            _ => return None,
        };
        let mut attribute = self.attribute(base)?;
        attribute.path.push(position);
        Some(attribute)
    }

    fn array(&mut self, attribute: Attribute, ty: Type) -> Option<VariableId> {
        if let Some(&known) = self.arrays.get(&attribute) {
            return Some(known);
        }
        let functions = &self.linker.module.functions;
        let (function, position) = functions.ids().into_iter().find_map(|id| {
            let mut parameters = functions[id].parameters.iter();
            Some((id, parameters.position(|&id| id == attribute.parameter)?))
        })?;
        let array = if function == self.entry {
            let mut inputs = self.arguments[position].inputs.iter();
            self.widen_input(inputs.find(|port| *port.path == *attribute.path)?.variable)?
        } else {
            self.add_parameter(function, position, &attribute.path, ty)
        };
        self.arrays.insert(attribute, array);
        Some(array)
    }

    fn widen_input(&mut self, input: VariableId) -> Option<VariableId> {
        let module = &mut *self.linker.module;
        let variable = &mut module.variables[input];
        if !variable.decorations.has(Kind::Flat) || variable.decorations.has(Kind::BuiltIn) {
            return None;
        }
        variable.decorations.remove(Kind::Flat);
        variable.decorations.set(Kind::PerVertexKHR);
        variable.ty = module.types.array(variable.ty, Length::Fixed(CORNERS));
        for expr in module.exprs.ids() {
            let module = &mut *self.linker.module;
            if matches!(module.exprs[expr].kind, ExprKind::Variable(id) if id == input) {
                let span = module.span(expr);
                let array = module.variable(input, span);
                let first = module.part(array, 0, span);
                self.linker.replace(expr, first);
            }
        }
        Some(input)
    }

    /// For the part at `path`, of type `ty`, of the parameter at `position`.
    fn add_parameter(
        &mut self,
        function: FunctionId,
        position: usize,
        path: &[usize],
        ty: Type,
    ) -> VariableId {
        let module = &mut *self.linker.module;
        let ty = module.types.array(ty, Length::Fixed(CORNERS));
        let storage = Storage::Parameter(Direction::In);
        let parameter = Variable::new(Symbol::EMPTY, ty, storage, module.functions[function].span);
        let parameter = module.variables.push(parameter);
        module.functions[function].parameters.push(parameter);
        for call in module.exprs.ids() {
            let module = &mut *self.linker.module;
            let mut arguments = match module.exprs[call].kind {
                ExprKind::Call {
                    function: callee,
                    arguments,
                } if callee == function => module.expr_lists[arguments].to_vec(),
                _ => continue,
            };
            let span = module.span(arguments[position]);
            let value = path
                .iter()
                .fold(arguments[position], |of, &at| module.part(of, at, span));
            let corners = [0, 1, 2].map(|corner| module.uint(corner, span));
            let corners = corners.map(|corner| self.read(value, corner));
            let module = &mut *self.linker.module;
            arguments.push(module.construct(ty, &corners, span));
            let arguments = module.expr_lists.push_all(&arguments);
            module.exprs[call].kind = ExprKind::Call {
                function,
                arguments,
            };
        }
        parameter
    }
}
