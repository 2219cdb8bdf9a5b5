//! Statements.

use super::Generator;
use super::expressions::made_small;
use super::scopes::CONSTANTS;
use super::text::optional;
use super::types::{Shape, Type};

impl Generator {
    pub(super) fn statements(&mut self, count: usize) -> String {
        (0..count).map(|_| self.statement()).collect()
    }

    fn statement(&mut self) -> String {
        optional(&match self.random.below(16) {
            0 | 1 => self.local(),
            2..5 => {
                let shape = self.shape();
                format!("note(id{shape}({}));\n", self.expression(shape, 2))
            }
            5 => format!("note(id({}));\n", self.integer(2)),
            6 => format!(
                "if ({}) {}else {}",
                self.condition(),
                self.block(),
                self.block()
            ),
            7 => {
                let counter = self.random.pick(&CONSTANTS);
                let head = format!("int {counter} = 0; {counter} < 2; ++{counter}");
                format!("for ({head}) {}", self.block())
            }
            8 => self.hiding_block(),
            9 => self.switch(),
            10 | 11 => self.compound_assignment(),
            _ => self.assignment(),
        })
    }

    fn block(&mut self) -> String {
        format!("{{\n{}}}\n", self.scoped(|it| it.statement()))
    }

    /// A name means one thing in the first half, and another in the second.
    fn hiding_block(&mut self) -> String {
        let (name, ty) = (self.random.pick(&CONSTANTS), self.of_shape(Shape::Scalar));
        let hiding = optional(&format!(
            "{ty} {name} = five + {};\n",
            self.random.below(10)
        ));
        let (note, rest) = (optional(&format!("note(id({name}));\n")), self.block());
        format!("{{\n{note}{hiding}{note}{rest}}}\n")
    }

    fn switch(&mut self) -> String {
        let Some(ty @ Type::Enum(it)) = &self
            .random
            .any(self.types.iter().filter(|ty| ty.is_enum()).cloned())
        else {
            return self.assignment();
        };
        let (value, first, last) = (self.value(ty), &it.enumerators[0], &it.enumerators[2]);
        let cases = format!(
            "case {first}: note(1);\ncase {last}: {}break;\n",
            self.block()
        );
        let name = self.name("v");
        format!("{ty} {name} = {value};\nswitch ({name}) {{\n{cases}default: note(2); break;\n}}\n")
    }

    pub(super) fn local(&mut self) -> String {
        let ty = self.any_type();
        optional(&self.local_of(&ty).1)
    }

    /// Its name and its declaration.
    pub(super) fn local_of(&mut self, ty: &Type) -> (String, String) {
        let (name, value) = (self.name("v"), self.initializer(ty));
        self.variable(&name, ty);
        let text = format!("{} = {value};\n", ty.declare(&name));
        (name, text)
    }

    fn target(&mut self) -> Option<(String, Type)> {
        let shape = self.shape();
        match self.components(shape, true) {
            Some(components) if !self.random.one_in(3) => Some(components),
            _ => self.place(|_| true, true),
        }
    }

    pub(super) fn assignment(&mut self) -> String {
        match self.target() {
            Some((target, ty)) => format!("{target} = {};\n", self.convertible(&ty)),
            None => self.local(),
        }
    }

    fn compound_assignment(&mut self) -> String {
        let operator = self.random.pick(&["+=", "*=", "++", "post"]);
        // DXC cannot increment a swizzle.
        let target = if operator.ends_with('=') {
            self.target()
        } else {
            self.place(|_| true, true)
        };
        let Some((target, ty @ Type::Numeric(scalar, shape))) = &target else {
            return self.assignment();
        };
        let change = match operator {
            _ if *scalar == "bool" => return self.assignment(),
            "++" => format!("++{target}"),
            "post" => format!("{target}++"),
            // Nor can it convert a matrix for a compound assignment.
            operator if matches!(shape, Shape::Matrix(..)) => {
                format!("{target} {operator} {}", self.value(ty))
            }
            operator => format!("{target} {operator} {}", self.convertible(ty)),
        };
        let small = made_small(target, *shape);
        format!("note(id{shape}({change}));\n{target} = {small};\n")
    }

    /// Notes the values of the variables from the `first` on.
    pub(super) fn note_variables(&self, first: usize) -> String {
        let variables = self.variables[first..].iter();
        let notes = variables.map(|it| format!("note({});\n", it.ty.digest(&it.path)));
        notes.map(|note| optional(&note)).collect()
    }
}
