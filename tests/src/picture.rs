//! Runs an example that draws, and checks its pixels.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use crate::tools;

/// Drivers round and rasterise a little differently.
const CHANNEL_TOLERANCE: u8 = 12;
const MOST_DIFFERENT_SHARE: f64 = 0.01;

/// Runs an example on lavapipe under the validation layers, and gives what it and they print.
pub fn run_validated(command: &mut Command) -> String {
    command.envs(tools::vulkan_environment());
    command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation");
    // Or wgpu would take the layers' messages for its own log.
    command.env("WGPU_VALIDATION", "0").env("WGPU_DEBUG", "0");
    let output = command
        .env("VK_LOADER_DEBUG", "layer")
        .output()
        .expect("the example starts");
    let [printed, logged] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{printed}{logged}");
    assert!(
        logged.contains("Inserted device layer"),
        "the layers were not on:\n{logged}"
    );
    printed.into_owned()
}

/// Runs `program OUTPUT` on lavapipe under the validation layers, which must say nothing, and holds
/// the PNG that it writes to `docs/pictures/NAME`.
pub fn check(program: &str, folder: &str, name: &str) {
    let path = Path::new(folder).join(name);
    let printed = run_validated(Command::new(program).arg(&path));
    assert_eq!(printed, format!("wrote {}\n", path.display()));

    let pictures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/pictures");
    let (drawn, expected) = (pixels(&path), pixels(&pictures.join(name)));
    assert_eq!(
        drawn.len(),
        expected.len(),
        "the size of {}",
        path.display()
    );
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| {
        a.iter()
            .zip(*b)
            .any(|(a, b)| a.abs_diff(*b) > CHANNEL_TOLERANCE)
    };
    let different = drawn.iter().zip(&expected).filter(differs).count();
    let share = different as f64 / drawn.len() as f64;
    assert!(
        share <= MOST_DIFFERENT_SHARE,
        "{different} pixels of {} are wrong",
        path.display()
    );
}

fn pixels(path: &Path) -> Vec<[u8; 4]> {
    let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut reader = png::Decoder::new(BufReader::new(file))
        .read_info()
        .expect("it is a PNG");
    let mut bytes = vec![0; reader.output_buffer_size().expect("it is small")];
    reader.next_frame(&mut bytes).expect("it is whole");
    bytes.as_chunks().0.to_vec()
}
