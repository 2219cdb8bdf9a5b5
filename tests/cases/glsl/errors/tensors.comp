#version 460
//@ target: vulkan1.3
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
layout(binding = 0) buffer Data { float data[]; };
float sum(float a, float b) { return a + b; }
float twice(float a) { return a + a; }
int twice(int a) { return a + a; }
void main() {
    tensorLayoutNV<6> deep; //~ error: 1 to 5 dimensions
    tensorViewNV<2, true, 1, 1> repeated; //~ error: their order
    tensorLayoutNV<2> flat2 = createTensorLayoutNV(3); //~ error: `tensorLayoutNV<3, 0>`
    setTensorLayoutStrideNV(flat2, 1); //~ error: a number for each dimension
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> square;
    coopmat<float, gl_ScopeSubgroup, 8, 16, gl_MatrixUseAccumulator> wide;
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> a;
    coopMatReduceNV(wide, square, gl_CooperativeMatrixReduceRowNV, sum); //~ error: the reduction's sizes
    coopMatReduceNV(square, square, 5, sum); //~ error: one of the constants
    coopMatReduceNV(square, square, 1, twice); //~ error: cannot have overloads
    coopMatPerElementNV(square, square, sum); //~ error: a function from a row
    coopMatLoadTensorNV(square, data, 0, flat2, sum); //~ error: a buffer reference
    coopMatTransposeNV(a, square); //~ error: matrix B
    coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB>(a); //~ error: cannot construct
}
