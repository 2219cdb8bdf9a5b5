#include "planet.hlsli"

float4 main(Facet facet) : SV_Target {
    float3 color = terrain.bands[0].color;
    for (int i = 1; i < 5; i++) {
        if (facet.height > terrain.bands[i].floor) {
            color = terrain.bands[i].color;
        }
    }
    float3 pixels_to_edge = facet.barycentric / fwidth(facet.barycentric);
    float inside = saturate(min(pixels_to_edge.x, min(pixels_to_edge.y, pixels_to_edge.z)));
    float light = 0.04 + saturate(dot(facet.normal, view.to_sun));
    return float4(color * light * lerp(0.7, 1, inside), 1);
}
