// A render::Target, once its triangles are drawn.
#include "render/drawn.glsl"

#ifdef MULTISAMPLED
#define TARGET sampler2DMS
#define SAMPLES int(targetShape.z)
#define SPLAT_SAMPLES int(targetShape.w)
#else
#define TARGET sampler2D
#define SAMPLES 1
#define SPLAT_SAMPLES 1
#endif
#define TARGET_SIZE targetShape.xy

layout(binding = 0) uniform TARGET targetColors;
layout(binding = 1) uniform TARGET targetDepths;
layout(binding = 0, r32ui) uniform uimage2DArray splats;
layout(location = 0) uniform vec4 targetShape;

// A splat's sample is three words. Each has 18 bits of depth above a third of what is drawn, so the greatest of each
// is the nearest splat's, in whatever order they come. Depths are those of floats.
const int splatWords = 3;
const uint payloadBits = 14u, payloadMask = (1u << payloadBits) - 1u;
const uint leastDepth = 96u << 23;  // 2^-31.

uint packDepth(float depth) {
    return (max(floatBitsToUint(depth), leastDepth) - leastDepth) >> 10 << payloadBits;
}

float depthOfSplat(uint word) {
    return word == 0u ? 0.0 : uintBitsToFloat((word >> payloadBits << 10) + leastDepth);
}

uint splatWord(ivec2 pixel, int which, int word) {
    return imageLoad(splats, ivec3(pixel, splatWords * (which % SPLAT_SAMPLES) + word)).r;
}

// Whether what is there already is nearer than this, in every sample.
bool isCovered(ivec2 pixel, float depth) {
    bool behindTriangles = true, behindSplats = true;
    for (int i = 0; i < SAMPLES; ++i) behindTriangles = behindTriangles && texelFetch(targetDepths, pixel, i).r > depth;
    for (int i = 0; i < SPLAT_SAMPLES; ++i) {
        behindSplats = behindSplats && splatWord(pixel, i, 0) > (packDepth(depth) | payloadMask);
    }
    return behindTriangles || behindSplats;
}

void splat(ivec2 pixel, int which, Drawn drawn) {
    uvec3 words = packDrawn(drawn.color, drawn.normal, drawn.kind, 7) | packDepth(drawn.depth);
    for (int i = 0; i < splatWords; ++i) imageAtomicMax(splats, ivec3(pixel, splatWords * which + i), words[i]);
}

// That of the nearest triangle or splat, or 0.
float depthAt(ivec2 pixel, int which) {
    return max(texelFetch(targetDepths, pixel, which).r, depthOfSplat(splatWord(pixel, which, 0)));
}

float depthAt(ivec2 pixel) {
    return depthAt(pixel, 0);
}

// At a depth of 0, nothing else means anything.
Drawn readSample(ivec2 pixel, int which) {
    float depth = texelFetch(targetDepths, pixel, which).r;
    uint first = splatWord(pixel, which, 0);
    bool isSplat = depthOfSplat(first) > depth;
    uvec3 pairs = isSplat ? uvec3(first, splatWord(pixel, which, 1), splatWord(pixel, which, 2)) & payloadMask
                          : uvec3(texelFetch(targetColors, pixel, which).rgb * 65535.0 + 0.5);
    return unpackDrawn(pairs, isSplat ? 7 : 8, max(depth, depthOfSplat(first)));
}

void clearSplats(ivec2 pixel) {
    for (int i = 0; i < splatWords * SPLAT_SAMPLES; ++i) imageStore(splats, ivec3(pixel, i), uvec4(0u));
}
