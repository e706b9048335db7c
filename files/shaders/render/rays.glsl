// From a target's pixels and depths back to positions.
#include "render/target.glsl"
#include "render/view.glsl"

// Homogeneous.
vec4 pointAt(ivec2 pixel, float depth) {
    return fromClip * vec4((pixel + 0.5) / TARGET_SIZE * 2.0 - 1.0, max(depth, 1e-12), 1.0);
}

vec3 positionAt(ivec2 pixel, float depth) {
    vec4 point = pointAt(pixel, depth);
    return point.xyz / point.w;
}

struct Ray {
    ivec2 pixel;
    vec3 start;
    vec3 direction;
};

Ray rayThrough(ivec2 pixel) {
    vec4 farPoint = pointAt(pixel, 0.0);
    vec3 start = positionAt(pixel, 1.0);
    return Ray(pixel, start, normalize(farPoint.xyz - start * farPoint.w));
}
