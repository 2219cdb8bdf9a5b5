//! Structs: members, bases, methods, operators, and templates of them.

use std::rc::Rc;

use super::functions::{Function, Parameter};
use super::scopes::{CONSTANTS, FUNCTIONS};
use super::text::optional;
use super::types::{Record, Shape, Type};
use super::{Generator, Variable};

const MOST_SCALARS: usize = 10;

/// What stands in for a cast from a scalar, if DXC cannot make that.
fn maker(ty: &Type, name: &str) -> String {
    if !ty.is_nested() {
        return String::new();
    }
    let leaves = ty.leaves("made").into_iter().zip(0..);
    let body: String = leaves
        .map(|((leaf, _), index)| format!("{leaf} = x ^ {index}; "))
        .collect();
    optional(&format!(
        "{ty} make{name}(uint x) {{ {ty} made; {body}return made; }}\n"
    ))
}

impl Generator {
    pub(super) fn record(&mut self) -> String {
        let name = self.name("S");
        let bases = self.types.iter().filter_map(|ty| match ty {
            Type::Record(record) if ty.count() < MOST_SCALARS => Some(record.clone()),
            _ => None,
        });
        let base = self
            .random
            .any(bases.collect::<Vec<_>>())
            .filter(|_| !self.random.one_in(3));
        let mut record = Record {
            path: self.path(&name),
            maker: self.path(&format!("make{name}")),
            fields: base.iter().flat_map(|base| base.fields.clone()).collect(),
            base,
        };
        let inherited = record.fields.len();

        // A template's parameter is the type of the first field, or the base.
        let (mut head, mut members) = (format!("struct {name}"), String::new());
        let mut base = record.base.as_ref().map(|base| base.path.clone());
        let (first, mut spelled) = (self.member_type(), None);
        if self.random.one_in(3) {
            let argument = match &mut base {
                Some(base) if self.random.one_in(2) => std::mem::replace(base, "T".to_owned()),
                _ => {
                    spelled = Some("T");
                    first.to_string()
                }
            };
            record.path += &format!("<{argument} >");
            head = format!("template<typename T> {head}");
        }
        head.extend(base.map(|base| format!(" : {base}")));
        let field = self.name("n");
        members += &format!(
            "{} {field};\n",
            spelled.map_or(first.to_string(), str::to_owned)
        );
        record.fields.push((field, first));
        let (field, second) = (self.name("n"), self.any_type());
        let count: usize = record.fields.iter().map(|(_, ty)| ty.count()).sum();
        if count + second.count() <= MOST_SCALARS && !second.is_enum() {
            members += &format!("{};\n", second.declare(&field));
            record.fields.push((field, second));
        }

        let record = Rc::new(record);
        members += &self.methods(&record, inherited);
        members += &self.members_again(&record);
        let ty = Type::Record(record);
        self.types.push(ty.clone());
        format!("{head} {{\n{members}}};\n{}", maker(&ty, &name))
    }

    fn methods(&mut self, record: &Rc<Record>, inherited: usize) -> String {
        self.scoped(|it| {
            let first = it.variables.len();
            for (index, (name, ty)) in record.fields.iter().enumerate() {
                let may_depend = index < inherited && record.is_instance();
                let object = if may_depend || it.random.one_in(4) {
                    "this."
                } else {
                    ""
                };
                it.variables.push(Variable {
                    path: format!("{object}{name}"),
                    ty: ty.clone(),
                    is_writable: true,
                });
            }
            let name = it.name("h");
            let (mut function, text) = match it.random.below(4) {
                0 => it.void_function(&name),
                1 => it.operator(first),
                _ => it.pure_function(&name),
            };
            function.object = Some(record.clone());
            it.functions.push(function);
            optional(&text)
        })
    }

    /// The fields are the variables from the `first` on.
    fn operator(&mut self, first: usize) -> (Function, String) {
        let operator = self
            .random
            .pick(&["+", "*", "-", "<", "==", "&", "()", "[]"]);
        let (ty, result) = (self.named_type(), self.named_type());
        self.variable("x", &ty);
        let body = self.pure_body(first, &result);
        let text = format!("{result} operator{operator}({ty} x) {body}");
        let function = Function {
            path: format!("operator{operator}"),
            object: None,
            parameters: vec![match operator {
                "[]" => Parameter::Exactly(ty),
                _ => Parameter::Convertible(ty),
            }],
            result: Some(result),
        };
        (function, text)
    }

    /// They come last, but the methods before them see them, as do those of derived structs.
    fn members_again(&mut self, record: &Rc<Record>) -> String {
        let mut text = String::new();
        if self.random.one_in(2) {
            let (name, value) = (self.random.pick(&CONSTANTS), self.random.below(16));
            let ty = self.random.pick(&["int", "uint"]);
            text += &optional(&format!("static const {ty} {name} = {value};\n"));
            self.constants.push(format!("{}::{name}", record.path));
        }
        if self.random.one_in(2) {
            let (name, ty) = (self.random.pick(&FUNCTIONS), self.of_shape(Shape::Scalar));
            let mut function = Function::alike(name.to_owned());
            let mut method = self.alike_function(name, &ty);
            if self.random.one_in(3) {
                function.path = format!("{}::{name}", record.path);
                method = method.replacen("uint", "static uint", 1);
            } else {
                function.object = Some(record.clone());
            }
            self.functions.push(function);
            text += &method;
        }
        text
    }

    /// A template of a struct with full and partial specializations, each with its own `value`.
    pub(super) fn traits(&mut self) -> String {
        let name = self.name("Q");
        let (some, other) = (self.named_type(), self.numeric());
        let forms = [
            ("typename T, typename U", String::new()),
            ("", format!("<{some}, {other} >")),
            ("typename T", "<T, T>".to_owned()),
            ("typename T, int N", "<vector<T, N>, T>".to_owned()),
            (
                "typename T, int R, int C",
                "<matrix<T, R, C>, bool>".to_owned(),
            ),
            ("typename T, int N", "<T[N], uint>".to_owned()),
        ];
        let mut text = String::new();
        for (value, (head, pattern)) in forms.iter().enumerate() {
            let body = format!("static const uint value = {value};");
            text += &optional(&format!(
                "template<{head}> struct {name}{pattern} {{ {body} }};\n"
            ));
        }
        for _ in 0..3 {
            let first = if self.random.one_in(3) {
                some.clone()
            } else {
                self.any_type()
            };
            let second = match (&first, self.random.below(4)) {
                (Type::Numeric(scalar, _), 0) => Type::Numeric(scalar, Shape::Scalar),
                (_, 1) => Type::Numeric(self.random.pick(&["bool", "uint"]), Shape::Scalar),
                (_, 2) => first.clone(),
                _ => other.clone(),
            };
            let constant = format!("{}<{first}, {second} >::value", self.path(&name));
            self.exercises
                .push(optional(&format!("note({constant});\n")));
            self.constants.push(constant);
        }
        text
    }
}
