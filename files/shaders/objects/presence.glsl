#include "objects/hidden.glsl"

const uint ignoresRange = 1u, isGroundcover = 2u, canBeHidden = 4u, firstHue = 8u;  // A chunk's flags.

// The start of an objects::ChunkRow.
struct Batch {
    vec4 clip;
    vec3 origin;
    uint flags;
    vec2 player;
    float cellsPerUnit;
    float splitting;
};

// The size rule: 0 for an object that is too small to show, rising to 1 a little way inside its range.
float presence(Batch batch, uvec2 id, vec3 inChunk, float range, float onceSplit) {
    if (any(lessThan(inChunk.xy, batch.clip.xy)) || any(greaterThanEqual(inChunk.xy, batch.clip.zw))) return 0.0;
    if ((batch.flags & canBeHidden) != 0u && isHidden(id)) return 0.0;
    if ((batch.flags & ignoresRange) != 0u) return 1.0;
    float inside = 1.0 - length(batch.origin + inChunk) / (range * mix(1.0, onceSplit, batch.splitting));
    if ((batch.flags & isGroundcover) != 0u) return clamp(2.0 * inside, 0.0, 1.0);

    // The active grid ignores ranges, so a cell fades in over the player's last eighth of a cell before it joins.
    vec2 toActive = abs(floor(inChunk.xy * batch.cellsPerUnit) + 0.5 - batch.player) - 1.5;
    return clamp(max(12.0 * inside, 1.0 - 8.0 * max(toActive.x, toActive.y)), 0.0, 1.0);
}
