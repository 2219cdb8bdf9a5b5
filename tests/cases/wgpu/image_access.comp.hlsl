//@ target: wgpu
//@ 2: NonReadable
//@ has: %written NonReadable
//@ has: %passed NonReadable
RWTexture2D<float> written, passed, added, returned;

void fill(RWTexture2D<float> image, uint2 at) { image[at] = 1; }
RWTexture2D<float> source() { return returned; }

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID) {
    written[at] = source()[at];
    fill(passed, at);
    added[at] += 1;
}
