//! Namespaces, enums, globals, and the names that hide each other.

use std::rc::Rc;

use super::Generator;
use super::expressions::as_integer;
use super::functions::{Function, Parameter};
use super::text::optional;
use super::types::{Enum, Shape, Type};

pub(super) const CONSTANTS: [&str; 2] = ["k@", "m@"];
pub(super) const FUNCTIONS: [&str; 2] = ["f@", "g@"];

impl Generator {
    /// With these, each of the names means something everywhere.
    pub(super) fn first_names(&mut self) -> String {
        let constants = CONSTANTS.map(|name| self.constant_again(name));
        let functions = FUNCTIONS.map(|name| self.function_again(name));
        constants.concat() + &functions.concat()
    }

    pub(super) fn names_again(&mut self) -> String {
        let (constant, function) = (self.random.pick(&CONSTANTS), self.random.pick(&FUNCTIONS));
        self.constant_again(constant) + &self.function_again(function)
    }

    fn constant_again(&mut self, name: &str) -> String {
        let path = self.path(name);
        if !self.declared.insert(path.clone()) {
            return String::new();
        }
        let (ty, value) = (self.of_shape(Shape::Scalar), self.random.below(16));
        self.constants.push(format!("::{path}"));
        optional(&format!("static const {ty} {name} = {value};\n"))
    }

    fn function_again(&mut self, name: &str) -> String {
        let (path, ty) = (self.path(name), self.of_shape(Shape::Scalar));
        if !self.declared.insert(format!("{path}({ty})")) {
            return String::new();
        }
        if !self.namespace.is_empty() {
            self.functions.push(Function::alike(path));
        }
        self.alike_function(name, &ty)
    }

    /// It calls nothing, so it does not matter who finds it.
    pub(super) fn alike_function(&mut self, name: &str, ty: &Type) -> String {
        let (tally, constant) = (self.tally(), self.random.pick(&CONSTANTS));
        let body = format!("{tally} return (uint)(x + {constant}) & 15;");
        optional(&format!("uint {name}({ty} x) {{ {body} }}\n"))
    }

    /// Few names are used, so some namespaces are opened again.
    pub(super) fn namespace(&mut self) -> String {
        let name = self
            .random
            .pick(&[["a@", "b@"], ["c@", "d@"]][self.namespace.len()]);
        self.namespace.push(name.to_owned());
        let mut parts = vec![self.declaration()];
        parts.push(self.names_again());
        if self.random.one_in(2) {
            parts.push(self.declaration());
        }
        self.namespace.pop();
        format!("namespace {name} {{\n{}}}\n", parts.concat())
    }

    pub(super) fn global(&mut self) -> String {
        let (name, ty) = (self.name("s"), self.any_type());
        let value = self.of_constants(|it| it.initializer(&ty));
        self.variable(&self.path(&name), &ty);
        format!("static {} = {value};\n", ty.declare(&name))
    }

    /// Runs `write` where nothing that changes is in sight.
    pub(super) fn of_constants(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let variables = std::mem::take(&mut self.variables);
        let may_call = std::mem::replace(&mut self.may_call, false);
        let text = write(self);
        (self.variables, self.may_call) = (variables, may_call);
        text
    }

    pub(super) fn enumeration(&mut self) -> String {
        let (name, is_scoped) = (self.name("E"), self.random.one_in(3));
        let (path, mut names) = (self.path(&name), ["e"; 3].map(|prefix| self.name(prefix)));
        if is_scoped {
            names[1] = self.random.pick(&CONSTANTS).to_owned();
        }
        let mut enumerators = Vec::new();
        for name in &names {
            enumerators.push(match is_scoped || self.random.one_in(2) {
                true => format!("{path}::{name}"),
                false => self.path(name),
            });
        }
        if !is_scoped {
            self.constants
                .extend(enumerators.iter().map(|it| as_integer(it)));
        }
        let ty = Type::Enum(Rc::new(Enum {
            path,
            enumerators,
            is_scoped,
        }));
        self.types.push(ty.clone());

        let ([first, second, last], start) = (names, self.random.below(8));
        let class = if is_scoped { "class " } else { "" };
        let base = self.random.pick(&["", " : uint", " : int"]);
        let list = format!("{first} = {start}, {second}, {last} = {first} + 8");
        let text = format!("enum {class}{name}{base} {{ {list} }};\n");
        text + &self.overloads_beside(&ty)
    }

    /// Overloads on `ty` and on numbers, to be called with either.
    fn overloads_beside(&mut self, ty: &Type) -> String {
        let (name, mut text) = (self.name("o"), String::new());
        let other = self.random.pick(&["uint", "int64_t"]);
        for parameter in [&ty.to_string(), "int", other] {
            let body = format!("{} return (uint)x;", self.tally());
            text += &optional(&format!("uint {name}({parameter} x) {{ {body} }}\n"));
        }
        for ty in [ty.clone(), Type::Numeric(other, Shape::Scalar)] {
            let parameters = vec![Parameter::Exactly(ty)];
            self.functions
                .push(Function::of_uint(self.path(&name), parameters));
        }
        text
    }
}
