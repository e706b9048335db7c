#include "objects/mesh.glsl"
#include "objects/presence.glsl"

layout(location = 4) in vec4 anchorAndRange;
layout(location = 5) in vec4 tint;
layout(location = 6) in vec4 idInHalves;     // Each 16 bits, as a share of 65,535.
layout(location = 2) uniform vec4 chunk[2];  // Its clip rectangle; its origin and its flags.

void main() {
    vec3 anchor = anchorAndRange.xyz;
    uvec2 id = uvec2(packUnorm2x16(idInHalves.xy), packUnorm2x16(idInHalves.zw));
    float shown = presence(id, anchor, length(chunk[1].xyz + anchor), anchorAndRange.w, chunk[0], uint(chunk[1].w));
    emit(chunk[1].xyz + (shown > 0.0 ? vertexPosition : anchor), vertexNormal, tint, vec2(0.0, shown));
}
