//@ buffer 0: 1 2 3 4 5 6 7 8 9
//@ expect 0: 4 9 3 4 5 6 7 8 9
struct Loose { uint2 first; uint4 second; };
struct Tight { uint4 first; uint second; };
struct Point { uint3 at; };
struct Snug { uint first; uint3 second; };
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    data.Store(0, data.Load<Loose>(0).second.y); //~ warning: lay this type out differently
    //~ note: at byte 8, DXC's SPIR-V has at 16
    data.Store(4, data.Load<Tight>(16).second);
    data.Store(8, data.Load<Point[2]>(0)[0].at.z); //~ warning: lay this type out differently
    data.Store(12, data.Load<Snug>(0).second.z); //~ warning: lay this type out differently
}
