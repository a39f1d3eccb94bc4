#version 450
layout(location = 0) in vec4 particle;
out vec3 color;

void main() {
    gl_Position = vec4(particle.xy, 0, 1);
    color = vec3(step(0, particle.zw), 1);
}
