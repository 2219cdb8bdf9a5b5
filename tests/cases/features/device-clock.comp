#version 460
//@ target: vulkan1.1
// needs: shaderDeviceClock VK_KHR_shader_clock
#extension GL_EXT_shader_realtime_clock : require
layout(binding = 0) buffer Data { uvec2 now; };
void main() { now = clockRealtime2x32EXT(); }
