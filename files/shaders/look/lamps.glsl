// Reads a look::Clusters.
#include "render/parts.glsl"
#include "render/view.glsl"

struct Lamp {
    vec3 position;
    float perRadius;
    vec3 color;
};
// clang-format off
layout(std430, binding = 3) readonly buffer Lamps { Lamp lamps[]; };
layout(std430, binding = 4) readonly buffer Clusters { uint clusters[]; };
// clang-format on
layout(location = 3) uniform int lampCount;

Lamp listedLamp(uint index) {
    Lamp lamp = lamps[clusters[index] & 0xffffu];
    lamp.color *= 1.0 + float(clusters[index] >> 16) / 16.0;
    return lamp;
}

vec3 lampLight(Lamp lamp, vec3 position) {
    vec3 towards = (lamp.position - position) * lamp.perRadius;
    float squared = dot(towards, towards);
    float within = max(1.0 - squared, 0.0);
    return lamp.color * (within * within / (1.0 + 5.0 * squared));
}

// The part of `clusters` that lists the lamps which may reach a point in view.
uvec2 lampsAt(vec3 position) {
    if (!needsPart(LAMPS_PART, lampCount > 0)) return uvec2(0u);
    const ivec3 grid = CLUSTERS;
    // They are sorted for the view itself, so one in a mirror is turned back.
    vec4 inClip = toClip * vec4(position.xy, IS_IN_MIRROR ? seenFrom().z - position.z : position.z, 1.0);
    if (IS_IN_MIRROR) inClip.x = -inClip.x;
    vec3 place = vec3((inClip.xy / inClip.w * 0.5 + 0.5) * grid.xy, 4.0 * log2(length(position) * metresPerUnit / 2.0));
    ivec3 cell = clamp(ivec3(place), ivec3(0), grid - 1);
    int index = (cell.z * grid.y + cell.y) * grid.x + cell.x;
    return uvec2(clusters[index], clusters[index + 1]);
}
