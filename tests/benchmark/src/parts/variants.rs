//! Thousands of variants as one build, beside libshaderc, which takes them one by one.

use std::fs;

use shaderc_rs_core::embed::{Batch, Defines, Project};
use shaderc_rs_core::{Language, Optimize, Options, Stage};

use crate::measure::{cpu, side_by_side};
use crate::peers::libshaderc::Job;
use crate::shaders::{Flags, Shader, Suite, TARGETS};
use crate::table;

const ROUNDS: usize = 2;

type Variant = (Shader, Optimize);

/// A source as the helper is given it.
struct File {
    path: String,
    options: Options,
    variants: Vec<Defines>,
}

impl File {
    fn new(variants: &[Variant]) -> Self {
        let (mut common, optimize) = variants[0].clone();
        common.flags.defines.clear();
        let defines = |(shader, _): &Variant| {
            let defines = shader.flags.defines.iter().cloned();
            defines.map(|(name, value)| (name, Some(value))).collect()
        };
        Self {
            options: common.options(optimize),
            path: common.path,
            variants: variants.iter().map(defines).collect(),
        }
    }
}

pub fn measure(suite: &Suite) {
    let list = suite.commands.as_ref().expect("`--commands` names a file");
    let list = fs::read_to_string(list).expect("the commands can be read");
    let stated: Vec<_> = list.lines().map(variant).collect();
    let plain = stated.iter().map(|it| (it.0.clone(), Optimize::None));
    race(
        &suite.title("Release, `-O0`, all variants as one build"),
        plain.collect(),
    );
    race(
        &suite.title("The same, with `-O` where its build has it"),
        stated,
    );
}

fn race(what: &str, mut variants: Vec<Variant>) {
    variants.retain(|(shader, optimize)| shader.is_accepted(*optimize));
    let key = |(shader, optimize): &Variant| {
        (
            shader.path.clone(),
            shader.minor_version,
            *optimize == Optimize::None,
        )
    };
    variants.sort_by_key(key);
    let files = Vec::from_iter(variants.chunk_by(|a, b| key(a) == key(b)).map(File::new));
    let jobs = Vec::from_iter(
        variants
            .iter()
            .map(|(shader, optimize)| Job::new(shader, *optimize)),
    );

    let project = Project::default();
    let ours = || {
        let batch = Batch::new(&project);
        for file in &files {
            let compiled = batch.variants(&file.path, None, &file.options, &file.variants);
            assert!(compiled.iter().all(|(shader, _)| shader.is_ok()));
        }
    };
    let theirs = || jobs.iter().for_each(|job| drop(job.compile()));
    let times = side_by_side(ROUNDS, &[()], [&|()| cpu(ours), &|()| cpu(theirs)]);
    table::race(what, "libshaderc", variants.len(), times);
}

/// Of a command's flags, only the stage, the target, `-O`, defines and include folders count.
fn variant(command: &str) -> Variant {
    let mut optimize = Optimize::None;
    let (mut flags, mut path, mut stage, mut target) = (Flags::default(), "", None, TARGETS[0]);
    let mut words = command.split_whitespace().skip(1);
    while let Some(word) = words.next() {
        if let Some(name) = word.strip_prefix("-fshader-stage=") {
            stage = name.parse().ok();
        } else if let Some(name) = word.strip_prefix("--target-env=") {
            let known = TARGETS.into_iter().find(|it| it.0.as_ref() == name);
            target = known.expect("the benchmark knows the target");
        } else if word == "-O" {
            optimize = Optimize::Performance;
        } else if matches!(word, "-o" | "-MF") {
            words.next();
        } else if !flags.take(word) && !word.starts_with('-') {
            path = word;
        }
    }
    let shader = Shader {
        path: path.to_owned(),
        text: fs::read_to_string(path).expect("a command names its source"),
        language: Language::Glsl,
        stage: stage.unwrap_or(Stage::Compute),
        target: target.0,
        minor_version: target.1,
        flags,
    };
    (shader, optimize)
}
