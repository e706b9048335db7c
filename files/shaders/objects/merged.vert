#include "objects/mesh.glsl"
#include "objects/placing.glsl"

layout(location = 4) in vec4 anchorAndRange;
layout(location = 5) in vec4 tint;
layout(location = 2) uniform vec4 chunk[2];  // Its clip rectangle; its origin, and whether it ignores ranges.

void main() {
    vec3 anchor = anchorAndRange.xyz;
    float shown = presence(anchor, chunk[0], length(chunk[1].xyz + anchor), anchorAndRange.w, chunk[1].w > 0.0);
    emit(chunk[1].xyz + (shown > 0.0 ? vertexPosition : anchor), vertexNormal, tint, vec2(0.0, shown));
}
