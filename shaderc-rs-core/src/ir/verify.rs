//! Checks the rules of [`function`](super::function), and the types of what moves values.

use ::spirv::Op as Spv;

use super::{ConstantId, Function, InstId, Module, Op, Operand, Type, TypeId, Value};
use crate::source::Names;

/// Panics if a function breaks a rule, which is always a fault of the compiler. A function with an
/// empty body counts as deleted.
pub(crate) fn verify(module: &Module, names: &Names, after: &str) {
    for function in module.functions.as_slice() {
        verify_function(module, function, names, after);
    }
}

pub(crate) fn verify_function(module: &Module, function: &Function, names: &Names, after: &str) {
    let mut verifier = Verifier {
        module,
        function,
        open: Vec::new(),
        scope: Vec::new(),
        in_scope: vec![false; function.body.len()],
        terminated: false,
        takes_params: true,
    };
    let mut outcome = Ok(());
    for id in function.body.ids() {
        outcome = verifier
            .inst(id)
            .map_err(|rule| format!("{:?} at {}: {rule}", function.body[id].op, id.index()));
        if outcome.is_err() {
            break;
        }
    }
    if outcome.is_ok()
        && function.body.len() > 0
        && !(verifier.terminated && verifier.open.is_empty())
    {
        outcome = Err("the body does not end".to_owned());
    }
    if let Err(fault) = outcome {
        #[cfg(any(test, feature = "commands"))]
        let fault = fault + "\n" + &super::text::print_function(module, function, names);
        panic!(
            "invalid IR in `{}` after {after}: {fault}",
            names.text(function.name)
        );
    }
}

type Kind = Option<TypeId>;
type Outcome = Result<(), &'static str>;

fn require(holds: bool, rule: &'static str) -> Outcome {
    if holds { Ok(()) } else { Err(rule) }
}

/// A construct whose `End` is still to come.
struct Open {
    opener: InstId,
    /// The marker that began the current block.
    marker: Op,
    /// How many values are in scope where each of its blocks begins.
    scope: usize,
    defaults: u32,
    /// The types that each exit carries to the next marker, and to the `End`.
    to_next: Vec<Vec<Kind>>,
    to_end: Vec<Vec<Kind>>,
}

struct Verifier<'a> {
    module: &'a Module,
    function: &'a Function,
    open: Vec<Open>,
    scope: Vec<InstId>,
    in_scope: Vec<bool>,
    terminated: bool,
    takes_params: bool,
}

