//! A device with just the features and extensions that reflection names takes the shader, and one
//! that lacks any of them does not. The shaders are the cases under `cases/features`, which
//! state what they need after `// needs:`, and after `// unnoticed:` what the specification
//! demands but the validation layers do not miss.

mod device;

use std::fs;
use std::path::Path;

use shaderc_rs_core::{Optimize, Options, Shader, Target, compile_file};

use device::Wish;

/// Their shaders are held only to what they state.
const LACKING_IN_LAVAPIPE: [&str; 2] = ["shaderBFloat16Type", "primitiveFragmentShadingRate"];

/// The names on the lines of a case that start with `label`.
fn listed<'a>(text: &'a str, label: &str) -> Vec<&'a str> {
    let lines = text.lines().filter_map(|line| line.strip_prefix(label));
    lines.flat_map(str::split_whitespace).collect()
}

fn target_of(text: &str) -> (Target, u32) {
    let later = [Target::Vulkan1_1, Target::Vulkan1_2, Target::Vulkan1_3];
    let mut stated = later.into_iter().zip(1..);
    let stated = stated.find(|(_, minor)| text.contains(&format!("//@ target: vulkan1.{minor}")));
    stated.unwrap_or((Target::Vulkan1_0, 0))
}

/// What is wrong with the features and extensions of one case.
fn faults(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let (target, minor_version) = target_of(&text);
    let options = |level| Options::new().target(target).optimize(level);
    let [plain, optimised]: [Shader; 2] = [Optimize::None, Optimize::Performance]
        .map(|level| compile_file(path, &options(level)).unwrap());
    let interface = plain.interface();
    assert_eq!(interface, optimised.interface(), "{}", path.display());
    let names = [interface.features, interface.device_extensions].concat();
    if names != listed(&text, "// needs:") {
        return vec![format!("reflection names {names:?}")];
    }
    if names.iter().any(|name| LACKING_IN_LAVAPIPE.contains(name)) {
        return Vec::new();
    }
    let complaints = |shader, without: &str| {
        let names = names.iter().copied().filter(|&name| name != without);
        let wish = Wish {
            minor_version,
            names: names.collect(),
        };
        wish.complaints_about(shader)
    };
    let mut faults = [complaints(&plain, ""), complaints(&optimised, "")].concat();
    let unnoticed = listed(&text, "// unnoticed:");
    for name in names.iter().filter(|name| !unnoticed.contains(name)) {
        if complaints(&plain, name).is_empty() {
            faults.push(format!("it does without `{name}`"));
        }
    }
    faults
}

#[test]
fn a_device_needs_just_what_reflection_names() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/features");
    let mut report = String::new();
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        for fault in faults(&path) {
            report += &format!("{}: {fault}\n", path.display());
        }
    }
    assert!(report.is_empty(), "{report}");
}
