Texture2D wood;
struct Layer { Texture2D map; float gain; };
float4 main(nointerpolation uint index : INDEX) : SV_Target {
    Layer layers[2];
    layers[index].map = wood; //~ error: cannot separate the resources in `layers`
    layers[index].gain = 1;
    return layers[0].gain;
}
