// Copies chunks' heights into nested maps round the eye, one rectangle in each group.
#include "terrain/heights.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

// A terrain::HeightStamp.
struct Stamp {
    ivec2 from, to;
    vec2 start;
    float step, morph;
    int level, side, firstHeight;
};
layout(std430, binding = 0) readonly buffer Stamps {
    Stamp stamps[];
};
layout(binding = 0, r32f) writeonly uniform image2DArray heightMaps;
layout(location = 0) uniform int firstStamp;

float heightOf(Stamp stamp, vec2 point) {
    if (stamp.side == 0) return -1e9;
    ivec2 quad = min(ivec2(point), stamp.side - 2);
    vec4 corners;
    for (int i = 0; i < 4; ++i)
        corners[i] = heightAt(stamp.firstHeight, stamp.side, quad + ivec2(i & 1, i >> 1), stamp.morph);
    vec2 sides = mix(corners.xy, corners.zw, point.y - quad.y);
    return mix(sides.x, sides.y, point.x - quad.x);
}

void main() {
    Stamp stamp = stamps[firstStamp + gl_WorkGroupID.x];
    ivec2 size = stamp.to - stamp.from;
    for (int y = int(gl_LocalInvocationID.y); y < size.y; y += 16) {
        for (int x = int(gl_LocalInvocationID.x); x < size.x; x += 16) {
            float height = heightOf(stamp, stamp.start + vec2(x, y) * stamp.step);
            imageStore(heightMaps, ivec3(stamp.from + ivec2(x, y), stamp.level), vec4(height));
        }
    }
}
