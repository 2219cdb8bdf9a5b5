//! Overloads, templates, `out` and `inout`, and calls.

use std::rc::Rc;

use super::scopes::CONSTANTS;
use super::text::{optional, or_else};
use super::types::{Record, Shape, Type};
use super::{Generator, Variable};

/// A way to call one or several functions.
#[derive(Clone)]
pub(super) struct Function {
    pub(super) path: String,
    pub(super) object: Option<Rc<Record>>,
    pub(super) parameters: Vec<Parameter>,
    /// A function with a result changes nothing but `tally`.
    pub(super) result: Option<Type>,
}

/// What an argument may be.
#[derive(Clone)]
pub(super) enum Parameter {
    Exactly(Type),
    Convertible(Type),
    /// Of any scalar type.
    Shaped(Shape),
    Written(Type),
}

impl Function {
    pub(super) fn of_uint(path: String, parameters: Vec<Parameter>) -> Self {
        Self {
            path,
            object: None,
            parameters,
            result: Some(Type::Numeric("uint", Shape::Scalar)),
        }
    }

    /// One of those that may stand for each other.
    pub(super) fn alike(path: String) -> Self {
        Self::of_uint(path, vec![Parameter::Shaped(Shape::Scalar)])
    }
}

impl Generator {
    /// The body of a function with a result. It sees the variables from the `first` on.
    pub(super) fn pure_body(&mut self, first: usize, result: &Type) -> String {
        let mut text = self.tally();
        if let Some(Variable { path, ty, .. }) = self.random.any(self.variables[first..].to_vec()) {
            text += &optional(&format!(" tally += {};", ty.digest(&path)));
        }
        format!("{{ {text} return {}; }}\n", self.convertible(result))
    }

    /// The parameters and body of a function with a result. The last parameter may have a default.
    pub(super) fn pure_function(&mut self, name: &str) -> (Function, String) {
        let (result, first) = (self.named_type(), self.variables.len());
        let (ty, default) = (self.any_type(), self.random.pick(&CONSTANTS));
        let (parameter, mut parameters) =
            (self.name("p"), vec![Parameter::Convertible(ty.clone())]);
        self.variable(&parameter, &ty);
        let mut list = ty.declare(&parameter);
        if self.random.one_in(2) {
            let ty = self.of_shape(Shape::Scalar);
            let hiding = self.random.pick(&CONSTANTS);
            list += &format!(", {ty} {hiding} = ::{default}");
            if self.random.one_in(2) {
                parameters.push(Parameter::Convertible(ty));
            }
        }
        let body = self.pure_body(first, &result);
        self.variables.truncate(first);
        let text = format!("{result} {name}({list}) {body}");
        let function = Function {
            path: name.to_owned(),
            object: None,
            parameters,
            result: Some(result),
        };
        (function, text)
    }

    pub(super) fn overloads(&mut self) -> String {
        let name = self.name("o");
        let shapes: Vec<_> = (0..self.random.pick(&[1, 2, 2, 3]))
            .map(|_| self.shape())
            .collect();
        let (mut lists, mut text) = (Vec::new(), String::new());
        for _ in 0..2 + self.random.below(2) {
            let mut types = Vec::new();
            for &shape in &shapes {
                let shape = match (self.random.below(6), shape) {
                    (0, Shape::Scalar) => Shape::Vector(2),
                    (0, Shape::Vector(size)) => Shape::of_count(size - 1),
                    _ => shape,
                };
                types.push(self.of_shape(shape));
            }
            if lists.contains(&types) {
                continue;
            }
            let parameters = types.iter().zip(["x", "y", "z"]);
            let list: Vec<_> = parameters.map(|(ty, name)| ty.declare(name)).collect();
            let body = format!("{} return {} % 13;", self.tally(), types[0].digest("x"));
            text += &optional(&format!("uint {name}({}) {{ {body} }}\n", list.join(", ")));
            lists.push(types);
        }
        let parameters = shapes.into_iter().map(Parameter::Shaped).collect();
        let function = Function::of_uint(self.path(&name), parameters);
        // Only one call, since each may be ambiguous.
        let call = self.of_constants(|it| it.exercise(&function));
        self.exercises.push(call);
        text
    }

