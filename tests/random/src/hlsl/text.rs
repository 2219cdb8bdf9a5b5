//! The text of a program, with marks around the parts that a shrinker may cut.

const OPEN: char = '⟦';
const SIMPLE: char = '¦';
const CLOSE: char = '⟧';

/// `full`, which `simple` may replace without making the program's results undefined.
pub(super) fn or_else(full: &str, simple: &str) -> String {
    format!("{OPEN}{full}{SIMPLE}{simple}{CLOSE}")
}

pub(super) fn optional(text: &str) -> String {
    or_else(text, "")
}

fn unmarked(marked: &str, place: &str) -> String {
    let (mut source, mut is_hidden) = (String::new(), false);
    for character in marked.chars() {
        match character {
            OPEN => {}
            SIMPLE | CLOSE => is_hidden = character == SIMPLE,
            _ if is_hidden => {}
            '@' => source += place,
            _ => source.push(character),
        }
    }
    source
}

/// Whether `marked` is a number without a suffix.
pub(super) fn is_bare_literal(marked: &str) -> bool {
    unmarked(marked, "").parse::<f64>().is_ok()
}

/// Declarations, among them `void run@()`. Each `@` stands for the program's place in a shader, so
/// that several can share one without a namespace around each.
#[derive(Clone)]
pub struct Program {
    pub(super) marked: String,
}

impl Program {
    /// The source without the marks.
    pub fn source(&self, place: &str) -> String {
        unmarked(&self.marked, place)
    }

    /// Cuts what can be cut while `holds`. Uses go before declarations, and wholes before parts.
    pub fn shrink(mut self, mut holds: impl FnMut(&Self) -> bool) -> Self {
        let mut untried = self.marked.len();
        while let Some(close) = self.marked[..untried].rfind(CLOSE) {
            let (open, smaller) = self.cut(close);
            untried = close;
            if holds(&smaller) {
                (self, untried) = (smaller, open);
            }
        }
        self
    }

    /// Where the part that ends at `close` starts, and the program with its simple form.
    fn cut(&self, close: usize) -> (usize, Self) {
        let (before, after) = (&self.marked[..close], &self.marked[close..]);
        let (full, simple) = before
            .rsplit_once(SIMPLE)
            .expect("a part has a simple form");
        let mut depth = 1;
        let open = full.rfind(|character| {
            depth += i32::from(character == CLOSE) - i32::from(character == OPEN);
            depth == 0
        });
        let open = open.expect("marks are balanced");
        let marked = [&full[..open], simple, &after[CLOSE.len_utf8()..]].concat();
        (open, Self { marked })
    }
}

#[test]
fn shrinking_keeps_only_what_matters() {
    let call = format!("f@({}, {});", or_else("a", "0"), or_else("b", "0"));
    let marked = [optional("x;"), optional(&call), optional("y;")].concat();
    let shrunk = Program { marked }.shrink(|program| program.source("").contains('b'));
    assert_eq!(shrunk.source("7"), "f7(0, b);");
}
