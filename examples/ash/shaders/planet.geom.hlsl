#include "planet.hlsli"

[maxvertexcount(3)]
void main(triangle Ground corners[3], inout TriangleStream<Facet> facets) {
    float3 a = corners[0].position, b = corners[1].position, c = corners[2].position;
    float3 normal = normalize(cross(b - a, c - a));
    for (int i = 0; i < 3; i++) {
        Facet facet;
        facet.clip = mul(view.model_to_clip, float4(corners[i].position, 1));
        facet.normal = faceforward(normal, -a, normal);
        facet.height = (corners[0].height + corners[1].height + corners[2].height) / 3;
        facet.barycentric = float3(i == 0, i == 1, i == 2);
        facets.Append(facet);
    }
}
