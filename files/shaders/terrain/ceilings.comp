// Finds how high the ground's shadow reaches at each point, and how far away the ridge that casts it is. Each thread
// follows one line down from the sun, so a texel costs one read however long the shadows are.
#include "terrain/shadowblock.glsl"

layout(local_size_x = 32) in;

layout(binding = 0) uniform sampler2DArray heightMaps;
layout(binding = 0, rg32f) writeonly uniform image2DArray ceilings;

// From the finest map that has the point, but none finer than `level`.
float heightAt(vec2 alongAndAcross, int level) {
    vec2 point = alongAndAcross * toSunHeading();
    for (; level < shadowLevels; ++level) {
        vec2 place = placeIn(heightLevels[level], point);
        if (max(abs(place.x), abs(place.y)) < 0.98)
            return textureLod(heightMaps, vec3(place * 0.5 + 0.5, level), 0.0).r;
    }
    return -1e9;
}

void main() {
    int side = imageSize(ceilings).x;
    int line = int(gl_GlobalInvocationID.x), level = int(gl_GlobalInvocationID.y);
    if (line >= side) return;
    float spacing = ceilingLevels[level].w;
    vec2 start = ceilingLevels[level].xy + vec2(side - 1, 2 * line + 1 - side) * (0.5 * spacing);

    // What stands beyond this level, in steps that lie still as the eye moves.
    vec2 ceiling = vec2(-1e9, 0.0);
    float from = start.x;
    for (int outer = level + 1; outer < shadowLevels; ++outer) {
        float step = ceilingLevels[outer].w;
        float end = ceilingLevels[outer].x + 0.5 * (side - 1) * step;
        for (float along = end; along > from; along -= step) {
            float distance = along - start.x + spacing;
            float height = heightAt(vec2(along, start.y), outer) - distance * sunSlope;
            if (height > ceiling.x) ceiling = vec2(height, distance);
        }
        from = end;
    }

    for (int i = 0; i < side; ++i) {
        imageStore(ceilings, ivec3(side - 1 - i, line, level), vec4(ceiling, 0.0, 0.0));
        float height = heightAt(start - vec2(i * spacing, 0.0), level);
        if (height > ceiling.x) ceiling = vec2(height, 0.0);
        ceiling += vec2(-sunSlope, 1.0) * spacing;
    }
}
