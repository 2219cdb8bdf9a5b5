//! Joins modules of one entry point each into one module with them all.
//!
//! Whatever two modules declare alike outside functions, with the same names and decorations,
//! becomes one declaration. Functions are not shared: each was compiled for its own stage.

use ::spirv::{BuiltIn, Decoration, MAGIC_NUMBER, Op};

use super::read::{self, HEADER_WORDS, Instruction};
use crate::hash::{Map, Set};

/// The parts of a module, in their order.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Decorations,
    Globals,
    Functions,
}

/// The words of an instruction, and how many equal ones its own module has before it.
type Key = (Vec<u32>, u32);

#[derive(Default)]
struct Library {
    sections: [Vec<u32>; Section::Functions as usize + 1],
    /// The highest id so far.
    last_id: u32,
    declared: Map<Key, u32>,
    written: Set<Key>,
    /// The addressing model and the memory model.
    models: Option<[u32; 2]>,
}

/// The modules are our own, for one version of SPIR-V. An error says why they do not go together.
pub(crate) fn merge(modules: &[Vec<u32>]) -> Result<Vec<u32>, String> {
    if let [only] = modules {
        return Ok(only.clone());
    }
    let mut library = Library::default();
    for words in modules {
        library.add(&read::module(words)?)?;
    }
    let [addressing, memory] = library.models.unwrap_or_default();
    library.sections[Section::MemoryModel as usize] =
        vec![3 << 16 | Op::MemoryModel as u32, addressing, memory];
    let read::Header {
        version, generator, ..
    } = read::header(&modules[0])?;
    let header: [u32; HEADER_WORDS] = [MAGIC_NUMBER, version, generator, library.last_id + 1, 0];
    Ok([&header[..], &library.sections.concat()].concat())
}

impl Library {
    fn add(&mut self, module: &read::Module) -> Result<(), String> {
        let sections = sort(&module.instructions)?;
        let mut ids = vec![0; module.header.bound as usize];
        self.share_declarations(&module.instructions, &sections, &mut ids);
        let mut repeats = Repeats::default();
        for (instruction, section) in module.instructions.iter().zip(sections) {
            if let (Section::MemoryModel, &[_, addressing, memory]) = (section, instruction.words) {
                self.set_models(addressing, memory)?;
                continue;
            }
            let words = self.renumbered(instruction, &mut ids);
            let is_own = section == Section::Functions
                || matches!(instruction.op(), Some(Op::Line | Op::NoLine));
            if is_own || self.written.insert(repeats.key(words.clone())) {
                self.sections[section as usize].extend(words);
            }
        }
        Ok(())
    }

    /// Gives each declaration the id of its equal in an earlier module, or else a new one.
    fn share_declarations(&mut self, all: &[Instruction], sections: &[Section], ids: &mut [u32]) {
        let mut annotations: Map<u32, Vec<u32>> = Map::default();
        for (instruction, section) in all.iter().zip(sections) {
            if let (Section::Names | Section::Decorations, [opcode, target, rest @ ..]) =
                (section, instruction.words)
                // The id of a buffer's counter differs from module to module.
                && instruction.id_places.len() == 1
            {
                annotations
                    .entry(*target)
                    .or_default()
                    .extend([opcode].into_iter().chain(rest));
            }
        }
        let mut repeats = Repeats::default();
        for (instruction, &section) in all.iter().zip(sections) {
            match instruction.id {
                _ if section == Section::Functions => break,
                Some(id) if ids[id as usize] == 0 => {
                    // Its own id must not tell it from its equals.
                    ids[id as usize] = u32::MAX;
                    let mut words = self.renumbered(instruction, ids);
                    words.extend(annotations.get(&id).into_iter().flatten());
                    let known = self.declared.entry(repeats.key(words));
                    ids[id as usize] = *known.or_insert_with(|| next(&mut self.last_id));
                }
                _ => {}
            }
        }
    }

    /// An id that has no number yet, as in a reference ahead, gets a new one.
    fn renumbered(&mut self, instruction: &Instruction, ids: &mut [u32]) -> Vec<u32> {
        let mut words = instruction.words.to_vec();
        for &place in &instruction.id_places {
            let id = &mut ids[words[place] as usize];
            if *id == 0 {
                *id = next(&mut self.last_id);
            }
            words[place] = *id;
        }
        words
    }

    /// Logical addressing has the lowest number, and the others include it.
    fn set_models(&mut self, addressing: u32, memory: u32) -> Result<(), String> {
        let models = self.models.get_or_insert([addressing, memory]);
        models[0] = models[0].max(addressing);
        match models[1] == memory {
            true => Ok(()),
            false => Err("only some of them use the Vulkan memory model".to_owned()),
        }
    }
}

fn next(last_id: &mut u32) -> u32 {
    *last_id += 1;
    *last_id
}

/// Keeps apart what one module declares twice, such as two variables without names.
#[derive(Default)]
struct Repeats(Map<Vec<u32>, u32>);

impl Repeats {
    fn key(&mut self, words: Vec<u32>) -> Key {
        let count = self.0.entry(words.clone()).or_default();
        *count += 1;
        (words, *count)
    }
}

/// The section of each instruction.
fn sort(instructions: &[Instruction]) -> Result<Vec<Section>, String> {
    const WORKGROUP_SIZE: [u32; 2] = [Decoration::BuiltIn as u32, BuiltIn::WorkgroupSize as u32];
    let mut sections = Vec::with_capacity(instructions.len());
    for instruction in instructions {
        let op = instruction
            .op()
            .ok_or("one has an instruction whose operands are unknown")?;
        sections.push(match op {
            _ if sections.last() == Some(&Section::Functions) => Section::Functions,
            Op::Capability => Section::Capabilities,
            Op::Extension => Section::Extensions,
            Op::ExtInstImport => Section::Imports,
            Op::MemoryModel => Section::MemoryModel,
            Op::EntryPoint => Section::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Section::Modes,
            Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Section::Sources,
            Op::Name | Op::MemberName => Section::Names,
            Op::ModuleProcessed => Section::Processes,
            Op::Decorate if instruction.words.ends_with(&WORKGROUP_SIZE) => {
                return Err("the specialized `numthreads` of one would hold for all".to_owned());
            }
            Op::Decorate | Op::DecorateId | Op::DecorateString => Section::Decorations,
            Op::MemberDecorate | Op::MemberDecorateString => Section::Decorations,
            Op::Function => Section::Functions,
            _ => Section::Globals,
        });
    }
    Ok(sections)
}
