// Finds how high the ground's shadow reaches at each point, and how far away the ridge that casts it is. It follows
// lines down from the sun, so a texel costs two reads however long the shadows are. A thread has one stretch of a line.
#include "terrain/shadowblock.glsl"

const int lines = 4, stretches = 32;
layout(local_size_x = 4, local_size_y = 32) in;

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

// A ridge is its distance along the line, and how high its shadow would reach at distance 0.
vec2 higher(vec2 ridge, float along, float height) {
    return height - along * sunSlope > ridge.y ? vec2(along, height - along * sunSlope) : ridge;
}

shared vec2 beyond[lines][stretches], within[lines][stretches];

void main() {
    int side = imageSize(ceilings).x;
    int line = int(gl_GlobalInvocationID.x), level = int(gl_WorkGroupID.y);
    int lane = int(gl_LocalInvocationID.x), stretch = int(gl_LocalInvocationID.y);
    float spacing = ceilingLevels[level].w;
    vec2 start = ceilingLevels[level].xy + vec2(side - 1, 2 * line + 1 - side) * (0.5 * spacing);

    // What stands beyond this level, in steps that lie still as the eye moves.
    vec2 ridge = vec2(0.0, -1e9);
    float from = start.x;
    for (int outer = level + 1; outer < shadowLevels; ++outer) {
        float step = ceilingLevels[outer].w;
        float end = ceilingLevels[outer].x + 0.5 * (side - 1) * step;
        for (float along = end - stretch * step; along > from; along -= stretches * step) {
            ridge = higher(ridge, along, heightAt(vec2(along, start.y), outer));
        }
        from = end;
    }
    beyond[lane][stretch] = ridge;

    int first = stretch * side / stretches, end = (stretch + 1) * side / stretches;
    ridge = vec2(0.0, -1e9);
    for (int i = first; i < end; ++i) {
        ridge = higher(ridge, start.x - i * spacing, heightAt(start - vec2(i * spacing, 0.0), level));
    }
    within[lane][stretch] = ridge;
    barrier();

    ridge = vec2(0.0, -1e9);
    for (int i = 0; i < stretches; ++i) {
        if (beyond[lane][i].y > ridge.y) ridge = beyond[lane][i];
        if (i < stretch && within[lane][i].y > ridge.y) ridge = within[lane][i];
    }
    for (int i = first; i < end && line < side; ++i) {
        float along = start.x - i * spacing;
        vec2 ceiling = vec2(ridge.y + along * sunSlope, max(ridge.x - along, 0.0));
        imageStore(ceilings, ivec3(side - 1 - i, line, level), vec4(ceiling, 0.0, 0.0));
        ridge = higher(ridge, along, heightAt(vec2(along, start.y), level));
    }
}
