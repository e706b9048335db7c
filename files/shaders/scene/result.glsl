// Where a finished pixel goes.
#include "look/tone.glsl"

layout(binding = 9) uniform sampler2D glows;
layout(binding = 1, rg32ui) uniform uimage2DArray composed;
#ifdef FINAL_PASS
layout(binding = 2, rgba16f) writeonly uniform image2DArray lit;
#endif
layout(location = 2) uniform int hasGlows;

vec3 glowAt(ivec2 pixel) {
    return hasGlows != 0 ? texelFetch(glows, pixel, 0).rgb : vec3(0.0);
}

// Alpha is 0 where the host's background shows, and otherwise 1.
void finishPixel(ivec2 pixel, vec4 light, float depth) {
    light.rgb += glowAt(pixel) * light.a;
#ifdef FINAL_PASS
    imageStore(lit, ivec3(pixel, 0), clamp(light, 0.0, 1e3));
    uint color = uint(light.a);
#else
    uint color = light.a > 0.0 ? packForScreen(toScreen(light.rgb), pixel) : 0u;
#endif
    imageStore(composed, ivec3(pixel, 0), uvec4(color, floatBitsToUint(depth), 0u, 0u));
}
