#include "objects/mesh.glsl"
#include "objects/presence.glsl"
#include "render/hues.glsl"

layout(location = 4) in vec4 anchorAndRange;
layout(location = 5) in vec4 tint;
layout(location = 6) in vec4 idInHalves;  // Each 16 bits, as a share of 65,535.
layout(location = 7) in float onceSplit;
layout(location = 5) uniform vec4 chunk[3];

void main() {
    Batch batch = Batch(chunk[0], chunk[1].xyz, uint(chunk[1].w), chunk[2].xy, chunk[2].z, chunk[2].w);
    vec3 anchor = anchorAndRange.xyz;
    uvec2 id = uvec2(packUnorm2x16(idInHalves.xy), packUnorm2x16(idInHalves.zw));
    float shown = presence(batch, id, anchor, anchorAndRange.w, onceSplit);
#if defined(SHOWS_LEVELS)
    vec4 tint = vec4(hue(0.0), 1.0);
#elif defined(SHOWS_BATCHES)
    vec4 tint = vec4(hueOfNumber(batch.flags / firstHue), 1.0);
#endif
    emit(batch.origin + (shown > 0.0 ? vertexPosition : anchor), vertexNormal, tint, vec2(0.0, shown));
}
