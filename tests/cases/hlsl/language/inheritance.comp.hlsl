//@ buffer 0: 1 2 3 4  5 6 7 8
//@ expect 0: 11 2 3 4  5 9 7 8
//@ expect 1.0: 0 1
#include "../check.hlsli"

struct Shape {
    uint width;
    uint area() { return width * width; }
    void grow(uint by) { width += by; }
    static uint sides() { return 4; }
};
struct Box : Shape {
    uint height;
    uint area() { return width * height; }
    uint baseArea() { return Shape::area(); }
};
struct Nothing {};
class Crate : Box {
    uint depth, weight;
    uint volume() { grow(0); return area() * depth; }
};
struct Tag : Nothing { uint id; };
interface Measured { uint measure(); };
class Rod : Measured { uint length; uint measure() { return length; } };

RWStructuredBuffer<Crate> crates : register(u0);
uint widthOf(Shape shape) { return shape.width; }
void stretch(inout Box box) { box.height += 3; }
[numthreads(1, 1, 1)]
void main() {
    Crate crate = { LATE(2), 3, 4, 5 };
    CHECK(uint4(crate.area(), crate.baseArea(), crate.Shape::area(), crate.volume()), uint4(6, 4, 4, 24));
    crate.grow(1);
    stretch(crate);
    CHECK(uint3(widthOf(crate), crate.height, crate.depth), uint3(3, 6, 4));
    Shape sliced = crate;
    sliced.width = 9;
    CHECK(crate.width, 3);
    (Shape)crate = sliced;
    CHECK(uint2(crate.width, crate.weight), uint2(9, 5));
    CHECK(Crate::sides(), 4);
    CHECK((uint4)crate, uint4(9, 6, 4, 5));

    crates[0].grow(10);
    stretch(crates[LATE(1)]);
    CHECK(crates[1].volume(), 315);

    Tag tag = { LATE(8) };
    Rod rod = { 6 };
    CHECK(uint2(tag.id, rod.measure()), uint2(8, 6));
    DONE;
}
