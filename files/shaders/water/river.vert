#include "render/view.glsl"
#include "water/marks.glsl"

// A water::RibbonVertex.
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 flow;
layout(location = 2) in vec3 acrossWidthAndFall;

out vec3 fromEye;
out vec2 current;
out vec3 channel;  // Across it from -1 to 1 at the waterlines, its depth, and how far away it counts as.
flat out vec4 cut;
flat out ivec3 kindAndShape;
flat out float cutMargin;

void main() {
    // Far ground is too coarse to have a channel. There a river is lifted by a pixel or two, and brings its own depth.
    float distance = length(position), width = acrossWidthAndFall.y;
    float far = smoothstep(15.0, 45.0, distance / width) * min(acrossWidthAndFall.z * metresPerUnit, 1.0);
    channel = vec3(acrossWidthAndFall.x, clamp(0.1 * width * metresPerUnit, 0.6, 4.0), far);

    fromEye = position;
    current = flow * metresPerUnit;
    cut = vec4(0.0);
    kindAndShape = ivec3(riverKind, 0, 0);
    cutMargin = 0.0;
    // Where it runs into still water at the same level, that wins.
    gl_Position = toClip * vec4(position.xy, position.z + 0.002 * far * distance - 0.004 / metresPerUnit, 1.0);
}
