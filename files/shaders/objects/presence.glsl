#include "objects/hidden.glsl"

const uint ignoresRange = 1u, isGroundcover = 2u, canBeHidden = 4u;  // A chunk's flags.

// The size rule: 0 for an object that is too small to show, rising to 1 a little way inside its range.
// `clip` is the part of its chunk that is drawn, and `inChunk` its position there.
float presence(uvec2 id, vec3 inChunk, float distance, float range, vec4 clip, uint flags) {
    if (any(lessThan(inChunk.xy, clip.xy)) || any(greaterThanEqual(inChunk.xy, clip.zw))) return 0.0;
    if ((flags & canBeHidden) != 0u && isHidden(id)) return 0.0;
    if ((flags & ignoresRange) != 0u) return 1.0;
    return clamp((1.0 - distance / range) * ((flags & isGroundcover) != 0u ? 2.0 : 12.0), 0.0, 1.0);
}
