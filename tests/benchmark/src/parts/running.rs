//! What we emit at `-O`: the time that heavy compute shaders take on lavapipe.

use std::fs;
use std::time::Duration;

use shader_tests::device::{Device, Dispatch, Resource};
use shaderc_rs_core::{Language, Optimize, Stage, Target};

use crate::measure::{cpu, side_by_side};
use crate::peers::{dxc, libshaderc};
use crate::shaders::{Flags, Shader};
use crate::{root, table};

/// The files of `shaders/`, which are both GLSL and HLSL, with the workgroups that each is given.
const SHADERS: [(&str, u32); 4] = [
    ("bodies", 64),
    ("matrices", 512),
    ("paths", 2048),
    ("sort", 256),
];
/// As in `common.h`.
const WORKGROUP: usize = 64;
const ROUNDS: usize = 7;
const SUBMISSIONS: usize = 5;

pub fn beside_glslc() {
    beside("glslc", Language::Glsl, |shader| {
        libshaderc::Job::new(shader, Optimize::Performance).compile()
    });
}

pub fn beside_dxc() {
    beside("DXC", Language::Hlsl, |shader| {
        dxc::Job::new(shader, Optimize::Performance).compile()
    });
}

fn beside(peer: &str, language: Language, theirs: fn(&Shader) -> Option<Vec<u32>>) {
    for (name, groups) in SHADERS {
        let shader = shader(name, language);
        let ours = shader.compile(&shader.options(Optimize::Performance));
        let ours = ours.expect("we compile it").words().to_vec();
        let theirs = theirs(&shader).expect("the peer compiles it");
        let [our_sum, their_sum] = [&ours, &theirs].map(|words| run(words, groups).1);
        assert!(
            (our_sum / their_sum - 1.0).abs() < 1e-3,
            "`{name}` gives {our_sum}, and {their_sum} by {peer}"
        );
        let [ours, theirs] = side_by_side(
            ROUNDS,
            &[groups],
            [&|&it| run(&ours, it).0, &|&it| run(&theirs, it).0],
        );
        table::row(
            &format!("Run time on lavapipe, `{name}`, beside {peer}'s module"),
            &format!("{ours:.1?}, {peer}'s {theirs:.1?}"),
            ours.div_duration_f64(theirs),
        );
    }
}

fn shader(name: &str, language: Language) -> Shader {
    let path = root().join(format!("tests/benchmark/shaders/{name}.h"));
    let version = if language == Language::Glsl {
        "#version 450\n"
    } else {
        ""
    };
    Shader {
        text: version.to_owned() + &fs::read_to_string(&path).expect("it is in the checkout"),
        path: path.to_string_lossy().into_owned(),
        language,
        stage: Stage::Compute,
        target: Target::Vulkan1_2,
        minor_version: 2,
        flags: Flags::default(),
    }
}

/// The least processor time, and the sum of the results.
fn run(words: &[u32], groups: u32) -> (Duration, f64) {
    let floats = 4 * WORKGROUP * groups as usize;
    let input = (0..floats).flat_map(|index| ((index * 7919 % 1009) as f32 / 1009.0).to_ne_bytes());
    let mut dispatch = Dispatch {
        groups: [groups, 1, 1],
        resources: vec![
            Resource::storage(0, &input.collect::<Vec<_>>()),
            Resource::storage(1, &vec![0; floats * size_of::<f32>()]),
        ],
        ..Dispatch::default()
    };
    let mut best = Duration::MAX;
    let ran = Device::shared().run_with(words, &mut dispatch, &mut |submit| {
        for _ in 0..SUBMISSIONS {
            best = best.min(cpu(|| submit().expect("it runs")));
        }
        Ok(())
    });
    ran.expect("it runs");
    let (results, _) = dispatch.resources[1].bytes.as_chunks();
    let sum = results
        .iter()
        .map(|&it| f64::from(f32::from_ne_bytes(it)))
        .sum();
    (best, sum)
}
