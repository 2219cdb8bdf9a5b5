//@ target: vulkan1.3
static vector<float, 1025> endless; //~ error: a number from 1 to 1024

float4 main(vector<float, 8> wide : WIDE) : SV_Position { //~ error: must be without long vectors
    float first = wide.x; //~ error: has no member `x`
    return mul(wide, wide); //~ error: `dot` takes longer ones
}
