//! Reads debug information by RenderDoc's rules (its `spirv_debug_setup.cpp`): in the order of the
//! text, whichever way control flows; and what a scope says is seen only in it and in those inside it.

use std::collections::{BTreeSet, HashMap};

const UNDEF: u32 = 1;
const STRING: u32 = 7;
const EXT_INST: u32 = 12;
const CONSTANT: u32 = 43;
const LOAD: u32 = 61;
const STORE: u32 = 62;
const ACCESS_CHAIN: u32 = 65;
const COPY_OBJECT: u32 = 83;
const LABEL: u32 = 248;

const GLOBAL_VARIABLE: u32 = 18;
const LEXICAL_BLOCK: u32 = 21;
const SCOPE: u32 = 23;
const LOCAL_VARIABLE: u32 = 26;
const DECLARE: u32 = 28;
const VALUE: u32 = 29;
const SOURCE: u32 = 35;
const SOURCE_CONTINUED: u32 = 102;
const LINE: u32 = 103;

/// An opcode and its operands.
type Inst<'a> = (u32, &'a [u32]);

fn instructions(words: &[u32]) -> Vec<Inst<'_>> {
    let (mut all, mut rest) = (Vec::new(), &words[5..]);
    while let [first, ..] = *rest {
        let (inst, after) = rest.split_at(first as usize >> 16);
        all.push((first & 0xffff, &inst[1..]));
        rest = after;
    }
    all
}

fn strings(instructions: &[Inst]) -> HashMap<u32, String> {
    let text = |words: &[u32]| {
        let bytes = words.iter().flat_map(|word| word.to_le_bytes());
        String::from_utf8(bytes.take_while(|&byte| byte != 0).collect()).unwrap()
    };
    let strings = instructions.iter().filter(|inst| inst.0 == STRING);
    strings
        .map(|inst| (inst.1[0], text(&inst.1[1..])))
        .collect()
}

/// The text of a module with one file.
pub fn source(words: &[u32]) -> String {
    let instructions = instructions(words);
    let strings = strings(&instructions);
    let pieces = instructions.iter().filter_map(|inst| match *inst {
        (EXT_INST, [_, _, _, SOURCE | SOURCE_CONTINUED, .., text]) => Some(&*strings[text]),
        _ => None,
    });
    pieces.collect()
}

/// A variable or a member of one, with the id that is it or points to it.
struct Mapping {
    scope: Option<u32>,
    name: String,
    indices: Vec<u32>,
    id: u32,
    is_pointer: bool,
}

enum Shown {
    That,
    Undefined,
    Other,
}

#[derive(Default)]
struct Reader<'a> {
    numbers: HashMap<u32, u32>,
    definitions: HashMap<u32, Inst<'a>>,
    /// Of blocks.
    parents: HashMap<u32, u32>,
    mappings: Vec<Mapping>,
    /// Pointers, each with a value that is stored there. The optimiser uses that in place of a load.
    stores: BTreeSet<(u32, u32)>,
}

/// Checks each `shown = x;` and `shown = x.b;` of `text`, in a module that uses no other set of
/// instructions. Members are named `a`, `b` and so on. Returns the lines where the variable has
/// a value.
pub fn check_probes(words: &[u32], text: &str) -> BTreeSet<usize> {
    let instructions = instructions(words);
    let (strings, lines) = (strings(&instructions), Vec::from_iter(text.lines()));
    let (mut reader, mut names, mut checked) = (Reader::default(), HashMap::new(), BTreeSet::new());
    let (mut scope, mut line) = (None, None);
    for inst in instructions {
        let number = |id: &u32| reader.numbers[id];
        match inst {
            (CONSTANT, &[_, id, value]) => _ = reader.numbers.insert(id, value),
            (UNDEF | LOAD | ACCESS_CHAIN | COPY_OBJECT, &[_, id, ..]) => {
                _ = reader.definitions.insert(id, inst)
            }
            (LABEL, _) => (scope, line) = (None, None),
            (EXT_INST, &[_, id, _, LEXICAL_BLOCK, .., parent]) => {
                _ = reader.parents.insert(id, parent)
            }
            (EXT_INST, &[_, id, _, LOCAL_VARIABLE, name, ..]) => _ = names.insert(id, name),
            (EXT_INST, &[_, _, _, SCOPE, id, ..]) => scope = Some(id),
            (EXT_INST, [_, _, _, LINE, _, start, ..]) => line = Some(number(start) as usize),
            (EXT_INST, &[_, _, _, GLOBAL_VARIABLE, name, .., id, _]) => {
                reader.mappings.push(Mapping {
                    scope: None,
                    name: strings[&name].clone(),
                    indices: Vec::new(),
                    id,
                    is_pointer: true,
                })
            }
            (
                EXT_INST,
                &[
                    _,
                    _,
                    _,
                    op @ (DECLARE | VALUE),
                    variable,
                    id,
                    _,
                    ref indices @ ..,
                ],
            ) => reader.mappings.push(Mapping {
                scope: Some(scope.expect("RenderDoc needs a scope here")),
                name: strings[&names[&variable]].clone(),
                indices: indices.iter().map(number).collect(),
                id,
                is_pointer: op == DECLARE,
            }),
            (STORE, &[pointer, stored, ..]) => {
                reader.stores.insert((pointer, stored));
                let line = line.expect("a store has a line");
                if let Some(shown) = lines[line - 1].trim().strip_prefix("shown = ") {
                    match reader.shows(scope.unwrap(), shown.trim_end_matches(';'), stored) {
                        Shown::That => _ = checked.insert(line),
                        Shown::Undefined => {}
                        Shown::Other => panic!("line {line} stores %{stored}, which is not shown"),
                    }
                }
            }
            _ => {}
        }
    }
    checked
}

impl Reader<'_> {
    /// What `path` stands for in `scope`, beside the value `stored`.
    fn shows(&self, scope: u32, path: &str, mut stored: u32) -> Shown {
        let (name, member) = path.split_once('.').unwrap_or((path, ""));
        let wanted = Vec::from_iter(member.bytes().map(|letter| u32::from(letter - b'a')));
        let outwards = std::iter::successors(Some(scope), |scope| self.parents.get(scope).copied());
        let latest = outwards.map(Some).chain([None]).find_map(|scope| {
            let mut mappings = self.mappings.iter().rev();
            mappings
                .find(|it| it.scope == scope && it.name == name && wanted.starts_with(&it.indices))
        });
        let Some(mapping) = latest else {
            return Shown::Other;
        };
        if let Some((UNDEF, _)) = self.definitions.get(&mapping.id) {
            return Shown::Undefined;
        }
        let mut indices = Vec::new();
        while stored != mapping.id && !self.stores.contains(&(mapping.id, stored)) {
            match self.definitions.get(&stored) {
                Some(&(COPY_OBJECT, &[_, _, value])) => stored = value,
                Some(&(UNDEF | LOAD | ACCESS_CHAIN, &[_, _, pointer, ref steps @ ..]))
                    if mapping.is_pointer =>
                {
                    indices.extend(steps.iter().map(|step| self.numbers[step]));
                    stored = pointer;
                }
                _ => return Shown::Other,
            }
        }
        match [&mapping.indices[..], &indices].concat() == wanted {
            true => Shown::That,
            false => Shown::Other,
        }
    }
}
