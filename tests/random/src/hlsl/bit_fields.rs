//! Structs of bit-fields. What they hold is not small, so they keep to themselves.

use super::Generator;
use super::text::optional;

impl Generator {
    pub(super) fn bit_fields(&mut self) -> String {
        let (name, mut members) = (self.name("B"), String::new());
        let fields = &["a", "b", "c", "d"][..2 + self.random.below(3)];
        let usual = self.random.pick(&["uint", "uint", "int"]);
        let mut is_mixed = false;
        for field in fields {
            let ty = self.random.pick(&[usual, usual, usual, "int", "uint"]);
            is_mixed |= ty != usual;
            members += &match self.random.pick(&[0, 1, 3, 5, 8, 8, 12, 16, 24, 31]) {
                0 => format!("{ty} {field}; "),
                width => format!("{ty} {field} : {width}; "),
            };
        }
        let path = self.path(&name);
        let exercise = self.of_constants(|it| it.use_bit_fields(&path, fields));
        self.exercises.push(optional(&exercise));
        // DXC's `sizeof` lets an `int` and a `uint` share a word, though its layout does not.
        if !is_mixed {
            self.exercises
                .push(optional(&format!("note(sizeof({path}));\n")));
        }
        format!("struct {name} {{ {members}}};\n")
    }

    fn use_bit_fields(&mut self, ty: &str, fields: &[&str]) -> String {
        let start = match self.random.below(3) {
            0 => format!("({ty})0"),
            1 => format!("({ty})(uint){}", self.integer(1)),
            _ => {
                let values: Vec<_> = fields
                    .iter()
                    .map(|_| format!("(int){}", self.integer(0)))
                    .collect();
                format!("{{ {} }}", values.join(", "))
            }
        };
        let mut text = format!("{{\n{ty} bits = {start};\n");
        for _ in 0..3 {
            let field = format!("bits.{}", self.random.pick(fields));
            text += &optional(
                &match self.random.pick(&["=", "=", "+=", "^=", "-=", "++", "--"]) {
                    step @ ("++" | "--") => format!("{field}{step};\n"),
                    operator => format!("{field} {operator} {};\n", self.integer(1)),
                },
            );
        }
        for field in fields {
            text += &optional(&format!("note(id(bits.{field}));\n"));
        }
        text + "}\n"
    }
}
