#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
#extension GL_NV_linear_swept_spheres : require
#extension GL_NV_cluster_acceleration_structure : require
//@ target: vulkan1.2
//@ has: OpRayQueryGetIntersectionLSSRadiiNV
//@ has: BuiltIn ClusterIDNV
//@ lacks: RayTracingSpheresGeometryNV
layout(location = 0) rayPayloadInEXT float radii[2];
void main() {
    rayQueryEXT query;
    radii = gl_HitLSSRadiiNV;
    if (gl_ClusterIDNV != gl_ClusterIDNoneNV) rayQueryGetIntersectionLSSRadiiNV(query, true, radii);
}
