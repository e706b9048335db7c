layout(
    location = 0) uniform vec4 host[3];  // Its clip z and w, as planes in our clip space; our size, and -1 to mirror.

out vec2 pixel;
out vec2 atInfinity;  // The host's clip z and w where our depth is 0.

// One triangle that covers the viewport.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    pixel = corner * host[2].xy;
    atInfinity = vec2(dot(host[0], gl_Position), dot(host[1], gl_Position));
    gl_Position.x *= host[2].z;
}
