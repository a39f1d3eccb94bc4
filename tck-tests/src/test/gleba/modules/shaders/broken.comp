#version 450
#include "faulty.glsl"
layout(local_size_x = 1) in;
void main() {}
