#define FOUR(p) int p##0, int p##1, int p##2, int p##3
#define SIXTEEN(p) FOUR(p##0), FOUR(p##1), FOUR(p##2), FOUR(p##3)
#define MANY(p) SIXTEEN(p##0), SIXTEEN(p##1), SIXTEEN(p##2), SIXTEEN(p##3)
#define ONES 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1
#define MANY_ONES ONES, ONES, ONES, ONES
RWStructuredBuffer<int> result;
[noinline]
void wide(MANY(a), MANY(b), MANY(c), MANY(d)) { //~ error: SPIR-V allows at most 255 parameters of a function
    result[0] = a000;
}
[numthreads(1, 1, 1)]
void main() { wide(MANY_ONES, MANY_ONES, MANY_ONES, MANY_ONES); }
