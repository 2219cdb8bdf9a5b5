//! The compiler beside libshaderc and naga in this process: time, and the size of modules.

use shaderc_rs_core::{Language, Optimize};

use crate::libshaderc::Job;
use crate::measure::{cpu, side_by_side};
use crate::shaders::{Shader, Suite};
use crate::table::{self, Goal};

const ROUNDS: usize = 5;

pub fn release(suite: &Suite) {
    race(
        "Release, `-O0`",
        suite.shaders(),
        Optimize::None,
        [10.0, 20.0],
    );
    beside_naga(suite);
}

pub fn unoptimised(suite: &Suite) {
    race(
        "Unoptimised, as in a macro",
        suite.shaders(),
        Optimize::None,
        [1.0, 2.0],
    );
}

pub fn optimiser(suite: &Suite) {
    let mut shaders = suite.shaders().to_vec();
    shaders.retain(|shader| shader.is_accepted(Optimize::Performance));
    race(
        "Release, `-O`",
        &shaders,
        Optimize::Performance,
        [10.0, 10.0],
    );
    for (flag, optimize) in [("-O", Optimize::Performance), ("-Os", Optimize::Size)] {
        // libshaderc strips whatever it optimises.
        let sizes = |shader: &Shader| {
            let ours = shader.compile(&shader.options(optimize).strip(true))?;
            Some((
                size_of_val(ours.words()),
                Job::new(shader, optimize).compile()?,
            ))
        };
        let sizes: Vec<_> = shaders.iter().filter_map(sizes).collect();
        let (ours, theirs) = sizes
            .iter()
            .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let figures = format!("{} shaders: {ours} bytes, libshaderc {theirs}", sizes.len());
        let ratio = ours as f64 / theirs as f64;
        table::row(
            &format!("Stripped size at `{flag}`"),
            &figures,
            ratio,
            Goal::AtMost(1.0),
        );
    }
}

fn race(what: &str, shaders: &[Shader], optimize: Optimize, goals: [f64; 2]) {
    for ((language, name), goal) in [(Language::Glsl, "GLSL"), (Language::Hlsl, "HLSL")]
        .into_iter()
        .zip(goals)
    {
        let shaders = shaders.iter().filter(|shader| shader.language == language);
        let prepare = |shader| {
            (
                shader,
                Shader::options(shader, optimize),
                Job::new(shader, optimize),
            )
        };
        let jobs: Vec<_> = shaders.map(prepare).collect();
        let times = side_by_side(
            ROUNDS,
            &jobs,
            [
                &|(shader, options, _)| cpu(|| shader.compile(options)),
                &|(.., job)| cpu(|| job.compile()),
            ],
        );
        table::race(
            &format!("{what}, {name}"),
            "libshaderc",
            jobs.len(),
            times,
            Goal::AtLeast(goal),
        );
    }
}

fn beside_naga(suite: &Suite) {
    let accepts = |shader: &&Shader| {
        let compiles = || crate::naga::compile(shader).is_some();
        shader.language == Language::Glsl && std::panic::catch_unwind(compiles).unwrap_or(false)
    };
    let shaders = suite.shaders().iter();
    // A shader on which naga panics is one that it does not take.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let jobs: Vec<_> = shaders
        .filter(accepts)
        .map(|shader| (shader, shader.options(Optimize::None)))
        .collect();
    std::panic::set_hook(hook);
    let times = side_by_side(
        ROUNDS,
        &jobs,
        [
            &|(shader, options)| cpu(|| shader.compile(options)),
            &|(shader, _)| cpu(|| crate::naga::compile(shader)),
        ],
    );
    table::race(
        "Release, `-O0`, GLSL that naga takes",
        "naga",
        jobs.len(),
        times,
        Goal::None,
    );
}
