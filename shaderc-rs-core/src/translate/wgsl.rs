//! WGSL for browsers. Groups and bindings are the module's.

use naga::back::wgsl::{WriterFlags, write_string};

use super::{Descriptor, Stage, Translation, messages};
use crate::diagnostic::Message;

/// SPIR-V lets a derivative stand anywhere, and our own lint has told where that is unwise.
const ANY_DERIVATIVES: &str = "diagnostic(off, derivative_uniformity);\n";
const SUBGROUPS: &str = "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n";

/// The capabilities that only native wgpu has.
const NATIVE_ONLY: [(&str, &str); 7] = [
    ("Float64", "64-bit floats"),
    ("Int64", "64-bit integers"),
    ("Int16", "16-bit integers"),
    ("AtomicFloat32AddEXT", "atomics on floats"),
    ("MultiView", "multiview"),
    ("FragmentBarycentricKHR", "barycentric coordinates"),
    ("StorageImageMultisample", "multisampled storage images"),
];

pub(super) fn write(stage: &Stage) -> Result<Translation, Message> {
    let written = write_string(&stage.module, &stage.info, WriterFlags::empty());
    let written = written.map_err(|error| stage.refused(error))?;
    let native = NATIVE_ONLY
        .iter()
        .find(|(capability, _)| stage.needs(capability));
    if let Some((_, feature)) = native {
        return Err(messages::native_only(stage.origin, stage.language, feature));
    }
    let mut source = String::new();
    if stage.module.entry_points[0].stage == naga::ShaderStage::Fragment {
        source += ANY_DERIVATIVES;
    }
    if stage.needs("GroupNonUniform") {
        source += SUBGROUPS;
    }
    source += &written;

    // naga writes the entry point last, and renames it if WGSL would not take its name.
    let (_, last_function) = written.rsplit_once("\nfn ").unwrap_or_default();
    let (entry, _) = last_function.split_once('(').unwrap_or_default();
    let place = |it: Descriptor| {
        let name = format!("@group({}) @binding({})", it.slot.set, it.slot.binding);
        it.at(it.slot.binding, name)
    };
    Ok(Translation {
        source,
        entry: entry.to_owned(),
        places: stage.descriptors().map(place).collect(),
    })
}
