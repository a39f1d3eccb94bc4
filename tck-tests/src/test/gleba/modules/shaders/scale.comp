// Scales a buffer; saved with a byte order mark. é
#version 430
#extension GL_GOOGLE_include_directive : require
#include "scaling.glsl"
#include "scaling.glsl"
layout(local_size_x = 4) in;
layout(std430, binding = 3) buffer Data { float x[]; };
void main() { x[gl_GlobalInvocationID.x] = scaled(x[gl_GlobalInvocationID.x]); }
