RWTexture2D<float> picture;
[numthreads(1, 1, 1)] void main(uint2 at : SV_DispatchThreadID) {
    picture[at] = picture.Load(at.x, at.y); //~ warning: the whole position
}
