// A render::Target, for compute shaders.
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

// A splat's sample is two words. Each has 18 bits of depth above half of a 28-bit colour, so the greatest of each
// is the nearest splat's, in whatever order they come. Depths are those of floats, and colours are square roots.
const uint payloadBits = 14u, payloadMask = (1u << payloadBits) - 1u;
const uint leastDepth = 96u << 23;  // 2^-31.
const vec3 colorSteps = vec3(511.0, 1023.0, 511.0);
const float brightestSplat = 4.0;

uint packDepth(float depth) {
    return (max(floatBitsToUint(depth), leastDepth) - leastDepth) >> 10 << payloadBits;
}

// Whether what is there already is nearer than this, in every sample.
bool isCovered(ivec2 pixel, float depth) {
    bool behindTriangles = true, behindSplats = true;
    for (int i = 0; i < SAMPLES; ++i) behindTriangles = behindTriangles && texelFetch(targetDepths, pixel, i).r > depth;
    for (int i = 0; i < SPLAT_SAMPLES; ++i) {
        behindSplats = behindSplats && imageLoad(splats, ivec3(pixel, 2 * i)).r > (packDepth(depth) | payloadMask);
    }
    return behindTriangles || behindSplats;
}

void splat(ivec2 pixel, int which, vec3 color, float depth) {
    uvec3 steps = uvec3(sqrt(clamp(color / brightestSplat, 0.0, 1.0)) * colorSteps + 0.5);
    uint bits = steps.r << 19 | steps.g << 9 | steps.b;
    imageAtomicMax(splats, ivec3(pixel, 2 * which), packDepth(depth) | bits >> payloadBits);
    imageAtomicMax(splats, ivec3(pixel, 2 * which + 1), packDepth(depth) | bits & payloadMask);
}

// The colour and the depth of the nearest triangle or splat. With neither, all are 0.
vec4 readSample(ivec2 pixel, int which) {
    vec4 drawn = vec4(texelFetch(targetColors, pixel, which).rgb, texelFetch(targetDepths, pixel, which).r);
    int layer = 2 * (which % SPLAT_SAMPLES);
    uint high = imageLoad(splats, ivec3(pixel, layer)).r;
    float depth = uintBitsToFloat((high >> payloadBits << 10) + leastDepth);
    if (high == 0u || depth <= drawn.a) return drawn.a > 0.0 ? drawn : vec4(0.0);

    uint bits = (high & payloadMask) << payloadBits | imageLoad(splats, ivec3(pixel, layer + 1)).r & payloadMask;
    vec3 root = vec3(bits >> 19, bits >> 9 & 1023u, bits & 511u) / colorSteps;
    return vec4(root * root * brightestSplat, depth);
}

void clearSplats(ivec2 pixel) {
    for (int layer = 0; layer < 2 * SPLAT_SAMPLES; ++layer) imageStore(splats, ivec3(pixel, layer), uvec4(0u));
}
