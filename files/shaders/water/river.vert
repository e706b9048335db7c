#include "render/view.glsl"

// A water::RibbonVertex.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 flow;

out vec3 fromEye;
out vec2 current;
flat out vec4 cut;
flat out ivec3 kindAndShape;
flat out float cutMargin;

void main() {
    fromEye = position;
    current = flow * metresPerUnit;
    cut = vec4(0.0);
    kindAndShape = ivec3(2, 0, 0);
    cutMargin = 0.0;
    // Far ground is too coarse to have a channel, so there a river is drawn a little nearer than it is.
    float nearer = 0.025 * smoothstep(250.0, 900.0, length(position) * metresPerUnit);
    // Where it runs into still water at the same level, that wins.
    gl_Position = toClip * vec4(position * (1.0 - nearer) - vec3(0.0, 0.0, 0.004 / metresPerUnit), 1.0);
}
