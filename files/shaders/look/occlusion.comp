// Searches the picture round every other pixel for what hides the sky from it, and for what hides the sun.
// look/occlusion.glsl blends the results.
#include "look/lightblock.glsl"
#include "render/rays.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 2, rg32ui) writeonly uniform uimage2DArray occlusion;
layout(location = 1) uniform vec4 strengths;  // Of ambient occlusion, and of contact shadows.

bool isInPicture(ivec2 pixel) {
    return all(lessThan(uvec2(pixel), uvec2(TARGET_SIZE)));
}

// x: the sine of a neighbour's rise towards the eye. y: 1 if it is near enough to count, falling to 0.
vec2 riseOf(ivec2 neighbour, vec3 position, float radius) {
    if (!isInPicture(neighbour)) return vec2(0.0);
    vec3 offset = positionAt(neighbour, depthAt(neighbour)) - position;
    float distance = length(offset);
    return vec2(dot(offset, -normalize(position)) / distance, clamp(2.0 - distance / radius, 0.0, 1.0));
}

// Across a plane, opposite neighbours rise and fall by as much. So it needs no normals.
float hiddenSky(ivec2 pixel, vec3 position, float jitter) {
    const int pairs = 5;
    float distance = length(position);
    float radius = min(0.9 / metresPerUnit + 0.03 * distance, 14.0 / metresPerUnit);
    float pixels = min(radius * pixelsPerRadian / distance, 0.07 * TARGET_SIZE.y);
    if (pixels < 2.0) return 0.0;
    float sum = 0.0;
    for (int i = 0; i < pairs; ++i) {
        float angle = 2.39996 * i + 3.14159 * jitter;
        float reach = 1.5 + pixels * (i + fract(jitter * 4.0)) / pairs;
        ivec2 offset = ivec2(round(vec2(cos(angle), sin(angle)) * reach));
        vec2 one = riseOf(pixel + offset, position, radius), other = riseOf(pixel - offset, position, radius);
        sum += max(one.x + other.x - 0.15, 0.0) * one.y * other.y;
    }
    return sum / pairs * min(0.5 * pixels - 1.0, 1.0);
}

// Only objects cast these. The further away, the longer: from blades of grass up to trees.
float hiddenSun(vec3 position, float jitter) {
    const int steps = 10;
    float distance = length(position);
    float reach =
        min(0.35 / metresPerUnit + 0.03 * distance + 1e-4 * distance * distance * metresPerUnit, 36.0 / metresPerUnit);
    for (int i = 0; i < steps; ++i) {
        float share = (i + 0.5 + jitter) / (steps + 0.5);
        vec3 point = position + towardsLight * (reach * share);
        vec4 inClip = toClip * vec4(point, 1.0);
        ivec2 pixel = ivec2(floor((inClip.xy / inClip.w * 0.5 + 0.5) * TARGET_SIZE));
        if (inClip.w <= 0.0 || !isInPicture(pixel)) break;
        float behind = length(point) - length(positionAt(pixel, depthAt(pixel)));
        if (behind > 0.04 * reach + 2.0 * distance / pixelsPerRadian && behind < 0.35 * reach &&
            readSample(pixel, 0).kind != groundKind) {
            return 1.0 - share * share * share;
        }
    }
    return 0.0;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 pixel = 2 * texel;
    if (!isInPicture(pixel)) return;
    float depth = depthAt(pixel);
    vec2 hidden = vec2(0.0);
    if (depth > 0.0) {
        // Every 3 x 3 texels hold each of nine values once.
        float jitter = (((texel.x + texel.y) % 3) * 3 + texel.y % 3 + 0.5) / 9.0;
        vec3 position = positionAt(pixel, depth);
        if (strengths.x > 0.0) hidden.x = 1.0 - exp(-1.6 * strengths.x * hiddenSky(pixel, position, jitter));
        if (strengths.y > 0.0) hidden.y = hiddenSun(position, jitter);
    }
    imageStore(occlusion, ivec3(texel, 0), uvec4(packUnorm2x16(hidden), floatBitsToUint(depth), 0u, 0u));
}
