//@ flags: -Gis
//@ 3: NoContraction
//@ 3 -O: NoContraction
float4 scaled(float4 base, float4 gain) { return base * gain; }
float4 main(float4 base : BASE, float4 gain : GAIN) : SV_Target {
    return scaled(base, gain) + dot(base, gain);
}
