//! The compiler beside its peers in this process: time, and the size of modules.

use std::panic;

use shaderc_rs_core::{Language, Optimize};

use crate::measure::{cpu, side_by_side};
use crate::peers::{dxc, libshaderc, naga};
use crate::shaders::{Shader, Suite};
use crate::table;

const ROUNDS: usize = 5;
/// DXC takes tenths of a second for a large shader.
const DXC_ROUNDS: usize = 3;

pub fn release(suite: &Suite) {
    let what = suite.title("Release, `-O0`");
    beside_libshaderc(&what, suite.shaders(), Optimize::None);
}

pub fn unoptimised(suite: &Suite) {
    let what = suite.title("Unoptimised, as in a macro");
    beside_libshaderc(&what, suite.shaders(), Optimize::None);
}

pub fn optimiser(suite: &Suite) {
    let mut shaders = suite.shaders().to_vec();
    shaders.retain(|shader| shader.is_accepted(Optimize::Performance));
    let what = suite.title("Release, `-O`");
    beside_libshaderc(&what, &shaders, Optimize::Performance);
    for (flag, optimize) in [("-O", Optimize::Performance), ("-Os", Optimize::Size)] {
        // libshaderc strips whatever it optimises.
        let sizes = |shader: &Shader| {
            let ours = shader.compile(&shader.options(optimize).strip(true))?;
            let theirs = libshaderc::Job::new(shader, optimize).compile()?;
            Some([ours.words(), &theirs].map(size_of_val))
        };
        let sizes: Vec<_> = shaders.iter().filter_map(sizes).collect();
        let [ours, theirs]: [usize; 2] = [0, 1].map(|side| sizes.iter().map(|it| it[side]).sum());
        table::row(
            &suite.title(&format!("Stripped size at `{flag}`")),
            &format!("{} shaders: {ours} bytes, libshaderc {theirs}", sizes.len()),
            ours as f64 / theirs as f64,
        );
    }
}

fn beside_libshaderc(what: &str, shaders: &[Shader], optimize: Optimize) {
    for (language, name) in [(Language::Glsl, "GLSL"), (Language::Hlsl, "HLSL")] {
        let jobs = (shaders.iter())
            .filter(|shader| shader.language == language)
            .map(|shader| (shader, libshaderc::Job::new(shader, optimize)));
        let race = Race {
            what: &format!("{what}, {name}"),
            peer: "libshaderc",
            rounds: ROUNDS,
            optimize,
        };
        race.run(jobs, libshaderc::Job::compile);
    }
}

pub fn beside_naga(suite: &Suite) {
    // A shader on which naga panics is one that it does not take.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let is_taken = |shader: &&Shader| {
        shader.language == Language::Glsl
            && panic::catch_unwind(|| naga::compile(shader).is_some()).unwrap_or(false)
    };
    let shaders: Vec<_> = suite.shaders().iter().filter(is_taken).collect();
    panic::set_hook(hook);
    let race = Race {
        what: &suite.title("Release, `-O0`, GLSL that naga takes"),
        peer: "naga",
        rounds: ROUNDS,
        optimize: Optimize::None,
    };
    race.run(shaders.into_iter().map(|it| (it, it)), |it| {
        naga::compile(it)
    });
}

pub fn beside_dxc(suite: &Suite) {
    let mut shaders = suite.find(|shader| shader.language == Language::Hlsl && shader.is_ours());
    shaders.retain(|shader| dxc::Job::new(shader, Optimize::None).compile().is_some());
    let jobs = (shaders.iter()).map(|shader| (shader, dxc::Job::new(shader, Optimize::None)));
    let race = Race {
        what: &suite.title("Release, `-O0`"),
        peer: "DXC",
        rounds: DXC_ROUNDS,
        optimize: Optimize::None,
    };
    race.run(jobs, dxc::Job::compile);
}

struct Race<'a> {
    what: &'a str,
    peer: &'a str,
    rounds: usize,
    optimize: Optimize,
}

impl Race<'_> {
    /// Each shader comes with what the peer needs for it.
    fn run<'s, Job>(
        &self,
        jobs: impl Iterator<Item = (&'s Shader, Job)>,
        theirs: fn(&Job) -> Option<Vec<u32>>,
    ) {
        let prepare = |(shader, job): (&'s Shader, _)| (shader, shader.options(self.optimize), job);
        let jobs: Vec<_> = jobs.map(prepare).collect();
        let times = side_by_side(
            self.rounds,
            &jobs,
            [
                &|(shader, options, _)| cpu(|| shader.compile(options)),
                &|(.., job)| cpu(|| theirs(job)),
            ],
        );
        table::race(self.what, self.peer, jobs.len(), times);
    }
}
