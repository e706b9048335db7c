// What scene/compose.comp leaves in each pixel for scene/water.comp: the light that comes from behind the surface, and
// in alpha how many metres of water stand over it. That is 0 where no surface shows, and negative over an object.
// With several samples, a second layer has the light of those that are in front of the surface, and their share.
#include "render/target.glsl"

layout(binding = 0) uniform sampler2DArray beds;

vec4 bedAt(ivec2 pixel) {
    return texelFetch(beds, ivec3(pixel, 0), 0);
}

// A pixel that is `bend` of the screen away, unless that shows no water.
vec4 bentBed(ivec2 pixel, vec4 own, vec2 bend) {
    ivec2 other = clamp(pixel + ivec2(round(bend * TARGET_SIZE)), ivec2(0), ivec2(TARGET_SIZE) - 1);
    if (other == pixel) return own;
    vec4 bed = bedAt(other);
    return bed.a == 0.0 ? own : bed;
}
