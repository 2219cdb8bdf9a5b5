/// Where the planet is seen from.
struct View {
    float4x4 model_to_clip;
    /// The direction to the sun, in the planet's own space.
    float3 to_sun;
    /// How many pieces each edge of the icosahedron is cut into.
    float detail;
};
[[vk::push_constant]] ConstantBuffer<View> view;

/// One kind of ground.
struct Band {
    float3 color;
    /// The height at which it starts.
    float floor;
};

/// What the planet is made of.
struct Terrain {
    /// From the sea upwards.
    Band bands[5];
    /// How far the highest peak stands out, as a share of the radius.
    float relief;
};
ConstantBuffer<Terrain> terrain : register(b0);

struct Corner {
    float3 direction : DIRECTION;
};

struct Levels {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};

struct Ground {
    float3 position : POSITION;
    float height : HEIGHT;
};

struct Facet {
    float4 clip : SV_Position;
    nointerpolation float3 normal : NORMAL;
    nointerpolation float height : HEIGHT;
    float3 barycentric : BARYCENTRIC;
};