impl Verifier<'_> {
    fn inst(&mut self, id: InstId) -> Outcome {
        let op = self.function.body[id].op;
        if op == Op::Nop {
            return Ok(());
        }
        let closes = op.divides() || op == Op::End;
        require(
            self.terminated == closes,
            "a block ends with exactly one terminator",
        )?;
        if closes {
            let scope = self.open.last().ok_or("no construct is open")?.scope;
            for value in self.scope.drain(scope..) {
                self.in_scope[value.index()] = false;
            }
        }
        let mut types = Vec::new();
        for value in self
            .function
            .operands_of(id)
            .iter()
            .filter_map(|operand| operand.as_value())
        {
            if let Value::Local(inst) = value {
                require(
                    self.in_scope.get(inst.index()) == Some(&true),
                    "an operand is out of scope",
                )?;
            }
            types.push(self.kind(self.module.type_of(self.function, value)));
        }
        match op {
            Op::Param(_) => require(self.takes_params, "a parameter follows no marker")?,
            _ if op.opens() => self.opener(id, types)?,
            _ if closes => self.closer(id, types)?,
            _ if op.is_terminator() => self.terminator(id, types)?,
            _ => self.operation(id, &types)?,
        }
        self.terminated = op.is_terminator() || matches!(op, Op::Switch(_));
        self.takes_params = matches!(op, Op::Param(_) | Op::Loop(_)) || closes && op != Op::Else;
        let inst = self.function.body[id];
        if inst.ty != TypeId::VOID || matches!(inst.op, Op::Function(_)) {
            self.scope.push(id);
            self.in_scope[id.index()] = true;
        }
        Ok(())
    }

    /// What is compared of a type. Until legalising is done, an image with a format may stand for
    /// one without, so all images count as one.
    fn kind(&self, ty: TypeId) -> Kind {
        let types = &self.module.types;
        (!matches!(types[types.innermost(ty)], Type::Image(_))).then_some(ty)
    }

    fn params(&self, function: &Function, position: usize) -> Vec<Kind> {
        function
            .params_at(position)
            .map(|param| self.kind(function.body[param].ty))
            .collect()
    }

    fn opener(&mut self, id: InstId, types: Vec<Kind>) -> Outcome {
        let marker = self.function.body[id].op;
        let params = self.params(self.function, id.index() + 1);
        match marker {
            Op::If(_) => require(types == [Some(TypeId::BOOL)], "the condition is not a bool")?,
            Op::Switch(_) => require(types.len() == 1, "there is no selector")?,
            _ => require(
                types == params,
                "the first values do not fit the parameters",
            )?,
        }
        let scope = self.scope.len() + params.len();
        self.open.push(Open {
            opener: id,
            marker,
            scope,
            defaults: 0,
            to_next: Vec::new(),
            to_end: Vec::new(),
        });
        Ok(())
    }

    fn closer(&mut self, id: InstId, types: Vec<Kind>) -> Outcome {
        let op = self.function.body[id].op;
        let params = self.params(self.function, id.index() + 1);
        let mut open = self.open.pop().ok_or("no construct is open")?;
        let in_order = match (open.marker, op) {
            (Op::If(_), Op::Else) | (Op::Loop(_), Op::Continuing) => true,
            (Op::Switch(_) | Op::Case | Op::Default, Op::Case | Op::Default) => true,
            (Op::Else | Op::Continuing, Op::End) => true,
            (Op::Case | Op::Default, Op::End) => open.defaults == 1 && open.to_next.is_empty(),
            _ => false,
        };
        require(in_order, "the markers are out of order")?;
        if matches!(op, Op::Case | Op::Default) {
            open.to_next.push(types);
        }
        let arriving = std::mem::take(if op == Op::End {
            &mut open.to_end
        } else {
            &mut open.to_next
        });
        require(
            arriving.iter().all(|types| *types == params),
            "an exit's values do not fit the parameters",
        )?;
        if op == Op::End {
            let outer = open.scope - self.function.params_at(open.opener.index() + 1).count();
            for value in self.scope.drain(outer..) {
                self.in_scope[value.index()] = false;
            }
        } else {
            open.marker = op;
            open.defaults += u32::from(op == Op::Default);
            self.open.push(open);
        }
        Ok(())
    }

    fn terminator(&mut self, id: InstId, mut types: Vec<Kind>) -> Outcome {
        let op = self.function.body[id].op;
        let is_loop = |open: &&mut Open| matches!(open.marker, Op::Loop(_) | Op::Continuing);
        let is_if = |open: &&mut Open| matches!(open.marker, Op::If(_) | Op::Else);
        let result = self.kind(self.function.result);
        let looping = match (op, self.open.last()) {
            (Op::Repeat, Some(open)) => self.params(self.function, open.opener.index() + 1),
            _ => Vec::new(),
        };
        let mut outwards = self.open.iter_mut().rev();
        let target = match op {
            Op::ExitIf => outwards.next().filter(is_if),
            Op::FallThrough => outwards
                .next()
                .filter(|open| !is_if(open) && !is_loop(open)),
            Op::ExitSwitch => outwards
                .find(|open| !is_if(open))
                .filter(|open| !is_loop(open)),
            Op::ExitLoop | Op::Continue => outwards
                .find(is_loop)
                .filter(|open| open.marker != Op::Continuing),
            Op::Repeat => outwards.next().filter(|open| open.marker == Op::Continuing),
            _ => {
                require(
                    outwards.all(|open| open.marker != Op::Continuing),
                    "it leaves a continuing block",
                )?;
                let given = types.first().copied().unwrap_or(Some(TypeId::VOID));
                return require(
                    op != Op::Return || given == result,
                    "the result has the wrong type",
                );
            }
        };
        let target = target.ok_or("the exit is out of place")?;
        if op == Op::Repeat {
            let expected = [vec![Some(TypeId::BOOL)], looping].concat();
            require(
                types.starts_with(&expected),
                "the next values do not fit the parameters",
            )?;
            if self.function.operands_of(id)[0] == Operand::constant(ConstantId::TRUE) {
                return Ok(());
            }
            types.drain(..expected.len());
        }
        match op {
            Op::FallThrough | Op::Continue => target.to_next.push(types),
            _ => target.to_end.push(types),
        }
        Ok(())
    }

    fn operation(&self, id: InstId, types: &[Kind]) -> Outcome {
        let inst = self.function.body[id];
        let pointee = |pointer: Kind| Some(self.kind(self.module.types.pointee(pointer?)?));
        let fits = match (inst.op, types) {
            (Op::Variable(_), _) => pointee(Some(inst.ty)).is_some(),
            // Inline SPIR-V may declare a pointer type of its own.
            (Op::Core(Spv::Load | Spv::Store), [Some(pointer), ..])
                if matches!(self.module.types[*pointer], Type::Opaque { .. }) =>
            {
                true
            }
            (Op::Core(Spv::Load), [pointer, ..]) => pointee(*pointer) == Some(self.kind(inst.ty)),
            (Op::Core(Spv::Store), [pointer, value, ..]) => pointee(*pointer) == Some(*value),
            (Op::Call(callee), _) => {
                let callee = &self.module.functions[callee];
                callee.result == inst.ty && self.params(callee, 0) == types
            }
            _ => true,
        };
        require(fits, "the types do not fit")
    }
}
