#include "render/view.glsl"

out vec2 screen;    // From 0 to 1 across the viewport.
out vec4 farPoint;  // Homogeneous: what a depth of 0 means in this pixel.

// One triangle that covers the viewport.
void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(screen * 2.0 - 1.0, 0.0, 1.0);
    farPoint = fromClip * gl_Position;
    gl_Position.x *= flipX;
}
