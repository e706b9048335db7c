// Finishes the pixels that show water's surface.
#include "slots/api.glsl"
// The rest.
#include "look/light.glsl"
#include "scene/air.glsl"
#include "scene/column.glsl"
#include "scene/result.glsl"
#include "slots/services.glsl"
#include "water/above.glsl"
#include "water/below.glsl"
#ifndef USER_WATER
#include "slots/water.glsl"
#endif

void finishWater(ivec2 pixel, vec4 bed) {
    Ray ray = rayThrough(pixel);
    Crossing crossing = crossingOf(ray);
    Shape shape = shapeAt(ray, crossing);
    vec3 position = shape.position;
    vec4 light = vec4(1.0);
    if (crossing.startsUnder) {
        light.rgb = waterFromBelow(ray, shape, bed) * meniscus(ray, crossing);
    } else {
        light.rgb = throughAir(waterColor(waterFromAbove(ray, crossing.mark, shape, bed)), position, ray.direction,
                               false, faded(position));
        if (!isOurs(position, false)) light = vec4(0.0);
    }
    if (farshoreLacksPart) return;
    float depth = crossing.depth;
#ifdef MULTISAMPLED
    vec4 front = texelFetch(beds, ivec3(pixel, 1), 0);
    light = light * (1.0 - front.a) + front;
    if (front.a > 0.0) light /= light.a;
    depth = max(depth, uintBitsToFloat(imageLoad(composed, ivec3(pixel, 0)).y));
#endif
    finishPixel(pixel, light, depth);
}

#ifdef COLUMN_ROWS
void main() {
    uvec4 left = wholeColumn(), wet = uvec4(0u);
    FOR_EACH_PIXEL(left, 0u, wet |= bit * uint(bedAt(pixel).a != 0.0))
#ifdef LEANEST_COPIES
    FOR_EACH_PIXEL(wet, 0u, finishWater(pixel, bedAt(pixel)))
    FOR_EACH_PIXEL(wet, FOAM_PART | LAMPS_PART | FINEST_WATER_PART, finishWater(pixel, bedAt(pixel)))
#endif
    FOR_EACH_PIXEL(wet, ALL_PARTS, finishWater(pixel, bedAt(pixel)))
}
#else
void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (isInTarget(pixel) && bedAt(pixel).a != 0.0) finishWater(pixel, bedAt(pixel));
}
#endif
