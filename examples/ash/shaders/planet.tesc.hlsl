#include "planet.hlsli"

Levels cut() {
    Levels levels;
    levels.edges[0] = levels.edges[1] = levels.edges[2] = levels.inside = view.detail;
    return levels;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("cut")]
Corner main(InputPatch<Corner, 3> face, uint i : SV_OutputControlPointID) {
    return face[i];
}
