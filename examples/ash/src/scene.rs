//! What is drawn, in the types of the shaders.

use std::f32::consts::GOLDEN_RATIO;

use glam::camera::rh::{proj, view};
use glam::{Vec3, vec3};

use crate::planet::{Band, Terrain, VertexInput, View};

pub fn view() -> View {
    let camera = view::look_at_mat4(vec3(1.2, 1.0, 4.0), Vec3::ZERO, Vec3::Y);
    let lens = proj::vulkan::perspective(0.6, 1.0, 2.0, 6.0);
    View::new(lens * camera, vec3(-0.3, 0.7, 0.8).normalize(), 24.0)
}

pub fn terrain() -> Terrain {
    let sea = Band::new(vec3(0.02, 0.12, 0.45), -1.0);
    let sand = Band::new(vec3(0.75, 0.62, 0.3), 0.0);
    let grass = Band::new(vec3(0.1, 0.38, 0.08), 0.1);
    let rock = Band::new(vec3(0.25, 0.18, 0.13), 0.45);
    let snow = Band::new(vec3(0.9, 0.92, 0.95), 0.7);
    Terrain::new([sea, sand, grass, rock, snow], 0.13)
}

/// Three vertices for each of the twenty faces.
pub fn icosahedron() -> Vec<VertexInput> {
    let rectangle = [-1.0, 1.0].map(|a| [(a, -GOLDEN_RATIO), (a, GOLDEN_RATIO)]);
    let turns = |(a, b)| [vec3(0.0, a, b), vec3(a, b, 0.0), vec3(b, 0.0, a)];
    let corners: Vec<_> = rectangle.into_iter().flatten().flat_map(turns).collect();
    // Edges are 2 long, and other corners lie more than 3 apart.
    let is_edge = |a: Vec3, b: Vec3| a.distance(b) < 3.0;
    let mut faces = Vec::new();
    for (i, &a) in corners.iter().enumerate() {
        for (j, &b) in corners[..i].iter().enumerate() {
            for &c in &corners[..j] {
                if is_edge(a, b) && is_edge(b, c) && is_edge(c, a) {
                    faces.extend([a, b, c].map(VertexInput::new));
                }
            }
        }
    }
    faces
}
