//! Sets of stages, for the tables.

use crate::options::Stage::*;
use crate::options::Stages;

pub(crate) const NONE: Stages = Stages::of(&[]);
pub(crate) const ALL: Stages = Stages::ALL;
pub(crate) const VERTEX: Stages = Stages::of(&[Vertex]);
pub(crate) const CONTROL: Stages = Stages::of(&[TessControl]);
pub(crate) const EVALUATION: Stages = Stages::of(&[TessEvaluation]);
pub(crate) const TESSELLATION: Stages = CONTROL.and(EVALUATION);
pub(crate) const GEOMETRY: Stages = Stages::of(&[Geometry]);
pub(crate) const FRAGMENT: Stages = Stages::of(&[Fragment]);
pub(crate) const COMPUTE: Stages = Stages::of(&[Compute]);
/// Those that can work on a tile of the framebuffer.
pub(crate) const TILES: Stages = FRAGMENT.and(COMPUTE);
pub(crate) const MESH: Stages = Stages::of(&[Mesh]);
pub(crate) const TASK_MESH: Stages = Stages::of(&[Task, Mesh]);
pub(crate) const WORKGROUPS: Stages = Stages::of(&[Compute, Task, Mesh]);
/// Those that pass on vertices one at a time.
pub(crate) const VERTICES: Stages = VERTEX.and(TESSELLATION).and(GEOMETRY);
pub(crate) const HITS: Stages = Stages::of(&[AnyHit, ClosestHit]);
/// Those that look at one primitive of a scene.
pub(crate) const PRIMITIVES: Stages = HITS.and(Stages::of(&[Intersection]));
/// Those that run for one ray.
pub(crate) const RAY: Stages = PRIMITIVES.and(Stages::of(&[Miss]));
pub(crate) const RAY_TRACING: Stages = RAY.and(Stages::of(&[RayGeneration, Callable]));
