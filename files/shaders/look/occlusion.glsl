#include "render/view.glsl"

#ifdef OCCLUSION
layout(binding = 8) uniform usampler2DArray occlusion;

// The shares of the sky and of the sun that look/occlusion.comp found open, round a pixel and at about its depth.
vec2 opennessAt(ivec2 pixel, float depth) {
    if (IS_IN_MIRROR) return vec2(1.0);
    vec3 sum = vec3(0.0, 0.0, 1e-3);
    ivec2 last = textureSize(occlusion, 0).xy - 1;
    for (int i = 0; i < 9; ++i) {
        uvec2 words = texelFetch(occlusion, ivec3(clamp(pixel / 2 + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0), 0).rg;
        float apart = (uintBitsToFloat(words.y) - depth) / (0.02 * depth);
        sum += vec3(unpackUnorm2x16(words.x), 1.0) / (1.0 + apart * apart);
    }
    return 1.0 - sum.xy / sum.z;
}
#else
vec2 opennessAt(ivec2 pixel, float depth) {
    return vec2(1.0);
}
#endif