    pub(super) fn template(&mut self) -> String {
        let (name, ty) = (self.name("t"), self.member_type());
        let result = Type::Numeric("uint", Shape::Scalar);
        let (mut head, mut arguments) = ("typename T".to_owned(), Vec::new());
        let spelled = match ty {
            Type::Numeric(_, Shape::Vector(_)) if self.random.one_in(2) => {
                head += ", int N";
                "vector<T, N>"
            }
            _ => "T",
        };
        if self.random.one_in(3) {
            let (constant, value) = (self.random.pick(&CONSTANTS), self.random.below(16));
            head += &format!(", uint {constant} = {value}");
        }
        let parameter = match &ty {
            _ if spelled == "T" && self.random.one_in(3) => {
                arguments.push(ty.to_string());
                Parameter::Convertible(ty.clone())
            }
            Type::Numeric(_, shape) => Parameter::Shaped(*shape),
            _ => Parameter::Exactly(ty.clone()),
        };
        let body = |it: &mut Self| {
            it.scoped(|it| {
                it.variable("x", &ty);
                it.pure_body(it.variables.len() - 1, &result)
            })
        };
        let mut text = format!("template<{head}> uint {name}({spelled} x) {}", body(self));
        if self.random.one_in(2) {
            text += &optional(&format!("template<> uint {name}({ty} x) {}", body(self)));
        }
        let path = match arguments.is_empty() {
            true => self.path(&name),
            false => format!("{}<{} >", self.path(&name), arguments.join(", ")),
        };
        self.functions
            .push(Function::of_uint(path.clone(), vec![parameter]));
        self.functions
            .push(Function::of_uint(path, vec![Parameter::Exactly(ty)]));
        text
    }

    pub(super) fn procedure(&mut self) -> String {
        let name = self.name("w");
        let (mut function, text) = self.void_function(&name);
        function.path = self.path(&name);
        self.functions.push(function);
        text
    }

    /// It writes its parameters, and whatever else it can see.
    pub(super) fn void_function(&mut self, name: &str) -> (Function, String) {
        let (first, mut ty) = (self.variables.len(), self.any_type());
        let (mut parameters, mut list, mut body) = (Vec::new(), Vec::new(), String::new());
        for _ in 0..1 + self.random.below(2) {
            if self.random.one_in(3) {
                ty = self.any_type();
            }
            let (name, way) = (
                self.name("p"),
                self.random.pick(&["in", "out", "inout", "inout"]),
            );
            let assignment = format!("{name} = {};\n", self.convertible(&ty));
            body += &match way {
                "out" => assignment,
                _ => optional(&format!("note({});\n{assignment}", ty.digest(&name))),
            };
            self.variable(&name, &ty);
            list.push(format!("{way} {}", ty.declare(&name)));
            parameters.push(match way {
                "in" => Parameter::Convertible(ty.clone()),
                _ => Parameter::Written(ty.clone()),
            });
        }
        body += &self.statements(1);
        body += &optional(&self.assignment());
        self.variables.truncate(first);
        let function = Function {
            path: name.to_owned(),
            object: None,
            parameters,
            result: None,
        };
        (
            function,
            format!("void {name}({}) {{\n{body}}}\n", list.join(", ")),
        )
    }

    /// A call of a function whose result is `wanted`. Its arguments make no calls.
    pub(super) fn call_giving(&mut self, wanted: impl Fn(&Type) -> bool) -> Option<String> {
        let fits = |it: &&Function| self.may_call && it.result.as_ref().is_some_and(&wanted);
        let fitting: Vec<_> = self.functions.iter().filter(fits).cloned().collect();
        let function = self.random.any(fitting)?;
        self.may_call = false;
        let call = self.pure_call(&function);
        self.may_call = true;
        Some(call)
    }

