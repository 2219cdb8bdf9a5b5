#version 460
//@ has: BuiltIn SecondaryPositionNV
//@ has: OpDecorate %gl_Layer SecondaryViewportRelativeNV 1
//@ has: BuiltIn PositionPerViewNV
#extension GL_NV_viewport_array2 : require
#extension GL_NV_stereo_view_rendering : require
#extension GL_NVX_multiview_per_view_attributes : require
layout(secondary_view_offset = 1) out highp int gl_Layer;
void main() {
    gl_Layer = 0;
    gl_Position = gl_SecondaryPositionNV = gl_PositionPerViewNV[1] = vec4(1);
    gl_SecondaryViewportMaskNV[0] = gl_ViewportMaskPerViewNV[1] = 1;
}
