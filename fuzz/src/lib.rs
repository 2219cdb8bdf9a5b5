//! What the fuzz targets check: no panic, no hang, and no module that `spirv-val` refuses.

mod mutate;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::Mutex;

pub use mutate::mutate;
use shaderc_rs_core::{Include, Included, Includer, Language, Optimize, Options, compile_with};

/// Keeps the fuzzer away from the file system.
struct NoFiles;

impl Includer for NoFiles {
    fn include(&self, _: &Include<'_>) -> Result<Included, String> {
        Err("there are no files".to_owned())
    }
}

/// Compiles with and without optimisation. A first line such as `// frag vulkan1.2` names the stage
/// and the target.
pub fn compile(language: Language, text: &str) {
    let mut words = text.lines().next().unwrap_or_default().split(' ').skip(1);
    let (Some(Ok(stage)), Some(target_name)) = (words.next().map(str::parse), words.next()) else {
        return;
    };
    let Ok(target) = target_name.parse() else {
        return;
    };
    let options = Options::new().lang(language).stage(stage).target(target);
    let options = options
        .auto_bind(true)
        .auto_locations(true)
        .hlsl_16bit(text.contains("16_t"));
    for goal in [Optimize::None, Optimize::Performance] {
        match compile_with("input", text, &options.clone().optimize(goal), &NoFiles) {
            Ok(shader) => validate(
                shader.words(),
                &target_name.replace("wgpu", "vulkan1.1"),
                text,
            ),
            Err(error) => {
                let report = error.to_string();
                return assert!(!report.contains("compiler bug"), "{report}");
            }
        }
    }
}

fn validate(words: &[u32], target: &str, source: &str) {
    // Most changes to a source leave its module as it was, and a process is slow to start.
    static SEEN: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    let mut hasher = DefaultHasher::new();
    (words, target).hash(&mut hasher);
    if !SEEN.lock().unwrap().insert(hasher.finish()) {
        return;
    }
    let mut child = Command::new("spirv-val")
        .args([
            "--target-env",
            target,
            "--scalar-block-layout",
            "--workgroup-scalar-block-layout",
            "-",
        ])
        .args(
            source
                .contains("GL_EXT_texture_offset_non_const")
                .then_some("--allow-offset-texture-operand"),
        )
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("spirv-val is on the path");
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    child.stdin.take().unwrap().write_all(&bytes).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success(),
        "spirv-val: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}
