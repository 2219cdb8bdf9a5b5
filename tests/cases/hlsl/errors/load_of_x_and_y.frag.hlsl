Texture2D photo;
int2 right() { return int2(1, 0); }
float4 main(float4 at : SV_Position) : SV_Target {
    return photo.Load(int3(at.xy, 0), right())
        + photo.Load(at.x, at.y); //~ error: texel offset
                                  //~^ warning: the whole position
}
