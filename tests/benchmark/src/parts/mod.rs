//! What can be measured. Each part prints rows of the table.

mod cold_build;
mod command;
mod editor;
pub mod helper;
mod running;
mod scaling;
mod speed;
mod variants;

use crate::cargo::Profile::{self, Dev, Release};
use crate::shaders::Suite;

pub struct Part {
    pub name: &'static str,
    pub profile: Profile,
    /// The others need DXC, a list of commands, or a large shader.
    pub is_default: bool,
    pub measure: fn(&Suite),
}

const fn part(name: &'static str, profile: Profile, measure: fn(&Suite)) -> Part {
    Part {
        name,
        profile,
        is_default: true,
        measure,
    }
}

const fn on_request(name: &'static str, measure: fn(&Suite)) -> Part {
    Part {
        is_default: false,
        ..part(name, Release, measure)
    }
}

pub const ALL: [Part; 13] = [
    part("speed", Release, speed::release),
    part("naga", Release, speed::beside_naga),
    part("optimiser", Release, speed::optimiser),
    part("unoptimised", Dev, speed::unoptimised),
    on_request("dxc", speed::beside_dxc),
    on_request("variants", variants::measure),
    part("command", Release, command::measure),
    part("helper", Dev, helper::measure),
    on_request("editor", editor::measure),
    part("scaling", Release, |_| scaling::measure()),
    part("build", Release, |_| cold_build::measure()),
    part("running", Release, |_| running::beside_glslc()),
    on_request("running-dxc", |_| running::beside_dxc()),
];
