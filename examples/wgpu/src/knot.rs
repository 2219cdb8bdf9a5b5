//! A tube around a trefoil knot, as vertices of the type that the vertex shader asks for.

use std::f32::consts::TAU;

use glam::{Vec3, vec2, vec3};

use crate::shaders::knot::VertexInput;

const RINGS: u32 = 160;
const SIDES: u32 = 24;
const THICKNESS: f32 = 0.55;

/// A list of triangles.
pub fn vertices() -> Vec<VertexInput> {
    let corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
    let quad = |index| corners.map(|(a, b)| vertex(index / SIDES + a, index % SIDES + b));
    (0..RINGS * SIDES).flat_map(quad).collect()
}

fn vertex(ring: u32, side: u32) -> VertexInput {
    let (along, around) = (ring as f32 / RINGS as f32, side as f32 / SIDES as f32);
    let forward = curve(along + 0.001) - curve(along);
    let outward = forward.cross(Vec3::Z).normalize();
    let upward = outward.cross(forward).normalize();
    let normal = outward * (around * TAU).cos() + upward * (around * TAU).sin();
    VertexInput::new(
        curve(along) + THICKNESS * normal,
        normal,
        vec2(7.0 * along, around),
    )
}

fn curve(along: f32) -> Vec3 {
    let t = along * TAU;
    vec3(
        t.sin() + 2.0 * (2.0 * t).sin(),
        t.cos() - 2.0 * (2.0 * t).cos(),
        -(3.0 * t).sin(),
    )
}