    fn pure_call(&mut self, function: &Function) -> String {
        let arguments: Vec<_> = function
            .parameters
            .iter()
            .map(|it| self.argument(it))
            .collect();
        let (path, arguments) = (&function.path, arguments.join(", "));
        let Some(record) = &function.object else {
            return format!("{path}({arguments})");
        };
        let ty = Type::Record(record.clone());
        match path.strip_prefix("operator") {
            Some("()") => format!("{}({arguments})", self.value(&ty)),
            Some("[]") => format!("{}[{arguments}]", self.value(&ty)),
            Some(operator) => format!("({} {operator} {arguments})", self.value(&ty)),
            None => format!("{}.{path}({arguments})", self.convertible(&ty)),
        }
    }

    fn argument(&mut self, parameter: &Parameter) -> String {
        match parameter {
            Parameter::Exactly(ty) => self.value(ty),
            Parameter::Convertible(ty) | Parameter::Written(ty) => self.convertible(ty),
            Parameter::Shaped(Shape::Scalar) if self.random.one_in(2) => self.typed_scalar(),
            Parameter::Shaped(shape @ (Shape::Vector(_) | Shape::Matrix(..)))
                if self.random.one_in(2) =>
            {
                self.small(*shape)
            }
            Parameter::Shaped(shape) => {
                let ty = self.of_shape(*shape);
                self.value(&ty)
            }
        }
    }

    /// Statements that call `function`.
    pub(super) fn exercise(&mut self, function: &Function) -> String {
        optional(&match &function.result {
            Some(ty) if ty.is_aggregate() => {
                let (name, call) = (self.name("v"), self.pure_call(function));
                self.variable(&name, ty);
                format!("{ty} {name} = {};\n", or_else(&call, &ty.filled_with("1")))
            }
            Some(ty) => format!("note({});\n", ty.digest(&self.pure_call(function))),
            None => self.void_call(function),
        })
    }

    /// Two arguments may be one variable, and the callee may reach it by other ways too. DXC passes
    /// variables by reference, against HLSL's rules, so with `COPIES` the copies are spelled out.
    fn void_call(&mut self, function: &Function) -> String {
        let (mut locals, mut copies_in, mut copies_out) = <(String, String, String)>::default();
        let (mut arguments, mut copies) = (Vec::new(), Vec::new());
        let mut callee = function.path.clone();
        if let Some(record) = &function.object {
            let (object, declaration) = self.local_of(&Type::Record(record.clone()));
            (callee, locals) = (format!("{object}.{callee}"), declaration);
        }
        let object = function.object.as_ref().and_then(|_| self.variables.pop());
        for parameter in &function.parameters {
            let Parameter::Written(ty) = parameter else {
                let argument = self.argument(parameter);
                arguments.push(argument.clone());
                copies.push(argument);
                continue;
            };
            let found = match ty {
                Type::Numeric(_, shape) if self.random.one_in(2) => self.components(*shape, true),
                _ => self.place(|part| part == ty, true),
            };
            let place = found.map(|(place, _)| place).unwrap_or_else(|| {
                let (name, declaration) = self.local_of(ty);
                locals += &declaration;
                name
            });
            let copy = self.name("c");
            copies_in += &format!("{} = {place}; ", ty.declare(&copy));
            copies_out += &format!(" {place} = {copy};");
            arguments.push(place);
            copies.push(copy);
        }
        self.variables.extend(object);
        let [arguments, copies] = [arguments, copies].map(|list| list.join(", "));
        format!(
            "{locals}#ifdef COPIES\n{copies_in}{callee}({copies});{copies_out}\n\
             #else\n{callee}({arguments});\n#endif\n"
        )
    }
}
