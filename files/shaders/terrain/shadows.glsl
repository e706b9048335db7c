// Reads what terrain/ceilings.comp has left.
#include "render/view.glsl"
#include "terrain/shadowblock.glsl"

layout(binding = 7) uniform sampler2DArray ceilings;

// The share of the sun that gets past the ground to a point.
float pastGround(vec3 position) {
    const float sunWidth = 0.018;  // Radians.
    vec2 point = toSunHeading() * position.xy;
    float left = 1.0, shadow = 0.0;
    for (int i = 0; i < shadowLevels && left > 0.0; ++i) {
        vec2 place = placeIn(ceilingLevels[i], point);
        float share = left * clamp((0.98 - max(abs(place.x), abs(place.y))) * 4.0, 0.0, 1.0);
        if (share <= 0.0) continue;
        vec2 ceiling = textureLod(ceilings, vec3(place * 0.5 + 0.5, i), 0.0).rg;
        // The map is coarser than the ground, so a point must be some way under it.
        float slack = 0.2 * ceilingLevels[i].w;
        float soft = 0.5 * sunWidth * ceiling.y;
        shadow += share * smoothstep(-soft, soft + 2.0 * slack, ceiling.x - position.z - eyeHeight - 0.5 * slack);
        left -= share;
    }
    return 1.0 - shadow;
}
