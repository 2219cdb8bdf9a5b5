#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
//@ target: vulkan1.2
//@ has: OpTraceRayKHR ... %shadowed
//@ has: OpTranspose
//@ 1: BuiltIn RayTmaxKHR
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec3 color;
layout(location = 1) rayPayloadEXT bool shadowed;
hitAttributeEXT vec2 weights;
layout(shaderRecordEXT) buffer Record { vec4 tint; };

bool hits(rayQueryEXT query) { return rayQueryProceedEXT(query); }

void main() {
    vec3 origin = tint * gl_ObjectToWorld3x4EXT;
    traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 0xff, 0, 0, 1, origin, gl_HitTEXT, origin, gl_RayTmaxEXT, 1);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsNoneEXT, 0xff, origin, 0, origin, 1);
    color = vec3(weights, shadowed || hits(query));
}
