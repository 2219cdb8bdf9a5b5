#include "planet.hlsli"

Corner main(float3 position : POSITION) {
    Corner corner = { normalize(position) };
    return corner;
}
