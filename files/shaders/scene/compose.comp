// Makes the frame, a pixel at a time: lights the nearer of triangles and splats, and adds air, sky and glows. What is
// behind water's surface it leaves to scene/water.comp.
#include "slots/api.glsl"
// The rest.
#include "scene/air.glsl"
#include "scene/column.glsl"
#include "scene/result.glsl"
#include "scene/surfaces.glsl"
#include "slots/services.glsl"
#include "water/crossing.glsl"
#include "water/murk.glsl"
// A slot that has a user's file is compiled apart, and linked in.
#ifndef USER_TERRAIN
#include "slots/terrain.glsl"
#endif
#ifndef USER_OBJECTS
#include "slots/objects.glsl"
#endif

// For a view in a mirror, its picture. Otherwise see water/beds.glsl.
layout(binding = 3, rgba16f) writeonly uniform image2DArray forWater;
layout(location = 8) uniform int keepsSplats;  // For scene/debug.comp, which then clears them.

// Sums over a pixel's samples, with their number in alpha.
struct Sums {
    vec4 front;
    vec4 behindWater;
    float submerged;
};

void addGroup(inout Sums sums, Ray ray, Crossing crossing, float above, float upTo, float depth) {
    float submerged = submergence(ray, crossing, depth);
    Lit lit = lightOfSamples(ray, above, upTo, depth, Immersion(submerged, crossing.mark.kind == riverKind));
    vec3 position = positionAt(ray.pixel, depth);
    bool isSky = depth == 0.0;
    vec3 light = lit.light;
    if (submerged == 0.0) {
        light = throughAir(light, position, ray.direction, isSky, isSky ? 1.0 : faded(position));
    } else if (crossing.startsUnder) {
        light = seenUnderWater(light, length(position) * metresPerUnit, ray.direction) * meniscus(ray, crossing);
    }

    if (crossing.depth > depth) {
        if (sums.behindWater.a == 0.0) sums.submerged = max(submerged, 1e-4) * (lit.isObject ? -1.0 : 1.0);
        sums.behindWater += vec4(light, 1.0) * lit.count;
    } else if (IS_IN_MIRROR) {
        if (!isSky) sums.front += vec4(light, 1.0) * (lit.count * (1.0 - faded(position)));
    } else if (crossing.startsUnder || isOurs(position, isSky)) {
        sums.front += vec4(light, 1.0) * lit.count;
    }
}

void compose(ivec2 pixel) {
    Ray ray = rayThrough(pixel);
    Crossing crossing = crossingOf(ray);

    // Samples fall into a near and a far group, so an edge costs two traces however many there are.
    float nearest = 0.0, furthest = 1.0;
    for (int i = 0; i < SAMPLES; ++i) {
        float depth = depthAt(pixel, i);
        nearest = max(nearest, depth);
        furthest = min(furthest, depth);
    }
    int groups = SAMPLES > 1 && furthest < 0.95 * nearest ? 2 : 1;
    float divide = groups == 2 ? 0.5 * (nearest + furthest) : -1.0;
    Sums sums = Sums(vec4(0.0), vec4(0.0), 0.0);
    for (int group = 0; group < groups; ++group) {
        bool isNear = group == 0;
        addGroup(sums, ray, crossing, isNear ? divide : -1.0, isNear ? 1.0 : divide, isNear ? nearest : furthest);
    }
    if (farshoreLacksPart) return;
    if (keepsSplats == 0) clearSplats(pixel);

    if (IS_IN_MIRROR) {
        imageStore(forWater, ivec3(pixel, 0), min(sums.front / SAMPLES + vec4(glowAt(pixel), 0.0), 1e3));
        return;
    }
    if (waterFlag(isInView)) {
        vec3 bed = min(sums.behindWater.rgb / max(sums.behindWater.a, 1.0), 1e3);
        imageStore(forWater, ivec3(pixel, 0), vec4(bed, sums.submerged));
        if (SAMPLES > 1) imageStore(forWater, ivec3(pixel, 1), min(sums.front / SAMPLES, 1e3));
    }
    if (SAMPLES > 1 || sums.submerged == 0.0) finishPixel(pixel, sums.front / max(sums.front.a, 1.0), nearest);
}

#ifdef COLUMN_ROWS
void sort(Drawn drawn, uvec4 bit, inout uvec4 ground, inout uvec4 objects, inout uvec4 empty) {
    if (drawn.depth == 0.0) {
        empty |= bit;
    } else if (drawn.kind == groundKind) {
        ground |= bit;
    } else {
        objects |= bit;
    }
}

void main() {
    uvec4 left = wholeColumn();
#ifndef MULTISAMPLED
    uvec4 ground = uvec4(0u), objects = ground, empty = ground;
    FOR_EACH_PIXEL(left, 0u, sort(readSample(pixel, 0), bit, ground, objects, empty))
#ifdef LEANEST_COPIES
    FOR_EACH_PIXEL(ground, GROUND_PART, compose(pixel))
#endif
    FOR_EACH_PIXEL(ground, GROUND_PART | LAYERS_PART | LAMPS_PART | FINEST_WATER_PART, compose(pixel))
    FOR_EACH_PIXEL(objects, OBJECTS_PART | LAMPS_PART, compose(pixel))
    FOR_EACH_PIXEL(empty, 0u, compose(pixel))
    FOR_EACH_PIXEL(empty, SKY_PART, compose(pixel))
    left = ground | objects | empty;
#endif
    FOR_EACH_PIXEL(left, ALL_PARTS, compose(pixel))
}
#else
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (isInTarget(pixel)) compose(pixel);
}
#endif
